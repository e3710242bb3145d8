"""Poems and prose, cut into the batches that a language model learns from."""

import random
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch.utils.data import DataLoader

from poetstudio.compose.features import COLUMNS, PASSAGE, TRAITS, Context
from poetstudio.compose.words import LINE_END
from poetstudio.trainers.settings import VerseSettings

Lines = list[list[str]]  # the words of each

_SORTED_RUN = 20  # batches whose passages are sorted by length together, so that little is padding
_FOCUSED = 0.75  # the least share of lyrics in the last steps
_PROSE = 8  # is added to the first trait, so that prose lends its words but not its ways


class Worded(NamedTuple):
    lyrics: list[Lines]
    other_verse: list[Lines]
    prose: list[Lines]


class Passage(NamedTuple):
    lines: Lines
    size: int
    is_prose: bool


class Batch(NamedTuple):
    cues: NDArray[np.int64]  # [passage, place, column]
    wanted: NDArray[np.int64]  # [passage, place]; -1 past a passage's end
    recent: NDArray[np.float32]  # the wanted word's share of the passage's rarer words so far


def _size(lines: Lines) -> int:
    return sum(map(len, lines)) + len(lines)


def _passages(poem: Lines, first: int = PASSAGE, is_prose: bool = False) -> list[Passage]:
    parts = [poem[:first], *(poem[at : at + PASSAGE] for at in range(first, len(poem), PASSAGE))]
    return [Passage(part, _size(part), is_prose) for part in parts]


def _groups(found: list[Passage], words: int) -> Iterator[list[Passage]]:
    group: list[Passage] = []
    for passage in sorted(found, key=lambda passage: passage.size):
        group.append(passage)
        if len(group) * passage.size >= words:
            yield group
            group = []
    if group:
        yield group


def _epochs(
    verse: list[Lines], prose: list[Lines], words: int, chance: random.Random
) -> Iterator[list[Passage]]:
    firsts = (PASSAGE, PASSAGE, PASSAGE - 2, PASSAGE - 4)
    run = _SORTED_RUN * words // 40  # a passage has forty words or more
    while True:
        found = [passage for poem in verse for passage in _passages(poem, chance.choice(firsts))]
        found += (passage for text in prose for passage in _passages(text, is_prose=True))
        chance.shuffle(found)
        runs = (found[at : at + run] for at in range(0, len(found), run))
        groups = [group for each in runs for group in _groups(each, words)]
        chance.shuffle(groups)
        yield from groups


def _batch(ids: dict[str, int], group: list[Passage]) -> Batch:
    shape = len(group), max(passage.size for passage in group)
    batch = Batch(
        np.zeros((*shape, COLUMNS), np.int64), np.full(shape, -1), np.zeros(shape, np.float32)
    )
    for at, (lines, size, is_prose) in enumerate(group):
        context, cues, wanted, shares = Context(ids), [], [], []
        for line in lines:
            cues += context.features(line)
            wanted += (words := [*map(context.id, line), LINE_END])
            total = context.recent.total() or 1
            shares += [context.recent[word] / total for word in words]
            context.add(line)
        batch.cues[at, :size], batch.wanted[at, :size] = cues, wanted
        batch.recent[at, :size] = shares
        if is_prose:
            batch.cues[at, :size, TRAITS.start] += _PROSE
    return batch


def in_order(poems: list[Lines], ids: dict[str, int], words: int) -> Iterator[Batch]:
    found = [passage for poem in poems for passage in _passages(poem)]
    return (_batch(ids, group) for group in _groups(found, words))


def shuffled(
    texts: Worded, ids: dict[str, int], settings: VerseSettings, done: int
) -> Iterable[Batch]:
    """A batch for each step after the first `done`. Towards the end, most are of lyrics."""
    chance = random.Random(settings.seed)
    lyrics = _epochs(texts.lyrics, [], settings.batch, chance)
    others = _epochs(texts.other_verse, texts.prose, settings.batch, chance)
    sizes = [sum(map(_size, part)) for part in texts]
    share, focus_from = sizes[0] / sum(sizes), (1 - settings.focus) * settings.steps
    shares = (share if at < focus_from else max(share, _FOCUSED) for at in range(settings.steps))
    groups = [next(lyrics if chance.random() < each else others) for each in shares]
    # A GPU learns faster than one core can work out the cues.
    workers = settings.threads - 1 if torch.cuda.is_available() else 0
    return DataLoader(
        groups[done:],  # type: ignore[arg-type]
        batch_size=None,
        num_workers=workers,
        collate_fn=partial(_batch, ids),
    )
