"""One hemistich, read by the network and ready to be tried against automata."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poetstudio.prosody import automata, lattice, spelling
from poetstudio.prosody.automata import Automaton, Edge
from poetstudio.prosody.language import LANGUAGES
from poetstudio.prosody.lattice import ARC, EDGE, LETTER, READING, SYMBOL, Floats, Product
from poetstudio.prosody.meters import catalogue
from poetstudio.prosody.numerals import ways_to_say
from poetstudio.prosody.reader import LetterScores, Reader
from poetstudio.prosody.readings import NEXT_CASE, QUALITIES, READINGS, VOWELLED
from poetstudio.prosody.spelling import LETTER_KINDS, OBEDIENT, TYPED, Ints, Word, kind_of, spell
from poetstudio.script.letters import Lang

# Most lines clearly fit a common meter, and then a shallow search has found all that matters.
_QUICK_FLOOR, _THOROUGH_FLOOR, _CLEAR, _COMMON = 1e-5, 1e-8, 0.02, 12
_IS_VOWELLED = (VOWELLED >> np.arange(len(READINGS)) & 1).astype(np.float32)
_TYPED_VOWEL_BONUS, _SWALLOWED = 4.0, 2.0
# Scales the network's scores. With a poet that it has not met, it is too sure of itself.
_TRUST = {"fa": 0.88, "ur": 1.0}


@cache
def _doubts(lang: Lang) -> NDArray[np.float32]:
    """By kind of letter and reading, a cost for making an inner ا or و anything but a long vowel.

    The network has learned from copyists' slips, such as راه for ره, that a line may be saved so.
    """
    costs = np.zeros((LETTER_KINDS, 1, len(READINGS)), np.float32)
    for char, bodies in (
        (("ا", ("consonant", "silent")), ("و", ("silent",))) if lang == "fa" else ()
    ):
        costs[kind_of(char, True, True)] = [_SWALLOWED * (r.body in bodies) for r in READINGS]
    return costs


class Path(NamedTuple):
    """One reading of a line, as an automaton accepts it."""

    readings: bytes  # for each letter
    qualities: bytes
    vowels: bytes  # as in `Ending`
    steps: list[tuple[int, Edge]]  # each symbol emitted, and the edge that took it
    unfilled: str  # the beats that the meter still wants
    least_likely: int  # the letter whose reading is the most surprising


class Line:
    def __init__(
        self, text: str, lang: Lang, words: list[Word], table: Ints, scores: LetterScores
    ) -> None:
        self.text, self.lang, self.words = text, lang, words
        self._typed = table[:, TYPED]
        self._marked = (self._typed >= 0).nonzero()[0].tolist()
        self._qualities = scores.qualities
        self._weigh_typed_vowels(scores)
        rules = lattice.syllabary(LANGUAGES[lang].nasal_after_short)
        weighed = scores.readings * _TRUST[lang] - _doubts(lang)[table[:, spelling.LETTER]]
        self._lattice = lattice.build(weighed, table[:, OBEDIENT], rules)

    def _weigh_typed_vowels(self, scores: LetterScores) -> None:
        """A typed vowel also says how the next letter is read: مُلک is molk, not malek."""
        for at in self._marked:
            if at + 1 == self.letters:
                break
            logits = scores.qualities[at]
            chances = logits[:, self._typed[at]] - np.logaddexp.reduce(logits, axis=1)
            scores.readings[at + 1] += np.maximum(chances, -5)[NEXT_CASE]
            if self.lang == "fa":  # where the mark could also announce a long vowel: مِی
                scores.readings[at] += _TYPED_VOWEL_BONUS * _IS_VOWELLED

    @property
    def letters(self) -> int:
        return len(self._typed)

    def fits(self) -> Floats:
        """For each meter of the catalogue, the chance that the line is read in it."""
        ranking = automata.ranking(self.lang)
        fits = ranking.fits(lattice.compose(self._lattice, ranking.graph, _QUICK_FLOOR))
        if fits[:_COMMON].max() >= _CLEAR:
            return fits
        return ranking.fits(lattice.compose(self._lattice, ranking.graph, _THOROUGH_FLOOR))

    def chance(self, automaton: Automaton, floor: float = 1e-10) -> float:
        return automaton.accepted(lattice.compose(self._lattice, automaton.graph, floor))

    def read(self, automaton: Automaton, floor: float = 1e-10) -> tuple[float, Path | None]:
        """The chance of all readings that the automaton accepts, and the likeliest of them."""
        product = lattice.compose(self._lattice, automaton.graph, floor)
        chance = automaton.accepted(product)
        return chance, self._best(product, automaton) if chance else None

    def _best(self, product: Product, automaton: Automaton) -> Path:
        links, last_state = lattice.best_path(product, automaton.endings)
        arcs = self._lattice.arcs[links[:, ARC]]
        readings = arcs[arcs[:, READING] >= 0, READING]
        steps = [
            (symbol, automaton.edges[edge])
            for symbol, edge in zip(arcs[:, SYMBOL].tolist(), links[:, EDGE].tolist(), strict=True)
            if symbol
        ]
        least_likely = int(arcs[self._lattice.chances[links[:, ARC]].argmin(), LETTER])
        unfilled = automaton.unfilled.get(last_state, "")
        vowels = self._vowels(readings)
        chosen, qualities = (a.astype(np.uint8).tobytes() for a in (readings, vowels.argmax(1)))
        return Path(chosen, qualities, vowels.tobytes(), steps, unfilled, least_likely)

    def _vowels(self, readings: Ints) -> NDArray[np.uint8]:
        cases = NEXT_CASE[readings]
        cases[:-1] = cases[1:]
        last = -1
        for word in self.words:
            last += len(word.letters)
            cases[last] = 0
        odds = np.exp(self._qualities[np.arange(len(cases)), cases], dtype=float)
        vowels: NDArray[np.uint8] = np.rint(odds * (254 / odds.sum(1, keepdims=True))).astype(
            np.uint8
        )
        for at in self._marked:
            # A mark on a letter with no vowel of its own names the next letter's: مَیں, گَھر.
            bare = READINGS[readings[at]].tail == "bare" and at + 1 < len(vowels)
            vowels[at + bare] = 255 * (np.arange(QUALITIES) == self._typed[at])
        return vowels


def read_lines(
    texts: Sequence[str], lang: Lang, reader: Reader, remembered: Mapping[str, str]
) -> list[Line]:
    """Each text must have a word. Where digits may be words or labels, the meters choose."""
    spelled = [
        (text, spell(text, lang, remembered, numerals))
        for text in texts
        for numerals in ways_to_say(text, lang)
    ]
    tables = [np.concatenate([word.table for word in words]) for _, words in spelled]
    lines: dict[str, Line] = {}
    for (text, words), table, scores in zip(spelled, tables, reader.read(tables), strict=True):
        line = Line(text, lang, words, table, scores)
        if text not in lines or _likelihood(line) > 1e-7 + 10 * _likelihood(lines[text]):
            lines[text] = line
    return list(lines.values())


def _likelihood(line: Line) -> float:
    shares = [meter.share * (not meter.free) for meter in catalogue(line.lang)]
    return float(line.fits() @ shares) / sum(shares)
