"""The page that the poet writes on: its text, and what changes it."""

from typing import Any

from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtGui import QInputMethodEvent, QKeyEvent, QTextCursor
from PySide6.QtWidgets import QApplication

from poetstudio.documents.pasting import check_lines, parted
from poetstudio.errors import InputError
from poetstudio.gui.common.context import AppContext
from poetstudio.gui.common.half_space import is_half_space
from poetstudio.gui.common.locale import usual_lang
from poetstudio.gui.common.positions import utf16_length
from poetstudio.gui.common.widgets import plain_copy
from poetstudio.gui.editor.arrows import arrow_move
from poetstudio.gui.editor.view import PageView
from poetstudio.gui.verse.notation import scanned_halves
from poetstudio.notebook.draft_poem import DraftPoem, Habit
from poetstudio.notebook.manuscript import Choices
from poetstudio.notebook.rows import which_half
from poetstudio.notebook.versions import LEAST_LARGE_DELETION
from poetstudio.prosody.scansion import PoemScansion, Scansion
from poetstudio.script.edits import changed_span
from poetstudio.script.letters import ZWNJ
from poetstudio.script.poems import MAX_POEM_LINES
from poetstudio.translation import tr

_KEEP = QTextCursor.MoveMode.KeepAnchor


class Editor(PageView):
    edited = Signal()  # the text has changed
    moved = Signal()  # the text, the caret or the selection has changed, and all can be read
    deleting = Signal()  # words have gone from the page, and are still in `manuscript`
    chosen = Signal()  # a poem's language or meter, a word's reading or an alternative has been set

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._typed_row: int | None = None
        self._loading = False
        self._settling.timeout.connect(self._follow)
        self.chosen.connect(self._refresh)
        self.document().contentsChange.connect(self._mirror)
        for signal in (self.edited, self.cursorPositionChanged, self.selectionChanged):
            signal.connect(self._announce_move)

    def load(self, text: str, stored: dict[str, Any]) -> None:
        """Starts afresh with this text, exactly as it is. `stored` is as `Manuscript` has it."""
        # A blank page expects the language and the script of the poem that has just been left.
        left = self.poem()
        self.manuscript.expect(Habit(usual_lang()) if text else Habit(left.lang, left.script))
        self.manuscript.forget_pins()
        self.manuscript.alternatives.clear()
        self._loading = True
        self.setPlainText(text)
        self._loading = False
        self.manuscript.restore(stored)
        self._note_typing(None)
        self._refresh()
        self.moved.emit()

    def replace_all(self, text: str, stored: dict[str, Any]) -> None:
        """As one step, which can be undone."""
        cursor = QTextCursor(self.document())
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.insertText(text)
        self.manuscript.restore(stored)
        self.select(0, 0, 0)
        self._refresh()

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

    def poem(self) -> DraftPoem:
        return self.manuscript.poem_for_caret(self.textCursor().blockNumber())

    def selected_rows(self) -> range:
        """The selected rows, or else the poem at the caret."""
        cursor = self.textCursor()
        if not cursor.hasSelection():
            return self.poem().numbers
        first, last = cursor.selectionStart(), cursor.selectionEnd() - 1
        return range(self.place_of(first)[0], self.place_of(last)[0] + 1)

    def scansion(self) -> Scansion | None:
        """The last scan of the hemistich at the caret, or of the one just finished above it."""
        number, offset = self._place_in_verse()
        last = self.live.of_row(self.manuscript.rows[number])
        return last and last.lines[which_half(scanned_halves(*last), offset)]

    def scanned_poem(self) -> PoemScansion | None:
        """The scan of the poem at the caret, if there is one of its text as it now stands."""
        return self.live.of_poem(self.poem(), fresh=True)

    def select_in_line(self, start: int, end: int) -> None:
        """Selects a span of the hemistich that `scansion` gives."""
        number, offset = self._place_in_verse()
        if halves := self.manuscript.rows[number].halves:
            half = halves[which_half(halves, offset)]
            self.select(number, half.start + start, half.start + end)

    def choose(self, choices: Choices) -> None:
        self.manuscript.choose(self.poem().numbers, choices)
        self.follow_choice()

    def pin(self, number: int, start: int, end: int, reading: str) -> None:
        self.manuscript.pin(number, start, end, reading)
        self.follow_choice()

    def follow_choice(self) -> None:
        """The poet has settled something in the manuscript."""
        self._note_typing(None)
        self.live.edited()
        self.chosen.emit()

    def copy_vowelled(self) -> None:
        numbers, rows = self.selected_rows(), self.manuscript.rows

        def copy(texts: dict[int, str]) -> None:
            lines = (texts.get(number, rows[number].text) for number in numbers)
            QApplication.clipboard().setText("\n".join(lines))
            self._context.say(tr("Copied with vowels."))

        self._follow()
        self.live.fetch_vowelled(numbers, copy)

    def write_vowels(self) -> None:
        if self.poem().script != "arabic" and not self.textCursor().hasSelection():
            self._context.say(tr("Devanagari and Roman letters show their vowels already."))
        self._follow()
        self.live.fetch_vowelled(self.selected_rows(), self.rewrite)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        revision, place = self.document().revision(), self.textCursor().position()
        if is_half_space(event):
            self.insertPlainText(ZWNJ)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.insertPlainText("\n")  # with Shift, Qt would put a line break inside the row
            self.ensureCursorVisible()
        elif move := arrow_move(event, self.textCursor()):
            self.moveCursor(*move)
        else:
            super().keyPressEvent(event)
        wrote = event.text().isprintable() or event.text() in (ZWNJ, "\b", "\x7f")
        if revision != self.document().revision() and event.text() and wrote:
            self._note_typing(self.textCursor().blockNumber())
        if place != self.textCursor().position():
            self._show_marks()
        self._follow()  # now, so that the scanner works while the letter is painted

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        super().inputMethodEvent(event)
        if event.commitString():
            self._note_typing(self.textCursor().blockNumber())
        self._refresh()  # a word that is being composed may change its row's height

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
            # Qt reports a whole row as replaced at each key.
            old = "\n".join(row.text for row in self.manuscript.rows[first.blockNumber() : stop])
            start, end, _ = changed_span(old, "\n".join(texts))
            if end - start >= LEAST_LARGE_DELETION:
                self.deleting.emit()
        if self.manuscript.replace(first.blockNumber(), stop, texts):
            self.live.edited()
            self._settling.start()
            self.edited.emit()

    def _announce_move(self) -> None:
        if not self._loading:  # while it sets a new text, Qt has no caret
            self.moved.emit()

    def _follow(self) -> None:
        cursor = self.textCursor()
        if cursor.blockNumber() != self._typed_row:
            self._typed_row = None
        first = self.firstVisibleBlock().blockNumber()
        # A page more each way, so that scrolling finds its marks ready.
        count = len(self.page_rows())
        visible = range(max(first - count, 0), first + 2 * count)
        typing = self._typed_row is not None and cursor.atBlockEnd()
        self.live.follow(visible, cursor.blockNumber(), typing)
