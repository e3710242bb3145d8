"""Training the gate: counts, a spelling model, and the trees that weigh them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np
import xgboost
from numpy.typing import NDArray
from scipy import optimize, sparse, special

from poetstudio.errors import InputError
from poetstudio.normalize.gate import Gate, TokenContext, features, with_readings
from poetstudio.normalize.languages import grammar_of
from poetstudio.normalize.token_stats import BUCKETS, LONGEST, TokenStats, grams, key, stem
from poetstudio.trainers.journal import Journal
from poetstudio.trainers.normalizer import data
from poetstudio.trainers.normalizer.data import Sentence, TokenRow
from poetstudio.trainers.normalizer.generated import made_up
from poetstudio.trainers.settings import Settings
from poetstudio.translation import tr
from poetstudio.trees import Trees

FOLDS = 7  # coprime to the number that holds sentences out
TREES = {
    "objective": "binary:logistic",
    "tree_method": "hist",
    "max_depth": 7,
    "learning_rate": 0.08,
    "subsample": 0.8,
    "colsample_bytree": 0.6,
    "min_child_weight": 0.3,
    "max_bin": 128,
}
_GENERATED = 0.3  # sentences in each of Persian and Urdu, for one in English
_RIDGE = 1.0
_PLOT_EVERY = 5


class Evidence:
    """What was seen of tokens, by fold, so that a lexicon can be made without any one fold."""

    def __init__(self) -> None:
        self._seen: list[tuple[int, int, bool, int]] = []  # fold, key, whether changed, how often
        self._spellings: dict[tuple[str, bool], set[int]] = defaultdict(set)

    def add_token(self, row: TokenRow, fold: int, times: int = 1) -> None:
        text = row.written[:LONGEST]
        core = stem(text)
        small = core.lower()
        keys = [key("token", text), key("stem", core), key("word", small)]
        spelled = self.add_spelling(row, fold)
        keys += [key("ending", small[-5:])] if len(small) > 5 and not spelled else []
        self._seen += [(fold, each, row.changes, times) for each in keys]

    def add_spelling(self, row: TokenRow, fold: int) -> bool:
        """Returns whether the token is spelled out."""
        small = stem(row.written).lower()
        spelled = (
            row.changes and row.spoken.count(" ") >= len(small) - 2 > -1 and row.spoken[1:2] == " "
        )
        if small.isalpha() and len(small) > 1 and (spelled or not row.changes):
            self._spellings[small, spelled].add(fold)
        return spelled

    def add_listed(self, row: TokenRow) -> None:
        self.add_spelling(row, -1)
        self._seen += [(-1, key("listed", t), True, 1) for t in {row.written, stem(row.written)}]

    def add_sentence(self, sentence: Sentence) -> None:
        fold, texts = sentence.lot % FOLDS, sentence.texts
        for at, row in enumerate(sentence.rows):
            self.add_token(row, fold)
            pairs = TokenContext.at(texts, at, sentence.lang).pairs()
            self._seen += [(fold, key(*pair), row.changes, 1) for pair in pairs]

    def lexicons(self) -> Iterable[TokenStats]:
        """One without each fold, and then one with all."""
        folds, keys, changed, times = np.array(self._seen, dtype=np.int64).T
        columns = [grams(small) for small, _ in self._spellings]
        starts = np.cumsum([0, *map(len, columns)])
        letters = sparse.csr_matrix(
            (np.ones(starts[-1]), np.concatenate(columns), starts), (len(columns), BUCKETS)
        )
        spelled = np.array([label for _, label in self._spellings], dtype=float)
        for fold in range(FOLDS + 1):
            used = folds != fold
            unique, rows = np.unique(keys[used], return_inverse=True)
            counts = np.bincount(2 * rows + changed[used], times[used], 2 * len(unique))
            known = np.array([seen != {fold} for seen in self._spellings.values()])
            yield TokenStats(
                unique.astype(np.uint32),
                counts.reshape(-1, 2).clip(0, 60_000).astype(np.uint16),
                _logistic_regression(letters[known], spelled[known]).astype(np.float16),
            )


def _logistic_regression(
    rows: sparse.csr_matrix, labels: NDArray[np.float64]
) -> NDArray[np.float64]:
    def cost(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        scores = rows @ weights
        loss = np.logaddexp(0, scores).sum() - scores @ labels + _RIDGE * weights @ weights
        return loss, rows.T @ (special.expit(scores) - labels) + 2 * _RIDGE * weights

    options = {"maxiter": 30, "maxcor": 5}
    best = optimize.minimize(cost, np.zeros(BUCKETS), jac=True, method="L-BFGS-B", options=options)
    return np.asarray(best.x)


def gather(folder: Path, sentences: Sequence[Sentence]) -> Evidence:
    evidence = Evidence()
    for sentence in sentences:
        evidence.add_sentence(sentence)
    # Proteno's words and the lone tokens are counted, but the trees do not learn from them:
    # they come from the same shard as the list of acronyms, which would then seem complete.
    for sentence in data.proteno(folder):
        for at, row in enumerate(sentence.rows):
            if row.written.isalpha() and data.whole(sentence, at):
                evidence.add_token(row, -1)
    for parts in data.fields(folder, "en-train-tokens") if folder.is_dir() else ():
        row = data.row_of(parts)
        if row.label == "LETTERS" and row.changes:
            evidence.add_listed(row)
        else:
            evidence.add_token(row, -1, int(parts[3]) if parts[3:] else 1)
    return evidence


def lessons(
    sentences: Sequence[Sentence], evidence: Evidence
) -> tuple[list[tuple[Sentence, int]], NDArray[np.float32], TokenStats]:
    """Each token, its features by a lexicon without its sentence, and the full lexicon."""
    indexes, tables = [], []
    for fold, stats in enumerate(evidence.lexicons()):
        own = [
            (s, texts, at)
            for s in sentences
            if s.lot % FOLDS == fold
            for texts in [s.texts]
            for at in range(len(texts))
        ]
        if own:
            indexes += [(sentence, at) for sentence, _, at in own]
            tables.append(
                features([TokenContext.at(texts, at, s.lang) for s, texts, at in own], stats)
            )
    return indexes, np.vstack(tables), stats


def _choices(indexes: list[tuple[Sentence, int]], table: NDArray[np.float32]) -> xgboost.DMatrix:
    """The readings of English tokens that have several, each marked right or wrong."""
    grammar, rows, choices, labels, weights = grammar_of("en"), [], [], [], []
    for number, (sentence, at) in enumerate(indexes):
        row = sentence.rows[at]
        if row.changes and sentence.lang == "en":
            spoken_forms = grammar.token(row.written).spoken_forms
            right = [spoken_form.words == row.spoken.split() for spoken_form in spoken_forms]
            if len(right) > 1 and any(right):
                rows.append(number)
                choices.append(spoken_forms)
                labels += right
                weights += [sentence.odds] * len(right)
    if not rows:
        raise InputError(tr("There are too few sentences: none has a token with several readings."))
    return xgboost.DMatrix(with_readings(table[rows], choices), labels, weight=weights)


def _grown(name: str, rows: xgboost.DMatrix, settings: Settings) -> Trees:
    trees = xgboost.Booster(TREES | {"nthread": settings.threads, "seed": settings.seed}, [rows])
    journal = Journal(settings.out)
    for step in journal.track(range(settings.steps), name, settings.steps):
        trees.update(rows, step)
        if step % _PLOT_EVERY == 0:
            journal.plot("Loss", step, float(trees.eval(rows).rpartition(":")[2]), name)
    return Trees(bytes(trees.save_raw("ubj")))


def train(settings: Settings) -> Path:
    """`settings.steps` is the number of trees."""
    chance, journal = Random(settings.seed), Journal(settings.out)
    sentences = [sentence for sentence in data.english(settings.data) if not sentence.held_out]
    each = int(len(sentences) * _GENERATED)
    sentences += [s for lang in ("fa", "ur") for s in islice(made_up(lang, chance), each)]
    indexes, table, stats = lessons(sentences, gather(settings.data, sentences))
    journal.say(f"{len(indexes):,} tokens, {table.shape[1]} features")
    labels = [sentence.rows[at].changes for sentence, at in indexes]
    whether = _grown(tr("Whether a token changes"), xgboost.DMatrix(table, labels), settings)
    which = _grown(tr("Which reading it has"), _choices(indexes, table), settings)
    Gate(whether, which, stats).save(path := settings.out / "normalizer-gate.npz")
    return path
