"""Choosing words by a language model, among those that keep a line in its meter and rhyme.

Many beginnings grow together, and the best go on. A line's merit is its log chance, with its
words' worths added and its faults of grammar taken away. The model reads each beginning twice:
after the poem, which gives the subject, and alone. After a poem it expects the rhyme and the radif
whatever goes before them, so only the second reading tells whether they belong there.

A word that the poet asks for costs a line much, so beginnings compete only with those that lack as
many such words.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poetstudio.compose.beats import Places
from poetstudio.compose.grammar.clauses import Clause, Grammar
from poetstudio.compose.model import Beginnings, Floats32, VerseModel
from poetstudio.compose.walk import MOST_WORDS, Walk
from poetstudio.compose.withdrawing import stop_if_withdrawn
from poetstudio.compose.words import ReadWord, Words
from poetstudio.prosody.reading.lattice import Ints

_BEGINNINGS, _PARSED = 20, 140  # that are kept at each step, and that are weighed for it
_ENDINGS = 36  # in a round
_NEXT_WORDS = 160
_LEAST_CHANCE, _FEW = 2e-4, 4  # of a word that is tried, unless there are so few beginnings
_TINY = 1e-30

# Weights in a line's merit.
_ALONE = 0.5  # the second reading's share
_LAST_WORD, _RADIF = 1.3, 1.8  # these count for more, as most lines go wrong there
_OUTLOOK = 0.7  # for the faults that the radif is likely to bring
_CROWDED = 0.7  # for each better beginning that differs in one word only, or ends in the same
_REPEATED, _STEM = 5.0, 3  # for a word that begins with so many letters of another in the line


class Found(NamedTuple):
    merit: float
    words: Words  # after those that were written, and without the radif


class Taste(NamedTuple):
    """What one round of the search prefers."""

    worths: Floats32  # by word
    grammar: Grammar
    temperature: float
    wanted: Ints  # words that a line must have


class _Beam(NamedTuple):
    """Beginnings of a line, all with as many words."""

    begun: Beginnings
    alone: Beginnings
    places: Places
    merits: Floats32
    clauses: list[Clause]
    lacks: NDArray[np.bool_]  # [beginning, wanted word]


class _End(NamedTuple):
    """A beginning and its last word, before the model has read the radif after them."""

    merit: float
    alone: Beginnings
    row: int
    word: str


class Search:
    """For the rest of one line in one meter. `rhyme_words` is None if it is free of rhyme."""

    def __init__(
        self,
        model: VerseModel,
        walk: Walk,
        begun: Beginnings,
        written: Sequence[ReadWord],
        rhyme_words: Ints | None,
        radif: Sequence[ReadWord],
    ) -> None:
        self._model, self._walk, self._begun = model, walk, begun
        self._vocabulary, self._rhyme_words = model.vocabulary, rhyme_words
        self._radif = tuple(word.word for word in radif)
        self._place = _scaled(walk.forward(written)[-1][None])
        self._ending = walk.reaching(_scaled(walk.backward(radif)[0][None])[0])
        last = model.vocabulary.shape_shares(slice(None) if rhyme_words is None else rhyme_words)
        self._goal = walk.toward(np.tensordot(last / (last.sum() + _TINY), self._ending, 1))
        self._going = walk.reaching(self._goal)

    @property
    def possible(self) -> bool:
        return bool((self._place * self._goal).any())

    def has_room_for(self, word: int) -> bool:
        return bool((self._place * self._by_way_of(word)).any())

    def _by_way_of(self, word: int) -> Places:
        can_end = self._rhyme_words is None or word in self._rhyme_words
        return self._walk.by_way_of(word, self._going + can_end * self._ending)

    def next_words(self, worths: Floats32) -> Iterator[tuple[str, bool]]:
        """Best first, each with whether only the radif comes after it."""
        words = np.arange(len(self._vocabulary.words))
        chances = self._begun.chances[0] * np.exp(worths)
        going = chances * self._walk.fits(self._place, self._going, words)
        ending = chances * self._walk.fits(self._place, self._ending, words)
        if self._rhyme_words is not None:
            ending *= np.isin(words, self._rhyme_words)
        for at in np.argsort(-np.maximum(going, ending))[:_NEXT_WORDS]:
            if going[at] or ending[at]:
                yield str(self._vocabulary.words[at]), bool(ending[at] > going[at])

    def rhyme_words(self, count: int, are_odd: NDArray[np.bool_]) -> list[tuple[str, bool]]:
        """Likeliest first, each with whether it can come next. Those that can are listed first.

        Those of the vocabulary that `are_odd` come last.
        """
        assert self._rhyme_words is not None
        words, odd = self._rhyme_words, are_odd[self._rhyme_words]
        now = self._walk.fits(self._place, self._ending, words)
        later = self._walk.fits(self._walk.onward(self._place[0])[None], self._ending, words)
        merits = np.where(
            now > 0, self._begun.chances[0, words] * now, self._vocabulary.shares[words]
        )
        kept = [at for at in np.lexsort((-merits, now == 0, odd)) if later[at]][: 2 * count]
        texts = self._vocabulary.words[words[kept]].tolist()
        # How well the radif follows tells a word that belongs from one that only rhymes.
        alone = self._model.begin([], self._begun.words[0])
        scores = self._model.score(alone, [0] * len(kept), [(t, *self._radif) for t in texts])
        scores += np.log(merits[kept]) - np.log(alone.chances[0, words[kept]] + _TINY)
        order = np.lexsort((-scores, now[kept] == 0, odd[kept]))
        return [(texts[at], bool(now[kept[at]])) for at in order]

    def lines(self, taste: Taste, chance: np.random.Generator) -> list[Found]:
        """One round's lines, best first."""
        written = self._begun.words[0]
        clause, _ = taste.grammar.after(Clause(), written)
        alone, ends = self._model.begin([], written), list[_End]()
        merits, lacks = np.zeros(1, np.float32), np.ones((1, len(taste.wanted)), bool)
        beam: _Beam | None = _Beam(self._begun, alone, self._place, merits, [clause], lacks)
        ways = [self._walk.reaching(self._by_way_of(word)) for word in taste.wanted.tolist()]
        while beam and len(beam.begun.words[0]) < len(written) + MOST_WORDS:
            ends = _best_ends([*ends, *self._ends(beam, taste)])
            beam = self._longer(beam, taste, ways, chance)
        if not ends:
            return []
        last = self._model.extend_each([(end.alone, end.row, end.word) for end in ends])
        scores = self._model.score(last, range(len(ends)), [self._radif] * len(ends))
        found = (
            Found(end.merit + _RADIF * score, words[len(written) :])
            for end, score, words in zip(ends, scores.tolist(), last.words, strict=True)
        )
        return sorted(found, reverse=True)

    def _steps(
        self, beam: _Beam, rows: Ints, words: Ints, reaching: Places, worths: Floats32
    ) -> tuple[Ints, Ints, Floats32, Floats32]:
        """Of these beginnings and next words, those that the meter has room for.

        With them are their merits, and the log chances that the meter takes them.
        """
        fits = self._walk.fits(beam.places, reaching, words, rows)
        kept = (fits > 0) & np.isfinite(worths[words])
        rows, words = rows[kept], words[kept]
        merits = beam.merits[rows] + worths[words]
        for begun, weight in ((beam.begun, 1 - _ALONE), (beam.alone, _ALONE)):
            merits += weight * np.log(begun.chances[rows, words] + _TINY)
        return rows, words, merits, np.log(fits[kept])

    def _ends(self, beam: _Beam, taste: Taste) -> Iterator[_End]:
        if self._rhyme_words is None:
            rows, words = _likely(beam, taste.wanted)
        else:
            rows = np.repeat(np.arange(len(beam.merits)), len(self._rhyme_words))
            words = np.tile(self._rhyme_words, len(beam.merits))
        whole = ~_lacks(beam, rows, words, taste.wanted).any(1)
        rows, words, merits, fits = self._steps(
            beam, rows[whole], words[whole], self._ending, taste.worths
        )
        last = np.log(beam.alone.chances[rows, words] + _TINY)
        merits += fits + _LAST_WORD * (last - self._vocabulary.commonplace[words])
        for at in np.argsort(-merits)[:_PARSED].tolist():
            row, word = int(rows[at]), str(self._vocabulary.words[words[at]])
            stop_if_withdrawn()
            cost = taste.grammar.ending(beam.clauses[row], (word, *self._radif))
            cost += self._repetition(beam.begun.words[row], word)
            yield _End(merits[at] - cost, beam.alone, row, word)

    def _longer(
        self, beam: _Beam, taste: Taste, ways: list[Places], chance: np.random.Generator
    ) -> _Beam | None:
        """The best beginnings with a word more. Noise by Gumbel's trick makes it a draw.

        `ways` has, for each wanted word, what reaches the end by way of it.
        """
        rows, words = _likely(beam, taste.wanted)
        for at, way in enumerate(ways):
            is_owed = _lacks(beam, rows, words, taste.wanted)[:, at]
            has_room = ~is_owed | (self._walk.fits(beam.places, way, words, rows) > 0)
            rows, words = rows[has_room], words[has_room]
        rows, words, merits, fits = self._steps(beam, rows, words, self._going, taste.worths)
        if not len(rows):
            return None
        keys = merits + fits + taste.temperature * chance.gumbel(size=len(rows))
        lacks = _lacks(beam, rows, words, taste.wanted)
        parsed = _best(keys, lacks, _PARSED)
        rows, words, lacks = rows[parsed], words[parsed], lacks[parsed]
        merits, keys = merits[parsed], keys[parsed]
        texts, clauses = self._vocabulary.words[words].tolist(), []
        for at, (row, word) in enumerate(zip(rows.tolist(), texts, strict=True)):
            stop_if_withdrawn()
            clause, cost = taste.grammar.after(beam.clauses[row], (word,))
            cost += self._repetition(beam.begun.words[row], word)
            clauses.append(clause)
            merits[at] -= cost
            keys[at] -= cost + _OUTLOOK * taste.grammar.outlook(clause, self._radif)
        order = np.argsort(-keys)
        siblings = _ranks(rows[order]) if len(beam.merits) > 1 else 0
        keys[order] -= _CROWDED * (siblings + _ranks(words[order]))
        kept = _best(keys, lacks, _BEGINNINGS * (1 + bool(len(taste.wanted))))
        steps = rows[kept].tolist(), [texts[at] for at in kept]
        places = self._walk.after(beam.places[rows[kept]], words[kept])
        return _Beam(
            self._model.extend(beam.begun, *steps),
            self._model.extend(beam.alone, *steps),
            _scaled(places),
            merits[kept] + np.log(places.sum((1, 2)) + _TINY),
            [clauses[at] for at in kept],
            lacks[kept],
        )

    def _repetition(self, before: Words, word: str) -> float:
        """The model would fill the meter by saying a word again, in one form or another."""
        return _REPEATED * any(other[:_STEM] == word[:_STEM] for other in before + self._radif)


def _scaled(places: Places) -> Places:
    return np.asarray(places / (places.sum((1, 2), keepdims=True) + _TINY))


def _likely(beam: _Beam, wanted: Ints) -> tuple[Ints, Ints]:
    """Rows and words."""
    chances = beam.begun.chances
    tried = chances > (_LEAST_CHANCE if len(chances) > _FEW else 0)
    tried[:, wanted] = beam.lacks
    return np.divmod(np.flatnonzero(tried), chances.shape[1])


def _lacks(beam: _Beam, rows: Ints, words: Ints, wanted: Ints) -> NDArray[np.bool_]:
    return np.asarray(beam.lacks[rows] & (words[:, None] != wanted))


def _best(keys: Floats32, lacks: NDArray[np.bool_], count: int) -> Ints:
    """In equal numbers from those that lack no wanted word, from those that lack one, and so on."""
    order = np.argsort(-keys)
    return np.asarray(order[np.argsort(_ranks(lacks[order].sum(1)), kind="stable")[:count]])


def _best_ends(ends: list[_End]) -> list[_End]:
    ends = sorted(ends, key=lambda end: -end.merit)
    crowding = _CROWDED * _ranks(np.array([end.word for end in ends]))
    return [ends[at] for at in np.argsort(crowding - [end.merit for end in ends])[:_ENDINGS]]


def _ranks(groups: NDArray[np.generic]) -> Ints:
    """For each, how many of its group come before it."""
    order = np.argsort(groups, kind="stable")
    ranks = np.empty(len(groups), np.int64)
    ranks[order] = np.arange(len(groups)) - np.searchsorted(groups[order], groups[order])
    return ranks
