"""A score, as every scorer reports it."""

from collections.abc import Iterable
from typing import NamedTuple


class Figure(NamedTuple):
    name: str
    value: float
    cases: int
    share: bool = True

    @property
    def shown(self) -> str:
        return f"{self.value:.2%}" if self.share else f"{self.value:.3f}"

    def __str__(self) -> str:
        return f"{self.name:<62}{self.shown:>8}  of {self.cases:,}"


def share(name: str, outcomes: Iterable[bool]) -> Figure:
    results = list(outcomes)
    return Figure(name, sum(results) / max(len(results), 1), len(results))


def f1(name: str, pairs: Iterable[tuple[bool, bool]]) -> Figure:
    """From pairs of what was found and what is true."""
    results = list(pairs)
    both = sum(found and true for found, true in results)
    score = 2 * both / max(sum(found + true for found, true in results), 1)
    return Figure(name, score, sum(true for _, true in results), share=False)
