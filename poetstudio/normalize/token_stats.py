"""What the gate knows of a token apart from its sentence."""

import math
import re
import zlib
from functools import lru_cache
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from poetstudio.normalize.grammar import SpanKind, fold
from poetstudio.normalize.languages import grammar_of

BUCKETS = 1 << 17  # of the spelling model's weights
LONGEST = 30  # code points of a token that count
KINDS = get_args(SpanKind)
_SOUNDS = str.maketrans(
    dict.fromkeys("aeiou", "V") | dict.fromkeys("bcdfgjkpqtvxz", "C") | dict.fromkeys("lmnrw", "L")
)
_UNSEEN = (0, 0)


def key(*parts: str) -> int:
    return zlib.crc32("\t".join(parts).encode(errors="replace"))


def stem(text: str) -> str:
    """Without a possessive, an acronym's plural, or marks that cling to it."""
    return re.sub(r"(?<=.)(?:'s|(?<=[A-Z]{2})s|[-.,]+)$", "", text[:LONGEST])


def grams(text: str) -> list[int]:
    """The spelling model's features: runs of letters, and of the kinds of their sounds."""
    word = f"<{stem(text).lower()}>"
    letters, sounds = (
        word.encode(errors="replace"),
        word.translate(_SOUNDS).encode(errors="replace"),
    )
    runs = [letters[at : at + n] for n in (2, 3, 4) for at in range(len(letters) - n + 1)]
    runs += [sounds[at : at + 5] for at in range(len(sounds) - 4)]
    return [zlib.crc32(run) % BUCKETS for run in (*runs, b"=" + sounds)]


def _tally(pattern: str, text: str) -> int:
    return len(re.findall(pattern, text))


@lru_cache(maxsize=100_000)
def outline(text: str) -> tuple[float, ...]:
    """What a token shows its neighbours."""
    text = fold(text[:LONGEST])
    value = int(text) if text.isdecimal() else -1
    points = (*map(ord, text[:3].ljust(3, "\0")), ord(text[-1:] or "\0"))
    counts = (sum(map(test, text)) for test in (str.isupper, str.islower, str.isdigit))
    return (len(text), *points, *counts, min(value, 1e6))


class TokenStats:
    """How often tokens were kept and changed, by hash; and weights that tell words from letters."""

    def __init__(
        self, keys: NDArray[np.uint32], counts: NDArray[np.uint16], weights: NDArray[np.float16]
    ) -> None:
        self.keys, self.counts, self.weights = keys, counts, weights
        self._counts = dict(zip(keys.tolist(), map(tuple, counts.tolist()), strict=True))
        self._weights = weights.tolist()
        self.describe = lru_cache(maxsize=100_000)(self._describe)

    def odds(self, *parts: str) -> tuple[float, float, float]:
        """The times that this was kept and changed, and the share changed."""
        kept, changed = self._counts.get(key(*parts), _UNSEEN)
        return kept, changed, changed / (kept + changed) if kept or changed else math.nan

    def _describe(self, text: str) -> tuple[float, ...]:
        token, core = grammar_of("en").token(text), stem(text)
        first = token.spoken_forms[0] if token.spoken_forms else None
        small = core.lower()
        weights = [self._weights[bucket] for bucket in grams(text)]
        return (
            *outline(text),
            *map(ord, text[3:5].ljust(2, "\0") + text[-3:-1].rjust(2, "\0")),
            len(core),
            _tally("[aeiouy]", small),
            max(map(len, re.split("[aeiouy]", small))),
            sum(map(str.isupper, core)) / max(len(core), 1),
            text.isascii(),
            token.force == "doubtful",
            len(token.spoken_forms),
            KINDS.index(first.kind) if first else -1,
            *self.odds("token", text),
            *self.odds("stem", core),
            *self.odds("stem", core.upper()),
            *self.odds("word", small),
            self.odds("listed", core)[1],
            self.odds("listed", core.upper())[1],
            self.odds("listed", text)[1],
            self.odds("word", "".join(first.words))[0] if first else 0,
            *self.odds("ending", small[-5:]),
            sum(weights),
            sum(weights) / len(weights),
        )
