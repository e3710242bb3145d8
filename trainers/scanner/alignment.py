"""Which readings of a word's letters agree with a transcription of it."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from poetstudio.prosody.language import LANGUAGES, Sound
from poetstudio.prosody.readings import EZAFE, NEXT_CASE, QUALITIES, READINGS, Role, Source, having
from poetstudio.prosody.spelling import POSSIBLE, word_table
from poetstudio.script.letters import Lang, bare

EZAFE_SIGN = "="  # stands for the whole ezafe, glide and all, in what is aligned

# How a source may write one sound of one letter.
Spellings = Callable[[str, Sound], Iterable[str]]


class Alignment(NamedTuple):
    readings: list[int]  # for each letter, a bit mask
    qualities: list[tuple[int, int, int]]  # (letter, case of the next letter, quality)


class _Option(NamedTuple):
    reading: int
    quality: int  # -1 where the letter has no vowel to choose


@cache
def _options(
    lang: Lang, char: str, possible: int, last: bool, spellings: Spellings, ezafe_known: bool
) -> dict[str, list[_Option]]:
    """A letter's readings, by what a source would write for them."""
    language = LANGUAGES[lang]
    options: dict[str, list[_Option]] = {}
    for index, reading in enumerate(READINGS):
        # A silent ی is Arabic's; a source that lacks a last y has only dropped the ezafe.
        if not possible >> index & 1 or (char == "ی" and reading.body == "silent"):
            continue
        sounds: dict[tuple[Sound, ...], int] = {}
        for quality in range(QUALITIES):
            sounds.setdefault(language.sounds(char, index, quality), quality)
        for sequence, quality in sounds.items():
            texts = {""}
            for sound in sequence:
                if sound.source is Source.EZAFE:
                    ways = {EZAFE_SIGN if ezafe_known else ""}
                elif sound.source is Source.EZAFE_GLIDE or sound.role is Role.STRETCH:
                    ways = {""}
                else:
                    ways = set(spellings(char, sound))
                    if last and _may_go_unwritten(char, index, sound):
                        ways.add("")
                texts = {text + way for text in texts for way in ways}
            # A lexicon's haqq is haq before a consonant.
            if last and reading.body == "consonant" and not ezafe_known:
                texts |= {text + text for text in texts if len(text) == 1}
            for text in texts:
                options.setdefault(text, []).append(
                    _Option(index, quality if len(sounds) > 1 else -1)
                )
    return options


def _may_go_unwritten(char: str, reading: int, sound: Sound) -> bool:
    """A word's last glide belongs to the ezafe, or to the next word's vowel."""
    glides = having("long-glide", "shortened-glide") | (EZAFE if char == "ی" else 0)
    return bool(glides >> reading & 1) and sound.source is Source.OWN_CONSONANT


def align(
    word: str, phonemes: str, lang: Lang, spellings: Spellings, ezafe_known: bool
) -> Alignment | None:
    """None if no reading gives these phonemes. A lexicon's entry leaves the ezafe open."""
    chars = bare(word, lang)
    if not chars:
        return None
    if chars[0] in "اآأ":
        phonemes = phonemes.removeprefix("ʔ")  # liaison may drop it
    possible = word_table(chars, lang, True)[:, POSSIBLE].tolist()
    if len(possible) != len(chars):
        return None
    steps: list[list[tuple[int, int, _Option]]] = []
    reached = {0}
    for at, char in enumerate(chars):
        options = _options(lang, char, possible[at], at == len(chars) - 1, spellings, ezafe_known)
        steps.append(
            [
                (start, end, option)
                for start in reached
                for end in range(start, min(start + 7, len(phonemes)) + 1)
                for option in options.get(phonemes[start:end], ())
            ]
        )
        reached = {end for _, end, _ in steps[-1]}
    if len(phonemes) not in reached:
        return None
    readings, qualities = [0] * len(chars), set()
    cases = {len(phonemes): {0}}  # by place in the phonemes: how the letter there can be read
    for at in reversed(range(len(chars))):
        earlier: dict[int, set[int]] = {}
        for start, end, (reading, quality) in steps[at]:
            if end in cases:
                readings[at] |= 1 << reading
                earlier.setdefault(start, set()).add(int(NEXT_CASE[reading]))
                if quality >= 0:
                    qualities |= {(at, case, quality) for case in cases[end]}
        cases = earlier
    return Alignment(readings, sorted(qualities))
