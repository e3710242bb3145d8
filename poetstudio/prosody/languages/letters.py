"""The readings that a letter can have in any language of the script."""

from typing import NamedTuple

from poetstudio.prosody.letter_readings import ANY, BARE, EZAFE, VOWELLED, having


class Place(NamedTuple):
    """A letter in its word. `before` and `after` are empty at the word's edges."""

    char: str
    before: str
    after: str
    second: bool
    vowel_next: bool  # for the last letter: whether the next word can begin with a vowel


_INSIDE = having("bare", "short", "hidden-alef")  # only a word's last letter has other tails
_CONSONANT = having("consonant", "doubled") & ~having("tanwin")
SILENT = having("silent") & BARE
_GLIDES = having("long-glide", "shortened-glide", "doubled-glide")


def common_readings(place: Place) -> int:
    char, before, after, *_ = place
    if char == "آ":
        return having("onset-long", "long") & BARE
    if char in "اأ":
        # A consonant, or silent where the consonant before it takes its vowel.
        readings = having("consonant", "silent") & (BARE | VOWELLED)
        if char == "ا" and before and not (after and after in "وی"):
            readings &= ~(having("consonant") & BARE)  # only أ closes a syllable
        if char == "ا" and before and not after:
            readings &= ~VOWELLED
        if before:
            return readings | having("long") | having("tanwin") & having("silent")
        return readings | having("onset-long", "long") & BARE
    if char == "و":
        if not before and not after:
            return having("consonant", "silent") & VOWELLED | having("consonant") & BARE
        if not before:
            return _CONSONANT
        silent = having("silent", "stretching") & BARE
        return _CONSONANT | silent | having("long", "onset-long") | _GLIDES
    if char == "ی":
        if not before:
            return _CONSONANT | (0 if after else having("long", "onset-long"))
        vowel = having("long", "onset-long", "alef") | _GLIDES
        return _CONSONANT | vowel | (0 if after else SILENT | having("alef-shortened"))
    if char in "هة" and before:
        return _CONSONANT | having("silent", "stretching") & (BARE | EZAFE)
    if char in "عءئؤ" or (char == "ل" and before == "ا"):
        return _CONSONANT | having("silent") & (BARE | having("short"))
    return _CONSONANT


def at_place(readings: int, place: Place) -> int:
    if not (place.after and place.after in "اآوؤیےئ"):  # a glide leads into a vowel
        readings &= ~(_GLIDES & BARE)
    return readings & (_INSIDE if place.after else ANY)
