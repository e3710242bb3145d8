"""The features' times, as three tables: `python packaging/benchmarks/feature_speed.py DATA`.

`first` has the first use of each feature in a new process. `writing` and `divan` have them at a
usual size and at ten times that. Name tables after DATA to get only those.
"""

import os
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import accumulate, takewhile
from pathlib import Path
from typing import Any

import first_use
from offscreen import in_a_new_process
from PySide6.QtWidgets import QApplication
from waiting import CLOCK, close_dialogs, command, shown
from writing_speed import Bench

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
        yield name, command(folder / "corpus.db", *arguments)


def editing(window: MainWindow, poems: list[list[str]], times: int, folder: Path) -> Timings:
    editor, text = window.editor, _first(poems, _DIVAN * times)
    marked = partial(shown, window)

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
    marked(lambda: window.context.prefer(composer=True))
    yield "Suggest its next line", marked(panel("composer").ask)
    marked(lambda: window.context.prefer(composer=False, normalizer=True))
    yield (
        "Normalize 20 sentences in the pane",
        marked(lambda: window.open_draft.open_text(_PROSE * _POEM * times, "")),
    )
    window.context.prefer(normalizer=False)


def browsing(window: MainWindow) -> Timings:
    wait = partial(shown, window)
    yield "Open the corpus of that divan", wait(window.corpus.window)
    corpus = window.corpus.window()
    yield "Search it, and show the first poem", wait(lambda: corpus.show_query(Query("عشق")))
    wait(lambda: corpus.show_query(Query()))
    corpus.review.queue.setCurrentIndex(1)
    yield "Open its lines to review", wait(corpus.show_review)
    yield "Chart its meters", wait(corpus.show_charts)
    close_dialogs(window)


def divan(home: str, data: str) -> None:
    poems = poems_in(Path(data) / "persian" / "dev-poets.jsonl.xz")
    seconds: dict[str, list[float]] = defaultdict(list)
    app.start(Path(home) / "first.db").close()
    for times in (1, 10):
        (folder := Path(home) / str(times)).mkdir()
        timings = list(commands(poems, times, folder))
        window = app.open_window(folder / "corpus.db")
        for name, taken in (*timings, *editing(window, poems, times, folder), *browsing(window)):
            seconds[name].append(taken)
        window.close()
    print("| | Usual size | Ten times that |\n|---|---|---|")
    for name, (usual, large) in seconds.items():
        print(f"| {name} | {usual:.2f} | {large:.2f} |")


def writing(home: str, data: str) -> None:
    cells: dict[str, list[list[str]]] = defaultdict(lambda: [[], [], []])
    app.start(Path(home) / "first.db").close()
    for times in (1, 10):
        (folder := Path(home) / str(times)).mkdir()
        window = app.open_window(folder / "notebook.db")
        shown(window, window.show)
        for name, ways in Bench(window, Path(data), times).rows():
            for cell, taken in zip(cells[name], ways, strict=True):
                cell += [] if taken is None else [f"{taken:.2f}"]
        window.close()
    print("| Usual size; ten times that | Window | Command | Library |\n|---|---|---|---|")
    for name, row in cells.items():
        print(f"| {name} | {' | '.join(map('; '.join, row))} |")


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds `persian` and `urdu`")
    parser.add_argument("tables", nargs="*", default=["first", "writing", "divan"])
    parser.add_argument("--processor", action="store_true", help="its time, for a busy machine")
    given = parser.parse_args()
    os.environ[CLOCK] = "processor" * given.processor
    for table in given.tables:
        if table == "first":
            print("\n".join(first_use.table()), end="\n\n", flush=True)
        else:
            print(in_a_new_process("feature_speed", table, str(given.data.resolve())), flush=True)
