"""Writing a .docx: a table for each poem, arranged as on the printed page.

Word's markup is written as text, for python-docx walks a whole table to add a row to it. Sizes are
in twentieths of a point, and properties stand in the order that the schema fixes.
"""

import re
from collections.abc import Iterable, Iterator
from typing import IO
from xml.sax.saxutils import escape

from poetstudio.documents.formats.files import for_xml
from poetstudio.documents.formats.word_markup import (
    FRONT_STYLE,
    HALF_SPACE_STYLES,
    NUMBER_STYLE,
    OWN_STYLE,
    SIGN_STYLE,
)
from poetstudio.documents.poem import Position, Witness
from poetstudio.documents.printing import book
from poetstudio.documents.printing.arrangement import Arrangement, arrange, indent_of, is_verse
from poetstudio.documents.printing.bands import (
    CLOSE,
    COUPLET_GAP,
    FOOTNOTE,
    LARGE,
    SMALL,
    STANZA_GAP,
)
from poetstudio.documents.printing.lines import sum_of_words
from poetstudio.documents.printing.page import GREY, INK, RED
from poetstudio.documents.printing.shaping import (
    NASKH,
    Face,
    by_direction,
    face_for,
    family_for,
    runs_from_left,
    shaped,
)
from poetstudio.documents.printing.word_package import (
    FOOTNOTE_MARK,
    FOOTNOTE_TEXT,
    WordPackage,
    style_id,
)
from poetstudio.documents.typesetting import Cover, Sheet, Style, Verse, for_display
from poetstudio.documents.witnesses.apparatus import WORDING
from poetstudio.script.languages import ORTHOGRAPHIES
from poetstudio.script.letters import Lang

_SPECIAL = re.compile(f"([{''.join(HALF_SPACE_STYLES)}\t\r\n])")
_SPECIAL_OR_SPACE = re.compile(_SPECIAL.pattern.replace("[", "[ "))
_BREAKS = {"\t": "<w:tab/>", "\n": "<w:br/>", "\r": "<w:br/>"}
_ROOM = 0.96  # of a column, that its longest line takes: each program measures a little otherwise
_MARGIN = 2.2  # ems for the verses' numbers, and for the marks of their footnotes


def write(
    sheets: Iterable[Sheet], stream: IO[bytes], style: Style, cover: Cover | None = None
) -> None:
    package = WordPackage(style, cover or Cover())
    laid_out = book.Book(sheets, style, cover) if cover else None
    if laid_out and cover:
        package.add(_title_page(cover, laid_out.face, style))
        witnesses = [own for sheet in laid_out.sheets for own in sheet.witnesses]
        package.add(_sigla(witnesses, laid_out.face, style, new_page=any(cover)))
        package.add(_listed(book.CONTENTS, book.contents(laid_out.sheets), laid_out, style))
    face, witnesses = face_for("fa", False), []
    for number, sheet in enumerate(laid_out.sheets if laid_out else sheets):
        face = face_for(sheet.lang, sheet.nastaliq)
        witnesses += sheet.witnesses
        package.embed(_family(sheet.first_line, face))
        package.add(_poem(sheet, number, style, package, new_page=bool(laid_out) and not number))
    if laid_out:
        package.add(_listed(book.INDEX, book.index(laid_out.sheets), laid_out, style))
    else:
        package.add(_sigla(witnesses, face, style, new_page=False))
    package.save(stream)


def _poem(
    sheet: Sheet, number: int, style: Style, package: WordPackage, new_page: bool
) -> Iterator[str]:
    width, size = style.text_width, style.points
    plan = arrange(sheet, _ROOM * width, size, style.layout)
    opening = "<w:keepNext/>" + "<w:pageBreakBefore/>" * new_page
    if sheet.byline:
        name = OWN_STYLE + ("poet" if sheet.poet else "book")
        yield _line(sheet.byline, name, plan.face, SMALL * size, GREY, opening)
        opening = "<w:keepNext/>"
    if sheet.title:
        mark = (
            f'<w:bookmarkStart w:id="{number}" w:name="poem{number}"/>'
            f'<w:bookmarkEnd w:id="{number}"/>'
        )
        yield _line(sheet.title, "Heading 1", plan.face, LARGE * size, RED, opening, mark)
    yield from _table(sheet, plan, width, package)
    yield f"<w:p><w:pPr>{_spacing(1.4 * size)}</w:pPr></w:p>"


def _table(sheet: Sheet, plan: Arrangement, width: float, package: WordPackage) -> Iterator[str]:
    """It has three columns, and a row of one cell spans them. Indents place the lines in those.

    An edition has one more on either side, for the numbers and for the footnotes' marks.
    """
    measure, span = plan.measure / _ROOM, plan.span / _ROOM
    is_numbered = any(row[0].number or row[0].footnote for row in sheet.rows)
    if is_numbered and not sheet.free and all(is_verse(v) for row in sheet.rows for v in row):
        width = min(width, span)  # so that the numbers stand near their verses
    side = (width - span) / 2  # between the margin and a couplet
    gutter = span - 2 * measure if plan.layout == "columns" else plan.size
    columns = [_twips(each) for each in ((width - gutter) / 2, gutter, (width - gutter) / 2)]
    margin = _twips(_MARGIN * plan.size)
    grid = [margin, *columns, margin] if is_numbered else columns
    yield (
        f'<w:tbl><w:tblPr><w:bidiVisual/><w:tblW w:w="{sum(grid)}" w:type="dxa"/>'
        '<w:jc w:val="center"/><w:tblLayout w:type="fixed"/><w:tblCellMar>'
        '<w:left w:w="0" w:type="dxa"/><w:right w:w="0" w:type="dxa"/></w:tblCellMar></w:tblPr>'
        "<w:tblGrid>" + "".join(f'<w:gridCol w:w="{w}"/>' for w in grid) + "</w:tblGrid>"
    )
    pitch = plan.face.pitch * plan.size
    for at, row in enumerate(sheet.rows):
        gap = STANZA_GAP * pitch if at and at in sheet.stanzas else 0
        if len(row) == 2 and plan.layout == "columns":
            halves = (
                _verse(row[0], plan, side, 0, gap),
                "<w:p/>",
                _verse(row[1], plan, 0, side, gap),
            )
            cells = "".join(map(_cell, halves, columns))
        elif len(row) == 2:
            if at and plan.layout == "stacked" and not sheet.stanzas:
                gap = COUPLET_GAP * pitch
            far = width - side - measure
            both = _verse(row[0], plan, side, far, gap) + _verse(row[1], plan, far, side, 0)
            cells = _cell(both, sum(columns), 3)
        else:
            indent = (width - measure) / 2
            cells = _cell(_verse(row[0], plan, indent, indent, gap), sum(columns), 3)
        if is_numbered:
            number = _runs(row[0].number, plan.face, FOOTNOTE * plan.size, GREY)
            footnote = _footnote(row[0], plan, package)
            cells = _in_margin(number, plan, gap) + cells + _in_margin(footnote, plan, gap)
        whole = "<w:trPr><w:cantSplit/></w:trPr>" if all(map(is_verse, row)) else ""
        yield f"<w:tr>{whole}{cells}</w:tr>"
    yield "</w:tbl>"


def _in_margin(runs: str, plan: Arrangement, gap: float) -> str:
    shape = f'<w:bidi/>{_spacing(plan.face.pitch * plan.size, gap)}<w:jc w:val="center"/>'
    return _cell(_paragraph(NUMBER_STYLE, shape, runs), _twips(_MARGIN * plan.size))


def _footnote(verse: Verse, plan: Arrangement, package: WordPackage) -> str:
    """Adds it, and returns the run of its mark. Word numbers it, so it names its verse too."""
    if not verse.footnote:
        return ""
    face, size = plan.face, FOOTNOTE * plan.size
    sizes = f'<w:sz w:val="{int(2 * size)}"/><w:szCs w:val="{int(2 * size)}"/>'
    mark = f"<w:r><w:rPr>{_style(FOOTNOTE_MARK)}{sizes}<w:rtl/></w:rPr>{{}}</w:r>"
    head = f" {WORDING[face.lang].verse} {verse.number}: " if verse.number else " "
    runs = _runs(head, face, size, RED) + _in_both_scripts(verse.footnote, face, size)
    shape = f'<w:bidi/>{_spacing(CLOSE * face.pitch * size)}<w:jc w:val="left"/>'
    paragraph = _paragraph(FOOTNOTE_TEXT, shape, mark.format("<w:footnoteRef/>") + runs)
    return mark.format(f'<w:footnoteReference w:id="{package.add_footnote(paragraph)}"/>')


def _sigla(witnesses: Iterable[Witness], face: Face, style: Style, new_page: bool) -> Iterator[str]:
    if not (entries := book.sigla(witnesses)):
        return
    size, keep = SMALL * style.points, "<w:keepNext/>" + "<w:pageBreakBefore/>" * new_page
    yield _line(WORDING[face.lang].sigla, FRONT_STYLE, face, LARGE * size, RED, keep)
    indent = _twips(3.5 * size)
    shape = f'<w:bidi/>{_spacing(face.pitch * size)}<w:ind w:left="{indent}" w:hanging="{indent}"/>'
    for siglum, about in entries:
        runs = _in_both_scripts(f"{siglum}\t", face, size, RED) + _in_both_scripts(
            about, face, size
        )
        yield _paragraph(FRONT_STYLE, shape, runs)


def _in_both_scripts(text: str, face: Face, size: float, colour: str = INK) -> str:
    """Word sets Latin words backwards if their run is marked as running from the right."""
    return "".join(_runs(piece, face, size, colour) for piece in by_direction(text))


def _cell(content: str, width: int, columns: int = 1) -> str:
    span = f'<w:gridSpan w:val="{columns}"/>' if columns > 1 else ""
    return f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/>{span}</w:tcPr>{content}</w:tc>'


def _verse(verse: Verse, plan: Arrangement, start: float, end: float, gap: float) -> str:
    """`start` and `end` are its indents. "distribute" justifies a paragraph's last line too."""
    face, size, colour, spread = plan.face, plan.size, INK, 0.0
    if is_verse(verse):
        size, align = plan.size_of(verse), "left" if plan.free else "center"
        if plan.free:
            start, end = start + indent_of(verse) * size, 0
        elif plan.is_justified(verse) and face.family == NASKH:
            align = "distribute"
        elif plan.is_justified(verse) and (spaces := verse.text.count(" ")):
            # LibreOffice would justify with kashidas, which break Nastaliq's words.
            size = int(2 * size) / 2  # as Word will have it
            spread = (plan.measure - sum_of_words(verse.shown, face) * size) / spaces
            spread -= shaped(" ", face).width * size
    elif verse.position is Position.COMMENT:
        size, colour, align, start, end = SMALL * size, GREY, "center", 0, 0
    else:
        align, start, end = "both", 0, 0
    indents = f'<w:ind w:left="{_twips(start)}" w:right="{_twips(end)}"/>'
    direction = "" if runs_from_left(verse.text) else "<w:bidi/>"
    shape = f'{direction}{_spacing(face.pitch * plan.size, gap)}{indents}<w:jc w:val="{align}"/>'
    runs, done = "", 0
    for at in verse.signs:  # in a style of their own, by which an import leaves them out
        sign = _runs(verse.text[at], face, size, colour)
        runs += _runs(verse.text[done:at], face, size, colour, spread)
        runs, done = runs + sign.replace("<w:rPr>", f"<w:rPr>{_style(SIGN_STYLE)}"), at + 1
    runs += _runs(verse.text[done:], face, size, colour, spread)
    markup = _paragraph(OWN_STYLE + verse.position.word, shape, runs)
    if verse.marks:
        shape = f'<w:bidi/>{_spacing(plan.size)}{indents}<w:jc w:val="center"/>'
        markup += _paragraph(OWN_STYLE + "marks", shape, _runs(verse.marks, face, size / 2, GREY))
    return markup


def _title_page(cover: Cover, face: Face, style: Style) -> Iterator[str]:
    if any(cover):
        drop = 0.28 * style.sheet_of_paper.height - style.head
        yield _paragraph(FRONT_STYLE, _spacing(drop), "")
        yield _line(cover.title, FRONT_STYLE, face, 2.4 * style.points, RED)
        yield _line(cover.poet, FRONT_STYLE, face, 1.4 * style.points, INK)


def _listed(
    titles: dict[Lang, str], entries: list[book.Entry], laid_out: book.Book, style: Style
) -> Iterator[str]:
    """Its page numbers are fields, which follow the poems. They start as those of the PDF."""
    face, size = laid_out.face, book.LISTS * style.points
    yield _line(
        titles[face.lang], FRONT_STYLE, face, LARGE * style.points, RED, "<w:pageBreakBefore/>"
    )
    tabs = (
        f'<w:tabs><w:tab w:val="right" w:leader="dot" w:pos="{_twips(style.text_width)}"/></w:tabs>'
    )
    for text, poem in entries:
        sheet = laid_out.sheets[poem]
        own = face_for(sheet.lang, sheet.nastaliq)
        page = _runs(str(laid_out.starts[poem]), face, size, INK)
        runs = (
            f'<w:hyperlink w:anchor="poem{poem}">{_runs(text + chr(9), own, size, INK)}'
            f'<w:fldSimple w:instr=" PAGEREF poem{poem} \\h ">{page}</w:fldSimple></w:hyperlink>'
        )
        yield _paragraph(FRONT_STYLE, f"{tabs}<w:bidi/>{_spacing(own.pitch * size)}", runs)


def _line(
    text: str, name: str, face: Face, size: float, colour: str, keep: str = "", mark: str = ""
) -> str:
    shape = f'{keep}<w:bidi/>{_spacing(face.pitch * size)}<w:jc w:val="center"/>'
    return _paragraph(name, shape, mark + _runs(text, face, size, colour))


def _paragraph(name: str, shape: str, runs: str) -> str:
    return f'<w:p><w:pPr><w:pStyle w:val="{style_id(name)}"/>{shape}</w:pPr>{runs}</w:p>'


def _spacing(pitch: float, before: float = 0) -> str:
    return (
        f'<w:spacing w:before="{_twips(before)}" w:after="0" w:line="{_twips(pitch)}"'
        ' w:lineRule="exact"/>'
    )


def _runs(text: str, face: Face, size: float, colour: str, spread: float = 0) -> str:
    """Each space is widened by `spread`. Word styles Arabic by its "complex script" properties."""
    family, half_points = _family(text, face), max(int(2 * size), 2)
    font = (
        f'<w:rFonts w:ascii="{family}" w:hAnsi="{family}" w:cs="{family}"/>'
        f'<w:color w:val="{colour[1:]}"/>'
    )
    rest = f'<w:sz w:val="{half_points}"/><w:szCs w:val="{half_points}"/>'
    if not runs_from_left(text):
        rest += f'<w:rtl/><w:lang w:bidi="{ORTHOGRAPHIES[face.lang].tag}"/>'
    runs = []
    special = _SPECIAL_OR_SPACE if spread else _SPECIAL
    for piece in filter(None, special.split(text.replace("\r\n", "\n"))):
        name = HALF_SPACE_STYLES.get(piece)
        own = _style(name) if name else ""
        wider = f'<w:spacing w:val="{_twips(spread)}"/>' if piece == " " else ""
        written = f'<w:t xml:space="preserve">{escape(for_xml(for_display(piece)))}</w:t>'
        content = _BREAKS.get(piece, written)
        runs.append(f"<w:r><w:rPr>{own}{font}{wider}{rest}</w:rPr>{content}</w:r>")
    return "".join(runs)


def _style(name: str) -> str:
    return f'<w:rStyle w:val="{style_id(name)}"/>'


def _family(text: str, face: Face) -> str:
    return family_for(text, face.family) if runs_from_left(text) else face.family


def _twips(points: float) -> int:
    return max(round(20 * points), 0)
