"""The poet's own poems as sheets to print."""

from collections.abc import Iterable

from poetstudio.documents.printing.sheets import TypedLine, typed_sheet
from poetstudio.documents.typesetting import Sheet, Style
from poetstudio.notebook.drafts import Draft
from poetstudio.notebook.manuscript import Manuscript
from poetstudio.notebook.stored import manuscript_of, outlined_poems, scanned
from poetstudio.prosody.scanner import Scanner


def sheets_of_rows(
    manuscript: Manuscript, numbers: range, scanner: Scanner, style: Style
) -> list[Sheet]:
    """A sheet for each poem that has verse among the rows."""
    sheets = []
    for poem in outlined_poems(manuscript, numbers, scanner):
        own = [number for number in poem.numbers if number in numbers]
        if places := [at for number in own for at in poem.places(number)]:
            lines = [line for number in own for line in _typed(manuscript, number)]
            whole = scanned(poem, scanner).lines if style.needs_scansion else ()
            scansions = [whole[at] for at in places if whole]  # a part is read with the whole
            sheets.append(typed_sheet(lines, poem.lang, scanner, scansions, style))
    return sheets


def sheets_of_drafts(drafts: Iterable[Draft], scanner: Scanner, style: Style) -> list[Sheet]:
    """A draft's title stands over its first poem."""
    sheets = []
    for draft in drafts:
        manuscript = manuscript_of(draft.text, draft.settings)
        own = sheets_of_rows(manuscript, range(len(manuscript.rows)), scanner, style)
        sheets += [first._replace(title=draft.title or first.title) for first in own[:1]] + own[1:]
    return sheets


def _typed(manuscript: Manuscript, number: int) -> list[TypedLine]:
    row, after_blank = manuscript.rows[number], manuscript.rows[number - 1].is_blank
    if row.role != "verse" and not row.is_blank:
        return [TypedLine(row.text, row.role)]
    indent = row.text[: len(row.text) - len(row.text.lstrip())]
    return [
        TypedLine(half.text.strip(), "verse", "" if at else indent, after_blank and not at)
        for at, half in enumerate(row.halves)
    ]
