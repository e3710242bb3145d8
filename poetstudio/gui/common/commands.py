"""Long work, as commands in processes of their own."""

import json
from collections import deque
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QObject, QProcess, Signal

from poetstudio.gui.common.process import cause_of_failure, start_command
from poetstudio.translation import tr

_GRACE = 500  # milliseconds for a cancelled command to tidy up


class Commands(QObject):
    """Runs `poetstudio corpus` commands in turn. A busy thread would slow the editor's typing."""

    progressed = Signal(str, int, int)
    succeeded = Signal(str, str)  # the result, and remarks on it
    failed = Signal(str)
    started = Signal()
    ended = Signal()

    def __init__(self, path: Path, parent: QObject) -> None:
        super().__init__(parent)
        self._path = path
        self._queue: deque[Sequence[str]] = deque()
        self._said: list[tuple[str, bool]] = []
        self._cancelled = False
        self._process = QProcess(self)
        self._process.readyReadStandardOutput.connect(self._read)
        self._process.started.connect(self.started)
        self._process.finished.connect(self._finish)
        self._process.errorOccurred.connect(self._fail_to_start)

    @property
    def busy(self) -> bool:
        return self._process.state() != QProcess.ProcessState.NotRunning

    def run(self, *arguments: str) -> None:
        if arguments not in self._queue:
            self._queue.append(arguments)
        self._start_next()

    def cancel(self) -> None:
        """Every command leaves the corpus sound wherever it is killed."""
        self._queue.clear()
        if self.busy:
            self._cancelled = True
            self._process.terminate()
            if not self._process.waitForFinished(_GRACE):
                self._process.kill()
                self._process.waitForFinished()

    def _start_next(self) -> None:
        if self._queue and not self.busy:
            self._said, self._cancelled = [], False
            command = f"--db={self._path}", "corpus", "--events", *self._queue.popleft()
            start_command(self._process, *command)

    def _read(self) -> None:
        while self._process.canReadLine():
            event = json.loads(bytes(self._process.readLine().data()))
            if "said" in event:
                self._said.append((event["said"], event["aside"]))
            else:
                self.progressed.emit(event["doing"], event["done"], event["total"])

    def _finish(self, code: int, status: QProcess.ExitStatus) -> None:
        self._read()
        if code == 0 and status == QProcess.ExitStatus.NormalExit:
            remarks = "\n".join(text for text, aside in self._said if aside)
            self.succeeded.emit(" ".join(text for text, aside in self._said if not aside), remarks)
        elif not self._cancelled:
            self.failed.emit(cause_of_failure(self._process) or tr("The work was cut short."))
        self._start_next()
        self.ended.emit()

    def _fail_to_start(self, error: QProcess.ProcessError) -> None:
        if error == QProcess.ProcessError.FailedToStart:
            self._queue.clear()
            self.failed.emit(self._process.errorString())
            self.ended.emit()
