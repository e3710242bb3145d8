"""Text that is bound for a spreadsheet."""

import csv
from collections.abc import Iterable
from pathlib import Path

_FORMULA_SIGNS = ("=", "+", "-", "@")


def as_text_cell(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running the cell as a formula."""
    return "'" + text if text.lstrip().startswith(_FORMULA_SIGNS) else text


def write_rows(path: Path, rows: Iterable[Iterable[object]]) -> None:
    # Excel takes a file for UTF-8 only by its byte-order mark.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows([as_text_cell(str(cell)) for cell in row] for row in rows)
