"""Takes the pictures in docs/images from the real window.

Run `python packaging/screenshots.py [POEMS]`.
With a file of Persian poems it also trains on them, for the picture of a run.
"""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QEvent, QEventLoop, QRectF, Qt, QTimer
from PySide6.QtGui import QImage, QKeyEvent, QPainter, QTextCursor
from PySide6.QtWidgets import QApplication, QWidget

from poetstudio.corpus.search import Query
from poetstudio.gui.app import open_window, start
from poetstudio.gui.common.preferences import Preferences, settings, store_preferences
from poetstudio.gui.guide.dialog import MeterGuide
from poetstudio.gui.main_window import MainWindow
from poetstudio.gui.notebook.sharing import print_page
from poetstudio.gui.printing.dialog import PrintDialog
from poetstudio.gui.printing.drawing import draw
from poetstudio.trainers.catalogue import TRAINERS
from poetstudio.trainers.runs import Run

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
DIVAN = f"""\
{HAFEZ}
دل می‌رود ز دستم صاحب‌دلان خدا را
دردا که راز پنهان خواهد شد آشکارا
ده روزه مهر گردون افسانه است و افسون
نیکی به جای یاران فرصت شمار یارا
"""
PROSE = "در ۱۴۰۲/۰۵/۱۲ ساعت ۱۷:۳۰، ۲۵۰ نسخه از چاپ ۳ام دیوان به بهای ۱۲۰٬۰۰۰ تومان فروخته شد."


def take(window: MainWindow, name: str, poem: str, begun: str, panel: str = "") -> None:
    """A picture of the poem, with its next line begun."""
    window.context.prefer(composer=panel == "composer", normalizer=panel == "normalizer")
    window.docks[panel or "inspector"].raise_()
    window.open_draft.open_text(poem, name)
    window.editor.moveCursor(QTextCursor.MoveOperation.End)
    key = QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, begun)
    QApplication.sendEvent(window.editor, key)
    _until(lambda: window.editor.live.settled and (not panel or _settled(window, panel)))
    _save(window, name)


def _settled(window: MainWindow, panel: str) -> bool:
    return bool(getattr(window.docks[panel].widget(), "settled"))  # noqa: B009


def take_words(window: MainWindow) -> None:
    """A picture of the words that can stand for a selected one."""
    window.context.prefer(composer=False, words=True)
    window.docks["words"].raise_()
    window.open_draft.open_text(HAFEZ, "")
    window.editor.select(4, start := HAFEZ.splitlines()[4].index("چمن"), start + len("چمن"))
    _pause()
    _until(lambda: window.editor.live.settled and _settled(window, "words"))
    _save(window, "words.png")
    window.context.prefer(words=False)


def take_run(window: MainWindow, poems: Path) -> None:
    """A picture of a quick run of the Persian scanner's trainer."""
    trainer, runs = TRAINERS["scanner-fa"], window.trainers.window()
    runs.resize(1100, 700)
    runs.start(Run.create(trainer, trainer.values("quick", on_poems=True), poems))
    _until(lambda: not runs.processes.running)
    runs.facts.setText(runs.facts.text().replace(str(poems.resolve()), poems.name))
    _pause()
    _save(runs, "runs.png")


def take_guide(window: MainWindow) -> None:
    window.poem_bar.choose_meter()
    guide = window.findChildren(MeterGuide)[0]
    guide.resize(900, 520)
    _until(lambda: guide.example.line)
    _save(guide, "guide.png")
    guide.reject()


def take_notebook(window: MainWindow) -> None:
    """Also a picture of the print dialog."""
    for poem in DIVAN.split("\n\n")[::-1]:
        window.open_draft.open_text(poem.strip(), "")
    window.context.prefer(notebook=True)
    window.editor.select(3, 0, 0)
    window.alternatives.begin()
    window.alternatives.field.setText("وین دل شوریده بازآید سر سامان غم مخور")
    window.alternatives.field.returnPressed.emit()
    _until(lambda: _settled(window, "notebook") and window.alternatives.settled)
    _save(window, "notebook.png")
    window.context.prefer(notebook=False)
    print_page(window.context, window.editor, "یوسف گم‌گشته", as_picture=False)
    dialog = window.findChildren(PrintDialog)[0]
    dialog.resize(900, 640)
    dialog.form.boxes["paper"].setCurrentText("A5")
    _until(lambda: dialog.proof)
    _save(dialog, "print.png")
    dialog.reject()


def take_corpus(window: MainWindow, poems: Path) -> None:
    corpus = window.corpus.window()
    corpus.resize(1280, 760)
    corpus.jobs.run("import", "--poet=حافظ", str(poems))
    _until(lambda: corpus.idle)
    corpus.show_query(Query("گردون"))
    _until(lambda: corpus.idle)
    _save(corpus, "corpus.png")
    corpus.search.setText("دل | غم")
    corpus.tabs.setCurrentWidget(corpus.research)
    corpus.research.option.setCurrentIndex(1)
    _until(lambda: corpus.idle)
    table = corpus.research.table.view
    table.setCurrentIndex(table.found.index(3, 1))
    _until(lambda: corpus.idle)
    _save(corpus, "research.png")


def take_edition(window: MainWindow) -> None:
    """The steps of docs/editions.md, whose ghazal is the corpus's third poem."""
    corpus, folder = window.corpus.window(), IMAGES.with_name("witnesses")
    corpus.jobs.run("import", "--poet=حافظ", "--book=دیوان", str(folder / "base.txt"))
    for name, siglum, description, date in (
        ("a", "الف", "نسخهٔ نخست", "سدهٔ نهم"),
        ("b", "ب", "نسخهٔ دوم", "سدهٔ دهم"),
        ("c", "ج", "نسخهٔ سوم", "بی‌تاریخ"),
    ):
        about = f"--witness={siglum}", f"--description={description}", f"--date={date}"
        corpus.jobs.run("collate", "3", str(folder / f"{name}.txt"), *about)
    corpus.show_query(Query("کشتی"))
    corpus.witnesses.resize(1500, 760)
    corpus.witnesses.only_places.setChecked(True)
    _until(lambda: corpus.idle)
    corpus.witnesses.statusBar().clearMessage()
    corpus.witnesses.table.setCurrentIndex(corpus.witnesses.table.found.index(3, 4))
    _save(corpus.witnesses, "witnesses.png")
    corpus.jobs.run("take", "3", "1", "ب")
    corpus.jobs.run("annotate", "3", "emendation", "ایام", "--line=5", "--on=گردون")
    corpus.jobs.run("annotate", "3", "note", "باد موافق.", "--line=3", "--on=باد شرطه")
    _until(lambda: corpus.idle)
    corpus.poem_menu.print()
    dialog = corpus.findChildren(PrintDialog)[0]
    dialog.form.boxes["paper"].setCurrentText("A5")
    _until(lambda: dialog.proof)
    page = dialog.preview.pages[0]
    image = QImage(round(2 * page.width), round(2 * page.height), QImage.Format.Format_RGB32)
    image.fill(page.colour)
    with QPainter(image) as painter:
        draw(painter, page, QRectF(image.rect()))
    image.save(str(IMAGES / "edition.png"), quality=0)
    dialog.reject()


def take_welcome(db: Path) -> None:
    settings().clear()
    store_preferences(Preferences(language="fa", theme="light"))
    window = open_window(db)
    _resize(window, 720)
    _until(window.editor.scanned_poem)
    _save(window, "welcome.png")
    window.close()


def _resize(window: MainWindow, height: int) -> None:
    """Off the screen a window opens small, and squeezes its panel."""
    window.resize(1280, height)
    _pause()
    window.resizeDocks([window.docks["inspector"]], [350], Qt.Orientation.Horizontal)


def _save(window: QWidget, name: str) -> None:
    window.grab().save(str(IMAGES / name), quality=0)  # in a PNG, that is the most compression


def _until(done: Callable[[], object]) -> None:
    _pause()
    while not done():
        _pause()
    _pause()  # for the panels


def _pause() -> None:
    loop = QEventLoop()
    QTimer.singleShot(200, loop.quit)
    loop.exec()


def main() -> None:
    with TemporaryDirectory() as home:
        # The pictures must not show, or change, the preferences of whoever takes them.
        os.environ |= dict.fromkeys(
            ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"), home
        )
        os.environ |= {
            "QT_QPA_PLATFORM": "offscreen",
            "QT_SCALE_FACTOR": "1.5",
            "LC_ALL": "C.UTF-8",
        }
        window = start(Path(home) / "screenshots.db")
        QApplication.setCursorFlashTime(0)
        _resize(window, 850)
        window.context.prefer(theme="light")
        take_notebook(window)
        take(window, "window.png", HAFEZ, "هان مشو نومید چون واقف")
        take(window, "normalize.png", PROSE, "", "normalizer")
        take(
            window,
            "continue.png",
            GHALIB + "کہاں میخانے کا دروازہ غالب اور کہاں واعظ\n",
            "مگر اس",
            "composer",
        )
        take_words(window)
        (divan := Path(home) / "غزلیات.txt").write_text(DIVAN, encoding="utf-8")
        take_corpus(window, divan)
        take_edition(window)
        for poems in sys.argv[1:]:
            take_run(window, Path(poems))
        window.context.prefer(theme="dark", weights="numbers")
        window.docks["inspector"].raise_()
        take(window, "window-urdu.png", GHALIB, "کہاں میخانے کا دروازہ غالب")
        window.context.prefer(theme="light", weights="marks")
        take_guide(window)
        window.close()
        take_welcome(Path(home) / "new.db")


if __name__ == "__main__":
    main()
