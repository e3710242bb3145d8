"""The file's tables. A released migration is never edited: a change is a new one at the end."""

from sqlite_utils import Database, Migrations

APPLICATION_ID = 0x506F6574  # "Poet", in the file's header

migrations = Migrations("poetstudio")


@migrations()
def drafts(db: Database) -> None:
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    # AUTOINCREMENT: a window may still hold the id of a draft that another has deleted.
    db.execute("""
        CREATE TABLE drafts (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            text TEXT NOT NULL,
            path TEXT,
            settings TEXT NOT NULL,
            saved INTEGER NOT NULL,
            modified TEXT NOT NULL,
            revision INTEGER NOT NULL
        )
    """)
