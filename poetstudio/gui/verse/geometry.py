"""Where the lines of one row of verse stand."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QTextLayout, QTextLine, QTextOption

from poetstudio.gui.common.fonts import Typeface

EDGE = 16  # pixels kept clear at the left


class RowGeometry(NamedTuple):
    """How one row is set."""

    typeface: Typeface
    right: int  # where its lines begin, unless they begin at `left`
    top: int  # room above its first line
    left_to_right: bool = False
    left: int | None = None

    @property
    def onward(self) -> int:
        """The way that x goes along a line."""
        return 1 if self.left_to_right else -1

    def before(self, pixels: float) -> float:
        """The x that lies so far outside the start of its lines."""
        return self.right + pixels if self.left is None else self.left - pixels

    @property
    def option(self) -> QTextOption:
        option = verse_option(self.left_to_right)
        if self.left is not None:
            option.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute)
        return option

    def baseline(self, line: int) -> int:
        return self.top + self.typeface.above + line * self.typeface.pitch


def verse_option(left_to_right: bool = False) -> QTextOption:
    # Without AlignAbsolute, "right" is mirrored in right-to-left text.
    option = QTextOption(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignAbsolute)
    directions = Qt.LayoutDirection
    option.setTextDirection(directions.LeftToRight if left_to_right else directions.RightToLeft)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setTabStopDistance(24)
    return option


def set_lines(layout: QTextLayout, geometry: RowGeometry, breaks: Sequence[int]) -> None:
    """Lays out a row, starting a new line at each of `breaks`: its later hemistichs."""
    left = geometry.left or EDGE
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        _fill(line, geometry.right - left, next((at for at in breaks if at > line.textStart()), 0))
        line.setPosition(QPointF(left, geometry.baseline(line.lineNumber()) - line.ascent()))
    layout.endLayout()


def _fill(line: QTextLine, width: int, stop: int) -> None:
    def end_with(columns: int) -> int:
        line.setNumColumns(columns, width)
        return line.textStart() + line.textLength()

    line.setLineWidth(width)
    if 0 < stop < line.textStart() + line.textLength():
        # Qt's columns are clusters of glyphs, not characters, so the count is searched for.
        end_with(bisect_left(range(stop), stop, lo=1, key=end_with))
