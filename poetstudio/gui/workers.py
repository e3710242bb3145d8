"""Work away from the window's thread: short jobs on a thread, and long ones as commands."""

import json
import traceback
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, QProcess, Qt, Signal
from sqlite_utils import Database

from poetstudio.corpus.database import explained, open_database
from poetstudio.corpus.scanning import CorpusScanner
from poetstudio.errors import InputError
from poetstudio.gui.program import cause_of_failure, start_command
from poetstudio.prosody.scanner import Scanner
from poetstudio.translation import tr

T = TypeVar("T")

_GRACE = 500  # milliseconds for a cancelled command to tidy up


class Tools:
    """What one thread works with. Each is made on first use, on that thread."""

    def __init__(self, path: Path) -> None:
        self.path = path

    @cached_property
    def db(self) -> Database:
        return open_database(self.path)

    @cached_property
    def scanner(self) -> Scanner:
        return Scanner()

    @cached_property
    def corpus(self) -> CorpusScanner:
        return CorpusScanner(self.db, self.scanner)

    def close(self) -> None:
        if "db" in vars(self):
            self.db.close()


class Worker(QObject):
    failed = Signal(str)
    _finished = Signal(object)

    def __init__(self, path: Path, parent: QObject) -> None:
        super().__init__(parent)
        self.waiting = 0
        self._tools = Tools(path)
        self._thread = ThreadPoolExecutor(1, "worker")
        self._latest: dict[str, object] = {}
        self._stopped = False
        self._finished.connect(self._finish, Qt.ConnectionType.QueuedConnection)

    def ask(
        self,
        topic: str,
        work: Callable[[Tools], T],
        take: Callable[[T], object],
        fail: Callable[[str], object] | None = None,
    ) -> None:
        """Does `work` on the thread, then `take` on this one.

        A later request on the same topic replaces it. One with no topic is always done.
        """
        ticket = self._latest[topic] = object()

        def wanted() -> bool:
            return not topic or self._latest.get(topic) is ticket

        def attempt() -> Callable[[], object]:
            try:
                with explained(self._tools.path):
                    return partial(take, work(self._tools))
            except InputError as error:
                return partial(fail or self.failed.emit, str(error))
            except Exception as error:  # or the window would wait for ever
                traceback.print_exc()
                return partial(fail or self.failed.emit, repr(error))

        def run() -> None:
            outcome = attempt() if wanted() else None
            self._finished.emit(lambda: outcome and wanted() and outcome())

        if not self._stopped:
            self.waiting += 1
            self._thread.submit(run)

    def drop(self, topic: str) -> None:
        self._latest.pop(topic, None)

    def stop(self) -> None:
        if not self._stopped:
            self._stopped = True
            self._latest.clear()
            self._thread.submit(self._tools.close)
            self._thread.shutdown()

    def _finish(self, deliver: Callable[[], object]) -> None:
        self.waiting -= 1
        if not self._stopped:
            deliver()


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
