"""Glosses from Wiktionary, and links between words that share a gloss or a synset."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from poetstudio.compose.words import spelled
from poetstudio.script.letters import JOINED_WORD, Lang
from poetstudio.trainers.datasets import Row, lines_of, rows_of

_ASIDE = re.compile(r"\([^()]*\)")
_OPENING = re.compile("^(?:an? |the )")
_LONGEST_GLOSS, _LONGEST_TERM = 140, 3  # characters, and words
_LATER_SENSE = 0.25  # each sense counts so much less than the one before
_BORROWED = 0.7  # the worth of a Persian entry for a word of Urdu
_SURE_LOAN = 4  # letters; a shorter word may be spelled like a Persian one by chance
_SYNSETS = 0.6  # a program made most of them, so they count less than glosses
_MOST_LINKS, _WEAKEST = 16, 0.08

Terms = dict[str, dict[str, float]]  # by word, the weight of each gloss or synset that it has


class Meanings(NamedTuple):
    glosses: dict[str, str]
    own: list[str]  # the words of the language's own entries
    names: set[str]  # words that are nothing else
    by_gloss: Terms
    by_synset: Terms


def read(folder: Path, lang: Lang) -> Meanings:
    """Urdu has few entries of its own, and has taken many of its poets' words from Persian."""
    meanings = Meanings({}, [], set(), defaultdict(dict), defaultdict(dict))
    for source in dict.fromkeys((lang, "fa")):
        worth = 1.0 if source == lang else _BORROWED
        for word, row in _entries(rows_of(folder / f"wiktionary-{source}.jsonl.xz"), lang):
            if source == lang:
                meanings.own.append(word)
                meanings.glosses.setdefault(word, _gloss(row["senses"]))
            elif len(word) >= _SURE_LOAN and row["pos"] != ["name"]:
                meanings.glosses.setdefault(word, f"(in Persian) {_gloss(row['senses'])}")
            if source == lang and row["pos"] == ["name"]:
                meanings.names.add(word)
            for term, weight in _terms(row["senses"]):
                meanings.by_gloss[word].setdefault(term, worth * weight)
        rows = (line.split("\t") for line in lines_of(folder / f"synsets-{source}.tsv.xz"))
        for word, row in _entries([{"word": word, "id": id} for id, word in rows], lang):
            meanings.by_synset[word].setdefault(row["id"], worth)
    return meanings


def links(meanings: Meanings, ids: Mapping[str, int]) -> Iterator[tuple[int, int, float]]:
    """Each word's strongest, in the order of the words. A strength is at most 1."""
    found: dict[int, Counter[int]] = defaultdict(Counter)
    for terms, worth in ((meanings.by_gloss, 1.0), (meanings.by_synset, _SYNSETS)):
        known = {ids[word]: own for word, own in terms.items() if word in ids and own}
        for one, other, overlap in _overlaps(known):
            found[one][other] += worth * overlap  # type: ignore[assignment]
    for one in sorted(found):
        for other, total in found[one].most_common(_MOST_LINKS):
            if total >= _WEAKEST:
                yield one, other, math.tanh(1.5 * total)


def _overlaps(terms: Mapping[int, Mapping[str, float]]) -> Iterator[tuple[int, int, float]]:
    """For each term that two words share, its part of their cosine."""
    holders: dict[str, list[tuple[int, float]]] = defaultdict(list)
    for word, own in terms.items():
        norm = math.hypot(*own.values())
        for term, weight in own.items():
            holders[term].append((word, weight / norm))
    for words in holders.values():
        yield from ((a, b, one * other) for a, one in words for b, other in words if a != b)


def _entries(rows: list[Row], lang: Lang) -> Iterator[tuple[str, Row]]:
    return ((spelled(r["word"], lang), r) for r in rows if JOINED_WORD.fullmatch(r["word"]))


def _gloss(senses: list[str]) -> str:
    """As many whole senses as there is room for."""
    gloss = senses[0] if senses else ""
    for sense in senses[1:]:
        if len(gloss) + len(sense) > _LONGEST_GLOSS:
            break
        gloss += f"; {sense}"
    return gloss


def _terms(senses: list[str]) -> Iterator[tuple[str, float]]:
    for rank, sense in enumerate(senses):
        for term in re.split("[,;]", _ASIDE.sub("", sense).lower()):
            term = _OPENING.sub("", term.strip(" ."))
            if 0 < len(term.split()) <= _LONGEST_TERM:
                yield term, 1 / (1 + _LATER_SENSE * rank)
