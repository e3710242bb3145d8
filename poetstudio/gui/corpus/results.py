"""The list of lines or poems that were found. It fetches more as it is scrolled."""

from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import Any

from PySide6.QtCore import (
    QAbstractListModel,
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    QSignalBlocker,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QPainter, QTextOption
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem
from sqlite_utils import Database

from poetstudio.corpus.search import Hit, Query, browse, count_hits
from poetstudio.documents.poem import BOOK_SEPARATOR
from poetstudio.documents.typesetting import for_display
from poetstudio.gui.common.fonts import INTERFACE, pixel_font, typeface_for
from poetstudio.gui.common.theme import LIGHT
from poetstudio.gui.common.widgets import RIGHT
from poetstudio.gui.common.worker import Tools, Worker
from poetstudio.gui.verse.geometry import RowGeometry
from poetstudio.gui.verse.lettering import lettering

Index = QModelIndex | QPersistentModelIndex
Finding = Callable[[Database], Iterator[Hit]]
Counting = Callable[[Database], int]

_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute | Qt.AlignmentFlag.AlignVCenter
_PAGE = 50
_NARROWEST = 300  # pixels: a hemistich
_NOTE = 17  # pixels for a line of a note
_ROOT = QModelIndex()
_CONTEXT = 22  # characters before a hit in a paragraph
_WIDE = 4000  # so that no line wraps


class Hits(QAbstractListModel):
    arrived = Signal()
    refused = Signal(str)

    def __init__(self, worker: Worker, topic: str, counter: Worker, parent: QListView) -> None:
        super().__init__(parent)
        self.hits: list[Hit] = []
        self.rest: Iterator[Hit] | None = None  # only the worker's thread advances it
        self.total: int | None = 0  # None while it is being counted
        self._worker, self._topic, self._counter = worker, topic, counter
        self._count: Counting = lambda _: 0
        self._fetching = False

    def load(self, find: Finding, count: Counting, at_least: int = 0) -> None:
        def first(tools: Tools) -> tuple[list[Hit], Iterator[Hit] | None]:
            return _page(find(tools.db), max(_PAGE, at_least))

        self._fetching, self._count = True, count
        self._counter.drop(f"{self._topic} total")
        self._worker.ask(self._topic, first, self._replace, self._refuse)

    def clear(self) -> None:
        self._worker.drop(self._topic)
        self._replace(([], None))

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.hits)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        return self.hits[index.row()].text if role == Qt.ItemDataRole.AccessibleTextRole else None

    def canFetchMore(self, parent: Index) -> bool:
        return self.rest is not None and not self._fetching

    def fetchMore(self, parent: Index) -> None:
        if (rest := self.rest) is not None and not self._fetching:
            self._fetching = True
            self._worker.ask(self._topic, lambda _: _page(rest, _PAGE), self._extend, self._refuse)

    def _replace(self, page: tuple[list[Hit], Iterator[Hit] | None]) -> None:
        self.beginResetModel()
        (self.hits, self.rest), self._fetching = page, False
        self.endResetModel()
        self._counter.drop(topic := f"{self._topic} total")
        self._take_total(None if self.rest else len(self.hits))
        if self.rest:  # on another thread, as the first count has to read the index
            count = self._count
            self._counter.ask(topic, lambda tools: count(tools.db), self._take_total)

    def _take_total(self, total: int | None) -> None:
        self.total = total
        self.arrived.emit()

    def _extend(self, page: tuple[list[Hit], Iterator[Hit] | None]) -> None:
        hits, self.rest = page
        self._fetching = False
        if hits:
            self.beginInsertRows(_ROOT, len(self.hits), len(self.hits) + len(hits) - 1)
            self.hits += hits
            self.endInsertRows()
        self.arrived.emit()

    def _refuse(self, cause: str) -> None:
        self._replace(([], None))
        self.refused.emit(cause)


def _page(hits: Iterator[Hit], size: int) -> tuple[list[Hit], Iterator[Hit] | None]:
    page = list(islice(hits, size + 1))  # one more, to learn whether any are left
    return page[:size], chain(page[size:], hits) if page[size:] else None


class HitList(QListView):
    chosen = Signal(object)

    def __init__(self, worker: Worker, topic: str, counter: Worker | None = None) -> None:
        super().__init__()
        self.theme = LIGHT
        self.long_notes = False  # whether each hit has room for two lines of them
        self.found = Hits(worker, topic, counter or worker, self)
        self._row = 0  # to stand on, once there are results
        self.setObjectName("page")
        self.setModel(self.found)
        self.setItemDelegate(_Painter(self))
        self.setMinimumWidth(_NARROWEST)
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.found.modelReset.connect(self._stand)

    @property
    def hit(self) -> Hit | None:
        row = self.currentIndex().row()
        return self.found.hits[row] if 0 <= row < len(self.found.hits) else None

    def search(self, query: Query, keep_place: bool = False) -> None:
        self.load(lambda db: browse(db, query), lambda db: count_hits(db, query), keep_place)

    def load(self, find: Finding, count: Counting, keep_place: bool = False) -> None:
        self._row = max(0, self.currentIndex().row()) if keep_place else 0
        self.found.load(find, count, self._row + _PAGE)

    def step(self, rows: int) -> None:
        """Moves to the nearest hit that way that is in another poem."""
        hits, row = self.found.hits, self.currentIndex().row()
        while self.hit and 0 <= row < len(hits) and hits[row].poem == self.hit.poem:
            row += rows
        if 0 <= row < len(hits):
            self.setCurrentIndex(self.found.index(row))
        if row + 2 >= len(hits):
            self.found.fetchMore(_ROOT)

    def clear(self) -> None:
        """The poem that is open stays so."""
        with QSignalBlocker(self):
            self.found.clear()

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if self.hit:
            self.chosen.emit(self.hit)

    def _stand(self) -> None:
        if self.found.hits:
            self.setCurrentIndex(self.found.index(min(self._row, len(self.found.hits) - 1)))
        else:
            self.chosen.emit(None)


class _Painter(QStyledItemDelegate):
    """A hit with the other half of its couplet, and under them where it is from."""

    def __init__(self, view: HitList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(200, 94 + 2 * _NOTE * self._view.long_notes)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        hit, theme, box = self._view.found.hits[index.row()], self._view.theme, QRectF(option.rect)
        painter.save()
        painter.setClipRect(box)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(box, QColor(theme.selection))
        painter.setPen(QColor(theme.rule))
        painter.drawLine(option.rect.bottomLeft(), option.rect.bottomRight())
        painter.setFont(pixel_font(INTERFACE, 11))
        foot = QRectF(box.left() + 12, box.bottom() - 26, box.width() - 26, 22)
        painter.setPen(QColor(theme.caution))
        note = " ".join(hit.note[:300].split())
        if (
            painter.fontMetrics().horizontalAdvance(note) > foot.width() / 2
            and self._view.long_notes
        ):
            own = QRectF(foot.left(), foot.top() - 2 * _NOTE, foot.width(), 2 * _NOTE + 2)
            painter.drawText(own, Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignVCenter, note)
            note = ""
        note = painter.fontMetrics().elidedText(
            note, Qt.TextElideMode.ElideRight, int(foot.width())
        )
        painter.drawText(foot, _LEFT, note)
        foot.setLeft(foot.left() + painter.fontMetrics().horizontalAdvance(note) + 8)
        origin = BOOK_SEPARATOR.join(dict.fromkeys(filter(None, (hit.poet, hit.book, hit.title))))
        origin = painter.fontMetrics().elidedText(
            origin, Qt.TextElideMode.ElideMiddle, int(foot.width())
        )
        backward = QTextOption(RIGHT)
        backward.setTextDirection(Qt.LayoutDirection.RightToLeft)
        backward.setWrapMode(QTextOption.WrapMode.NoWrap)
        painter.setPen(QColor(theme.muted))
        painter.drawText(foot, origin, backward)
        skipped = max(0, hit.spans[0][0] - _CONTEXT) if hit.spans and len(hit.text) > 60 else 0
        ellipsis = "…" if skipped else ""
        text = ellipsis + hit.text[skipped : skipped + 120]
        shift = len(ellipsis) - skipped
        spans = [
            (start + shift, end + shift) for start, end in hit.spans if end + shift <= len(text)
        ]
        lines = [
            (hit.before, [], theme.muted),
            (text, spans, theme.ink),
            (hit.after, [], theme.muted),
        ]
        painter.translate(box.right() - 14 - _WIDE, box.top() + 6)
        for words, found, colour in (line for line in lines if line[0]):
            letters = lettering(
                for_display(words[:121]),
                (),
                RowGeometry(typeface_for(hit.lang, "naskh", 18), _WIDE, 0),
            )
            letters.highlight(painter, found, theme.found)
            letters.draw(painter, colour, colour)
            painter.translate(0, 29)
        painter.restore()
