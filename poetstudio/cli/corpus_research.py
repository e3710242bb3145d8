"""`poetstudio corpus`: the tables that answer a scholar's questions."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from poetstudio.cli.corpus_options import (
    POEM_ID,
    Command,
    force_option,
    limit_option,
    with_database,
    with_filters,
    within_option,
)
from poetstudio.cli.corpus_review import warn_of_unscanned
from poetstudio.cli.output import format_option, print_rows, progress_bar, say
from poetstudio.translation import tr

if TYPE_CHECKING:
    from sqlite_utils import Database

    from poetstudio.corpus.research.stats import Across, Facet
    from poetstudio.corpus.research.table import Row, Table
    from poetstudio.corpus.search import Query


def tabled(ask: Callable[..., Table]) -> Command:
    """Makes a command of a function that is given the corpus, and returns a table."""

    @format_option
    @limit_option
    @click.option(
        "--to", type=click.Path(dir_okay=False, path_type=Path), help="Write it to a .csv or .tsv."
    )
    @force_option
    @with_database("read")
    @wraps(ask)
    def run(
        db: Database, shape: str, limit: int | None, to: Path | None, force: bool, **options: Any
    ) -> None:
        from poetstudio.corpus.exporting import write_table
        from poetstudio.corpus.words.indexing import index_pending

        with progress_bar() as progress:
            index_pending(db, progress)
        table = ask(db, **options).first(limit)
        if to:
            write_table(db, table, to, force)
        else:
            print_rows((_printed(row, shape) for row in table.rows), shape, table.columns)
        if to or shape == "text":
            say(tr("Found: {:,}", table.total), aside=True)
        if query := options.get("query"):
            warn_of_unscanned(db, query)

    return run


def _printed(row: Row, shape: str) -> dict[str, Any]:
    """For people the words that differ are in brackets. Programs are given their offsets."""
    cells = dict(row.cells)
    for column, spans in row.marks.items():
        name = column.removesuffix("text") + "spans"
        cells[name] = [{"start": start, "end": end} for start, end in spans]
        for start, end in reversed(spans) if shape == "text" else ():
            text = cells[column]
            cells[column] = f"{text[:start]}[{text[start:end]}]{text[end:]}"
    return cells


@click.command()
@click.argument("text")
@click.option(
    "--sort",
    type=click.Choice(["place", "before", "after", "hit"]),
    default="place",
    help="As in the corpus, by the words before or after the hit, or by the hit itself.",
)
@within_option("line", "couplet")
@with_filters
@tabled
def concordance(db: Database, query: Query, sort: Any) -> Table:
    """List every place of TEXT in its line. TEXT is written as for `corpus search`."""
    from poetstudio.corpus.research.concordance import concordance

    return concordance(db, query, sort)


@click.command()
@click.option("--sort", type=click.Choice(["count", "word"]), default="count")
@with_filters
@tabled
def words(db: Database, query: Query, sort: Any) -> Table:
    """List the words, each with its count and its rate in 10,000."""
    from poetstudio.corpus.research.word_lists import word_list

    return word_list(db, query, sort)


@click.command()
@click.argument("text")
@within_option("line", "couplet")
@with_filters
@tabled
def collocates(db: Database, query: Query) -> Table:
    """List the words that keep company with TEXT, the most telling first."""
    from poetstudio.corpus.research.word_lists import collocates

    return collocates(db, query)


@click.command()
@click.option(
    "--against",
    multiple=True,
    metavar="PART",
    help="A poet, or a book as 'poet » book'. By default, the rest of the corpus.",
)
@with_filters
@tabled
def keywords(db: Database, query: Query, against: tuple[str, ...]) -> Table:
    """List the words that mark the selection off from another."""
    from poetstudio.corpus.research.word_lists import keywords
    from poetstudio.corpus.search import Query

    return keywords(db, query, Query(parts=against) if against else None)


@click.command()
@with_filters
@tabled
def rhymes(db: Database, query: Query) -> Table:
    """List the rhymes and radifs in a divan's order."""
    from poetstudio.corpus.research.answers import rhyme_index

    return rhyme_index(db, query)


@click.command("first-lines")
@with_filters
@tabled
def first_lines(db: Database, query: Query) -> Table:
    """List the poems' first lines in the alphabet's order."""
    from poetstudio.corpus.research.answers import first_lines

    return first_lines(db, query)


@click.command()
@click.argument("poem", type=POEM_ID)
@with_filters
@tabled
def answers(db: Database, query: Query, poem: int) -> Table:
    """List the poems in POEM's meter, rhyme and radif, oldest first."""
    from poetstudio.corpus.research.answers import answers
    from poetstudio.corpus.scanning.corpus_scanner import CorpusScanner
    from poetstudio.corpus.store.poems import load_poem

    if not ((found := load_poem(db, poem)).scan or found.meter_label):
        CorpusScanner(db).analyse(poem)
    return answers(db, poem, query)


@click.command()
@with_filters
@tabled
def families(db: Database, query: Query) -> Table:
    """List the largest groups of poems that share meter, rhyme and radif."""
    from poetstudio.corpus.research.answers import families

    return families(db, query)


@click.command()
@with_filters
@tabled
def echoes(db: Database, query: Query) -> Table:
    """List the selection's lines that other poets have too, whole or nearly."""
    from poetstudio.corpus.research.echoes import echoes

    with progress_bar() as progress:
        return echoes(db, query, progress)


@click.command()
@with_filters
@tabled
def shared(db: Database, query: Query) -> Table:
    """List the selection's poems that are also in another poet's divan."""
    from poetstudio.corpus.research.echoes import shared_poems

    with progress_bar() as progress:
        return shared_poems(db, query, progress)


@click.command()
@click.argument("poem", type=POEM_ID)
@click.argument("other", type=POEM_ID)
@tabled
def parallel(db: Database, poem: int, other: int) -> Table:
    """Set two poems side by side, with their differences marked."""
    from poetstudio.corpus.research.echoes import parallel

    return parallel(db, poem, other)


@click.command()
@click.option(
    "--by",
    "facet",
    type=click.Choice(["meter", "form", "licence", "word"]),
    help="A table of shares, in place of the counts.",
)
@click.option("--across", type=click.Choice(["poet", "book", "century"]), default="poet")
@click.option(
    "--word", "words", multiple=True, help="A search, for --by word. Give it again for more."
)
@format_option
@with_database("read")
@with_filters
def stats(
    db: Database,
    query: Query,
    facet: Facet | None,
    across: Across,
    words: tuple[str, ...],
    shape: str,
) -> None:
    """Count poets, poems and lines, or compare poets, books or centuries."""
    from poetstudio.corpus.research.stats import as_table, compare, totals
    from poetstudio.corpus.search import Query

    if words and facet not in (None, "word"):
        raise click.UsageError("--word goes with --by word.")
    if facet or words:
        table = as_table(compare(db, facet or "word", query, across, words), across)
        print_rows((row.cells for row in table.rows), shape, table.columns)
        warn_of_unscanned(db, query if words else None)
    elif query != Query() or across != "poet":
        raise click.UsageError("Filters go with --by.")
    elif shape == "text":
        for name, count in totals(db).items():
            say(f"{name}: {count}")
    else:
        print_rows([counts := totals(db)], shape, list(counts))


COMMANDS = [
    concordance, words, collocates, keywords, rhymes, first_lines, answers, families, echoes,
    shared, parallel, stats,
]  # fmt: skip
