"""A line's CV or u-dash string as numbers, in the two ways that the study compares."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from gensim.models import Word2Vec
from numpy.typing import NDArray

from poetstudio.prosody.classifier import LONGEST_PATTERN, label_encoded

Encoded = NDArray[np.float32]
Encoder = Callable[[Sequence[str]], Encoded]

_LONGEST_CV = 80
_PART = 4  # syllables: about a foot
_DIMENSIONS, _WINDOW = 50, 2


def by_label(is_cv: bool) -> Encoder:
    letters, width = ("cvV ", _LONGEST_CV) if is_cv else ("u-", LONGEST_PATTERN)
    return partial(label_encoded, letters=letters, width=width)


def by_skip_gram(is_cv: bool, texts: Sequence[str], seed: int) -> Encoder:
    """The mean of the vectors of a line's parts. They overlap, as no one knows where feet begin."""

    def parts(text: str) -> list[str]:
        syllables = ["^", *(text.split() if is_cv else text), "$"]
        starts = range(max(len(syllables) - _PART, 0) + 1)
        return [" ".join(syllables[at : at + _PART]) for at in starts]

    vectors = Word2Vec(
        list(map(parts, texts)), vector_size=_DIMENSIONS, window=_WINDOW, sg=1, min_count=1,
        sample=0, workers=1, seed=seed,
    ).wv  # fmt: skip
    return lambda lines: np.array([vectors.get_mean_vector(parts(line)) for line in lines])
