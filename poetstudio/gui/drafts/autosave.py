"""Keeping the open draft in the database, on a thread of its own.

A write may wait for an import or for a slow disk, and typing must not wait with it.
"""

import sqlite3
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from poetstudio.corpus.store.file import DamagedError, explained
from poetstudio.errors import InputError
from poetstudio.gui.common.context import AppContext
from poetstudio.gui.common.worker import Tools
from poetstudio.notebook.drafts import Draft, Drafts
from poetstudio.notebook.versions import Version

T = TypeVar("T")

_INTERVAL = 500  # milliseconds from a change to its save, however much is typed meanwhile
_TIMEOUT = 3000  # milliseconds to wait for another writer; after that it is tried again
_MOST_UNWRITTEN = 50  # texts from before deletions, while the database cannot be written


class Snapshot(NamedTuple):
    text: str
    path: Path | None
    settings: dict[str, Any]
    saved: bool
    title: str = ""


class Autosave(QObject):
    trouble = Signal(str)  # why the draft is not being kept; empty once it is
    damaged = Signal(str)
    stored = Signal(object)  # the draft as it now is

    def __init__(
        self, context: AppContext, snapshot: Callable[[], Snapshot], parent: QObject
    ) -> None:
        super().__init__(parent)
        self._snapshot = snapshot
        self._worker = context.worker(self)
        self._draft: Draft | None = None  # these two are the worker's
        self._unwritten: deque[Snapshot] = deque(maxlen=_MOST_UNWRITTEN)
        self._closed = False
        self._timer = QTimer(self, singleShot=True, interval=_INTERVAL)
        self._timer.timeout.connect(self._save)
        self.trouble.connect(self._retry)

    def changed(self) -> None:
        if not self._timer.isActive() and not self._closed:
            self._timer.start()

    def before_deletion(self) -> None:
        """The text is about to shrink. Its last half second, or a whole paste, is not saved yet."""
        if not self._closed:
            snapshot = self._snapshot()
            self._worker.ask("", lambda _: self._unwritten.append(snapshot))

    def flush(self) -> bool:
        """Saves now, and says whether the text is safe."""
        self._timer.stop()
        return self._worker.wait_for(partial(self._write, self._snapshot()))

    def begin(self, draft: Draft | None) -> None:
        """Later saves go to this draft, or to a new one."""

        def switch(_: Tools) -> None:
            self._draft = draft
            self._unwritten.clear()

        self._worker.ask("", switch)

    def recent(self, limit: int | None = None) -> list[Draft]:
        return self._with_drafts(lambda drafts: drafts.recent(limit)) or []

    def get(self, draft_id: int) -> Draft | None:
        return self._with_drafts(lambda drafts: drafts.get(draft_id))

    def versions(self) -> list[Version]:
        return self._with_draft(lambda drafts, draft: drafts.versions(draft).listed()) or []

    def read_version(self, version: Version) -> tuple[str, dict[str, Any]] | None:
        return self._with_draft(lambda drafts, draft: drafts.versions(draft).read(version))

    def keep_version(self) -> None:
        self.flush()
        self._with_draft(Drafts.keep_version)

    def current(self) -> Draft | None:
        return self._worker.wait_for(lambda _: self._draft)

    def close(self) -> None:
        self._closed = True
        self._timer.stop()
        self._worker.stop()

    def _with_drafts(self, work: Callable[[Drafts], T]) -> T | None:
        return self._worker.wait_for(partial(self._attempt, work))

    def _with_draft(self, work: Callable[[Drafts, Draft], T]) -> T | None:
        if (draft := self.current()) is None:
            return None
        return self._with_drafts(lambda drafts: work(drafts, draft))

    def _save(self) -> None:
        if self._worker.waiting:
            self._timer.start()
        else:
            self._worker.ask("", partial(self._write, self._snapshot()))

    def _retry(self, trouble: str) -> None:
        if trouble:
            self.changed()

    def _write(self, snapshot: Snapshot, tools: Tools) -> bool:
        def write(drafts: Drafts) -> bool:
            while self._unwritten:
                self._store(drafts, self._unwritten[0])
                self._unwritten.popleft()
            self._store(drafts, snapshot)
            return True

        return bool(self._attempt(write, tools))

    def _store(self, drafts: Drafts, snapshot: Snapshot) -> None:
        if self._draft:
            self._draft = drafts.save(replace(self._draft, **snapshot._asdict()))
        elif snapshot.text:
            self._draft = drafts.create(*snapshot)
        self.stored.emit(self._draft)

    def _attempt(self, work: Callable[[Drafts], T], tools: Tools) -> T | None:
        try:
            with explained(tools.path):
                tools.db.execute(f"PRAGMA busy_timeout = {_TIMEOUT}")
                result = work(Drafts(tools.db))
        except (InputError, sqlite3.Error, OSError, ValueError) as error:
            self.trouble.emit(str(error))
            if isinstance(error, DamagedError):
                self.damaged.emit(str(error))
            return None
        self.trouble.emit("")
        return result
