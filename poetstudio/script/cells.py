"""Text that is bound for a spreadsheet."""

import codecs
import csv
from collections.abc import Iterable
from pathlib import Path
from typing import IO

from poetstudio.storage import atomic_write

_FORMULA_SIGNS = ("=", "+", "-", "@")


def as_text_cell(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running the cell as a formula."""
    return "'" + text if text.lstrip().startswith(_FORMULA_SIGNS) else text


def write_csv(stream: IO[bytes], rows: Iterable[Iterable[object]], delimiter: str = ",") -> None:
    # Excel takes a file for UTF-8 only by its byte-order mark.
    writer = csv.writer(codecs.getwriter("utf-8-sig")(stream), delimiter=delimiter)
    writer.writerows([as_text_cell(str(cell)) for cell in row] for row in rows)


def write_rows(path: Path, rows: Iterable[Iterable[object]]) -> None:
    with atomic_write(path) as partial, partial.open("wb") as stream:
        write_csv(stream, rows)
