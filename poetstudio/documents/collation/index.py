"""Finding, among many lines, the few that a line may be a copy of."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from operator import lt

from rapidfuzz.fuzz import ratio

from poetstudio.documents.collation.spelling import TOKEN, Spelling

ALIKE = 72  # a share of letters, out of 100. Lines that only share meter and rhyme have about 40

_COMMON = 60  # lines; a pair of words that more have tells nothing
_CANDIDATES = 4


class LineIndex:
    """Lines are numbered as they are given."""

    def __init__(self, texts: Iterable[str], spelling: Spelling) -> None:
        self._spelling = spelling
        self.keys: list[str] = []
        self._found: dict[str, dict[int, float]] = {}
        self._lines: defaultdict[int, list[int]] = defaultdict(list)
        for at, text in enumerate(texts):
            words = list(map(spelling.key, TOKEN.findall(text)))
            self.keys.append("".join(words))
            for clue in set(_clues(words)):
                self._lines[clue].append(at)

    def originals(self, text: str) -> dict[int, float]:
        """The lines that it is like, with how like. It may be a whole couplet that was not cut."""
        if text not in self._found:
            key = self._spelling.line_key(text)
            likeness = {at: max(self._likeness(key, at)) for at in self.candidates(text) if key}
            self._found[text] = {at: share for at, share in likeness.items() if share >= ALIKE}
        return self._found[text]

    def is_couplet(self, text: str) -> bool:
        key = self._spelling.line_key(text)
        return any(lt(*self._likeness(key, at)) for at in self.originals(text))

    def _likeness(self, key: str, at: int) -> tuple[float, float]:
        """To the line, and to the line with the next."""
        return ratio(key, self.keys[at]), ratio(key, "".join(self.keys[at : at + 2]))

    def candidates(self, text: str) -> list[int]:
        """Those that share most pairs of words with it. Equals are kept, as a refrain has many."""
        votes: Counter[int] = Counter()
        for clue in _clues(list(map(self._spelling.key, TOKEN.findall(text)))):
            if len(lines := self._lines.get(clue, ())) <= _COMMON:
                votes.update(lines)
        ranked = votes.most_common(_COMMON)
        return [
            at
            for rank, (at, count) in enumerate(ranked)
            if rank < _CANDIDATES or count == ranked[0][1] > 1
        ]


def _clues(words: list[str]) -> Iterator[int]:
    letters = "".join(words)
    yield from (hash(part) for part in (letters[:10], letters[-14:], letters))
    yield from map(hash, pairwise(words))
