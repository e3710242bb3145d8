"""Poems as they pass between files and the corpus."""

from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime
from enum import IntEnum
from itertools import groupby, islice
from statistics import median
from typing import Literal, NamedTuple

from poetstudio.documents.outline.roles import Role
from poetstudio.script.detect import detect_lang
from poetstudio.script.letters import Lang
from poetstudio.translation import tr_noop

LINE_IDS = 100_000  # a line's id is its poem's times this, plus its number from 0
BOOK_SEPARATOR = " » "  # between a book and its parts
_TELLING_LINES = 12
LATEST_YEAR = 1600  # of the Hijra; a later one is of another calendar
SOURCE = "source"  # the author of what a file says without naming one

AnnotationKind = Literal[
    "meter", "weight", "vowels", "word", "tag", "note", "emendation", "variant", "gap", "checked",
    "form", "rhyme", "radif", "spelling", "omission", "addition", "order", "collated", "added-poem",
    "supplied", "unclear", "page",
]  # fmt: skip
KIND_NAMES: dict[AnnotationKind, str] = {
    "meter": tr_noop("meter"), "weight": tr_noop("weight"), "vowels": tr_noop("vowels"),
    "word": tr_noop("word"), "tag": tr_noop("tag"), "note": tr_noop("note"),
    "emendation": tr_noop("emendation"), "variant": tr_noop("variant"), "gap": tr_noop("gap"),
    "checked": tr_noop("checked"), "form": tr_noop("form"), "rhyme": tr_noop("rhyme"),
    "radif": tr_noop("radif"), "spelling": tr_noop("other spelling"),
    "omission": tr_noop("omission"), "addition": tr_noop("addition"),
    "order": tr_noop("other order"), "collated": tr_noop("collated"),
    "added-poem": tr_noop("added poem"), "supplied": tr_noop("supplied words"),
    "unclear": tr_noop("unclear words"), "page": tr_noop("page break"),
}  # fmt: skip
Progress = Callable[[str, int, int], None]  # what is being done, how much is done, of how much


def no_progress(_doing: str, _done: int, _total: int) -> None:
    """For callers that show none."""


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")


def line_range(poem_id: int) -> tuple[int, int]:
    """The least and the greatest id that a line of the poem can have."""
    return poem_id * LINE_IDS, (poem_id + 1) * LINE_IDS - 1


class Position(IntEnum):
    """A line's place on the page, by desktop Ganjoor's codes."""

    PROSE = -1
    FIRST = 0
    SECOND = 1
    CENTRED_FIRST = 2
    CENTRED_SECOND = 3
    SINGLE = 4
    COMMENT = 5

    @property
    def is_verse(self) -> bool:
        return self not in (Position.PROSE, Position.COMMENT)

    @property
    def word(self) -> str:
        return self.name.lower().replace("_", "-")


POSITIONS = {position.word: position for position in Position}


class LineScan(NamedTuple):
    meter: str
    verdict: str
    pattern: str
    licences: str  # their kinds, with spaces between
    qafia: str


class PoemScan(NamedTuple):
    model: str
    scanned: str
    model_meter: str  # the scanner's own choice
    confidence: float
    meter: str  # a person's, where there is one
    form: str
    qafia: str
    radif: str
    doubt: float  # of the source's label: the share of lines that fit `model_meter` better


class SideNote(NamedTuple):
    """What a file sets beside a line, such as a footnote or a translation."""

    text: str
    after: int | None = None  # the offset of its mark, if it is about one word
    role: Role = "note"

    def moved(self, by: int) -> "SideNote":
        return self if self.after is None else self._replace(after=max(self.after + by, 0))


class Line(NamedTuple):
    text: str
    position: Position
    meter_label: str = ""  # the source's, where it labels parts of a poem
    scan: LineScan | None = None
    other_lang: str = ""  # the source's code for a language that is neither Persian nor Urdu
    side_notes: tuple[SideNote, ...] = ()  # only while a file is read: they become the poem's notes
    role: Role = "verse"  # another only in a text that is read for `scan`, where it is a comment

    @property
    def is_scannable(self) -> bool:
        return self.position.is_verse and not self.other_lang


class Annotation(NamedTuple):
    """On the poem, on `line`, or on a span of the imported text, which may end in `last_line`."""

    kind: AnnotationKind
    value: str = ""
    line: int | None = None
    start: int | None = None
    end: int | None = None
    last_line: int | None = None
    witness: str = ""
    folio: str = ""
    author: str = ""  # empty where the person has chosen no name
    made: str = ""
    id: int = 0

    @property
    def span(self) -> tuple[int, int]:
        return self.start or 0, self.end or 0


class Withdrawal(NamedTuple):
    """Its author's undo or redo of an annotation, which it names without repeating its words."""

    kind: str
    made: str
    decided: str
    undone: bool


class Witness(NamedTuple):
    """A manuscript or an edition. Annotations name it by its siglum."""

    siglum: str
    description: str = ""
    date: str = ""  # as the editor words it


class Poem(NamedTuple):
    lines: Sequence[Line]
    poet: str = ""
    book: str = ""
    title: str = ""
    url: str = ""
    lang: Lang | None = None  # detected on import where the source does not say
    meter_label: str = ""  # the three labels are the source's
    form_label: str = ""
    rhyme_label: str = ""
    annotations: Sequence[Annotation] = ()  # in force; of two that differ, the later holds
    scan: PoemScan | None = None
    id: int = 0
    waiting: Sequence[Annotation] = ()  # imported, but differing from one that was here before
    withdrawals: Sequence[Withdrawal] = ()
    born: int | None = None  # the poet, in years of the lunar Hijra
    died: int | None = None
    witnesses: Sequence[Witness] = ()  # what the register says of those that its annotations name

    @property
    def language(self) -> Lang:
        """`lang`, or else the one that its first lines are in."""
        texts = (line.text for line in self.lines if line.role == "verse")
        return self.lang or detect_lang(list(islice(texts, _TELLING_LINES)))

    @property
    def hemistichs(self) -> list[str]:
        """Its Persian or Urdu verse as it was read, for a scanner or a composer."""
        return [line.text for line in self.lines if line.is_scannable]

    @property
    def other_lang(self) -> str:
        """The code of the language that all of it is in, if that is neither Persian nor Urdu."""
        codes = {line.other_lang for line in self.lines}
        return codes.pop() if len(codes) == 1 else ""

    @property
    def name(self) -> str:
        return self.title or self.lines[0].text[:60]

    def parts(self) -> Iterator[tuple[bool, list[int]]]:
        """Runs of line numbers, with whether they are verse. Each run of verse has one meter."""
        runs = groupby(
            range(len(self.lines)),
            lambda at: (
                self.lines[at].position.is_verse,
                self.lines[at].meter_label,
                self.lines[at].other_lang,
            ),
        )
        return ((is_verse, list(numbers)) for (is_verse, _, _), numbers in runs)

    def scannable_parts(self) -> Iterator[list[int]]:
        return (numbers for _, numbers in self.parts() if self.lines[numbers[0]].is_scannable)

    def rows(self, numbers: Sequence[int] | None = None) -> Iterator[tuple[int, ...]]:
        """Line numbers as a page has them: two for a couplet side by side, or else one."""
        waiting: tuple[int, ...] = ()
        for at in range(len(self.lines)) if numbers is None else numbers:
            if waiting and self.lines[at].position is not Position.SECOND:
                yield waiting
                waiting = ()
            waiting += (at,)
            if self.lines[at].position is not Position.FIRST:
                yield waiting
                waiting = ()
        if waiting:
            yield waiting


def are_even(texts: Sequence[str]) -> bool:
    """Whether nearly all are of a length, as the lines of one meter are."""
    usual = median(map(len, texts))
    return sum(0.6 * usual <= len(text) <= 1.6 * usual for text in texts) >= 0.75 * len(texts)


def in_couplets(texts: Sequence[str]) -> list[Line]:
    """Hemistichs, two to a couplet. An odd one at the end stands alone, as all do in free verse."""
    if len(texts) > 2 and not are_even(texts):
        return [Line(text, Position.SINGLE) for text in texts]
    halves = (Position.FIRST, Position.SECOND)
    lines = [Line(text, halves[at % 2]) for at, text in enumerate(texts)]
    if len(lines) % 2:
        lines[-1] = Line(texts[-1], Position.SINGLE)
    return lines
