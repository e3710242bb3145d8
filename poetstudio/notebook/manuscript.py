"""The editor's text as rows and poems, with what the poet chose for poems and words."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, groupby
from typing import Any, NamedTuple

from cachetools import FIFOCache, LRUCache

from poetstudio.documents.pins import Pin, holding
from poetstudio.errors import InputError
from poetstudio.notebook.alternatives import Alternatives
from poetstudio.notebook.pin_history import PinHistory
from poetstudio.prosody.meters import Meter, find_meter
from poetstudio.script.detect import detect_lang
from poetstudio.script.edits import shared_start
from poetstudio.script.letters import Lang
from poetstudio.script.poems import MAX_POEM_LINES, hemistichs, lines_of
from poetstudio.script.search import LOOSEST, SearchPhrase

_MAX_POEM_ROWS = MAX_POEM_LINES // 2  # a row may hold a couplet
_LONGEST_ROW = 2000  # characters; past this it is no couplet, and parting it would be slow


class Choices(NamedTuple):
    """What the poet has settled for a poem. None leaves it to the scanner."""

    lang: Lang | None = None
    meter: Meter | None = None


class Half(NamedTuple):
    """A hemistich, and where it starts in its row."""

    start: int
    text: str


@dataclass(eq=False, slots=True)
class Row:
    """One line of the text. It stays the same object while it is edited or moved along."""

    text: str
    choices: Choices | None = None  # on every row of a poem, so that any of them may go
    pins: tuple[Pin, ...] = ()


@lru_cache(maxsize=2 * MAX_POEM_LINES)
def halves(text: str) -> tuple[Half, ...]:
    if len(text) > _LONGEST_ROW:
        return (Half(0, text),)
    found, end = [], 0
    for line in filter(str.strip, lines_of(text)):
        for half in hemistichs(line):
            start = text.index(half, end)
            found.append(Half(start, half))
            end = start + len(half)
    return tuple(found)


def half_at(text: str, offset: int) -> Half:
    return halves(text)[which_half(text, offset)]


def which_half(text: str, offset: int) -> int:
    """Of a row's hemistichs, the last that begins by this offset; or else the first."""
    return sum(half.start <= offset for half in halves(text)[1:])


class DraftPoem:
    """A run of rows between blank ones. A blank row is a poem with no lines yet."""

    def __init__(self, first: int, rows: list[Row], usual: Lang) -> None:
        self.rows = rows
        self.numbers = range(first, first + len(rows))
        self.texts = [row.text for row in rows]
        parts = list(map(halves, self.texts))
        self.lines = tuple([half.text for part in parts for half in part])
        self.choices = next((row.choices for row in rows if row.choices), Choices())
        lang, meter = self.choices
        self.lang: Lang = lang or (meter.lang if meter else detect_lang(self.lines, usual))
        self.pins = {
            half.text: pins
            for row in rows
            if row.pins
            for half in halves(row.text)
            if (pins := _pins_in(half, row))
        }
        self._starts = self._slots = [0, *accumulate(map(len, parts))]
        if len(self.lines) > len(rows):
            self._slots = list(accumulate(map(len, parts), _slot, initial=0))

    def places(self, number: int) -> range:
        """Where the hemistichs of the text's row `number` are in `lines`."""
        at = number - self.numbers.start
        return range(self._starts[at], self._starts[at + 1])

    def slots(self, number: int) -> range:
        """Like `places`, but as they are paired on the page: an even slot begins a couplet."""
        stop = self._slots[number - self.numbers.start + 1]
        return range(stop - len(self.places(number)), stop)


def _pins_in(half: Half, row: Row) -> tuple[Pin, ...]:
    """Those that hold, with offsets into the hemistich."""
    pins = (pin.moved(-half.start) for pin in holding(row.pins, row.text))
    return tuple(pin for pin in pins if 0 <= pin.start < len(half.text))


def _slot(taken: int, hemistichs: int) -> int:
    """A row that holds a couplet stays one, even under a title that would take its first half."""
    skipped = taken % 2 if hemistichs == 2 else 0
    return taken + skipped + hemistichs


class Manuscript:
    def __init__(self, usual: Lang = "fa") -> None:
        """A poem is in the `usual` language until its words tell."""
        self._usual = usual
        self.rows = [Row("")]
        self._runs = [range(1)]
        self._poems: FIFOCache[range, DraftPoem] = FIFOCache(64)
        # The choices of deleted rows, by text, so that undo, or cut and paste, brings them back.
        self._orphans: LRUCache[str, Choices] = LRUCache(MAX_POEM_LINES)
        self._pin_history = PinHistory()
        self.alternatives = Alternatives(lambda text: [half.text for half in halves(text)])

    @property
    def text(self) -> str:
        return "\n".join([row.text for row in self.rows])

    def replace(self, first: int, stop: int, texts: list[str]) -> bool:
        """Puts `texts` in place of rows `first` to `stop`, and says whether anything changed."""
        before = [row.text for row in self.rows[first:stop]]
        if before == texts:
            return False
        tail = shared_start(before[::-1], texts[::-1])
        head = shared_start(before[: len(before) - tail], texts[: len(texts) - tail])
        first, stop, texts = first + head, stop - tail, texts[head : len(texts) - tail]
        old = self.rows[first:stop]
        blanks = [not row.text.strip() for row in old]
        pins = self._pin_history.follow([row.text for row in old], [row.pins for row in old], texts)
        self.rows[first:stop] = new = self._rewrite(old, texts)
        self.alternatives.follow(old, new)
        for at, row in enumerate(new):
            row.pins = tuple(pins.get(at, ()))
        if blanks != [not text.strip() for text in texts]:
            self._runs = list(self._find_runs())
        self._poems.clear()
        if new and any(choices := self.poem_at(first).choices):
            numbers = self.poem_at(first).numbers
            for row in new[: numbers.stop - first]:
                row.choices = row.choices or choices
        return True

    def poem_at(self, number: int) -> DraftPoem:
        run = self._runs[bisect_right(self._runs, number, key=lambda run: run.start) - 1]
        if run not in self._poems:
            self._poems[run] = DraftPoem(run.start, self.rows[run.start : run.stop], self._usual)
        return self._poems[run]

    def poem_for_caret(self, number: int) -> DraftPoem:
        """On the blank row under a poem, the poet is about to go on with that poem."""
        poem = self.poem_at(number)
        if not poem.lines and number and (above := self.poem_at(number - 1)).lines:
            return above
        return poem

    def poems_in(self, numbers: range) -> Iterator[DraftPoem]:
        number = numbers.start
        while number < min(numbers.stop, len(self.rows)):
            poem = self.poem_at(number)
            if poem.lines:
                yield poem
            number = poem.numbers.stop

    def find(self, phrase: SearchPhrase, number: int) -> list[tuple[int, int]]:
        """Where the phrase stands in a row, by the letters of its poem's language."""
        text = self.rows[number].text
        # Asking the loosest first spares working out every row's poem.
        return phrase.spans(text, LOOSEST) and phrase.spans(text, self.poem_at(number).lang)

    def choose(self, numbers: range, choices: Choices) -> None:
        for row in self.rows[numbers.start : numbers.stop]:
            row.choices = choices if any(choices) else None
        self._poems.clear()

    def pins_at(self, number: int) -> list[Pin]:
        """Those that hold in a row. The scanner reads equal hemistichs of a poem alike."""
        pins = self.poem_at(number).pins
        parts = halves(self.rows[number].text) if pins else ()
        return [pin.moved(half.start) for half in parts for pin in pins.get(half.text, ())]

    def pin(self, number: int, start: int, end: int, reading: str) -> None:
        """Has a row's word read so, also in its hemistich's equals. No reading takes a pin back."""
        text = self.rows[number].text
        own = half_at(text, start)
        pin = Pin.on(text, start, end, reading).moved(-own.start)
        for row in self.poem_at(number).rows:
            for half in halves(row.text):
                if half.text == own.text:
                    _set_pin(row, pin.moved(half.start))
        self._pin_history.forget(pin.letters)
        self._poems.clear()

    def stored(self) -> dict[str, Any]:
        """The choices, pins and alternatives as plain data, for `restore`."""
        pins = [
            {"row": number, "span": [pin.start, pin.end], "reading": pin.reading}
            for number, row in enumerate(self.rows)
            if row.pins
            for pin in holding(row.pins, row.text)
        ]
        alternatives = self.alternatives.stored(self.rows)
        return {"choices": self._stored_choices(), "pins": pins, "alternatives": alternatives}

    def restore(self, stored: dict[str, Any]) -> None:
        """Pins that the text has already stay."""
        for entry in stored.get("pins", []):
            for row in self.rows[entry["row"] : entry["row"] + 1]:
                start, end = entry["span"]
                _set_pin(row, Pin.on(row.text, start, end, entry["reading"]))
        self._restore_choices(stored.get("choices", []))
        self.alternatives.restore(stored.get("alternatives", []), self.rows)

    def forget_pins(self) -> None:
        self._pin_history = PinHistory()
        for row in self.rows:
            row.pins = ()

    def _stored_choices(self) -> list[dict[str, Any]]:
        stored, start = [], 0
        for choices, rows in groupby(row.choices for row in self.rows):
            stop = start + len(list(rows))
            if choices:
                lang, meter = choices
                locked = meter and [meter.lang, meter.id]
                stored.append({"rows": [start, stop], "lang": lang, "meter": locked})
            start = stop
        return stored

    def _restore_choices(self, stored: list[dict[str, Any]]) -> None:
        self._orphans.clear()
        self.choose(range(len(self.rows)), Choices())
        for entry in stored:
            try:
                meter = find_meter(*entry["meter"]) if entry["meter"] else None
            except InputError:  # it has left the catalogue since
                meter = None
            self.choose(range(*entry["rows"]), Choices(entry["lang"], meter))

    def _rewrite(self, old: list[Row], texts: list[str]) -> list[Row]:
        """Rows for `texts`: the old ones where these are edits of them."""
        kept: list[Row] = []
        for row, text in zip(old, texts, strict=False):
            begins_alike = not row.text or row.text[0] == text[:1]
            if not (begins_alike or len(old) == len(texts) == 1):
                break
            row.text = text
            kept.append(row)
        gone = old[len(kept) :]
        self._orphans.update((row.text, row.choices) for row in gone if row.choices and row.text)
        rows = kept + [Row(text) for text in texts[len(kept) :]]
        for row in rows:
            row.choices = row.choices or self._orphans.pop(row.text, None)
        return rows

    def _find_runs(self) -> Iterator[range]:
        blanks = [number for number, row in enumerate(self.rows) if not row.text.strip()]
        start = 0
        for stop in (*blanks, len(self.rows)):
            for first in range(start, stop, _MAX_POEM_ROWS):
                yield range(first, min(first + _MAX_POEM_ROWS, stop))
            start = stop + 1
            if start <= len(self.rows):
                yield range(stop, start)


def _set_pin(row: Row, pin: Pin) -> None:
    others = tuple(other for other in holding(row.pins, row.text) if other.start != pin.start)
    row.pins = (*others, pin) if pin.reading else others
