"""A hemistich whose letters may stand for several strings of words, as Roman Urdu's often do."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from poetstudio.prosody.fitting import automata
from poetstudio.prosody.fitting.automata import Automaton
from poetstudio.prosody.fitting.scored_line import ScoredLine
from poetstudio.prosody.meters import Meter, catalogue
from poetstudio.prosody.reading.lattice import Floats

_FAINT = 1e-9


class EitherLine:
    """Answers as a `ScoredLine` does, for all `lines` by their shares. The first is likeliest."""

    def __init__(self, lines: Sequence[ScoredLine], shares: Sequence[float]) -> None:
        self._lines, self._shares = lines, np.array(shares) / sum(shares)
        self.text, self.lang, self.letters = lines[0].text, lines[0].lang, lines[0].letters

    def fits(self) -> Floats:
        return np.asarray(self._shares @ [line.fits() for line in self._lines])

    def free_fits(self) -> Floats:
        return np.asarray(self._shares @ [line.free_fits() for line in self._lines])

    def open_fits(self) -> Floats:
        """Its script has shown the vowels."""
        return np.zeros(len(catalogue(self.lang)))

    def plain_fits(self) -> Floats:
        return np.asarray(self._shares @ [line.plain_fits() for line in self._lines])

    def chance(self, automaton: Automaton, floor: float = 1e-10) -> float:
        return float(self._chances(automaton, floor).sum())

    def shortenings(self, automaton: Automaton) -> int:
        return self._lines[int(self._chances(automaton, _FAINT).argmax())].shortenings(automaton)

    def patterns(self) -> dict[str, float]:
        patterns: Counter[str] = Counter()
        for line, share in zip(self._lines, self._shares, strict=True):
            patterns.update({own: share * chance for own, chance in line.patterns().items()})
        return dict(patterns)

    def in_meter(self, meter: Meter | None) -> ScoredLine:
        """The words that come nearest to it."""
        if meter is None:
            return self._lines[0]
        ways = (automata.exact(meter), automata.faulty(meter))
        return self._lines[int(np.sum([self._chances(way, _FAINT) for way in ways], 0).argmax())]

    def _chances(self, automaton: Automaton, floor: float) -> Floats:
        return np.asarray(self._shares * [line.chance(automaton, floor) for line in self._lines])


Line = ScoredLine | EitherLine
