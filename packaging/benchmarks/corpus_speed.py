"""A large import, and the editor and search meanwhile and while a trainer runs, on Linux.

`python packaging/benchmarks/corpus_speed.py POEMS.jsonl`. Import and scan run as the window
runs them. Only the first half minute of the scan is waited for.
"""

import os
import random
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from keystrokes import long_poem
from PySide6.QtCore import QEvent, QEventLoop, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QKeyEvent
from research_speed import questions
from sqlite_utils import Database

from poetstudio.corpus.database import open_database
from poetstudio.corpus.research.stats import totals
from poetstudio.corpus.search import Query, browse
from poetstudio.corpus.store.poems import load_poem
from poetstudio.gui.app import start
from poetstudio.gui.main_window import MainWindow
from poetstudio.notebook.drafts import Drafts
from poetstudio.trainers.catalogue import TRAINERS
from poetstudio.trainers.runs import Run

_PAGE = 50
_KEY_GAP = 150  # milliseconds
_ALONE, _SCANNING, _TRAINING = 10, 30, 30  # seconds of typing
_QUERIES = 100  # of each kind


class _Typist:
    """Types into the real window, and times each key's marks and a save of a draft."""

    def __init__(self, db: Database, window: MainWindow) -> None:
        self.window = window
        self._drafts = Drafts(db)
        self._draft = self._drafts.create()
        self._loop = QEventLoop()
        self._lines = cycle(long_poem(2000))
        self.window.editor.live.scanned.connect(self._loop.quit)
        self.type_while(lambda: False)

    def type_while(self, going_on: Callable[[], bool]) -> str:
        marks: list[float] = []
        saves: list[float] = []
        while not marks or going_on():
            self.window.open_draft.open_text("\n".join(islice(self._lines, 12)) + "\n", "")
            self.window.editor.select(12, 0, 0)
            for char in next(self._lines):
                pause = QEventLoop()
                QTimer.singleShot(_KEY_GAP, pause.quit)
                pause.exec()
                started = time.perf_counter()
                key = QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, char)
                QGuiApplication.sendEvent(self.window.editor, key)
                while self.window.editor.scanned_poem() is None:
                    self._loop.exec()
                self.window.editor.viewport().repaint()
                marked = time.perf_counter()
                self._draft = self._drafts.save(replace(self._draft, text=char))
                marks.append(marked - started)
                saves.append(time.perf_counter() - marked)
        return f"key to marks {_spread(marks)}; saving a draft {_spread(saves)}"


def _spread(seconds: Sequence[float]) -> str:
    figures = median(seconds), quantiles(seconds, n=20)[-1], max(seconds)
    return "median {:.0f} ms, 95th percentile {:.0f}, worst {:.0f}".format(
        *(1000 * s for s in figures)
    )


def _for(seconds: float) -> Callable[[], bool]:
    end = time.monotonic() + seconds
    return lambda: time.monotonic() < end


def _command(path: Path, *arguments: str) -> subprocess.Popen[bytes]:
    program = [sys.executable, "-m", "poetstudio", f"--db={path}", "--events", "corpus"]
    return subprocess.Popen([*program, *arguments], stdout=subprocess.DEVNULL)


def _train(typist: _Typist, poems: Path) -> str:
    trainer, runs = TRAINERS["scanner-fa"], typist.window.trainers.window()
    runs.start(Run.create(trainer, trainer.values("full", on_poems=True), poems))
    going_on = _for(_TRAINING)
    try:
        return typist.type_while(lambda: going_on() and bool(runs.processes.running))
    finally:
        runs.processes.stop_all()


class _Gauge:
    """Watches a command. `ru_maxrss` would count the memory of the process that started it."""

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        self._process, self._peak = process, 0
        self._cpu = sum(os.times()[2:4])

    def running(self) -> bool:
        self._peak = max(self._peak, _peak_memory(self._process.pid))
        return self._process.poll() is None

    def stop(self) -> str:
        if self.running():
            self._process.kill()
        self._process.wait()
        return f"{sum(os.times()[2:4]) - self._cpu:.0f} s of CPU, {self._peak} MB"


def _peak_memory(pid: int) -> int:
    status = Path(f"/proc/{pid}/status")
    found = re.search(r"VmHWM:\s*(\d+)", status.read_text()) if status.exists() else None
    return int(found[1]) * 1024 // 10**6 if found else 0


def searches(db: Database) -> Iterator[str]:
    """Words are drawn from the text, so common ones come as often as they do there."""
    chance = random.Random(0)
    count = totals(db)["poems"]
    poems = [load_poem(db, chance.randint(1, count)) for _ in range(_QUERIES)]
    lines = [chance.choice(poem.lines).text.split() for poem in poems]
    kinds = {
        "a word": [
            Query(chance.choice([w for w in words if w.isalpha()] or ["دل"])) for words in lines
        ],
        "two words": [Query(" ".join(words[-2:])) for words in lines],
        "a hemistich": [Query(" ".join(words)) for words in lines],
        "a common word in one poet": [Query("که", poem.poet) for poem in poems],
        "a word in one meter": [
            Query(words[0], meter=poem.meter_label)
            for words, poem in zip(lines, poems, strict=True)
        ],
    }
    for kind, queries in kinds.items():
        times = []
        for query in queries:
            started = time.perf_counter()
            list(islice(browse(db, query), _PAGE))
            times.append(time.perf_counter() - started)
        yield f"first page for {kind}: {_spread(times)}"


def benchmark(poems: Path, folder: Path) -> Iterator[str]:
    path = folder / "benchmark.db"
    window = start(path)  # first, as its look at the file would drop this process's locks on it
    with open_database(path) as db:
        typist = _Typist(db, window)
        yield f"alone: {typist.type_while(_for(_ALONE))}"
        started = time.monotonic()
        gauge = _Gauge(_command(path, "import", "--no-scan", str(poems)))
        meanwhile = typist.type_while(gauge.running)
        seconds, lines = time.monotonic() - started, totals(db)["lines"]
        yield f"import: {lines:,} lines within {seconds:.0f} s, {gauge.stop()}"
        yield f"file: {path.stat().st_size / 1e6:.0f} MB"
        yield f"during the import: {meanwhile}"
        (sample := folder / "sample.txt").write_text("\n".join(long_poem(2000)), "utf-8")
        yield f"during a trainer: {_train(typist, sample)}"
        gauge = _Gauge(_command(path, "scan"))
        try:
            yield f"during the scan: {typist.type_while(_for(_SCANNING))}"
            yield from searches(db)
        finally:
            spent = gauge.stop()
        yield f"scan: {spent}, for {totals(db)['scanned lines']:,} lines"
        yield from questions(db)
        yield f"the window, searches and research: {_peak_memory(os.getpid())} MB"
        typist.window.close()


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ.update(XDG_DATA_HOME=home, XDG_CONFIG_HOME=home, QT_QPA_PLATFORM="offscreen")
        for figure in benchmark(Path(sys.argv[1]), Path(home)):
            print(figure, flush=True)
