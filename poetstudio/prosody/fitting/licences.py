"""The licences that a line takes, in words that a poet understands."""

from collections.abc import Iterator
from typing import NamedTuple

from poetstudio.prosody.fitting.scored_line import LinePath, ScoredLine
from poetstudio.prosody.fitting.spoken_line import SpokenWord, say
from poetstudio.prosody.languages import LANGUAGES
from poetstudio.prosody.reading.pronouncer import Way
from poetstudio.prosody.reading.spelling import Word
from poetstudio.prosody.scansion import Note, Syllable
from poetstudio.prosody.tuples import maker
from poetstudio.script.letters import Lang
from poetstudio.translation import Phrase, phrase, tr_noop


class Licence(NamedTuple):
    name: str
    meaning: str


LICENCES = {
    "first-foot": Licence(
        tr_noop("Long opening"),
        tr_noop("the foot opens with a long syllable in place of a short one"),
    ),
    "first-foot-short": Licence(
        tr_noop("Short opening"),
        tr_noop("the line opens with a short syllable in place of a long one"),
    ),
    "taskin": Licence(
        tr_noop("Taskin"), tr_noop("one long syllable stands for two short ones (taskin)")
    ),
    "rare-taskin": Licence(
        tr_noop("Rare taskin"),
        tr_noop("one long syllable stands for two short ones (taskin), which is rare here"),
    ),
    "qalb": Licence(tr_noop("Qalb"), tr_noop("a long and a short syllable change places (qalb)")),
    "rubai-swap": Licence(
        tr_noop("The rubai's qalb"),
        tr_noop("a long and a short syllable change places, as the rubai allows"),
    ),
    "caesura": Licence(
        tr_noop("Extra beat at the pause"),
        tr_noop("an extra short beat before the mid-line pause is not counted"),
    ),
    "extra-short": Licence(
        tr_noop("Extra beat at the end"),
        tr_noop("an extra short syllable at the end of the line is not counted"),
    ),
    "split": Licence(tr_noop("Split long"), tr_noop("two short syllables stand for one long one")),
    "syncopation": Licence(
        tr_noop("Syncopation"), tr_noop("short, long, short stands for two long syllables")
    ),
    "run-on": Licence(
        tr_noop("Run-on foot"), tr_noop("the line begins inside a foot that the line before began")
    ),
    "loose-opening": Licence(
        tr_noop("Loose opening"),
        tr_noop("the line begins inside a foot, though the line before does not lead into it"),
    ),
    "new-line": Licence(
        tr_noop("New metrical line"), tr_noop("the meter begins again here, within the line")
    ),
    "short-middle": Licence(
        tr_noop("Short middle line"), tr_noop("a mahiya's middle line lacks its first syllable")
    ),
    "light-overlong": Licence(
        tr_noop("Light overlong"), tr_noop("an overlong syllable is counted long, as in speech")
    ),
    "long-ezafe": Licence(tr_noop("Long ezafe"), tr_noop("the ezafe is counted long")),
    "long-and": Licence(tr_noop("Long “and”"), tr_noop("the “and” is counted long")),
    "long-final": Licence(
        tr_noop("Lengthened vowel"), tr_noop("a word's last short vowel is counted long")
    ),
    "shortened": Licence(tr_noop("Shortened vowel"), tr_noop("a long vowel is counted short")),
    "liaison": Licence(
        tr_noop("Liaison"), tr_noop("the vowel joins the consonant before it (liaison)")
    ),
    "fusion": Licence(tr_noop("Fused words"), tr_noop("two words are run together")),
    "dropped-ain": Licence(tr_noop("Dropped ع"), tr_noop("ع is dropped as if it were an alef")),
    "counted-n": Licence(
        tr_noop("Counted n"), tr_noop("n after a long vowel is counted, as in early verse")
    ),
    "unusual-reading": Licence(
        tr_noop("Unusual reading"),
        tr_noop("the line fits only if this word is read in an unusual way"),
    ),
}


_JOININGS = ("liaison", "fusion", "dropped-ain")


_MEANINGS = {kind: phrase(each.meaning) for kind, each in LICENCES.items()}
_note = maker(Note)


def licence(kind: str, start: int, end: int) -> Note:
    return _note((start, end, kind, _MEANINGS[kind], ""))


def reading_licences(
    line: ScoredLine, spoken: list[SpokenWord], syllables: tuple[Syllable, ...]
) -> list[Note]:
    """Where a word is not said as it would be alone. The last syllable is long anyway."""
    notes, is_song = [], line.register == "colloquial"
    for word, said in zip(line.words, spoken, strict=True):
        for at, kind in said.licences:
            if kind == "shortened" and is_song:
                continue  # there any vowel may be, and all are told alike
            start = word.start + word.letters[at].start
            if kind in _JOININGS or start < syllables[-1].start:
                notes.append(licence(kind, start, word.start + word.letters[at].end))
    if is_song:
        notes += _as_in_speech(syllables[:-1])
    if not LANGUAGES[line.lang].phonemes.nasal_vowels:
        for start, end, phonemes, cv, weight, _ in syllables:
            if weight == "-u" and cv == "cVc" and phonemes[-1] == "n":
                notes.append(licence("counted-n", start, end))
    return notes


def _as_in_speech(syllables: tuple[Syllable, ...]) -> Iterator[Note]:
    for start, end, phonemes, cv, weight, _ in syllables:
        if cv == "cV" and weight == "u":
            yield licence("shortened", start, end)
        elif weight == "-" and cv.endswith(("cc", "Vc")) and (cv, phonemes[-1]) != ("cVc", "n"):
            yield licence("light-overlong", start, end)


def word_notes(
    line: ScoredLine, path: LinePath, spoken: list[SpokenWord]
) -> tuple[list[Note], list[Note]]:
    """The licences of words that are read in a rare way, and the remarks on guessed ones."""
    licences, remarks = [], []
    for at, way in enumerate(path.ways):
        if way.kind == "usual" or (way.kind == "seldom" and line.calls_for(at, way)):
            continue
        word, ways, said = line.words[at], line.ways[at], spoken[at]
        if way.kind == "guess":
            reason = phrase("{} is not in the dictionary; {} is a guess", word.typed, said.sounds)
            remarks.append(Note(word.start, word.end, "guess", reason))
        elif way.kind in ("seldom", "rare", "second-guess"):
            reason = _why_rare(word, said, way, ways.ways[0], line.lang)
            licences.append(Note(word.start, word.end, "unusual-reading", reason))
    return licences, remarks


def _why_rare(word: Word, said: SpokenWord, way: Way, first: Way, lang: Lang) -> Phrase:
    """`first` is the word's commonest way."""
    usual = first.variants and say(word.said or word.typed, first.variants[0].said, lang).sounds
    if usual and way.kind == "second-guess" and first.kind != "rare":
        text = tr_noop("{} is not in the dictionary; the line scans if it is {}, and not {}")
        return phrase(text, word.typed, said.sounds, usual)
    if usual and first.kind == "usual" and usual.phonemes != said.phonemes:
        text = tr_noop("{} is read {} here, which is rare; it is usually {}")
        return phrase(text, word.typed, said.sounds, usual)
    return phrase("{} is read {} here, which is rare", word.typed, said.sounds)
