"""Importing files: all of them or none, without holding the write lock for long.

Rows go in by short transactions, so that drafts keep saving, but stay out of sight until a last
small one marks their sources as imported. What a failed or killed import left is swept away.
"""

import time
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from hashlib import blake2b
from pathlib import Path

from filelock import FileLock, Timeout
from sqlite_utils import Database

from poetstudio.corpus import annotations
from poetstudio.corpus.database import path_of, writing
from poetstudio.corpus.formats.files import Reading
from poetstudio.corpus.inputs import Input, inputs
from poetstudio.corpus.records import LINE_IDS, Poem, Progress, line_range, no_progress, now
from poetstudio.corpus.scanning import forget_scansions
from poetstudio.corpus.store import SHELVED
from poetstudio.errors import InputError
from poetstudio.prosody.scanner import Scanner
from poetstudio.script.detect import detect_lang
from poetstudio.script.letters import Lang
from poetstudio.script.search import search_key, squeezed
from poetstudio.translation import tr

_BATCH = 600_000  # characters
_ROW = 20  # what a row costs, in characters
_PAUSE = 0.12  # seconds between long transactions: a waiting writer tries every 0.1
_STEPS = 1000  # of progress through a file


@dataclass
class Report:
    poems: int = 0
    lines: int = 0
    duplicates: int = 0
    annotations: int = 0
    notes: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        said = [tr("Imported {} ({}).", counted(self.poems, "poem"), counted(self.lines, "line"))]
        if self.annotations:
            said.append(tr("Added {}.", counted(self.annotations, "annotation")))
        if self.duplicates:
            said.append(tr("Already in the corpus: {}.", counted(self.duplicates, "poem")))
        return " ".join(said)


@dataclass(frozen=True)
class Options:
    poet: str = ""  # these two are for files that do not name their own
    book: str = ""
    lang: Lang | None = None
    cut: bool = True  # whether meter and rhyme may cut couplets and poems
    skip_bad: bool = False


def counted(count: int, noun: str) -> str:
    one, many = {
        "poem": (tr("1 poem"), tr("{:,} poems", count)),
        "line": (tr("1 line"), tr("{:,} lines", count)),
        "annotation": (tr("1 annotation"), tr("{:,} annotations", count)),
    }[noun]
    return one if count == 1 else many


def import_files(
    db: Database,
    paths: Sequence[Path],
    scanner: Scanner,
    options: Options | None = None,
    progress: Progress = no_progress,
) -> Report:
    options = options or Options()
    report = Report()
    reading = Reading(scanner, options.cut, options.lang, report.notes)
    with _alone(db, progress), inputs(paths, report.notes) as files:
        sweep(db, progress)
        try:
            staged = []
            for at, file in enumerate(files):
                stage = _Stage(db, file, options)
                try:
                    for batch in _batches(file.poems(reading)):
                        stage.write(batch)
                        done = int((at + reading.share) * _STEPS)
                        progress(tr("Importing {}", file.name), done, len(files) * _STEPS)
                    staged.append(stage)
                except InputError as error:
                    if not (options.skip_bad or file.may_be_skipped(error)):
                        raise
                    report.notes.append(tr("Left out: {}", error))
                    _sweep_source(db, stage.source_id, no_progress)
            if not staged:
                raise InputError(" ".join([tr("There is nothing to import."), *report.notes[:5]]))
            _publish(db, staged, report)
        except InputError:
            sweep(db, progress)
            raise
    return report


def preview(
    paths: Sequence[Path], scanner: Scanner, options: Options, notes: list[str]
) -> Generator[Poem, None, None]:
    """The poems as an import would cut them. Nothing is stored."""
    reading = Reading(scanner, options.cut, options.lang, notes)
    with inputs(paths, notes) as files:
        for file in files:
            try:
                for poem in file.poems(reading):
                    yield _named(poem, options)._replace(
                        book=poem.book or options.book or file.book
                    )
            except InputError as error:
                if not (options.skip_bad or file.may_be_skipped(error)):
                    raise
                notes.append(tr("Left out: {}", error))


def remove_source(db: Database, source_id: int, progress: Progress = no_progress) -> None:
    """Takes back an import, unless people have annotated its poems since."""
    with _alone(db, progress):
        with writing(db):
            (annotated,) = db.execute(
                "SELECT count(*) FROM poems JOIN annotations AS a ON a.poem_id = poems.id"
                " WHERE poems.source_id = ?1 AND a.source_id IS NOT ?1 AND withdrawn IS NULL",
                [source_id],
            ).fetchone()
            if annotated:
                raise InputError(
                    tr(
                        "Its poems have gained {}. Undo those first.",
                        counted(annotated, "annotation"),
                    )
                )
            query = "UPDATE sources SET imported = NULL WHERE id = ? AND imported IS NOT NULL"
            if not db.execute(query, [source_id]).rowcount:
                raise InputError(tr("There is no import {}.", source_id))
            _touch_annotated(db, source_id)
        sweep(db, progress)


def tidy(db: Database) -> None:
    """Sweeps, unless an import is running."""
    try:
        with _lock(db).acquire(blocking=False):
            sweep(db, no_progress)
    except Timeout:
        return


def sweep(db: Database, progress: Progress) -> None:
    for (source_id,) in db.execute("SELECT id FROM sources WHERE imported IS NULL").fetchall():
        _sweep_source(db, source_id, progress)


def _lock(db: Database) -> FileLock:
    # The system frees it when its process dies, so hidden rows with no lock are leftovers.
    return FileLock(f"{path_of(db)}-import.lock")


@contextmanager
def _alone(db: Database, progress: Progress) -> Iterator[None]:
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


def _batches(poems: Iterable[Poem]) -> Iterator[list[Poem]]:
    batch: list[Poem] = []
    size = 0
    for poem in poems:
        batch.append(poem)
        size += sum(len(line.text) + _ROW for line in poem.lines)
        size += 5 * _ROW * (1 + len(poem.annotations))
        if size >= _BATCH:
            yield batch
            batch, size = [], 0
    yield batch


def _named(poem: Poem, options: Options) -> Poem:
    lang = options.lang or poem.lang or detect_lang([line.text for line in poem.lines[:12]])
    return poem._replace(poet=poem.poet or options.poet, lang=lang)


def _fingerprint(poem: Poem) -> bytes:
    """The same for a text saved with Arabic yeh and kaf, as Windows-1256 forces."""
    text = "\n".join(line.text.strip() for line in poem.lines)
    return blake2b(text.replace("ي", "ی").replace("ك", "ک").encode(), digest_size=12).digest()


class _Stage:
    """One file's rows, on their way in."""

    def __init__(self, db: Database, file: Input, options: Options) -> None:
        self._db, self._file, self._options = db, file, options
        self._books: dict[tuple[str, str], int] = {}
        self._matched: dict[tuple[bytes, str, str], int] = {}
        self._free_at = 0.0
        self.report = Report()
        with writing(db):
            cursor = db.conn.execute("INSERT INTO sources (name) VALUES (?)", [file.name])
            self._newest = db.execute("SELECT coalesce(max(id), 0) FROM all_poems").fetchone()[0]
        self.source_id = cursor.lastrowid or 0

    def write(self, batch: Sequence[Poem]) -> None:
        """All that can be done without the lock is done first."""
        poems = [_named(poem, self._options) for poem in batch]
        prints = [_fingerprint(poem) for poem in poems]
        twins = [self._twin(poem, mark) for poem, mark in zip(poems, prints, strict=True)]
        keys = [
            [] if twin else [search_key(line.text) for line in poem.lines]
            for poem, twin in zip(poems, twins, strict=True)
        ]
        time.sleep(max(0.0, self._free_at - time.monotonic()))
        began = time.monotonic()
        with writing(self._db):
            ids = [
                twin or self._insert(poem, mark)
                for poem, mark, twin in zip(poems, prints, twins, strict=True)
            ]
            for poem, poem_id in zip(poems, ids, strict=True):
                self._annotate(poem, poem_id)
            # Last and together: other statements would make the index write out what it holds.
            self._db.conn.executemany(
                "INSERT INTO line_keys (rowid, key) VALUES (?, ?)",
                (
                    row
                    for poem_id, own in zip(ids, keys, strict=True)
                    for row in enumerate(own, poem_id * LINE_IDS)
                ),
            )
        self._free_at = time.monotonic() + min(_PAUSE, time.monotonic() - began)
        self.report.duplicates += sum(map(bool, twins))

    def _twin(self, poem: Poem, fingerprint: bytes) -> int:
        """An earlier poem with this text, and with the same poet and book where this names them.

        Each is matched once, so a file keeps a refrain that it repeats.
        """
        key = (fingerprint, poem.poet, poem.book or self._options.book)
        rows = self._db.conn.execute(
            "SELECT poems.id, poets.name, books.title"
            f" FROM {SHELVED.replace('poems', 'all_poems AS poems', 1)}"
            " WHERE fingerprint = ? AND poems.id > ? AND poems.id <= ? ORDER BY poems.id",
            [fingerprint, self._matched.get(key, 0), self._newest],
        )
        for poem_id, *names in rows:
            pairs = zip(key[1:], names, strict=True)
            if all(not new or squeezed(new) == squeezed(old) for new, old in pairs):
                self._matched[key] = poem_id
                rows.close()
                return int(poem_id)
        return 0

    def _insert(self, poem: Poem, fingerprint: bytes) -> int:
        book_id = self._book(poem.poet, poem.book or self._options.book or self._file.book)
        cursor = self._db.conn.execute(
            "INSERT INTO all_poems (source_id, book_id, lang, size, meter_label, form_label,"
            " rhyme_label, title, url, fingerprint) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [
                self.source_id, book_id, poem.lang, len(poem.lines), poem.meter_label,
                poem.form_label, poem.rhyme_label, poem.title, poem.url, fingerprint,
            ],
        )  # fmt: skip
        poem_id = cursor.lastrowid or 0
        self._db.conn.executemany(
            "INSERT INTO lines (id, position, meter_label, text) VALUES (?, ?, ?, ?)",
            [
                (line_id, int(line.position), line.meter_label, line.text)
                for line_id, line in enumerate(poem.lines, poem_id * LINE_IDS)
            ],
        )
        self.report.poems += 1
        self.report.lines += len(poem.lines)
        return poem_id

    def _book(self, poet: str, title: str) -> int:
        if (poet, title) not in self._books:
            self._db.execute("INSERT OR IGNORE INTO poets (name) VALUES (?)", [poet])
            self._db.execute(
                "INSERT OR IGNORE INTO books (poet_id, title)"
                " SELECT id, ? FROM poets WHERE name = ?",
                [title, poet],
            )
            self._books[poet, title] = self._db.execute(
                "SELECT books.id FROM books JOIN poets ON poets.id = poet_id"
                " WHERE name = ? AND title = ?",
                [poet, title],
            ).fetchone()[0]
        return self._books[poet, title]

    def _annotate(self, poem: Poem, poem_id: int) -> None:
        if not poem.annotations:
            return
        # Undone ones count too: importing again must not bring them back.
        columns = ", ".join(poem.annotations[0]._fields[:-1])
        query = f"SELECT {columns} FROM all_annotations WHERE poem_id = ?"
        known = set(self._db.conn.execute(query, [poem_id]))
        for annotation in poem.annotations:
            if annotation[:-1] not in known:
                annotations.insert(self._db, poem_id, annotation, self.source_id)
                self.report.annotations += 1


def _publish(db: Database, staged: Sequence[_Stage], report: Report) -> None:
    with writing(db):
        for stage in staged:
            if stage.report.poems or stage.report.annotations:
                db.execute("UPDATE sources SET imported = ? WHERE id = ?", [now(), stage.source_id])
                _touch_annotated(db, stage.source_id)
            else:
                db.execute("DELETE FROM sources WHERE id = ?", [stage.source_id])
            report.poems += stage.report.poems
            report.lines += stage.report.lines
            report.duplicates += stage.report.duplicates
            report.annotations += stage.report.annotations


def _touch_annotated(db: Database, source_id: int) -> None:
    db.execute(
        "UPDATE all_poems SET revision = revision + 1"
        " WHERE id IN (SELECT poem_id FROM all_annotations WHERE source_id = ?)",
        [source_id],
    )
    query = "SELECT DISTINCT value FROM all_annotations WHERE source_id = ? AND kind = 'word'"
    for (word,) in db.execute(query, [source_id]).fetchall():
        annotations.touch(db, 0, "word", word)


def _sweep_source(db: Database, source_id: int, progress: Progress) -> None:
    query = "SELECT id, size FROM all_poems WHERE source_id = ? ORDER BY id"
    poems = db.execute(query, [source_id]).fetchall()
    ids: list[int] = []
    keys: list[tuple[int, str]] = []
    for done, (poem_id, _) in enumerate(poems, 1):
        ids.append(poem_id)
        rows = db.execute(
            "SELECT id, text FROM lines WHERE id BETWEEN ? AND ?", line_range(poem_id)
        )
        keys += [(line_id, search_key(text)) for line_id, text in rows]
        if len(keys) * _ROW * 3 >= _BATCH or done == len(poems):
            with writing(db):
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
            time.sleep(_PAUSE * (done < len(poems)))
    with writing(db):
        db.execute("DELETE FROM all_annotations WHERE source_id = ?", [source_id])
        db.execute("DELETE FROM sources WHERE id = ?", [source_id])
        db.execute("DELETE FROM books WHERE id NOT IN (SELECT book_id FROM all_poems)")
        db.execute("DELETE FROM poets WHERE id NOT IN (SELECT poet_id FROM books)")
