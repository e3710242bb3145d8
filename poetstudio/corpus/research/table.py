"""The form that every answer has, in the window and on the command line."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

from sqlite_utils import Database

from poetstudio.corpus.selection import Query
from poetstudio.corpus.store.poems import POEMS_WITH_BOOKS
from poetstudio.corpus.store.poets import Poet
from poetstudio.corpus.terms import Span
from poetstudio.script.cells import as_text_cell
from poetstudio.script.letters import Lang

PAGE = 500  # rows whose texts are read together


class Row(NamedTuple):
    cells: dict[str, Any]  # lines are counted from 1
    opens: Mapping[str, Query]  # by column, the lines or poems behind its number
    marks: Mapping[str, Sequence[Span]] = {}  # by column, where its text differs from the other's


class Table(NamedTuple):
    columns: Sequence[str]
    total: int
    rows: Iterator[Row]  # made as they are read, on the thread that asked

    def first(self, count: int | None) -> "Table":
        return self._replace(rows=islice(self.rows, count))

    def grid(self) -> Iterator[Iterable[object]]:
        """With its heading, as a spreadsheet has it."""
        yield self.columns
        for row in self.rows:
            yield ["" if (cell := row.cells[name]) is None else cell for name in self.columns]

    def as_text(self) -> str:
        """To paste into a spreadsheet or a paper."""
        rows = ([as_text_cell(" ".join(str(cell).split())) for cell in row] for row in self.grid())
        return "\n".join("\t".join(cells) for cells in rows)


class Origin(NamedTuple):
    poet: Poet
    book: str
    title: str
    lang: Lang
    size: int


def origins(db: Database, poems: Iterable[int]) -> dict[int, Origin]:
    rows = db.execute(
        "SELECT poems.id, name, born, died, books.title, poems.title, lang, size"
        f" FROM {POEMS_WITH_BOOKS} WHERE poems.id IN (SELECT value FROM json_each(?))",
        [json.dumps(list(poems))],
    )
    return {poem: Origin(Poet(*row[:3]), *row[3:]) for poem, *row in rows}


def pages(total: int) -> Iterator[slice]:
    """The first is short, so that it comes soon."""
    first = PAGE // 8
    yield slice(0, first)
    yield from (slice(at, at + PAGE) for at in range(first, total, PAGE))
