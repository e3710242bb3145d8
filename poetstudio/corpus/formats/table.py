"""CSV and TSV. Columns are known by their names, or else by what they hold."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, islice
from statistics import median
from typing import IO, NamedTuple
from unicodedata import normalize

from poetstudio.corpus.edition import edited_lines
from poetstudio.corpus.formats.assembly import LONGEST_BLOCK, row, settle, split
from poetstudio.corpus.formats.files import File, FormatError, Reading
from poetstudio.corpus.labels import form_of, language_of
from poetstudio.corpus.records import POSITIONS, Line, LineScan, Poem, Position
from poetstudio.script.cells import as_text_cell, write_csv
from poetstudio.script.files import read_text
from poetstudio.script.letters import WORD
from poetstudio.script.search import search_key, squeezed
from poetstudio.translation import tr

_NAMES = {
    "verse": "text verse verses line lines content body hemistich misra mesra beyt bayt couplet"
    " sher right left first second firsthemistich secondhemistich m"
    " متن شعر بیت مصرع مصراع مصرعاول مصرعدوم مصراعاول مصراعدوم",
    "poem": "poem poemid poemno poemnumber ghazal",
    "poet": "poet author poetname شاعر",
    "book": "book divan collection کتاب دیوان دفتر",
    "title": "title poemtitle heading عنوان",
    "meter": "meter metre meterid bahr وزن بحر",
    "label": "meterlabel",
    "form": "form قالب",
    "lang": "lang language زبان",
    "url": "url",
    "position": "position",
}
_ROLES = {squeezed(name): role for role, names in _NAMES.items() for name in names.split()}
_SAMPLE = 200  # rows
_LONGEST_CELL = 20_000_000
_RECORD_LINE = re.compile(r"[^\n]*\n|[^\n]+")

Row = tuple[int, list[str]]  # with the line of the file where it ends


class _Columns(NamedTuple):
    verse: list[int]
    named: dict[str, int]
    header: list[str]  # empty where there is none


def read(file: File, reading: Reading) -> Iterator[Poem]:
    with file.open() as stream:
        text = read_text(stream, file.name)
    csv.field_size_limit(_LONGEST_CELL)
    rows = _rows(text, _delimiter(text), reading)
    sample = list(islice(rows, _SAMPLE))
    top = _header_place(sample)
    columns = _columns(sample[top][1] if top >= 0 else [], [r for _, r in sample[top + 1 :]])
    if not columns.verse:
        return
    records = _records(chain(sample[top + 1 :], rows), columns)
    for about, run in groupby(records, lambda record: record[0]):
        lines = (line for _, found in run for line in found)
        poem = Poem(
            (), about.get("poet", ""), about.get("book", ""), about.get("title", ""),
            about.get("url", ""), language_of(about.get("lang", "")),
            about.get("label", about.get("meter", "")),
            "" if "label" in about else form_of(about.get("form", "")),
        )  # fmt: skip
        if "position" in columns.named:
            yield poem._replace(lines=list(lines))
            continue
        while block := list(islice(lines, LONGEST_BLOCK)):
            for part in settle(block, reading, may_part=not about.keys() & {"poem", "whole"}):
                yield poem._replace(lines=part)


def _rows(text: str, delimiter: str, reading: Reading | None = None) -> Iterator[Row]:
    def lines() -> Iterator[str]:
        for match in _RECORD_LINE.finditer(text):
            if reading:
                reading.share = match.end() / len(text)
            yield match[0]

    # TSV seldom quotes, so there a quotation mark may be the poet's.
    reader = csv.reader(
        lines(),
        delimiter=delimiter,
        skipinitialspace=True,
        strict=bool(reading) and delimiter != "\t",
    )
    last = 0
    try:
        for cells in reader:
            last = reader.line_num
            yield last, [_untexted(cell.strip()) for cell in cells]
    except csv.Error as error:
        raise FormatError(
            tr("has a stray quotation mark in line {} ({}).", last + 1, error)
        ) from error


def _untexted(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and as_text_cell(cell[1:]) == cell else cell


def _delimiter(text: str) -> str:
    """The one that gives most rows the same number of cells. `csv.Sniffer` trips on titles."""

    def merit(delimiter: str) -> tuple[bool, float]:
        rows = [
            found for found in islice(_rows(text[:200_000], delimiter), _SAMPLE) if any(found[1])
        ]
        widths = Counter(len(cells) for _, cells in rows)
        width, count = (widths.most_common(1) or [(1, 0)])[0]
        top = _header_place(rows)
        named = top >= 0 and len(rows[top][1]) > 1 and any(map(_role, rows[top][1]))
        return named, (width > 1) * count / max(1, len(rows))

    best = max("\t,;|", key=merit)
    return best if any(merit(best)) else "\x1f"  # one column, whose commas are the poet's


def _role(name: str) -> str | None:
    return _ROLES.get(squeezed(name).rstrip("0123456789")) if len(name) < 30 else None


def _rank(name: str) -> int:
    """The place in its couplet or stanza of the hemistich that a column is named for."""
    if number := re.search(r"\d+$", squeezed(name)):
        return int(number[0])
    return 2 if re.search("second|left|دوم", squeezed(name)) else 1


def _header_place(rows: Sequence[Row]) -> int:
    """The row near the top that names most columns; or a first one in Latin letters; or -1."""

    def names(cells: list[str]) -> int:
        has_verse = any(len(WORD.findall(cell)) >= 4 for cell in cells)
        return 0 if has_verse else sum(_role(cell) is not None for cell in cells)

    counts = [names(cells) for _, cells in rows[:20]]
    if any(counts):
        return counts.index(max(counts))
    first = next((at for at, (_, cells) in enumerate(rows) if sum(map(bool, cells)) > 1), -1)
    is_latin = first >= 0 and all(cell.isascii() for cell in rows[first][1])
    return first if is_latin else -1


def _columns(header: list[str], rows: list[list[str]]) -> _Columns:
    width = max(map(len, [header, *rows]))
    held = [[cells[at] for cells in rows if at < len(cells) and cells[at]] for at in range(width)]
    roles = [_role(name) for name in header] + [None] * (width - len(header))
    persian = [
        at for at in range(width) if 2 * sum(bool(WORD.search(c)) for c in held[at]) > len(held[at])
    ]
    sizes = {at: median(map(len, held[at])) for at in persian}
    varied = [at for at in persian if 2 * len(set(held[at])) > len(held[at])]
    verse = [at for at in persian if roles[at] == "verse"]
    verse.sort(key=lambda at: _rank(header[at]))
    if not verse:
        free = [
            at
            for at in varied
            if roles[at] in (None, "poem") and 2 * len(held[at]) >= max(map(len, held))
        ]
        longest = max((sizes[at] for at in free), default=0)
        verse = [at for at in free if sizes[at] >= 0.7 * longest]
    named = {role: at for at, role in reversed(list(enumerate(roles))) if role and at not in verse}
    if "position" in named and not set(held[named["position"]]) <= POSITIONS.keys():
        del named["position"]
    repeated = [at for at in persian if at not in (*varied, *verse) and not roles[at]]
    if repeated and "title" not in named:
        named["title"] = repeated[0]
    return _Columns(verse, named, header)


def _records(rows: Iterable[Row], columns: _Columns) -> Iterator[tuple[dict[str, str], list[Line]]]:
    """Each row's lines, with what it says of their poem. Rows that say the same are one poem."""
    about: dict[str, str] = {}
    roles = columns.named.keys() - {"position", "verse"}
    if "label" in roles:
        roles -= {"meter"}  # the scanner's, which may differ by line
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
        said = {role: cell.get(columns.named[role], "") for role in roles}
        # A merged cell is empty below its first row, and a name may be typed a little otherwise.
        if said != about and any(said.values()) and _loosely(said) != _loosely(about):
            about = said
        texts = [cell.get(at, "") for at in columns.verse]
        if "position" in columns.named:
            position = POSITIONS.get(cell.get(columns.named["position"], ""), Position.SINGLE)
            yield about, [Line(texts[0], position)]
        elif len(texts) == 1 and "\n" in texts[0]:
            lines = [line for text in texts[0].splitlines() for line in row(split(text))]
            yield (about | {"whole": str(number)} if len(lines) > 2 else about), lines
        elif parts := [part for text in texts for part in split(" ".join(text.splitlines()))]:
            yield about, row(parts)


def _loosely(about: dict[str, str]) -> dict[str, list[str]]:
    return {
        role: search_key(normalize("NFKD", text)).split()
        for role, text in about.items()
        if role != "whole"
    }


def write(poems: Iterable[Poem], stream: IO[bytes], delimiter: str = ",") -> None:
    write_csv(stream, _hemistich_rows(poems), delimiter)


def _hemistich_rows(poems: Iterable[Poem]) -> Iterator[list[object]]:
    names = ["poem", "poet", "book", "title", "url", "lang", "meter_label", "form"]
    yield [*names, "n", "position", "text", "edited", *LineScan._fields]
    for poem in poems:
        form = poem.scan.form if poem.scan else poem.form_label
        about = [poem.id, *poem[1:5], poem.lang or "", poem.meter_label, form]
        for at, (line, edited) in enumerate(zip(poem.lines, edited_lines(poem), strict=True)):
            scan = line.scan or [""] * len(LineScan._fields)
            yield [*about, at + 1, line.position.word, line.text, edited, *scan]
