"""Small pieces that the corpus's windows share."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import (
    QBoxLayout,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QHBoxLayout,
    QLabel,
    QMenu,
    QMessageBox,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignAbsolute | Qt.AlignmentFlag.AlignVCenter


def add_action(menu: QMenu, text: str, act: Callable[[], object], *keys: str) -> QAction:
    action = menu.addAction(text)
    action.setShortcuts([QKeySequence(key) for key in keys])
    action.triggered.connect(lambda: act())
    return action


def button(text: str, act: Callable[[], object]) -> QPushButton:
    made = QPushButton(text)
    made.setAutoDefault(False)
    made.clicked.connect(lambda: act())
    return made


def label(text: str = "", quiet: bool = False) -> QLabel:
    """Plain, because a title or a note may look like markup."""
    made = QLabel(text)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setWordWrap(True)
    made.setObjectName("quiet" if quiet else "")
    return made


def isolated(text: str) -> str:
    """Keeps right-to-left words from reordering the English around them."""
    return f"\u2068{text}\u2069"


def boxed(*parts: QWidget | None, across: bool = False, margin: int = 0) -> QWidget:
    """The parts in a column or a row. None is a stretch."""
    box = QWidget()
    layout: QBoxLayout = QHBoxLayout(box) if across else QVBoxLayout(box)
    layout.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if part is None:
            layout.addStretch()
        else:
            layout.addWidget(part)
    return box


class Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str, verb: str) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.trouble = label()
        self.trouble.setObjectName("notice")
        self.trouble.setMargin(8)
        self.trouble.hide()
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.go = self.buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        self.go.setDefault(True)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)

    def arrange(self, *parts: QWidget) -> None:
        column = QVBoxLayout(self)
        for part in (*parts, self.trouble, self.buttons):
            column.addWidget(part)

    def tell(self, trouble: str) -> None:
        self.trouble.setText(trouble)
        self.trouble.setVisible(bool(trouble))


def complain(parent: QWidget, message: str) -> None:
    box = QMessageBox(QMessageBox.Icon.Warning, "Poet Studio", message, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.finished.connect(box.deleteLater)
    box.open()


def ask_where(
    parent: QWidget, title: str, name: str, kinds: Sequence[str], take: Callable[[Path], object]
) -> None:
    """Asks for a file to write. Each of `kinds` is like "TEI (*.xml)"."""

    def follow(kind: str) -> None:
        dialog.setDefaultSuffix(kind.rpartition("*.")[2].rstrip(")"))

    dialog = QFileDialog(parent, title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(kinds)
    dialog.selectFile(name)
    follow(kinds[0])
    dialog.filterSelected.connect(follow)
    dialog.fileSelected.connect(lambda path: take(Path(path)))
    dialog.open()
