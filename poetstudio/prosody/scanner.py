"""The scanner: vowels, syllables, meter and rhyme for lines and poems."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from poetstudio import models
from poetstudio.prosody.choices import Choice, choices
from poetstudio.prosody.fitting import automata
from poetstudio.prosody.fitting.vote import Vote
from poetstudio.prosody.languages import LANGUAGES
from poetstudio.prosody.line_scanner import BATCH, VOTERS, LineScanner
from poetstudio.prosody.meters import Meter
from poetstudio.prosody.poem_scanning import scan_poem
from poetstudio.prosody.reading.colloquial import ColloquialPronouncer
from poetstudio.prosody.reading.dictionary import Dictionary
from poetstudio.prosody.reading.lattice import Floats
from poetstudio.prosody.reading.network import LetterNetwork
from poetstudio.prosody.reading.own_words import OwnWord, by_word
from poetstudio.prosody.reading.pronouncer import Pronouncer
from poetstudio.prosody.scansion import PoemScansion, Scansion
from poetstudio.script.arguments import check_hemistichs, check_lang, check_text
from poetstudio.script.detect import detect_lang
from poetstudio.script.languages import LANGS
from poetstudio.script.letters import Lang
from poetstudio.script.registers import REGISTERS, Register, register_of

_FAINT = 1e-8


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
        self.models = self._wanted_models()
        self._pronouncers: dict[tuple[Lang, Register], Pronouncer] = {}
        self._line_scanners: dict[tuple[Lang, Register], LineScanner] = {}
        self._placed: dict[str, Mapping[int, str]] = {}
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
            for scanner in self._line_scanners.values():
                scanner.forget(text)

    def readings_of(self, word: str, lang: Lang) -> list[Choice]:
        """The ways in which one word is said, the commonest first."""
        check_text(word)
        check_lang(lang, LANGS)
        return choices(word, self.pronouncer(lang))

    def follow_models(self) -> None:
        """Takes up the models that are now in use, if they are others."""
        if (wanted := self._wanted_models()) != self.models:
            self.models, self._pronouncers = wanted, {}
            self.forget()

    def pronouncer(self, lang: Lang, register: Register = "literary") -> Pronouncer:
        if (lang, register) not in self._pronouncers:
            self._pronouncers[lang, register] = self._load(lang, register)
        return self._pronouncers[lang, register]

    def _load(self, lang: Lang, register: Register) -> Pronouncer:
        if register == "colloquial":
            literary = self.pronouncer(lang)
            return ColloquialPronouncer(lang, literary.network, literary.dictionary)
        network, dictionary = self.models[lang]
        return Pronouncer(
            lang, LetterNetwork(network, lang), Dictionary(dictionary) if dictionary else None
        )

    def _wanted_models(self) -> dict[Lang, Models]:
        return {
            lang: Models(
                self._networks.get(lang, network), self._dictionaries.get(lang, dictionary)
            )
            for lang, (network, dictionary) in models_in_use().items()
        }

    def forget(self) -> None:
        """Frees the memory in which recent lines are kept."""
        self._line_scanners.clear()

    def scan_line(
        self,
        text: str,
        lang: Lang | None = None,
        meter: str | None = None,
        register: Register | None = None,
    ) -> Scansion:
        """One hemistich, judged alone and as finished."""
        check_text(text)
        return next(self.scan_lines([text], lang, meter, register))

    def scan_lines(
        self,
        texts: Sequence[str],
        lang: Lang | None = None,
        meter: str | None = None,
        register: Register | None = None,
    ) -> Iterator[Scansion]:
        """Each hemistich alone. Quicker than `scan_line` for many."""
        return _scan_each(self._for(texts, lang, register), texts, meter)

    def scan_poem(
        self,
        lines: Sequence[str],
        lang: Lang | None = None,
        meter: str | None = None,
        typing: int | None = None,
        by_ear: bool = False,
        finished: bool = False,
        register: Register | None = None,
    ) -> PoemScansion:
        """Hemistichs that decide their meter together, unless `meter` names it.

        Line `typing` is being typed, so it may be unfinished, even in the middle of a word.
        Otherwise the last may be, unless the poem is `finished`. With `by_ear`, letters that sound
        alike rhyme. Unless `register` is `literary` or `colloquial`, the words tell which.
        """
        return scan_poem(self._for(lines, lang, register), lines, meter, typing, by_ear, finished)

    def read_ahead(self, poems: Iterable[Sequence[str]], lang: Lang | None = None) -> None:
        """Reads the short ones of these poems in one go, which is quicker than one by one."""
        texts: dict[LineScanner, list[str]] = defaultdict(list)
        for lines in poems:
            if len(lines) < BATCH / 2:
                texts[self._for(lines, lang)] += lines
        for scanner, lines in texts.items():
            for start in range(0, len(lines), BATCH):
                scanner.read(lines[start : start + BATCH])

    def judge_line(
        self, text: str, lang: Lang, meter: Meter | None, register: Register = "literary"
    ) -> Scansion:
        """A hemistich that may be unfinished, in this meter; with None, read as prose."""
        return self._line_scanner(lang, register).scan(text, Vote(meter, 1.0), is_open=True)

    def find_meter(self, lines: Sequence[str], lang: Lang) -> Vote:
        """A finished poem's meter in the catalogue, without the rest of its scansion."""
        return self._for(lines, lang).vote(lines[:VOTERS], None, {})

    def meter_fits(self, texts: Sequence[str], lang: Lang, free: bool = True) -> Floats:
        """[text, meter of the catalogue]: the chance that the text is read in the meter.

        It is quicker without the `free` meters, which then have none.
        """
        scanner = self._line_scanner(lang, register_of(texts, lang))
        return np.array(
            [
                scanner.ballot(text).fits + (scanner.free_fits(text) if free else 0)
                for text in _read(scanner, texts)
            ]
        )

    def chances(
        self, texts: Sequence[str], meter: Meter, register: Register = "literary"
    ) -> Floats:
        """For each text, the chance that it is read in this meter."""
        scanner, automaton = self._line_scanner(meter.lang, register), automata.exact(meter)
        return np.array(
            [
                scanner.line(text).chance(automaton, _FAINT) if scanner.scannable(text) else 0.0
                for text in _read(scanner, texts)
            ]
        )

    def _for(
        self, lines: Sequence[str], lang: Lang | None, register: Register | None = None
    ) -> LineScanner:
        check_hemistichs(lines)
        check_lang(lang)
        check_lang(register, (None, *REGISTERS))
        lang = lang or detect_lang(lines)
        return self._line_scanner(lang, register_of(lines, lang, register))

    def _line_scanner(self, lang: Lang, register: Register) -> LineScanner:
        if (lang, register) not in self._line_scanners:
            self._line_scanners[lang, register] = LineScanner(
                self.pronouncer(lang, register), self._words[lang], self._placed
            )
        return self._line_scanners[lang, register]


def _read(scanner: LineScanner, texts: Sequence[str]) -> Iterator[str]:
    """The texts, each read with others of its batch before it is given."""
    for start in range(0, len(texts), BATCH):
        scanner.read(batch := texts[start : start + BATCH])
        yield from batch


def _scan_each(scanner: LineScanner, texts: Sequence[str], meter: str | None) -> Iterator[Scansion]:
    for text in _read(scanner, texts):
        yield scanner.scan(text, scanner.vote([text], meter, {}))
