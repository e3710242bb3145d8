"""One undo for a person's last step, whether it was an annotation or a correction."""

from sqlite_utils import Database

from poetstudio.corpus.annotations import annotating
from poetstudio.corpus.corrections.journal import Correction, switch
from poetstudio.corpus.database import transaction


def undo_last(db: Database, author: str) -> Correction | int:
    """The correction that was undone, or the id of the annotation's poem."""
    with transaction(db):
        number, made = _latest(db, "made", "withdrawn IS NULL", author)
        if made > annotating.last_made(db, author)[1]:
            return switch(db, number, undo=True)
        return annotating.undo(db, author)


def redo_last(db: Database, author: str) -> Correction | int:
    with transaction(db):
        number, withdrawn = _latest(db, "withdrawn", "withdrawn IS NOT NULL", author)
        if withdrawn > annotating.last_undone(db, author)[1]:
            return switch(db, number, undo=False)
        return annotating.redo(db, author)


def _latest(db: Database, when: str, condition: str, author: str) -> tuple[int, str]:
    query = f"SELECT id, {when} FROM corrections WHERE author = ? AND {condition} ORDER BY 2 DESC"
    return db.execute(f"{query} LIMIT 1", [author.strip()]).fetchone() or (0, "")
