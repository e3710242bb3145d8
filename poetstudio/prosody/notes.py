"""Licences and faults, in words that a poet understands."""

from collections.abc import Iterator
from typing import NamedTuple

from poetstudio.prosody.automata import Edge
from poetstudio.prosody.lattice import TAIL
from poetstudio.prosody.line import Line, Path
from poetstudio.prosody.readings import READINGS
from poetstudio.prosody.scansion import Note, Syllable

LICENCES = {
    "first-foot": "the foot opens with a long syllable in place of a short one",
    "first-foot-short": "the line opens with a short syllable in place of a long one",
    "taskin": "one long syllable stands for two short ones (taskin)",
    "rare-taskin": "one long syllable stands for two short ones (taskin), which is rare here",
    "qalb": "a long and a short syllable change places (qalb)",
    "rubai-swap": "a long and a short syllable change places, as the rubai allows",
    "caesura": "an extra short beat before the mid-line pause is not counted",
    "extra-short": "an extra short syllable at the end of the line is not counted",
    "split": "two short syllables stand for one long one",
    "syncopation": "short, long, short stands for two long syllables",
    "run-on": "the line begins inside a foot that the line before began",
    "long-ezafe": "the ezafe is counted long",
    "long-and": "the “and” is counted long",
    "long-final": "a word's last short vowel is counted long",
    "shortened": "a long vowel is counted short",
    "liaison": "the vowel joins the consonant before it (liaison)",
    "fusion": "two words are run together",
    "dropped-ain": "ع is dropped as if it were an alef",
    "counted-n": "n after a long vowel is counted, as in early verse",
    "unusual-reading": "the line fits only if this word is read in an unusual way",
}
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


class Beat(NamedTuple):
    """One symbol of a line, with its syllable and the edge that took it."""

    syllable: Syllable
    symbol: int
    edge: Edge


def licence(kind: str, start: int, end: int) -> Note:
    return Note(start, end, kind, LICENCES[kind])


def metrical_licences(beats: list[Beat]) -> Iterator[Note]:
    for at, (syllable, _, edge) in enumerate(beats):
        if edge.licence:
            width = {"qalb": 2, "rubai-swap": 2, "split": 2, "syncopation": 3}.get(edge.licence, 1)
            yield licence(edge.licence, beats[max(at + 1 - width, 0)].syllable.start, syllable.end)


def reading_licences(line: Line, path: Path, syllables: tuple[Syllable, ...]) -> Iterator[Note]:
    """Where a word is not said as it would be alone. The last syllable is long anyway."""
    index = 0
    for word in line.words:
        last = len(word.letters) - 1
        for at in {0, last}:
            char, _, start, end = word.letters[at]
            body, tail = READINGS[path.readings[index + at]]
            span = word.start + start, word.start + end
            kind = ""
            if tail == "ezafe-stretched":
                kind = "long-ezafe"
            elif tail == "short-stretched" or body == "stretching":
                kind = "long-and" if char == "و" and not last else "long-final"
            elif "shortened" in body and at == last:
                kind = "shortened"
            if kind and span[0] < syllables[-1].start:
                yield licence(kind, *span)
            if not at and char in "اآأع" and body in ("silent", "long"):
                fused = tail == "bare" and body == "silent" and last and word.letters[1].char == "س"
                kind = "dropped-ain" if char == "ع" else "fusion" if fused else "liaison"
                yield licence(kind, *span)
        index += last + 1
    if line.lang == "fa":
        for syllable in syllables:
            if syllable.weight == "-u" and syllable.cv == "cVc" and syllable.phonemes[-1] == "n":
                yield licence("counted-n", syllable.start, syllable.end)


def faults(beats: list[Beat], unfilled: str) -> Iterator[Note]:
    """`unfilled` is what the meter still wants when the line ends."""
    extra: list[Beat] = []
    for at, beat in enumerate(beats):
        syllable, symbol, edge = beat
        if edge.fault == "extra":
            extra.append(beat)
            if at + 1 == len(beats) or beats[at + 1].edge.fault != "extra":
                yield _too_many(extra)
                extra = []
        elif edge.fault == "missing":
            before = beats[max(at - 1, 0)].syllable
            message = f"the meter wants {_beats(edge.skipped)} more here"
            yield Note(before.start, syllable.end, "missing", message)
        elif edge.fault == "long":
            message = "a long syllable where the meter wants a short one"
            if syllable.weight == "-u":
                message = "an overlong syllable where the meter wants a short one"
            yield Note(syllable.start, syllable.end, "long", message)
        elif edge.fault == "short" and symbol == TAIL:
            message = "an overlong syllable (long, short) where the meter wants two long ones"
            yield Note(syllable.start, syllable.end, "overlong", message)
        elif edge.fault == "short":
            message = "a short syllable where the meter wants a long one"
            yield Note(syllable.start, syllable.end, "short", message)
    if unfilled:
        last = beats[-1].syllable
        message = f"the line ends early: the meter wants {_beats(unfilled)} more"
        yield Note(last.start, last.end, "ends-early", message)


def _too_many(beats: list[Beat]) -> Note:
    start, end = beats[0].syllable.start, beats[-1].syllable.end
    count = sum(beat.symbol != TAIL for beat in beats)
    if not count:
        message = "an overlong syllable where the meter has room only for a long one"
        return Note(start, end, "overlong", message)
    return Note(start, end, "extra", f"{_syllables(count)} more than the meter has room for")


def _syllables(count: int) -> str:
    return f"{_NUMBERS[count] if count < len(_NUMBERS) else count} syllable{'s' * (count > 1)}"


def _beats(pattern: str) -> str:
    words = ["short" if beat == "u" else "long" for beat in pattern]
    if len(words) == 1:
        return f"one {words[0]} syllable"
    return _syllables(len(words)) + (f" ({', '.join(words)})" if len(words) < 5 else "")
