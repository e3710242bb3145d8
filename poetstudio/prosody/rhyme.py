"""The qafia and radif that a group of lines share, and the lines that fall short of them."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from poetstudio import resources
from poetstudio.prosody.languages import LANGUAGES
from poetstudio.prosody.readings import QUALITIES, READINGS, VOWELLED
from poetstudio.prosody.scansion import Ending, Note, Span
from poetstudio.prosody.spelling import VOWEL_MARKS
from poetstudio.script.letters import DAMMA, KASRA, SUKUN, Lang
from poetstudio.translation import Phrase, phrase

# Written apart at times, but part of the word before, so no radif begins with one.
# The pattern starts at that word's last letter.
_ENCLITIC = re.compile(".(?:ها|های|ی|تر)|[هی](?:ام|ات|اش|ایم|اید|اند)|های")
_ONLY_LOOK_SUFFIXED = re.compile(
    "دفتر|اختر|بستر|خاکستر|نشتر|کبوتر|دختر|اشتر|استر|تنها|اژدها|کمند|سمند|داستان|استان"
)
# Their ی is ī, or the alef that it is in Arabic, as the rhyme asks.
_EITHER_ENDING = frozenset(
    "معنی تقوی دعوی فتوی لیلی موسی عیسی یحیی دنیی عقبی طوبی ماوی مولی اعلی کسری".split()
)
_OPEN_ENDINGS = ("ا", "ی", "ے", "و", "یں", "وں")
_LUCKY_MATLA = 3  # lines
_SPELLINGS = str.maketrans("آأؤئة", "ااویه")
_LONG = QUALITIES  # beside the short vowels: no short vowel before this و or ی


class Placed(NamedTuple):
    """What its group's rhyme says of one line."""

    qafia: Span | None = None
    radif: Span | None = None
    faults: tuple[Note, ...] = ()
    remarks: tuple[Note, ...] = ()
    vowelled: str = ""  # the rhyme word, if the rhyme gives it another vowel than was read


class Rhyme(NamedTuple):
    qafia: str
    radif: str
    lines: tuple[Placed, ...]
    kept: int  # lines that rhyme in their letters
    with_radif: int


class _Qafia(NamedTuple):
    """A line up to its radif."""

    letters: str
    word: str
    core: str  # the letters from the last vowel on
    stem_core: str  # likewise, but from the last vowel before an inflection
    vowels: tuple[float, ...]  # the chances of the core's vowel; empty where any will do
    vowel_at: int = 0


@lru_cache(maxsize=20_000)
def _comparable(ending: Ending, by_ear: bool) -> str:
    """The line's letters as rhyme compares them, one for one."""
    letters = ending.letters.translate(_SPELLINGS)
    return letters.translate(_homophones(ending.lang)) if by_ear else letters


@cache
def _homophones(lang: Lang) -> dict[int, str]:
    first: dict[str, str] = {}
    consonants = LANGUAGES[lang].phonemes.consonants
    alike = [char for char in "تسزهقطثصذضظحغ" if char in consonants]
    return {ord(char): first.setdefault(consonants[char], char) for char in alike}


def _is_enclitic(letters: str, start: int, end: int) -> bool:
    return bool(_ENCLITIC.fullmatch(letters, start - 1, end))


def _last_vowel(ending: Ending, end: int) -> int:
    """The letter with the last vowel before `end`: a long vowel, or a consonant with a short."""
    for at in range(end - 1, 0, -1):
        body = READINGS[ending.readings[at]].body
        if ending.letters[at] in "اآأویے" and not VOWELLED >> ending.readings[at] & 1:
            before = ending.readings[at - 1]
            if body not in ("consonant", "doubled") or VOWELLED >> before & 1:
                return at  # a long vowel or a diphthong
        if VOWELLED >> ending.readings[at] & 1 and at < end - 1:
            return at
    return 0


def _core(ending: Ending, letters: str, end: int) -> tuple[str, int]:
    vowel = _last_vowel(ending, end)
    return letters[vowel + bool(VOWELLED >> ending.readings[vowel] & 1) : end], vowel


@lru_cache(maxsize=20_000)
def _qafia(ending: Ending, radif: int, by_ear: bool) -> _Qafia:
    letters = _comparable(ending, by_ear)
    rules, end = LANGUAGES[ending.lang].rhyme, len(letters) - radif
    starts = [at for at in ending.words if at < end]
    if len(starts) > 1 and _is_enclitic(letters, starts[-1], end):
        starts.pop()
    core, vowel = _core(ending, letters, end)
    word = letters[starts[-1] : end]
    last = READINGS[ending.readings[end - 1]]
    if last.body == "alef":
        return _Qafia(letters[:end], word, "ا", "ا", ())  # موسی
    if rules.old_a_in_khv and _silent_vav(ending, vowel) and len(core) > 1:
        return _Qafia(letters[:vowel] + core[1:], word, core[1:], core[1:], ())
    if rules.silent_h_is_alef and core == "ه" and last.body != "consonant":
        return _Qafia(letters[: end - 1] + "ا", word, "ا", "ا", ())
    inflection = next((e for e in rules.inflections if word[2:].endswith(e)), "")
    stem_core = core
    if inflection and len(inflection) >= len(core):
        stem_core = _core(ending, letters, end - len(inflection))[0] + inflection
    # A vowel after the last letter, such as the ezafe, frees the short vowel before it.
    linked = last.ezafe or letters[end : end + 2] in ("اس", "ست")
    return _Qafia(letters[:end], word, core, stem_core, _vowels(ending, vowel, end, linked), vowel)


def _silent_vav(ending: Ending, at: int) -> bool:
    return (
        ending.letters[at - 1 : at + 1] == "خو" and READINGS[ending.readings[at]].body == "silent"
    )


def _vowels(ending: Ending, at: int, end: int, linked: bool) -> tuple[float, ...]:
    chances = tuple(byte / 255 for byte in ending.vowels[at * QUALITIES : (at + 1) * QUALITIES])
    if VOWELLED >> ending.readings[at] & 1:
        return () if linked else (*chances, 0)
    if ending.letters[at] not in "وی" or (at == end - 1 and ending.letters[at] == "و"):
        return ()  # تو rhymes with او
    if LANGUAGES[ending.lang].phonemes.diphthongs_are_vowels:
        return (*chances, 0)
    # The meter cannot tell ī from ey, nor ū from ow, so only a typed mark makes it certain.
    diphthong = bool(VOWELLED >> ending.readings[at - 1] & 1)
    typed = max(ending.vowels[(at - 1) * QUALITIES : at * QUALITIES], default=0) == 255
    chance = (1.0 if typed else 0.9) if diphthong else 0.1
    return (chance, *[0.0] * (QUALITIES - 1), 1 - chance)


@lru_cache(maxsize=1000)
def _last_words(ending: Ending, by_ear: bool) -> list[str]:
    letters = _comparable(ending, by_ear)
    bounds = pairwise((*ending.words[1:], len(letters)))
    return [letters[at:] for at, to in bounds if not _is_enclitic(letters, at, to)]


def _radifs(endings: tuple[Ending, ...], by_ear: bool) -> Iterator[str]:
    """The runs of whole words in which most of the lines end, and lastly none."""
    sample = endings[:40]
    runs: Counter[str] = Counter()
    for ending in sample:
        runs.update(_last_words(ending, by_ear))
    common = [run for run, count in runs.items() if count >= max(2, len(sample) / 2)]
    if runs["است"] and "است" not in common:
        common.append("ست")  # joined to the rhyme word in the other lines
    yield from sorted(common, key=len, reverse=True)
    yield ""


def _radif_length(ending: Ending, radif: str, by_ear: bool) -> int | None:
    letters = _comparable(ending, by_ear)
    forms = [radif]
    if LANGUAGES[ending.lang].rhyme.joins_ast and radif.startswith(("است", "ست")):
        forms = ["ا" + radif.removeprefix("ا"), radif.removeprefix("ا")]
        if len(letters) - len(forms[0]) not in ending.words:
            del forms[0]
    return next((len(f) for f in forms if letters.endswith(f) and len(f) < len(letters)), None)


def _agree(qafia: _Qafia, core: str) -> bool:
    """In letters, which also have the last word where a vowel was misread."""
    if core == "ا" and qafia.word in _EITHER_ENDING:
        return True
    return qafia.core == core or (
        qafia.letters.endswith(core) and not any(c in "اویے" for c in qafia.core[: -len(core)])
    )


class _Trial(NamedTuple):
    lengths: list[int | None]  # of each line's radif
    qafias: list[_Qafia]
    core: str
    keeping: list[int]  # the lines that have the radif and the core


def _try(endings: tuple[Ending, ...], radif: str, by_ear: bool) -> _Trial:
    lengths = [_radif_length(ending, radif, by_ear) for ending in endings]
    qafias = [_qafia(e, length or 0, by_ear) for e, length in zip(endings, lengths, strict=True)]
    holders = [at for at, length in enumerate(lengths) if length is not None]
    cores = Counter(qafias[at].core for at in holders[:40]).most_common(2) or [("", 0)]
    options = [(core, [at for at in holders if _agree(qafias[at], core)]) for core, _ in cores]
    core, keeping = max(options, key=lambda option: len(option[1]))
    # Where nearly all rhyme in their stems, the inflection alone is not enough.
    stem, count = (Counter(qafias[at].stem_core for at in keeping).most_common(1) or [("", 0)])[0]
    if len(stem) > len(core) and count >= max(3, 0.75 * len(keeping)):
        keeping = [at for at in keeping if qafias[at].letters.endswith(stem)]
    return _Trial(lengths, qafias, core, keeping)


@lru_cache(maxsize=5000)
def find_rhyme(endings: tuple[Ending, ...], by_ear: bool, matla: bool = False) -> Rhyme:
    """For two or more lines that ought to rhyme. Where none do, the first sets the rhyme.

    With `matla` the first two are a poem's opening couplet.
    """
    # A masnavi's couplet may rhyme a word with its homonym, but what a matla repeats is its radif.
    repeating = 1.0 if matla or len(endings) > 2 else 0.6

    def merit(trial: _Trial) -> float:
        # A radif that rhyme words lead up to is likelier than one rhyme word used over and over.
        words = Counter(trial.qafias[at].word for at in trial.keeping)
        return len(trial.keeping) - repeating * (max(words.values(), default=1) - 1)

    trial = max((_try(endings, radif, by_ear) for radif in _radifs(endings, by_ear)), key=merit)
    lengths, qafias, _, keeping = trial
    binds = matla and LANGUAGES[endings[0].lang].rhyme.matla_binds
    fixed = _fixed_by_matla(endings, trial) if binds else None
    if fixed:
        keeping = [at for at in keeping if qafias[at].letters.endswith(fixed.letters)]
    model = keeping[0] if keeping else 0
    shared = (
        _shared([qafias[at].letters for at in keeping]) if len(keeping) > 1 else len(trial.core)
    )
    spans = [_spans(e, length or 0, shared) for e, length in zip(endings, lengths, strict=True)]
    qafia, radif = (endings[model].text[slice(*span)] if span else "" for span in spans[model])
    placed, rhyming = [], set(keeping)
    weak = _weak_rhymes(endings[0].lang, {at: qafias[at] for at in keeping})
    agreeing = [qafias[at] for at in keeping if qafias[at].core == trial.core]
    vowel = _common_vowel(agreeing, binds and keeping[:2] == [0, 1])
    with_radif = sum(map(bool, lengths))
    for at, (ending, length) in enumerate(zip(endings, lengths, strict=True)):
        word = _word_span(ending, length or 0, qafias[at])
        if length is None:
            fault = Note(*word, "no-radif", phrase("this line drops the radif «{}»", radif))
            placed.append(Placed(faults=(fault,)))
        elif at not in rhyming:
            message = _why_not(ending, length, qafia, trial.core, by_ear)
            if length and len(keeping) == 1 and with_radif == 2:
                message = phrase(
                    "these lines share the radif «{}», but the words before it do not rhyme", radif
                )
            fault = Note(*word, "no-rhyme", message)
            placed.append(Placed(None, spans[at][1], (fault,)))
        else:
            own = qafias[at].vowels if qafias[at].core == trial.core else ()
            faults, remarks = _vowel_notes(ending.lang, own, vowel, word)
            if fixed and not (faults or remarks):
                chances = _vowels_before(ending, length, fixed.letters)
                faults, remarks = _vowel_notes(ending.lang, chances, fixed.vowel, word)
            if at in weak:
                remarks += (Note(*word, *weak[at]),)
            vowelled = "" if faults or not own else _with_vowel(ending, qafias[at], vowel)
            placed.append(Placed(*spans[at], faults, remarks, vowelled))
    return Rhyme(qafia, radif, tuple(placed), len(keeping), with_radif)


class _Fixed(NamedTuple):
    letters: str  # after a short vowel, or from a long one on
    vowel: int | None
    bodies: tuple[str, ...]  # of those letters but the last: ہوا is not دوا


def _fixed_by_matla(endings: tuple[Ending, ...], trial: _Trial) -> _Fixed | None:
    """If an Urdu matla ends in a vowel, and agrees in the vowel before it too, so must all."""
    if trial.keeping[:2] != [0, 1] or trial.core not in _OPEN_ENDINGS:
        return None

    def reach(at: int) -> _Fixed:
        ending, qafia = endings[at], trial.qafias[at]
        stop = len(qafia.letters) - len(trial.core)
        letters = _core(ending, qafia.letters, stop)[0] + trial.core
        chances = _vowels_before(ending, trial.lengths[at] or 0, letters)
        within = len(letters) <= len(qafia.word)
        readings = ending.readings[stop + len(trial.core) - len(letters) : stop]
        return _Fixed(
            letters if within else "",
            chances.index(max(chances)) if chances else None,
            tuple(READINGS[reading].body for reading in readings),
        )

    fixed = reach(0)
    if fixed != reach(1) or len(fixed.letters) <= len(trial.core):
        return None
    # A poem that mostly strays from it had the closer rhyme in its matla only by luck.
    strays = sum(reach(at) != fixed for at in trial.keeping[2:])
    return None if strays >= max(_LUCKY_MATLA, 0.6 * (len(trial.keeping) - 2)) else fixed


def _vowels_before(ending: Ending, radif: int, letters: str) -> tuple[float, ...]:
    """The chances of the vowel that these last letters of a rhyme word follow or begin with."""
    end = len(ending.letters) - radif
    at = end - len(letters)
    if letters[0] not in "اوی" or VOWELLED >> ending.readings[at] & 1:
        at -= 1 + (ending.letters[at - 1] == "ھ" and not VOWELLED >> ending.readings[at - 1] & 1)
    return _vowels(ending, at, end, linked=False) if at >= 0 else ()


def _shared(texts: list[str]) -> int:
    """The length of the ending that all have. It leaves each at least a letter."""
    first, length = texts[0], min(map(len, texts)) - 1
    for text in texts:
        while length and not text.endswith(first[-length:]):
            length -= 1
    return max(length, 1)


@lru_cache(maxsize=20_000)
def _spans(ending: Ending, radif: int, qafia: int) -> tuple[Span, Span | None]:
    end = len(ending.letters) - radif
    return ending.span(max(end - qafia, 0), end), ending.span(end, end + radif) if radif else None


def _word_span(ending: Ending, radif: int, qafia: _Qafia) -> Span:
    return _spans(ending, radif, len(qafia.word))[0]


def _why_not(ending: Ending, radif: int, qafia: str, core: str, by_ear: bool) -> Phrase:
    sounds_alike = _qafia(ending, radif, True).core == core.translate(_homophones(ending.lang))
    if sounds_alike and _qafia(ending, radif, by_ear).core != core and not by_ear:
        return phrase("this rhymes with «{}» by ear, but not in its letters", qafia)
    return phrase("this line should rhyme in «{}»", qafia)


def _common_vowel(qafias: list[_Qafia], matla_decides: bool) -> int | None:
    """The vowel that suits the most lines. The first line breaks a tie."""
    choices = [qafia.vowels for qafia in qafias[:40] if qafia.vowels]
    if len(choices) < 2:
        return None
    if matla_decides and len(own := {each.index(max(each)) for each in choices[:2]}) == 1:
        return own.pop()
    return max(
        range(_LONG + 1),
        key=lambda vowel: sum(c[vowel] ** 0.25 for c in choices) + 0.01 * choices[0][vowel],
    )


def _vowel_notes(
    lang: Lang, chances: tuple[float, ...], vowel: int | None, word: Span
) -> tuple[tuple[Note, ...], tuple[Note, ...]]:
    # A Persian word is read again with the rhyme's vowel, so only an odd reading needs a remark.
    if vowel is None or not chances or chances[vowel] >= LANGUAGES[lang].rhyme.usual_vowel:
        return (), ()
    if chances[vowel] < LANGUAGES[lang].rhyme.possible_vowel:
        return (
            Note(*word, "rhyme-vowel", phrase("the letters rhyme, but the vowel is another")),
        ), ()
    message = phrase("this rhymes only if it is read with the vowel of the other rhyme words")
    return (), (Note(*word, "rhyme-reading", message),)


def _with_vowel(ending: Ending, qafia: _Qafia, vowel: int | None) -> str:
    """A Persian rhyme word with the marks that give it this vowel, if it was read with another."""
    settles = LANGUAGES[ending.lang].rhyme.settles_vowels
    if not settles or vowel is None or qafia.vowels[vowel] == max(qafia.vowels):
        return ""
    at, letters = qafia.vowel_at, ending.letters
    if VOWELLED >> ending.readings[at] & 1:
        mark = VOWEL_MARKS[vowel : vowel + 1]
    else:  # ī or ey, ū or ow: the letter before tells
        at, mark = at - 1, SUKUN if vowel == _LONG else KASRA if letters[at] == "ی" else DAMMA
    start, end = next(span for span in pairwise((*ending.words, len(letters))) if at < span[1])
    return letters[start : at + 1] + mark + letters[at + 1 : end]


@cache
def _plurals() -> frozenset[str]:
    text = (resources.FOLDER / "rhyme" / "plurals.txt").read_text("utf-8")
    return frozenset(text.translate(_SPELLINGS).split())


def _weak_rhymes(lang: Lang, qafias: dict[int, _Qafia]) -> dict[int, tuple[str, Phrase]]:
    """By line, a kind and a message. A rhyme word or a bare suffix may serve once."""
    weak: dict[int, tuple[str, Phrase]] = {}
    seen: set[str] = set()
    stems: dict[str, str] = {}  # by suffix, the last letter of its first stem
    for at, qafia in qafias.items():
        word = qafia.word
        suffix = next((s for s in LANGUAGES[lang].rhyme.suffixes if word[2:].endswith(s)), "")
        if word.replace("ں", "ن") in _plurals():
            suffix = word[-2:]
        elif _ONLY_LOOK_SUFFIXED.fullmatch(word):
            suffix = ""
        stem = word[: -len(suffix)][-1:]
        if word in seen:
            weak[at] = ("repeated-rhyme", phrase("this rhyme word has been used already (ita)"))
        elif suffix and stems.setdefault(suffix, stem) != stem:
            message = phrase("the rhyme rests on the suffix «{}» alone (shaygan)", suffix)
            weak[at] = ("suffix-rhyme", message)
        seen.add(word)
    return weak


class Sound(NamedTuple):
    """What another word must share with a rhyme word."""

    letters: str
    core: str  # from the last vowel on
    stem_core: str  # from the last vowel before an inflection
    vowel: int  # of the core; -1 where any will do


def sound_of(ending: Ending, stop: int) -> Sound:
    """Of the word that ends at this offset in the text."""
    after = sum(at + letter.start >= stop for at, letters in ending.typed for letter in letters)
    qafia = _qafia(ending, after, False)
    chances = qafia.vowels
    vowel = chances.index(max(chances)) if chances else -1
    return Sound(qafia.letters[-len(qafia.word) :], qafia.core, qafia.stem_core, vowel)


def ends_in(ending: Ending, radif: str) -> Span | None:
    """Where a line ends in these letters, as whole words."""
    at = len(ending.letters) - len(radif)
    same = ending.letters.endswith(radif) and at > 0 and at in ending.words
    return ending.span(at, len(ending.letters)) if same else None
