"""Finding the lines that another poet has too, whole or nearly.

Lines that share several pairs of neighbouring words are compared letter by letter. What they
share must then be too rare to have come about twice by chance.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, compress
from math import log2
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel, Postfix, Prefix

from poetstudio.corpus.words.index import CHUNK, Ints, Text
from poetstudio.corpus.words.indexing import PROSE_END
from poetstudio.corpus.words.pieces import as_if_joined
from poetstudio.documents.poem import LINE_IDS, Progress
from poetstudio.translation import tr

_BATCH = 12_000  # lines that one pass over the corpus serves
_LONGEST_LINE = 40  # words
_COMMON_PAIR = 3000  # places; a commoner pair is not followed up, unless the line has few others
_FEWEST_PAIRS = 4
_MOST_CANDIDATES = 200
_FEWEST_LETTERS = 10
_LONGEST_WORD = 7  # letters
_NEAR, _NEARLY_WHOLE = 0.8, 0.95  # of the letters
_STOCK = 3  # other wordings of a line
# The bits that shared words must have beyond chance: with no word changed, one, and more.
_SURPRISE = (10, 15, 27)
_SURPRISE_OF_STOCK = 31


class Echo(NamedTuple):
    line: int  # ids
    other: int
    likeness: float


def _likely_places(whole: Text, ours: Text) -> Iterator[Ints]:
    """Where one of our pairs may end. Hashes rule out most other places."""
    wanted = np.zeros(1 << 16, bool)
    wanted[ours.pair_hashes] = True
    for at in range(0, len(whole.tokens), CHUNK):
        yield np.flatnonzero(wanted.take(whole.pair_hashes[at : at + CHUNK])) + at


class _Pairs:
    """The lines of the corpus that have each pair of some lines' words. A line's edge is a word."""

    def __init__(self, whole: Text, ours: Text) -> None:
        keys = whole.vocabulary.keys
        own = np.concatenate([[0], keys.of_token[ours.tokens]]).astype(np.int64)
        codes, self._of_token = np.unique(
            own[:-1] * len(keys.values) + own[1:], return_inverse=True
        )
        found, numbers = [], []
        for part in _likely_places(whole, ours):
            # The first token follows the last, which is an edge.
            first, second = (keys.of_token[whole.tokens[part - back]] for back in (1, 0))
            code = first.astype(np.int64) * len(keys.values) + second
            number = np.searchsorted(codes, code).clip(max=len(codes) - 1)
            found.append(whole.lines_at(part[kept := codes[number] == code]).astype(np.int32))
            numbers.append(number[kept].astype(np.int32))
        number = np.concatenate(numbers)
        self._lines = np.concatenate(found)[np.argsort(number, kind="stable")]
        self._starts = np.concatenate([[0], np.cumsum(np.bincount(number, minlength=len(codes)))])
        self._bounds = ours.bounds

    def candidates(self, line: int) -> list[int]:
        pairs = np.unique(self._of_token[self._bounds[line] : self._bounds[line + 1]])
        sizes = self._starts[pairs + 1] - self._starts[pairs]
        followed = max(_FEWEST_PAIRS, int((sizes <= _COMMON_PAIR).sum()))
        pairs = pairs[np.argsort(sizes)[:followed]]
        lines, shared = np.unique(
            np.concatenate([self._lines[self._starts[p] : self._starts[p + 1]] for p in pairs]),
            return_counts=True,
        )
        enough = np.flatnonzero(shared >= max(2, len(pairs) // 3))
        likeliest = np.argsort(-shared[enough], kind="stable")[:_MOST_CANDIDATES]
        return list(lines[enough[likeliest]].tolist())

    def counts(self, line: int) -> Ints:
        """For each of the line's words, how often it follows the one before it."""
        pairs = self._of_token[self._bounds[line] : self._bounds[line + 1] - 1]
        return np.asarray(self._starts[pairs + 1] - self._starts[pairs])


class _Wording(NamedTuple):
    keys: list[str]  # of its pieces
    letters: str  # as if all were joined
    edges: list[int]  # where each word ends in them

    def words_between(self, start: int, end: int) -> int:
        """How many words these letters touch."""
        return (
            bisect_left(self.edges, end) - bisect_right(self.edges, start) + 1 if end > start else 0
        )

    def has(self, key: str) -> bool:
        return key in self.keys or (len(key) > 2 and key in self.letters)


class Borrowings:
    """Searches the whole corpus. `poet_of` is given a poem's id."""

    def __init__(self, whole: Text, poet_of: Callable[[int], str | None]) -> None:
        self._whole, self._poet_of = whole, poet_of
        self._total = len(whole.tokens)
        # The more lines there are, the more will agree by chance.
        self._chance = log2(max(1, len(whole.line_ids)))

    def of(self, ours: Text, progress: Progress) -> Iterator[Echo]:
        """The echoes of our lines, in their order."""
        whole, sizes = self._whole, np.diff(ours.bounds)
        lines = np.flatnonzero(ours.is_verse & (sizes > 2) & (sizes <= _LONGEST_LINE))
        for at in range(0, len(lines), _BATCH):
            batch = ours.only(lines[at : at + _BATCH])
            pairs = _Pairs(whole, batch)
            for place, line in enumerate(np.searchsorted(whole.line_ids, batch.line_ids).tolist()):
                progress(tr("Seeking echoes"), at + place, len(lines))
                if len(others := pairs.candidates(place)) > 1:
                    others = [other for other in others if other != line]
                    yield from self._echoes(line, pairs.counts(place), others)

    def _surprises(self, line: int, pairs: Ints) -> list[float]:
        """In bits, how little each word is expected after the one before it."""
        whole = self._whole
        tokens = whole.tokens[whole.bounds[line] : whole.bounds[line + 1] - 1]
        counts = whole.key_counts[np.concatenate([[0], whole.vocabulary.keys.of_token[tokens]])]
        after = np.maximum(pairs, 0) / counts[:-1]
        return list(-np.log2((after + counts[1:] / self._total) / 2))

    def _echoes(self, line: int, pairs: Ints, others: Sequence[int]) -> Iterator[Echo]:
        ours, ids = self._wording(line), self._whole.line_ids
        near = []
        for other in others:
            if self._whole.tokens[self._whole.bounds[other + 1] - 1] != PROSE_END:
                theirs = self._wording(other)
                score = Indel.normalized_similarity(ours.letters, theirs.letters)
                if (changed := _words_changed(ours, theirs)) <= 1 or score >= _NEAR:
                    near.append((int(ids[other]), theirs, score, changed))
        if not near:
            return
        # The line and those like it say nothing of what is usual.
        bits, line_id = self._surprises(line, pairs - 1 - len(near)), int(ids[line])
        poet = self._poet_of(line_id // LINE_IDS)
        for other_id, theirs, score, changed in sorted(near):
            if self._poet_of(other_id // LINE_IDS) in (poet, None):
                continue
            shared = list(map(theirs.has, ours.keys))
            surprise = sum(compress(bits, shared)) - self._chance
            # A stock phrase is a frame that poets fill in many ways.
            frame = list(compress(ours.keys, shared))
            fillings = {w.letters for _, w, *_ in near if not changed or all(map(w.has, frame))}
            if len(fillings - {ours.letters, theirs.letters}) >= (1 if changed else _STOCK):
                needed = _SURPRISE_OF_STOCK
            else:
                needed = _SURPRISE[min(changed, 2) if score < _NEARLY_WHOLE else 0]
            if surprise >= needed and score * len(ours.letters) >= _FEWEST_LETTERS:
                yield Echo(line_id, other_id, score)

    def _wording(self, line: int) -> _Wording:
        vocabulary, bounds = self._whole.vocabulary, self._whole.bounds
        tokens = self._whole.tokens[bounds[line] : bounds[line + 1] - 1]
        numbers = vocabulary.keys.of_token[tokens]
        keys = [vocabulary.keys.values[number] for number in numbers.tolist()]
        joined = as_if_joined(keys)
        goes_on = [*vocabulary.goes_on[tokens[1:]].tolist(), False]
        ends = zip(accumulate(map(len, joined)), goes_on, strict=True)
        edges = [end for end, more in ends if not more]
        return _Wording(keys, "".join(joined), edges)


def _words_changed(one: _Wording, other: _Wording) -> int:
    """From the first difference to the last, in the line that has more there."""
    start = Prefix.similarity(one.letters, other.letters)
    kept = Postfix.similarity(one.letters[start:], other.letters[start:])
    ends = [len(each.letters) - kept for each in (one, other)]
    if (
        start in ends and ends[0] != ends[1]
    ):  # where letters are only added, they may straddle words
        return 1 if abs(ends[0] - ends[1]) <= _LONGEST_WORD else 2
    return max(one.words_between(start, ends[0]), other.words_between(start, ends[1]))
