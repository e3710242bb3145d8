"""The sheets of a file's poems."""

import re
from collections.abc import Iterable, Iterator
from io import BytesIO
from pathlib import Path
from typing import IO

from poetstudio.documents.poem import Poem
from poetstudio.documents.printing.sheets import TypedLine, sheet_of, typed_sheet
from poetstudio.documents.read import read_poems
from poetstudio.documents.suffixes import holds_plain_text
from poetstudio.documents.typesetting import Sheet, Style
from poetstudio.prosody.scanner import Scanner
from poetstudio.script.files import read_text
from poetstudio.script.letters import Lang
from poetstudio.translation import Notice, tr

MAX_TEXT = 20_000_000  # bytes, as in the editor

_BLANK_LINE = re.compile(r"\n\s*\n")
_NEAR = 2000  # characters in which the next line is looked for


def sheets_in(
    source: Path | IO[bytes],
    lang: Lang | None,
    scanner: Scanner,
    style: Style,
    notices: list[Notice],
) -> Iterator[Sheet]:
    """A plain text keeps all its lines, as on the editor's page. Other files are as imported."""
    if isinstance(source, Path) and not holds_plain_text(source):
        stem = source.name.partition(".")[0]
        for poem in read_poems(
            source, lang=lang, verse_only=False, scanner=scanner, notices=notices
        ):
            # A book that the file does not name is called after the file.
            book = "" if poem.book.partition(".")[0] == stem else poem.book
            yield sheet_of(poem._replace(book=book), scanner, style)
        return
    name = source.name if isinstance(source, Path) else tr("The input")
    with source.open("rb") if isinstance(source, Path) else source as stream:
        text = read_text(stream, name, MAX_TEXT)
    poems = read_poems(BytesIO(text.encode()), lang=lang, scanner=scanner, notices=notices)
    for poem, lines in _as_typed(poems, text):
        lang, wanted = poem.language, style.needs_scansion
        scansions = scanner.scan_poem(poem.hemistichs, lang).lines if wanted else ()
        yield typed_sheet(lines, lang, scanner, scansions, style)


def _as_typed(poems: Iterable[Poem], text: str) -> Iterator[tuple[Poem, list[TypedLine]]]:
    """The poems that were read from a text, with the blank lines and indents that it has."""
    end = 0
    for poem in poems:
        lines = []
        for line in poem.lines:
            words = line.text.strip()
            start = text.find(words, end, end + len(words) + _NEAR)
            between = text[end:start] if start >= 0 else ""
            before = between.rpartition("\n")[2] if "\n" in between or not end else ""
            indent = "" if before.strip() else before
            lines.append(TypedLine(words, line.role, indent, bool(_BLANK_LINE.search(between))))
            end = start + len(words) if start >= 0 else end
        yield poem, lines
