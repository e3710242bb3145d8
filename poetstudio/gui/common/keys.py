"""Shortcuts under keyboard layouts that have no Latin letters.

Windows and macOS report a Latin key with Ctrl whatever the layout. On Linux, Qt finds one only if
a Latin layout is installed too. The letter itself cannot say which key it is: ش is on A in the
Persian layout, and on X in the Urdu one.
"""

import sys

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QWindow
from PySide6.QtWidgets import QApplication

_ROWS = {10: "1234567890-=", 24: "QWERTYUIOP", 38: "ASDFGHJKL", 52: "ZXCVBNM"}  # by XKB's codes
_LATIN = {first + at: ord(key) for first, row in _ROWS.items() for at, key in enumerate(row)}
_COMMANDS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


class LatinShortcuts(QObject):
    """Sends a command key that matched nothing again, as the Latin key in its place."""

    def __init__(self, app: QApplication) -> None:
        super().__init__(app)
        if sys.platform == "linux":
            # A filter on the whole application would call into Python for every widget's events.
            app.focusWindowChanged.connect(self._watch)

    def _watch(self, window: QWindow | None) -> None:
        if window:
            window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        latin = _LATIN.get(event.nativeScanCode())
        target = QApplication.focusWidget() or QApplication.activeWindow()
        if not (latin and target and event.modifiers() & _COMMANDS) or latin == event.key():
            return False
        if event.key() < 0x80 and chr(event.key()).isalnum():  # a Latin layout in another order
            return False
        QApplication.sendEvent(target, QKeyEvent(event.type(), latin, event.modifiers()))
        return True
