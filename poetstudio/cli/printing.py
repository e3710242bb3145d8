"""`poetstudio print`, and the options of pages that `corpus export` shares."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from poetstudio.cli.corpus_options import (
    Command,
    corpus_path,
    db_option,
    force_option,
    own_words_if_any,
)
from poetstudio.cli.options import INPUT_FILE, lang_option
from poetstudio.cli.output import say
from poetstudio.errors import InputError
from poetstudio.parallel import collect_garbage_rarely
from poetstudio.script.letters import Lang
from poetstudio.translation import Notice, counted, tr

if TYPE_CHECKING:
    from poetstudio.documents.typesetting import Look, Sheet, Style

_BOOK = 10  # poems, from which a file is printed as a book unasked


def with_style(command: Command) -> Command:
    """Adds the options of pages, and passes them on as `style`."""

    def choice(name: str, values: list[str], text: str) -> Callable[[Command], Command]:
        return click.option(name, type=click.Choice(values), default=values[0], help=text)

    @choice("--paper", ["a4", "a5", "b5", "letter"], "The size of the pages.")
    @choice("--script", ["auto", "naskh", "nastaliq"], "By default Urdu is set in Nastaliq.")
    @choice("--layout", ["auto", "columns", "staggered", "stacked"], "How a couplet is set.")
    @click.option("--size", type=click.IntRange(8, 36), help="Of the verse, in points.")
    @choice("--vowels", ["as-written", "added", "none"], "Add the scanner's, or leave all out.")
    @click.option("--marks", is_flag=True, help="Set long and short marks under the lines.")
    @choice(
        "--apparatus",
        ["auto", "readings", "spelling", "none"],
        "Verse numbers and footnotes. By default, the readings and notes of an edition.",
    )
    @wraps(command)
    def styled(*given: Any, size: int | None, **named: Any) -> None:
        from poetstudio.documents.typesetting import Style

        keys = ("paper", "script", "layout", "vowels", "marks", "apparatus")
        chosen = {key: named.pop(key) for key in keys}
        command(*given, style=Style(size=size or 0, **chosen), **named)

    return styled


@click.command("print")
@click.argument("file", type=INPUT_FILE)
@click.argument("out", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--title", default="", help="Of the poem, or of the book.")
@click.option("--poet", default="", help="The poet's name.")
@click.option(
    "--book/--no-book",
    default=None,
    help=f"With a title page, contents and an index. By default, from {_BOOK} poems on.",
)
@click.option("--poem", type=click.IntRange(1), help="Only this poem of the file, from 1.")
@click.option("--couplet", type=click.IntRange(1), help="Only this couplet of the poem, from 1.")
@click.option(
    "--look",
    type=click.Choice(["paper", "plain", "night", "tile"]),
    default="paper",
    help="The style of a picture.",
)
@lang_option
@force_option
@db_option
@with_style
def print_(
    file: str,
    out: Path,
    title: str,
    poet: str,
    book: bool | None,
    poem: int | None,
    couplet: int | None,
    look: Look,
    lang: Lang | None,
    force: bool,
    style: Style,
) -> None:
    """Set the verse in FILE as a divan has it, and write it to OUT: .pdf, .docx or .png."""
    from poetstudio.corpus.backups.overwriting import exporting_beside
    from poetstudio.documents.printing.book import headed
    from poetstudio.documents.printing.picture import picture
    from poetstudio.documents.printing.writing import WRITERS, undrawable
    from poetstudio.documents.typesetting import Cover

    ending = out.suffix.lower()
    if ending not in (known := [*WRITERS, ".png"]):
        text = ", ".join(known)
        raise InputError(tr("The format comes from the file's ending, which is one of {}.", text))
    if file != "-" and out.exists() and out.samefile(file):
        raise InputError(tr("{} is the file to print. Choose another name.", out))
    collect_garbage_rarely()
    style = style._replace(apparatus="none") if ending == ".png" else style
    with exporting_beside(out, corpus_path(), force) as stream:
        sheets, names = _sheets(file, lang, style, poem, couplet), Cover(title, poet)
        if ending == ".png":
            from poetstudio.gui.printing.drawing import write_png

            write_png(picture(headed(sheets, names), style._replace(look=look)), stream)
        elif len(sheets) >= _BOOK if book is None else book:
            WRITERS[ending](sheets, stream, style, names)
        else:
            WRITERS[ending](headed(sheets, names), stream, style, None)
    if ending != ".docx" and (notice := undrawable(sheets)):
        say(notice, aside=True)
    say(tr("Wrote {} to {}.", counted(len(sheets), "poem"), out.name))


def _sheets(
    file: str, lang: Lang | None, style: Style, poem: int | None, couplet: int | None
) -> list[Sheet]:
    from poetstudio.documents.printing.sheets import only_couplet
    from poetstudio.documents.printing.sources import sheets_in
    from poetstudio.engine import Engine

    scanner, notices = Engine(own_words_if_any()).scanner(), list[Notice]()
    source = sys.stdin.buffer if file == "-" else Path(file)
    sheets = list(sheets_in(source, lang, scanner, style, notices))
    for notice in notices:
        say(str(notice), aside=True)
    if poem and poem > len(sheets):
        raise InputError(tr("There is no poem {}: the file has {}.", poem, len(sheets)))
    if poem or couplet:
        sheets = [sheets[(poem or 1) - 1]]
    return [only_couplet(sheets[0], couplet)] if couplet else sheets
