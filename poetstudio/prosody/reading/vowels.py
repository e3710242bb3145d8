"""Which vowels a line's words have, once the meter has settled their weights."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from poetstudio.prosody.letter_readings import NEXT_CASE, QUALITIES, READINGS
from poetstudio.prosody.reading.dictionary import Variant
from poetstudio.prosody.reading.lattice import Ints
from poetstudio.prosody.reading.pronouncer import Way
from poetstudio.prosody.reading.spelling import Word

# Between homographs, how far the dictionary's counts weigh beside the network, which sees context.
SHARE_WEIGHT = 1.0
# Rhyme is lenient with vowels that the network thinks possible, for old poets said many otherwise.
_CHOSEN, _OTHERS = 140, 114
_TYPED = 255
_ONE_HOT = np.eye(QUALITIES)


def choose_vowels(
    words: Sequence[Word],
    ways: Sequence[Way],
    readings: Ints,
    logits: NDArray[np.float32],
    typed: Ints,
) -> tuple[bytes, bytes]:
    """Each letter's quality; and the chances of all, as `Ending.vowels` has them."""
    spans, first = [], 0
    for word in words:
        spans.append(slice(first, first := first + len(word.letters)))
    cases = NEXT_CASE[readings]
    cases[:-1] = cases[1:]
    cases[[span.stop - 1 for span in spans]] = 0
    odds = np.exp(logits[np.arange(len(cases)), cases], dtype=float)
    chances = odds / odds.sum(1, keepdims=True)
    qualities = bytearray(chances.argmax(1).tolist())
    for span, way in zip(spans, ways, strict=True):
        if way.variants:
            qualities[span] = _likeliest(way.variants, chances[span]).said.qualities
    vowels = (_OTHERS * chances + _CHOSEN * _ONE_HOT[qualities] + 0.77).astype(np.uint8)
    for at in (typed >= 0).nonzero()[0].tolist():
        # A mark on a letter with no vowel of its own names the next letter's: مَیں, گَھر.
        place = at + (READINGS[readings[at]].tail == "bare" and at + 1 < len(vowels))
        # Urdu has one mark for i and e, and one for u and o.
        if place > at or qualities[at] != typed[at] + 2 or not typed[at]:
            qualities[place] = typed[at]
        vowels[place] = _TYPED * _ONE_HOT[qualities[place]]
    return bytes(qualities), vowels.tobytes()


def _likeliest(variants: Sequence[Variant], chances: NDArray[np.float64]) -> Variant:
    if len(variants) == 1:
        return variants[0]
    by_letter = zip(*(variant.said.qualities for variant in variants), strict=True)
    disputed = [(at, chances[at].tolist()) for at, own in enumerate(by_letter) if len(set(own)) > 1]

    def merit(variant: Variant) -> float:
        heard = math.prod(each[variant.said.qualities[at]] for at, each in disputed)
        return float(heard * variant.share**SHARE_WEIGHT)

    return max(variants, key=merit)
