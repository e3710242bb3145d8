"""Writing a selection of poems, or a table of counts, to a file."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path, PurePath
from typing import IO

from sqlite_utils import Database

from poetstudio.corpus.backups.overwriting import exporting_to
from poetstudio.corpus.own_words.listing import own_words
from poetstudio.corpus.research.table import Table
from poetstudio.corpus.scanning.analysis import Analysis, not_scanned
from poetstudio.corpus.scanning.corpus_scanner import CorpusScanner
from poetstudio.corpus.search import Query, find_poems
from poetstudio.corpus.store.poems import load_poem, load_withdrawals
from poetstudio.corpus.witnesses.register import known_siglum, register_for
from poetstudio.documents.formats import gdb, jsonl, table, tei_writer, text
from poetstudio.documents.poem import Poem, Progress, no_progress
from poetstudio.documents.printing import writing
from poetstudio.documents.printing.sheets import in_its_stanzas, sheet_of
from poetstudio.documents.typesetting import Cover, Sheet, Style
from poetstudio.documents.witnesses.apparatus import is_edition
from poetstudio.documents.witnesses.texts import as_edited, witness_poems
from poetstudio.engine import Engine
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
    witness: str | None = None,
) -> tuple[int, int]:
    """The numbers of poems written, and of those that lack a scansion which the format could hold.

    With a `cover`, pages make a book. With `force`, the export also replaces a file that is not an
    earlier export. With a `witness`, it has that one's text of the poems.
    """
    suffix, style = path.suffix.lower(), style or Style()
    pages = writing.WRITERS.get(suffix)
    if not pages and suffix not in _WRITERS:
        known = ", ".join([*_WRITERS, *writing.WRITERS])
        raise InputError(tr("The format comes from the file's ending, which is one of {}.", known))
    if not (ids := list(find_poems(db, query))):
        raise InputError(tr("There are no poems to export."))
    copies = [] if witness is None else _in_witness(db, ids, witness, query.is_whole_books)
    unscanned = 0

    def counted() -> Iterator[int]:
        for done, poem_id in enumerate(ids):
            progress(tr("Exporting"), done, len(ids))
            yield poem_id

    def poems() -> Iterator[Poem]:
        nonlocal unscanned
        # The first poem takes the register along, to keep its order and those not collated yet.
        register = {witness.siglum: witness for witness in register_for(db, ids)}
        for poem_id in counted():
            poem = load_poem(db, poem_id)
            if suffix in _SCANNED and poem.scan and scanner.is_pending(poem_id):
                scanner.analyse(poem_id)  # an old scansion would contradict the annotations
                poem = load_poem(db, poem_id)
            unscanned += suffix in _SCANNED and poem.scan is None
            register |= {witness.siglum: witness for witness in poem.witnesses}
            withdrawals, witnesses = load_withdrawals(db, poem_id), list(register.values())
            poem, register = poem._replace(withdrawals=withdrawals, witnesses=witnesses), {}
            yield poem if suffix in _SCANNED else as_edited(poem)

    def sheets(style: Style) -> Iterator[Sheet]:
        if style.apparatus == "auto" and _any_is_edition(db, ids):
            style = style._replace(apparatus="readings")  # so that all have their verses numbered
        for poem_id in counted():
            wanted = style.needs_scansion
            analysis = scanner.analyse(poem_id) if wanted else not_scanned(load_poem(db, poem_id))
            yield printed(db, analysis, style)

    with exporting_to(path, db, force) as stream:
        if pages and copies:
            own = Engine(own_words(db.conn)).scanner()
            pages((sheet_of(poem, own, style) for poem in copies), stream, style, cover)
        elif pages:
            pages(sheets(style), stream, style, cover)
        else:
            _WRITERS[suffix](copies or poems(), stream)
    return len(copies or ids), unscanned


def _in_witness(db: Database, ids: Sequence[int], siglum: str, with_added: bool) -> list[Poem]:
    siglum = known_siglum(db, siglum)
    query = "SELECT DISTINCT poem_id FROM annotations WHERE witness = ? AND withdrawn IS NULL"
    having = {poem for (poem,) in db.execute(query, [siglum])}
    poems = (load_poem(db, poem) for poem in ids if poem in having)
    if not (found := witness_poems(poems, siglum, with_added)):
        raise InputError(tr("The witness {} has none of these poems.", siglum))
    return found


def _any_is_edition(db: Database, ids: Sequence[int]) -> bool:
    query = "SELECT DISTINCT poem_id FROM annotations WHERE withdrawn IS NULL"
    annotated = {poem for (poem,) in db.execute(query)}
    return any(is_edition(load_poem(db, poem)) for poem in ids if poem in annotated)


def printed(db: Database, analysis: Analysis, style: Style) -> Sheet:
    """A book that is only called after its file goes unnamed."""
    poem = analysis.poem
    query = "SELECT name FROM sources WHERE id = (SELECT source_id FROM all_poems WHERE id = ?)"
    files = (PurePath(name) for (name,) in db.execute(query, [poem.id]))
    if any(poem.book == file.stem for file in files):
        poem = poem._replace(book="")
    return in_its_stanzas(poem, analysis.lines, style)


def write_table(db: Database, answer: Table, path: Path, force: bool) -> None:
    if (delimiter := {".csv": ",", ".tsv": "\t"}.get(path.suffix.lower())) is None:
        known = ".csv, .tsv"
        raise InputError(tr("The format comes from the file's ending, which is one of {}.", known))
    with exporting_to(path, db, force) as stream:
        write_csv(stream, answer.grid(), delimiter)
