"""Takes the pictures in docs/images from the real window: `python packaging/screenshots.py`."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QEvent, QEventLoop, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QApplication

from poetstudio.gui.app import start
from poetstudio.gui.window import MainWindow

IMAGES = Path(__file__).parents[1] / "docs" / "images"

HAFEZ = """\
یوسف گم‌گشته بازآید به کنعان غم مخور
کلبهٔ احزان شود روزی گلستان غم مخور
ای دل غمدیده حالت به شود دل بد مکن
وین سر شوریده بازآید به سامان غم مخور
گر بهار عمر باشد باز بر تخت چمن
چتر گل در سر کشی ای مرغ خوشخوان غم مخور
دور گردون گر دو روزی بر مراد ما نرفت
دائماً یکسان نباشد حال دوران غم مخور
"""
GHALIB = """\
ہزاروں خواہشیں ایسی کہ ہر خواہش پہ دم نکلے
بہت نکلے مرے ارمان لیکن پھر بھی کم نکلے
نکلنا خلد سے آدم کا سنتے آئے ہیں لیکن
بہت بے آبرو ہو کر ترے کوچے سے ہم نکلے
محبت میں نہیں ہے فرق جینے اور مرنے کا
اسی کو دیکھ کر جیتے ہیں جس کافر پہ دم نکلے
"""


def take(window: MainWindow, name: str, poem: str, begun: str) -> None:
    """A picture of the poem, with its next line begun."""
    window.open_text(poem, name)
    window.editor.moveCursor(QTextCursor.MoveOperation.End)
    key = QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, begun)
    QApplication.sendEvent(window.editor, key)
    _pause()
    while not window.editor.live.settled:
        _pause()
    _pause()  # for the inspector
    window.grab().save(str(IMAGES / name), quality=0)  # in a PNG, that is the most compression


def _pause() -> None:
    loop = QEventLoop()
    QTimer.singleShot(200, loop.quit)
    loop.exec()


def main() -> None:
    with TemporaryDirectory() as home:
        # The pictures must not show, or change, the preferences of whoever takes them.
        os.environ |= dict.fromkeys(("XDG_CONFIG_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"), home)
        os.environ |= {"QT_QPA_PLATFORM": "offscreen", "QT_SCALE_FACTOR": "1.5"}
        window = start(Path(home) / "screenshots.db")
        QApplication.setCursorFlashTime(0)
        window.resize(1280, 850)
        window.prefer(theme="light")
        take(window, "window.png", HAFEZ, "هان مشو نومید چون واقف")
        window.prefer(theme="dark", weights="numbers")
        take(window, "window-urdu.png", GHALIB, "کہاں میخانے کا دروازہ غالب")
        window.close()


if __name__ == "__main__":
    main()
