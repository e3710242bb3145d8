"""Reading the files that trainers and scorers are given. docs/training.md has their formats."""

import json
import lzma
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from poetstudio.documents.read import read_poems
from poetstudio.errors import InputError
from poetstudio.translation import tr

Row = dict[str, Any]


def lines_of(path: Path) -> Iterator[str]:
    if not path.is_file():
        raise InputError(tr("{} is missing. docs/training.md says what data is needed.", path))
    try:
        with lzma.open(path, "rt", encoding="utf-8-sig") as file:
            yield from (line.rstrip("\n") for line in file if line.strip())
    except (lzma.LZMAError, EOFError, UnicodeError) as error:
        raise InputError(tr("{} is damaged, or is not UTF-8 text packed with xz.", path)) from error


def rows_of(path: Path) -> list[Row]:
    try:
        return [json.loads(line) for line in lines_of(path)]
    except json.JSONDecodeError as error:
        raise InputError(tr("{} has a line that is not JSON: {}.", path, error.msg)) from error


def optional_rows(path: Path) -> list[Row]:
    """Of a file that a data folder may lack."""
    return rows_of(path) if path.exists() else []


def lexicon_rows(data: Path, name: str) -> Iterator[list[str]]:
    """Of one of a data folder's lexicons, if it has it."""
    path = data / "lexicons" / f"{name}.tsv.xz"
    return (line.split("\t") for line in (lines_of(path) if path.exists() else ()))


def listed_rows(path: Path, separator: str | None = None) -> list[list[str]]:
    """Of one of the trainers' own lists, without its comments."""
    lines = path.read_text("utf-8").splitlines()
    return [line.split(separator) for line in lines if line and not line.startswith("#")]


def check_is_folder(data: Path) -> None:
    if not data.is_dir():
        raise InputError(tr("A dictionary is built from a data folder, and {} is a file.", data))


def poems_in(path: Path) -> list[list[str]]:
    """The lines of each poem in a data file, or in a text file."""
    if path.suffix == ".xz":
        return [row["lines"] for row in rows_of(path)]
    found = [list(poem.hemistichs) for poem in read_poems(path)]
    if sum(map(len, found)) < 4:
        raise InputError(tr("{} has too few lines to time.", path.name))
    return found


def held_out_poets(rows: list[Row]) -> set[str]:
    """Poets who are kept out of training, to tune on: a fixed eighth of the less prolific."""
    sizes: Counter[str] = Counter()
    for poem in rows:
        sizes[poem["poet"]] += len(poem["lines"])
    return {
        poet
        for poet, size in sizes.items()
        if size < max(sizes.total() / 150, 1200) and zlib.crc32(poet.encode()) % 8 == 0
    }
