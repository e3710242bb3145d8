"""One of Poet Studio's own commands, run as a process that reports by events."""

import json
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, QProcess, Signal


class Outcome(NamedTuple):
    succeeded: bool
    results: list[str]
    remarks: list[str]
    error: str  # empty if it succeeded, crashed, or was stopped


class CommandProcess(QObject):
    """`cli.output` describes the events."""

    started = Signal()
    progressed = Signal(str, int, int)  # what is being done, how much is done, of how much
    ended = Signal(object)  # with an Outcome

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._outcome = Outcome(False, [], [], "")
        self._process = QProcess(self)
        self._process.setStandardErrorFile(QProcess.nullDevice())
        self._process.started.connect(self.started)
        self._process.readyReadStandardOutput.connect(self._read)
        self._process.finished.connect(self._finish)
        self._process.errorOccurred.connect(self._fail_to_start)

    @property
    def running(self) -> bool:
        return self._process.state() != QProcess.ProcessState.NotRunning

    def start(self, *arguments: str) -> None:
        self._outcome = Outcome(False, [], [], "")
        if getattr(sys, "frozen", False):  # the window's own executable may have no standard output
            program, own = str(Path(sys.executable).with_stem("poetstudio")), []
        else:  # -P: a poetstudio.py in the current folder is not ours
            program, own = sys.executable, ["-P", "-m", "poetstudio"]
        self._process.start(program, [*own, "--events", *arguments])

    def stop(self, grace: int = 0) -> None:
        """Kills it, after so many milliseconds in which it may tidy up."""
        if grace:
            self._process.write(b"stop\n")
        if not (grace and self._process.waitForFinished(grace)):
            self._process.kill()
            self._process.waitForFinished()

    def _read(self) -> None:
        while self._process.canReadLine():
            line = bytes(self._process.readLine().data())
            with suppress(ValueError):  # a library that a trainer uses may print too
                self._take(json.loads(line))

    def _take(self, event: object) -> None:
        match event:
            case {"event": "progress", "doing": doing, "done": done, "total": total}:
                self.progressed.emit(doing, done, total)
            case {"event": "said", "text": text, "aside": aside}:
                (self._outcome.remarks if aside else self._outcome.results).append(text)
            case {"event": "error", "text": text}:
                self._outcome = self._outcome._replace(error=text)

    def _finish(self, code: int, status: QProcess.ExitStatus) -> None:
        self._read()
        succeeded = code == 0 and status == QProcess.ExitStatus.NormalExit
        self.ended.emit(self._outcome._replace(succeeded=succeeded))

    def _fail_to_start(self, error: QProcess.ProcessError) -> None:
        if error == QProcess.ProcessError.FailedToStart:
            self.ended.emit(self._outcome._replace(error=self._process.errorString()))
