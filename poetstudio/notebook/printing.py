"""The poet's own poems as sheets to print."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from poetstudio.documents.poem import Poem, in_couplets
from poetstudio.documents.typesetting import Sheet, Style, typeset
from poetstudio.notebook.drafts import Draft
from poetstudio.notebook.manuscript import Manuscript
from poetstudio.notebook.stored import manuscript_of, scanned

if TYPE_CHECKING:
    from poetstudio.prosody.scanner import Scanner


def sheets_of_rows(
    manuscript: Manuscript, numbers: range, scanner: "Scanner", style: Style
) -> list[Sheet]:
    """A sheet for each poem among the rows. A part of a poem is read with the whole."""
    sheets = []
    for poem in manuscript.poems_in(numbers):
        places = [at for n in poem.numbers if n in numbers for at in poem.places(n)]
        lines = scanned(poem, scanner).lines if style.marks or style.vowels == "added" else ()
        scansions = dict(enumerate(lines[at] for at in places if lines))
        verse = Poem(in_couplets([poem.lines[at] for at in places]), lang=poem.lang)
        sheets.append(typeset(verse, scansions, style))
    return sheets


def sheets_of_drafts(drafts: Iterable[Draft], scanner: "Scanner", style: Style) -> list[Sheet]:
    """A draft's title stands over its first poem."""
    sheets = []
    for draft in drafts:
        manuscript = manuscript_of(draft.text, draft.settings)
        own = sheets_of_rows(manuscript, range(len(manuscript.rows)), scanner, style)
        sheets += [first._replace(title=draft.title or first.title) for first in own[:1]] + own[1:]
    return sheets
