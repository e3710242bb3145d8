"""The one owner of the models, the dictionaries and a person's own words.

Importing this loads none of them.
"""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING
from zlib import crc32

from poetstudio import rules
from poetstudio.documents.pins import reading_fault
from poetstudio.script.languages import LANGS
from poetstudio.script.letters import Lang

if TYPE_CHECKING:
    from poetstudio.compose.composer import Composer
    from poetstudio.normalize.normalizer import Normalizer
    from poetstudio.prosody.reading.own_words import OwnWord
    from poetstudio.prosody.scanner import Scanner


class _PerThread(threading.local):
    """What one thread has been handed, and what that was made for."""

    generation = 0
    own_words: tuple[OwnWord | str, ...] = ()
    scanner: Scanner | None = None
    composer: Composer | None = None
    verse_model: Path | None = None
    normalizer: Normalizer | None = None


class Engine:
    """Hands out scanners, composers and normalizers that use the same models and words.

    Any thread may ask, and gets its own. Ask anew for each piece of work, and what you get has
    followed every change.
    """

    def __init__(self, own_words: Iterable[OwnWord | str] = ()) -> None:
        self._own_words = tuple(own_words)
        self._generation = 0  # counts the calls of `follow_models`
        self._loading = threading.Lock()
        self._threads = _PerThread()

    @property
    def own_words(self) -> tuple[OwnWord | str, ...]:
        return self._own_words

    def load_own_words(self, read: Callable[[], Iterable[OwnWord | str]]) -> None:
        """Threads read in turn, so that an older list never takes the place of a newer one."""
        with self._loading:
            self._own_words = tuple(read())

    def follow_models(self) -> None:
        """Takes up the models and dictionaries that are now in use."""
        self._generation += 1

    def scanner(self) -> Scanner:
        from poetstudio.prosody.scanner import Scanner

        own, words = self._this_thread(), self._own_words
        own.scanner = own.scanner or Scanner()
        if own.own_words != words:
            own.scanner.remember(_usable(words))
            own.own_words = words
        return own.scanner

    def composer(self, verse_model: Path | None = None) -> Composer:
        """`verse_model` takes the place of those in use."""
        from poetstudio.compose.composer import Composer

        scanner, own = self.scanner(), self._this_thread()
        if own.composer is None or own.verse_model != verse_model:
            composer = Composer(scanner)
            if verse_model:
                composer.use(verse_model)
            own.composer, own.verse_model = composer, verse_model
        own.composer.remembered = own.own_words
        return own.composer

    def normalizer(self) -> Normalizer:
        from poetstudio.normalize.normalizer import Normalizer

        own = self._this_thread()
        own.normalizer = own.normalizer or Normalizer()
        return own.normalizer

    def _this_thread(self) -> _PerThread:
        own, generation = self._threads, self._generation
        if own.generation != generation:
            own.generation, own.composer, own.normalizer = generation, None, None
            if own.scanner:
                own.scanner.follow_models()
        return own


def scanner_versions(scanner: Scanner | None = None) -> dict[Lang, str]:
    """Each changes with its language's network, its dictionary, and the rules.

    They are those of this scanner, or else of the models that are now in use.
    """
    from poetstudio.prosody.scanner import models_in_use

    models = scanner.models if scanner else models_in_use()
    return {lang: _version(lang, *filter(None, own)) for lang, own in models.items()}


@cache
def _version(lang: Lang, *models: Path) -> str:
    from importlib.metadata import version

    checksum = rules.checksum(lang)
    for path in models:
        checksum = crc32(path.read_bytes(), checksum)
    return f"poetstudio {version('poetstudio')} ({checksum:08x})"


def _usable(words: Iterable[OwnWord | str]) -> Iterator[OwnWord | str]:
    """A word for both languages may be sayable in only one, and must not stop the other."""
    for own in words:
        if isinstance(own, str):
            yield own
            continue
        for lang in LANGS:
            if own.lang in (None, lang) and not reading_fault(own.word, own.reading, lang):
                yield own._replace(lang=lang)
