"""Two versions of a text line by line, with the words that differ."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import NamedTuple

_WORD = re.compile(r"\S+")
_LEAST_ALIKE = 0.3  # the share of words in which a line still resembles its earlier form
_LOOK_AHEAD = 8  # lines


class Side(NamedTuple):
    text: str
    changed: tuple[tuple[int, int], ...] = ()  # the spans of whole words


Pair = tuple[Side | None, Side | None]  # None where one version has no such line


def compared(old: str, new: str) -> list[Pair]:
    ours, theirs = old.split("\n"), new.split("\n")
    pairs: list[Pair] = []
    for kind, a, b, c, d in SequenceMatcher(None, ours, theirs).get_opcodes():
        if kind == "equal":
            pairs += ((Side(line), Side(line)) for line in ours[a:b])
        else:
            pairs += (_marked(*lines) for lines in _matched(ours[a:b], theirs[c:d]))
    return pairs


def _matched(ours: Sequence[str], theirs: Sequence[str]) -> Iterator[tuple[str | None, str | None]]:
    """A reworded line stands beside its earlier form, also when lines were added around it."""
    waiting: list[str] = []
    done = 0
    for line in ours:
        likeness = [_likeness(line, other) for other in theirs[done : done + _LOOK_AHEAD]]
        if max(likeness, default=0) < _LEAST_ALIKE:
            waiting.append(line)
            continue
        at = done + likeness.index(max(likeness))
        yield from zip_longest(waiting, theirs[done:at])
        yield line, theirs[at]
        waiting, done = [], at + 1
    yield from zip_longest(waiting, theirs[done:])


def _likeness(one: str, other: str) -> float:
    ours, theirs = set(one.split()), set(other.split())
    return len(ours & theirs) / max(len(ours), len(theirs), 1)


def _marked(old: str | None, new: str | None) -> Pair:
    ours, theirs = (list(_WORD.finditer(text or "")) for text in (old, new))
    matcher = SequenceMatcher(None, [w.group() for w in ours], [w.group() for w in theirs])
    changes = [places for kind, *places in matcher.get_opcodes() if kind != "equal"]
    gone = tuple((ours[a].start(), ours[b - 1].end()) for a, b, _, _ in changes if a < b)
    come = tuple((theirs[c].start(), theirs[d - 1].end()) for _, _, c, d in changes if c < d)
    return None if old is None else Side(old, gone), None if new is None else Side(new, come)
