"""A run's curves, one plot for each measure."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from poetstudio.gui.common.theme import LIGHT
from poetstudio.trainers.journal import Curves
from poetstudio.translation import tr

_Align = Qt.AlignmentFlag
_DASHES = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine)
_ROW, _AXIS = 20, 48  # pixels for a line of text, and for the values on the left


class CurvesView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.theme = LIGHT
        self.curves: Curves = {}
        self.setAccessibleName(tr("Curves"))
        self.setMinimumHeight(150)

    def show_curves(self, curves: Curves) -> None:
        self.curves = curves
        self.setVisible(bool(curves))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
            for at, (measure, series) in enumerate(self.curves.items()):
                width = self.width() / len(self.curves)
                whole = QRectF(at * width, 0, width, self.height())
                self._plot(painter, whole.adjusted(_AXIS, _ROW, -10, -_ROW), measure, series)

    def _plot(
        self, painter: QPainter, box: QRectF, measure: str, series: dict[str, dict[float, float]]
    ) -> None:
        theme = self.theme
        last = max(max(points) for points in series.values()) or 1
        values = [value for points in series.values() for value in points.values()]
        low, high = min(values), max(values)
        painter.fillRect(box, QColor(theme.paper))
        painter.setPen(QColor(theme.muted))
        around, left = box.adjusted(0, -_ROW, 0, _ROW), box.adjusted(-_AXIS, 0, -box.width() - 5, 0)
        painter.drawText(around, _Align.AlignTop | _Align.AlignLeft, measure)
        painter.drawText(around, _Align.AlignBottom | _Align.AlignRight, f"{last:,.0f}")
        painter.drawText(left, _Align.AlignTop | _Align.AlignRight, f"{high:.3g}")
        painter.drawText(left, _Align.AlignBottom | _Align.AlignRight, f"{low:.3g}")
        colours, inner = (theme.accent, theme.vowel, theme.ink), box.adjusted(4, 4, -4, -4)
        for at, (name, points) in enumerate(series.items()):
            line = [
                QPointF(
                    inner.left() + inner.width() * step / last,
                    inner.bottom() - inner.height() * (value - low) / (high - low or 1),
                )
                for step, value in sorted(points.items())
            ]
            painter.setPen(QPen(QColor(colours[at % 3]), 1.6, _DASHES[at // 3 % 3]))
            painter.drawPolyline(line)
            painter.drawEllipse(line[-1], 1.5, 1.5)
            if name:
                key = inner.adjusted(0, at * 15, -30, 0)
                painter.drawText(key, _Align.AlignTop | _Align.AlignRight, name)
                painter.drawLine(key.topRight() + QPointF(6, 10), key.topRight() + QPointF(28, 10))
