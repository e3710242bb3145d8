"""What an Urdu ghazal's opening couplet binds the later rhymes to."""

from collections.abc import Sequence
from typing import NamedTuple

from poetstudio.prosody.letter_readings import READINGS, VOWELLED
from poetstudio.prosody.rhyme.qafia import (
    core_before,
    vowel_chances,
)
from poetstudio.prosody.rhyme.radif import Trial
from poetstudio.prosody.scansion import Ending

OPEN_ENDINGS = ("ا", "ی", "ے", "و", "یں", "وں")
_STRAY_LINES, _STRAY_SHARE = 3, 0.6


class Fixed(NamedTuple):
    letters: str  # after a short vowel, or from a long one on
    vowel: int | None
    bodies: tuple[str, ...]  # of those letters but the last: ہوا is not دوا


def fixed_by_matla(endings: Sequence[Ending], trial: Trial) -> Fixed | None:
    """If an Urdu matla ends in a vowel, and agrees in the vowel before it too, so must all."""
    if trial.keeping[:2] != [0, 1] or trial.core not in OPEN_ENDINGS:
        return None

    def reach(at: int) -> Fixed:
        ending, qafia = endings[at], trial.qafias[at]
        stop = len(qafia.letters) - len(trial.core)
        letters = core_before(ending, qafia.letters, stop)[0] + trial.core
        chances = vowels_before(ending, trial.lengths[at] or 0, letters)
        within = len(letters) <= len(qafia.word)
        readings = ending.readings[stop + len(trial.core) - len(letters) : stop]
        return Fixed(
            letters if within else "",
            chances.index(max(chances)) if chances else None,
            tuple(READINGS[reading].body for reading in readings),
        )

    fixed = reach(0)
    if fixed != reach(1) or len(fixed.letters) <= len(trial.core):
        return None
    # A poem that mostly strays from it had the closer rhyme in its matla only by luck.
    strays = sum(reach(at) != fixed for at in trial.keeping[2:])
    return None if strays >= max(_STRAY_LINES, _STRAY_SHARE * (len(trial.keeping) - 2)) else fixed


def vowels_before(ending: Ending, radif: int, letters: str) -> tuple[float, ...]:
    """The chances of the vowel that these last letters of a rhyme word follow or begin with."""
    end = len(ending.letters) - radif
    at = end - len(letters)
    if letters[0] not in "اوی" or VOWELLED >> ending.readings[at] & 1:
        at -= 1 + (ending.letters[at - 1] == "ھ" and not VOWELLED >> ending.readings[at - 1] & 1)
    return vowel_chances(ending, at, end, linked=False) if at >= 0 else ()
