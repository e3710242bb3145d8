"""Making, undoing and redoing a correction: fields with old and new values, or annotations."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, partial
from typing import Any, Literal, NamedTuple

from sqlite_utils import Database

from poetstudio.corpus.annotations.annotating import mark_word_for_rescan
from poetstudio.corpus.corrections.following import carry_annotations
from poetstudio.corpus.corrections.revising import add_all, link, switch_annotations
from poetstudio.corpus.database import transaction
from poetstudio.corpus.store.poets import book_id
from poetstudio.documents.poem import now
from poetstudio.documents.witnesses.taking import Revision
from poetstudio.errors import InputError
from poetstudio.translation import tr

Kind = Literal[
    "rename", "move", "delete", "split", "join", "dates", "collate", "take", "record", "settle",
]  # fmt: skip
Field = Literal["poet", "book", "title", "removed", "born", "died"]

DELETED, RECUT = "deleted", "recut"


class Change(NamedTuple):
    poem_id: int | None
    poet: str | None  # whose date it is
    field: Field
    old: Any
    new: Any


class Correction(NamedTuple):
    id: int
    kind: Kind
    subject: str
    outcome: str
    author: str
    made: str
    withdrawn: str | None

    def __str__(self) -> str:
        names = self.subject, self.outcome
        return {
            "rename": tr("Renamed «{}» to «{}».", *names),
            "move": tr("Moved «{}» to «{}».", *names),
            "delete": tr("Deleted «{}».", self.subject),
            "split": tr("Split «{}» before «{}».", *names),
            "join": tr("Joined «{}» and «{}».", *names),
            "dates": tr("Dated «{}»: {}.", *names),
            "collate": tr("Collated «{}» with {}.", *names),
            "take": tr(
                "In «{}», took the reading of {}.", self.subject, self.outcome or tr("the base")
            ),
            "record": tr("In «{}», recorded a reading of {}.", *names),
            "settle": tr("In «{}», settled a difference.", self.subject),
        }[self.kind]

    @property
    def keeps_poems(self) -> bool:
        """Whether it only adds and withdraws annotations."""
        return self.kind in ("collate", "take", "record", "settle")


class Placing(NamedTuple):
    poet: str
    book: str
    title: str
    removed: str


def placings(
    db: Database, condition: str = "1", values: Sequence[object] = ()
) -> dict[int, Placing]:
    """By id, hidden poems too: they must come back under the names that their fellows have."""
    rows = db.execute(
        "SELECT p.id, poets.name, books.title, p.title, removed FROM all_poems AS p"
        " JOIN books ON books.id = book_id JOIN poets ON poets.id = poet_id"
        f" WHERE +source_id NOT IN (SELECT id FROM sources WHERE imported IS NULL) AND {condition}",
        values,
    )
    return {poem: Placing(*row) for poem, *row in rows}


def dates_of(db: Database, poet: str) -> dict[Field, int | None]:
    row = db.execute("SELECT born, died FROM poets WHERE name = ?", [poet]).fetchone()
    born, died = row or (None, None)
    return {"born": born, "died": died}


def record(
    db: Database, kind: Kind, subject: str, outcome: str, changes: Iterable[Change], author: str
) -> Correction:
    if not (changes := [change for change in changes if change.old != change.new]):
        raise InputError(tr("That would change nothing."))
    with transaction(db):
        correction = _enter(db, kind, subject, outcome, author)
        db.conn.executemany(
            "INSERT INTO changes VALUES (?, ?, ?, ?, ?, ?)", ((correction.id, *c) for c in changes)
        )
        _apply(db, changes)
    return correction


def revise(
    db: Database,
    kind: Kind,
    subject: str,
    outcome: str,
    revisions: Mapping[int, Revision],
    author: str,
) -> Correction:
    """Adds and withdraws annotations of these poems."""
    with transaction(db):
        added = [n for poem, own in revisions.items() for n in add_all(db, poem, own.new, author)]
        # It is entered after them, so that it is the person's last step.
        correction = _enter(db, kind, subject, outcome, author)
        link(db, correction.id, added, [a.id for own in revisions.values() for a in own.replaced])
    return correction


def _enter(db: Database, kind: Kind, subject: str, outcome: str, author: str) -> Correction:
    said = (kind, subject, outcome, author.strip(), now(), None)
    cursor = db.conn.execute("INSERT INTO corrections VALUES (NULL, ?, ?, ?, ?, ?, ?)", said)
    return Correction(cursor.lastrowid or 0, *said)


def corrections(db: Database) -> list[Correction]:
    return [Correction(*row) for row in db.execute("SELECT * FROM corrections ORDER BY id")]


def switch(db: Database, number: int, undo: bool) -> Correction:
    """Undoes a correction or redoes it, unless another has changed the same things since."""
    with transaction(db):
        found = next((c for c in corrections(db) if c.id == number), None)
        if found is None or bool(found.withdrawn) == undo:
            raise InputError(
                tr("There is no standing correction {}.", number)
                if undo
                else tr("There is no undone correction {}.", number)
            )
        query = "SELECT poem_id, poet, field, old, new FROM changes WHERE correction_id = ?"
        changes = [Change(*row) for row in db.execute(f"{query} ORDER BY rowid", [number])]
        if found.keeps_poems:
            switch_annotations(db, number, undo)
        else:
            _apply(db, [c._replace(old=c.new, new=c.old) for c in changes] if undo else changes)
        withdrawn = now() if undo else None
        db.execute("UPDATE corrections SET withdrawn = ? WHERE id = ?", [withdrawn, number])
    return found._replace(withdrawn=withdrawn)


def _apply(db: Database, changes: Sequence[Change]) -> None:
    before = placings(db)
    after: dict[int, Placing] = {}
    for poem, poet, field, old, new in changes:
        present = getattr(before[poem], field) if poem else dates_of(db, poet or "")[field]
        if present != old:
            raise InputError(tr("A later correction has changed the same. Undo that one first."))
        if poem:
            after[poem] = after.get(poem, before[poem])._replace(**{field: new})
        else:
            db.execute("INSERT OR IGNORE INTO poets (name) VALUES (?)", [poet])
            db.execute(f"UPDATE poets SET {field} = ? WHERE name = ?", [new, poet])
    book = cache(partial(book_id, db))
    db.conn.executemany(
        "UPDATE all_poems SET book_id = ?, title = ?, removed = ? WHERE id = ?",
        [(book(p.poet, p.book), p.title, p.removed, poem) for poem, p in after.items()],
    )
    going = [c.poem_id for c in changes if c.poem_id and (c.field, c.new) == ("removed", RECUT)]
    coming = [c.poem_id for c in changes if c.poem_id and (c.field, c.old) == ("removed", RECUT)]
    if going and coming:
        carry_annotations(db, going, coming)
    # A word that a deleted poem had taught is forgotten with it.
    for poem, word in db.execute(
        "SELECT poem_id, value FROM all_annotations WHERE kind = 'word'"
    ).fetchall():
        if poem in after and DELETED in (before[poem].removed, after[poem].removed):
            mark_word_for_rescan(db, word)
