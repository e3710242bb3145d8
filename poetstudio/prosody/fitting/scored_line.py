"""One hemistich, read by the network and ready to be tried against automata."""

from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poetstudio.prosody.fitting import automata
from poetstudio.prosody.fitting.automata import Automaton, Edge
from poetstudio.prosody.languages import LANGUAGES
from poetstudio.prosody.letter_readings import NEXT_CASES, QUALITIES, READINGS, having
from poetstudio.prosody.meters import Meter
from poetstudio.prosody.reading import lattice
from poetstudio.prosody.reading.lattice import CONTEXTS, MASK, Floats, Lattice, compiled
from poetstudio.prosody.reading.network import SCORES, LetterScores
from poetstudio.prosody.reading.product import best_path, totals
from poetstudio.prosody.reading.pronouncer import Pronouncer, Way, Ways
from poetstudio.prosody.reading.spelling import LETTER, LETTER_KINDS, OBEDIENT, Ints, Word, kind_of
from poetstudio.prosody.reading.vowels import candidates, choose_vowels
from poetstudio.script.letters import Lang

Scores = NDArray[np.float32]

# Most lines clearly fit a common meter, and then a shallow search has found all that matters.
_QUICK_FLOOR, _THOROUGH_FLOOR, _CLEAR, _COMMON = 1e-5, 1e-8, 0.02, 12
_FREE_FLOOR = 1e-6
_SWALLOWED = 2.0
_CALLED_FOR = 0.2  # a way's chance, with no regard to the meter
_SHORTENED = having("shortened", "onset-shortened", "alef-shortened")


@cache
def _doubts(lang: Lang) -> Scores:
    """By kind of letter, a cost for each score of swallowing an inner vowel letter."""
    costs = np.zeros((LETTER_KINDS, CONTEXTS, len(READINGS)), np.float32)
    for char, bodies in LANGUAGES[lang].spelling.seldom_swallowed.items():
        costs[kind_of(char, True, True)] = [_SWALLOWED * (r.body in bodies) for r in READINGS]
    return costs.reshape(LETTER_KINDS, SCORES)


@compiled
def _weighed(rows: Scores, table: Ints, trust: float, doubts: Scores) -> tuple[Scores, Scores]:
    """The network's scores of readings as far as they are trusted, and those of qualities."""
    scores = np.empty((len(rows), SCORES), np.float32)
    for at in range(len(rows)):
        kind = table[at, LETTER]
        for score in range(SCORES):
            scores[at, score] = rows[at, score] * np.float32(trust) - doubts[kind, score]
    qualities = rows[:, SCORES:].copy().reshape(-1, NEXT_CASES, QUALITIES)
    return scores.reshape(len(rows), CONTEXTS, -1), qualities


@dataclass(frozen=True, eq=False)
class Route:
    """A way through an automaton. Many lines share one, and so share what is made of it."""

    steps: list[tuple[int, Edge]]  # each symbol emitted, and the edge that took it
    unfilled: str  # the beats that the meter still wants


@lru_cache(maxsize=4000)
def _route(automaton: Automaton, steps: bytes, last_state: int) -> Route:
    pairs = np.frombuffer(steps, np.int32).reshape(-1, 2).tolist()
    taken = [(symbol, automaton.edges[edge]) for symbol, edge in pairs]
    return Route(taken, automaton.unfilled.get(last_state, ""))


class LinePath(NamedTuple):
    """One reading of a line, as an automaton accepts it."""

    readings: bytes  # for each letter
    qualities: bytes
    vowels: bytes  # as in `Ending`
    ways: list[Way]  # for each word
    route: Route
    least_likely: int  # the letter whose reading is the most surprising


class ScoredLine:
    def __init__(
        self,
        text: str,
        words: list[Word],
        ways: list[Ways],
        table: Ints,
        scores: LetterScores,
        pronouncer: Pronouncer,
    ) -> None:
        self.text, self.words, self.ways = text, words, ways
        self.lang, self.thresholds = pronouncer.lang, pronouncer.thresholds
        self.register, self._table, self.letters = pronouncer.register, table, len(table)
        # The letter that each word begins with.
        self.firsts = (0, *accumulate([len(word.letters) for word in words[:-1]]))
        readings, self._qualities = _weighed(
            scores.rows, table, self.thresholds.trust, _doubts(self.lang)
        )
        self._scores = pronouncer.loosened(readings)
        self._light_overlongs = pronouncer.light_overlongs
        self._chances: dict[tuple[Automaton, float], float] = {}
        self._patterns: dict[str, float] | None = None
        self._options = np.concatenate([each.options for each in self.ways])
        self._lattice = self._build(self._options)
        if not len(self._lattice.arcs):  # a scrap such as ست may stand where it cannot be said
            self.ways = [
                each._replace(ways=(Way("open", ()),), vowels=(candidates(()),)) for each in ways
            ]
            self._lattice = self._open_lattice()

    def _open_lattice(self) -> Lattice:
        return self._build(lattice.one_way(self._table[:, OBEDIENT]))

    def _fits(self, paths: Lattice, floor: float = _QUICK_FLOOR, free: bool = False) -> Floats:
        graph, tally = automata.ranking(self.lang, not free, free)
        return totals(paths, graph, floor, tally)

    def _build(self, options: Ints) -> Lattice:
        built = lattice.build(self._scores, options, lattice.syllabary(self.lang))
        light = self._light_overlongs
        return lattice.with_light_overlongs(built, light) if light else built

    def in_meter(self, meter: Meter | None) -> "ScoredLine":
        """Its words are the same in any."""
        return self

    def fits(self) -> Floats:
        """For each meter of the catalogue but the free, the chance that the line is read in it."""
        fits = self._fits(self._lattice)
        is_clear = max(fits[:_COMMON].tolist()) >= _CLEAR
        return fits if is_clear else self._fits(self._lattice, _THOROUGH_FLOOR)

    def free_fits(self) -> Floats:
        """The same for the free meters alone. They take four times as long as all the others."""
        return self._fits(self._lattice, _FREE_FLOOR, free=True)

    def open_fits(self) -> Floats:
        """Like `fits`, if its words could be said in any way that their letters allow."""
        return self._fits(self._open_lattice())

    def plain_fits(self) -> Floats:
        """Like `fits`, for the line with none of its vowels shortened."""
        options = self._options.copy()
        plain = options[:, MASK] & ~_SHORTENED
        options[plain > 0, MASK] = plain[plain > 0]  # ہوئے has no other way of being said
        return self._fits(self._build(options))

    def shortenings(self, automaton: Automaton) -> int:
        """How many vowels its likeliest reading in this meter shortens."""
        path = self.read(automaton)[1]
        return sum(_SHORTENED >> reading & 1 for reading in path.readings) if path else 0

    def chance(self, automaton: Automaton, floor: float = 1e-10) -> float:
        if (automaton, floor) not in self._chances:  # each key asks it again of a poem's lines
            found = totals(self._lattice, automaton.graph, floor, automaton.tally)
            self._chances[automaton, floor] = found.item()
        return self._chances[automaton, floor]

    def patterns(self) -> dict[str, float]:
        """Its likeliest weights, with their chances. The last syllable is long."""
        if self._patterns is None:
            self._patterns = lattice.patterns(self._lattice)
        return self._patterns

    def read(self, automaton: Automaton, floor: float = 1e-10) -> tuple[float, LinePath | None]:
        """The chance of all readings that the automaton accepts, and the likeliest of them."""
        return self._read(self._lattice, automaton, floor)

    def calls_for(self, at: int, way: Way) -> bool:
        """Whether a word might well be read in this way if the line had no meter."""
        lane = self.ways[at].ways.index(way)
        return lattice.way_share(*self._lattice, self.firsts[at], lane) >= _CALLED_FOR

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
        best = best_path(paths, automaton.graph, floor, automaton.endings)
        if not best.chance:
            return 0.0, None
        lanes = best.lanes.tobytes()
        ways, offered = [], b""
        for each, first in zip(self.ways, self.firsts, strict=True):
            ways.append(each.ways[lanes[first]])
            offered += each.vowels[lanes[first]]
        qualities, vowels = choose_vowels(self._table, best.readings, self._qualities, offered)
        route = _route(automaton, best.steps.tobytes(), best.last_state)
        sounds = best.readings.tobytes(), qualities.tobytes(), vowels.tobytes()
        return best.chance, LinePath(*sounds, ways, route, best.least_likely)
