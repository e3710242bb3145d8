"""A row's letters as they are drawn, with the vowels that the text itself does not hold."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate, compress
from operator import not_
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QGlyphRun, QPainter, QTextCharFormat, QTextLayout

from poetstudio.gui.common.fonts import Typeface
from poetstudio.gui.common.positions import utf16_length
from poetstudio.gui.verse.geometry import RowGeometry, set_lines
from poetstudio.gui.verse.notation import AddedVowels
from poetstudio.script.letters import DAMMA, FATHA, KASRA, MARKS, TASHDID


class Stretch(NamedTuple):
    """Where some letters lie on one line of a row."""

    line: int
    left: float
    right: float


class Lettering:
    """Offsets are code points of the row's own text. A new line begins at each of `breaks`."""

    def __init__(
        self, text: str, vowels: AddedVowels, geometry: RowGeometry, breaks: tuple[int, ...] = ()
    ) -> None:
        self.geometry = geometry
        pieces = ["", *text]
        for at, marks in vowels:
            pieces[at] += marks
        self._units = list(accumulate(map(utf16_length, pieces)))
        self._layout = _laid_out("".join(pieces), geometry, [self._units[at] for at in breaks])
        self._letters: list[QGlyphRun] = []
        self._vowels: list[QGlyphRun] = []
        if vowels:
            self._part_glyphs(_laid_out(text, geometry, [utf16_length(text[:at]) for at in breaks]))

    @property
    def lines(self) -> int:
        return self._layout.lineCount()

    def left(self, line: int) -> float:
        """Where the letters of a line reach furthest left."""
        if self.geometry.left is not None:
            return self.geometry.before(2 * self.geometry.typeface.size)  # past a stanza's number
        return self.geometry.right - self._layout.lineAt(line).naturalTextWidth()

    def place(self, offset: int) -> tuple[int, float]:
        """The line and the x of a caret at `offset`."""
        line = self._layout.lineForTextPosition(self._units[offset]).lineNumber()
        return line, self._x(line, self._units[offset])

    def stretches(self, start: int, end: int) -> list[Stretch]:
        start, end = self._units[start], self._units[end]
        found = []
        for number in range(self._layout.lineForTextPosition(start).lineNumber(), self.lines):
            line = self._layout.lineAt(number)
            stop = line.textStart() + line.textLength()
            xs = self._x(number, max(start, line.textStart())), self._x(number, min(end, stop))
            found.append(Stretch(number, min(xs), max(xs)))
            if end <= stop:
                break
        return found

    def draw(self, painter: QPainter, ink: str, vowel: str) -> None:
        painter.setPen(QColor(ink))
        if not self._letters:
            self._layout.draw(painter, QPointF(), [], painter.clipBoundingRect())
        for run in self._letters:
            painter.drawGlyphRun(QPointF(), run)
        painter.setPen(QColor(vowel))
        for run in self._vowels:
            painter.drawGlyphRun(QPointF(), run)

    def highlight(self, painter: QPainter, spans: list[tuple[int, int]], colour: str) -> None:
        """Qt's own selection, as only it knows the pieces of a span in mixed directions."""
        selections = []
        for start, end in spans:
            span = QTextLayout.FormatRange()
            span.start, span.length = self._units[start], self._units[end] - self._units[start]
            span.format = QTextCharFormat()
            span.format.setBackground(QColor(colour))
            selections.append(span)
        if selections:
            painter.setPen(Qt.GlobalColor.transparent)
            self._layout.draw(painter, QPointF(), selections, painter.clipBoundingRect())

    def _x(self, line: int, unit: int) -> float:
        x: float = self._layout.lineAt(line).cursorToX(unit)[0]  # type: ignore[index]
        return x

    def _part_glyphs(self, plain: QTextLayout) -> None:
        """A colour that changes inside a word wrecks Nastaliq, so glyphs are sorted instead."""
        typeface = self.geometry.typeface
        vowels = _vowel_glyphs(typeface)
        typed = [
            (glyph, place)
            for run in plain.glyphRuns()
            for glyph, place in zip(run.glyphIndexes(), run.positions(), strict=True)
            if glyph in vowels
        ]

        def is_added(glyph: int, place: QPointF) -> bool:
            near = (own for own, at in typed if (at - place).manhattanLength() < typeface.size / 4)
            return glyph in vowels and glyph not in near

        for run in self._layout.glyphRuns():
            glyphs = list(zip(run.glyphIndexes(), run.positions(), strict=True))
            own_font = run.rawFont().familyName() == typeface.family
            added = [own_font and is_added(*glyph) for glyph in glyphs]
            for runs, wanted in ((self._letters, map(not_, added)), (self._vowels, added)):
                chosen, part = list(compress(glyphs, wanted)), QGlyphRun(run)
                part.setGlyphIndexes([glyph for glyph, _ in chosen])
                part.setPositions([place for _, place in chosen])
                runs.append(part)


@cache
def _vowel_glyphs(typeface: Typeface) -> frozenset[int]:
    """The glyphs with no width on letters that have no dots."""
    marks = [*MARKS, *(TASHDID + vowel for vowel in (FATHA, KASRA, DAMMA))]
    sample = " ".join(f"س{mark}س{mark}ر{mark}" for mark in marks)
    layout = _laid_out(sample, RowGeometry(typeface, 1000, 0), ())
    return frozenset(
        glyph
        for run in layout.glyphRuns()
        for glyph in run.glyphIndexes()
        if not run.rawFont().advancesForGlyphIndexes([glyph])[0].x()
    )


@lru_cache(maxsize=128)
def lettering(
    text: str, vowels: AddedVowels, geometry: RowGeometry, breaks: tuple[int, ...] = ()
) -> Lettering:
    return Lettering(text, vowels, geometry, breaks)


def _laid_out(text: str, geometry: RowGeometry, breaks: Sequence[int]) -> QTextLayout:
    layout = QTextLayout(text, geometry.typeface.font)
    layout.setCacheEnabled(True)
    layout.setTextOption(geometry.option)
    set_lines(layout, geometry, breaks)
    return layout
