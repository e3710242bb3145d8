"""A learner's slips, made in sound lines, and kept only where the result cannot scan.

That is decided without the dictionary. A new word has the one weight that the lexicons give it, and
every other word is said as it was in the sound line. All may take any licence.
"""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from poetstudio.prosody.fitting import automata
from poetstudio.prosody.languages import LANGUAGES
from poetstudio.prosody.letter_readings import EZAFE, READINGS, Reading
from poetstudio.prosody.meters import Meter
from poetstudio.prosody.reading import lattice
from poetstudio.prosody.reading.product import compose
from poetstudio.prosody.reading.pronunciation import alone, in_a_line, weights
from poetstudio.prosody.reading.spelling import POSSIBLE, spell, table_of
from poetstudio.prosody.scanner import Scanner
from poetstudio.script.letters import Lang, bare, strip_vowels
from poetstudio.trainers.figures import Figure
from poetstudio.trainers.scanner.scores import Damage, slips_caught

_SLIPS = 1000
_TRIES = 40  # lines for each slip that is wanted
_PARTICLES = ("ہی", "بھی", "تو", "نے", "سے", "کو", "ہے", "کی", "کے", "ہو")
_OPEN_SYLLABLE = bytes(
    READINGS.index(Reading(body, "bare")) for body in ("consonant", "uncounted", "long")
)


class Said(NamedTuple):
    word: str
    readings: bytes  # of the word alone
    ezafe: bool | None  # None where it may have one or not


class SoundLine(NamedTuple):
    text: str
    words: list[Said]
    meter: Meter
    poem: Sequence[str]


# Changes a line's words, and returns the place of the first change; None if it finds none to make.
Slip = Callable[[list[Said], random.Random], int | None]


class Slips:
    """`listed` has the weights that lexicons give each bare word."""

    def __init__(
        self, poems: Sequence[Sequence[str]], lang: Lang, listed: Mapping[str, set[str]]
    ) -> None:
        self._lang = lang
        scanner = Scanner(dictionaries={lang: None})
        self._lines = [
            line for poem in poems if len(poem) > 3 for line in _sound(poem[:12], lang, scanner)
        ]
        heard: dict[str, dict[str, Said]] = defaultdict(dict)
        for line in self._lines:
            for said in line.words:
                heard[bare(said.word, lang)][weights(said.readings)] = said._replace(ezafe=None)
        self._by_weight: dict[str, list[Said]] = defaultdict(list)
        self._by_length: dict[int, list[Said]] = defaultdict(list)
        for word, ways in heard.items():
            if len(ways) == 1 and listed.get(word) == set(ways):
                ((weight, said),) = ways.items()
                self._by_weight[weight].append(said)
                self._by_length[len(word)].append(said)

    def made(self, slip: Slip, count: int) -> list[Damage]:
        chance = random.Random(0)
        damages: dict[str, Damage] = {}
        for line in chance.choices(self._lines, k=_TRIES * min(count, len(self._lines))):
            words = list(line.words)
            at = slip(words, chance)
            if at:  # whether a word has an ezafe depends on the next
                words[at - 1] = words[at - 1]._replace(ezafe=None)
            if at is not None and not self._can_scan(words, line.meter):
                text = " ".join(said.word for said in words)
                damages[text] = Damage(line.text, text, at, line.poem)
            if len(damages) == count:
                break
        return list(damages.values())

    def mirror(self, words: list[Said], chance: random.Random) -> int | None:
        at = chance.randrange(len(words))
        weight = weights(words[at].readings)
        if weight == weight[::-1] or not self._by_weight[weight[::-1]]:
            return None
        words[at] = chance.choice(self._by_weight[weight[::-1]])
        return at

    def replace(self, words: list[Said], chance: random.Random) -> int | None:
        """By a word of as many letters."""
        at = chance.randrange(len(words))
        length = len(words[at].readings)
        if length < 3 or not self._by_length[length]:
            return None
        words[at] = chance.choice(self._by_length[length])
        return at

    @staticmethod
    def swap(words: list[Said], chance: random.Random) -> int | None:
        at = chance.randrange(len(words) - 1)
        words[at : at + 2] = (said._replace(ezafe=None) for said in (words[at + 1], words[at]))
        return at

    @staticmethod
    def add_particle(words: list[Said], chance: random.Random) -> int | None:
        """At the end of an Urdu line."""
        word = chance.choice(_PARTICLES)
        words.append(Said(word, _OPEN_SYLLABLE[:: 1 if "ھ" in word else 2], False))
        return len(words) - 1

    def _can_scan(self, words: list[Said], meter: Meter) -> bool:
        lang, masks, slight = self._lang, [], []
        for word, readings, ezafe in words:
            masks += in_a_line(bare(word, lang), readings, lang)
            masks[-1] &= {None: -1, True: EZAFE, False: ~EZAFE}[ezafe]
            if LANGUAGES[lang].spelling.slight_ending.search(bare(word, lang)):
                slight.append(len(masks) - 1)
        table = table_of(spell(" ".join(said.word for said in words), lang), lang)
        options = lattice.one_way(table[:, POSSIBLE] & masks)
        options[slight, lattice.ENDS_SLIGHT] = 1
        scores = np.zeros((len(table), lattice.CONTEXTS, len(READINGS)), np.float32)
        built = lattice.build(scores, options, lattice.syllabary(lang))
        automaton = automata.exact(meter)
        return automaton.accepted(compose(built, automaton.graph, 1e-200)) > 0


def _sound(poem: Sequence[str], lang: Lang, scanner: Scanner) -> Iterator[SoundLine]:
    """The lines that fit and have nothing but whole words, with those words as they were read."""
    for line in scanner.scan_poem(poem, lang).lines:
        typed = strip_vowels(line.text).split()
        ending, meter = line.ending, line.meter
        if line.verdict != "fits" or not (ending and meter) or meter.free:
            continue
        are_whole = all(word.isalpha() and word != "ست" for word in typed)
        if len(typed) > 3 and len(typed) == len(ending.words) and are_whole:
            stops = (*ending.words[1:], len(ending.letters))
            words = [
                Said(
                    word,
                    alone(ending.letters[start:stop], ending.readings[start:stop], lang),
                    bool(EZAFE >> ending.readings[stop - 1] & 1),
                )
                for word, start, stop in zip(typed, ending.words, stops, strict=True)
            ]
            yield SoundLine(line.text, words, meter, poem)


def figures(
    scanner: Scanner, lang: Lang, poems: Sequence[Sequence[str]], listed: Mapping[str, set[str]]
) -> Iterator[Figure]:
    slips = Slips(poems, lang, listed)
    kinds: dict[str, Slip] = {
        "a word of the mirrored weight": slips.mirror,
        "a word replaced by one as long": slips.replace,
        "two words swapped": slips.swap,
    }
    if LANGUAGES[lang].meter.extra_short:
        kinds["a syllable too many at the end"] = slips.add_particle
    for name, slip in kinds.items():
        yield from slips_caught(scanner, lang, name, slips.made(slip, _SLIPS))
