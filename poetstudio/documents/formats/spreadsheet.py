"""Excel's .xlsx and LibreOffice's .ods: each sheet is a table, read as CSV is."""

import re
from collections.abc import Iterator, Mapping
from datetime import date, time, timedelta
from xml.etree.ElementTree import Element

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from poetstudio.documents.formats import table
from poetstudio.documents.formats.files import File, FormatError, ImportContext, document_parts
from poetstudio.documents.formats.markup import elements
from poetstudio.documents.poem import Poem
from poetstudio.translation import phrase, tr

MAX_CELLS = 10_000_000  # from the first cell to the last: of a sheet, or of all those of an .ods
MAX_UNPACKED = 500_000_000  # bytes

_PLACE = re.compile(r"([A-Z]{1,3})(\d{1,9})")


def read(file: File, context: ImportContext) -> Iterator[Poem]:
    with document_parts(file) as parts:
        _check(parts)
    if any(name.startswith("xl/comments") for name in parts):
        context.leave_out(phrase("comments on cells"))
    with file.open() as stream:
        try:
            book = CalamineWorkbook.from_filelike(stream)
            for at, sheet in enumerate(book.sheets_metadata):
                context.share = at / len(book.sheets_metadata)
                if sheet.visible != SheetVisibleEnum.Visible:
                    context.leave_out(phrase("hidden sheets"))
                    continue
                rows = book.get_sheet_by_index(at, load_merged_cells=False).to_python(False)
                texts = ([_text(cell) for cell in cells] for cells in rows)
                yield from table.poems_of(enumerate(texts, 1), context)
        except CalamineError as error:
            raise FormatError(tr("is not a spreadsheet that can be read: {}.", error)) from error


def _text(cell: str | float | date | time | timedelta) -> str:
    is_whole = isinstance(cell, float) and cell.is_integer()
    return table.untexted(f"{cell:.0f}" if is_whole else str(cell).strip())


def _check(parts: Mapping[str, File]) -> None:
    """A sheet is held whole, with its empty cells, so one far-off cell could fill the memory."""
    if sum(part.size for part in parts.values()) > MAX_UNPACKED:
        raise _too_large()
    for name, part in parts.items():
        if name == "content.xml" or re.fullmatch(r"xl/.*sheets/[^/]*\.xml", name):
            for cells, characters in _extents(part):
                if cells > MAX_CELLS:
                    raise FormatError(tr("reaches over more than {:,} cells.", MAX_CELLS))
                if characters > MAX_UNPACKED:
                    raise _too_large()


def _too_large() -> FormatError:
    return FormatError(tr("would unpack to over {} MB. Save it as CSV.", MAX_UNPACKED // 10**6))


def _extents(part: File) -> Iterator[tuple[int, int]]:
    """The cells that its filled ones reach over, and their text, as far as it has been read.

    An .ods has all its sheets in one part, and writes a repeated row or cell only once.
    """
    rows = columns = reach = in_earlier_sheets = characters = 0
    sheet = None
    with part.open() as stream:
        for row, parents in elements(stream, ("row", "table-row")):
            own = next((each for each in parents if each.tag == "table"), None)
            if own is not sheet:
                in_earlier_sheets += reach
                rows = columns = reach = 0
            rows, sheet, column = rows + _repeats(row, "rows"), own, 0
            rows = max(rows, int(number)) if (number := row.get("r", "")).isdecimal() else rows
            for cell in row:
                column += _repeats(cell, "columns")
                if place := _PLACE.fullmatch(cell.get("r", "").upper()):
                    column = sum(26**at * (ord(c) - 64) for at, c in enumerate(place[1][::-1]))
                    rows = max(rows, int(place[2]))
                if len(cell) or any(key.endswith("}value-type") for key in cell.attrib):
                    columns = max(columns, column)
                    reach = rows * columns
                    copies = _repeats(row, "rows") * _repeats(cell, "columns")
                    characters += copies * sum(map(len, cell.itertext()))
                    yield in_earlier_sheets + reach, characters


def _repeats(element: Element, what: str) -> int:
    counts = (n for key, n in element.attrib.items() if key.endswith(f"number-{what}-repeated"))
    return int(count[:12]) if (count := next(counts, "1")).isdecimal() else 1
