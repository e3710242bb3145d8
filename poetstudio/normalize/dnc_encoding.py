"""What the DNC reads and writes, as numbers. Its trainer and its user share this."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poetstudio.normalize.grammar import TextLang, fold
from poetstudio.normalize.languages import LANGUAGES

Ints = NDArray[np.int64]

SIDE = 3  # tokens
SIGHT = 8  # characters that one step sees
CHARACTERS = 512
_ASCII, _ARABIC = 128, range(0x600, 0x700)
LONGEST_SPAN = 32  # characters; the rest of a span is not read
_ROUNDED_TO = 4  # so that spans of about one length can be read together

# A step has a role as well as characters. While answering, the role is the last symbol written.
_MARKS = ["[end]", "[unknown]", "[blank]", "[context]", "[character]", "[/norm]"]
_MARKS += [f"[{mark} {lang}]" for mark in ("norm", "answer") for lang in LANGUAGES]
END, UNKNOWN, _BLANK, _CONTEXT, _CHARACTER, _CLOSE, _OPEN = range(7)
_ANSWER = _OPEN + len(LANGUAGES)
_GLUE = "‿"  # after a letter of a word that has no symbol of its own, but not after its last


class DncInput(NamedTuple):
    lang: TextLang
    before: tuple[str, ...]
    span: str
    after: tuple[str, ...]

    @classmethod
    def around(cls, texts: Sequence[str], at: int, lang: TextLang) -> "DncInput":
        before, after = texts[max(at - SIDE, 0) : at], texts[at + 1 : at + 1 + SIDE]
        return cls(lang, tuple(before), texts[at], tuple(after))

    def steps(self) -> Ints:
        """[step, role and characters]. The last step asks for the answer.

        A neighbour takes one step. The span takes one for each character, which also shows the
        next few, so that a digit's place value can be seen.
        """
        span, lang = self.span[:LONGEST_SPAN], LANGUAGES.index(self.lang)
        before = ("",) * (SIDE - len(self.before)) + self.before
        after = self.after + ("",) * (SIDE - len(self.after))
        steps = [
            *[(_BLANK, "")] * (-len(span) % _ROUNDED_TO),
            *((_CONTEXT, text) for text in before),
            (_OPEN + lang, span),
            *((_CHARACTER, span[at:]) for at in range(len(span))),
            (_CLOSE, ""),
            *((_CONTEXT, text) for text in after),
            (_ANSWER + lang, span),
        ]
        return np.array([(role, *_codes(text[:SIGHT])) for role, text in steps], dtype=np.int64)


@lru_cache(maxsize=50_000)
def _codes(text: str) -> tuple[int, ...]:
    return tuple(map(_code, fold(text).ljust(SIGHT, "\0")))


def _code(char: str) -> int:
    """ASCII and the Arabic block have a code each. Other characters share the rest."""
    point = ord(char)
    if point < _ASCII:
        return point
    if point in _ARABIC:
        return _ASCII + point - _ARABIC.start
    own = _ASCII + len(_ARABIC)
    return own + point % (CHARACTERS - own)


class Symbols:
    """The words that the DNC can write. It spells any other."""

    def __init__(self, names: list[str]) -> None:
        self.names = names
        self._ids = {name: at for at, name in enumerate(names)}

    @classmethod
    def of(cls, words: Sequence[str]) -> "Symbols":
        letters = [chr(point) for point in range(ord("a"), ord("z") + 1)]
        return cls(list(dict.fromkeys([*_MARKS, *letters, *(c + _GLUE for c in letters), *words])))

    def encode(self, words: Sequence[str]) -> list[int]:
        names = [
            name
            for word in words
            for name in (
                [word] if word in self._ids else [*(c + _GLUE for c in word[:-1]), word[-1]]
            )
        ]
        return [*(self._ids.get(name, UNKNOWN) for name in names), END]

    def decode(self, ids: list[int]) -> list[str]:
        ids = ids[: ids.index(END)] if END in ids else ids
        return " ".join(self.names[at] for at in ids).replace(_GLUE + " ", "").split()
