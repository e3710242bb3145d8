"""A poem of the corpus on the screen, in which a line or a span can be picked."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea

from poetstudio.corpus.citing import emended_spans
from poetstudio.corpus.scanning.analysis import Analysis
from poetstudio.documents.edition import edited_lines, verse_numbers
from poetstudio.documents.typesetting import Style, typeset
from poetstudio.gui.common.fonts import INTERFACE, pixel_font
from poetstudio.gui.common.preferences import Preferences
from poetstudio.gui.common.theme import LIGHT, Theme
from poetstudio.gui.common.widgets import RIGHT
from poetstudio.gui.corpus.two_columns import Cell, TwoColumns
from poetstudio.script.letters import WORD
from poetstudio.translation import number, tr

TextPosition = tuple[int, int]  # a line, and an offset in its edited text

_TOP = 12
_UNMARKED = ("spelling", "collated", "added-poem")  # annotations that say nothing of their line
_MARGIN = 18  # pixels at the right, for the verses' numbers
_LARGEST = 24  # pixels, at the editor's usual size


class PoemView(QAbstractScrollArea):
    picked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("page")
        self.setAccessibleName(tr("Poem"))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(30)
        self.analysis: Analysis | None = None
        self.texts: list[str] = []
        self.first: TextPosition = (0, 0)
        self.last: TextPosition = (0, 0)
        self._anchor: tuple[TextPosition, TextPosition] = (self.first, self.last)
        self._columns: TwoColumns | None = None
        self._numbers: list[int] = []
        self._emended: list[tuple[int, int, int]] = []
        self._annotated: set[int | None] = set()
        self._preferences, self._theme = Preferences(), LIGHT

    @property
    def line(self) -> int:
        return self.first[0]

    @property
    def selected(self) -> str:
        end = self.last[1] if self.last[0] == self.line else None
        return self.texts[self.line][self.first[1] : end] if self.texts else ""

    def apply_theme(self, preferences: Preferences, theme: Theme) -> None:
        self._preferences, self._theme = preferences, theme
        self._lay_out()

    def show_poem(self, analysis: Analysis | None) -> None:
        self.analysis = analysis
        self.texts = edited_lines(analysis.poem) if analysis else []
        said = analysis.poem.annotations if analysis else ()
        self._annotated = {a.line for a in said if a.kind not in _UNMARKED}
        self._numbers = verse_numbers(analysis.poem) if analysis else []
        self._emended = list(emended_spans(analysis.poem)) if analysis else []
        self._lay_out()

    def select(
        self, first: TextPosition, last: TextPosition | None = None, extend: bool = False
    ) -> None:
        if not self.texts or self._columns is None:
            return

        def within(place: TextPosition) -> TextPosition:
            line = max(0, min(place[0], len(self.texts) - 1))
            return line, min(place[1], len(self.texts[line]))

        ends = within(first), within(last or first)
        self._anchor = self._anchor if extend else ends
        self.first, self.last = min(ends[0], self._anchor[0]), max(ends[1], self._anchor[1])
        row, bar = self._columns.row_of(ends[0][0]), self.verticalScrollBar()
        top = self._columns.tops[row]
        if (
            not bar.value()
            <= top
            <= bar.value() + bar.pageStep() - self._columns.typeface.pitch - _TOP
        ):
            bar.setValue(top - bar.pageStep() // 3)
        self.viewport().update()
        self.picked.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys, held = Qt.Key, event.modifiers()
        extend = bool(held & Qt.KeyboardModifier.ShiftModifier)
        if self.texts and event.key() in (keys.Key_Up, keys.Key_Down):
            line = self.last[0] + 1 if event.key() == keys.Key_Down else self.line - 1
            line = max(0, min(line, len(self.texts) - 1))
            self.select((line, 0), (line, len(self.texts[line]) if extend else 0), extend)
        elif self.texts and event.key() in (keys.Key_Left, keys.Key_Right):
            onward = event.key() == keys.Key_Left
            line, at = self.last if onward else self.first
            units = self._units(line, bool(held & Qt.KeyboardModifier.AltModifier))
            if self.first != self.last and not extend and held & Qt.KeyboardModifier.AltModifier:
                at = at if (self.first[1], self.last[1]) in units else self.first[1]
            ahead = (
                [u for u in units if u[1] > at] if onward else [u for u in units if u[0] < at][::-1]
            )
            if ahead:
                self.select((line, ahead[0][0]), (line, ahead[0][1]), extend)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pick(
                event.position(), bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self._pick(event.position(), extend=True)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        if (columns := self._columns) is None:
            return
        shift = _TOP - self.verticalScrollBar().value()
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setClipRect(event.rect())
            for row in range(columns.row_at(-shift), columns.row_at(self.height() - shift) + 1):
                painter.save()
                painter.translate(0, columns.tops[row] + shift)
                for side, cell in enumerate(columns.cells(row)):
                    if not side:
                        self._draw_number(painter, cell)
                    self._draw_behind(painter, cell)
                    columns.draw(painter, cell, self._theme, self._preferences.weights)
                painter.restore()

    def _draw_number(self, painter: QPainter, cell: Cell) -> None:
        verse = self._numbers[cell.number]
        if verse and verse not in self._numbers[max(0, cell.number - 1) : cell.number]:
            baseline = cell.letters.geometry.baseline(0)
            painter.setFont(pixel_font(INTERFACE, 11))
            painter.setPen(QColor(self._theme.muted))
            box = QRectF(self.viewport().width() - _MARGIN - 14, baseline - 16, _MARGIN + 10, 22)
            painter.drawText(box, RIGHT, number(verse, "d"))

    def _draw_behind(self, painter: QPainter, cell: Cell) -> None:
        theme, geometry, text = self._theme, cell.letters.geometry, self.texts[cell.number]
        painter.save()
        painter.translate(cell.x, 0)
        painter.setPen(Qt.PenStyle.NoPen)
        left = min(map(cell.marks.left, range(cell.letters.lines)))
        box = QRectF(
            left - 8,
            0,
            geometry.right - left + 16,
            cell.letters.lines * geometry.typeface.pitch - 4,
        )
        if cell.number == self.line:
            painter.setBrush(QColor(theme.panel))
            painter.drawRoundedRect(box, 8, 8)
        if cell.number in self._annotated:
            painter.setBrush(QColor(theme.vowel))
            painter.drawEllipse(QPointF(box.right() + 3, geometry.baseline(0) - 5), 3, 3)
        cell.marks.draw_behind(painter, theme)
        painter.save()
        painter.setPen(QColor(theme.vowel))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        size = geometry.typeface.size
        for line, start, end in self._emended:
            # One that strikes words out leaves a narrow frame in their place.
            for row, left, right in (
                cell.letters.stretches(start, end) if line == cell.number else ()
            ):
                top = geometry.baseline(row) - 1.1 * size
                painter.drawRoundedRect(QRectF(left - 2, top, right - left + 4, 1.6 * size), 3, 3)
        painter.restore()
        if self.first != self.last and self.first[0] <= cell.number <= self.last[0]:
            start = self.first[1] if cell.number == self.first[0] else 0
            end = self.last[1] if cell.number == self.last[0] else len(text)
            cell.letters.highlight(
                painter, [(min(start, len(text)), min(end, len(text)))], theme.selection
            )
        painter.restore()

    def _lay_out(self) -> None:
        self._columns = None
        if self.analysis:
            chosen = self._preferences
            self._columns = TwoColumns(
                typeset(self.analysis.poem, self.analysis.lines, Style(script=chosen.script)),
                max(self.viewport().width() - _MARGIN, 200),
                round(chosen.size * _LARGEST / Preferences.size),
                self.analysis.lines,
                chosen.vowels,
            )
        bar, height = self.verticalScrollBar(), self.viewport().height()
        bar.setPageStep(height)
        bar.setRange(0, max(0, self._columns.tops[-1] + 2 * _TOP - height) if self._columns else 0)
        bar.setEnabled(bar.maximum() > 0)
        self.viewport().update()

    def _units(self, line: int, syllables: bool) -> Sequence[tuple[int, int]]:
        scansion = self.analysis.lines.get(line) if self.analysis else None
        if syllables and scansion:
            return [(syllable.start, syllable.end) for syllable in scansion.syllables]
        return [word.span() for word in WORD.finditer(self.texts[line])]

    def _pick(self, point: QPointF, extend: bool) -> None:
        """A click on the letters takes a word; one on the marks under them, a syllable."""
        if (columns := self._columns) is None:
            return
        y = point.y() - _TOP + self.verticalScrollBar().value()
        row = columns.row_at(y)
        cells = list(columns.cells(row))
        cell = cells[-1] if point.x() < (self.viewport().width() - _MARGIN) / 2 else cells[0]
        typeface = columns.typeface
        wrapped, depth = divmod(max(0, y - columns.tops[row]), typeface.pitch)

        def distance(unit: tuple[int, int]) -> tuple[float, float]:
            line, left, right = cell.letters.stretches(*unit)[0]
            x = point.x() - cell.x
            return abs(line - wrapped), max(left - x, x - right, 0)

        units = self._units(cell.number, depth > typeface.above + typeface.drop / 2)
        start, end = min(units, key=distance, default=(0, 0))
        self.select((cell.number, start), (cell.number, end), extend)
