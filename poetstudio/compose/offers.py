"""What is offered for a line, and in which order. Importing this loads no model."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Literal, NamedTuple

from poetstudio.compose.repairs.kinds import RepairKind, changed_words
from poetstudio.prosody.scansion import Span

if TYPE_CHECKING:
    from poetstudio.compose.composer import Composer, LineSuggester
    from poetstudio.compose.large_model.rounds import Progress
    from poetstudio.compose.large_model.server import Server
    from poetstudio.compose.options import SuggestionOptions

OfferKind = Literal["lines", "words", "rhymes", "repairs"]
Task = Literal["next", "rest", "repair"]

_LINES, _WORDS, _RHYMES = 6, 12, 18  # in a mixed offer


class Offer(NamedTuple):
    kind: OfferKind
    words: str  # the next word, the rhyme word, or all of the hemistich
    line: str | None  # the hemistich that it makes; None for a rhyme word that cannot come yet
    edit: RepairKind | None = None  # how a repair has changed the line
    at: int | None = None  # which of a poem's hemistichs, where several are repaired
    changed: tuple[Span, ...] = ()  # the words of `line` that a repair has changed
    mended: bool | None = None  # for a large model's line, whether it had to be


class Request(NamedTuple):
    """For a large model, in place of the shipped one."""

    server: Server
    thought: str = ""


def offers_for_poem(
    composer: Composer,
    poem: Sequence[str],
    options: SuggestionOptions,
    kind: OfferKind,
    count: int,
    request: Request | None = None,
) -> Iterator[Offer]:
    """Repairs of each broken line; or any other kind for where the poem stops."""

    def offers(line: LineSuggester) -> Iterator[Offer]:
        if request is None:
            return _offers(line, kind, count)
        parts = asked_offers(line, kind == "repairs", request, count)
        return (part for part in parts if isinstance(part, Offer))

    if kind != "repairs":
        yield from offers(composer.next_line(poem, options))
        return
    for at, line in composer.broken_lines(poem, options):
        yield from (offer._replace(at=at) for offer in offers(line))


def asked_offers(
    line: LineSuggester, repair: bool, request: Request, count: int = _LINES
) -> Iterator[Offer | Progress]:
    from poetstudio.compose.large_model.asking import Answer, ask

    for part in ask(request.server, line, count, request.thought, repair):
        if not isinstance(part, Answer):
            yield part
        elif repair:
            yield _repair(line, part.text, "replaced")._replace(mended=part.mended)
        else:
            yield Offer("lines", part.text, part.text, mended=part.mended)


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
        yield from (_repair(line, *repair) for repair in line.repairs(count))
    elif kind == "rhymes":
        yield from (Offer(kind, word, text) for word, text in line.rhyme_words(count))
    elif kind == "words":
        for text in islice(line.next_words(), count):
            yield Offer(kind, text.removeprefix(line.text.rstrip()).strip(" -"), text)
    else:
        yield from (Offer(kind, text, text) for text in islice(line.completions(), count))


def _repair(line: LineSuggester, text: str, edit: RepairKind) -> Offer:
    return Offer("repairs", text, text, edit, changed=changed_words(line.text, text))
