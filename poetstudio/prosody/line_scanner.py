"""Reads and judges the hemistichs of one language and register, and remembers recent ones."""

from collections.abc import Mapping, Sequence
from typing import Any

from lru import LRU

from poetstudio.prosody.fitting import vote
from poetstudio.prosody.fitting.either_line import Line
from poetstudio.prosody.fitting.read import read_lines
from poetstudio.prosody.fitting.unread import with_unread_words
from poetstudio.prosody.fitting.verdict import judge, judge_beginning
from poetstudio.prosody.fitting.vote import NO_METER, Ballot, Vote
from poetstudio.prosody.meter_names import named_meter
from poetstudio.prosody.meters import Meter
from poetstudio.prosody.reading.lattice import Floats
from poetstudio.prosody.reading.pronouncer import Pronouncer
from poetstudio.prosody.scansion import Note, Scansion
from poetstudio.script.letters import WORD, Lang, bare
from poetstudio.script.scripts import can_be_read, script_of, word_starts
from poetstudio.translation import phrase

MAX_LINE = 500  # characters
VOTERS = 200  # a long poem's meter is decided by its first lines
BATCH = 32
_LONGEST_BEGINNING = 40  # letters
_CLEAR = 0.95


class LineScanner:
    """`words` are people's own readings by word, and `placed` those by text and offset."""

    def __init__(
        self,
        pronouncer: Pronouncer,
        words: Mapping[str, str],
        placed: Mapping[str, Mapping[int, str]],
    ) -> None:
        self.lang, self.register = pronouncer.lang, pronouncer.register
        self._pronouncer, self._words, self._placed = pronouncer, words, placed
        self._lines: LRU[str, Line] = LRU(2 * VOTERS + BATCH)
        self._ballots: LRU[str, Ballot] = LRU(4000)
        self._free_fits: LRU[str, Floats] = LRU(4000)
        self._loners: LRU[str, Vote] = LRU(10_000)
        self._judged: LRU[tuple[str, Meter | None, bool], Scansion] = LRU(10_000)
        self._rereadings: LRU[tuple[str, Meter | None, str], Scansion] = LRU(1000)

    def forget(self, text: str) -> None:
        for by_text in (self._lines, self._ballots, self._free_fits, self._loners):
            by_text.pop(text, None)
        caches: tuple[LRU[Any, Scansion], ...] = (self._judged, self._rereadings)
        for cache in caches:
            keys = cache.keys()
            for key in [key for key in keys if key[0] == text]:
                del cache[key]

    def scannable(self, text: str) -> bool:
        if text in self._lines:
            return True
        if len(text) > MAX_LINE or not can_be_read(text, self.lang):
            return False
        script, finder = script_of(text), self._pronouncer.by_sound
        return script == "arabic" or bool(finder and script and finder.lines(text, script, ()))

    def read(self, texts: Sequence[str]) -> None:
        """Several at once are read sooner than one by one."""
        new = [t for t in dict.fromkeys(texts) if self._lines.get(t) is None and self.scannable(t)]
        for line in read_lines(new, self._pronouncer, self._words, self._placed) if new else ():
            self._lines[line.text] = line

    def read_for(self, texts: Sequence[str], meter: Meter | None) -> None:
        """Reads those that have not been judged in this meter."""
        if new := [text for text in texts if (text, meter, False) not in self._judged]:
            self.read(new)

    def line(self, text: str) -> Line:
        if text not in self._lines:
            self.read([text])
        return self._lines[text]

    def ballot(self, text: str) -> Ballot:
        if (ballot := self._ballots.get(text)) is None:
            if not self.scannable(text):
                return vote.blank_ballot(self.lang)
            line = self.line(text)
            ballot = self._ballots[text] = Ballot(line.fits(), line.letters)
        return ballot

    def free_fits(self, text: str) -> Floats:
        if (fits := self._free_fits.get(text)) is None:
            if not self.scannable(text):
                return vote.blank_ballot(self.lang).fits
            fits = self._free_fits[text] = self.line(text).free_fits()
        return fits

    def vote(
        self, texts: Sequence[str], locked: str | None, beginning: Mapping[int, float]
    ) -> Vote:
        """`beginning` weighs lines, by their place, as ones that are not finished."""
        if locked:
            return Vote(named_meter(locked, self.lang), 1.0)
        places = [at for at, text in enumerate(texts) if self.scannable(text)]
        if not places:
            return NO_METER
        self.read([texts[at] for at in places if texts[at] not in self._ballots])
        return vote.decide(
            [self.ballot(texts[at]) for at in places],
            self.lang,
            self._pronouncer.thresholds,
            lambda row: self.line(texts[places[row]]),
            lambda row: self.free_fits(texts[places[row]]),
            [beginning.get(at, 0) for at in places],
        )

    def scan(self, text: str, voted: Vote, is_open: bool = False) -> Scansion:
        key = (text, voted.meter, is_open)
        if (scansion := self._judged.get(key)) is None:
            if not self.scannable(text):
                return not_scanned(text, self.lang)
            line = self.line(text).in_meter(voted.meter)
            scansion = with_unread_words(judge(line, voted.meter, is_open), line.words)
            others = vote.alternatives(self.ballot(text), self.lang, voted.meter)
            confidence = voted.confidence if scansion.meter else 0.0
            scansion = scansion._replace(alternatives=others, confidence=confidence)
            self._judged[key] = scansion
        if scansion.meter and scansion.confidence != voted.confidence:
            scansion = self._judged[key] = scansion._replace(confidence=voted.confidence)
        return scansion

    def scan_loner(self, text: str) -> Scansion:
        """A line among others that have no meter in common may have its own, if it is clear."""
        if (own := self._loners.get(text)) is None:
            own = self._loners[text] = self.vote([text], None, {})
        scansion = self.scan(text, own if own.confidence >= _CLEAR else NO_METER)
        return scansion if scansion.verdict == "fits" else self.scan(text, NO_METER)

    def reread(self, scansion: Scansion, word: str) -> Scansion:
        """With the vowels of `word`, if that changes nothing but the sound."""
        text, lang, meter = scansion.text, scansion.lang, scansion.meter
        letters = bare(word, lang)
        if [bare(each, lang) for each in WORD.findall(text)].count(letters) != 1:
            return scansion  # its twin in the line may be another word
        if (other := self._rereadings.get((text, meter, word))) is None:
            words = {letters: word, **self._words}
            (line,) = read_lines([text], self._pronouncer, words, self._placed)
            other = self._rereadings[text, meter, word] = judge(line.in_meter(meter), meter)
        if (other.verdict, other.feet) != (scansion.verdict, scansion.feet):
            return scansion
        return scansion._replace(
            diacritized=other.diacritized, phonemes=other.phonemes, syllables=other.syllables
        )

    def as_typed(self, scansion: Scansion, sets_meter: bool) -> Scansion:
        """Half a word is not held against the line that is being typed, nor chooses its meter."""
        text, lang, meter = scansion.text, scansion.lang, scansion.meter
        if scansion.verdict == "unmetered" and scansion.syllables:
            short = self.line(text).letters <= _LONGEST_BEGINNING
            return scansion._replace(verdict="unfinished") if short else scansion
        if scansion.verdict != "broken" or meter is None:
            return scansion
        cut = word_starts(text)[-1]
        if not self.scannable(whole_words := text[:cut]):
            return Scansion(
                text, lang, "unfinished", text, remaining=meter.foot_patterns, meter=meter,
                confidence=scansion.confidence,
            )  # fmt: skip
        if placed := {at: own for at, own in self._placed.get(text, {}).items() if at < cut}:
            (before,) = read_lines(
                [whole_words], self._pronouncer, self._words, {whole_words: placed}
            )
        else:
            before = self.line(whole_words)
        if sets_meter:
            meter = vote.likeliest_beginning(before) or meter
        if begun := judge_beginning(before.in_meter(meter), meter):
            diacritized = begun.diacritized + text[cut:]
            return begun._replace(
                text=text, diacritized=diacritized, confidence=scansion.confidence
            )
        return scansion


def not_scanned(text: str, lang: Lang) -> Scansion:
    fault = Note(0, len(text), "no-words", phrase("there are no Persian or Urdu words to scan"))
    if len(text) > MAX_LINE:
        message = phrase("a line of over {} characters is not scanned", MAX_LINE)
        fault = Note(0, len(text), "too-long", message)
    return Scansion(text, lang, "unmetered", text, faults=(fault,))
