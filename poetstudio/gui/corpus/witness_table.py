"""A poem's witnesses in columns, with a row for each place where they differ."""

from html import escape
from math import ceil
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QKeyEvent,
    QPainter,
    QResizeEvent,
    QTextDocument,
    QTextOption,
)
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from poetstudio.documents.typesetting import for_display
from poetstudio.documents.witnesses.places import Siglum
from poetstudio.documents.witnesses.side_by_side import Cell, Row, SideBySide
from poetstudio.documents.witnesses.texts import EDITION
from poetstudio.gui.common import terms
from poetstudio.gui.common.fonts import INTERFACE, NASKH, pixel_font
from poetstudio.gui.common.theme import LIGHT, Theme
from poetstudio.gui.common.widgets import RIGHT
from poetstudio.gui.corpus.results import Index
from poetstudio.translation import in_digits, isolated, number, tr

_ROOT = QModelIndex()
_NARROWEST, _PADDING, _VERDICT = 250, 8, 18  # pixels
_LONGEST = 300  # characters of a line that are shown around its place


def name_of(siglum: Siglum) -> str:
    return tr("Base") if siglum is None else siglum or tr("Your text")


def verdicts(cell: Cell) -> str:
    if not (judgement := cell.judgement):
        return ""
    rhyme = {"kept": tr("rhymes"), "broken": tr("breaks the rhyme"), "": ""}[judgement.rhyme]
    alone = cell.if_taken and tr("taken alone: {}", terms.verdict(cell.if_taken))
    return " · ".join(filter(None, (terms.verdict(judgement.meter), rhyme, alone)))


def _heading(row: Row) -> str:
    if row.line is None:
        return tr("Order")
    return (number(row.verse, "d") if row.verse else "") + "+" * (
        _whereabouts(row)[1] == "addition"
    )


def _whereabouts(row: Row) -> tuple[object, ...]:
    """The same for a row before and after a reading is taken."""
    return (row.line, row.place.kind, row.place.span) if row.place else (row.line, "")


class _Rows(QAbstractTableModel):
    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.rows: list[Row] = []
        self.columns: list[Siglum] = []
        self.about: dict[Siglum, str] = {}

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.columns)

    def cell(self, index: Index) -> Cell:
        return self.rows[index.row()].cells[self.columns[index.column()]]

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return f"{self.cell(index).text} {verdicts(self.cell(index))}"
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return _heading(self.rows[section]) if role == Qt.ItemDataRole.DisplayRole else None
        siglum = self.columns[section]
        if role == Qt.ItemDataRole.ToolTipRole and self.about.get(siglum):
            return f"<p>{escape(self.about[siglum])}</p>"
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        key = f"  [{number(section - 1)}]" if 0 < section <= 10 else ""
        return f"\u200f{isolated(name_of(siglum))}{key}"


class WitnessTable(QTableView):
    taken = Signal(int)  # the column whose reading is wanted, in the present row
    moved = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.theme: Theme = LIGHT
        self.verse_font = pixel_font(NASKH, 17)
        self.found = _Rows(self)
        self.setModel(self.found)
        self.setItemDelegate(_Painter(self))
        self.setObjectName("page")
        self.setAccessibleName(tr("Witnesses"))
        self.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setStyleSheet(
            "QTableCornerButton::section { border: none; background: palette(window) }"
        )
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            header.setSectionsClickable(False)
        self.doubleClicked.connect(lambda index: self.taken.emit(index.column()))

    @property
    def row(self) -> Row | None:
        index = self.currentIndex()
        return self.found.rows[index.row()] if index.isValid() else None

    def show_rows(self, table: SideBySide | None, only_places: bool, keep_place: bool) -> None:
        found, current = self.found, self.currentIndex()
        row, column, scrolled = current.row(), current.column(), self.verticalScrollBar().value()
        before = self.row
        found.beginResetModel()
        found.rows = [own for own in table.rows if own.place or not only_places] if table else []
        found.columns = table.columns if table else []
        witnesses = table.poem.witnesses if table else ()
        found.about = {own.siglum: tr(", ").join(filter(None, own[1:])) for own in witnesses}
        found.endResetModel()
        self._fit()
        if keep_place and before:
            same = [
                at for at, own in enumerate(found.rows) if _whereabouts(own) == _whereabouts(before)
            ]
            row = min(same or range(len(found.rows)), key=lambda at: abs(at - row), default=0)
            self.updateGeometries()
            self.verticalScrollBar().setValue(scrolled)
        else:
            row, column = next((at for at, own in enumerate(found.rows) if own.place), 0), 0
            self.scrollToTop()
        self.setCurrentIndex(found.index(row, min(column, len(found.columns) - 1)))
        self.moved.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys, current = Qt.Key, self.currentIndex()
        if event.text().isdecimal():  # also in Persian's and Urdu's digits
            if not event.isAutoRepeat() and int(event.text()) + 1 < len(self.found.columns):
                self.taken.emit(int(event.text()) + 1)
        elif event.key() in (keys.Key_Return, keys.Key_Enter):
            self.taken.emit(current.column())
        elif event.key() in (keys.Key_Up, keys.Key_Down):
            step = 1 if event.key() == keys.Key_Down else -1
            ahead = range(current.row() + step, len(self.found.rows) if step > 0 else -1, step)
            row = next((at for at in ahead if self.found.rows[at].place), current.row())
            self.setCurrentIndex(self.found.index(row, current.column()))
        else:
            super().keyPressEvent(event)

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self.viewport().update()
        self.moved.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        width = max(_NARROWEST, self.viewport().width() // max(len(self.found.columns), 1))
        self.horizontalHeader().setDefaultSectionSize(width)
        metrics, room = QFontMetricsF(self.verse_font), width - 2 * _PADDING - 12
        small = QFontMetricsF(pixel_font(INTERFACE, 11))

        def height(row: Row, cell: Cell) -> float:
            texts = _shown(row, cell)[: 2 * _LONGEST].split("\n")
            lines = sum(max(ceil(metrics.horizontalAdvance(text) / room), 1) for text in texts)
            under = max(ceil(small.horizontalAdvance(verdicts(cell)) / room), 1) * bool(row.place)
            return lines * metrics.lineSpacing() + under * _VERDICT + _PADDING

        for at, row in enumerate(self.found.rows):
            self.setRowHeight(at, ceil(max(height(row, c) for c in row.cells.values())))


class _Painter(QStyledItemDelegate):
    def __init__(self, view: WitnessTable) -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, theme, box = self._view, self._view.theme, QRectF(option.rect)
        row, cell = view.found.rows[index.row()], view.found.cell(index)
        painter.save()
        painter.setClipRect(box)
        if index.row() == view.currentIndex().row():
            painter.fillRect(box, QColor(theme.panel))
        painter.setPen(QColor(theme.rule))
        painter.drawLine(option.rect.bottomLeft(), option.rect.bottomRight())
        if view.found.columns[index.column()] == EDITION:
            painter.drawLine(option.rect.topLeft(), option.rect.bottomLeft())
        if index == view.currentIndex():
            painter.setPen(QColor(theme.accent))
            painter.drawRect(box.adjusted(1, 1, -2, -2))
        inner = box.adjusted(_PADDING, _PADDING / 2, -_PADDING, -_PADDING / 2)
        if row.place and cell.judgement:
            is_broken = "broken" in (*cell.judgement[:2], cell.if_taken)
            is_sound = cell.judgement.meter == "fits" and cell.if_taken in (None, "fits")
            painter.setPen(
                QColor(theme.fault if is_broken else theme.muted if is_sound else theme.caution)
            )
            painter.setFont(pixel_font(INTERFACE, 11))
            flags = RIGHT & ~Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignBottom
            painter.drawText(inner, verdicts(cell), QTextOption(flags))
        document = QTextDocument(defaultFont=view.verse_font, documentMargin=0)
        document.setHtml(_as_html(row, cell, theme))
        document.setTextWidth(inner.width())
        painter.translate(inner.topLeft())
        document.drawContents(painter)
        painter.restore()


def _shown(row: Row, cell: Cell) -> str:
    is_order = row.place is not None and row.place.kind == "order"
    return in_digits(cell.text.replace(" ", "، "), "fa") if is_order else for_display(cell.text)


def _as_html(row: Row, cell: Cell, theme: Theme) -> str:
    """The words at issue are green where the text has them, and amber where it has others."""
    text, of_words = _shown(row, cell), row.place is None or row.place.kind == "words"
    start, end = cell.span or (0, len(text))
    parts = text[:start][-_LONGEST:], text[start:end][: 2 * _LONGEST], text[end:][:_LONGEST]
    before, words, after = (escape(part).replace("\n", "<br>") for part in parts)
    if not text:
        small = f"font-family: {INTERFACE}; font-size: 13px"
        words = "–" if of_words else f'<span style="{small}">{escape(tr("lacking"))}</span>'
    elif not words.strip() and not cell.in_text:
        words += "\u2003"  # where it lacks words that the text has
    if cell.span or not (of_words or cell.in_text):
        shade = theme.radif if cell.in_text else theme.found
        words = f'<span style="background: {shade}">{words}</span>'
    colour = theme.ink if row.place else theme.muted
    return f'<p dir="rtl" style="color: {colour}; white-space: pre-wrap">{before}{words}{after}</p>'
