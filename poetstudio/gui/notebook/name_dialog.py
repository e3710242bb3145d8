"""Asking for a collection's name."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from poetstudio.gui.common.half_space import VerseField
from poetstudio.gui.common.widgets import Dialog
from poetstudio.notebook.library import LONGEST_NAME
from poetstudio.translation import tr


class NameDialog(Dialog):
    named = Signal(str)

    def __init__(self, parent: QWidget, title: str, name: str) -> None:
        super().__init__(parent, title, tr("Save"))
        self.name = VerseField(name)
        self.name.setAccessibleName(tr("Name"))
        self.name.setPlaceholderText(tr("Name"))
        self.name.setMaxLength(LONGEST_NAME)
        self.name.setMinimumWidth(320)
        self.arrange(self.name)

    def accept(self) -> None:
        if self.name.text().strip():
            super().accept()
            self.named.emit(self.name.text())
