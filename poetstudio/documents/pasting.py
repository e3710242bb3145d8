"""Pasted verse, set a hemistich to a line."""

import re
from itertools import groupby
from typing import TYPE_CHECKING

from poetstudio.errors import InputError
from poetstudio.script.poems import hemistichs
from poetstudio.translation import tr

if TYPE_CHECKING:
    from poetstudio.prosody.scanner import Scanner

# What may be lost from between the hemistichs: separators and verse numbers.
_DISPENSABLE = re.compile(r"[\s\d*/٭.()\[\]:-]*")
_LINE_END = re.compile(r"\r\n|[\n\r\v\f\x85\u2028\u2029]")
_LONGEST_LINE = 50_000  # characters; Qt lays a line out whole at every key


def check_lines(text: str, name: str) -> None:
    """Refuses text that would make the page hang. `name` is for the message."""
    if max(map(len, text.split("\n"))) > _LONGEST_LINE:
        message = tr(
            "{} has a line of over {:,} characters. Break it into lines.", name, _LONGEST_LINE
        )
        raise InputError(message)


def parted(text: str) -> str:
    return "\n".join(half for line in _LINE_END.split(text) for half in _halves(line))


def cut(lines: list[str], scanner: "Scanner") -> list[str]:
    """The lines, cut where only meter and rhyme show the place. For the scanner's thread."""
    from poetstudio.documents.read import read_poems  # slow, for a window's start

    def in_poems(block: list[str]) -> list[str]:
        # A row that `parted` left with its separators was left so for a reason.
        if any(len(hemistichs(line)) > 1 for line in block):
            return block
        try:
            poems = list(read_poems("\n".join([*block, ""]), scanner=scanner))
        except InputError:  # it has no verse
            return block
        rows = [line for poem in poems for line in ("", *poem.hemistichs)][1:]
        # Reading drops a byte-order mark, say, and a paste must lose nothing.
        return rows if " ".join(rows).split() == " ".join(block).split() else block

    blocks = (list(run) for _, run in groupby(lines, lambda line: not line.strip()))
    return [line for block in blocks for line in in_poems(block)]


def _halves(line: str) -> list[str]:
    """A line that parting would rob of anything, such as a translation beside it, stays whole."""
    halves, rest = hemistichs(line), line
    for half in halves:
        rest = rest.replace(half, "", 1)
    return halves if _DISPENSABLE.fullmatch(rest) else [line]
