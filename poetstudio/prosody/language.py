"""What differs between Persian and Urdu: sounds, and the readings that each letter may have."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from poetstudio.prosody.readings import (
    ANY,
    BARE,
    EZAFE,
    QUALITIES,
    READINGS,
    VOWELLED,
    Role,
    Source,
    having,
)
from poetstudio.script.letters import Lang


class Place(NamedTuple):
    """A letter in its word. `before` and `after` are empty at the word's edges."""

    char: str
    before: str
    after: str
    second: bool
    vowel_next: bool  # for the last letter: whether the next word can begin with a vowel


class Sound(NamedTuple):
    phoneme: str
    role: Role
    source: Source


_ALEF = ("ā",) * QUALITIES


@dataclass(frozen=True, eq=False)
class Language:
    code: Lang
    name: str
    consonants: dict[str, str]
    short_vowels: tuple[str, ...]  # by quality
    long_vowels: dict[str, tuple[str, ...]]  # by letter, then quality; any other letter is ā
    nasal: str
    ezafe_glide: str
    nasal_after_short: bool
    readings: Callable[[Place], int]

    @cache  # noqa: B019  There are two languages, and both live as long as the program.
    def sounds(self, char: str, reading: int, quality: int) -> tuple[Sound, ...]:
        """What a letter says under one of READINGS."""
        # Before its own glide a vowel is ī or ū, and the quality belongs to the tail.
        body = READINGS[reading].body
        glide = body.endswith("glide")
        conjunction = char == "و" and body == "silent"
        spelled = {
            Source.OWN_CONSONANT: self.consonants[char],
            Source.OWN_VOWEL: self.long_vowels.get(char, _ALEF)[1 if glide else quality],
            Source.SHORT_VOWEL: "o" if conjunction else self.short_vowels[quality],
            Source.NASAL: self.nasal,
            Source.EZAFE_GLIDE: self.ezafe_glide,
        }
        if self.code == "ur" and glide:  # hu'ā and kiyā, where Persian has a ū or an ī
            spelled[Source.OWN_CONSONANT] = "ʔ" if char == "و" else "y"
            if body != "long-glide":
                spelled[Source.OWN_VOWEL] = "u" if char == "و" else "i"
        return tuple(
            Sound(spelled.get(source, source.value), role, source)
            for source, role in READINGS[reading].parts
        )


_INSIDE = having("bare", "short", "hidden-alef")  # only a word's last letter has other tails
_CONSONANT = having("consonant", "doubled") & ~having("tanwin")
_SILENT = having("silent") & BARE
_GLIDES = having("long-glide", "shortened-glide", "doubled-glide")


def _common(place: Place) -> int:
    """The readings that a letter has in both languages."""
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
        return _CONSONANT | vowel | (0 if after else _SILENT | having("alef-shortened"))
    if char in "هة" and before:
        return _CONSONANT | having("silent", "stretching") & (BARE | EZAFE)
    if char in "عءئؤ" or (char == "ل" and before == "ا"):
        return _CONSONANT | having("silent") & (BARE | having("short"))
    return _CONSONANT


def _at_place(readings: int, place: Place) -> int:
    if not (place.after and place.after in "اآوؤیےئ"):  # a glide leads into a vowel
        readings &= ~(_GLIDES & BARE)
    return readings & (_INSIDE if place.after else ANY)


def _persian(place: Place) -> int:
    char, before, after, _, vowel_next = place
    readings = _common(place)
    if char == "ن" and before and before in "اآوی":
        readings |= having("nasal")
    # Only Arabic's article and a word run onto another swallow a written alef or last ی.
    if before and (char == "ا" or (char == "ی" and not after)):
        readings &= ANY if (after in "لسیون" if after else vowel_next) else ~_SILENT
    # A long vowel is shortened only before another vowel.
    if char in "اوی" and before and (after in "اآوئیؤأ" if after else vowel_next):
        readings |= having("shortened") & BARE
    if char == "و" and before:
        readings |= having("shortened") & EZAFE
    return _at_place(readings, place)


def _urdu(place: Place) -> int:
    char, before, after, second, _ = place
    readings = _common(place)
    vowel = having("long", "shortened")
    onset_vowel = having("onset-long", "onset-shortened")
    if char == "ے":  # alone it may spell the izafat: روئے
        readings = vowel | onset_vowel | having("consonant", "silent") & EZAFE
    elif char == "ؤ":  # آؤ
        readings |= onset_vowel
    elif char == "ں":
        readings = having("nasal") | having("consonant") & EZAFE
    elif char == "ن" and before:
        readings |= having("nasal")
    elif char == "ھ" and before and before in "بپتٹجچدڈڑکگ":
        readings = 0
    elif char in "اوی" and before:
        # Urdu shortens a written vowel where Persian would leave it silent.
        silent = (char, before) == ("و", "خ") or (char, after) == ("ا", "ل")
        readings = (readings | vowel) & ~having("stretching") & ~(0 if silent else _SILENT)
    cluster = second and char in "رل" and before in "بپتٹدڈفکگ"  # پریم, ٹرین
    if before and (char in "هھ" or (after and (char in "یو" or cluster))):
        readings |= having("uncounted")
    return _at_place(readings, place)


def _table(letters: str, phonemes: str) -> dict[str, str]:
    return dict(zip(letters, phonemes.split(), strict=True))


PERSIAN = Language(
    code="fa",
    name="Persian",
    consonants=_table(
        "اآبپتثجچحخدذرزژسشصضطظعغفقکگلمنوهیءئؤأة",
        "ʔ ʔ b p t s j č h x d z r z ž s š s z t z ʔ q f q k g l m n v h y ʔ ʔ ʔ ʔ t",
    ),
    short_vowels=("a", "e", "o", "e", "o"),
    long_vowels={"و": ("ū",) * QUALITIES, "ی": ("ī",) * QUALITIES},
    nasal="n",
    ezafe_glide="y",
    nasal_after_short=False,
    readings=_persian,
)
URDU = Language(
    code="ur",
    name="Urdu",
    consonants=_table(
        "اآبپتٹثجچحخدڈذرڑزژسشصضطظعغفقکگلمنںوهھیےءئؤأة",
        "ʔ ʔ b p t ṭ s j ch h ḳh d ḍ z r ṛ z zh s sh s z t z ʿ ġh f q k g l m n n v h h y y"
        " ʔ ʔ ʔ ʔ t",
    ),
    short_vowels=("a", "i", "u", "e", "o"),
    long_vowels={
        "و": ("au", "ū", "ū", "o", "o"),
        "ؤ": ("au", "ū", "ū", "o", "o"),
        "ی": ("ai", "ī", "ī", "e", "e"),
        "ے": ("ai", "e", "e", "e", "e"),
    },
    nasal="ñ",
    ezafe_glide="ʔ",
    nasal_after_short=True,
    readings=_urdu,
)
LANGUAGES: dict[Lang, Language] = {"fa": PERSIAN, "ur": URDU}
