"""Work away from the window's thread, so that typing never waits."""

import traceback
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from sqlite_utils import Database

from poetstudio.compose.withdrawing import only_while
from poetstudio.corpus.holding import open_held
from poetstudio.corpus.store.file import explained
from poetstudio.engine import Engine
from poetstudio.errors import InputError

if TYPE_CHECKING:
    from poetstudio.corpus.scanning.corpus_scanner import CorpusScanner

T = TypeVar("T")


class Tools:
    """What work on one thread is given. The database is opened on first use, on that thread."""

    def __init__(self, path: Path, engine: Engine) -> None:
        self.path, self.engine = path, engine
        self._db: Database | None = None
        self._opened = ExitStack()

    @property
    def db(self) -> Database:
        if self._db is None:
            self._db = open_held(self.path, self._opened)
        return self._db

    @property
    def corpus(self) -> "CorpusScanner":
        from poetstudio.corpus.scanning.corpus_scanner import (
            CorpusScanner,  # which loads the scanner
        )

        return CorpusScanner(self.db, self.engine)

    def close(self) -> None:
        self._opened.close()


class Worker(QObject):
    """One thread, which does its work in the order asked.

    A request replaces an earlier one on the same topic. One with no topic is always done.
    `explain` words the `repr` of an error that nobody expected.
    """

    failed = Signal(str)
    _posted = Signal(object)  # something to call on the window's thread

    def __init__(self, tools: Tools, parent: QObject, explain: Callable[[str], str] = str) -> None:
        super().__init__(parent)
        self.waiting = 0
        self._tools, self._explain = tools, explain
        self._thread = ThreadPoolExecutor(1, "worker")
        self._latest: dict[str, object] = {}
        self._stopped = False
        self._posted.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def ask(
        self,
        topic: str,
        work: Callable[[Tools], T],
        take: Callable[[T], object] | None = None,
        fail: Callable[[str], object] | None = None,
    ) -> None:
        """Does `work` on the thread. On this one, `take` gets its result, or `fail` why not."""
        results: list[T] = []

        def end(cause: str) -> None:
            if not results:
                (fail or self.failed.emit)(cause)
            elif take:
                take(results[0])

        self._submit(topic, lambda tools, _: results.append(work(tools)), end)

    def stream(
        self,
        topic: str,
        work: Callable[[Tools], Iterable[T]],
        take: Callable[[T], object],
        end: Callable[[str], object],
    ) -> None:
        """Passes each result on as it comes. `end` is given the cause of a failure, if any."""

        def run(tools: Tools, wanted: Callable[[], bool]) -> None:
            with only_while(wanted):
                for result in work(tools):
                    if not wanted():
                        break
                    self._posted.emit(partial(_if, wanted, partial(take, result)))

        self._submit(topic, run, end)

    def wait_for(self, work: Callable[[Tools], T]) -> T:
        """Holds the window up until all that was asked before, and then this, is done."""
        return self._thread.submit(work, self._tools).result()

    def drop(self, topic: str) -> None:
        self._latest.pop(topic, None)

    def stop(self) -> None:
        """Work with no topic is finished first. Nothing is passed on afterwards."""
        if not self._stopped:
            self._stopped, self.waiting = True, 0
            self._latest.clear()
            self._thread.submit(self._tools.close)
            self._thread.shutdown()

    def _submit(
        self,
        topic: str,
        work: Callable[[Tools, Callable[[], bool]], None],
        end: Callable[[str], object],
    ) -> None:
        ticket = self._latest[topic] = object()

        def wanted() -> bool:
            return not topic or self._latest.get(topic) is ticket

        def finish(cause: str) -> None:
            self.waiting -= 1
            if wanted():
                end(cause)

        def run() -> None:
            cause = self._attempt(partial(work, self._tools, wanted)) if wanted() else ""
            self._posted.emit(partial(finish, cause))

        if not self._stopped:
            self.waiting += 1
            self._thread.submit(run)

    def _attempt(self, work: Callable[[], None]) -> str:
        try:
            with explained(self._tools.path):
                work()
        except InputError as error:
            return str(error)
        except Exception as error:  # or the window would wait for ever
            traceback.print_exc()
            return self._explain(repr(error))
        return ""

    def _call(self, act: Callable[[], object]) -> None:
        if not self._stopped:
            act()


def _if(wanted: Callable[[], bool], act: Callable[[], object]) -> None:
    if wanted():
        act()
