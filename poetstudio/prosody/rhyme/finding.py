"""The qafia and radif that a group of lines share, and the lines that fall short of them."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from poetstudio.prosody.languages import LANGUAGES
from poetstudio.prosody.letter_readings import VOWELLED
from poetstudio.prosody.reading.spelling import VOWEL_MARKS
from poetstudio.prosody.rhyme.letters import shared_length
from poetstudio.prosody.rhyme.matla import OPEN_ENDINGS, fixed_by_matla, vowels_before
from poetstudio.prosody.rhyme.qafia import LONG_VOWEL, Qafia, homophones, qafia_of
from poetstudio.prosody.rhyme.radif import SAMPLE, Trial, radifs, try_radif
from poetstudio.prosody.rhyme.weak import Finding, weak_rhymes
from poetstudio.prosody.scansion import Ending, Note, Span
from poetstudio.script.letters import DAMMA, KASRA, SUKUN, Lang
from poetstudio.translation import Phrase, phrase

_OTHER_VOWEL: Finding = ("rhyme-vowel", phrase("the letters rhyme, but the vowel is another"))


class Placed(NamedTuple):
    """What its group's rhyme says of one line."""

    qafia: Span | None = None
    radif: Span | None = None
    faults: tuple[Note, ...] = ()
    remarks: tuple[Note, ...] = ()
    vowelled: str = ""  # the rhyme word, if the rhyme gives it another vowel than was read


class Rhyme:
    """Many are tried for each that is kept, so what one says of its lines is found on demand."""

    def __init__(self, endings: tuple[Ending, ...], by_ear: bool, matla: bool) -> None:
        self._endings, self._by_ear = endings, by_ear
        self._trial = trial = _best_trial(endings, by_ear, matla)
        self._binds = matla and LANGUAGES[endings[0].lang].rhyme.matla_binds
        self._fixed = fixed = fixed_by_matla(endings, trial) if self._binds else None
        lengths, qafias, core, keeping = trial
        if fixed:
            keeping = [at for at in keeping if qafias[at].letters.endswith(fixed.letters)]
        self.keeping = keeping  # the lines that rhyme in their letters
        self.kept, self.with_radif = len(keeping), sum(map(bool, lengths))
        self._shared = _shared([qafias[at].letters for at in keeping]) if keeping[1:] else len(core)
        if self._binds and not fixed and core in OPEN_ENDINGS and len(keeping) == 2:
            self._shared = len(core)  # ہوا and دوا share a letter more, but not its sound
        model = keeping[0] if keeping else 0
        text, (qafia, radif) = endings[model].text, self._spans(model)
        self.qafia, self.radif = text[slice(*qafia)], text[slice(*radif)] if radif else ""
        self._lines: tuple[Placed, ...] = ()

    def has_radif(self, at: int) -> bool:
        return bool(self._trial.lengths[at])

    @property
    def lines(self) -> tuple[Placed, ...]:
        self._lines = self._lines or tuple(self._placed())
        return self._lines

    def _spans(self, at: int) -> tuple[Span, Span | None]:
        ending, radif = self._endings[at], self._trial.lengths[at] or 0
        end = len(ending.letters) - radif
        qafia = ending.span(max(end - self._shared, 0), end)
        return qafia, ending.span(end, end + radif) if radif else None

    def _placed(self) -> Iterator[Placed]:
        (lengths, qafias, core, _), keeping, fixed = self._trial, self.keeping, self._fixed
        lang = self._endings[0].lang
        rhyming = {at: qafias[at] for at in keeping}
        weak = weak_rhymes(lang, rhyming)
        agreeing = [qafia for qafia in rhyming.values() if qafia.core == core]
        vowel = _common_vowel(agreeing, self._binds and keeping[:2] == [0, 1])
        for at, ending in enumerate(self._endings):
            if at not in rhyming:
                yield self._missed(at)
                continue
            own = qafias[at].vowels if qafias[at].core == core else ()
            fault, remark = _vowel_notes(lang, own, vowel)
            if agreeing and _closes_otherwise(qafias[at], agreeing[0]):
                fault = _OTHER_VOWEL
            if fixed and not (fault or remark):
                chances = vowels_before(ending, lengths[at] or 0, fixed.letters)
                fault, remark = _vowel_notes(lang, chances, fixed.vowel)
            vowelled = "" if fault or not own else _with_vowel(ending, qafias[at], vowel)
            faults, remarks = self._notes(at, fault), self._notes(at, remark, weak.get(at))
            yield Placed(*self._spans(at), faults, remarks, vowelled)

    def _missed(self, at: int) -> Placed:
        length, radif = self._trial.lengths[at], self.radif
        if length is None:
            reason = phrase("this line drops the radif «{}»", radif)
            return Placed(faults=self._notes(at, ("no-radif", reason)))
        reason = _why_not(self._endings[at], length, self.qafia, self._trial.core, self._by_ear)
        if length and self.kept == 1 and self.with_radif == 2:
            reason = phrase(
                "these lines share the radif «{}», but the words before it do not rhyme", radif
            )
        return Placed(None, self._spans(at)[1], self._notes(at, ("no-rhyme", reason)))

    def _notes(self, at: int, *findings: Finding | None) -> tuple[Note, ...]:
        """On a line's rhyme word."""
        if not any(findings):
            return ()
        ending = self._endings[at]
        end = len(ending.letters) - (self._trial.lengths[at] or 0)
        word = ending.span(max(end - len(self._trial.qafias[at].word), 0), end)
        return tuple(Note(*word, *finding) for finding in findings if finding)


@lru_cache(maxsize=5000)
def find_rhyme(endings: tuple[Ending, ...], by_ear: bool, matla: bool = False) -> Rhyme:
    """For two or more lines that ought to rhyme. Where none do, the first sets the rhyme.

    With `matla` the first two are a poem's opening couplet.
    """
    return Rhyme(endings, by_ear, matla)


def _best_trial(endings: tuple[Ending, ...], by_ear: bool, matla: bool) -> Trial:
    # A masnavi's couplet may rhyme a word with its homonym, but what a matla repeats is its radif.
    repeating = 1.0 if matla or len(endings) > 2 else 0.6

    def merit(trial: Trial) -> float:
        # A radif that rhyme words lead up to is likelier than one rhyme word used over and over.
        words = Counter([trial.qafias[at].word for at in trial.keeping])
        return len(trial.keeping) - repeating * (max(words.values(), default=1) - 1)

    trials = [try_radif(endings, radif, by_ear) for radif in radifs(endings, by_ear)]
    return max(trials, key=merit) if len(trials) > 1 else trials[0]


def _shared(texts: list[str]) -> int:
    """The length of the ending that all have. It leaves each at least a letter."""
    return max(min(shared_length(*texts), min(map(len, texts)) - 1), 1)


def _why_not(ending: Ending, radif: int, qafia: str, core: str, by_ear: bool) -> Phrase:
    sounds_alike = qafia_of(ending, radif, True).core == core.translate(homophones(ending.lang))
    if sounds_alike and qafia_of(ending, radif, by_ear).core != core and not by_ear:
        return phrase("this rhymes with «{}» by ear, but not in its letters", qafia)
    return phrase("this line should rhyme in «{}»", qafia)


def _common_vowel(qafias: list[Qafia], matla_decides: bool) -> int | None:
    """The vowel that suits the most lines. The first line breaks a tie."""
    choices = [qafia.vowels for qafia in qafias[:SAMPLE] if qafia.vowels]
    if len(choices) < 2:
        return None
    if matla_decides and len(own := {each.index(max(each)) for each in choices[:2]}) == 1:
        return own.pop()
    support = [
        sum([chance**0.25 for chance in own]) + 0.01 * own[0] for own in zip(*choices, strict=True)
    ]
    return support.index(max(support))


def _closes_otherwise(one: Qafia, other: Qafia) -> bool:
    """Whether a vowel parts the last two consonants of just one of them: qermez, ramz."""
    if len(one.core) == len(other.core) or not (one.vowels and other.vowels):
        return False
    return set(one.core + other.core).isdisjoint("اویےهںھ")


def _vowel_notes(
    lang: Lang, chances: tuple[float, ...], vowel: int | None
) -> tuple[Finding | None, Finding | None]:
    """A fault, or a remark."""
    # A Persian word is read again with the rhyme's vowel, so only an odd reading needs a remark.
    if vowel is None or not chances or chances[vowel] >= LANGUAGES[lang].rhyme.usual_vowel:
        return None, None
    if chances[vowel] < LANGUAGES[lang].rhyme.possible_vowel:
        return _OTHER_VOWEL, None
    message = phrase("this rhymes only if it is read with the vowel of the other rhyme words")
    return None, ("rhyme-reading", message)


def _with_vowel(ending: Ending, qafia: Qafia, vowel: int | None) -> str:
    """A Persian rhyme word with the marks that give it this vowel, if it was read with another."""
    settles = LANGUAGES[ending.lang].rhyme.settles_vowels
    if not settles or vowel is None or qafia.vowels[vowel] == max(qafia.vowels):
        return ""
    at, letters = qafia.vowel_at, ending.letters
    if VOWELLED >> ending.readings[at] & 1:
        mark = VOWEL_MARKS[vowel : vowel + 1]
    else:  # ī or ey, ū or ow: the letter before tells
        at, mark = at - 1, SUKUN if vowel == LONG_VOWEL else KASRA if letters[at] == "ی" else DAMMA
    start, end = next(span for span in pairwise((*ending.words, len(letters))) if at < span[1])
    return letters[start : at + 1] + mark + letters[at + 1 : end]
