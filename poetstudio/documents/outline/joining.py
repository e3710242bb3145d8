"""Which of the blocks that single blank lines part are one poem.

Each form of verse says what a block gains it or costs it, in log odds. A poem reaches as far as
the sum is greatest, so a faulty couplet is taken in when sound ones follow. The weights were set
on training poems.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from poetstudio.documents.outline.blocks import Block, rhyme
from poetstudio.documents.outline.typescript import is_regular

# Of a block, to the blocks that have the form so far. None ends the poem before it.
Gain = Callable[[Sequence[Block], Block], float | None]

_OPENING = 1.9  # what a poem of several blocks must gain in all
_PLAIN = 2.0  # the gain of a block that needs no third to vouch for it
_CHANCE_RHYME = 1.7  # a rhyme gains what it weighs over this
_MISS = -2.5
_NO_METER, _OTHER_METER = -1.5, -4.5  # for a couplet that rhymes
_FARTHEST = 5  # blocks that are tried past the last that made the sum greater
_MEMORY = 3  # blocks that a new one is compared with
_LONGEST_STANZA, _LONGEST_FREE = 8, 12  # lines
_LONGEST_MASNAVI = 11  # syllables, in the meters that are usual for one
_MOST_LINES = 0.65  # the share of double-spaced lines that must keep the meter or rhyme


def poem_sizes(blocks: Sequence[Block]) -> Iterator[int]:
    """How many blocks each poem has."""
    start = 0
    while start < len(blocks):
        stop = _reach(blocks, start)
        if stop == start + 1 and _is_faulty_opening(blocks, start):
            stop = _reach(blocks, stop)
        if stop < len(blocks) and _is_last(blocks, start, stop):
            stop += 1
        yield stop - start
        start = stop


def spaced_sizes(lines: Sequence[Block]) -> list[int]:
    """For lines that each stand alone: whether they are one block, or couplets, or neither."""
    rhymes = [
        rhyme(one.lines[0], other.lines[0], one.lang) > _OPENING + _CHANCE_RHYME
        for one, other in zip(lines, lines[2:], strict=False)
    ]
    kept = [
        any(rhymes[max(at - 1, 0) : at + 1]) or one.shares_meter(other)
        for at, (one, other) in enumerate(pairwise(lines))
    ]
    if sum(kept) >= _MOST_LINES * len(kept) or _is_free_verse(lines):
        return [len(lines)]
    if len(lines) % 2 == 0 and sum(kept[::2]) >= _MOST_LINES * len(kept[::2]):
        return [2] * (len(lines) // 2)
    return [1] * len(lines)


def _is_free_verse(lines: Sequence[Block]) -> bool:
    kept = [bool(one.free_meters & other.free_meters) for one, other in pairwise(lines)]
    return len(kept) > 2 and sum(kept) >= _MOST_LINES * len(kept)


def _reach(blocks: Sequence[Block], start: int) -> int:
    forms = (_monorhyme, _masnavi, _stanzas, _bands, _free_verse)
    return max(_reach_as(form, blocks, start) for form in forms)


def _reach_as(form: Gain, blocks: Sequence[Block], start: int) -> int:
    members, total, best, stop = [blocks[start]], -_OPENING, 0.0, start + 1
    for at in range(start + 1, len(blocks)):
        gain = form(members[-_MEMORY:], blocks[at])
        if gain is None or at - stop >= _FARTHEST or (gain > 0 and _opens(members, blocks, at)):
            break
        total += gain
        if gain > 0:
            members.append(blocks[at])
        if total > best:
            best, stop = total, at + 1
    return stop


def _end_rhyme(members: Sequence[Block], block: Block) -> float:
    """Of their last couplets. A couplet that is only repeated shows nothing."""
    others = [member for member in members if member.lines != block.lines]
    lines = [_rhyming_line(member) for member in others]
    lines += [member.lines[0] for member in others if member.has_matla and not block.has_matla]
    return max((rhyme(line, _rhyming_line(block), members[0].lang) for line in lines), default=0)


def _rhyming_line(block: Block) -> str:
    return block.lines[len(block) // 2 * 2 - 1]


def _shares_meter(members: Sequence[Block], block: Block) -> bool:
    return any(member.shares_meter(block) for member in reversed(members))


def _opens(members: Sequence[Block], blocks: Sequence[Block], at: int) -> bool:
    """Whether a couplet is the matla of the next poem, though it would do for this one."""
    block, following = blocks[at], blocks[at + 1 : at + 3]
    if len(block) != 2 or not block.has_matla or sum(map(len, members[-2:])) < 4:
        return False
    if block.meter and "rubai" in block.meter.rules and len(members) <= 2:
        return True
    old = members[-_MEMORY:]
    return len(following) == 2 and all(
        min(block.rhyme(0, 1), _end_rhyme([block], each)) > _end_rhyme(old, each) + _PLAIN
        for each in following
    )


def _monorhyme(members: Sequence[Block], block: Block) -> float | None:
    if len(members[0]) < 2 or (len(block) > 3 and not _goes_on(block)):
        return None
    weight = _end_rhyme(members, block) if len(block) > 1 else 0
    if weight and _is_rubai(members, block):
        return _PLAIN + weight
    if weight <= _CHANCE_RHYME:
        return _MISS
    if not _shares_meter(members, block):
        weight += _OTHER_METER if block.meter and members[-1].meter else _NO_METER
    return max(weight - _CHANCE_RHYME, _MISS)


def _is_rubai(members: Sequence[Block], block: Block) -> bool:
    """Its meter is a quatrain's alone, so the least rhyme will do."""
    first = members[0]
    if len(members) > 1 or len(first) != 2 or not first.has_matla or block.rhyme(0, 1) > _PLAIN:
        return False
    return bool(first.meter and "rubai" in first.meter.rules and first.shares_meter(block))


def _goes_on(block: Block) -> bool:
    """Whether it has a few couplets in one rhyme, and no matla to make a poem of them."""
    seconds = range(3, len(block), 2)
    if len(block) > _LONGEST_STANZA or not all(block.rhyme(1, at) for at in seconds):
        return False
    return 2 * block.rhyme(0, 1) < block.rhyme(1, 3)


def _masnavi(members: Sequence[Block], block: Block) -> float | None:
    """Matlas in one meter look the same, so it takes three couplets, or five in a long meter."""
    if not _is_in_couplets(members[0]) or len(block) > _LONGEST_STANZA:
        return None
    if len(block) > 2 and not _is_in_couplets(block):
        return None
    if block.lines == members[-1].lines or not (block.has_matla or len(members) > 1):
        return _MISS
    if not _shares_meter(members, block):
        return _MISS if block.meter else _MISS / 4
    if not block.has_matla:
        return _MISS / 4
    meter = block.meter
    is_usual = meter and len(meter.pattern) <= _LONGEST_MASNAVI and "rubai" not in meter.rules
    return _PLAIN / 2 if is_usual else _PLAIN / 4


def _is_in_couplets(block: Block) -> bool:
    if len(block) % 2 or len(block) > _LONGEST_STANZA:
        return False
    firsts = range(0, len(block), 2)
    is_rhymed = all(block.rhyme(at, at + 1) for at in firsts)
    return is_rhymed and (len(block) == 2 or not all(block.rhyme(1, at + 1) for at in firsts))


def _stanzas(members: Sequence[Block], block: Block) -> float | None:
    size, last = len(members[0]), members[-1]
    if not 3 <= size <= _LONGEST_STANZA or abs(len(block) - size) > 1:
        return None
    if len(block) != size or block.lines == last.lines:
        return _MISS / 2
    closing = max(rhyme(member.lines[-1], block.lines[-1], last.lang) for member in members)
    if _has_body(last) and _has_body(block):
        own = block.rhyme(0, -1)
        on_couplet = size > 4 and all(each.rhyme(-2, -1) for each in (last, block))
        gain = _PLAIN if closing > own or (on_couplet and block.rhyme(-2, -1) > own) else 0
    else:
        gain = _PLAIN / 2 if _is_quatrain(last) and _is_quatrain(block) else 0
    return gain if gain and _shares_meter(members, block) else _MISS / 2


def _has_body(block: Block) -> bool:
    """Whether it opens as a musammat's stanza: its lines rhyme, all but one or two at the end."""
    body = len(block) - (2 if len(block) > 4 else 1)
    return all(block.rhyme(at, at + 1) for at in range(body - 1))


def _is_quatrain(block: Block) -> bool:
    """Of a chaharpare. One with a matla is a poem in itself."""
    return len(block) == 4 and block.rhyme(1, 3) > block.rhyme(0, 1)


def _bands(members: Sequence[Block], block: Block) -> float | None:
    """A tarji'-band's or tarkib-band's ghazals. The couplet after each may be a block too."""
    last = members[-1]
    if len(members[0]) < _LONGEST_STANZA and len(members) == 1:
        return None
    if _is_closed_band(last) and _is_closed_band(block) and block.lines != last.lines:
        gain = _PLAIN
    elif (len(last) == 2) != (len(block) == 2) and block.has_matla:
        gain = _PLAIN / 3
    else:
        return None
    return gain if _shares_meter(members, block) else None


def _is_closed_band(block: Block) -> bool:
    if len(block) < _LONGEST_STANZA or len(block) % 2:
        return False
    is_closed = min(block.rhyme(-2, -1), block.rhyme(1, -3)) > block.rhyme(-3, -1)
    return is_closed and all(block.rhyme(1, at) for at in range(3, len(block) - 2, 2))


def _free_verse(members: Sequence[Block], block: Block) -> float | None:
    """Stanzas whose lines have any length: in one foot, or with no foot to tell them apart."""
    last = members[-1]
    if not any(_is_loose(each) for each in (*members, block)):
        return None if is_regular([*last.lines, *block.lines]) else 0.0
    if any(member.free_meters & block.free_meters for member in members):
        return _PLAIN
    if (last.free_meters and block.free_meters) or max(len(last), len(block)) > _LONGEST_FREE:
        return _MISS / 2
    is_fixed = any(
        len(each) > 1 and not _is_loose(each) and each.keeps_meter for each in (last, block)
    )
    return _MISS / 2 if is_fixed else _PLAIN


def _is_loose(block: Block) -> bool:
    return len(block) > 2 and not is_regular(block.lines)


def _is_faulty_opening(blocks: Sequence[Block], at: int) -> bool:
    """Whether a lone couplet comes before couplets in its meter that lack a matla."""
    if at + 1 == len(blocks) or not len(blocks[at]) == len(blocks[at + 1]) == 2:
        return False
    first, second = blocks[at : at + 2]
    if _reach_as(_monorhyme, blocks, at + 1) < at + 4:
        return False
    has_matla = 2 * second.rhyme(0, 1) > _end_rhyme(blocks[at + 2 : at + 4], second)
    return not has_matla and _shares_meter(blocks[at + 1 : at + 3], first)


def _is_last(blocks: Sequence[Block], start: int, stop: int) -> bool:
    """Whether the block after a poem is its end all the same: only begun, or off the rhyme."""
    members, block = blocks[max(start, stop - _MEMORY) : stop], blocks[stop]
    last = members[-1]
    if len(block) == 1 and len(last) > 1 and (len(members) > 1 or len(last) == 2):
        begins = len(members) > 1 and last.verdict_on(block.lines[0])[0] == "unfinished"
        return begins or _shares_meter(members, block)
    if len(members) == 1 or len(block) > len(last) or _reach(blocks, stop) > stop + 1:
        return False
    if len(block) == len(last) > 1 and block.rhyme(0, 1) > max(_OPENING + 1, last.rhyme(0, 1)):
        return False
    return _shares_meter(members, block)
