"""Small pieces that the windows share."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QMimeData, QSize, Qt
from PySide6.QtGui import QAction, QKeySequence, QTextCursor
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
    QScrollArea,
    QTextBrowser,
    QVBoxLayout,
    QWidget,
)

from poetstudio.translation import right_to_left, tr

Key = QKeySequence.StandardKey | str  # several are parted by "; "

Button = QMessageBox.StandardButton
_TITLE_BAR = 32  # pixels
_LEVEL = Qt.AlignmentFlag.AlignAbsolute | Qt.AlignmentFlag.AlignVCenter
LEFT, RIGHT = Qt.AlignmentFlag.AlignLeft | _LEVEL, Qt.AlignmentFlag.AlignRight | _LEVEL


def add_action(menu: QMenu, text: str, act: Callable[[], object], key: Key = "") -> QAction:
    action = menu.addAction(text)
    action.setShortcuts(QKeySequence.listFromString(key) if isinstance(key, str) else key)
    if right_to_left() and sys.platform != "darwin" and (keys := action.shortcut().toString()):
        # Qt would reorder Ctrl+=, and give the keys names that no keyboard has on it.
        action.setIconText(action.iconText())
        action.setText(f"{text}\t\u200e{keys.replace('Return', 'Enter')}\u200e")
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


def scrolled(part: QWidget) -> QScrollArea:
    """So that a small screen cuts nothing off."""
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QScrollArea.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(part)
    area.setMinimumWidth(
        part.minimumSizeHint().width() + area.verticalScrollBar().sizeHint().width()
    )
    return area


def fit_screen(window: QWidget, width: int, height: int) -> None:
    room = window.screen().availableSize() - QSize(0, _TITLE_BAR)
    window.resize(room.boundedTo(QSize(width, height)))


class Readout(QTextBrowser):
    """Rich text that is shown anew at every key, and keeps its place. Its links are the owner's."""

    def __init__(self, name: str, margin: int) -> None:
        super().__init__(openLinks=False)
        self.setObjectName("inspector")
        self.setAccessibleName(name)
        self.document().setDocumentMargin(margin)
        self._html = ""

    def show_html(self, html: str) -> None:
        if html != self._html:
            self._html, place = html, self.verticalScrollBar().value()
            self.setHtml(html)
            self.verticalScrollBar().setValue(place)


def plain_copy(cursor: QTextCursor) -> QMimeData:
    """Qt's own copy would carry the font along, and turn no-break spaces into spaces."""
    data = QMimeData()
    data.setText(cursor.selectedText().replace("\u2029", "\n"))
    return data


class Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str, verb: str) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.trouble = label()
        self.trouble.setObjectName("notice")
        self.trouble.setMargin(8)
        self.trouble.hide()
        self.buttons = QDialogButtonBox()
        self.buttons.addButton(tr("Cancel"), QDialogButtonBox.ButtonRole.RejectRole)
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


def message_box(parent: QWidget, text: str, buttons: Button = Button.Ok) -> QMessageBox:
    box = QMessageBox(QMessageBox.Icon.Warning, "Poet Studio", text, buttons, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.finished.connect(box.deleteLater)
    names = {
        Button.Ok: tr("OK"), Button.Cancel: tr("Cancel"), Button.Save: tr("Save"),
        Button.Discard: tr("Discard"), Button.Yes: tr("Yes"),
    }  # fmt: skip
    for each in box.buttons():  # Qt has no Urdu for them
        each.setText(names[box.standardButton(each)])
    return box


def complain(parent: QWidget, message: str) -> None:
    message_box(parent, message).open()


def confirm(parent: QWidget, question: str, act: Callable[[], object]) -> None:
    box = message_box(parent, question, Button.Yes | Button.Cancel)
    box.setDefaultButton(Button.Cancel)
    box.button(Button.Yes).clicked.connect(lambda: act())
    box.open()


def inform(parent: QWidget, title: str, html: str) -> None:
    box = message_box(parent, html)
    box.setWindowTitle(title)
    box.setTextFormat(Qt.TextFormat.RichText)
    box.setIconPixmap(parent.windowIcon().pixmap(56))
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
