"""Naming the server of a large model, and the row from which it is asked."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialogButtonBox, QFormLayout, QLineEdit, QVBoxLayout, QWidget

from poetstudio.compose.large_model.rounds import LONGEST_THOUGHT
from poetstudio.compose.large_model.server import Server, forget_server, name_server, named_server
from poetstudio.compose.offers import Request
from poetstudio.errors import InputError
from poetstudio.gui.common.fonts import NASKH, pixel_font
from poetstudio.gui.common.widgets import Dialog, boxed, button, label
from poetstudio.translation import tr


class ServerDialog(Dialog):
    """It sends nothing, not even to try the address."""

    def __init__(self, parent: QWidget, server: Server | None) -> None:
        super().__init__(parent, tr("Your Large Model"), tr("Use It"))
        self.address, self.model, self.key = QLineEdit(), QLineEdit(), QLineEdit()
        self.address.setPlaceholderText("http://localhost:8080/v1")
        self.key.setEchoMode(QLineEdit.EchoMode.Password)
        self.key.setPlaceholderText(tr("Kept in the system's keyring"))
        fields = QWidget()
        form = QFormLayout(fields)
        form.setContentsMargins(0, 6, 0, 6)
        for name, field in ((tr("Address"), self.address), (tr("Model"), self.model)):
            form.addRow(name, field)
            field.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        form.addRow(tr("Key, if it needs one"), self.key)
        if server:
            self.address.setText(server.address)
            self.model.setText(server.model)
            off = self.buttons.addButton(tr("Turn Off"), QDialogButtonBox.ButtonRole.ActionRole)
            off.clicked.connect(self.turn_off)
        about = tr(
            "Name a server that speaks OpenAI's chat API: llama.cpp, Ollama or LM Studio on this"
            " computer, or a hosted one. Each time that you press Ask, your poem is sent there."
        )
        self.arrange(label(about), fields)
        self.setMinimumWidth(460)

    def accept(self) -> None:
        try:
            name_server(Server.at(self.address.text(), self.model.text()), self.key.text())
        except (InputError, OSError) as error:
            self.tell(str(error))
        else:
            super().accept()

    def turn_off(self) -> None:
        try:
            forget_server()
        except (InputError, OSError) as error:
            self.tell(str(error))
        else:
            super().accept()


class AskRow(QWidget):
    """Hidden until a server is named. Nothing is sent but by its button."""

    asked = Signal(object)
    stopped = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.thought, self.notice = QLineEdit(), label(quiet=True)
        self.ask, self.stop = button(tr("Ask"), self._ask), button(tr("Stop"), self.stopped.emit)
        self.chooser = button("", self.choose_server)  # for the panel's settings
        self._server: Server | None = None
        self.thought.setPlaceholderText(tr("Any thought, in prose"))
        self.thought.setFont(pixel_font(NASKH, 15))
        self.thought.setMaxLength(LONGEST_THOUGHT)
        self.thought.returnPressed.connect(self._ask)
        column = QVBoxLayout(self)
        column.setContentsMargins(2, 6, 2, 0)
        column.addWidget(boxed(self.thought, self.ask, self.stop, across=True))
        column.addWidget(self.notice)
        self.show_asking(False)

    def show_asking(self, asking: bool) -> None:
        """One goes before the other comes, or the panel would widen for both."""
        hidden, shown = (self.ask, self.stop) if asking else (self.stop, self.ask)
        hidden.hide()
        shown.show()

    def choose_server(self) -> None:
        dialog = ServerDialog(self.window(), self._server)
        dialog.finished.connect(lambda: self.follow_server())
        dialog.open()

    def follow_server(self) -> None:
        """A command may have named another, or turned it off."""
        try:
            self._server = server = named_server()
            notice = server.notice if server else ""
        except InputError as error:
            self._server, server, notice = None, None, str(error)
        self.notice.setText(notice)
        self.chooser.setText(server.host if server else tr("Off"))
        self.setVisible(bool(notice))

    def _ask(self) -> None:
        """Only a server whose notice the poet has had before them."""
        shown = self._server
        self.follow_server()
        if self._server and self._server == shown:
            self.asked.emit(Request(self._server, self.thought.text()))
