"""What commands print: for a terminal, for another program, or as events for the window.

With `--events`, every line of standard output is a JSON object whose `event` is `said`, `progress`
or `error`. A `corpus` command then stops, and tidies up, as soon as it gets any standard input.
"""

from __future__ import annotations

import csv
import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from time import monotonic
from typing import TYPE_CHECKING, Any

import click

from poetstudio.script.cells import as_text_cell

if TYPE_CHECKING:
    from poetstudio.documents.poem import Progress

_EVENT_INTERVAL = 0.1  # seconds
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")

format_option = click.option(
    "--format", "shape", type=click.Choice(["text", "jsonl", "csv"]), default="text"
)


def wants_events() -> bool:
    return bool(click.get_current_context().find_root().params.get("events"))


def send_event(event: str, **values: object) -> None:
    click.echo(json.dumps({"event": event} | values))


def say(message: str, aside: bool = False) -> None:
    """A result; or with `aside`, a remark for standard error."""
    if wants_events():
        send_event("said", text=message, aside=aside)
    else:
        click.echo(for_terminal(message, visual=False), err=aside)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    from tqdm import tqdm

    events = wants_events()
    last = 0.0

    def show(doing: str, done: int, total: int) -> None:
        nonlocal last
        if not events:
            bar.desc, bar.total = doing, total or None
            bar.update(done - bar.n)
        elif monotonic() - last >= _EVENT_INTERVAL:
            send_event("progress", doing=doing, done=done, total=total)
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
        cells = ["" if row[name] is None else str(row[name]) for name in columns]
        if shape == "jsonl":
            print(json.dumps(row, ensure_ascii=False))
        elif shape == "csv":
            writer.writerow(map(as_text_cell, cells))
        else:
            print("\t".join(for_terminal(" ".join(cell.split()), visual=False) for cell in cells))
    return count


def for_terminal(text: str, visual: bool) -> str:
    text = _CONTROLS.sub("\ufffd", text)  # a file must not send commands to the terminal
    if not visual:
        return text
    from arabic_reshaper import ArabicReshaper
    from bidi import get_display

    reshaper = ArabicReshaper({"delete_harakat": False, "shift_harakat_position": True})
    return str(get_display(reshaper.reshape(text), base_dir="R"))
