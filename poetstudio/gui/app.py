"""Starting the application."""

import gc
import signal
import sys
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from poetstudio.gui.window import MainWindow

# Each call from Qt into Python waits this long for the scanner's thread. The default is 5 ms.
_SWITCH_INTERVAL = 0.0003


def start(db: Path | None) -> MainWindow:
    """Makes the application, and shows its window."""
    app = QApplication(sys.argv[:1])
    app.setApplicationName("Poet Studio")
    app.setStyle("Fusion")  # the one style that takes the theme's colours everywhere
    sys.setswitchinterval(_SWITCH_INTERVAL)
    window = MainWindow(db)
    # A full collection would walk all that numba has loaded, and stall a keystroke.
    window.editor.live.ready.connect(gc.freeze)
    window.show()
    return window


def run(db: Path | None) -> int:
    window = start(db)
    # Ctrl+C in the terminal closes it properly. Python hears of it when the caret next blinks.
    signal.signal(signal.SIGINT, lambda *_: QTimer.singleShot(0, window, window.close))
    return QApplication.exec()
