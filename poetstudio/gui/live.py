"""Scanning in the background, so that typing never waits."""

import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from poetstudio.errors import InputError
from poetstudio.gui.manuscript import Manuscript, Poem, Row
from poetstudio.gui.notation import vowelled
from poetstudio.gui.paste import cut
from poetstudio.prosody.scansion import PoemScansion, Scansion
from poetstudio.script.letters import Lang
from poetstudio.script.poems import MAX_POEM_LINES
from poetstudio.translation import tr

if TYPE_CHECKING:
    from poetstudio.prosody.opinion import Opinion
    from poetstudio.prosody.scanner import Scanner

T = TypeVar("T")

_MOST_SCANS = 60  # past so many, those of poems out of view are forgotten


class Request(NamedTuple):
    """The arguments of `Scanner.scan_poem`."""

    lines: tuple[str, ...]
    lang: Lang
    meter: str | None
    typing: int | None
    by_ear: bool


@dataclass(eq=False)
class Scan:
    poem: Poem  # as it was when scanned
    request: Request
    result: PoemScansion | None  # None where the scanner failed
    outdated: bool = False


class RowScan(NamedTuple):
    """The last scan of a row, which may have been edited since."""

    text: str
    lines: tuple[Scansion, ...]


# A sound line, a broken one and a beginning: between them they load all that typing needs.
_WARM_UP = Request(
    ("توانا بود هر که دانا بود", "ز دانش دل پیر و برنا جوان بود", "ز دانش"), "fa", None, 2, False
)


@dataclass
class _Errand:
    """Rows that are wanted with their vowels, gathered a poem at a time."""

    numbers: range
    poems: Iterator[Poem]
    poem: Poem | None
    deliver: Callable[[dict[int, str]], None]
    texts: dict[int, str] = field(default_factory=dict)


class LiveScan(QObject):
    """Keeps the poems in view scanned. One scan runs at a time, always of the newest text."""

    scanned = Signal()
    ready = Signal()
    failed = Signal(str)
    errand_dropped = Signal()
    _finished = Signal(object)

    def __init__(self, manuscript: Manuscript, parent: QObject) -> None:
        super().__init__(parent)
        self.by_ear = False
        self.words: list[str] = []  # those that are remembered
        self._manuscript = manuscript
        self._scanner: Scanner | None = None  # only the worker touches it
        self._worker = ThreadPoolExecutor(1, "scanner")
        self._scans: dict[Row, Scan] = {}
        self._visible = range(0)
        self._caret = 0
        self._typing = False
        self._errand: _Errand | None = None
        self._running = False
        self._jobs = 0
        self._edits = 0
        self._finished.connect(self._finish, Qt.ConnectionType.QueuedConnection)

    @property
    def settled(self) -> bool:
        """Whether all that is in view has been scanned as it now stands."""
        return self._running and not self._jobs and self._next() is None

    def start(self) -> None:
        self._running = True
        self._submit(lambda scanner: scanner.scan_poem(*_WARM_UP), lambda _: self.ready.emit())

    def stop(self) -> None:
        self._running = False
        self._worker.shutdown()

    def follow(self, visible: range, caret: int, typing: bool) -> None:
        """`typing` says that the poet is writing at the end of row `caret`."""
        self._visible, self._caret, self._typing = visible, caret, typing
        self._pump()

    def edited(self) -> None:
        self._edits += 1
        if self._errand:
            self._errand = None
            self.errand_dropped.emit()

    def remember(self, words: list[str]) -> None:
        """Reads these vowelled words so from now on, as `Scanner.remember` does."""
        self.words = words
        self._submit(lambda scanner: scanner.remember(words), self._outdate)

    def follow_models(self) -> None:
        self._submit(lambda scanner: scanner.follow_models(), self._outdate)

    def fetch_opinion(self, text: str, deliver: "Callable[[Opinion | None], None]") -> None:
        """Delivers what the meter study's classifier makes of a Persian line."""

        def ask(scanner: "Scanner") -> "Opinion | None":
            from poetstudio.prosody.opinion import second_opinion

            return second_opinion(scanner, text)

        if self._running:
            self._submit(ask, deliver)

    def _outdate(self, _: None) -> None:
        for scan in self._scans.values():
            scan.outdated = True

    def of_row(self, row: Row) -> RowScan | None:
        scan = self._scans.get(row)
        if scan is None or scan.result is None:
            return None
        at = scan.poem.rows.index(row)
        places = scan.poem.places(scan.poem.numbers[at])
        return RowScan(scan.poem.texts[at], scan.result.lines[places.start : places.stop])

    def of_poem(self, poem: Poem) -> PoemScansion | None:
        """The poem's last scan, which may be a keystroke old."""
        scan = next(filter(None, map(self._scans.get, poem.rows)), None)
        return scan.result if scan and poem.lines else None

    def fetch_vowelled(self, numbers: range, deliver: Callable[[dict[int, str]], None]) -> None:
        """Delivers these rows, freshly vowelled, by number; or nothing if the text changes."""
        poems = self._manuscript.poems_in(numbers)
        self._errand = _Errand(numbers, poems, next(poems, None), deliver)
        self._pump()

    def fetch_cut(self, lines: list[str], deliver: Callable[[list[str]], None]) -> None:
        """Delivers pasted lines cut into hemistichs and poems; or nothing if the text changes."""
        edits = self._edits

        def take(result: list[str] | None) -> None:
            if result and edits == self._edits:
                deliver(result)

        if self._running:
            self._submit(partial(cut, lines), take)

    def _request(self, poem: Poem) -> Request:
        typed = self._typing and self._caret in poem.numbers
        typing = poem.places(self._caret)[-1] if typed else None
        meter = poem.choices.meter
        return Request(poem.lines, poem.lang, meter.id if meter else None, typing, self.by_ear)

    def _is_fresh(self, poem: Poem) -> bool:
        scan, *others = set(map(self._scans.get, poem.rows))
        return (
            scan is not None
            and not (others or scan.outdated)
            and (scan.poem.rows, scan.poem.texts) == (poem.rows, poem.texts)
            and scan.request == self._request(poem)
        )

    def _wanted(self) -> Iterator[Poem]:
        """The poems to keep scanned, the most urgent first."""
        at_caret = self._manuscript.poem_for_caret(self._caret)
        if at_caret.lines:
            yield at_caret
        yield from (p for p in self._manuscript.poems_in(self._visible) if p is not at_caret)
        if self._errand and self._errand.poem:
            yield self._errand.poem

    def _next(self) -> Poem | None:
        return next((poem for poem in self._wanted() if not self._is_fresh(poem)), None)

    def _pump(self) -> None:
        if self._running and not self._jobs:
            self._run_errand()
        # Delivering an errand may edit the text, and so start a scan.
        if self._running and not self._jobs and (poem := self._next()):
            self._submit_scan(self._request(poem))

    def _run_errand(self) -> None:
        if (errand := self._errand) is None:
            return
        while errand.poem and self._is_fresh(errand.poem):
            for number, row in zip(errand.poem.numbers, errand.poem.rows, strict=True):
                if number in errand.numbers and (last := self.of_row(row)):
                    errand.texts[number] = vowelled(*last)
            errand.poem = next(errand.poems, None)
        if errand.poem is None:
            self._errand = None
            errand.deliver(errand.texts)

    def _submit(self, work: "Callable[[Scanner], T]", take: Callable[[T | None], None]) -> None:
        """Does `work` on the worker's thread, then `take` on this one: of None, if it failed."""
        self._jobs += 1
        self._worker.submit(lambda: self._finished.emit(partial(take, self._attempt(work))))

    def _submit_scan(self, request: Request) -> None:
        self._submit(lambda scanner: scanner.scan_poem(*request), partial(self._take, request))

    def _attempt(self, work: "Callable[[Scanner], T]") -> T | None:
        try:
            if self._scanner is None:
                from poetstudio.prosody.scanner import Scanner  # takes a second

                self._scanner = Scanner()
            return work(self._scanner)
        except InputError as error:
            self.failed.emit(str(error))
        except Exception as error:  # one line that trips the scanner must not end all scanning
            traceback.print_exc()
            self.failed.emit(tr("This poem could not be scanned: {}", repr(error)))
        return None

    def _finish(self, take: Callable[[], None]) -> None:
        self._jobs -= 1
        if self._running:
            take()
            self._pump()

    def _take(self, request: Request, result: PoemScansion | None) -> None:
        wanted = list(self._wanted())
        if len(self._scans) > 2 * MAX_POEM_LINES or len(set(self._scans.values())) > _MOST_SCANS:
            rows = (row for poem in wanted for row in poem.rows)
            self._scans = {row: self._scans[row] for row in rows if row in self._scans}
        # A scan of text that has changed since matches no poem, and is dropped.
        for poem in wanted:
            if self._request(poem) == request:
                self._scans |= dict.fromkeys(poem.rows, Scan(poem, request, result))
                self.scanned.emit()
