"""A poem's witnesses as a table: a row for each place, and each reading judged by the scanner."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from poetstudio.documents.edition import applied, moved_span, overlap, verse_numbers
from poetstudio.documents.poem import Annotation, Poem
from poetstudio.documents.witnesses.places import Place, Siglum, Variation, added_couplets
from poetstudio.documents.witnesses.texts import EDITION
from poetstudio.prosody.scanner import Scanner
from poetstudio.prosody.scansion import Scansion, Verdict

_FROM_WORST: tuple[Verdict, ...] = ("broken", "unfinished", "unmetered", "strained", "fits")


class Judgement(NamedTuple):
    meter: Verdict
    rhyme: Literal["kept", "broken", ""]  # empty where the line need not rhyme
    faults: tuple[str, ...]


class Cell(NamedTuple):
    text: str  # the whole line or couplet, or the verses' order; empty where it is lacking
    reading: str = ""  # the words of the place
    span: tuple[int, int] | None = None  # where they are in `text`
    in_text: bool = True  # whether the edition has this reading
    judgement: Judgement | None = None
    if_taken: Verdict | None = None  # of the edition's line with this reading, if that differs


class Row(NamedTuple):
    verse: int  # the base's number for it; 0 for prose and for the order
    line: int | None
    place: Place | None  # None for a line in which all agree
    cells: dict[Siglum, Cell]


class SideBySide:
    """`scansions` are the edition's, by line. Their meters are those that readings must fit."""

    def __init__(
        self,
        poem: Poem,
        scansions: Mapping[int, Scansion],
        scanner: Scanner,
        spelling: bool = False,
    ) -> None:
        self.variation = variation = Variation(poem, spelling)
        self.poem, self.columns = poem, list(variation.texts)
        self._scansions, self._scanner, self._numbers = scansions, scanner, verse_numbers(poem)
        self._judged = {own: dict(self._scan(own)) for own in self.columns}
        places: dict[int | None, list[Place]] = {}
        for place in variation.places:
            places.setdefault(place.lines[0] if place.lines else None, []).append(place)
        shown = {at for p in variation.places if p.kind in ("words", "omission") for at in p.lines}
        self.rows: list[Row] = []
        for at in range(len(poem.lines)):
            rows = [self._row(place) for place in places.get(at, ())]
            if at not in shown:
                cells = {own: self._line(own, at) for own in self.columns}
                before = sum(_stands_before(place) for place in places.get(at, ()))
                rows.insert(before, Row(self._numbers[at], at, None, cells))
            self.rows += rows
        self.rows += map(self._row, places.get(None, ()))

    @property
    def places(self) -> list[Row]:
        """The rows in which the witnesses differ."""
        return [row for row in self.rows if row.place]

    def _scan(self, siglum: Siglum) -> Iterator[tuple[int | str, Scansion]]:
        """Lines by their numbers, and added ones by their texts.

        They are scanned in the base's spelling and order, with any that it lacks put in, so that
        neither a scribe's habits nor a lost line is taken for a fault of meter or rhyme.
        """
        poem, variation = self.poem, self.variation
        added: dict[int, list[list[str]]] = {}
        for couplet in added_couplets(variation.texts[siglum]):
            after = variation.couplet(couplet[0].line)[-1]
            added.setdefault(after, []).append([line.text for line in couplet])
        for numbers in poem.scannable_parts():
            meters = Counter(
                s.meter.id for n in numbers if (s := self._scansions.get(n)) and s.meter
            )
            meter = max(meters, key=meters.__getitem__, default=None)
            texts: list[tuple[int | str, str]] = []
            for at in numbers:
                changes = variation.changes(at, siglum, spelling=siglum == EDITION)
                texts.append((at, applied(poem.lines[at].text, changes)))
                for new in added.get(at, ()):
                    if len(new) == 2:
                        texts += zip(new, new, strict=True)
                    else:
                        yield new[0], self._scanner.scan_line(new[0], poem.language, meter)
            lines = [text for _, text in texts]
            scanned = self._scanner.scan_poem(lines, poem.language, meter, finished=True)
            yield from zip((key for key, _ in texts), scanned.lines, strict=True)

    def _judgement(self, siglum: Siglum, lines: Sequence[int | str]) -> Judgement | None:
        scansions = [own for line in lines if (own := self._judged[siglum].get(line))]
        if not scansions:
            return None
        broken = any(each.rhyme_faults for each in scansions)
        return Judgement(
            min((each.verdict for each in scansions), key=_FROM_WORST.index),
            "broken" if broken else "kept" if any(each.qafia for each in scansions) else "",
            tuple(note.message for each in scansions for note in each.faults + each.rhyme_faults),
        )

    def _line(self, siglum: Siglum, at: int) -> Cell:
        if (text := self.variation.lines[siglum].get(at)) is None:
            return Cell("")
        return Cell(text, judgement=self._judgement(siglum, [at]))

    def _row(self, place: Place) -> Row:
        line = place.lines[0] if place.lines else None
        cells = {own: self._cell(place, own) for own in self.columns}
        return Row(0 if line is None else self._numbers[line], line, place, cells)

    def _cell(self, place: Place, siglum: Siglum) -> Cell:
        variation, text = self.variation, place.readings.get(siglum, "")
        if place.kind == "order":
            ours, theirs = variation.lines[EDITION], variation.lines[siglum]
            shared = [at for at in theirs if at in ours] == [at for at in ours if at in theirs]
            order = " ".join(str(n) for n in dict.fromkeys(self._numbers[at] for at in theirs) if n)
            return Cell(order, order, in_text=shared)
        if place.kind == "omission":
            judgement = self._judgement(siglum, place.lines if text else ())
            return Cell(text, text, None, bool(text) == bool(place.readings[EDITION]), judgement)
        in_text = siglum in variation.groups(place)[0][1]
        if place.kind == "addition":
            return Cell(text, text, None, in_text, self._judgement(siglum, text.splitlines()))
        (at,) = place.lines
        if not (cell := self._line(siglum, at)).text:
            return cell._replace(reading=text, in_text=in_text)
        span = moved_span(place.span, variation.changes(at, siglum, spelling=True))
        if_taken = None if in_text else self._if_taken(place, text)
        differs = cell.judgement is not None and if_taken != cell.judgement.meter
        return Cell(cell.text, text, span, in_text, cell.judgement, if_taken if differs else None)

    def _if_taken(self, place: Place, reading: str) -> Verdict | None:
        """Two variants of one line may fit only together."""
        (at,) = place.lines
        if not ((ours := self._judged[EDITION].get(at)) and ours.meter):
            return None
        others = self.variation.changes(at, EDITION, spelling=True)
        changes = [a for a in others if not overlap(a.span, place.span)]
        changes.append(Annotation("emendation", reading, at, *place.span))
        text = applied(self.poem.lines[at].text, sorted(changes, key=lambda a: a.span))
        return self._scanner.scan_line(text, ours.lang, ours.meter.id).verdict


def _stands_before(place: Place) -> bool:
    return any(lines[0].side < 0 for lines in list(place.added.values())[:1])
