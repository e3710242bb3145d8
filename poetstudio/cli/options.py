"""What several commands share."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from poetstudio.cli.output import say
from poetstudio.script.languages import LANGS
from poetstudio.script.letters import Lang
from poetstudio.translation import Notice, counted, tr

if TYPE_CHECKING:
    from poetstudio.documents.poem import Poem, Progress
    from poetstudio.prosody.scanner import Scanner


INPUT_FILE = click.Path(exists=True, dir_okay=False, allow_dash=True)

file_argument = click.argument("file", type=INPUT_FILE, default="-")
lang_option = click.option(
    "--lang", type=click.Choice(LANGS), help="Persian or Urdu. Detected for each poem."
)


def poems_in(
    file: str, scanner: "Scanner", lang: Lang | None, progress: "Progress | None" = None
) -> "Iterator[Poem]":
    """Each poem in a command's FILE."""
    from poetstudio.documents.poem import no_progress
    from poetstudio.documents.read import read_poems

    notices: list[Notice] = []
    source = sys.stdin.buffer if file == "-" else Path(file)
    yield from read_poems(
        source, lang=lang, scanner=scanner, notices=notices, progress=progress or no_progress
    )
    if unscannable := sum(notice.kind == "other-language" for notice in notices):
        say(other_languages(unscannable), aside=True)


def other_languages(poems: int) -> str:
    return tr("With verse in other languages, which is not scanned: {}.", counted(poems, "poem"))
