"""How much speaks for each of a word's pronunciations."""

from collections.abc import Mapping

from poetstudio.prosody.reading.pronunciation import Pronunciation


class Votes(dict[Pronunciation, float]):
    """Like a Counter, but a source may have part of a vote."""

    def __missing__(self, said: Pronunciation) -> float:
        return 0.0

    @property
    def total(self) -> float:
        return sum(self.values())

    def add(self, others: Mapping[Pronunciation, float], in_all: float | None = None) -> None:
        """With `in_all`, they are scaled to come to that."""
        for said, votes in others.items():
            self[said] += votes if in_all is None else in_all * votes / sum(others.values())

    def ranked(self) -> list[Pronunciation]:
        return sorted(self, key=lambda said: -self[said])
