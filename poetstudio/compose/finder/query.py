"""What the word finder is asked, and what it answers. Importing this loads no model."""

import re
from typing import NamedTuple

from poetstudio.script.letters import JOINED_WORD, Lang
from poetstudio.script.scripts import WORDS, script_of

_PLACEHOLDER = re.compile("_+")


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
    lang: Lang
    line: str | None = None  # the hemistich with this word in its gap


def wanted_gap(text: str, start: int, end: int, query: WordQuery) -> tuple[int, int] | None:
    """The place that a caret or a selection points at: whole words, a placeholder or a space.

    With a query of its own, a caret that only touches a word points at none.
    """
    for match in _PLACEHOLDER.finditer(text):
        if match.start() <= start and end <= match.end():
            return match.span()
    spans = word_spans(text)
    if start < end:
        touched = [(a, b) for a, b in spans if a < end and start < b]
        return (touched[0][0], touched[-1][1]) if touched else (start, end)
    word = next(((a, b) for a, b in spans if a <= start <= b), None)
    if word and "".join(query).strip():
        return placeholder_in(text)
    return placeholder_in(text) or word or (start, start)


def placeholder_in(text: str) -> tuple[int, int] | None:
    return match.span() if (match := _PLACEHOLDER.search(text)) else None


def word_spans(text: str) -> list[tuple[int, int]]:
    """In any script. A half-space does not part a word."""
    script = script_of(text) or "arabic"
    pattern = JOINED_WORD if script == "arabic" else WORDS[script]
    return [match.span() for match in pattern.finditer(text)]
