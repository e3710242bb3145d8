"""Choosing a backup, and restoring it while no window has the corpus open."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import (
    QDialogButtonBox,
    QFileDialog,
    QListWidget,
    QListWidgetItem,
    QProgressBar,
    QVBoxLayout,
    QWidget,
)

from poetstudio.corpus.backups.automatic import automatic_backups
from poetstudio.gui.common.terms import moment
from poetstudio.gui.common.widgets import Dialog, button, fit_screen, label
from poetstudio.gui.corpus.commands import Commands
from poetstudio.translation import tr

_PATH = Qt.ItemDataRole.UserRole


class RestoreDialog(Dialog):
    chosen = Signal(Path)

    def __init__(self, parent: QWidget, corpus: Path, cause: str) -> None:
        super().__init__(parent, tr("Restore a backup"), tr("Restore"))
        self.backups = QListWidget()
        self.backups.setAccessibleName(tr("Automatic backups"))
        for made, path in automatic_backups(corpus):
            self._add(tr("Automatic, {}", moment(made)), path)
        self.backups.setCurrentRow(0)
        about = tr(
            "The backup takes the place of your drafts and your corpus. The present file is set"
            " aside, not deleted."
        )
        automatic = tr(
            "An automatic backup has your drafts and the poems that were annotated. Other poems"
            " must be imported again."
        )
        if not self.backups.count():
            automatic = tr("There is no automatic backup yet. Choose one that you made.")
        other = button(tr("Choose a File…"), self._choose_file)
        self.buttons.addButton(other, QDialogButtonBox.ButtonRole.ResetRole)
        self.arrange(label(about), self.backups, label(automatic, quiet=True))
        self.tell(cause)
        self.go.setEnabled(bool(self.backups.count()))
        fit_screen(self, 600, 420)

    def accept(self) -> None:
        if item := self.backups.currentItem():
            super().accept()
            self.chosen.emit(Path(item.data(_PATH)))

    def _add(self, name: str, path: Path) -> None:
        item = QListWidgetItem(name, self.backups)
        item.setData(_PATH, str(path))
        self.backups.setCurrentItem(item)

    def _choose_file(self) -> None:
        def take(name: str) -> None:
            self._add(Path(name).name, Path(name))
            self.go.setEnabled(True)

        kinds = f"Poet Studio (*.db);;{tr('All files')} (*)"
        dialog = QFileDialog(self, tr("Restore a backup"), "", kinds)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.fileSelected.connect(take)
        dialog.open()


class RestoreProgress(QWidget):
    """The only window while `corpus restore` runs."""

    ended = Signal(bool, str)  # whether the backup is restored, and what there is to say

    def __init__(self, corpus: Path, backup: Path) -> None:
        super().__init__()
        self.setWindowTitle("Poet Studio")
        column = QVBoxLayout(self)
        column.addWidget(label(tr("Checking the backup and restoring it…")))
        column.addWidget(QProgressBar(maximum=0))
        self.setMinimumWidth(360)
        self._commands = Commands(corpus, self)
        self._commands.succeeded.connect(lambda *said: self.ended.emit(True, "\n".join(said)))
        self._commands.failed.connect(lambda cause: self.ended.emit(False, cause))
        self._arguments = "restore", "--", str(backup)

    def start(self) -> None:
        self.show()
        self._commands.run(*self._arguments)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(not self._commands.busy)
