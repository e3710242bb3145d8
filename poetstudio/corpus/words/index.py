"""The index in memory: the whole corpus as one array, so that a question is a pass over it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from threading import Lock
from typing import Any
from weakref import WeakKeyDictionary, WeakValueDictionary

import numpy as np
from numpy.typing import NDArray
from sqlite_utils import Database

from poetstudio.corpus.database import path_of
from poetstudio.corpus.words.indexing import (
    FIRST_WORD,
    HALF_COUPLET,
    PROSE_END,
    TOKEN_BYTES,
    index_pending,
)
from poetstudio.documents.poem import LINE_IDS
from poetstudio.script.letters import ALPHABET

Ints = NDArray[Any]  # of whichever width suits
Mask = NDArray[np.bool_]

CHUNK = 1 << 17  # numpy widens the indices of a lookup, and this many still fit in the cache
_IN_ORDER = {ord(letter): 0xE000 + at for at, letter in enumerate(ALPHABET)}


def alphabetical(key: str) -> str:
    """To sort by. Unicode has پ, چ, ژ, ک and گ after the Arabic letters."""
    return key.translate(_IN_ORDER)


def looked_up(table: NDArray[Any], tokens: Ints) -> NDArray[Any]:
    """`table[tokens]`, in a fraction of the time and memory."""
    found = np.empty(len(tokens), table.dtype)
    for at in range(0, len(tokens), CHUNK):
        table.take(tokens[at : at + CHUNK], out=found[at : at + CHUNK], mode="clip")
    return found


def ranges(starts: Ints, sizes: Ints) -> Ints:
    """The runs of numbers with these starts and sizes, one after another."""
    shifts: Ints = np.repeat(starts - np.cumsum(sizes) + sizes, sizes)
    return np.asarray(shifts + np.arange(len(shifts)))


class Numbered:
    """A column of the vocabulary. Each of its values has a number, and the empty one 0."""

    def __init__(self, values: list[str]) -> None:
        self.values = list(dict.fromkeys(values))
        self.numbers = {value: at for at, value in enumerate(self.values)}
        self.of_token = np.fromiter(map(self.numbers.__getitem__, values), np.int32, len(values))

    @cached_property
    def ranks(self) -> Ints:
        """Each value's place in the alphabet's order."""
        ordered = alphabetical("\n".join(self.values)).split("\n")
        ranks = np.empty(len(ordered), np.int32)
        ranks[sorted(range(len(ordered)), key=ordered.__getitem__)] = np.arange(len(ordered))
        return ranks


class Vocabulary:
    """What each token stands for. A column is only unpacked when it is wanted."""

    def __init__(self, db: Database) -> None:
        self._spellings, self._keys, self._words, parts, urdu = db.execute(
            "SELECT group_concat(spelling, x'0a'), group_concat(key, x'0a'),"
            " group_concat(word, x'0a'), group_concat(part > 0, ''), group_concat(lang = 'ur', '')"
            " FROM (SELECT * FROM vocabulary ORDER BY id)"
        ).fetchone()
        self.goes_on = _flags(parts)  # the word of the token before it
        self.is_urdu = _flags(urdu)

    def __len__(self) -> int:
        return len(self.goes_on)

    @cached_property
    def spellings(self) -> list[str]:
        """Of the whole word, as it was typed but for its vowel marks."""
        return _column(self._spellings)

    @cached_property
    def keys(self) -> Numbered:
        return Numbered(_column(self._keys))

    @cached_property
    def words(self) -> Numbered:
        """As a word list counts them. Only a word's first piece has one."""
        return Numbered(_column(self._words))


def _column(joined: str | None) -> list[str]:
    return [""] * FIRST_WORD + ([] if joined is None else joined.split("\n"))


def _flags(digits: str | None) -> Mask:
    return np.frombuffer(("0" * FIRST_WORD + (digits or "")).encode(), np.uint8) > ord("0")


@dataclass(frozen=True, eq=False)
class Text:
    """Some lines of the corpus, in order. A token closes each."""

    vocabulary: Vocabulary
    tokens: Ints
    bounds: Ints  # where each line starts, and lastly where the text ends
    line_ids: Ints

    @property
    def is_verse(self) -> Mask:
        return np.asarray(self.tokens[self.bounds[1:] - 1] != PROSE_END)

    def couplets(self) -> Ints:
        """For each line, a number that only the other half of its couplet shares."""
        goes_on = (self.tokens[self.bounds[1:-1] - 1] == HALF_COUPLET) & (
            np.diff(self.line_ids) == 1
        )
        return np.cumsum(np.concatenate([[False], ~goes_on])[: len(self.line_ids)])

    def lines_at(self, places: Ints) -> Ints:
        return np.searchsorted(self.bounds, places.astype(self.bounds.dtype), "right") - 1

    def lines_of(self, poems: Sequence[int]) -> Ints:
        first = np.array(poems, np.int64) * LINE_IDS
        starts = np.searchsorted(self.line_ids, first)
        return ranges(starts, np.searchsorted(self.line_ids, first + LINE_IDS) - starts)

    def only(self, lines: Ints) -> "Text":
        """Those with these places in it, which are in order."""
        sizes = self.bounds[lines + 1] - self.bounds[lines]
        if len(lines) * 8 < len(self.line_ids):
            tokens = self.tokens[ranges(self.bounds[lines], sizes)]
        else:  # for many, a mask takes less memory
            chosen = np.zeros(len(self.line_ids), bool)
            chosen[lines] = True
            tokens = self.tokens[np.repeat(chosen, np.diff(self.bounds))]
        bounds = np.concatenate([[0], np.cumsum(sizes)])
        return Text(self.vocabulary, tokens, bounds, self.line_ids[lines])

    @cached_property
    def pair_hashes(self) -> NDArray[np.uint16]:
        """For each token, of its key and the one before it."""
        keys = self.vocabulary.keys
        of_key = np.random.default_rng(0).integers(1 << 16, size=len(keys.values), dtype=np.uint16)
        hashes = looked_up(of_key[keys.of_token], self.tokens)
        return np.asarray(np.roll(hashes, 1) >> 1 ^ hashes)

    @cached_property
    def key_counts(self) -> Ints:
        return np.bincount(self.vocabulary.keys.of_token, self.token_counts).astype(int)

    @cached_property
    def token_counts(self) -> Ints:
        counts = np.zeros(len(self.vocabulary), np.int64)
        for at in range(0, len(self.tokens), step := 16 * CHUNK):
            counts += np.bincount(self.tokens[at : at + step], minlength=len(counts))
        return counts


@dataclass
class _Loaded:
    latest: tuple[object, Text] | None = None  # with its stamp


# A file's connections share one, which goes with the last of them.
_OF_FILE: WeakValueDictionary[Path, _Loaded] = WeakValueDictionary()
_OF_CONNECTION: WeakKeyDictionary[Database, _Loaded] = WeakKeyDictionary()
_READING = Lock()


def whole_text(db: Database) -> Text:
    """It is read once, and again when the corpus's text has changed."""
    with _READING:
        loaded = _OF_CONNECTION[db] = _OF_FILE.setdefault(path_of(db), _Loaded())
        if loaded.latest is None or loaded.latest[0] != _stamp(db):
            loaded.latest = None
            index_pending(db)
            loaded.latest = _stamp(db), _read(db)
        return loaded.latest[1]


def _stamp(db: Database) -> object:
    """The time of the last import tells a restored file from the one that it has replaced."""
    return db.execute(
        "SELECT count(*), total(id), total(id * id), (SELECT count(*) FROM poem_words),"
        " (SELECT max(id) FROM poem_words), (SELECT max(imported) FROM sources) FROM poems"
    ).fetchall()


def _read(db: Database) -> Text:
    rows = db.execute(
        "SELECT poem_id, size, tokens FROM poems JOIN poem_words ON poem_id = poems.id"
        " ORDER BY poems.id"
    ).fetchall()
    poems, sizes = (np.array([row[at] for row in rows], np.int64) for at in (0, 1))
    packed = b"".join([*(row[2] for row in rows), bytes(4)])
    del rows
    # Four bytes are read at each token, and the one too many is masked off.
    wide: Ints = np.ndarray((len(packed) - 4) // TOKEN_BYTES, "<i4", packed, strides=(TOKEN_BYTES,))
    tokens = wide & (2 ** (8 * TOKEN_BYTES) - 1)
    bounds = np.concatenate([[0], np.flatnonzero(tokens < FIRST_WORD) + 1])
    # The vocabulary only grows, so read after the poems it has all their words.
    return Text(Vocabulary(db), tokens, bounds, ranges(poems * LINE_IDS, sizes))
