"""A line as the language models see it: words in one spelling, without vowel marks."""

import re
from bisect import bisect_left
from functools import lru_cache
from typing import NamedTuple

from poetstudio.prosody.scansion import Ending
from poetstudio.script.languages import ORTHOGRAPHIES
from poetstudio.script.letters import (
    HAMZA,
    JOINED_WORD,
    WORD,
    ZWNJ,
    Lang,
    letters_of,
)

# Every vocabulary begins with these two.
LINE_END, UNKNOWN = 0, 1
SPECIAL = ("</s>", "<unk>")

Words = tuple[str, ...]

_WORD_OR_DIGITS = re.compile(rf"{JOINED_WORD.pattern}|\d+")


@lru_cache(maxsize=200_000)
def spelled(word: str, lang: Lang) -> str:
    """One match of JOINED_WORD, as the language usually prints it."""
    spelling = ORTHOGRAPHIES[lang]
    parts = (
        "".join(
            char
            + "".join(m for m in marks if m in spelling.printed_marks or (m, char) == (HAMZA, "ه"))
            for char, marks, _, _ in letters_of(part, lang)
        )
        for part in WORD.findall(word)
    )
    text = ZWNJ.join(filter(None, parts))
    return text.replace("ه" + HAMZA, spelling.heh_with_hamza).replace("ه", spelling.heh)


class ReadWord(NamedTuple):
    word: str
    readings: bytes  # of its letters
    start: int
    end: int


def words_read(ending: Ending | None) -> list[ReadWord]:
    """A scanned line's words, as the scanner read them."""
    if ending is None:
        return []
    offsets, firsts = [at for at, _ in ending.typed], [*ending.words, len(ending.letters)]
    found = []
    for match in _WORD_OR_DIGITS.finditer(ending.text):
        first, stop = (firsts[bisect_left(offsets, at)] for at in match.span())
        if first < stop:
            word = spelled(match.group(), ending.lang) or match.group()
            found.append(ReadWord(word, ending.readings[first:stop], *match.span()))
    return found


def is_stray_letter(word: str) -> bool:
    """A piece of a word that a typist has parted by a space."""
    return len(word) == 1 and word not in "وزآ"


def words_of(text: str, lang: Lang) -> list[str]:
    return [word for typed in JOINED_WORD.findall(text) if (word := spelled(typed, lang))]
