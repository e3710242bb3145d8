"""What the texts say of each word: how widely it is used, how often it rhymes, and its vector."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from gensim.models import Word2Vec
from numpy.typing import NDArray

from poetstudio.compose.features import shared_ending
from poetstudio.compose.words import words_of
from poetstudio.script.letters import Lang
from poetstudio.storage import atomic_write
from poetstudio.trainers.journal import Journal
from poetstudio.trainers.settings import ThesaurusSettings
from poetstudio.trainers.verse import texts
from poetstudio.translation import tr

_STRETCHES = 100
_LEAST_USES = 4
_LYRIC_ROUNDS: dict[Lang, int] = {"fa": 1, "ur": 3}  # Urdu's prose would drown its verse

Passage = list[list[str]]  # the words of each line


class Usage(NamedTuple):
    """By word, the commonest first."""

    words: NDArray[np.str_]
    vectors: NDArray[np.float32]
    in_lyrics: NDArray[np.float32]  # this and the next two are as `_spread` counts them
    elsewhere: NDArray[np.float32]
    as_rhyme: NDArray[np.float32]


def learned(settings: ThesaurusSettings) -> Usage:
    """It is kept in the run's folder, from where a resumed run takes it."""
    kept = settings.out / "usage.npz"
    if not kept.exists():
        usage = _learn(settings, Journal(settings.out))
        with atomic_write(kept) as partial, partial.open("wb") as file:
            np.savez(file, **usage._asdict())
    return _load(kept)


def _load(path: Path) -> Usage:
    with np.load(path, allow_pickle=False) as arrays:
        return Usage(**arrays)


def _learn(settings: ThesaurusSettings, journal: Journal) -> Usage:
    read, lang = texts.read(settings.data, settings.lang), settings.lang
    lyrics, others = (
        [[words_of(line, lang) for line in poem] for poem in poems]
        for poems in (read.lyrics, read.other_verse + read.prose)
    )
    couplets = [
        [word for line in poem[at : at + 2] for word in line]
        for poem in lyrics * _LYRIC_ROUNDS[lang] + others
        for at in range(0, len(poem), 2)
    ]
    np.random.default_rng(settings.seed).shuffle(couplets)
    # A narrow window brings together words that can take each other's place.
    model = Word2Vec(
        vector_size=settings.vector, window=4, min_count=_LEAST_USES, negative=8, sample=1e-4,
        max_final_vocab=settings.words, workers=settings.threads, seed=settings.seed,
    )  # fmt: skip
    model.build_vocab(couplets)
    rates = np.linspace(0.05, 0.001, settings.steps + 1)
    for step in journal.track(range(settings.steps), tr("Training"), settings.steps):
        model.train(
            couplets, total_examples=len(couplets), epochs=1, start_alpha=rates[step],
            end_alpha=rates[step + 1],
        )  # fmt: skip
    words = model.wv.index_to_key
    rhymes = [[list(_rhyme_words(poem))] for poem in lyrics]
    spreads = (_spread(passages, words) for passages in (lyrics, others, rhymes))
    return Usage(np.array(words), model.wv.vectors, *spreads)


def _spread(passages: list[Passage], words: list[str]) -> NDArray[np.float32]:
    """A word's count, if it is spread evenly through the texts; and much less if it is not.

    The texts are in the order of their poets, so a pen-name or one poet's whim counts little.
    """
    roots, size = np.zeros(len(words), np.float32), len(passages) // _STRETCHES + 1
    starts = range(0, len(passages), size)
    for start in starts:
        counts = Counter(w for each in passages[start : start + size] for ws in each for w in ws)
        roots += np.sqrt([counts[word] for word in words])
    return np.asarray(roots**2 / max(len(starts), 1), np.float32)


def _rhyme_words(poem: Passage) -> Iterator[str]:
    """Of each second hemistich that rhymes with the one before it, or with its own first."""
    for at in range(1, len(poem), 2):
        for other in (poem[at - 2] if at > 1 else poem[0], poem[at - 1]):
            size = shared_ending(poem[at], other) + 1
            if poem[at][-size][-1] == other[-size][-1]:
                yield poem[at][-size]
                break
