"""Desktop Ganjoor's .gdb and .s3db: SQLite files with the tables poet, cat, poem and verse."""

import re
import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from hashlib import blake2b
from itertools import groupby, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from poetstudio.documents.edition import edited_lines
from poetstudio.documents.formats.files import File, FormatError, ImportContext
from poetstudio.documents.poem import BOOK_SEPARATOR, LINE_IDS, Line, Poem, Position
from poetstudio.storage import sqlite_uri
from poetstudio.translation import phrase, tr

_TABLES = ("poet", "cat", "poem", "verse")
_DEEPEST_CATEGORY = 50
_POSITIONS = {position.value: position for position in Position}
# Its importer reads columns by their order.
_SCHEMA = """
    CREATE TABLE poet (id INTEGER PRIMARY KEY, name NVARCHAR(20), cat_id INTEGER, description TEXT);
    CREATE TABLE cat (
        id INTEGER PRIMARY KEY, poet_id INTEGER, text NVARCHAR(100), parent_id INTEGER,
        url NVARCHAR(255));
    CREATE TABLE poem (
        id INTEGER PRIMARY KEY, cat_id INTEGER, title NVARCHAR(255), url NVARCHAR(255));
    CREATE TABLE verse (poem_id INTEGER, vorder INTEGER, position INTEGER, text TEXT);
"""
# Desktop Ganjoor and Saaghar delete an installed poet whose ids a new file has too. So each
# selection gets a range of its own: far above the website's and users' ids, and within 32 bits.
_FIRST_IDS = range(100_000_000, 2_000_000_000)
# Ganjoor cannot browse a second poet of one name, so the name says which export it is from.
_EXPORT_MARK = re.compile(r" ?\(Poet Studio \d+\)$")


def read(file: File, context: ImportContext) -> Iterator[Poem]:
    with ExitStack() as stack:
        if (path := file.path) is None:
            path = Path(stack.enter_context(TemporaryDirectory())) / "unpacked.gdb"
            with file.open() as packed, path.open("wb") as unpacked:
                shutil.copyfileobj(packed, unpacked)
        try:
            connection = sqlite3.connect(sqlite_uri(path.resolve(), "mode=ro"), uri=True)
            yield from _poems(stack.enter_context(closing(connection)), context)
        except sqlite3.Error as error:
            raise FormatError(tr("is not a sound Ganjoor database: {}.", error)) from error


def _poems(db: sqlite3.Connection, context: ImportContext) -> Iterator[Poem]:
    db.execute("PRAGMA trusted_schema = OFF")
    db.execute("PRAGMA cell_size_check = ON")
    # A view, a virtual table or a computed column would be the file's own code.
    query = "SELECT lower(name) FROM sqlite_master WHERE type = 'table' AND rootpage > 0"
    tables = {name for (name,) in db.execute(query)}
    for table in _TABLES:
        if table not in tables:
            raise FormatError(tr("is not a Ganjoor database: it has no table {!r}.", table))
        if any(hidden for *_, hidden in db.execute(f"PRAGMA table_xinfo({table})")):
            raise FormatError(tr("has computed columns in {!r}, which are not run.", table))
    poets = dict(db.execute("SELECT id, CAST(name AS TEXT) FROM poet"))
    query = "SELECT id, poet_id, CAST(text AS TEXT), parent_id FROM cat"
    categories = {number: rest for number, *rest in db.execute(query)}
    query = "SELECT id, cat_id, CAST(title AS TEXT), CAST(url AS TEXT) FROM poem"
    poems = {number: rest for number, *rest in db.execute(query)}
    query = "SELECT 1 FROM poem WHERE id NOT IN (SELECT poem_id FROM verse) LIMIT 1"
    if db.execute(query).fetchone():
        context.leave_out(phrase("poems with no text"))
    for table, what in (("fav", phrase("bookmarks")), ("poemsnd", phrase("recitations"))):
        if table in tables and db.execute(f"SELECT 1 FROM {table} LIMIT 1").fetchone():
            context.leave_out(what)
    verses = db.execute(
        "SELECT poem_id, position, CAST(text AS TEXT) FROM verse ORDER BY poem_id, vorder"
    )
    for done, (number, rows) in enumerate(groupby(verses, lambda row: row[0])):
        context.share = min(1.0, done / max(1, len(poems)))
        category, title, url = poems.get(number, (None, "", ""))
        poet = poets.get(categories[category][0]) if category in categories else ""
        path: list[str] = []
        while category in categories:
            _, name, category = categories[category]
            path.insert(0, name or "")
            if len(path) > _DEEPEST_CATEGORY:
                raise FormatError(
                    tr("has categories in a loop, or over {} deep.", _DEEPEST_CATEGORY)
                )
        lines = [
            Line(text or "", _POSITIONS.get(position, Position.SINGLE))
            for _, position, text in islice(rows, LINE_IDS + 1)
        ]
        book = BOOK_SEPARATOR.join(path[1:])  # the root is the poet's own
        yield Poem(lines, _EXPORT_MARK.sub("", poet or ""), book, title or "", url or "")


def write(poems: Iterable[Poem], stream: IO[bytes]) -> None:
    with closing(sqlite3.connect("")) as db:  # a file with no name, which SQLite removes
        with db:
            db.executescript(_SCHEMA)
            _move_ids(db, _fill(db, poems))
            db.execute("CREATE UNIQUE INDEX verse_order ON verse (poem_id, vorder)")
        stream.write(db.serialize())


def _fill(db: sqlite3.Connection, poems: Iterable[Poem]) -> int:
    """Writes the poems with ids from 1. Returns a number that their names and openings give."""
    poets: dict[str, int] = {}
    categories: dict[tuple[str, ...], int] = {(): 0}
    digest = blake2b(digest_size=8)
    for number, poem in enumerate(poems, 1):
        digest.update("\0".join((poem.poet, poem.book, poem.title, poem.lines[0].text)).encode())
        names = (poem.poet, *(poem.book.split(BOOK_SEPARATOR) if poem.book else ()))
        for depth, name in enumerate(names, 1):
            if names[:depth] in categories:
                continue
            category = categories[names[:depth]] = len(categories)
            if depth == 1:
                poets[name] = len(poets) + 1
                db.execute("INSERT INTO poet VALUES (?, ?, ?, '')", [poets[name], name, category])
            db.execute(
                "INSERT INTO cat VALUES (?, ?, ?, ?, '')",
                [category, poets[poem.poet], name, categories[names[: depth - 1]]],
            )
        db.execute(
            "INSERT INTO poem VALUES (?, ?, ?, ?)",
            [number, categories[names], poem.title, poem.url],
        )
        lines = zip(poem.lines, edited_lines(poem), strict=True)
        db.executemany(
            "INSERT INTO verse VALUES (?, ?, ?, ?)",
            [(number, at, int(line.position), text) for at, (line, text) in enumerate(lines, 1)],
        )
    return int.from_bytes(digest.digest())


def _move_ids(db: sqlite3.Connection, selection: int) -> None:
    """By one step for all, as the order of the ids is that of the poems."""
    values = {
        "first": _FIRST_IDS[selection % len(_FIRST_IDS)],
        "mark": f" (Poet Studio {selection % 1_000_000})",
    }
    for change in (
        "poet SET id = id + :first, cat_id = cat_id + :first, name = ltrim(name || :mark)",
        "cat SET text = ltrim(text || :mark) WHERE parent_id = 0",
        "cat SET id = id + :first, poet_id = poet_id + :first,"
        " parent_id = iif(parent_id, parent_id + :first, 0)",
        "poem SET id = id + :first, cat_id = cat_id + :first",
        "verse SET poem_id = poem_id + :first",
    ):
        db.execute(f"UPDATE {change}", values)
