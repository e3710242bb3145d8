"""Where a line breaks its meter and why, in words that a poet understands."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import groupby
from typing import NamedTuple

from poetstudio.prosody.fitting.automata import Edge
from poetstudio.prosody.fitting.measure import syllables_of
from poetstudio.prosody.fitting.scored_line import Route
from poetstudio.prosody.fitting.spoken_line import SpokenWord
from poetstudio.prosody.reading.lattice import ANY_SHORT, TAIL
from poetstudio.prosody.reading.spelling import Word
from poetstudio.prosody.scansion import Note, Syllable
from poetstudio.translation import Phrase, phrase

_MOST_LISTED = 4  # weights


class Beat(NamedTuple):
    """One symbol of a line, with its syllable and the edge that took it."""

    syllable: Syllable
    symbol: int
    edge: Edge
    word: int  # the one that has the syllable's vowel


def faults(
    route: Route, syllables: Sequence[Syllable], words: Sequence[Word], spoken: Sequence[SpokenWord]
) -> Iterator[Note]:
    word_of, unfilled = [at for at, word in enumerate(spoken) for _ in word.onsets], route.unfilled
    beats = [
        Beat(syllables[at], symbol, edge, word_of[at])
        for at, (symbol, edge) in zip(syllables_of(route), route.steps, strict=True)
    ]
    found: list[Note] = []
    rest = list(beats)
    for is_extra, run in groupby(enumerate(beats), lambda each: each[1].edge.fault == "extra"):
        places = [at for at, _ in run]
        extra = beats[places[0] : places[-1] + 1]
        own = [beat for beat in beats if beat.word == extra[0].word]
        if is_extra and (extra[0].word != extra[-1].word or extra == own):
            found.append(_too_many(extra, words[extra[0].word] if extra == own else None))
            rest[places[0] : places[-1] + 1] = map(_excused, extra)
    before = beats[0]
    for word, group in groupby(rest, lambda beat: beat.word):
        own = list(group)
        if own[0].edge.fault == "missing":
            wanted, end = own[0].edge.skipped, own[0].syllable.end
            reason = phrase("the meter wants {} more here", _counted(wanted))
            found.append(Note(before.syllable.start, end, "missing", reason, wanted))
            own[0] = _excused(own[0])
        if any(beat.edge.fault for beat in own):
            found.append(_in_word(own, words[word], spoken[word]))
        before = own[-1]
    yield from sorted(found, key=lambda note: note.start)
    if unfilled:
        last = beats[-1].syllable
        message = phrase("the line ends early: the meter wants {} more", _counted(unfilled))
        yield Note(last.start, last.end, "ends-early", message, unfilled)


def _excused(beat: Beat) -> Beat:
    """Its fault has been told."""
    return beat._replace(edge=beat.edge._replace(fault="", skipped=""))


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
    # These kinds have advice of their own, which is not about the whole word's weights.
    mending = "" if kind in ("missing", "extra") else wanted
    return Note(start, beats[wrong[-1]].syllable.end, kind, message, mending)


def _weight(beat: Beat) -> str:
    return "u" if beat.symbol & ANY_SHORT else "-"


def _too_many(beats: list[Beat], word: Word | None) -> Note:
    """`word` is given where the beats are just that word's."""
    count = sum(beat.symbol != TAIL for beat in beats)
    syllables = phrase("one syllable") if count == 1 else phrase("{} syllables", count)
    reason = phrase("{} more than the meter has room for", syllables)
    if word:
        reason = phrase("{} is {} more than the meter has room for", word.typed, syllables)
    return Note(beats[0].syllable.start, beats[-1].syllable.end, "extra", reason)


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
