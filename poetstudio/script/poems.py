"""Cutting text into poems and hemistichs."""

import re
from collections.abc import Iterable, Iterator

from poetstudio.script.letters import WORD

# A longer poem is judged in runs of this many hemistichs, so that memory stays flat.
# It is even, to keep couplets whole.
MAX_POEM_LINES = 4000

LINE_ENDS = "\n\v\f\x85\u2028\u2029"
_LINE = re.compile(f"([^{LINE_ENDS}]*)(?:[{LINE_ENDS}]|$)")
_SEPARATOR = re.compile(r"[\t*/٭]|[ \u00a0]{3,}")
_DOUBLE_SPACE = re.compile(r"[ \u00a0]{2}")
_SHORTEST_HALF = 3  # words


def hemistichs(line: str) -> list[str]:
    """The hemistichs on one line of text: two where a separator parts a couplet.

    Parts with no Persian or Urdu word, such as verse numbers, are left out.
    """
    parts = [part.strip() for part in _SEPARATOR.split(line) if WORD.search(part)]
    if len(parts) == 1:
        # Two spaces are more often a slip than a separator: ask for two like halves.
        halves = [half.strip() for half in _DOUBLE_SPACE.split(parts[0])]
        sizes = [len(half) for half in halves]
        if (
            len(halves) == 2
            and min(len(WORD.findall(half)) for half in halves) >= _SHORTEST_HALF
            and min(sizes) >= max(18, 0.65 * max(sizes))
        ):
            return halves
    return parts if len(parts) > 1 else [line]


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
