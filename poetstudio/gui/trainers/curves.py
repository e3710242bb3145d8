"""A run's curves, one plot for each measure."""

from html import escape
from itertools import cycle, product
from math import ceil

import pyqtgraph
from PySide6.QtCore import Qt

from poetstudio.gui.common.plots import TEXT_SIZE, Plots
from poetstudio.gui.common.theme import Theme
from poetstudio.trainers.journal import Curves
from poetstudio.translation import tr

_LEGEND_ROWS = 5
_DASHES = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine)


class CurvesView(Plots):
    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.curves: Curves = {}
        self._items: dict[tuple[str, str], pyqtgraph.PlotDataItem] = {}
        self.setAccessibleName(tr("Curves"))
        self.setMinimumHeight(150)

    def apply_theme(self, theme: Theme) -> None:
        self.theme = theme
        self._lay_out()
        self._fill()

    def show_curves(self, curves: Curves) -> None:
        self.setVisible(bool(curves))
        if curves == self.curves:
            return
        self.curves = curves
        # Making plots would hold up typing, so those that are there only get the new points.
        if list(self._items) != [(measure, name) for measure in curves for name in curves[measure]]:
            self._lay_out()
        self._fill()

    def _lay_out(self) -> None:
        theme = self.theme
        self.clear()
        self._items = {}
        for measure, series in self.curves.items():
            plot = self.add_plot()
            plot.setTitle(escape(measure), color=theme.muted, size=f"{TEXT_SIZE}px")
            legend = plot.addLegend(offset=(-1, 1), labelTextColor=theme.muted, verSpacing=-12)
            legend.setColumnCount(ceil(len(series) / _LEGEND_ROWS))
            legend.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
            pens = cycle(product(_DASHES, (theme.accent, theme.vowel, theme.ink)))
            for name, (dash, colour) in zip(series, pens, strict=False):
                pen = pyqtgraph.mkPen(colour, width=1.6, style=dash)
                self._items[measure, name] = plot.plot(
                    pen=pen,
                    antialias=True,
                    name=escape(name) or None,
                    symbolPen=pen,
                    symbolSize=3,
                    symbol=None,
                )

    def _fill(self) -> None:
        for (measure, name), item in self._items.items():
            steps, values = zip(*sorted(self.curves[measure][name].items()), strict=True)
            item.setData(steps, values, symbol="o" if len(steps) == 1 else None)
