"""Writing a .docx: a table of two columns for each poem."""

import re
from collections.abc import Iterable
from io import BytesIO
from typing import IO, Any

from poetstudio.documents.formats.files import for_xml
from poetstudio.documents.formats.word_markup import HALF_SPACE_STYLES, OWN_STYLE
from poetstudio.documents.poem import POSITIONS
from poetstudio.documents.typesetting import Sheet, for_display
from poetstudio.script.languages import ORTHOGRAPHIES

_STAND_IN = re.compile(f"([{''.join(HALF_SPACE_STYLES)}])")


def write(sheets: Iterable[Sheet], stream: IO[bytes]) -> None:
    from docx import Document
    from docx.enum.table import WD_TABLE_ALIGNMENT, WD_TABLE_DIRECTION
    from docx.shared import Cm

    document = Document()
    document.core_properties.author = document.core_properties.comments = ""
    _add_styles(document)
    widths = Cm(7.1), Cm(1), Cm(7.1)
    for sheet in sheets:
        if sheet.byline:
            _set(document.add_paragraph(), sheet.byline, sheet, "poet" if sheet.poet else "book")
        if sheet.title:
            _set(document.add_paragraph(style="Heading 1"), sheet.title, sheet, None)
        table = document.add_table(0, 3)
        table.table_direction = WD_TABLE_DIRECTION.RTL
        table.alignment = WD_TABLE_ALIGNMENT.CENTER
        for column, width in zip(table.columns, widths, strict=True):
            column.width = width
        for verses in sheet.rows:
            cells = table.add_row().cells
            places = [cells[0], cells[2]] if len(verses) == 2 else [cells[0].merge(cells[2])]
            for cell, verse in zip(places, verses, strict=True):
                _set(cell.paragraphs[0], verse.text, sheet, verse.position.word)
                if verse.marks:
                    _set(cell.add_paragraph(), verse.marks, sheet, "marks")
        document.add_paragraph()
    # A zip whose stream fails would try to finish itself later, with a traceback.
    document.save(packed := BytesIO())
    stream.write(packed.getvalue())


def _add_styles(document: Any) -> None:
    from docx.enum.style import WD_STYLE_TYPE

    styles = document.styles
    for role in (*POSITIONS, "marks", "poet", "book"):
        style = styles.add_style(OWN_STYLE + role, WD_STYLE_TYPE.PARAGRAPH)
        style.base_style = styles["Subtitle" if role in ("poet", "book") else "Normal"]
        style.style_id = _style_id(style.name)
    for name in HALF_SPACE_STYLES.values():
        styles.add_style(name, WD_STYLE_TYPE.CHARACTER).style_id = _style_id(name)


def _style_id(name: str) -> str:
    return name.replace(" ", "")


def _set(paragraph: Any, text: str, sheet: Sheet, role: str | None) -> None:
    """Word styles Arabic script by "complex script" properties, which python-docx lacks."""
    from docx.oxml import OxmlElement
    from docx.oxml.ns import qn

    def add(parent: Any, tag: str, **values: str) -> None:
        parent.append(OxmlElement(f"w:{tag}", {qn(f"w:{key}"): v for key, v in values.items()}))

    # The schema fixes the order of properties.
    properties = paragraph._p.get_or_add_pPr()
    if role:
        add(properties, "pStyle", val=_style_id(OWN_STYLE + role))
    add(properties, "bidi")
    add(properties, "spacing", after="60")
    add(properties, "jc", val="both" if role in ("prose", "comment") else "center")
    font = "Noto Nastaliq Urdu" if sheet.nastaliq else "Noto Naskh Arabic"
    for piece in filter(None, _STAND_IN.split(text.replace("\r\n", "\n"))):
        properties = paragraph.add_run(for_xml(for_display(piece)))._r.get_or_add_rPr()
        if piece in HALF_SPACE_STYLES:
            add(properties, "rStyle", val=_style_id(HALF_SPACE_STYLES[piece]))
        add(properties, "rFonts", cs=font)
        add(properties, "iCs", val="0")
        add(properties, "szCs", val="20" if role == "marks" else "28")  # in half points
        add(properties, "rtl")
        add(properties, "lang", bidi=ORTHOGRAPHIES[sheet.lang].tag)
