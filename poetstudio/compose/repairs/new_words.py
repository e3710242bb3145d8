"""Repairs that may change the sense: any one word dropped, or one of the model's put in."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from poetstudio.compose.model import Beginnings, VerseModel
from poetstudio.compose.repairs.kinds import Repair
from poetstudio.compose.walk import Walk
from poetstudio.compose.words import ReadWord

_KEPT = (10, 3, 1)  # new words at each place, by how many of the poet's they replace
_TRIED = 4  # for each of those, by how well the next word follows it


class NewWord(NamedTuple):
    """It stands for the poet's words from `first` to `stop`."""

    word: str
    first: int
    stop: int
    repair: Repair


def without_a_word(text: str, words: Sequence[ReadWord]) -> Iterator[Repair]:
    return (Repair(_put(text, words, at, at + 1, ""), "dropped") for at in range(len(words)))


def with_a_new_word(
    text: str, words: Sequence[ReadWord], walk: Walk, model: VerseModel, begun: Beginnings
) -> Iterator[NewWord]:
    """A word added, or put in place of one or two, wherever the meter leaves room for it."""
    places, goals, vocabulary = walk.forward(words), walk.backward(words), model.vocabulary
    everything = np.arange(len(vocabulary.words))
    unwanted = [*vocabulary.stray_letters, *vocabulary.pen_names]
    for at, place in enumerate(places):
        if not place.any():
            return
        for stop in range(at, min(at + 2, len(words)) + 1):
            if goals[stop].any():
                fits = walk.fits(place[None], walk.reaching(goals[stop]), everything)
                merits = fits * begun.chances[0]
                merits[unwanted] = 0
                count = _KEPT[stop - at]
                likely = np.argsort(-merits)[: min(_TRIED * count, np.count_nonzero(merits))]
                news = vocabulary.words[likely].tolist()
                suits = model.leading_to(begun, news, [word.word for word in words[stop:]])
                for new in np.argsort(-np.log(merits[likely]) - suits)[:count]:
                    line = _put(text, words, at, stop, news[new])
                    repair = Repair(line, "replaced" if stop > at else "added")
                    yield NewWord(news[new], at, stop, repair)
        if at < len(words):
            begun = model.extend(begun, [0], [words[at].word])


def _put(text: str, words: Sequence[ReadWord], at: int, stop: int, new: str) -> str:
    """The text with `new` for its words from `at` to `stop`. All else stays as it was typed."""
    if at == stop:
        place = words[at].start if at < len(words) else words[-1].end
        return text[:place] + (f"{new} " if at < len(words) else f" {new}") + text[place:]
    before, after = text[: words[at].start], text[words[stop - 1].end :]
    if new:
        return before + new + after
    return before.removesuffix(" ") + after if at else before + after.removeprefix(" ")
