"""Poets, books or centuries compared: a chart, and the table behind it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from textwrap import fill
from typing import cast

import pyqtgraph
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QComboBox, QDialog, QSplitter, QVBoxLayout, QWidget

from poetstudio.corpus.research.stats import Across, Count, Facet, as_table, compare, with_other
from poetstudio.corpus.search import Query
from poetstudio.gui.common import terms
from poetstudio.gui.common.fonts import INTERFACE, pixel_font
from poetstudio.gui.common.half_space import VerseField
from poetstudio.gui.common.plots import TEXT_SIZE, Plots
from poetstudio.gui.common.theme import Theme
from poetstudio.gui.common.widgets import boxed, fit_screen, label, scrolled
from poetstudio.gui.common.worker import Worker
from poetstudio.gui.corpus.table_panel import TablePanel
from poetstudio.prosody.scansion import Form
from poetstudio.translation import number, tr

_NAMES, _HEAD, _ROW, _COLUMN = 190, 84, 30, 100  # pixels
_HEADING_WIDTH = 14  # characters
_LONGEST_BAR = 0.62  # of a column, which leaves room for its figure


class Chart(Plots):
    """A row for each group and a column of bars for each common value, all to one scale.

    The bars are not stacked, because one line may use several licences.
    """

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.groups: dict[str, dict[str, float]] = {}
        self.values: dict[str, str] = {}
        self.clear()

    def show_counts(self, counts: Sequence[Count], facet: Facet, across: Across) -> None:
        values, shares = with_other(counts, facet)
        self.groups = {_group_name(group, across): own for group, own in shares.items()}
        names = {count.value: _heading(count) for count in counts}
        self.values = {value: names.get(value) or tr("Other") for value in values}
        self.setMinimumSize(_NAMES + _COLUMN * len(values), _HEAD + _ROW * len(self.groups) + 20)
        self.clear()
        if counts:
            self._draw()

    def _draw(self) -> None:
        bars = [
            (column, row, share)
            for row, shares in enumerate(self.groups.values())
            for column, value in enumerate(self.values)
            if (share := shares.get(value))
        ]
        scale = _LONGEST_BAR / max((share for *_, share in bars), default=1)
        plot = self._add_grid()
        for column, row, share in bars:
            text = number(share, ".0%" if share >= 0.1 else ".1%" if share >= 0.001 else ".2%")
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
        plot.setMaximumHeight(_HEAD + _ROW * len(self.groups))
        plot.showAxis("top")
        plot.hideAxis("bottom")
        plot.invertY(True)
        plot.setRange(
            xRange=(0, len(self.values)), yRange=(-0.5, len(self.groups) - 0.5), padding=0
        )
        # The axis would leave out a name that is too wide for it.
        elide = QFontMetrics(pixel_font(INTERFACE, TEXT_SIZE)).elidedText
        names = [elide(name, Qt.TextElideMode.ElideRight, _NAMES - 20) for name in self.groups]
        left, top = plot.getAxis("left"), plot.getAxis("top")
        left.setTicks([list(enumerate(names))])
        left.setTextPen(self.theme.ink)
        left.setWidth(_NAMES)
        top.setTicks([[(column + 0.35, text) for column, text in enumerate(self.values.values())]])
        top.setHeight(_HEAD)
        for axis in (left, top):
            axis.setStyle(tickLength=0, hideOverlappingLabels=False)
        return plot


def _group_name(group: str | int | None, across: Across) -> str:
    if across == "century":
        return tr("Century {}", group) if group else tr("No dates")
    return str(group or tr("No poet named"))


def _heading(count: Count) -> str:
    name = fill(terms.form(cast(Form, count.name)).partition(" (")[0], _HEADING_WIDTH)
    return f"{name}\n{count.code}".strip()


class Charts(QDialog):
    opened = Signal(object)  # the query of the lines behind a number

    def __init__(self, parent: QWidget, worker: Worker, query: Query, theme: Theme) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Charts"))
        fit_screen(self, 1180, 700)
        self._worker, self._query = worker, query
        self._topic = f"chart {id(self)}"
        self.counts: list[Count] = []
        self.facet, self.across, self.words = QComboBox(), QComboBox(), VerseField()
        for name, facet in (
            (tr("Meters"), "meter"), (tr("Licences"), "licence"), (tr("Forms"), "form"),
            (tr("Words"), "word"),
        ):  # fmt: skip
            self.facet.addItem(name, facet)
        for name, across in (
            (tr("by poet"), "poet"), (tr("by book"), "book"), (tr("by century"), "century"),
        ):  # fmt: skip
            self.across.addItem(name, across)
        self.words.setText(query.text)
        self.words.setPlaceholderText(tr("Words, with commas between; then Enter"))
        self.caption = label(quiet=True)
        self.caption.setWordWrap(False)
        self.chart, self.table = Chart(theme), TablePanel(worker)
        self.table.view.theme = theme
        for part, name in (
            (self.facet, tr("Charts")), (self.across, tr("Option")), (self.words, tr("Words")),
        ):  # fmt: skip
            part.setAccessibleName(name)
        halves = QSplitter(Qt.Orientation.Vertical)
        halves.addWidget(area := scrolled(self.chart))
        area.setLayoutDirection(Qt.LayoutDirection.LeftToRight)  # so that it opens at the names
        halves.addWidget(self.table)
        halves.setSizes([380, 320])
        column = QVBoxLayout(self)
        column.addWidget(
            boxed(self.facet, self.across, self.words, self.caption, None, across=True)
        )
        column.addWidget(halves, 1)
        for changed in (self.facet.currentIndexChanged, self.across.currentIndexChanged):
            changed.connect(self._load)
        self.words.returnPressed.connect(self._load)
        self.table.view.opened.connect(self.opened)
        self.finished.connect(lambda: worker.drop(self._topic))
        self.finished.connect(lambda: self.table.clear())
        self._load()

    def _load(self) -> None:
        facet: Facet = self.facet.currentData()
        across: Across = self.across.currentData()
        words = [word.strip() for word in re.split("[,،]", self.words.text()) if word.strip()]
        query = replace(self._query, text="") if facet == "word" else self._query

        def show(counts: list[Count], cause: str = "") -> None:
            self.counts = counts
            about = {
                "licence": tr("Shares of the scanned lines whose meter allows the licence."),
                "word": tr("Shares of lines that have the word."),
            }.get(facet, tr("Shares of lines, in the poems now selected."))
            self.caption.setText(
                cause or (about if counts else tr("No selected poem is scanned yet."))
            )
            self.chart.show_counts(counts, facet, across)
            shown = (across, "name", "code", "lines", "share", "poems", "poem_share", "out_of")
            self.table.load(lambda *_: as_table(counts, across)._replace(columns=shown))

        self.words.setVisible(facet == "word")
        self.caption.setText(tr("Counting…"))
        self._worker.ask(
            self._topic,
            lambda tools: compare(tools.db, facet, query, across, words),
            show,
            lambda cause: show([], cause),
        )
