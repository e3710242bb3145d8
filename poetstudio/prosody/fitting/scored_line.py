"""One hemistich, read by the network and ready to be tried against automata."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poetstudio.prosody.fitting import automata
from poetstudio.prosody.fitting.automata import Automaton, Edge
from poetstudio.prosody.languages import LANGUAGES
from poetstudio.prosody.letter_readings import READINGS, having
from poetstudio.prosody.meters import Meter
from poetstudio.prosody.reading import lattice, spelling
from poetstudio.prosody.reading.lattice import LETTER, MASK, READING, SYMBOL, WAY, Floats, Lattice
from poetstudio.prosody.reading.network import LetterScores
from poetstudio.prosody.reading.product import ARC, EDGE, Product, best_path, compose
from poetstudio.prosody.reading.pronouncer import Pronouncer, Way, Ways
from poetstudio.prosody.reading.spelling import (
    LETTER_KINDS,
    OBEDIENT,
    TYPED,
    Ints,
    Word,
    kind_of,
)
from poetstudio.prosody.reading.vowels import choose_vowels
from poetstudio.script.letters import Lang

# Most lines clearly fit a common meter, and then a shallow search has found all that matters.
_QUICK_FLOOR, _THOROUGH_FLOOR, _CLEAR, _COMMON = 1e-5, 1e-8, 0.02, 12
_SWALLOWED = 2.0
_SHORTENED = having("shortened", "onset-shortened", "alef-shortened")


@cache
def _doubts(lang: Lang) -> NDArray[np.float32]:
    """By kind of letter and reading, a cost for swallowing an inner vowel letter."""
    costs = np.zeros((LETTER_KINDS, 1, len(READINGS)), np.float32)
    for char, bodies in LANGUAGES[lang].spelling.seldom_swallowed.items():
        costs[kind_of(char, True, True)] = [_SWALLOWED * (r.body in bodies) for r in READINGS]
    return costs


class LinePath(NamedTuple):
    """One reading of a line, as an automaton accepts it."""

    readings: bytes  # for each letter
    qualities: bytes
    vowels: bytes  # as in `Ending`
    ways: list[Way]  # for each word
    steps: list[tuple[int, Edge]]  # each symbol emitted, and the edge that took it
    unfilled: str  # the beats that the meter still wants
    least_likely: int  # the letter whose reading is the most surprising


class ScoredLine:
    def __init__(
        self,
        text: str,
        words: list[Word],
        table: Ints,
        scores: LetterScores,
        pronouncer: Pronouncer,
    ) -> None:
        self.text, self.words, self.ways = text, words, pronouncer.ways(words)
        self.lang, self.thresholds = pronouncer.lang, pronouncer.thresholds
        self._typed, self._obedient = table[:, TYPED], table[:, OBEDIENT]
        self._qualities = scores.qualities
        self.register = pronouncer.register
        doubts = _doubts(self.lang)[table[:, spelling.LETTER]]
        self._scores = pronouncer.loosened(scores.readings * self.thresholds.trust - doubts)
        self._light_overlongs = pronouncer.light_overlongs
        self._chances: dict[tuple[Automaton, float], float] = {}
        self._patterns: dict[str, float] | None = None
        self._options = np.concatenate([each.options for each in self.ways])
        self._lattice = self._build(self._options)
        if not len(self._lattice.arcs):  # a scrap such as ست may stand where it cannot be said
            self.ways = [Ways((Way("open", ()),), each.options) for each in self.ways]
            self._lattice = self._build(lattice.one_way(self._obedient))

    def _build(self, options: Ints) -> Lattice:
        built = lattice.build(self._scores, options, lattice.syllabary(self.lang))
        light = self._light_overlongs
        return lattice.with_light_overlongs(built, light) if light else built

    def in_meter(self, meter: Meter | None) -> "ScoredLine":
        """Its words are the same in any."""
        return self

    @property
    def letters(self) -> int:
        return len(self._typed)

    def fits(self) -> Floats:
        """For each meter of the catalogue, the chance that the line is read in it."""
        ranking = automata.ranking(self.lang)
        fits = ranking.fits(compose(self._lattice, ranking.graph, _QUICK_FLOOR))
        if fits[:_COMMON].max() >= _CLEAR:
            return fits
        return ranking.fits(compose(self._lattice, ranking.graph, _THOROUGH_FLOOR))

    def open_fits(self) -> Floats:
        """Like `fits`, if its words could be said in any way that their letters allow."""
        ranking = automata.ranking(self.lang)
        paths = self._build(lattice.one_way(self._obedient))
        return ranking.fits(compose(paths, ranking.graph, _QUICK_FLOOR))

    def plain_fits(self) -> Floats:
        """Like `fits`, for the line with none of its vowels shortened."""
        options = self._options.copy()
        plain = options[:, MASK] & ~_SHORTENED
        options[plain > 0, MASK] = plain[plain > 0]  # ہوئے has no other way of being said
        ranking = automata.ranking(self.lang)
        return ranking.fits(compose(self._build(options), ranking.graph, _QUICK_FLOOR))

    def shortenings(self, automaton: Automaton) -> int:
        """How many vowels its likeliest reading in this meter shortens."""
        path = self.read(automaton)[1]
        return sum(_SHORTENED >> reading & 1 for reading in path.readings) if path else 0

    def chance(self, automaton: Automaton, floor: float = 1e-10) -> float:
        if (automaton, floor) not in self._chances:  # each key asks it again of a poem's lines
            product = compose(self._lattice, automaton.graph, floor)
            self._chances[automaton, floor] = automaton.accepted(product)
        return self._chances[automaton, floor]

    def patterns(self) -> dict[str, float]:
        """Its likeliest weights, with their chances. The last syllable is long."""
        if self._patterns is None:
            self._patterns = lattice.patterns(self._lattice)
        return self._patterns

    def read(self, automaton: Automaton, floor: float = 1e-10) -> tuple[float, LinePath | None]:
        """The chance of all readings that the automaton accepts, and the likeliest of them."""
        return self._read(self._lattice, automaton, floor)

    def as_prose(self) -> LinePath | None:
        """With no meter to call for one, no word is read in a rare way."""
        options = self._options.copy()
        needless = [
            [way.kind in ("rare", "second-guess") and at > 0 for at, way in enumerate(each.ways)]
            * (len(each.options) // len(each.ways))
            for each in self.ways
        ]
        options[np.concatenate(needless), MASK] = 0
        path = self._read(self._build(options), automata.anything(), 1e-10)[1]
        return path or self.read(automata.anything())[1]

    def _read(
        self, paths: Lattice, automaton: Automaton, floor: float
    ) -> tuple[float, LinePath | None]:
        product = compose(paths, automaton.graph, floor)
        chance = automaton.accepted(product)
        return chance, self._best(paths, product, automaton) if chance else None

    def _best(self, paths: Lattice, product: Product, automaton: Automaton) -> LinePath:
        links, last_state = best_path(product, automaton.endings)
        arcs = paths.arcs[links[:, ARC]]
        by_letter = arcs[arcs[:, READING] >= 0]
        steps = [
            (symbol, automaton.edges[edge])
            for symbol, edge in zip(arcs[:, SYMBOL].tolist(), links[:, EDGE].tolist(), strict=True)
            if symbol
        ]
        least_likely = int(arcs[paths.chances[links[:, ARC]].argmin(), LETTER])
        unfilled = automaton.unfilled.get(last_state, "")
        lanes, ways, first = by_letter[:, WAY].tolist(), [], 0
        for word, each in zip(self.words, self.ways, strict=True):
            ways.append(each.ways[lanes[first]])
            first += len(word.letters)
        readings = by_letter[:, READING]
        qualities, vowels = choose_vowels(self.words, ways, readings, self._qualities, self._typed)
        return LinePath(
            bytes(readings.tolist()), qualities, vowels, ways, steps, unfilled, least_likely
        )
