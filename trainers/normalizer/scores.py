"""The normalizer's scores. docs/figures.md defines them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from random import Random
from typing import get_args

import numpy as np
from scipy import stats

from poetstudio.normalize.gate import TokenContext
from poetstudio.normalize.normalizer import Method, Normalizer
from poetstudio.script.letters import WORD, Lang, bare
from poetstudio.trainers.figures import Figure
from poetstudio.trainers.normalizer import data
from poetstudio.trainers.normalizer.data import Sentence
from poetstudio.trainers.normalizer.generated import made_up

_METHODS: tuple[Method, ...] = get_args(Method)
_NAMES = {"both": "with grammar", "models": "gate + DNC"}
_LANGS: tuple[Lang, ...] = ("fa", "ur")
_GENERATED = 2000


def evaluate(folder: Path, model: Path | None) -> Iterator[str]:
    normalizer, sentences = Normalizer(dnc=model), data.sentences(folder, "en-dev")
    yield from by_class(normalizer, sentences)
    yield from gate_scores(normalizer, sentences)
    for lang in _LANGS:
        yield from cases(normalizer, folder, lang)


def evaluate_held_out(folder: Path, model: Path | None) -> Iterator[Figure]:
    return held_out(Normalizer(dnc=model), folder)


def held_out(normalizer: Normalizer, folder: Path) -> Iterator[Figure]:
    sets = {"held out": [sentence for sentence in data.english(folder) if sentence.held_out]}
    for lang in _LANGS:
        sets[f"generated, {lang}"] = list(islice(made_up(lang, Random("held out")), _GENERATED))
    for name, sentences in sets.items():
        tokens = sum(len(sentence.rows) for sentence in sentences)
        for method in _METHODS if tokens else ():
            wrong = _errors(normalizer, sentences, method).total()
            yield Figure(f"{name}: tokens right, {_NAMES[method]}", 1 - wrong / tokens, tokens)


def _errors(normalizer: Normalizer, sentences: Sequence[Sentence], method: Method) -> Counter[str]:
    spoken = normalizer.speak_tokens([s.texts for s in sentences], sentences[0].lang, method)
    return Counter(
        row.label
        for sentence, said in zip(sentences, spoken, strict=True)
        for row, words in zip(sentence.rows, said, strict=True)
        if words != row.spoken
    )


def by_class(normalizer: Normalizer, sentences: Sequence[Sentence]) -> Iterator[str]:
    """The errors of each method, in tokens."""
    rows = [row for sentence in sentences for row in sentence.rows]
    totals = Counter(row.label for row in rows)
    errors = [_errors(normalizer, sentences, method) for method in _METHODS]
    yield _line("errors by class", "tokens", *(_NAMES[method] for method in _METHODS))
    for label, count in totals.most_common():
        yield _line(label, count, *(wrong[label] for wrong in errors))
    yield _line("all", len(rows), *(wrong.total() for wrong in errors))
    yield _line("right", "", *(f"{1 - wrong.total() / len(rows):.2%}" for wrong in errors))


def _line(name: str, *cells: object) -> str:
    return f"{name:<16}" + "".join(f"{cell:>14}" for cell in cells)


def gate_scores(normalizer: Normalizer, sentences: Sequence[Sentence]) -> Iterator[str]:
    places = [
        TokenContext.at(t, at, s.lang) for s in sentences for t in [s.texts] for at in range(len(t))
    ]
    changes = np.array([row.changes for sentence in sentences for row in sentence.rows])
    chances = np.array(normalizer.gate.chances(places))
    above = stats.mannwhitneyu(chances[changes], chances[~changes]).statistic
    yield f"The gate's AUC is {above / changes.sum() / (~changes).sum():.5f}."
    missed, needless = (changes & (chances <= 0.5)).sum(), (~changes & (chances > 0.5)).sum()
    yield f"It misses {missed} of {changes.sum():,} tokens, and lets {needless} others through."


def _folded(text: str, lang: Lang) -> str:
    """Without the choices of letter forms, marks, spaces and punctuation that spelling allows."""
    return re.sub(r"[\W_]", "", WORD.sub(lambda word: bare(word[0], lang), text)).lower()


def cases(normalizer: Normalizer, folder: Path, lang: Lang) -> Iterator[str]:
    """How many inputs are spoken in a way that their rows list, and then those that are not."""
    listed = defaultdict(list)
    for label, written, spoken, *_ in islice(data.fields(folder, f"{lang}-cases"), 1, None):
        listed[written].append((label, spoken))
    # Nothing in a bare number shows that it is an ordinal.
    inputs = {
        written: {_folded(spoken, lang) for _, spoken in rows}
        for written, rows in listed.items()
        if not (written.lstrip("-").isdecimal() and all(label == "ORDINAL" for label, _ in rows))
    }
    ours = {written: normalizer.speak(written, lang) for written in inputs}
    wrong = [
        written for written, right in inputs.items() if _folded(ours[written], lang) not in right
    ]
    offered = sum(
        any(_folded(option.text, lang) in inputs[written] for option in change.options)
        for written in wrong
        for change in normalizer.changes(written, lang)
        if change.written == written
    )
    alone = normalizer.speak_tokens([written.split() for written in inputs], lang, "models")
    unaided = sum(
        _folded("".join(words), lang) in right
        for words, right in zip(alone, inputs.values(), strict=True)
    )
    yield (
        f"\n{lang}-cases: {len(inputs) - len(wrong)} of {len(inputs)} inputs get a listed reading"
        f" ({1 - len(wrong) / len(inputs):.1%}), and {offered} more have one among their others."
        f" Gate + DNC: {unaided}."
    )
    for written in wrong:
        yield "\t".join(
            (written, ours[written], " / ".join(dict.fromkeys(s for _, s in listed[written])))
        )
