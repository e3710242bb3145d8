"""The drafts as a library: what the poet says of each, the collections, and the bin."""

import json
import re
from collections.abc import Iterable, Sequence
from datetime import date
from typing import Literal, NamedTuple

from sqlite_utils import Database

from poetstudio.corpus.database import transaction
from poetstudio.documents.poem import now
from poetstudio.errors import InputError
from poetstudio.translation import tr

LONGEST_NAME = 200  # characters of a title, a collection's name, or all of a poem's tags

_BLANKS = "' ' || char(9, 10, 13)"
_SELECT = (
    f"SELECT drafts.id, substr(ltrim(text, {_BLANKS}), 1, 120), title, date, tags, finished"
    " FROM drafts"
)
# A draft that was emptied may still have its text among its versions.
_WRITTEN = f"(trim(text, {_BLANKS}) != '' OR drafts.id IN (SELECT draft_id FROM draft_versions))"
_LATEST_FIRST = "ORDER BY date DESC, id DESC"


class Details(NamedTuple):
    title: str
    date: date
    tags: tuple[str, ...] = ()
    finished: bool = False


class Entry(NamedTuple):
    id: int  # its draft's
    first_line: str
    details: Details

    @property
    def name(self) -> str:
        return self.details.title or self.first_line


class Shelf(NamedTuple):
    """A part of the library."""

    kind: Literal["all", "finished", "unfinished", "collection", "tag", "bin"] = "all"
    name: str = ""  # of a collection or a tag
    id: int = 0  # of a collection


def parse_tags(typed: str) -> tuple[str, ...]:
    tags = (" ".join(tag.split()) for tag in re.split("[,،;؛]", typed))
    return tuple(dict.fromkeys(filter(None, tags)))


class Library:
    def __init__(self, db: Database) -> None:
        self._db = db

    def entries(self, shelf: Shelf) -> list[Entry]:
        """A collection's in its own order, and any others with the latest date first."""
        kept = f"WHERE binned IS NULL AND {_WRITTEN}"
        rest = {
            "all": f"{kept} {_LATEST_FIRST}",
            "finished": f"{kept} AND finished {_LATEST_FIRST}",
            "unfinished": f"{kept} AND NOT finished {_LATEST_FIRST}",
            "tag": f"{kept} AND :name IN (SELECT value FROM json_each(tags)) {_LATEST_FIRST}",
            "collection": f"JOIN collected ON draft_id = drafts.id {kept}"
            " AND collection_id = :id ORDER BY place",
            "bin": "WHERE binned IS NOT NULL ORDER BY binned DESC, id DESC",
        }[shelf.kind]
        return [_entry(*row) for row in self._db.execute(f"{_SELECT} {rest}", shelf._asdict())]

    def collections(self) -> list[Shelf]:
        rows = self._db.execute("SELECT name, id FROM collections ORDER BY id")
        return [Shelf("collection", *row) for row in rows]

    def tags(self) -> list[Shelf]:
        rows = self._db.execute(
            "SELECT DISTINCT value FROM drafts, json_each(tags) WHERE binned IS NULL ORDER BY value"
        )
        return [Shelf("tag", name) for (name,) in rows]

    def describe(self, draft_id: int, details: Details) -> None:
        title, day, tags, finished = details
        self._change(
            "UPDATE drafts SET title = ?, date = ?, tags = ?, finished = ? WHERE id = ?",
            [(title.strip(), day.isoformat(), json.dumps(tags), finished, draft_id)],
        )

    def put_in_bin(self, draft_ids: Iterable[int]) -> None:
        """They keep their versions, and their places in collections."""
        self._change("UPDATE drafts SET binned = ? WHERE id = ?", [(now(), n) for n in draft_ids])

    def take_from_bin(self, draft_ids: Iterable[int]) -> None:
        self._change("UPDATE drafts SET binned = NULL WHERE id = ?", [(n,) for n in draft_ids])

    def delete_for_good(self, draft_ids: Iterable[int]) -> None:
        """Only those that are still in the bin."""
        query = "DELETE FROM drafts WHERE id = ? AND binned IS NOT NULL"
        self._change(query, [(n,) for n in draft_ids])

    def add_collection(self, name: str) -> Shelf:
        with transaction(self._db):
            name = self._checked(name, 0)
            cursor = self._db.execute("INSERT INTO collections (name) VALUES (?)", [name])
        return Shelf("collection", name, cursor.lastrowid or 0)

    def rename_collection(self, collection: Shelf, name: str) -> Shelf:
        with transaction(self._db):
            name = self._checked(name, collection.id)
            self._db.execute("UPDATE collections SET name = ? WHERE id = ?", [name, collection.id])
        return collection._replace(name=name)

    def delete_collection(self, collection: Shelf) -> None:
        """Its poems stay in the library."""
        self._change("DELETE FROM collections WHERE id = ?", [(collection.id,)])

    def collect(self, collection: Shelf, draft_ids: Iterable[int]) -> None:
        """At its end. A poem may be in several collections, but in each only once."""
        self._change(
            "INSERT OR IGNORE INTO collected SELECT c.id, d.id,"
            " (SELECT coalesce(max(place), 0) + 1 FROM collected WHERE collection_id = c.id)"
            " FROM collections AS c, drafts AS d WHERE c.id = ? AND d.id = ?",
            [(collection.id, n) for n in draft_ids],
        )

    def uncollect(self, collection: Shelf, draft_ids: Iterable[int]) -> None:
        query = "DELETE FROM collected WHERE collection_id = ? AND draft_id = ?"
        self._change(query, [(collection.id, n) for n in draft_ids])

    def reorder(self, collection: Shelf, draft_ids: Sequence[int]) -> None:
        """These share out the places that they have. Others, as in the bin, keep theirs."""
        with transaction(self._db):
            query = "SELECT draft_id, place FROM collected WHERE collection_id = ?"
            places = dict(self._db.execute(query, [collection.id]).fetchall())
            moved = [n for n in draft_ids if n in places]
            self._db.conn.executemany(
                "UPDATE collected SET place = ? WHERE draft_id = ? AND collection_id = ?",
                [
                    (place, n, collection.id)
                    for place, n in zip(sorted(places[n] for n in moved), moved, strict=True)
                ],
            )

    def _checked(self, name: str, own_id: int) -> str:
        name = " ".join(name.split())
        if not 0 < len(name) <= LONGEST_NAME:
            raise InputError(tr("A collection needs a name of up to {} characters.", LONGEST_NAME))
        if any(other.name == name and other.id != own_id for other in self.collections()):
            raise InputError(tr("There is already a collection called «{}».", name))
        return name

    def _change(self, query: str, rows: Sequence[Sequence[object]]) -> None:
        with transaction(self._db):
            self._db.conn.executemany(query, rows)


def _entry(number: int, opening: str, title: str, day: str, tags: str, finished: int) -> Entry:
    details = Details(title, date.fromisoformat(day), tuple(json.loads(tags)), bool(finished))
    return Entry(number, opening.partition("\n")[0].strip(), details)
