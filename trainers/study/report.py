"""The study's table, confusion matrices and plots."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from operator import is_
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from poetstudio.prosody.meters import Meter
from poetstudio.trainers.study.data import Sets
from poetstudio.trainers.tables import Table, as_markdown, write_csv


class Result(NamedTuple):
    model: str
    given: str  # what it was shown
    trained_on: str
    couplets: Sequence[Meter | None]  # what it named for each test couplet
    lines: Sequence[Meter | None]  # and for each of their lines alone
    milliseconds: float

    def accuracy(self, sets: Sets, agreed: bool = False) -> float:
        pairs = zip(self.couplets, sets.test, strict=True)
        return mean([named is c.meter for named, c in pairs if c.agreed or not agreed] or [0])

    def confusions(self, sets: Sets) -> Counter[tuple[Meter, Meter | None]]:
        return Counter(zip((couplet.meter for couplet in sets.test), self.couplets, strict=True))


def write(results: list[Result], sets: Sets, out: Path) -> str:
    """Returns the table, in Markdown."""
    agreed = sum(couplet.agreed for couplet in sets.test)
    labels = [couplet.meter for couplet in sets.test for _ in couplet.lines]
    table: Table = [
        {
            "model": result.model,
            "input": result.given,
            f"all {len(sets.test)} couplets": f"{result.accuracy(sets):.2%}",
            f"the {agreed} undisputed": f"{result.accuracy(sets, agreed=True):.2%}",
            "one hemistich": f"{mean(map(is_, result.lines, labels)):.2%}",
            "ms a line": f"{result.milliseconds:.1f}",
            "trained on": result.trained_on,
        }
        for result in results
    ]
    write_csv(out / "results.csv", table)
    confusions: Table = [
        {"model": result.model, "input": result.given, "label": label.id}
        | {"named": named.id if named else "", "couplets": count}
        for result in results
        for (label, named), count in result.confusions(sets).items()
    ]
    write_csv(out / "confusions.csv", confusions)
    families = [list(own) for _, own in groupby(results, lambda result: result.given)]
    _draw_accuracies(families, sets, out / "accuracies.png")
    best = [max(family, key=lambda result: result.accuracy(sets)) for family in families]
    _draw_confusions(best, sets, out / "confusions.png")
    (out / "study.md").write_text(text := as_markdown(table), "utf-8")
    return text


def _draw_accuracies(families: list[list[Result]], sets: Sets, path: Path) -> None:
    figure = Figure((10, 5.5), layout="constrained")
    axes = figure.subplots()
    for family, marker in zip(families, "osD^v<P*X", strict=False):
        shares = [result.accuracy(sets) for result in family]
        names = [result.model for result in family]
        axes.plot(shares, names, marker, label=family[0].given, alpha=0.8)
    axes.set(xlim=(0, 1.01), xlabel=f"Meter named, of {len(sets.test)} couplets")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.invert_yaxis()
    axes.grid(alpha=0.3)
    figure.legend(title="Input", loc="outside right center")
    figure.savefig(path, dpi=100)


def _draw_confusions(results: list[Result], sets: Sets, path: Path) -> None:
    """A row is a label, and adds up to one. The last column is any other meter, or none."""
    meters, rows = sets.meters, -(-len(results) // 3)
    ids = [meter.id for meter in meters]
    figure = Figure((13, 4.4 * rows), layout="constrained")
    for at, result in enumerate(results, 1):
        counts = np.zeros((len(meters), len(meters) + 1))
        for (label, named), count in result.confusions(sets).items():
            if label in meters:
                counts[meters.index(label), meters.index(named) if named in meters else -1] += count
        axes = figure.add_subplot(rows, 3, at)
        axes.imshow(counts / counts.sum(1, keepdims=True).clip(1), "Blues", vmin=0, vmax=1)
        axes.set_title(f"{result.model} ({result.given})", fontsize=9)
        axes.set_xticks(range(len(ids) + 1), [*ids, "other"], fontsize=6, rotation=90)
        axes.set_yticks(range(len(ids)), ids, fontsize=6)
        axes.set(xlabel="Named", ylabel="Label")
    figure.savefig(path, dpi=90)
