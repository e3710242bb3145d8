"""The scanner: vowels, syllables, meter and rhyme for lines and poems."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, MutableMapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from cachetools import LRUCache

from poetstudio import models
from poetstudio.prosody.choices import Choice, choices
from poetstudio.prosody.fitting import vote
from poetstudio.prosody.fitting.scored_line import ScoredLine, read_lines
from poetstudio.prosody.fitting.verdict import judge, judge_beginning
from poetstudio.prosody.fitting.vote import NO_METER, Ballot, Vote
from poetstudio.prosody.languages import LANGUAGES
from poetstudio.prosody.meter_names import named_meter
from poetstudio.prosody.meters import Meter, tag_meter
from poetstudio.prosody.reading.dictionary import Dictionary
from poetstudio.prosody.reading.lattice import Floats
from poetstudio.prosody.reading.network import LetterNetwork
from poetstudio.prosody.reading.own_words import OwnWord, by_word
from poetstudio.prosody.reading.pronouncer import Pronouncer
from poetstudio.prosody.rhyme import forms
from poetstudio.prosody.scansion import Note, PoemScansion, Scansion
from poetstudio.script.arguments import check_hemistichs, check_lang, check_text
from poetstudio.script.detect import detect_lang
from poetstudio.script.languages import LANGS
from poetstudio.script.letters import WORD, Lang, bare, has_word
from poetstudio.translation import phrase

MAX_LINE = 500  # characters
_VOTERS = 200  # a long poem's meter is decided by its first lines
_BATCH = 32
_LONGEST_BEGINNING = 40  # letters
_CLEAR = 0.95


class Models(NamedTuple):
    """The files that one language is read with."""

    network: Path
    dictionary: Path | None  # without one, the network may read a word in any way


def models_in_use() -> dict[Lang, Models]:
    return {
        lang: Models(
            models.in_use(f"scanner-{lang}.onnx"), models.in_use(f"dictionary-{lang}.marisa")
        )
        for lang in LANGUAGES
    }


class Scanner:
    """Remembers recent lines, so scanning a poem again costs only what changed.

    Use one from one thread at a time. `model_paths` and `dictionaries` replace the networks and
    the dictionaries in use, by language. `words` are as for `remember`.
    """

    def __init__(
        self,
        model_paths: Mapping[Lang, Path] | None = None,
        words: Iterable[OwnWord | str] = (),
        dictionaries: Mapping[Lang, Path | None] | None = None,
    ) -> None:
        self._networks, self._dictionaries = dict(model_paths or {}), dict(dictionaries or {})
        self._models = self._wanted_models()
        self._pronouncers: dict[Lang, Pronouncer] = {}
        self._placed: dict[str, Mapping[int, str]] = {}
        self._lines: LRUCache[tuple[str, Lang], ScoredLine] = LRUCache(2 * _VOTERS + _BATCH)
        self._ballots: LRUCache[tuple[str, Lang], Ballot] = LRUCache(4000)
        self._loners: LRUCache[tuple[str, Lang], Vote] = LRUCache(10_000)
        self._judged: LRUCache[tuple[str, Lang, Meter | None, bool], Scansion] = LRUCache(10_000)
        self._rereadings: LRUCache[tuple[str, Meter | None, str], Scansion] = LRUCache(1000)
        self.remember(words)

    def remember(self, words: Iterable[OwnWord | str]) -> None:
        """Read these words so wherever the text leaves them bare, and no others.

        A string is a word with vowel marks, and holds in both languages.
        """
        words = list(words)
        self._words = {lang: by_word(words, lang) for lang in LANGUAGES}
        self.forget()

    def read_as(self, text: str, readings: Mapping[int, str]) -> None:
        """In this hemistich, read the words at these offsets so, and no others."""
        if readings != self._placed.get(text, {}):
            self._placed.pop(text, None)
            self._placed |= {text: dict(readings)} if readings else {}
            for cache in self._caches:
                for key in [key for key in cache if key[0] == text]:
                    del cache[key]

    def readings_of(self, word: str, lang: Lang) -> list[Choice]:
        """The ways in which one word is said, the commonest first."""
        check_text(word)
        check_lang(lang, LANGS)
        return choices(word, self.pronouncer(lang))

    def follow_models(self) -> None:
        """Takes up the models that are now in use, if they are others."""
        if (wanted := self._wanted_models()) != self._models:
            self._models, self._pronouncers = wanted, {}
            self.forget()

    def pronouncer(self, lang: Lang) -> Pronouncer:
        if lang not in self._pronouncers:
            network, dictionary = self._models[lang]
            self._pronouncers[lang] = Pronouncer(
                lang, LetterNetwork(network, lang), Dictionary(dictionary) if dictionary else None
            )
        return self._pronouncers[lang]

    def _wanted_models(self) -> dict[Lang, Models]:
        return {
            lang: Models(
                self._networks.get(lang, network), self._dictionaries.get(lang, dictionary)
            )
            for lang, (network, dictionary) in models_in_use().items()
        }

    @property
    def _caches(self) -> tuple[MutableMapping[Any, Any], ...]:
        """Each one's keys begin with a line's text."""
        return self._lines, self._ballots, self._loners, self._judged, self._rereadings

    def forget(self) -> None:
        """Frees the memory in which recent lines are kept."""
        for cache in self._caches:
            cache.clear()

    def scan_line(self, text: str, lang: Lang | None = None, meter: str | None = None) -> Scansion:
        """One hemistich, judged alone and as finished."""
        check_text(text)
        return next(self.scan_lines([text], lang, meter))

    def scan_lines(
        self, texts: Sequence[str], lang: Lang | None = None, meter: str | None = None
    ) -> Iterator[Scansion]:
        """Each hemistich alone. Quicker than `scan_line` for many."""
        return self._scan_each(texts, _language(texts, lang), meter)

    def _scan_each(self, texts: Sequence[str], lang: Lang, meter: str | None) -> Iterator[Scansion]:
        for start in range(0, len(texts), _BATCH):
            batch = texts[start : start + _BATCH]
            self._read(batch, lang)
            for text in batch:
                yield self._scan(text, lang, self._vote([text], lang, meter, {}))

    def scan_poem(
        self,
        lines: Sequence[str],
        lang: Lang | None = None,
        meter: str | None = None,
        typing: int | None = None,
        by_ear: bool = False,
        finished: bool = False,
    ) -> PoemScansion:
        """Hemistichs that decide their meter together, unless `meter` names it.

        Line `typing` is being typed, so it may be unfinished, even in the middle of a word.
        Otherwise the last may be, unless the poem is `finished`. With `by_ear`, letters that sound
        alike rhyme.
        """
        lang = _language(lines, lang)
        beginning = {} if finished else {len(lines) - 1: vote.LAST_LINE}
        if typing is not None:
            beginning = {typing: vote.BEING_TYPED}
        tags = forms.tags(lines)
        voters = ["" if at in tags else text for at, text in enumerate(lines[:_VOTERS])]
        voted = self._vote(voters, lang, meter, beginning)
        if tags and (not voted.meter or voted.meter.free):
            tags, voted = set(), self._vote(lines[:_VOTERS], lang, meter, beginning)
        scansions: list[Scansion] = []
        for start in range(0, len(lines), _BATCH):
            batch = lines[start : start + _BATCH]
            new = [text for text in batch if (text, lang, voted.meter, False) not in self._judged]
            self._read(new, lang)
            for at, text in enumerate(batch, start):
                if at in tags:
                    scansion = self._scan_tag(text, lang, voted)
                elif voted.meter:
                    scansion = self._scan(text, lang, voted, at in beginning)
                else:
                    scansion = self._scan_loner(text, lang)
                scansions.append(
                    self._as_typed(scansion, len(lines) == 1 and not meter)
                    if at == typing
                    else scansion
                )
        poem = PoemScansion(lang, tuple(scansions), *voted)
        return forms.with_rhyme(poem, by_ear, tags, self._reread)

    def read_ahead(self, poems: Iterable[Sequence[str]], lang: Lang | None = None) -> None:
        """Reads the short ones of these poems in one go, which is quicker than one by one."""
        texts: dict[Lang, list[str]] = defaultdict(list)
        for lines in poems:
            if len(lines) < _BATCH / 2:
                texts[lang or detect_lang(lines)] += lines
        for own, lines in texts.items():
            for start in range(0, len(lines), _BATCH):
                self._read(lines[start : start + _BATCH], own)

    def judge_line(self, text: str, lang: Lang, meter: Meter | None) -> Scansion:
        """A hemistich that may be unfinished, in this meter; with None, read as prose."""
        return self._scan(text, lang, Vote(meter, 1.0), is_open=True)

    def find_meter(self, lines: Sequence[str], lang: Lang) -> Vote:
        """A finished poem's meter and the confidence in it, without the rest of its scansion."""
        return self._vote(lines[:_VOTERS], _language(lines, lang), None, {})

    def meter_fits(self, texts: Sequence[str], lang: Lang) -> Floats:
        """[text, meter of the catalogue]: the chance that the text is read in the meter."""
        rows = []
        for start in range(0, len(texts), _BATCH):
            self._read(batch := texts[start : start + _BATCH], lang)
            rows += [self._ballot(text, lang).fits for text in batch]
        return np.array(rows)

    def _read(self, texts: Sequence[str], lang: Lang) -> None:
        new = [
            t for t in dict.fromkeys(texts) if _scannable(t) and self._lines.get((t, lang)) is None
        ]
        if not new:
            return
        for line in read_lines(new, self.pronouncer(lang), self._words[lang], self._placed):
            self._lines[line.text, lang] = line

    def _line(self, text: str, lang: Lang) -> ScoredLine:
        if (text, lang) not in self._lines:
            self._read([text], lang)
        return self._lines[text, lang]

    def _ballot(self, text: str, lang: Lang) -> Ballot:
        if not _scannable(text):
            return vote.blank_ballot(lang)
        if (ballot := self._ballots.get((text, lang))) is None:
            line = self._line(text, lang)
            ballot = self._ballots[text, lang] = Ballot(line.fits(), line.letters)
        return ballot

    def _vote(
        self, texts: Sequence[str], lang: Lang, locked: str | None, beginning: Mapping[int, float]
    ) -> Vote:
        if locked:
            return Vote(named_meter(locked, lang), 1.0)
        places = [at for at, text in enumerate(texts) if _scannable(text)]
        if not places:
            return NO_METER
        self._read([texts[at] for at in places if (texts[at], lang) not in self._ballots], lang)
        return vote.decide(
            [self._ballot(texts[at], lang) for at in places],
            lang,
            self.pronouncer(lang).network.thresholds,
            lambda row: self._line(texts[places[row]], lang),
            [beginning.get(at, 0) for at in places],
        )

    def _scan(self, text: str, lang: Lang, voted: Vote, is_open: bool = False) -> Scansion:
        key = (text, lang, voted.meter, is_open)
        if (scansion := self._judged.get(key)) is None:
            if not _scannable(text):
                return _not_scanned(text, lang)
            scansion = judge(self._line(text, lang), voted.meter, is_open)
            others = vote.alternatives(self._ballot(text, lang), lang, voted.meter)
            scansion = self._judged[key] = scansion._replace(alternatives=others)
        if scansion.meter and scansion.confidence != voted.confidence:
            scansion = self._judged[key] = scansion._replace(confidence=voted.confidence)
        return scansion

    def _reread(self, scansion: Scansion, word: str) -> Scansion:
        """With the vowels of `word`, if that changes nothing but the sound."""
        text, lang, meter = scansion.text, scansion.lang, scansion.meter
        letters = bare(word, lang)
        if [bare(each, lang) for each in WORD.findall(text)].count(letters) != 1:
            return scansion  # its twin in the line may be another word
        if (other := self._rereadings.get((text, meter, word))) is None:
            words = {letters: word} | self._words[lang]
            (line,) = read_lines([text], self.pronouncer(lang), words, self._placed)
            other = self._rereadings[text, meter, word] = judge(line, meter)
        if (other.verdict, other.feet) != (scansion.verdict, scansion.feet):
            return scansion
        return scansion._replace(
            diacritized=other.diacritized, phonemes=other.phonemes, syllables=other.syllables
        )

    def _scan_tag(self, text: str, lang: Lang, voted: Vote) -> Scansion:
        """Poets cut a mostazad's tags in several ways, so one that does not fit is not broken."""
        assert voted.meter
        scansion = self._scan(text, lang, voted._replace(meter=tag_meter(voted.meter)))
        if scansion.sound:
            return scansion._replace(meter=voted.meter)
        return self._scan(text, lang, NO_METER)

    def _scan_loner(self, text: str, lang: Lang) -> Scansion:
        """A line among others that have no meter in common may have its own, if it is clear."""
        if (own := self._loners.get((text, lang))) is None:
            own = self._loners[text, lang] = self._vote([text], lang, None, {})
        scansion = self._scan(text, lang, own if own.confidence >= _CLEAR else NO_METER)
        return scansion if scansion.verdict == "fits" else self._scan(text, lang, NO_METER)

    def _as_typed(self, scansion: Scansion, sets_meter: bool) -> Scansion:
        """Half a word is not held against the line that is being typed, nor chooses its meter."""
        text, lang, meter = scansion.text, scansion.lang, scansion.meter
        if scansion.verdict == "unmetered" and scansion.syllables:
            short = self._line(text, lang).letters <= _LONGEST_BEGINNING
            return scansion._replace(verdict="unfinished") if short else scansion
        if scansion.verdict != "broken" or meter is None:
            return scansion
        cut = [match.start() for match in WORD.finditer(text)][-1]
        if not has_word(text[:cut]):
            return Scansion(
                text, lang, "unfinished", text, remaining=meter.foot_patterns, meter=meter,
                confidence=scansion.confidence,
            )  # fmt: skip
        placed = self._placed.get(text, {})
        self.read_as(text[:cut], {at: reading for at, reading in placed.items() if at < cut})
        before = self._line(text[:cut], lang)
        if sets_meter:
            meter = vote.likeliest_beginning(before) or meter
        if begun := judge_beginning(before, meter):
            diacritized = begun.diacritized + text[cut:]
            return begun._replace(
                text=text, diacritized=diacritized, confidence=scansion.confidence
            )
        return scansion


def _language(lines: Sequence[str], lang: Lang | None) -> Lang:
    check_hemistichs(lines)
    check_lang(lang)
    return lang or detect_lang(lines)


def _scannable(text: str) -> bool:
    return len(text) <= MAX_LINE and has_word(text)


def _not_scanned(text: str, lang: Lang) -> Scansion:
    fault = Note(0, len(text), "no-words", phrase("there are no Persian or Urdu words to scan"))
    if len(text) > MAX_LINE:
        message = phrase("a line of over {} characters is not scanned", MAX_LINE)
        fault = Note(0, len(text), "too-long", message)
    return Scansion(text, lang, "unmetered", text, faults=(fault,))
