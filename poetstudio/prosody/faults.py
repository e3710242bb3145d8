"""Where a line breaks its meter and why, in words that a poet understands."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import groupby

from poetstudio.prosody.lattice import ANY_SHORT, TAIL
from poetstudio.prosody.notes import Beat
from poetstudio.prosody.pronounce import SpokenWord
from poetstudio.prosody.scansion import Note
from poetstudio.prosody.spelling import Word
from poetstudio.translation import Phrase, phrase

_MOST_LISTED = 4  # weights


def faults(
    beats: list[Beat], unfilled: str, words: Sequence[Word], spoken: Sequence[SpokenWord]
) -> Iterator[Note]:
    """`unfilled` is what the meter still wants when the line ends."""
    by_word = [list(own) for _, own in groupby(beats, lambda beat: beat.word)]
    before = beats[0]
    for is_extra, run in groupby(by_word, lambda own: all(b.edge.fault == "extra" for b in own)):
        if is_extra:
            extra = [beat for own in run for beat in own]
            yield _too_many(extra, words[extra[0].word : extra[-1].word + 1])
            before = extra[-1]
            continue
        for own in run:
            first = own[0]
            if first.edge.fault == "missing":
                message = phrase("the meter wants {} more here", _counted(first.edge.skipped))
                yield Note(before.syllable.start, first.syllable.end, "missing", message)
                own[0] = first._replace(edge=first.edge._replace(fault="", skipped=""))
            if any(beat.edge.fault for beat in own):
                yield _in_word(own, words[first.word], spoken[first.word])
            before = own[-1]
    if unfilled:
        last = beats[-1].syllable
        message = phrase("the line ends early: the meter wants {} more", _counted(unfilled))
        yield Note(last.start, last.end, "ends-early", message)


def _in_word(beats: list[Beat], word: Word, spoken: SpokenWord) -> Note:
    """All that is wrong within one word is one fault, which says what the word weighs."""
    wrong = [at for at, beat in enumerate(beats) if beat.edge.fault]
    first = beats[wrong[0]]
    kind = (
        "overlong" if first.symbol == TAIL and first.edge.fault != "missing" else first.edge.fault
    )
    start = beats[wrong[0] - (kind == "missing")].syllable.start
    counted = [beat for beat in beats if beat.edge.counts or beat.edge.fault]
    has = "".join(map(_weight, counted))
    wanted = "".join(beat.edge.skipped + beat.edge.counts for beat in counted)
    message = phrase(
        "{} is {}, {}; the meter wants {} here",
        word.typed.strip(), spoken.sounds, _listed(has), _listed(wanted),
    )  # fmt: skip
    return Note(start, beats[wrong[-1]].syllable.end, kind, message)


def _weight(beat: Beat) -> str:
    return "u" if beat.symbol & ANY_SHORT else "-"


def _too_many(beats: list[Beat], words: Sequence[Word]) -> Note:
    count = sum(beat.symbol != TAIL for beat in beats)
    syllables = phrase("one syllable") if count == 1 else phrase("{} syllables", count)
    message = phrase("{} more than the meter has room for", syllables)
    if len(words) == 1:
        message = phrase(
            "{} is {} more than the meter has room for", words[0].typed.strip(), syllables
        )
    return Note(beats[0].syllable.start, beats[-1].syllable.end, "extra", message)


def _listed(pattern: str) -> Phrase:
    if not pattern:
        return phrase("nothing")
    *others, last = (phrase("a short") if beat == "u" else phrase("a long") for beat in pattern)
    return phrase("{} and {}", _with_commas(others), last) if others else last


def _counted(pattern: str) -> Phrase:
    if len(pattern) == 1:
        return phrase("one short syllable") if pattern == "u" else phrase("one long syllable")
    if len(pattern) > _MOST_LISTED:
        return phrase("{} syllables", len(pattern))
    weights = [phrase("short") if beat == "u" else phrase("long") for beat in pattern]
    return phrase("{} syllables ({})", len(pattern), _with_commas(weights))


def _with_commas(items: Sequence[Phrase]) -> Phrase:
    return reduce(lambda first, second: phrase("{}, {}", first, second), items)
