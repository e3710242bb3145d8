"""A witness's lines, with what the base shows to have been misread in its file put right.

An import knows only meter and rhyme. So it may take a damaged line for a title, cut a long
hemistich at its caesura, or read two columns the wrong way round.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple, TypeVar

from poetstudio.documents.collation.index import LineIndex
from poetstudio.documents.edition import edited_lines
from poetstudio.documents.formats.assembly import split
from poetstudio.documents.poem import Poem
from poetstudio.prosody.rhyme.letters import last_letters, shared_length
from poetstudio.script.search import squeezed

T = TypeVar("T")

_MOSTLY = 0.8
_HALF = 0.75  # of a hemistich's length; a shorter line may be half of one
_LIKE_VERSE = (0.7, 1.4)  # likewise


class Transcript(NamedTuple):
    title: str
    texts: list[str]


def transcript(poem: Poem, index: LineIndex) -> Transcript:
    texts = [" ".join(text.splitlines()) for text in edited_lines(poem)]
    notes: dict[int | None, list[str]] = {None: split(poem.title)}
    for note in (each for each in poem.annotations if each.kind == "note"):
        halves = (half for line in note.value.splitlines() for half in split(line))
        notes.setdefault(note.line, []).extend(halves)
    copied = {at for text in texts for at in index.originals(text)}
    # A title that repeats the first line, or a note with another reading, is no lost line.
    lost = {
        line: [
            text for text in own if (found := index.originals(text)) and copied.isdisjoint(found)
        ]
        for line, own in notes.items()
    }
    head = _whole_couplet(notes[None], lost[None], texts, index)
    texts = [*head, *(own for at, text in enumerate(texts) for own in (text, *lost.get(at, ())))]
    title = "" if set(head).intersection(split(poem.title)) else poem.title
    return Transcript(title, _rejoined([text for text in texts if text.strip()], index))


def _whole_couplet(
    above: Sequence[str], lost: Sequence[str], texts: Sequence[str], index: LineIndex
) -> list[str]:
    """Of the lines above a poem, those that are its verse."""
    if len(above) == 2 and len(texts) > 1 and squeezed(texts[0]) not in map(squeezed, above):
        usual = median(map(len, texts))
        is_even = all(_LIKE_VERSE[0] < len(text) / usual < _LIKE_VERSE[1] for text in above)
        rhymes = [shared_length(last_letters(text), last_letters(texts[1])) for text in above]
        if is_even and max(rhymes) > 1:
            return list(above if rhymes[1] >= rhymes[0] else above[::-1])
    return sorted(lost, key=lambda text: min(index.originals(text)))


def _rejoined(texts: list[str], index: LineIndex) -> list[str]:
    def likeness(text: str) -> float:
        return max(index.originals(text).values(), default=0)

    own = list(map(likeness, texts))
    if sum(map(bool, own)) >= _MOSTLY * len(texts):
        return texts
    wholes = [
        whole
        for whole, halves in zip(map(" ".join, pairwise(texts)), pairwise(own), strict=True)
        if likeness(whole) > max(halves) and not index.is_couplet(whole)
    ]
    if 4 * len(wholes) < len(texts):
        return texts
    joined, longest = list[str](), _HALF * median(map(len, wholes))
    is_half = False
    for text in texts:
        if is_half and len(text) < longest:
            joined[-1], is_half = f"{joined[-1]} {text}", False
        else:
            joined.append(text)
            is_half = len(text) < longest
    return joined


def has_columns_reversed(witness: Sequence[Transcript], index: LineIndex) -> bool:
    """Whether nearly every couplet has the base's second hemistich first."""
    steps = [
        min(second) - min(first)
        for _, texts in witness
        for first, second in _pairs([index.originals(text) for text in texts])
        if first and second
    ]
    return len(steps) > 2 and steps.count(-1) >= _MOSTLY * len(steps)


def with_columns_reversed(poem: Transcript) -> Transcript:
    texts = [text for pair in _pairs(poem.texts) for text in pair[::-1]]
    return poem._replace(texts=texts + poem.texts[len(texts) :])


def _pairs(items: Sequence[T]) -> Iterator[tuple[T, T]]:
    return zip(items[::2], items[1::2], strict=False)
