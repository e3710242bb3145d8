"""Collation, on witnesses that are made from real poems by seeded changes of every kind.

`python packaging/benchmarks/collation.py POEMS [--seed N] [--lang ur]`. POEMS is a file that the
corpus can import, with at least 600 ghazals. The first table is of 200 poems and three witnesses,
each saved in another way. The time is of `corpus collate` on 500 ghazals, with its start.
"""

import argparse
import json
import os
import random
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from poetstudio import Corpus, read_poems
from poetstudio.documents.poem import Annotation
from poetstudio.prosody.rhyme.letters import last_letters, shared_length
from poetstudio.script.letters import DAMMA, FATHA, KASRA, ZWNJ
from poetstudio.script.search import squeezed

_POEMS, _DIVAN, _SPARE = 200, 500, 100
_PLAIN_WORD = re.compile(r"[^\W\d_]+")
_OF_WORDS = ("word changed", "word omitted", "word added", "words swapped", "spelling")
_OF_COUPLETS = ("couplet omitted", "couplet added", "couplet moved", "hemistich rewritten")
_RESPELLINGS: Sequence[Callable[[str], str]] = (
    lambda word: word.replace("ی", "ي").replace("ک", "ك"),
    lambda word: word.replace("آ", "ا"),
    lambda word: word.replace(ZWNJ, " "),
    lambda word: word.replace(ZWNJ, ""),
    lambda word: word + "،",
    *(lambda word, mark=mark: word[0] + mark + word[1:] for mark in (FATHA, KASRA, DAMMA)),
)
_LAYOUTS: dict[str, Callable[[Sequence[str]], str]] = {
    "a hemistich a line": lambda lines: "\n".join(lines) + "\n\n\n",
    "two columns, one blank line": lambda lines: "\n".join(_rows(lines, "\t")) + "\n\n",
    "stars, with titles": lambda lines: "غزل\n" + "\n".join(_rows(lines, " * ")) + "\n\n",
}


class Change(NamedTuple):
    kind: str
    line: int
    span: tuple[int, int] = (0, 0)  # in the base's line
    text: str = ""


def _rows(lines: Sequence[str], between: str) -> Iterator[str]:
    return map(between.join, zip(lines[::2], lines[1::2], strict=True))


def ghazals(path: Path, chance: random.Random, lang: str) -> list[list[str]]:
    """Poems that repeat another's line are left out, as no answer would be the right one."""
    found, seen = [], set[str]()
    for poem in islice(read_poems(path, cut=False), 30_000):
        lines = [" ".join(text.split()) for text in poem.hemistichs]
        keys = set(map(squeezed, lines))
        if not (10 <= len(lines) <= 24 and len(lines) % 2 == 0 and poem.language == lang):
            continue
        is_plain = all(len(line.split()) >= 4 and not re.search(r"[\d*/]", line) for line in lines)
        rhymes = shared_length(*map(last_letters, lines[1::2]))
        if is_plain and rhymes and len(keys) == len(lines) and seen.isdisjoint(keys):
            found.append(lines)
            seen |= keys
    chance.shuffle(found)
    return found


class Scribe:
    """Copies poems, and knows what he has changed. No line is changed twice."""

    def __init__(self, spare: Sequence[list[str]], chance: random.Random) -> None:
        self._spare, self._chance = spare, chance
        self._words = [
            w for poem in spare for w in " ".join(poem).split() if _PLAIN_WORD.fullmatch(w)
        ]

    def copy(self, base: Sequence[str]) -> tuple[list[str], list[Change]]:
        chance, texts, changes = self._chance, list(base), []
        order: list[int | list[str]] = list(range(0, len(base), 2))
        omitted, moved, rewritten = chance.sample(range(0, len(base), 2), 3)
        kinds = [kind for kind in _OF_COUPLETS if chance.random() < 0.4]
        if "couplet omitted" in kinds:
            order.remove(omitted)
            changes.append(Change("couplet omitted", omitted))
        if "couplet moved" in kinds:
            at = order.index(moved)
            order.insert(chance.choice([n for n in range(len(order)) if n != at]), order.pop(at))
            changes.append(Change("couplet moved", moved))
        if "couplet added" in kinds:
            couplet = [self._like(base[2]), self._like(base[3])]
            order.insert(chance.randint(0, len(order)), couplet)
            changes.append(Change("couplet added", 0, text="\n".join(couplet)))
        free = [at for first in order if isinstance(first, int) for at in (first, first + 1)]
        if "hemistich rewritten" in kinds:
            free.remove(at := rewritten + chance.randrange(2))
            texts[at] = self._like(base[at])
            changes.append(Change("hemistich rewritten", at, (0, len(base[at]))))
        for at in chance.sample(free, chance.randint(2, 6)):
            change = self._in_words(base[at], at, chance.choice(_OF_WORDS))
            texts[at] = base[at][: change.span[0]] + change.text + base[at][change.span[1] :]
            changes += [change] if texts[at] != base[at] else []
        couplets = (texts[own : own + 2] if isinstance(own, int) else own for own in order)
        return [text for couplet in couplets for text in couplet], changes

    def _like(self, line: str) -> str:
        """Other words of the same length, with the same last two."""
        words = line.split()[-2:]
        while len(" ".join(words)) < len(line) - 2:
            words.insert(0, self._chance.choice(self._words))
        return " ".join(words)

    def _in_words(self, text: str, line: int, kind: str) -> Change:
        words = [w for w in re.finditer(r"\S+", text) if squeezed(w[0])]
        at = self._chance.randrange(len(words) - 1)
        word, after = words[at], words[at + 1]
        new = self._chance.choice(
            [w for w in self._words[:2000] if squeezed(w) != squeezed(word[0])]
        )
        if kind == "word changed":
            word = self._chance.choice([word, after])
            return Change(kind, line, word.span(), new)
        if kind == "word omitted":
            return Change(kind, line, (word.start(), after.start()))
        if kind == "word added":
            return Change(kind, line, (after.start(), after.start()), f"{new} ")
        if kind == "words swapped":
            return Change(kind, line, (word.start(), after.end()), f"{after[0]} {word[0]}")
        spellings = sorted({respell(word[0]) for respell in _RESPELLINGS} - {word[0]})
        return Change(kind, line, word.span(), self._chance.choice(spellings))


def is_recorded(change: Change, said: Sequence[Annotation], base: Sequence[str]) -> bool:
    """As what it was, in its place, and with nothing else made up about its line."""
    kind, line, (start, end), text = change
    if kind == "couplet added":
        return any(a.kind == "addition" and a.value == text for a in said)
    if kind == "couplet omitted":
        return {a.line for a in said if a.kind == "omission"} == {line, line + 1}
    if kind == "couplet moved":  # of two neighbours that change places, either has moved
        moved = sorted(a.line or 0 for a in said if a.kind == "order")
        return len(moved) == 2 and moved[0] % 2 == 0 and abs(moved[0] - line) <= 4
    own = [a for a in said if a.line == line and a.kind in ("variant", "spelling", "omission")]
    variants = [a for a in own if a.kind == "variant"]
    if kind == "spelling":
        return bool(own) and all(a.kind == "spelling" for a in own)
    if kind == "hemistich rewritten":
        return bool(variants)
    if len(variants) != 1:
        return False
    (variant,), slack = variants, len(text) + end - start  # a repeated word may be either one
    shape = {
        "word omitted": not variant.value,
        "word added": variant.start == variant.end,
        "word changed": variant.value == text,
    }.get(kind, True)
    return shape and start - slack <= variant.span[0] and variant.span[1] <= end + slack


def _witness(
    base: Sequence[list[str]], spare: Sequence[list[str]], chance: random.Random
) -> list[tuple[int | None, list[str], list[Change]]]:
    """It lacks a twentieth of the poems, has as many more, and has some in another order."""
    scribe = Scribe(spare, chance)
    poems: list[tuple[int | None, list[str], list[Change]]] = [
        (at, *scribe.copy(poem)) for at, poem in enumerate(base) if chance.random() > 0.05
    ]
    for poem in chance.sample(spare, len(base) // 20):
        poems.insert(chance.randint(0, len(poems)), (None, poem, []))
    for _ in range(len(base) // 5):
        poems.insert(chance.randrange(len(poems)), poems.pop(chance.randrange(len(poems))))
    return poems


def _corpus(base: Sequence[list[str]], path: Path, lang: str) -> Corpus:
    rows = (json.dumps({"lines": poem, "lang": lang}) + "\n" for poem in base)
    path.with_suffix(".jsonl").write_text("".join(rows), "utf-8")
    (corpus := Corpus(path)).import_files(path.with_suffix(".jsonl"))
    return corpus


def accuracy(poems: list[list[str]], folder: Path, chance: random.Random, lang: str) -> None:
    base, spare = poems[:_POEMS], poems[-_SPARE:]
    made, right = Counter[str](), Counter[str]()
    with _corpus(base, folder / "accuracy.db", lang) as corpus:
        for siglum, (name, layout) in zip("ABC", _LAYOUTS.items(), strict=True):
            witness = _witness(base, spare, chance)
            path = folder / f"{siglum}.txt"
            path.write_text("".join(layout(lines) for _, lines, _ in witness), "utf-8")
            corpus.collate(path, siglum)
            corpus.export(out := folder / f"{siglum}.jsonl", witness=siglum)
            back = [json.loads(row)["lines"] for row in out.read_text("utf-8").splitlines()]
            exact = sum(lines in back for _, lines, _ in witness)
            whole = back == [lines for _, lines, _ in witness]
            print(f"| Poems that come back exactly: {name} | {exact} of {len(witness)} |")
            print(f"| The whole witness, in its order | {'yes' if whole else 'no'} |")
            for at, lines, changes in witness:
                said = [] if at is None else corpus.poem(at + 1).annotations
                own = [a for a in said if a.witness == siglum]
                for change in changes:
                    made[change.kind] += 1
                    right[change.kind] += is_recorded(change, own, base[at or 0])
                if at is None:
                    made["poem added"] += 1
                    right["poem added"] += lines in back
    for kind in sorted(made):
        print(f"| {kind.capitalize()} | {right[kind]} of {made[kind]} |")
    print(f"| All changes | {right.total() / made.total():.2%} of {made.total():,} |")


def speed(poems: list[list[str]], folder: Path, chance: random.Random, lang: str) -> None:
    base = poems[:_DIVAN]
    _corpus(base, db := folder / "speed.db", lang).close()
    for siglum, (name, layout) in zip("ABC", _LAYOUTS.items(), strict=True):
        witness = _witness(base, poems[-_SPARE:], chance)
        path = folder / "divan.txt"
        path.write_text("".join(layout(lines) for _, lines, _ in witness), "utf-8")
        command = ["corpus", "collate", str(path), f"--witness={siglum}", f"--db={db}"]
        before = os.times()
        subprocess.run(
            [sys.executable, "-m", "poetstudio", *command], check=True, capture_output=True
        )
        seconds = sum(os.times()[2:4]) - sum(before[2:4])
        print(f"| {len(base)} ghazals, processor time: {name} | {seconds:.1f} s |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("poems", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--lang", choices=["fa", "ur"], default="fa")
    given = parser.parse_args()
    with TemporaryDirectory() as home:
        os.environ |= dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), home)
        seeded = random.Random(given.seed)
        found = ghazals(given.poems, seeded, given.lang)
        accuracy(found, Path(home), seeded, given.lang)
        speed(found, Path(home), seeded, given.lang)
