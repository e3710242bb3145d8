"""Collating a witness's poems with a book's: which is which, and which the book lacks.

A witness may lack titles and blank lines, so the base has the last word on where its poems end.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby
from typing import NamedTuple

from poetstudio.documents.collation.index import LineIndex
from poetstudio.documents.collation.lines import collate_lines
from poetstudio.documents.collation.spelling import Spelling, habits_of, usual_spelling
from poetstudio.documents.collation.transcript import (
    Transcript,
    has_columns_reversed,
    transcript,
    with_columns_reversed,
)
from poetstudio.documents.poem import Annotation, Poem, Progress, no_progress
from poetstudio.prosody.rhyme.letters import last_letters, shared_length
from poetstudio.translation import Notice, phrase, tr

_A_COUPLET = 2  # lines; so few in common may be a quotation, or a couplet that has wandered
_LEAST_SHARE = 0.3  # of the lines of a poem, or of its copy
_SHORTEST_POEM = 8  # lines that may be a poem of their own, where the file shows no break


class Copy(NamedTuple):
    """One of the witness's poems."""

    title: str
    texts: list[str]
    of: Poem | None  # None where the base lacks it
    differences: Sequence[Annotation] = ()


@dataclass
class _Run:
    """Lines of the witness that belong together."""

    title: str
    texts: list[str]
    poem: int | None  # its place among the base's
    copied: set[int]  # the base's lines, by their numbers in the index


def collate_poems(
    base: Sequence[Poem],
    witness: Sequence[Poem],
    progress: Progress = no_progress,
    notices: list[Notice] | None = None,
) -> list[Copy]:
    """The witness's poems, in its own order."""
    lang = Counter(poem.language for poem in base).most_common(1)[0][0]
    loosest = Spelling(lang, dict(zip("گپچژذےھ", "کبجزدیه", strict=True)))
    index = LineIndex((line.text for poem in base for line in poem.lines), loosest)
    transcripts = []
    for done, poem in enumerate(witness):
        progress(tr("Matching poems"), done, len(witness))
        transcripts.append(transcript(poem, index))
    if has_columns_reversed(transcripts, index):
        transcripts = list(map(with_columns_reversed, transcripts))
        reason = phrase("Its second hemistichs came first, and were put in their places.")
        (notices if notices is not None else []).append(Notice("to-check", reason))
    finder, runs = _Finder(base, index), list[_Run]()
    for run in (run for own in transcripts for run in finder.runs(own)):
        _append(runs, run)
    # Of two copies of a poem, the fuller is collated. The other is kept as a poem of its own.
    chosen: dict[int, _Run] = {}
    for run in sorted(runs, key=lambda run: -len(run.copied)):
        if run.poem is not None and _is_copy(run, base[run.poem]):
            chosen.setdefault(run.poem, run)
    habits = habits_of(
        (text for run in chosen.values() for text in run.texts),
        (line.text for at in chosen for line in base[at].lines),
    )
    spellings = {
        own: Spelling(own, habits) if habits else usual_spelling(own)
        for own in {poem.language for poem in base}
    }
    copies = []
    for done, run in enumerate(runs):
        progress(tr("Collating"), done, len(runs))
        if run.poem is None or chosen.get(run.poem) is not run:
            copies.append(Copy(run.title, run.texts, None))
        else:
            poem = base[run.poem]
            found = collate_lines(poem.lines, run.texts, spellings[poem.language])
            copies.append(Copy(run.title, run.texts, poem, found))
    return copies


class _Finder:
    def __init__(self, base: Sequence[Poem], index: LineIndex) -> None:
        self._index = index
        self._ends = list(accumulate(len(poem.lines) for poem in base))

    def runs(self, poem: Transcript) -> Iterator[_Run]:
        """The poem whole; or in parts, if it holds several of the base's."""
        title, texts = poem
        found = [self._originals(text) for text in texts]
        votes = Counter(own for originals in found for own in originals)
        owners = [max(originals, key=votes.__getitem__, default=None) for originals in found]
        votes = Counter(owner for owner in owners if owner is not None)
        main = next(
            (own for own, n in votes.most_common(1) if n >= _LEAST_SHARE * len(texts)), None
        )
        owners = [
            owner if owner is not None and (owner == main or self._is_much(votes, owner)) else None
            for owner in owners
        ]
        done = 0
        for owner, group in groupby(_filled(owners, texts)):
            stop = done + len(list(group))
            copied = {own[owner] for own in found[done:stop] if owner is not None and owner in own}
            yield _Run(title, texts[done:stop], owner, copied)
            done, title = stop, ""

    def _is_much(self, votes: Counter[int], poem: int) -> bool:
        size = self._ends[poem] - (self._ends[poem - 1] if poem else 0)
        return votes[poem] > min(_A_COUPLET, size - 1) and votes[poem] >= _LEAST_SHARE * min(
            size, 40
        )

    def _originals(self, text: str) -> dict[int, int]:
        """By poem, the line that this may be a copy of."""
        return {bisect(self._ends, at): at for at in reversed(self._index.originals(text))}


def _filled(owners: list[int | None], texts: Sequence[str]) -> list[int | None]:
    """Lines that the base lacks go with the poem that they stand in, or that they rhyme with."""
    filled, done = list(owners), 0
    for owner, group in groupby(owners):
        start, done = done, done + len(list(group))
        before = owners[start - 1] if start else None
        after = owners[done] if done < len(owners) else None
        if owner is not None or (before is None and after is None):
            continue
        if before == after:
            filled[start:done] = [before] * (done - start)
            continue
        # Whole couplets are handed out, so a half of one stays with its fellow.
        first, last = start, done
        if before is not None:
            first += (start - _beginning(filled, start)) % 2
            while first + 1 < last and _rhyme(texts[first - 1], texts[first + 1]):
                if last - first >= _SHORTEST_POEM and _rhyme(texts[first], texts[first + 1]):
                    break  # a matla
                first += 2
        if last - first < _SHORTEST_POEM or not _rhyme(texts[first], texts[first + 1]):
            first = last = first if after is not None else done
        elif after is not None:
            last -= (last - first) % 2
        filled[start:done] = (
            [before] * (first - start) + [None] * (last - first) + [after] * (done - last)
        )
    return filled


def _beginning(owners: Sequence[int | None], stop: int) -> int:
    start = stop
    while start and owners[start - 1] == owners[stop - 1]:
        start -= 1
    return start


def _rhyme(one: str, other: str) -> bool:
    return shared_length(last_letters(one), last_letters(other)) > 0


def _append(runs: list[_Run], run: _Run) -> None:
    """A run that goes on with a poem is joined to it, and so are new lines between the two."""
    for back in (1, 2):
        if run.poem is None or len(runs) < back or (back == 2 and runs[-1].poem is not None):
            break
        earlier = runs[-back]
        if earlier.poem == run.poem and 2 * len(earlier.copied & run.copied) < len(run.copied):
            earlier.texts += (runs.pop().texts if back == 2 else []) + run.texts
            earlier.copied |= run.copied
            return
    runs.append(run)


def _is_copy(run: _Run, poem: Poem) -> bool:
    shorter = min(len(run.texts), len(poem.lines))
    return len(run.copied) >= _LEAST_SHARE * shorter
