"""A poem laid out in two columns, for the screen and for paper, with the editor's own lettering."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from poetstudio.documents.typesetting import Sheet, Verse
from poetstudio.gui.common.fonts import Typeface, typeface_for
from poetstudio.gui.common.theme import Theme
from poetstudio.gui.verse.geometry import EDGE, RowGeometry
from poetstudio.gui.verse.lettering import Lettering, lettering
from poetstudio.gui.verse.marks import Marks, marks_of
from poetstudio.gui.verse.notation import Notation, notate
from poetstudio.notebook.rows import halves
from poetstudio.prosody.scansion import Scansion

_GUTTER = 2.4  # ems between the columns
_SMALLEST = 15  # pixels; below this, lines wrap instead
_MEASURED = 12  # of the longest lines, which set the columns' width
_NO_MARKS = 0.8  # of the usual room for a line


class Cell(NamedTuple):
    number: int  # of the line
    x: float  # where its own coordinates begin
    letters: Lettering
    marks: Marks


class TwoColumns:
    """`scansions` adds vowels, faults and rhyme, where the sheet itself has only weights."""

    def __init__(
        self,
        sheet: Sheet,
        width: int,
        size: int,
        scansions: Mapping[int, Scansion] | None = None,
        vowels: bool = False,
    ) -> None:
        self._sheet, self._width = sheet, width
        self._scansions, self._vowels = scansions, vowels
        self._starts = [0, *accumulate(map(len, sheet.rows))]
        paired = [verse.shown for row in sheet.rows if len(row) == 2 for verse in row]
        paired = sorted(paired, key=len)[-_MEASURED:]
        metrics = QFontMetricsF(self._typeface(100).font)
        ems = max((metrics.horizontalAdvance(text[:200]) for text in paired), default=0) / 100 + 0.7
        room = width - 2 * EDGE
        self.typeface = self._typeface(
            max(min(size, _SMALLEST), min(size, int(room / (2 * ems + _GUTTER))))
        )
        if scansions is None and all(
            v.position.is_verse and not v.scansion for row in sheet.rows for v in row
        ):
            self.typeface = self.typeface._replace(pitch=round(_NO_MARKS * self.typeface.pitch))
        gutter = _GUTTER * self.typeface.size
        self._column = int(min(ems * self.typeface.size, (room - gutter) / 2))
        self._edges = (width / 2 + gutter / 2 + self._column, width / 2 - gutter / 2 - self._column)
        self.tops = [0, *accumulate(map(self._height, range(len(sheet.rows))))]

    def row_at(self, y: float) -> int:
        return max(0, min(bisect_right(self.tops, y), len(self._sheet.rows)) - 1)

    def row_of(self, number: int) -> int:
        return bisect_right(self._starts, number) - 1

    def cells(self, row: int) -> Iterator[Cell]:
        """The outer edges of the two columns are straight, so the rhyme stands in line."""
        verses = self._sheet.rows[row]
        right = EDGE + self._column if len(verses) == 2 else self._width - 2 * EDGE
        for side, verse in enumerate(verses):
            number = self._starts[row] + side
            notation = self._notation(number, verse)
            vowels = notation.vowels if self._vowels else ()
            letters = lettering(verse.shown, vowels, RowGeometry(self.typeface, right, 0))
            left = min(map(letters.left, range(letters.lines)))
            if len(verses) == 2:
                x = self._edges[1] - left if side else self._edges[0] - right
            else:
                x = (self._width - right - left) / 2 if verse.position.is_verse else EDGE / 2
            yield Cell(number, x, letters, marks_of(notation, letters))

    def draw(self, painter: QPainter, cell: Cell, theme: Theme, weights: str = "marks") -> None:
        """The painter's origin is at the top of the cell's row."""
        painter.save()
        painter.translate(QPointF(cell.x, 0))
        cell.letters.draw(painter, theme.ink, theme.vowel)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        if weights != "hidden":
            cell.marks.draw_weights(painter, theme, weights == "numbers")
        cell.marks.draw_signs(painter, theme)
        painter.restore()

    def _typeface(self, size: int) -> Typeface:
        return typeface_for(self._sheet.lang, "nastaliq" if self._sheet.nastaliq else "naskh", size)

    def _notation(self, number: int, verse: Verse) -> Notation:
        scansion = verse.scansion if self._scansions is None else self._scansions.get(number)
        # The editor would take a line with a slash in it for two.
        if scansion is None or len(halves(verse.shown)) != 1:
            return Notation(verse.shown)
        return notate(verse.shown, (scansion,))

    def _height(self, row: int) -> int:
        verses = self._sheet.rows[row]
        room = self._column if len(verses) == 2 else self._width - 3 * EDGE
        # Shaping every line of a long poem would take seconds.
        may_wrap = self.typeface.size <= _SMALLEST or len(verses) == 1
        if may_wrap and max(len(verse.shown) for verse in verses) * 0.6 * self.typeface.size > room:
            return self.typeface.pitch * max(cell.letters.lines for cell in self.cells(row))
        return self.typeface.pitch
