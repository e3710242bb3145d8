"""Each run is a process of its own, so that nothing it does can harm the editor."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QProcess, Signal

from poetstudio.gui.common.process import cause_of_failure, start_command
from poetstudio.translation import tr


class Processes(QObject):
    ended = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.running: dict[Path, QProcess] = {}
        # A run that crashed, or whose disk is full, cannot write the cause down itself.
        self.troubles: dict[Path, str] = {}

    def start(self, folder: Path) -> None:
        self.troubles.pop(folder, None)
        process = self.running[folder] = QProcess(self)
        process.setStandardOutputFile(QProcess.nullDevice())
        process.finished.connect(partial(self._finish, folder))
        process.errorOccurred.connect(partial(self._fail_to_start, folder))
        start_command(process, "runs", "resume", "--nice", str(folder))

    def stop(self, folder: Path) -> None:
        """Checkpoints are written whole or not at all, so a run may be killed at any time."""
        if process := self.running.pop(folder, None):
            process.kill()
            process.waitForFinished()
            process.deleteLater()
            self.ended.emit()

    def stop_all(self) -> None:
        for folder in list(self.running):
            self.stop(folder)

    def _finish(self, folder: Path, code: int, status: QProcess.ExitStatus) -> None:
        if (process := self.running.pop(folder, None)) is None:
            return
        if code or status != QProcess.ExitStatus.NormalExit:
            crashed = tr("The trainer was cut short, perhaps for want of memory.")
            self.troubles[folder] = cause_of_failure(process) or crashed
        process.deleteLater()
        self.ended.emit()

    def _fail_to_start(self, folder: Path, error: QProcess.ProcessError) -> None:
        if error == QProcess.ProcessError.FailedToStart:
            self.troubles[folder] = self.running.pop(folder).errorString()
            self.ended.emit()
