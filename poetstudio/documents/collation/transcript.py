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
    title = split(poem.title, caesura=False)
    rows: dict[int | None, list[list[str]]] = {None: [title]}
    for note in (each for each in poem.annotations if each.kind == "note"):
        own = (split(line, caesura=False) for line in note.value.splitlines())
        rows.setdefault(note.line, []).extend(own)
    copied = {at for text in texts for at in index.originals(text)}

    def lost(line: int | None) -> list[str]:
        """A title that repeats the first line, or a note with another reading, is no lost line."""
        found = [
            ({at for t in row for at in index.originals(t)}, row) for row in rows.get(line, ())
        ]
        verses = sorted((min(own), row) for own, row in found if own and copied.isdisjoint(own))
        return [text for _, row in verses for text in row]

    head = _as_couplet([text for row in rows[None] for text in row], texts) or lost(None)
    texts = [*head, *(own for at, text in enumerate(texts) for own in (text, *lost(at)))]
    texts = _rejoined([text for text in texts if text.strip()], index)
    return Transcript("" if set(head).intersection(title) else poem.title, texts)


def _as_couplet(above: Sequence[str], texts: Sequence[str]) -> list[str]:
    """Two lines above a poem are a couplet of it, if they have its length and its rhyme."""
    if len(above) == 2 and len(texts) > 1 and squeezed(texts[0]) not in map(squeezed, above):
        usual = median(map(len, texts))
        is_even = all(_LIKE_VERSE[0] < len(text) / usual < _LIKE_VERSE[1] for text in above)
        rhymes = [shared_length(last_letters(text), last_letters(texts[1])) for text in above]
        if is_even and max(rhymes) > 1:
            return list(above if rhymes[1] >= rhymes[0] else above[::-1])
    return []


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
