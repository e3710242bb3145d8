"""The page as it is seen and pointed at: painting, scrolling, the mouse and the caret's place."""

from collections.abc import Iterator
from itertools import zip_longest

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QHelpEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QWheelEvent,
)
from PySide6.QtWidgets import QPlainTextEdit, QToolTip

from poetstudio.gui.common.context import AppContext
from poetstudio.gui.common.fonts import typeface_for
from poetstudio.gui.common.locale import usual_lang
from poetstudio.gui.common.positions import code_points, utf16_length
from poetstudio.gui.editor.layout import VerseLayout
from poetstudio.gui.editor.live import LiveScan
from poetstudio.gui.editor.page import Page, PageRow
from poetstudio.gui.editor.painting import RowPainter, flags_at
from poetstudio.gui.editor.tooltips import tooltip
from poetstudio.gui.verse.geometry import verse_option
from poetstudio.notebook.manuscript import Manuscript
from poetstudio.script.search import SearchPhrase
from poetstudio.translation import tr

_KEEP = QTextCursor.MoveMode.KeepAnchor
_NOTCH = 120  # of a mouse wheel, in Qt's units
_ABOVE, _BELOW = 1.8, 0.6  # ems by which a row's drawing may reach into its neighbours


class PageView(QPlainTextEdit):
    menu_wanted = Signal(QPoint)  # for the word at the caret, at this point of the screen

    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self._context = context
        self.setObjectName("page")
        self.setAccessibleName(tr("Verse"))
        self.setLayoutDirection(Qt.LayoutDirection.LeftToRight)  # in a mirrored window too
        self.manuscript = Manuscript(usual_lang())
        self.live = LiveScan(context, self.manuscript, self)
        document = QTextDocument(self)
        document.setDocumentMargin(0)
        document.clearUndoRedoStacks()  # Qt counts the margin as an edit
        document.setModified(False)
        self._layout = VerseLayout(document, self.manuscript)
        document.setDocumentLayout(self._layout)
        self.setDocument(document)
        document.setDefaultTextOption(verse_option())
        self._page = Page(self.manuscript, self.live, self._layout)
        self._shown: list[tuple[QTextBlock, float, PageRow]] = []
        self._rooms: list[tuple[QRect, PageRow]] = []
        self._shown_for: object = None
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # Always there, or the verse would shift sideways when it came.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        bar = self.verticalScrollBar()
        bar.setEnabled(False)  # which hides its handle
        bar.rangeChanged.connect(lambda least, most: bar.setEnabled(most > least))
        self._wheel = 0
        self._settling = QTimer(self, singleShot=True, interval=0)  # the view or the caret moved
        self.cursorPositionChanged.connect(self._settling.start)
        bar.valueChanged.connect(lambda: self._settling.start())
        self.live.scanned.connect(self.page_rows)
        self.live.reshaped.connect(self._refresh)
        context.preferences_changed.connect(self.apply_theme)
        self.apply_theme()

    def apply_theme(self) -> None:
        preferences = self._layout.preferences = self._context.preferences
        self.document().setDefaultFont(typeface_for("fa", "naskh", preferences.size).font)
        self._refresh()

    def caret(self) -> tuple[int, int]:
        """The caret's row, and its offset there in code points."""
        return self.place_of(self.textCursor().position())

    def place_of(self, position: int) -> tuple[int, int]:
        block = self.document().findBlock(position)
        return block.blockNumber(), code_points(block.text(), position - block.position())

    def select(self, number: int, start: int, end: int) -> None:
        block = self.document().findBlockByNumber(min(number, self.blockCount() - 1))
        cursor = QTextCursor(block)
        cursor.setPosition(block.position() + utf16_length(block.text()[:start]))
        cursor.setPosition(block.position() + utf16_length(block.text()[:end]), _KEEP)
        self.setTextCursor(cursor)

    def show_matches(self, phrase: SearchPhrase | None) -> None:
        self._page.sought = phrase
        self.page_rows()

    def page_rows(self) -> list[tuple[QTextBlock, float, PageRow]]:
        """The rows in view, each with its top. Those that look otherwise now are painted again."""
        cursor, viewport = self.textCursor(), self.viewport()
        is_lit = self.getPaintContext().cursorPosition >= 0  # the caret blinks
        state = (
            (self.manuscript.revision, self.live.revision, self._page.sought),
            (self.firstVisibleBlock().blockNumber(), self.contentOffset(), viewport.size()),
            (cursor.position(), cursor.anchor(), is_lit),
        )
        if state != self._shown_for:
            rows = list(self._look(is_lit))
            rooms = [(self._room(block, top), page_row) for block, top, page_row in rows]
            for before, now in zip_longest(self._rooms, rooms):
                for room, _ in filter(None, (before, now)) if before != now else ():
                    viewport.update(room)
            self._shown, self._rooms, self._shown_for = rows, rooms, state
        return self._shown

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(self._on_line(event))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(self._on_line(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(self._on_line(event))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        super().mouseDoubleClickEvent(self._on_line(event))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Mouse:
            clicked = self.cursorForPosition(self._on_baseline(QPointF(event.pos())).toPoint())
            cursor = self.textCursor()
            if not cursor.selectionStart() <= clicked.position() <= cursor.selectionEnd():
                self.setTextCursor(clicked)
        self.menu_wanted.emit(event.globalPos())

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._wheel += event.angleDelta().y()  # a touchpad sends parts of a notch
            if steps := int(self._wheel / _NOTCH):
                self._wheel = 0
                self._context.zoom(steps)
        else:
            super().wheelEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._layout.width = self.viewport().width()
        super().resizeEvent(event)
        if event.size().height() <= self.cursorRect().bottom() < event.oldSize().height():
            self._show_marks()  # a strip has come over the caret
        self._settling.start()

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            flags = [
                flag
                for _, top, page_row in self.page_rows()
                for flag in flags_at(page_row, QPointF(event.pos()) - QPointF(0, top))
            ]
            QToolTip.showText(event.globalPos(), "".join(map(tooltip, flags)), self)
            return True
        return super().viewportEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        region, theme = event.region(), self._context.theme
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setClipRect(event.rect())
            rows = RowPainter(painter, theme, self._layout.preferences)
            for (block, top, page_row), (room, _) in zip(
                self.page_rows(), self._rooms, strict=True
            ):
                if not region.intersects(room):
                    continue
                painter.save()
                painter.translate(0, top)
                is_composed = bool(block.layout().preeditAreaText())  # by an input method
                rows.draw(page_row, with_letters=not is_composed)
                if is_composed:
                    painter.setPen(QColor(theme.ink))
                    block.layout().draw(painter, QPointF())
                painter.restore()
            if self.document().isEmpty():
                poem = self.manuscript.poem_at(0)
                rows.draw_invitation(self._layout.geometry(0), poem.lang, poem.script)

    def _look(self, is_lit: bool) -> Iterator[tuple[QTextBlock, float, PageRow]]:
        cursor, (caret, offset), named = self.textCursor(), self.caret(), None
        for block, top in self._blocks():
            number = block.blockNumber()
            page_row, named = self._page.page_row(number, number == caret, named)
            if number == caret and is_lit:
                page_row = page_row._replace(caret=offset)
            if cursor.hasSelection():
                page_row = page_row._replace(selected=_selected(cursor, block))
            yield block, top, page_row

    def _room(self, block: QTextBlock, top: float) -> QRect:
        """All that a row may draw in."""
        em, height = self._layout.preferences.size, self._layout.blockBoundingRect(block).height()
        above, below = round(top - _ABOVE * em), round(top + height + _BELOW * em)
        return QRect(0, above, self._layout.width, below - above)

    def _refresh(self) -> None:
        self._layout.announce_size()
        self._settling.start()
        self._shown_for = None
        self.viewport().update()

    def _blocks(self) -> Iterator[tuple[QTextBlock, float]]:
        block, top = self.firstVisibleBlock(), self.contentOffset().y()
        while block.isValid() and top < self.viewport().height():
            height = self._layout.blockBoundingRect(block).height()
            yield block, top
            block, top = block.next(), top + height

    def _on_line(self, event: QMouseEvent) -> QMouseEvent:
        buttons = event.button(), event.buttons(), event.modifiers()
        point = self._on_baseline(event.position())
        return QMouseEvent(event.type(), point, event.globalPosition(), *buttons)

    def _on_baseline(self, point: QPointF) -> QPointF:
        """Qt takes a click between lines, as on the marks, for one at the line's end."""
        for block, top in self._blocks():
            if top <= point.y() < top + self._layout.blockBoundingRect(block).height():
                geometry = self._layout.geometry(block.blockNumber())
                line = int((point.y() - top - geometry.top) / geometry.typeface.pitch)
                point.setY(top + geometry.baseline(min(max(line, 0), block.lineCount() - 1)))
                break
        return point

    def _show_marks(self) -> None:
        """Qt scrolls only as far as the caret, which would leave its line's marks cut off."""
        bar, room = self.verticalScrollBar(), self._layout.preferences.size
        self._layout.announce_size()  # heights have changed, and with them the bar's range
        while self.cursorRect().bottom() + room > self.viewport().height():
            if bar.value() == bar.maximum() or self.cursorRect().top() < room:
                break
            bar.setValue(bar.value() + 1)


def _selected(cursor: QTextCursor, block: QTextBlock) -> tuple[int, int] | None:
    start = max(cursor.selectionStart() - block.position(), 0)
    end = min(cursor.selectionEnd() - block.position(), block.length() - 1)
    if start >= end:
        return None
    return code_points(block.text(), start), code_points(block.text(), end)
