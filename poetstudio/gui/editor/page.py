"""Drawing the rows in view: letters, marks, and what stands in the margins."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QGuiApplication, QPainter, QPen, QTextOption

from poetstudio.gui.common import terms
from poetstudio.gui.common.fonts import NASKH, other_typeface, pixel_font
from poetstudio.gui.common.theme import LIGHT
from poetstudio.gui.editor.layout import VerseLayout
from poetstudio.gui.editor.live import LiveScan
from poetstudio.gui.editor.margin_text import fitted
from poetstudio.gui.verse.geometry import EDGE
from poetstudio.gui.verse.lettering import Lettering, lettering
from poetstudio.gui.verse.marks import Marks, marks_of
from poetstudio.gui.verse.notation import Flag, Notation, flags_of, notate
from poetstudio.notebook.manuscript import Manuscript
from poetstudio.prosody.foot_sounds import feet_in
from poetstudio.prosody.meters import Meter
from poetstudio.prosody.scansion import Scansion, as_numbers
from poetstudio.script.scripts import Script, script_of
from poetstudio.script.search import SearchPhrase
from poetstudio.translation import right_to_left, tr

_DIGITS = str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹")
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignAbsolute
_NARROWEST_MARGIN, _WIDEST_MARGIN = 110, 320  # pixels
_INVITATIONS = {"fa": "مصراع نخست را بنویسید…", "ur": "پہلا مصرع لکھیے…"}
_TOLD_IN_MARGIN = ("fault", "rhyme-fault", "rare", "guess", "remark")


class PageRow(NamedTuple):
    """All that one row shows."""

    number: int
    notation: Notation
    scansions: tuple[Scansion, ...]
    letters: Lettering
    marks: Marks


_notate = lru_cache(maxsize=128)(notate)


def _told(scansion: Scansion) -> list[Flag]:
    if not (scansion.faults or scansion.rhyme_faults or scansion.remarks or scansion.rare):
        return []  # as for most lines, at every repaint
    return [flag for flag in flags_of(scansion) if flag.kind in _TOLD_IN_MARGIN]


class Page(QObject):
    def __init__(self, manuscript: Manuscript, live: LiveScan, layout: VerseLayout) -> None:
        super().__init__(layout)
        self.theme = LIGHT
        self.sought: SearchPhrase | None = None
        self._manuscript, self._live, self._layout = manuscript, live, layout

    def page_row(self, number: int, has_caret: bool) -> PageRow:
        row = self._manuscript.rows[number]
        notation, scansions = Notation(row.text), tuple[Scansion, ...]()
        if last := self._live.of_row(row):
            notation, scansions = _notate(last.text, last.lines).carried_to(row.text), last.lines
        elif has_caret and row.role == "verse" and (meter := self._meter_to_come(number)):
            notation = Notation(row.text, remaining=meter.foot_patterns)
        if pins := self._manuscript.pins_at(number):
            flags = (Flag(pin.start, pin.end, "pin", pin.reading) for pin in pins)
            notation = notation._replace(flags=(*notation.flags, *flags))
        vowels = notation.vowels if self._layout.preferences.vowels else ()
        geometry, breaks = self._layout.geometry(number), self._layout.breaks(number)
        letters = lettering(row.text, vowels, geometry, breaks)
        return PageRow(number, notation, scansions, letters, marks_of(notation, letters))

    def draw_row(
        self, painter: QPainter, page_row: PageRow, selected: tuple[int, int] | None
    ) -> None:
        """All but the letters themselves."""
        theme, weights = self.theme, self._layout.preferences.weights
        page_row.marks.draw_behind(painter, theme)
        if self.sought:
            found = self._manuscript.find(self.sought, page_row.number)
            page_row.letters.highlight(painter, found, theme.found)
        if selected:
            page_row.letters.highlight(painter, [selected], theme.selection)
        if weights != "hidden":
            page_row.marks.draw_weights(painter, theme, weights == "numbers")
        page_row.marks.draw_signs(painter, theme)
        self._draw_stanza_number(painter, page_row)
        self._draw_alternatives_dot(painter, page_row)
        self._draw_poem_edge(painter, page_row.number)

    def ink(self, number: int) -> str:
        inks = {"verse": self.theme.ink, "title": self.theme.accent}
        return inks.get(self._manuscript.rows[number].role, self.theme.muted)

    def draw_margin(
        self, painter: QPainter, page_row: PageRow, named: Meter | None
    ) -> Meter | None:
        """Beside each line, what is wrong with it; or its meter, unless that is `named` above.

        Returns the meter that has now been named.
        """
        row = self._manuscript.rows[page_row.number]
        if self._manuscript.poem_at(page_row.number).numbers.start == page_row.number:
            named = None
        if row.role not in ("verse", "divider") and (box := self._margin(page_row, 0)):
            self._write(painter, box, terms.role(row.role), self.theme.faint)
        for box, scansion in self._margins(page_row):
            if painter.transform().dy() + box.center().y() < 0:  # it has scrolled off
                continue
            if scansion.verdict == "unmetered":
                too_long = [note.message for note in scansion.faults if note.kind == "too-long"]
                if scansion.syllables or too_long:
                    text = too_long[0] if too_long else tr("no meter")
                    self._write(painter, box, text, self.theme.faint)
            elif flags := _told(scansion):
                is_fault = flags[0].kind in ("fault", "rhyme-fault")
                colour = self.theme.fault if is_fault else self.theme.caution
                more = tr("(1 of {}) ", len(flags)) if len(flags) > 1 else ""
                self._write(
                    painter, box, more + flags[0].message, colour, 13 if right_to_left() else 12
                )
            elif scansion.meter and scansion.meter is not named:
                named = scansion.meter
                self._draw_meter(painter, box, named, script_of(scansion.text))
        return named

    def flags_at(self, page_row: PageRow, point: QPointF) -> list[Flag]:
        """Those of a word; or in the margin, which has room for only one, all of its line's."""
        beside = (scansion for box, scansion in self._margins(page_row) if box.contains(point))
        return page_row.marks.flags_at(point) or [flag for line in beside for flag in _told(line)]

    def draw_welcome(self, painter: QPainter) -> None:
        geometry = self._layout.geometry(0)
        left, right = self._layout.column()
        top = geometry.baseline(0) - geometry.typeface.size
        painter.setFont(geometry.typeface.font)
        painter.setPen(QColor(self.theme.faint))
        invitation = _INVITATIONS[self._manuscript.poem_at(0).lang]
        width = painter.fontMetrics().horizontalAdvance(invitation)
        painter.drawText(QPointF(right - width - 6, geometry.baseline(0)), invitation + "\u200f")
        hints = (
            tr("Write or paste Persian or Urdu verse, a hemistich to a line."),
            tr("Its vowels, syllables and meter appear as you type."),
            tr("Two blank lines begin a new poem."),
            tr("Shift+Space types the half-space."),
        )
        top += geometry.typeface.pitch + geometry.typeface.size
        for index, hint in enumerate(hints):
            box = QRectF(QPointF(min(left, EDGE), top + 28 * index), QPointF(right, top))
            box.setHeight(28)
            self._write(painter, box, hint, self.theme.muted, 14)

    def _margins(self, page_row: PageRow) -> Iterator[tuple[QRectF, Scansion]]:
        """The room beside each scanned hemistich that has enough."""
        halves = self._manuscript.rows[page_row.number].halves
        for half, scansion in zip(halves, page_row.scansions, strict=False):
            if box := self._margin(page_row, page_row.letters.place(half.start)[0]):
                yield box, scansion

    def _margin(self, page_row: PageRow, line: int) -> QRectF | None:
        geometry = page_row.letters.geometry
        right = min(self._layout.column()[0], page_row.marks.left(line)) - 20
        width, height = min(right - EDGE, _WIDEST_MARGIN), geometry.typeface.pitch
        middle = geometry.baseline(line) - 0.1 * geometry.typeface.size
        box = QRectF(right - width, middle - height / 2, width, height)
        return box if width >= _NARROWEST_MARGIN else None

    def _meter_to_come(self, number: int) -> Meter | None:
        """The meter that a line begun on this row will be held to."""
        poem = self._manuscript.poem_for_caret(number)
        scanned = self._live.of_poem(poem)
        if scanned and scanned.form == "free-verse":
            return None
        # One letter is let through, or the beats would blink off until its scan came.
        begun = len(self._manuscript.rows[number].text.strip()) > 1
        return None if begun else poem.choices.meter or (scanned.meter if scanned else None)

    def _draw_stanza_number(self, painter: QPainter, page_row: PageRow) -> None:
        """A rule joins the lines of a couplet or a stanza. Free verse has neither."""
        poem = self._manuscript.poem_at(page_row.number)
        if poem.stanza == 1:
            return
        geometry, em = page_row.letters.geometry, self._layout.preferences.size
        x = round(geometry.before(0.85 * em if geometry.left is None else 0.5 * em)) + 0.5
        painter.setFont(pixel_font(NASKH, max(11, round(0.54 * em))))
        slots, halves = poem.slots(page_row.number), self._manuscript.rows[page_row.number].halves
        painter.setPen(QPen(QColor(self.theme.rule), 1))
        if not slots and slots.stop % poem.stanza and slots.stop < len(poem.lines):
            painter.drawLine(QPointF(x, -0.5 * em), QPointF(x, geometry.typeface.pitch))
        for slot, half in zip(slots, halves, strict=True):
            baseline = geometry.baseline(page_row.letters.place(half.start)[0])
            top, bottom = baseline - 0.7 * em, baseline + geometry.typeface.drop + 0.25 * em
            if slot % poem.stanza:
                top = bottom - geometry.typeface.pitch
            else:
                painter.setPen(QColor(self.theme.faint))
                number, shift = str(slot // poem.stanza + 1), 0.35 * em
                if geometry.left is None:
                    number = number.translate(_DIGITS)
                else:
                    shift = -0.2 * em - painter.fontMetrics().horizontalAdvance(number)
                painter.drawText(QPointF(x + shift, baseline - 0.15 * em), number)
            painter.setPen(QPen(QColor(self.theme.rule), 1))
            painter.drawLine(QPointF(x, top), QPointF(x, bottom))

    def _draw_alternatives_dot(self, painter: QPainter, page_row: PageRow) -> None:
        row, geometry = self._manuscript.rows[page_row.number], page_row.letters.geometry
        em, colour = self._layout.preferences.size, QColor(self.theme.accent)
        painter.setPen(QPen(colour, 0.24 * em, c=Qt.PenCapStyle.RoundCap))
        for at, half in enumerate(row.halves):
            if self._manuscript.alternatives.at(row, at):
                baseline = geometry.baseline(page_row.letters.place(half.start)[0])
                painter.drawPoint(
                    QPointF(
                        geometry.before(0.5 * em if geometry.left is None else 0.25 * em),
                        baseline - 0.2 * em,
                    )
                )

    def _draw_poem_edge(self, painter: QPainter, number: int) -> None:
        """A rule with a lozenge between two poems: in the blank row above the second, if any."""
        if not self._manuscript.follows_a_poem(number):
            return
        rise = 0.5 if self._manuscript.rows[number - 1].is_blank else 0.1
        y = round(-rise * self._layout.geometry(number - 1).typeface.pitch) + 0.5
        left, right = self._layout.column()
        middle, arm = (left + right) / 2, 0.16 * self._layout.preferences.size
        painter.setPen(QPen(QColor(self.theme.faint), 1))
        painter.drawLine(QPointF(left, y), QPointF(middle - 3 * arm, y))
        painter.drawLine(QPointF(middle + 3 * arm, y), QPointF(right, y))
        corners = ((-arm, 0), (0, -arm), (arm, 0), (0, arm))
        painter.drawPolygon([QPointF(middle + dx, y + dy) for dx, dy in corners])

    def _draw_meter(
        self, painter: QPainter, box: QRectF, meter: Meter, script: Script | None
    ) -> None:
        feet, name, family, way = meter.feet, meter.name, NASKH, Qt.LayoutDirection.RightToLeft
        if script and script != "arabic":
            feet, name = (
                feet_in(meter.foot_patterns, script),
                as_numbers(" ".join(meter.foot_patterns)),
            )
            family, way = other_typeface(script, 1).family, Qt.LayoutDirection.LeftToRight
        for text, size, colour, shift in (
            (feet, 15 if family == NASKH else 13, self.theme.accent, -2),
            (name, 13, self.theme.muted, 21),
        ):
            painter.setFont(pixel_font(family, size))
            painter.setPen(QColor(colour))
            elided = painter.fontMetrics().elidedText(
                text, Qt.TextElideMode.ElideRight, int(box.width())
            )
            option = QTextOption(_RIGHT | Qt.AlignmentFlag.AlignVCenter)
            option.setTextDirection(way)
            option.setWrapMode(QTextOption.WrapMode.NoWrap)
            painter.drawText(box.translated(0, shift), elided, option)

    def _write(
        self, painter: QPainter, box: QRectF, text: str, colour: str, size: int = 12
    ) -> None:
        room = int(box.width()), int(box.height())
        painter.setPen(QColor(colour))
        layout = fitted(text, *room, size, QGuiApplication.layoutDirection())
        layout.draw(painter, QPointF(box.left(), box.center().y()))
