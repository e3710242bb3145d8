"""Each run is a process of its own, so that nothing it does can harm the editor."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from poetstudio.gui.common.process import CommandProcess, Outcome
from poetstudio.translation import tr


class Processes(QObject):
    ended = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.running: dict[Path, CommandProcess] = {}
        # A run that crashed, or whose disk is full, cannot write the cause down itself.
        self.troubles: dict[Path, str] = {}

    def start(self, folder: Path) -> None:
        self.troubles.pop(folder, None)
        process = self.running[folder] = CommandProcess(self)
        process.ended.connect(partial(self._finish, folder))
        process.start("runs", "resume", "--nice", str(folder))

    def stop(self, folder: Path) -> None:
        """Checkpoints are written whole or not at all, so a run may be killed at any time."""
        if process := self.running.pop(folder, None):
            process.stop()
            process.deleteLater()
            self.ended.emit()

    def stop_all(self) -> None:
        for folder in list(self.running):
            self.stop(folder)

    def _finish(self, folder: Path, outcome: Outcome) -> None:
        if (process := self.running.pop(folder, None)) is None:
            return
        if not outcome.succeeded:
            crashed = tr("The trainer was cut short, perhaps for want of memory.")
            self.troubles[folder] = outcome.error or crashed
        process.deleteLater()
        self.ended.emit()
