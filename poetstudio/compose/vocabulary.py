"""What is known of a language model's words: how they scan, how they rhyme, how often they occur.

It also holds a Bloom filter of the training lines, which knows all of them and one other line in
a hundred.
"""

import hashlib
import io
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from poetstudio import resources
from poetstudio.compose.beats import Places, Shape, shape_of, variants
from poetstudio.compose.words import UNKNOWN, ReadWord, is_stray_letter, words_of
from poetstudio.prosody.letter_readings import READINGS
from poetstudio.prosody.reading.lattice import Ints
from poetstudio.prosody.rhyme.qafia import RhymeWord
from poetstudio.script.letters import Lang
from poetstudio.script.search import squeezed

Strings = NDArray[np.str_]

BITS_A_LINE, _HASHES = 10, 7
_COMMONPLACE = 0.6
_AS_READ, _VARIANT = 0.7, 0.1  # chances of an extra word's shapes
_ALIKE = 3  # words on each side, in the order of their endings


def bits_of(line: str, size: int) -> list[int]:
    digest = hashlib.blake2b(squeezed(line).encode(), digest_size=16).digest()
    first, step = int.from_bytes(digest[:8]), int.from_bytes(digest[8:])
    return [(first + at * step) % size for at in range(_HASHES)]


def pen_names(lang: Lang) -> set[str]:
    """The words that are mostly some poet's signature. The list is model-labelled."""
    rows = (resources.FOLDER / "compose" / "pen_names.tsv").read_text("utf-8").splitlines()
    return set(words_of(dict(row.split("\t") for row in rows)[lang], lang))


class ExtraWord(NamedTuple):
    """One that a language model lacks."""

    word: ReadWord
    sound: RhymeWord
    share: float  # of the model's chance for an unknown word
    is_rare: bool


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

    def with_words(self, extras: Sequence[ExtraWord]) -> "Vocabulary":
        """They come after its own. A way of scanning that none of its own has is left out."""
        known = {shape: at for at, shape in enumerate(self.all_shapes)}
        shapes = np.zeros((len(extras), self.shapes.shape[1]), self.shapes.dtype)
        chances = np.zeros(shapes.shape, np.float32)
        for at, (word, *_) in enumerate(extras):
            ways = dict.fromkeys(sorted(variants(word.word, word.readings)), _VARIANT)
            if self.lang == "ur":  # most that it lacks are Hindi or English, and take no izafat
                ways = {way: ways[way] for way in ways if "ezafe" not in READINGS[way[-1]].tail}
            ways[word.readings] = _AS_READ
            found = {
                known.get(shape_of(w, self.lang)): ways[w]
                for w in sorted(ways, key=ways.__getitem__)
            }
            found.pop(None, None)
            for k, shape in enumerate(list(found)[-shapes.shape[1] :]):
                shapes[at, k], chances[at, k] = shape, found[shape]
        letters, cores, stem_cores, vowels = zip(*(extra.sound for extra in extras), strict=True)
        words = [extra.word.word for extra in extras]
        more: dict[str, Any] = {
            "words": words, "counts": [1] * len(words), "shapes": shapes, "chances": chances,
            "letters": letters, "cores": cores, "stem_cores": stem_cores, "vowels": vowels,
            "radif": [False] * len(words),
        }  # fmt: skip
        arrays = {name: np.concatenate([getattr(self, name), more[name]]) for name in more}
        wider = replace(self, **arrays)
        # These would take long to work out again.
        wider.ids = self.ids | {word: at for at, word in enumerate(words, len(self.words))}
        wider.all_shapes, wider.stray_letters = self.all_shapes, self.stray_letters
        shares = self.shares[UNKNOWN] * np.array([extra.share for extra in extras], np.float32)
        wider.shares = np.concatenate([self.shares, shares])
        return wider

    def ending_like(self, words: Sequence[str]) -> Ints:
        """[word, k]: its own words that end most like each. Most have the same part of speech."""
        order, backwards = self._by_ending
        places = np.searchsorted(backwards, [word[::-1] for word in words])
        return order.take(places[:, None] + np.arange(-_ALIKE, _ALIKE), mode="clip")

    @cached_property
    def _by_ending(self) -> tuple[Ints, Strings]:
        backwards = np.array([word[::-1] for word in self.words.tolist()])
        order = np.argsort(backwards)
        return order, backwards[order]

    @cached_property
    def ids(self) -> dict[str, int]:
        return {word: at for at, word in enumerate(self.words.tolist())}

    @cached_property
    def pen_names(self) -> set[int]:
        return {self.ids[name] for name in pen_names(self.lang) if name in self.ids}

    @cached_property
    def stray_letters(self) -> list[int]:
        return [at for word, at in self.ids.items() if is_stray_letter(word)]

    @cached_property
    def all_shapes(self) -> list[Shape]:
        return [shape_of(bytes.fromhex(readings), self.lang) for readings in self.readings]

    @cached_property
    def shares(self) -> Places:
        """Of all the words in the training text."""
        return np.asarray((self.counts + 0.5) / self.counts.sum(), np.float32)

    @cached_property
    def commonplace(self) -> Places:
        """What to take from a word's log chance, so that common words have no great advantage."""
        return np.asarray(_COMMONPLACE * np.log(self.shares))

    def commonplace_of(self, words: Sequence[str]) -> float:
        return float(self.commonplace[[self.ids.get(word, -1) for word in words]].sum())

    def shape_shares(self, words: Ints | slice) -> Places:
        """The share of the training text that is one of these words in each shape."""
        weights = self.chances[words] * self.shares[words, None]
        totals = np.bincount(self.shapes[words].ravel(), weights.ravel(), len(self.readings))
        return totals.astype(np.float32)

    def has_line(self, line: str) -> bool:
        places = (divmod(at, 8) for at in bits_of(line, 8 * len(self.lines)))
        return all(self.lines[byte] & (1 << bit) for byte, bit in places)
