"""Finding the titles and dedications that nothing but their place and their meter shows.

A line that may be a faulty or unfinished hemistich stays verse, so that its fault is marked.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, takewhile

from poetstudio.documents.cutting import fits_a_common_meter, stanza_size
from poetstudio.documents.outline.blocks import Block, rhyme
from poetstudio.documents.outline.roles import heading_role, is_in_another_script, size_of
from poetstudio.documents.outline.typescript import (
    NEAR,
    SHORT,
    SHORTEST_HEMISTICH,
    Typescript,
    is_regular,
    usual_size,
)
from poetstudio.script.names import is_poets_name, is_signature
from poetstudio.script.search import squeezed

_MOST = 3  # lines above a poem
_TINY, _HALF, _LONG = 0.35, 0.5, 1.4  # of a hemistich's length
_LONGEST_WORDED = 22  # letters of a heading that only its words show

# What speaks for taking some first lines as headings: for the verse under them, and for each.
_WHOLE_COUPLETS, _RHYME, _CHANCE_RHYME = 2.5, 3.0, 1.2
_WORDED, _IS_TINY, _IS_SHORT, _IS_FAR = 3.0, 1.5, 0.75, -0.5
_NEAR_MISS, _TWO_FAULTS, _BEGUN, _OTHER_METER = -3.0, -1.0, -1.0, -3.0
_FITS = -4.0  # by luck, as a dedication under it shows
_IN_MIDST = 0.5  # what it takes to break into verse


def find_headings(text: Typescript) -> None:
    """From the bottom up, so that what lies under a line is known to be verse."""
    runs = text.runs()
    below: list[list[int]] = []
    spaced = 0  # the lines under this run that each stand alone
    for at, run in reversed(list(enumerate(runs))):
        above = runs[at - 1] if at and not text.is_parted(runs[at - 1][-1], run[0]) else []
        count = _count(text, run, above, below, spaced)
        for row in run[:count]:
            text.guess(row, heading_role(text.texts[row]) or "title")
        _between_poems(text, run[count:])
        below = [run[count:], *below[:NEAR]] if run[count:] else below
        spaced = spaced + 1 if above and len(run) == 1 and not count else 0
    for row, role in enumerate(text.roles):
        line, is_second = text.texts[row], "title" in text.roles[max(row - 2, 0) : row]
        if role == "title" and is_second and (is_poets_name(line) or is_signature(line)):
            text.guess(row, "poet")


def _is_worded(line: str) -> bool:
    return bool(heading_role(line)) or is_poets_name(line)


def _count(
    text: Typescript, run: list[int], above: list[int], below: list[list[int]], spaced: int
) -> int:
    """How many of a run's first rows are headings.

    The plain cases are settled by letters. In the rest, each count has a merit: for how unlike
    the verse those rows are, and for how well the rows under them pair up and rhyme.
    """
    first = text.texts[run[0]]
    if not text.is_open(run[0]) or (len(run) > 1 and is_in_another_script(first)):
        return 0
    is_under_verse = bool(above) and size_of(text.texts[above[-1]]) >= SHORTEST_HEMISTICH
    if below and (is_under_verse or len(run) > _MOST) and text.is_parted(run[-1], below[0][0]):
        below = []
    following = [row for each in below for row in each[:NEAR]][:NEAR]
    is_spaced = len(below) > 1 and len(text.block(below[0])) == 1
    body = _body(text, run, following)
    lines = text.lines(body)
    if len(lines) < 2 and not (body and len(text.block(body)) > 1):
        return 0
    if len(run) == 1 and size_of(first) < SHORTEST_HEMISTICH and not is_spaced:
        return not _is_in_free_verse(text, first, above, below[0])
    if len(lines) > 1 and not is_regular(lines):
        return _above_free_verse(text, run)
    usual = usual_size(lines)
    if _has_plain_title(text, run, usual):
        return 1
    is_odd = any(text.is_short(row, usual) or _is_worded(text.texts[row]) for row in run[:2])
    if not is_odd and (len(run) == 2 or (is_spaced and is_under_verse) or _is_plain(text, run)):
        return 0
    opening = Block(text.lines(run[:2])[:2], text.scanner, text.lang)
    if len(run) > 1 and not _is_repeated(text, *run[:2]) and opening.keeps_meter:
        return 0
    verse = text.block(body[:NEAR])
    is_spaced = is_spaced and len(run) <= 2
    if is_spaced and not (verse.keeps_meter or _opening_rhyme(verse)):
        return 0
    rows = [*run[: _MOST + NEAR], *following]
    candidates = [row for row in run[:_MOST] if not row == body[0] == run[-1]]
    odds = (
        _oddness(text, row, under, verse) for row, under in zip(candidates, rows[1:], strict=False)
    )
    merits = list(accumulate(_until_none(odds), initial=0.0))
    for count in range(len(merits)):
        if not (is_under_verse and len(run) <= 2):  # in the midst of a poem no matla is due
            merits[count] += _opening_rhyme(text.block(rows[count : count + NEAR]))
        if not is_spaced:
            merits[count] += _WHOLE_COUPLETS * _is_whole(text, run[count:], verse)
        elif not is_under_verse:
            merits[count] += _WHOLE_COUPLETS * ((len(run) - count + spaced) % 2 == 0)
    merits[0] += _IN_MIDST * is_under_verse
    return merits.index(max(merits))


def _until_none(values: Iterable[float | None]) -> Iterator[float]:
    for value in values:
        if value is None:
            return
        yield value


def _body(text: Typescript, run: list[int], following: list[int]) -> list[int]:
    """The rows that are surely verse, with no name that may stand under them."""
    sizes = [size_of(line) for line in text.lines(run[-NEAR:])]
    last = len(run) - (len(run) > 2 and text.is_short(run[-1], max(sizes)))
    body = run[max(min(_MOST, last - 2), 1) : last]
    is_verse = len(text.lines(body)) > 1 and usual_size(text.lines(body)) >= SHORTEST_HEMISTICH
    return body if is_verse or len(run) > _MOST or not following else following


def _is_repeated(text: Typescript, row: int, under: int) -> bool:
    """Many a poem is called by its first line."""
    return squeezed(text.texts[row]) == squeezed(text.lines([under])[0])


def _is_plain(text: Typescript, run: list[int]) -> bool:
    """Whether it is whole couplets that rhyme, as most are. Then the scanner is not needed."""
    lines = text.lines(run)
    if len(run) < 2 or len(lines) % 2 or _is_repeated(text, *run[:2]):
        return False
    return _opening_rhyme(Block(lines[:NEAR], text.scanner, text.lang)) > 0


def _has_plain_title(text: Typescript, run: list[int], usual: float) -> bool:
    """A word or two such as غزل ۱۲ over plain couplets, as a divan has by the hundred."""
    title = text.texts[run[0]]
    if len(run) <= _MOST or size_of(title) >= _TINY * usual or heading_role(title) != "title":
        return False
    if text.is_short(run[1], usual) or _is_worded(text.texts[run[1]]):
        return False
    return len(text.block([run[1]])) > 1 or _is_plain(text, run[1:])


def _is_whole(text: Typescript, rows: list[int], verse: Block) -> bool:
    """Whether they make whole couplets or stanzas, but for short lines that come later."""
    usual = usual_size(verse.lines)
    lines = text.lines([*rows[:2], *(row for row in rows[2:] if not text.is_short(row, usual))])
    count = sum(max(1, round(size_of(line) / usual - 0.1)) for line in lines)
    is_stanza = len(lines) == 5 and all(rhyme(lines[0], line, verse.lang) for line in lines[:3])
    return count % 2 == 0 or is_stanza or stanza_size(lines) > 0


def _opening_rhyme(verse: Block) -> float:
    weights = [verse.rhyme(*pair) for pair in ((0, 1), (1, 3)) if pair[1] < len(verse)]
    return min(max([_CHANCE_RHYME, *weights]) - _CHANCE_RHYME, _RHYME)


def _oddness(text: Typescript, row: int, under: int, verse: Block) -> float | None:
    """How unlike the verse a row is. None if it is verse beyond doubt."""
    line = text.texts[row]
    share = size_of(line) / usual_size(verse.lines)
    if not text.is_open(row) or len(text.block([row])) > 1:
        return None
    if _is_repeated(text, row, under) and share >= SHORT:
        return _IS_FAR
    if line.rstrip().endswith(("،", "؛")):
        return None
    odds = _WORDED * _is_worded(line) + (
        _IS_TINY if share < _TINY else _IS_SHORT if share < SHORT else 0
    )
    if not verse.meter:
        return odds if _is_worded(line) or (odds and verse.has_matla) else None
    verdict, faults = verse.verdict_on(line)
    if verdict in ("fits", "strained"):
        return _FITS if _is_worded(text.texts[under]) else None
    if share < _HALF:
        return odds + _BEGUN * (verdict == "unfinished")
    if share < _LONG and faults <= 2:
        return odds + (_TWO_FAULTS if faults == 2 else _NEAR_MISS)
    is_long = size_of(line) >= SHORTEST_HEMISTICH
    fits_another = is_long and fits_a_common_meter(line, text.scanner, verse.lang)
    return odds + (_OTHER_METER if fits_another else _IS_FAR)


def _is_in_free_verse(text: Typescript, line: str, above: list[int], below: list[int]) -> bool:
    """Whether a short line between blank ones is a stanza, or a couplet that is only begun."""
    if not above or _is_worded(line):
        return False
    upper, lower = text.block(above[-2 * NEAR :]), text.block(below[: 2 * NEAR])
    if len(upper) == len(lower) == 2 and upper.meter and upper.shares_meter(lower):
        return upper.verdict_on(line)[0] == "unfinished"
    return len(upper) > 1 and not (is_regular(upper.lines) or is_regular(lower.lines))


def _above_free_verse(text: Typescript, run: list[int]) -> int:
    """Where lines have any length, only its words show a heading."""

    def is_heading(row: int) -> bool:
        line = text.texts[row]
        is_sure = heading_role(line) == "title" or line.lstrip().startswith("تقدیم")
        return is_sure and size_of(line) <= _LONGEST_WORDED and text.is_open(row)

    return len(list(takewhile(is_heading, run[:_MOST])))


def _between_poems(text: Typescript, run: Sequence[int]) -> None:
    """With no blank line, a heading comes after a whole couplet, and above a matla."""
    lines = text.lines(run)
    if len(run) < 3 or not is_regular(lines):
        return
    usual, in_couplets, count = usual_size(lines), 2 * len(lines) >= 3 * len(run), 0
    for at, row in enumerate(run[:-1]):
        line = text.texts[row]
        if in_couplets and count and text.is_open(row):
            is_cut_short = SHORT < size_of(line) / usual < _LONG and not heading_role(line)
            is_heading = not is_cut_short and len(text.block([row])) == 1
        elif count and count % 2 == 0 and text.is_short(row, usual):
            verse = text.block(run[at + 1 : at + 1 + NEAR])
            opens = verse.has_matla and verse.rhyme(0, 1) > rhyme(line, verse.lines[0], verse.lang)
            is_heading = (opens or heading_role(line) == "title") and verse.keeps_meter
        else:
            is_heading = False
        if is_heading:
            text.guess(row, heading_role(line) or "title")
        count = 0 if is_heading else count + len(text.lines([row]))
