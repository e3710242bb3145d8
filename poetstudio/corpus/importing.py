"""Importing files: all of them or none, without holding the write lock for long.

Rows go in by short transactions, so that drafts keep saving, but stay out of sight until a last
small one marks their sources as imported. What a failed or killed import left is swept away.
"""

import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from hashlib import blake2b
from pathlib import Path

from sqlite_utils import Database

from poetstudio.corpus.annotations import exchange
from poetstudio.corpus.database import transaction
from poetstudio.corpus.scanning.rows import forget_scansions
from poetstudio.corpus.sources import (
    BATCH,
    PAUSE,
    ROW,
    delete_source,
    delete_unfinished,
    follow_source,
    import_lock,
)
from poetstudio.corpus.store.poems import POEMS_WITH_BOOKS
from poetstudio.corpus.store.poets import book_id
from poetstudio.corpus.witnesses.register import import_witnesses
from poetstudio.corpus.words.indexing import Indexer
from poetstudio.documents.formats.files import ImportContext, ReadOptions
from poetstudio.documents.inputs import Input, inputs
from poetstudio.documents.poem import LINE_IDS, Poem, Progress, no_progress, now
from poetstudio.documents.read import report_progress
from poetstudio.errors import InputError
from poetstudio.prosody.scanner import Scanner
from poetstudio.script.search import search_key, squeezed
from poetstudio.translation import Notice, tr


@dataclass
class ImportReport:
    poems: int = 0
    lines: int = 0
    duplicates: int = 0
    annotations: int = 0
    withdrawn: int = 0  # annotations that were here, and that their authors have undone since
    differing: int = 0  # annotations that wait, because they differ from ones that were here
    unscannable: int = 0  # poems that are wholly or partly in other languages
    notices: list[Notice] = field(default_factory=list)


def import_files(
    db: Database,
    paths: Sequence[Path],
    scanner: Scanner,
    options: ReadOptions | None = None,
    progress: Progress = no_progress,
) -> ImportReport:
    report = ImportReport()
    context = ImportContext(scanner, options or ReadOptions(), report.notices)
    with import_lock(db, progress), inputs(paths, report.notices) as files:
        delete_unfinished(db, progress)
        try:
            staged, indexer = [], Indexer(db)
            for at, file in enumerate(files):
                stage = _Stage(db, file, indexer)
                try:
                    for batch in _batches(file.poems(context)):
                        stage.write(batch)
                        doing = tr("Importing {}", file.name)
                        report_progress(progress, doing, context, at, len(files))
                    staged.append(stage)
                except InputError as error:
                    file.leave_out(error, context)
                    delete_source(db, stage.source_id, no_progress)
            if not staged:
                causes = map(str, report.notices[:5])
                raise InputError(" ".join([tr("There is nothing to import."), *causes]))
            _publish(db, staged, report)
        except InputError:
            delete_unfinished(db, progress)
            raise
    return report


def _batches(poems: Iterable[Poem]) -> Iterator[list[Poem]]:
    batch: list[Poem] = []
    size = 0
    for poem in poems:
        batch.append(poem)
        size += sum(len(line.text) + ROW for line in poem.lines)
        size += 5 * ROW * (1 + len(poem.annotations))
        if size >= BATCH:
            yield batch
            batch, size = [], 0
    yield batch


def fingerprint_of(poem: Poem) -> bytes:
    """The same for a text saved with Arabic yeh and kaf, as Windows-1256 forces."""
    text = "\n".join(line.text.strip() for line in poem.lines)
    return blake2b(text.replace("ي", "ی").replace("ك", "ک").encode(), digest_size=12).digest()


def insert_lines(db: Database, poem: Poem, poem_id: int) -> None:
    db.conn.executemany(
        "INSERT INTO lines (id, position, meter_label, text, other_lang) VALUES (?, ?, ?, ?, ?)",
        [
            (line_id, int(line.position), line.meter_label, line.text, line.other_lang)
            for line_id, line in enumerate(poem.lines, poem_id * LINE_IDS)
        ],
    )


class _Stage:
    """One file's rows, on their way in."""

    def __init__(self, db: Database, file: Input, indexer: Indexer) -> None:
        self._db, self._file, self._indexer = db, file, indexer
        self._lives: dict[int, tuple[int | None, int | None]] = {}  # by a poem of the poet's
        self._books: dict[tuple[str, str], int] = {}
        self._matched: dict[tuple[bytes, str, str], int] = {}
        self._free_at = 0.0
        self._witnesses = 0  # that the register did not describe
        self._languages: dict[int, Poem] = {}  # for earlier poems, by id
        self.report = ImportReport()
        with transaction(db):
            cursor = db.conn.execute("INSERT INTO sources (name) VALUES (?)", [file.name])
            self._newest = db.execute("SELECT coalesce(max(id), 0) FROM all_poems").fetchone()[0]
        self.source_id = cursor.lastrowid or 0

    def write(self, poems: Sequence[Poem]) -> None:
        """All that can be done without the lock is done first."""
        prints = [fingerprint_of(poem) for poem in poems]
        twins = [self._twin(poem, mark) for poem, mark in zip(poems, prints, strict=True)]
        keys = [
            [] if twin else [search_key(line.text) for line in poem.lines]
            for poem, twin in zip(poems, twins, strict=True)
        ]
        time.sleep(max(0.0, self._free_at - time.monotonic()))
        began = time.monotonic()
        with transaction(self._db):
            ids = [
                twin or self._insert(poem, mark)
                for poem, mark, twin in zip(poems, prints, twins, strict=True)
            ]
            for poem, poem_id, twin in zip(poems, ids, twins, strict=True):
                if twin:
                    self._hold(poem, poem_id)
                self._witnesses += import_witnesses(
                    self._db, poem, poem_id, self.source_id, not twin
                )
                self.report.annotations += exchange.import_annotations(
                    self._db, poem, poem_id, self.source_id
                )
            # Last and together: other statements would make the index write out what it holds.
            self._db.conn.executemany(
                "INSERT INTO line_keys (rowid, key) VALUES (?, ?)",
                (
                    row
                    for poem_id, own in zip(ids, keys, strict=True)
                    for row in enumerate(own, poem_id * LINE_IDS)
                ),
            )
        self._free_at = time.monotonic() + min(PAUSE, time.monotonic() - began)
        stored = list(zip(poems, ids, twins, strict=True))
        # Those with annotations are indexed later, when it is known which of them hold.
        self._indexer.add(
            [(p._replace(id=own), 0) for p, own, twin in stored if not (twin or p.annotations)]
        )
        dated = {(p.poet, p.born, p.died): own for p, own, _ in stored if p.born or p.died}
        self._lives |= {own: (born, died) for (_, born, died), own in dated.items()}
        self.report.duplicates += sum(map(bool, twins))
        self.report.unscannable += sum(any(line.other_lang for line in p.lines) for p in poems)

    def publish(self) -> None:
        """Brings the file into sight, unless it only repeats an import of the same name."""
        self._db.conn.executemany(
            "UPDATE poets SET born = coalesce(born, ?), died = coalesce(died, ?) WHERE id ="
            " (SELECT poet_id FROM books JOIN all_poems AS p ON book_id = books.id WHERE p.id = ?)"
            " AND name != '' AND name NOT IN (SELECT poet FROM changes JOIN corrections"
            "  ON corrections.id = correction_id WHERE kind = 'dates' AND withdrawn IS NULL)",
            [(*dates, poem_id) for poem_id, dates in self._lives.items()],
        )
        for poem_id, poem in self._languages.items():
            self._set_languages(poem, poem_id)
        if not (self.report.poems or self.report.annotations or self._witnesses or self._is_news()):
            self._db.execute("DELETE FROM sources WHERE id = ?", [self.source_id])
            return
        before = exchange.standing_imports(self._db, self.source_id)
        self._db.execute("UPDATE sources SET imported = ? WHERE id = ?", [now(), self.source_id])
        follow_source(self._db, self.source_id)
        self.report.withdrawn = len(before - exchange.standing_imports(self._db, self.source_id))

    def _is_news(self) -> bool:
        """Whether it holds a poem or a withdrawal that no other import of its name does."""
        namesakes = "(SELECT id FROM sources WHERE name = :name AND imported IS NOT NULL)"
        query = (
            "SELECT EXISTS (SELECT 1 FROM held_poems AS own JOIN all_poems ON id = poem_id"
            f" WHERE own.source_id = :id AND all_poems.source_id NOT IN {namesakes}"
            "  AND NOT EXISTS (SELECT 1 FROM held_poems"
            f"  WHERE poem_id = own.poem_id AND +source_id IN {namesakes}))"
            " OR EXISTS (SELECT poem_id, kind, made, decided FROM withdrawals WHERE source_id = :id"
            " EXCEPT SELECT poem_id, kind, made, decided FROM withdrawals"
            f" WHERE source_id IN {namesakes})"
        )
        values = {"id": self.source_id, "name": self._file.name}
        return bool(self._db.execute(query, values).fetchone()[0])

    def _hold(self, poem: Poem, poem_id: int) -> None:
        self._db.conn.execute(
            "INSERT OR IGNORE INTO held_poems VALUES (?, ?)", [poem_id, self.source_id]
        )
        if any(line.other_lang for line in poem.lines):
            self._languages[poem_id] = poem

    def _set_languages(self, poem: Poem, poem_id: int) -> None:
        """An earlier source of the poem may not have said what language it is in."""
        changed = self._db.conn.executemany(
            "UPDATE lines SET other_lang = ? WHERE id = ? AND other_lang = ''",
            [
                (line.other_lang, line_id)
                for line_id, line in enumerate(poem.lines, poem_id * LINE_IDS)
                if line.other_lang
            ],
        )
        if changed.rowcount:
            query = "UPDATE all_poems SET other_lang = ?, revision = revision + 1 WHERE id = ?"
            self._db.execute(query, [poem.other_lang, poem_id])
            forget_scansions(self._db, poem_id)

    def _twin(self, poem: Poem, fingerprint: bytes) -> int:
        """An earlier poem with this text, and with the same poet and book where this names them.

        Each is matched once, so a file keeps a refrain that it repeats. Names that it once had
        count. One that was cut anew counts unless annotations come, which would not be seen on it.
        """
        key = (fingerprint, poem.poet, poem.book)
        rows = self._db.conn.execute(
            "SELECT poems.id, poets.name, books.title"
            f" FROM {POEMS_WITH_BOOKS.replace('poems', 'all_poems AS poems', 1)}"
            " WHERE fingerprint = ? AND poems.id > ? AND poems.id <= ?"
            " AND (removed = '' OR removed = 'recut' AND place IS NULL AND ?) ORDER BY poems.id",
            [fingerprint, self._matched.get(key, 0), self._newest, not poem.annotations],
        ).fetchall()
        for poem_id, *names in rows:
            named = zip(("poet", "book"), (poem.poet, poem.book), names, strict=True)
            if all(not new or self._is_or_was(poem_id, f, new, old) for f, new, old in named):
                self._matched[key] = poem_id
                return int(poem_id)
        return 0

    def _is_or_was(self, poem_id: int, field: str, name: str, present: str) -> bool:
        query = "SELECT old FROM changes WHERE poem_id = ? AND field = ?"
        former = (old for (old,) in self._db.conn.execute(query, [poem_id, field]).fetchall())
        return squeezed(name) in map(squeezed, (present, *former))

    def _insert(self, poem: Poem, fingerprint: bytes) -> int:
        book = self._book(poem.poet, poem.book or self._file.book)
        cursor = self._db.conn.execute(
            "INSERT INTO all_poems (source_id, book_id, lang, size, meter_label, form_label,"
            " rhyme_label, title, url, fingerprint, other_lang)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [
                self.source_id, book, poem.lang, len(poem.lines), poem.meter_label,
                poem.form_label, poem.rhyme_label, poem.title, poem.url, fingerprint,
                poem.other_lang,
            ],
        )  # fmt: skip
        poem_id = cursor.lastrowid or 0
        insert_lines(self._db, poem, poem_id)
        self.report.poems += 1
        self.report.lines += len(poem.lines)
        return poem_id

    def _book(self, poet: str, title: str) -> int:
        if (poet, title) not in self._books:
            self._books[poet, title] = book_id(self._db, poet, title)
        return self._books[poet, title]


def _publish(db: Database, staged: Sequence[_Stage], report: ImportReport) -> None:
    with transaction(db):
        for stage in staged:
            stage.publish()
    for count in ("poems", "lines", "duplicates", "annotations", "withdrawn", "unscannable"):
        setattr(report, count, sum(getattr(stage.report, count) for stage in staged))
    if report.annotations:
        report.differing = exchange.count_waiting(db, [stage.source_id for stage in staged])
