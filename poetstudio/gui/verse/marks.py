"""The long and short marks under a row, and the signs on its words.

They are drawn as paths because no verse font has them.
"""

from functools import lru_cache
from itertools import groupby, pairwise
from statistics import fmean
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from poetstudio.gui.common.fonts import INTERFACE, pixel_font
from poetstudio.gui.common.theme import Theme
from poetstudio.gui.verse.lettering import Lettering
from poetstudio.gui.verse.notation import Flag, Notation
from poetstudio.prosody.scansion import as_numbers

# In ems of the verse.
_STEP = 0.47  # the least distance between two marks
_FOOT_GAP = 0.3  # more, between feet
_PAD = 0.31  # from the middle of a foot's outer mark to its edge
_HALF_HEIGHT = 0.235

_RISE = 0.74  # how much of the room over the baseline a box round a word takes


class Mark(NamedTuple):
    line: int
    x: float
    weight: str
    foot: int | None
    colour: str  # a field of Theme
    ghost: bool = False


class Marks:
    """The drawing of one row's notation, in the row's own coordinates."""

    def __init__(self, notation: Notation, letters: Lettering) -> None:
        self._letters = letters
        self._em = letters.geometry.typeface.size
        self._onward = letters.geometry.onward
        self._flags = notation.flags
        marks = [*self._written(notation), *self._to_come(notation)]
        self.marks = [
            mark
            for _, line in groupby(marks, lambda mark: mark.line)
            for mark in self._spread(list(line))
        ]
        self._shapes: dict[str, QPainterPath] = {}
        for mark in self.marks:
            self._add_shape(self._shapes.setdefault(mark.colour, QPainterPath()), mark)
        self._feet = self._frame_feet()

    def left(self, line: int) -> float:
        """Where a line's letters and marks end."""
        xs = (mark.x - _PAD * self._em for mark in self.marks if mark.line == line)
        return min([self._letters.left(line), *xs])

    def flags_at(self, point: QPointF) -> list[Flag]:
        below = self._letters.geometry.typeface.drop
        return [
            flag
            for flag in self._flags
            if any(box.adjusted(0, 0, 0, below).contains(point) for box in self._boxes(flag))
        ]

    def draw_behind(self, painter: QPainter, theme: Theme) -> None:
        """The washes under rhyme and refrain: a full one and a low band."""
        painter.setPen(Qt.PenStyle.NoPen)
        for flag in self._flags:
            for box in self._boxes(flag) if flag.kind in ("qafia", "radif") else ():
                if flag.kind == "radif":
                    box.setTop(
                        box.top() + _RISE * self._letters.geometry.typeface.above - 0.15 * self._em
                    )
                painter.setBrush(QColor(getattr(theme, flag.kind)))
                painter.drawRoundedRect(box, 0.2 * self._em, 0.2 * self._em)

    def draw_weights(self, painter: QPainter, theme: Theme, numbers: bool) -> None:
        for box, begun in self._feet:
            painter.setPen(Qt.PenStyle.NoPen if begun else _pen(theme.rule, 1))
            painter.setBrush(QColor(theme.foot) if begun else Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(box, box.height() / 2, box.height() / 2)
        if not numbers:
            for colour, shapes in self._shapes.items():
                painter.strokePath(shapes, _pen(getattr(theme, colour), 0.06 * self._em))
            return
        painter.setFont(pixel_font(INTERFACE, round(0.44 * self._em)))
        advance = painter.fontMetrics().horizontalAdvance("2")
        for mark in self.marks:
            painter.setPen(QColor(getattr(theme, mark.colour)))
            corner = QPointF(mark.x - advance / 2, self._y(mark.line) + 0.16 * self._em)
            painter.drawText(corner, as_numbers(mark.weight))

    def draw_signs(self, painter: QPainter, theme: Theme) -> None:
        """Each kind of note has its own shape, so that none depends on colour."""
        painter.setBrush(Qt.BrushStyle.NoBrush)
        width = 0.05 * self._em
        for flag in self._flags:
            if flag.kind == "rhyme-fault":
                painter.setPen(_pen(theme.fault, width, Qt.PenStyle.DashLine))
                for box in self._boxes(flag):
                    painter.drawRoundedRect(box, 0.2 * self._em, 0.2 * self._em)
            elif flag.kind in ("fault", "rare", "remark", "guess", "pin"):
                for line, left, right in self._letters.stretches(flag.start, flag.end):
                    y = self._y(line) + (_HALF_HEIGHT + 0.13) * self._em
                    left, right = left - 0.08 * self._em, right + 0.08 * self._em
                    self._underline(painter, theme, flag, QLineF(left, y, right, y))

    def _underline(self, painter: QPainter, theme: Theme, flag: Flag, line: QLineF) -> None:
        width = 0.05 * self._em
        if flag.kind == "fault":
            painter.setPen(_pen(theme.fault, width))
            painter.drawPolyline(self._zigzag(line.x1(), line.x2(), line.y1()))
        elif flag.kind == "pin":
            painter.setPen(_pen(theme.vowel, width))
            painter.drawLine(line.translated(0, 0.12 * self._em))  # clear of a zigzag
        else:
            painter.setPen(_pen(theme.caution, 1.3 * width, Qt.PenStyle.DotLine))
            painter.drawLine(line)
        if flag.kind == "guess":
            painter.setFont(pixel_font(INTERFACE, round(0.5 * self._em)))
            end, shift, sign = (
                (line.p2(), 0.06, "?") if self._onward > 0 else (line.p1(), -0.28, "؟")
            )
            painter.drawText(end + QPointF(shift, 0.22) * self._em, sign)

    def _y(self, line: int) -> float:
        geometry = self._letters.geometry
        return geometry.baseline(line) + geometry.typeface.drop + 0.5

    def _boxes(self, flag: Flag) -> list[QRectF]:
        geometry, em = self._letters.geometry, self._em
        rise, fall = _RISE * geometry.typeface.above, geometry.typeface.drop - 0.4 * em
        return [
            QRectF(
                QPointF(left - 0.06 * em, geometry.baseline(line) - rise),
                QPointF(right + 0.06 * em, geometry.baseline(line) + fall),
            )
            for line, left, right in self._letters.stretches(flag.start, flag.end)
        ]

    def _written(self, notation: Notation) -> list[Mark]:
        faults = [flag for flag in notation.flags if flag.kind == "fault"]
        marks = []
        for (start, end), group in groupby(notation.beats, lambda beat: (beat.start, beat.end)):
            beats = list(group)
            line, left, right = self._letters.stretches(start, end)[0]
            at_fault = any(fault.start < end and start < fault.end for fault in faults)
            for index, beat in enumerate(beats):
                along = (index + 0.5) / len(beats) - 0.5
                x = (left + right) / 2 + self._onward * (right - left) * along
                marks.append(
                    Mark(line, x, beat.weight, beat.foot, "fault" if at_fault else "accent")
                )
        return marks

    def _to_come(self, notation: Notation) -> list[Mark]:
        line, x = self._letters.place(len(notation.text))
        last = notation.beats[-1].foot if notation.beats else None
        first = (last or 0) + (0 if notation.in_foot else 1)
        marks, em = [], self._onward * self._em
        for foot, weights in enumerate(notation.remaining, first):
            for weight in weights:
                marks.append(Mark(line, x + 0.4 * em, weight, foot, "faint", True))
                x += 0.72 * em
            x += _FOOT_GAP * em / 2
        return marks

    def _spread(self, marks: list[Mark]) -> list[Mark]:
        """Moves crowded marks apart, each as little as can be: Nastaliq stacks its syllables."""
        offsets = [0.0]
        for before, mark in pairwise(marks):
            offsets.append(
                offsets[-1] + (_STEP if before.foot == mark.foot else _STEP + _FOOT_GAP) * self._em
            )
        pools: list[list[float]] = []
        for mark, offset in zip(marks, offsets, strict=True):
            pools.append([offset - self._onward * mark.x])
            while len(pools) > 1 and fmean(pools[-1]) > fmean(pools[-2]):
                pools[-2:] = [pools[-2] + pools[-1]]
        starts = [fmean(pool) for pool in pools for _ in pool]
        return [
            mark._replace(x=self._onward * (offset - start))
            for mark, start, offset in zip(marks, starts, offsets, strict=True)
        ]

    def _add_shape(self, path: QPainterPath, mark: Mark) -> None:
        x, y, em = mark.x, self._y(mark.line), self._em
        if mark.weight == "-":
            path.moveTo(x - 0.145 * em, y)
            path.lineTo(x + 0.145 * em, y)
        else:
            side, top, depth = 0.12 * em, y - 0.08 * em, y + 0.14 * em
            path.moveTo(x - side, top)
            path.cubicTo(x - side, depth, x + side, depth, x + side, top)

    def _frame_feet(self) -> list[tuple[QRectF, bool]]:
        """Each foot's frame, and whether any of the foot is written."""
        pad, half = _PAD * self._em, _HALF_HEIGHT * self._em
        frames = []
        for (line, foot), group in groupby(self.marks, lambda mark: (mark.line, mark.foot)):
            marks, y = list(group), self._y(line)
            left, right = sorted((marks[0].x, marks[-1].x))
            corners = QPointF(left - pad, y - half), QPointF(right + pad, y + half)
            if foot is not None:
                frames.append((QRectF(*corners), not marks[0].ghost))
        return frames

    def _zigzag(self, left: float, right: float, y: float) -> list[QPointF]:
        teeth = max(4, round((right - left) / (0.12 * self._em)))
        step, rise = (right - left) / teeth, 0.055 * self._em
        return [QPointF(left + at * step, y + rise * (-1) ** at) for at in range(teeth + 1)]


@lru_cache(maxsize=128)
def marks_of(notation: Notation, letters: Lettering) -> Marks:
    return Marks(notation, letters)


def _pen(colour: str, width: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    return QPen(QColor(colour), width, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
