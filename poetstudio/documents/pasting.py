"""Pasted verse, set a hemistich to a line."""

import re
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING

from poetstudio.errors import InputError
from poetstudio.script.poems import hemistichs, letter_count
from poetstudio.translation import tr

if TYPE_CHECKING:
    from poetstudio.prosody.scanner import Scanner

# What may be lost from between the hemistichs: separators and verse numbers.
_DISPENSABLE = re.compile(r"[\s\d*/٭|.()\[\]:-]*")
_LINE_END = re.compile(r"\r\n|[\n\r\v\f\x85\u2028\u2029]")
_SHORT = 35  # letters
_LONGEST_LINE = 50_000  # characters; Qt lays a line out whole at every key


def check_lines(text: str, name: str) -> None:
    """Refuses text that would make the page hang. `name` is for the message."""
    if max(map(len, text.split("\n"))) > _LONGEST_LINE:
        message = tr(
            "{} has a line of over {:,} characters. Break it into lines.", name, _LONGEST_LINE
        )
        raise InputError(message)


def parted(text: str) -> str:
    """Stars in a short line may mark a caesura, so they are left for `cut`."""
    lines = _LINE_END.split(text)
    return "\n".join(
        half for line in lines for half in _halves(line, letter_count(line) <= _SHORT or None)
    )


def cut(lines: list[str], scanner: "Scanner") -> list[str]:
    """The lines, cut where only meter and rhyme show the place. For the scanner's thread."""
    # These are slow, for a window's start.
    from poetstudio.documents.cutting import couplet_halves, part_poems
    from poetstudio.documents.outline.poems import outline

    roles, starts, caesuras = outline(lines, scanner)
    rows = [[line] for line in lines]
    for start, stop in pairwise([*starts, len(lines)]):
        verse = [at for at in range(start, stop) if roles[at] == "verse"]
        for at in verse:
            rows[at] = _halves(lines[at], caesuras.get(at))
        texts = [text for at in verse for text in rows[at]]
        # A row that is left with its separators is left so for a reason.
        if not verse or any(hemistichs(text, caesura=True) != [text] for text in texts):
            continue
        couplets = iter(couplet_halves(texts, scanner))
        for at in verse:
            rows[at] = [half for _ in rows[at] for half in next(couplets)]
        poems = part_poems([half for at in verse for half in rows[at]], scanner)
        firsts, count = set(accumulate(map(len, poems))), 0
        for at in verse:
            gap = _gap_above(lines, at) if count in firsts else []
            count += len(rows[at])
            rows[at] = gap + rows[at]
    return [line for row in rows for line in row]


def _gap_above(lines: list[str], at: int) -> list[str]:
    """What makes up the two blank lines that always part poems."""
    return [""] if not lines[at - 1].strip() else ["", ""]


def _halves(line: str, caesura: bool | None) -> list[str]:
    """A line that parting would rob of anything, such as a translation beside it, stays whole."""
    halves, rest = hemistichs(line, caesura), line
    for half in halves:
        rest = rest.replace(half, "", 1)
    return halves if _DISPENSABLE.fullmatch(rest) else [line]
