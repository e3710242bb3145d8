"""What may stand for each of a line's words without changing its sense, and what that costs.

Costs are in log chance. The tables in resources/compose are model-written.
"""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from poetstudio import resources
from poetstudio.compose.repairs.kinds import RepairKind
from poetstudio.compose.thesaurus import Thesaurus
from poetstudio.compose.words import ReadWord
from poetstudio.prosody.letter_readings import READINGS
from poetstudio.script.letters import Lang

_FORM, _SYNONYM, _LESS_ALIKE = 0.7, 5.0, 3.0
_PLURAL_WITH_EZAFE = "\u200cهای"
_SYNONYMS = 4
_SURE_STEM = 4  # letters
_SAME_WORD = 0.2  # the least cosine of a word and an inflection of it
_AMBIGUOUS, _LOST = 3.0, 8.0


class Piece(NamedTuple):
    """Text for the words from `first` to `stop`. A particle that is added stands for none."""

    first: int
    stop: int
    text: str
    kind: RepairKind | None = None  # None for a word as the poet wrote it
    cost: float = 0.0


class Particle(NamedTuple):
    add: float | None
    drop: float | None
    leans: str  # on the word `before` it or `after` it, if on either


def pieces_for(text: str, words: Sequence[ReadWord], thesaurus: Thesaurus) -> list[Piece]:
    """First the poet's own words, in their order."""
    lang = thesaurus.lang
    pieces = [Piece(at, at + 1, text[word.start : word.end]) for at, word in enumerate(words)]
    for at in range(len(words)):
        pieces += _other_forms(words, at, lang)
        pieces += _inflections(words, at, thesaurus)
        pieces += _without_particle(words, at, lang)
        pieces += _synonyms(words, at, thesaurus)
    written = {word.word for word in words}
    for word, particle in particles(lang).items():
        if particle.add is not None and word not in written:
            pieces.append(Piece(0, 0, word, "added", particle.add))
    cheapest = {piece[:3]: piece for piece in sorted(pieces, key=lambda piece: -piece.cost)}
    return [piece for piece in pieces if cheapest[piece[:3]] is piece]


def omissions(words: Sequence[ReadWord], lang: Lang) -> list[Piece]:
    """Words of substance dropped, for a text that is too long to keep them all."""
    held = {
        n for at, two in enumerate(pairwise(words)) if are_bound(*two, lang) for n in (at, at + 1)
    }
    loose = (at for at, word in enumerate(words) if word.word not in particles(lang))
    return [Piece(at, at + 1, "", "dropped", _LOST) for at in loose if at not in held]


def leaning(word: str, lang: Lang) -> str:
    """`before` for a word that cannot begin a line, and `after` for one that cannot end it."""
    return particle.leans if (particle := particles(lang).get(word)) else ""


def are_bound(one: ReadWord, other: ReadWord, lang: Lang) -> bool:
    """Whether grammar holds two neighbours together."""
    return has_ezafe(one) or _leans(one, lang) == "after" or _leans(other, lang) == "before"


def _leans(word: ReadWord, lang: Lang) -> str:
    return leaning(word.word, lang)


def has_ezafe(word: ReadWord) -> bool:
    return READINGS[word.readings[-1]].ezafe or word.word.endswith(_PLURAL_WITH_EZAFE)


def _other_forms(words: Sequence[ReadWord], at: int, lang: Lang) -> Iterator[Piece]:
    for stop in range(at + 1, min(at + 2, len(words)) + 1):
        written = " ".join(word.word for word in words[at:stop])
        for form, cost in _forms(lang).get(written, {}).items():
            if not (has_ezafe(words[stop - 1]) and written == f"{form}ی"):  # it bears the ezafe
                yield Piece(at, stop, form, "form", cost)


def _inflections(words: Sequence[ReadWord], at: int, thesaurus: Thesaurus) -> Iterator[Piece]:
    """A rule sees the rest of the line, with + after a word that has an ezafe."""
    rest = "".join(word.word + "+" * has_ezafe(word) + " " for word in words[at:])
    for pattern, replacement, cost in _rules(thesaurus.lang):
        if match := pattern.match(rest):
            form, stop = match.expand(replacement), at + match[0].count(" ")
            # On a short word, a rule may hit on another one.
            kin = max(thesaurus.cosine(word.word, form) for word in words[at:stop])
            sure = len(words[at].word) >= _SURE_STEM and thesaurus.id(form) is not None
            if not match.groups() or sure or kin >= _SAME_WORD:
                yield Piece(at, stop, form, "inflected", cost)


def _without_particle(words: Sequence[ReadWord], at: int, lang: Lang) -> Iterator[Piece]:
    particle = particles(lang).get(words[at].word)
    if not particle or particle.drop is None:
        return
    # A pronoun can go only where it is the subject, which the verb shows.
    governed = at and (has_ezafe(words[at - 1]) or _leans(words[at - 1], lang) == "after")
    governed = governed or (at + 1 < len(words) and _leans(words[at + 1], lang) == "before")
    if particle.leans or not governed:
        yield Piece(at, at + 1, "", "dropped", particle.drop)


def _synonyms(words: Sequence[ReadWord], at: int, thesaurus: Thesaurus) -> Iterator[Piece]:
    small = particles(thesaurus.lang)
    if words[at].word not in small:
        for word, likeness in thesaurus.synonyms(words[at].word)[:_SYNONYMS]:
            if word not in small:
                cost = _SYNONYM + _LESS_ALIKE * max(1.5 - likeness, 0)
                yield Piece(at, at + 1, word, "synonym", cost)


def _table(name: str, lang: Lang) -> list[dict[str, str]]:
    with (resources.FOLDER / "compose" / f"{name}.tsv").open(encoding="utf-8") as file:
        return [row for row in csv.DictReader(file, delimiter="\t") if row["lang"] == lang]


@cache
def _forms(lang: Lang) -> dict[str, dict[str, float]]:
    """Short forms for full ones; and full for short, unless the short is another word too."""
    forms: dict[str, dict[str, float]] = defaultdict(dict)
    for row in _table("short_forms", lang):
        forms[row["full"]][row["short"]] = _AMBIGUOUS if row["ambiguous"] else _FORM
        if not row["ambiguous"]:
            forms[row["short"]][row["full"]] = _FORM
    return dict(forms)


def are_forms(word: str, other: str, lang: Lang) -> bool:
    """Whether one is the other's short form."""
    return other in _forms(lang).get(word, ()) or word in _forms(lang).get(other, ())


@cache
def _rules(lang: Lang) -> list[tuple[re.Pattern[str], str, float]]:
    return [
        (re.compile(row["pattern"]), row["replacement"], float(row["cost"]))
        for row in _table("inflections", lang)
    ]


@cache
def particles(lang: Lang) -> dict[str, Particle]:
    def cost(cell: str | None) -> float | None:
        return float(cell) if cell else None

    return {
        row["word"]: Particle(cost(row["add"]), cost(row["drop"]), row["leans"] or "")
        for row in _table("particles", lang)
    }
