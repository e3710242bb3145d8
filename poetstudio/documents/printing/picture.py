"""A couplet or a poem on a card, to be sent as a picture. Its measures are pixels."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from poetstudio.documents.printing.arrangement import arrange
from poetstudio.documents.printing.bands import LARGE, SMALL, Frame, heading, stanzas
from poetstudio.documents.printing.page import Band, Page, Stroke, diamond, ornament
from poetstudio.documents.typesetting import Look, Sheet, Style
from poetstudio.errors import InputError
from poetstudio.translation import tr

MOST_LINES = 120

_SIDE, _MARGIN = 1440, 170
_MOST_STACKED = 16  # lines; more would make a strip
_TALLEST = 24_000


class _Colours(NamedTuple):
    paper: str
    ink: str
    accent: str
    framed: bool = True


_LOOKS: dict[Look, _Colours] = {
    "paper": _Colours("#f7efdd", "#2b2118", "#9a3324"),
    "plain": _Colours("#ffffff", "#161616", "#6b6b6b", framed=False),
    "night": _Colours("#131c33", "#f3ead3", "#d1ab5f"),
    "tile": _Colours("#0e5a62", "#fbf6e8", "#f0cf86"),
}


def picture(sheets: Sequence[Sheet], style: Style) -> Page:
    """A square, or as much taller as the verse needs."""
    lines = sum(len(row) for sheet in sheets for row in sheet.rows)
    if lines > MOST_LINES:
        raise _too_long()
    colours = _LOOKS[style.look]
    frame = Frame(_MARGIN, _SIDE - _MARGIN, colours.ink, colours.accent)
    bands: list[Band] = []
    for sheet in sheets:
        bands += [Band(60)] if bands else []
        bands += _poem(sheet, style, frame, lines)
    filled = sum(band.height for band in bands)
    height = max(_SIDE, round(filled) + 2 * _MARGIN)
    if height > _TALLEST:
        raise _too_long()
    border = tuple(_border(height, colours.accent)) if colours.framed else ()
    placed, y = [(0.0, Band(height, strokes=border))], (height - filled) / 2
    for band in bands:
        placed.append((y, band))
        y += band.height
    return Page(_SIDE, height, placed, colours.paper)


def _poem(sheet: Sheet, style: Style, frame: Frame, lines: int) -> Iterator[Band]:
    layout = style.layout
    if layout == "auto":
        layout = "stacked" if lines <= _MOST_STACKED else "columns"
    plan = arrange(sheet, frame.width, 84 if lines <= 4 else 54, layout)
    size = min(max(plan.size, 40), 54)
    if sheet.title:
        yield from heading(sheet.title, plan.face, LARGE * size, frame, frame.quiet)
        yield Band(0.5 * size)
    yield from chain(*stanzas(sheet, plan, frame))
    if sheet.poet:  # a picture is signed at its foot
        yield ornament(frame.middle, 0.8 * size, frame.quiet)
        yield from heading(sheet.poet, plan.face, SMALL * size, frame, frame.quiet)


def _border(height: int, colour: str) -> Iterator[Stroke]:
    """The double rule of a manuscript's page."""
    for inset, width in ((56, 4.0), (72, 1.5)):
        right, bottom = _SIDE - inset, height - inset
        corners = (inset, inset), (right, inset), (right, bottom), (inset, bottom)
        yield Stroke((*corners, *corners[:2]), width, colour)
    for x in (100, _SIDE - 100):
        yield from (diamond(x, y, 10, colour) for y in (100, height - 100))


def _too_long() -> InputError:
    return InputError(
        tr(
            "A picture holds at most {} lines. Choose a poem or a couplet, or make a PDF.",
            MOST_LINES,
        )
    )
