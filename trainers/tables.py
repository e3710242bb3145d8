"""Tables of results, for a spreadsheet and for the docs."""

from collections.abc import Iterable
from pathlib import Path

from poetstudio.script.cells import write_rows

Table = list[dict[str, object]]


def write_csv(path: Path, table: Table) -> None:
    write_rows(path, (table[0], *map(dict.values, table)))


def as_markdown(table: Table) -> str:
    rows: list[Iterable[object]] = [table[0], ["---"] * len(table[0]), *map(dict.values, table)]
    return "".join(f"| {' | '.join(map(str, row))} |\n" for row in rows)
