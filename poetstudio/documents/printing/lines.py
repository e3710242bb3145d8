"""One line of words: as wide as it falls, or justified with kashidas and spaces."""

import re
from collections.abc import Iterator
from functools import lru_cache

from poetstudio.documents.printing.page import Word
from poetstudio.documents.printing.shaping import NASKH, Face, shaped, words_of

_KASHIDA = "\u0640"
_MOST_KASHIDAS = 4  # in one word
_KASHIDAS_SHARE = 0.8  # of the room to fill; the spaces take the rest
# A letter that joins the next, with its marks. Scribes do not draw out lam, nor kaf before a
# tall letter, nor any letter before a last yeh.
_STRETCHABLE = re.compile(
    "(?:[بپتٹثجچحخسشصضطظعغفقمنهیيئ]|[کكگ](?![\u064b-\u0652]*[ال]))[\u064b-\u0652]*"
    "(?=[ابپتٹثجچحخدڈذرڑزژسشصضطظعغفقکكگلمنںوهہ]|[یي][\u064b-\u0652]*[\u0621-\u064aپچژکگ])"
)


def sum_of_words(text: str, face: Face) -> float:
    """Their widths in ems, without the spaces."""
    return sum(shaped(word, face).width for _, word in words_of(text))


@lru_cache(maxsize=4096)
def width_of(text: str, face: Face) -> float:
    """In ems."""
    return sum_of_words(text, face) + face.space * max(len(words_of(text)) - 1, 0)


def natural(text: str, face: Face, size: float, right: float) -> list[Word]:
    words = [word for _, word in words_of(text)]
    return _placed(words, words, face, size, right, face.space)


def centred(text: str, face: Face, size: float, middle: float) -> list[Word]:
    return natural(text, face, size, middle + width_of(text, face) * size / 2)


def justified(
    text: str, face: Face, size: float, right: float, width: float, kashidas: bool = True
) -> list[Word]:
    """Only Naskh takes kashidas: the Nastaliq font would break its slope for them."""
    drawn = words = [word for _, word in words_of(text)]
    if len(words) < 2:
        return natural(text, face, size, right)
    if kashidas and face.family == NASKH:
        room = width / size - width_of(text, face)
        drawn = _drawn_out(words, int(_KASHIDAS_SHARE * room / shaped(_KASHIDA, face).width))
    space = (width / size - sum(shaped(word, face).width for word in drawn)) / (len(words) - 1)
    return _placed(words, drawn, face, size, right, space)


def wrapped(text: str, face: Face, ems: float) -> Iterator[str]:
    """Prose, in lines of at most this width. A word that is wider has a line to itself."""
    line: list[str] = []
    taken = 0.0
    for word in text.split():
        width = shaped(word, face).width
        if line and taken + width > ems:
            yield " ".join(line)
            line, taken = [], 0.0
        line.append(word)
        taken += width + face.space
    if line:
        yield " ".join(line)


def elided(text: str, face: Face, ems: float) -> str:
    if width_of(text, face) <= ems:
        return text
    return next(wrapped(text, face, ems - 1), "") + "…"


def _placed(
    words: list[str], drawn: list[str], face: Face, size: float, right: float, space: float
) -> list[Word]:
    placed = []
    for word, letters in zip(words, drawn, strict=True):
        shape = shaped(letters, face)
        placed.append(Word(word, shape, right - shape.width * size, size))
        right -= (shape.width + space) * size
    return placed


def _drawn_out(words: list[str], kashidas: int) -> list[str]:
    """They are shared among the words, from the line's end."""
    places = [at for at in reversed(range(len(words))) if _joint(words[at])]
    drawn = list(words)
    for turn, at in enumerate(places):
        count = min(_MOST_KASHIDAS, kashidas // len(places) + (turn < kashidas % len(places)))
        joint = _joint(words[at])
        drawn[at] = words[at][:joint] + _KASHIDA * max(count, 0) + words[at][joint:]
    return drawn


@lru_cache(maxsize=50_000)
def _joint(word: str) -> int:
    """Where a word is best drawn out: at its last joint. 0 if nowhere."""
    if "لله" in word or "للہ" in word or _KASHIDA in word:
        return 0
    return max((match.end() for match in _STRETCHABLE.finditer(word)), default=0)
