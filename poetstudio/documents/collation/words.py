"""Where two copies of one line differ. The differences, applied to one, give the other exactly."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from rapidfuzz.distance import LCSseq, Levenshtein

from poetstudio.documents.collation.spelling import TOKEN, Spelling
from poetstudio.documents.poem import Annotation

# How many words of each side may be the same ones, joined or parted.
_JOININGS = sorted(product((1, 2, 3), repeat=2), key=sum)
_LONGEST_SEARCHED = 12  # words of a stretch in which these are looked for
_LONGEST_LINE = 5000  # words; past this the exact alignment would need too much memory
_LEAST_SHARED = 0.34  # of a line's words; below it, those that it shares do not part its variants
_FARTHEST_MOVE = 3  # words that a word may move over and make one variant


class _Stretch(NamedTuple):
    """Words of the base, and those that the witness has for them."""

    ours: range
    theirs: range
    same: bool


def differences(base: str, witness: str, line: int, spelling: Spelling) -> list[Annotation]:
    """Variants and other spellings, as yet without their witness."""
    if base == witness:
        return []
    ours, theirs = list(TOKEN.finditer(base)), list(TOKEN.finditer(witness))
    our_spans, their_spans = [w.span() for w in ours], [w.span() for w in theirs]
    found: list[Annotation] = []

    def add(same: bool, start: int, end: int, value: str) -> None:
        if base[start:end] == value:
            return
        new = Annotation("spelling" if same else "variant", value, line, start, end)
        if found and found[-1].end == start:
            last = found[-1]
            # Two insertions at one point would have no order.
            if (same and last.kind == "spelling") or last.span == new.span:
                kind = last.kind if same else new.kind
                found[-1] = last._replace(kind=kind, value=last.value + value, end=end)
                return
        found.append(new)

    our_end = their_end = 0
    for stretch in _aligned([w[0] for w in ours], [w[0] for w in theirs], spelling):
        start, end = _span(stretch.ours, stretch.theirs, our_spans, our_end)
        first, last = _span(stretch.theirs, stretch.ours, their_spans, their_end)
        add(True, our_end, start, witness[their_end:first])
        add(stretch.same, start, end, witness[first:last])
        our_end, their_end = end, last
    add(True, our_end, len(base), witness[their_end:])
    return found


def _span(
    words: range, others: range, spans: Sequence[tuple[int, int]], done: int
) -> tuple[int, int]:
    """Words that the other side lacks take a space along: the next, or else the one before."""
    following = spans[words.stop][0] if words.stop < len(spans) else None
    if not words:
        return (done, done) if following is None else (following, following)
    start, end = spans[words.start][0], spans[words.stop - 1][1]
    if others:
        return start, end
    return (done, end) if following is None else (start, following)


def _aligned(ours: list[str], theirs: list[str], spelling: Spelling) -> list[_Stretch]:
    our_keys, their_keys = list(map(spelling.key, ours)), list(map(spelling.key, theirs))
    measure = LCSseq if max(len(ours), len(theirs)) < _LONGEST_LINE else Levenshtein
    stretches: list[_Stretch] = []
    at = to = 0
    for start, first, size in measure.opcodes(our_keys, their_keys).as_matching_blocks():
        stretches += _respelled(ours, theirs, range(at, start), range(to, first), spelling)
        stretches += (
            _Stretch(range(start + n, start + n + 1), range(first + n, first + n + 1), True)
            for n in range(size)
        )
        at, to = start + size, first + size
    differing = [at for at, stretch in enumerate(stretches) if not stretch.same]
    shared = sum(len(stretch.ours) for stretch in stretches if stretch.same)
    if len(differing) > 1 and shared < _LEAST_SHARED * min(len(ours), len(theirs)):
        return _merged(stretches, differing[0], differing[-1])
    while len(differing) > 1:
        last = differing.pop()
        one, other = stretches[differing[-1]], stretches[last]
        lost = Counter(our_keys[at] for at in (*one.ours, *other.ours))
        gained = Counter(their_keys[at] for at in (*one.theirs, *other.theirs))
        if lost == gained and last - differing[-1] <= _FARTHEST_MOVE + 1:
            stretches = _merged(stretches, differing.pop(), last)
    return stretches


def _merged(stretches: list[_Stretch], first: int, last: int) -> list[_Stretch]:
    one, other = stretches[first], stretches[last]
    ours, theirs = (
        range(one.ours.start, other.ours.stop),
        range(one.theirs.start, other.theirs.stop),
    )
    return [*stretches[:first], _Stretch(ours, theirs, False), *stretches[last + 1 :]]


def _respelled(
    ours: list[str], theirs: list[str], own: range, other: range, spelling: Spelling
) -> Iterator[_Stretch]:
    """Words that did not match one by one. Some may be the same, but joined or parted."""
    if own and other and max(len(own), len(other)) <= _LONGEST_SEARCHED:
        for (size, other_size), at, to in product(_JOININGS, own, other):
            end, stop = at + size, to + other_size
            if end > own.stop or stop > other.stop:
                continue
            if spelling.same(ours[at:end], theirs[to:stop]):
                before = range(own.start, at), range(other.start, to)
                after = range(end, own.stop), range(stop, other.stop)
                yield from _respelled(ours, theirs, *before, spelling)
                yield _Stretch(range(at, end), range(to, stop), True)
                yield from _respelled(ours, theirs, *after, spelling)
                return
    if own or other:
        yield _Stretch(own, other, False)
