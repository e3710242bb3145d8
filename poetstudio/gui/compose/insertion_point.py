"""The hemistich at the caret, and writing a suggestion there."""

import re

from PySide6.QtGui import QTextCursor

from poetstudio.gui.common.positions import utf16_length
from poetstudio.gui.editor.editor import Editor
from poetstudio.notebook.manuscript import Half, halves, which_half

_SEPARATOR = re.compile(r"[\t*/] ?$")  # typed after a first half


class InsertionPoint:
    """Two are equal if the same suggestions suit both."""

    def __init__(self, editor: Editor) -> None:
        self._editor, self.poem = editor, editor.poem()
        self._number, offset = editor.caret()
        self._half: Half | None = None
        self.at = len(self.poem.lines)  # on the blank row under the poem
        if self._number in self.poem.numbers and self.poem.lines:
            text = editor.manuscript.rows[self._number].text
            which = which_half(text, offset)
            self._half, self.at = halves(text)[which], self.poem.places(self._number)[which]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, InsertionPoint) and self._key == other._key

    @property
    def _key(self) -> tuple[object, ...]:
        return self._number, self.at, self.poem.texts, self.poem.choices, self.poem.pins

    @property
    def selection(self) -> tuple[int, int]:
        """What is selected of the hemistich, or else the caret, as offsets into it."""
        cursor, half = self._editor.textCursor(), self._half or Half(0, "")
        places = map(self._editor.place_of, (cursor.selectionStart(), cursor.selectionEnd()))
        start, end = (
            min(max(offset - half.start, 0), len(half.text) + 1) if row == self._number else 0
            for row, offset in places
        )
        return (start, end) if start <= end else (0, 0)

    def write(self, text: str, after: bool) -> None:
        """As one undo step: in place of this hemistich, or `after` the poem's last."""
        number = self.poem.numbers[-1] if after and self._half else self._number
        block = self._editor.document().findBlockByNumber(number)
        cursor = QTextCursor(block)
        if self._half and not after:
            start = block.position() + utf16_length(block.text()[: self._half.start])
            cursor.setPosition(start)
            cursor.setPosition(start + utf16_length(self._half.text), cursor.MoveMode.KeepAnchor)
        else:
            cursor.movePosition(cursor.MoveOperation.EndOfBlock)
            awaited = len(halves(block.text())) == 1 and _SEPARATOR.search(block.text())
            text = "\n" + text if self._half and not awaited else text
        cursor.beginEditBlock()
        cursor.insertText(text)
        end = cursor.position()
        if not self._half and block.next().text().strip():
            cursor.insertText("\n")  # the blank row parted this poem from the next
        cursor.endEditBlock()
        cursor.setPosition(end)
        self._editor.setTextCursor(cursor)
        self._editor.ensureCursorVisible()
