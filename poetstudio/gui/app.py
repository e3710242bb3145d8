"""Starting the application."""

import signal
import sys
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from poetstudio.gui.window import MainWindow

# Each call from Qt into Python waits this long for the scanner's thread. The default is 5 ms.
_SWITCH_INTERVAL = 0.0003


def application() -> QApplication:
    app = QApplication.instance() or QApplication(sys.argv[:1])
    assert isinstance(app, QApplication)
    app.setApplicationName("Poet Studio")
    app.setStyle("Fusion")  # the one style that takes the theme's colours everywhere
    sys.setswitchinterval(_SWITCH_INTERVAL)
    return app


def run(db: Path | None) -> int:
    app = application()
    window = MainWindow(db)
    window.show()
    # Ctrl+C in the terminal closes it properly. Python hears of it when the caret next blinks.
    signal.signal(signal.SIGINT, lambda *_: QTimer.singleShot(0, window, window.close))
    return app.exec()
