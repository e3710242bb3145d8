"""Typing the half-space, which many keyboard layouts lack."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit

from poetstudio.script.letters import ZWNJ


def is_half_space(event: QKeyEvent) -> bool:
    shifted = event.modifiers() == Qt.KeyboardModifier.ShiftModifier
    return shifted and event.key() == Qt.Key.Key_Space


class VerseField(QLineEdit):
    """A one-line field that takes Shift+Space, as the page does."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_half_space(event):
            self.insert(ZWNJ)
        else:
            super().keyPressEvent(event)
