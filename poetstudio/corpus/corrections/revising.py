"""Corrections that add and withdraw many annotations at once, and are undone as one step."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, timedelta

from sqlite_utils import Database

from poetstudio.corpus.annotations.annotating import insert, mark_for_rescan
from poetstudio.documents.edition import OF_LINES
from poetstudio.documents.poem import Annotation, now
from poetstudio.errors import InputError
from poetstudio.translation import tr

# With their copies in poems that were cut anew.
_REVISED = (
    "coalesce(copy_of, id) IN (SELECT annotation_id FROM revised_annotations"
    " WHERE correction_id = :step AND added = :added)"
)


def add_all(db: Database, poem_id: int, new: Iterable[Annotation], author: str) -> list[int]:
    """Each has its own microsecond, by which other corpora will know it."""
    began = datetime.now(UTC)
    return [
        insert(db, poem_id, annotation._replace(author=author.strip(), made=made))
        for at, annotation in enumerate(new)
        for made in [(began + timedelta(microseconds=at)).isoformat(timespec="microseconds")]
    ]


def link(db: Database, step: int, added: Sequence[int], replaced: Sequence[int]) -> None:
    """Makes these annotations part of a correction, and withdraws those that it replaces."""
    db.conn.executemany(
        "INSERT OR IGNORE INTO revised_annotations"
        " SELECT ?, coalesce(copy_of, id), ? FROM all_annotations WHERE id = ?",
        [(step, is_new, own) for ids, is_new in ((added, 1), (replaced, 0)) for own in ids],
    )
    _set(db, step, added=False, standing=False)
    _mark(db, step, added=True)


def switch_annotations(db: Database, step: int, undo: bool) -> None:
    _check_is_last(db, step, undo)
    _set(db, step, added=undo, standing=False)
    _set(db, step, added=not undo, standing=True)


def _check_is_last(db: Database, step: int, undo: bool) -> None:
    """Two collations of one witness, or two orders of one poem, must never stand together."""
    values = {"step": step, "added": True}
    if undo:
        query = (
            "SELECT 1 FROM revised_annotations AS own JOIN revised_annotations AS later"
            " USING (annotation_id) JOIN corrections ON id = later.correction_id"
            " WHERE own.correction_id = :step AND own.added AND NOT later.added"
            " AND withdrawn IS NULL AND kind != 'settle'"
        )
    else:
        topic = "poem_id, kind, witness, iif(kind IN ('collated', 'order'), 0, line)"
        query = (
            f"SELECT {topic} FROM annotations WHERE {_REVISED}"
            f" AND kind IN {('collated', *OF_LINES)}"
            f" INTERSECT SELECT {topic} FROM annotations WHERE withdrawn IS NULL"
            " AND source_id IS NULL AND coalesce(copy_of, id) NOT IN"
            " (SELECT annotation_id FROM revised_annotations WHERE correction_id = :step)"
        )
    if db.execute(f"{query} LIMIT 1", values).fetchone():
        raise InputError(tr("A later correction has changed the same. Undo that one first."))


def _set(db: Database, step: int, added: bool, standing: bool) -> None:
    """With no name in `withdrawn_by`, nobody's redo of a single annotation picks these."""
    when = now()
    values = {"step": step, "added": added, "when": when, "withdrawn": None if standing else when}
    db.execute(
        "UPDATE all_annotations SET withdrawn = :withdrawn, withdrawn_by = NULL, decided = :when"
        f" WHERE {_REVISED} AND (withdrawn IS NULL) != (:withdrawn IS NULL)",
        values,
    )
    _mark(db, step, added)


def _mark(db: Database, step: int, added: bool) -> None:
    query = (
        "SELECT DISTINCT poem_id, iif(kind = 'word', kind, ''), iif(kind = 'word', value, '')"
        f" FROM all_annotations WHERE {_REVISED}"
    )
    for row in db.execute(query, {"step": step, "added": added}).fetchall():
        mark_for_rescan(db, *row)
