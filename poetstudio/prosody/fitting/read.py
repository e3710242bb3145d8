"""From hemistichs as they were typed to lines that can be tried against meters."""

from collections.abc import Mapping, Sequence

import numpy as np

from poetstudio.prosody.fitting.either_line import EitherLine, Line
from poetstudio.prosody.fitting.scored_line import ScoredLine
from poetstudio.prosody.meters import catalogue
from poetstudio.prosody.reading.numerals import ways_to_say
from poetstudio.prosody.reading.own_words import as_chosen, as_corrected
from poetstudio.prosody.reading.pronouncer import Pronouncer
from poetstudio.prosody.reading.spelling import Word, spell
from poetstudio.script.scripts import script_of


def read_lines(
    texts: Sequence[str],
    pronouncer: Pronouncer,
    remembered: Mapping[str, str],
    placed: Mapping[str, Mapping[int, str]],
) -> list[Line]:
    """People's own readings are `remembered` by word, or `placed` by text and offset."""
    spelled = [text for text in texts if script_of(text) == "arabic"]
    lines: list[Line] = [*read_as_spelled(spelled, pronouncer, remembered, placed)]
    for text in set(texts).difference(spelled):
        script, finder = script_of(text), pronouncer.by_sound
        chosen = tuple(placed.get(text, {}).items())
        if found := finder and script and finder.lines(text, script, chosen):
            scored = _scored([(text, words) for _, words in found], pronouncer)
            lines.append(EitherLine(scored, [share for share, _ in found]))
    return lines


def read_as_spelled(
    texts: Sequence[str],
    pronouncer: Pronouncer,
    remembered: Mapping[str, str],
    placed: Mapping[str, Mapping[int, str]],
) -> list[ScoredLine]:
    """In the language's own script. Where digits may be words or labels, the meters choose."""
    lang, spelled = pronouncer.lang, []
    for text in texts:
        for numerals in ways_to_say(text, lang):
            words = spell(text, lang, numerals)
            if corrections := pronouncer.network.corrections:
                words = as_corrected(words, lang, corrections)
            if remembered or text in placed:
                words = [as_chosen(word, lang, remembered, placed.get(text, {})) for word in words]
            spelled.append((text, words))
    lines: dict[str, ScoredLine] = {}
    for line in _scored(spelled, pronouncer):
        if line.text not in lines or _likelihood(line) > 1e-7 + 10 * _likelihood(lines[line.text]):
            lines[line.text] = line
    return list(lines.values())


def _scored(spelled: Sequence[tuple[str, list[Word]]], pronouncer: Pronouncer) -> list[ScoredLine]:
    ways = [pronouncer.ways(words) for _, words in spelled]
    tables = [np.concatenate([each.table for each in line]) for line in ways]
    scores = pronouncer.network.read(tables) if tables else []
    return [
        ScoredLine(*line, own_ways, table, own_scores, pronouncer)
        for line, own_ways, table, own_scores in zip(spelled, ways, tables, scores, strict=True)
    ]


def _likelihood(line: ScoredLine) -> float:
    shares = [meter.share * (not meter.free) for meter in catalogue(line.lang)]
    return float(line.fits() @ shares) / sum(shares)
