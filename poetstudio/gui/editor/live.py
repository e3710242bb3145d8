"""Scanning in the background, so that typing never waits."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from poetstudio.documents.outline.stanzas import COUPLET, stanza_length
from poetstudio.documents.pasting import cut
from poetstudio.documents.pins import PinsByLine, apply_pins
from poetstudio.gui.common.context import AppContext
from poetstudio.gui.verse.notation import vowelled
from poetstudio.notebook.manuscript import DraftPoem, Manuscript, Row
from poetstudio.notebook.outlining import OutlineRequest
from poetstudio.prosody.scansion import PoemScansion, Scansion
from poetstudio.script.letters import Lang
from poetstudio.script.poems import MAX_POEM_LINES
from poetstudio.script.registers import Register
from poetstudio.translation import tr, tr_noop

if TYPE_CHECKING:
    from poetstudio.documents.outline.poems import Outline
    from poetstudio.prosody.classifier import Opinion
    from poetstudio.prosody.scanner import Scanner

T = TypeVar("T")

_MOST_SCANS = 60  # past so many, those of poems out of view are forgotten
_PAUSE = 400  # milliseconds after a key in which only the marks are worked on
_PLAIN_STANZA = 5  # lines; a shorter one may be a ghazal's half-typed opening


class ScanRequest(NamedTuple):
    """A poem, and all that its scan depends on but the engine."""

    lines: tuple[str, ...]
    lang: Lang
    meter: str | None
    typing: int | None
    by_ear: bool
    pins: PinsByLine
    register: Register | None = None

    def scan(self, scanner: "Scanner") -> PoemScansion:
        apply_pins(scanner, self.lines, self.lang, self.pins)
        return scanner.scan_poem(
            self.lines, self.lang, self.meter, self.typing, self.by_ear, register=self.register
        )


@dataclass(eq=False)
class Scan:
    poem: DraftPoem  # as it was when scanned
    request: ScanRequest
    result: PoemScansion | None  # None where the scanner failed
    outdated: bool = False


class RowScan(NamedTuple):
    """The last scan of a row, which may have been edited since."""

    text: str
    lines: tuple[Scansion, ...]


# A sound line, a broken one and a beginning: between them they load all that typing needs.
_WARM_UPS: dict[Lang, tuple[str, ...]] = {
    "fa": ("توانا بود هر که دانا بود", "ز دانش دل پیر و برنا جوان بود", "ز دانش"),
    "ur": ("دل ناداں تجھے ہوا کیا ہے", "آخر اس درد کی بھلا دوا کیا ہے", "ہم ہیں"),
}


@dataclass
class _VowelRequest:
    """Rows that are wanted with their vowels, gathered a poem at a time."""

    numbers: range
    poems: Iterator[DraftPoem]
    poem: DraftPoem | None
    deliver: Callable[[dict[int, str]], None]
    texts: dict[int, str] = field(default_factory=dict)


class LiveScan(QObject):
    """Keeps the poems in view scanned. One scan runs at a time, always of the newest text."""

    scanned = Signal()
    reshaped = Signal()  # rows have other roles, or are grouped otherwise
    ready = Signal()
    failed = Signal(str)
    vowel_request_dropped = Signal()

    def __init__(self, context: AppContext, manuscript: Manuscript, parent: QObject) -> None:
        super().__init__(parent)
        self._context, self._manuscript = context, manuscript
        self._worker = context.worker(
            self, partial(tr, tr_noop("This poem could not be scanned: {}"))
        )
        self.revision = 0  # counts the scans that have come
        self._scans: dict[Row, Scan] = {}
        self._visible = range(0)
        self._caret = 0
        self._typing = False
        self._vowel_request: _VowelRequest | None = None
        self._running = False
        self._edits = 0
        self._written: Row | None = None  # the last that was typed in, while the caret stays by it
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE)
        self._pause.timeout.connect(self._scan_next)
        context.models_changed.connect(self._follow_engine)
        context.own_words_changed.connect(self._follow_engine)

    @property
    def settled(self) -> bool:
        """Whether all that is in view has been scanned as it now stands."""
        is_idle = self._running and not self._worker.waiting
        return is_idle and self._to_outline() is None and self._next() is None

    def start(self) -> None:
        self._running = True
        lang = self._manuscript.poem_for_caret(self._caret).lang  # the other may never be needed
        warm_up = ScanRequest(_WARM_UPS[lang], lang, None, 2, False, {})
        self._submit(warm_up.scan, lambda _: self.ready.emit())

    def stop(self) -> None:
        self._running = False
        self._pause.stop()
        self._worker.stop()

    def follow(self, visible: range, caret: int, typing: bool) -> None:
        """`typing` says that the poet is writing at the end of row `caret`."""
        if self._written and caret != self._caret:
            block = self._manuscript.block_at(caret)
            if self._written not in self._manuscript.rows[block.start : block.stop]:
                self._written = None
            self._manuscript.doubt(range(self._caret, self._caret + 1))
        self._visible, self._caret, self._typing = visible, caret, typing
        self._scan_next()

    def typed(self, number: int | None) -> None:
        """A key has changed this row. None says that the poet has turned to something else."""
        self._written = None if number is None else self._manuscript.rows[number]
        if number is None:
            self._pause.stop()
        else:
            self._pause.start()

    def edited(self) -> None:
        self._edits += 1
        self._caret = min(self._caret, len(self._manuscript.rows) - 1)
        if self._vowel_request:
            self._vowel_request = None
            self.vowel_request_dropped.emit()

    def fetch_opinion(self, text: str, deliver: "Callable[[Opinion | None], None]") -> None:
        """Delivers what the meter study's classifier makes of a Persian line."""

        def ask(scanner: "Scanner") -> "Opinion | None":
            from poetstudio.prosody.classifier import second_opinion

            return second_opinion(scanner, text)

        if self._running:
            self._submit(ask, deliver)

    def _follow_engine(self) -> None:
        """It waits its turn, so that a scan which is under way is outdated too."""
        if self._running:
            self._submit(lambda _: None, self._outdate)

    def _outdate(self, _: None) -> None:
        for scan in self._scans.values():
            scan.outdated = True

    def of_row(self, row: Row) -> RowScan | None:
        scan = self._scans.get(row)
        if scan is None or scan.result is None or not row.halves:
            return None
        at = scan.poem.rows.index(row)
        places = scan.poem.places(scan.poem.numbers[at])
        lines = scan.result.lines[places.start : places.stop]
        return RowScan(scan.poem.texts[at], lines) if lines else None

    def of_poem(self, poem: DraftPoem, fresh: bool = False) -> PoemScansion | None:
        """The poem's last scan. Unless it must be `fresh`, it may be a keystroke old."""
        scan = next(filter(None, (self._scans.get(row) for row in poem.rows if row.halves)), None)
        is_usable = scan and poem.lines and not (fresh and scan.request.lines != poem.lines)
        return scan.result if scan and is_usable else None

    def fetch_vowelled(self, numbers: range, deliver: Callable[[dict[int, str]], None]) -> None:
        """Delivers these rows, freshly vowelled, by number; or nothing if the text changes."""
        poems = self._manuscript.poems_in(numbers)
        self._vowel_request = _VowelRequest(numbers, poems, next(poems, None), deliver)
        self._scan_next()

    def fetch_cut(self, lines: list[str], deliver: Callable[[list[str]], None]) -> None:
        """Delivers pasted lines cut into hemistichs and poems; or nothing if the text changes."""
        edits = self._edits

        def take(result: list[str] | None) -> None:
            if result and edits == self._edits:
                deliver(result)

        if self._running:
            self._submit(partial(cut, lines), take)

    def _request(self, poem: DraftPoem) -> ScanRequest:
        typed = self._typing and self._caret in poem.numbers
        typing = max(poem.places(self._caret), default=None) if typed else None
        meter = poem.choices.meter.id if poem.choices.meter else None
        by_ear = self._context.preferences.by_ear
        return ScanRequest(
            poem.lines, poem.lang, meter, typing, by_ear, poem.pins, poem.choices.register
        )

    def _is_fresh(self, poem: DraftPoem) -> bool:
        scan, *others = set(map(self._scans.get, poem.rows))
        return (
            scan is not None
            and not (others or scan.outdated)
            and (scan.poem.rows, scan.poem.texts) == (poem.rows, poem.texts)
            and scan.request == self._request(poem)
        )

    def _wanted(self) -> Iterator[DraftPoem]:
        """The poems to keep scanned, the most urgent first."""
        at_caret = self._manuscript.poem_for_caret(self._caret)
        if at_caret.lines:
            yield at_caret
        yield from (p for p in self._manuscript.poems_in(self._visible) if p is not at_caret)
        if self._vowel_request and self._vowel_request.poem:
            yield self._vowel_request.poem

    def _next(self) -> DraftPoem | None:
        return next((poem for poem in self._wanted() if not self._is_fresh(poem)), None)

    def _to_outline(self) -> OutlineRequest | None:
        spans = (self._visible, *(poem.numbers for poem in self._wanted()))
        return next(filter(None, map(self._manuscript.outline_request, spans)), None)

    def _take_outline(self, request: OutlineRequest, edits: int, found: "Outline | None") -> None:
        if edits != self._edits:
            return
        writing = self._caret if self._written else None
        typed = self._manuscript.rows[self._caret] is self._written
        if self._manuscript.take_outline(request, found, writing, typed):
            self.reshaped.emit()

    def _scan_next(self) -> None:
        is_free = self._running and not (self._worker.waiting or self._pause.isActive())
        if is_free and (wanted := self._to_outline()):
            self._submit(wanted.outline, partial(self._take_outline, wanted, self._edits))
        if self._running and not self._worker.waiting:
            self._gather_vowels()
        # Delivering the vowels may edit the text, and so start a scan.
        if self._running and not self._worker.waiting and (poem := self._next()):
            request = self._request(poem)
            self._submit(request.scan, partial(self._take, request))

    def _gather_vowels(self) -> None:
        if (request := self._vowel_request) is None:
            return
        while request.poem and self._is_fresh(request.poem):
            for number, row in zip(request.poem.numbers, request.poem.rows, strict=True):
                if number in request.numbers and (last := self.of_row(row)):
                    request.texts[number] = vowelled(*last)
            request.poem = next(request.poems, None)
        if request.poem is None:
            self._vowel_request = None
            request.deliver(request.texts)

    def _submit(self, work: "Callable[[Scanner], T]", take: Callable[[T | None], None]) -> None:
        """Does `work` on the worker's thread, then `take` on this one: of None, if it failed."""

        def finish(result: T | None) -> None:
            take(result)
            self._scan_next()

        def fail(cause: str) -> None:
            self.failed.emit(cause)
            finish(None)

        self._worker.ask("", lambda tools: work(tools.engine.scanner()), finish, fail)

    def _take(self, request: ScanRequest, result: PoemScansion | None) -> None:
        wanted = list(self._wanted())
        if len(self._scans) > 2 * MAX_POEM_LINES or len(set(self._scans.values())) > _MOST_SCANS:
            rows = (row for poem in wanted for row in poem.rows)
            self._scans = {row: self._scans[row] for row in rows if row in self._scans}
        # A scan of text that has changed since matches no poem, and is dropped.
        for poem in wanted:
            if self._request(poem) == request:
                self._scans |= dict.fromkeys(poem.rows, Scan(poem, request, result))
                self.revision += 1
                if result:
                    self._regroup(poem, result, request.typing is not None)
                self.scanned.emit()

    def _regroup(self, poem: DraftPoem, result: PoemScansion, is_typed: bool) -> None:
        """Half a line does not change the grouping, nor does half a stanza undo it."""
        length = stanza_length(result)
        is_early = is_typed and length < _PLAIN_STANZA
        is_half = length == COUPLET and len(poem.lines) % poem.stanza
        if length != poem.stanza and not (is_early or is_half):
            self._manuscript.regroup(poem, length)
            self.reshaped.emit()
