"""What stands on a page, for any device to draw. Measures are in points, from the top left."""

from collections.abc import Iterator
from typing import NamedTuple

from poetstudio.documents.printing.shaping import Shape

INK, GREY, RED = "#000000", "#666666", "#8a1c1c"


class Word(NamedTuple):
    text: str  # as it was written, without the kashidas of its shape
    shape: Shape
    left: float
    size: float

    @property
    def right(self) -> float:
        return self.left + self.shape.width * self.size


class TextLine(NamedTuple):
    """All that shares a baseline, so that a couplet in two columns is copied as one line."""

    words: list[Word]  # from right to left
    baseline: float
    colour: str = INK


class Stroke(NamedTuple):
    points: tuple[tuple[float, float], ...]
    width: float  # with none, the figure is filled
    colour: str = INK


class Band(NamedTuple):
    """A strip across the page, which is never divided. Its parts are measured from its top."""

    height: float
    lines: tuple[TextLine, ...] = ()
    strokes: tuple[Stroke, ...] = ()
    leads_to: int | None = None  # the number of a page, from 1
    bookmark: str = ""
    footnotes: "tuple[Band, ...]" = ()  # their lines, for the foot of the page that it is on


class Page(NamedTuple):
    width: float
    height: float
    bands: list[tuple[float, Band]]  # each with its top
    colour: str = "#ffffff"

    def lines(self) -> Iterator[tuple[float, TextLine]]:
        """Each with its baseline on the page."""
        return ((top + line.baseline, line) for top, band in self.bands for line in band.lines)


def diamond(x: float, y: float, radius: float, colour: str) -> Stroke:
    return Stroke(((x - radius, y), (x, y - radius), (x + radius, y), (x, y + radius)), 0, colour)


def ornament(middle: float, size: float, colour: str) -> Band:
    """A diamond between two rules."""
    y = size
    rules = (
        Stroke(((middle + way * 0.6 * size, y), (middle + way * 3 * size, y)), size / 30, colour)
        for way in (-1, 1)
    )
    return Band(2 * size, strokes=(diamond(middle, y, 0.22 * size, colour), *rules))
