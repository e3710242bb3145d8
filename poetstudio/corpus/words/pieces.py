"""A line's words, and the pieces into which half-spaces part them."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from poetstudio.script.letters import HALF_SPACES, ZWNJ
from poetstudio.script.search import search_key, squeezed

_INSIDE = f"\\w\u0610-\u061a\u064b-\u065f\u0670\u06d6-\u06ed\u200d-\u200f\u2060\ufeff{HALF_SPACES}"
# Unlike the scanner's words, these run over half-spaces: می‌کند is one. So is «خانه ی».
WRITTEN_WORD = re.compile(f"[{_INSIDE}]+(?:(?<=[هہ]) [یي]\u0650?(?![{_INSIDE}]))?")
_BETWEEN_HALF_SPACES = re.compile(f"[^{HALF_SPACES}]+")


class Piece(NamedTuple):
    """What a search takes for a word."""

    start: int
    end: int
    key: str


@lru_cache(maxsize=50_000)
def pieces_of(word: str) -> tuple[Piece, ...]:
    """Of one match of WRITTEN_WORD. A half-space that cannot be seen parts nothing."""
    pieces: list[Piece] = []
    for match in _BETWEEN_HALF_SPACES.finditer(word):
        if not (key := squeezed(match[0])):
            continue
        if pieces and " " not in (joined := search_key(pieces[-1].key + ZWNJ + key)):
            pieces[-1] = Piece(pieces[-1].start, match.end(), joined)
        else:
            pieces.append(Piece(*match.span(), key))
    return tuple(pieces)


def pieces_in(text: str) -> list[Piece]:
    return [
        Piece(word.start() + start, word.start() + end, key)
        for word in WRITTEN_WORD.finditer(text)
        for start, end, key in pieces_of(word[0])
    ]


# Each keeps the number of words, so that they can still be told in the text.
_JOININGS = [
    (re.compile(pattern), joined)
    for pattern, joined in (
        (r" است\b", " ست"),
        (r"(?<=[دت])ه(?= ست\b)|(?<=\w[دت])ها?(?=ست\b)", ""),  # افتاده است, افتادست
        (r"\bتست\b", "توست"),
        (r"\bبه ", "ب "),
        (r"\b(از|ز|در|بر|اندر) ا(?=ین\b|و\b)", r"\1 "),
    )
]


def as_if_joined(keys: Sequence[str]) -> list[str]:
    """Each less the letters that go when the words are written as one."""
    text = "".join(f" {key}" for key in keys)
    for pattern, joined in _JOININGS:
        text = pattern.sub(joined, text)
    return text.split(" ")[1:]
