"""Starting the application."""

import gc
import os
import signal
import sys
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from poetstudio.errors import InputError
from poetstudio.gui.common.keys import LatinShortcuts
from poetstudio.gui.common.locale import apply_locale
from poetstudio.gui.common.preferences import load_preferences
from poetstudio.gui.common.widgets import complain
from poetstudio.gui.corpus.restoring import RestoreProgress
from poetstudio.gui.main_window import MainWindow

# Each call from Qt into Python waits this long for the scanner's thread. The default is 5 ms.
_SWITCH_INTERVAL = 0.0003
_GARBAGE = 50_000  # new objects between collections: more than one scan of a long poem makes

windows: list[MainWindow] = []  # Qt holds no reference to a window that has no parent
_restoring: list[RestoreProgress] = []  # likewise


def start(db: Path | None) -> MainWindow:
    """Makes the application, and shows its window."""
    app = QApplication(sys.argv[:1])
    app.setApplicationName("Poet Studio")
    app.setStyle("Fusion")  # the one style that takes the theme's colours everywhere
    LatinShortcuts(app)
    sys.setswitchinterval(_SWITCH_INTERVAL)
    window = open_window(db)
    # A full collection stalls a keystroke, so it is made rare, and spared what numba loads.
    gc.set_threshold(_GARBAGE)
    window.editor.live.ready.connect(gc.freeze)
    return window


def open_window(db: Path | None) -> MainWindow:
    apply_locale(load_preferences().language)
    windows.append(window := MainWindow(db))
    window.language_chosen.connect(partial(_reopen, window), Qt.ConnectionType.QueuedConnection)
    window.backup_chosen.connect(partial(_restore, window), Qt.ConnectionType.QueuedConnection)
    window.welcome.greet()
    window.show()
    return window


def _reopen(window: MainWindow) -> None:
    """Every text is set when its widget is made, so another language needs another window."""
    QApplication.setQuitOnLastWindowClosed(False)
    if window.close():
        windows.remove(window)
        open_window(window.context.db_path)
        window.deleteLater()
    QApplication.setQuitOnLastWindowClosed(True)


def _restore(window: MainWindow, backup: Path) -> None:
    """No file that is open can be replaced, so the window closes, and a new one opens after."""
    db, text = window.context.db_path, window.editor.manuscript.text

    def end(restored: bool, message: str) -> None:
        new = open_window(db)
        if restored:
            new.open_draft.carry_over(text)
        complain(new, message.strip())
        _restoring.remove(progress)
        progress.hide()
        progress.deleteLater()
        QApplication.setQuitOnLastWindowClosed(True)

    QApplication.setQuitOnLastWindowClosed(False)
    window.maintenance.backs_up_on_stop = False  # a new backup might push the chosen one out
    if not window.close():
        window.maintenance.backs_up_on_stop = True
        QApplication.setQuitOnLastWindowClosed(True)
        return
    windows.remove(window)
    window.deleteLater()
    _restoring.append(progress := RestoreProgress(db, backup))
    progress.ended.connect(end)
    progress.start()


def run(db: Path | None) -> int:
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, screens)):  # Qt would abort
        raise InputError("There is no screen to open the window on. `poetstudio scan` needs none.")
    # Python's own handler would not run inside Qt's loop, so Ctrl+C would do nothing.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    start(db)
    return QApplication.exec()
