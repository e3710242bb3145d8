"""From poems and typed texts to sheets, grouped as their forms have them."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from poetstudio.documents.cutting import stanza_size
from poetstudio.documents.edition import edited_lines
from poetstudio.documents.outline.roles import Role, poet_in
from poetstudio.documents.outline.stanzas import COUPLET, stanza_length
from poetstudio.documents.poem import Line, Poem, Position, are_even
from poetstudio.documents.typesetting import Sheet, Style, typeset
from poetstudio.documents.witnesses.apparatus import apparatus_of, is_edition
from poetstudio.documents.witnesses.texts import EDITION, arranged, as_edited, is_rearranged
from poetstudio.errors import InputError
from poetstudio.prosody.rhyme.letters import last_letters, shared_length
from poetstudio.prosody.scanner import Scanner
from poetstudio.prosody.scansion import Scansion
from poetstudio.script.letters import Lang
from poetstudio.script.poems import MAX_POEM_LINES
from poetstudio.translation import tr

_MUSADDAS = 6
_TELLING = 120  # lines that show a form
_MOSTLY = 0.7  # of the couplets


class TypedLine(NamedTuple):
    """A hemistich, or a line that is not verse."""

    text: str
    role: Role = "verse"
    indent: str = ""
    after_blank: bool = False


def sheet_of(poem: Poem, scanner: Scanner, style: Style) -> Sheet:
    """Of a poem whose file gives each line its position."""
    scansions: dict[int, Scansion] = {}
    texts = edited_lines(poem)
    for part in poem.scannable_parts() if style.needs_scansion else ():
        for first in range(0, len(part), MAX_POEM_LINES):
            numbers = part[first : first + MAX_POEM_LINES]
            scanned = scanner.scan_poem([texts[at] for at in numbers], poem.language)
            scansions.update(zip(numbers, scanned.lines, strict=True))
    return in_its_stanzas(poem, scansions, style)


def in_its_stanzas(poem: Poem, scansions: Mapping[int, Scansion], style: Style) -> Sheet:
    """A stanza ends with its centred lines, or else where the rhyme shows."""
    if is_rearranged(poem):
        lines = enumerate(arranged(poem, EDITION))
        scansions = {
            at: scansions[n] for at, (n, _, added) in lines if n in scansions and not added
        }
    is_critical = is_edition(poem) if style.apparatus == "auto" else style.apparatus != "none"
    apparatus = apparatus_of(poem, style.apparatus == "spelling") if is_critical else None
    poem = apparatus.poem if apparatus else as_edited(poem)
    centred = (Position.CENTRED_FIRST, Position.CENTRED_SECOND)
    starts = {
        at
        for at, (above, line) in enumerate(pairwise(poem.lines), 1)
        if above.position in centred and line.position is Position.FIRST
    }
    if not starts and (size := stanza_size([line.text for line in poem.lines])):
        starts = set(range(size, len(poem.lines), size))
    return _with_stanzas(typeset(poem, scansions, style, apparatus), poem, starts)


def typed_sheet(
    lines: Sequence[TypedLine],
    lang: Lang,
    scanner: Scanner,
    scansions: Sequence[Scansion],
    style: Style,
) -> Sheet:
    """`scansions` are of its verse. A style with no vowels or marks needs none."""
    verse = [line for line in lines if line.role == "verse"]
    is_free, stanzas = _grouping(verse, lang, scanner)
    places = iter([place for own in stanzas for place in _places(len(own), is_free)])
    openings = {own.start for own in stanzas[1:] if is_free or len(stanzas[0]) != COUPLET}
    title = poet = ""
    kept: list[Line] = []
    numbers: list[int] = []  # of the verse among them
    for line in lines:
        if line.role == "verse":
            numbers.append(len(kept))
            kept.append(Line(line.text, next(places)))
        elif line.role == "title" and not (title or numbers):
            title = line.text.strip("# \t")
        elif line.role == "poet" and not (poet or numbers) and poet_in([line.text]):
            poet = poet_in([line.text])
        elif line.role != "divider":
            kept.append(Line(line.text.strip(), Position.COMMENT))
    poem = Poem(kept, poet, title=title, lang=lang)
    sheet = typeset(poem, dict(zip(numbers, scansions, strict=False)), style)
    sheet = _with_stanzas(sheet, poem, {numbers[at] for at in openings})
    if not is_free:
        return sheet._replace(free=False)
    indents = {number: line.indent for number, line in zip(numbers, verse, strict=True)}
    rows = [(own._replace(indent=indents.get(at, "")),) for at, (own,) in enumerate(sheet.rows)]
    return sheet._replace(rows=list(rows), free=True)


def only_couplet(sheet: Sheet, number: int) -> Sheet:
    """`number` counts from 1."""
    verses = [verse for row in sheet.rows for verse in row if verse.position.is_verse]
    if not (couplet := tuple(verses[2 * number - 2 : 2 * number])):
        count = (len(verses) + 1) // 2
        raise InputError(tr("There is no couplet {}: the poem has {}.", number, count))
    return sheet._replace(title="", rows=[couplet], stanzas=frozenset(), free=False)


def _grouping(verse: Sequence[TypedLine], lang: Lang, scanner: Scanner) -> tuple[bool, list[range]]:
    """Whether it is free verse, and its stanzas. Those that the poet typed come first."""
    texts = [line.text for line in verse]
    edges = [0, *(at for at, line in enumerate(verse) if at and line.after_blank), len(verse)]
    blocks = [range(*pair) for pair in pairwise(edges)]
    size = stanza_size(texts) or COUPLET * _are_couplets(texts)
    size = size or stanza_length(scanner.scan_poem(texts[:_TELLING], lang))
    if size == 1:
        is_double_spaced = len(blocks) == len(verse)
        return True, [range(len(verse))] if is_double_spaced else blocks
    if len(blocks) > 1 and len(blocks[0]) > COUPLET:
        return False, blocks
    return False, [range(at, min(at + size, len(verse))) for at in range(0, len(verse), size)]


def _are_couplets(texts: Sequence[str]) -> bool:
    """Whether a ghazal's or a masnavi's rhyme shows it, which spares a book most of its scans."""
    if len(texts) <= COUPLET:
        return True
    ends = list(map(last_letters, texts))
    firsts, seconds = ends[::2], ends[1::2]
    in_chain = sum(shared_length(*pair) > 0 for pair in pairwise(seconds)) / max(
        len(seconds) - 1, 1
    )
    in_pairs = sum(shared_length(*pair) > 0 for pair in zip(firsts, seconds, strict=False))
    return max(in_chain, in_pairs / len(seconds)) >= _MOSTLY and are_even(texts)


def _places(count: int, is_free: bool) -> list[Position]:
    """Of a stanza's lines. An odd last one stands in the middle, as a musaddas's last two do."""
    if is_free:
        return [Position.SINGLE] * count
    centred = 2 if count == _MUSADDAS else count % 2
    pairs = [Position.FIRST, Position.SECOND] * ((count - centred) // 2)
    return pairs + [Position.CENTRED_FIRST, Position.CENTRED_SECOND][:centred]


def _with_stanzas(sheet: Sheet, poem: Poem, starts: set[int]) -> Sheet:
    """`starts` are numbers of the poem's lines."""
    rows = enumerate(poem.rows())
    return sheet._replace(stanzas=frozenset(at for at, row in rows if row[0] in starts))
