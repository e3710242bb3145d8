"""Collating one poem: which of the witness's lines is which of the base's, in whatever order."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby, product
from statistics import median

from rapidfuzz.fuzz import ratio

from poetstudio.documents.collation.index import ALIKE, LineIndex
from poetstudio.documents.collation.spelling import TOKEN, Spelling
from poetstudio.documents.collation.words import differences
from poetstudio.documents.poem import Annotation, Line, Position
from poetstudio.script.poems import starred_halves

_ALIKE_AS_A_COUPLET = 62
_ALL_PAIRS = 40_000  # up to so many pairs of lines, all are compared
_COUPLET = 1.5  # times the length of a hemistich, from which a line may hold two
_STARRED_COUPLET = 1.2
_FIRSTS = {Position.FIRST: Position.SECOND, Position.CENTRED_FIRST: Position.CENTRED_SECOND}


def collate_lines(
    base: Sequence[Line], witness: Sequence[str], spelling: Spelling
) -> list[Annotation]:
    """All that makes the base into the witness, as yet without its siglum.

    It is empty where they are the same. With no line in common, the witness follows the last.
    """
    witness = [half for text in _in_hemistichs(base, witness, spelling) for half in text]
    copies = matched_lines(base, witness, spelling)
    found = [
        Annotation("omission", line=at)
        for at in sorted(set(range(len(base))).difference(copies))
        if base[at].text.strip()
    ]
    kept = [at for at in copies if at is not None]
    for at, text in zip(copies, witness, strict=True):
        found += () if at is None else differences(base[at].text, text, at, spelling)
    found += moves(kept)
    done = 0
    for is_added, run in groupby(copies, lambda at: at is None):
        value = "\n".join(witness[done : (stop := done + len(list(run)))])
        if is_added and (done or not kept):
            after = copies[done - 1] if done else len(base) - 1
            found.append(Annotation("addition", value, after))
        elif is_added:
            found.append(Annotation("addition", value, kept[0], 0, 0))
        done = stop
    return sorted(found, key=lambda each: each.line or 0)


def mates(lines: Sequence[Line]) -> dict[int, int]:
    """For each half of a couplet, the other."""
    found = {}
    for at in range(len(lines) - 1):
        if _FIRSTS.get(lines[at].position) is lines[at + 1].position:
            found[at], found[at + 1] = at + 1, at
    return found


def matched_lines(
    base: Sequence[Line], witness: Sequence[str], spelling: Spelling
) -> list[int | None]:
    """For each line of the witness, the base's line that it is a copy of.

    Hemistichs are matched and not couplets, as one lost line would pair all the rest wrongly.
    Each is helped by the other half of its couplet.
    """
    ours = [spelling.line_key(line.text) for line in base]
    theirs = [spelling.line_key(text) for text in witness]
    mate = mates(base)

    @cache
    def likeness(to: int, at: int) -> float:
        return ratio(theirs[to], ours[at]) if 0 <= to < len(theirs) else 0

    ranked = []
    for to, at in _pairs(base, witness, spelling):
        own = likeness(to, at)
        other = likeness(to + mate[at] - at, mate[at]) if at in mate else own
        if own >= ALIKE or (own + other >= 2 * _ALIKE_AS_A_COUPLET and own >= ALIKE / 1.5):
            distance = abs(to / len(theirs) - at / len(ours))
            ranked.append((-own - other / 2, distance, to, at))
    copies: list[int | None] = [None] * len(witness)
    taken: set[int] = set()
    for _, _, to, at in sorted(ranked):
        if copies[to] is None and at not in taken:
            copies[to] = at
            taken.add(at)
    _match_rewritten(copies, taken, mate)
    return copies


def _pairs(
    base: Sequence[Line], witness: Sequence[str], spelling: Spelling
) -> Iterable[tuple[int, int]]:
    if len(base) * len(witness) <= _ALL_PAIRS:
        return product(range(len(witness)), range(len(base)))
    index = LineIndex((line.text for line in base), spelling)
    return {
        (to + step, at + step)
        for to, text in enumerate(witness)
        for at in index.candidates(text)
        for step in range(-2, 3)
        if 0 <= to + step < len(witness) and 0 <= at + step < len(base)
    }


def _match_rewritten(copies: list[int | None], taken: set[int], mate: dict[int, int]) -> None:
    """A hemistich that stands with its fellow is a variant of the lost one, however unlike."""
    runs = [list(run) for free, run in groupby(range(len(copies)), lambda to: copies[to] is None)
            if free]  # fmt: skip
    for run in runs:
        ends = []
        for to, step in ((run[0], 1), (run[-1], -1)):
            beside = copies[to - step] if 0 <= to - step < len(copies) else None
            if beside is not None and mate.get(beside) == beside + step not in taken:
                ends.append((to, beside + step))
        # What is left of the run must be whole couplets, or else the hemistich is just lost.
        for to, at in ends[: len(ends) - (len(run) - len(ends)) % 2]:
            copies[to] = at
            taken.add(at)


def _in_hemistichs(
    base: Sequence[Line], witness: Sequence[str], spelling: Spelling
) -> Iterator[Sequence[str]]:
    """A couplet that no separator and no meter has cut is cut as the base has it."""
    firsts = [at for at, other in mates(base).items() if at < other]
    usual = median(len(spelling.line_key(base[at].text)) for at in firsts) if firsts else 0
    index = None
    for text in witness:
        key = spelling.line_key(text)
        if firsts and len(key) > _STARRED_COUPLET * usual and (starred := starred_halves(text)):
            yield starred  # its star was taken for a caesura
            continue
        if not firsts or len(key) < _COUPLET * usual:
            yield [text]
            continue
        index = index or LineIndex((f"{base[a].text} {base[a + 1].text}" for a in firsts), spelling)
        keys = index.keys
        best = max(index.candidates(text), key=lambda at: ratio(key, keys[at]), default=None)
        halves = [] if best is None else [base[firsts[best] + half].text for half in (0, 1)]
        halves = list(map(spelling.line_key, halves))
        if ratio(key, "".join(halves)) < max([ALIKE, *(ratio(key, half) for half in halves)]):
            yield [text]
            continue
        cuts = [(text[: w.start()].rstrip(), text[w.start() :]) for w in TOKEN.finditer(text)][1:]
        yield max(
            cuts,
            key=lambda cut: sum(map(ratio, map(spelling.line_key, cut), halves)),
            default=[text],
        )


def in_order(numbers: Sequence[int]) -> set[int]:
    """As many of these as can stay where they are, if the others move to sort them."""
    ends: list[int] = []
    before: dict[int, int | None] = {}
    for number in numbers:
        at = bisect_left(ends, number)
        before[number] = ends[at - 1] if at else None
        ends[at : at + 1] = [number]
    staying, last = set(), ends[-1] if ends else None
    while last is not None:
        staying.add(last)
        last = before[last]
    return staying


def moves(lines: Sequence[int]) -> Iterator[Annotation]:
    """The fewest annotations that put the base's lines in this order."""
    staying = in_order(lines)
    beside, rank = min(staying, default=0), 0
    rank -= lines.index(beside) + 1 if lines else 0
    for at in lines:
        beside, rank = (at, 0) if at in staying else (beside, rank + 1)
        if rank:
            yield Annotation("order", f"{beside - at} {rank}", at)
