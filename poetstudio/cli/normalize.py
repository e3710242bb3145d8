"""`poetstudio normalize`."""

import json
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, get_args

import click

from poetstudio.cli.options import file_argument
from poetstudio.normalize.grammar import TextLang

if TYPE_CHECKING:
    from poetstudio.normalize.changes import Change
    from poetstudio.normalize.normalizer import Normalizer

_EOS = "<eos>"
_BATCH = 100_000  # characters


@click.command()
@file_argument
@click.option(
    "--lang",
    type=click.Choice(get_args(TextLang)),
    help="English, Persian or Urdu. Detected from the start of the text.",
)
@click.option("--tokens", is_flag=True, help="One token a line, with <eos> between sentences.")
@click.option("--spelling", is_flag=True, help="Clean up the spelling instead of speaking.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "jsonl"]),
    default="text",
    help="jsonl gives each change, with its class and its other readings.",
)
def normalize(file: str, lang: TextLang | None, tokens: bool, spelling: bool, form: str) -> None:
    """Write each line of FILE, or of standard input, as it is spoken."""
    from tqdm import tqdm

    from poetstudio.engine import Engine
    from poetstudio.normalize.changes import applied
    from poetstudio.normalize.languages import detect_language
    from poetstudio.normalize.spelling import spelling_changes
    from poetstudio.script.files import stream_lines

    if tokens and (spelling or form != "text"):
        raise click.UsageError("--tokens goes with neither --spelling nor --format jsonl.")
    normalizer = Engine().normalizer()
    with click.open_file(file, "rb") as stream, tqdm(unit=" lines", delay=1, disable=None) as bar:
        for lines in _batches(stream_lines(stream, "The input" if file == "-" else file), tokens):
            text = "\n".join(lines)
            lang = lang or detect_language(text.replace(_EOS, ""))
            if tokens:
                output = "\n".join(_spoken_tokens(lines, lang, normalizer))
            else:
                changes = (spelling_changes if spelling else normalizer.changes)(text, lang)
                rows = _rows(lines, changes, lang)
                output = "\n".join(rows) if form == "jsonl" else applied(text, changes)
            with bar.external_write_mode():
                click.echo(output, color=True)  # or click would strip what looks like a colour
            bar.update(len(lines))


def _batches(lines: Iterable[str], tokens: bool) -> Iterator[list[str]]:
    """Whole sentences, without the empty line that follows a file's last line end."""
    batch, size = list[str](), 0
    for line in lines:
        # Tokens that have no <eos> must still be cut somewhere.
        if size > _BATCH and (not tokens or _is_eos(batch[-1]) or size > 10 * _BATCH):
            yield batch
            batch, size = [], 0
        batch.append(line)
        size += len(line) + 1
    if batch := batch[: None if batch[-1] else -1]:
        yield batch


def _is_eos(line: str) -> bool:
    return line.strip() == _EOS


def _spoken_tokens(lines: list[str], lang: TextLang, normalizer: "Normalizer") -> Iterator[str]:
    sentences: list[list[str]] = [[]]
    for line in filter(str.strip, lines):
        if _is_eos(line):
            sentences.append([])
        else:
            sentences[-1].append(line)
    spoken = (words for sentence in normalizer.speak_tokens(sentences, lang) for words in sentence)
    return (line if _is_eos(line) or not line.strip() else next(spoken) for line in lines)


def _rows(lines: list[str], changes: list["Change"], lang: TextLang) -> Iterator[str]:
    from poetstudio.normalize.changes import applied

    waiting, offset = changes[::-1], 0
    for line in lines:
        own = []
        while waiting and waiting[-1].start < offset + len(line):
            change = waiting.pop()
            own.append(change._replace(start=change.start - offset, end=change.end - offset))
        offset += len(line) + 1
        described = [
            {
                "start": change.start,
                "end": change.end,
                "written": change.written,
                "class": change.kind,
                "text": change.text,
                "others": [{"class": kind, "text": text} for kind, text in change.options[1:]],
            }
            for change in own
        ]
        row = {"text": line, "lang": lang, "output": applied(line, own), "changes": described}
        yield json.dumps(row, ensure_ascii=False)
