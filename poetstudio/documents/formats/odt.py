"""LibreOffice's .odt, whose paragraphs and tables are read as Word's are."""

import re
from collections.abc import Iterator
from io import BytesIO
from itertools import count

from odfdo import Document, Element

from poetstudio.documents.formats import word
from poetstudio.documents.formats.assembly import Paragraph
from poetstudio.documents.formats.files import File, FormatError, ImportContext, document_parts
from poetstudio.documents.formats.markup import MAX_PART, elements
from poetstudio.documents.formats.word_markup import Styled, TableRow, title_and_author
from poetstudio.documents.poem import Poem, SideNote
from poetstudio.script.files import MAX_BYTES
from poetstudio.translation import phrase, tr

_PARAGRAPHS = ("text:p", "text:h")
_NOTES = ("text:note", "office:annotation", "draw:text-box")
_LEFT_OUT = ("text:tracked-changes", "text:table-of-content", "text:hidden-text")
_NOT_TEXT = ("text:note-citation", "dc:creator", "dc:date", "svg:title", "svg:desc")
_SPACES = re.compile("[ \t\r\n]+")  # count as one; more are written as elements
_WIDEST_GAP = 100  # spaces
_LONGEST_GLOSS = 3  # lines


def read(file: File, context: ImportContext) -> Iterator[Poem]:
    with document_parts(file) as parts:
        _check(parts)
        book, poet = title_and_author(parts.get("meta.xml"))
    with file.open() as stream:
        try:
            document = Document(BytesIO(stream.read()))
            body = document.body
        except (ValueError, KeyError, TypeError) as error:
            raise FormatError(tr("is not a LibreOffice document: {}.", error)) from error
    blocks = _Text(document, context).blocks(body)
    return word.poems_of(blocks, context, book, poet)


def _check(parts: dict[str, File]) -> None:
    """Its XML is held whole, so it must first pass the limits that all XML has."""
    if "content.xml" not in parts:
        raise FormatError(tr("is not a LibreOffice document: it has no content.xml."))
    if parts["content.xml"].size > MAX_PART or sum(p.size for p in parts.values()) > MAX_BYTES:
        raise FormatError(tr("is too large to be read whole. Save it as .docx."))
    with parts["content.xml"].open() as stream:
        next(elements(stream, ()), None)


class _Text:
    def __init__(self, document: Document, context: ImportContext) -> None:
        self._context, self._tables = context, count(1)
        styles = document.content.get_elements("//style:style")
        self._styles = {_attribute(style, "style:name"): style for style in styles}

    def blocks(self, parent: Element) -> Iterator[Styled | TableRow]:
        for child in parent.children:
            if child.tag in _PARAGRAPHS:
                boxes = [b for b in child.get_elements("*/draw:text-box") if _is_a_poem(b)]
                yield self._styled(child)
                for box in boxes:
                    yield from self.blocks(box)
            elif child.tag == "table:table" and not child.get_elements("descendant::table:table"):
                yield from self._rows(child)
            elif child.tag not in _LEFT_OUT:
                yield from self.blocks(child)
            elif child.tag == "text:tracked-changes" and child.get_elements("*/text:deletion"):
                self._context.leave_out(phrase("tracked deletions"))

    def _rows(self, table: Element) -> Iterator[TableRow]:
        number = next(self._tables)
        from_the_right = self._has(table, "table:style-name", "style:writing-mode", "rl-tb")
        for row in table.get_elements("descendant::table:table-row"):
            cells = [
                [block for block in self.blocks(cell) if isinstance(block, Styled)]
                for cell in row.get_elements("table:table-cell")
            ]
            yield TableRow(number, from_the_right, False, cells)

    def _has(self, element: Element, kind: str, name: str, value: str) -> bool:
        """Whether its own style gives it this property."""
        style = self._styles.get(_attribute(element, kind))
        return style is not None and any(_attribute(own, name) == value for own in style.children)

    def _styled(self, paragraph: Element) -> Styled:
        texts: list[list[str]] = [[]]
        side_notes: list[list[SideNote]] = [[]]

        def walk(element: Element) -> None:
            if element.tag == "text:line-break":
                texts.append([])
                side_notes.append([])
            elif element.tag == "text:tab":
                texts[-1].append("\t")
            elif element.tag == "text:s":
                size = _attribute(element, "text:c")[:9]
                texts[-1].append(" " * min(int(size) if size.isdecimal() else 1, _WIDEST_GAP))
            elif element.tag in _NOTES:
                if not _is_a_poem(element) and (note := self._plain(element)):
                    side_notes[-1].append(SideNote(note, sum(map(len, texts[-1]))))
            elif element.tag == "draw:image":
                self._context.leave_out(phrase("pictures and symbols"))
            elif self._has(element, "text:style-name", "text:display", "none"):
                self._context.leave_out(phrase("hidden text"))
            elif element.tag not in (*_LEFT_OUT, *_NOT_TEXT):
                texts[-1].append(_SPACES.sub(" ", element.text or ""))
                for child in element.children:
                    walk(child)
                    texts[-1].append(_SPACES.sub(" ", child.tail or ""))

        walk(paragraph)
        name = _attribute(paragraph, "text:style-name")
        if name in self._styles:
            name = _attribute(self._styles[name], "style:parent-style-name")
        lines = zip(map("".join, texts), map(tuple, side_notes), strict=True)
        style = "heading 1" if paragraph.tag == "text:h" else name
        return Styled(style, [Paragraph(*line) for line in lines])

    def _plain(self, note: Element) -> str:
        paragraphs = (block for block in self.blocks(note) if isinstance(block, Styled))
        return "\n".join(line.text.strip() for each in paragraphs for line in each.lines).strip()


def _is_a_poem(box: Element) -> bool:
    """A long text box frames a poem, and is no gloss."""
    lines = box.get_elements("descendant::text:p | descendant::text:line-break")
    return box.tag == "draw:text-box" and len(lines) > _LONGEST_GLOSS


def _attribute(element: Element, name: str) -> str:
    return element.get_attribute_string(name) or ""
