"""What it costs a sentence's grammar when one piece of it follows another."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from poetstudio.compose.repairs.pieces import Piece
from poetstudio.compose.repairs.sentence import BEFORE_NOUNS, FIRM, NOUNS, OPENERS, VERBS, Sentence

_CLAUSE_BACK, _THAT_FIRST = 4.0, 7.0
_NEW_OWNER = 5.0  # for a genitive or an adjective that comes to stand before another noun
_AWKWARD = 2.5
_NEVER_FIRST = ("and", "but", "postposition", "genitive", "enclitic")
_PHRASE_ENDS = (*NOUNS, "postposition", "adverb")


def joints(pieces: Sequence[Piece], sentence: Sentence) -> NDArray[np.float32]:
    """[piece, next piece]. One row more is for the line's start, and one column for its end."""
    # Pieces that stand for the same words join alike, and so do fillers of one place.
    kinds = {(p.first, p.stop, p.place, not p.text): p for p in pieces}
    ends = [*kinds.values(), None]
    costs = np.array([[_joint(one, other, sentence) for other in ends] for one in ends], np.float32)
    ids = {kind: at for at, kind in enumerate(kinds)}
    rows = [*(ids[p.first, p.stop, p.place, not p.text] for p in pieces), len(kinds)]
    return costs[np.ix_(rows, rows)]


def _joint(one: Piece | None, other: Piece | None, sentence: Sentence) -> float:
    if one and one.place:
        return _after_filler(one.place, other, sentence)
    last = one.stop - 1 if one else -1
    parted = sentence.ties[last].parted if one else 0
    if other is None:
        return parted + FIRM * (sentence.part(last) in OPENERS and last + 1 < len(sentence.words))
    if other.place:
        in_verb = parted and sentence.lang == "fa" and sentence.part(last + 1) in VERBS
        return parted + _AWKWARD * bool(in_verb) + _before_filler(one, other.place, sentence)
    if other.first == last + 1:
        return 0
    part, cost = sentence.part(other.first), parted
    if one is None:
        return FIRM * (part in _NEVER_FIRST or (part, sentence.lang) == ("auxiliary", "fa"))
    if other.stop == one.first:
        tie = sentence.ties[other.stop - 1]
        cost += tie.turned - tie.parted  # the rest is paid when the other is left
        cost -= parted * (part == "negation" and sentence.part(last + 1) == "auxiliary") / 2
    owns = sentence.part(last) in ("genitive", *BEFORE_NOUNS) and parted
    return cost + _NEW_OWNER * bool(owns and part in (*NOUNS, *BEFORE_NOUNS))


def going_back(sentence: Sentence, at: int) -> float:
    """The harm of putting a word's clause before an earlier one."""
    first = sentence.clauses.index(sentence.clauses[at])
    if sentence.part(first) == "opener":
        return _THAT_FIRST if sentence.words[first].word in ("که", "کہ") else _CLAUSE_BACK
    return FIRM if sentence.part(first) in OPENERS else _CLAUSE_BACK


def _before_filler(one: Piece | None, place: str, sentence: Sentence) -> float:
    last = one.stop - 1 if one else -1
    part = sentence.part(last)
    ends_clause = 0 <= last < len(sentence.words) - 1 and sentence.opens(last + 1)
    suits = {
        "after noun": part in _PHRASE_ENDS,
        "after pronoun": part == "pronoun" and sentence.opens(last),
        "after past": part == "verb" and sentence.tags[last].form == "past",
        "before noun": part not in BEFORE_NOUNS,
        "between clauses": ends_clause,
        "first": one is None,
    }
    needs_word = place.startswith("after") and not (one and one.text)
    return FIRM * (needs_word or not suits.get(place, True))


def _after_filler(place: str, other: Piece | None, sentence: Sentence) -> float:
    if other is None:
        opens = place in ("before noun", "between clauses", "first", "after pronoun")
        return 2 * FIRM if opens else _AWKWARD * (place == "after noun")
    if other.place:
        free = place in ("adverb", "aside", "subject", "first", "after past")
        return _AWKWARD if free and other.place in ("adverb", "aside", "subject") else FIRM
    part = sentence.part(other.first)
    if place == "before noun":
        bare = part in ("noun", "adjective") and sentence.part(other.first - 1) not in BEFORE_NOUNS
        in_verb = sentence.part(other.stop) in VERBS and other.first > 0
        return FIRM * (not (bare and other.text)) + 2 * _AWKWARD * in_verb
    if place == "between clauses":
        return FIRM * (part in OPENERS)
    if place == "first":
        return FIRM * (part in ("and", "but"))
    return (
        FIRM * (part in ("and", "postposition", "genitive", "enclitic")) * (place != "after past")
    )
