"""The ways in which one letter can be read.

A reading is a body, which is what the letter itself does, and a tail, which is the unwritten
sound after it. Both languages share the list, and the shipped networks' outputs follow its order.
"""

from enum import Enum
from functools import cache
from typing import NamedTuple

import numpy as np


class Role(Enum):
    """What a sound counts for in its syllable."""

    CONSONANT = "c"
    SHORT = "v"
    LONG = "V"
    STRETCH = ":"  # no sound: the short vowel before it counts as long
    NASAL = "n"  # heard after a vowel, but not counted
    UNCOUNTED = "0"


class Source(Enum):
    """Where a sound's spelling comes from."""

    OWN_CONSONANT = "the letter as a consonant"
    OWN_VOWEL = "the letter as a vowel"
    SHORT_VOWEL = "the short vowel that the network chooses"
    NASAL = "the language's uncounted n"
    EZAFE_GLIDE = "the glide between a vowel and ezafe"
    EZAFE = "e"
    ALEF = "ā"
    NUN = "n"
    NOTHING = ""


Part = tuple[Source, Role]
_C = (Source.OWN_CONSONANT, Role.CONSONANT)
_LONG = (Source.OWN_VOWEL, Role.LONG)
_SHORTENED = (Source.OWN_VOWEL, Role.SHORT)
_STRETCH = (Source.NOTHING, Role.STRETCH)
_SHORT = (Source.SHORT_VOWEL, Role.SHORT)
_EZAFE = (Source.EZAFE, Role.SHORT)

TAILS: dict[str, tuple[Part, ...]] = {
    "bare": (),
    "short": (_SHORT,),
    "short-stretched": (_SHORT, _STRETCH),
    "ezafe": (_EZAFE,),
    "ezafe-stretched": (_EZAFE, _STRETCH),
    "tanwin": (_SHORT, (Source.NUN, Role.CONSONANT)),
    "hidden-alef": ((Source.ALEF, Role.LONG),),  # الله, رحمن
}
_EZAFES = ("ezafe", "ezafe-stretched")

# Each body with the tails that it can take.
BODIES: dict[str, tuple[tuple[Part, ...], tuple[str, ...]]] = {
    "consonant": ((_C,), tuple(TAILS)),
    "doubled": ((_C, _C), tuple(TAILS)),
    "silent": ((), ("bare", "short", "short-stretched", "tanwin", *_EZAFES)),
    "stretching": ((_STRETCH,), ("bare", *_EZAFES)),  # the ه of خانه, the و of تو
    "nasal": (((Source.NASAL, Role.NASAL),), ("bare",)),
    "uncounted": (  # the ھ of گھر, the ی of پیار
        ((Source.OWN_CONSONANT, Role.UNCOUNTED),),
        ("bare", "short", *_EZAFES),
    ),
    "long": ((_LONG,), ("bare", *_EZAFES)),
    "shortened": ((_SHORTENED,), ("bare", *_EZAFES)),
    "long-glide": ((_LONG, _C), ("bare", "short", *_EZAFES)),  # بازیِ
    "shortened-glide": ((_SHORTENED, _C), ("bare", "short", *_EZAFES)),  # سیاه
    "doubled-glide": ((_SHORTENED, _C, _C), ("bare", "short", *_EZAFES)),  # نیّت
    "onset-long": ((_C, _LONG), ("bare",)),  # آ, and the و of کاوس
    "onset-shortened": ((_C, _SHORTENED), ("bare",)),
    "alef": (((Source.ALEF, Role.LONG),), ("bare", *_EZAFES)),  # the ی of موسی
    "alef-shortened": (((Source.ALEF, Role.SHORT),), ("bare",)),
}


class Reading(NamedTuple):
    body: str
    tail: str

    @property
    def parts(self) -> tuple[Part, ...]:
        body = BODIES[self.body][0]
        after_vowel = not body or body[-1][0] is not Source.OWN_CONSONANT
        glide = ((Source.EZAFE_GLIDE, Role.CONSONANT),) if self.ezafe and after_vowel else ()
        return body + glide + TAILS[self.tail]

    @property
    def ezafe(self) -> bool:
        return self.tail in _EZAFES


READINGS = tuple(Reading(body, tail) for body, (_, tails) in BODIES.items() for tail in tails)


@cache
def having(*names: str) -> int:
    """The set of readings with any of these bodies or tails, as a bit mask."""
    assert all(name in BODIES or name in TAILS for name in names), names
    return sum(
        1 << at for at, (body, tail) in enumerate(READINGS) if body in names or tail in names
    )


ANY = having(*BODIES)
BARE = having("bare")
EZAFE = having(*_EZAFES)
VOWELLED = having("short", "short-stretched")
DOUBLED = having("doubled", "doubled-glide")

# Which short vowel a letter takes depends on how the next is read (konad, kand; dorr, dar),
# so the network gives a choice for each of these three cases.
NEXT_CASES = 3
NEXT_CASE = np.array(
    [2 if DOUBLED >> at & 1 else 1 if VOWELLED >> at & 1 else 0 for at in range(len(READINGS))]
)
QUALITIES = 5  # a, i, u, e, o. Persian has the first three, which it sounds as a, e, o.
