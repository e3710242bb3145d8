"""Which words a suggestion should prefer, beside how likely the language model finds them.

A word's worth is added to its log chance.
"""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from poetstudio.compose.grammar.clauses import word_lists
from poetstudio.compose.model import Floats32
from poetstudio.compose.repairs.pieces import particles
from poetstudio.compose.thesaurus import Thesaurus
from poetstudio.compose.vocabulary import ExtraWord, Vocabulary
from poetstudio.compose.words import SPECIAL, Words
from poetstudio.script.letters import Lang

_SMALL_WORD = 1e-3  # the share of the texts at which a word is half particle, half substance
_SUBSTANCE = 0.7  # the cost of a word of substance, or a line would be a heap of nouns
_ODD = 0.8  # for each unit by which a word is less `usual` than this
_PLAIN: dict[Lang, float] = {"fa": 4.0, "ur": 1.5}
_NEAR = 4.5  # the weight of a word's nearness to the line before
_NEAREST, _UNRELATED = 0.6, 0.25  # cosines; the word itself is no nearer than a kindred one
_OLD = 3.0  # for an old form, in a poem that has none
_SAID, _OFFERED = 1.5, 0.7  # for a word of the poem, and for each offer that had a word
_RARE = 6.0  # for a word that only the dictionary has


def extra_worth(extra: ExtraWord) -> float:
    return -_SUBSTANCE - _RARE * extra.is_rare


class Diction:
    """Of a language model's own vocabulary."""

    def __init__(self, vocabulary: Vocabulary, thesaurus: Thesaurus) -> None:
        self._vocabulary, self._thesaurus = vocabulary, thesaurus
        self._entries = thesaurus.ids(vocabulary.words)
        self._substance = _SMALL_WORD / (_SMALL_WORD + vocabulary.shares)
        usual = np.where(self._entries >= 0, thesaurus.usual[self._entries], -1)
        oddity = np.maximum(_PLAIN[vocabulary.lang] - usual, 0)
        self._plain = -(_SUBSTANCE + _ODD * oddity) * self._substance
        self._plain[[*range(len(SPECIAL)), *vocabulary.stray_letters]] = -np.inf

    def worths(self, earlier: Sequence[Words], begun: Words) -> Floats32:
        """For the line that has `begun` so, after these."""
        vocabulary = self._vocabulary
        written = {word for line in (*earlier, begun) for word in line}
        said = self._ids(written)
        worths = self._plain + _NEAR * self.nearness([*(earlier[-1] if earlier else ()), *begun])
        worths[said] -= _SAID * self._substance[said]
        old = word_lists(vocabulary.lang)["old"]
        worths[self._ids(old - written)] -= _OLD / (1 + len(old & written))
        worths[list(vocabulary.pen_names.difference(said))] = -np.inf
        return np.asarray(worths, np.float32)

    def nearness(self, words: Sequence[str]) -> Floats32:
        """Of each word, to the nearest in meaning of these. Particles are near to nothing."""
        ids = self._ids(words)
        cosines = self._thesaurus.cosines(self._entries, self._entries[ids])
        nearest = (np.minimum(cosines, _NEAREST) * self._substance[ids, None]).max(0, initial=0)
        return np.asarray((nearest - _UNRELATED) * self._substance)

    def after(self, worths: Floats32, offered: Sequence[Words]) -> Floats32:
        """Less for the words of lines that have been offered, so that the next ones differ."""
        worths = worths.copy()
        for ids in map(self._ids, offered):
            worths[ids] -= _OFFERED * (1 + self._substance[ids])
        return worths

    @property
    def poor_rhymes(self) -> NDArray[np.bool_]:
        """By word: whether it is a name, an oddity or a particle."""
        poor = (self._entries < 0) | ~self._thesaurus.is_ordinary[self._entries]
        poor[[*self._vocabulary.pen_names, *self._ids(particles(self._vocabulary.lang))]] = True
        return np.asarray(poor)

    def _ids(self, words: Iterable[str]) -> list[int]:
        return [at for word in words if (at := self._vocabulary.ids.get(word)) is not None]
