"""Renaming, moving, deleting and dating. To take a name that is in use is to merge with it."""

import json
from collections.abc import Iterator, Sequence

from sqlite_utils import Database

from poetstudio.corpus.corrections.journal import (
    DELETED,
    Change,
    Correction,
    Kind,
    Placing,
    dates_of,
    placings,
    record,
)
from poetstudio.corpus.database import transaction
from poetstudio.corpus.selection import name_parts
from poetstudio.corpus.store.poems import load_poem
from poetstudio.documents.outline.roles import is_blank
from poetstudio.documents.poem import BOOK_SEPARATOR, LATEST_YEAR
from poetstudio.errors import InputError
from poetstudio.translation import counted, tr

_LONGEST_NAME = 1000


def rename_part(
    db: Database, part: str, name: str, author: str = "", kind: Kind = "rename"
) -> Correction:
    """Gives a poet, or a book with its parts, another place. Both are written as حافظ » غزلیات."""
    with transaction(db):
        poems, depth = _in_part(db, part), len(name_parts(part))
        poet, *above = _as_known(db, _checked(name), poems)
        changes: list[Change] = []
        for poem, old in poems.items():
            below = old.book.split(BOOK_SEPARATOR)[depth - 1 :]
            changes += _moved(poem, old, poet, BOOK_SEPARATOR.join([*above, *below]) or old.book)
        if depth == 1 and not above:
            theirs, ours = dates_of(db, poet), dates_of(db, next(iter(poems.values())).poet)
            changes += (Change(None, poet, f, None, ours[f]) for f in ours if theirs[f] is None)
        return record(db, kind, part, BOOK_SEPARATOR.join([poet, *above]), changes, author)


def move_part(db: Database, part: str, place: str, author: str = "") -> Correction:
    """Puts a book under a poet or another book. Of a poet, all his books go there."""
    name = BOOK_SEPARATOR.join([place, *part.split(BOOK_SEPARATOR)[1:][-1:]])
    return rename_part(db, part, name, author, "move")


def rename_poem(db: Database, poem_id: int, title: str, author: str = "") -> Correction:
    with transaction(db):
        poem, title = load_poem(db, poem_id), _checked(title)
        change = Change(poem_id, None, "title", poem.title, title)
        return record(db, "rename", poem.name, title, [change], author)


def move_poems(db: Database, poem_ids: Sequence[int], part: str, author: str = "") -> Correction:
    """To a poet's book; or to a poet, and then each keeps the name of its book."""
    with transaction(db):
        poet, *book = names = _as_known(db, _checked(part), {})
        changes = [
            change
            for poem, old in _poems(db, poem_ids).items()
            for change in _moved(poem, old, poet, BOOK_SEPARATOR.join(book) or old.book)
        ]
        subject = _subject(db, poem_ids)
        return record(db, "move", subject, BOOK_SEPARATOR.join(names), changes, author)


def delete_part(db: Database, part: str, author: str = "") -> Correction:
    with transaction(db):
        return _delete(db, _in_part(db, part), part, author)


def delete_poems(db: Database, poem_ids: Sequence[int], author: str = "") -> Correction:
    with transaction(db):
        return _delete(db, _poems(db, poem_ids), _subject(db, poem_ids), author)


def set_dates(
    db: Database, poet: str, born: int | None, died: int | None, author: str = ""
) -> Correction:
    """In years of the lunar Hijra. None is for one that is not known."""
    if not all(year is None or 0 < year <= LATEST_YEAR for year in (born, died)):
        raise InputError(tr("Give years of the lunar Hijra, from 1 to {}.", LATEST_YEAR))
    if born and died and died < born:
        raise InputError(tr("The year of death is before that of birth."))
    with transaction(db):
        poet = next(iter(_in_part(db, poet).values())).poet
        old = dates_of(db, poet)
        changes = [
            Change(None, poet, "born", old["born"], born),
            Change(None, poet, "died", old["died"], died),
        ]
        return record(db, "dates", poet, f"{born or '?'}–{died or '?'}", changes, author)


def _delete(db: Database, poems: dict[int, Placing], subject: str, author: str) -> Correction:
    changes = [
        Change(poem, None, "removed", "", DELETED) for poem in poems if not poems[poem].removed
    ]
    return record(db, "delete", subject, "", changes, author)


def _moved(poem: int, old: Placing, poet: str, book: str) -> Iterator[Change]:
    yield Change(poem, None, "poet", old.poet, poet)
    yield Change(poem, None, "book", old.book, book)


def _path(placing: Placing) -> str:
    return placing.poet + BOOK_SEPARATOR + placing.book


def _in_part(db: Database, part: str) -> dict[int, Placing]:
    """Of names that differ only in their letter forms, the very one that is given is meant."""
    poems, wanted = placings(db), name_parts(part)
    alike = {n: p for n, p in poems.items() if name_parts(_path(p))[: len(wanted)] == wanted}
    start = part + BOOK_SEPARATOR
    exact = {n: p for n, p in alike.items() if (_path(p) + BOOK_SEPARATOR).startswith(start)}
    for found in (exact, alike):
        if any(not placing.removed for placing in found.values()):
            return found
    raise InputError(tr("The corpus has no poet or book «{}».", part))


def _as_known(db: Database, name: str, leaving: dict[int, Placing]) -> list[str]:
    """The name's parts, in the spelling of any other poet or book that has them."""
    names = [part.strip() for part in name.split(BOOK_SEPARATOR.strip())]
    if any(map(is_blank, names[1:] or names)):  # a book may have no poet
        raise InputError(tr("A name may not be empty."))
    paths = {_path(p) for poem, p in placings(db, "removed = ''").items() if poem not in leaving}
    wanted = name_parts(BOOK_SEPARATOR.join(names))
    for depth in range(len(names), 0, -1):
        known = [
            path.split(BOOK_SEPARATOR)[:depth]
            for path in sorted(paths)
            if name_parts(path)[:depth] == wanted[:depth]
        ]
        if known:
            return names if names[:depth] in known else [*known[0], *names[depth:]]
    return names


def _checked(name: str) -> str:
    if len(name) > _LONGEST_NAME:
        raise InputError(tr("A name has at most {:,} characters.", _LONGEST_NAME))
    return " ".join(name.split())


def _poems(db: Database, poem_ids: Sequence[int]) -> dict[int, Placing]:
    among = "removed = '' AND p.id IN (SELECT value FROM json_each(?))"
    found = placings(db, among, [json.dumps(poem_ids)])
    for poem in poem_ids:
        if poem not in found:
            raise InputError(tr("There is no poem {} in the corpus.", poem))
    return found


def _subject(db: Database, poem_ids: Sequence[int]) -> str:
    one = len(set(poem_ids)) == 1
    return load_poem(db, poem_ids[0]).name if one else format(counted(len(set(poem_ids)), "poem"))
