"""Reading poems, poets and books from the corpus."""

from typing import NamedTuple

from sqlite_utils import Database

from poetstudio.corpus.records import (
    Annotation,
    Line,
    LineScan,
    Poem,
    PoemScan,
    Position,
    line_range,
)
from poetstudio.errors import InputError
from poetstudio.translation import tr

ANNOTATION_COLUMNS = ", ".join(Annotation._fields)
SHELVED = "poems JOIN books ON books.id = poems.book_id JOIN poets ON poets.id = books.poet_id"


class Book(NamedTuple):
    poet: str
    title: str
    poems: int
    lines: int


class Source(NamedTuple):
    id: int
    name: str
    imported: str
    poems: int


def load_poem(db: Database, poem_id: int) -> Poem:
    """The poem with its standing annotations and, once it is scanned, the scanner's results."""
    row = db.execute(
        "SELECT poets.name, books.title, poems.title, url, lang, meter_label, form_label,"
        f" rhyme_label FROM {SHELVED} WHERE poems.id = ?",
        [poem_id if abs(poem_id) < 2**63 else 0],
    ).fetchone()
    if row is None:
        raise InputError(tr("There is no poem {} in the corpus.", poem_id))
    rows = db.execute(
        f"SELECT text, position, meter_label, {', '.join(LineScan._fields)}"
        " FROM lines LEFT JOIN line_scansions USING (id) WHERE id BETWEEN ? AND ? ORDER BY id",
        line_range(poem_id),
    )
    lines = [
        Line(text, Position(position), label, None if scan[0] is None else LineScan(*scan))
        for text, position, label, *scan in rows
    ]
    scan = db.execute(
        f"SELECT {', '.join(PoemScan._fields)} FROM poem_scansions WHERE poem_id = ?", [poem_id]
    ).fetchone()
    annotations = db.execute(
        f"SELECT {ANNOTATION_COLUMNS} FROM annotations"
        " WHERE poem_id = ? AND withdrawn IS NULL ORDER BY made, id",
        [poem_id],
    )
    return Poem(lines, *row)._replace(
        annotations=[Annotation(*found) for found in annotations],
        scan=scan and PoemScan(*scan),
        id=poem_id,
    )


def books(db: Database) -> list[Book]:
    """Poets in the order of their import, and each one's books likewise."""
    rows = db.execute(
        f"SELECT poets.name, books.title, count(*), sum(size) FROM {SHELVED}"
        " GROUP BY poems.book_id ORDER BY poets.id, books.id"
    )
    return [Book(*row) for row in rows]


def sources(db: Database) -> list[Source]:
    rows = db.execute(
        "SELECT id, name, imported, (SELECT count(*) FROM all_poems WHERE source_id = sources.id)"
        " FROM sources WHERE imported IS NOT NULL ORDER BY id"
    )
    return [Source(*row) for row in rows]


def unscanned_poems(db: Database) -> int:
    query = "SELECT count(*) FROM poems WHERE id NOT IN (SELECT poem_id FROM poem_scansions)"
    return int(db.execute(query).fetchone()[0])


def remembered_words(db: Database) -> list[str]:
    """For `Scanner.remember`: oldest first, so that the latest correction of a word holds."""
    rows = db.execute(
        "SELECT value FROM annotations WHERE kind = 'word' AND withdrawn IS NULL ORDER BY made, id"
    )
    return [value for (value,) in rows]
