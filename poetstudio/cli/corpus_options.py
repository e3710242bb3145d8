"""What the commands that use the corpus share: its file, its own words, and the filters."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from poetstudio.cli.output import say
from poetstudio.errors import InputError
from poetstudio.script.languages import LANGS
from poetstudio.translation import tr

if TYPE_CHECKING:
    from sqlite_utils import Database

    from poetstudio.corpus.database import Purpose
    from poetstudio.engine import Engine
    from poetstudio.prosody.reading.own_words import OwnWord

Command = Callable[..., None]

POEM_ID = click.IntRange(1, 10**13)

_UNDECODED = re.compile("[\udc80-\udcff]")  # what Python makes of bytes that are not UTF-8
_FILTERS = {
    "poet": "The poet's name, in any letter forms. Give it again for more poets.",
    "book": "A book, with all its parts. Give it again for more books.",
    "form": "Such as ghazal, rubai or masnavi.",
    "meter": "A meter's id, Ganjoor number, feet or pattern.",
    "rhyme": "The letters in which the qafia ends.",
    "radif": "The radif; '' for poems that have none.",
    "licence": "Such as taskin. `corpus stats --by licence` lists them.",
    "verdict": "fits, strained, broken or unmetered.",
    "pattern": "Weights in u and -; x is either, and ^ and $ are the line's ends.",
    "tag": "Poems that have this tag.",
    "annotator": "Poems that this person has annotated; '' for one with no name.",
}
_OTHERS = ("text", "within", "lang", "poems", "parts", "century")


def _take_db(ctx: click.Context, _: click.Parameter, path: Path | None) -> None:
    if path:
        ctx.find_root().obj = path


def take_filter(
    _: click.Context, option: click.Parameter, given: tuple[str, ...]
) -> str | tuple[str, ...] | None:
    """Of an option that is given twice, click itself would keep the last in silence."""
    values = tuple(dict.fromkeys(given))
    if len(values) < 2:
        return values[0] if values else None
    if option.name not in ("poet", "book"):
        raise click.BadParameter(
            "it takes one value. Only --poet, --book, --part and --poem take more."
        )
    return values


db_option = click.option(
    "--db",
    type=click.Path(dir_okay=False, path_type=Path),
    expose_value=False,
    callback=_take_db,
    help="The corpus, which also holds your own words. By default it is in your data folder.",
)
force_option = click.option(
    "--force", is_flag=True, help="Replace FILE whatever it is, unless it is a corpus."
)
author_option = click.option(
    "--author", envvar="POETSTUDIO_AUTHOR", default="", help="Your name. By default there is none."
)
limit_option = click.option("--limit", type=click.IntRange(1, 10**9), help="Show only so many.")


def within_option(*scopes: str) -> Callable[[Command], Command]:
    """`with_filters` puts it into the query."""
    return click.option("--within", type=click.Choice(scopes), help="Where to look for the text.")


def input_path(path: Path) -> Path:
    """The path itself; or for -, a file that holds the standard input until the command ends."""
    from tempfile import TemporaryDirectory

    from poetstudio.script.files import read_text

    if str(path) == "-":
        path = Path(click.get_current_context().with_resource(TemporaryDirectory()), "input.txt")
        path.write_text(read_text(sys.stdin.buffer, "The input"), encoding="utf-8")
    return path


def corpus_path() -> Path:
    from poetstudio.corpus.store.file import default_path

    return click.get_current_context().find_root().obj or default_path()


@contextmanager
def opened(purpose: Purpose) -> Iterator[Database]:
    from poetstudio.corpus.database import open_database
    from poetstudio.corpus.store.file import explained, set_stray_log_aside

    for value in click.get_current_context().params.values():
        texts = value if isinstance(value, tuple) else [value]
        if any(isinstance(text, str) and _UNDECODED.search(text) for text in texts):
            raise click.UsageError("An argument is not in UTF-8. Check the terminal's encoding.")
    set_stray_log_aside(path := corpus_path())
    with open_database(path, purpose) as db, explained(path):
        yield db
        if purpose != "read":
            _back_up(db)


def own_words_if_any() -> list[OwnWord | str]:
    """For a command that needs no corpus, and so goes on if it cannot be read."""
    from poetstudio.corpus.own_words.listing import own_words_in

    try:
        return own_words_in(corpus_path())
    except InputError as error:
        say(tr("Your own words could not be read, and are not used. {}", error), aside=True)
        return []


def engine_for(db: Database) -> Engine:
    from poetstudio.corpus.own_words.listing import own_words
    from poetstudio.engine import Engine

    return Engine(own_words(db.conn))


def _back_up(db: Database) -> None:
    from poetstudio.corpus.backups.automatic import back_up_if_due

    try:
        back_up_if_due(db)
    except InputError as error:  # the command's own work is done
        say(tr("No automatic backup could be made. {}", error), aside=True)


def with_database(purpose: Purpose) -> Callable[[Command], Command]:
    """Gives the command the open corpus as its first argument."""

    def decorate(command: Command) -> Command:
        @db_option
        @wraps(command)
        def run(**options: Any) -> None:
            with opened(purpose) as db:
                command(db, **options)

        return run

    return decorate


def with_filters(command: Command) -> Command:
    """Gives the command a `query` made of the filter options, and of `text` if it has one."""

    @wraps(command)
    def filtered(*given: Any, **options: Any) -> None:
        from poetstudio.corpus.search import Query

        chosen = {name: options.pop(name, None) for name in (*_FILTERS, *_OTHERS)}
        query = Query(**{name: value for name, value in chosen.items() if value is not None})
        command(*given, query=query, **options)

    for name, meaning in reversed(_FILTERS.items()):
        filtered = click.option(f"--{name}", help=meaning, multiple=True, callback=take_filter)(
            filtered
        )
    languages = click.Choice(LANGS)
    filtered = click.option("--lang", type=languages, multiple=True, callback=take_filter)(filtered)
    filtered = click.option(
        "--part",
        "parts",
        multiple=True,
        help="A poet, or a book as 'poet » book'. Give it again for more.",
    )(filtered)
    filtered = click.option(
        "--century",
        type=click.IntRange(0, 99),
        multiple=True,
        callback=take_filter,
        help="Of the Hijra; 0 for poets with no dates.",
    )(filtered)
    return click.option("--poem", "poems", type=int, multiple=True, help="A poem's id.")(filtered)
