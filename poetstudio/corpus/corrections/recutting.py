"""Splitting and joining. New poems take the place of the old, whose text is never changed."""

from collections.abc import Sequence

from sqlite_utils import Database

from poetstudio.corpus.corrections.journal import RECUT, Change, Correction, record
from poetstudio.corpus.database import transaction
from poetstudio.corpus.importing import fingerprint_of, insert_lines
from poetstudio.corpus.selection import in_book_order
from poetstudio.corpus.store.poems import load_poem
from poetstudio.documents.poem import LINE_IDS, Poem, Position
from poetstudio.errors import InputError
from poetstudio.script.search import search_key
from poetstudio.translation import tr


def split_poem(
    db: Database, poem_id: int, line: int, author: str = ""
) -> tuple[Correction, list[int]]:
    """Begins a new poem at `line`, which counts from 0. Also returns the ids of the two."""
    with transaction(db):
        poem = load_poem(db, poem_id)
        if not 0 < line < len(poem.lines):
            raise InputError(tr("A new poem may begin at line 2 to {}.", len(poem.lines)))
        if poem.lines[line].position in (Position.SECOND, Position.CENTRED_SECOND):
            raise InputError(tr("A new poem cannot begin in the middle of a couplet."))
        first = poem._replace(lines=poem.lines[:line], rhyme_label="")
        second = first._replace(lines=poem.lines[line:], title="")
        new = [_store(db, first, 0), _store(db, second, line)]
        changes = _changes([poem_id], new)
        return record(db, "split", poem.name, second.name, changes, author), new


def join_poems(
    db: Database, poem_id: int, other_id: int, author: str = ""
) -> tuple[Correction, list[int]]:
    """Puts the other poem after this one, whose title, poet and book the whole keeps."""
    with transaction(db):
        poem, other = load_poem(db, poem_id), load_poem(db, other_id)
        if poem_id == other_id or poem.lang != other.lang:
            raise InputError(tr("Only two different poems in one language can be joined."))
        if len(poem.lines) + len(other.lines) >= LINE_IDS:
            raise InputError(tr("A poem has at most {:,} lines.", LINE_IDS - 1))
        whole = poem._replace(lines=[*poem.lines, *other.lines])
        if poem.meter_label != other.meter_label:  # each part keeps what its source called it
            lines = [
                line._replace(meter_label=line.meter_label or part.meter_label)
                for part in (poem, other)
                for line in part.lines
            ]
            labelled = poem.meter_label and other.meter_label
            whole = (
                whole._replace(lines=lines, meter_label="")
                if labelled
                else whole._replace(meter_label=poem.meter_label or other.meter_label)
            )
        new = [_store(db, whole, 0)]
        changes = _changes([poem_id, other_id], new)
        return record(db, "join", poem.name, other.name, changes, author), new


def next_poem(db: Database, poem_id: int) -> int:
    """The one that follows it in its book."""
    query = "SELECT id FROM poems WHERE book_id = (SELECT book_id FROM poems WHERE id = ?)"
    poems = in_book_order(db, [poem for (poem,) in db.execute(query, [poem_id])])
    if poem_id not in poems[:-1]:
        raise InputError(tr("No poem follows this one in its book."))
    return poems[poems.index(poem_id) + 1]


def _changes(old: Sequence[int], new: Sequence[int]) -> list[Change]:
    going = [Change(poem, None, "removed", "", RECUT) for poem in old]
    return going + [Change(poem, None, "removed", RECUT, "") for poem in new]


def _store(db: Database, poem: Poem, offset: int) -> int:
    """As yet hidden. It begins at this line of the poem whose id it has."""
    cursor = db.execute(
        "INSERT INTO all_poems (source_id, book_id, lang, form_label, url, place, size, title,"
        " meter_label, rhyme_label, fingerprint, other_lang, removed)"
        f" SELECT source_id, book_id, lang, form_label, url, coalesce(place, id * {LINE_IDS}) + ?,"
        " ?, ?, ?, ?, ?, ?, ? FROM all_poems WHERE id = ?",
        [
            offset, len(poem.lines), poem.title, poem.meter_label, poem.rhyme_label,
            fingerprint_of(poem), poem.other_lang, RECUT, poem.id,
        ],
    )  # fmt: skip
    new = cursor.lastrowid or 0
    insert_lines(db, poem, new)
    db.conn.executemany(
        "INSERT INTO line_keys (rowid, key) VALUES (?, ?)",
        enumerate((search_key(line.text) for line in poem.lines), new * LINE_IDS),
    )
    return new
