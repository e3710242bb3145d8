"""Drawing the rows in view: letters, marks, and what stands in the margins."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QGuiApplication, QPainter, QPen, QTextOption

from poetstudio.gui.fonts import INTERFACE, NASKH, pixel_font
from poetstudio.gui.layout import EDGE, VerseLayout
from poetstudio.gui.lettering import Lettering, lettering
from poetstudio.gui.live import LiveScan
from poetstudio.gui.manuscript import Manuscript, halves
from poetstudio.gui.marks import Marks, marks_of
from poetstudio.gui.notation import Notation, notate
from poetstudio.gui.theme import LIGHT
from poetstudio.prosody.meters import Meter
from poetstudio.prosody.scansion import Scansion
from poetstudio.script.search import Phrase
from poetstudio.translation import right_to_left, tr

_DIGITS = str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹")
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignAbsolute
_NARROWEST_MARGIN = 110  # pixels


class Sheet(NamedTuple):
    """All that one row shows."""

    number: int
    notation: Notation
    scansions: tuple[Scansion, ...]
    letters: Lettering
    marks: Marks


_notate = lru_cache(maxsize=128)(notate)


class Page(QObject):
    def __init__(self, manuscript: Manuscript, live: LiveScan, layout: VerseLayout) -> None:
        super().__init__(layout)
        self.theme = LIGHT
        self.sought: Phrase | None = None
        self._manuscript, self._live, self._layout = manuscript, live, layout

    def sheet(self, number: int, has_caret: bool) -> Sheet:
        row = self._manuscript.rows[number]
        notation, scansions = Notation(row.text), tuple[Scansion, ...]()
        if row.text.strip() and (last := self._live.of_row(row)):
            notation, scansions = _notate(last.text, last.lines).carried_to(row.text), last.lines
        elif has_caret and (meter := self._meter_to_come(number)):
            notation = Notation(row.text, remaining=meter.foot_patterns)
        vowels = notation.vowels if self._layout.preferences.vowels else ()
        letters = lettering(row.text, vowels, self._layout.setting(number))
        return Sheet(number, notation, scansions, letters, marks_of(notation, letters))

    def draw_row(self, painter: QPainter, sheet: Sheet, selected: tuple[int, int] | None) -> None:
        """All but the letters themselves."""
        theme, weights = self.theme, self._layout.preferences.weights
        sheet.marks.draw_behind(painter, theme)
        if self.sought:
            found = self._manuscript.find(self.sought, sheet.number)
            sheet.letters.highlight(painter, found, theme.found)
        if selected:
            sheet.letters.highlight(painter, [selected], theme.selection)
        if weights != "hidden":
            sheet.marks.draw_weights(painter, theme, weights == "numbers")
        sheet.marks.draw_signs(painter, theme)
        self._draw_couplet_number(painter, sheet)

    def draw_margin(self, painter: QPainter, sheet: Sheet, named: Meter | None) -> Meter | None:
        """Beside each line, what is wrong with it; or its meter, unless that is `named` above.

        Returns the meter that has now been named.
        """
        parts = halves(sheet.notation.text)
        if not parts:
            return None
        for half, scansion in zip(parts, sheet.scansions, strict=False):
            line, _ = sheet.letters.place(half.start)
            right = min(self._layout.column()[0], sheet.marks.left(line)) - 20
            middle = sheet.letters.setting.baseline(line) - 0.1 * self._layout.preferences.size
            box = QRectF(QPointF(max(EDGE, right - 260), middle - 40), QPointF(right, middle + 40))
            notes = scansion.faults + scansion.rhyme_faults
            scrolled_off = painter.transform().dy() + middle < 0
            if scrolled_off or right - EDGE < _NARROWEST_MARGIN:
                continue
            if scansion.verdict == "unmetered":
                too_long = [note.message for note in notes if note.kind == "too-long"]
                if scansion.syllables or too_long:
                    text = too_long[0] if too_long else tr("no meter")
                    self._write(painter, box, text, self.theme.faint)
            elif notes:
                self._write(painter, box, notes[0].message, self.theme.fault, 12 + right_to_left())
            elif scansion.meter and scansion.meter is not named:
                named = scansion.meter
                self._draw_meter(painter, box, named)
        return named

    def draw_welcome(self, painter: QPainter) -> None:
        setting = self._layout.setting(0)
        left, right = self._layout.column()
        top = setting.baseline(0) - setting.hand.size
        painter.setFont(setting.hand.font)
        painter.setPen(QColor(self.theme.faint))
        urdu = self._manuscript.poem_at(0).lang == "ur"
        invitation = "پہلا مصرع لکھیے…" if urdu else "مصراع نخست را بنویسید…"
        width = painter.fontMetrics().horizontalAdvance(invitation)
        painter.drawText(QPointF(right - width - 6, setting.baseline(0)), invitation + "\u200f")
        hints = (
            tr("Write or paste Persian or Urdu verse, a hemistich to a line."),
            tr("Its vowels, syllables and meter appear as you type."),
            tr("A blank line begins a new poem."),
            tr("Shift+Space types the half-space."),
        )
        top += setting.hand.pitch + setting.hand.size
        for index, hint in enumerate(hints):
            box = QRectF(QPointF(min(left, EDGE), top + 28 * index), QPointF(right, top))
            box.setHeight(28)
            self._write(painter, box, hint, self.theme.muted, 14)

    def _meter_to_come(self, number: int) -> Meter | None:
        """The meter that a line begun on this row will be held to."""
        poem = self._manuscript.poem_for_caret(number)
        scanned = self._live.of_poem(poem)
        if scanned and scanned.form == "free-verse":
            return None
        # One letter is let through, or the beats would blink off until its scan came.
        begun = len(self._manuscript.rows[number].text.strip()) > 1
        return None if begun else poem.choices.meter or (scanned.meter if scanned else None)

    def _draw_couplet_number(self, painter: QPainter, sheet: Sheet) -> None:
        poem = self._manuscript.poem_at(sheet.number)
        setting, em = sheet.letters.setting, self._layout.preferences.size
        x = round(setting.right + 0.85 * em) + 0.5
        painter.setFont(pixel_font(NASKH, max(11, round(0.54 * em))))
        for place, half in zip(poem.seats(sheet.number), halves(sheet.notation.text), strict=True):
            baseline = setting.baseline(sheet.letters.place(half.start)[0])
            top, bottom = baseline - 0.7 * em, baseline + setting.hand.drop + 0.25 * em
            if place % 2:  # the rule joins a couplet's second line to its first
                top = bottom - setting.hand.pitch
            else:
                painter.setPen(QColor(self.theme.faint))
                number = str(place // 2 + 1).translate(_DIGITS)
                painter.drawText(QPointF(x + 0.35 * em, baseline - 0.15 * em), number)
            painter.setPen(QPen(QColor(self.theme.rule), 1))
            painter.drawLine(QPointF(x, top), QPointF(x, bottom))

    def _draw_meter(self, painter: QPainter, box: QRectF, meter: Meter) -> None:
        for text, size, colour, shift in (
            (meter.feet, 15, self.theme.accent, -2),
            (meter.name, 13, self.theme.muted, 21),
        ):
            painter.setFont(pixel_font(NASKH, size))
            painter.setPen(QColor(colour))
            fitted = painter.fontMetrics().elidedText(
                text, Qt.TextElideMode.ElideRight, int(box.width())
            )
            option = QTextOption(_RIGHT | Qt.AlignmentFlag.AlignVCenter)
            option.setTextDirection(Qt.LayoutDirection.RightToLeft)
            option.setWrapMode(QTextOption.WrapMode.NoWrap)
            painter.drawText(box.translated(0, shift), fitted, option)

    def _write(
        self, painter: QPainter, box: QRectF, text: str, colour: str, size: int = 12
    ) -> None:
        painter.setFont(pixel_font(INTERFACE, size))
        painter.setPen(QColor(colour))
        option = QTextOption(_RIGHT | Qt.AlignmentFlag.AlignVCenter)
        option.setTextDirection(QGuiApplication.layoutDirection())
        painter.drawText(box, text, option)
