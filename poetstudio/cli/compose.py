"""`poetstudio continue`."""

import json
import math
from pathlib import Path
from typing import Any, get_args

import click

from poetstudio.cli.corpus_options import db_option, own_words_if_any
from poetstudio.cli.options import file_argument, lang_option, poems_in
from poetstudio.cli.output import for_terminal, say
from poetstudio.compose.offers import Offer, OfferKind, Request
from poetstudio.compose.options import TEMPERATURE, SuggestionOptions
from poetstudio.errors import InputError
from poetstudio.script.detect import detect_lang
from poetstudio.script.letters import Lang
from poetstudio.script.scripts import can_be_read

_NOTHING: dict[OfferKind, str] = {
    "lines": "No line was found that goes on from here in its meter and rhyme.",
    "words": "No word was found that goes on from here in its meter.",
    "rhymes": "Its next line need not rhyme, or no rhyme word fits.",
    "repairs": "No line is broken, or no small change mends one.",
}
_NOTHING_ASKED = "None of the large model's lines scanned and rhymed, or could be mended."


@click.command("continue")
@file_argument
@lang_option
@click.option(
    "--offer",
    type=click.Choice(get_args(OfferKind)),
    default="lines",
    help="Whole hemistichs, next words, rhyme words, or repairs of each broken line.",
)
@click.option("--count", type=click.IntRange(1, 1000), default=5, help="How many to offer.")
@click.option("--meter", help="Keep to this meter: its id, Ganjoor number, feet or pattern.")
@click.option("--rhyme", metavar="WORDS", default="", help="A word to rhyme with, and any radif.")
@click.option("--include", metavar="WORDS", default="", help="Up to three that a line must have.")
@click.option("--start", metavar="WORDS", help="Begin a new poem with these words. Reads no file.")
@click.option(
    "--temperature", type=click.FloatRange(0, 5), default=TEMPERATURE, help="Higher is more daring."
)
@click.option("--seed", type=click.IntRange(0), help="The same seed gives the same lines.")
@click.option(
    "--model",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A language model that you trained, in place of the shipped one.",
)
@click.option(
    "--matla/--no-matla", default=True, help="Whether a lone first line's second rhymes with it."
)
@click.option("--ask", is_flag=True, help="Send the poem to the large model that `server` names.")
@click.option("--thought", metavar="TEXT", default="", help="With --ask: what the line is to say.")
@click.option("--format", "form", type=click.Choice(["text", "jsonl"]), default="text")
@db_option
def continue_(
    file: str,
    lang: Lang | None,
    offer: OfferKind,
    count: int,
    meter: str | None,
    rhyme: str,
    include: str,
    start: str | None,
    temperature: float,
    seed: int | None,
    model: Path | None,
    matla: bool,
    ask: bool,
    thought: str,
    form: str,
) -> None:
    """Suggest the next hemistich of each poem in FILE, or finish its last if that is only begun."""
    from poetstudio.compose.composer import NoMeterError, NoRoomError
    from poetstudio.compose.offers import offers_for_poem
    from poetstudio.engine import Engine

    if math.isnan(temperature):
        raise click.BadParameter("It must be a number.", param_hint="--temperature")
    if start is not None and (file != "-" or not can_be_read(start, lang or detect_lang([start]))):
        raise InputError("--start takes Persian or Urdu words, and no FILE.")
    if (thought and not ask) or (ask and offer not in ("lines", "repairs")):
        raise click.UsageError("--thought needs --ask, which offers lines or repairs.")
    if include and offer != "lines":
        raise click.UsageError("--include is for whole lines, and not for the other offers.")
    request = _request(thought) if ask else None
    composer = Engine(own_words_if_any()).composer(model)
    options = SuggestionOptions(lang, meter, rhyme, temperature, seed, matla=matla, words=include)
    poems = (poem.hemistichs for poem in poems_in(file, composer.scanner, lang))
    for number, poem in enumerate([[start]] if start else poems):
        if number and form == "text":
            click.echo()
        row, trouble = None, _NOTHING_ASKED if ask and offer == "lines" else _NOTHING[offer]
        try:
            for row in map(_row, offers_for_poem(composer, poem, options, offer, count, request)):
                encoded = json.dumps({"poem": number} | row, ensure_ascii=False)
                click.echo(encoded if form == "jsonl" else _shown(row))
        except (NoMeterError, NoRoomError) as error:
            trouble = str(error)
        if row is None:
            click.echo(f"Poem {number + 1}: {trouble}", err=True)


def _request(thought: str) -> Request:
    from poetstudio.compose.large_model.server import named_server

    if (server := named_server()) is None:
        raise InputError("Name your large model's server first, with `poetstudio server ADDRESS`.")
    say(server.notice, aside=True)
    return Request(server, thought)


def _row(offer: Offer) -> dict[str, Any]:
    row: dict[str, Any] = {"text": offer.words if offer.kind == "rhymes" else offer.line}
    if offer.kind == "repairs":
        changed = [span._asdict() for span in offer.changed]
        row = {"line": offer.at, **row, "kind": offer.edit, "changed": changed}
    return row if offer.mended is None else row | {"mended": offer.mended}


def _shown(row: dict[str, Any]) -> str:
    """A terminal underlines the words that a repair has changed."""
    text = for_terminal(row["text"], visual=False)
    for start, end in (span.values() for span in reversed(row.get("changed", ()))):
        text = text[:start] + click.style(text[start:end], underline=True) + text[end:]
    return (f"{row['line'] + 1}: " if "line" in row else "") + text.replace("\n", " / ")
