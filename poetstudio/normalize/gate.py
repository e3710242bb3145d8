"""The gate: boosted trees that say whether a token needs normalizing, given its two neighbours.

A second set of trees, on the same features, gives an opinion on which reading it then has.
"""

import re
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poetstudio import models
from poetstudio.normalize.grammar import SpokenForm, TextLang, fold
from poetstudio.normalize.token_stats import KINDS, LONGEST, TokenStats, outline
from poetstudio.trees import Trees

FeatureTable = NDArray[np.float32]

_ROMAN = re.compile("[IVX]+")


class TokenContext(NamedTuple):
    lang: TextLang
    before: str
    text: str
    after: str
    earlier: str = ""  # the tokens beyond the neighbours, which count only if they are numbers
    later: str = ""

    @classmethod
    def at(cls, texts: Sequence[str], at: int, lang: TextLang) -> "TokenContext":
        near = (at - 1, at, at + 1, at - 2, at + 2)
        return cls(lang, *(texts[n][:LONGEST] if 0 <= n < len(texts) else "" for n in near))

    def pairs(self) -> tuple[tuple[str, ...], ...]:
        """The token with each neighbour, to be counted. Only short ones depend on their company."""
        if len(self.text) > 4 or (len(self.text) > 2 and not self.text.isupper()):
            return ()
        text = "I" if _ROMAN.fullmatch(self.text) else self.text
        before, after = (re.sub(r"\d", "9", fold(side)) for side in (self.before, self.after))
        return ("after", before, text), ("before", text, after), ("between", before, text, after)


def _stride(first: str, second: str) -> float:
    """How far one number lies above another: 1967-68 is a season, and 1967-75 a range."""
    if not (first.isdecimal() and second.isdecimal()):
        return np.nan
    whole = first[: max(len(first) - len(second), 0)] + second
    return min(max(int(whole) - int(first), -1000), 1000)


def features(places: Sequence[TokenContext], stats: TokenStats) -> FeatureTable:
    alone = (np.nan,) * 9
    rows = [
        (
            place.lang == "en",
            *stats.describe(place.text),
            *outline(place.before),
            *outline(place.after),
            _stride(place.before, place.after),
            _stride(place.earlier, place.text),
            _stride(place.text, place.later),
            *([n for pair in place.pairs() for n in stats.odds(*pair)] or alone),
        )
        for place in places
    ]
    return np.array(rows, dtype=np.float32)


def with_readings(table: FeatureTable, choices: Sequence[Sequence[SpokenForm]]) -> FeatureTable:
    """A row for each reading of each token."""
    rows = []
    for spoken_forms in choices:
        kinds = [KINDS.index(spoken_form.kind) for spoken_form in spoken_forms]
        rows += [
            (
                kind,
                kinds[:at].count(kind),
                at,
                len(spoken_form.words),
                spoken_form.words[:1] == ["the"],
            )
            for at, (kind, spoken_form) in enumerate(zip(kinds, spoken_forms, strict=True))
        ]
    tokens = np.repeat(table, list(map(len, choices)), 0)
    return np.hstack([tokens, np.array(rows, dtype=np.float32)])


class Gate(NamedTuple):
    whether: Trees
    which: Trees
    stats: TokenStats

    @classmethod
    def load(cls, path: Path) -> "Gate":
        try:
            with np.load(path, allow_pickle=False) as saved:
                whether, which = (Trees(saved[name].tobytes()) for name in ("whether", "which"))
                stats = TokenStats(saved["keys"], saved["counts"], saved["weights"])
            gate = cls(whether, which, stats)
            gate.chances([TokenContext("en", "", "a", "")])  # fails if made for other features
        except Exception as error:  # NumPy's, zipfile's and zlib's share no narrower base
            raise models.damaged(path) from error
        return gate

    def save(self, path: Path) -> None:
        np.savez_compressed(
            path,
            whether=np.frombuffer(self.whether.saved, np.uint8),
            which=np.frombuffer(self.which.saved, np.uint8),
            keys=self.stats.keys,
            counts=self.stats.counts,
            weights=self.stats.weights,
        )

    def chances(self, places: Sequence[TokenContext]) -> list[float]:
        """How likely each token is to need normalizing."""
        chances: list[float] = self.whether.chances(features(places, self.stats))[:, 1].tolist()
        return chances

    def weigh(
        self, places: Sequence[TokenContext], choices: Sequence[Sequence[SpokenForm]]
    ) -> list[list[float]]:
        """The log-probability of each of a token's readings."""
        rows = with_readings(features(places, self.stats), choices)
        weights = iter(np.log(self.which.chances(rows)[:, 1] + 1e-9).tolist())
        return [list(islice(weights, len(spoken_forms))) for spoken_forms in choices]
