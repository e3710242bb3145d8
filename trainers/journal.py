"""A run's progress, curves and log. They are files, so that any window can follow any run."""

import json
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import NamedTuple, TypeVar

from tqdm import tqdm

T = TypeVar("T")

_INTERVAL = 0.5  # seconds between reports of progress
_LONGEST_LOG = 200_000  # bytes that are read back

Curves = dict[str, dict[str, dict[float, float]]]  # by measure, by series, by step


class Stage(NamedTuple):
    doing: str
    done: int = 0
    total: int = 0
    seconds_left: float | None = None


class Journal:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def say(self, message: str) -> None:
        tqdm.write(message, sys.stderr)
        self.append("log.txt", message)

    def plot(self, measure: str, step: float, value: float, series: str = "") -> None:
        self.append("curves.jsonl", json.dumps([measure, series, step, float(value)]))

    def append(self, name: str, line: str) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        with (self._folder / name).open("a", encoding="utf-8", errors="replace") as file:
            file.write(line + "\n")

    def begin(self, doing: str) -> None:
        """A stage whose length is not known."""
        self._report(Stage(doing))

    def track(self, items: Iterable[T], doing: str, total: int, done: int = 0) -> Iterator[T]:
        began = reported = monotonic()
        self._report(Stage(doing, done, total))
        shown = tqdm(items, doing, total, initial=done, leave=False, disable=None)
        for count, item in enumerate(shown, 1):
            yield item
            if (now := monotonic()) - reported > _INTERVAL:
                left = (total - done - count) * (now - began) / count
                self._report(Stage(doing, done + count, total, left))
                reported = now

    def _report(self, stage: Stage) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        (self._folder / "stage.json").write_text(json.dumps(stage))

    def stage(self) -> Stage | None:
        """None if there is none yet, or if it is just being written."""
        with suppress(ValueError, TypeError):
            return Stage(*json.loads(self._read("stage.json")))
        return None

    def curves(self) -> Curves:
        curves: Curves = defaultdict(lambda: defaultdict(dict))
        for line in self._read("curves.jsonl").splitlines():
            with suppress(ValueError, TypeError):  # a crash may have cut a line short
                measure, series, step, value = json.loads(line)
                curves[measure][series][step] = value
        return curves

    def log(self) -> str:
        return self._read("log.txt")[-_LONGEST_LOG:]

    def _read(self, name: str) -> str:
        try:
            return (self._folder / name).read_text("utf-8", "replace")
        except OSError:
            return ""
