"""What the word finder is asked, and what it answers. Importing this loads no model."""

import re
from typing import NamedTuple

from poetstudio.compose.words import WRITTEN_WORD
from poetstudio.script.scripts import WORDS, script_of

_PLACEHOLDER = re.compile(r"[_…]+|\.{2,}|[?؟]{2,}")


class WordQuery(NamedTuple):
    """Any of them may be empty."""

    like: str = ""  # words of the language, or of English
    rhyme: str = ""
    pattern: str = ""  # weights in any usual notation; x is either


class FoundWord(NamedTuple):
    word: str
    phonemes: str
    pattern: str
    vowelled: str
    gloss: str
    line: str | None = None  # the hemistich with this word in its gap


def gap_at(text: str, start: int, end: int) -> tuple[int, int]:
    """What a caret or a selection points at: whole words, a placeholder, or a place between two."""
    for match in _PLACEHOLDER.finditer(text):
        if match.start() <= start and end <= match.end():
            return match.span()
    touched = [(a, b) for a, b in word_spans(text) if (a < end and start < b) or start == end == b]
    return (touched[0][0], touched[-1][1]) if touched else (start, start)


def placeholder_in(text: str) -> tuple[int, int] | None:
    return match.span() if (match := _PLACEHOLDER.search(text)) else None


def word_spans(text: str) -> list[tuple[int, int]]:
    """In any script. A half-space does not part a word."""
    pattern = WORDS.get(script_of(text) or "arabic", WRITTEN_WORD)
    return [match.span() for match in pattern.finditer(text)]
