"""Every other feature, at a usual size and at ten times that.

`python packaging/benchmarks/feature_speed.py POEMS`, with 40,000 lines of Persian verse. It
prints a table in seconds. A command's time includes its start.
"""

import os
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import accumulate, takewhile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication, QDialog

from poetstudio.corpus.search import Query
from poetstudio.gui import app
from poetstudio.gui.main_window import MainWindow
from poetstudio.trainers.datasets import poems_in

Timings = Iterator[tuple[str, float]]

_DIVAN = 4000  # lines
_POEM = 20
_PROSE = "در ۱۴۰۲/۰۵/۱۲ ساعت ۱۷:۳۰، ۲۵۰ نسخه از دیوان به بهای ۱۲۰٬۰۰۰ تومان فروخته می شود.\n"


def _first(poems: list[list[str]], lines: int) -> str:
    count = len(list(takewhile(lambda total: total <= lines, accumulate(map(len, poems)))))
    return "\n\n".join("\n".join(poem) for poem in poems[:count])


def commands(poems: list[list[str]], times: int, folder: Path) -> Timings:
    divan, ghazals, prose = (folder / name for name in ("divan.txt", "ghazals.txt", "prose.txt"))
    divan.write_text(_first(poems, _DIVAN * times), "utf-8")
    ghazals.write_text("\n\n".join("\n".join(poem[:5]) for poem in poems[:times]), "utf-8")
    prose.write_text(_PROSE * 200 * times, "utf-8")
    runs: dict[str, list[str | Path]] = {
        "`scan` a divan": ["scan", divan],
        "`continue` a poem; ten": ["continue", ghazals],
        "`normalize` 200 sentences": ["normalize", "--lang=fa", prose],
        "`normalize --spelling` the same": ["normalize", "--lang=fa", "--spelling", prose],
        "`corpus import` a divan as text": ["corpus", "import", "--no-scan", divan],
        "`corpus scan`": ["corpus", "scan"],
        "`corpus search` a word": ["corpus", "search", "دل"],
        "`corpus stats --by licence`": ["corpus", "stats", "--by=licence"],
        **{
            f"`corpus export` as .{kind}": ["corpus", "export", folder / f"out.{kind}"]
            for kind in ("xml", "csv", "docx", "pdf")
        },
        "`corpus import --preview` of that .docx": [
            "corpus", "import", "--preview", folder / "out.docx",
        ],
    }  # fmt: skip
    for name, arguments in runs.items():
        program = [sys.executable, "-m", "poetstudio", f"--db={folder / 'corpus.db'}"]
        started = time.perf_counter()
        subprocess.run([*program, *arguments], check=True, capture_output=True)
        yield name, time.perf_counter() - started


def _until(act: Callable[[], object], done: Callable[[], object]) -> float:
    started = time.perf_counter()
    act()
    QApplication.processEvents()
    while not done():
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.AllEvents, 5)
        time.sleep(0.002)
    return time.perf_counter() - started


def editing(window: MainWindow, poems: list[list[str]], times: int, folder: Path) -> Timings:
    editor, text = window.editor, _first(poems, _DIVAN * times)

    def marked(act: Callable[[], object]) -> float:
        return _until(act, lambda: editor.live.settled)

    def panel(name: str) -> Any:
        return window.docks[name].widget()

    marked(window.open_draft.new)
    QApplication.clipboard().setText(text)
    yield "Paste a divan, to its marks", marked(editor.paste)
    yield "Type a letter in it", marked(lambda: editor.insertPlainText("و"))
    yield (
        "Find a word that it lacks",
        marked(lambda: window.finder.field.setText("ژژ" + str(times))),
    )
    yield "Zoom", marked(lambda: window.context.zoom(1))
    window.context.zoom(-1)
    yield "Save it", marked(lambda: window.open_draft.save_to(folder / "saved.txt"))
    yield "Open it", marked(lambda: window.open_draft.open_file(folder / "divan.txt"))
    longest = max(poems, key=len)
    marked(lambda: window.open_draft.open_text("\n".join(longest[: _POEM * times]), ""))
    yield "Write the vowels into a poem of 20 lines", marked(editor.write_vowels)
    editor.undo()
    window.context.prefer(composer=True)
    _until(lambda: None, lambda: panel("composer").settled)
    yield "Suggest its next line", _until(panel("composer").ask, lambda: panel("composer").settled)
    window.context.prefer(composer=False, normalizer=True)
    _until(lambda: None, lambda: panel("normalizer").settled)
    yield (
        "Normalize 20 sentences in the pane",
        _until(
            lambda: window.open_draft.open_text(_PROSE * _POEM * times, ""),
            lambda: panel("normalizer").settled,
        ),
    )
    window.context.prefer(normalizer=False)


def browsing(window: MainWindow) -> Timings:
    def shown(act: Callable[[], object]) -> float:
        return _until(act, lambda: window.corpus.window().idle)

    yield "Open the corpus of that divan", shown(lambda: None)
    corpus = window.corpus.window()
    yield "Search it, and show the first poem", shown(lambda: corpus.show_query(Query("عشق")))
    shown(lambda: corpus.show_query(Query()))
    corpus.review.queue.setCurrentIndex(1)
    yield "Open its lines to review", shown(corpus.show_review)
    yield "Chart its meters", shown(corpus.show_charts)
    for dialog in corpus.findChildren(QDialog):
        dialog.reject()


def benchmark(poems: list[list[str]], home: Path) -> Iterator[str]:
    seconds: dict[str, list[float]] = defaultdict(list)
    app.start(home / "first.db").close()
    for times in (1, 10):
        (folder := home / str(times)).mkdir()
        timings = list(commands(poems, times, folder))
        window = app.open_window(folder / "corpus.db")
        for name, taken in (*timings, *editing(window, poems, times, folder), *browsing(window)):
            seconds[name].append(taken)
        window.close()
    yield from (
        f"| {name} | {usual:.2f} | {large:.2f} |" for name, (usual, large) in seconds.items()
    )


if __name__ == "__main__":
    with TemporaryDirectory() as folder_name:
        os.environ |= dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), folder_name)
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
        print("\n".join(benchmark(poems_in(Path(sys.argv[1])), Path(folder_name))))
