"""Reading the register of witnesses.

Two editions may each call a manuscript A. So an entry that came with an import holds for that
import's poems, and for others only where nobody here has described the siglum.
"""

from collections.abc import Collection
from typing import NamedTuple

from sqlite_utils import Database

from poetstudio.documents.poem import LINE_IDS, Witness

_SEEN = "coalesce(source_id, 0) NOT IN (SELECT id FROM sources WHERE imported IS NULL)"


class Entry(NamedTuple):
    id: int
    source_id: int | None
    first_poem: int
    witness: Witness


def entries(db: Database) -> list[Entry]:
    rows = db.execute(f"SELECT * FROM witnesses WHERE {_SEEN} ORDER BY id")
    return [Entry(number, source, first, Witness(*row)) for number, source, first, *row in rows]


def holding_entries(db: Database, poem_id: int = 0) -> dict[str, Entry]:
    """By siglum, for this poem or for any."""
    query = f"SELECT source_id, coalesce(place / {LINE_IDS}, id) FROM all_poems WHERE id = ?"
    source, imported_as = db.execute(query, [poem_id]).fetchone() or (0, 0)

    def rank(entry: Entry) -> tuple[bool, int, bool]:
        is_its_own = entry.source_id == source and entry.first_poem <= imported_as
        return any(entry.witness[1:]), entry.first_poem * is_its_own, entry.source_id is None

    found: dict[str, Entry] = {}
    for entry in entries(db):
        siglum = entry.witness.siglum
        found[siglum] = max(found.get(siglum, entry), entry, key=rank)
    return found


def witnesses_of(db: Database, poem_id: int, sigla: Collection[str]) -> list[Witness]:
    """In the register's order."""
    holding = holding_entries(db, poem_id) if sigla else {}
    return [entry.witness for siglum, entry in holding.items() if siglum in sigla]
