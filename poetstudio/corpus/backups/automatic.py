"""Dated backups of what cannot be imported again: the notebook, own words and annotated poems.

Each is a small corpus, so it is opened and restored like any backup. Its cost follows the amount
of that work, and not the size of the corpus.
"""

import sqlite3
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from sqlite_utils import Database

from poetstudio.corpus.backups.copies import reading_backup
from poetstudio.corpus.backups.overwriting import replacing
from poetstudio.corpus.database import make_folder, path_of
from poetstudio.corpus.schema import migrations
from poetstudio.corpus.store.file import explained
from poetstudio.documents.poem import LINE_IDS, SOURCE
from poetstudio.errors import InputError
from poetstudio.script.search import search_key

INTERVAL = timedelta(minutes=10)

_NAME = "automatic-%Y-%m-%d-%H%M%S.db"
# How many are kept: of the latest, then the last of each day, and of each month.
_KEPT = {"%Y%m%d%H%M%S": 3, "%Y%m%d": 4, "%Y%m": 3}
_BY_PEOPLE = f"(source_id IS NULL OR author != '{SOURCE}' OR decided IS NOT NULL)"
_KEPT_POEMS = "(SELECT id FROM main.all_poems)"
# The rows that are copied, by table. Each condition may use the tables above it.
COPIED = {
    "drafts": "1",
    "draft_versions": "1",
    "collections": "1",
    "collected": "1",
    "own_words": "1",
    "sources": "imported IS NOT NULL",
    "corrections": "1",
    "witnesses": "source_id IS NULL OR source_id IN (SELECT id FROM main.sources)",
    # A poem that was only deleted is left out, as it is not missed.
    "all_poems": "source_id IN (SELECT id FROM main.sources) AND id IN ("
    f" SELECT poem_id FROM corpus.all_annotations WHERE {_BY_PEOPLE}"
    "  AND (source_id IS NULL OR source_id IN (SELECT id FROM main.sources))"
    " UNION SELECT poem_id FROM corpus.changes WHERE field != 'removed' OR 'recut' IN (old, new))",
    "changes": f"poem_id IS NULL OR poem_id IN {_KEPT_POEMS}",
    "books": "id IN (SELECT book_id FROM main.all_poems)",
    "poets": "id IN (SELECT poet_id FROM main.books) OR born OR died",
    "all_annotations": f"poem_id IN {_KEPT_POEMS} AND (source_id IS NULL OR source_id IN"
    " (SELECT id FROM main.sources))",
    "revised_annotations": "annotation_id IN (SELECT id FROM main.all_annotations)",
    "withdrawals": f"poem_id IN {_KEPT_POEMS} AND source_id IN (SELECT id FROM main.sources)",
    "held_poems": f"poem_id IN {_KEPT_POEMS} AND source_id IN (SELECT id FROM main.sources)",
    "held_annotations": "annotation_id IN (SELECT id FROM main.all_annotations)"
    " AND source_id IN (SELECT id FROM main.sources)",
}


class AutomaticBackup(NamedTuple):
    made: datetime
    path: Path


def folder_of(corpus: Path) -> Path:
    return Path(f"{corpus.resolve()}-backups")


def automatic_backups(corpus: Path) -> list[AutomaticBackup]:
    """The latest first."""
    found = ((_time_in(path), path) for path in folder_of(corpus).glob("*.db"))
    return sorted((AutomaticBackup(made, path) for made, path in found if made), reverse=True)


def is_automatic(path: Path) -> bool:
    return _time_in(path) is not None


def back_up_if_due(db: Database, interval: timedelta = INTERVAL) -> Path | None:
    """Makes one if the latest is older than `interval`, and there has been work since."""
    corpus, now = path_of(db), datetime.now()
    earlier = automatic_backups(corpus)
    if any(timedelta(0) <= now - backup.made < interval for backup in earlier):
        return None
    with explained(corpus):
        work = _work_in(db)
    if not any(work) or (earlier and work == _work_in_backup(earlier[0].path)):
        return None
    make_folder(path := folder_of(corpus) / now.strftime(_NAME))
    with replacing(path, force=False, like=corpus) as partial, explained(corpus):
        _copy_work(corpus, partial)
    _thin(automatic_backups(corpus), path)
    return path


def _time_in(path: Path) -> datetime | None:
    with suppress(ValueError):
        return datetime.strptime(path.name, _NAME)
    return None


def _work_in(db: Database) -> tuple[object, ...]:
    """Figures that change whenever the notebook, an own word or an annotation does."""
    drafts = db.execute("SELECT total(id), total(revision) FROM drafts").fetchone()
    annotations = db.execute(
        f"SELECT total(id), count(withdrawn), max(decided) FROM annotations WHERE {_BY_PEOPLE}"
    ).fetchone()
    corrections = db.execute("SELECT id, withdrawn FROM corrections ORDER BY id").fetchall()
    own_words = db.execute("SELECT total(id), count(*) FROM own_words").fetchone()
    witnesses = db.execute("SELECT * FROM witnesses WHERE source_id IS NULL").fetchall()
    notebook = (
        db.execute(query).fetchall()
        for query in (
            "SELECT title, date, tags, finished, binned, iif(json_valid(settings),"
            " json_extract(settings, '$.alternatives'), NULL) FROM drafts ORDER BY id",
            "SELECT * FROM collections ORDER BY id",
            "SELECT * FROM collected ORDER BY collection_id, draft_id",
        )
    )
    return (*drafts, *annotations, *corrections, *own_words, *witnesses, *notebook)


def _work_in_backup(path: Path) -> tuple[object, ...] | None:
    with suppress(InputError, sqlite3.Error), reading_backup(path) as db:
        return _work_in(db)
    return None  # one that cannot be read calls for another


def _copy_work(corpus: Path, path: Path) -> None:
    with Database(sqlite3.connect(path), execute_plugins=False) as copy:
        copy.execute("PRAGMA synchronous = OFF")  # the finished file is flushed once
        copy.execute("PRAGMA trusted_schema = OFF")
        migrations.apply(copy)
        copy.execute("ATTACH ? AS corpus", [str(corpus)])
        with copy.conn:
            copy.conn.execute("BEGIN")  # so that all is read as it was at one moment
            for table, condition in COPIED.items():
                copy.execute(
                    f"INSERT INTO main.{table} SELECT * FROM corpus.{table} WHERE {condition}"
                )
            copy.execute(
                "INSERT INTO main.lines (id, position, meter_label, text, other_lang)"
                " SELECT l.id, position, l.meter_label, text, l.other_lang"
                " FROM main.all_poems AS p CROSS JOIN corpus.lines AS l"
                f" ON l.id BETWEEN p.id * {LINE_IDS} AND (p.id + 1) * {LINE_IDS} - 1"
            )
            lines = copy.execute("SELECT id, text FROM main.lines").fetchall()
            copy.conn.executemany(
                "INSERT INTO main.line_keys (rowid, key) VALUES (?, ?)",
                ((line_id, search_key(text)) for line_id, text in lines),
            )


def _thin(backups: list[AutomaticBackup], new: Path) -> None:
    kept = {new}  # which need not be the latest, if the clock was put back
    for period, count in _KEPT.items():
        last_of = {backup.made.strftime(period): backup.path for backup in reversed(backups)}
        kept.update(list(last_of.values())[-count:])
    for _, path in backups:
        if path not in kept:
            with suppress(OSError):
                path.unlink()
