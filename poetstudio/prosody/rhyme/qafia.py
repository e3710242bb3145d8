"""One line's rhyme word, and the part of it that another must share."""

import re
from bisect import bisect_left
from functools import cache
from typing import NamedTuple

from poetstudio.prosody.languages import LANGUAGES
from poetstudio.prosody.letter_readings import QUALITIES, READINGS, VOWELLED
from poetstudio.prosody.scansion import Ending, Span
from poetstudio.script.letters import Lang

# Written apart at times, but part of the word before, so no radif begins with one.
# The pattern starts at that word's last letter.
_ENCLITIC = re.compile(".(?:ها|های|ی|تر)|[هی](?:ام|ات|اش|ایم|اید|اند)|های")
SPELLINGS = str.maketrans("آأؤئة", "ااویه")
_RESPELLED = re.compile(f"[{''.join(map(chr, SPELLINGS))}]")
LONG_VOWEL = QUALITIES  # beside the short vowels: no short vowel before this و or ی


class Qafia(NamedTuple):
    """A line up to its radif."""

    letters: str
    word: str
    core: str  # the letters from the last vowel on
    stem_core: str  # likewise, but from the last vowel before an inflection
    vowels: tuple[float, ...]  # the chances of the core's vowel; empty where any will do
    vowel_at: int = 0


def comparable(ending: Ending, by_ear: bool) -> str:
    """The line's letters as rhyme compares them, one for one."""
    letters: str | None = ending.memo.get(by_ear)
    if letters is None:
        letters = ending.letters
        if _RESPELLED.search(letters):
            letters = letters.translate(SPELLINGS)
        if by_ear:
            letters = letters.translate(homophones(ending.lang))
        ending.memo[by_ear] = letters
    return letters


@cache
def homophones(lang: Lang) -> dict[int, str]:
    first: dict[str, str] = {}
    consonants = LANGUAGES[lang].phonemes.consonants
    alike = [char for char in "تسزهقطثصذضظحغ" if char in consonants]
    return {ord(char): first.setdefault(consonants[char], char) for char in alike}


def may_end_alike(one: Ending, other: Ending, by_ear: bool) -> bool:
    """A quick look at the last letters, of which ا, ه and ی can stand for each other."""
    last = {comparable(ending, by_ear)[-1] for ending in (one, other)}
    return len(last) == 1 or last <= set("اهی")


def is_enclitic(letters: str, start: int, end: int) -> bool:
    return bool(_ENCLITIC.fullmatch(letters, start - 1, end))


def _last_vowel(ending: Ending, end: int) -> int:
    """The letter with the last vowel before `end`: a long vowel, or a consonant with a short."""
    for at in range(end - 1, 0, -1):
        body = READINGS[ending.readings[at]].body
        if ending.letters[at] in "اآأویے" and not VOWELLED >> ending.readings[at] & 1:
            before = ending.readings[at - 1]
            if body not in ("consonant", "doubled") or VOWELLED >> before & 1:
                return at  # a long vowel or a diphthong
        if VOWELLED >> ending.readings[at] & 1 and at < end - 1:
            return at
    return 0


def core_before(ending: Ending, letters: str, end: int) -> tuple[str, int]:
    vowel = _last_vowel(ending, end)
    return letters[vowel + bool(VOWELLED >> ending.readings[vowel] & 1) : end], vowel


def qafia_of(ending: Ending, radif: int, by_ear: bool) -> Qafia:
    qafia: Qafia | None = ending.memo.get((radif, by_ear))
    if qafia is None:
        qafia = ending.memo[radif, by_ear] = _qafia(ending, radif, by_ear)
    return qafia


def _qafia(ending: Ending, radif: int, by_ear: bool) -> Qafia:
    letters = comparable(ending, by_ear)
    rules, end = LANGUAGES[ending.lang].rhyme, len(letters) - radif
    last_word = bisect_left(ending.words, end) - 1
    if last_word and is_enclitic(letters, ending.words[last_word], end):
        last_word -= 1
    core, vowel = core_before(ending, letters, end)
    word = letters[ending.words[last_word] : end]
    last = READINGS[ending.readings[end - 1]]
    if last.body == "alef":
        return Qafia(letters[:end], word, "ا", "ا", ())  # موسی
    if rules.old_a_in_khv and _silent_vav(ending, vowel) and len(core) > 1:
        return Qafia(letters[:vowel] + core[1:], word, core[1:], core[1:], ())
    if rules.silent_h_is_alef and core == "ه" and last.body != "consonant":
        return Qafia(letters[: end - 1] + "ا", word, "ا", "ا", ())
    inflection = ending_of(word, rules.inflections)
    stem_core = core
    if inflection and len(inflection) >= len(core):
        stem_core = core_before(ending, letters, end - len(inflection))[0] + inflection
    # A vowel after the last letter, such as the ezafe, frees the short vowel before it.
    linked = last.ezafe or letters[end : end + 2] in ("اس", "ست")
    return Qafia(
        letters[:end], word, core, stem_core, vowel_chances(ending, vowel, end, linked), vowel
    )


def ending_of(word: str, endings: tuple[str, ...]) -> str:
    """The first of them that it has after a stem."""
    return next(filter(word[2:].endswith, endings), "")


def _silent_vav(ending: Ending, at: int) -> bool:
    return (
        ending.letters[at - 1 : at + 1] == "خو" and READINGS[ending.readings[at]].body == "silent"
    )


def vowel_chances(ending: Ending, at: int, end: int, linked: bool) -> tuple[float, ...]:
    chances = [byte / 255 for byte in ending.vowels[at * QUALITIES : (at + 1) * QUALITIES]]
    if VOWELLED >> ending.readings[at] & 1:
        return () if linked else (*chances, 0)
    if ending.letters[at] not in "وی" or (at == end - 1 and ending.letters[at] == "و"):
        return ()  # تو rhymes with او
    if LANGUAGES[ending.lang].phonemes.diphthongs_are_vowels:
        return (*chances, 0)
    # The meter cannot tell ī from ey, nor ū from ow, so only a typed mark makes it certain.
    diphthong = bool(VOWELLED >> ending.readings[at - 1] & 1)
    typed = max(ending.vowels[(at - 1) * QUALITIES : at * QUALITIES], default=0) == 255
    chance = (1.0 if typed else 0.9) if diphthong else 0.1
    return (chance, *[0.0] * (QUALITIES - 1), 1 - chance)


class RhymeWord(NamedTuple):
    """What another word must share with a rhyme word."""

    letters: str
    core: str  # from the last vowel on
    stem_core: str  # from the last vowel before an inflection
    vowel: int  # of the core; -1 where any will do


def rhyme_word(ending: Ending, stop: int) -> RhymeWord:
    """Of the word that ends at this offset in the text."""
    after = sum(at + letter.start >= stop for at, letters in ending.typed for letter in letters)
    qafia = qafia_of(ending, after, False)
    chances = qafia.vowels
    vowel = chances.index(max(chances)) if chances else -1
    return RhymeWord(qafia.letters[-len(qafia.word) :], qafia.core, qafia.stem_core, vowel)


def ends_in(ending: Ending, radif: str) -> Span | None:
    """Where a line ends in these letters, as whole words."""
    at = len(ending.letters) - len(radif)
    same = ending.letters.endswith(radif) and at > 0 and at in ending.words
    return ending.span(at, len(ending.letters)) if same else None
