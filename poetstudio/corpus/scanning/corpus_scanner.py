"""Keeping the stored scansions up to date, a few poems to a transaction."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from sqlite_utils import Database

from poetstudio.corpus.database import transaction
from poetstudio.corpus.own_words.listing import own_words
from poetstudio.corpus.scanning.analysis import Analysis, analyse
from poetstudio.corpus.scanning.rows import Rows, rows_of, write
from poetstudio.corpus.store.poems import load_poem
from poetstudio.corpus.words.indexing import index_pending
from poetstudio.documents.poem import Poem, Progress, no_progress
from poetstudio.engine import Engine, scanner_versions
from poetstudio.errors import InputError
from poetstudio.parallel import on_every_core
from poetstudio.prosody.reading.own_words import OwnWord
from poetstudio.script.languages import LANGS
from poetstudio.translation import tr

_BATCH, _WORTH_PROCESSES = 400, 3000  # lines
_READ_TOGETHER = 16  # poems
_PENDING = (
    "FROM poems LEFT JOIN poem_scansions AS s ON s.poem_id = poems.id"
    f" WHERE (s.revision IS NOT poems.revision OR s.model NOT IN ({', '.join('?' * len(LANGS))}))"
)


class _Batch(NamedTuple):
    poems: list[tuple[int, Poem]]  # each after its revision
    own_words: tuple[OwnWord | str, ...]
    lines: int  # with those of poems that were passed over


def _versions() -> list[str]:
    """For `_PENDING`. A poem keeps its language, so it can have only its own language's."""
    return list(scanner_versions().values())


def pending_lines(db: Database) -> int:
    """How many lines are in poems that are new, changed, or scanned by other models or rules."""
    return int(db.execute(f"SELECT total(size) {_PENDING}", _versions()).fetchone()[0])


class CorpusScanner:
    """Scans a corpus's poems with its own words, which it keeps the engine up to date with."""

    def __init__(self, db: Database, engine: Engine | None = None) -> None:
        self._db, self._engine = db, engine or Engine()

    def analyse(self, poem_id: int) -> Analysis:
        """Scans the poem as it now stands, and stores the result if the stored one is old."""
        revision = self._revision(poem_id)
        poem = load_poem(self._db, poem_id)
        self._engine.load_own_words(lambda: own_words(self._db.conn))
        self._engine.follow_models()
        analysis = analyse(poem, self._engine.scanner())
        if self.is_pending(poem_id):
            self._store([rows_of(analysis, revision)])
            return analysis
        return analysis._replace(poem=load_poem(self._db, poem_id))  # keeps when it was scanned

    def scan_pending(self, progress: Progress = no_progress, every_core: bool = False) -> int:
        """Returns the number of lines scanned. It may be stopped at any time and run again.

        Only a command may ask for `every_core`.
        """
        index_pending(self._db, progress)
        done = 0
        while poems := self._db.execute(
            f"SELECT id, size {_PENDING} ORDER BY id", _versions()
        ).fetchall():
            total, batches = done + sum(size for _, size in poems), self._batches(poems)
            if every_core and total - done > _WORTH_PROCESSES:
                results = on_every_core(_scan_in_any_process, batches)
            else:
                results = (_scan(batch, self._engine) for batch in batches)
            for lines, scanned in results:
                self._store(scanned)
                done += lines
                progress(tr("Scanning"), done, total)
        return done

    def _batches(self, sizes: Sequence[tuple[int, int]]) -> Iterator[_Batch]:
        first = lines = 0
        for stop, (last_id, size) in enumerate(sizes, 1):
            lines += size
            if lines >= _BATCH or stop == len(sizes):
                poems = list(self._pending_between(sizes[first][0], last_id))
                # Read after the revisions, which a new own word would have raised.
                yield _Batch(poems, tuple(own_words(self._db.conn)), lines)
                first, lines = stop, 0

    def _pending_between(self, first: int, last: int) -> Iterator[tuple[int, Poem]]:
        """Asked anew, as another window may have got there first."""
        query = f"SELECT id, poems.revision {_PENDING} AND id BETWEEN ? AND ? ORDER BY id"
        for poem_id, revision in self._db.execute(query, [*_versions(), first, last]).fetchall():
            try:
                yield revision, load_poem(self._db, poem_id)
            except InputError:
                if self.is_pending(poem_id):  # or else it has just been removed
                    raise

    def is_pending(self, poem_id: int) -> bool:
        query = f"SELECT count(*) {_PENDING} AND poems.id = ?"
        return bool(self._db.execute(query, [*_versions(), poem_id]).fetchone()[0])

    def _revision(self, poem_id: int) -> int:
        query = "SELECT coalesce(max(revision), -1) FROM poems WHERE id = ?"
        return int(self._db.execute(query, [poem_id if abs(poem_id) < 2**63 else 0]).fetchone()[0])

    def _store(self, scanned: Sequence[Rows]) -> None:
        with transaction(self._db):
            for rows in scanned:
                # A person who annotated meanwhile has made this result old.
                if rows.revision == self._revision(rows.poem_id):
                    write(self._db, rows)


def _scan(batch: _Batch, engine: Engine) -> tuple[int, list[Rows]]:
    engine.load_own_words(lambda: batch.own_words)
    engine.follow_models()
    scanner = engine.scanner()
    scanned = []
    for start in range(0, len(batch.poems), _READ_TOGETHER):
        poems = batch.poems[start : start + _READ_TOGETHER]
        for lang in LANGS:
            scanner.read_ahead((p.hemistichs for _, p in poems if p.language == lang), lang)
        scanned += [rows_of(analyse(poem, scanner), revision) for revision, poem in poems]
    scanner.forget()  # none comes twice
    return batch.lines, scanned


_engine_of_this_process = cache(Engine)


def _scan_in_any_process(batch: _Batch) -> tuple[int, list[Rows]]:
    return _scan(batch, _engine_of_this_process())
