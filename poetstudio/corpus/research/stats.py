"""Counts of the corpus, and the tables behind its charts."""

import json
from typing import Any, Literal, NamedTuple, cast

from sqlite_utils import Database

from poetstudio.corpus.search import Query, find_poems
from poetstudio.corpus.store.poems import POEMS_WITH_BOOKS
from poetstudio.documents.labels import meter_words
from poetstudio.prosody.fitting.licences import LICENCES
from poetstudio.script.letters import Lang
from poetstudio.translation import tr

Facet = Literal["meter", "licence"]

COLUMNS = ("poet", "value", "name", "poems", "lines", "share")

_TOTALS = {
    "poets": f"SELECT count(DISTINCT poets.id) FROM {POEMS_WITH_BOOKS} WHERE name != ''",
    "books": "SELECT count(DISTINCT book_id) FROM poems",
    "poems": "SELECT count(*) FROM poems",
    "lines": "SELECT total(size) FROM poems",
    "scanned lines": "SELECT total(size) FROM poems JOIN poem_scansions ON poem_id = id"
    " WHERE other_lang = ''",
    "annotations": "SELECT count(*) FROM annotations WHERE withdrawn IS NULL",
    "doubted labels": "SELECT count(*) FROM poems JOIN poem_scansions ON poem_id = id WHERE doubt",
    "lines to review": "SELECT count(*) FROM line_scansions WHERE to_review",
}


class Count(NamedTuple):
    poet: str
    value: str  # a licence's kind, or a language and a meter's id: fa:24
    poems: int
    lines: int
    share: float  # of the poet's scanned hemistichs

    @property
    def name(self) -> str:
        """The meter's feet, or the licence's name in the reader's language."""
        lang, _, meter = self.value.partition(":")
        return meter_words(meter, cast(Lang, lang)) if meter else tr(LICENCES[self.value].name)

    def as_row(self) -> dict[str, Any]:
        return {column: getattr(self, column) for column in COLUMNS}


def totals(db: Database) -> dict[str, int]:
    return {name: int(db.execute(query).fetchone()[0]) for name, query in _TOTALS.items()}


def by_poet(db: Database, facet: Facet, query: Query) -> list[Count]:
    """Poets with the most lines first, and within each the commonest value."""
    among = json.dumps(list(find_poems(db, query)))
    counts = (
        f"SELECT poets.name, value, count(*), sum(lines) FROM tallies, {POEMS_WITH_BOOKS}"
        " WHERE facet = ? AND poems.id = poem_id AND +poem_id IN (SELECT value FROM json_each(?))"
        " GROUP BY poets.id, value"
    )
    sizes: dict[str, int] = {}
    for poet, _, _, lines in db.execute(counts, ["verdict", among]):  # every line has one
        sizes[poet] = sizes.get(poet, 0) + lines
    rows = [
        Count(poet, value, poems, lines, round(lines / sizes.get(poet, lines), 5))
        for poet, value, poems, lines in db.execute(counts, [facet, among])
    ]
    return sorted(rows, key=lambda row: (-sizes.get(row.poet, 0), row.poet, -row.lines))
