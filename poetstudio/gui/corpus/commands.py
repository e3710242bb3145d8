"""The corpus's long work, as commands in processes of their own."""

from collections import deque
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from poetstudio.gui.common.process import CommandProcess, Outcome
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
        self._cancelled = False
        self.command = ""  # the name of the one that runs, or that ran last
        self._process = CommandProcess(self)
        self._process.started.connect(self.started)
        self._process.progressed.connect(self.progressed)
        self._process.ended.connect(self._finish)

    @property
    def busy(self) -> bool:
        return self._process.running

    def run(self, *arguments: str) -> None:
        if arguments not in self._queue:
            self._queue.append(arguments)
        self._start_next()

    def cancel(self) -> None:
        """Every command leaves the corpus sound wherever it is killed."""
        self._queue.clear()
        if self.busy:
            self._cancelled = True
            self._process.stop(_GRACE)

    def _start_next(self) -> None:
        if self._queue and not self.busy:
            self._cancelled, self.command = False, self._queue[0][0]
            self._process.start(f"--db={self._path}", "corpus", *self._queue.popleft())

    def _finish(self, outcome: Outcome) -> None:
        if outcome.succeeded:
            self.succeeded.emit(" ".join(outcome.results), "\n".join(outcome.remarks))
        elif not self._cancelled:
            self.failed.emit(outcome.error or tr("The work was cut short."))
        self._start_next()
        self.ended.emit()
