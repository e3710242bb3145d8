"""The scanner's scores that are the same in both languages. docs/figures.md defines them."""

import random
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from poetstudio.prosody.meters import Meter
from poetstudio.prosody.scanner import Scanner
from poetstudio.prosody.scansion import Scansion
from poetstudio.prosody.spelling import VOWEL_MARKS
from poetstudio.script.letters import TASHDID, WORD, Lang, letters_of, strip_vowels
from poetstudio.trainers.figures import Figure, share

# Changes a line's words, given others to draw on, and returns the place of the first change.
Edit = Callable[[list[str], random.Random, list[str]], int]

_COMPANIONS = 5


class Poem(NamedTuple):
    lines: list[str]
    has_meter: Callable[[Meter | None], bool]


class Damage(NamedTuple):
    original: str
    text: str
    word: int  # the first that differs
    poem: Sequence[str]


def meter_from_lines(
    scanner: Scanner, lang: Lang, name: str, poems: list[Poem]
) -> Iterator[Figure]:
    outcomes = [
        (poem.has_meter(line.meter), line.confidence)
        for poem in poems
        for line in scanner.scan_lines(poem.lines, lang)
    ]
    yield share(f"{name}: meter from one hemistich", (right for right, _ in outcomes))
    right, confidence = np.array(outcomes, dtype=float).T
    bins = np.minimum(confidence * 10, 9).astype(int)
    error = np.abs(np.bincount(bins, right - confidence)).sum() / len(outcomes)
    yield Figure(f"{name}: calibration error, ten bins", float(error), len(outcomes), share=False)


def meter_from_poems(
    scanner: Scanner, lang: Lang, name: str, poems: list[Poem]
) -> Iterator[Figure]:
    couplets, wholes = [], []
    for lines, has_meter in poems:
        wholes.append(has_meter(scanner.scan_poem(lines[:40], lang).meter))
        couplets += [
            has_meter(scanner.scan_poem(lines[at : at + 2], lang).meter)
            for at in range(0, min(len(lines), 6) - 1, 2)
        ]
    yield share(f"{name}: meter from a couplet (each poem's first three)", couplets)
    yield share(f"{name}: meter from a poem", wholes)


def marks(
    scanner: Scanner, lang: Lang, name: str, poems: Iterable[tuple[list[str], Iterable[int]]]
) -> Figure:
    """Each poem comes with the numbers of the lines to score."""

    def by_letter(text: str) -> list[str]:
        return [letter.marks for word in WORD.findall(text) for letter in letters_of(word, lang)]

    recovered = []
    for lines, numbers in poems:
        scanned = scanner.scan_poem([strip_vowels(line) for line in lines], lang).lines
        for at in numbers:
            pairs = zip(by_letter(lines[at]), by_letter(scanned[at].diacritized), strict=False)
            for typed, found in pairs:
                recovered += [mark in found for mark in typed if mark in VOWEL_MARKS + TASHDID]
    return share(f"{name}: typed marks recovered", recovered)


def first_in_poem(scanner: Scanner, lang: Lang, text: str, damage: Damage) -> Scansion:
    others = [line for line in damage.poem if line != damage.original][:_COMPANIONS]
    return scanner.scan_poem([text, *others], lang).lines[0]


def faults(scanner: Scanner, lang: Lang, name: str, damages: list[Damage]) -> Iterator[Figure]:
    caught, flagged, located = [], [], []
    for damage in damages:
        flagged.append(not first_in_poem(scanner, lang, damage.original, damage).sound)
        line = first_in_poem(scanner, lang, damage.text, damage)
        caught.append(not line.sound)
        if not line.sound:
            located.append(_located(line, damage.word))
    yield share(f"{name}: damaged lines caught", caught)
    yield share(f"{name}: sound lines flagged", flagged)
    yield share(f"{name}: caught lines with the fault located", located)


def _located(line: Scansion, word: int) -> bool:
    spans = [match.span() for match in re.finditer(r"\S+", line.text)]
    near = spans[max(min(word, len(spans) - 1) - 1, 0) : word + 2]
    return any(
        fault.end - fault.start < len(line.text) / 2
        and fault.start < near[-1][1]
        and fault.end > near[0][0]
        for fault in line.faults[:2]
    )


def _drop_or_insert(words: list[str], chance: random.Random, vocabulary: list[str]) -> int:
    at = chance.randrange(len(words))
    words[at : at + 1] = [] if chance.random() < 0.5 else [chance.choice(vocabulary), words[at]]
    return at


def _swap(words: list[str], chance: random.Random, _: list[str]) -> int:
    at = chance.randrange(len(words) - 1)
    words[at : at + 2] = words[at + 1], words[at]
    return at


def _replace(
    weights: Callable[[str], str], words: list[str], chance: random.Random, vocabulary: list[str]
) -> int:
    for _ in range(10_000):
        at, other = chance.randrange(len(words)), chance.choice(vocabulary)
        if len(other) == len(words[at]) > 2 and weights(other) != weights(words[at]):
            break
    words[at] = other
    return at


def subtle_faults(scanner: Scanner, lang: Lang, poems: list[Poem]) -> Iterator[Figure]:
    """Damage that leaves a line's length as it was, and need not break its meter."""

    @cache
    def weights(word: str) -> str:
        """Before a consonant, as a line's last syllable would be long whatever it is."""
        line = scanner.judge_line(f"{word} را", lang, None)
        return line.pattern[:-1]

    for name, edit in (
        ("two words swapped", _swap),
        ("a word of another weight", partial(_replace, weights)),
    ):
        caught, _, located = faults(scanner, lang, name, damaged(poems, 1000, edit))
        yield from (caught, located)


def damaged(poems: list[Poem], count: int, edit: Edit = _drop_or_insert) -> list[Damage]:
    chance = random.Random(0)
    vocabulary = [word for poem in poems for line in poem.lines for word in line.split()]
    lines = [(line, poem.lines) for poem in poems if len(poem.lines) > 3 for line in poem.lines]
    lines = [(line, poem) for line, poem in lines if len(line.split()) > 3]
    damages = []
    for line, poem in chance.sample(lines, min(count, len(lines))):
        words = line.split()
        at = edit(words, chance, vocabulary)
        damages.append(Damage(line, " ".join(words), at, poem))
    return damages
