"""Where the panel's text comes from, and how accepted changes go back there."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtGui import QTextCursor, QTextDocument

from poetstudio.gui.common.positions import utf16_length
from poetstudio.gui.editor.editor import Editor
from poetstudio.normalize.changes import Edit

_KEEP = QTextCursor.MoveMode.KeepAnchor
_LONGEST_WORD = 100


class TextRange(NamedTuple):
    """A stretch of a document, in Qt's positions."""

    document: QTextDocument
    start: int
    end: int

    @classmethod
    def whole(cls, document: QTextDocument) -> "TextRange":
        return cls(document, 0, document.characterCount() - 1)

    @classmethod
    def selection_or_poem(cls, editor: Editor) -> "TextRange":
        """The selection, or else the poem at the caret."""
        document, cursor = editor.document(), editor.textCursor()
        if not cursor.hasSelection():
            numbers = editor.poem().numbers
            first, last = (document.findBlockByNumber(numbers[at]) for at in (0, -1))
            return cls(document, first.position(), last.position() + last.length() - 1)

        def parts_word(position: int) -> bool:
            sides = document.characterAt(position - 1), document.characterAt(position)
            return position > 0 and not any(side.isspace() for side in sides)

        # Half a number would be read as another number.
        start, end = cursor.selectionStart(), cursor.selectionEnd()
        for _ in range(_LONGEST_WORD):
            start, end = start - parts_word(start), end + parts_word(end)
        return cls(document, start, end)

    def cursor(self) -> QTextCursor:
        cursor = QTextCursor(self.document)
        cursor.setPosition(self.start)
        cursor.setPosition(self.end, _KEEP)
        return cursor

    def text(self) -> str:
        return self.cursor().selectedText().replace("\u2029", "\n")

    def edit(self, edits: Sequence[Edit]) -> "TextRange":
        """Makes the edits, which count code points in `text`, as one undo step."""
        text, cursor = self.text(), QTextCursor(self.document)
        done, position = 0, self.start
        cursor.beginEditBlock()
        for start, end, new in edits:
            cursor.setPosition(position + utf16_length(text[done:start]))
            cursor.setPosition(cursor.position() + utf16_length(text[start:end]), _KEEP)
            cursor.insertText(new)
            done, position = end, cursor.position()
        cursor.endEditBlock()
        return self._replace(end=position + utf16_length(text[done:]))
