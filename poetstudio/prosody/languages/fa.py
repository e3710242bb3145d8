"""Persian, as it is read in Iran."""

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
from poetstudio.prosody.letter_readings import ANY, BARE, EZAFE, QUALITIES, having
from poetstudio.script.letters import DAMMA, FATHA, HALF_SPACES, KASRA

_VERB_PREFIXES = ("be", "na", "ma")
# Not در or بر, which may stand between the prefix and its verb.
_NO_VERB = re.compile(
    r"\s*(?:$|[،؛؟!.:])|\s+(?:و|را|[کك]ه|به|ز|از|با|تا|چو|چون|اگر|گر|ا?ست|نیست)(?![\w\u200c])"
)
_FIRST_VOWEL = re.compile("(?<=^[^ʔ])[aeo](?=.[aeoāīū])")


def _readings(place: Place) -> int:
    char, before, after, _, vowel_next = place
    readings = common_readings(place)
    if char == "ن" and before and before in "اآوی":
        readings |= having("nasal")
    # Only Arabic's article and a word run onto another swallow a written alef or last ی.
    if before and (char == "ا" or (char == "ی" and not after)):
        readings &= ANY if (after in "لسیون" if after else vowel_next) else ~SILENT
    # A long vowel is shortened only before another vowel.
    if char in "اوی" and before and (after in "اآوئیؤأ" if after else vowel_next):
        readings |= having("shortened") & BARE
    if char == "و" and before:
        readings |= having("shortened") & EZAFE
    return at_place(readings, place)


def _ey_or_i(before: str, _: str) -> str:
    """The ending -ī stands after a silent h, and is mostly joined to it by a half-space."""
    if before.endswith(tuple(HALF_SPACES)):
        return "ʔī"
    return "" if before.rstrip().endswith(("ه", "ہ", "هٔ", "ۀ")) else "ʔey"


def _wine(_: str, after: str) -> str:
    """The prefix mī needs a verb after it. Where one may follow, the network decides."""
    return "mey" if _NO_VERB.match(after) else ""


def _meetings(first: str, second: str) -> Iterator[tuple[str, str, bool]]:
    yield first, second, False
    if first in _VERB_PREFIXES and _FIRST_VOWEL.search(second):  # begozašt, begzašt
        yield first, _FIRST_VOWEL.sub("", second), True


PERSIAN = Language(
    "fa",
    "Persian",
    Phonemes(
        consonants=by_letter(
            "اآبپتثجچحخدذرزژسشصضطظعغفقکگلمنوهیءئؤأة",
            "ʔ ʔ b p t s j č h x d z r z ž s š s z t z ʔ q f q k g l m n v h y ʔ ʔ ʔ ʔ t",
        ),
        short_vowels=("a", "e", "o", "e", "o"),
        long_vowels={"و": ("ū",) * QUALITIES, "ی": ("ī",) * QUALITIES},
        glides={},
        ezafe_glide="y",
        nasal="n",
        nasal_vowels=False,
        hiatus=False,
        diphthongs_are_vowels=False,
        also_written={
            "ā": ("â", "aa", "a"), "ī": ("i", "ii", "ee"), "ū": ("u", "uu", "oo"), "š": ("sh",),
            "č": ("ch",), "x": ("kh",), "ž": ("zh",), "q": ("gh",), "v": ("w",),
            "ʔ": ("", "'", "y"), "y": ("ʔ",), "n": ("m",),
        },
        vowel_letters={"a": "", "e": "", "o": "", "ā": "ا", "ī": "ی", "ū": "و", "i": "ی", "u": "و"},
    ),
    SpellingRules(
        readings=_readings,
        announced={FATHA: "ای", KASRA: "ی", DAMMA: "و"},
        # A mark is typed just to tell these from their twins: مِی is mey, not mī.
        marked_for_diphthongs=frozenset("می نی کی پی وی دی ری رو شو جو".split()),
        either_n=re.compile("ن"),
        as_good_as_last=re.compile("(?:(?<=..)|(?<=^س))و(?=ی$)"),  # آرزویِ, سویِ
        by_place={"ای": _ey_or_i, "می": _wine},
        slight_ending=NEVER,
        without_ezafe=NEVER,
        # The network has learned from copyists' slips, such as راه for ره, to save a line so.
        seldom_swallowed={"ا": ("consonant", "silent"), "و": ("silent",)},
        plain_word="تو",
    ),
    # بنده, بندگی
    JoiningRules(_meetings, replaced={"گی": "ه", "گان": "ه"}, replaced_vowel_stays=True),
    StandingRules(
        enclitic=re.compile("(?<=.[^اوی])(?:ست|[شم]|(?<!س)ت)$"),
        sure_enclitic=re.compile("(?:....ش|[اآوی]ن(?:ست|[شتم]))$"),
        verb_prefix=re.compile("[بنم]..."),
        other_tense=re.compile("د$"),  # konad, kand
        ways_alike=re.compile("^(?:.|است|ا[شت])$"),
    ),
    MeterRules(
        extra_short=False,
        taskin_anywhere=True,
        word_ends_at_caesura=False,
        prefers_no_shortening=False,
    ),
    RhymeRules(
        inflections=("اند", "یم", "ید", "ند", "ست", "ها", "م", "ت", "ش", "ی", "ه", "د"),
        suffixes=("ترین", "ستان", "مند", "ناک", "ها", "تر"),
        possible_vowel=0.002,
        usual_vowel=0.015,
        settles_vowels=True,
        matla_binds=False,
        old_a_in_khv=True,
        silent_h_is_alef=False,
        joins_ast=True,
        longest_ghazal=17,
        dobeyti="u---u---u--",
        mahiya="",
        epic="u--u--u--u-",
    ),
)  # fmt: skip
