"""Checking the corpus and backing it up unasked, on a thread of its own."""

import sqlite3
from collections.abc import Callable
from datetime import timedelta
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal
from sqlite_utils import Database

from poetstudio.corpus.backups.automatic import INTERVAL, back_up_if_due
from poetstudio.corpus.database import check_sound, open_database
from poetstudio.corpus.store.file import DamagedError
from poetstudio.errors import InputError
from poetstudio.gui.common.context import AppContext

_TICK = 60_000  # milliseconds
_STEPS = 100_000  # of SQLite's, between two looks at whether the window is closing


class Maintenance(QObject):
    damaged = Signal(str)
    trouble = Signal(str)  # why no backup was made; empty once one is

    def __init__(self, context: AppContext, parent: QObject) -> None:
        super().__init__(parent)
        self.backs_up_on_stop = True
        self._path = context.db_path
        self._worker = context.worker(self)
        self._stopped = False
        self._is_damaged = False  # the worker's
        self._timer = QTimer(self, interval=_TICK)
        self._timer.timeout.connect(lambda: self._back_up(INTERVAL))

    def start(self) -> None:
        if not self._stopped:
            self._worker.ask("", lambda _: self._attempt(self._check))
            self._back_up(INTERVAL)
            self._timer.start()

    def stop(self) -> None:
        if not self._stopped:
            self._stopped = True
            self._timer.stop()
            if self.backs_up_on_stop:
                self._back_up(timedelta(0))
            self._worker.stop()

    def _back_up(self, interval: timedelta) -> None:
        self._worker.ask("", lambda _: self._attempt(partial(back_up_if_due, interval=interval)))

    def _check(self, db: Database) -> None:
        db.conn.set_progress_handler(lambda: self._stopped, _STEPS)
        check_sound(db, self._path, thorough=False)

    def _attempt(self, work: Callable[[Database], object]) -> None:
        if self._is_damaged:  # what is read from it now must not push a good backup out
            return
        try:
            with open_database(self._path) as db:
                work(db)
        except DamagedError as error:
            self._is_damaged = True
            self.damaged.emit(str(error))
        except (InputError, sqlite3.Error, OSError) as error:
            self.trouble.emit(str(error))
        else:
            self.trouble.emit("")
