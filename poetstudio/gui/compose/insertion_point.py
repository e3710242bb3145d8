"""The hemistich at the caret, and writing a suggestion there."""

import re

from PySide6.QtGui import QTextCursor

from poetstudio.gui.common.positions import utf16_length
from poetstudio.gui.editor.editor import Editor
from poetstudio.notebook.rows import Half, halves, which_half

_SEPARATOR = re.compile(r"[\t*/|] ?$")  # typed after a first half


class InsertionPoint:
    """Two are equal if the same suggestions suit both."""

    def __init__(self, editor: Editor) -> None:
        self._editor, self.poem = editor, editor.poem()
        self._number, offset = editor.caret()
        self._half: Half | None = None
        self.at = len(self.poem.lines)  # on a row that has no verse
        if parts := editor.manuscript.rows[self._number].halves:
            which = which_half(parts, offset)
            self._half, self.at = parts[which], self.poem.places(self._number)[which]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, InsertionPoint) and self._key == other._key

    @property
    def _key(self) -> tuple[object, ...]:
        return (
            self._number,
            self.at,
            self.poem.lines,
            self.poem.texts,
            self.poem.choices,
            self.poem.pins,
        )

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
        poem, rows, number = self.poem, self._editor.manuscript.rows, self._number
        is_below = number > poem.numbers[-1] or (not poem.lines and rows[number].is_blank)
        if not is_below and (after or not self._half) and poem.lines:
            number = poem.row_of(len(poem.lines) - 1)
        block = self._editor.document().findBlockByNumber(number)
        cursor = QTextCursor(block)
        # In a poem with blank rows between its couplets, a new couplet gets one too.
        gap = "\n" * bool(poem.spacing and len(poem.lines) % poem.spacing == 0)
        if self._half and not after:
            start = block.position() + utf16_length(block.text()[: self._half.start])
            cursor.setPosition(start)
            cursor.setPosition(start + utf16_length(self._half.text), cursor.MoveMode.KeepAnchor)
        else:
            cursor.movePosition(cursor.MoveOperation.EndOfBlock)
            awaited = len(halves(block.text())) == 1 and _SEPARATOR.search(block.text())
            if is_below:
                text = gap * (not rows[number - 1].is_blank) + text
            elif not awaited:
                text = f"\n{gap}{text}"
        cursor.beginEditBlock()
        cursor.insertText(text)
        end = cursor.position()
        if is_below and cursor.block().next().text().strip():
            cursor.insertText("\n")  # the blank row parted this poem from the next
        cursor.endEditBlock()
        cursor.setPosition(end)
        self._editor.setTextCursor(cursor)
        self._editor.ensureCursorVisible()
