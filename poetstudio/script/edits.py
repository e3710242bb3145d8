"""Where an edited text differs from what it was."""

from collections.abc import Sequence
from typing import NamedTuple


class ChangedSpan(NamedTuple):
    """The stretch between the beginning and the ending that two texts share."""

    start: int
    old_end: int
    new_end: int

    @property
    def growth(self) -> int:
        return self.new_end - self.old_end


def changed_span(old: str, new: str) -> ChangedSpan:
    start = shared_start(old, new)
    ending = shared_start(old[start:][::-1], new[start:][::-1])
    return ChangedSpan(start, len(old) - ending, len(new) - ending)


def shared_start(one: Sequence[str], other: Sequence[str]) -> int:
    """How many letters or lines the two begin with.

    It halves, as a loop over the letters of a long draft would hold up typing.
    """
    least, most = 0, min(len(one), len(other))
    while least < most:
        middle = (least + most + 1) // 2
        if one[least:middle] == other[least:middle]:
            least = middle
        else:
            most = middle - 1
    return least
