"""Making poems of loose text: which lines are headings, and where couplets and poems end."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from poetstudio.documents.cutting import couplet_halves, fits_a_common_meter, paired, part_poems
from poetstudio.documents.formats.files import FormatError, ImportContext
from poetstudio.documents.outline.poems import outlined
from poetstudio.documents.outline.roles import Role, is_lost, poet_in
from poetstudio.documents.outline.typescript import PROSE
from poetstudio.documents.poem import (
    SOURCE,
    Annotation,
    Line,
    Poem,
    Position,
    SideNote,
    in_couplets,
)
from poetstudio.script.detect import detect_lang
from poetstudio.script.letters import WORD
from poetstudio.script.names import is_poets_name
from poetstudio.script.poems import hemistichs, unsigned
from poetstudio.translation import phrase, tr

LONGEST_BLOCK = 20_000  # lines that are judged together; it is even, to keep couplets whole

_SHORTEST_HEMISTICH = 20  # characters
_OF_THE_POEM = ("poet", "date")  # the roles of remarks that are not about their line
_NUMBER = re.compile(r"\W*\d+\W*")
_NUMBER_BEFORE = re.compile(r"^\W{0,3}\d[\d.]{0,9}[\s.):\-–ـ]+|^\*\s+")
_NUMBER_AFTER = re.compile(r"\s[(\[]?\d{1,6}[)\]]?$")
_DIGIT = re.compile(r"\d")
_LAST_WORD = re.compile(r"(\S+)\s*$")


class Paragraph(NamedTuple):
    """One line of a file, before it is cut into hemistichs."""

    text: str
    side_notes: tuple[SideNote, ...] = ()

    def stripped(self) -> "Paragraph":
        indent = len(self.text) - len(self.text.lstrip())
        return Paragraph(self.text.strip(), tuple(each.moved(-indent) for each in self.side_notes))


# A heading; lines with nothing between them; or a poem whose file says just where it ends.
Piece = Paragraph | list[Line] | Poem


def row(cells: Sequence[str]) -> list[Line]:
    """The hemistichs of one line of text or row of a table."""
    if len(cells) == 1:
        return [Line(cells[0], Position.PROSE if len(cells[0]) > PROSE else Position.SINGLE)]
    return in_couplets(cells) if cells else []


def split(line: str, caesura: bool | None = None) -> list[str]:
    """A line's hemistichs. A lost one keeps its place, and prose is left whole."""
    cells = unsigned(line).split("\t")
    parts = [part.strip() for part in cells if WORD.search(part) or is_lost(part)]
    if len(parts) == 1 and len(parts[0]) <= 2 * PROSE:
        halves = hemistichs(parts[0], caesura)
        return parts if len(halves) == 2 and len(" ".join(halves)) > PROSE else halves
    return parts


def lines_of_paragraph(
    paragraph: Paragraph, parts: Sequence[str], context: ImportContext
) -> list[Line]:
    """The `parts` of it as lines. Other words in it, such as a translation, become a remark."""
    side_notes = paragraph.side_notes
    if len(paragraph.text) >= sum(map(len, parts)) + len(parts):
        rest = paragraph.text
        for part in parts:
            rest = rest.replace(part, "\t", 1)
        for cell in rest.split("\t"):
            if any(map(str.isalpha, cell.replace("ـ", ""))):
                words = cell.strip(" */٭|")
                side_notes += (SideNote(words, role="poet" if is_poets_name(words) else "note"),)
                context.tell(
                    "kept-as-notes", phrase("the words beside its verse are kept as notes.")
                )
            elif _DIGIT.search(cell):
                context.leave_out(phrase("verse numbers"))
    return _with_side_notes(row(parts), paragraph.text, side_notes)


def _with_side_notes(lines: list[Line], text: str, side_notes: Sequence[SideNote]) -> list[Line]:
    """Hands the remarks on a text to the lines that were cut from it."""
    if not (lines and side_notes):
        return lines
    starts, done = [], 0
    for line in lines:
        starts.append(max(text.find(line.text, done), done))
        done = starts[-1] + len(line.text)
    for side_note in side_notes:
        at = max(bisect_left(starts, side_note.after or 0) - 1, 0)
        lines[at] = lines[at]._replace(
            side_notes=(*lines[at].side_notes, side_note.moved(-starts[at]))
        )
    return lines


def heading(lines: Sequence[Paragraph]) -> Paragraph:
    text = " ".join(word for line in lines for word in line.text.lstrip().lstrip("#").split())
    return Paragraph(text, tuple(side_note for line in lines for side_note in line.side_notes))


def loose_text(lines: Iterable[Paragraph], context: ImportContext) -> Iterator[Piece]:
    scanner, options = context.scanner, context.options
    text_of = attrgetter("text")
    for poem in outlined(lines, text_of, scanner, options.lang, options.cut, LONGEST_BLOCK):
        yield from _pieces(poem, context)


def _pieces(
    rows: list[tuple[Paragraph, Role | None, bool | None]], context: ImportContext
) -> Iterator[Piece]:
    """A poem's titles, and then its lines, with whatever else it has as remarks on them."""
    verse = [paragraph.text.strip() for paragraph, role, _ in rows if role == "verse"]
    if not any(map(split, verse)) or (len(verse) == 1 and _is_stray(verse[0], context)):
        yield from (heading([each]) for each, role, _ in rows if _is_said(each, role))
        return
    numbering = [
        number
        for number in (_NUMBER_BEFORE, _NUMBER_AFTER)
        if 4 * sum(bool(number.search(text)) for text in verse) > max(len(verse), 4)
    ]
    has_title = any(role == "title" for _, role, _ in rows)
    lines: list[Line] = []
    above: list[SideNote] = []
    for typed, role, caesura in rows:
        paragraph = typed.stripped()
        side_notes = [each._replace(after=None) for each in paragraph.side_notes]
        is_number = role == "note" and _NUMBER.fullmatch(paragraph.text)
        if role == "verse" and (parts := split(paragraph.text, caesura)):
            for number in numbering:
                parts = [number.sub("", part).strip() for part in parts]
            lines += lines_of_paragraph(paragraph, parts, context)
            continue
        if not lines and (role == "title" or (is_number and not has_title)):
            yield heading([paragraph])
            continue
        if is_number:
            context.leave_out(phrase("verse numbers"))
        elif role == "meter" or any(map(str.isalnum, paragraph.text)):
            side_notes.insert(0, SideNote(paragraph.text, role=role or "note"))
        if lines:
            lines[-1] = lines[-1]._replace(side_notes=(*lines[-1].side_notes, *side_notes))
        else:
            above += side_notes
    yield from (Paragraph("", (each,)) for each in above)
    yield lines


def _is_said(paragraph: Paragraph, role: Role | None) -> bool:
    return bool(paragraph.side_notes) or role not in (None, "divider")


def _is_stray(text: str, context: ImportContext) -> bool:
    """Whether a line with no verse near it is neither verse nor a paragraph."""
    return len(text) <= PROSE and len(split(text)) < 2 and not is_verse(text, context)


def is_verse(text: str, context: ImportContext) -> bool:
    """Whether the line scans, as a hemistich or as a couplet."""
    lang = context.options.lang or detect_lang([text])
    is_hemistich = len(text) >= _SHORTEST_HEMISTICH and fits_a_common_meter(
        text, context.scanner, lang
    )
    return is_hemistich or is_couplet(text, context)


def is_couplet(text: str, context: ImportContext) -> bool:
    return len(couplet_halves([text], context.scanner, context.options.lang)[0]) > 1


def assemble(pieces: Iterable[Piece], context: ImportContext) -> Iterator[Poem]:
    """The heading before a poem is its title. Other stray text is kept as notes on it."""
    headings: list[str] = []
    side_notes: list[SideNote] = []
    last: Poem | None = None
    for piece in pieces:
        if isinstance(piece, Paragraph):
            headings += [piece.text] if piece.text else []
            side_notes += piece.side_notes
            continue
        for poem in [piece] if isinstance(piece, Poem) else map(Poem, settle(piece, context)):
            if last:
                yield noted(last)
            title = headings.pop() if headings else ""
            poet = poem.poet or _poet(side_notes)
            last = poem._replace(poet=poet, title=title, annotations=_notes(headings, side_notes))
            headings, side_notes = [], []
    if last:
        yield noted(last._replace(annotations=[*last.annotations, *_notes(headings, side_notes)]))
    elif any(map(WORD.search, headings)):  # lines that neither scan nor head anything
        lines = [Line(text, Position.SINGLE) for text in headings]
        yield Poem(lines, annotations=_notes([], side_notes))
    elif any(WORD.search(each.text) for each in side_notes):
        raise FormatError(tr("has words only in text boxes or notes. Move the verse out of them."))


def _notes(headings: list[str], side_notes: list[SideNote]) -> list[Annotation]:
    texts = filter(None, ("\n".join(headings), *(each.text for each in side_notes)))
    return [Annotation("note", text, author=SOURCE) for text in texts]


def _poet(side_notes: Iterable[SideNote]) -> str:
    return poet_in(each.text for each in side_notes if each.role == "poet")


def noted(poem: Poem) -> Poem:
    """The poem, with its lines' remarks made notes: each on the word before its mark, if any."""
    notes = []
    for number, line in enumerate(poem.lines):
        for text, after, role in line.side_notes:
            note = Annotation("note", text, None if role in _OF_THE_POEM else number, author=SOURCE)
            if after and (word := _LAST_WORD.search(line.text, max(after - 100, 0), after)):
                note = note._replace(start=word.start(1), end=word.end(1))
            notes.append(note)
    if not notes:
        return poem
    lines = [line._replace(side_notes=()) for line in poem.lines]
    poet = poem.poet or _poet(each for line in poem.lines for each in line.side_notes)
    return poem._replace(lines=lines, poet=poet, annotations=[*poem.annotations, *notes])


def _halved(line: Line, parts: Sequence[str]) -> list[Line]:
    halves = [half._replace(other_lang=line.other_lang) for half in row(parts)]
    return _with_side_notes(halves, line.text, line.side_notes)


def settle(
    lines: list[Line], context: ImportContext, may_part: bool = True
) -> Iterator[list[Line]]:
    """Cuts whole couplets, pairs loose hemistichs, and parts poems that run on."""
    texts = [line.text for line in lines]
    if context.options.cut and any(line.position is Position.SINGLE for line in lines):
        halves = couplet_halves(texts, context.scanner, context.options.lang)
        lines = [
            half
            for line, parts in zip(lines, halves, strict=True)
            for half in (_halved(line, parts) if line.position is Position.SINGLE else [line])
        ]
        texts = [line.text for line in lines]
    sizes = [len(lines)]
    if context.options.cut and may_part and all(line.position.is_verse for line in lines):
        sizes = list(map(len, part_poems(texts, context.scanner, context.options.lang)))
    rest = iter(lines)
    for size in sizes:
        yield paired(islice(rest, size))
