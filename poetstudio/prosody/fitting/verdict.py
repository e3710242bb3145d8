"""The verdict on one line in a given meter, with all that explains it."""

from collections.abc import Iterator
from functools import cache

from poetstudio.prosody.fitting import automata, licences
from poetstudio.prosody.fitting.faults import faults
from poetstudio.prosody.fitting.licences import Beat
from poetstudio.prosody.fitting.scored_line import LinePath, ScoredLine
from poetstudio.prosody.fitting.spoken_line import SpokenSyllable, pronounce
from poetstudio.prosody.languages import LANGUAGES
from poetstudio.prosody.meters import Meter, foot_name, strict_meter
from poetstudio.prosody.reading.lattice import ANY_SHORT, END, TAIL
from poetstudio.prosody.reading.product import NO_FLOOR
from poetstudio.prosody.scansion import Foot, Note, Scansion, Syllable, Verdict
from poetstudio.translation import phrase

_PLAINLY_SOUND = 0.03  # a chance that no fault can outweigh
_GOOD_BEGINNING = 1e-4
# These cost as much as a fault, but hold only at a word's start, or after the right line.
_CHECKED_APART, _BESIDE_THOSE = ("new-line", "run-on"), 0.05


def judge(line: ScoredLine, meter: Meter | None, may_be_unfinished: bool = False) -> Scansion:
    if meter is None:
        return _explain(line, line.as_prose(), None, "unmetered")
    chance, path = line.read(automata.exact(meter), 1e-4)
    with_fault, faulty_path = 0.0, None
    if chance < _PLAINLY_SOUND:
        chance, path = line.read(automata.exact(meter))
        with_fault, faulty_path = line.read(automata.faulty(meter), max(1e-3 * chance, 1e-9))
    if path and any(edge.licence in _CHECKED_APART for _, edge in path.steps):
        with_fault *= _BESIDE_THOSE
    if path is None or chance < line.thresholds.sound * with_fault:
        if may_be_unfinished and (begun := judge_beginning(line, meter)):
            return begun
        # The deeper search is for lines so far from the meter that they need many edits.
        faulty_path = faulty_path or line.read(automata.faulty(meter), NO_FLOOR)[1]
        return _explain(line, faulty_path, meter, "broken")
    scansion = _explain(line, path, meter, "fits")
    if meter.free and _begins_again_inside_a_word(line, scansion):
        return judge(line, strict_meter(meter), may_be_unfinished)._replace(meter=meter)
    if chance < line.thresholds.doubtful * with_fault and not scansion.rare:
        scansion = scansion._replace(licences=(*scansion.licences, _unusual_word(line, path)))
    return scansion._replace(verdict="strained") if scansion.rare else scansion


def judge_beginning(line: ScoredLine, meter: Meter) -> Scansion | None:
    """The line as `unfinished`, if it begins the meter well."""
    chance, path = line.read(automata.beginning(meter))
    return _explain(line, path, meter, "unfinished") if chance >= _GOOD_BEGINNING else None


def _begins_again_inside_a_word(line: ScoredLine, scansion: Scansion) -> bool:
    """An automaton sees only weights, and so cannot keep a new metrical line to a word's start."""
    starts = {word.start for word in line.words}
    return any(note.kind == "new-line" and note.start not in starts for note in scansion.licences)


def _unusual_word(line: ScoredLine, path: LinePath) -> Note:
    letter = path.least_likely
    for word in line.words:
        letter -= len(word.letters)
        if letter < 0:
            break
    return licences.licence("unusual-reading", word.start, word.start + len(word.typed))


@cache
def _foot_at(meter: Meter) -> list[int]:
    return [index for index, foot in enumerate(meter.foot_patterns) for _ in foot]


def _explain(
    line: ScoredLine, path: LinePath | None, meter: Meter | None, verdict: Verdict
) -> Scansion:
    if path is None:
        fault = Note(
            0, len(line.text), "unreadable", phrase("these letters and marks make no syllables")
        )
        return Scansion(line.text, line.lang, "unmetered", line.text, faults=(fault,))
    spoken = pronounce(line, path)
    syllables, feet = _weigh(spoken.syllables, path, meter)
    rare_words, guesses = licences.word_notes(line, path, spoken.words)
    scansion = Scansion(
        line.text,
        line.lang,
        verdict,
        spoken.diacritized,
        spoken.phonemes,
        syllables,
        remarks=tuple(guesses),
        ending=spoken.ending,
    )
    if meter is None:
        return scansion
    word_of = [at for at, word in enumerate(spoken.words) for _ in word.onsets]
    beats, at = [], -1
    for symbol, edge in path.steps:
        at += symbol != TAIL
        beats.append(Beat(syllables[at], symbol, edge, word_of[at]))
    taken = (
        *licences.metrical_licences(beats),
        *licences.reading_licences(line, path, syllables),
        *rare_words,
    )
    unfinished = verdict == "unfinished"
    found = faults(beats, path.unfilled, line.words, spoken.words) if verdict == "broken" else ()
    return scansion._replace(
        meter=meter,
        feet=feet,
        remaining=_by_foot(meter, path.unfilled) if unfinished else (),
        licences=tuple(sorted(taken)),
        faults=tuple(found),
        distance=_distance(path) if found else 0,
        remarks=(*guesses, *_straddling(line, meter, beats)),
    )


def _distance(path: LinePath) -> int:
    changes = (len(edge.skipped) or 1 for _, edge in path.steps if edge.fault)
    return sum(changes) + len(path.unfilled)


def _weigh(
    spoken: list[SpokenSyllable], path: LinePath, meter: Meter | None
) -> tuple[tuple[Syllable, ...], tuple[Foot, ...]]:
    weights: list[str] = []
    places: list[tuple[int, ...]] = []
    filled: list[tuple[int, str]] = []  # each foot's place in the meter, and its beats
    position = 0
    for symbol, edge in path.steps:
        marks = "u" if symbol & ANY_SHORT else "-"
        if meter and symbol & END and not edge.fault:
            marks = edge.counts or "u"
        elif meter and symbol == TAIL and not (edge.counts or edge.fault):
            continue  # before a caesura
        if symbol != TAIL:
            weights.append("")
            places.append(())
        weights[-1] += marks
        for offset, mark in enumerate(marks if meter else ""):
            assert meter
            foot = _foot_at(meter)[edge.position + offset]
            again = edge.position < position or edge.licence == "new-line"
            if not filled or foot != filled[-1][0] or again:
                filled.append((foot, ""))
            filled[-1], position = (foot, filled[-1][1] + mark), edge.position
            places[-1] += (len(filled) - 1,)
    syllables = tuple(
        Syllable(*syllable, weight, place)
        for syllable, weight, place in zip(spoken, weights, places, strict=True)
    )
    if meter is None:
        return syllables, ()
    sound = not any(edge.fault for _, edge in path.steps)
    whole = not path.unfilled
    return syllables, tuple(
        Foot(
            foot_name(meter, foot, beats if sound and (whole or at + 1 < len(filled)) else ""),
            beats,
        )
        for at, (foot, beats) in enumerate(filled)
    )


def _by_foot(meter: Meter, unfilled: str) -> tuple[str, ...]:
    remaining, start, position = [], 0, len(meter.pattern) - len(unfilled)
    for foot in meter.foot_patterns:
        remaining.append(foot[max(position - start, 0) :])
        start += len(foot)
    return tuple(filter(None, remaining))


def _straddling(line: ScoredLine, meter: Meter, beats: list[Beat]) -> Iterator[Note]:
    if not LANGUAGES[line.lang].meter.word_ends_at_caesura or "caesura" not in meter.rules:
        return
    middle = len(meter.pattern) // 2
    second = next((beat.syllable for beat in beats if beat.edge.position == middle), None)
    for word in line.words if second else ():
        assert second
        end = word.start + len(word.typed)
        if word.start < second.start and second.end <= end:
            yield Note(
                word.start, end, "straddle", phrase("this word straddles the mid-line pause")
            )
