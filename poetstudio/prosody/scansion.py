"""What the scanner says of a hemistich and of a poem.

Every `start` and `end` is a code-point offset into the hemistich as it was given.
Patterns are in reading order, `-` long and `u` short.
"""

from bisect import bisect
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from poetstudio.prosody.meters import Meter
from poetstudio.script.letters import Lang, Letter
from poetstudio.script.registers import Register
from poetstudio.script.scripts import Script
from poetstudio.translation import Phrase, right_to_left

Verdict = Literal["fits", "strained", "broken", "unfinished", "unmetered"]
Form = Literal[
    "ghazal", "qasida", "masnavi", "rubai", "dobeyti", "qita", "couplet", "musallas", "murabba",
    "mukhammas", "musaddas", "musabba", "musamman", "chaharpare", "tarji-band", "tarkib-band",
    "mostazad", "mahiya", "free-verse", "prose-poem",
]  # fmt: skip

RARE_LICENCES = frozenset(
    ("rare-taskin", "qalb", "dropped-ain", "unusual-reading", "loose-opening")
)


def as_numbers(pattern: str) -> str:
    """Weights as Urdu prosody counts them: 1 for short and 2 for long."""
    return pattern.translate(str.maketrans("u-", "12"))


class Span(NamedTuple):
    start: int
    end: int


class Note(NamedTuple):
    """A licence, fault or remark. `kind` is a stable name."""

    start: int
    end: int
    kind: str
    reason: Phrase
    wanted: str = ""  # of a fault, the weights that would mend it

    @property
    def message(self) -> str:
        """The reason, in the language of the interface."""
        return format(self.reason)

    def as_row(self) -> dict[str, Any]:
        return {"start": self.start, "end": self.end, "kind": self.kind, "message": self.message}


class Sounds(NamedTuple):
    """How a word is said, as a value of a reason. Those who read its script are shown its marks."""

    phonemes: str
    vowelled: str

    def __format__(self, spec: str) -> str:
        return self.vowelled if right_to_left() else self.phonemes


class Syllable(NamedTuple):
    start: int
    end: int
    phonemes: str
    cv: str
    weight: str  # "u", "-" or "-u", as counted in this line
    feet: tuple[int, ...]  # for each mark of `weight`, its place in `Scansion.feet`; or empty


class Foot(NamedTuple):
    name: str
    pattern: str  # as this line fills it


@dataclass(slots=True)
class Ending:
    """A line's letters as they were read, for comparing rhymes."""

    text: str
    lang: Lang
    letters: str
    words: tuple[int, ...]  # the letters that begin one
    typed: tuple[tuple[int, tuple[Letter, ...]], ...]  # each word's offset and its letters
    readings: bytes
    vowels: bytes  # by letter and quality, its chance out of 254; 255 if it was typed
    # What `rhyme/qafia` has worked out from the rest, which never changes.
    memo: dict[object, Any] = field(default_factory=dict, compare=False, repr=False)

    def __hash__(self) -> int:
        return hash(self.text)

    def letters_from(self, offset: int) -> str:
        """Those that stand in the text from here on."""
        placed = ((at + each.start, each.char) for at, letters in self.typed for each in letters)
        return "".join(char for start, char in placed if start >= offset)

    def span(self, first: int, stop: int) -> Span:
        """Where these letters are in the text."""
        word, last_word = bisect(self.words, first) - 1, bisect(self.words, stop - 1) - 1
        (offset, letters), (last_offset, last_letters) = self.typed[word], self.typed[last_word]
        return Span(
            offset + letters[first - self.words[word]].start,
            last_offset + last_letters[stop - 1 - self.words[last_word]].end,
        )


class Scansion(NamedTuple):
    text: str
    lang: Lang
    verdict: Verdict
    diacritized: str
    phonemes: str = ""
    syllables: tuple[Syllable, ...] = ()
    feet: tuple[Foot, ...] = ()
    remaining: tuple[str, ...] = ()  # the beats that an unfinished line still needs, by foot
    meter: Meter | None = None
    confidence: float = 0.0
    alternatives: tuple[Meter, ...] = ()
    licences: tuple[Note, ...] = ()
    faults: tuple[Note, ...] = ()  # of meter; or why the line was not scanned
    rhyme_faults: tuple[Note, ...] = ()  # these leave the verdict alone
    remarks: tuple[Note, ...] = ()  # gentler than faults
    qafia: Span | None = None
    radif: Span | None = None
    ending: Ending | None = None
    distance: int = 0  # the syllables that must change, come or go for a broken line to scan

    @property
    def pattern(self) -> str:
        return "".join([syllable.weight for syllable in self.syllables])

    @property
    def cv(self) -> str:
        return " ".join([syllable.cv for syllable in self.syllables])

    @property
    def sound(self) -> bool:
        return self.verdict in ("fits", "strained")

    @property
    def rare(self) -> tuple[Note, ...]:
        """The licences that make a line `strained`."""
        return tuple([note for note in self.licences if note.kind in RARE_LICENCES])

    def takes(self, *kinds: str) -> bool:
        """Whether it has any of these licences."""
        return bool([note for note in self.licences if note.kind in kinds])

    def as_row(self) -> dict[str, Any]:
        """The line as plain data: a row of `poetstudio scan --format jsonl`."""
        return {
            "text": self.text,
            "lang": self.lang,
            "diacritized": self.diacritized,
            "phonemes": self.phonemes,
            "syllables": [
                {"start": start, "end": end, "phonemes": phonemes, "cv": cv, "weight": weight}
                for start, end, phonemes, cv, weight, _ in self.syllables
            ],
            "pattern": self.pattern,
            "cv": self.cv,
            "feet": [{"name": name, "pattern": pattern} for name, pattern in self.feet],
            "remaining": list(self.remaining),
            "meter": self.meter and self.meter.as_row(),
            "confidence": round(self.confidence, 4),
            "alternatives": [meter.as_row() for meter in self.alternatives],
            "verdict": self.verdict,
            "distance": self.distance,
            "licences": [note.as_row() for note in self.licences],
            "faults": [note.as_row() for note in self.faults],
            "rhyme_faults": [note.as_row() for note in self.rhyme_faults],
            "remarks": [note.as_row() for note in self.remarks],
            "qafia": self.qafia and self.qafia._asdict(),
            "radif": self.radif and self.radif._asdict(),
        }


class PoemScansion(NamedTuple):
    lang: Lang
    lines: tuple[Scansion, ...]
    meter: Meter | None = None
    confidence: float = 0.0
    form: Form | None = None
    matla: bool = False  # whether both halves of the first couplet rhyme
    qafia: str = ""  # the letters that the rhyme words share
    radif: str = ""
    register: Register = "literary"
    script: Script = "arabic"
    nearest: tuple[Meter, ...] = ()  # for a rough poem that fits none
