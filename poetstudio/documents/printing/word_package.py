"""The parts of a .docx around its text: paper, styles, page numbers and embedded fonts."""

from collections.abc import Iterable
from io import BytesIO
from typing import IO, Any
from uuid import NAMESPACE_OID, UUID, uuid5
from zipfile import ZIP_DEFLATED, ZipFile

from docx import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Pt

from poetstudio.documents.formats.files import for_xml
from poetstudio.documents.formats.word_markup import (
    HALF_SPACE_STYLES,
    OWN_STYLE,
    SIGN_STYLE,
)
from poetstudio.documents.poem import POSITIONS
from poetstudio.documents.printing.shaping import NASKH, font_file
from poetstudio.documents.typesetting import Cover, Style

FOOTNOTE_TEXT, FOOTNOTE_MARK = "footnote text", "footnote reference"  # Word's own styles

_FONT = "application/vnd.openxmlformats-officedocument.obfuscatedFont"
_LONGEST_PROPERTY = 255
_SEPARATORS = {-1: "separator", 0: "continuationSeparator"}  # the rules over footnotes, by id
_PAGE_NUMBER = (
    '<w:p><w:pPr><w:bidi/><w:jc w:val="center"/></w:pPr><w:fldSimple w:instr=" PAGE "><w:r><w:rPr>'
    '<w:color w:val="666666"/><w:rtl/></w:rPr><w:t>1</w:t></w:r></w:fldSimple></w:p>'
)


def style_id(name: str) -> str:
    return name.replace(" ", "")


class WordPackage:
    def __init__(self, style: Style, cover: Cover) -> None:
        self._document = document = Document()
        self._families = {NASKH: None}
        about = document.core_properties
        about.title, about.author = (for_xml(name)[:_LONGEST_PROPERTY] for name in cover)
        about.comments = ""
        for role in (*POSITIONS, "marks", "poet", "book", "front", "number"):
            added = document.styles.add_style(OWN_STYLE + role, WD_STYLE_TYPE.PARAGRAPH)
            added.base_style, added.style_id = document.styles["Normal"], style_id(OWN_STYLE + role)
        document.styles.add_style(FOOTNOTE_TEXT, WD_STYLE_TYPE.PARAGRAPH).style_id = style_id(
            FOOTNOTE_TEXT
        )
        for name in (*HALF_SPACE_STYLES.values(), SIGN_STYLE):
            document.styles.add_style(name, WD_STYLE_TYPE.CHARACTER).style_id = style_id(name)
        document.styles.add_style(FOOTNOTE_MARK, WD_STYLE_TYPE.CHARACTER)
        mark = document.styles[FOOTNOTE_MARK]
        mark.style_id, mark.font.superscript = style_id(FOOTNOTE_MARK), True
        heading = document.styles["Heading 1"].font
        heading.bold = heading.cs_bold = False  # the fonts have no bold
        self._set_paper(style)
        self._body: list[bytes] = []
        self._footnotes: list[str] = []

    def add(self, markup: Iterable[str]) -> None:
        self._body.append("".join(markup).encode())

    def add_footnote(self, paragraph: str) -> int:
        """Returns its id."""
        number = len(self._footnotes) + 1
        self._footnotes.append(f'<w:footnote w:id="{number}">{paragraph}</w:footnote>')
        return number

    def embed(self, family: str) -> None:
        self._families[family] = None

    def save(self, stream: IO[bytes]) -> None:
        self._embed_fonts()
        if self._footnotes:
            self._add_footnotes_part()
        self._document.save(empty := BytesIO())
        # A zip whose stream fails would try to finish itself later, with a traceback.
        with ZipFile(empty) as parts, ZipFile(packed := BytesIO(), "w", ZIP_DEFLATED) as archive:
            for name in parts.namelist():
                data = parts.read(name)
                if name == "word/document.xml":  # as a tree, a book would take seconds more
                    head, section, rest = data.partition(b"<w:sectPr")
                    data = b"".join([head, *self._body, section, rest])
                archive.writestr(name, data)
        stream.write(packed.getvalue())

    def _set_paper(self, style: Style) -> None:
        section, paper = self._document.sections[0], style.sheet_of_paper
        section.page_width, section.page_height = Pt(paper.width), Pt(paper.height)
        section.left_margin = section.right_margin = Pt(paper.margin)
        section.top_margin, section.bottom_margin = Pt(style.head), Pt(style.foot)
        section.footer_distance = Pt(style.foot / 3)
        section.different_first_page_header_footer = True  # a title page or a lone one has none
        blank = section.footer.paragraphs[0]._p
        blank.getparent().replace(blank, _parsed(_PAGE_NUMBER))

    def _add_footnotes_part(self) -> None:
        rules = "".join(
            f'<w:footnote w:type="{name}" w:id="{number}"><w:p><w:pPr><w:bidi/>'
            f'<w:spacing w:after="0"/></w:pPr><w:r><w:{name}/></w:r></w:p></w:footnote>'
            for number, name in _SEPARATORS.items()
        )
        markup = f"<w:footnotes {nsdecls('w')}>{rules}{''.join(self._footnotes)}</w:footnotes>"
        part = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, markup.encode())
        self._document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
        named = "".join(f'<w:footnote w:id="{number}"/>' for number in _SEPARATORS)
        compat = self._document.settings.element.find(qn("w:compat"))
        compat.addprevious(_parsed(f"<w:footnotePr>{named}</w:footnotePr>"))
        # They are numbered anew on each page, under a rule that begins at the right.
        section = self._document.sections[0]._sectPr
        restart = '<w:footnotePr><w:numRestart w:val="eachPage"/></w:footnotePr>'
        section.find(qn("w:pgSz")).addprevious(_parsed(restart))
        section.find(qn("w:titlePg")).addnext(_parsed("<w:bidi/>"))

    def _embed_fonts(self) -> None:
        main = self._document.part
        for name, relation in list(main.rels.items()):
            if relation.reltype == RELATIONSHIP_TYPE.FONT_TABLE:
                del main.rels[name]
        keys = {family: uuid5(NAMESPACE_OID, family) for family in self._families}
        fonts = "".join(
            f'<w:font w:name="{family}"><w:charset w:val="B2"/><w:embedRegular r:id="rId{number}"'
            f' w:fontKey="{{{str(key).upper()}}}"/></w:font>'
            for number, (family, key) in enumerate(keys.items(), 1)
        )
        markup = f"<w:fonts {nsdecls('w', 'r')}>{fonts}</w:fonts>".encode()
        table = Part(PackURI("/word/fontTable.xml"), CONTENT_TYPE.WML_FONT_TABLE, markup)
        for number, (family, key) in enumerate(keys.items(), 1):
            data = _obfuscated(font_file(family).read_bytes(), key)
            font = Part(PackURI(f"/word/fonts/font{number}.odttf"), _FONT, data)
            table.load_rel(RELATIONSHIP_TYPE.FONT, font, f"rId{number}")
        main.relate_to(table, RELATIONSHIP_TYPE.FONT_TABLE)
        # Or Word would drop the fonts at the next save. The schema has it after the zoom.
        zoom = self._document.settings.element.find(qn("w:zoom"))
        zoom.addnext(_parsed("<w:embedTrueTypeFonts/>"))


def _parsed(markup: str) -> Any:
    return parse_xml(f"<w:body {nsdecls('w')}>{markup}</w:body>")[0]


def _obfuscated(font: bytes, key: UUID) -> bytes:
    """As the format demands: its first 32 bytes are masked with the key's, in reverse."""
    mask = key.bytes[::-1] * 2
    return bytes(a ^ b for a, b in zip(font, mask, strict=False)) + font[len(mask) :]
