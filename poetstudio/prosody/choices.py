"""A word's readings, as they are listed for a person to choose among."""

from typing import NamedTuple

from poetstudio.prosody.fitting.spoken_line import say
from poetstudio.prosody.reading.alignment import align
from poetstudio.prosody.reading.guessing import guess
from poetstudio.prosody.reading.pronouncer import Pronouncer
from poetstudio.prosody.reading.pronunciation import weights
from poetstudio.script.letters import bare, strip_vowels
from poetstudio.script.scripts import OTHER_SCRIPTS, script_of, scripts_of


class Choice(NamedTuple):
    phonemes: str
    pattern: str
    vowelled: str
    standing: str  # `usual`, `rare` or `guess`
    reading: str  # what to give an `OwnWord`, or `Scanner.read_as`, to have it


def choices(word: str, pronouncer: Pronouncer) -> list[Choice]:
    """The commonest first. The word's own marks make no difference."""
    lang, script = pronouncer.lang, script_of(word)
    if script in OTHER_SCRIPTS and script in scripts_of(lang) and (finder := pronouncer.by_sound):
        # It may be several of the dictionary's words. Its sounds say which.
        by_sounds: dict[str, Choice] = {}
        for own in (words[0] for _, words in finder.lines(word, script, ()) if len(words) == 1):
            ways = choices(own.marked.replace("ه", "ہ"), pronouncer)
            for way in sorted(ways, key=lambda way: way.phonemes != own.phonemes):
                by_sounds.setdefault(way.phonemes, way._replace(reading=way.phonemes))
        return list(by_sounds.values())
    letters = bare(word, lang)
    entry = pronouncer.entry(letters) if letters else None
    standings = {v.said: "rare" if v.rare else "usual" for v in entry.variants} if entry else {}
    if letters and not entry and (guessed := guess(letters, lang, pronouncer.network)):
        standings[guessed] = "guess"
    found: dict[tuple[str, str], Choice] = {}
    for said, standing in standings.items():
        spoken, pattern = say(strip_vowels(word), said, lang), weights(said.readings)
        sounds = said.phonemes(letters, lang)
        plainest = align(letters, spoken.phonemes, lang)[:1]
        clear = plainest and weights(plainest[0].readings) == pattern
        reading = spoken.phonemes if clear else f"{sounds} {pattern}"
        if pattern and (clear or align(letters, f"{sounds}={pattern}", lang)):
            choice = Choice(spoken.phonemes, pattern, spoken.diacritized, standing, reading)
            found.setdefault((spoken.phonemes, pattern), choice)
    return list(found.values())
