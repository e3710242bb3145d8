"""Keeping the stored scansions up to date, a few poems to a transaction."""

from collections import Counter
from collections.abc import Sequence
from time import monotonic

from sqlite_utils import Database

from poetstudio.corpus.database import transaction
from poetstudio.corpus.own_words.listing import own_words
from poetstudio.corpus.scanning.analysis import Analysis, analyse
from poetstudio.corpus.store.poems import load_poem
from poetstudio.corpus.words.indexing import index_pending
from poetstudio.corpus.words.vowels import vowels_of
from poetstudio.documents.edition import edited_lines
from poetstudio.documents.poem import LINE_IDS, Progress, line_range, no_progress
from poetstudio.engine import Engine, scanner_versions
from poetstudio.errors import InputError
from poetstudio.prosody.scansion import Scansion
from poetstudio.script.languages import LANGS
from poetstudio.script.search import rhyme_key, squeezed
from poetstudio.translation import tr

FOR_ITS_MARKS = 2  # as `to_review`: the line would scan but for a typed vowel mark

_BATCH_SECONDS = 0.5
_PENDING = (
    "FROM poems LEFT JOIN poem_scansions AS s ON s.poem_id = poems.id"
    f" WHERE (s.revision IS NOT poems.revision OR s.model NOT IN ({', '.join('?' * len(LANGS))}))"
)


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
        analysis = self._analyse(poem_id)
        if self.is_pending(poem_id):
            self._store([(revision, analysis)])
            return analysis
        return analysis._replace(poem=load_poem(self._db, poem_id))  # keeps when it was scanned

    def scan_pending(self, progress: Progress = no_progress) -> int:
        """Returns the number of lines scanned. It may be stopped at any time and run again."""
        index_pending(self._db, progress)
        done = 0
        while poems := self._db.execute(
            f"SELECT id, size {_PENDING} ORDER BY id", _versions()
        ).fetchall():
            total = done + sum(size for _, size in poems)
            batch: list[tuple[int, Analysis]] = []
            began = monotonic()
            for poem_id, size in poems:
                done += size
                if self.is_pending(poem_id):  # another window may have got there first
                    try:
                        batch.append((self._revision(poem_id), self._analyse(poem_id)))
                    except InputError:
                        if self.is_pending(poem_id):  # or else it has just been removed
                            raise
                if monotonic() - began > _BATCH_SECONDS or poem_id == poems[-1][0]:
                    self._store(batch)
                    progress(tr("Scanning"), done, total)
                    self._engine.scanner().forget()  # none comes twice
                    batch, began = [], monotonic()
        return done

    def is_pending(self, poem_id: int) -> bool:
        query = f"SELECT count(*) {_PENDING} AND poems.id = ?"
        return bool(self._db.execute(query, [*_versions(), poem_id]).fetchone()[0])

    def _revision(self, poem_id: int) -> int:
        query = "SELECT coalesce(max(revision), -1) FROM poems WHERE id = ?"
        return int(self._db.execute(query, [poem_id if abs(poem_id) < 2**63 else 0]).fetchone()[0])

    def _analyse(self, poem_id: int) -> Analysis:
        self._engine.load_own_words(lambda: own_words(self._db.conn))
        self._engine.follow_models()
        return analyse(load_poem(self._db, poem_id), self._engine.scanner())

    def _store(self, batch: Sequence[tuple[int, Analysis]]) -> None:
        with transaction(self._db):
            for revision, analysis in batch:
                # A person who annotated meanwhile has made this result old.
                if revision == self._revision(analysis.poem.id):
                    _write(self._db, revision, analysis)


def forget_scansions(db: Database, poem_id: int) -> None:
    db.execute("DELETE FROM line_scansions WHERE id BETWEEN ? AND ?", line_range(poem_id))
    db.execute("DELETE FROM readings WHERE line_id BETWEEN ? AND ?", line_range(poem_id))
    db.execute("DELETE FROM tallies WHERE poem_id = ?", [poem_id])
    db.execute("DELETE FROM poem_scansions WHERE poem_id = ?", [poem_id])


def _write(db: Database, revision: int, analysis: Analysis) -> None:
    poem = analysis.poem
    first = poem.id * LINE_IDS
    forget_scansions(db, poem.id)
    db.execute(
        "INSERT INTO poem_scansions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [poem.id, revision, *(poem.scan or ())],
    )
    tallies: Counter[tuple[str, str]] = Counter()
    rows = []
    for at, line in analysis.lines.items():
        meter = line.meter.id if line.meter else ""
        licences = sorted({note.kind for note in line.licences})
        qafia = rhyme_key(line.text[slice(*line.qafia)], line.lang) if line.qafia else ""
        scan = (meter, line.verdict, line.pattern, " ".join(licences), qafia)
        review = FOR_ITS_MARKS if at in analysis.faulty_marks else at in analysis.to_review
        rows.append((first + at, *scan, review, vowels_of(line.diacritized)))
        tallies.update(("licence", kind) for kind in licences)
        tallies.update([("verdict", line.verdict), ("pattern", line.pattern)])
        tallies["meter", meter and f"{poem.lang}:{meter}"] += 1
    db.conn.executemany("INSERT INTO line_scansions VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)
    db.conn.executemany(
        "INSERT INTO tallies VALUES (?, ?, ?, ?)",
        [(facet, value, poem.id, count) for (facet, value), count in tallies.items() if value],
    )
    texts = edited_lines(poem)
    for at, readings in analysis.witness_texts.items():
        prose = Scansion(texts[at], poem.language, "unmetered", texts[at])
        for line in (analysis.lines.get(at, prose), *(reading.scansion for reading in readings)):
            if line.text != poem.lines[at].text:
                db.execute(
                    "INSERT OR IGNORE INTO readings VALUES (?, ?, ?, ?, ?)",
                    [first + at, line.text, squeezed(line.text), line.verdict, line.pattern],
                )
