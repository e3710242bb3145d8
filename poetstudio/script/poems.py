"""Cutting text into poems and hemistichs."""

import re
from collections.abc import Iterable, Iterator

from poetstudio.script.letters import WORD

# A longer poem is judged in runs of this many hemistichs, so that memory stays flat.
# It is even, to keep couplets whole.
MAX_POEM_LINES = 4000

LINE_ENDS = "\n\v\f\x85\u2028\u2029"
_LINE = re.compile(f"([^{LINE_ENDS}]*)(?:[{LINE_ENDS}]|$)")
_SEPARATOR = re.compile(r"[*٭]|\s/|/\s|(?<=.{15})/(?=.{15})|[ \u00a0]{3,}")
_DOUBLE_SPACE = re.compile(r"[ \u00a0]{2}")
_SHORTEST_HALF = 18  # characters, where only two spaces speak for a couplet


def hemistichs(line: str) -> list[str]:
    """The hemistichs on one line of text: two where a separator parts a couplet.

    Parts with no Persian or Urdu word, such as verse numbers, are left out. A tab always parts;
    other separators also occur inside a hemistich, so they must leave parts of like length.
    """
    cells = _worded(line.split("\t"))
    if len(cells) != 1:
        return cells or [line]
    parts = _worded(_SEPARATOR.split(cells[0]))
    sizes = [len(part) for part in parts]
    if len(parts) > 1 and min(sizes) >= 0.3 * max(sizes):
        return parts
    parts = _worded(_DOUBLE_SPACE.split(cells[0]))
    sizes = [len(part) for part in parts]
    if len(parts) == 2 and min(sizes) >= max(_SHORTEST_HALF, 0.65 * max(sizes)):
        return parts
    return [line]


def _worded(parts: list[str]) -> list[str]:
    return [part.strip("/").strip() for part in parts if WORD.search(part)]


def poems(lines: Iterable[str]) -> Iterator[list[str]]:
    """The hemistichs of each poem. Blank lines part poems."""
    poem: list[str] = []
    for line in lines:
        line = line.rstrip("\r\n")
        if line.strip():
            poem += hemistichs(line)
        if poem and (not line.strip() or len(poem) >= MAX_POEM_LINES):
            yield poem
            poem = []
    if poem:
        yield poem


def lines_of(text: str) -> Iterator[str]:
    """Like `splitlines`, but one at a time."""
    return (match.group(1) for match in _LINE.finditer(text))
