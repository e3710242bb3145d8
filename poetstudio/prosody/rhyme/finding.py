"""The qafia and radif that a group of lines share, and the lines that fall short of them."""

from collections import Counter
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from poetstudio.prosody.languages import LANGUAGES
from poetstudio.prosody.letter_readings import VOWELLED
from poetstudio.prosody.reading.spelling import VOWEL_MARKS
from poetstudio.prosody.rhyme.letters import shared_length
from poetstudio.prosody.rhyme.matla import fixed_by_matla, vowels_before
from poetstudio.prosody.rhyme.qafia import LONG_VOWEL, Qafia, homophones, qafia_of
from poetstudio.prosody.rhyme.radif import SAMPLE, Trial, radifs, try_radif
from poetstudio.prosody.rhyme.weak import weak_rhymes
from poetstudio.prosody.scansion import Ending, Note, Span
from poetstudio.script.letters import DAMMA, KASRA, SUKUN, Lang
from poetstudio.translation import Phrase, phrase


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


@lru_cache(maxsize=5000)
def find_rhyme(endings: tuple[Ending, ...], by_ear: bool, matla: bool = False) -> Rhyme:
    """For two or more lines that ought to rhyme. Where none do, the first sets the rhyme.

    With `matla` the first two are a poem's opening couplet.
    """
    # A masnavi's couplet may rhyme a word with its homonym, but what a matla repeats is its radif.
    repeating = 1.0 if matla or len(endings) > 2 else 0.6

    def merit(trial: Trial) -> float:
        # A radif that rhyme words lead up to is likelier than one rhyme word used over and over.
        words = Counter(trial.qafias[at].word for at in trial.keeping)
        return len(trial.keeping) - repeating * (max(words.values(), default=1) - 1)

    trial = max((try_radif(endings, radif, by_ear) for radif in radifs(endings, by_ear)), key=merit)
    lengths, qafias, _, keeping = trial
    binds = matla and LANGUAGES[endings[0].lang].rhyme.matla_binds
    fixed = fixed_by_matla(endings, trial) if binds else None
    if fixed:
        keeping = [at for at in keeping if qafias[at].letters.endswith(fixed.letters)]
    model = keeping[0] if keeping else 0
    shared = (
        _shared([qafias[at].letters for at in keeping]) if len(keeping) > 1 else len(trial.core)
    )
    spans = [_spans(e, length or 0, shared) for e, length in zip(endings, lengths, strict=True)]
    qafia, radif = (endings[model].text[slice(*span)] if span else "" for span in spans[model])
    placed, rhyming = [], set(keeping)
    weak = weak_rhymes(endings[0].lang, {at: qafias[at] for at in keeping})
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
                chances = vowels_before(ending, length, fixed.letters)
                faults, remarks = _vowel_notes(ending.lang, chances, fixed.vowel, word)
            if at in weak:
                remarks += (Note(*word, *weak[at]),)
            vowelled = "" if faults or not own else _with_vowel(ending, qafias[at], vowel)
            placed.append(Placed(*spans[at], faults, remarks, vowelled))
    return Rhyme(qafia, radif, tuple(placed), len(keeping), with_radif)


def _shared(texts: list[str]) -> int:
    """The length of the ending that all have. It leaves each at least a letter."""
    return max(min(shared_length(*texts), min(map(len, texts)) - 1), 1)


@lru_cache(maxsize=20_000)
def _spans(ending: Ending, radif: int, qafia: int) -> tuple[Span, Span | None]:
    end = len(ending.letters) - radif
    return ending.span(max(end - qafia, 0), end), ending.span(end, end + radif) if radif else None


def _word_span(ending: Ending, radif: int, qafia: Qafia) -> Span:
    return _spans(ending, radif, len(qafia.word))[0]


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
    return max(
        range(LONG_VOWEL + 1),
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
