"""The rows of one import: the lock on adding them, and taking them away again."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout
from sqlite_utils import Database

from poetstudio.corpus.annotations import annotating, exchange
from poetstudio.corpus.database import path_of, transaction
from poetstudio.corpus.scanning.rows import forget_scansions
from poetstudio.documents.poem import Progress, line_range, no_progress
from poetstudio.errors import InputError
from poetstudio.script.search import search_key
from poetstudio.translation import counted, tr

BATCH = 600_000  # characters
ROW = 20  # what a row costs, in characters
PAUSE = 0.12  # seconds between long transactions: a waiting writer tries every 0.1
_RECUTS = (
    "SELECT correction_id FROM changes JOIN all_poems ON all_poems.id = poem_id"
    " WHERE source_id = ? AND 'recut' IN (old, new)"
)


def remove_source(db: Database, source_id: int, progress: Progress = no_progress) -> int:
    """Takes back an import, unless people have annotated the poems that would go with it.

    Returns the number of its poems that stay, because another import holds them too.
    """
    with import_lock(db, progress):
        with transaction(db):
            query = "UPDATE sources SET imported = NULL WHERE id = ? AND imported IS NOT NULL"
            if not db.execute(query, [source_id]).rowcount:
                raise InputError(tr("There is no import {}.", source_id))
            staying = _hand_over(db, source_id, "all_poems", "held_poems", "poem_id")
            staying += db["held_poems"].count_where("source_id = ?", [source_id])
            _hand_over(db, source_id, "all_annotations", "held_annotations", "annotation_id")
            (annotated,) = db.execute(
                "SELECT count(*) FROM all_poems AS p JOIN all_annotations AS a ON a.poem_id = p.id"
                " WHERE p.source_id = ? AND removed != 'recut' AND withdrawn IS NULL AND"
                " coalesce(a.source_id, 0) NOT IN (SELECT id FROM sources WHERE imported IS NULL)",
                [source_id],
            ).fetchone()
            if annotated:
                raise InputError(
                    tr(
                        "Its poems have gained {}. Undo those first.",
                        counted(annotated, "annotation"),
                    )
                )
            if db["corrections"].count_where(
                f"withdrawn IS NULL AND id IN ({_RECUTS})", [source_id]
            ):
                raise InputError(
                    tr("Some of its poems have been split or joined. Undo that first.")
                )
            db.execute(f"DELETE FROM corrections WHERE id IN ({_RECUTS})", [source_id])
            follow_source(db, source_id)
        delete_unfinished(db, progress)
    return staying


def _hand_over(db: Database, source_id: int, table: str, held: str, column: str) -> int:
    """Gives each of an import's rows to the next import that holds it. Returns how many."""
    heirs = db.execute(
        f"SELECT min(held.source_id), own.id FROM {table} AS own"
        f" JOIN {held} AS held ON {column} = own.id JOIN sources ON sources.id = held.source_id"
        " WHERE own.source_id = ? AND imported IS NOT NULL GROUP BY own.id",
        [source_id],
    ).fetchall()
    db.conn.executemany(f"UPDATE {table} SET source_id = ? WHERE id = ?", heirs)
    db.conn.executemany(f"DELETE FROM {held} WHERE source_id = ? AND {column} = ?", heirs)
    return len(heirs)


def delete_unfinished_if_idle(db: Database) -> None:
    """Sweeps, unless an import is running."""
    try:
        with _lock(db).acquire(blocking=False):
            delete_unfinished(db, no_progress)
    except Timeout:
        return


def delete_unfinished(db: Database, progress: Progress) -> None:
    for (source_id,) in db.execute("SELECT id FROM sources WHERE imported IS NULL").fetchall():
        delete_source(db, source_id, progress)


def _lock(db: Database) -> FileLock:
    # The system frees it when its process dies, so hidden rows with no lock are leftovers.
    return FileLock(f"{path_of(db)}-import.lock")


@contextmanager
def import_lock(db: Database, progress: Progress) -> Iterator[None]:
    lock = _lock(db)
    while not lock.is_locked:
        try:
            lock.acquire(timeout=0.5)
        except Timeout:
            progress(tr("Waiting for another import"), 0, 0)
    try:
        yield
    finally:
        lock.release()


def follow_source(db: Database, source_id: int) -> None:
    """Draws the consequences for annotated poems of an import's coming into sight, or leaving."""
    exchange.follow_withdrawals(db, source_id)
    db.execute(
        "UPDATE all_poems SET revision = revision + 1"
        " WHERE id IN (SELECT poem_id FROM all_annotations WHERE source_id = ?)",
        [source_id],
    )
    db.execute(
        "DELETE FROM poem_words"
        " WHERE poem_id IN (SELECT poem_id FROM all_annotations WHERE source_id = ?)",
        [source_id],
    )
    query = "SELECT DISTINCT value FROM all_annotations WHERE source_id = ? AND kind = 'word'"
    for (word,) in db.execute(query, [source_id]).fetchall():
        annotating.mark_word_for_rescan(db, word)


def delete_source(db: Database, source_id: int, progress: Progress) -> None:
    query = "SELECT id FROM all_poems WHERE source_id = ? ORDER BY id"
    poems = db.execute(query, [source_id]).fetchall()
    ids: list[int] = []
    keys: list[tuple[int, str]] = []
    for done, (poem_id,) in enumerate(poems, 1):
        ids.append(poem_id)
        rows = db.execute(
            "SELECT id, text FROM lines WHERE id BETWEEN ? AND ?", line_range(poem_id)
        )
        keys += [(line_id, search_key(text)) for line_id, text in rows]
        if len(keys) * ROW * 3 >= BATCH or done == len(poems):
            with transaction(db):
                for gone in ids:
                    forget_scansions(db, gone)
                    db.execute("DELETE FROM lines WHERE id BETWEEN ? AND ?", line_range(gone))
                    db.execute("DELETE FROM all_poems WHERE id = ?", [gone])
                # An index with no text of its own must be told the words to forget.
                db.conn.executemany(
                    "INSERT INTO line_keys (line_keys, rowid, key) VALUES ('delete', ?, ?)", keys
                )
            ids, keys = [], []
            progress(tr("Clearing away"), done, len(poems))
            if done < len(poems):
                time.sleep(PAUSE)
    with transaction(db):
        db.execute("DELETE FROM all_annotations WHERE source_id = ?", [source_id])
        db.execute("DELETE FROM sources WHERE id = ?", [source_id])
        db.execute("DELETE FROM books WHERE id NOT IN (SELECT book_id FROM all_poems)")
        db.execute(
            "DELETE FROM poets WHERE id NOT IN (SELECT poet_id FROM books) AND name NOT IN"
            " (SELECT poet FROM changes WHERE poet IS NOT NULL"
            " UNION SELECT old FROM changes WHERE field = 'poet')"
        )
        db.execute(
            "DELETE FROM corrections WHERE id NOT IN (SELECT correction_id FROM changes"
            " UNION SELECT correction_id FROM revised_annotations)"
        )
