"""Short vowels by letter, which tell a word's readings apart."""

import re

from poetstudio.script.letters import DAMMA, FATHA, HALF_SPACES, KASRA, SUKUN, strip_vowels

_CODES = {FATHA: "a", KASRA: "e", DAMMA: "o"}
_NONE = "."
# Editors write a diphthong either way: مَی or مِی, نَو or نُو.
_DIPHTHONGS = {"ی": {"a", "e"}, "ي": {"a", "e"}, "ے": {"a", "e"}, "و": {"a", "o"}}
# The meter cannot tell mey, wine, from the prefix mī, but a prefix needs a finite verb after it.
_MI = re.compile(f"م[یيى](?=[{KASRA}{SUKUN}]|\\b)")
_BEFORE_VERB = re.compile(f"م[یيى]([ {HALF_SPACES}]+)(?!(?:ا|نی)?ست\\b)\\w+[میيدت]\\b")


def _is_letter(char: str) -> bool:
    return char.isalpha() and char != "\u0640"


def vowels_of(text: str) -> str:
    """A character for each letter: the vowel that is marked on it, or a dot."""
    codes: list[str] = []
    for char in text:
        if _is_letter(char):
            codes.append(_NONE)
        elif codes and char in _CODES:
            codes[-1] = _CODES[char]
    return "".join(codes)


def asks_for_reading(word: str) -> bool:
    """A mark on the last letter is the ezafe, which makes no other word of it."""
    return bool(vowels_of(word)[:-1].strip(_NONE))


def may_be_read(word: str, text: str, start: int, scanned: str) -> bool:
    """Whether what begins at `start` has the word's marked vowels, for all that is known.

    `scanned` has the vowels of the whole text, or is empty. Then only typed marks tell.
    """
    typed, first = vowels_of(text), len(vowels_of(text[:start]))
    whole = len(scanned) == len(typed)
    if _MI.match(text, start):
        verb = text[start + 2 : start + 3] != KASRA and _BEFORE_VERB.match(
            strip_vowels(text[start:])
        )
        if not verb and not text[start + 2 :].startswith(tuple(HALF_SPACES)):
            return may_be_read(word, f"م{KASRA}ی", 0, "")
        if verb and not whole and " " not in verb[1]:
            return False
    following = list(filter(_is_letter, word))[1:]
    read = scanned if whole else typed
    theirs = [own if mark == _NONE else mark for mark, own in zip(typed, read, strict=True)][first:]
    return all(
        wanted in (_NONE, found)
        or (found == _NONE and not whole)
        or {wanted, found} == _DIPHTHONGS.get(letter)
        for wanted, found, letter in zip(vowels_of(word), theirs, following, strict=False)
    )
