"""A poem's heading, verse and prose, as bands to be stacked on pages."""

from collections.abc import Iterator
from math import cos, pi, sin
from typing import NamedTuple

from poetstudio.documents.poem import Position
from poetstudio.documents.printing.arrangement import Arrangement, indent_of, is_verse
from poetstudio.documents.printing.lines import centred, justified, natural, width_of, wrapped
from poetstudio.documents.printing.page import GREY, INK, RED, Band, Stroke, TextLine, Word
from poetstudio.documents.printing.shaping import Face, runs_from_left, words_of
from poetstudio.documents.typesetting import Sheet, Verse, for_display

SMALL = 0.8  # of the verse's size, for bylines and remarks
FOOTNOTE = 0.75
CLOSE = 0.9  # of a line's pitch, in footnotes
LARGE = 1.2  # for titles
STANZA_GAP, COUPLET_GAP = 0.55, 0.3  # of a line's pitch

_PROSE_MARK = "٭"  # of a paragraph's footnote, as it has no number
_MARKS_ROOM = 0.7  # ems under a line
_MARKS_APART = 0.5  # ems
_CUP = tuple((0.17 * cos(pi * at / 6), 0.22 * sin(pi * at / 6) - 0.1) for at in range(7))
_SIGNS = {"u": _CUP, "-": ((-0.19, 0.0), (0.19, 0.0)), "|": ((0.0, -0.25), (0.0, 0.25))}


class Frame(NamedTuple):
    """The width that text may take, and its colours."""

    left: float
    right: float
    ink: str = INK
    quiet: str = GREY

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2


def heading(text: str, face: Face, size: float, frame: Frame, colour: str) -> Iterator[Band]:
    for line in wrapped(for_display(text), face, frame.width / size):
        words = centred(line, face, _fitting(line, face, size, frame), frame.middle)
        yield Band(face.pitch * size, (TextLine(words, face.above * size, colour),))


def stanzas(sheet: Sheet, plan: Arrangement, frame: Frame) -> list[list[Band]]:
    """Each but the last ends with the room that parts it from the next."""
    found: list[list[Band]] = [[]]
    for at, row in enumerate(sheet.rows):
        if at in sheet.stanzas and found[-1]:
            found[-1].append(Band(STANZA_GAP * plan.face.pitch * plan.size))
            found.append([])
        first = len(found[-1])
        if not all(map(is_verse, row)):
            found[-1] += (band for verse in row for band in _prose(verse, plan, frame))
        elif len(row) == 2:
            found[-1].append(_couplet(row, plan, frame, spaced=not sheet.stanzas))
        else:
            found[-1].append(_line([(row[0], frame.middle + plan.measure / 2)], plan, frame, 0))
        if found[-1][first:] and (row[0].number or row[0].footnote):
            found[-1][first] = _numbered(found[-1][first], row[0], plan, frame)
    return found


def _numbered(band: Band, verse: Verse, plan: Arrangement, frame: Frame) -> Band:
    """The number stands clear of the verse, on its right, and also heads its footnote."""
    size, mark = FOOTNOTE * plan.size, verse.number or _PROSE_MARK
    left = frame.middle + plan.span / 2 if is_verse(verse) else frame.right
    right = left + 0.7 * plan.size + width_of(mark, plan.face) * size
    number = TextLine(
        natural(mark, plan.face, size, right), plan.face.above * plan.size, frame.quiet
    )
    footnotes = hanging(mark, verse.footnote, plan.face, size, frame, 1.8) if verse.footnote else ()
    return band._replace(lines=(*band.lines, number), footnotes=tuple(footnotes))


def hanging(
    head: str, text: str, face: Face, size: float, frame: Frame, indent: float
) -> Iterator[Band]:
    """A paragraph that is indented by so many ems, with `head` beside its first line."""
    right = frame.right - max(indent, width_of(head, face) + 0.6) * size
    inner = frame._replace(right=max(right, frame.middle))
    heads: tuple[TextLine, ...] = (
        TextLine(natural(head, face, size, frame.right), face.above * size, RED),
    )
    for line in list(wrapped(for_display(text), face, inner.width / size)) or [""]:
        words = natural(line, face, _fitting(line, face, size, inner), inner.right)
        yield Band(CLOSE * face.pitch * size, (*heads, TextLine(words, face.above * size)))
        heads = ()


def _couplet(row: tuple[Verse, ...], plan: Arrangement, frame: Frame, spaced: bool) -> Band:
    rights = frame.middle + plan.span / 2, frame.middle - plan.span / 2 + plan.measure
    first, second = zip(row, rights, strict=True)
    if plan.layout == "columns":
        return _line([first, second], plan, frame, 0)
    upper = _line([first], plan, frame, 0)
    lower = _line([second], plan, frame, upper.height)
    gap = COUPLET_GAP * plan.face.pitch * plan.size if spaced and plan.layout == "stacked" else 0
    height = upper.height + lower.height + gap
    return Band(height, upper.lines + lower.lines, upper.strokes + lower.strokes)


def _line(verses: list[tuple[Verse, float]], plan: Arrangement, frame: Frame, top: float) -> Band:
    """Of hemistichs side by side, each with the right of its column."""
    face, words, strokes = plan.face, list[Word](), list[Stroke]()
    height = face.pitch * plan.size
    for verse, right in verses:
        size = plan.size_of(verse)
        if plan.is_justified(verse):
            own = justified(verse.shown, face, size, right, plan.measure, not verse.scansion)
        elif plan.free and runs_from_left(verse.shown):
            ems = indent_of(verse) + width_of(verse.shown, face)
            own = natural(verse.shown, face, size, right - plan.measure + ems * size)
        elif plan.free:
            own = natural(verse.shown, face, size, right - indent_of(verse) * size)
        else:
            own = centred(verse.shown, face, size, right - plan.measure / 2)
        words += own
        strokes += _marks(verse, own, top + height + 0.25 * plan.size, frame.quiet)
    line = TextLine(words, top + face.above * plan.size, frame.ink)
    return Band(height + bool(strokes) * _MARKS_ROOM * plan.size, (line,), tuple(strokes))


def _marks(verse: Verse, words: list[Word], y: float, colour: str) -> Iterator[Stroke]:
    """A cup or a dash under each syllable, and a bar between feet."""
    if not (verse.scansion and words) or runs_from_left(verse.shown):
        return
    size = words[0].size
    edges: dict[int, tuple[float, float]] = {}  # the right and left of each character
    for (start, _), word in zip(words_of(verse.shown), words, strict=True):
        x = word.right
        for at, advance in enumerate(word.shape.advances, start):
            edges[at] = x, x - advance * size
            x -= advance * size
    x, foot = words[0].right + _MARKS_APART * size, 0
    for syllable in verse.scansion.syllables:
        own = [edges[at] for at in range(syllable.start, syllable.end) if at in edges]
        middle = (own[0][0] + own[-1][1]) / 2 if own else x
        middle += (len(syllable.weight) - 1) * _MARKS_APART * size / 2
        for at, weight in enumerate(syllable.weight):
            before, x = x, min(middle, x - _MARKS_APART * size)
            yield _sign(weight, x, y, size, colour)
            if syllable.feet[at:] and syllable.feet[at] != foot:
                foot = syllable.feet[at]
                yield _sign("|", (before + x) / 2, y, size, colour)


def _sign(name: str, x: float, y: float, size: float, colour: str) -> Stroke:
    points = tuple((x + across * size, y + down * size) for across, down in _SIGNS[name])
    return Stroke(points, size / (40 if name == "|" else 20), colour)


def _prose(verse: Verse, plan: Arrangement, frame: Frame) -> Iterator[Band]:
    face = plan.face
    if verse.position is Position.COMMENT:
        yield from heading(verse.text, face, SMALL * plan.size, frame, frame.quiet)
        return
    for paragraph in verse.shown.splitlines():
        lines = list(wrapped(paragraph, face, frame.width / plan.size))
        for number, line in enumerate(lines, 1):
            size = _fitting(line, face, plan.size, frame)
            if runs_from_left(line):
                words = natural(line, face, size, frame.left + width_of(line, face) * size)
            elif number < len(lines):
                words = justified(line, face, size, frame.right, frame.width, kashidas=False)
            else:
                words = natural(line, face, size, frame.right)
            text = TextLine(words, face.above * plan.size, frame.ink)
            yield Band(face.pitch * plan.size, (text,))


def _fitting(line: str, face: Face, size: float, frame: Frame) -> float:
    return min(size, frame.width / max(width_of(line, face), 1))
