"""Word's .docx: verse in two-column tables, or in paragraphs.

It is read from its XML, as python-docx would hold all of it in memory and leave out the text of
tracked insertions. It is written with python-docx.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, zip_longest
from statistics import median
from typing import IO, Any
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from poetstudio.corpus.formats.assembly import Piece, assemble, is_couplet, loose_text, row, split
from poetstudio.corpus.formats.files import File, FormatError, Reading, for_xml, members
from poetstudio.corpus.formats.markup import elements
from poetstudio.corpus.records import Line, Poem, Position
from poetstudio.corpus.typesetting import Sheet
from poetstudio.script.letters import WORD, ZWNJ
from poetstudio.translation import tr

_HEADING = re.compile(r"heading\s*\d|title|subtitle", re.IGNORECASE)
_SIGNS = {"br": "\n", "cr": "\n", "tab": "\t", "softHyphen": "\u00ad", "noBreakHyphen": "-"}
_NOT_TEXT = ("pPr", "del", "moveFrom", "Fallback")


def read(file: File, reading: Reading) -> Iterator[Poem]:
    with file.open() as stream, ZipFile(stream) as archive:
        parts = members(archive)
        name = min((n for n in parts if re.fullmatch(r"word/document\d*\.xml", n)), default=None)
        if name is None:
            raise FormatError(tr("is not a Word document: it has no word/document.xml."))
        about = _properties(parts.get("docProps/core.xml"))
        headings = _heading_styles(parts.get("word/styles.xml"))
        for poem in assemble(_pieces(parts[name], headings, reading), reading):
            yield poem._replace(poet=about.get("creator", ""), book=about.get("title", ""))


def _properties(part: File | None) -> dict[str, str]:
    """Title and author, where they are in Arabic script: else they name a template and a typist."""
    if part is None:
        return {}
    with part.open() as stream:
        found = {e.tag: (e.text or "").strip() for e, _ in elements(stream, ("title", "creator"))}
    return found if WORD.search(found.get("title", "")) else {}


def _attribute(element: Element | None, name: str) -> str:
    pairs = () if element is None else element.attrib.items()
    return next((value for key, value in pairs if key.endswith("}" + name)), "")


def _heading_styles(part: File | None) -> set[str]:
    if part is None:
        return set()
    with part.open() as stream:
        return {
            _attribute(style, "styleId")
            for style, _ in elements(stream, ("style",))
            if _HEADING.fullmatch(_attribute(style.find("name"), "val"))
        }


def _text(element: Element) -> str:
    if element.tag == "t":
        # A private code, which only the fonts that these books were set in read as a half-space.
        return (element.text or "").replace("\ue81d", ZWNJ)
    inner = "".join(_text(child) for child in element if child.tag not in _NOT_TEXT)
    return _SIGNS.get(element.tag, "") + inner + "\n" * (element.tag == "p")


def _pieces(part: File, headings: set[str], reading: Reading) -> Iterator[Piece]:
    def kind(element: Element) -> str:
        reading.share = stream.tell() / max(1, part.size)
        is_heading = _attribute(element.find("pPr/pStyle"), "val") in headings
        return "heading" if is_heading else element.tag

    with part.open() as stream:
        found = elements(stream, ("p", "tr"))
        # Rows are grouped by their table, so that two tables are two poems.
        for (name, _), run in groupby(found, lambda pair: (kind(pair[0]), pair[1][-1:])):
            texts = (_text(element) for element, _ in run)
            if name == "tr":
                yield from _table((element for element, _ in run), reading)
            elif name == "heading":
                yield from (" ".join(text.split()) for text in texts if text.strip())
            else:
                lines = (line for text in texts for line in text.splitlines())
                yield from _paragraphs(loose_text(lines, reading), reading)


def _paragraphs(pieces: Iterable[Piece], reading: Reading) -> Iterator[Piece]:
    """A line on its own is a heading, even if it happens to scan: title pages are full of them."""
    for piece in pieces:
        if isinstance(piece, list) and len(piece) <= 2 and not _are_text(piece, reading):
            yield from (line.text for line in piece)
        else:
            yield piece


def _are_text(lines: list[Line], reading: Reading, usual: float = 25) -> bool:
    if len(lines) == 1:
        return lines[0].position is Position.PROSE or is_couplet(lines[0].text, reading)
    return median(len(line.text) for line in lines) >= 0.7 * usual


def _table(rows: Iterable[Element], reading: Reading) -> Iterator[Piece]:
    lines: list[Line] = []
    for element in rows:
        cells = [
            [line.strip() for line in _text(cell).splitlines() if WORD.search(line)]
            for cell in element.iter("tc")
        ]
        cells = [cell for cell in cells if cell]
        # A row of many couplets is a whole poem.
        if not cells or (len(cells) > 1 and len(cells[0]) > 1):
            yield from [lines] * bool(lines)
            lines = []
        if len(cells) > 1:
            if len(set(map(len, cells))) > 1:  # spaces may have pushed a hemistich to its line
                cells = [[half for line in cell for half in split(line)] for cell in cells]
            if len(set(map(len, cells))) > 1:
                reading.notes.append(
                    tr("Check the couplets from «{}»: the columns differ in length.", cells[0][0])
                )
            for halves in zip_longest(*cells):
                lines += row([half for half in halves if half])
        elif cells and (found := _centred(cells[0], lines, reading)):
            lines += found
        elif cells:
            yield from [lines] * bool(lines)
            lines = []
            yield " ".join(cells[0])
    yield from [lines] * bool(lines)


def _centred(texts: list[str], above: list[Line], reading: Reading) -> list[Line]:
    """The lines of a row of one cell; none where it is a heading."""
    lines = [line for text in texts for line in row(split(text))]
    if not _are_text(lines, reading, median([len(line.text) for line in above[-8:]] or [25])):
        return []
    if above and len(texts) == len(lines) == 2:
        return [Line(texts[0], Position.CENTRED_FIRST), Line(texts[1], Position.CENTRED_SECOND)]
    return lines


def write(sheets: Iterable[Sheet], stream: IO[bytes]) -> None:
    from docx import Document
    from docx.enum.table import WD_TABLE_ALIGNMENT, WD_TABLE_DIRECTION
    from docx.shared import Cm

    document = Document()
    document.core_properties.author = document.core_properties.comments = ""
    widths = Cm(7.1), Cm(1), Cm(7.1)
    for sheet in sheets:
        for text, style in ((sheet.byline, "Subtitle"), (sheet.title, "Heading 1")):
            if text:
                _set(document.add_paragraph(style=style), text, sheet)
        table = document.add_table(0, 3)
        table.table_direction = WD_TABLE_DIRECTION.RTL
        table.alignment = WD_TABLE_ALIGNMENT.CENTER
        for column, width in zip(table.columns, widths, strict=True):
            column.width = width
        for verses in sheet.rows:
            cells = table.add_row().cells
            places = [cells[0], cells[2]] if len(verses) == 2 else [cells[0].merge(cells[2])]
            for cell, verse in zip(places, verses, strict=True):
                _set(cell.paragraphs[0], verse.shown, sheet, centred=verse.is_verse)
                if verse.marks:
                    _set(cell.add_paragraph(), verse.marks, sheet, size=10)
        document.add_paragraph()
    document.save(stream)


def _set(paragraph: Any, text: str, sheet: Sheet, centred: bool = True, size: int = 14) -> None:
    """Word styles Arabic script by "complex script" properties, which python-docx lacks."""
    from docx.oxml import OxmlElement
    from docx.oxml.ns import qn

    def add(parent: Any, tag: str, **values: str) -> None:
        parent.append(OxmlElement(f"w:{tag}", {qn(f"w:{key}"): v for key, v in values.items()}))

    # The schema fixes the order of properties.
    properties = paragraph._p.get_or_add_pPr()
    add(properties, "bidi")
    add(properties, "spacing", after="60")
    add(properties, "jc", val="center" if centred else "both")
    properties = paragraph.add_run(for_xml(text))._r.get_or_add_rPr()
    add(properties, "rFonts", cs="Noto Nastaliq Urdu" if sheet.nastaliq else "Noto Naskh Arabic")
    add(properties, "iCs", val="0")
    add(properties, "szCs", val=str(2 * size))
    add(properties, "rtl")
    add(properties, "lang", bidi="ur-PK" if sheet.lang == "ur" else "fa-IR")
