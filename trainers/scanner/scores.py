"""The scanner's scores that are the same in both languages. docs/figures.md defines them."""

import random
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from poetstudio.prosody.meters import Meter
from poetstudio.prosody.reading.spelling import VOWEL_MARKS
from poetstudio.prosody.scanner import Scanner
from poetstudio.prosody.scansion import Scansion
from poetstudio.script.letters import TASHDID, WORD, Lang, letters_of, strip_vowels
from poetstudio.trainers.datasets import listed_rows
from poetstudio.trainers.figures import Figure, share

_COMPANIONS = 5


class MeteredPoem(NamedTuple):
    lines: list[str]
    has_meter: Callable[[Meter | None], bool]


class Damage(NamedTuple):
    original: str
    text: str
    word: int  # the first that differs
    poem: Sequence[str]


def scanner_with(model: Path | None, lang: Lang) -> Scanner:
    """`model` is a network or a dictionary, to stand in for the one in use."""
    if model and model.suffix == ".marisa":
        return Scanner(dictionaries={lang: model})
    return Scanner({lang: model} if model else None)


def meter_from_lines(
    scanner: Scanner, lang: Lang, name: str, poems: list[MeteredPoem]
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
    scanner: Scanner, lang: Lang, name: str, poems: list[MeteredPoem]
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
    caught, originals, located = [], [], []
    for damage in damages:
        originals.append(first_in_poem(scanner, lang, damage.original, damage))
        line = first_in_poem(scanner, lang, damage.text, damage)
        caught.append(not line.sound)
        if not line.sound:
            located.append(_located(line, damage.word))
    yield share(f"{name}: damaged lines caught", caught)
    yield share(f"{name}: sound lines flagged", (not line.sound for line in originals))
    yield share(
        f"{name}: sound lines called `strained`", (o.verdict == "strained" for o in originals)
    )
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


def slips_caught(
    scanner: Scanner, lang: Lang, name: str, damages: list[Damage]
) -> Iterator[Figure]:
    lines = [first_in_poem(scanner, lang, damage.text, damage) for damage in damages]
    yield share(f"{name}: not called `fits`", (line.verdict != "fits" for line in lines))
    yield share(f"{name}: caught", (not line.sound for line in lines))
    pairs = zip(lines, damages, strict=True)
    yield share(f"{name}: located", (_located(line, d.word) for line, d in pairs if not line.sound))


def everyday_words(scanner: Scanner, lang: Lang) -> Figure:
    """Each word by itself. Urdu's n and ñ, which sources mix before a consonant, count as one."""

    def plain(phonemes: str) -> str:
        return re.sub("^[ʔʿ]", "", phonemes).replace("ñ", "n")

    rows = listed_rows(Path(__file__).with_name(f"everyday_{lang}.tsv"))
    return share(
        "everyday words read rightly",
        (
            plain(scanner.judge_line(w, lang, None).phonemes) in map(plain, right)
            for w, *right in rows
        ),
    )


def damaged(poems: list[MeteredPoem], count: int) -> list[Damage]:
    """Lines with a word dropped, or with another put in."""
    chance = random.Random(0)
    vocabulary = [word for poem in poems for line in poem.lines for word in line.split()]
    lines = [(line, poem.lines) for poem in poems if len(poem.lines) > 3 for line in poem.lines]
    lines = [(line, poem) for line, poem in lines if len(line.split()) > 3]
    damages = []
    for line, poem in chance.sample(lines, min(count, len(lines))):
        words = line.split()
        at = chance.randrange(len(words))
        words[at : at + 1] = [] if chance.random() < 0.5 else [chance.choice(vocabulary), words[at]]
        damages.append(Damage(line, " ".join(words), at, poem))
    return damages
