"""CSV and TSV: a hemistich, a couplet or a poem a row."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice
from typing import IO
from unicodedata import normalize

from poetstudio.documents.edition import edited_lines
from poetstudio.documents.formats.assembly import (
    LONGEST_BLOCK,
    Paragraph,
    assemble,
    lines_of_paragraph,
    loose_text,
    noted,
    settle,
    split,
)
from poetstudio.documents.formats.files import File, FormatError, ImportContext
from poetstudio.documents.formats.table_columns import (
    EXPORTED,
    Columns,
    columns_of,
    header_place,
    role_of,
)
from poetstudio.documents.labels import form_of, language_of, other_language
from poetstudio.documents.poem import POSITIONS, Line, LineScan, Poem, Position, SideNote
from poetstudio.script.cells import as_text_cell, write_csv
from poetstudio.script.files import read_text
from poetstudio.script.search import search_key
from poetstudio.translation import phrase, tr

_SAMPLE = 200  # rows
_LONGEST_CELL = 20_000_000
_RECORD_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_OF_LINES = {"position", "verse", "line lang"}  # the other roles tell of the poem
# From the widest down. A merged cell ends where one before it changes.
_SHELVES = ("poet", "book")
_NESTING = (*_SHELVES, "poem", "title")

NumberedCells = tuple[int, list[str]]  # with the line of the file where it ends
About = dict[str, str]  # what a row says of its poem, by role


def read(file: File, context: ImportContext) -> Iterator[Poem]:
    with file.open() as stream:
        text = read_text(stream, file.name)
    csv.field_size_limit(_LONGEST_CELL)
    return poems_of(_rows(text, _delimiter(text), context), context)


def poems_of(rows: Iterator[NumberedCells], context: ImportContext) -> Iterator[Poem]:
    sample = list(islice(rows, _SAMPLE))
    table = [cells for _, cells in sample]
    top = header_place(table)
    columns = columns_of(table[top] if top >= 0 else [], table[top + 1 :])
    if not columns.verse:
        return
    if columns.is_bare and not any("\n" in cell for cells in table for cell in cells):
        # Nothing but its layout says what is a title, so it is read as the same text would be.
        texts = ("\t".join(filter(None, cells)) for _, cells in chain(sample, rows))
        typed = (Paragraph(line) for text in texts for line in text.splitlines() or [""])
        yield from assemble(loose_text(typed, context), context)
        return
    if any(map(any, table[: max(top, 0)])):
        context.leave_out(phrase("the rows above its header"))
    if columns.unused:
        context.leave_out(phrase("the columns {}", columns.names(columns.unused)))
    records = _records(chain(sample[top + 1 :], rows), columns, context)
    for about, run in groupby(records, lambda record: record[0]):
        lines = (line for _, found in run for line in found)
        # Beside a `meter_label`, as in an export, the `form` is the scanner's.
        form = about.get("form label", "" if "label" in about else about.get("form", ""))
        poem = Poem(
            (), about.get("poet", ""), about.get("book", ""), about.get("title", ""),
            about.get("url", ""), language_of(about.get("lang", "")),
            about.get("label", about.get("meter", "")), form_of(form),
        )  # fmt: skip
        if "position" in columns.named:
            yield noted(poem._replace(lines=list(lines)))
            continue
        while block := list(islice(lines, LONGEST_BLOCK)):
            for part in settle(block, context, may_part=not about.keys() & {"poem", "whole"}):
                yield noted(poem._replace(lines=part))


def _rows(
    text: str, delimiter: str, context: ImportContext | None = None
) -> Iterator[NumberedCells]:
    def lines() -> Iterator[str]:
        for match in _RECORD_LINE.finditer(text):
            if context:
                context.share = match.end() / len(text)
            yield match[0]

    exact = text.startswith(delimiter.join(EXPORTED))  # the spaces in an export are the poems' own
    # TSV seldom quotes, so there a quotation mark may be the poet's.
    reader = csv.reader(
        lines(),
        delimiter=delimiter,
        skipinitialspace=not exact,
        strict=bool(context) and delimiter != "\t",
    )
    last = 0
    try:
        for cells in reader:
            last = reader.line_num
            yield last, [untexted(cell if exact else cell.strip()) for cell in cells]
    except csv.Error as error:
        raise FormatError(
            tr("has a stray quotation mark in line {} ({}).", last + 1, error)
        ) from error


def untexted(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and as_text_cell(cell[1:]) == cell else cell


def _delimiter(text: str) -> str:
    """The one that gives most rows the same number of cells. `csv.Sniffer` trips on titles."""

    def merit(delimiter: str) -> tuple[bool, float]:
        sample = islice(_rows(text[:200_000], delimiter), _SAMPLE)
        rows = [cells for _, cells in sample if any(cells)]
        width, count = (Counter(map(len, rows)).most_common(1) or [(1, 0)])[0]
        top = header_place(rows)
        named = top >= 0 and len(rows[top]) > 1 and any(map(role_of, rows[top]))
        return named, count / len(rows) if width > 1 else 0.0

    best = max("\t,;|", key=merit)
    return best if any(merit(best)) else "\x1f"  # one column, whose commas are the poet's


def _records(
    rows: Iterable[NumberedCells], columns: Columns, context: ImportContext
) -> Iterator[tuple[About, list[Line]]]:
    """Each row's lines, with what it says of their poem. Rows that say the same are one poem."""
    about: About = {}
    used = {*columns.verse, *columns.named.values(), *columns.unused}
    for number, cells in rows:
        if not any(cells):
            about = about if columns.header else {"after": str(number)}
            continue
        if cells == columns.header:
            continue
        if columns.header and any(cells[len(columns.header) :]):
            raise FormatError(
                tr(
                    "has more cells in line {} than its header has. Put quotation marks around"
                    " text that holds the separator.",
                    number,
                )
            )
        cell = dict(enumerate(cells))
        own = {role: cell.get(at, "") for role, at in columns.named.items()}
        texts = [cell.get(at, "") for at in columns.verse]
        lines = _lines(texts, own.get("position"), context)
        is_whole = len(lines) > 2 and len(texts) == 1 and "\n" in texts[0]
        # A line break in a title's cell only wraps it.
        said = {
            role: text.replace("\n", " ") for role, text in own.items() if role not in _OF_LINES
        }
        if said != about and any(said.values()):
            said = _filled_down(said, about, columns, is_whole, context)
            if _loosely(said) != _loosely(about):  # a name may be typed a little otherwise
                about = said
        if not lines:
            context.leave_out(phrase("rows with no Persian or Urdu verse"))
            continue
        if others := [at for at, value in cell.items() if value and at not in used]:
            lines[0] = _with_others(lines[0], {at: cell[at] for at in others}, columns, context)
        if code := own.get("line lang") or other_language(about.get("lang", "")):
            lines = [line._replace(other_lang=code) for line in lines]
        yield (about | {"whole": str(number)} if is_whole else about), lines


def _lines(texts: list[str], position: str | None, context: ImportContext) -> list[Line]:
    if position is not None:
        return [Line(texts[0], POSITIONS.get(position, Position.SINGLE))]
    if len(texts) > 1:  # a line break in the cell of a hemistich only wraps it
        cells = [" ".join(text.splitlines()) for text in texts]
        parts = [part for text in cells for part in split(text)]
        return lines_of_paragraph(Paragraph("\t".join(cells)), parts, context)
    lines: list[Line] = []
    for text in texts[0].splitlines():
        if parts := split(text):
            lines += lines_of_paragraph(Paragraph(text), parts, context)
        elif any(map(str.isalpha, text)):
            context.leave_out(phrase("lines that are not in Persian or Urdu"))
    return lines


def _with_others(
    line: Line, cells: dict[int, str], columns: Columns, context: ImportContext
) -> Line:
    for at in cells:
        context.tell(
            "kept-as-notes", phrase("the column {} is kept in notes.", columns.names([at]))
        )
    named = (": ".join(filter(None, (columns.name(at), text))) for at, text in cells.items())
    return line._replace(side_notes=(*line.side_notes, SideNote("\n".join(named))))


def _filled_down(
    said: About, above: About, columns: Columns, is_whole: bool, context: ImportContext
) -> About:
    """A spreadsheet saves a merged cell as its first row and then empty ones."""
    filled = dict(said)
    roles = _SHELVES if is_whole else (*_NESTING, *said)
    for role in (role for role in roles if role in said):
        if said[role] and _loosely({role: said[role]}) != _loosely({role: above.get(role, "")}):
            break
        if not said[role] and above.get(role) and role in columns.merged:
            filled[role] = above[role]
            name = columns.names([columns.named[role]])
            context.tell(
                "to-check",
                phrase("an empty cell in the column {} is read as the one above it.", name),
            )
    return filled


def _loosely(about: About) -> dict[str, list[str]]:
    return {role: search_key(normalize("NFKD", text)).split() for role, text in about.items()}


def write(poems: Iterable[Poem], stream: IO[bytes], delimiter: str = ",") -> None:
    write_csv(stream, _hemistich_rows(poems), delimiter)


def _hemistich_rows(poems: Iterable[Poem]) -> Iterator[list[object]]:
    yield [*EXPORTED, "form_label", "line_lang"]
    for poem in poems:
        form = poem.scan.form if poem.scan else poem.form_label
        about = [poem.id, poem.poet, poem.book, poem.title, poem.url]
        about += [poem.other_lang or poem.lang or "", poem.meter_label, form]
        for at, (line, edited) in enumerate(zip(poem.lines, edited_lines(poem), strict=True)):
            scan = line.scan or [""] * len(LineScan._fields)
            own = [at + 1, line.position.word, line.text, edited, *scan]
            yield [*about, *own, poem.form_label, line.other_lang]
