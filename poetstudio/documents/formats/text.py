"""Plain text: a hemistich or a couplet a line, and blank lines between poems."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import IO

from poetstudio.documents.edition import edited_lines
from poetstudio.documents.formats.assembly import Paragraph, assemble, loose_text
from poetstudio.documents.formats.files import File, ImportContext, NoVerseError
from poetstudio.documents.outline.poems import outlined
from poetstudio.documents.outline.roles import Role, poet_in
from poetstudio.documents.poem import Line, Poem, Position
from poetstudio.script.files import read_text, stream_lines
from poetstudio.script.poems import MAX_POEM_LINES, hemistichs, lines_of
from poetstudio.script.scripts import shows_verse
from poetstudio.translation import tr

_LONGEST_PREFACE = 10_000  # lines


def read(file: File, context: ImportContext) -> Iterator[Poem]:
    return _every_line(file, context) if context.options.verse_only else _with_titles(file, context)


def _every_line(file: File, context: ImportContext) -> Iterator[Poem]:
    """Streamed, so that the file may have any size."""
    scanner, options = context.scanner, context.options
    with file.open() as stream:
        texts = _with_verse(stream_lines(stream, file.name), file.name)
        for rows in outlined(texts, str, scanner, options.lang, options.cut, MAX_POEM_LINES):
            context.share = stream.tell() / file.size if file.size else 0.0
            lines = [line for row in rows for line in _lines(*row)]
            titles = [line.text.strip("# \t") for line in lines if line.role == "title"]
            poet = poet_in(line.text for line in lines if line.role == "poet")
            if lines:
                yield Poem(lines, poet, title=titles[-1] if titles else "")


def _lines(text: str, role: Role | None, caesura: bool | None) -> list[Line]:
    if role != "verse":
        return [Line(text, Position.COMMENT, role=role)] if role else []
    return [Line(half, Position.SINGLE) for half in hemistichs(text, caesura)]


def _with_verse(lines: Iterator[str], name: str) -> Iterator[str]:
    """The same lines, once one of the first has shown a word to scan."""
    seen = []
    for line in islice(lines, _LONGEST_PREFACE):
        seen.append(line)
        if shows_verse(line):
            return chain(seen, lines)
    if len(seen) == _LONGEST_PREFACE:
        raise NoVerseError(
            tr("{} has no Persian or Urdu words in its first {:,} lines.", name, len(seen))
        )
    if not "".join(seen).strip():
        raise NoVerseError(tr("{} is empty.", name))
    raise NoVerseError(tr("{} has no Persian or Urdu words. Only those are scanned.", name))


def _with_titles(file: File, context: ImportContext) -> Iterator[Poem]:
    with file.open() as stream:
        text = read_text(stream, file.name)

    def lines() -> Iterator[Paragraph]:
        done = 0
        for line in lines_of(text):
            done += len(line) + 1
            context.share = min(1.0, done / (len(text) + 1))
            yield Paragraph(line)

    return assemble(loose_text(lines(), context), context)


def write(poems: Iterable[Poem], stream: IO[bytes]) -> None:
    for at, poem in enumerate(poems):
        # A line of prose may have breaks of its own, which would make several lines of it.
        lines = (" ".join(filter(None, line.splitlines())) for line in edited_lines(poem))
        text = "".join(f"{line}\n" for line in lines if line.strip())
        stream.write(f"\n\n{text}".encode() if at else text.encode())
