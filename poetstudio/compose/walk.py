"""A vocabulary's words in one meter: where they lead, and which of them can reach a goal."""

from collections.abc import Mapping, Sequence
from copy import copy

import numpy as np

from poetstudio.compose.beats import Places, Steps, closing, opening, shape_of, variants
from poetstudio.compose.vocabulary import Vocabulary
from poetstudio.compose.words import ReadWord
from poetstudio.prosody.meters import Meter
from poetstudio.prosody.reading.lattice import Ints

MOST_WORDS = 24  # in a line
_AS_SCANNED, _VARIANT = 0.3, 0.03  # chances of a written word's shapes, beside the vocabulary's
_COMMON_SHAPES = 150


class Walk:
    def __init__(self, vocabulary: Vocabulary, meter: Meter) -> None:
        self.vocabulary, self.meter = vocabulary, meter
        self._steps = Steps(vocabulary.all_shapes, meter)
        shares = vocabulary.shape_shares(slice(None))
        common = np.argsort(-shares)[:_COMMON_SHAPES]
        self._any_word = Steps([vocabulary.all_shapes[at] for at in common], meter), shares[common]

    def over(self, vocabulary: Vocabulary) -> "Walk":
        """For the same vocabulary with extra words."""
        walk = copy(self)
        walk.vocabulary = vocabulary
        return walk

    def forward(self, words: Sequence[ReadWord]) -> list[Places]:
        """The places before each of a line's first words, and after the last."""
        places = [opening(self.meter)]
        for word in words:
            places.append(_after(places[-1], *self._written(word)))
        return places

    def backward(self, words: Sequence[ReadWord], goal: Places | None = None) -> list[Places]:
        """The places from which these words end a line, or reach `goal`, from each of them on."""
        goals = [closing(self.meter) if goal is None else goal]
        for word in reversed(words):
            goals.append(_before(goals[-1], *self._written(word)))
        return goals[::-1]

    def after(self, places: Places, words: Ints) -> Places:
        """Where each place leads by its word."""
        return self._steps.after(
            places, self.vocabulary.shapes[words], self.vocabulary.chances[words]
        )

    def reaching(self, goal: Places) -> Places:
        """For each shape, the places from which it reaches the goal."""
        return self._steps.before(goal)

    def fits(self, places: Places, reaching: Places, words: Ints, rows: Ints | int = 0) -> Places:
        """The chance that each word gets to the goal from its row of the places."""
        by_shape = places.reshape(len(places), -1) @ reaching.reshape(len(reaching), -1).T
        chances = by_shape[np.asarray(rows)[..., None], self.vocabulary.shapes[words]]
        return np.asarray((chances * self.vocabulary.chances[words]).sum(1))

    def toward(self, goal: Places) -> Places:
        """The chance of getting to the goal by any number of words, drawn at random."""
        places = goal
        for _ in range(MOST_WORDS):
            places = goal + _before(places, *self._any_word)
        return places

    def by_way_of(self, word: int, reaching: Places) -> Places:
        """Like `toward`, where the last of the words is this one."""
        vocabulary = self.vocabulary
        return self.toward(
            np.tensordot(vocabulary.chances[word], reaching[vocabulary.shapes[word]], 1)
        )

    def onward(self, place: Places) -> Places:
        """The chance of getting anywhere by any number of words, drawn at random."""
        places = place
        for _ in range(MOST_WORDS):
            places = place + _after(places, *self._any_word)
        return places

    @property
    def places(self) -> int:
        return opening(self.meter).size

    def moves(self, word: ReadWord, ways: Mapping[bytes, float]) -> Places:
        """[place, next place], flattened. `ways` are more readings of it, with their chances."""
        steps, chances = self._written(word, ways)
        return steps.moves(chances)

    def _written(
        self, word: ReadWord, more: Mapping[bytes, float] | None = None
    ) -> tuple[Steps, Places]:
        """A word of the poet's may be one that the vocabulary lacks, or be read in a new way."""
        vocabulary = self.vocabulary
        ways = dict.fromkeys(variants(word.word, word.readings), _VARIANT)
        ways |= {word.readings: _AS_SCANNED, **(more or {})}
        shapes, chances = [shape_of(way, vocabulary.lang) for way in ways], list(ways.values())
        if (known := vocabulary.ids.get(word.word)) is not None:
            shapes += [vocabulary.all_shapes[at] for at in vocabulary.shapes[known]]
            chances = [0.1 * chance for chance in chances] + vocabulary.chances[known].tolist()
        return Steps(shapes, self.meter), np.array(chances, np.float32)


def _after(place: Places, steps: Steps, chances: Places) -> Places:
    return np.asarray(steps.after(place[None], np.arange(len(chances))[None], chances[None])[0])


def _before(goal: Places, steps: Steps, chances: Places) -> Places:
    return np.tensordot(chances, steps.before(goal), 1)
