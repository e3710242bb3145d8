"""The poet's line as a sentence: what each word is, and which words its grammar holds together.

A repair that keeps these ties is mostly as grammatical as the line was.
"""

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from poetstudio.compose.grammar.clauses import Grammar
from poetstudio.compose.tables import table
from poetstudio.compose.words import ReadWord
from poetstudio.prosody.letter_readings import READINGS
from poetstudio.script.letters import Lang

FIRM = 11.0  # in log chance: the cost of parting words that no poet would part

OPENERS = ("and", "but", "opener")
VERBS = ("verb", "auxiliary", "participle", "stem")
NOUNS = ("noun", "pronoun")
BEFORE_NOUNS = ("determiner", "adjective", "possessive", "relation")
_NOMINAL = (*NOUNS, *BEFORE_NOUNS)
_IN_VERB_GROUP = (*VERBS, "negation", "enclitic", "postposition", "genitive")
_SPELLED_EZAFE = re.compile("(?:\u200cهای|[ٔۂۀ])$")
_BEFORE_FROM = ("پر", "دور", "بعد", "پس", "قبل", "بیرون", "خالی")
_AFTER_STEMS = ("گیا", "گئی", "گئے", "دیا", "دی", "دیے", "لیا", "لی")
_OPENS = re.compile("(?:ن?می\u200c|[بن])?(?:کرد|کن|شد|شو|است|بود)")
_TIMES = ("رات", "صبح", "شام", "کل")
_PERSIAN_VERB = re.compile("ن?می\u200c.+|.{2,}[دت]ه\u200cا(?:م|ی|یم|ید|ند)")
_PERSIAN_PARTICIPLE = re.compile(".{2,}[دت]ه")


class Tie(NamedTuple):
    """Of a word to the next: what it costs to part them, and only to turn them round."""

    parted: float = 0.0
    turned: float = 0.0


_FIRM_TIE = Tie(FIRM, FIRM)


class Sentence:
    """Lists are by word. A part is a class of word_classes.tsv, one of `VERBS`, or `noun`."""

    def __init__(self, text: str, words: Sequence[ReadWord], grammar: Grammar, lang: Lang) -> None:
        self.text, self.words, self.lang = text, words, lang
        self._grammar = grammar
        self.tags = [grammar.tag(word.word) for word in words]
        self.parts: list[str] = []
        for at in range(len(words)):
            self.parts.append(self._part(at))
        stops = [bool(text[one.end : other.start].strip()) for one, other in pairwise(words)]
        self.clauses = [0]
        for at, stop in enumerate(stops, 1):
            self.clauses.append(self.clauses[-1] + (stop or self._opens_clause(at)))
        tie = self._persian_tie if lang == "fa" else self._urdu_tie
        inside = (one == other for one, other in pairwise(self.clauses))
        self.ties = [tie(at) if held else Tie() for at, held in enumerate(inside)] + [Tie()]

    def part(self, at: int) -> str:
        """Empty beyond the line's ends."""
        return self.parts[at] if 0 <= at < len(self.parts) else ""

    def opens(self, at: int) -> bool:
        """Whether a word is the first of its clause."""
        return not at or self.clauses[at] != self.clauses[at - 1]

    def agrees(self, at: int, other: str) -> bool:
        """Whether another word has this one's gender, as far as either is known."""
        own, new = (
            {s[-1] for s in tag.subjects} for tag in (self.tags[at], self._grammar.tag(other))
        )
        return not (own and new) or own == new

    def needs_ezafe(self, at: int) -> bool:
        """Prose is often read with one before its predicate, so only a spelled one counts there."""
        if self.lang == "fa" and self.parts[at] == "relation":
            return self.part(at + 1) in _NOMINAL
        doubtful = self.part(at + 1) == "noun" and self.part(at + 2) in VERBS
        read = has_ezafe(self.words[at]) and self.part(at + 1) in _NOMINAL and not doubtful
        return read or bool(_SPELLED_EZAFE.search(self._word(at)))

    def _word(self, at: int) -> str:
        return self.words[at].word if 0 <= at < len(self.words) else ""

    def _part(self, at: int) -> str:
        word, tag, before = self._word(at), self.tags[at], self.part(at - 1)
        listed, following = _classes(self.lang).get(word), self._word(at + 1)
        if self.lang == "fa":
            if word == "هم" and before in ("preposition", "relation"):
                return "pronoun"
            if (word, before) == ("در", "relation") or (word == "باز" and _OPENS.match(following)):
                return "noun"  # a door, and open
            if listed or before in ("preposition", "relation"):
                return listed or "noun"
            helped = _classes("fa").get(following) == "auxiliary" or following == "شده"
            if tag.role == "helper" or (helped and _PERSIAN_PARTICIPLE.fullmatch(word)):
                return "participle"
            return "verb" if tag.role == "verb" or _PERSIAN_VERB.fullmatch(word) else "noun"
        if word == "میں" and (following == "نے" or before not in _NOMINAL):
            return "pronoun"
        if word == "ہو" and before == "verb":
            return "auxiliary"
        if word == "تو" and before in VERBS:
            return "but"
        if word == "کی" and (before == "" or "نے" in map(self._word, range(at))):
            ends = not following or _classes("ur").get(following) == "auxiliary"
            return "verb" if ends else "genitive"
        if listed:
            return "verb" if listed == "vector" else listed
        if _classes("ur").get(following) == "vector" and tag.role != "verb":
            return "stem"
        governed = _classes("ur").get(following) in ("postposition", "genitive")
        if tag.role == "helper" and not governed:
            is_noun = before in ("genitive", "possessive", "determiner") and tag.form == "stem"
            return "noun" if is_noun else "stem"
        return (
            "verb" if tag.role == "verb" and not governed and (at or tag.form != "past") else "noun"
        )

    def _opens_clause(self, at: int) -> bool:
        part, before = self.parts[at], self.parts[at - 1]
        if before in OPENERS:
            return False
        if part == "and":
            return before in VERBS
        if part in OPENERS:
            return part == "but" or before in VERBS or self._word(at) in ("که", "کہ")
        another = not {"verb", "auxiliary"}.isdisjoint(self.parts[at:])
        return before in ("verb", "auxiliary") and part not in _IN_VERB_GROUP and another

    def _persian_tie(self, at: int) -> Tie:
        one, other = self.parts[at : at + 2]
        if one == "and" and self.opens(at):
            return Tie()
        if one == "preposition" or other == "postposition" or "and" in (one, other):
            return _FIRM_TIE
        if other == "enclitic":
            return Tie(6, 6)
        if one in BEFORE_NOUNS and other in _NOMINAL:
            return _FIRM_TIE
        if one == "determiner" and other in VERBS:
            return Tie(5, 5)
        if one == "noun" and other in (*NOUNS, "determiner"):
            if self.needs_ezafe(at) or other == "pronoun":
                return _FIRM_TIE
            return Tie(5, 6) if has_ezafe(self.words[at]) else Tie(3, 5)  # it may be misread
        if self._word(at) in _BEFORE_FROM and self._word(at + 1) in ("از", "ز"):
            return Tie(4, 4)
        if one == "participle" and other in VERBS:
            return Tie(FIRM, 6)
        if one == "verb" and other == "verb" and self.tags[at].form == "modal":
            return Tie(3, 3)
        if other == "auxiliary":
            return Tie(5, 5)
        if one == "noun" and other in VERBS and not self._is_governed(at):
            return Tie(4, 1.5)  # most such pairs are one compound verb
        return Tie()

    def _is_governed(self, at: int) -> bool:
        while at and self.parts[at - 1] in _NOMINAL and has_ezafe(self.words[at - 1]):
            at -= 1
        return self.part(at - 1) in ("preposition", "relation", "determiner")

    def _urdu_tie(self, at: int) -> Tie:
        one, other = self.parts[at : at + 2]
        if one in OPENERS and self.opens(at):
            return Tie()
        clings = other in ("postposition", "genitive", "enclitic") or "and" in (one, other)
        if clings or self._word(at) == self._word(at + 1) or has_ezafe(self.words[at]):
            return _FIRM_TIE
        if self._word(at) in ("آج", "کل") and self._word(at + 1) in _TIMES:
            return _FIRM_TIE
        if self._word(at + 1) == "کر" and self.part(at + 2) not in VERBS:  # having done
            return _FIRM_TIE
        if one == "determiner" or (one == "stem" and other in VERBS):
            return _FIRM_TIE
        if one in ("genitive", "possessive") and other in _NOMINAL:
            return Tie(9, 3) if other == "relation" else Tie(7.5, 2)
        if one == "adjective" and other in ("noun", "adjective"):
            return Tie(6, 3)
        if one == "verb" and other == "auxiliary":
            return Tie(6, 6) if self.part(at - 1) in VERBS else Tie(5, 3)
        if one == "verb" and other in VERBS:
            return _FIRM_TIE if self.tags[at + 1].form == "future" else Tie(9, 6)
        if one == "negation" and other in VERBS:
            return Tie(5, 0.5) if self._word(at) == "نہیں" else Tie(9, FIRM)
        if one in ("noun", "adjective") and other in VERBS:
            return Tie(6, 4) if self._word(at + 1) in _AFTER_STEMS else Tie(2.5, 1)
        return Tie(2, 3) if one == other == "noun" else Tie()


def has_ezafe(word: ReadWord) -> bool:
    return READINGS[word.readings[-1]].ezafe or bool(_SPELLED_EZAFE.search(word.word))


@cache
def _classes(lang: Lang) -> dict[str, str]:
    rows = table("word_classes", lang)
    return {word: row["class"] for row in rows for word in row["words"].split()}
