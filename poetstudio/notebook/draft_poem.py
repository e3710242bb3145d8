"""One poem of the editor's text."""

from bisect import bisect_right
from copy import copy
from itertools import accumulate
from typing import NamedTuple

from poetstudio.documents.outline.stanzas import COUPLET
from poetstudio.documents.pins import Pin, holding
from poetstudio.notebook.rows import Choices, Half, Row
from poetstudio.script.detect import detect_lang
from poetstudio.script.letters import Lang
from poetstudio.script.scripts import Script, poem_script


class Habit(NamedTuple):
    """What a poem is taken to be written in, until its words tell."""

    lang: Lang = "fa"
    script: Script = "arabic"


class DraftPoem:
    """Its rows, with its title and the blank rows inside it. Other blank rows are empty poems."""

    def __init__(self, first: int, rows: list[Row], usual: Habit) -> None:
        self.rows = rows
        self.numbers = range(first, first + len(rows))
        self.texts = [row.text for row in rows]
        parts = [row.halves for row in rows]
        self.lines = tuple([half.text for part in parts for half in part])
        self.choices = next((row.choices for row in rows if row.choices), Choices())
        self.stanza = next((row.stanza for row in rows if row.stanza), COUPLET)
        self._usual = usual
        self.lang, self.script = self._written_in()
        self.pins = {
            half.text: pins
            for row in rows
            if row.pins
            for half in row.halves
            if (pins := _pins_in(half, row))
        }
        sizes = list(map(len, parts))
        self._starts = self._slots = [0, *accumulate(sizes)]
        if self.stanza == COUPLET and COUPLET in sizes:
            self._slots = list(accumulate(sizes, _slot, initial=0))

    def retyped(self, number: int) -> "DraftPoem | None":
        """The poem after an edit inside this row, without reading all its other rows again.

        None if more has changed than the words of its hemistichs.
        """
        at, places = number - self.numbers.start, self.places(number)
        row = self.rows[at]
        if len(row.halves) != len(places) or row.pins or self.pins:
            return None
        new, own = copy(self), (half.text for half in row.halves)
        new.texts = [*self.texts[:at], row.text, *self.texts[at + 1 :]]
        new.lines = (*self.lines[: places.start], *own, *self.lines[places.stop :])
        new.lang, new.script = new._written_in()
        return new

    def row_of(self, place: int) -> int:
        """The number of the row that has this one of `lines`."""
        return self.numbers[bisect_right(self._starts, place) - 1]

    @property
    def spacing(self) -> int:
        """The lines above its first blank row that has verse on both sides. 0 if it has none."""
        inner = zip(self.rows, self._starts, strict=False)
        return next((at for row, at in inner if 0 < at < len(self.lines) and row.is_blank), 0)

    def places(self, number: int) -> range:
        """Where the hemistichs of the text's row `number` are in `lines`."""
        at = number - self.numbers.start
        return range(self._starts[at], self._starts[at + 1])

    def slots(self, number: int) -> range:
        """Like `places`, but as they are paired on the page: a stanza has `stanza` slots."""
        stop = self._slots[number - self.numbers.start + 1]
        return range(stop - len(self.places(number)), stop)

    def _written_in(self) -> Habit:
        chosen, meter, _ = self.choices
        lang = chosen or (meter.lang if meter else detect_lang(self.lines, self._usual.lang))
        if self.lines:
            return Habit(lang, poem_script(self.lines))
        return Habit(lang, self._usual.script if lang == "ur" else "arabic")


def _pins_in(half: Half, row: Row) -> tuple[Pin, ...]:
    """Those that hold, with offsets into the hemistich."""
    pins = (pin.moved(-half.start) for pin in holding(row.pins, row.text))
    return tuple(pin for pin in pins if 0 <= pin.start < len(half.text))


def _slot(taken: int, hemistichs: int) -> int:
    """A row that holds a couplet stays one, even under an odd line."""
    skipped = taken % 2 if hemistichs == 2 else 0
    return taken + skipped + hemistichs
