"""Writing a selection of poems, or a table of counts, to a file."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path, PurePath
from typing import IO

from sqlite_utils import Database

from poetstudio.corpus.backups.overwriting import exporting_to
from poetstudio.corpus.research.stats import COLUMNS, Count
from poetstudio.corpus.scanning.analysis import Analysis, not_scanned
from poetstudio.corpus.scanning.corpus_scanner import CorpusScanner
from poetstudio.corpus.search import Query, find_poems
from poetstudio.corpus.store.poems import load_poem, load_withdrawals
from poetstudio.documents.formats import gdb, jsonl, table, tei_writer, text
from poetstudio.documents.poem import Poem, Progress, no_progress
from poetstudio.documents.printing import writing
from poetstudio.documents.printing.sheets import in_its_stanzas
from poetstudio.documents.typesetting import Cover, Sheet, Style
from poetstudio.errors import InputError
from poetstudio.script.cells import write_csv
from poetstudio.translation import tr

_WRITERS: dict[str, Callable[[Iterable[Poem], IO[bytes]], None]] = {
    ".xml": tei_writer.write, ".tei": tei_writer.write, ".jsonl": jsonl.write, ".csv": table.write,
    ".tsv": partial(table.write, delimiter="\t"), ".txt": text.write, ".gdb": gdb.write,
    ".s3db": gdb.write,
}  # fmt: skip
_SCANNED = (".xml", ".tei", ".jsonl", ".csv", ".tsv")


def export(
    db: Database,
    query: Query,
    path: Path,
    scanner: CorpusScanner,
    style: Style | None = None,
    cover: Cover | None = None,
    progress: Progress = no_progress,
    force: bool = False,
) -> tuple[int, int]:
    """The numbers of poems written, and of those that lack a scansion which the format could hold.

    With a `cover`, pages make a book. With `force`, the export also replaces a file that is not an
    earlier export.
    """
    suffix = path.suffix.lower()
    pages = writing.WRITERS.get(suffix)
    if not pages and suffix not in _WRITERS:
        known = ", ".join([*_WRITERS, *writing.WRITERS])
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
            yield poem._replace(withdrawals=load_withdrawals(db, poem_id))

    def sheets(style: Style) -> Iterator[Sheet]:
        for poem_id in counted():
            wanted = style.needs_scansion
            analysis = scanner.analyse(poem_id) if wanted else not_scanned(load_poem(db, poem_id))
            yield printed(db, analysis, style)

    with exporting_to(path, db, force) as stream:
        if pages:
            pages(sheets(style or Style()), stream, style or Style(), cover)
        else:
            _WRITERS[suffix](poems(), stream)
    return len(ids), unscanned


def printed(db: Database, analysis: Analysis, style: Style) -> Sheet:
    """A book that is only called after its file goes unnamed."""
    poem = analysis.poem
    query = "SELECT name FROM sources WHERE id = (SELECT source_id FROM all_poems WHERE id = ?)"
    files = (PurePath(name) for (name,) in db.execute(query, [poem.id]))
    if any(poem.book == file.stem for file in files):
        poem = poem._replace(book="")
    return in_its_stanzas(poem, analysis.lines, style)


def write_counts(db: Database, counts: Iterable[Count], path: Path, force: bool) -> None:
    with exporting_to(path, db, force) as stream:
        write_csv(stream, [COLUMNS, *(count.as_row().values() for count in counts)])
