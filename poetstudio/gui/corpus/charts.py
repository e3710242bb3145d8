"""Meters and licences by poet: a chart, and the table behind it."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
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
from poetstudio.gui.common.theme import Theme
from poetstudio.gui.common.widgets import (
    RIGHT,
    ask_where,
    boxed,
    button,
    fit_screen,
    label,
    scrolled,
)
from poetstudio.gui.common.worker import Worker
from poetstudio.translation import tr

_COLUMNS, _NAMES, _HEAD, _ROW = 8, 190, 66, 30


class Chart(QWidget):
    """A row for each poet and a column of bars for each common value, all to one scale.

    The bars are not stacked, because one line may use several licences.
    """

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.poets: dict[str, dict[str, float]] = {}
        self.values: dict[str, str] = {}

    def show_counts(self, counts: Sequence[Count]) -> None:
        self.poets, lines = {}, Counter[tuple[str, str]]()
        for count in counts:
            self.poets.setdefault(count.poet, {})[count.value] = count.share
            lines[count.value, count.name] += count.lines
        self.values = dict(value for value, _ in lines.most_common(_COLUMNS))
        self.setMinimumSize(760, _HEAD + _ROW * len(self.poets) + 10)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._theme
        width = (self.width() - _NAMES - 10) / max(len(self.values), 1)
        most = max(
            (own.get(value, 0) for own in self.poets.values() for value in self.values), default=1
        )
        with QPainter(self) as painter:
            painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
            painter.fillRect(event.rect(), QColor(theme.paper))
            painter.setFont(pixel_font(INTERFACE, 12))
            painter.setPen(QColor(theme.muted))
            wrapped = (
                Qt.AlignmentFlag.AlignBottom
                | Qt.AlignmentFlag.AlignAbsolute
                | Qt.TextFlag.TextWordWrap
            )
            for column, name in enumerate(self.values.values()):
                painter.drawText(
                    QRectF(_NAMES + column * width, 0, width - 14, _HEAD - 6), wrapped, name
                )
            for row, (poet, shares) in enumerate(self.poets.items()):
                top = _HEAD + row * _ROW
                painter.fillRect(QRectF(10, top, self.width() - 20, 1), QColor(theme.rule))
                painter.setPen(QColor(theme.ink))
                name = poet or tr("No poet named")
                name = painter.fontMetrics().elidedText(
                    name, Qt.TextElideMode.ElideRight, _NAMES - 24
                )
                painter.drawText(QRectF(10, top, _NAMES - 22, _ROW), RIGHT, name)
                painter.setPen(QColor(theme.muted))
                for column, value in enumerate(self.values):
                    if share := shares.get(value):
                        bar = QRectF(
                            _NAMES + column * width, top + 8, (width - 48) * share / most, _ROW - 15
                        )
                        painter.fillRect(bar, QColor(theme.accent))
                        figure = f"{share:.0%}" if share >= 0.01 else "<1%"
                        beside = QRectF(bar.right() + 4, top + 2, 44, _ROW)
                        painter.drawText(beside, Qt.AlignmentFlag.AlignVCenter, figure)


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
            for column, value in enumerate((*count[:-1], round(100 * count.share, 1))):
                item.setData(column, Qt.ItemDataRole.DisplayRole, value)
        self.table.addTopLevelItems(items)

    def _ask_where(self) -> None:
        def save(path: Path) -> None:
            write = partial(write_counts, counts=self.counts, path=path, force=True)
            self._worker.ask("", lambda tools: write(tools.db), lambda _: None)

        ask_where(self, tr("Save the table"), "table", ["CSV (*.csv)"], save)
