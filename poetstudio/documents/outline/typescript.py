"""A typed text while its outline is worked out: its lines, and the role that each has so far."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from statistics import median

from poetstudio.documents.cutting import cut_couplets
from poetstudio.documents.outline.blocks import Block
from poetstudio.documents.outline.roles import Role, is_blank, is_lost, marked_role, size_of
from poetstudio.prosody.scanner import Scanner
from poetstudio.script.letters import Lang
from poetstudio.script.poems import hemistichs

PROSE = 170  # characters; no couplet is so long
SHORT = 0.6  # of a hemistich's length
SHORTEST_HEMISTICH = 15  # letters
NEAR = 4  # hemistichs that a line is compared with

_LONGEST_CUT = 8  # lines of a block whose couplets are cut before it is compared
_SPREADS = ((SHORT, 1.45), (1.7, 2.4))  # of the usual length: a hemistich's, and a couplet's
_REGULAR = 0.85  # the share of lines that are of a length, in all but free verse and a mostazad


@lru_cache(maxsize=20_000)
def _halves(text: str, caesura: bool | None) -> tuple[str, ...]:
    return (text,) if len(text) > 2 * PROSE else tuple(hemistichs(text, caesura))


def usual_size(lines: Sequence[str]) -> float:
    """In letters. A lost hemistich has none, and no say."""
    return median([size for size in map(size_of, lines) if size] or [SHORTEST_HEMISTICH])


def is_regular(lines: Sequence[str]) -> bool:
    """Whether they are verse in which a short line would stand out. Some may hold a couplet."""
    sizes = sorted([size for line in lines if (size := size_of(line)) or not is_lost(line)])
    usual = median(sizes or [0])
    spreads = [(low * usual, high * usual) for low, high in _SPREADS]
    even = sum(bisect_right(sizes, most) - bisect_left(sizes, least) for least, most in spreads)
    return len(lines) > 1 and usual >= SHORT * SHORTEST_HEMISTICH and even >= _REGULAR * len(sizes)


def stretches(roles: Sequence[Role | None]) -> list[range]:
    """What two blank lines or a row of stars part. No poem reaches over one of those."""
    starts = [
        at
        for at in range(1, len(roles))
        if roles[at - 1] == "divider" or (at > 1 and roles[at - 1] is roles[at - 2] is None)
    ]
    return list(map(range, [0, *starts], [*starts, len(roles)]))


class Typescript:
    """Its lines are known by their numbers, which are called rows. A blank one has no role."""

    def __init__(
        self, texts: Sequence[str], chosen: Mapping[int, Role], scanner: Scanner, lang: Lang | None
    ) -> None:
        self.texts, self.chosen, self.scanner, self.lang = texts, chosen, scanner, lang
        self.roles: list[Role | None] = [
            None if is_blank(text) else chosen.get(at) or marked_role(text) or "verse"
            for at, text in enumerate(texts)
        ]
        self.caesuras: dict[int, bool] = {}  # by row with stars, as `hemistichs` takes it
        self.refrains: set[int] = set()  # verse that no couplet or stanza counts

    def guess(self, row: int, role: Role) -> None:
        self.roles[row] = self.chosen.get(row, role)

    def counted(self, rows: range) -> list[int]:
        return [at for at in rows if self.roles[at] != "translation" and at not in self.refrains]

    def runs(self) -> list[list[int]]:
        """The rows of verse that have nothing between them but translations and refrains."""
        rows = self.counted(range(len(self.roles)))
        grouped = groupby(rows, lambda at: self.roles[at] == "verse")
        return [list(run) for is_verse, run in grouped if is_verse]

    def lines(self, rows: Sequence[int]) -> list[str]:
        """Their hemistichs, as far as separators show them."""
        return [half for at in rows for half in _halves(self.texts[at], self.caesuras.get(at))]

    def block(self, rows: Sequence[int]) -> Block:
        lines = self.lines(rows)
        if len(lines) <= _LONGEST_CUT:
            lines = cut_couplets(lines, self.scanner, self.lang)
        return Block(lines, self.scanner, self.lang)

    def is_open(self, row: int) -> bool:
        """Whether it is for a guess to say what the row is."""
        text = self.texts[row]
        is_single = len(self.lines([row])) == 1 and len(text) <= PROSE and not is_lost(text[:20])
        return is_single and row not in self.chosen

    def is_short(self, row: int, usual: float) -> bool:
        return size_of(self.texts[row]) < SHORT * usual and self.is_open(row)

    def is_parted(self, upper: int, lower: int) -> bool:
        """Whether no one poem can have both rows."""
        between = self.roles[upper : lower + 1]
        return "title" in between[1:-1] or len(stretches(between)) > 1
