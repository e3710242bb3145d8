"""The arrow keys in a row that runs from the left. Qt 6.8 and 6.9 go by the page's direction."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QTextCursor

_Key, _Step, _Mode = QKeySequence.StandardKey, QTextCursor.MoveOperation, QTextCursor.MoveMode
_MOVES = {
    _Key.MoveToNextChar: (_Step.NextCharacter, _Mode.MoveAnchor),
    _Key.MoveToPreviousChar: (_Step.PreviousCharacter, _Mode.MoveAnchor),
    _Key.MoveToNextWord: (_Step.NextWord, _Mode.MoveAnchor),
    _Key.MoveToPreviousWord: (_Step.PreviousWord, _Mode.MoveAnchor),
    _Key.SelectNextChar: (_Step.NextCharacter, _Mode.KeepAnchor),
    _Key.SelectPreviousChar: (_Step.PreviousCharacter, _Mode.KeepAnchor),
    _Key.SelectNextWord: (_Step.NextWord, _Mode.KeepAnchor),
    _Key.SelectPreviousWord: (_Step.PreviousWord, _Mode.KeepAnchor),
}


def arrow_move(
    event: QKeyEvent, caret: QTextCursor
) -> tuple[QTextCursor.MoveOperation, QTextCursor.MoveMode] | None:
    """None for another key, or in a row that runs from the right."""
    if caret.block().layout().textOption().textDirection() != Qt.LayoutDirection.LeftToRight:
        return None
    return next((move for key, move in _MOVES.items() if event.matches(key)), None)
