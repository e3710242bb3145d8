"""Making poems of loose text: which lines are headings, and where couplets and poems end."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice, takewhile
from statistics import median
from typing import NamedTuple

from poetstudio.documents.cutting import couplet_halves, fits_a_common_meter, part_poems
from poetstudio.documents.formats.files import FormatError, ImportContext
from poetstudio.documents.poem import (
    SOURCE,
    Annotation,
    Line,
    Poem,
    Position,
    SideNote,
    are_even,
    in_couplets,
    paired,
)
from poetstudio.script.detect import detect_lang
from poetstudio.script.letters import WORD
from poetstudio.script.poems import hemistichs
from poetstudio.translation import phrase, tr

LONGEST_BLOCK = 20_000  # lines that are judged together; it is even, to keep couplets whole

_PROSE = 170  # characters; no couplet is so long
_SHORTEST_HEMISTICH, _LONGEST_HEMISTICH = 20, 48
_NUMBER_BEFORE = re.compile(r"^\W{0,3}\d[\d.]{0,9}[\s.):\-–ـ]+|^\*\s+")
_NUMBER_AFTER = re.compile(r"\s[(\[]?\d{1,6}[)\]]?$")
_NUMBERED_HEADING = re.compile(r"#.*|\W*(?:[^\W\d]\S*\s+){1,3}[(\[]?\d+\W*(?:[-–:].*)?")
_LACUNA = re.compile(r"[.… ]{3,}|…")  # a lost hemistich keeps its place in the couplet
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
        return [Line(cells[0], Position.PROSE if len(cells[0]) > _PROSE else Position.SINGLE)]
    return in_couplets(cells) if cells else []


def split(line: str) -> list[str]:
    """A line's hemistichs. A lost one keeps its place, and prose is left whole."""
    parts = [part.strip() for part in line.split("\t") if WORD.search(part) or is_lost(part)]
    if len(parts) == 1 and len(parts[0]) <= 2 * _PROSE:
        halves = hemistichs(parts[0])
        return parts if len(halves) == 2 and len(" ".join(halves)) > _PROSE else halves
    return parts


def is_lost(text: str) -> bool:
    return bool(_LACUNA.fullmatch(text.strip()))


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
                side_notes += (SideNote(cell.strip(" */٭")),)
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
    def has_text(line: Paragraph) -> bool:
        """A row of stars parts poems as a blank line does."""
        return any(map(str.isalnum, line.text)) or is_lost(line.text)

    for is_text, run in groupby(lines, has_text):
        if not is_text:
            yield from (Paragraph("", line.side_notes) for line in run if line.side_notes)
        while is_text and (block := [line.stripped() for line in islice(run, LONGEST_BLOCK)]):
            yield from _block(block, context)


def _block(paragraphs: list[Paragraph], context: ImportContext) -> Iterator[Piece]:
    block = [paragraph.text for paragraph in paragraphs]
    rows = [split(line) for line in block]
    numbering = [
        number
        for number in (_NUMBER_BEFORE, _NUMBER_AFTER)
        if 4 * sum(bool(number.search(line)) for line in block) > max(len(block), 4)
    ]
    parted = 2 * sum(len(parts) > 1 for parts in rows) >= len(rows)
    usual = median([len(part) for parts in rows for part in parts] or [0])

    top = 0 if parted else _title_lines([" ".join(parts) for parts in rows], usual, context)

    def is_heading(at: int) -> bool:
        if len(rows[at]) != 1:
            return not rows[at]
        text = rows[at][0]
        if len(text) > _PROSE or (is_lost(text) and len(block) > 1):
            return False
        if _NUMBERED_HEADING.fullmatch(text) and len(text) < max(0.75 * usual, 25):
            return True
        if parted or len(block) == 1:
            cut_short = at > 0 and not _DIGIT.search(text) and 0.7 < len(text) / usual < 1.4
            return not cut_short and not is_verse(text, context)
        return at < top

    lines: list[Line] = []
    for at, parts in enumerate(rows):
        if not is_heading(at):
            for number in numbering:
                parts = [number.sub("", part).strip() for part in parts]
            lines += lines_of_paragraph(paragraphs[at], parts, context)
            continue
        if lines:
            yield lines
        lines = []
        yield heading([paragraphs[at]])
    if lines:
        yield lines


def _title_lines(texts: Sequence[str], usual: float, context: ImportContext) -> int:
    """How many first lines are a title, with no blank line under it."""
    short = len(list(takewhile(lambda text: len(text) < 0.55 * usual, texts[:3])))
    count = short or 1
    rest = texts[count:]
    if len(rest) < 2 or not are_even(rest):
        return 0
    # A first hemistich that is merely broken has a second half to pair with.
    pairs_up = len(rest) % 2 == 0 or usual > _LONGEST_HEMISTICH
    if short and pairs_up:
        return count
    if (pairs_up or len(texts[0]) < 0.35 * usual) and not is_verse(texts[0], context):
        return count if all(is_verse(text, context) for text in rest[:2]) else 0
    return 0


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
    side_notes: list[str] = []
    last: Poem | None = None
    for piece in pieces:
        if isinstance(piece, Paragraph):
            headings += [piece.text] if piece.text else []
            side_notes += (side_note.text for side_note in piece.side_notes)
            continue
        for poem in [piece] if isinstance(piece, Poem) else map(Poem, settle(piece, context)):
            if last:
                yield noted(last)
            title = headings.pop() if headings else ""
            last = poem._replace(title=title, annotations=_notes(headings, side_notes))
            headings, side_notes = [], []
    if last:
        yield noted(last._replace(annotations=[*last.annotations, *_notes(headings, side_notes)]))
    elif any(map(WORD.search, headings)):  # lines that neither scan nor head anything
        lines = [Line(text, Position.SINGLE) for text in headings]
        yield Poem(lines, annotations=_notes([], side_notes))
    elif any(map(WORD.search, side_notes)):
        raise FormatError(tr("has words only in text boxes or notes. Move the verse out of them."))


def _notes(headings: list[str], side_notes: list[str]) -> list[Annotation]:
    texts = filter(None, ("\n".join(headings), *side_notes))
    return [Annotation("note", text, author=SOURCE) for text in texts]


def noted(poem: Poem) -> Poem:
    """The poem, with its lines' remarks made notes: each on the word before its mark, if any."""
    notes = []
    for number, line in enumerate(poem.lines):
        for text, after in line.side_notes:
            note = Annotation("note", text, number, author=SOURCE)
            if after and (word := _LAST_WORD.search(line.text, max(after - 100, 0), after)):
                note = note._replace(start=word.start(1), end=word.end(1))
            notes.append(note)
    if not notes:
        return poem
    lines = [line._replace(side_notes=()) for line in poem.lines]
    return poem._replace(lines=lines, annotations=[*poem.annotations, *notes])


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
