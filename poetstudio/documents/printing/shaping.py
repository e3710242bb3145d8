"""Words as glyphs of the bundled fonts. All measures are in ems, and y runs upwards."""

import re
import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import uharfbuzz as hb

from poetstudio import resources
from poetstudio.script.letters import Lang

NASKH, NASTALIQ = "Noto Naskh Arabic", "Noto Nastaliq Urdu"
FAMILIES = (NASKH, NASTALIQ, "Noto Serif", "Noto Serif Devanagari")

_ARABIC = "\u0600-\u06ff\u0750-\u077f\u08a0-\u08ff\ufb50-\ufdff\ufe70-\ufefc"
_OTHER_LETTER = rf"[^\W\d_{_ARABIC}]"
# What runs from the left within a line: words of another script, numbers, and folios like 12r.
_FROM_LEFT = (
    rf"[0-9]{{0,9}}{_OTHER_LETTER}(?:[^{_ARABIC}]*[^\W_{_ARABIC}])?[\u0300-\u036f\u0900-\u097f]*"
    r"|\d+(?:[.,:/٫٬]\d+)*"
)
_PIECES = re.compile(f"({_FROM_LEFT})")
_WORDS = re.compile(rf"(?:{_FROM_LEFT}|\S)+")
_HAS_ARABIC = re.compile(f"[{_ARABIC}]")
_HAS_OTHER_LETTER = re.compile(_OTHER_LETTER)

Segment = tuple[float, ...]  # two numbers move the pen, and six draw a curve


class Face(NamedTuple):
    """A font, and the language whose forms of letters and digits it is to use."""

    family: str
    lang: Lang

    @property
    def above(self) -> float:
        """From the top of a line's room to its baseline. Nastaliq words climb high."""
        return 1.6 if self.family == NASTALIQ else 1.25

    @property
    def pitch(self) -> float:
        return 2.45 if self.family == NASTALIQ else 1.95

    @property
    def space(self) -> float:
        return 0.2 if self.family == NASTALIQ else 0.26


class Glyph(NamedTuple):
    family: str
    number: int  # 0 where no font has the character
    x: float
    y: float


class Shape(NamedTuple):
    width: float
    glyphs: tuple[Glyph, ...]
    advances: tuple[float, ...]  # of each character, in the order of reading

    def __hash__(self) -> int:
        # Writers look a shape up at each use. Thousands of a book's words have the same width.
        return hash((self.advances, self.glyphs[:1]))


def face_for(lang: Lang, nastaliq: bool) -> Face:
    return Face(NASTALIQ if nastaliq else NASKH, lang)


def font_file(family: str) -> Path:
    return resources.FOLDER / "fonts" / f"{family.replace(' ', '')}-Regular.ttf"


def runs_from_left(text: str) -> bool:
    return not _HAS_ARABIC.search(text) and bool(_HAS_OTHER_LETTER.search(text))


def by_direction(text: str) -> list[str]:
    """In the order of reading, with each stretch of another script as a piece of its own."""
    pieces = [""]
    for piece in _PIECES.split(text):
        if runs_from_left(piece):
            pieces += [piece, ""]
        else:
            pieces[-1] += piece
    return list(filter(None, pieces))


def words_of(text: str) -> list[tuple[int, str]]:
    """Each with its offset. Words that run from the left stay together, as one."""
    if runs_from_left(text):
        return [(len(text) - len(text.lstrip()), text.strip())]
    return [(match.start(), match.group()) for match in _WORDS.finditer(text)]


@lru_cache(maxsize=50_000)
def shaped(word: str, face: Face) -> Shape:
    glyphs: list[Glyph] = []
    advances, x = [0.0] * len(word), 0.0
    for start, text, from_left in _pieces(word):
        family = family_for(text, face.family)
        buffer = hb.Buffer()
        buffer.add_codepoints([ord(" " if char.isspace() else char) for char in text])
        buffer.guess_segment_properties()
        buffer.direction, buffer.language = "ltr" if from_left else "rtl", face.lang
        hb.shape(font := _font(family), buffer)
        em = font.face.upem
        for info, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            glyphs.append(
                Glyph(family, info.codepoint, x + place.x_offset / em, place.y_offset / em)
            )
            advances[start + info.cluster] += place.x_advance / em
            x += place.x_advance / em
    return Shape(x, tuple(glyphs), tuple(advances))


@lru_cache(maxsize=50_000)
def as_seen(word: str) -> str:
    """Its characters from left to right, which is how a PDF holds text."""
    return "".join(text if from_left else text[::-1] for _, text, from_left in _pieces(word))


def family_for(text: str, wanted: str) -> str:
    """The wanted font, unless another can draw more of the text."""
    codes = set(map(ord, text))
    if codes <= _coverage(wanted):
        return wanted
    return min((wanted, *FAMILIES), key=lambda family: len(codes - _coverage(family)))


def lacking(text: str) -> set[str]:
    """The characters that no font can draw."""
    absent = (c for c in set(text) if not any(ord(c) in _coverage(f) for f in FAMILIES))
    return {char for char in absent if not char.isspace() and unicodedata.category(char) != "Cf"}


@cache
def outline(family: str, number: int) -> tuple[Segment, ...]:
    """A glyph's contours. A straight line is a curve whose handles lie on its end."""
    font, segments = _font(family), list[Segment]()

    def add(*values: float) -> None:
        segments.append(tuple(value / font.face.upem for value in values))

    pen = hb.DrawFuncs()  # with no function for quadratic curves, it makes them cubic
    pen.set_move_to_func(lambda x, y, _: add(x, y))
    pen.set_line_to_func(lambda x, y, _: add(x, y, x, y, x, y))
    pen.set_cubic_to_func(lambda *values: add(*values[:-1]))
    font.draw_glyph(number, pen, None)
    return tuple(segments)


def blank_font() -> bytes:
    """A TrueType font whose glyph 1 draws nothing."""
    wanted = hb.SubsetInput()
    wanted.unicode_set.add(ord(" "))
    wanted.sets(hb.SubsetInputSets.LAYOUT_FEATURE_TAG).clear()
    return bytes(hb.subset(_font(NASKH).face, wanted).blob.data)


def _pieces(word: str) -> list[tuple[int, str, bool]]:
    """From left to right: each one's offset, its text, and whether it runs from the left."""
    if runs_from_left(word):
        return [(0, word, True)]
    pieces, start = [], 0
    for at, text in enumerate(_PIECES.split(word)):
        pieces.append((start, text, at % 2 == 1))
        start += len(text)
    return [piece for piece in reversed(pieces) if piece[1]]


@cache
def _font(family: str) -> hb.Font:
    return hb.Font(hb.Face(font_file(family).read_bytes()))


@cache
def _coverage(family: str) -> frozenset[int]:
    return frozenset(_font(family).face.unicodes)
