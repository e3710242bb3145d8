"""All that the scanner must know of a language. Nothing else in it asks which one it has."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from poetstudio.prosody.languages.letters import Place
from poetstudio.prosody.letter_readings import QUALITIES, READINGS, Role, Source
from poetstudio.script.letters import Lang

NEVER = re.compile("(?!)")
_ALEF = ("ā",) * QUALITIES


class Sound(NamedTuple):
    phoneme: str
    role: Role
    source: Source


class Phonemes(NamedTuple):
    consonants: Mapping[str, str]  # by letter
    short_vowels: tuple[str, ...]  # by quality
    long_vowels: Mapping[str, tuple[str, ...]]  # by letter, then quality; any other letter is ā
    glides: Mapping[str, tuple[str, str]]  # by letter: its glide, and its vowel when shortened
    ezafe_glide: str
    nasal: str  # an n that is not counted
    nasal_vowels: bool  # that n only colours a vowel, which may be a short one
    hiatus: bool  # two vowels meet with no glottal stop between
    diphthongs_are_vowels: bool  # ai and au are qualities of ی and و, and marks announce them
    also_written: Mapping[str, tuple[str, ...]]  # how lexicons and people spell each in Latin
    vowel_letters: Mapping[str, str]  # how each vowel would be spelled in the language's script


class SpellingRules(NamedTuple):
    readings: Callable[[Place], int]  # those that a letter can have
    announced: Mapping[str, str]  # by vowel mark, the next letters whose sound it may only announce
    marked_for_diphthongs: frozenset[str]  # words in which a mark never does that
    either_n: re.Pattern[str]  # an n that poets count or not, as they like
    as_good_as_last: re.Pattern[str]  # an inner vowel that may be shortened like a last one
    # For words that look like affixes: their phonemes, if the text before or after them tells.
    by_place: Mapping[str, Callable[[str, str], str]]
    slight_ending: re.Pattern[str]  # a last syllable that may go uncounted like a lone letter
    without_ezafe: re.Pattern[str]  # words that neither take nor follow one
    seldom_swallowed: Mapping[str, tuple[str, ...]]  # by inner letter, the bodies that are doubted
    plain_word: str  # any common one that begins with a consonant


class JoiningRules(NamedTuple):
    """For affixes and joined words."""

    # Given the sounds of two parts: each way in which they meet, and whether it is rare.
    meetings: Callable[[str, str], Iterator[tuple[str, str, bool]]]
    replaced: Mapping[str, str]  # by ending, the last letters whose place it takes
    replaced_vowel_stays: bool


class StandingRules(NamedTuple):
    """For telling a word's by-forms from its usual readings. All are matched with its letters."""

    enclitic: re.Pattern[str]  # an ending whose vowel only the old poets drop
    sure_enclitic: re.Pattern[str]  # words whose last letters can hardly be anything else
    verb_prefix: re.Pattern[str]  # after which a stem may lose its first vowel, or keep it
    other_tense: re.Pattern[str]  # words that are another form of a verb with a vowel less
    ways_alike: re.Pattern[str]  # words whose readings are all as good as the commonest


class MeterRules(NamedTuple):
    extra_short: bool  # one may close a line
    taskin_anywhere: bool  # if only rarely
    word_ends_at_caesura: bool
    prefers_no_shortening: bool  # to a commoner meter


class RhymeRules(NamedTuple):
    inflections: tuple[str, ...]  # after which the rhyme proper lies in the stem; longest first
    suffixes: tuple[str, ...]  # a rhyme on one of these alone is a weak one (ita, shaygan)
    possible_vowel: float  # the least chance with which a word can have the rhyme's vowel
    usual_vowel: float  # and the least with which that needs no remark
    settles_vowels: bool  # a rhyme word is read again with the rhyme's vowel
    matla_binds: bool  # whatever sounds its two rhyme words share, the others must too
    old_a_in_khv: bool  # خور and خوش still rhyme with سر and کش
    silent_h_is_alef: bool  # افسانہ rhymes with جانا
    joins_ast: bool  # است may be written as part of the rhyme word
    longest_ghazal: int  # couplets
    dobeyti: str  # the pattern of its meter, if the language has the form
    mahiya: str  # likewise
    epic: str  # the pattern of a meter that is nearly always a masnavi's


@dataclass(frozen=True, eq=False)
class Language:
    code: Lang
    name: str
    phonemes: Phonemes
    spelling: SpellingRules
    joining: JoiningRules
    standing: StandingRules
    meter: MeterRules
    rhyme: RhymeRules

    @cache  # noqa: B019  The languages live as long as the program.
    def sounds(self, char: str, reading: int, quality: int) -> tuple[Sound, ...]:
        """What a letter says under one of READINGS."""
        phonemes, body = self.phonemes, READINGS[reading].body
        consonant, vowels = phonemes.consonants[char], phonemes.long_vowels.get(char, _ALEF)
        vowel = vowels[quality]
        if body.endswith("glide"):  # the vowel is then ī or ū, and the quality is the tail's
            consonant, shortened = phonemes.glides.get(char, (consonant, vowels[1]))
            vowel = vowels[1] if body == "long-glide" else shortened
        conjunction = char == "و" and body == "silent"
        spelled = {
            Source.OWN_CONSONANT: consonant,
            Source.OWN_VOWEL: vowel,
            Source.SHORT_VOWEL: "o" if conjunction else phonemes.short_vowels[quality],
            Source.NASAL: phonemes.nasal,
            Source.EZAFE_GLIDE: phonemes.ezafe_glide,
        }
        return tuple(
            Sound(spelled.get(source, source.value), role, source)
            for source, role in READINGS[reading].parts
        )


def by_letter(letters: str, phonemes: str) -> dict[str, str]:
    return dict(zip(letters, phonemes.split(), strict=True))
