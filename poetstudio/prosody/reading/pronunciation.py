"""One way of saying a word by itself, and what a line may do to it at its edges."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from poetstudio.prosody.languages import LANGUAGES
from poetstudio.prosody.letter_readings import EZAFE, READINGS, Reading, Role, having
from poetstudio.prosody.tuples import maker
from poetstudio.script.letters import Lang

_INDEX = {reading: at for at, reading in enumerate(READINGS)}
_SYLLABLE = re.compile("(v:|v|V)((?:c(?![vV]))*)")
_ONSETS = "اآأع"
_LAST_VOWELS = ("long", "shortened", "long-glide", "shortened-glide", "doubled-glide")


class Pronunciation(NamedTuple):
    """For each letter, one of READINGS and the quality of its vowel."""

    readings: bytes
    qualities: bytes

    def phonemes(self, letters: str, lang: Lang) -> str:
        """Each sound as the language's tables spell it."""
        sounds = map(LANGUAGES[lang].sounds, letters, self.readings, self.qualities)
        return "".join(sound.phoneme for each in sounds for sound in each)

    def tidied(self, letters: str, lang: Lang) -> "Pronunciation":
        """With the first of the qualities that sound the same, so that equals compare equal."""
        plain = (_first_alike(lang, *each) for each in zip(letters, *self, strict=True))
        return Pronunciation(self.readings, bytes(plain))


@cache
def _first_alike(lang: Lang, char: str, reading: int, quality: int) -> int:
    sounds = LANGUAGES[lang].sounds
    return next(
        q for q in range(quality + 1) if sounds(char, reading, q) == sounds(char, reading, quality)
    )


@cache
def _roles(reading: int) -> str:
    counted = (
        role for _, role in READINGS[reading].parts if role not in (Role.NASAL, Role.UNCOUNTED)
    )
    return "".join(role.value for role in counted)


def roles(readings: bytes) -> str:
    """The sounds that count, as `c`, `v`, `V` and `:`."""
    return "".join(map(_roles, readings))


def ends_in_a_consonant(readings: bytes) -> bool:
    return roles(readings).endswith("c")


def weights(readings: bytes) -> str:
    """Of a word before a consonant."""
    lengths = (
        len(coda) + (1 if vowel == "v" else 2) for vowel, coda in _SYLLABLE.findall(roles(readings))
    )
    return "".join(("u", "-", "-u")[min(length, 3) - 1] for length in lengths)


def alone(letters: str, readings: bytes, lang: Lang) -> bytes:
    """The readings that a word had in a line, less the ezafe, liaison and other licences."""
    said = bytearray(readings)
    for at, place in _places(letters, lang):
        said[at] = _alone(lang, place, readings[at])
    return bytes(said)


def in_a_line(letters: str, readings: bytes, lang: Lang) -> list[int]:
    """For each letter of a word that is said so alone, the readings that a line may give it."""
    masks = [1 << reading for reading in readings]
    for at, place in _places(letters, lang):
        masks[at] = _in_a_line(lang, place, readings[at])
    return masks


class _Place(NamedTuple):
    char: str
    first: bool
    last: bool
    before_vowel_letter: bool
    flexible: bool  # a vowel that is as good as last, and so may be shortened
    either_n: bool  # an n that poets count or not, as they like


_place = maker(_Place)


@lru_cache(maxsize=1000)
def _places(letters: str, lang: Lang) -> list[tuple[int, _Place]]:
    """The letters that a line may change."""
    rules, last = LANGUAGES[lang].spelling, len(letters) - 1
    flexible = [match.start() for match in rules.as_good_as_last.finditer(letters)]
    either_n = [match.start() for match in rules.either_n.finditer(letters)]
    places = []
    for at in {0, last, *flexible, *either_n} if letters else ():
        before_vowel = letters[at + 1 : at + 2] in ("و", "ی", "ے")
        traits = not at, at == last, before_vowel, at in flexible, at in either_n
        places.append((at, _place((letters[at], *traits))))
    return places


@cache
def _in_a_line(lang: Lang, place: _Place, reading: int) -> int:
    """Whatever comes to the same when the word stands alone."""
    same = (at for at in range(len(READINGS)) if _alone(lang, place, at) == reading)
    return sum(1 << at for at in same) & ~(having("stretching") & EZAFE) | 1 << reading


@cache
def _alone(lang: Lang, place: _Place, reading: int) -> int:
    char = place.char
    body, tail = READINGS[reading]
    if place.first and char in _ONSETS:
        # The silent alef of است has no vowel to hand to the word before. That is a form of its own.
        if body == "silent" and (tail != "bare" or place.before_vowel_letter):
            body = "consonant"
        body = "onset-long" if body == "long" else body
    if place.either_n and body in ("nasal", "consonant") and tail == "bare":
        body = "nasal" if LANGUAGES[lang].phonemes.nasal_vowels else "consonant"
    if place.flexible:
        body = {"shortened": "long", "onset-shortened": "onset-long"}.get(body, body)
    if place.last:
        body, tail = _last_alone(place, body, tail)
    return _INDEX.get(Reading(body, tail), reading)


def _last_alone(place: _Place, body: str, tail: str) -> tuple[str, str]:
    if place.char == "ے" and body in ("silent", "consonant") and tail.startswith("ezafe"):
        return "silent", "ezafe"  # the letter is the izafat: روئے
    if place.first and place.char == "و" and tail != "bare":
        body = "consonant"  # "and" has a consonant only where it needs one
    tail = {"ezafe": "bare", "ezafe-stretched": "bare", "short-stretched": "short"}.get(tail, tail)
    if body in _LAST_VOWELS and tail == "bare":
        return "long", tail
    if place.char == "ں" and tail == "bare":
        return "nasal", tail
    bodies = {"stretching": "silent", "onset-shortened": "onset-long", "alef-shortened": "alef"}
    return bodies.get(body, body), tail
