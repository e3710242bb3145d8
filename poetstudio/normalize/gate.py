"""The gate: boosted trees that say whether a token needs normalizing, given its two neighbours."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import xgboost
from numpy.typing import NDArray

from poetstudio.errors import InputError
from poetstudio.normalize.grammar import Language, fold
from poetstudio.normalize.lexicon import LONGEST, Lexicon, outline

_ROMAN = re.compile("[IVX]+")


class Place(NamedTuple):
    lang: Language
    before: str
    text: str
    after: str

    @classmethod
    def at(cls, texts: Sequence[str], at: int, lang: Language) -> "Place":
        before, after = texts[at - 1] if at else "", texts[at + 1] if at + 1 < len(texts) else ""
        return cls(lang, before[:LONGEST], texts[at][:LONGEST], after[:LONGEST])

    def stride(self) -> float:
        """How far the number after lies above the one before: 1967-68 is a season, not a range."""
        if not (self.before.isdecimal() and self.after.isdecimal()):
            return np.nan
        last = self.before[: max(len(self.before) - len(self.after), 0)] + self.after
        return min(max(int(last) - int(self.before), -1000), 1000)

    def pairs(self) -> tuple[tuple[str, ...], ...]:
        """The token with each neighbour, to be counted. Only short ones depend on their company."""
        if len(self.text) > 4 or (len(self.text) > 2 and not self.text.isupper()):
            return ()
        text = "I" if _ROMAN.fullmatch(self.text) else self.text
        before, after = (re.sub(r"\d", "9", fold(side)) for side in (self.before, self.after))
        return ("after", before, text), ("before", text, after), ("between", before, text, after)


def features(places: Sequence[Place], lexicon: Lexicon) -> NDArray[np.float32]:
    alone = (np.nan,) * 9
    rows = [
        (
            place.lang == "en",
            *lexicon.describe(place.text),
            *outline(place.before),
            *outline(place.after),
            place.stride(),
            *([n for pair in place.pairs() for n in lexicon.odds(*pair)] or alone),
        )
        for place in places
    ]
    return np.array(rows, dtype=np.float32)


class Gate:
    def __init__(self, trees: xgboost.Booster, lexicon: Lexicon) -> None:
        self.trees, self.lexicon = trees, lexicon

    @classmethod
    def load(cls, path: Path) -> "Gate":
        try:
            with np.load(path, allow_pickle=False) as saved:
                trees = xgboost.Booster({"nthread": 1}, model_file=bytearray(saved["trees"]))
                gate = cls(trees, Lexicon(saved["keys"], saved["counts"], saved["weights"]))
            gate.chances([Place("en", "", "a", "")])  # fails if it was made for other features
        except Exception as error:  # NumPy's, zipfile's and XGBoost's share no narrower base
            raise InputError(f"The normalizer's model {path} is missing or damaged.") from error
        return gate

    def save(self, path: Path) -> None:
        trees, lexicon = np.frombuffer(self.trees.save_raw("ubj"), np.uint8), self.lexicon
        np.savez_compressed(
            path, trees=trees, keys=lexicon.keys, counts=lexicon.counts, weights=lexicon.weights
        )

    def chances(self, places: Sequence[Place]) -> list[float]:
        """How likely each token is to need normalizing."""
        if not places:
            return []
        chances: list[float] = self.trees.inplace_predict(features(places, self.lexicon)).tolist()
        return chances
