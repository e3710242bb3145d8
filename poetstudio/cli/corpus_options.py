"""What the `corpus` commands share: the database, filters, progress and output."""

from __future__ import annotations

import csv
import json
import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from itertools import islice
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Any

import click

from poetstudio.cli.options import for_terminal
from poetstudio.script.cells import as_text_cell

if TYPE_CHECKING:
    from poetstudio.corpus.records import Progress

Command = Callable[..., None]

_EVENTS = "poetstudio.corpus.events"
_EVENT_INTERVAL = 0.1  # seconds
_FILTERS = {
    "poet": "The poet's name, in any letter forms.",
    "book": "A book, with all its parts.",
    "form": "Such as ghazal, rubai or masnavi.",
    "meter": "A meter's id, Ganjoor number, feet or pattern.",
    "rhyme": "The letters in which the qafia ends.",
    "radif": "The radif; '' for poems that have none.",
    "licence": "Such as taskin. `corpus stats --by licence` lists them.",
    "verdict": "fits, strained, broken or unmetered.",
    "pattern": "Weights in u and -; x is either, and ^ and $ are the line's ends.",
    "tag": "Poems that have this tag.",
}


def _take_db(ctx: click.Context, _: click.Parameter, path: Path | None) -> None:
    if path:
        ctx.find_root().obj = path


def _take_events(ctx: click.Context, _: click.Parameter, wanted: bool) -> None:
    ctx.meta[_EVENTS] = wanted
    if wanted:
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # removes temporary files
    if wanted and hasattr(os, "nice"):
        os.nice(10)  # the window that asked must stay quick


db_option = click.option(
    "--db",
    type=click.Path(dir_okay=False, path_type=Path),
    expose_value=False,
    callback=_take_db,
    help="The corpus. By default it is in your data folder.",
)
# The window runs these commands as processes, and reads their progress as JSON lines.
events_option = click.option(
    "--events", is_flag=True, hidden=True, expose_value=False, callback=_take_events
)
format_option = click.option(
    "--format", "shape", type=click.Choice(["text", "jsonl", "csv"]), default="text"
)
limit_option = click.option("--limit", type=click.IntRange(1, 10**9), help="Show only so many.")


def with_database(command: Command) -> Command:
    """Gives the command the open corpus as its first argument."""

    @db_option
    @wraps(command)
    def opened(**options: Any) -> None:
        from poetstudio.corpus.database import explained, open_database, path_of

        if any(
            "\udc80" <= char <= "\udcff"
            for v in options.values()
            if isinstance(v, str)
            for char in v
        ):
            raise click.UsageError("An argument is not in UTF-8. Check the terminal's encoding.")
        with (
            open_database(click.get_current_context().find_root().obj) as db,
            explained(path_of(db)),
        ):
            command(db, **options)

    return opened


def with_filters(command: Command) -> Command:
    """Gives the command a `query` made of the filter options, and of `text` if it has one."""

    @wraps(command)
    def filtered(*given: Any, **options: Any) -> None:
        from poetstudio.corpus.search import Query

        chosen = {name: options.pop(name, None) for name in (*_FILTERS, "text", "lang", "poems")}
        query = Query(**{name: value for name, value in chosen.items() if value is not None})
        command(*given, query=query, **options)

    for name, meaning in reversed(_FILTERS.items()):
        filtered = click.option(f"--{name}", help=meaning)(filtered)
    filtered = click.option("--lang", type=click.Choice(["fa", "ur"]))(filtered)
    return click.option("--poem", "poems", type=int, multiple=True, help="A poem's id.")(filtered)


def _event(**event: object) -> None:
    click.echo(json.dumps(event))


def say(message: str, aside: bool = False) -> None:
    """A result; or with `aside`, a remark for standard error."""
    if click.get_current_context().meta.get(_EVENTS):
        _event(said=message, aside=aside)
    else:
        click.echo(for_terminal(message, visual=False), err=aside)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    from tqdm import tqdm

    events = click.get_current_context().meta.get(_EVENTS)
    last = 0.0

    def show(doing: str, done: int, total: int) -> None:
        nonlocal last
        if not events:
            bar.desc, bar.total = doing, total or None
            bar.update(done - bar.n)
        elif monotonic() - last >= _EVENT_INTERVAL:
            _event(doing=doing, done=done, total=total)
            last = monotonic()

    layout = "{l_bar}{bar}| {remaining}"
    with tqdm(bar_format=layout, delay=1, leave=False, miniters=0, disable=events or None) as bar:
        yield show


def print_rows(
    rows: Iterable[dict[str, Any]], shape: str, columns: Sequence[str], limit: int | None = None
) -> int:
    """Text and CSV have only `columns`. Returns how many rows there were."""
    writer = csv.writer(sys.stdout, lineterminator="\n")
    if shape == "csv":
        writer.writerow(columns)
    count = 0
    for row in islice(rows, limit):
        count += 1
        cells = [str(row[name]) for name in columns]
        if shape == "jsonl":
            print(json.dumps(row, ensure_ascii=False))
        elif shape == "csv":
            writer.writerow(map(as_text_cell, cells))
        else:
            print("\t".join(for_terminal(" ".join(cell.split()), visual=False) for cell in cells))
    return count
