"""From poems that have not been scanned to sheets."""

from poetstudio.documents.edition import edited_lines
from poetstudio.documents.poem import Poem
from poetstudio.documents.typesetting import Sheet, Style, typeset
from poetstudio.errors import InputError
from poetstudio.prosody.scanner import Scanner
from poetstudio.prosody.scansion import Scansion
from poetstudio.script.poems import MAX_POEM_LINES
from poetstudio.translation import tr


def sheet_of(poem: Poem, scanner: Scanner, style: Style) -> Sheet:
    scansions: dict[int, Scansion] = {}
    texts = edited_lines(poem)
    for part in poem.scannable_parts() if style.marks or style.vowels == "added" else ():
        for first in range(0, len(part), MAX_POEM_LINES):
            numbers = part[first : first + MAX_POEM_LINES]
            scanned = scanner.scan_poem([texts[at] for at in numbers], poem.language)
            scansions.update(zip(numbers, scanned.lines, strict=True))
    return typeset(poem, scansions, style)


def only_couplet(sheet: Sheet, number: int) -> Sheet:
    """`number` counts from 1."""
    verses = [verse for row in sheet.rows for verse in row if verse.position.is_verse]
    if not (couplet := tuple(verses[2 * number - 2 : 2 * number])):
        count = (len(verses) + 1) // 2
        raise InputError(tr("There is no couplet {}: the poem has {}.", number, count))
    return sheet._replace(title="", rows=[couplet], stanzas=frozenset(), free=False)
