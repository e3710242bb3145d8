"""What is offered for a line, and in which order. Importing this loads no model."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from poetstudio.compose.composer import Composer, LineSuggester
    from poetstudio.compose.options import SuggestionOptions
    from poetstudio.compose.repair import RepairKind

OfferKind = Literal["lines", "words", "rhymes", "repairs"]
Task = Literal["next", "rest", "repair"]

_LINES, _WORDS, _RHYMES = 6, 12, 18  # in a mixed offer


class Offer(NamedTuple):
    kind: OfferKind
    words: str  # the next word, the rhyme word, or all of the hemistich
    line: str | None  # the hemistich that it makes; None for a rhyme word that cannot come yet
    edit: RepairKind | None = None  # how a repair has changed the line
    at: int | None = None  # which of a poem's hemistichs, where several are repaired


def offers_for_poem(
    composer: Composer, poem: Sequence[str], options: SuggestionOptions, kind: OfferKind, count: int
) -> Iterator[Offer]:
    """Repairs of each broken line; or any other kind for where the poem stops."""
    if kind != "repairs":
        yield from _offers(composer.next_line(poem, options), kind, count)
        return
    for at, line in composer.broken_lines(poem, options):
        yield from (offer._replace(at=at) for offer in _offers(line, kind, count))


def task_at(
    composer: Composer, poem: Sequence[str], at: int, options: SuggestionOptions
) -> tuple[Task, LineSuggester]:
    """What a poet at this hemistich needs, and the line that is for."""
    if at < len(poem):
        line = composer.line(poem, at, options)
        if line.broken or line.begun:
            return "repair" if line.broken else "rest", line
    # At the poem's end: anywhere else a new line would shift the couplets.
    return "next", composer.line([*poem, ""], len(poem), options)


def mixed_offers(task: Task, line: LineSuggester) -> Iterator[Offer]:
    """Some of every kind that serves the task, the quickest to find first."""
    if task == "repair":
        yield from _offers(line, "repairs", _LINES)
        return
    yield from _offers(line, "words", _WORDS)
    lines = _offers(line, "lines", _LINES)
    yield from islice(lines, _LINES // 2)
    yield from _offers(line, "rhymes", _RHYMES)
    yield from lines


def _offers(line: LineSuggester, kind: OfferKind, count: int) -> Iterator[Offer]:
    if kind == "repairs":
        yield from (Offer(kind, text, text, edit) for text, edit in line.repairs(count))
    elif kind == "rhymes":
        yield from (Offer(kind, word, text) for word, text in line.rhyme_words(count))
    elif kind == "words":
        for text in islice(line.next_words(), count):
            yield Offer(kind, text.removeprefix(line.text.rstrip()).strip(" -"), text)
    else:
        yield from (Offer(kind, text, text) for text in islice(line.completions(), count))
