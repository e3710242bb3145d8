"""Drawing words from a language model, among those that keep a line in its meter and rhyme.

Many beginnings grow together. Each word's chance is weighed by how likely the line is to end
well after it, so that few beginnings are wasted.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from poetstudio.compose.beats import Places
from poetstudio.compose.model import Beginnings, Floats32, VerseModel
from poetstudio.compose.rhyming import Rhyming
from poetstudio.compose.vocabulary import Vocabulary
from poetstudio.compose.walk import MOST_WORDS, Walk
from poetstudio.compose.words import ReadWord, Words
from poetstudio.prosody.reading.lattice import Ints

_BEGINNINGS, _CHOICES, _ENDINGS = 28, 160, 10  # at each step
_MOST_RHYME_WORDS = 1200
_REPEATED = 0.02  # scales the chance of a word that the line has already
_RECENT = 0.3  # and of one of the poem's rarer words
# The likeliest line is a string of particles. So a line's merit is its chance, less this share of
# the chance of its words alone.
_COMMONPLACE = 0.6
_TINY = 1e-30


class Found(NamedTuple):
    merit: float
    words: Words  # after those that were written, and without the radif


def commonplace(vocabulary: Vocabulary, words: Sequence[str]) -> float:
    """What to take from a log chance, so that common words have no great advantage."""
    shares = (vocabulary.shares[vocabulary.ids.get(word, -1)] for word in words)
    return _COMMONPLACE * float(sum(map(np.log, shares)))


class Search:
    """For the rest of one line in one meter."""

    def __init__(
        self,
        model: VerseModel,
        walk: Walk,
        begun: Beginnings,
        written: Sequence[ReadWord],
        rhyming: Rhyming | None,
        plainer: bool = False,
    ) -> None:
        self._model, self._walk, self._begun = model, walk, begun
        self._vocabulary = vocabulary = model.vocabulary
        self._rhyme_words = None
        if rhyming:
            words = rhyming.plainer_words if plainer else rhyming.words
            self._rhyme_words = words[~np.isin(words, vocabulary.stray_letters)][:_MOST_RHYME_WORDS]
        radif = rhyming.radif if rhyming else []
        self._radif = tuple(word.word for word in radif)
        self._place = _scaled(walk.forward(written)[-1][None])
        self._ending = walk.reaching(_scaled(walk.backward(radif)[0][None])[0])
        last = vocabulary.shape_shares(
            slice(None) if self._rhyme_words is None else self._rhyme_words
        )
        self._goal = walk.toward(np.tensordot(last / (last.sum() + _TINY), self._ending, 1))
        self._going = walk.reaching(self._goal)

    @property
    def possible(self) -> bool:
        return bool((self._place * self._goal).any())

    def next_words(self) -> Iterator[tuple[str, bool]]:
        """Likeliest first, each with whether only the radif comes after it."""
        words = np.arange(len(self._vocabulary.words))[None]
        chances = self._chances(self._begun)[0]
        going = chances * self._walk.fits(self._place, self._going, words)[0]
        ending = chances * self._walk.fits(self._place, self._ending, words)[0]
        if self._rhyme_words is not None:
            ending *= np.isin(words[0], self._rhyme_words)
        for at in np.argsort(-np.maximum(going, ending))[:_CHOICES]:
            if going[at] or ending[at]:
                yield str(self._vocabulary.words[at]), bool(ending[at] > going[at])

    def rhyme_words(self, count: int, is_ordinary: Callable[[str], bool]) -> list[tuple[str, bool]]:
        """Likeliest first, each with whether it can come next. Those that can are listed first.

        Names and oddities come last.
        """
        assert self._rhyme_words is not None
        texts = self._vocabulary.words[self._rhyme_words].tolist()
        odd = np.array([not is_ordinary(text) for text in texts], bool)
        words = self._rhyme_words
        places = np.concatenate([self._place, self._walk.onward(self._place[0])[None]])
        now, later = self._walk.fits(places, self._ending, words[None])
        merits = np.where(
            now > 0, self._begun.chances[0, words] * now, self._vocabulary.shares[words]
        )
        kept = [at for at in np.lexsort((-merits, now == 0, odd)) if later[at]][: 2 * count]
        texts = self._vocabulary.words[words[kept]].tolist()
        # How well the radif follows tells a word that belongs from one that only rhymes.
        scores = self._model.score(self._begun, [0] * len(kept), [(t, *self._radif) for t in texts])
        scores += np.log(merits[kept]) - np.log(self._begun.chances[0, words[kept]] + _TINY)
        order = np.lexsort((-scores, now[kept] == 0, odd[kept]))
        return [(texts[at], bool(now[kept[at]])) for at in order]

    def lines(self, temperature: float, chance: np.random.Generator) -> list[Found]:
        """One round's lines, best first."""
        begun, places, skip = self._begun, self._place, len(self._begun.words[0])
        scores, found = np.zeros(1, np.float32), []
        for _ in range(MOST_WORDS):
            chances = self._chances(begun)
            tops = np.argpartition(chances, -min(_CHOICES, chances.shape[1]), 1)[:, -_CHOICES:]
            prospects = (places * self._goal).sum((1, 2))[:, None] + _TINY
            lasts = tops if self._rhyme_words is None else self._rhyme_words[None]
            fits = self._walk.fits(places, self._ending, lasts) / prospects
            rows, words = _draw(chances, lasts, fits, _ENDINGS, temperature, chance)
            ends = [(word, *self._radif) for word in self._vocabulary.words[words].tolist()]
            totals = scores[rows] + self._model.score(begun, rows.tolist(), ends)
            for row, end, total in zip(rows, ends, totals.tolist(), strict=True):
                line = (*begun.words[row][skip:], end[0])
                found.append(Found(total - commonplace(self._vocabulary, line), line))
            fits = self._walk.fits(places, self._going, tops) / prospects
            rows, words = _draw(chances, tops, fits, _BEGINNINGS, temperature, chance)
            if not len(rows):
                break
            scores = scores[rows] + np.log(chances[rows, words])
            places = _scaled(self._walk.after(places[rows], words))
            begun = self._model.extend(begun, rows.tolist(), self._vocabulary.words[words].tolist())
        return sorted(found, reverse=True)

    def _chances(self, begun: Beginnings) -> Floats32:
        """The model's own, but it must not fill the meter by repeating itself.

        Nor may it sign the poem with another poet's name.
        """
        chances = begun.chances.copy()
        chances[:, list(self._vocabulary.pen_names.difference(begun.context.recent))] = 0
        chances[:, self._vocabulary.stray_letters] = 0
        chances[:, list(begun.context.recent)] *= _RECENT
        for row, words in enumerate(begun.words):
            chances[row, [begun.context.id(word) for word in (*words, *self._radif)]] *= _REPEATED
        return chances


def _scaled(places: Places) -> Places:
    return np.asarray(places / (places.sum((1, 2), keepdims=True) + _TINY))


def _draw(
    chances: Floats32,
    words: Ints,
    fits: Places,
    count: int,
    temperature: float,
    chance: np.random.Generator,
) -> tuple[Ints, Ints]:
    """Beginnings and their next words, drawn without replacement by Gumbel's trick."""
    words = np.broadcast_to(words, fits.shape)
    weights = np.take_along_axis(chances, words, 1).astype(float) * fits
    rows, columns = np.nonzero(weights)
    keys = np.log(weights[rows, columns]) + temperature * chance.gumbel(size=len(rows))
    drawn = np.argsort(-keys)[:count]
    return rows[drawn], words[rows[drawn], columns[drawn]]
