"""The ways in which each word of a line may be said.

The meter may choose among the ways that a word is said. It may never make up another.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import pairwise
from operator import and_
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from poetstudio.prosody.languages import LANGUAGES
from poetstudio.prosody.letter_readings import BARE, EZAFE, READINGS, having
from poetstudio.prosody.reading.affixes import derive
from poetstudio.prosody.reading.alignment import align
from poetstudio.prosody.reading.by_sound import SoundFinder
from poetstudio.prosody.reading.dictionary import NO_TRAITS, Dictionary, Entry, Trait, Variant
from poetstudio.prosody.reading.ezafe import NO_ROLES, Ezafe, Roles, in_its_place, roles_of
from poetstudio.prosody.reading.guessing import guess
from poetstudio.prosody.reading.heard import written_alike
from poetstudio.prosody.reading.lattice import MILLION, Ints, in_lanes
from poetstudio.prosody.reading.network import LetterNetwork
from poetstudio.prosody.reading.pronunciation import (
    Pronunciation,
    ends_in_a_consonant,
    in_a_line,
    weights,
)
from poetstudio.prosody.reading.spelling import OBEDIENT, TYPED, Word, word_table
from poetstudio.prosody.reading.standing import amended, seldom_meant, with_by_forms_rare
from poetstudio.prosody.reading.vowels import candidates
from poetstudio.prosody.thresholds import Thresholds
from poetstudio.script.letters import TASHDID, Lang, bare, letters_of
from poetstudio.script.registers import Register

# `open` leaves the letters to the network and the meter, as Arabic's case endings need.
# A `seldom` way is usual where the words round it call for it, and rare where only the meter does.
Kind = Literal["usual", "seldom", "rare", "guess", "second-guess", "open"]

_WORDS_KEPT = 40_000
_PRIORS: dict[Kind, float] = {"second-guess": 0.2, "open": 0.4}  # of ways that have no share
# The chance that a way has whatever the network says, beside some of its share.
_ASSURED: dict[Kind, float] = {"usual": 0.003, "seldom": 0.003, "rare": 0.002, "guess": 0.3}
_LOOKS_ARABIC = re.compile("[وفب]?ال..|.*ة")
_ARABIC_LINE = 0.4  # the share of its words
_NOT_ARABIC = re.compile("[پچژگٹڈڑںھے]")
_NASAL = having("nasal")
_QUALITY_MARK = (0, 1, 2, 1, 2)  # the mark that is typed for each quality


class Way(NamedTuple):
    """Readings of a word that differ at most in which vowels they have."""

    kind: Kind
    variants: tuple[Variant, ...]  # none where the letters are left open


class Ways(NamedTuple):
    ways: tuple[Way, ...]
    options: Ints  # as `lattice.build` takes them
    vowels: tuple[bytes, ...]  # each way's, as `choose_vowels` takes them
    table: Ints  # the word's, for the network


class Setting(NamedTuple):
    """What the rest of its line says of a word."""

    vowel_next: bool
    ezafe: Ezafe  # whether it has one that is not typed
    arabic: bool  # it may belong to an Arabic phrase
    and_next: bool
    keeps_vowel: bool  # it is است, which loses its own only to a vowel before it


@dataclass(slots=True)
class Known:
    ways: tuple[Way, ...]
    takes_ezafe: bool
    follows_ezafe: bool
    arabic: bool = False
    looks_arabic: bool = False
    roles: Roles = NO_ROLES  # in the rules of the ezafe
    # By `Setting`, those that lines have had.
    laid_out: dict[tuple[bool, Ezafe, bool, bool, bool], Ways] = field(default_factory=dict)


class Pronouncer:
    """With no dictionary, every word's letters are left open; with no `guesses`, an unknown one's.

    That is how the dictionary and the network are trained.
    """

    register: Register = "literary"
    # The network has its own sense of how common each way is, so its share counts only in part.
    share_weight, assured_share = 0.2, 0.1
    light_overlongs = 0.0  # the share of overlong syllables that count as merely long

    def __init__(
        self,
        lang: Lang,
        network: LetterNetwork,
        dictionary: Dictionary | None,
        guesses: bool = True,
    ) -> None:
        self.lang, self.network, self.dictionary, self._guesses = lang, network, dictionary, guesses
        self._rules = LANGUAGES[lang].spelling
        self._known = lru_cache(_WORDS_KEPT)(self._look_up)

    @property
    def thresholds(self) -> Thresholds:
        return self.network.thresholds

    @cached_property
    def by_sound(self) -> SoundFinder | None:
        return (
            SoundFinder(self.dictionary, lru_cache(_WORDS_KEPT)(self.entry))
            if self.dictionary
            else None
        )

    def entry(self, letters: str) -> Entry | None:
        """The word's own, or one made of its parts'."""
        entry = self._whole(letters) or derive(letters, self.lang, self._whole)
        return entry and with_by_forms_rare(letters, entry, self.lang, self._whole)

    def _whole(self, letters: str) -> Entry | None:
        if self.dictionary is None:
            return None
        return amended(letters, self.dictionary.get(letters), self.lang)

    def _seldom_meant(self, letters: str, entry: Entry) -> set[str]:
        return seldom_meant(letters, entry, self.lang)

    def loosened(self, scores: NDArray[np.float32]) -> NDArray[np.float32]:
        """The network's scores, with those of any readings that only this register has."""
        return scores

    def _masks_in_a_line(self, way: Way, letters: str, obedient: list[int]) -> list[int]:
        return _masks(way, letters, obedient, self.lang)

    def _ezafes(self, words: Sequence[Word], known: Sequence[Known]) -> list[Ezafe]:
        """Whether each word has one that is not typed."""
        ezafes: list[Ezafe] = ["none"] * len(words)
        roles = [NO_ROLES, *[each.roles for each in known], NO_ROLES]
        for at, (one, after) in enumerate(() if words[0].spelled_out else pairwise(known)):
            if one.takes_ezafe and after.follows_ezafe:
                ezafes[at] = in_its_place(*roles[at : at + 4])
        return ezafes

    def ways(self, words: Sequence[Word]) -> list[Ways]:
        known = [self._known(word.marked, word.phonemes, word.own) for word in words]
        settings = zip(
            [word.vowel_next for word in words],
            self._ezafes(words, known),
            _in_arabic(known),
            [*[word.marked == "و" for word in words[1:]], False],
            [
                word.marked == "است" and at > 0 and _ends_closed(words[at - 1], known[at - 1])
                for at, word in enumerate(words)
            ],
            strict=True,
        )
        return [
            each.laid_out.get(setting)
            or each.laid_out.setdefault(setting, self._lay_out(word, each.ways, Setting(*setting)))
            for word, each, setting in zip(words, known, settings, strict=True)
        ]

    def _look_up(self, word: str, phonemes: str, own: bool) -> Known:
        if self.dictionary is None:
            return Known((Way("open", ()),), takes_ezafe=True, follows_ezafe=True)
        letters = bare(word, self.lang)
        entry = self.entry(letters)
        traits = entry.traits if entry else NO_TRAITS
        ways: tuple[Way, ...]
        if phonemes:
            ways = _sounding(letters, phonemes, None if own else entry, own, self.lang)
            ways = ways or self._guessed(word, entry, own)
        elif not (entry and (ways := _grouped(_as_marked(entry.variants, word, self.lang), own))):
            ways = self._guessed(word, entry, own)
        elif Trait.DOUBTFUL in traits and self._guesses:
            ways += _if_other_weights(guess(word, self.lang, self.network), ways)
            ways += (Way("second-guess", ()),)
        is_chosen = own or phonemes or TASHDID in word
        if entry and not is_chosen and (seldom := self._seldom_meant(letters, entry)):
            ways = tuple(_if_seldom(way, seldom) for way in ways)
        barred = bool(self._rules.without_ezafe.search(letters))
        roles = roles_of(letters, entry, self.lang, self._whole)
        return Known(
            ways,
            takes_ezafe=not (barred or "no-ezafe" in roles or Trait.TAKES_NO_EZAFE in traits),
            follows_ezafe=not (barred or "after-none" in roles or Trait.FOLLOWS_NO_EZAFE in traits),
            arabic=Trait.ARABIC in traits,
            looks_arabic=Trait.STEM not in traits and bool(_LOOKS_ARABIC.match(letters)),
            roles=roles,
        )

    def _guessed(self, word: str, entry: Entry | None, own: bool) -> tuple[Way, ...]:
        """Of a word that is not known, or whose marks suit none of its readings."""
        if not (self._guesses and (said := guess(word, self.lang, self.network))):
            return (Way("open", ()),)
        kind: Kind = "guess"
        if own or any(letter.marks for letter in letters_of(word, self.lang)[:-1]):
            kind = "usual"
        if entry and not own:
            attested = (weights(variant.said.readings) for variant in entry.variants)
            kind = "usual" if weights(said.readings) in attested else "rare"
        return Way(kind, (Variant(said, 1),)), Way("second-guess", ())

    def _lay_out(self, word: Word, ways: tuple[Way, ...], setting: Setting) -> Ways:
        letters = bare(word.marked, self.lang)
        if setting.arabic and not (word.own or word.phonemes or _NOT_ARABIC.search(letters)):
            ways = (*(way for way in ways if way.kind in ("usual", "seldom")), Way("open", ()))
        table = word_table(word.marked, self.lang, setting.vowel_next)
        obedient = table[:, OBEDIENT].tolist()
        if setting.ezafe != "free" and not setting.arabic:
            wanted = EZAFE if setting.ezafe == "needed" else ~EZAFE
            obedient[-1] = obedient[-1] & wanted or obedient[-1]  # what is typed is obeyed
        if setting.and_next and letters.endswith("ن"):  # dīn o, which weighs the same as dīñ va
            obedient[-1] = obedient[-1] & ~_NASAL or obedient[-1]
        if setting.keeps_vowel:
            obedient[0] &= ~(having("silent") & BARE)
        laid = [(way, self._masks_in_a_line(way, letters, obedient)) for way in ways]
        laid = [each for each in laid if all(each[1])] or [(Way("open", ()), obedient)]
        ways, masks = zip(*laid, strict=True)
        odds = list(map(self._odds, ways)) if len(ways) > 1 else [(0, 0)]
        options = in_lanes(masks, odds, bool(self._rules.slight_ending.search(letters)))
        return Ways(ways, options, tuple([candidates(way.variants) for way in ways]), table)

    def _odds(self, way: Way) -> tuple[int, int]:
        """The lattice's PRIOR and ASSURED."""
        share = sum(variant.share for variant in way.variants)
        prior = share**self.share_weight if share else _PRIORS[way.kind]
        assured = self.assured_share * share + _ASSURED.get(way.kind, 0)
        return round(MILLION * prior), round(MILLION * assured)


def _sounding(
    letters: str, phonemes: str, entry: Entry | None, own: bool, lang: Lang
) -> tuple[Way, ...]:
    """The ways of a word whose sounds are given."""
    variants = entry.variants if entry else ()
    if alike := written_alike(letters, phonemes, variants, lang):
        return _grouped(alike, own)
    kind: Kind = "usual" if own or entry else "guess"
    return tuple(Way(kind, (Variant(said, 1),)) for said in align(letters, phonemes, lang)[:1])


def _if_other_weights(guessed: Pronunciation | None, ways: tuple[Way, ...]) -> tuple[Way, ...]:
    known = {weights(way.variants[0].said.readings) for way in ways}
    new = guessed and weights(guessed.readings) not in known
    return (Way("guess", (Variant(guessed, 1),)),) if guessed and new else ()


def _if_seldom(way: Way, seldom: set[str]) -> Way:
    is_seldom = way.kind == "usual" and weights(way.variants[0].said.readings) in seldom
    return way._replace(kind="seldom") if is_seldom else way


def _masks(way: Way, letters: str, obedient: list[int], lang: Lang) -> list[int]:
    if not way.variants:
        return obedient
    free = in_a_line(letters, way.variants[0].said.readings, lang)
    return list(map(and_, free, obedient))


def _ends_closed(word: Word, known: Known) -> bool:
    """In a consonant that is no glide: vey and ast do make veyst."""
    last = word.letters[-1].char
    if last != "ه":
        return last not in "اآوی"
    said = [variant.said for way in known.ways for variant in way.variants]
    return bool(said) and all(ends_in_a_consonant(each.readings) for each in said)


def _in_arabic(words: Sequence[Known]) -> list[bool]:
    """Which words may belong to an Arabic phrase."""
    arabic = [word.arabic or word.looks_arabic for word in words]
    count = sum(arabic)
    if count < 2:
        return [word.arabic for word in words]
    if count >= _ARABIC_LINE * len(words):
        return [True] * len(words)
    return [any(arabic[max(at - 1, 0) : at + 2]) for at in range(len(words))]


def _grouped(variants: Sequence[Variant], own: bool) -> tuple[Way, ...]:
    alike: dict[bytes, list[Variant]] = {}
    for variant in variants:
        alike.setdefault(variant.said.readings, []).append(variant)
    return tuple(
        Way("rare" if all(v.rare for v in group) and not own else "usual", tuple(group))
        for group in alike.values()
    )


def _as_marked(variants: Sequence[Variant], word: str, lang: Lang) -> Sequence[Variant]:
    """Those that the word's marks allow, and of them the ones that have most of its vowels."""
    letters = bare(word, lang)
    if word == letters or not any(letter.marks for letter in letters_of(word, lang)):
        return variants
    table = word_table(word, lang, True)
    obedient, typed = table[:, OBEDIENT].tolist(), table[:-1, TYPED].tolist()
    agreement = {
        variant: sum(
            _agreement(variant.said, at, mark) for at, mark in enumerate(typed) if mark >= 0
        )
        for variant in variants
        if all(_masks(Way("usual", (variant,)), letters, obedient, lang))
    }
    return [variant for variant, own in agreement.items() if own == max(agreement.values())]


def _agreement(said: Pronunciation, at: int, mark: int) -> int:
    """A mark is likelier the letter's own vowel than a sign of the long one after it."""
    if READINGS[said.readings[at]].tail != "bare":
        return 3 * (_QUALITY_MARK[said.qualities[at]] == mark)
    return 1 + (said.qualities[at + 1] == mark)
