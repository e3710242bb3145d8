"""What each row of the page shows."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRectF

from poetstudio.documents.outline.roles import Role
from poetstudio.gui.common import terms
from poetstudio.gui.editor.layout import VerseLayout
from poetstudio.gui.editor.live import LiveScan
from poetstudio.gui.verse.geometry import EDGE
from poetstudio.gui.verse.lettering import Lettering, lettering
from poetstudio.gui.verse.marks import Marks, marks_of
from poetstudio.gui.verse.notation import Flag, Notation, flags_of, notate
from poetstudio.notebook.manuscript import Manuscript
from poetstudio.prosody.meters import Meter
from poetstudio.prosody.scansion import Scansion
from poetstudio.script.scripts import Script, script_of
from poetstudio.script.search import SearchPhrase
from poetstudio.translation import tr

_NARROWEST_MARGIN, _WIDEST_MARGIN = 110, 320  # pixels
_TOLD_IN_MARGIN = ("fault", "rhyme-fault", "rare", "guess", "remark")


class Margin(NamedTuple):
    """Beside a line stands one of these: what is wrong with it, its meter, or a faint word."""

    box: QRectF
    flags: tuple[Flag, ...] = ()
    meter: tuple[Meter, Script] | None = None
    word: str = ""


class Hemistich(NamedTuple):
    start: int  # in its row
    slot: int  # among its poem's, as they are paired
    has_alternatives: bool


class PageRow(NamedTuple):
    """All that one row shows. While it stays equal, the row need not be painted again."""

    number: int
    role: Role
    notation: Notation
    letters: Lettering
    marks: Marks
    margins: tuple[Margin, ...]
    hemistichs: tuple[Hemistich, ...]
    stanza: int  # the lines that stand together in its poem
    is_inside_stanza: bool  # though it is not verse
    edge: QRectF | None  # the rule over a poem that follows another
    found: list[tuple[int, int]]
    selected: tuple[int, int] | None = None
    caret: int | None = None


_notate = lru_cache(maxsize=128)(notate)


class Page:
    def __init__(self, manuscript: Manuscript, live: LiveScan, layout: VerseLayout) -> None:
        self.sought: SearchPhrase | None = None
        self._manuscript, self._live, self._layout = manuscript, live, layout

    def page_row(
        self, number: int, has_caret: bool, named: Meter | None
    ) -> tuple[PageRow, Meter | None]:
        """A meter that is `named` above is not named again. Also returns the one now named."""
        manuscript = self._manuscript
        row, poem = manuscript.rows[number], manuscript.poem_at(number)
        notation, scansions = self._notation(number, has_caret)
        vowels = notation.vowels if self._layout.preferences.vowels else ()
        geometry, breaks = self._layout.geometry(number), self._layout.breaks(number)
        letters = lettering(row.text, vowels, geometry, breaks)
        marks, slots = marks_of(notation, letters), poem.slots(number)
        named = None if poem.numbers.start == number else named
        margins = list(self._margins(number, scansions, letters, marks, named))
        hemistichs = tuple(
            Hemistich(half.start, slots[at], manuscript.alternatives.at(row, at) is not None)
            for at, half in enumerate(row.halves)
        )
        is_inside = not slots and slots.stop % poem.stanza > 0 and slots.stop < len(poem.lines)
        found = manuscript.find(self.sought, number) if self.sought else []
        page_row = PageRow(
            number, row.role, notation, letters, marks, tuple(margins), hemistichs, poem.stanza,
            is_inside, self._edge(number), found,
        )  # fmt: skip
        return page_row, next((own.meter[0] for own in margins[::-1] if own.meter), named)

    def _notation(self, number: int, has_caret: bool) -> tuple[Notation, tuple[Scansion, ...]]:
        row = self._manuscript.rows[number]
        notation, scansions = Notation(row.text), tuple[Scansion, ...]()
        if last := self._live.of_row(row):
            notation, scansions = _notate(last.text, last.lines).carried_to(row.text), last.lines
        elif has_caret and row.role == "verse" and (meter := self._meter_to_come(number)):
            notation = Notation(row.text, remaining=meter.foot_patterns)
        if pins := self._manuscript.pins_at(number):
            flags = (Flag(pin.start, pin.end, "pin", pin.reading) for pin in pins)
            notation = notation._replace(flags=(*notation.flags, *flags))
        return notation, scansions

    def _meter_to_come(self, number: int) -> Meter | None:
        """The meter that a line begun on this row will be held to."""
        poem = self._manuscript.poem_for_caret(number)
        scanned = self._live.of_poem(poem)
        if scanned and scanned.form == "free-verse":
            return None
        # One letter is let through, or the beats would blink off until its scan came.
        begun = len(self._manuscript.rows[number].text.strip()) > 1
        return None if begun else poem.choices.meter or (scanned.meter if scanned else None)

    def _margins(
        self,
        number: int,
        scansions: tuple[Scansion, ...],
        letters: Lettering,
        marks: Marks,
        named: Meter | None,
    ) -> Iterator[Margin]:
        row = self._manuscript.rows[number]
        if row.role != "verse" and (box := self._room(letters, marks, 0)):
            yield Margin(box, word=terms.role(row.role))
        for half, line in zip(row.halves, scansions, strict=False):
            margin = _margin_of(line, named)
            if margin and (box := self._room(letters, marks, half.start)):
                named = margin.meter[0] if margin.meter else named
                yield margin._replace(box=box)

    def _room(self, letters: Lettering, marks: Marks, offset: int) -> QRectF | None:
        """Beside the line that has this offset, if there is enough."""
        geometry, line = letters.geometry, letters.place(offset)[0]
        right = min(self._layout.column()[0], marks.left(line)) - 20
        width, height = min(right - EDGE, _WIDEST_MARGIN), geometry.typeface.pitch
        middle = geometry.baseline(line) - 0.1 * geometry.typeface.size
        box = QRectF(right - width, middle - height / 2, width, height)
        return box if width >= _NARROWEST_MARGIN else None

    def _edge(self, number: int) -> QRectF | None:
        """In the blank row above the second poem, if there is one."""
        if not self._manuscript.follows_a_poem(number):
            return None
        rise = 0.5 if self._manuscript.rows[number - 1].is_blank else 0.1
        y = round(-rise * self._layout.geometry(number - 1).typeface.pitch) + 0.5
        left, right = self._layout.column()
        return QRectF(left, y, right - left, 1)


def _margin_of(line: Scansion, named: Meter | None) -> Margin | None:
    """With no box yet. Most lines have nothing to say."""
    if line.verdict == "unmetered":
        too_long = [note.message for note in line.faults if note.kind == "too-long"]
        if line.syllables or too_long:
            return Margin(QRectF(), word=too_long[0] if too_long else tr("no meter"))
        return None
    if line.faults or line.rhyme_faults or line.remarks or line.rare:
        flags = tuple(flag for flag in flags_of(line) if flag.kind in _TOLD_IN_MARGIN)
        if flags:
            return Margin(QRectF(), flags)
    if line.meter and line.meter is not named:
        return Margin(QRectF(), meter=(line.meter, script_of(line.text) or "arabic"))
    return None
