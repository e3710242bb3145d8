"""Which vowels a line's words have, once the meter has settled their weights."""

import math
from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from poetstudio.prosody.letter_readings import NEXT_CASE, QUALITIES, READINGS
from poetstudio.prosody.reading.dictionary import Variant
from poetstudio.prosody.reading.lattice import Floats, Ints, compiled
from poetstudio.prosody.reading.pronouncer import Way
from poetstudio.prosody.reading.spelling import Word

# Between homographs, how far the dictionary's counts weigh beside the network, which sees context.
_SHARE_WEIGHT = 0.4
# Rhyme is lenient with vowels that the network thinks possible, for old poets said many otherwise.
_CHOSEN, _OTHERS = 140, 114
_TYPED = 255
_ROUND_UP = 0.77  # so that a vowel with one chance in 500 is still possible


def choose_vowels(
    words: Sequence[Word],
    ways: Sequence[Way],
    readings: Ints,
    logits: NDArray[np.float32],
    typed: Ints,
) -> tuple[bytes, bytes]:
    """Each letter's quality; and the chances of all, as `Ending.vowels` has them."""
    stops = list(accumulate(len(word.letters) for word in words))
    chances = _chances(logits, readings, np.array(stops), NEXT_CASE)
    qualities = bytearray(chances.argmax(1).tolist())
    for (start, stop), way in zip(pairwise([0, *stops]), ways, strict=True):
        if len(way.variants) == 1:
            qualities[start:stop] = way.variants[0].said.qualities
        elif way.variants:
            qualities[start:stop] = _likeliest(way.variants, chances[start:stop]).said.qualities
    vowels = _as_bytes(chances, np.frombuffer(qualities, np.uint8))
    for at in (typed >= 0).nonzero()[0].tolist():
        # A mark on a letter with no vowel of its own names the next letter's: مَیں, گَھر.
        place = at + (READINGS[readings[at]].tail == "bare" and at + 1 < len(vowels))
        # Urdu has one mark for i and e, and one for u and o.
        if place > at or qualities[at] != typed[at] + 2 or not typed[at]:
            qualities[place] = typed[at]
        vowels[place] = 0
        vowels[place, qualities[place]] = _TYPED
    return bytes(qualities), vowels.tobytes()


@compiled
def _chances(logits: NDArray[np.float32], readings: Ints, stops: Ints, next_case: Ints) -> Floats:
    """[letter, quality], given how the next letter of its word is read."""
    chances, word = np.empty((len(readings), QUALITIES)), 0
    for at in range(len(readings)):
        is_last = at + 1 == stops[word]
        case, total = 0 if is_last else next_case[readings[at + 1]], 0.0
        for quality in range(QUALITIES):
            chances[at, quality] = math.exp(logits[at, case, quality])
            total += chances[at, quality]
        for quality in range(QUALITIES):
            chances[at, quality] /= total
        word += is_last
    return chances


@compiled
def _as_bytes(chances: Floats, chosen: NDArray[np.uint8]) -> NDArray[np.uint8]:
    vowels = np.empty(chances.shape, np.uint8)
    for at in range(len(chances)):
        for quality in range(QUALITIES):
            bonus = _CHOSEN if quality == chosen[at] else 0
            vowels[at, quality] = int(_OTHERS * chances[at, quality] + bonus + _ROUND_UP)
    return vowels


def _likeliest(variants: Sequence[Variant], chances: Floats) -> Variant:
    by_letter = zip(*(variant.said.qualities for variant in variants), strict=True)
    disputed = [(at, chances[at].tolist()) for at, own in enumerate(by_letter) if len(set(own)) > 1]

    def merit(variant: Variant) -> float:
        heard = math.prod(each[variant.said.qualities[at]] for at, each in disputed)
        return float(heard * variant.share**_SHARE_WEIGHT)

    return max(variants, key=merit)
