"""The poets, and when they lived. Years are of the lunar Hijra, as Ganjoor's are."""

from typing import NamedTuple

from sqlite_utils import Database

from poetstudio.corpus.store.poems import POEMS_WITH_BOOKS

_PRIME = 40  # years of age


class Poet(NamedTuple):
    name: str
    born: int | None
    died: int | None

    @property
    def flourished(self) -> int | None:
        """The year that orders poets. By that of his death, Nezami would be of the 7th century."""
        years = [year for year in (self.born and self.born + _PRIME, self.died) if year]
        return min(years, default=None)

    @property
    def century(self) -> int:
        """0 where there are no dates."""
        return (self.flourished + 99) // 100 if self.flourished else 0

    @property
    def age_order(self) -> tuple[bool, int]:
        """Oldest first, and lastly those with no dates."""
        return self.flourished is None, self.flourished or 0


def poets_of(db: Database) -> list[Poet]:
    """In the order of their import."""
    rows = db.execute(
        f"SELECT name, born, died FROM {POEMS_WITH_BOOKS} GROUP BY poets.id ORDER BY min(poems.id)"
    )
    return [Poet(*row) for row in rows]


def book_id(db: Database, poet: str, title: str) -> int:
    """The poet and the book are added if they are new."""
    db.execute("INSERT OR IGNORE INTO poets (name) VALUES (?)", [poet])
    db.execute(
        "INSERT OR IGNORE INTO books (poet_id, title) SELECT id, ? FROM poets WHERE name = ?",
        [title, poet],
    )
    query = (
        "SELECT books.id FROM books JOIN poets ON poets.id = poet_id WHERE name = ? AND title = ?"
    )
    return int(db.execute(query, [poet, title]).fetchone()[0])
