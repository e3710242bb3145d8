"""The poet's features through the window, the command line and the library.

Each is timed at `times` its usual size. The library has a scanner of its own, so that it finds
nothing remembered from the window.
"""

from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from functools import partial
from io import BytesIO
from itertools import chain, islice
from pathlib import Path
from statistics import mode
from typing import Any

from waiting import close_dialogs, command, pick, seconds, shown

from poetstudio.compose.finder.finder import WordFinder
from poetstudio.compose.finder.query import WordQuery
from poetstudio.corpus.database import open_database, transaction
from poetstudio.corpus.own_words.editing import add_word
from poetstudio.corpus.own_words.listing import own_words
from poetstudio.documents.printing.sources import sheets_in
from poetstudio.documents.printing.writing import write_pdf
from poetstudio.documents.typesetting import Style
from poetstudio.engine import Engine
from poetstudio.gui.main_window import MainWindow
from poetstudio.gui.printing.dialog import PrintDialog
from poetstudio.notebook.comparison import compared
from poetstudio.notebook.drafts import Drafts
from poetstudio.notebook.library import Library, Shelf
from poetstudio.notebook.searching import By, matching
from poetstudio.prosody.reading.own_words import OwnWord
from poetstudio.script.registers import Register
from poetstudio.trainers.datasets import rows_of

Ways = tuple[float, float | None, float]  # the window, the command and the library

_FINDS = 40  # words, as the panel lists


class Bench:
    def __init__(self, window: MainWindow, data: Path, times: int) -> None:
        self._window, self._times, self._engine = window, times, Engine()
        self._path = window.context.db_path
        self._db, self._file = open_database(self._path), self._path.with_name("verse.txt")
        persian = list(rows_of(data / "persian" / "dev-poets.jsonl.xz"))
        self._ghazals = [row["lines"] for row in persian if 8 <= len(row["lines"]) <= 24][times:]
        # Long poems in one meter, run together.
        long = [row for row in persian if len(row["lines"]) >= 30 and len(row["lines"]) % 2 == 0]
        meter = mode(row["meter_id"] for row in long)
        verse = chain(*(row["lines"] for row in long if row["meter_id"] == meter))
        self._long = islice(verse, 12 * times, None)
        free = rows_of(data / "persian" / "dev-free-verse.jsonl.xz")
        self._free = [line for row in free for line in row["lines"]]
        self._urdu = list(rows_of(data / "urdu" / "parallel.jsonl.xz"))[times * 10 :]

    def rows(self) -> Iterator[tuple[str, Ways]]:
        yield "Scan 45 lines of free verse", self._scan(self._free[: 45 * self._times])
        yield "Scan 20 lines as a song", self._scan(self._poem(), "colloquial")
        for name, column in (("Devanagari", "hi"), ("Roman Urdu", "roman")):
            poems = (row[column] for row in self._urdu if row[column])
            yield f"Scan 20 lines of {name}", self._scan([*islice(chain(*poems), 20 * self._times)])
        yield "Find words for a place in 20 lines; the command, by meaning", self._find_words()
        yield "Repair a line among 20", self._repair()
        yield "Print 30 ghazals as PDF", self._print()
        yield "Compare one of 20 versions of 20 lines", self._versions()
        for poem in self._ghazals[: 100 * self._times]:
            Drafts(self._db).create("\n".join(poem))
        yield "Search a notebook of 100 poems by word", self._search("word", "عشق")
        yield "By meter, the first time", self._search("meter", "رمل", afresh=True)
        yield "By rhyme, after that", self._search("rhyme", "یار")
        yield "Take up 100 own words, and scan 20 lines", self._own_words()
        self._db.close()

    def _poem(self) -> list[str]:
        return list(islice(self._long, 20 * self._times))

    def _shown(self, act: Callable[[], object]) -> float:
        return shown(self._window, act)

    def _command(self, text: str, *arguments: str | Path) -> float:
        self._file.write_text(text, "utf-8")
        return command(self._path, arguments[0], self._file, *arguments[1:])

    def _open(self, lines: list[str]) -> float:
        return self._shown(lambda: self._window.open_draft.open_text("\n".join(lines), ""))

    def _panel(self, name: str) -> Any:
        self._shown(lambda: self._window.context.prefer(**{name: True}))
        return self._window.docks[name].widget()

    def _scan(self, lines: list[str], register: Register | None = None) -> Ways:
        def write() -> None:
            self._window.open_draft.open_text("\n".join(lines), "")
            if register:
                pick(self._window, "Spoken Persian")

        options = [f"--register={register}"] if register else []
        return (
            self._shown(write),
            self._command("\n".join(lines), "scan", *options),
            seconds(lambda: self._engine.scanner().scan_poem(lines, register=register)),
        )

    def _find_words(self) -> Ways:
        self._open(lines := self._poem())
        self._panel("words")
        word = max(lines[2].split(), key=len)
        span = (start := lines[2].index(word)), start + len(word)
        window = self._shown(lambda: self._window.editor.select(2, *span))
        self._window.context.prefer(words=False)
        found = WordFinder(self._engine.composer()).find_for(WordQuery(), lines, 2, span)
        return (
            window,
            command(self._path, "words", "--like=عشق", f"--count={_FINDS * self._times}"),
            seconds(lambda: list(islice(found, _FINDS))),
        )

    def _repair(self) -> Ways:
        lines = self._poem()
        first, _, *rest = lines[4].split()
        lines[4] = " ".join([first, *rest])
        self._open(lines)
        self._panel("composer")
        window = self._shown(lambda: self._window.editor.select(4, 0, 0))
        self._window.context.prefer(composer=False)
        return (
            window,
            self._command("\n".join(lines), "continue", "--offer=repairs"),
            seconds(lambda: self._engine.composer().line(lines, 4).repairs(5)),
        )

    def _print(self) -> Ways:
        text = "\n\n\n".join(map("\n".join, self._ghazals[: 30 * self._times]))
        self._open(text.split("\n"))
        window = self._shown(lambda: pick(self._window, "Print, PDF or Word…"))
        for dialog in self._window.findChildren(PrintDialog):
            window += self._shown(partial(dialog.save, self._file.with_name("page.pdf"), ".pdf"))
        close_dialogs(self._window)
        sheets = sheets_in(self._file, None, self._engine.scanner(), Style(), [])
        return (
            window,
            self._command(text, "print", self._file.with_name("book.pdf")),
            seconds(lambda: write_pdf(list(sheets), BytesIO(), Style())),
        )

    def _versions(self) -> Ways:
        self._open(lines := self._poem())
        self._window.open_draft.autosave.flush()
        versions = Drafts(self._db).versions(Drafts(self._db).recent(1)[0])
        with transaction(self._db):
            for at in range(20 * self._times):
                earlier = "\n".join(line.partition(" ")[2] for line in lines[at % 2 :])
                versions.add(earlier, {}, datetime.now(UTC) - timedelta(days=at), lost=100)
        window = self._shown(self._window.open_draft.choose_version)
        close_dialogs(self._window)

        def compare() -> None:
            if version := versions.read(versions.listed()[0]):
                list(compared(version[0], "\n".join(lines)))

        return window, None, seconds(compare)

    def _search(self, by: By, query: str, afresh: bool = False) -> Ways:
        panel = self._panel("notebook")
        self._shown(panel.search.clear)
        self._shown(lambda: panel.by.setCurrentIndex(panel.by.findData(by)))
        window = self._shown(lambda: panel.search.setText(query))
        if afresh:
            with transaction(self._db):
                self._db.execute("DELETE FROM draft_scansions")
        found = matching(self._db, self._engine, Library(self._db).entries(Shelf()), by, query)
        return window, None, seconds(lambda: list(found))

    def _own_words(self) -> Ways:
        self._window.context.prefer(notebook=False)
        scanner, lines = self._engine.scanner(), self._poem()[:20]
        words = dict.fromkeys(filter(str.isalpha, " ".join(chain(*self._ghazals[:99])).split()))
        for word in islice(words, 100 * self._times):
            for choice in scanner.readings_of(word, "fa")[:1]:
                add_word(self._db, OwnWord(word, choice.reading, "fa"))
        self._open(lines)
        return (
            self._shown(self._window.context.follow_own_words),
            self._command("\n".join(lines), "scan"),
            seconds(lambda: Engine(own_words(self._db.conn)).scanner().scan_poem(lines)),
        )
