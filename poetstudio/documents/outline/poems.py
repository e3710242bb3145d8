"""The outline of a text, which the editor, the commands and an import all go by."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, groupby, islice, pairwise
from typing import NamedTuple, TypeVar

from poetstudio.documents.cutting import part_poems
from poetstudio.documents.outline import asides
from poetstudio.documents.outline.caesuras import find_caesuras
from poetstudio.documents.outline.headings import find_headings
from poetstudio.documents.outline.joining import poem_sizes, spaced_sizes
from poetstudio.documents.outline.refrains import find_refrains
from poetstudio.documents.outline.roles import HEADINGS, Role, poet_in
from poetstudio.documents.outline.typescript import PROSE, Typescript, stretches
from poetstudio.prosody.scanner import Scanner
from poetstudio.script.letters import Lang
from poetstudio.script.poems import hemistichs

T = TypeVar("T")

_STEP = 2000  # lines that are read at a time
_UNSURE = 100  # of them, the last: what follows may belong to their poem
_DOUBLE_SPACED = 4  # lines that show it by their spacing alone


class Outline(NamedTuple):
    roles: list[Role | None]  # by line; a blank one has none
    starts: list[int]  # the first line of each poem, which may be its title
    caesuras: dict[int, bool]  # by line with stars, as `hemistichs` takes it


def outline(
    texts: Sequence[str],
    scanner: Scanner,
    lang: Lang | None = None,
    chosen: Mapping[int, Role] | None = None,
    join: bool = True,
) -> Outline:
    """`chosen` has the roles that a person has given. With `join`, verse may span blank lines."""
    text = Typescript(texts, chosen or {}, scanner, lang)
    asides.find_translations(text)
    find_caesuras(text)
    asides.find_feet(text)
    asides.find_signatures(text)
    asides.find_commentary(text)
    sung = find_refrains(text)
    find_headings(text)
    asides.find_other_names(text)
    written = [row for row, role in enumerate(text.roles) if role]
    if "verse" not in text.roles:  # then there is nothing for a line to be the title of
        for row in written:
            text.guess(row, "verse")
    starts: list[int] = []
    above = -1
    for blocks in _joinable(text):
        for poem in _joined(text, blocks) if join else _by_spacing(blocks):
            first = _start(text, above, poem[0]) if starts else 0
            heads = [row for row in range(first, poem[0] + 1) if text.roles[row]]
            for row in heads:
                if text.roles[row] == "translation":  # with nothing above it to translate
                    text.guess(row, "title")
            is_headed = any(text.roles[row] in HEADINGS for row in heads)
            if is_headed or not (starts and any(heads[0] in reach for reach in sung)):
                starts.append(heads[0])
            above = poem[-1]
    return Outline(text.roles, starts or written[:1], text.caesuras)


def outlined(
    lines: Iterable[T],
    text_of: Callable[[T], str],
    scanner: Scanner,
    lang: Lang | None,
    join: bool,
    longest: int,
) -> Iterator[list[tuple[T, Role | None, bool | None]]]:
    """Each poem's lines, with their roles and caesuras, read as they are needed.

    A poem of over `longest` lines comes in runs.
    """
    rest, held = iter(lines), list[T]()
    while True:
        wanted = max(_STEP, len(held))
        held += (new := list(islice(rest, wanted)))
        roles, starts, caesuras = outline(list(map(text_of, held)), scanner, lang, join=join)
        edges = [0, *starts[1:], len(held)]
        if is_more := len(new) == wanted:
            edges = [edge for edge in edges if edge <= len(held) - _UNSURE]
        done = 0
        for stop in [*edges[1:], len(held) - _UNSURE] if is_more else edges[1:]:
            while stop - done > longest or (done < stop and stop <= edges[-1]):
                end = (
                    stop
                    if stop - done <= longest
                    else _run_end(held, text_of, roles, done, longest)
                )
                yield [(held[at], roles[at], caesuras.get(at)) for at in range(done, end)]
                done = end
        if not is_more:
            return
        del held[:done]


def _run_end(
    lines: list[T], text_of: Callable[[T], str], roles: list[Role | None], start: int, size: int
) -> int:
    """After a whole couplet."""
    verse = [at for at in range(start, start + size) if roles[at] == "verse"]
    count = sum(len(hemistichs(text_of(lines[at])[: 2 * PROSE])) for at in verse)
    return verse[-1] if count % 2 and verse[-1] > start else start + size


def _joinable(text: Typescript) -> Iterator[list[list[int]]]:
    """Blocks of verse, in groups that no heading, row of stars or second blank line parts.

    A name, a date or a number ends a block as a blank line does. A translation does not.
    """
    texts, roles = text.texts, text.roles
    for stretch in stretches(roles):
        blocks: list[list[int]] = []
        signed = ""
        for role, run in groupby(text.counted(stretch), roles.__getitem__):
            if role == "verse":
                blocks.append(list(run))
            elif role == "poet" and blocks:
                before, signed = signed, poet_in(texts[at] for at in run)
                if before and signed and before != signed:
                    yield blocks[:-1]
                    blocks = blocks[-1:]
            elif role in HEADINGS:
                yield blocks
                blocks, signed = [], ""
        yield blocks


def _by_spacing(blocks: list[list[int]]) -> list[list[int]]:
    if len(blocks) >= _DOUBLE_SPACED and all(len(block) == 1 for block in blocks):
        return [[block[0] for block in blocks]]
    return blocks


def _start(text: Typescript, above: int, below: int) -> int:
    """Between the verse of two poems, where the lines that belong to the second begin."""
    texts, roles, between = text.texts, text.roles, range(above + 1, below)
    edges = [stretch.start + above for stretch in stretches(roles[above : below + 1])[1:]]
    headings = [at for at in between if roles[at] in HEADINGS]
    gaps = [at + 1 for at in between if roles[at] is None]
    numbers = [at for at in between if roles[at] == "note" and any(map(str.isdecimal, texts[at]))]
    start = min([*edges[-1:], *headings[:1], *gaps[-1:], *numbers[-1:]], default=below)
    return max([start, *(at + 1 for at in between if roles[at] == "divider")])


def _joined(text: Typescript, blocks: list[list[int]]) -> list[list[int]]:
    if len(blocks) < 2:
        return blocks
    blocks = list(_single_spaced(text, blocks))
    return _merged(blocks, poem_sizes(list(map(text.block, blocks))))


def _single_spaced(text: Typescript, blocks: list[list[int]]) -> Iterator[list[int]]:
    """Hemistichs that each stand alone, put together where they are double-spaced verse."""
    for alone, group in groupby(blocks, lambda rows: len(rows) == 1 == len(text.block(rows))):
        run = list(group)
        if not alone or len(run) == 1:
            yield from run
            continue
        for rows in _merged(run, spaced_sizes(list(map(text.block, run)))):
            parts = part_poems([text.texts[row] for row in rows], text.scanner, text.lang)
            yield from _merged([[row] for row in rows], map(len, parts))


def _merged(blocks: list[list[int]], sizes: Iterable[int]) -> list[list[int]]:
    edges = pairwise(accumulate(sizes, initial=0))
    return [[at for block in blocks[start:stop] for at in block] for start, stop in edges]
