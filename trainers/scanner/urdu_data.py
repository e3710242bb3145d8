"""Urdu poems, transliterations and words, as examples for the network."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from poetstudio.prosody.meters import Meter
from poetstudio.prosody.reading.alignment import align
from poetstudio.script.letters import DAMMA, FATHA, KASRA, SUKUN, WORD, bare
from poetstudio.trainers.datasets import Row, lines_of, optional_rows, rows_of
from poetstudio.trainers.scanner.examples import EZAFE_SIGN, Example

_ROMAN = str.maketrans(
    {"ā": "aa", "ī": "ii", "ū": "uu", "T": "ṭ", "D": "ḍ", "Ḍ": "ṛ", "w": "v", ".": "", "'": ""}
)


@cache
def _aligns(word: str, phonemes: str) -> bool:
    letters = bare(word, "ur")
    sounds = phonemes.replace(EZAFE_SIGN, "e" * letters.endswith("ئے"))
    return bool(align(letters, sounds, "ur"))


def roman_words(text: str, roman: str) -> tuple[str, ...]:
    """The transliteration of each word, or of none where the two scripts cannot be matched."""
    roman = re.sub(r"-y?e(?=-| |$)", EZAFE_SIGN + " ", roman.translate(_ROMAN))
    tokens, words = re.findall(rf"[^\W\d]+{EZAFE_SIGN}?", roman), WORD.findall(text)
    if len(tokens) == len(words) and sum(map(_aligns, words, tokens)) >= len(words) - 2:
        return tuple(tokens)
    spoken = []
    for word in words:  # the scripts part compounds differently
        if not tokens:
            return ()
        token = tokens.pop(0)
        if not _aligns(word, token):
            if tokens and _aligns(word, token + tokens[0]):
                token += tokens.pop(0)
            elif cuts := [at for at in range(1, len(token) - 1) if _aligns(word, token[:at])]:
                tokens.insert(0, token[cuts[-1] :])
                token = token[: cuts[-1]]
        spoken.append(token)
    matched = not tokens and sum(map(_aligns, words, spoken)) >= len(words) - 1
    return tuple(spoken) if matched else ()


def _fingerprints(line: str) -> set[str]:
    """Enough of a line's consonants to know it in any spelling."""
    letters = re.sub("[اآویےهھںنئءؤ]", "", "".join(bare(w, "ur") for w in WORD.findall(line)))
    return {letters[:10], letters[-10:]} if len(letters) >= 10 else {letters} - {""}


def all_poems(data: Path) -> list[Row]:
    poems = [row | {"lines": row["ur"]} for row in rows_of(data / "parallel.jsonl.xz")]
    return poems + rows_of(data / "more-poems.jsonl.xz")


def dev_poems(data: Path) -> list[Row]:
    return optional_rows(data / "dev-meters.jsonl.xz")


def marsiya_stanzas(data: Path) -> list[Row]:
    """Read by OCR, which damaged a line in ten. Shorter stanzas are mostly headings and scraps."""
    rows = optional_rows(data / "marsiya.jsonl.xz")
    return [{"poet": "", "lines": s} for row in rows for s in row["stanzas"] if len(s) >= 4]


def poems_for_training(data: Path) -> list[Row]:
    return distinct(all_poems(data), barred_poems(data))


def barred_poems(data: Path) -> list[Row]:
    """What the scanner is tested on: all of Ghalib, and the dev set."""
    return [poem for poem in all_poems(data) if "ghalib" in poem["poet"].lower()] + dev_poems(data)


def distinct(poems: list[Row], barred: list[Row]) -> list[Row]:
    """Each poem once, in its first spelling, and none that shares a line with a barred one."""
    banned = {mark for poem in barred for line in poem["lines"] for mark in _fingerprints(line)}
    seen: set[str] = set()
    kept = []
    for poem in poems:
        marks = [_fingerprints(line) for line in poem["lines"]]
        new = sum(not mark <= seen for mark in marks)
        if all(map(banned.isdisjoint, marks)) and 2 * new > len(marks):
            kept.append(poem)
            seen.update(*marks)
    return kept


def examples_of(poem: Row) -> list[Example]:
    lines, romans = poem["lines"], poem.get("roman", ())
    if len(romans) != len(lines):
        return [Example(line) for line in lines]
    return [
        Example(line, phonemes=roman_words(line, r)) for line, r in zip(lines, romans, strict=True)
    ]


@cache
def _as_meter(pattern: str) -> Meter:
    """A word's weights, as a line of its own would have them."""
    return Meter("", "ur", "", "", (pattern.removesuffix("u")[:-1] + "-",), (), frozenset(), 0)


def lexicon_words(data: Path) -> Iterator[Example]:
    for line in lines_of(data / "lexicons" / "prosodist.tsv.xz"):
        word, vowelled, _, pattern = line.split("\t")[:4]
        # This lexicon leaves sukun on long vowels, and a last vowel mark would read as izafat.
        vowelled = vowelled.replace(SUKUN, "").rstrip(FATHA + KASRA + DAMMA)
        if re.fullmatch("[-u]*-u?", pattern) and bare(word, "ur") == bare(vowelled, "ur"):
            yield Example(vowelled, _as_meter(pattern))
