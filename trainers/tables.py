"""Tables of results, for a spreadsheet and for the docs."""

import csv
from collections.abc import Iterable
from pathlib import Path

from poetstudio.script.cells import as_text_cell

Table = list[dict[str, object]]


def write_csv(path: Path, table: Table) -> None:
    # Excel takes a file for UTF-8 only by its byte-order mark.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        rows = (table[0], *map(dict.values, table))
        csv.writer(file).writerows([as_text_cell(str(cell)) for cell in row] for row in rows)


def as_markdown(table: Table) -> str:
    rows: list[Iterable[object]] = [table[0], ["---"] * len(table[0]), *map(dict.values, table)]
    return "".join(f"| {' | '.join(map(str, row))} |\n" for row in rows)
