"""Reading the files that trainers and scorers are given. docs/training.md has their formats."""

import json
import lzma
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from poetstudio.errors import InputError

Row = dict[str, Any]


def lines_of(path: Path) -> Iterator[str]:
    if not path.is_file():
        raise InputError(f"{path} is missing. docs/training.md says what data is needed.")
    with lzma.open(path, "rt", encoding="utf-8") as file:
        yield from (line.rstrip("\n") for line in file if line.strip())


def rows_of(path: Path) -> list[Row]:
    return [json.loads(line) for line in lines_of(path)]


def held_out_poets(poems: list[Row]) -> set[str]:
    """Poets who are kept out of training, to tune on: a fixed eighth of the less prolific."""
    sizes: Counter[str] = Counter()
    for poem in poems:
        sizes[poem["poet"]] += len(poem["lines"])
    return {
        poet
        for poet, size in sizes.items()
        if size < max(sizes.total() / 150, 1200) and zlib.crc32(poet.encode()) % 8 == 0
    }
