"""The text of a .docx as Word shows it: paragraphs and rows, with what is noted beside them.

It is read from its XML, as python-docx would hold all of it in memory and leave out the text of
tracked insertions.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element

from poetstudio.documents.formats.assembly import Paragraph
from poetstudio.documents.formats.files import File, ImportContext
from poetstudio.documents.formats.markup import elements
from poetstudio.documents.poem import SideNote
from poetstudio.script.letters import HALF_SPACES, WORD
from poetstudio.translation import phrase

# The styles of our own exports. They say what each paragraph is, so that nothing is guessed.
OWN_STYLE = "Poet Studio "
FRONT_STYLE = OWN_STYLE + "front"  # of a printed book's own pages, which an import leaves out
HALF_SPACE_STYLES = {char: f"{OWN_STYLE}half-space {ord(char):04x}" for char in HALF_SPACES[1:]}
# These are an edition's, and no part of its text.
NUMBER_STYLE, SIGN_STYLE = OWN_STYLE + "number", OWN_STYLE + "sign"

Break = Literal["page", "column"]

_SIGNS = {"tab": "\t", "ptab": "\t", "softHyphen": "\u00ad", "noBreakHyphen": "-"}
_BREAKS: dict[str, Break] = {"page": "page", "column": "column"}
_STAND_INS = {style: char for char, style in HALF_SPACE_STYLES.items()}
_NOTES = ("footnote", "endnote", "comment")
_DRAWINGS = ("drawing", "pict", "object", "sym")
_LONGEST_GLOSS = 3  # lines
_NOT_TEXT = ("pPr", "rPr", "moveFrom", "Fallback")


class Styled(NamedTuple):
    """One of Word's paragraphs, cut at its breaks."""

    style: str  # its name
    parts: list[Paragraph | Break]

    @property
    def lines(self) -> list[Paragraph]:
        return [part for part in self.parts if isinstance(part, Paragraph)]


BLANK = Styled("", [Paragraph("")])


class TableRow(NamedTuple):
    table: int  # tells two tables apart that have nothing between them
    right_to_left: bool  # whether Word shows the first cell on the right
    typed_in_word: bool  # which marks Arabic script as it is typed; other programs do not
    cells: list[list[Styled]]


class Document:
    def __init__(self, parts: Mapping[str, File], context: ImportContext) -> None:
        self._context = context
        self._tables = count(1)
        self._style_names: dict[str, str] = {}  # these two are by id
        self._hidden_styles: set[str] = set()
        self._notes: dict[tuple[str, str], str] = {}
        for style in _units(parts.get("word/styles.xml"), "style"):
            own = _attribute(style, "styleId")
            self._style_names[own] = _attribute(style.find("name"), "val")
            if _is_on(style.find("rPr/vanish")):
                self._hidden_styles.add(own)
        for kind in _NOTES:
            for note in _units(parts.get(f"word/{kind}s.xml"), kind):
                self._notes[f"{kind}Reference", _attribute(note, "id")] = self._plain(note)
        for name, part in parts.items():
            if re.fullmatch(r"word/(header|footer)\d*\.xml", name) and any(
                char.isalpha() for text in _units(part, "t") for char in text.text or ""
            ):
                context.leave_out(phrase("page headers and footers"))

    def blocks(self, body: File) -> Iterator[Styled | TableRow]:
        def found() -> Iterator[Element]:
            for element, _ in elements(stream, ("p", "tr", "tblPr", "altChunk")):
                self._context.share = stream.tell() / max(1, body.size)
                yield element

        with body.open() as stream:
            yield from self._blocks(found())

    def _blocks(self, found: Iterable[Element]) -> Iterator[Styled | TableRow]:
        table, right_to_left = 0, False
        for element in found:
            if element.tag == "p":
                yield from self._with_poem_boxes(element)
            elif element.tag == "tblPr":  # every table begins with one
                table, right_to_left = next(self._tables), _is_on(element.find("bidiVisual"))
            elif element.tag == "altChunk":
                self._context.leave_out(phrase("an embedded document"))
            elif element.tag == "tr" and _is_frame(element):
                for cell in _outermost(element, "tc"):
                    yield from self._blocks(_outermost(cell, "p", "tr", "tblPr"))
            elif element.tag == "tr":
                cells = [
                    [self._styled(paragraph) for paragraph in _outermost(cell, "p")]
                    for cell in _outermost(element, "tc")
                ]
                yield TableRow(table, right_to_left, _is_on(element.find(".//r/rPr/rtl")), cells)

    def _with_poem_boxes(self, paragraph: Element) -> Iterator[Styled | TableRow]:
        """A long text box, or one that stands beside no text, frames a poem and is no gloss."""
        boxes = [
            box
            for drawing in _outermost(paragraph, *_DRAWINGS)
            for box in _outermost(drawing, "txbxContent")
        ]
        if not boxes:
            yield self._styled(paragraph)
            return
        has_text = any(line.text.strip() for line in self._styled(paragraph).lines)
        longest_gloss = _LONGEST_GLOSS if has_text else 1
        blocks: list[Styled | TableRow] = []
        for box in boxes:
            if len(self._plain(box).splitlines()) > longest_gloss:
                blocks += (BLANK, *self._blocks(_outermost(box, "p", "tr", "tblPr")), BLANK)
                box.clear()
        yield self._styled(paragraph)
        yield from blocks

    def _styled(self, paragraph: Element) -> Styled:
        style = _attribute(paragraph.find("pPr/pStyle"), "val")
        parts: list[Paragraph | Break] = []
        pieces: list[str] = []
        side_notes: list[SideNote] = []

        def end_line() -> None:
            parts.append(Paragraph("".join(pieces), tuple(side_notes)))
            pieces.clear()
            side_notes.clear()

        def walk(element: Element) -> None:
            tag = element.tag
            if tag == "t":
                pieces.append(element.text or "")
            elif tag in _SIGNS:
                pieces.append(_SIGNS[tag])
            elif tag in ("br", "cr"):
                end_line()
                if kind := _BREAKS.get(_attribute(element, "type")):
                    parts.append(kind)
            elif note := self._notes.get((tag, _attribute(element, "id"))):
                side_notes.append(SideNote(note, sum(map(len, pieces))))
            elif tag in _DRAWINGS:
                side_notes.extend(self._boxes(element))
            elif tag == "del":
                self._context.leave_out(phrase("tracked deletions"))
            elif tag == "r" and self._is_hidden(element, style):
                self._context.leave_out(phrase("hidden text"))
            elif tag == "r" and self._style_of(element) == SIGN_STYLE:
                pieces.append(_without_sign(element))
            elif tag == "r" and (stand_in := self._stand_in(element)):
                pieces.append(stand_in)
            elif tag not in _NOT_TEXT:
                for child in element:
                    walk(child)

        walk(paragraph)
        end_line()
        return Styled(self._style_names.get(style, ""), parts)

    def _boxes(self, drawing: Element) -> list[SideNote]:
        boxes = [self._plain(box) for box in _outermost(drawing, "txbxContent")]
        if not boxes:
            self._context.leave_out(phrase("pictures and symbols"))
        return [SideNote(text) for text in boxes if text]

    def _plain(self, element: Element) -> str:
        lines = (line for found in _outermost(element, "p") for line in self._styled(found).lines)
        texts = (text for line in lines for text in (line.text, *(r.text for r in line.side_notes)))
        return "\n".join(text.strip() for text in texts if text.strip())

    def _is_hidden(self, run: Element, paragraph_style: str) -> bool:
        if run.find("t") is None:
            return False
        if (own := run.find("rPr/vanish")) is not None:
            return _is_on(own)
        styles = paragraph_style, _attribute(run.find("rPr/rStyle"), "val")
        return not self._hidden_styles.isdisjoint(styles)

    def _stand_in(self, run: Element) -> str | None:
        """The sign that an export wrote as a true half-space, unless the run was edited since."""
        is_unedited = run.findtext("t") == HALF_SPACES[0]
        return _STAND_INS.get(self._style_of(run)) if is_unedited else None

    def _style_of(self, run: Element) -> str:
        return self._style_names.get(_attribute(run.find("rPr/rStyle"), "val"), "")


def _without_sign(run: Element) -> str:
    """What has been typed since, next to an editor's sign, takes its style but is text."""
    return re.sub(r"[\[\]*]", "", "".join(text.text or "" for text in run.iter("t")))


def title_and_author(part: File | None) -> tuple[str, str]:
    """Only where they are in Arabic script: or else they name a template and a typist."""
    found = {each.tag: (each.text or "").strip() for each in _units(part, "title", "creator")}
    title = found.get("title", "")
    return (title, found.get("creator", "")) if WORD.search(title) else ("", "")


def _units(part: File | None, *tags: str) -> Iterator[Element]:
    if part is not None:
        with part.open() as stream:
            yield from (element for element, _ in elements(stream, tags))


def _outermost(parent: Element, *tags: str) -> Iterator[Element]:
    for child in parent:
        if child.tag in tags:
            yield child
        elif child.tag not in ("p", *_NOT_TEXT):
            yield from _outermost(child, *tags)


def _is_frame(row: Element) -> bool:
    """Whether it only holds a table that has the columns."""
    inner = (inner for cell in _outermost(row, "tc") for inner in _outermost(cell, "tr"))
    return any(len(list(_outermost(each, "tc"))) > 1 or _is_frame(each) for each in inner)


def _attribute(element: Element | None, name: str) -> str:
    pairs = () if element is None else element.attrib.items()
    return next((value for key, value in pairs if key.endswith("}" + name)), "")


def _is_on(switch: Element | None) -> bool:
    return switch is not None and _attribute(switch, "val") not in ("0", "false", "off")
