"""The whole text of a witness, or of the edition, as a poem's annotations give it.

- `collated` spans the lines that were compared. Its value is the poem's `Heading` in the witness.
- `omission` is on each line that the witness lacks.
- `addition` has lines that follow its line; or, with the span 0:0, that stand before it.
- `order` moves its line. Its value is the distance to the line that it goes to stand by, and its
  rank there: 1 is next after that line, and -1 next before it. A distance outlasts recutting.
- `added-poem` is a poem that the base lacks: its heading, and then its lines.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from poetstudio.documents.edition import COLLATED, OF_LINES, by_line, edited, in_witness
from poetstudio.documents.poem import Annotation, Line, Poem, Position, in_couplets

EDITION = ""  # in the place of a siglum: the editor's own text

_HEADING = re.compile(r"(?:([0-9]{1,9})\.([0-9]{1,9}))?\t?(.*)")
_HALVES = (Position.FIRST, Position.SECOND)


class Heading(NamedTuple):
    """Where a poem stands in a witness, and its title there."""

    place: tuple[int, int] | None  # the number of the file that had it, and its number in that
    title: str = ""

    @classmethod
    def of(cls, annotation: Annotation) -> "Heading":
        match = _HEADING.match(annotation.value)
        assert match
        return cls((int(match[1]), int(match[2])) if match[1] else None, match[3])

    def __str__(self) -> str:
        place = "{}.{}".format(*self.place) if self.place else ""
        return f"{place}\t{' '.join(self.title.splitlines())}".removesuffix("\t")


class TextLine(NamedTuple):
    line: int  # of the base; for an added one, the line that it stands by
    text: str
    side: int = 0  # of an added line: 1 after `line`, or -1 before it


def sigla_of(poem: Poem) -> list[str]:
    """The witnesses that have the poem, in the register's order."""
    named = dict.fromkeys(a.witness for a in poem.annotations if a.kind in COLLATED and a.witness)
    registered = (witness.siglum for witness in poem.witnesses if witness.siglum in named)
    return list(dict.fromkeys([*registered, *named]))


def whole_span(poem: Poem, siglum: str, value: str = "") -> Annotation:
    """The annotation that says that a witness has the poem."""
    last = len(poem.lines) - 1
    return Annotation("collated", value, 0, 0, len(poem.lines[last].text), last or None, siglum)


def covered_lines(annotation: Annotation) -> range:
    return range(annotation.line or 0, (annotation.last_line or annotation.line or 0) + 1)


def arranged(poem: Poem, siglum: str | None) -> list[TextLine]:
    """The lines of a witness, in its order and its spelling. None is for the base."""
    if siglum is None:
        return [TextLine(at, line.text) for at, line in enumerate(poem.lines)]
    said = by_line(poem)
    own = [a for a in poem.annotations if a.witness == siglum]
    # Variants that were typed one by one come with no collation.
    compared = {at for a in own if a.kind == "collated" for at in covered_lines(a)}
    present = compared or set(range(len(poem.lines)))
    present -= {a.line for a in own if a.kind == "omission"}
    places = {at: (at, 0) for at in range(len(poem.lines))}
    added: dict[tuple[int | None, int], list[str]] = {}
    for a in own:
        if a.kind == "order" and a.line is not None:
            distance, rank = map(int, a.value.split())
            places[a.line] = a.line + distance, rank
        elif a.kind == "addition":
            added[a.line, side_of(a)] = a.value.splitlines()
    lines: list[TextLine] = []
    for at in sorted(places, key=places.__getitem__):
        lines += (TextLine(at, text, -1) for text in added.get((at, -1), ()))
        if at in present:
            text, its = poem.lines[at].text, said.get(at, ())
            lines.append(
                TextLine(at, in_witness(text, its, siglum) if siglum else edited(text, its))
            )
        lines += (TextLine(at, text, 1) for text in added.get((at, 1), ()))
    return lines


def side_of(addition: Annotation) -> int:
    return 1 if addition.start is None else -1


def is_rearranged(poem: Poem) -> bool:
    """Whether the editor has added, dropped or moved lines."""
    return any(a.kind in OF_LINES and a.witness == EDITION for a in poem.annotations)


def as_edited(poem: Poem) -> Poem:
    """For what shows only the edition's text. A poem that is rearranged loses its annotations."""
    return _with_lines(poem, arranged(poem, EDITION)) if is_rearranged(poem) else poem


def as_lines(poem: Poem, lines: Sequence[TextLine]) -> list[Line]:
    """Added lines and hemistichs that have changed places are paired anew."""
    found = [
        Line(text, Position.FIRST) if side else poem.lines[at]._replace(text=text, scan=None)
        for at, text, side in lines
    ]
    start = 0
    for stop in range(1, len(found) + 1):
        if not (lines[start].side or found[start].position in _HALVES):
            start = stop
        elif stop == len(found) or not (lines[stop].side or found[stop].position in _HALVES):
            found[start:stop] = _paired(found[start:stop], lines[start:stop])
            start = stop
    return found


def _paired(found: list[Line], lines: Sequence[TextLine]) -> list[Line]:
    """Halves of one of the base's couplets stay together, and so do those that are left."""
    at = 0
    while at < len(found):
        one, other = lines[at], lines[min(at + 1, len(lines) - 1)]
        first = found[at].position is Position.FIRST
        is_couplet = at + 1 < len(found) and (
            bool(other.side) if one.side else other.line == one.line + (1 if first else -1)
        )
        if is_couplet:
            found[at : at + 2] = (found[at + n]._replace(position=_HALVES[n]) for n in (0, 1))
        else:
            found[at] = found[at]._replace(position=Position.SINGLE)
        at += 1 + is_couplet
    return found


def _with_lines(poem: Poem, lines: Sequence[TextLine]) -> Poem:
    return poem._replace(
        lines=as_lines(poem, lines), annotations=(), waiting=(), withdrawals=(), witnesses=(),
        scan=None,
    )  # fmt: skip


def witness_poems(poems: Iterable[Poem], siglum: str, with_added: bool = True) -> list[Poem]:
    """What a witness has of these poems, in its own order; `with_added`, also those they lack."""
    placed: list[tuple[tuple[int, int], Poem]] = []
    place = (0, 0)
    for poem in poems:
        if siglum not in sigla_of(poem):
            continue
        own = [a for a in poem.annotations if a.witness == siglum]
        heading = next((Heading.of(a) for a in own if a.kind == "collated"), Heading(None))
        place = heading.place or place
        copy = _with_lines(poem, arranged(poem, siglum))
        placed.append((place, copy._replace(title=heading.title)))
        if with_added:
            placed += ((at or place, added) for at, added in added_poems(poem, siglum))
    return [poem for _, poem in sorted(placed, key=lambda pair: pair[0]) if poem.lines]


def added_poems(poem: Poem, siglum: str) -> Iterator[tuple[tuple[int, int] | None, Poem]]:
    """Those that stand next to this one in the witness, and that the base lacks."""
    own = {a.value: a for a in poem.annotations if (a.kind, a.witness) == ("added-poem", siglum)}
    for value, annotation in own.items():
        place, title = Heading.of(annotation)
        lines = in_couplets(value.split("\n")[1:])
        yield place, Poem(lines, poem.poet, poem.book, title, lang=poem.lang)
