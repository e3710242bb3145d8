"""The page that the poet writes on."""

from collections.abc import Iterator
from typing import Any

from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QHelpEvent,
    QInputMethodEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QToolTip

from poetstudio.documents.pasting import check_lines, parted
from poetstudio.errors import InputError
from poetstudio.gui.common.context import AppContext
from poetstudio.gui.common.fonts import typeface_for
from poetstudio.gui.common.half_space import is_half_space
from poetstudio.gui.common.locale import usual_lang
from poetstudio.gui.common.positions import code_points, utf16_length
from poetstudio.gui.common.widgets import plain_copy
from poetstudio.gui.editor.layout import VerseLayout
from poetstudio.gui.editor.live import LiveScan
from poetstudio.gui.editor.page import Page, PageRow
from poetstudio.gui.editor.tooltips import tooltip
from poetstudio.gui.verse.geometry import verse_option
from poetstudio.gui.verse.notation import scanned_halves
from poetstudio.notebook.manuscript import Choices, DraftPoem, Manuscript
from poetstudio.notebook.rows import which_half
from poetstudio.notebook.versions import LEAST_LARGE_DELETION
from poetstudio.prosody.scansion import PoemScansion, Scansion
from poetstudio.script.letters import ZWNJ
from poetstudio.script.poems import MAX_POEM_LINES
from poetstudio.script.search import SearchPhrase
from poetstudio.translation import tr

_KEEP = QTextCursor.MoveMode.KeepAnchor
_NOTCH = 120  # of a mouse wheel, in Qt's units


class Editor(QPlainTextEdit):
    edited = Signal()  # the text has changed
    deleting = Signal()  # words have gone from the page, and are still in `manuscript`
    chosen = Signal()  # a poem's language or meter, a word's reading or an alternative has been set
    menu_wanted = Signal(QPoint)  # for the word at the caret, at this point of the screen

    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self._context = context
        self.setObjectName("page")
        self.setAccessibleName(tr("Verse"))
        self.setLayoutDirection(Qt.LayoutDirection.LeftToRight)  # the page is the same in all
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
        self.page = Page(self.manuscript, self.live, self._layout)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # Always there, or the verse would shift sideways when it came.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        bar = self.verticalScrollBar()
        bar.setEnabled(False)  # which hides its handle
        bar.rangeChanged.connect(lambda least, most: bar.setEnabled(most > least))
        self._typed_row: int | None = None
        self._loading = False
        self._wheel = 0
        self._settling = QTimer(self, singleShot=True, interval=0)
        self._settling.timeout.connect(self._follow)
        document.contentsChange.connect(self._mirror)
        self.cursorPositionChanged.connect(self._settling.start)
        bar.valueChanged.connect(lambda: self._settling.start())
        # An edit can change the pairing and the margins of every row, so all are repainted.
        self.updateRequest.connect(self._repaint)
        self.live.scanned.connect(self._repaint)
        self.live.reshaped.connect(self._refresh)
        context.preferences_changed.connect(self.apply_theme)
        self.apply_theme()

    def apply_theme(self) -> None:
        preferences = self._layout.preferences = self._context.preferences
        self.page.theme = self._context.theme
        self.document().setDefaultFont(typeface_for("fa", "naskh", preferences.size).font)
        self._refresh()

    def load(self, text: str, stored: dict[str, Any]) -> None:
        """Starts afresh with this text, exactly as it is. `stored` is as `Manuscript` has it."""
        self.manuscript.forget_pins()
        self.manuscript.alternatives.clear()
        self._loading = True
        self.setPlainText(text)
        self._loading = False
        self.manuscript.restore(stored)
        self._note_typing(None)
        self._refresh()

    def replace_all(self, text: str, stored: dict[str, Any]) -> None:
        """As one step, which can be undone."""
        cursor = QTextCursor(self.document())
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.insertText(text)
        self.manuscript.restore(stored)
        self.select(0, 0, 0)
        self._refresh()

    def poem(self) -> DraftPoem:
        return self.manuscript.poem_for_caret(self.textCursor().blockNumber())

    def scansion(self) -> Scansion | None:
        """The last scan of the hemistich at the caret, or of the one just finished above it."""
        number, offset = self._place_in_verse()
        last = self.live.of_row(self.manuscript.rows[number])
        return last and last.lines[which_half(scanned_halves(*last), offset)]

    def choose(self, choices: Choices) -> None:
        self.manuscript.choose(self.poem().numbers, choices)
        self.follow_choice()

    def pin(self, number: int, start: int, end: int, reading: str) -> None:
        self.manuscript.pin(number, start, end, reading)
        self.follow_choice()

    def scanned_poem(self) -> PoemScansion | None:
        """The scan of the poem at the caret, if there is one of its text as it now stands."""
        poem = self.poem()
        scanned = self.live.of_poem(poem)
        fresh = scanned and tuple(line.text for line in scanned.lines) == poem.lines
        return scanned if fresh else None

    def select_in_line(self, start: int, end: int) -> None:
        """Selects a span of the hemistich that `scansion` gives."""
        number, offset = self._place_in_verse()
        if halves := self.manuscript.rows[number].halves:
            half = halves[which_half(halves, offset)]
            self.select(number, half.start + start, half.start + end)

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
        self.page.sought = phrase
        self._repaint()

    def copy_vowelled(self) -> None:
        numbers, rows = self.selected_rows(), self.manuscript.rows

        def copy(texts: dict[int, str]) -> None:
            lines = (texts.get(number, rows[number].text) for number in numbers)
            QApplication.clipboard().setText("\n".join(lines))
            self._context.say(tr("Copied with vowels."))

        self._follow()
        self.live.fetch_vowelled(numbers, copy)

    def write_vowels(self) -> None:
        self._follow()
        self.live.fetch_vowelled(self.selected_rows(), self.rewrite)

    def page_rows(self) -> Iterator[tuple[QTextBlock, float, PageRow]]:
        """The rows in view, each with its top."""
        caret = self.textCursor().blockNumber()
        for block, top in self._blocks():
            yield block, top, self.page.page_row(block.blockNumber(), block.blockNumber() == caret)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        revision, place = self.document().revision(), self.textCursor().position()
        if is_half_space(event):
            self.insertPlainText(ZWNJ)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.insertPlainText("\n")  # with Shift, Qt would put a line break inside the row
            self.ensureCursorVisible()
        else:
            super().keyPressEvent(event)
        wrote = event.text().isprintable() or event.text() in (ZWNJ, "\b", "\x7f")
        if revision != self.document().revision() and event.text() and wrote:
            self._note_typing(self.textCursor().blockNumber())
        if place != self.textCursor().position():
            self._show_marks()

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        super().inputMethodEvent(event)
        if event.commitString():
            self._note_typing(self.textCursor().blockNumber())

    def insertFromMimeData(self, source: QMimeData) -> None:
        if not source.hasText():
            return
        text = parted(source.text())
        try:
            check_lines(text, tr("The paste"))
        except InputError as error:
            self._context.say(str(error))
            return
        first = self.place_of(self.textCursor().selectionStart())[0]
        self.insertPlainText(text)
        self._note_typing(None)
        self.ensureCursorVisible()
        lines = text.rstrip("\n").split("\n")
        rows = self.manuscript.rows[first : first + len(lines)]
        # Only whole pasted lines are cut, and not so many that the marks would have to wait.
        if len(lines) <= MAX_POEM_LINES and lines == [row.text for row in rows]:
            self.live.fetch_cut(lines, lambda cut: self._recut(first, lines, cut))

    def createMimeDataFromSelection(self) -> QMimeData:
        return plain_copy(self.textCursor())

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
                for flag in self.page.flags_at(page_row, QPointF(event.pos()) - QPointF(0, top))
            ]
            QToolTip.showText(event.globalPos(), "".join(map(tooltip, flags)), self)
            return True
        return super().viewportEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, named = self.page.theme, None
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setClipRect(event.rect())
            if self.document().isEmpty():
                self.page.draw_welcome(painter)
            caret = self.getPaintContext().cursorPosition  # negative while it blinks off
            for block, top, page_row in self.page_rows():
                painter.save()
                painter.translate(0, top)
                self.page.draw_row(painter, page_row, self._selected(block))
                named = self.page.draw_margin(painter, page_row, named)
                if block.layout().preeditAreaText():
                    painter.setPen(QColor(theme.ink))
                    block.layout().draw(painter, QPointF())
                else:
                    page_row.letters.draw(painter, self.page.ink(page_row.number), theme.vowel)
                if caret >= 0 and block.contains(caret):
                    self._draw_caret(painter, page_row, self.place_of(caret)[1])
                painter.restore()

    def _draw_caret(self, painter: QPainter, page_row: PageRow, offset: int) -> None:
        line, x = page_row.letters.place(offset)
        geometry = page_row.letters.geometry
        top = geometry.baseline(line) - 0.78 * geometry.typeface.above
        bottom = geometry.baseline(line) + 0.42 * geometry.typeface.size
        bar = QRectF(round(x) - 1, top, 2, bottom - top)
        painter.fillRect(bar, QColor(self.page.theme.accent))

    def _blocks(self) -> Iterator[tuple[QTextBlock, float]]:
        block, top = self.firstVisibleBlock(), self.contentOffset().y()
        while block.isValid() and top < self.viewport().height():
            height = self._layout.blockBoundingRect(block).height()
            yield block, top
            block, top = block.next(), top + height

    def _selected(self, block: QTextBlock) -> tuple[int, int] | None:
        cursor = self.textCursor()
        start = max(cursor.selectionStart() - block.position(), 0)
        end = min(cursor.selectionEnd() - block.position(), block.length() - 1)
        if start >= end:
            return None
        return code_points(block.text(), start), code_points(block.text(), end)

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

    def _place_in_verse(self) -> tuple[int, int]:
        """The caret's row and offset; on a blank row, the end of the poem's verse above it."""
        number, offset = self.caret()
        if self.manuscript.rows[number].is_blank and (poem := self.poem()).lines:
            above = poem.places(min(number, poem.numbers[-1])).stop
            number = poem.row_of(max(above - 1, 0))
            return number, len(self.manuscript.rows[number].text)
        return number, offset

    def _note_typing(self, number: int | None) -> None:
        self._typed_row = number
        self.live.typed(number)

    def follow_choice(self) -> None:
        """The poet has settled something in the manuscript."""
        self._note_typing(None)
        self.live.edited()
        self._refresh()
        self.chosen.emit()

    def _show_marks(self) -> None:
        """Qt scrolls only as far as the caret, which would leave its line's marks cut off."""
        bar, room = self.verticalScrollBar(), self._layout.preferences.size
        self._layout.announce_size()  # heights have changed, and with them the bar's range
        while self.cursorRect().bottom() + room > self.viewport().height():
            if bar.value() == bar.maximum() or self.cursorRect().top() < room:
                break
            bar.setValue(bar.value() + 1)

    def selected_rows(self) -> range:
        """The selected rows, or else the poem at the caret."""
        cursor = self.textCursor()
        if not cursor.hasSelection():
            return self.poem().numbers
        first, last = cursor.selectionStart(), cursor.selectionEnd() - 1
        return range(self.place_of(first)[0], self.place_of(last)[0] + 1)

    def rewrite(self, texts: dict[int, str]) -> None:
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        for number, text in texts.items():
            block = self.document().findBlockByNumber(number)
            if text != block.text():
                cursor.setPosition(block.position())
                cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, _KEEP)
                cursor.insertText(text)
        cursor.endEditBlock()

    def _recut(self, first: int, lines: list[str], cut: list[str]) -> None:
        """An undo step of its own, so that the poet can refuse the cuts and keep the paste."""
        if cut != lines:
            cursor = QTextCursor(self.document().findBlockByNumber(first))
            cursor.setPosition(cursor.position() + utf16_length("\n".join(lines)), _KEEP)
            cursor.insertText("\n".join(cut))
            self._context.say(tr("The paste was cut by its meter and rhyme. Undo joins it again."))

    def _mirror(self, position: int, removed: int, added: int) -> None:
        """Brings the manuscript up to date, reading only the rows that the change touched."""
        document = self.document()
        first = document.findBlock(position)
        last = document.findBlock(min(position + added, document.characterCount() - 1))
        cursor = QTextCursor(first)
        cursor.setPosition(last.position() + last.length() - 1, _KEEP)
        stop = last.blockNumber() + 1 - (document.blockCount() - len(self.manuscript.rows))
        texts = cursor.selectedText().split("\u2029")
        if removed >= LEAST_LARGE_DELETION and not self._loading:
            self.deleting.emit()
        if self.manuscript.replace(first.blockNumber(), stop, texts):
            self.live.edited()
            self._settling.start()
            self.edited.emit()

    def _follow(self) -> None:
        cursor = self.textCursor()
        if cursor.blockNumber() != self._typed_row:
            self._typed_row = None
        first = self.firstVisibleBlock().blockNumber()
        # A page more each way, so that scrolling finds its marks ready.
        count = len(list(self._blocks()))
        visible = range(max(first - count, 0), first + 2 * count)
        typing = self._typed_row is not None and cursor.atBlockEnd()
        self.live.follow(visible, cursor.blockNumber(), typing)

    def _refresh(self) -> None:
        self._layout.announce_size()
        self._settling.start()
        self._repaint()

    def _repaint(self) -> None:
        self.viewport().update()
