"""The pronouncing dictionary: each known word's readings, and what grammar lets it do."""

import math
from collections.abc import Iterator, Mapping
from enum import Flag, auto
from pathlib import Path
from typing import NamedTuple

from marisa_trie import BytesTrie

from poetstudio import models
from poetstudio.prosody.reading.pronunciation import Pronunciation
from poetstudio.storage import write_atomically

RARITY_STEP = 8  # a share is stored as its log, in eighths
_BY_SOUND = "~"  # begins the keys that are sounds, not letters
_SOUND_STEP = 10
_RARE = 128  # is added to that


class Trait(Flag):
    TAKES_NO_EZAFE = auto()
    FOLLOWS_NO_EZAFE = auto()
    ARABIC = auto()  # it mostly stands in Arabic phrases, and so may have a case ending
    STEM = auto()  # affixes and other words may be joined to it
    DOUBTFUL = auto()  # no lexicon has it, and its few uses or its parts may mislead


NO_TRAITS = Trait(0)


class Variant(NamedTuple):
    """One of a word's readings."""

    said: Pronunciation
    share: float  # of the word's uses
    rare: bool = False  # a by-form, which poets take only when they must


class Entry(NamedTuple):
    variants: tuple[Variant, ...]  # the commonest first
    traits: Trait = NO_TRAITS


class Dictionary:
    """Words are looked up by their bare, folded letters. Urdu's can also be found by sound."""

    def __init__(self, path: Path) -> None:
        try:
            self._trie = BytesTrie().frombytes(path.read_bytes())
        except (OSError, RuntimeError, MemoryError) as error:
            raise models.damaged(path) from error

    def __iter__(self) -> Iterator[str]:
        return (word for word in self._trie.iterkeys() if not word.startswith(_BY_SOUND))

    def get(self, word: str) -> Entry | None:
        records = self._trie.get(word)
        return _unpacked(records[0], len(word)) if records else None

    def sounding(self, sounds: str) -> list[tuple[str, float]]:
        """The words that are heard so, each with its share of all the words in use."""
        records = self._trie.get(_BY_SOUND + sounds, ())
        return [(record[1:].decode(), math.exp(-record[0] / _SOUND_STEP)) for record in records]

    def may_sound(self, sounds: str) -> bool:
        """Whether some word begins so."""
        return next(self._trie.iterkeys(_BY_SOUND + sounds), None) is not None


def write(
    entries: Mapping[str, Entry], by_sound: Mapping[tuple[str, str], float], path: Path
) -> Path:
    """`by_sound` has a share for each pair of sounds and a word."""
    records = [(word, _packed(entry)) for word, entry in entries.items()]
    for (sounds, word), share in by_sound.items():
        steps = min(round(-_SOUND_STEP * math.log(share)), 255)
        records.append((_BY_SOUND + sounds, bytes((steps,)) + word.encode()))
    return write_atomically(path, BytesTrie(records).tobytes())


def rarity(share: float) -> int:
    return min(round(-RARITY_STEP * math.log(share)), _RARE - 1)


def _packed(entry: Entry) -> bytes:
    record = bytes((entry.traits.value,))
    for (readings, qualities), share, rare in entry.variants:
        record += bytes((rarity(share) + _RARE * rare,)) + readings + qualities
    return record


def _unpacked(record: bytes, letters: int) -> Entry:
    variants = []
    for at in range(1, len(record), 1 + 2 * letters):
        middle, (rare, steps) = at + 1 + letters, divmod(record[at], _RARE)
        said = Pronunciation(record[at + 1 : middle], record[middle : middle + letters])
        variants.append(Variant(said, math.exp(-steps / RARITY_STEP), bool(rare)))
    return Entry(tuple(variants), Trait(record[0]))
