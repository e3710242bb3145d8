"""Plain text: a hemistich or a couplet a line, and a blank line between poems."""

import re
from collections.abc import Iterable, Iterator
from typing import IO

from poetstudio.documents.edition import edited_lines
from poetstudio.documents.formats.assembly import Paragraph, assemble, loose_text, split
from poetstudio.documents.formats.files import File, ImportContext
from poetstudio.documents.poem import Poem
from poetstudio.script.files import read_text
from poetstudio.script.poems import lines_of

_TWO_LINES = re.compile(r"\S[^\S\n]*+\n[^\S\n]*+\S")


def read(file: File, context: ImportContext) -> Iterator[Poem]:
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
