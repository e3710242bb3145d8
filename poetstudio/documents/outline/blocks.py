"""A few lines of verse, and what their rhyme and meter have in common with others'.

Rhyme is judged by letters, which costs nothing. The scanner is asked only for a block's meter.
"""

import csv
import math
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache

import numpy as np

from poetstudio import resources
from poetstudio.documents.cutting import FLOOR, meter_fits, meter_shares
from poetstudio.prosody.meters import Meter, catalogue
from poetstudio.prosody.reading.heard import roughly_in_arabic
from poetstudio.prosody.reading.lattice import Floats
from poetstudio.prosody.rhyme.letters import shared_length
from poetstudio.prosody.scanner import Scanner
from poetstudio.script.detect import detect_lang
from poetstudio.script.letters import WORD, Lang, bare
from poetstudio.script.search import LOOSE_LETTERS

RAREST = 0.004  # the least share of lines for which an ending is listed

_A_LETTER, _STRONGEST = 1.3, 9.0  # a rhyme's weight for each letter past those listed; and in all
_SAMPLE = 4  # lines that show a block's meter
_FITS = 1e-4  # a line's chance in a meter; a long line has many readings to share it
_LIKELIER = 1.5  # than by chance, for two blocks to share a meter
_MOSTLY = 0.6
_LINE, _ENDING = 100, 16  # characters that are looked at; letters that are kept


@lru_cache(maxsize=20_000)
def ending(line: str) -> str:
    """Its last letters. Unlike a search key, they keep Urdu's ے apart from ی."""
    words = WORD.findall(roughly_in_arabic(line[-_LINE:]))
    return "".join(bare(word, "ur") for word in words).translate(LOOSE_LETTERS)[-_ENDING:]


@cache
def _endings(lang: Lang) -> dict[str, float]:
    with (resources.FOLDER / "outline" / "endings.tsv").open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t")
        return {row["ending"]: float(row["share"]) for row in rows if row["lang"] == lang}


def rhyme(one: str, other: str, lang: Lang) -> float:
    """How seldom two lines end so alike by chance, as a negative logarithm. 0 is for not at all."""
    end, listed = ending(one), _endings(lang)
    size = shared_length(end, ending(other))
    if not size:
        return 0.0
    if share := listed.get(end[-size:]):
        return -math.log(share)
    unlisted = sum(end[-count:] not in listed for count in range(1, size))
    return min(-math.log(RAREST) + _A_LETTER * unlisted, _STRONGEST)


class Block:
    def __init__(self, lines: Sequence[str], scanner: Scanner, lang: Lang | None) -> None:
        self.lines, self._scanner, self._lang = lines, scanner, lang

    def __len__(self) -> int:
        return len(self.lines)

    @cached_property
    def lang(self) -> Lang:
        return self._lang or detect_lang(self.lines[: 2 * _SAMPLE])

    def rhyme(self, one: int, other: int) -> float:
        return rhyme(self.lines[one], self.lines[other], self.lang)

    @property
    def has_matla(self) -> bool:
        return len(self) > 1 and self.rhyme(0, 1) > 0

    @cached_property
    def _fits(self) -> Floats:
        return meter_fits(self.lines[:_SAMPLE], self._scanner, self.lang)

    @cached_property
    def _odds(self) -> Floats:
        """By meter, how many times likelier these lines make it."""
        chances = (self._fits + FLOOR).prod(0)
        return np.asarray(chances / (chances @ meter_shares(self.lang)))

    @cached_property
    def meter(self) -> Meter | None:
        """The likeliest, if half the lines fit it."""
        return catalogue(self.lang)[self._best] if self._fitting >= 0.5 else None

    @property
    def keeps_meter(self) -> bool:
        return self._fitting >= _MOSTLY

    @cached_property
    def _best(self) -> int:
        return int((self._odds * meter_shares(self.lang)).argmax())

    @cached_property
    def _fitting(self) -> float:
        return float((self._fits[:, self._best] >= _FITS).mean())

    def shares_meter(self, other: "Block") -> bool:
        """One couplet may be taken for another language than its poem's."""
        if other.lang != self.lang:
            other = Block(other.lines, self._scanner, self.lang)
        odds = (self._odds * other._odds) @ meter_shares(self.lang)
        return bool(odds >= _LIKELIER and self.meter and other.meter)

    def verdict_on(self, line: str) -> tuple[str, int]:
        """On a line that may be unfinished, in this block's meter; and the count of its faults."""
        scansion = self._scanner.judge_line(line, self.lang, self.meter)
        return scansion.verdict, len(scansion.faults)

    @cached_property
    def free_meters(self) -> set[Meter]:
        """Those whose foot, repeated, fits most of its lines."""
        fitting = self._scanner.meter_fits(self.lines[: 2 * _SAMPLE], self.lang) >= _FITS
        shares = zip(catalogue(self.lang), fitting.mean(0), strict=True)
        return {meter for meter, share in shares if meter.free and share >= _MOSTLY}
