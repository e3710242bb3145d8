"""How firmly a line's words hold together, so that a new order keeps its phrases whole."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from poetstudio.compose.model import VerseModel
from poetstudio.compose.repairs.pieces import are_bound
from poetstudio.compose.words import ReadWord

# Costs, in log chance.
LOOSE = 1.0
BOUND, _AT_AN_END = 6.0, 0.6
_BY_USE, _MOST_BY_USE = 0.5, 3.0  # for words that often follow each other
_CLAUSE_OPENERS = {
    "fa": frozenset("و که اما ولی ولیکن تا اگر گر چون".split()),
    "ur": frozenset("اور کہ مگر لیکن جو تو اگر".split()),
}


class Bonds(NamedTuple):
    parting: list[float]  # the cost of parting each word from the one before; and last, the end
    clauses: list[int]  # by word
    openers: set[int]  # the conjunctions, each of which must stay first in its clause


def bonds_of(text: str, words: Sequence[ReadWord], model: VerseModel) -> Bonds:
    vocabulary, lang = model.vocabulary, model.vocabulary.lang
    begun, parting, clauses = model.begin([]), [_AT_AN_END], [0]
    for one, other in pairwise(words):
        begun = model.extend(begun, [0], [one.word])
        at = vocabulary.ids.get(other.word)
        pull = math.log(begun.chances[0, at] / vocabulary.shares[at] + 1e-9) if at else 0
        by_use = min(max(_BY_USE * pull, -LOOSE / 2), _MOST_BY_USE)
        bound = are_bound(one, other, lang) and one.word not in _CLAUSE_OPENERS[lang]
        parting.append(LOOSE + by_use + BOUND * bound)
        opens = other.word in _CLAUSE_OPENERS[lang] or text[one.end : other.start].strip()
        clauses.append(clauses[-1] + bool(opens))
    openers = {at for at, word in enumerate(words) if word.word in _CLAUSE_OPENERS[lang]}
    return Bonds([*parting, _AT_AN_END], clauses, openers)
