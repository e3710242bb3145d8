"""Plots in the theme's colours. This loads pyqtgraph, so import it when a plot is wanted."""

import pyqtgraph
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QVBoxLayout, QWidget

from poetstudio.gui.common.fonts import INTERFACE, pixel_font
from poetstudio.gui.common.theme import Theme

TEXT_SIZE = 12  # pixels


class Plots(QWidget):
    """Some plots side by side, which are only looked at."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.theme = theme
        self.canvas, self._row = pyqtgraph.GraphicsView(), pyqtgraph.GraphicsLayout()
        self.canvas.setCentralItem(self._row)
        self.canvas.setAntialiasing(True)
        self.canvas.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.canvas.setInteractive(False)
        for part in (self, self._row):  # mirrored, an axis would stand by the wrong plot
            part.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.canvas)

    def clear(self) -> None:
        self._row.clear()
        self.canvas.setBackground(self.theme.paper)

    def add_plot(self) -> pyqtgraph.PlotItem:
        plot = self._row.addPlot(enableMenu=False)
        plot.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        plot.hideButtons()
        plot.setMouseEnabled(False, False)
        for side in ("left", "top", "bottom"):
            axis = plot.getAxis(side)
            axis.setPen(self.theme.rule)
            axis.setTextPen(self.theme.muted)
            axis.setTickFont(pixel_font(INTERFACE, TEXT_SIZE))
        return plot
