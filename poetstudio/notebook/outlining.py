"""Keeping the rows' roles and the poems' edges up to date, a part of the text at a time."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from poetstudio.documents.outline.roles import Role
from poetstudio.notebook.rows import Guess, Row
from poetstudio.script.names import is_signature
from poetstudio.script.poems import MAX_POEM_LINES

if TYPE_CHECKING:
    from poetstudio.documents.outline.poems import Outline
    from poetstudio.prosody.scanner import Scanner

REACH = 40  # rows on each side that an edit may change the outline of

_MOST_VERSE = MAX_POEM_LINES // 2  # rows of a poem; one may hold a couplet
_SHOWN_BY_LETTERS: tuple[Role, ...] = ("date", "translation", "meter", "divider")


class OutlineRequest(NamedTuple):
    numbers: range  # the rows that it is for
    first: int  # the row of the first text, as those around them are read too
    texts: list[str]
    chosen: Mapping[int, Role]

    def outline(self, scanner: "Scanner") -> "Outline":
        from poetstudio.documents.outline.poems import outline  # slow, for a window's start

        return outline(self.texts, scanner, chosen=self.chosen)

    def guesses(self, found: "Outline") -> Iterator[Guess]:
        starts = set(found.starts)
        for at in range(self.numbers.start - self.first, self.numbers.stop - self.first):
            role = found.roles[at]
            yield Guess(role, at in starts, found.caesuras.get(at)) if role else Guess()


def steadied(new: Guess, row: Row, is_typed: bool, opens: bool) -> Guess:
    """For a row of the poem that is being written, where `opens` says if that begins here.

    Half a line shows too little. So until the poet moves on, poems may join but do not part, and
    a title stays one. The row that is being typed is verse unless its own letters say otherwise.
    """
    role, old = new.role, row.guess.role
    if role == "verse" and (not is_typed or old in ("title", "dedication")):
        role = old
    elif is_typed and role not in (old, *_SHOWN_BY_LETTERS) and not is_signature(row.text):
        role = "verse"
    return Guess(role, new.opens and opens, new.caesura)


def find_runs(rows: Sequence[Row]) -> Iterator[range]:
    """Each poem's rows, and each blank row that is in none."""
    start = stop = verse = 0
    choices = None
    for number, row in enumerate(rows):
        if row.is_blank:
            continue
        gap = number - stop
        # Two locks are two poems' own.
        is_apart = bool(gap and choices and row.choices and choices != row.choices)
        if not stop or verse >= _MOST_VERSE or _opens(row, rows[stop - 1], gap, verse, is_apart):
            yield from _closed(start, stop, number)
            start, verse, choices = number, 0, None
        stop, verse, choices = number + 1, verse + (row.role == "verse"), choices or row.choices
    yield from _closed(start, stop, len(rows))


def _opens(row: Row, above: Row, gap: int, verse: int, is_apart: bool) -> bool:
    if gap > 1 and verse:
        return True
    if row.ruling.joined:
        return False
    if row.guess.opens is None or is_apart:
        return gap > 0
    # Once the blank row between two lines of verse has gone, they are one poem.
    return row.guess.opens and (gap > 0 or not row.role == above.role == "verse")


def _closed(start: int, stop: int, following: int) -> Iterator[range]:
    if stop:
        yield range(start, stop)
    yield from (range(number, number + 1) for number in range(stop, following))
