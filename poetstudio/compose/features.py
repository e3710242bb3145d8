"""What a poem's earlier lines tell the language model about its next word.

A network this small would not learn by itself to copy a radif or to end a line on time.
"""

import zlib
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache, reduce

from poetstudio.compose.words import LINE_END, UNKNOWN
from poetstudio.prosody.rhyme.letters import shared_length

PASSAGE = 12  # the most lines that the model reads at once; it starts at a couplet

# The columns of the features that the model is given after each word.
WORD = 0
POINTERS = slice(1, 6)  # words to copy: what followed last time, the radif's next, a line's last 3
RADIF = 2
SUFFIXES = slice(6, 9)  # of the word to rhyme with
TRAITS = slice(9, 14)
COLUMNS = 14
TRAIT_VALUES = 64
# The next word is drawn from the vocabulary, from a pointer, or from the poem's rarer words.
SOURCES = 1 + (POINTERS.stop - POINTERS.start) + 1
_COMMON_WORDS = 80  # a vocabulary lists the commonest first

# A line's room is told from so many letters over to so many under; a first line's length after it.
_MOST_OVER, _ROOM_VALUES = 6, 40


@lru_cache(maxsize=100_000)
def suffixes(word: str) -> tuple[int, ...]:
    """Hashes of the last one, two and three letters. They fit a signed 32-bit number."""
    letters = word.replace("\u200c", "").replace("آ", "ا")
    return tuple(zlib.crc32(letters[-size:].encode()) // 2 for size in (1, 2, 3))


def _alike(word: str, other: str) -> int:
    return sum(map(int.__eq__, suffixes(word), suffixes(other))) if word and other else 0


def shared_ending(line: Sequence[str], other: Sequence[str]) -> int:
    """How many words two lines end in, leaving each a word."""
    return shared_length(line[1:], other[1:])


def _digits(*digits: int) -> int:
    """Numbers under 4 as one trait, so that each combination of them has a vector of its own."""
    return reduce(lambda trait, digit: 4 * trait + digit, digits)


def _room_trait(letters: int) -> int:
    return min(max(letters + _MOST_OVER, 0), _ROOM_VALUES - 1)


def _length_trait(letters: int) -> int:
    return min(_ROOM_VALUES + letters // 2, TRAIT_VALUES - 1)


class Context:
    """The lines so far. Each must have a word."""

    def __init__(self, ids: Mapping[str, int]) -> None:
        self._ids = ids
        self._lines: list[Sequence[str]] = []
        self._followers: dict[tuple[str, ...], tuple[int, int]] = {}  # to a word and its line
        self._letters = 0
        self._radif: list[str] = []
        self._qafia, self._agreement = "", 0
        self._last_words = [UNKNOWN] * 3
        self.recent: Counter[int] = Counter()

    def id(self, word: str) -> int:
        return self._ids.get(word, UNKNOWN)

    def add(self, line: Sequence[str]) -> None:
        ids, words = [*map(self.id, line), LINE_END], ("", *line)
        for stop, follower in enumerate(ids, 1):
            for start in range(max(stop - 3, 0), stop):
                self._followers[words[start:stop]] = follower, len(self._lines)
        self.recent.update(at for at in ids if at > _COMMON_WORDS)
        self._lines.append(line)
        self._letters += sum(map(len, line))
        self._last_words = [UNKNOWN, UNKNOWN, *ids[:-1]][-3:]
        self._expect_rhyme()

    def _expect_rhyme(self) -> None:
        lines = self._lines
        self._radif, self._qafia, self._agreement = [], "", 0
        if len(lines) % 2 == 0:
            return
        self._qafia = lines[-1][-1]  # as in a matla or a masnavi
        if len(lines) > 1:
            model, other = lines[-2], lines[-4] if len(lines) > 3 else lines[0]
            size = shared_ending(model, other)
            agreement = _alike(model[-size - 1], other[-size - 1])
            if size or agreement or len(lines) == 3:
                self._radif = list(model[len(model) - size :])
                self._qafia, self._agreement = model[-size - 1], agreement

    def next_features(self, line: Sequence[str]) -> list[int]:
        """For the word after these, which begin the next line."""
        count, radif = len(self._lines), self._radif
        last, words = line[-1] if line else "", ("", *line[-3:])
        order = next((n for n in (3, 2, 1) if words[-n:] in self._followers), 0)
        follower, source = self._followers[words[-order:]] if order else (UNKNOWN, count)
        said = next((n for n in range(len(radif), 0, -1) if list(line[-n:]) == radif[:n]), 0)
        onward = LINE_END if said == len(radif) else self.id(radif[said])
        written = sum(map(len, line))
        room = self._letters // max(count, 1) - written - sum(map(len, radif[said:]))
        return [
            self.id(last) if line else LINE_END,
            follower,
            onward if radif else UNKNOWN,
            *self._last_words,
            *(suffixes(self._qafia) if self._qafia else (-1, -1, -1)),
            min(count, 4 + count % 2),  # which line it is; from the fifth on, only which half
            _room_trait(room) if count else _length_trait(written),
            _digits(said > 0, min(len(radif), 3), min(len(radif) - said, 2) if said else 0),
            _digits(_alike(last, self._qafia), self._agreement),
            _digits(min(order, len(words)), min(count - source, 3)),
        ]

    def features(self, line: Sequence[str]) -> list[list[int]]:
        """For each word of the next line, and for its end."""
        return [self.next_features(line[:at]) for at in range(len(line) + 1)]
