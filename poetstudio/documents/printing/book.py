"""Poems on numbered pages; for a book, with a title page, contents and an index of first lines."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, takewhile
from typing import NamedTuple

from poetstudio.documents.poem import Witness
from poetstudio.documents.printing.arrangement import arrange
from poetstudio.documents.printing.bands import LARGE, SMALL, Frame, hanging, heading, stanzas
from poetstudio.documents.printing.lines import centred, elided, natural, width_of
from poetstudio.documents.printing.page import (
    GREY,
    INK,
    RED,
    Band,
    Page,
    Stroke,
    TextLine,
    ornament,
)
from poetstudio.documents.printing.shaping import Face, face_for, runs_from_left
from poetstudio.documents.typesetting import Cover, Sheet, Style, for_display
from poetstudio.documents.witnesses.apparatus import WORDING, cited
from poetstudio.script.letters import ALPHABET, Lang
from poetstudio.script.search import rhyme_key
from poetstudio.translation import in_digits

# A book speaks the language of its poems, whatever the interface's.
CONTENTS: dict[Lang, str] = {"fa": "فهرست", "ur": "فہرست"}
INDEX: dict[Lang, str] = {"fa": "فهرست الفبایی مصراع‌های نخست", "ur": "پہلے مصرعوں کا اشاریہ"}
LISTS = 0.9  # of the verse's size

_ORDER = str.maketrans({letter: chr(0x600 + at) for at, letter in enumerate(ALPHABET)})
_MOST_LEFT_EMPTY = 0.4  # of a page, so that a poem or a stanza need not be divided
_LONGEST_ENTRY = 200  # characters


class Entry(NamedTuple):
    """A line of the contents or the index."""

    text: str
    poem: int  # from 0


def digits(number: int) -> str:
    return in_digits(str(number), "fa")


def book_face(sheets: Sequence[Sheet]) -> Face:
    """That of most of its poems."""
    faces = [face_for(sheet.lang, sheet.nastaliq) for sheet in sheets]
    return max(dict.fromkeys(faces), key=faces.count)


def headed(sheets: Sequence[Sheet], names: Cover) -> list[Sheet]:
    """For what is no book: the title and the poet stand over the first poem."""
    first, *others = sheets
    if names.poet:
        first = first._replace(poet=names.poet, byline=names.poet)
    return [first._replace(title=names.title or first.title), *others]


def in_book(sheets: Iterable[Sheet], cover: Cover) -> list[Sheet]:
    """A poem with no title gets its number, and a byline is not repeated."""
    found, byline = [], cover.poet
    for number, sheet in enumerate(sheets, 1):
        is_said = sheet.byline == byline or (cover.poet and sheet.poet == cover.poet)
        byline = sheet.byline
        title = sheet.title or digits(number)
        found.append(sheet._replace(title=title, byline="" if is_said else byline))
    return found


def contents(sheets: Sequence[Sheet]) -> list[Entry]:
    """Of sheets that are `in_book`. A number alone tells nothing, so the first line follows it."""
    return [
        Entry(_short(f"{s.title}. {s.first_line}" if s.title.isdecimal() else s.title), at)
        for at, s in enumerate(sheets)
    ]


def index(sheets: Sequence[Sheet]) -> list[Entry]:
    def key(entry: Entry) -> list[str]:
        lang = sheets[entry.poem].lang
        return [rhyme_key(word, lang).translate(_ORDER) for word in entry.text.split()]

    entries = (Entry(_short(sheet.first_line), at) for at, sheet in enumerate(sheets))
    return sorted((entry for entry in entries if entry.text), key=key)


def sigla(witnesses: Iterable[Witness]) -> list[tuple[str, str]]:
    """Each siglum once, with its description and date. The editor's signs come last."""
    bases = {wording.base for wording in WORDING.values()}

    def rank(witness: Witness) -> tuple[bool, bool]:
        return witness.siglum not in bases, not any(map(str.isalnum, witness.siglum))

    def about(witness: Witness) -> str:
        comma = ", " if runs_from_left("".join(witness[1:])) else "، "
        return " ".join(comma.join(filter(None, witness[1:])).split())

    return [(cited(own.siglum), about(own)) for own in sorted(dict.fromkeys(witnesses), key=rank)]


def pages(sheets: Iterable[Sheet], style: Style, cover: Cover | None = None) -> Iterator[Page]:
    """With a cover they make a book. One page alone has no number."""
    if cover:
        yield from Book(sheets, style, cover).pages
        return
    flow = _Flow(style, 1)
    face, witnesses = face_for("fa", False), list[Witness]()
    for at, sheet in enumerate(sheets):
        face = face_for(sheet.lang, sheet.nastaliq)
        flow.add_poem(sheet, parted=at > 0 and not (sheet.title or sheet.byline))
        witnesses += sheet.witnesses
        yield from flow.take_full(face)
    flow.add_sigla(witnesses, face, SMALL)
    yield from flow.finish(face, numbered=flow.number > 1)


class Book:
    def __init__(self, sheets: Iterable[Sheet], style: Style, cover: Cover) -> None:
        self.sheets = in_book(sheets, cover)
        self.face, self._style = book_face(self.sheets), style
        self.starts = [1] * len(self.sheets)  # the page of each poem
        front = [_title_page(cover, self.face, style)] if any(cover) else []
        flow = _Flow(style, len(front) + 1)
        flow.add_sigla([own for sheet in self.sheets for own in sheet.witnesses], self.face, LISTS)
        front += flow.finish(self.face)
        listing = CONTENTS[self.face.lang], contents(self.sheets), len(front) + 1
        # An entry takes one line whatever its number, so a first setting counts their pages.
        flow = _Flow(style, len(front) + len(self._listed(*listing)) + 1)
        self.starts = [flow.add_poem(sheet, parted=False) for sheet in self.sheets]
        poems = flow.finish(self.face)
        first_lines = self._listed(INDEX[self.face.lang], index(self.sheets), flow.number)
        self.pages = [*front, *self._listed(*listing), *poems, *first_lines]

    def _listed(self, title: str, entries: list[Entry], first_page: int) -> list[Page]:
        flow, size = _Flow(self._style, first_page), self._style.points
        first, *rest = heading(title, self.face, LARGE * size, flow.frame, RED)
        flow.add([first._replace(bookmark=title), *rest, Band(size)])
        flow.add([self._entry(entry, flow.frame) for entry in entries])
        return flow.finish(self.face)

    def _entry(self, entry: Entry, frame: Frame) -> Band:
        sheet, page = self.sheets[entry.poem], self.starts[entry.poem]
        face, size = face_for(sheet.lang, sheet.nastaliq), LISTS * self._style.points
        text = elided(entry.text, face, frame.width / size - 4)
        number_right = frame.left + width_of(digits(page), self.face) * size
        words = natural(text, face, size, frame.right)
        y, start = face.above * size, frame.left + 2.2 * size
        end = frame.right - (width_of(text, face) + 0.6) * size
        leader = (Stroke(((start, y), (end, y)), 0.25, "#aaaaaa"),) if end > start else ()
        words += natural(digits(page), self.face, size, number_right)
        return Band(face.pitch * size, (TextLine(words, y),), leader, leads_to=page)


class _Flow:
    """Fills pages from the top."""

    def __init__(self, style: Style, number: int) -> None:
        self._style, self.number = style, number  # of the page that is being filled
        self._width, self._height, margin = style.sheet_of_paper
        self.frame = Frame(margin, self._width - margin)
        self._top, self._bottom = style.head, self._height - style.foot
        self._bands: list[tuple[float, Band]] = []
        self._full: list[tuple[int, list[tuple[float, Band]]]] = []
        self._y = self._top
        self._footnotes: list[Band] = []  # of this page; those that do not fit go to the next
        self._footnotes_height = 0.0
        self._has_poem = False

    def add_poem(self, sheet: Sheet, parted: bool) -> int:
        """Returns the number of the page on which it begins."""
        frame, size = self.frame, self._style.points
        plan = arrange(sheet, frame.width, size, self._style.layout)
        head = [
            *heading(sheet.byline, plan.face, SMALL * size, frame, GREY),
            *heading(sheet.title, plan.face, LARGE * size, frame, RED),
        ]
        head += [Band(0.4 * size)] if head else []
        sheet = _with_title_in_footnote(sheet) if self._has_poem else sheet
        self._has_poem = True
        first, *others = stanzas(sheet, plan, frame)
        gap = ornament(frame.middle, size, RED) if parted else Band(1.2 * size)
        self._keep_together([gap, *head, *first, *chain(*others)])
        self._keep_together([gap, *head, *first[:2]])
        if self._bands or parted:
            self.add([gap])
        number = self.number
        self.add([Band(0, bookmark=_short(sheet.title or sheet.first_line)), *head, *first])
        for stanza in others:
            self._keep_together([band for band in stanza if band.lines])
            self.add(stanza)
        return number

    def add(self, bands: Iterable[Band]) -> None:
        for band in bands:
            # A long footnote need only begin on its verse's page.
            while band.lines and self._is_begun and self._room(band) < _height([band], 4):
                self._turn()
            self._bands.append((self._y, band))
            self._y += band.height
            self._footnotes += band.footnotes
            self._footnotes_height += _height(band.footnotes)

    def add_sigla(self, witnesses: Iterable[Witness], face: Face, scale: float) -> None:
        if not (entries := sigla(witnesses)):
            return
        size, title = scale * self._style.points, WORDING[face.lang].sigla
        first, *rest = heading(title, face, LARGE * size, self.frame, RED)
        listed = [
            band for entry in entries for band in hanging(*entry, face, size, self.frame, 3.5)
        ]
        bands = [Band(2 * size * bool(self._bands)), first._replace(bookmark=title), *rest, *listed]
        self._keep_together(bands)
        self.add(bands)

    def take_full(self, face: Face, numbered: bool = True) -> list[Page]:
        size, taken = SMALL * self._style.points, []
        for number, bands in self._full:
            if numbered:
                words = centred(digits(number), face, size, self.frame.middle)
                bands.append((self._bottom, Band(0, (TextLine(words, 2.4 * size, GREY),))))
            taken.append(Page(self._width, self._height, bands))
        self._full = []
        return taken

    def finish(self, face: Face, numbered: bool = True) -> list[Page]:
        while self._is_begun:
            self._turn()
        return self.take_full(face, numbered)

    @property
    def _is_begun(self) -> bool:
        return bool(self._bands or self._footnotes)

    def _room(self, *coming: Band) -> float:
        has_rule = bool(self._footnotes) or any(band.footnotes for band in coming)
        return self._bottom - self._y - self._footnotes_height - has_rule * self._style.points

    def _keep_together(self, bands: list[Band]) -> None:
        room, whole = self._room(*bands), self._bottom - self._top
        if room < _height(bands) <= whole and room < _MOST_LEFT_EMPTY * whole:
            self._turn()

    def _turn(self) -> None:
        if self._is_begun:
            self._set_footnotes()
            self._full.append((self.number, self._bands))
            self._bands, self._y, self.number = [], self._top, self.number + 1

    def _set_footnotes(self) -> None:
        """Under a short rule at the foot of the page, as many lines as there is room for."""
        gap, right = self._style.points, self.frame.right
        end = max((top + band.height for top, band in self._bands if band.lines), default=self._top)
        heights = accumulate(band.height for band in self._footnotes)
        room = self._bottom - end - gap + 0.01
        count = sum(1 for _ in takewhile(lambda height: height <= room, heights))
        count = count if self._bands else max(count, 1)
        own, self._footnotes = self._footnotes[:count], self._footnotes[count:]
        self._footnotes_height -= _height(own)
        y = self._bottom - _height(own) - gap
        rule = Stroke(((right - self.frame.width / 3, gap * 0.7), (right, gap * 0.7)), 0.4, GREY)
        for band in [Band(gap, strokes=(rule,)), *own] if own else ():
            self._bands.append((y, band))
            y += band.height


def _height(bands: Iterable[Band], footnote_lines: int | None = None) -> float:
    """With their footnotes, or the first lines of these."""
    return sum(band.height + _height(band.footnotes[:footnote_lines]) for band in bands)


def _with_title_in_footnote(sheet: Sheet) -> Sheet:
    """Verses are numbered anew in each poem, so its first footnote says whose it is."""
    rows = list(sheet.rows)
    at = next((at for at, row in enumerate(rows) if row[0].footnote), None)
    if at is not None and sheet.title:
        first, *others = rows[at]
        title = cited(_short(sheet.title))
        rows[at] = (first._replace(footnote=f"({title}) {first.footnote}"), *others)
    return sheet._replace(rows=rows)


def _title_page(cover: Cover, face: Face, style: Style) -> Page:
    width, height, margin = style.sheet_of_paper
    frame, size = Frame(margin, width - margin), style.points
    bands, y = [], 0.28 * height
    for band in (
        *heading(cover.title, face, 2.4 * size, frame, RED),
        ornament(frame.middle, 1.4 * size, RED),
        *heading(cover.poet, face, 1.4 * size, frame, INK),
    ):
        bands.append((y, band))
        y += band.height
    return Page(width, height, bands)


def _short(text: str) -> str:
    return " ".join(for_display(text)[:_LONGEST_ENTRY].split())
