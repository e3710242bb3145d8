"""How one poem's lines share the width of a page. PDF, paper, pictures and Word all follow it."""

from statistics import median
from typing import NamedTuple

from poetstudio.documents.printing.lines import width_of
from poetstudio.documents.printing.shaping import Face, face_for, runs_from_left
from poetstudio.documents.typesetting import Layout, Sheet, Verse

GUTTER = 2.2  # ems between the columns

_LEAST_SCALE = 0.85  # of the type, to which a poem is shrunk to keep its two columns
_LEAST_STAGGER = 0.2  # of the page's width
_MOST_STAGGER = 0.6  # of a hemistich's
_SHORTEST_JUSTIFIED = 0.5  # of the measure; a shorter line would fall apart
_LONGEST_MEASURED = 1.6  # of the usual line; a longer one would pull all the others apart
_SLACK = 0.3  # ems
_INDENTS = {" ": 0.5, "\t": 2.0, "\xa0": 0.5}  # ems
_DEEPEST_INDENT = 20  # ems
_LONGEST_VERSE = 500  # characters; a longer line is set as prose


class Arrangement(NamedTuple):
    face: Face
    layout: Layout  # never "auto"
    size: float  # of the type, in points
    measure: float  # the width of a hemistich, in points
    span: float  # of a couplet
    free: bool  # whether lines keep their own widths and indents

    def is_justified(self, verse: Verse) -> bool:
        width = width_of(verse.shown, self.face) * self.size
        is_loose = self.free or runs_from_left(verse.shown)
        return not is_loose and width >= _SHORTEST_JUSTIFIED * self.measure

    def size_of(self, verse: Verse) -> float:
        """A line that is too long is set smaller, for a hemistich never wraps."""
        ems = width_of(verse.shown, self.face) + (indent_of(verse) if self.free else 0)
        return min(self.size, self.measure / ems) if ems else self.size


def is_verse(verse: Verse) -> bool:
    return verse.position.is_verse and len(verse.text) <= _LONGEST_VERSE


def indent_of(verse: Verse) -> float:
    """In ems."""
    return min(sum(_INDENTS.get(char, 0) for char in verse.indent), _DEEPEST_INDENT)


def arrange(sheet: Sheet, width: float, size: float, layout: Layout) -> Arrangement:
    face = face_for(sheet.lang, sheet.nastaliq)
    verses = [verse for row in sheet.rows for verse in row if is_verse(verse)]
    widths = [width_of(v.shown, face) + sheet.free * indent_of(v) for v in verses if v.text.strip()]
    if widths and not sheet.free:
        longest = _LONGEST_MEASURED * median(widths)
        in_bounds = [each for each in widths if each <= longest]
        # A mostazad's long lines are no strays, though half of its lines are short.
        widths = in_bounds if len(in_bounds) >= 0.75 * len(widths) else widths
    ems = max(widths, default=1) + _SLACK
    in_columns = min(size, width / (2 * ems + GUTTER))
    has_couplets = any(len(row) == 2 for row in sheet.rows)
    if not has_couplets or runs_from_left(sheet.first_line):
        layout = "stacked"
    elif layout == "auto" and in_columns >= _LEAST_SCALE * size:
        layout = "columns"
    elif layout == "auto":
        layout = "staggered" if ems * size <= (1 - _LEAST_STAGGER) * width else "stacked"
    if layout == "columns":
        measure = ems * in_columns
        span = 2 * measure + GUTTER * in_columns
        return Arrangement(face, layout, in_columns, measure, span, sheet.free)
    room = (1 - _LEAST_STAGGER) * width if layout == "staggered" else width
    # In free verse one long line is set smaller by itself, and not the whole poem with it.
    size = max(min(size, room / ems), _LEAST_SCALE * size if sheet.free else 0)
    measure = min(ems * size, room)
    span = min(width, (1 + _MOST_STAGGER) * measure) if layout == "staggered" else measure
    return Arrangement(face, layout, size, measure, span, sheet.free)
