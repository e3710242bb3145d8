"""How fast the window starts and answers a key: `python packaging/benchmarks/keystrokes.py`.

It types into a ghazal and into a poem of 2,000 lines with every panel open, and each in front in
turn. With `--spaced` the long poem has a blank line after each couplet. Beside each wait stands
the processor's time, which other programs disturb less.
"""

import random
import sys
import time
from pathlib import Path
from statistics import median, quantiles
from typing import TYPE_CHECKING

from offscreen import in_a_new_process, peak_memory

if TYPE_CHECKING:
    from poetstudio.gui.main_window import MainWindow

LINES = 2000
_KEY_GAP = 80  # milliseconds: a quick typist
_WORD_GAPS = (80, 220, 330, 450, 700)  # the longer ones let the panels begin their work
# Hafez. Each line is two halves of the same rhythm, so that halves can be paired anew.
_GHAZAL = """\
دل می‌رود ز دستم|صاحب‌دلان خدا را
دردا که راز پنهان|خواهد شد آشکارا
کشتی‌شکستگانیم|ای باد شرطه برخیز
باشد که باز بینم|دیدار آشنا را
ده روزه مهر گردون|افسانه است و افسون
نیکی به جای یاران|فرصت شمار یارا
در حلقهٔ گل و مل|خوش خواند دوش بلبل
ای صاحب کرامت|شکرانهٔ سلامت
روزی تفقدی کن|درویش بی‌نوا را
آسایش دو گیتی|تفسیر این دو حرف است
با دوستان مروت|با دشمنان مدارا
در کوی نیک‌نامی|ما را گذر ندادند
گر تو نمی‌پسندی|تغییر کن قضا را
هنگام تنگدستی|در عیش کوش و مستی
کاین کیمیای هستی|قارون کند گدا را
سرکش مشو که چون شمع|از غیرتت بسوزد
دلبر که در کف او|موم است سنگ خارا
آیینهٔ سکندر|جام می است بنگر
تا بر تو عرضه دارد|احوال ملک دارا
خوبان پارسی‌گو|بخشندگان عمرند
ساقی بده بشارت|رندان پارسا را
حافظ به خود نپوشید|این خرقهٔ می‌آلود
ای شیخ پاک‌دامن|معذور دار ما را"""


def long_poem(lines: int) -> list[str]:
    """Hemistichs in one meter that all differ, so that no cache helps."""
    halves = _GHAZAL.replace("\n", "|").split("|")
    verse = [f"{first} {second}" for first in halves for second in halves]
    return random.Random(0).sample(verse, lines)


def measure(home: str, launched: float, spaced: bool) -> None:
    from poetstudio.gui.app import start

    window = start(Path(home) / "benchmark.db")
    window.resize(1280, 860)
    window.repaint()
    print(f"window ready: {time.time() - launched:.2f} s")
    window.open_draft.open_text(_GHAZAL.replace("|", " "), "Hafez")
    _until_marked(window)
    print(f"first marks: {time.time() - launched:.2f} s")
    _wait(1000)
    print(f"memory with a ghazal: {peak_memory()}")

    window.context.prefer(**dict.fromkeys(window.docks, True))
    _until_panels_settle(window)
    verse = long_poem(LINES + 4 * len(window.docks))
    poem, typed = verse[:LINES], verse[LINES:]
    window.editor.select(window.editor.blockCount() - 1, 0, 0)
    _type(window, typed[::2], "a ghazal")

    if spaced:  # only a rhyme makes one poem of the couplets
        halves = _GHAZAL.replace("\n", "|").split("|")
        rhyming = [f"{one} {other}" for one in halves for other in halves if other.endswith("را")]
        poem[1::2] = random.Random(0).choices(rhyming, k=LINES // 2)
    started = time.perf_counter()
    couplets = ("\n".join(poem[at : at + 2]) for at in range(0, LINES, 2))
    window.open_draft.open_text(("\n\n" if spaced else "\n").join(couplets), "A long poem")
    window.editor.select(LINES * 3 // 4 if spaced else LINES // 2, 0, 0)
    _until_marked(window)
    name = f"{len(window.editor.poem().lines):,} lines"
    print(f"first marks in {name}: {time.perf_counter() - started:.2f} s")
    _until_panels_settle(window)
    _type(window, typed[1::2], name)
    print(f"memory with {name} and every panel: {peak_memory()}")
    window.close()


def _type(window: "MainWindow", lines: list[str], where: str) -> None:
    """Two lines for each panel, above the caret's line."""
    from PySide6.QtCore import QEvent, Qt
    from PySide6.QtGui import QGuiApplication, QKeyEvent

    editor, docks, gaps = window.editor, list(window.docks.values()), random.Random(0)
    letters, marks, work = list[float](), list[float](), list[float]()
    for at, line in enumerate(lines):
        docks[at // 2].raise_()
        editor.insertPlainText("\n")  # above a line, then up into the gap
        editor.select(editor.caret()[0] - 1, 0, 0)
        for before, char in zip(f" {line}", line, strict=False):
            gap = gaps.choice(_WORD_GAPS) if before == " " else _KEY_GAP
            pressed = time.perf_counter() + gap / 1000  # a busy window takes the key late
            _wait(gap)
            worked = time.process_time()
            key = QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, char)
            QGuiApplication.sendEvent(editor, key)
            QGuiApplication.processEvents()
            letters.append(time.perf_counter() - pressed)
            _until_marked(window)
            marks.append(time.perf_counter() - pressed)
            work.append(time.process_time() - worked)
        editor.select(editor.caret()[0] + 1, 0, 0)
    for name, times in (("its letter", letters), ("its marks", marks), ("processor", work)):
        print(
            f"a key in {where}, {name}: median {1000 * median(times):.1f} ms,"
            f" 95th percentile {1000 * quantiles(times, n=20)[-1]:.1f} ms ({len(times)} keys)"
        )


def _wait(milliseconds: int) -> None:
    from PySide6.QtCore import QEventLoop, Qt, QTimer

    loop, timer = QEventLoop(), QTimer(singleShot=True, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(loop.quit)
    timer.start(milliseconds)
    loop.exec()


def _until_marked(window: "MainWindow") -> None:
    """Returns when the caret's poem has been scanned as it stands, and painted."""
    from PySide6.QtCore import QCoreApplication, QEvent, QEventLoop

    while window.editor.scanned_poem() is None:
        QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    QCoreApplication.sendPostedEvents(None, QEvent.Type.UpdateRequest)


def _until_panels_settle(window: "MainWindow") -> None:
    """Their first loading is timed by feature_speed.py."""
    for dock in window.docks.values():
        dock.raise_()
        _wait(50)
        while not (getattr(dock.widget(), "settled", True) and window.editor.live.settled):
            _wait(50)


if __name__ == "__main__":
    # The start is timed from out here, so that it includes Python's own.
    print(in_a_new_process("keystrokes", "measure", time.time(), "--spaced" in sys.argv), end="")
