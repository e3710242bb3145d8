"""Small edits that may mend a broken line. The scanner has the last word on each."""

import csv
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise, permutations
from typing import Literal, NamedTuple

import numpy as np

from poetstudio import resources
from poetstudio.compose.model import Beginnings, VerseModel
from poetstudio.compose.walk import Walk
from poetstudio.compose.words import ReadWord, Words
from poetstudio.script.letters import Lang

RepairKind = Literal["form", "reordered", "dropped", "added", "replaced", "rhymed"]

# In log chance. The less an edit changes the poet's words, the less it costs.
COSTS: dict[RepairKind, float] = {
    "form": 0,
    "reordered": 3,
    "dropped": 4,
    "added": 3.5,
    "replaced": 7,
}
_TRIES = 5  # new words at each place


class Repair(NamedTuple):
    text: str
    kind: RepairKind


@cache
def _forms(lang: Lang) -> dict[Words, list[str]]:
    """Full forms for short ones, and short for full."""
    forms = defaultdict(list)
    with (resources.FOLDER / "compose" / "short_forms.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            if row["lang"] == lang:
                forms[tuple(row["full"].split())].append(row["short"])
                forms[tuple(row["short"].split())].append(row["full"])
    return dict(forms)


def _put(text: str, words: Sequence[ReadWord], at: int, stop: int, new: str) -> str:
    """The text with `new` for its words from `at` to `stop`. All else stays as it was typed."""
    if at == stop:
        place = words[at].start if at < len(words) else words[-1].end
        return text[:place] + (f"{new} " if at < len(words) else f" {new}") + text[place:]
    before, after = text[: words[at].start], text[words[stop - 1].end :]
    if new:
        return before + new + after
    return before.removesuffix(" ") + after if at else before + after.removeprefix(" ")


def with_own_words(text: str, words: Sequence[ReadWord], lang: Lang) -> Iterator[Repair]:
    """Another form of a word, a word moved, two exchanged, or one dropped."""
    for at in range(len(words)):
        for stop in range(at + 1, min(at + 2, len(words)) + 1):
            for form in _forms(lang).get(tuple(word.word for word in words[at:stop]), ()):
                yield Repair(_put(text, words, at, stop, form), "form")
    typed = [text[word.start : word.end] for word in words]
    gaps = [text[a.end : b.start] for a, b in pairwise(words)]
    for source, target in permutations(range(len(words)), 2):
        moved, exchanged = list(typed), list(typed)
        moved.insert(target, moved.pop(source))
        exchanged[source], exchanged[target] = typed[target], typed[source]
        for order in (moved, exchanged):
            line = "".join(word + gap for word, gap in zip(order, [*gaps, ""], strict=True))
            yield Repair(_put(text, words, 0, len(words), line), "reordered")
    for at in range(len(words)):
        yield Repair(_put(text, words, at, at + 1, ""), "dropped")


def with_a_new_word(
    text: str, words: Sequence[ReadWord], walk: Walk, model: VerseModel, begun: Beginnings
) -> Iterator[Repair]:
    """A word added, or put in place of one or two, wherever the meter leaves room for it."""
    places, goals = walk.forward(words), walk.backward(words)
    everything = np.arange(len(model.vocabulary.words))[None]
    for at, place in enumerate(places):
        if not place.any():
            return
        for stop in range(at, min(at + 2, len(words)) + 1):
            if goals[stop].any():
                fits = walk.fits(place[None], walk.reaching(goals[stop]), everything)[0]
                merits = fits * begun.chances[0]
                for new in np.argsort(-merits)[: _TRIES if stop < at + 2 else 1]:
                    if merits[new]:
                        line = _put(text, words, at, stop, model.vocabulary.words[new])
                        yield Repair(line, "replaced" if stop > at else "added")
        if at < len(words):
            begun = model.extend(begun, [0], [words[at].word])
