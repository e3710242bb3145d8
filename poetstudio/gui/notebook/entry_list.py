"""The list of poems: a name, and under it the date and tags."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QTextOption
from PySide6.QtWidgets import (
    QApplication,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from poetstudio.documents.typesetting import for_display
from poetstudio.gui.common import terms
from poetstudio.gui.common.context import AppContext
from poetstudio.gui.common.fonts import INTERFACE, pixel_font
from poetstudio.gui.common.locale import way_of
from poetstudio.gui.common.widgets import RIGHT
from poetstudio.notebook.library import Entry
from poetstudio.script.detect import detect_lang
from poetstudio.script.scripts import script_of
from poetstudio.translation import isolated, tr

Index = QModelIndex | QPersistentModelIndex

_ID = Qt.ItemDataRole.UserRole
_NAME_HEIGHT, _FACTS_HEIGHT = 36, 20  # pixels


class EntryList(QListWidget):
    opened = Signal(int)  # a draft's id
    reordered = Signal()
    deletion_wanted = Signal()

    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self.setObjectName("passage")
        self.setAccessibleName(tr("Your poems"))
        self.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.setUniformItemSizes(True)
        self.setItemDelegate(_Delegate(context, self))
        self.by_id: dict[int, Entry] = {}
        self.model().rowsMoved.connect(self.reordered)
        self.itemClicked.connect(self._click)

    @property
    def ids(self) -> list[int]:
        return [self.item(row).data(_ID) for row in range(self.count())]

    @property
    def chosen(self) -> list[Entry]:
        """The selected ones, in the list's order."""
        rows = sorted(index.row() for index in self.selectedIndexes())
        return [self.by_id[self.item(row).data(_ID)] for row in rows]

    def show_entries(self, entries: list[Entry], movable: bool) -> None:
        """The selection and the place stay."""
        modes = QListWidget.DragDropMode
        self.setDragDropMode(modes.InternalMove if movable else modes.NoDragDrop)
        selected, place = [entry.id for entry in self.chosen], self.verticalScrollBar().value()
        self.by_id = {entry.id: entry for entry in entries}
        self.blockSignals(True)
        if list(self.by_id) != self.ids:
            self.clear()
            for entry in entries:
                QListWidgetItem(self).setData(_ID, entry.id)
            self.choose(selected)
            self.doItemsLayout()
            self.verticalScrollBar().setValue(place)
        for row, entry in enumerate(entries):
            self.item(row).setText(entry.name)  # for screen readers, and for typing its start
        self.blockSignals(False)
        self.viewport().update()

    def choose(self, draft_ids: list[int]) -> None:
        wanted = set(draft_ids)
        rows = [row for row, own in enumerate(self.ids) if own in wanted]
        self.clearSelection()
        if rows:
            self.setCurrentRow(rows[0])
        for row in rows:
            self.item(row).setSelected(True)

    def move_chosen(self, step: int) -> None:
        """What dragging does, for the keyboard."""
        row, root = self.currentRow(), QModelIndex()
        if self.dragEnabled() and row >= 0 and 0 <= row + step < self.count():
            self.model().moveRow(root, row, root, row + step + (step > 0))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}.get(Qt.Key(event.key()))
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.chosen:
            self.opened.emit(self.chosen[0].id)
        elif event.key() == Qt.Key.Key_Delete:
            self.deletion_wanted.emit()
        elif step and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.move_chosen(step)
        else:
            super().keyPressEvent(event)

    def _click(self, item: QListWidgetItem) -> None:
        if not QApplication.keyboardModifiers() and len(self.selectedIndexes()) == 1:
            self.opened.emit(item.data(_ID))


class _Delegate(QStyledItemDelegate):
    def __init__(self, context: AppContext, entries: EntryList) -> None:
        super().__init__(entries)
        self._context, self._entries = context, entries

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, _NAME_HEIGHT + _FACTS_HEIGHT + 4)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry, theme, box = self._entries.by_id[index.data(_ID)], self._context.theme, option.rect
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(box, QColor(theme.selection))
        painter.setPen(QColor(theme.rule))
        painter.drawLine(box.bottomLeft(), box.bottomRight())
        name = for_display(entry.name) or tr("(emptied; it has earlier versions)")
        lang, script = detect_lang([entry.first_line, name]), script_of(name) or "arabic"
        painter.setFont(self._context.verse_font(lang, 16, script))
        upper = QRect(box.left() + 10, box.top(), box.width() - 20, _NAME_HEIGHT)
        _write(painter, upper, name, theme.ink, way_of(script))
        facts = [terms.day(entry.details.date), *map(isolated, entry.details.tags)]
        facts += [tr("finished")] * entry.details.finished
        painter.setFont(pixel_font(INTERFACE, 12))
        lower = QRect(upper.left(), upper.bottom(), upper.width(), _FACTS_HEIGHT)
        _write(painter, lower, "  |  ".join(facts), theme.muted, option.direction)
        painter.restore()


def _write(painter: QPainter, box: QRect, text: str, colour: str, way: Qt.LayoutDirection) -> None:
    option = QTextOption(RIGHT)
    option.setTextDirection(way)
    option.setWrapMode(QTextOption.WrapMode.NoWrap)
    painter.setPen(QColor(colour))
    shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, box.width())
    painter.drawText(box.toRectF().adjusted(0, -20, 0, 20), shown, option)  # Nastaliq is tall
