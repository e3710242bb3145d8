"""Plain text: a hemistich or a couplet a line, and a blank line between poems."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import IO

from poetstudio.documents.edition import edited_lines
from poetstudio.documents.formats.assembly import Paragraph, assemble, loose_text, split
from poetstudio.documents.formats.files import File, ImportContext, NoVerseError
from poetstudio.documents.poem import Line, Poem, Position
from poetstudio.script.files import read_text, stream_lines
from poetstudio.script.letters import has_word
from poetstudio.script.poems import lines_of, poems

_LONGEST_PREFACE = 10_000  # lines
_TWO_LINES = re.compile(r"\S[^\S\n]*+\n[^\S\n]*+\S")


def read(file: File, context: ImportContext) -> Iterator[Poem]:
    return _every_line(file, context) if context.options.verse_only else _with_titles(file, context)


def _every_line(file: File, context: ImportContext) -> Iterator[Poem]:
    """Streamed, so that the file may have any size."""
    with file.open() as stream:
        for texts in poems(_with_verse(stream_lines(stream, file.name), file.name)):
            context.share = stream.tell() / file.size if file.size else 0.0
            yield Poem([Line(text, Position.SINGLE) for text in texts])


def _with_verse(lines: Iterator[str], name: str) -> Iterator[str]:
    """The same lines, once one of the first has shown a word to scan."""
    seen = []
    for line in islice(lines, _LONGEST_PREFACE):
        seen.append(line)
        if has_word(line):
            return chain(seen, lines)
    if len(seen) < _LONGEST_PREFACE and not "".join(seen).strip():
        raise NoVerseError(f"{name} is empty.")
    where = f" in its first {len(seen):,} lines" if len(seen) == _LONGEST_PREFACE else ""
    raise NoVerseError(f"{name} has no Persian or Urdu words{where}. Only those are scanned.")


def _with_titles(file: File, context: ImportContext) -> Iterator[Poem]:
    with file.open() as stream:
        text = read_text(stream, file.name)
    # Where a blank line follows every hemistich, it does not part poems.
    double_spaced = not _TWO_LINES.search(text) and len(split(text.strip().partition("\n")[0])) < 2

    def lines() -> Iterator[Paragraph]:
        done = 0
        for line in lines_of(text):
            done += len(line) + 1
            context.share = min(1.0, done / (len(text) + 1))
            if line.strip() or not double_spaced:
                yield Paragraph(line)

    return assemble(loose_text(lines(), context), context)


def write(poems: Iterable[Poem], stream: IO[bytes]) -> None:
    for at, poem in enumerate(poems):
        # A line of prose may have breaks of its own, which would make several lines of it.
        lines = (" ".join(filter(None, line.splitlines())) for line in edited_lines(poem))
        text = "".join(f"{line}\n" for line in lines if line.strip())
        stream.write(f"\n{text}".encode() if at else text.encode())
