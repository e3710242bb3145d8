"""Timing a piece of work, in the window or outside it."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QDialog

from poetstudio.gui.common.worker import Worker
from poetstudio.gui.main_window import MainWindow

CLOCK = "POETSTUDIO_CLOCK"  # where it is set, times are the processor's
_LONGEST_PAUSE = 350  # milliseconds that a panel waits for more keys


def seconds(act: Callable[[], object]) -> float:
    def now() -> float:
        return sum(os.times()[:4]) if os.environ.get(CLOCK) else time.perf_counter()

    started = now()
    act()
    return now() - started


def command(db: Path, *arguments: str | Path) -> float:
    """With its start."""
    whole = [sys.executable, "-m", "poetstudio", f"--db={db}", *arguments]
    return seconds(lambda: subprocess.run(whole, check=True, capture_output=True))


def shown(
    window: MainWindow, act: Callable[[], object], enough: Callable[[], object] = bool
) -> float:
    """Until no panel or dialog has any more work to do, or there is `enough` to be seen."""

    def is_busy() -> bool:
        QApplication.processEvents()
        parts = [window, *(own for own in QApplication.topLevelWidgets() if not own.parent())]
        workers = {worker for part in parts for worker in part.findChildren(Worker)}
        timers = {timer for part in parts for timer in part.findChildren(QTimer)}
        pauses = (own.interval() for own in timers if own.isActive() and own.isSingleShot())
        return any(own.waiting for own in workers) or min(pauses, default=1e9) <= _LONGEST_PAUSE

    def wait() -> None:
        act()
        while (is_busy() or is_busy()) and not enough():  # one event may start more work
            time.sleep(0.01)

    return seconds(wait)


def pick(window: MainWindow, name: str) -> None:
    """The menu item with this name."""
    actions = window.menuBar().findChildren(QAction) + window.findChildren(QAction)
    next(
        own for own in actions if own.text().replace("&", "") == name and own.isEnabled()
    ).trigger()


def close_dialogs(window: MainWindow) -> None:
    for dialog in window.findChildren(QDialog):
        dialog.reject()
