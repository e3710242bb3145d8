"""Starting the application."""

import gc
import os
import signal
import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication

from poetstudio.errors import InputError
from poetstudio.gui.window import MainWindow

# Each call from Qt into Python waits this long for the scanner's thread. The default is 5 ms.
_SWITCH_INTERVAL = 0.0003
_GARBAGE = 50_000  # new objects between collections: more than one scan of a long poem makes


def start(db: Path | None) -> MainWindow:
    """Makes the application, and shows its window."""
    app = QApplication(sys.argv[:1])
    app.setApplicationName("Poet Studio")
    app.setStyle("Fusion")  # the one style that takes the theme's colours everywhere
    sys.setswitchinterval(_SWITCH_INTERVAL)
    window = MainWindow(db)
    # A full collection stalls a keystroke, so it is made rare, and spared what numba loads.
    gc.set_threshold(_GARBAGE)
    window.editor.live.ready.connect(gc.freeze)
    window.show()
    return window


def run(db: Path | None) -> int:
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, screens)):  # Qt would abort
        raise InputError("There is no screen to open the window on. `poetstudio scan` needs none.")
    # Python's own handler would not run inside Qt's loop, so Ctrl+C would do nothing.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    _window = start(db)  # it lives as long as this name
    return QApplication.exec()
