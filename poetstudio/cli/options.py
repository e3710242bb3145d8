"""What several commands share."""

import atexit
import gc
import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import IO, TYPE_CHECKING

import click

from poetstudio.errors import InputError
from poetstudio.script.letters import has_word
from poetstudio.translation import counted, tr

if TYPE_CHECKING:
    from poetstudio.prosody.scanner import Scanner

_LONGEST_PREFACE = 10_000  # lines
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")

INPUT_FILE = click.Path(exists=True, dir_okay=False, allow_dash=True)

file_argument = click.argument("file", type=INPUT_FILE, default="-")
lang_option = click.option(
    "--lang", type=click.Choice(["fa", "ur"]), help="Persian or Urdu. Detected for each poem."
)


def collect_garbage_rarely() -> None:
    """Scansions hold no cycles, and searching them for some would take a third of the time."""
    gc.set_threshold(5_000_000)
    atexit.register(gc.freeze)  # Python searches once more as it exits


def poems_in(stream: IO[bytes], file: str, scanner: "Scanner") -> Iterator[list[str]]:
    from poetstudio.script.files import stream_lines
    from poetstudio.script.poems import poems

    if (suffix := Path(file).suffix.lower()) not in ("", ".txt"):
        from poetstudio.documents.inputs import PACKED, PARSERS

        if suffix in (*PARSERS, *PACKED):
            return _as_imported(Path(file), scanner)
    name = "The input" if file == "-" else file
    return poems(_with_verse(stream_lines(stream, name), name))


def _as_imported(path: Path, scanner: "Scanner") -> Iterator[list[str]]:
    """A table's other columns, or a document's markup, must not be read as verse."""
    from poetstudio.corpus.importing import ReadOptions, preview
    from poetstudio.documents.edition import edited_lines

    unscannable = 0
    for poem in preview([path], scanner, ReadOptions(), []):
        texts = edited_lines(poem)
        unscannable += any(line.other_lang for line in poem.lines)
        yield from ([texts[at] for at in numbers] for numbers in poem.scannable_parts())
    if unscannable:
        poems = counted(unscannable, "poem")
        click.echo(tr("With verse in other languages, which is not scanned: {}.", poems), err=True)


def _with_verse(lines: Iterator[str], name: str) -> Iterator[str]:
    """The same lines, once one of the first has shown a word to scan."""
    seen = []
    for line in islice(lines, _LONGEST_PREFACE):
        seen.append(line)
        if has_word(line):
            return chain(seen, lines)
    if len(seen) < _LONGEST_PREFACE and not "".join(seen).strip():
        raise InputError(f"{name} is empty.")
    where = f" in its first {len(seen):,} lines" if len(seen) == _LONGEST_PREFACE else ""
    raise InputError(f"{name} has no Persian or Urdu words{where}. Only those are scanned.")


def for_terminal(text: str, visual: bool) -> str:
    text = _CONTROLS.sub("\ufffd", text)  # a file must not send commands to the terminal
    if not visual:
        return text
    from arabic_reshaper import ArabicReshaper
    from bidi import get_display

    reshaper = ArabicReshaper({"delete_harakat": False, "shift_harakat_position": True})
    return str(get_display(reshaper.reshape(text), base_dir="R"))
