"""How poets have used each word, as their lines are read in their poems' meters."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from poetstudio.prosody.fitting import automata
from poetstudio.prosody.fitting.read import read_as_spelled
from poetstudio.prosody.letter_readings import EZAFE
from poetstudio.prosody.meters import Meter, find_meter
from poetstudio.prosody.reading.lattice import MILLION
from poetstudio.prosody.reading.pronouncer import Known, Pronouncer, Way
from poetstudio.prosody.reading.pronunciation import Pronunciation, alone
from poetstudio.prosody.scanner import Scanner
from poetstudio.script.letters import WORD, Lang, bare, has_word, letters_of, strip_vowels
from poetstudio.trainers.datasets import Row

_BATCH, _VOTERS, _SURE = 48, 6, 0.9
_FITS, _FLOOR = 1e-6, 1e-7  # chances of a line in its meter
_UNLISTED = 0.05  # the chance that a word is read as the network likes
_SOUND_POEM = 0.6  # the share of its lines that must fit, or its label is wrong
_ARABIC = re.compile(r"\b(?:[وفب]?ال\w\w|(?:فی|لا|قد|عن|لم|ان|اذا|الی|علی|لی|انت|ما|یا)\b)|[ةًٌٍ]")
_NOT_ARABIC = re.compile(
    r"[پچژگےںٹڈڑھ]|\b(?:از|که|در|را|تو|ز|است|این|آن|شد|بود|تا|هر|با|نیست|کن)\b"
)


class ReadLine(NamedTuple):
    text: str
    chance: float
    readings: bytes | None
    qualities: bytes | None


@dataclass
class Use:
    """Of one word with one reading of its letters."""

    vowels: Counter[Pronunciation] = field(default_factory=Counter)
    typed: Counter[Pronunciation] = field(default_factory=Counter)  # where an editor marked it
    poets: set[str] = field(default_factory=set)


@dataclass
class Uses:
    """All by bare word. The ezafes are counted by whether there was one."""

    readings: dict[str, dict[bytes, Use]] = field(default_factory=dict)
    in_arabic: Counter[str] = field(default_factory=Counter)
    ezafe_on: Counter[tuple[str, bool]] = field(default_factory=Counter)
    ezafe_before: Counter[tuple[str, bool]] = field(default_factory=Counter)


class Listener(Pronouncer):
    """Takes a word's listed readings where they fit, and any other where they do not.

    Left to itself, the network keeps to some misreadings that weigh the same as the right ones.
    """

    def _look_up(self, word: str, phonemes: str, own: bool) -> Known:
        known = super()._look_up(word, phonemes, own)
        listed = (way for way in known.ways if way.variants)
        return replace(known, ways=(*listed, Way("open", ())), arabic=False, looks_arabic=False)

    def _odds(self, way: Way) -> tuple[int, int]:
        return super()._odds(way) if way.variants else (1, round(MILLION * _UNLISTED))


def is_arabic(line: str) -> bool:
    plain = strip_vowels(line)
    return not _NOT_ARABIC.search(plain) and len(_ARABIC.findall(plain)) >= 2


def _meter(poem: Row, lines: list[str], scanner: Scanner, lang: Lang) -> Meter | None:
    if poem.get("meter_id"):
        return find_meter(lang, str(poem["meter_id"]))
    meter, confidence = scanner.find_meter(lines[:: max(len(lines) // _VOTERS, 1)][:_VOTERS], lang)
    return meter if meter and not meter.free and confidence >= _SURE and len(lines) > 1 else None


def read(poem: Row, scanner: Scanner, listener: Listener) -> list[ReadLine]:
    """`scanner` finds the meter of a poem that has no label."""
    lang = listener.lang
    lines = [line for line in dict.fromkeys(poem["lines"]) if 8 < len(line) < 90 and has_word(line)]
    if not (lines and (meter := _meter(poem, lines, scanner, lang))):
        return []
    found = []
    for start in range(0, len(lines), _BATCH):
        for line in read_as_spelled(lines[start : start + _BATCH], listener, {}, {}):
            chance, path = line.read(automata.exact(meter), _FLOOR)
            found.append(
                ReadLine(line.text, chance, path and path.readings, path and path.qualities)
            )
    return found


def count(poems: Iterable[tuple[str, Sequence[ReadLine]]], lang: Lang) -> Uses:
    """From each poem's poet and lines."""
    uses = Uses()
    # A word as typed and as read is taken apart only once, however often it occurs.
    counts: Counter[tuple[str, bytes, bytes]] = Counter()
    poets: dict[tuple[str, bytes], set[str]] = defaultdict(set)
    for poet, lines in poems:
        fitting = [line for line in lines if line.chance >= _FITS]
        arabic = {line.text for line in lines if is_arabic(line.text)}
        uses.in_arabic.update(bare(word, lang) for text in arabic for word in WORD.findall(text))
        for line in fitting if len(fitting) >= _SOUND_POEM * len(lines) else ():
            words = [] if line.text in arabic else list(_words(line, lang))
            counts.update(words)
            ezafe = None
            for typed, readings, _ in words:
                poets[typed, readings].add(poet)
                if ezafe is not None:
                    uses.ezafe_before[bare(typed, lang), ezafe] += 1
                ezafe = bool(EZAFE >> readings[-1] & 1)
    for (typed, readings, qualities), times in counts.items():
        word = bare(typed, lang)
        uses.ezafe_on[word, bool(EZAFE >> readings[-1] & 1)] += times
        said = Pronunciation(alone(word, readings, lang), qualities).tidied(word, lang)
        use = uses.readings.setdefault(word, {}).setdefault(said.readings, Use())
        use.vowels[said] += times
        use.poets |= poets[typed, readings]
        if any(letter.marks for letter in letters_of(typed, lang)[:-1]):
            use.typed[said] += times
    return uses


def _words(line: ReadLine, lang: Lang) -> Iterator[tuple[str, bytes, bytes]]:
    """None of a line with numerals, whose words are not the written ones."""
    sizes = [(typed, len(bare(typed, lang))) for typed in WORD.findall(line.text)]
    if line.readings and line.qualities and sum(size for _, size in sizes) == len(line.readings):
        at = 0
        for typed, size in sizes:
            if size:
                yield typed, line.readings[at : at + size], line.qualities[at : at + size]
            at += size
