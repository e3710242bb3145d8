"""Scoring the word finder on lists of synonyms, which are model-written."""

import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np

from poetstudio.compose import thesaurus as thesauri
from poetstudio.compose.finder.finder import WordFinder
from poetstudio.compose.finder.query import WordQuery
from poetstudio.compose.repairs.pieces import are_forms
from poetstudio.compose.toolkit import Toolkit
from poetstudio.errors import InputError
from poetstudio.script.letters import Lang
from poetstudio.script.search import squeezed
from poetstudio.trainers.datasets import listed_rows
from poetstudio.trainers.figures import Figure, share

_FIRST, _PAGE = 5, 20


def synonyms(lang: Lang, part: str) -> dict[str, list[str]]:
    rows = listed_rows(Path(__file__).with_name(f"synonyms_{lang}.tsv"), "\t")
    return {word: listed.split() for own, word, listed in rows if own == part}


def figures(lang: Lang, model: Path | None, part: str) -> Iterator[Figure]:
    """A word's own short form is no synonym."""
    finder = WordFinder(Toolkit(), thesauri.load(model) if model else None)
    listed, right, waits = synonyms(lang, part), [], []
    _first(finder, WordQuery(first := next(iter(listed)), first, "x"), lang)  # loads the models
    for word, others in listed.items():
        true = {squeezed(other) for other in others if not are_forms(word, other, lang)}
        found = _first(finder, WordQuery(like=word), lang)[:_FIRST]
        right.append(not true.isdisjoint(map(squeezed, found)))
        for query in (WordQuery(word, pattern="u-"), WordQuery(rhyme=word), WordQuery(others[0])):
            began = time.process_time()
            _first(finder, query, lang)
            waits.append(time.process_time() - began)
    yield share("common words with a listed synonym among the first five", right)
    slow = float(np.quantile(waits, 0.95))
    yield Figure(
        f"{_PAGE} words: processor seconds, 95th percentile", slow, len(waits), share=False
    )


def _first(finder: WordFinder, query: WordQuery, lang: Lang) -> list[str]:
    try:
        return [found.word for found in islice(finder.find(query, lang), _PAGE)]
    except InputError:  # its meaning is not known
        return []
