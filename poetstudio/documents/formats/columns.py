"""The order in which a page's columns are read, as the rhyme shows it."""

from collections.abc import Iterable, Sequence
from itertools import pairwise, takewhile

from poetstudio.documents.formats.assembly import Paragraph, split
from poetstudio.prosody.rhyme.letters import last_letters

_TITLE = 0.6  # of a hemistich's length: a shorter line is a heading
_RHYME = 2  # letters: one would be shared by chance too often


def _ending(text: str) -> str:
    return last_letters(text)[-_RHYME:]


def rhyming(couplets: Iterable[tuple[str, str]]) -> int:
    """How many couplets rhyme within themselves, or with the one before."""
    ends = [(_ending(first), _ending(second)) for first, second in couplets]
    return sum(
        second != "" and second in (first, before)
        for (_, before), (first, second) in pairwise([("", ""), *ends])
    )


def side_by_side(before: Sequence[Paragraph], after: Sequence[Paragraph]) -> list[Paragraph] | None:
    """Both columns as one, if `after` has the second hemistichs of the last lines of `before`."""
    before, seconds = _trimmed(before), _trimmed(after)
    if not 0 < len(seconds) <= len(before):
        return None
    above, firsts = before[: -len(seconds)], before[-len(seconds) :]
    rows = list(zip(firsts, seconds, strict=True))
    if any(_is_blank(first) != _is_blank(second) for first, second in rows):
        return None
    couplets = [(first.text, second.text) for first, second in rows if not _is_blank(first)]
    running = [line.text for line in (*firsts, *seconds) if not _is_blank(line)]
    if any(len(split(text)) > 1 for text in running):
        return None
    if rhyming(couplets) <= rhyming(zip(running[::2], running[1::2], strict=True)):
        return None
    return [*above, *(line for row in rows for line in row)]


def runs_on(before: Sequence[Paragraph], after: Sequence[Paragraph]) -> bool:
    """Whether a poem goes on over a break: its rhyme does, and no title or matla begins another."""
    last = _hemistichs(list(takewhile(_has_text, before[:-3:-1]))[::-1])[-2:]
    first = _hemistichs(takewhile(_has_text, after[:2]))[:2]
    if not (last and first) or len(first[0]) < _TITLE * len(last[-1]):
        return False
    ends = [_ending(text) for text in first]
    is_matla = len(ends) == 2 and ends[0] == ends[1]
    return not is_matla and any(_ending(text) in ends for text in last)


def _hemistichs(lines: Iterable[Paragraph]) -> list[str]:
    return [half for line in lines for half in split(line.text)]


def _has_text(line: Paragraph) -> bool:
    return bool(line.text.strip())


def _is_blank(line: Paragraph) -> bool:
    return not (_has_text(line) or line.side_notes)


def _trimmed(lines: Sequence[Paragraph]) -> Sequence[Paragraph]:
    written = [at for at, line in enumerate(lines) if not _is_blank(line)]
    return lines[written[0] : written[-1] + 1] if written else []
