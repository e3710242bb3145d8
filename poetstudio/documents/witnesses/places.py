"""The places where a poem's witnesses, its base and the edition differ, and what each reads."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from rapidfuzz.fuzz import ratio

from poetstudio.documents.collation.index import ALIKE
from poetstudio.documents.collation.lines import mates
from poetstudio.documents.collation.spelling import Spelling, habits_of, usual_spelling
from poetstudio.documents.edition import COLLATED, applied, by_line, edits, overlap, witness_edits
from poetstudio.documents.poem import Annotation, Poem
from poetstudio.documents.witnesses.texts import EDITION, TextLine, arranged, sigla_of

Siglum = str | None  # None is the base, which is the text as it was imported
PlaceKind = Literal["words", "omission", "addition", "order"]

_KEYBOARDS = {"ي": "ی", "ك": "ک"}
_MOST_COMPARED = 2000  # added couplets; past these, only equal ones are taken for the same


class Place(NamedTuple):
    """`readings` has the edition, the base, and each witness that can speak here.

    A reading of whole lines has a line break between them, and is empty where they are lacking.
    That of an order is the numbers of the base's lines.
    """

    kind: PlaceKind
    lines: tuple[int, ...]  # of the base; for an addition, the one that it stands by
    readings: Mapping[Siglum, str]
    span: tuple[int, int] = (0, 0)  # of words, in the base
    changes: Sequence[Annotation] = ()  # that make the readings of words
    added: Mapping[Siglum, Sequence[TextLine]] = {}  # where each has an addition


class Variation:
    """With `spelling`, other spellings count as readings."""

    def __init__(self, poem: Poem, spelling: bool = False) -> None:
        poem = poem if spelling else _in_the_bases_letters(poem)
        self.poem, self.sigla, self._spelling = poem, sigla_of(poem), spelling
        self.texts = {own: arranged(poem, own) for own in (EDITION, None, *self.sigla)}
        self.lines = {
            own: {at: text for at, text, side in lines if not side}
            for own, lines in self.texts.items()
        }
        self.said = by_line(poem)
        self._mates = mates(poem.lines)
        self._scribes: dict[Siglum, Spelling] = {
            own: Spelling(poem.language, habits)
            for own in self.sigla
            for its in [self.lines[own]]
            if (habits := habits_of(its.values(), (poem.lines[at].text for at in its)))
        }
        found = [*self._omissions(), *self._words(), *self._additions()]
        self.places = [*sorted(found, key=_position), *self._order()]

    def key(self, reading: str) -> str:
        """The same for readings that count as one."""
        if self._spelling:
            return reading
        return usual_spelling(self.poem.language).line_key(reading)

    def groups(self, place: Place) -> list[tuple[str, list[Siglum]]]:
        """Each reading with all who have it. The edition's comes first."""
        found: dict[str, tuple[str, list[Siglum]]] = {}
        base = place.readings[None]
        for own, text in place.readings.items():
            # What was recorded as a variant is one, even if it looks like another spelling.
            is_recorded = (
                place.kind == "words" and text != base and self.key(text) == self.key(base)
            )
            key = f" {text}" if is_recorded or place.kind == "order" else self.key(text)
            found.setdefault(key, (text, []))[1].append(own)
        groups: list[tuple[str, list[Siglum]]] = []
        for text, sigla in found.values():
            same = (group for group in groups if self._is_respelled(text, sigla, *group))
            if group := next(same, None):
                group[1].extend(sigla)
            else:
                groups.append((text, sigla))
        return groups

    def _is_respelled(
        self, text: str, sigla: list[Siglum], other: str, others: list[Siglum]
    ) -> bool:
        """Whether two variants differ only in letters that one's scribe does not tell apart."""
        if self._spelling or None in (*sigla, *others):
            return False
        return any(
            spelling.line_key(text) == spelling.line_key(other)
            for having in (sigla, others)
            if (spelling := self._scribes.get(having[-1]))
        )

    def changes(self, line: int, siglum: Siglum, spelling: bool = False) -> list[Annotation]:
        """Those that make the base's line into this one's."""
        said = self.said.get(line, ())
        if siglum == EDITION:
            return [a for a in edits(said) if spelling or a.kind in ("emendation", "gap")]
        return [] if siglum is None else witness_edits(said, siglum, spelling)

    def couplet(self, line: int) -> tuple[int, ...]:
        return tuple(sorted({line, self._mates.get(line, line)}))

    def _words(self) -> Iterator[Place]:
        for at in sorted(line for line in self.said if line is not None):
            having = [own for own in self.texts if own == EDITION or at in self.lines[own]]
            changes = {
                own: self.changes(at, own, self._spelling and own != EDITION) for own in having
            }
            for span, group in _overlapping([a for own in changes.values() for a in own]):
                readings = {
                    own: applied(self.poem.lines[at].text, [a for a in its if a in group], span)
                    for own, its in changes.items()
                }
                yield Place("words", (at,), readings, span, group)

    def _omissions(self) -> Iterator[Place]:
        def lacking(at: int) -> tuple[int, list[Siglum]]:
            return self.couplet(at)[0], [own for own, its in self.lines.items() if at not in its]

        for (_, absent), run in groupby(range(len(self.poem.lines)), lacking):
            if absent:
                lines = tuple(run)
                readings = {
                    own: "" if own in absent else "\n".join(its[at] for at in lines)
                    for own, its in self.lines.items()
                }
                yield Place("omission", lines, readings)

    def _additions(self) -> Iterator[Place]:
        """A couplet that several add is one place, wherever each has it."""
        found: list[tuple[str, dict[Siglum, Sequence[TextLine]]]] = []
        equal: defaultdict[str, list[dict[Siglum, Sequence[TextLine]]]] = defaultdict(list)
        for own in (*self.sigla, EDITION):
            for couplet in added_couplets(self.texts[own]):
                key = usual_spelling(self.poem.language).line_key(_joined(couplet))
                alike = (
                    each for other, each in found[:_MOST_COMPARED] if ratio(key, other) >= ALIKE
                )
                having = next((each for each in equal[key] if own not in each), None)
                having = having or next((each for each in alike if own not in each), None)
                if having is None:
                    found.append((key, having := {}))
                    equal[key].append(having)
                having[own] = couplet
        for _, added in found:
            readings = {own: _joined(added.get(own, ())) for own in self.texts}
            yield Place("addition", (next(iter(added.values()))[0].line,), readings, added=added)

    def _order(self) -> Iterator[Place]:
        if any(list(lines) != sorted(lines) for lines in self.lines.values()):
            readings = {own: " ".join(map(str, lines)) for own, lines in self.lines.items()}
            yield Place("order", (), readings)


def _in_the_bases_letters(poem: Poem) -> Poem:
    """A witness that was typed on an Arabic keyboard must not bring its letters into the text."""
    base = "".join(line.text for line in poem.lines)
    letters = {ord(typed): own for typed, own in _KEYBOARDS.items() if typed not in base}
    annotations = [
        a._replace(value=a.value.translate(letters)) if a.witness and a.kind in COLLATED else a
        for a in poem.annotations
    ]
    return poem._replace(annotations=annotations)


def added_couplets(lines: Iterable[TextLine]) -> Iterator[list[TextLine]]:
    for (_, side), run in groupby(lines, lambda line: (line.line, line.side)):
        own = list(run)
        yield from (own[at : at + 2] for at in range(0, len(own), 2) if side)


def _joined(lines: Iterable[TextLine]) -> str:
    return "\n".join(line.text for line in lines)


def _position(place: Place) -> tuple[int, int, tuple[int, int]]:
    if place.kind == "addition":
        return place.lines[0], 2 * next(iter(place.added.values()))[0].side, place.span
    return place.lines[0], int(place.kind == "words"), place.span


def _overlapping(changes: list[Annotation]) -> list[tuple[tuple[int, int], list[Annotation]]]:
    groups: list[tuple[tuple[int, int], list[Annotation]]] = []
    for change in sorted(changes, key=lambda each: each.span):
        if groups and overlap(groups[-1][0], change.span):
            (start, end), group = groups.pop()
            groups.append(((start, max(end, change.span[1])), [*group, change]))
        else:
            groups.append((change.span, [change]))
    return groups
