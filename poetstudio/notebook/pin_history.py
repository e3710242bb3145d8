"""Keeping pins on their words while rows are edited, deleted and brought back."""

from bisect import bisect_right
from collections import deque
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from poetstudio.documents.pins import Pin, carried, holding, pasted

_MOST_LOST = 500


class _Lost(NamedTuple):
    text: str  # of the row, when it last had the pin
    pin: Pin
    deleted: bool  # or else its word is being retyped, and cannot be pasted


class PinHistory:
    """Remembers the pins of lost words, so that undo, or cut and paste, brings them back."""

    def __init__(self) -> None:
        self._lost: deque[_Lost] = deque(maxlen=_MOST_LOST)

    def follow(
        self, old: Sequence[str], pins: Sequence[Sequence[Pin]], new: Sequence[str]
    ) -> dict[int, list[Pin]]:
        """The pins of the rows `new`, which replace `old`, by their place among them."""
        if not (self._lost or any(pins)):
            return {}
        before, after, kept = "\n".join(old), "\n".join(new), []
        for text, start, own in zip(old, _starts(old), pins, strict=True):
            for pin in own:
                followed = carried([pin.moved(start)], before, after)
                kept += followed
                if not followed or (holding([pin], text) and not holding(followed, after)):
                    self._lost.append(_Lost(text, pin, deleted=not followed))
        found = _by_row(kept, new)
        self._bring_back(found, old, new)
        return found

    def forget(self, letters: str) -> None:
        """A choice that the poet has changed or taken back must not return."""
        self._lost = deque((lost for lost in self._lost if lost.pin.letters != letters), _MOST_LOST)

    def _bring_back(
        self, found: dict[int, list[Pin]], old: Sequence[str], new: Sequence[str]
    ) -> None:
        places = {text: at for at, text in enumerate(new)}
        for lost in reversed(list(self._lost)):
            at, back = 0, []
            if lost.text in places:
                at, back = places[lost.text], [lost.pin]
            elif lost.deleted and len(old) == len(new) == 1:
                back = pasted([lost.pin], old[0], new[0])
            for pin in back:
                self._lost.remove(lost)
                there = holding(found.setdefault(at, []), new[at])
                if all(other.start != pin.start for other in there):
                    found[at].append(pin)


def _starts(texts: Sequence[str]) -> list[int]:
    return list(accumulate((len(text) + 1 for text in texts), initial=0))[:-1]


def _by_row(pins: Iterable[Pin], texts: Sequence[str]) -> dict[int, list[Pin]]:
    """From offsets in the joined rows."""
    starts = _starts(texts)
    found: dict[int, list[Pin]] = {}
    for pin in pins if texts else ():
        at = bisect_right(starts, pin.start) - 1
        own = pin.moved(-starts[at])
        found.setdefault(at, []).append(own._replace(end=min(own.end, len(texts[at]))))
    return found
