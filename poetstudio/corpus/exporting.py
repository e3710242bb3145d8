"""Writing a selection to a file, and the whole corpus to a backup."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlite_utils import Database

from poetstudio.corpus.analysis import not_scanned
from poetstudio.corpus.database import explained, path_of
from poetstudio.corpus.formats import gdb, jsonl, table, tei_writer, text, word
from poetstudio.corpus.records import Poem, Progress, no_progress
from poetstudio.corpus.scanning import CorpusScanner
from poetstudio.corpus.search import Query, find_poems
from poetstudio.corpus.stats import Count
from poetstudio.corpus.store import load_poem
from poetstudio.corpus.typesetting import Sheet, Style, typeset
from poetstudio.errors import InputError
from poetstudio.script.cells import write_rows
from poetstudio.translation import tr

PageWriter = Callable[[Iterable[Sheet], Path], None]

_WRITERS: dict[str, Callable[[Iterable[Poem], Path], None]] = {
    ".xml": tei_writer.write, ".tei": tei_writer.write, ".jsonl": jsonl.write, ".csv": table.write,
    ".tsv": table.write, ".txt": text.write, ".gdb": gdb.write, ".s3db": gdb.write,
}  # fmt: skip
_SCANNED = (".xml", ".tei", ".jsonl", ".csv", ".tsv")


def export(
    db: Database,
    query: Query,
    path: Path,
    scanner: CorpusScanner,
    style: Style | None = None,
    pdf: PageWriter | None = None,
    progress: Progress = no_progress,
) -> tuple[int, int]:
    """The numbers of poems written, and of those that lack a scansion which the format could hold.

    `pdf` is given by the caller, because only Qt can set Nastaliq.
    """
    suffix = path.suffix.lower()
    pages = {".docx": word.write, ".pdf": pdf}.get(suffix)
    if not pages and suffix not in _WRITERS:
        known = ", ".join([*_WRITERS, ".docx", ".pdf"])
        raise InputError(tr("The format comes from the file's ending, which is one of {}.", known))
    if not (ids := list(find_poems(db, query))):
        raise InputError(tr("There are no poems to export."))
    unscanned = 0

    def counted() -> Iterator[int]:
        for done, poem_id in enumerate(ids):
            progress(tr("Exporting"), done, len(ids))
            yield poem_id

    def poems() -> Iterator[Poem]:
        nonlocal unscanned
        for poem_id in counted():
            poem = load_poem(db, poem_id)
            if suffix in _SCANNED and poem.scan and scanner.is_pending(poem_id):
                scanner.analyse(poem_id)  # an old scansion would contradict the annotations
                poem = load_poem(db, poem_id)
            unscanned += suffix in _SCANNED and poem.scan is None
            yield poem

    def sheets(style: Style) -> Iterator[Sheet]:
        for poem_id in counted():
            wanted = style.marks or style.vowels == "added"
            analysis = scanner.analyse(poem_id) if wanted else not_scanned(load_poem(db, poem_id))
            yield typeset(analysis, style)

    with replacing(path, db) as draft:
        if pages:
            pages(sheets(style or Style()), draft)
        else:
            _WRITERS[suffix](poems(), draft)
    return len(ids), unscanned


def write_counts(db: Database, counts: Iterable[Count], path: Path) -> None:
    with replacing(path, db) as draft:
        write_rows(draft, (Count._fields, *counts))


def backup(db: Database, path: Path) -> None:
    """One consistent file with the drafts and the corpus, even while others write."""
    with replacing(path, db) as draft, explained(path), closing(sqlite3.connect(draft)) as copy:
        db.conn.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")


@contextmanager
def replacing(path: Path, db: Database) -> Iterator[Path]:
    """A place to write. Only a finished file takes the place of an old one."""
    if path.exists() and path.samefile(path_of(db)):
        raise InputError(tr("{} is the corpus itself. Choose another name.", path))
    if Path(f"{path}-wal").exists():
        raise InputError(tr("{} is a database that is in use. Choose another name.", path))
    try:
        with TemporaryDirectory(prefix=".poetstudio-", dir=path.parent) as folder:
            yield Path(folder, path.name)
            Path(folder, path.name).replace(path)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(tr("{} cannot be written: {}.", path, error.strerror or error)) from error
