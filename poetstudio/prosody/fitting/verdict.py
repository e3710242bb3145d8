"""The verdict on one line in a given meter, with all that explains it."""

from bisect import bisect
from collections.abc import Iterator
from operator import add

from poetstudio.prosody.fitting import automata, licences
from poetstudio.prosody.fitting.faults import faults
from poetstudio.prosody.fitting.measure import measured
from poetstudio.prosody.fitting.scored_line import LinePath, ScoredLine
from poetstudio.prosody.fitting.spoken_line import pronounce
from poetstudio.prosody.meters import Meter, strict_meter
from poetstudio.prosody.reading.product import NO_FLOOR
from poetstudio.prosody.scansion import Note, Scansion, Syllable, Verdict
from poetstudio.prosody.tuples import maker
from poetstudio.translation import phrase

_PLAINLY_SOUND = 0.03  # a chance that no fault can outweigh
_GOOD_BEGINNING = 1e-4
# These cost as much as a fault, but hold only at a word's start, or after the right line.
_CHECKED_APART, _BESIDE_THOSE = ("new-line", "run-on"), 0.05

_syllable = maker(Syllable)


def judge(line: ScoredLine, meter: Meter | None, may_be_unfinished: bool = False) -> Scansion:
    if meter is None:
        return _explain(line, line.as_prose(), None, "unmetered")
    chance, path = line.read(automata.exact(meter), 1e-4)
    with_fault, faulty_path = 0.0, None
    if chance < _PLAINLY_SOUND:
        chance, path = line.read(automata.exact(meter))
        with_fault, faulty_path = line.read(automata.faulty(meter), max(1e-3 * chance, 1e-9))
    if with_fault and path and any(edge.licence in _CHECKED_APART for _, edge in path.route.steps):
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
    if scansion.rare:
        return scansion._replace(verdict="strained")
    if chance < line.thresholds.doubtful * with_fault:
        taken = (*scansion.licences, _unusual_word(line, path))
        return scansion._replace(verdict="strained", licences=taken)
    return scansion


def judge_beginning(line: ScoredLine, meter: Meter) -> Scansion | None:
    """The line as `unfinished`, if it begins the meter well."""
    chance, path = line.read(automata.beginning(meter))
    return _explain(line, path, meter, "unfinished") if chance >= _GOOD_BEGINNING else None


def _begins_again_inside_a_word(line: ScoredLine, scansion: Scansion) -> bool:
    """An automaton sees only weights, and so cannot keep a new metrical line to a word's start."""
    starts = {word.start for word in line.words}
    return any(note.kind == "new-line" and note.start not in starts for note in scansion.licences)


def _unusual_word(line: ScoredLine, path: LinePath) -> Note:
    word = line.words[bisect(line.firsts, path.least_likely) - 1]
    return licences.licence("unusual-reading", word.start, word.end)


def _explain(
    line: ScoredLine, path: LinePath | None, meter: Meter | None, verdict: Verdict
) -> Scansion:
    if path is None:
        fault = Note(
            0, len(line.text), "unreadable", phrase("these letters and marks make no syllables")
        )
        return Scansion(line.text, line.lang, "unmetered", line.text, faults=(fault,))
    spoken, measure = pronounce(line, path), measured(path.route, meter)
    syllables = tuple(map(_syllable, map(add, spoken.syllables, measure.syllables)))
    rare_words, guesses = licences.word_notes(line, path, spoken.words)
    said = line.text, line.lang, verdict, spoken.diacritized, spoken.phonemes, syllables
    if meter is None:
        return Scansion(*said, remarks=tuple(guesses), ending=spoken.ending)
    taken = [
        licences.licence(kind, syllables[first].start, syllables[last].end)
        for kind, first, last in measure.licences
    ]
    taken += licences.reading_licences(line, spoken.words, syllables)
    found: tuple[Note, ...] = ()
    if verdict == "broken":
        found = tuple(faults(path.route, syllables, line.words, spoken.words))
    if measure.after_pause is not None:
        guesses += _straddling(line, syllables[measure.after_pause])
    return Scansion(
        *said,
        feet=measure.feet,
        remaining=measure.remaining if verdict == "unfinished" else (),
        meter=meter,
        licences=tuple(sorted(taken + rare_words)),
        faults=found,
        remarks=tuple(guesses),
        ending=spoken.ending,
        distance=measure.distance if found else 0,
    )


def _straddling(line: ScoredLine, second: Syllable) -> Iterator[Note]:
    """`second` is the syllable after the pause."""
    for word in line.words:
        if word.start < second.start and second.end <= word.end:
            reason = phrase("this word straddles the mid-line pause")
            yield Note(word.start, word.end, "straddle", reason)
