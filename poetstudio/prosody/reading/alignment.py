"""From a word's phonemes, as a lexicon or a person writes them, to the readings of its letters."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from poetstudio.prosody.languages import LANGUAGES
from poetstudio.prosody.languages.profile import Sound
from poetstudio.prosody.letter_readings import (
    EZAFE,
    QUALITIES,
    READINGS,
    VOWELLED,
    Role,
    Source,
    having,
)
from poetstudio.prosody.reading.pronunciation import Pronunciation, alone, roles, weights
from poetstudio.prosody.reading.spelling import POSSIBLE, word_table
from poetstudio.script.letters import Lang

LONGEST_WORD = 40  # letters

# Where two readings sound the same, the plainer one is taken.
_BODY_COSTS = {
    "consonant": 0, "long": 0, "shortened-glide": 0.5, "onset-long": 1, "nasal": 1, "silent": 1.5,
    "doubled": 1, "uncounted": 1, "long-glide": 2,
}  # fmt: skip
_ODD_BODY, _ODD_TAIL, _OTHER_SPELLING = 3, 3, 0.4
_LONGEST_SOUND = 7  # characters that one letter can stand for
_MOST_WAYS = 12
# Whole syllables; or a scrap such as ز or ست, which leans on a neighbour's vowel.
_SAYABLE = re.compile("c?(?:(?:v:?|V)c{1,4})*(?:v:?|V)c{0,3}|cc?")

_Begun = tuple[float, bytes, bytes]  # the cost, readings and qualities of some first letters


class _Option(NamedTuple):
    cost: float
    reading: int
    quality: int


def _spellings(lang: Lang, sound: Sound) -> dict[str, float]:
    others = LANGUAGES[lang].phonemes.also_written.get(sound.phoneme, ())
    # Leaving a sound out costs more than spelling it otherwise, or baat would be ba'at.
    return {other: _OTHER_SPELLING * (1 if other else 1.5) for other in others} | {sound.phoneme: 0}


@cache
def _options(lang: Lang, char: str, possible: int, exact: bool) -> dict[str, list[_Option]]:
    """A letter's readings, by what might be written for them."""
    options: dict[str, list[_Option]] = {}
    for index, (body, tail) in enumerate(READINGS):
        if not possible >> index & 1:
            continue
        base = _BODY_COSTS.get(body, _ODD_BODY) + (0 if tail in ("bare", "short") else _ODD_TAIL)
        alike: dict[tuple[Sound, ...], int] = {}
        for quality in range(QUALITIES):
            alike.setdefault(LANGUAGES[lang].sounds(char, index, quality), quality)
        for sounds, quality in alike.items():
            texts = {"": base}
            for sound in sounds:
                ways = {sound.phoneme: 0.0} if exact else _spellings(lang, sound)
                if sound.role is Role.SHORT and sound.source is Source.OWN_VOWEL:
                    ways = {way: 0 if len(way) == 1 else cost for way, cost in ways.items()}
                texts = {t + way: c + cost for t, c in texts.items() for way, cost in ways.items()}
            for text, cost in texts.items():
                options.setdefault(text, []).append(_Option(cost, index, quality))
    return options


def respelled(phonemes: str, lang: Lang) -> str:
    """Letters that can be read as these phonemes, if the language has all of them."""
    known = LANGUAGES[lang].phonemes
    # Of the letters for one sound, the first is the plainest.
    letters = {sound: char for char, sound in reversed(list(known.consonants.items()))}
    letters |= {**known.vowel_letters, "ʔ": "ء", "'": "ء", "w": "و"}
    sounds = re.findall("|".join(sorted(letters, key=len, reverse=True)) + "|.", phonemes)
    if not sounds or not set(sounds) <= letters.keys():
        return ""
    opening = "ا" * (sounds[0] in known.vowel_letters)
    closing = "ه" * (not letters[sounds[-1]])
    return opening + "".join(map(letters.__getitem__, sounds)) + closing


def align(
    letters: str, phonemes: str, lang: Lang, fixed: Mapping[int, int] | None = None
) -> list[Pronunciation]:
    """The ways in which these letters give these sounds, the plainest first.

    Where sounds leave the weights in doubt, = and a pattern may follow them: merā=u-.
    `fixed` has the readings of some letters, by their place. With it, the phonemes are taken to be
    our own, and no other spelling of them is tried.
    """
    phonemes, _, pattern = phonemes.partition("=")
    if not 0 < len(letters) <= LONGEST_WORD:
        return []
    possible = word_table(letters, lang, True)[:, POSSIBLE].tolist()
    if len(possible) != len(letters):
        return []
    if not letters.endswith("ئے"):  # the one ezafe that is spelled with letters of its own
        possible[-1] &= ~EZAFE
    if letters[0] in "اآأ":  # alone, a word has no consonant before it to hand its vowel to
        possible[0] &= ~(having("long") | having("silent") & VOWELLED)
    for at, reading in (fixed or {}).items():
        possible[at] &= 1 << reading
    # By how much of the phonemes they have used.
    begun: dict[int, list[_Begun]] = {0: [(0, b"", b"")]}
    for char, mask in zip(letters, possible, strict=True):
        options = _options(lang, char, mask, fixed is not None)
        longer: dict[int, list[_Begun]] = {}
        for start, ways in begun.items():
            for end in range(start, min(start + _LONGEST_SOUND, len(phonemes)) + 1):
                for more, reading, quality in options.get(phonemes[start:end], ()):
                    longer.setdefault(end, []).extend(
                        (cost + more, rs + bytes((reading,)), qs + bytes((quality,)))
                        for cost, rs, qs in ways
                    )
        begun = {end: sorted(ways)[:_MOST_WAYS] for end, ways in longer.items()}
    found = (
        Pronunciation(alone(letters, readings, lang), qualities).tidied(letters, lang)
        for _, readings, qualities in begun.get(len(phonemes), ())
    )
    return [
        each
        for each in dict.fromkeys(found)
        if _SAYABLE.fullmatch(roles(each.readings)) and pattern in ("", weights(each.readings))
    ]


def parted(parts: Sequence[str], phonemes: str, lang: Lang) -> list[str]:
    """The phonemes of each part of a word that has half-spaces; none if they cannot be told."""
    first, *rest = parts
    if not rest:
        return [phonemes]
    for at in range(len(phonemes) - 1, 0, -1):
        if align(first, phonemes[:at], lang):
            others = parted(rest, phonemes[at:], lang)
            if others and align(rest[-1], others[-1], lang):
                return [phonemes[:at], *others]
    return []
