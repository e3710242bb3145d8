"""Which vowels a line's words have, once the meter has settled their weights."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from poetstudio.prosody.letter_readings import BARE, NEXT_CASE, QUALITIES
from poetstudio.prosody.reading.dictionary import RARITY_STEP, Variant, rarity
from poetstudio.prosody.reading.lattice import Floats, Ints, compiled
from poetstudio.prosody.reading.spelling import LETTER, TYPED

Bytes = NDArray[np.uint8]

# Between homographs, how far the dictionary's counts weigh beside the network, which sees context.
_SHARE_WEIGHT = 0.4
# Rhyme is lenient with vowels that the network thinks possible, for old poets said many otherwise.
_CHOSEN, _OTHERS = 140, 114
_TYPED = 255
_ROUND_UP = 0.77  # so that a vowel with one chance in 500 is still possible


def candidates(variants: Sequence[Variant]) -> bytes:
    """The vowels that a word may have: how many sets, and then each one's rarity and qualities."""
    sets = [bytes((rarity(share),)) + said.qualities for said, share, _ in variants]
    return bytes((len(sets),)) + b"".join(sets)


@compiled
def choose_vowels(
    table: Ints, readings: Bytes, logits: NDArray[np.float32], offered: bytes
) -> tuple[Bytes, Bytes]:
    """Each letter's quality; and the chances of all, as `Ending.vowels` has them.

    `offered` has the `candidates` of each word in turn.
    """
    chances = _chances(table, readings, logits)
    qualities = _likeliest(table, chances, offered)
    vowels = np.empty(chances.shape, np.uint8)
    for at in range(len(table)):
        for quality in range(QUALITIES):
            bonus = _CHOSEN if quality == qualities[at] else 0
            vowels[at, quality] = int(_OTHERS * chances[at, quality] + bonus + _ROUND_UP)
    for at in range(len(table)):
        typed = table[at, TYPED]
        if typed < 0:
            continue
        # A mark on a letter with no vowel of its own names the next letter's: مَیں, گَھر.
        place = at + 1 if BARE >> np.int64(readings[at]) & 1 and at + 1 < len(table) else at
        # Urdu has one mark for i and e, and one for u and o.
        if place > at or qualities[at] != typed + 2 or not typed:
            qualities[place] = typed
        for quality in range(QUALITIES):
            vowels[place, quality] = _TYPED * (quality == qualities[place])
    return qualities, vowels


@compiled
def _chances(table: Ints, readings: Bytes, logits: NDArray[np.float32]) -> Floats:
    """[letter, quality], given how the next letter of its word is read."""
    chances = np.empty((len(table), QUALITIES))
    for at in range(len(table)):
        case, total = 0 if table[at, LETTER] % 2 else NEXT_CASE[readings[at + 1]], 0.0
        for quality in range(QUALITIES):
            chances[at, quality] = math.exp(logits[at, case, quality])
            total += chances[at, quality]
        for quality in range(QUALITIES):
            chances[at, quality] /= total
    return chances


@compiled
def _likeliest(table: Ints, chances: Floats, offered: bytes) -> Bytes:
    """A word with no candidates has the vowels that the network prefers."""
    qualities = np.empty(len(table), np.uint8)
    start, read = 0, 0
    for last in range(len(table)):
        qualities[last] = chances[last].argmax()
        if not table[last, LETTER] % 2:
            continue
        size, count, top = last + 1 - start, offered[read], -1.0
        read += 1
        for _ in range(count):
            merit = math.exp(-_SHARE_WEIGHT * offered[read] / RARITY_STEP)
            for at in range(size):
                merit *= chances[start + at, offered[read + 1 + at]]
            if merit > top:
                top = merit
                for at in range(size):
                    qualities[start + at] = offered[read + 1 + at]
            read += 1 + size
        start = last + 1
    return qualities
