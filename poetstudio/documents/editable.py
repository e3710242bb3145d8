"""A file in any format that can be read, as plain text to write on."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from poetstudio.documents.edition import edited_lines
from poetstudio.documents.outline.roles import Role, is_in_another_script
from poetstudio.documents.pasting import check_lines
from poetstudio.documents.poem import Poem
from poetstudio.documents.read import read_poems
from poetstudio.errors import InputError
from poetstudio.prosody.scanner import Scanner
from poetstudio.translation import Notice, tr

MAX_ROWS = 100_000  # the window waits while they are read

# With these labels the lines are known for what they are, also in a saved text file.
_POET, _NOTE = "شاعر: ", "توضیح: "


class Editable(NamedTuple):
    text: str
    roles: dict[int, Role]  # by line, of those that the file says are not verse
    notices: list[Notice]


def editable(path: Path, scanner: Scanner) -> Editable:
    rows: list[tuple[str, Role | None]] = []
    notices: list[Notice] = []
    poet = ""
    for poem in read_poems(path, verse_only=False, scanner=scanner, notices=notices):
        rows += [("", None)] * (2 if rows else 0)
        rows += ((" ".join(text.splitlines()), role) for text, role in _rows(poem, poet))
        poet = poem.poet
        if len(rows) > MAX_ROWS:
            message = tr("{} has over {:,} lines. Import it into the corpus.", path.name, MAX_ROWS)
            raise InputError(message)
    check_lines(text := "\n".join(text for text, _ in rows), path.name)
    return Editable(text, {at: role for at, (_, role) in enumerate(rows) if role}, notices)


def _rows(poem: Poem, poet_before: str) -> Iterator[tuple[str, Role | None]]:
    """A translation goes under its couplet, and any other note under the poem."""
    if poem.title:
        yield poem.title, "title"
    if poem.poet and poem.poet != poet_before:
        yield _POET + poem.poet, "poet"
    translations: dict[int, list[str]] = {}
    notes = []
    for note in (each for each in poem.annotations if each.kind == "note"):
        if note.line is not None and is_in_another_script(note.value):
            translations.setdefault(note.line, []).append(note.value)
        else:
            notes.append(note.value)
    texts = edited_lines(poem)
    for row in poem.rows():
        for at in row:
            if texts[at].strip():
                yield texts[at], None if poem.lines[at].position.is_verse else "note"
        yield from ((text, "translation") for at in row for text in translations.get(at, ()))
    yield from ((_NOTE + text, "note") for text in notes)
