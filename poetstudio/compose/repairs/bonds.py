"""How firmly usage holds a line's words together, so that a new order parts the loosest."""

import math
from collections.abc import Sequence
from itertools import pairwise

from poetstudio.compose.model import VerseModel
from poetstudio.compose.words import ReadWord

# Costs, in log chance.
LOOSE, _AT_AN_END = 1.0, 0.6
_BY_USE, _MOST_BY_USE = 0.5, 3.0  # for words that often follow each other


def bonds_of(words: Sequence[ReadWord], model: VerseModel) -> list[float]:
    """The cost of parting each word from the one before it; and last, from the line's end."""
    vocabulary, begun, parting = model.vocabulary, model.begin([]), [_AT_AN_END]
    for one, other in pairwise(words):
        begun = model.extend(begun, [0], [one.word])
        at = vocabulary.ids.get(other.word)
        pull = math.log(begun.chances[0, at] / vocabulary.shares[at] + 1e-9) if at else 0
        parting.append(LOOSE + min(max(_BY_USE * pull, -LOOSE / 2), _MOST_BY_USE))
    return [*parting, _AT_AN_END]
