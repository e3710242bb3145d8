"""Pins: readings that a person has chosen for one place in a text, which stays as it is."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from poetstudio.errors import InputError
from poetstudio.script.edits import ChangedSpan, changed_span
from poetstudio.script.letters import Lang, bare, has_word, strip_vowels
from poetstudio.script.scripts import OTHER_SCRIPTS, WORDS, script_of
from poetstudio.translation import tr

if TYPE_CHECKING:
    from poetstudio.prosody.scanner import Scanner


_changed_span = lru_cache(maxsize=1)(changed_span)  # an edit is asked about for each of its pins


class Pin(NamedTuple):
    """While its word is being retyped, it spans what is left of the word, and does not hold."""

    start: int
    end: int
    letters: str  # the word's, bare
    reading: str

    @classmethod
    def on(cls, text: str, start: int, end: int, reading: str) -> "Pin":
        return cls(start, end, _letters(text[start:end]), reading)

    def moved(self, by: int) -> "Pin":
        return self._replace(start=self.start + by, end=self.end + by)


PinsByLine = Mapping[str, Sequence[Pin]]  # by the hemistich's text


def word_at(text: str, offset: int) -> tuple[int, int] | None:
    """The span of the word that has this offset, or that ends there."""
    spans = (word.span() for word in _written(text) if _letters(word[0]))
    return next(((start, end) for start, end in spans if start <= offset <= end), None)


def holding(pins: Iterable[Pin], text: str) -> list[Pin]:
    """Those whose word is there, each on exactly that word."""
    return [found[0] for pin in pins if (found := _on_words(pin, text))]


def carried(pins: Iterable[Pin], old: str, new: str) -> list[Pin]:
    """The pins as they lie in the edited text, but for those whose word is all gone."""
    edit = _changed_span(old, new)
    return [followed for pin in pins if (followed := _follow(pin, old, new, edit))]


def pasted(pins: Iterable[Pin], old: str, new: str) -> list[Pin]:
    """Lost pins, on their words if this edit has put those in whole, as a paste does."""
    start, _, end = _changed_span(old, new)
    return [
        found[0]
        for pin in pins
        if end - start >= len(pin.letters)
        and len(_words(new).get(pin.letters, ())) > len(_words(old).get(pin.letters, ()))
        and (found := _on_words(pin._replace(start=start, end=end), new))
    ]


def apply_pins(scanner: "Scanner", lines: Iterable[str], lang: Lang, pins: PinsByLine) -> None:
    """Has the scanner read these hemistichs with these pins, and with no others."""
    for text in lines:
        scanner.read_as(text, _readings(pins[text], text, lang) if text in pins else {})


def reading_fault(word: str, reading: str, lang: Lang) -> str:
    """Why the word cannot be read so. Empty if it can."""
    from poetstudio.prosody.reading.own_words import OwnWord, by_piece  # slow, for a window's start

    if script_of(word) in OTHER_SCRIPTS:
        is_word = any(rules.word.fullmatch(reading.strip()) for rules in OTHER_SCRIPTS.values())
        return "" if is_word else tr("Type one word as it sounds, in Devanagari or Roman letters.")
    if not reading.strip() or (has_word(reading) and reading == strip_vowels(word)):
        return tr("Add vowel marks to the word, or type its sounds in Latin letters.")
    try:
        by_piece(OwnWord(word, reading), lang)
    except InputError as error:
        return str(error)
    return ""


def _readings(pins: Iterable[Pin], text: str, lang: Lang) -> dict[int, str]:
    """A reading may be impossible in the language that its poem has been given since."""
    return {
        pin.start: pin.reading
        for pin in holding(pins, text)
        if _is_possible(text[pin.start : pin.end], pin.reading, lang)
    }


@lru_cache(maxsize=1000)
def _is_possible(word: str, reading: str, lang: Lang) -> bool:
    return not reading_fault(word, reading, lang)


def _follow(pin: Pin, old: str, new: str, edit: ChangedSpan) -> Pin | None:
    if pin.end < edit.start:
        return pin
    if pin.start > edit.old_end:
        return pin.moved(edit.growth)
    before = pin._replace(start=min(pin.start, edit.start), end=max(pin.end, edit.old_end))
    after = before._replace(end=before.end + edit.growth)
    if found := _on_words(after, new):
        if pin.start == edit.old_end:  # all that is new comes before it
            return found[-1]
        twins_before = sum(twin.start < pin.start for twin in _on_words(before, old))
        return found[min(twins_before, len(found) - 1)]
    partly_left = pin.start < edit.start or pin.end > edit.old_end
    return after if partly_left else None


def _on_words(pin: Pin, text: str) -> list[Pin]:
    """The pin on each word with its letters that its span touches."""
    return [
        pin._replace(start=start, end=end)
        for start, end in _words(text).get(pin.letters, ())
        if start <= pin.end and pin.start <= end
    ]


@lru_cache(maxsize=16)
def _words(text: str) -> dict[str, list[tuple[int, int]]]:
    spans: dict[str, list[tuple[int, int]]] = {}
    for word in _written(text):
        spans.setdefault(_letters(word[0]), []).append(word.span())
    return spans


def _letters(word: str) -> str:
    """Urdu's alphabet has all of Persian's, so a pin does not depend on its poem's language."""
    return word.casefold() if script_of(word) in OTHER_SCRIPTS else bare(word, "ur")


def _written(text: str) -> Iterator[re.Match[str]]:
    return WORDS[script_of(text) or "arabic"].finditer(text)
