"""The Urdu words that a word in Devanagari or Roman letters may be, looked up by their sounds."""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache
from heapq import nsmallest
from itertools import accumulate
from typing import NamedTuple

from poetstudio.prosody.letter_readings import READINGS
from poetstudio.prosody.reading.affixes import LookUp
from poetstudio.prosody.reading.alignment import LONGEST_WORD, align
from poetstudio.prosody.reading.dictionary import Dictionary
from poetstudio.prosody.reading.heard import (
    as_phonemes,
    heard,
    heard_by_letter,
    spelled_by_ear,
    written_alike,
)
from poetstudio.prosody.reading.pronunciation import Pronunciation, roles, weights
from poetstudio.prosody.reading.spelling import Word
from poetstudio.script import roman
from poetstudio.script.letters import KASRA, Letter, bare
from poetstudio.script.scripts import OTHER_SCRIPTS, Script, script_of
from poetstudio.script.sounds import Steps

# All costs are in nats. A word's rarity counts only in part, and less where the letters say more.
_RARITY, _CASUAL_RARITY = 0.4, 0.6
_UNKNOWN = 19.0  # as a rarity
_PLAIN, _WORST_SPELLING, _BEAM = 0.5, 8.0, 40
# A word is not what was meant if one of its letters is so unlikely, or all so much more so than
# another word's.
_MISSPELLED, _WORSE = 2.2, 1.9
_JOINED = 4.0  # as a misspelling
_JOINED_IZAFAT, _JOINED_AND = 6.0, 6.0  # as rarities
_FUTURES = ("گا", "گی", "گے")  # Urdu letters write them apart, and a verb's vowel may shorten there
_MOST_GUESSES, _MOST_CANDIDATES, _BEHIND = 6, 4, 4.5
_MOST_LINES, _LINE_BEHIND = 12, 7.0


class _Spelling(NamedTuple):
    """Some of a word's typed letters, read as sounds."""

    cost: float
    sounds: str
    spans: tuple[tuple[int, int], ...]  # of the letters that gave each sound
    worst: float = 0.0  # the cost of its least likely letter


class _Shape(NamedTuple):
    """All of a word that a meter can tell."""

    patterns: frozenset[str]
    opens_with_vowel: bool
    ends_in_vowel: bool
    izafat: bool = False


class Candidate(NamedTuple):
    """Words that some typed letters may be, with offsets into those."""

    words: tuple[Word, ...]
    shapes: tuple[_Shape, ...] = ()
    misspelling: float = 0.0
    rarity: float = 0.0
    worst: float = 0.0  # of its misspellings

    @property
    def cost(self) -> float:
        return self.misspelling + self.rarity

    def then(self, other: "Candidate") -> "Candidate":
        return Candidate(
            self.words + other.words,
            self.shapes + other.shapes,
            self.misspelling + other.misspelling,
            self.rarity + other.rarity,
            max(self.worst, other.worst),
        )


class SoundFinder:
    """`look_up` gives a word's entry, or one made of its parts'."""

    def __init__(self, dictionary: Dictionary, look_up: LookUp) -> None:
        self._dictionary, self._look_up = dictionary, look_up
        self._candidates = lru_cache(20_000)(self._find)
        self.lines = lru_cache(1000)(self._lines)

    def _lines(
        self, text: str, script: Script, placed: tuple[tuple[int, str], ...] = ()
    ) -> list[tuple[float, list[Word]]]:
        """The likeliest strings of words that a hemistich may be, each with its share.

        `placed` are a person's readings, each with its word's offset.
        """
        rules, casual = OTHER_SCRIPTS[script], roman.is_casual(text)
        lines, at = [Candidate(())], 0
        while match := rules.word.search(text, at):
            izafat = rules.izafat.match(text, match.end())
            at = izafat.end() if izafat else match.end()
            sign, reading = izafat[0] if izafat else "", dict(placed).get(match.start())
            found = self._chosen(match[0], reading, sign) if reading else []
            found = found or self._candidates(match[0], script, casual, sign)
            moved = [_moved(candidate, match.start()) for candidate in found]
            longer = (line.then(candidate) for line in lines for candidate in moved)
            lines = nsmallest(_MOST_LINES, longer, key=_cost) or lines
        return [
            (math.exp(lines[0].cost - line.cost), _in_a_line(line.words))
            for line in lines
            if line.words and line.cost <= lines[0].cost + _LINE_BEHIND
        ]

    def _chosen(self, typed: str, reading: str, izafat: str) -> list[Candidate]:
        """The one word that has these phonemes, or that they spell, in the typed one's place."""
        likely = self._candidates(typed, script_of(typed) or "roman", True, "")
        found = [each for each in likely if [word.phonemes for word in each.words] == [reading]]
        found = found or self._candidates(reading, script_of(reading) or "roman", False, "")
        whole = [each for each in found if len(each.words) == 1]
        if not whole:
            return []
        best = min(whole, key=lambda each: each.misspelling)
        letters = tuple(own._replace(start=0, end=len(typed)) for own in best.words[0].letters)
        best = best._replace(
            words=(best.words[0]._replace(typed=typed, letters=letters, own=True),)
        )
        return [_with_izafat(best, izafat) if izafat else best]

    def _find(self, typed: str, script: Script, casual: bool, izafat: str) -> list[Candidate]:
        rules = OTHER_SCRIPTS[script]
        if typed.lower() in rules.conjunctions:
            return [_and(typed, 0)]
        if len(typed) > 2 * LONGEST_WORD:
            return []
        steps = rules.steps(typed, casual)
        guesses = list(_guessed(typed, steps))
        # A word is not bent into a known one that weighs otherwise.
        known = [
            each
            for each in self._known(typed, steps, script)
            if each.worst <= _MISSPELLED or any(_covers(each, own) for own in guesses)
        ]
        if izafat:  # a last ع is heard as an a only where no vowel follows it: sham-e
            ain = self._words_from(0, typed, _with_a_last_a(steps)).get(len(typed), ())
            known += (each for each in ain if each.words[0].marked.endswith("ع"))
        least = min((each.misspelling for each in known), default=0)
        weight = _CASUAL_RARITY if casual and script == "roman" else _RARITY
        found = [
            (_with_izafat(each, izafat) if izafat else each)._replace(rarity=weight * each.rarity)
            for each in (*known, *guesses)
            if each.misspelling <= least + _WORSE
        ]
        best: list[Candidate] = []
        for candidate in sorted(found, key=_cost):
            if not any(_covers(other, candidate) for other in best):
                best.append(candidate)
        return [each for each in best[:_MOST_CANDIDATES] if each.cost <= best[0].cost + _BEHIND]

    def _known(self, typed: str, steps: Steps, script: Script) -> Iterator[Candidate]:
        """One word; or two that are run together, of which one may be an izafat or "and"."""
        rules = OTHER_SCRIPTS[script]
        for end, firsts in self._words_from(0, typed, steps).items():
            rest, first = typed[end:].lower(), min(firsts, key=_cost_as_a_part)
            if not rest:
                yield from firsts
            elif rest in rules.joined_izafats and _takes_joined_izafat(first.words[0]):
                yield _with_izafat(first, typed[end:]).then(Candidate((), (), 0, _JOINED_IZAFAT))
            elif rest in rules.joined_ands:
                yield first.then(_and(typed[end:], end)._replace(rarity=_JOINED_AND))
            elif len(rest) > 1 and end > 1:
                for second in self._words_from(end, typed, steps).get(len(typed), ()):
                    if second.words[0].marked in _FUTURES:
                        yield from (verb.then(second._replace(rarity=0)) for verb in firsts)
                    else:
                        yield first.then(second).then(Candidate((), (), _JOINED))

    def _words_from(self, start: int, typed: str, steps: Steps) -> dict[int, list[Candidate]]:
        """By where they end."""
        found: dict[int, list[Candidate]] = {}
        for end, spelling in _spellings(steps, start, self._dictionary.may_sound):
            for letters, share in self._dictionary.sounding(spelling.sounds):
                entry = self._look_up(letters)
                variants = entry.variants if entry else ()
                for said in [v.said for v in variants if heard(letters, v.said) == spelling.sounds][
                    :1
                ]:
                    ways = written_alike(letters, said.phonemes(letters, "ur"), variants, "ur")
                    word = _word(typed, start, end, letters, said, spelling)
                    shape = _shape(letters, [way.said for way in ways])
                    candidate = Candidate(
                        (word,), (shape,), spelling.cost, -math.log(share), spelling.worst
                    )
                    found.setdefault(end, []).append(candidate)
        return found


def _spellings(
    steps: Steps, start: int, may_begin: Callable[[str], bool]
) -> Iterator[tuple[int, _Spelling]]:
    """The likeliest sounds of the letters from `start` to each later offset."""
    reached: dict[int, dict[str, _Spelling]] = {start: {"": _Spelling(0.0, "", ())}}
    for at in range(start, len(steps) + 1):
        here = nsmallest(_BEAM, reached.get(at, {}).values())
        yield from ((at, spelling) for spelling in here if spelling.sounds)
        for end, more, extra in steps[at] if at < len(steps) else ():
            onward = reached.setdefault(end, {})
            for cost, sounds, spans, worst in here:
                total, longer = cost + extra, sounds + more
                better = longer not in onward or total < onward[longer].cost
                if better and total <= _WORST_SPELLING and may_begin(longer):
                    placed = spans + ((at, end),) * len(more)
                    onward[longer] = _Spelling(total, longer, placed, max(worst, extra))


def _with_a_last_a(steps: Steps) -> Steps:
    return [
        [step._replace(sounds=step.sounds + "a" * (step.end == len(steps))) for step in own]
        for own in steps
    ]


def _guessed(typed: str, steps: Steps) -> Iterator[Candidate]:
    """The word as it is written. Only what its letters leave open is left to the meter."""
    plain = [[step for step in own if step.cost <= _PLAIN] or own[:1] for own in steps]
    whole = [each for end, each in _spellings(plain, 0, bool) if end == len(steps)]
    for spelling in whole[:_MOST_GUESSES]:
        letters = bare(spelled_by_ear(spelling.sounds), "ur")
        for said in align(letters, as_phonemes(spelling.sounds), "ur")[:1]:
            word = _word(typed, 0, len(typed), letters, said, spelling)
            yield Candidate((word,), (_shape(letters, [said]),), spelling.cost, _UNKNOWN)


def _word(
    typed: str, start: int, end: int, letters: str, said: Pronunciation, spelling: _Spelling
) -> Word:
    """Each Urdu letter spans the typed ones that gave its sounds."""
    firsts = list(accumulate(map(len, heard_by_letter(letters, said)), initial=0))[:-1]
    # A glide's vowel is typed with the syllable before it: hu-ā.
    firsts = [
        at + READINGS[r].body.endswith("glide") for at, r in zip(firsts, said.readings, strict=True)
    ]
    starts = [spelling.spans[at][0] if at < len(spelling.spans) else end for at in firsts]
    edges = [0, *(at - start for at in starts[1:]), end - start]
    placed = tuple(Letter(char, "", *edges[at : at + 2]) for at, char in enumerate(letters))
    phonemes = said.phonemes(letters, "ur")
    return Word(
        start,
        typed[start:end],
        False,
        placed,
        letters,
        letters,
        phonemes=phonemes,
        spelled_out=True,
    )


def _shape(letters: str, ways: list[Pronunciation]) -> _Shape:
    patterns = frozenset(weights(said.readings) for said in ways)
    return _Shape(patterns, letters[0] in "اآ", not roles(ways[0].readings).endswith("c"))


def _covers(one: Candidate, other: Candidate) -> bool:
    """Whether it fits wherever the other does. A last long vowel may count short."""

    def covers(own: _Shape, theirs: _Shape) -> bool:
        shortened = {pattern[:-1] + "u" for pattern in own.patterns if own.ends_in_vowel}
        return own[1:] == theirs[1:] and theirs.patterns <= own.patterns | shortened

    return len(one.shapes) == len(other.shapes) and all(map(covers, one.shapes, other.shapes))


def _and(typed: str, start: int) -> Candidate:
    word = Word(start, typed, False, (Letter("و", "", 0, len(typed)),), "و", "و", spelled_out=True)
    return Candidate((word,), (_Shape(frozenset("u"), True, True),))


def _takes_joined_izafat(word: Word) -> bool:
    return not word.phonemes.endswith(("e", "i", "ī", "o"))


def _with_izafat(candidate: Candidate, typed: str) -> Candidate:
    (*others, word), (*shapes, shape) = candidate.words, candidate.shapes
    whole, marked = word.typed + typed, word.marked + KASRA
    letters = *word.letters[:-1], word.letters[-1]._replace(marks=KASRA, end=len(whole))
    word = word._replace(typed=whole, letters=letters, marked=marked, said=marked)
    return candidate._replace(words=(*others, word), shapes=(*shapes, shape._replace(izafat=True)))


def _moved(candidate: Candidate, offset: int) -> Candidate:
    words = tuple(word._replace(start=word.start + offset) for word in candidate.words)
    return candidate._replace(words=words)


def _in_a_line(words: tuple[Word, ...]) -> list[Word]:
    opens = [word.letters[0].char in "اآوی" for word in words[1:]]
    return [word._replace(vowel_next=own) for word, own in zip(words, [*opens, False], strict=True)]


def _cost(candidate: Candidate) -> float:
    return candidate.cost


def _cost_as_a_part(candidate: Candidate) -> float:
    return candidate.misspelling + _RARITY * candidate.rarity
