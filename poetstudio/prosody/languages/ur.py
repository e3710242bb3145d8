"""Urdu."""

import re
from collections.abc import Iterator

from poetstudio.prosody.languages.letters import SILENT, Place, at_place, common_readings
from poetstudio.prosody.languages.profile import (
    NEVER,
    JoiningRules,
    Language,
    MeterRules,
    Phonemes,
    RhymeRules,
    SpellingRules,
    StandingRules,
    by_letter,
)
from poetstudio.prosody.letter_readings import EZAFE, having
from poetstudio.script.letters import DAMMA, FATHA, KASRA

_VOWELS = tuple("aeiouāīū")
_LAST_VOWEL = re.compile(
    "(?:(?<=[aeiouāīū][^aeiouāīū])|(?<=[aeiouāīū][^aeiouāīū]h))a(?=[^aeiouāīū]h?$)"
)
_TWO_OPEN_SYLLABLES = re.compile("[^aeiouāīū]+[aiu][^aeiouāīū]h?ī")
_OPENS_A_CLAUSE = re.compile(r"\W*(?:(?:تو|اب|یہ|وہ|پھر)\s+)?")
_ERGATIVE = re.compile(r"\bنے\b")
_AFTER_A_PARTICIPLE = re.compile(r"\W*(?:$|(?:ہے|ہو|تھا|جا|گیا|کر|کی|چاہ|نہ|بھی|ہی|تو\b|جو\b))")


def _what(before: str, after: str) -> str:
    """At a line's start it is "what", unless نے or the next word shows that it may be "did"."""
    may_be_did = _ERGATIVE.search(after) or _AFTER_A_PARTICIPLE.match(after)
    return "kyā" if _OPENS_A_CLAUSE.fullmatch(before) and not may_be_did else ""


def _readings(place: Place) -> int:
    char, before, after, second, _ = place
    readings = common_readings(place)
    vowel = having("long", "shortened")
    onset_vowel = having("onset-long", "onset-shortened")
    if char == "ے":  # alone it may spell the izafat: روئے
        readings = vowel | onset_vowel | having("consonant", "silent") & EZAFE
    elif char == "ؤ":  # آؤ
        readings |= onset_vowel
    elif char == "ں":
        readings = having("nasal") | having("consonant") & EZAFE
    elif char == "ن" and before:
        readings |= having("nasal")
    elif char == "ھ" and before and before in "بپتٹجچدڈڑکگ":
        readings = 0
    elif char in "اوی" and before:
        # Urdu shortens a written vowel where Persian would leave it silent.
        silent = (char, before) == ("و", "خ") or (char, after) == ("ا", "ل")
        readings = (readings | vowel) & ~having("stretching") & ~(0 if silent else SILENT)
    cluster = second and char in "رل" and before in "بپتٹدڈفکگ"  # پریم, ٹرین
    if before and (char in "هھ" or (after and (char in "یو" or cluster))):
        readings |= having("uncounted")
    return at_place(readings, place)


def _meetings(first: str, second: str) -> Iterator[tuple[str, str, bool]]:
    before_vowel = second.startswith(_VOWELS)
    if before_vowel and _LAST_VOWEL.search(first):  # badal, badlā
        yield _LAST_VOWEL.sub("", first), second, False
    if before_vowel and first.endswith("ī"):  # gāṛī, gāṛiyāñ
        yield first[:-1] + "iy", second, False
        if _TWO_OPEN_SYLLABLES.fullmatch(first):  # sadī, sadyoñ
            yield first[:-1] + "y", second, False
        return
    yield first, second, False


URDU = Language(
    "ur",
    "Urdu",
    Phonemes(
        consonants=by_letter(
            "اآبپتٹثجچحخدڈذرڑزژسشصضطظعغفقکگلمنںوهھیےءئؤأة",
            "ʔ ʔ b p t ṭ s j ch h ḳh d ḍ z r ṛ z zh s sh s z t z ʿ ġh f q k g l m n n v h h y y"
            " ʔ ʔ ʔ ʔ t",
        ),
        short_vowels=("a", "i", "u", "e", "o"),
        long_vowels={
            "و": ("au", "ū", "ū", "o", "o"),
            "ؤ": ("au", "ū", "ū", "o", "o"),
            "ی": ("ai", "ī", "ī", "e", "e"),
            "ے": ("ai", "e", "e", "e", "e"),
        },
        glides={"و": ("ʔ", "u"), "ی": ("y", "i")},  # hu'ā, kiyā
        ezafe_glide="ʔ",
        nasal="ñ",
        nasal_vowels=True,
        hiatus=True,
        diphthongs_are_vowels=True,
        also_written={
            "ā": ("â", "aa", "a"), "ī": ("ii", "i", "ee"), "ū": ("uu", "u", "oo"), "ṭ": ("t",),
            "ḍ": ("d",), "ṛ": ("r",), "ḳh": ("kh", "x"), "ġh": ("gh",), "v": ("w",),
            "ʔ": ("", "'", "y", "v"), "ʿ": ("", "'", "a", "e"), "n": ("ñ", "m"), "ñ": ("n",),
        },
        vowel_letters={
            "a": "", "i": "", "u": "", "ā": "ا", "ī": "ی", "e": "ی", "ai": "ی", "ū": "و", "o": "و",
            "au": "و", "ñ": "ن",
        },
    ),
    SpellingRules(
        readings=_readings,
        announced=dict.fromkeys((FATHA, KASRA, DAMMA), "اویےھ"),
        marked_for_diphthongs=frozenset(),
        either_n=re.compile("(?<=.[اوی]|.آ)ن(?=[کگجچٹڈ]|[دسپت]ھ?$)|(?<=^آ)ن(?=[کگجچ])"),
        as_good_as_last=re.compile(".(?=ں$)|و(?=ئ?ے$)|(?<=.)ے(?=.)"),  # نہیں, سوئے, کےلیے
        by_place={"کیا": _what},
        slight_ending=re.compile("(?:[ئاو]ے|ؤ|ئیں|ؤں|ئی)$"),  # a hamza with its vowel
        # Izafat joins only words that came by way of Persian.
        without_ezafe=re.compile("[ٹڈڑ]|[بپتجچدکگ]ھ"),
        seldom_swallowed={},
        plain_word="کو",
    ),
    # کمرہ, کمروں
    JoiningRules(_meetings, replaced={"وں": "ها", "ے": "ها"}, replaced_vowel_stays=False),
    StandingRules(
        enclitic=NEVER,
        sure_enclitic=NEVER,
        verb_prefix=NEVER,
        other_tense=NEVER,
        ways_alike=re.compile("^.$|(?:ئے|ی[اوے]ں?)$"),  # the izafat of صدائے; galyāñ, galiyāñ
    ),
    MeterRules(
        extra_short=True,
        taskin_anywhere=False,
        word_ends_at_caesura=True,
        prefers_no_shortening=True,
    ),
    RhymeRules(
        inflections=("یں", "وں"),
        suffixes=("ستاں", "ستان", "وں", "یں", "تا", "تی", "تے", "نا", "نے"),
        possible_vowel=0.03,
        usual_vowel=0.15,
        settles_vowels=False,
        matla_binds=True,
        old_a_in_khv=False,
        silent_h_is_alef=True,
        joins_ast=False,
        longest_ghazal=27,
        dobeyti="",
        mahiya="--uu---",
        epic="",
    ),
)  # fmt: skip
