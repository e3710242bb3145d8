"""Counts how lines of verse end: `python packaging/count_endings.py DATA`.

DATA is the folder that the scanners are trained from. The shares go to a table in resources,
from which `documents/outline/blocks` knows how often two lines rhyme by chance.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from poetstudio.documents.outline.blocks import RAREST, ending
from poetstudio.trainers.datasets import Row, rows_of

TABLE = Path(__file__).parents[1] / "resources" / "outline" / "endings.tsv"


def shares(poems: list[Row]) -> Iterator[tuple[str, float]]:
    """By the second line of each poem, so that a long one counts no more than a short."""
    ends = [ending(poem["lines"][1]) for poem in poems if len(poem["lines"]) > 1]
    counts = Counter(end[at:] for end in ends for at in range(len(end)))
    return ((end, n / len(ends)) for end, n in counts.most_common() if n >= RAREST * len(ends))


def urdu_poems(folder: Path) -> list[Row]:
    """Without those that are kept for testing."""
    tested = {line for poem in rows_of(folder / "dev-meters.jsonl.xz") for line in poem["lines"]}
    poems = rows_of(folder / "more-poems.jsonl.xz")
    return [p for p in poems if "ghalib" not in p["poet"] and tested.isdisjoint(p["lines"])]


if __name__ == "__main__":
    data = Path(sys.argv[1])
    verse = {"fa": rows_of(data / "persian" / "train.jsonl.xz"), "ur": urdu_poems(data / "urdu")}
    rows = [f"{lang}\t{end}\t{share:.4f}\n" for lang in verse for end, share in shares(verse[lang])]
    TABLE.write_text("".join(["lang\tending\tshare\n", *rows]), "utf-8")
