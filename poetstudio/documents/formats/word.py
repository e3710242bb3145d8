"""Reading Word's .docx: verse in two-column tables, or in paragraphs."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, zip_longest
from statistics import median

from poetstudio.documents.formats.assembly import (
    Paragraph,
    Piece,
    assemble,
    heading,
    is_couplet,
    lines_of_paragraph,
    loose_text,
    row,
    split,
)
from poetstudio.documents.formats.columns import rhyming, runs_on, side_by_side
from poetstudio.documents.formats.files import File, FormatError, ImportContext, document_parts
from poetstudio.documents.formats.word_markup import (
    FRONT_STYLE,
    NUMBER_STYLE,
    OWN_STYLE,
    Break,
    Document,
    Styled,
    TableRow,
    title_and_author,
)
from poetstudio.documents.outline.roles import is_lost
from poetstudio.documents.poem import BOOK_SEPARATOR, POSITIONS, Line, Poem, Position, SideNote
from poetstudio.script.letters import WORD, ZWNJ
from poetstudio.translation import Notice, phrase, tr

Cells = list[list[Paragraph]]  # of a row, each with its lines

_HEADING = re.compile(r"heading\s*\d|title|subtitle", re.IGNORECASE)
_POSITIONS = {OWN_STYLE + word: position for word, position in POSITIONS.items()}
_POET, _BOOK, _MARKS = (OWN_STYLE + role for role in ("poet", "book", "marks"))
_LEAST_RHYMING = 0.5  # of the couplets, for the rhyme to say which column is the second


def read(file: File, context: ImportContext) -> Iterator[Poem]:
    with document_parts(file) as parts:
        name = min((n for n in parts if re.fullmatch(r"word/document\d*\.xml", n)), default=None)
        if name is None:
            raise FormatError(tr("is not a Word document: it has no word/document.xml."))
        book, poet = title_and_author(parts.get("docProps/core.xml"))
        blocks = Document(parts, context).blocks(parts[name])
        yield from poems_of(blocks, context, book, poet)


def poems_of(
    blocks: Iterable[Styled | TableRow], context: ImportContext, book: str = "", poet: str = ""
) -> Iterator[Poem]:
    """Of any document that has paragraphs and tables."""
    for poem in assemble(_pieces(blocks, context), context):
        yield poem._replace(poet=poem.poet or poet, book=poem.book or book)


def _pieces(blocks: Iterable[Styled | TableRow], context: ImportContext) -> Iterator[Piece]:
    def kind(block: Styled | TableRow) -> int | str:
        if isinstance(block, TableRow):
            return block.table  # two tables are two poems
        if block.style in (_POET, _BOOK, FRONT_STYLE):
            return block.style
        return "heading" if _HEADING.fullmatch(block.style) else "text"

    poet = book = ""  # of the next poem of our own export
    for name, run in groupby(blocks, kind):
        group = list(run)
        paragraphs = [block for block in group if isinstance(block, Styled)]
        if rows := [block for block in group if isinstance(block, TableRow)]:
            if lines := _exported(rows):
                yield Poem(lines, poet, book)
                poet = book = ""
            else:
                yield from _table(_in_reading_order(rows, context), context)
        elif name in (_POET, _BOOK):
            book = " ".join(line.text for each in paragraphs for line in each.lines)
            poet, _, book = book.partition(BOOK_SEPARATOR) if name == _POET else ("", "", book)
        elif name == "heading":
            yield from (heading(list(map(_mended, each.lines))) for each in paragraphs)
        elif name != FRONT_STYLE:
            yield from _paragraphs(loose_text(_flowed(paragraphs, context), context), context)


def _mended(line: Paragraph) -> Paragraph:
    # A private code, which only the fonts that these books were set in read as a half-space.
    return line._replace(text=line.text.replace("\ue81d", ZWNJ))


def _exported(rows: Sequence[TableRow]) -> list[Line]:
    """The lines of a table that our export made. None if anything else was typed into it."""
    lines: list[Line] = []
    for paragraph in (each for own in rows for cell in own.cells for each in cell):
        text, side_notes = "", list[SideNote]()
        for at, part in enumerate(paragraph.lines):
            text += "\n" if at else ""
            side_notes += (side_note.moved(len(text)) for side_note in part.side_notes)
            text += part.text
        if paragraph.style in _POSITIONS:
            lines.append(Line(text, _POSITIONS[paragraph.style], side_notes=tuple(side_notes)))
        elif paragraph.style == NUMBER_STYLE:  # a verse's footnote follows its last line
            noted = tuple(SideNote(side_note.text) for side_note in side_notes)
            lines[-1:] = [line._replace(side_notes=line.side_notes + noted) for line in lines[-1:]]
        elif side_notes or (text.strip() and paragraph.style != _MARKS):
            return []
    return lines


def _flowed(paragraphs: Sequence[Styled], context: ImportContext) -> list[Paragraph]:
    """The lines in the order of reading, with a blank one at each break that ends a poem."""
    pages: list[tuple[Break, list[Paragraph]]] = [("page", [])]
    for paragraph in paragraphs:
        has_break = len(paragraph.lines) < len(paragraph.parts)
        for part in paragraph.parts:
            if not isinstance(part, Paragraph):
                pages.append((part, []))
            elif part.text.strip() or part.side_notes or not has_break:
                pages[-1][1].append(_mended(part))
    joined: list[list[Paragraph]] = []
    for kind, lines in pages:
        if kind == "column" and (couplets := side_by_side(joined[-1], lines)):
            joined[-1] = couplets
            continue
        if kind == "column":
            context.tell(
                "to-check",
                phrase("its page columns were read one after the other. Check the couplets."),
            )
        joined.append(lines)
    flowed: list[Paragraph] = []
    for lines in joined:
        flowed += lines if runs_on(flowed, lines) else [Paragraph(""), *lines]
    return flowed


def _paragraphs(pieces: Iterable[Piece], context: ImportContext) -> Iterator[Piece]:
    """A line on its own is a heading, even if it happens to scan: title pages are full of them."""
    for piece in pieces:
        if isinstance(piece, list) and len(piece) <= 2 and not _are_text(piece, context):
            yield from (Paragraph(line.text, line.side_notes) for line in piece)
        else:
            yield piece


def _are_text(lines: list[Line], context: ImportContext, usual: float = 25) -> bool:
    if len(lines) == 1:
        return lines[0].position is Position.PROSE or is_couplet(lines[0].text, context)
    return median(len(line.text) for line in lines) >= 0.7 * usual


def _in_reading_order(rows: Sequence[TableRow], context: ImportContext) -> list[Cells]:
    """In a table that runs from the left, the first hemistichs may be in either column."""
    table = [_cells(each, context) for each in rows]
    couplets = [
        (first.text, last.text)
        for cells in table
        if len(cells) > 1
        for first, last in zip(cells[0], cells[-1], strict=False)
    ]
    if rows[0].right_to_left or not couplets:
        return table
    forward, backward = rhyming(couplets), rhyming((last, first) for first, last in couplets)
    if forward != backward and max(forward, backward) >= _LEAST_RHYMING * len(couplets):
        from_the_right = backward > forward
    else:
        from_the_right = any(each.typed_in_word for each in rows)
        context.tell(
            "to-check",
            phrase("a table runs from the left, and no rhyme shows its order. Check the couplets."),
        )
    return [cells[::-1] for cells in table] if from_the_right else table


def _cells(table_row: TableRow, context: ImportContext) -> Cells:
    """Those with verse. Any other words become remarks on the row's first line."""
    cells: Cells = []
    side_notes: list[SideNote] = []
    for cell in table_row.cells:
        cells.append([])
        for line in (_mended(line) for each in cell if each.style != _MARKS for line in each.lines):
            if WORD.search(line.text) or is_lost(line.text):
                cells[-1].append(line.stripped())
                continue
            side_notes += (SideNote(side_note.text) for side_note in line.side_notes)
            if any(map(str.isalpha, line.text)):
                side_notes.append(SideNote(line.text.strip()))
            elif any(map(str.isdecimal, line.text)):
                context.leave_out(phrase("verse numbers"))
    cells = [cell for cell in cells if cell]
    if len(cells) > 2:  # dots between two hemistichs only fill the gap
        cells = [cell for cell in cells if any(WORD.search(line.text) for line in cell)]
    if side_notes:
        first = (cells := cells or [[Paragraph("")]])[0][0]
        cells[0][0] = first._replace(side_notes=(*first.side_notes, *side_notes))
    return cells


def _table(rows: Sequence[Cells], context: ImportContext) -> Iterator[Piece]:
    lines: list[Line] = []
    for cells in rows:
        # A row of many couplets is a whole poem.
        if lines and (not cells or (len(cells) > 1 and len(cells[0]) > 1)):
            yield lines
            lines = []
        if len(cells) > 1:
            lines += _couplets(cells, context)
        elif cells and (found := _centred(cells[0], lines, context)):
            lines += found
        elif cells:
            if lines:
                yield lines
            lines = []
            yield heading(cells[0])
    if lines:
        yield lines


def _couplets(cells: Cells, context: ImportContext) -> Iterator[Line]:
    if len(set(map(len, cells))) > 1:  # spaces may have pushed a hemistich to its line
        cells = [
            [
                Paragraph(half.text, half.side_notes)
                for line in cell
                for half in lines_of_paragraph(line, split(line.text), context)
            ]
            for cell in cells
        ]
    if len(set(map(len, cells))) > 1:
        reason = phrase(
            "Check the couplets from «{}»: the columns differ in length.", cells[0][0].text
        )
        context.notices.append(Notice("to-check", reason))
    for found in zip_longest(*cells):
        halves = [half for half in found if half]
        for line, half in zip(row([half.text for half in halves]), halves, strict=True):
            yield line._replace(side_notes=half.side_notes)


def _centred(cell: list[Paragraph], above: list[Line], context: ImportContext) -> list[Line]:
    """The lines of a row of one cell; none where it is a heading."""
    lines = [line for own in cell for line in lines_of_paragraph(own, split(own.text), context)]
    usual = median([len(line.text) for line in above[-8:]] or [25])
    if not (lines and _are_text(lines, context, usual)):
        return []
    if above and len(cell) == len(lines) == 2:
        places = Position.CENTRED_FIRST, Position.CENTRED_SECOND
        return [line._replace(position=place) for line, place in zip(lines, places, strict=True)]
    return lines
