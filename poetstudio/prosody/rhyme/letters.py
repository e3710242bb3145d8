"""Rhyme by letters alone, for text that is not scanned yet.

It costs next to nothing, so it can say where a poem or a column ends before any model is loaded.
"""

from collections.abc import Sequence

from rapidfuzz.distance import Postfix

from poetstudio.script.search import squeezed

_KEPT = 12  # letters
_NEARLY_ALL = 0.85


def last_letters(line: str) -> str:
    return squeezed(line)[-_KEPT:]


def shared_length(*ends: Sequence[str]) -> int:
    """How many last letters, or last words, these have in common."""
    if len(ends) == 2:
        return Postfix.similarity(*ends)
    return min([Postfix.similarity(ends[0], end) for end in ends], default=0)


def usual_ending(ends: Sequence[str]) -> str:
    """The longest ending of nearly all these lines, the last among them."""
    rhyme = ""
    for size in range(1, len(ends[-1]) + 1):
        if sum(end.endswith(ends[-1][-size:]) for end in ends) < _NEARLY_ALL * len(ends):
            break
        rhyme = ends[-1][-size:]
    return rhyme
