"""Drawing a row of the page: letters, marks, and what stands in the margins."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QGuiApplication, QPainter, QPen, QTextOption

from poetstudio.gui.common.fonts import NASKH, other_typeface, pixel_font
from poetstudio.gui.common.locale import way_of
from poetstudio.gui.common.preferences import Preferences
from poetstudio.gui.common.theme import Theme
from poetstudio.gui.common.widgets import RIGHT
from poetstudio.gui.editor.margin_text import fitted
from poetstudio.gui.editor.page import Margin, PageRow
from poetstudio.gui.verse.geometry import EDGE, RowGeometry
from poetstudio.gui.verse.notation import Flag
from poetstudio.prosody.meters import Meter
from poetstudio.prosody.scansion import as_numbers
from poetstudio.prosody.term_sounds import terms_in
from poetstudio.script.letters import Lang
from poetstudio.script.scripts import Script
from poetstudio.translation import in_digits, right_to_left, tr

_INVITATIONS = {
    "fa": "مصراع نخست را بنویسید…\u200f",
    "ur": "پہلا مصرع لکھیے…\u200f",
    "devanagari": "पहला मिसरा लिखिए…",
    "roman": "Pehla misra likhiye…",
}


def flags_at(row: PageRow, point: QPointF) -> list[Flag]:
    """Those of a word; or in the margin, which has room for only one, all of its line's."""
    beside = (margin for margin in row.margins if margin.box.contains(point))
    return row.marks.flags_at(point) or [flag for margin in beside for flag in margin.flags]


class RowPainter:
    """It draws only what a `PageRow` holds, in the row's own coordinates."""

    def __init__(self, painter: QPainter, theme: Theme, preferences: Preferences) -> None:
        self._painter, self._theme = painter, theme
        self._em, self._weights = preferences.size, preferences.weights

    def draw(self, row: PageRow, with_letters: bool) -> None:
        painter, theme = self._painter, self._theme
        row.marks.draw_behind(painter, theme)
        row.letters.highlight(painter, row.found, theme.found)
        if row.selected:
            row.letters.highlight(painter, [row.selected], theme.selection)
        if self._weights != "hidden":
            row.marks.draw_weights(painter, theme, self._weights == "numbers")
        row.marks.draw_signs(painter, theme)
        if row.stanza > 1:  # free verse has none
            self._draw_stanza(row)
        self._draw_alternatives_dots(row)
        if row.edge:
            self._draw_poem_edge(row.edge)
        for margin in row.margins:
            self._draw_margin(margin)
        if with_letters:
            ink = {"verse": theme.ink, "title": theme.accent}.get(row.role, theme.muted)
            row.letters.draw(painter, ink, theme.vowel)
        if row.caret is not None:
            self._draw_caret(row, row.caret)

    def draw_invitation(self, geometry: RowGeometry, lang: Lang, script: Script) -> None:
        """What a blank page says."""
        painter, left = self._painter, geometry.left
        painter.setFont(geometry.typeface.font)
        painter.setPen(QColor(self._theme.faint))
        invitation = _INVITATIONS.get(script) or _INVITATIONS[lang]
        width = painter.fontMetrics().horizontalAdvance(invitation)
        x = geometry.right - width - 6 if left is None else left + 6
        painter.drawText(QPointF(x, geometry.baseline(0)), invitation)
        hints = [
            tr("Write or paste Persian or Urdu verse, a hemistich to a line."),
            tr("Its vowels, syllables and meter appear as you type."),
            tr("Two blank lines begin a new poem."),
        ]
        hints += [tr("Shift+Space types the half-space.")] * (script == "arabic")
        top, start = geometry.baseline(1), left or EDGE
        for index, hint in enumerate(hints):
            box = QRectF(start, top + 28 * index, geometry.right - start, 28)
            self._write(box, hint, self._theme.muted, 14, flush_left=left is not None)

    def _draw_caret(self, row: PageRow, offset: int) -> None:
        (line, x), geometry = row.letters.place(offset), row.letters.geometry
        top = geometry.baseline(line) - 0.78 * geometry.typeface.above
        bottom = geometry.baseline(line) + 0.42 * geometry.typeface.size
        bar = QRectF(round(x) - 1, top, 2, bottom - top)
        self._painter.fillRect(bar, QColor(self._theme.accent))

    def _draw_stanza(self, row: PageRow) -> None:
        """A rule joins the lines of a couplet or a stanza, and a number stands by its first."""
        painter, geometry, em = self._painter, row.letters.geometry, self._em
        x = round(geometry.before(0.85 * em if geometry.left is None else 0.5 * em)) + 0.5
        painter.setPen(rule := QPen(QColor(self._theme.rule), 1))
        if row.is_inside_stanza:
            painter.drawLine(QPointF(x, -0.5 * em), QPointF(x, geometry.typeface.pitch))
        for start, slot, _ in row.hemistichs:
            baseline = geometry.baseline(row.letters.place(start)[0])
            top, bottom = baseline - 0.7 * em, baseline + geometry.typeface.drop + 0.25 * em
            if slot % row.stanza:
                top = bottom - geometry.typeface.pitch
            else:
                painter.setFont(pixel_font(NASKH, max(11, round(0.54 * em))))
                painter.setPen(QColor(self._theme.faint))
                number, shift = str(slot // row.stanza + 1), 0.35 * em
                if geometry.left is None:
                    number = in_digits(number, "fa")
                else:
                    shift = -0.2 * em - painter.fontMetrics().horizontalAdvance(number)
                painter.drawText(QPointF(x + shift, baseline - 0.15 * em), number)
                painter.setPen(rule)
            painter.drawLine(QPointF(x, top), QPointF(x, bottom))

    def _draw_alternatives_dots(self, row: PageRow) -> None:
        geometry, em = row.letters.geometry, self._em
        for half in row.hemistichs:
            if half.has_alternatives:
                colour = QColor(self._theme.accent)
                self._painter.setPen(QPen(colour, 0.24 * em, c=Qt.PenCapStyle.RoundCap))
                x = geometry.before(0.5 * em if geometry.left is None else 0.25 * em)
                baseline = geometry.baseline(row.letters.place(half.start)[0])
                self._painter.drawPoint(QPointF(x, baseline - 0.2 * em))

    def _draw_poem_edge(self, edge: QRectF) -> None:
        """A rule with a lozenge."""
        painter, y, middle, arm = self._painter, edge.top(), edge.center().x(), 0.16 * self._em
        painter.setPen(QPen(QColor(self._theme.faint), 1))
        painter.drawLine(QPointF(edge.left(), y), QPointF(middle - 3 * arm, y))
        painter.drawLine(QPointF(middle + 3 * arm, y), QPointF(edge.right(), y))
        corners = ((-arm, 0), (0, -arm), (arm, 0), (0, arm))
        painter.drawPolygon([QPointF(middle + dx, y + dy) for dx, dy in corners])

    def _draw_margin(self, margin: Margin) -> None:
        box, flags, meter, word = margin
        if flags:
            is_fault = flags[0].kind in ("fault", "rhyme-fault")
            colour = self._theme.fault if is_fault else self._theme.caution
            more = tr("(1 of {}) ", len(flags)) if len(flags) > 1 else ""
            self._write(box, more + flags[0].message, colour, 13 if right_to_left() else 12)
        elif meter:
            self._draw_meter(box, *meter)
        else:
            self._write(box, word, self._theme.faint, 12)

    def _draw_meter(self, box: QRectF, meter: Meter, script: Script) -> None:
        """Those who write in the other scripts know a meter by its numbers, which come first."""
        painter, lines, family = self._painter, (meter.feet, meter.name), NASKH
        if script != "arabic":
            lines = as_numbers(" ".join(meter.foot_patterns)), terms_in(meter.name, script)
            family = other_typeface(script, 1).family
        option = QTextOption(RIGHT)
        option.setTextDirection(way_of(script))
        option.setWrapMode(QTextOption.WrapMode.NoWrap)
        styles = (15, self._theme.accent, -2), (13, self._theme.muted, 21)
        for text, (size, colour, shift) in zip(lines, styles, strict=True):
            painter.setFont(pixel_font(family, size - (script != "arabic")))
            painter.setPen(QColor(colour))
            elided = painter.fontMetrics().elidedText(
                text, Qt.TextElideMode.ElideRight, int(box.width())
            )
            painter.drawText(box.translated(0, shift), elided, option)

    def _write(
        self, box: QRectF, text: str, colour: str, size: int, flush_left: bool = False
    ) -> None:
        room = int(box.width()), int(box.height())
        self._painter.setPen(QColor(colour))
        layout = fitted(text, *room, size, QGuiApplication.layoutDirection())
        shift = layout.lineAt(0).naturalTextRect().left() if flush_left else 0
        layout.draw(self._painter, QPointF(box.left() - shift, box.center().y()))
