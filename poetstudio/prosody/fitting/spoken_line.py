"""From a reading of each letter to a line's vowelled text, phonemes and syllables."""

from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from poetstudio.prosody.fitting.scored_line import LinePath, ScoredLine
from poetstudio.prosody.languages import LANGUAGES
from poetstudio.prosody.letter_readings import DOUBLED, READINGS, VOWELLED, Role, Source
from poetstudio.prosody.reading.pronunciation import Pronunciation
from poetstudio.prosody.reading.spelling import VOWEL_MARKS, Word
from poetstudio.prosody.scansion import Ending, Sounds
from poetstudio.prosody.tuples import maker
from poetstudio.script import letters as script
from poetstudio.script.letters import Lang, Letter, bare, letters_of

_LONG_VOWELS = frozenset(("ā", "ī", "ū", "ai", "au"))
_MARK_OF = dict(zip("aiueo", VOWEL_MARKS + script.KASRA + script.DAMMA, strict=True))
_VOWEL_SIGNS = frozenset(VOWEL_MARKS + script.TANWIN + script.HAMZA)
_CONSONANT, _VOWELS = Role.CONSONANT, (Role.SHORT, Role.LONG)
_O = bytes((4,))  # as a quality

SpokenSyllable = tuple[int, int, str, str]  # start, end, phonemes and CV shape


class SpokenLine(NamedTuple):
    diacritized: str
    phonemes: str
    syllables: list[SpokenSyllable]
    words: list["SpokenWord"]
    ending: Ending


class _Said(NamedTuple):
    """One letter under one reading."""

    sounds: tuple[tuple[str, str, Role], ...]  # phoneme, its class in c, v and V, its role
    phonemes: str
    marks: str  # to write on it
    announced_by: str  # to write on the letter before


_W = _Said((("w", "c", Role.CONSONANT),), "w", "", "")


@cache
def _say(lang: Lang, char: str, reading: int, quality: int, first: bool, after_long: bool) -> _Said:
    body, tail = READINGS[reading]
    rules = LANGUAGES[lang].phonemes
    sounds, phonemes, announced_by = [], "", ""
    for phoneme, role, source in LANGUAGES[lang].sounds(char, reading, quality):
        vowel = role in (Role.SHORT, Role.LONG)
        written_long = source in (Source.OWN_VOWEL, Source.ALEF)
        kind = "V" if written_long else "v" if vowel else "c"
        if role is Role.UNCOUNTED or (rules.nasal_vowels and role is Role.NASAL) or not phoneme:
            kind = ""
        if rules.hiatus and phoneme == "ʔ":
            phoneme = "" if first or source is Source.EZAFE_GLIDE or char in "اآ" else "'"
        if source is Source.EZAFE:
            glide = phonemes.endswith("y") and (first or after_long or body != "consonant")
            glide &= body != "doubled"
            phonemes = phonemes[:-1] + "-y" if glide else phonemes.removesuffix("'") + "-"
        if (
            rules.diphthongs_are_vowels
            and source is Source.OWN_VOWEL
            and not body.startswith("onset")
        ):
            announced_by = {"ī": script.KASRA, "ū": script.DAMMA}.get(phoneme, "")
            announced_by = script.FATHA if phoneme in ("ai", "au") else announced_by
        sounds.append((phoneme, kind, role))
        phonemes += phoneme
    marks = script.TASHDID if DOUBLED >> reading & 1 else ""
    if VOWELLED >> reading & 1:
        marks += _MARK_OF[phonemes[-1]]
    elif tail == "tanwin":
        marks += script.FATHATAN
    elif READINGS[reading].ezafe and (char, body) != ("ے", "silent"):
        marks += script.HAMZA if char in "هة" and body != "consonant" else script.KASRA
    return _Said(tuple(sounds), phonemes, marks, announced_by)


class _Cut(NamedTuple):
    """A consonant, as a place where a syllable may begin."""

    phoneme: int
    cv: int
    start: int  # of its letter
    end: int
    end_before: int  # of the letter before; 0 at the start of a word


_cut = maker(_Cut)


class SpokenWord(NamedTuple):
    letters: str
    diacritized: str
    phonemes: str
    plain: str  # without the ezafe's hyphen
    cv: str
    onsets: tuple[_Cut | None, ...]  # for each vowel; None if the word before has its onset
    last_consonant: _Cut | None
    licences: tuple[tuple[int, str], ...]  # each kind, after its letter's place

    @property
    def sounds(self) -> Sounds:
        return Sounds(self.phonemes, self.diacritized.strip())


@lru_cache(maxsize=30_000)
def _say_word(typed: str, lang: Lang, readings: bytes, qualities: bytes) -> SpokenWord:
    letters = letters_of(typed, lang)
    writes_ow = not LANGUAGES[lang].phonemes.diphthongs_are_vowels
    added: dict[int, str] = {}  # marks, by where they go
    phonemes = plain = cv = ""
    onsets: list[_Cut | None] = []
    consonant, unmarked_end, end_before = None, 0, 0
    for at, (char, marks, start, end) in enumerate(letters):
        said = _say(lang, char, readings[at], qualities[at], not at, phonemes[-1:] in _LONG_VOWELS)
        if writes_ow and said.phonemes == "v" and _ends_ow(phonemes, letters[at + 1 :]):
            said = _W
        if said.announced_by and unmarked_end:
            added.setdefault(unmarked_end, said.announced_by)
        if new := _not_yet_typed(said.marks, marks) if marks else said.marks:
            added[end if marks else start + 1] = new
        phonemes += said.phonemes
        for phoneme, kind, role in said.sounds:
            if role is _CONSONANT:
                consonant = _cut((len(plain), len(cv), start, end, end_before))
            elif role in _VOWELS:
                onsets.append(consonant)
            plain, cv = plain + phoneme, cv + kind
        unmarked_end, end_before = 0 if marks else start + 1, end
    diacritized, chars = typed, bare(typed, lang)
    for at in sorted(added, reverse=True):
        diacritized = diacritized[:at] + added[at] + diacritized[at:]
    licences = _at_edges(chars, readings)
    return SpokenWord(chars, diacritized, phonemes, plain, cv, tuple(onsets), consonant, licences)


def _at_edges(letters: str, readings: bytes) -> tuple[tuple[int, str], ...]:
    """The licences that a word's first and last letters take, each with its place."""
    last, found = len(readings) - 1, []
    for at in {0, last}:
        char, (body, tail) = letters[at], READINGS[readings[at]]
        if tail == "ezafe-stretched":
            found.append((at, "long-ezafe"))
        elif tail == "short-stretched" or body == "stretching":
            found.append((at, "long-and" if letters == "و" else "long-final"))
        elif "shortened" in body and at == last:
            found.append((at, "shortened"))
        if not at and char in "اآأع" and body in ("silent", "long"):
            fused = (body, tail) == ("silent", "bare") and letters[1:2] == "س"
            found.append((at, "dropped-ain" if char == "ع" else "fusion" if fused else "liaison"))
    return tuple(found)


def _as_typed(spoken: SpokenWord, word: Word, lang: Lang, first: bool) -> SpokenWord:
    """What is not typed in the letters that are read takes no marks, and has its own offsets."""
    read = letters_of(word.said, lang)
    typed = {letter.start: own for letter, own in zip(read, word.letters, strict=True)}

    def moved(cut: _Cut) -> _Cut:
        start, end = typed[cut.start][2:]
        return cut._replace(start=start, end=end, end_before=start)

    *onsets, last = (cut and moved(cut) for cut in (*spoken.onsets, spoken.last_consonant))
    return spoken._replace(
        diacritized=word.typed * first, onsets=tuple(onsets), last_consonant=last
    )


def pronounce(line: ScoredLine, path: LinePath) -> SpokenLine:
    """Each syllable begins at the last consonant before its vowel, across words too."""
    text, lang, readings = line.text, line.lang, path.readings
    letters = diacritized = phonemes = plain = cv = ""
    words: list[SpokenWord] = []
    cuts: list[tuple[int, int, int, int, int]] = []  # as `_Cut`, but within the line
    carried, word_start, word_end = (0, 0, 0, 0, 0), 0, 0
    for word, first in zip(line.words, line.firsts, strict=True):
        at, typed, _, own_letters, marked, said, _, _, _ = word
        last, gap = first + len(own_letters), text[word_end:at]
        qualities = path.qualities[first:last]
        if marked == "و" and cv[-1:] in ("v", "V") and not gap.strip():
            qualities = _O  # "and" after a vowel
        spoken = _say_word(said or typed, lang, readings[first:last], qualities)
        if said:
            spoken = _as_typed(spoken, word, lang, first=at >= word_end)
        sounds, kinds = len(plain), len(cv)
        for cut in (*spoken.onsets, spoken.last_consonant):
            if cut:
                sound, kind, start, end, before = cut
                before = at + before if before else word_end
                carried = sounds + sound, kinds + kind, at + start, at + end, before
            cuts.append(carried)
        del cuts[-1]  # the last consonant begins a syllable only if the next word needs it
        # An ezafe that was typed after the space takes the space into its word.
        if first and (
            gap.strip(script.HALF_SPACES) or " " in text[max(word_end - 3, word_start) : word_end]
        ):
            phonemes += " "
        phonemes += spoken.phonemes
        diacritized += gap + spoken.diacritized
        letters += spoken.letters
        plain += spoken.plain
        cv += spoken.cv
        word_start, word_end = at, at + len(typed)
        words.append(spoken)
    cuts.append((len(plain), len(cv), 0, 0, word_end))
    # A letter that two syllables share, such as a doubled one, goes to the second.
    syllables = [
        (start, end if end > after[4] else after[4], plain[sound : after[0]], cv[kind : after[1]])
        for (sound, kind, start, end, _), after in pairwise(cuts)
    ]
    placed = tuple([(word.start, word.letters) for word in line.words])
    ending = Ending(text, lang, letters, line.firsts, placed, readings, path.vowels)
    return SpokenLine(diacritized + text[word_end:], phonemes, syllables, words, ending)


def _ends_ow(phonemes: str, rest: tuple[Letter, ...]) -> bool:
    return phonemes.endswith("o") and not (rest and rest[0].char in "اآوی")


def _not_yet_typed(marks: str, typed: str) -> str:
    has_vowel = not _VOWEL_SIGNS.isdisjoint(typed)
    return "".join(m for m in marks if m not in typed and not (has_vowel and m in _VOWEL_SIGNS))


def say(letters: str, said: Pronunciation, lang: Lang) -> SpokenWord:
    """A word by itself."""
    return _say_word(letters, lang, *said)
