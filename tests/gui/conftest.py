"""The real window, with the real scanner and a real database."""

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QApplication, QMenu, QMessageBox

from poetstudio.gui import app
from poetstudio.gui.common.locale import apply_locale
from poetstudio.gui.common.preferences import Preferences, store_preferences
from poetstudio.gui.main_window import MainWindow

PATIENCE = 60_000  # milliseconds; on a first run the scanner has to be compiled


class Poet:
    """Does at a window what a person would."""

    def __init__(self, qtbot, window):
        self.window, self.editor, self._qtbot = window, window.editor, qtbot

    @property
    def text(self):
        return self.editor.document().toRawText().replace("\u2029", "\n")

    def write(self, text):
        """Starts a draft with this text, and puts the caret at its end."""
        self.window.open_draft.open_text(text, "")
        self.editor.moveCursor(QTextCursor.MoveOperation.End)
        return self.settle()

    def type(self, text):
        # QTest's own typing knows only Latin letters.
        for char in text:
            key = Qt.Key.Key_Return if char == "\n" else 0
            event = QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, char)
            QApplication.sendEvent(self.editor, event)

    def paste(self, text):
        QApplication.clipboard().setText(text)
        self.editor.paste()

    def pick(self, name):
        """Triggers the menu item with this name."""
        menus = self.window.menuBar().actions()
        while menus:
            action = menus.pop()
            if menu := QMenu.menuInAction(action):  # `action.menu()` is faulty in PySide6 6.8
                menus += menu.actions()
            elif action.text().replace("&", "") == name:
                return action.trigger()
        raise LookupError(name)

    def of_the_new_window(self):
        self.until(lambda: any(w.isVisible() for w in app.windows if w is not self.window))
        return Poet(self._qtbot, app.windows[-1])

    def settle(self):
        """Waits for the scanner, and returns the poem at the caret."""
        QApplication.processEvents()
        self.until(lambda: self.editor.live.settled)
        return self.window.editor.scanned_poem()

    def until(self, condition):
        self._qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)

    def page_row(self, number):
        """What the page shows for a row in view."""
        return next(
            page_row for _, _, page_row in self.editor.page_rows() if page_row.number == number
        )

    def complaint(self):
        """The text of the message box that is up, which is then dismissed."""
        (box,) = [box for box in self.window.findChildren(QMessageBox) if box.isVisible()]
        box.accept()
        return box.text()


@pytest.fixture
def start(qtbot, tmp_path):
    """Opens a window, as at a start of the program."""
    windows = []

    def start(db=tmp_path / "poet.db"):
        windows.append(window := MainWindow(db))
        window.resize(1280, 860)
        window.show()
        window.activateWindow()
        return Poet(qtbot, window)

    yield start
    for window in windows:
        window.editor.clear()  # so that a test of a failing database is not asked to save
        window.close()
        window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    QApplication.clipboard().clear()


@pytest.fixture
def launch(qtbot, tmp_path):
    """Like `start`, with all that the application does around its window."""

    def launch(db=tmp_path / "poet.db", language="en"):
        store_preferences(Preferences(language=language))
        return Poet(qtbot, app.open_window(db))

    yield launch
    while app.windows:
        (window := app.windows.pop()).editor.clear()
        window.close()
        window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    apply_locale("en")


@pytest.fixture
def poet(start):
    return start()


@pytest.fixture
def hafez():
    return (
        "یوسف گمگشته بازآید به کنعان غم مخور\n"
        "کلبهٔ احزان شود روزی گلستان غم مخور\n"
        "ای دل غمدیده حالت به شود دل بد مکن\n"
        "وین سر شوریده بازآید به سامان غم مخور\n"
        "گر بهار عمر باشد باز بر تخت چمن\n"
        "چتر گل در سر کشی ای مرغ خوشخوان غم مخور"
    )


@pytest.fixture
def ferdowsi():
    return "توانا بود هر که دانا بود\nز دانش دل پیر برنا بود"


@pytest.fixture
def ghalib():
    return "دل ناداں تجھے ہوا کیا ہے\nآخر اس درد کی دوا کیا ہے"
