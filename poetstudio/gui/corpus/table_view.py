"""A table of the research on the screen. Its rows are fetched as it is scrolled."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from poetstudio.corpus.research.table import Row
from poetstudio.documents.typesetting import for_display
from poetstudio.gui.common import terms
from poetstudio.gui.common.fonts import typeface_for
from poetstudio.gui.common.theme import LIGHT
from poetstudio.gui.common.widgets import RIGHT
from poetstudio.gui.corpus.results import Index
from poetstudio.gui.verse.geometry import RowGeometry
from poetstudio.gui.verse.lettering import lettering
from poetstudio.translation import number, tr

_ROOT = QModelIndex()
_ROLE = Qt.ItemDataRole
_WIDE = 6000  # so that no line wraps
_PADDING, _ROW, _WIDEST = 4, 34, 300  # pixels
# The columns that are set as verse, with their widths.
_VERSE = {
    "before": 215, "hit": 80, "after": 215, "text": 290, "other_text": 290, "first_line": 290,
    "word": 130, "rhyme": 70, "radif": 130,
}  # fmt: skip
_SHARES = ("share", "poem_share")
_PLAIN = ("poem", "other_poem", "born", "died")  # numbers that are not counts


def headings() -> dict[str, str]:
    return {
        "before": tr("Before"), "hit": tr("Hit"), "after": tr("After"), "poet": tr("Poet"),
        "book": tr("Book"), "title": tr("Title"), "poem": tr("Poem"), "line": tr("Line"),
        "word": tr("Word"), "count": tr("Count"), "rate": tr("In 10,000"), "score": tr("Score"),
        "other_count": tr("Count there"), "other_rate": tr("In 10,000 there"),
        "lines": tr("Lines"), "poems": tr("Poems"), "poets": tr("Poets"), "rhyme": tr("Rhyme"),
        "radif": tr("Radif"), "meter": tr("Meter"), "oldest": tr("Oldest poet"),
        "first_line": tr("First line"), "born": tr("Born"), "died": tr("Died"),
        "text": tr("Text"), "other_text": tr("Other text"), "other_poet": tr("Other poet"),
        "other_title": tr("Other title"), "other_poem": tr("Other poem"),
        "other_line": tr("Other line"), "likeness": tr("Likeness"), "century": tr("Century"),
        "name": tr("Name"), "code": tr("Code"), "share": tr("Share of lines"),
        "poem_share": tr("Share of poems"), "out_of": tr("Out of lines"),
    }  # fmt: skip


class Rows(QAbstractTableModel):
    more_wanted = Signal()

    def __init__(self, view: "TableView") -> None:
        super().__init__(view)
        self.columns: Sequence[str] = ()
        self.rows: list[Row] = []
        self.has_more = False
        self._view, self._headings = view, headings()

    def replace(self, columns: Sequence[str], rows: list[Row], has_more: bool) -> None:
        self.beginResetModel()
        self.columns, self.rows, self.has_more = columns, rows, has_more
        self.endResetModel()

    def extend(self, rows: list[Row], has_more: bool) -> None:
        if rows:
            self.beginInsertRows(_ROOT, len(self.rows), len(self.rows) + len(rows) - 1)
            self.rows += rows
            self.endInsertRows()
        self.has_more = has_more

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def canFetchMore(self, parent: Index) -> bool:
        return self.has_more

    def fetchMore(self, parent: Index) -> None:
        self.has_more = False  # until they have come
        self.more_wanted.emit()

    def headerData(self, section: int, way: Qt.Orientation, role: int = _ROLE.DisplayRole) -> Any:
        named = role == _ROLE.DisplayRole and way == Qt.Orientation.Horizontal
        return self._headings[self.columns[section]] if named else None

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> Any:
        row, column = self.rows[index.row()], self.columns[index.column()]
        if role == _ROLE.DisplayRole:
            return _shown(row, column)
        is_link = column in row.opens and not isinstance(row.cells[column], str)
        return QColor(self._view.theme.accent) if role == _ROLE.ForegroundRole and is_link else None


def _shown(row: Row, column: str) -> str:
    if (cell := row.cells[column]) is None:
        return ""
    if isinstance(cell, str):
        return terms.form(cell) if column == "name" else cell  # type: ignore[arg-type]
    return number(cell, ".1%" if column in _SHARES else "" if column in _PLAIN else ",")


class TableView(QTableView):
    opened = Signal(object)  # the query of the lines behind a cell

    def __init__(self) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self.theme = LIGHT
        self.found = Rows(self)
        self.setObjectName("inspector")
        self.setAccessibleName(tr("Table"))
        self.setModel(self.found)
        self.setItemDelegate(_Painter(self))
        self.setLayoutDirection(Qt.LayoutDirection.RightToLeft)  # as the verse in it runs
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(_ROW)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setDefaultAlignment(RIGHT)
        self.horizontalHeader().setResizeContentsPrecision(60)
        self.found.modelReset.connect(self._fit_columns)

    @property
    def row(self) -> Row | None:
        index = self.currentIndex()
        return self.found.rows[index.row()] if index.isValid() else None

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if (row := self.row) and row.opens:
            column = self.found.columns[current.column()]
            self.opened.emit(row.opens.get(column) or next(iter(row.opens.values())))

    def _fit_columns(self) -> None:
        self.horizontalHeader().resizeSections(QHeaderView.ResizeMode.ResizeToContents)
        for at, column in enumerate(self.found.columns):
            self.setColumnWidth(at, _VERSE.get(column) or min(self.columnWidth(at), _WIDEST))


class _Painter(QStyledItemDelegate):
    """Verse in its own lettering. What comes before a hit is set against it."""

    def __init__(self, view: TableView) -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        found, theme, box = self._view.found, self._view.theme, QRectF(option.rect)
        row, column = found.rows[index.row()], found.columns[index.column()]
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(box, QColor(theme.selection))
            option.state &= ~QStyle.StateFlag.State_Selected
        if column not in _VERSE:
            super().paint(painter, option, index)
            return
        text = row.cells[column]
        text = text.strip() if column in ("before", "after") else text
        letters = lettering(
            for_display(text), (), RowGeometry(typeface_for("fa", "naskh", 17), _WIDE, 0)
        )
        x = {
            "before": box.left() + _PADDING - letters.left(0),
            "hit": min(box.center().x() + (_WIDE - letters.left(0)) / 2, box.right()) - _WIDE,
        }.get(column, box.right() - _PADDING - _WIDE)
        painter.save()
        painter.setClipRect(box)
        painter.translate(x, box.top() + 3)
        letters.highlight(painter, list(row.marks.get(column, ())), theme.found)
        colour = theme.accent if column == "hit" else theme.ink
        letters.draw(painter, colour, colour)
        painter.restore()
