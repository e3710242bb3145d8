"""How fast the window starts and answers a key: `python packaging/benchmarks/keystrokes.py`.

With `--spaced` the long poem has a blank line after each couplet. The window runs in
a process of its own, off the screen and with a fresh data folder.
"""

import os
import random
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

LINES = 2000
_KEY_GAP = 80  # milliseconds: a quick typist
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


def benchmark(lines: int = LINES, spaced: bool = False) -> Iterator[str]:
    with TemporaryDirectory() as home:
        folders = ("XDG_DATA_HOME", "XDG_CONFIG_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA")
        env = os.environ | dict.fromkeys(folders, home) | {"QT_QPA_PLATFORM": "offscreen"}
        # The start is timed from out here, so that it includes Python's own.
        arguments = f"{time.time()}, {lines}, {spaced}, {home!r}"
        script = f"from keystrokes import measure; measure({arguments})"
        command = [sys.executable, "-c", script]
        here = Path(__file__).parent
        result = subprocess.run(
            command, cwd=here, env=env, stdout=subprocess.PIPE, text=True, check=True
        )
    yield from result.stdout.splitlines()


def long_poem(lines: int) -> list[str]:
    """Hemistichs in one meter that all differ, so that no cache helps."""
    halves = _GHAZAL.replace("\n", "|").split("|")
    verse = [f"{first} {second}" for first in halves for second in halves]
    return random.Random(0).sample(verse, lines)


def measure(launched: float, lines: int, spaced: bool, home: str) -> None:
    from PySide6.QtCore import QEvent, QEventLoop, Qt, QTimer
    from PySide6.QtGui import QGuiApplication, QKeyEvent

    from poetstudio.gui.app import start

    window = start(Path(home) / "benchmark.db")
    window.resize(1280, 860)
    window.repaint()
    print(f"window ready: {time.time() - launched:.2f} s")
    editor, loop = window.editor, QEventLoop()

    def until_marked() -> None:
        """Returns when the caret's poem has been scanned as it stands, and painted."""
        editor.live.scanned.connect(loop.quit)
        while window.editor.scanned_poem() is None:
            loop.exec()
        editor.live.scanned.disconnect(loop.quit)
        editor.viewport().repaint()

    window.open_draft.open_text(_GHAZAL.replace("|", " "), "Hafez")
    until_marked()
    print(f"first marks: {time.time() - launched:.2f} s")
    _print_memory("with a ghazal")

    *poem, first, second, third = long_poem(lines + 3)
    if spaced:  # only a rhyme makes one poem of the couplets
        halves = _GHAZAL.replace("\n", "|").split("|")
        rhyming = [f"{one} {other}" for one in halves for other in halves if other.endswith("را")]
        poem[1::2] = random.Random(0).choices(rhyming, k=lines // 2)
    started = time.perf_counter()
    couplets = ("\n".join(poem[at : at + 2]) for at in range(0, lines, 2))
    window.open_draft.open_text(("\n\n" if spaced else "\n").join(couplets), "A long poem")
    editor.select(lines * 3 // 4 if spaced else lines // 2, 0, 0)
    until_marked()
    lines = len(editor.poem().lines)
    print(f"first marks in a poem of {lines:,} lines: {time.perf_counter() - started:.2f} s")

    waits, latencies = [], []
    for line in (first, second, third):
        editor.insertPlainText("\n")  # above a line, then up into the gap
        editor.select(editor.caret()[0] - 1, 0, 0)
        for char in line:
            QTimer.singleShot(_KEY_GAP, loop.quit)
            loop.exec()
            started = time.perf_counter()
            key = QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, char)
            QGuiApplication.sendEvent(editor, key)
            editor.viewport().repaint()
            waits.append(1000 * (time.perf_counter() - started))
            until_marked()
            latencies.append(1000 * (time.perf_counter() - started))
        editor.select(editor.caret()[0] + 1, 0, 0)
    for name, times in (("key to letter", waits), ("key to marks", latencies)):
        print(
            f"{name}: median {median(times):.1f} ms,"
            f" 95th percentile {quantiles(times, n=20)[-1]:.1f} ms ({len(times)} keys)"
        )
    _print_memory("with the long poem")
    window.close()


def _print_memory(when: str) -> None:
    if sys.platform != "win32":
        import resource

        unit = 1 if sys.platform == "darwin" else 1024
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
        print(f"resident memory {when}: {peak / 1e6:.0f} MB")


if __name__ == "__main__":
    for figure in benchmark(spaced="--spaced" in sys.argv):
        print(figure)
