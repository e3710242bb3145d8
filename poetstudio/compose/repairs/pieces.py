"""What may stand for each of a line's words without changing its sense, and what that costs.

Costs are in log chance.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from poetstudio.compose.grammar.clauses import subjects
from poetstudio.compose.grammar.persian import is_verb
from poetstudio.compose.repairs.kinds import RepairKind
from poetstudio.compose.repairs.sentence import BEFORE_NOUNS, FIRM, VERBS, Sentence, has_ezafe
from poetstudio.compose.tables import table
from poetstudio.compose.thesaurus import Thesaurus
from poetstudio.script.letters import Lang

_FORM, _SYNONYM, _LEARNED_SYNONYM, _LESS_ALIKE = 0.7, 5.0, 9.0, 3.0
_SYNONYMS = 2
_SURE_STEM = 4  # letters
_SAME_WORD = 0.2  # the least cosine of a word and an inflection of it
_AMBIGUOUS, _LOST = 3.0, 8.0
_PERSIAN_ENDING = re.compile("(.{2,}?)(\u200cهای?|[متش]|ی|ٔ|)")
_VOWELS, _SILENT_HEH = "اوهی", re.compile(".[^اوی]ه$")
_SINGLE = ("determiner", "adverb")  # as in this town, and last night
_SECOND_ADVERB = 2.0


class Piece(NamedTuple):
    """Text for the words from `first` to `stop`. A filler, which is added, stands for none."""

    first: int
    stop: int
    text: str
    kind: RepairKind | None = None  # None for a word as the poet wrote it
    cost: float = 0.0
    place: str = ""  # where a filler may stand


class _Rule(NamedTuple):
    pattern: re.Pattern[str]
    replacement: str
    cost: float
    needs: str  # one of `_checks`, if any


def pieces_for(sentence: Sentence, thesaurus: Thesaurus) -> list[Piece]:
    """First the poet's own words, in their order."""
    text, words = sentence.text, sentence.words
    pieces = [Piece(at, at + 1, text[word.start : word.end]) for at, word in enumerate(words)]
    for at in range(len(words)):
        pieces += _other_forms(sentence, at)
        pieces += _inflections(sentence, at, thesaurus)
        pieces += _without_particle(sentence, at)
        pieces += (p for p in _synonyms(sentence, at, thesaurus) if sentence.agrees(at, p.text))
    pieces += _fillers(sentence)
    cheapest = {(*p[:3], p.place): p for p in sorted(pieces, key=lambda piece: -piece.cost)}
    return [piece for piece in pieces if cheapest[*piece[:3], piece.place] is piece]


def omissions(sentence: Sentence) -> list[Piece]:
    """Words of substance that the sentence can stand without, for a text that is too long."""
    return [
        Piece(at, at + 1, "", "dropped", _LOST)
        for at in range(len(sentence.words))
        if is_spare(sentence, at)
    ]


def is_spare(sentence: Sentence, at: int) -> bool:
    """Whether a word only qualifies another, as adverbs and adjectives do."""
    part, following = sentence.parts[at], sentence.part(at + 1)
    if part == "adverb":
        return sentence.ties[at].parted < FIRM and sentence.ties[at - 1].parted < FIRM
    if sentence.lang == "ur":
        return part in ("adjective", "possessive") and following in ("noun", "adjective")
    return part == "noun" == sentence.part(at - 1) and sentence.needs_ezafe(at - 1)


def _other_forms(sentence: Sentence, at: int) -> Iterator[Piece]:
    words = sentence.words
    for stop in range(at + 1, min(at + 2, len(words)) + 1):
        written = " ".join(word.word for word in words[at:stop])
        for form, cost in _forms(sentence.lang).get(written, {}).items():
            if not (has_ezafe(words[stop - 1]) and written == f"{form}ی"):  # it bears the ezafe
                yield Piece(at, stop, form, "form", cost)


def _inflections(sentence: Sentence, at: int, thesaurus: Thesaurus) -> Iterator[Piece]:
    """A rule sees the rest of the line, with + after a word that has an ezafe."""
    words = list(enumerate(sentence.words))[at:]
    rest = "".join(word.word + "+" * sentence.needs_ezafe(n) + " " for n, word in words)
    for pattern, replacement, cost, needs in _rules(sentence.lang):
        if match := pattern.match(rest):
            form, stop = match.expand(replacement), at + match[0].count(" ")
            if not needs or _checks(sentence, at, form.split()[0], thesaurus)[needs]:
                yield Piece(at, stop, form, "inflected", cost)


def _checks(sentence: Sentence, at: int, form: str, thesaurus: Thesaurus) -> dict[str, bool]:
    """What a rule may need of a word and its new form, as its pattern may hit on other words."""
    word, part = sentence.words[at].word, sentence.parts[at]
    known = thesaurus.id(form) is not None
    kin = thesaurus.cosine(word, form) >= _SAME_WORD or (known and len(word) >= _SURE_STEM)
    return {
        "kin": kin,
        "countable": kin and part == "noun" and sentence.part(at - 1) not in _SINGLE,
        "noun": part in ("noun", "relation"),
        "owned": part == "noun" and known and not thesaurus.gloss(word),  # مردم is not مرد من
        "verb": part in VERBS,
        "known verb": part in VERBS and known,
        "bare": part in VERBS and is_verb(form),
    }


def _without_particle(sentence: Sentence, at: int) -> Iterator[Piece]:
    cost, part = particles(sentence.lang).get(sentence.words[at].word), sentence.parts[at]
    before, following = sentence.part(at - 1), sentence.part(at + 1)
    if cost is None or part == "noun":  # another word that is spelled alike
        return
    if part == "auxiliary":  # a perfect can do without it, and so can what is denied
        is_past = before == "verb" and sentence.tags[at - 1].form == "past"
        is_past = is_past and not sentence.words[at - 1].word.startswith("رہ")  # which goes on
        may_go = is_past or "negation" in sentence.parts[max(at - 2, 0) : at]
    elif part == "and":
        may_go = sentence.opens(at)
    elif part in BEFORE_NOUNS:
        may_go = following in ("noun", "adjective")
    elif part == "pronoun":  # only as the subject, which the verb shows
        may_go = sentence.ties[at].parted < FIRM and sentence.ties[at - 1].parted < FIRM
    else:
        may_go = following not in ("postposition", "genitive") and before != "preposition"
        may_go = may_go and (part != "postposition" or (sentence.lang, before) == ("fa", "noun"))
    if may_go:
        yield Piece(at, at + 1, "", "dropped", cost)


def _synonyms(sentence: Sentence, at: int, thesaurus: Thesaurus) -> Iterator[Piece]:
    word, lang = sentence.words[at], sentence.lang
    if sentence.parts[at] not in ("noun", "adjective", "relation", "adverb"):
        return
    listed = _listed_synonyms(word.word, lang, sentence.needs_ezafe(at))
    yield from (Piece(at, at + 1, other, "synonym", _SYNONYM) for other in listed)
    if not listed and sentence.parts[at] == "noun" and word.word not in particles(lang):
        for other, likeness in thesaurus.synonyms(word.word)[:_SYNONYMS]:
            if other not in particles(lang):
                cost = _LEARNED_SYNONYM + _LESS_ALIKE * max(1.5 - likeness, 0)
                yield Piece(at, at + 1, other, "synonym", cost)


def _listed_synonyms(word: str, lang: Lang, ezafe: bool) -> list[str]:
    """A Persian one takes the word's ending."""
    sets = _synonym_sets(lang)
    if lang == "ur":
        return sets.get(word, [])
    match = _PERSIAN_ENDING.fullmatch(word)
    stem, ending = (word, "") if word in sets or not match else match.groups()
    if ending.startswith("\u200c"):
        return [other + ending for other in sets.get(stem, []) if "\u200c" not in other]
    if ending in ("", "ٔ") or (ending == "ی" and stem[-1] in "او"):
        return [_with_ezafe(other) if ezafe or ending else other for other in sets.get(stem, [])]
    return [other + ending for other in sets.get(stem, []) if other[-1] not in _VOWELS]


def _with_ezafe(word: str) -> str:
    return word + ("ی" if word[-1] in "او" else "ٔ" if _SILENT_HEH.search(word) else "")


def _fillers(sentence: Sentence) -> Iterator[Piece]:
    """A subject or an auxiliary is added only to a lone verb that lacks one, and agrees with it."""
    written = {word.word for word in sentence.words}
    verbs = [t for t, p in zip(sentence.tags, sentence.parts, strict=True) if t.role == "verb" == p]
    is_lone = bool(verbs) and "auxiliary" not in sentence.parts and not any(sentence.clauses)
    for row in table("fillers", sentence.lang):
        agrees = not row["verb"] or (is_lone and subjects(row["verb"]) <= verbs[-1].subjects)
        if agrees and written.isdisjoint(row["text"].split()):
            crowds = row["place"] == "adverb" and "adverb" in sentence.parts
            cost = float(row["cost"]) + _SECOND_ADVERB * crowds
            yield Piece(0, 0, row["text"], "added", cost, row["place"])


@cache
def _forms(lang: Lang) -> dict[str, dict[str, float]]:
    """Short forms for full ones; and full for short, unless the short is another word too."""
    forms: dict[str, dict[str, float]] = defaultdict(dict)
    for row in table("short_forms", lang):
        forms[row["full"]][row["short"]] = _AMBIGUOUS if row["ambiguous"] else _FORM
        if not row["ambiguous"]:
            forms[row["short"]][row["full"]] = _FORM
    return dict(forms)


def are_forms(word: str, other: str, lang: Lang) -> bool:
    """Whether one is the other's short form."""
    return other in _forms(lang).get(word, ()) or word in _forms(lang).get(other, ())


@cache
def _rules(lang: Lang) -> list[_Rule]:
    return [
        _Rule(re.compile(row["pattern"]), row["replacement"], float(row["cost"]), row["needs"])
        for row in table("inflections", lang)
    ]


@cache
def _synonym_sets(lang: Lang) -> dict[str, list[str]]:
    others: dict[str, list[str]] = defaultdict(list)
    for row in table("synonyms", lang):
        for word in (words := row["words"].split()):
            others[word] += [other for other in words if other != word]
    return dict(others)


@cache
def particles(lang: Lang) -> dict[str, float | None]:
    """Each with the cost of dropping it, if it can go."""
    rows = table("particles", lang)
    return {row["word"]: float(row["drop"]) if row["drop"] else None for row in rows}
