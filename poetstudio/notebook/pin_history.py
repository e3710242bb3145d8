"""Keeping pins on their words while rows are edited, deleted and brought back."""

from bisect import bisect_right
from collections import deque
from collections.abc import Iterable, Sequence
from itertools import accumulate

from poetstudio.documents.pins import Pin, carried, pasted

_MOST_LOST = 500


class PinHistory:
    """Remembers the pins of deleted words, so that undo, or cut and paste, brings them back."""

    def __init__(self) -> None:
        self._lost: deque[tuple[str, Pin]] = deque(maxlen=_MOST_LOST)  # each with its row's text

    def follow(
        self, old: Sequence[str], pins: Sequence[Sequence[Pin]], new: Sequence[str]
    ) -> dict[int, list[Pin]]:
        """The pins of the rows `new`, which replace `old`, by their place among them."""
        if not (self._lost or any(pins)):
            return {}
        joined = [
            pin.moved(start) for start, own in zip(_starts(old), pins, strict=True) for pin in own
        ]
        kept, lost = carried(joined, "\n".join(old), "\n".join(new))
        found = _by_row(kept, new)
        self._lost += [(old[at], pin) for at, own in _by_row(lost, old).items() for pin in own]
        places = {text: at for at, text in enumerate(new)}
        for text, pin in reversed(list(self._lost)):
            if text in places:
                at, back = places[text], [pin]
            elif len(old) == len(new) == 1:
                at, back = 0, pasted([pin], old[0], new[0])
            else:
                continue
            if back and all(other.start != back[0].start for other in found.get(at, ())):
                found.setdefault(at, []).append(back[0])
                self._lost.remove((text, pin))
        return found

    def forget(self, letters: str) -> None:
        """A choice that the poet has changed or taken back must not return."""
        kept = [(text, pin) for text, pin in self._lost if pin.letters != letters]
        self._lost = deque(kept, _MOST_LOST)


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
