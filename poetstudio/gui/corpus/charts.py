"""Meters and licences by poet: a chart, and the table behind it."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from textwrap import fill

import pyqtgraph
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QSplitter,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from poetstudio.corpus.exporting import write_counts
from poetstudio.corpus.research.stats import Count, Facet, by_poet
from poetstudio.corpus.search import Query
from poetstudio.gui.common.fonts import INTERFACE, pixel_font
from poetstudio.gui.common.plots import TEXT_SIZE, Plots
from poetstudio.gui.common.theme import Theme
from poetstudio.gui.common.widgets import (
    ask_where,
    boxed,
    button,
    fit_screen,
    label,
    scrolled,
)
from poetstudio.gui.common.worker import Worker
from poetstudio.translation import tr

_COLUMNS = 8
_NAMES, _HEAD, _ROW = 190, 66, 30  # pixels
_HEADING_WIDTH = 18  # characters
_LONGEST_BAR = 0.62  # of a column, which leaves room for its figure


class Chart(Plots):
    """A row for each poet and a column of bars for each common value, all to one scale.

    The bars are not stacked, because one line may use several licences.
    """

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.poets: dict[str, dict[str, float]] = {}
        self.values: dict[str, str] = {}
        self.clear()

    def show_counts(self, counts: Sequence[Count]) -> None:
        self.poets, lines = {}, Counter[tuple[str, str]]()
        for count in counts:
            self.poets.setdefault(count.poet, {})[count.value] = count.share
            lines[count.value, count.name] += count.lines
        self.values = dict(value for value, _ in lines.most_common(_COLUMNS))
        self.setMinimumSize(760, _HEAD + _ROW * len(self.poets) + 20)
        self.clear()
        if counts:
            self._draw()

    def _draw(self) -> None:
        bars = [
            (column, row, share)
            for row, shares in enumerate(self.poets.values())
            for column, value in enumerate(self.values)
            if (share := shares.get(value))
        ]
        scale = _LONGEST_BAR / max((share for *_, share in bars), default=1)
        plot = self._add_grid()
        for column, row, share in bars:
            text = f"{share:.0%}" if share >= 0.01 else "<1%"
            figure = pyqtgraph.TextItem(text, self.theme.muted, anchor=(0, 0.5))
            figure.setPos(column + scale * share, row)
            plot.addItem(figure, ignoreBounds=True)
        if bars:
            columns, rows, shares = zip(*bars, strict=True)
            widths, colour = [scale * share for share in shares], self.theme.accent
            plot.addItem(
                pyqtgraph.BarGraphItem(
                    x0=columns, y=rows, width=widths, height=0.5, pen=colour, brush=colour
                )
            )

    def _add_grid(self) -> pyqtgraph.PlotItem:
        plot = self.add_plot()
        plot.setMaximumHeight(_HEAD + _ROW * len(self.poets))
        plot.showAxis("top")
        plot.hideAxis("bottom")
        plot.invertY(True)
        plot.setRange(xRange=(0, len(self.values)), yRange=(-0.5, len(self.poets) - 0.5), padding=0)
        # The axis would leave out a name that is too wide for it.
        elide = QFontMetrics(pixel_font(INTERFACE, TEXT_SIZE)).elidedText
        poets = [
            elide(poet or tr("No poet named"), Qt.TextElideMode.ElideRight, _NAMES - 20)
            for poet in self.poets
        ]
        headings = [fill(name, _HEADING_WIDTH) for name in self.values.values()]
        left, top = plot.getAxis("left"), plot.getAxis("top")
        left.setTicks([list(enumerate(poets))])
        left.setTextPen(self.theme.ink)
        left.setWidth(_NAMES)
        top.setTicks([[(column + 0.35, text) for column, text in enumerate(headings)]])
        top.setHeight(_HEAD)
        for axis in (left, top):
            axis.setStyle(tickLength=0, hideOverlappingLabels=False)
        return plot


class Charts(QDialog):
    def __init__(self, parent: QWidget, worker: Worker, query: Query, theme: Theme) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Charts"))
        fit_screen(self, 1180, 700)
        self._worker, self._query = worker, query
        self._topic = f"chart {id(self)}"
        self.counts: list[Count] = []
        self.facet = QComboBox()
        self.facet.addItem(tr("Meters by poet"), "meter")
        self.facet.addItem(tr("Licences by poet"), "licence")
        self.caption = label(quiet=True)
        self.caption.setWordWrap(False)
        self.chart = Chart(theme)
        self.table = QTreeWidget()
        for part, name in ((self.facet, tr("Charts")), (self.table, tr("Table"))):
            part.setAccessibleName(name)
        self.table.setRootIsDecorated(False)
        self.table.setAlternatingRowColors(True)
        self.table.setUniformRowHeights(True)
        self.table.setHeaderLabels(
            [
                tr("Poet"),
                tr("Id"),
                tr("Name"),
                tr("Poems"),
                tr("Lines"),
                tr("Share, %"),
            ]
        )
        self.table.setColumnWidth(0, 220)
        self.table.setColumnWidth(2, 320)
        # Not `setSortingEnabled`, which would lose the chart's order before any click.
        self.table.header().setSectionsClickable(True)
        self.table.header().sortIndicatorChanged.connect(self.table.sortItems)
        halves = QSplitter(Qt.Orientation.Vertical)
        halves.addWidget(scrolled(self.chart))
        halves.addWidget(self.table)
        halves.setSizes([400, 300])
        save = button(tr("Save the Table…"), self._ask_where)
        column = QVBoxLayout(self)
        column.addWidget(boxed(self.facet, self.caption, None, save, across=True))
        column.addWidget(halves, 1)
        self.facet.currentIndexChanged.connect(self._load)
        self.finished.connect(lambda: worker.drop(self._topic))
        self._load()

    def _load(self) -> None:
        facet: Facet = self.facet.currentData()
        query = self._query
        self.caption.setText(tr("Counting…"))
        self._worker.ask(
            self._topic,
            lambda tools: by_poet(tools.db, facet, query),
            self._show,
            self.caption.setText,
        )

    def _show(self, counts: list[Count]) -> None:
        self.counts = counts
        about = tr("Shares of each poet's scanned lines, in the poems now selected.")
        self.caption.setText(about if counts else tr("No selected poem is scanned yet."))
        self.chart.show_counts(counts)
        self.table.clear()
        items = [QTreeWidgetItem() for _ in counts]
        for item, count in zip(items, counts, strict=True):
            row = count.as_row() | {"share": round(100 * count.share, 1)}
            for column, value in enumerate(row.values()):
                item.setData(column, Qt.ItemDataRole.DisplayRole, value)
        self.table.addTopLevelItems(items)

    def _ask_where(self) -> None:
        def save(path: Path) -> None:
            write = partial(write_counts, counts=self.counts, path=path, force=True)
            self._worker.ask("", lambda tools: write(tools.db), lambda _: None)

        ask_where(self, tr("Save the table"), "table", ["CSV (*.csv)"], save)
