"""`poetstudio corpus`: filling, searching and exporting the corpus."""

from __future__ import annotations

import signal
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from poetstudio.cli import (
    corpus_corrections,
    corpus_edition,
    corpus_people,
    corpus_research,
    corpus_review,
)
from poetstudio.cli.corpus_options import (
    corpus_path,
    db_option,
    engine_for,
    force_option,
    input_path,
    limit_option,
    opened,
    own_words_if_any,
    take_filter,
    with_database,
    with_filters,
    within_option,
)
from poetstudio.cli.options import (
    INPUT_FILE,
    lang_option,
    other_languages,
    poems_in,
)
from poetstudio.cli.output import format_option, print_rows, progress_bar, say, wants_events
from poetstudio.cli.printing import with_style
from poetstudio.cli.system import give_way, matching_paths, stop_when_told
from poetstudio.parallel import collect_garbage_rarely
from poetstudio.translation import Notice, counted, tr

if TYPE_CHECKING:
    from sqlite_utils import Database

    from poetstudio.corpus.importing import ImportReport
    from poetstudio.corpus.search import Query
    from poetstudio.documents.typesetting import Style
    from poetstudio.engine import Engine

_SCANNED_UNASKED = 100_000  # lines: a minute or two
_NEW_FILE = click.Path(dir_okay=False, path_type=Path)
_scan_option = click.option(
    "--scan/--no-scan",
    default=None,
    help=f"Scan afterwards. By default, only up to {_SCANNED_UNASKED:,} lines are.",
)


@click.group(
    commands=[
        command
        for part in (
            corpus_review,
            corpus_research,
            corpus_corrections,
            corpus_edition,
            corpus_people,
        )
        for command in part.COMMANDS
    ]
)
@db_option
def corpus() -> None:
    """Fill, search, study, annotate, correct and export a corpus of verse."""
    collect_garbage_rarely()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that temporary files are removed
    if wants_events():
        give_way(10)  # the window that asked must stay quick
        stop_when_told()


@corpus.command("import")
@click.argument("paths", nargs=-1, required=True, callback=matching_paths)
@click.option("--poet", default="", help="The poet, in place of any that the files name.")
@click.option(
    "--book", default="", help="For files that name no book. By default, the file's name."
)
@lang_option
@click.option("--cut/--no-cut", default=True, help="Let meter and rhyme cut couplets and poems.")
@click.option("--skip-bad", is_flag=True, help="Leave out faulty files, and import the rest.")
@click.option("--preview", is_flag=True, help="Show how the lines are split, and import nothing.")
@_scan_option
@db_option
def import_(paths: tuple[Path, ...], preview: bool, scan: bool | None, **options: Any) -> None:
    """Import files, folders and zips: all of them or none. - is text from standard input."""
    from poetstudio.corpus import importing
    from poetstudio.documents.formats.files import ReadOptions
    from poetstudio.documents.read import read_poems
    from poetstudio.engine import Engine

    files = list(map(input_path, paths))
    if not preview:
        with opened("create") as db:
            engine, chosen = engine_for(db), ReadOptions(**options)
            with progress_bar() as progress:
                report = importing.import_files(db, files, engine.scanner(), chosen, progress)
            _finish(db, report, engine, scan)
        return
    notices: list[Notice] = []
    scanner = Engine(own_words_if_any()).scanner()
    for poem in read_poems(files, verse_only=False, scanner=scanner, notices=notices, **options):
        say("# " + " | ".join(filter(None, (poem.poet, poem.book, poem.title))))
        for row in poem.rows():
            say("\t".join(poem.lines[at].text for at in row))
        say("")
    for notice in notices:
        say(str(notice), aside=True)


def _in_words(report: ImportReport) -> str:
    said = [tr("Imported {} ({}).", counted(report.poems, "poem"), counted(report.lines, "line"))]
    if report.annotations:
        said.append(tr("Added {}.", counted(report.annotations, "annotation")))
    if report.duplicates:
        said.append(tr("Already in the corpus: {}.", counted(report.duplicates, "poem")))
    if report.withdrawn:
        said.append(tr("Undone by their authors: {}.", counted(report.withdrawn, "annotation")))
    if report.differing:
        said.append(
            tr(
                "Differing from yours, which stay until you choose: {}.",
                counted(report.differing, "annotation"),
            )
        )
    if report.unscannable:
        said.append(other_languages(report.unscannable))
    return " ".join(said)


def _finish(db: Database, report: ImportReport, engine: Engine, scan: bool | None) -> None:
    from poetstudio.corpus.scanning.corpus_scanner import CorpusScanner, pending_lines

    for notice in report.notices:
        say(str(notice), aside=True)
    say(_in_words(report))
    if report.differing:
        say(tr("The review queue has the annotations that differ from yours."), aside=True)
    if scan is None and (pending := pending_lines(db)) > _SCANNED_UNASKED:
        say(
            f"You can search now. `poetstudio corpus scan` scans the {pending:,} lines.", aside=True
        )
    elif scan is not False:
        with progress_bar() as progress:
            CorpusScanner(db, engine).scan_pending(progress, every_core=True)


@corpus.command()
@click.argument("poets", nargs=-1)
@click.option("--from", "base", metavar="URL", help="Another copy of Ganjoor's export.")
@_scan_option
@db_option
def download(poets: tuple[str, ...], base: str | None, scan: bool | None) -> None:
    """Get POETS from Ganjoor, or list them. A download that was stopped goes on."""
    from poetstudio.corpus.download import GANJOOR, choose, get_poets, list_poets

    known = list_poets(base or GANJOOR)
    if not poets:
        print_rows((poet._asdict() for poet in known), "text", ("slug", "name"))
        return
    chosen = choose(known, poets)
    with opened("create") as db:
        engine = engine_for(db)
        with progress_bar() as progress:
            report = get_poets(db, base or GANJOOR, chosen, engine.scanner(), progress)
        _finish(db, report, engine, scan)


@corpus.command("scan")
@with_database("read")
def scan_(db: Database) -> None:
    """Scan the poems that are new or changed. It may be stopped and run again."""
    from poetstudio.corpus.scanning.corpus_scanner import CorpusScanner
    from poetstudio.corpus.sources import delete_unfinished_if_idle

    delete_unfinished_if_idle(db)
    with progress_bar() as progress:
        lines = CorpusScanner(db).scan_pending(progress, every_core=True)
    say(tr("Scanned {}.", counted(lines, "line")))


@corpus.command()
@click.argument("text", default="")
@click.option("--like", type=INPUT_FILE, help="Poems in the meter and rhyme of this file's.")
@click.option("--count", is_flag=True, help="Print only how many there are.")
@within_option("line", "couplet", "notes")
@format_option
@limit_option
@with_database("read")
@with_filters
def search(
    db: Database, query: Query, like: str | None, count: bool, shape: str, limit: int | None
) -> None:
    """Find lines by a word or phrase, or with filters alone, poems.

    A last word that ends in * may go on, and a lone word that begins with * is an ending. | parts
    choices, and + joins phrases that must share a line. A lone word with vowel marks is found
    where it is read so, and one in quotes where it is a whole word.
    """
    from poetstudio.corpus.search import browse, count_hits, like_poem

    if like:
        scanner = engine_for(db).scanner()
        lines = next((poem.hemistichs for poem in poems_in(like, scanner, query.lang)), [])
        query = like_poem(scanner.scan_poem(lines, query.lang), query)
    if count:
        say(str(count_hits(db, query)))
    elif not corpus_review.print_hits(browse(db, query), shape, limit):
        say("Nothing was found.", aside=True)
    corpus_review.warn_of_unscanned(db, query)


@corpus.command()
@click.argument("file", type=_NEW_FILE)
@within_option("line", "couplet", "notes")
@click.option(
    "--text", multiple=True, callback=take_filter, help="Only poems that have this word or phrase."
)
@click.option("--title", help="Make the .docx or .pdf a book, with this on its title page.")
@click.option("--witness", metavar="SIGLUM", help="This witness's text, and not the edition's.")
@force_option
@with_style
@with_database("read")
@with_filters
def export(
    db: Database,
    query: Query,
    file: Path,
    title: str | None,
    witness: str | None,
    style: Style,
    force: bool,
) -> None:
    """Write poems to FILE: .xml (TEI), .jsonl, .csv, .tsv, .txt, .gdb, .docx or .pdf.

    The options of pages hold for the last two.
    """
    from poetstudio.corpus import exporting
    from poetstudio.corpus.scanning.corpus_scanner import CorpusScanner
    from poetstudio.documents.typesetting import Cover

    cover = (
        None if title is None else Cover(title, query.poet if isinstance(query.poet, str) else "")
    )
    with progress_bar() as progress:
        poems, unscanned = exporting.export(
            db, query, file, CorpusScanner(db), style, cover, progress, force, witness
        )
    if unscanned:
        say(
            tr("Not scanned yet, and so without scansion: {}.", counted(unscanned, "poem")),
            aside=True,
        )
    say(tr("Wrote {} to {}.", counted(poems, "poem"), file.name))


@corpus.command()
@format_option
@with_database("read")
def books(db: Database, shape: str) -> None:
    """List each poet's books, with their numbers of poems and lines."""
    from poetstudio.corpus.store import poems

    print_rows((book._asdict() for book in poems.books(db)), shape, poems.Book._fields)


@corpus.command()
@click.option(
    "--remove", type=click.IntRange(1, 10**15), metavar="ID", help="Take this import back."
)
@format_option
@db_option
def imports(remove: int | None, shape: str) -> None:
    """List the files that were imported."""
    from poetstudio.corpus.store.poems import SourceFile, sources

    if remove is None:
        with opened("read") as db:
            print_rows((source._asdict() for source in sources(db)), shape, SourceFile._fields)
        return
    from poetstudio.corpus.sources import remove_source

    with opened("write") as db, progress_bar() as progress:
        staying = remove_source(db, remove, progress)
    say(tr("The import is taken back."))
    if staying:
        say(tr("Kept, because another import holds them too: {}.", counted(staying, "poem")))


@corpus.command()
@click.argument("file", type=_NEW_FILE)
@force_option
@with_database("read")
def backup(db: Database, file: Path, force: bool) -> None:
    """Copy the corpus and the drafts to FILE, which `corpus restore` brings back."""
    from poetstudio.corpus.backups import copies

    copies.backup(db, file, force)
    say(tr("Backed up to {}.", file.name))


@corpus.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@db_option
def restore(file: Path) -> None:
    """Put a copy of the backup FILE in the corpus's place. The present file is set aside."""
    from poetstudio.corpus.backups import copies
    from poetstudio.corpus.backups.automatic import is_automatic

    restored = copies.restore(file, corpus_path())
    counts = restored.drafts, restored.poems, restored.annotations
    say(tr("Restored {}. Drafts: {:,}. Poems: {:,}. Annotations: {:,}.", file.name, *counts))
    if restored.own_words:
        say(tr("Own words: {:,}.", restored.own_words))
    if restored.aside:
        say(tr("The file that was there is kept as {}.", restored.aside))
    if is_automatic(file):
        say(tr("Poems that nobody had annotated must be imported again."), aside=True)
