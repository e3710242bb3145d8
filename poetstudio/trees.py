"""Runs the boosted trees that XGBoost trains, so that only the trainers need that library.

With SciPy, which it imports, it takes 165 MB of disk and a second to load.
"""

import io
import json
from typing import Any

import numpy as np
from numpy.typing import NDArray

# UBJSON's numbers, by their markers.
_NUMBERS = {b"i": ">i1", b"U": ">u1", b"I": ">i2", b"l": ">i4", b"L": ">i8", b"d": ">f4"}
_NODES_AT_ONCE = 30_000  # rows times trees: few enough to stay in the processor's cache


class Trees:
    """A classifier, from what `Booster.save_raw("ubj")` gave. Other bytes raise ValueError."""

    def __init__(self, saved: bytes) -> None:
        self.saved = saved
        try:
            learner = _read(io.BytesIO(saved))["learner"]
            self.attributes: dict[str, str] = learner["attributes"]
            self._take_sizes(learner)
            self._take_nodes(learner["gradient_booster"]["model"])
        except (LookupError, TypeError, OverflowError, RecursionError) as error:
            raise ValueError("These are not XGBoost's trees") from error

    def chances(self, table: NDArray[np.float32]) -> NDArray[np.float32]:
        """[row, class]. NaN in the table is a missing value."""
        if table.shape[1] != self.width:
            raise ValueError(f"The trees take {self.width} features, not {table.shape[1]}")
        step = _NODES_AT_ONCE // len(self._roots) + 1
        scores = np.tile(self._start, (len(table), 1))
        for at in range(0, len(table), step):
            scores[at : at + step] += self._leaves(table[at : at + step]) @ self._classes
        odds = np.exp(scores - scores.max(1, keepdims=True))
        return np.asarray(odds / odds.sum(1, keepdims=True), np.float32)

    def _take_sizes(self, learner: dict[str, Any]) -> None:
        sizes = learner["learner_model_param"]
        self.width = int(sizes["num_feature"])
        base = np.ravel(json.loads(sizes["base_score"]))
        classes = np.array(learner["gradient_booster"]["model"]["tree_info"])
        match learner["objective"]["name"]:
            case "binary:logistic":  # every tree speaks for the second of two classes
                self._start, classes = np.log([1 - base[0], base[0]]), classes + 1
            case "multi:softprob":
                self._start = base + np.zeros(int(sizes["num_class"]))
            case other:
                raise ValueError(f"Trees that were trained for {other} are not run")
        self._classes = np.eye(len(self._start))[classes]

    def _take_nodes(self, model: dict[str, Any]) -> None:
        """Numbers the nodes of all trees in one run. A leaf is its own child."""

        def joined(name: str) -> NDArray[Any]:
            return np.concatenate([tree[name] for tree in model["trees"]])

        sizes = [len(tree["left_children"]) for tree in model["trees"]]
        self._roots = np.cumsum([0, *sizes[:-1]])
        nodes = np.arange(sum(sizes))[:, None]
        children = np.stack([joined("left_children"), joined("right_children")], 1)
        children = np.where(children < 0, nodes, children + self._roots.repeat(sizes)[:, None])
        features = joined("split_indices").astype(np.intp)
        if ((features < 0) | (features >= self.width)).any() or (children < nodes).any():
            raise ValueError("A node of the trees leads nowhere")
        self._children = children.ravel()
        self._columns = features + self.width * (joined("default_left") == 0)
        self._values = joined("split_conditions").astype(np.float32)  # a threshold, or a score
        self._depth, level = 0, self._roots
        while len(level := np.setdiff1d(children[level], level)):
            self._depth += 1

    def _leaves(self, table: NDArray[np.float32]) -> NDArray[np.float32]:
        """[row, tree]: all rows go down all trees together, a level at a time."""
        # Each feature stands twice: for the nodes that send a missing value left, and right.
        missing = np.isnan(table)
        cells = np.hstack([np.where(missing, -np.inf, table), np.where(missing, np.inf, table)])
        rows = np.arange(len(table))[:, None] * cells.shape[1]
        nodes = np.tile(self._roots, (len(table), 1))
        for _ in range(self._depth):
            goes_right = cells.take(rows + self._columns.take(nodes)) >= self._values.take(nodes)
            nodes = self._children.take(2 * nodes + goes_right)
        return self._values.take(nodes)


def _read(stream: io.BytesIO, marker: bytes = b"") -> Any:
    """A value of UBJSON, as far as XGBoost uses it: every list has its length in front."""
    match marker := marker or stream.read(1):
        case b"{":
            entries = {}
            while (marker := stream.read(1)) != b"}":
                name = stream.read(_read(stream, marker)).decode()
                entries[name] = _read(stream)
            return entries
        case b"[" if stream.read(1) == b"$":
            kind, _ = stream.read(1), stream.read(1)
            return _numbers(stream, kind, _read(stream))
        case b"[":
            return [_read(stream) for _ in range(_read(stream))]
        case b"S":
            return stream.read(_read(stream)).decode()
    return _numbers(stream, marker, 1).item()


def _numbers(stream: io.BytesIO, marker: bytes, count: int) -> NDArray[Any]:
    kind = np.dtype(_NUMBERS[marker])
    return np.frombuffer(stream.read(count * kind.itemsize), kind, count)
