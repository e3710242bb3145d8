"""What is known of a language model's words: how they scan, how they rhyme, how often they occur.

It also holds a Bloom filter of the training lines, which knows all of them and one other line in
a hundred.
"""

import hashlib
import io
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from poetstudio import resources
from poetstudio.compose.beats import Places, Shape, shape_of
from poetstudio.compose.words import words_of
from poetstudio.prosody.reading.lattice import Ints
from poetstudio.script.letters import Lang
from poetstudio.script.search import squeezed

Strings = NDArray[np.str_]

BITS_A_LINE, _HASHES = 10, 7


def bits_of(line: str, size: int) -> list[int]:
    digest = hashlib.blake2b(squeezed(line).encode(), digest_size=16).digest()
    first, step = int.from_bytes(digest[:8]), int.from_bytes(digest[8:])
    return [(first + at * step) % size for at in range(_HASHES)]


def pen_names(lang: Lang) -> set[str]:
    """The words that are mostly some poet's signature. The list is model-labelled."""
    rows = (resources.FOLDER / "compose" / "pen_names.tsv").read_text("utf-8").splitlines()
    return set(words_of(dict(row.split("\t") for row in rows)[lang], lang))


@dataclass
class Vocabulary:
    """Arrays are by word, unless they say otherwise."""

    lang: Lang
    words: Strings
    counts: Ints
    shapes: Ints  # [word, k]: rows of `readings`
    chances: Places  # [word, k]: how often the word has that shape
    readings: Strings  # by shape: in hexadecimal, the readings of some word's letters
    letters: Strings  # this and the next three are a `rhyme.Sound`
    cores: Strings
    stem_cores: Strings
    vowels: Ints
    radif: NDArray[np.bool_]  # whether, at the end of a rhyming line, it is mostly the radif
    lines: NDArray[np.uint8]

    def to_bytes(self) -> bytes:
        np.savez_compressed(stream := io.BytesIO(), **asdict(self))
        return stream.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> "Vocabulary":
        arrays: dict[str, Any] = dict(np.load(io.BytesIO(data), allow_pickle=False))
        arrays["lang"] = str(arrays["lang"])
        return cls(**arrays)

    @cached_property
    def ids(self) -> dict[str, int]:
        return {word: at for at, word in enumerate(self.words.tolist())}

    @cached_property
    def pen_names(self) -> set[int]:
        return {self.ids[name] for name in pen_names(self.lang) if name in self.ids}

    @cached_property
    def stray_letters(self) -> list[int]:
        """The pieces of words that a typist has parted by a space."""
        return [at for word, at in self.ids.items() if len(word) == 1 and word not in "وزآ"]

    @cached_property
    def all_shapes(self) -> list[Shape]:
        return [shape_of(bytes.fromhex(readings), self.lang) for readings in self.readings]

    @cached_property
    def shares(self) -> Places:
        """Of all the words in the training text."""
        return np.asarray((self.counts + 0.5) / self.counts.sum(), np.float32)

    def shape_shares(self, words: Ints | slice) -> Places:
        """The share of the training text that is one of these words in each shape."""
        weights = self.chances[words] * self.shares[words, None]
        totals = np.bincount(self.shapes[words].ravel(), weights.ravel(), len(self.readings))
        return totals.astype(np.float32)

    def has_line(self, line: str) -> bool:
        places = (divmod(at, 8) for at in bits_of(line, 8 * len(self.lines)))
        return all(self.lines[byte] & (1 << bit) for byte, bit in places)
