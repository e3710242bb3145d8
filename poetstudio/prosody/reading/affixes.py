"""The readings of a word that is made of known ones: with a prefix, endings, or another word.

resources/reading/affixes.tsv lists each affix's phonemes, the commonest first. Those that begin
with + stand only after a vowel, and those with ? are rare.
"""

import csv
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from poetstudio import resources
from poetstudio.prosody.languages import LANGUAGES
from poetstudio.prosody.letter_readings import READINGS
from poetstudio.prosody.reading.alignment import LONGEST_WORD, align
from poetstudio.prosody.reading.dictionary import NO_TRAITS, Entry, Trait, Variant
from poetstudio.prosody.reading.pronunciation import Pronunciation
from poetstudio.script.letters import Lang
from poetstudio.script.registers import Register

LookUp = Callable[[str], Entry | None]

# A word can often be cut in several ways. The cut with the longest stem is the likeliest.
_AFFIX, _AFFIX_LETTER, _JOINED = 0.3, 0.6, 0.02
_TOO_UNLIKELY = 0.15  # beside the likeliest cut
_OTHER_FORM = 0.3  # beside a part's first form
_SHORTEST_STEM, _LONGEST_PREFIX, _LONGEST_ENDING, _MOST_ENDINGS = 2, 3, 4, 2
_SURE_STEM = 4  # letters
_MOST_FORMS, _MOST_VARIANTS = 3, 5
_ONLY_LAST = ("و", "ا", "را", "ست", "است")
_VOWELS = tuple("aeiouāīū")


class _Form(NamedTuple):
    """Some of a word's letters, as they are said."""

    phonemes: str
    inner: dict[int, int]  # by place, the readings of letters that no neighbour can change
    share: float
    rare: bool = False
    after_vowel: bool = False


class _Piece(NamedTuple):
    letters: str
    forms: list[_Form]


@cache
def _affixes(lang: Lang, register: Register, side: str) -> dict[str, _Piece]:
    """A register's own rows come last, and so take the place of the language's."""

    def form(rank: int, listed: str) -> _Form:
        return _Form(listed.lstrip("+?"), {}, _OTHER_FORM**rank, "?" in listed, "+" in listed)

    with (resources.FOLDER / "reading" / "affixes.tsv").open(encoding="utf-8") as file:
        return {
            row["letters"]: _Piece(
                row["letters"], [form(*each) for each in enumerate(row["phonemes"].split())]
            )
            for row in csv.DictReader(file, delimiter="\t")
            if row["lang"] in (lang, f"{lang}-{register}") and row["side"] == side
        }


def derive(word: str, lang: Lang, look_up: LookUp, register: Register = "literary") -> Entry | None:
    """None unless the word can be cut into parts that are known."""
    if len(word) > LONGEST_WORD:
        return None
    found: dict[Pronunciation, Variant] = {}
    best, traits, cuts = 0.0, NO_TRAITS, _cuts(word, lang, register, look_up)
    for likelihood, pieces in sorted(cuts, key=lambda cut: -cut[0]):
        if likelihood < _TOO_UNLIKELY * best:
            break
        for form in _joined(pieces, lang):
            ways = align(word, form.phonemes, lang, form.inner)
            ways[1:] = [way for way in ways[1:] if _is_also_meant(way)][:1]
            for rank, said in enumerate(ways):
                if not best and _is_doubtful(pieces):
                    traits = Trait.DOUBTFUL
                best = max(best, likelihood)
                share = likelihood * form.share * _OTHER_FORM ** (rank + form.rare)
                if said not in found or found[said].rare:
                    found[said] = Variant(said, share, form.rare)
    variants = sorted(found.values(), key=lambda each: (each.rare, -each.share))[:_MOST_VARIANTS]
    total = sum(variant.share for variant in variants)
    scaled = tuple(variant._replace(share=variant.share / total) for variant in variants)
    return Entry(scaled, traits) if scaled else None


def _is_doubtful(pieces: tuple[_Piece, ...]) -> bool:
    """Almost any string of letters holds some short words."""
    return max(len(piece.letters) for piece in pieces) < _SURE_STEM


def _is_also_meant(said: Pronunciation) -> bool:
    """Of a less plain way of giving the same sounds.

    A Persian stem's last ī or ū may keep its length, and Urdu's ئے may be an izafat.
    """
    readings = [READINGS[reading] for reading in said.readings]
    return readings[-1].ezafe or any(reading.body == "long-glide" for reading in readings)


def _stem(letters: str, lang: Lang, look_up: LookUp) -> list[_Form]:
    entry = look_up(letters) if len(letters) >= _SHORTEST_STEM else None
    if not (entry and Trait.STEM in entry.traits):
        return []
    return [
        _Form(said.phonemes(letters, lang), _inner(said), share)
        for said, share, rare in entry.variants[:_MOST_FORMS]
        if not rare
    ]


def _inner(said: Pronunciation) -> dict[int, int]:
    """Phonemes do not show whether a written vowel is counted long, so that much is kept."""
    inner = enumerate(said.readings[1:-1], 1)
    return {at: reading for at, reading in inner if READINGS[reading].body != "consonant"}


def _later_stem(letters: str, lang: Lang, look_up: LookUp) -> list[_Form]:
    """Inside a word, آ loses its madda."""
    with_madda = _stem("آ" + letters[1:], lang, look_up) if letters[:1] == "ا" else []
    return _stem(letters, lang, look_up) + with_madda


def _shortened_stem(letters: str, ending: str, lang: Lang, look_up: LookUp) -> Iterator[_Form]:
    rules = LANGUAGES[lang].joining
    for last in rules.replaced.get(ending, ""):
        for form in _stem(letters + last, lang, look_up):
            if form.phonemes.endswith(_VOWELS):
                phonemes = form.phonemes if rules.replaced_vowel_stays else form.phonemes[:-1]
                inner = {at: own for at, own in form.inner.items() if at < len(letters) - 1}
                yield _Form(phonemes, inner, form.share)


def _endings(
    word: str, endings: dict[str, _Piece], most: int = _MOST_ENDINGS
) -> Iterator[tuple[_Piece, ...]]:
    yield ()
    for size in range(1, min(_LONGEST_ENDING + 1, len(word)) if most else 0):
        ending = endings.get(word[-size:])
        if ending and (most == _MOST_ENDINGS or ending.letters not in _ONLY_LAST):
            yield from ((*rest, ending) for rest in _endings(word[:-size], endings, most - 1))


def _cuts(
    word: str, lang: Lang, register: Register, look_up: LookUp
) -> Iterator[tuple[float, tuple[_Piece, ...]]]:
    """Each with its likelihood."""
    openings, endings = (_affixes(lang, register, side) for side in ("before", "after"))
    prefixes = (openings.get(word[: size + 1]) for size in range(_LONGEST_PREFIX))
    for before in ((), *((prefix,) for prefix in prefixes if prefix)):
        rest = word.removeprefix(before[0].letters) if before else word
        for after in _endings(rest, endings):
            stem = rest[: len(rest) - sum(len(ending.letters) for ending in after)]
            if not (before or after):
                continue
            forms = (_later_stem if before else _stem)(stem, lang, look_up)
            forms += _shortened_stem(stem, after[0].letters, lang, look_up) if after else ()
            if forms:
                likelihood = _AFFIX ** len(before + after) * _AFFIX_LETTER ** (
                    len(word) - len(stem)
                )
                yield likelihood, (*before, _Piece(stem, forms), *after)
    for at in range(_SHORTEST_STEM, len(word) - _SHORTEST_STEM + 1):
        first = _stem(word[:at], lang, look_up)
        # An alef that is followed by just one letter is far likelier to be ā.
        short_alef = word[at] == "ا" and len(word) - at == _SHORTEST_STEM
        if first and not short_alef and (second := _later_stem(word[at:], lang, look_up)):
            yield _JOINED, (_Piece(word[:at], first), _Piece(word[at:], second))


def _joined(pieces: tuple[_Piece, ...], lang: Lang) -> list[_Form]:
    """The likeliest first."""
    wholes, start = [_Form("", {}, 1.0)], 0
    for letters, forms in pieces:
        wholes = [
            _Form(
                phonemes,
                whole.inner | {start + at: reading for at, reading in form.inner.items()},
                whole.share * form.share * _OTHER_FORM**rank,
                whole.rare or form.rare or rare,
            )
            for whole in wholes
            for form in forms
            if whole.phonemes.endswith(_VOWELS) or not form.after_vowel
            for rank, (phonemes, rare) in enumerate(_meetings(whole.phonemes, form, letters, lang))
        ]
        start += len(letters)
    return sorted(wholes, key=lambda form: -form.share)


def _meetings(first: str, second: _Form, letters: str, lang: Lang) -> Iterator[tuple[str, bool]]:
    """The sounds of two parts together, and whether they are rare."""
    for head, tail, rare in LANGUAGES[lang].joining.meetings(first, second.phonemes):
        yield _with_glide(head, tail), rare
    liaison = letters[0] in "اآ" and second.phonemes[0] == "ʔ" and not second.after_vowel
    if first and liaison:
        yield _with_glide(first, second.phonemes[1:]), False


def _with_glide(first: str, second: str) -> str:
    glide = {"ī": "y", "ū": "v"}.get(first[-1:], "") if second[:1] in tuple("aeoāū") else ""
    return first + glide + second
