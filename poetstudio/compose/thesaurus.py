"""The words of a language, with what they mean, how they weigh and rhyme, and how usual they are.

Its weights and rhymes are only an index. The scanner has the last word on both.
"""

import io
import json
import zipfile
from dataclasses import dataclass, fields
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from poetstudio import models
from poetstudio.compose.vocabulary import Strings
from poetstudio.compose.words import spelled
from poetstudio.prosody.reading.lattice import Ints
from poetstudio.script.languages import ORTHOGRAPHIES
from poetstudio.script.letters import ZWNJ, Lang

Scores = NDArray[np.float32]

_LINK = 0.9  # the weight of shared glosses and synsets, beside the vectors' cosine
_SURE = 0.62  # the likeness from which one word may stand for another
_ORDINARY = 0.0  # the least of `usual`
_SURE_LINK, _SURE_COSINE = 0.2, 0.25


@dataclass
class Thesaurus:
    """Arrays are by word, unless they say otherwise."""

    lang: Lang
    words: Strings
    vectors: NDArray[np.int8]  # of the first words; the texts lack the others
    usual: Scores  # the log of how widely poets use it; lower for names and inflected forms
    usual_rhyme: Scores  # likewise, as a rhyme word
    patterns: Strings  # the weights of its readings, with spaces between
    letters: Strings  # this and the next three are a `RhymeWord`
    cores: Strings
    stem_cores: Strings
    vowels: NDArray[np.int8]
    links: Ints  # [2, link]: a word, and one that shares a gloss or synset; sorted by the first
    strengths: NDArray[np.uint8]  # by link, out of 255
    glosses: dict[str, str]  # in English

    def to_bytes(self) -> bytes:
        arrays = {field.name: getattr(self, field.name) for field in fields(self)}
        arrays["glosses"] = np.frombuffer(json.dumps(self.glosses).encode(), np.uint8)
        np.savez_compressed(stream := io.BytesIO(), **arrays)
        return stream.getvalue()

    def id(self, word: str) -> int | None:
        """However it is vowelled, and with or without its half-spaces."""
        return self._ids.get(_key(spelled(word, self.lang), self.lang))

    def ids(self, words: Strings) -> Ints:
        """Of words that are spelled as a verse model has them; -1 for any that the texts lack."""
        ids = _by_key(self.words[: len(self.vectors)], self.lang)
        return np.array([ids.get(key, -1) for key in _keys(words, self.lang)], np.int64)

    def cosines(self, ids: Ints, others: Ints) -> Scores:
        """[other, word], for the results of `ids`; 0 for a word that the texts lack."""
        table = (self._unit[others] * (others >= 0)[:, None]) @ self._unit.T
        return np.asarray(table.take(ids, 1) * (ids >= 0))

    def gloss(self, word: str) -> str:
        at = self.id(word)
        return "" if at is None else self.glosses.get(self.words[at], "")

    def likeness(self, at: int) -> Scores:
        """Of every word to this one, from about 0 for none to above 1 for a plain synonym."""
        scores = self._cosines(at)
        others, strengths = self._linked(at)
        scores[others] += _LINK * strengths
        return scores

    def cosine(self, word: str, other: str) -> float:
        """Near 1 if the two are used alike, and 0 if either is not in the texts."""
        ids = [at for at in map(self.id, (word, other)) if at is not None and at < len(self._unit)]
        return float(self._unit[ids[0]] @ self._unit[ids[1]]) if len(ids) == 2 else 0.0

    def synonyms(self, word: str) -> list[tuple[str, float]]:
        """Only those on which the dictionaries and the texts agree, the likest first."""
        if (at := self.id(word)) is None:
            return []
        others, strengths = self._linked(at)
        words = self.words[others].tolist()
        cosines = np.array([self.cosine(word, other) for other in words])
        scores = cosines + _LINK * strengths
        sure = (scores >= _SURE) & (strengths >= _SURE_LINK) & (cosines >= _SURE_COSINE)
        return [(words[n], float(scores[n])) for n in np.argsort(-scores) if sure[n]]

    def beginning_with(self, word: str) -> Ints:
        order, words = self._alphabet
        return order[np.searchsorted(words, word) : np.searchsorted(words, word + "\uffff")]

    @cached_property
    def is_ordinary(self) -> NDArray[np.bool_]:
        """Whether a word is neither a name nor an oddity."""
        return self.usual >= _ORDINARY

    @cached_property
    def is_listed(self) -> NDArray[np.bool_]:
        """Whether a word has a gloss or a link."""
        listed = np.array([word in self.glosses for word in self.words.tolist()])
        listed[self.links[0]] = True
        return listed

    @cached_property
    def kinds_of_weight(self) -> tuple[list[str], Ints]:
        """The distinct `patterns`, and for each word which of them it has."""
        kinds, by_word = np.unique(self.patterns, return_inverse=True)
        return kinds.tolist(), by_word

    @cached_property
    def _alphabet(self) -> tuple[Ints, Strings]:
        order = np.argsort(self.words)
        return order, self.words[order]

    @cached_property
    def _ids(self) -> dict[str, int]:
        return _by_key(self.words, self.lang)

    @cached_property
    def _unit(self) -> Scores:
        vectors = self.vectors.astype(np.float32)
        vectors /= np.sqrt(np.einsum("wd,wd->w", vectors, vectors))[:, None]
        return vectors

    def _cosines(self, at: int) -> Scores:
        cosines = np.zeros(len(self.words), np.float32)
        if at < len(self._unit):
            cosines[: len(self._unit)] = self._unit @ self._unit[at]
        return cosines

    def _linked(self, at: int) -> tuple[Ints, Scores]:
        first, stop = np.searchsorted(self.links[0], np.array((at, at + 1), self.links.dtype))
        return self.links[1, first:stop], self.strengths[first:stop].astype(np.float32) / 255


def _key(word: str, lang: Lang) -> str:
    """An ezafe makes no other word."""
    spelling = ORTHOGRAPHIES[lang]
    return word.replace(ZWNJ, "").replace(spelling.heh_with_hamza, spelling.heh)


def _keys(words: Strings, lang: Lang) -> list[str]:
    return _key("\n".join(words.tolist()), lang).split("\n")


def _by_key(words: Strings, lang: Lang) -> dict[str, int]:
    return dict(zip(reversed(_keys(words, lang)), range(len(words) - 1, -1, -1), strict=True))


def in_use(lang: Lang) -> Thesaurus:
    return load(models.in_use(f"thesaurus-{lang}.npz"))


@lru_cache(maxsize=3)
def load(path: Path) -> Thesaurus:
    """Threads share it, as nothing changes it."""
    try:
        with np.load(path, allow_pickle=False) as file:
            arrays: dict[str, Any] = dict(file)
        arrays |= {"lang": str(arrays["lang"]), "glosses": json.loads(arrays["glosses"].tobytes())}
        return Thesaurus(**arrays)
    except (OSError, ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile) as error:
        raise models.damaged(path) from error
