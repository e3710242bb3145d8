"""Lists of suggestions: whole lines one under another, or words side by side."""

from html import escape

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QResizeEvent, QTextDocument
from PySide6.QtWidgets import (
    QLabel,
    QListView,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QVBoxLayout,
    QWidget,
)

from poetstudio.compose.offers import Offer
from poetstudio.gui.common.fonts import NASTALIQ, Typeface
from poetstudio.gui.common.theme import Theme

_OFFER = Qt.ItemDataRole.UserRole
_MARKED = Qt.ItemDataRole.UserRole + 1
_PADDING = 28  # pixels beside an item's text
_STYLE = """
QListWidget {{ background: transparent; border: none; outline: none; }}
QListWidget::item {{ background: {paper}; border-radius: 7px; padding: 0 8px; }}
QListWidget::item:hover, QListWidget::item:selected {{ background: {selection}; color: {ink}; }}
QListWidget::item:focus {{ border: 1px solid {accent}; }}
QLabel {{ color: {muted}; font-size: 12px; font-weight: bold; }}
"""


class _Marking(QStyledItemDelegate):
    """Draws the words that a repair has changed in another colour, and underlined."""

    accent = ""

    def paint(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
        if not (marked := index.data(_MARKED)):
            super().paint(painter, option, index)
            return
        blank = QStyleOptionViewItem(option)
        self.initStyleOption(blank, index)
        blank.text = ""
        option.widget.style().drawControl(
            QStyle.ControlElement.CE_ItemViewItem, blank, painter, option.widget
        )
        ink = index.data(Qt.ItemDataRole.ForegroundRole).color().name()
        page = QTextDocument()
        page.setDocumentMargin(0)
        page.setDefaultFont(blank.font)
        page.setDefaultStyleSheet(f"p {{ color: {ink}; }} u {{ color: {self.accent}; }}")
        page.setHtml(f'<p dir="{"rtl" if option.widget.isRightToLeft() else "ltr"}">{marked}</p>')
        page.setTextWidth(option.rect.width() - _PADDING + 6)
        painter.save()
        top = option.rect.center().y() - page.size().height() / 2
        painter.translate(option.rect.left() + _PADDING / 2 - 3, top)
        page.drawContents(painter)
        painter.restore()


def _marked(offer: Offer) -> str:
    html, done = "", 0
    for start, end in offer.changed:
        html += f"{escape(offer.words[done:start])}<u>{escape(offer.words[start:end])}</u>"
        done = end
    return (html + escape(offer.words[done:])).replace("\n", "<br>")


class _List(QListWidget):
    """As tall as its items, so that the whole panel scrolls as one."""

    picked = Signal(QListWidgetItem)

    def fit(self) -> None:
        # Qt's own measure leaves out the padding, and would cut off a line that only just wraps.
        room = QRect(0, 0, self.viewport().width() - _PADDING, 0)
        for item in map(self.item, range(self.count() if self.wordWrap() else 0)):
            text = self.fontMetrics().boundingRect(room, Qt.TextFlag.TextWordWrap, item.text())
            item.setSizeHint(QSize(room.width(), text.height() + 4))
        self.doItemsLayout()
        if last := self.item(self.count() - 1):
            self.setFixedHeight(self.visualItemRect(last).bottom() + 2 * self.spacing() + 1)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentItem():
            self.picked.emit(self.currentItem())
        else:
            super().keyPressEvent(event)


class SuggestionList(QWidget):
    """Hidden while it is empty."""

    picked = Signal(object)

    def __init__(self, title: str, words: bool) -> None:
        super().__init__()
        self.offers: list[Offer] = []
        self.heading, self.list = QLabel(), _List()
        self._marking = _Marking(self)
        self.list.setItemDelegate(self._marking)
        self.list.setSpacing(2)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setAutoScroll(False)
        self.list.setResizeMode(QListView.ResizeMode.Adjust)
        self.list.setTextElideMode(Qt.TextElideMode.ElideNone)
        if words:
            self.list.setFlow(QListView.Flow.LeftToRight)
            self.list.setWrapping(True)
        else:
            self.list.setWordWrap(True)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 8, 0, 0)
        column.setSpacing(4)
        column.addWidget(self.heading)
        column.addWidget(self.list)
        self._words = words
        self.list.itemClicked.connect(self._pick)
        self.list.picked.connect(self._pick)
        self.retitle(title)
        self.hide()

    def retitle(self, title: str) -> None:
        self.heading.setText(title.upper())
        self.list.setAccessibleName(title)

    def apply_theme(self, theme: Theme) -> None:
        self._marking.accent = theme.accent
        self.setStyleSheet(_STYLE.format_map(theme._asdict()))

    def clear(self) -> None:
        self.offers = []
        self.list.clear()
        self.hide()

    def add(self, offer: Offer, typeface: Typeface, colour: str, tip: str) -> None:
        self.list.setFont(typeface.font)
        item = QListWidgetItem(offer.words, self.list)
        item.setData(_OFFER, len(self.offers))
        item.setData(_MARKED, _marked(offer) if offer.changed else "")
        item.setForeground(QColor(colour))
        item.setToolTip(tip)
        if self._words:
            width = self.list.fontMetrics().horizontalAdvance(offer.words) + 26
            item.setSizeHint(
                QSize(width, round(typeface.size * (2.6 if typeface.family == NASTALIQ else 1.9)))
            )
            item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
        self.offers.append(offer)
        self.show()
        self.list.fit()

    def _pick(self, item: QListWidgetItem) -> None:
        self.picked.emit(self.offers[item.data(_OFFER)])
