"""Reading poems, poets and books from the corpus."""

from itertools import chain
from typing import NamedTuple

from sqlite_utils import Database

from poetstudio.corpus.store.precedence import StandingAnnotation, overruling
from poetstudio.corpus.store.witnesses import witnesses_of
from poetstudio.documents.poem import (
    Annotation,
    Line,
    LineScan,
    Poem,
    PoemScan,
    Position,
    Withdrawal,
    line_range,
)
from poetstudio.errors import InputError
from poetstudio.translation import tr

# As they may leave the corpus: with no name that the person did not choose.
_ANNOTATION_COLUMNS = ", ".join(Annotation._fields).replace("author", "iif(by_account, '', author)")
POEMS_WITH_BOOKS = (
    "poems JOIN books ON books.id = poems.book_id JOIN poets ON poets.id = books.poet_id"
)


class Book(NamedTuple):
    poet: str
    title: str
    poems: int
    lines: int


class SourceFile(NamedTuple):
    id: int
    name: str
    imported: str
    poems: int


class Difference(NamedTuple):
    poem_id: int
    waiting: Annotation
    holding: list[Annotation]


def load_poem(db: Database, poem_id: int) -> Poem:
    """The poem with its standing annotations and, once it is scanned, the scanner's results."""
    row = db.execute(
        "SELECT poets.name, books.title, poems.title, url, lang, meter_label, form_label,"
        f" rhyme_label, born, died FROM {POEMS_WITH_BOOKS} WHERE poems.id = ?",
        [poem_id if abs(poem_id) < 2**63 else 0],
    ).fetchone()
    if row is None:
        raise InputError(tr("There is no poem {} in the corpus.", poem_id))
    rows = db.execute(
        f"SELECT text, position, meter_label, other_lang, {', '.join(LineScan._fields)}"
        " FROM lines LEFT JOIN line_scansions USING (id) WHERE id BETWEEN ? AND ? ORDER BY id",
        line_range(poem_id),
    )
    lines = [
        Line(text, Position(position), label, None if scan[0] is None else LineScan(*scan), other)
        for text, position, label, other, *scan in rows
    ]
    scan = db.execute(
        f"SELECT {', '.join(PoemScan._fields)} FROM poem_scansions WHERE poem_id = ?", [poem_id]
    ).fetchone()
    *about, born, died = row
    poem = Poem(lines, *about)._replace(born=born, died=died)
    standing = _standing(db, "poem_id = ?", poem_id)
    waiting = overruling(standing, poem)
    return poem._replace(
        annotations=[a for a, _, _ in standing if a.id not in waiting],
        scan=scan and PoemScan(*scan),
        id=poem_id,
        waiting=[a for a, _, _ in standing if a.id in waiting],
        witnesses=witnesses_of(db, poem_id, {a.witness for a, _, _ in standing} - {""}),
    )


def load_withdrawals(db: Database, poem_id: int) -> list[Withdrawal]:
    """What others who have the poem's annotations must learn: the last word on each."""
    rows = db.execute(
        "SELECT kind, made, max(decided), undone FROM ("
        " SELECT kind, made, decided, withdrawn IS NOT NULL AS undone FROM annotations"
        "  WHERE poem_id = :poem AND source_id IS NULL AND decided IS NOT NULL"
        " UNION ALL SELECT kind, made, decided, undone FROM withdrawals JOIN sources"
        "  ON sources.id = source_id WHERE poem_id = :poem AND imported IS NOT NULL"
        ") GROUP BY made, kind",
        {"poem": poem_id},
    )
    return [Withdrawal(kind, made, decided, bool(undone)) for kind, made, decided, undone in rows]


def differences(db: Database, poem_id: int | None = None) -> list[Difference]:
    """The annotations that wait for a person's choice: in one poem, or in all."""
    found = {}
    words = _standing(db, "kind = ?", "word")
    # Only a poem whose annotations have come from several places can have any.
    mixed = db.execute(
        "SELECT poem_id FROM annotations WHERE withdrawn IS NULL AND kind NOT IN ('tag', 'note')"
        f" AND {'1' if poem_id is None else 'poem_id = :poem'}"
        " GROUP BY poem_id HAVING count(DISTINCT coalesce(source_id, 0)) > 1",
        {"poem": poem_id},
    ).fetchall()
    groups = ((_standing(db, "poem_id = ?", own), load_poem(db, own)) for (own,) in mixed)
    for standing, poem in chain([(words, None)], groups):
        waiting = overruling(standing, poem)
        for annotation, _, own in standing:
            if annotation.id in waiting and poem_id in (None, own):
                found[annotation.id] = Difference(own, annotation, waiting[annotation.id])
    return sorted(found.values(), key=lambda each: (each.poem_id, each.waiting.id))


def _standing(db: Database, condition: str, value: object) -> list[StandingAnnotation]:
    rows = db.execute(
        f"SELECT source_id, poem_id, {_ANNOTATION_COLUMNS} FROM annotations"
        f" WHERE {condition} AND withdrawn IS NULL ORDER BY id",
        [value],
    )
    return [
        StandingAnnotation(Annotation(*row), source_id, poem_id)
        for source_id, poem_id, *row in rows
    ]


def books(db: Database) -> list[Book]:
    """Poets in the order of their import, and each one's books likewise."""
    rows = db.execute(
        f"SELECT poets.name, books.title, count(*), sum(size) FROM {POEMS_WITH_BOOKS}"
        " GROUP BY poems.book_id"
        " ORDER BY min(min(poems.id)) OVER (PARTITION BY poets.id), min(poems.id)"
    )
    return [Book(*row) for row in rows]


def sources(db: Database) -> list[SourceFile]:
    rows = db.execute(
        "SELECT id, name, imported,"
        " (SELECT count(*) FROM all_poems WHERE source_id = sources.id AND place IS NULL)"
        " + (SELECT count(*) FROM held_poems WHERE source_id = sources.id)"
        " FROM sources WHERE imported IS NOT NULL ORDER BY id"
    )
    return [SourceFile(*row) for row in rows]


def unscanned_poems(db: Database) -> int:
    query = "SELECT count(*) FROM poems WHERE id NOT IN (SELECT poem_id FROM poem_scansions)"
    return int(db.execute(query).fetchone()[0])
