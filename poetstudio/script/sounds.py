"""What Devanagari and Roman letters give the scanner: the sounds that they may stand for.

Each sound is one character, but for the diphthongs ai and au and the breath h after a stop:
a i u e o ā ī ū, ñ for a nasal vowel, c for ch, and š ž x ġ ṭ ḍ ṛ. Nothing stands for ع or a hamza.
"""

from typing import NamedTuple

VOWELS = "aiueoāīū"


class Step(NamedTuple):
    """From some offset in a word to `end`, its letters may be these sounds."""

    end: int
    sounds: str
    cost: float  # in nats, beside the likeliest


Steps = list[list[Step]]  # by offset


def alternatives(listed: str) -> dict[str, float]:
    """Reads "a ā:0.3 _:4", where a cost follows its colon and _ is no sound."""
    pairs = (each.partition(":") for each in listed.split())
    return {sounds.strip("_"): float(cost or 0) for sounds, _, cost in pairs}
