"""`poetstudio continue`."""

import json
import math
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from poetstudio.cli.options import file_argument, for_terminal, lang_option, poems_in
from poetstudio.compose.wishes import TEMPERATURE, Wishes
from poetstudio.errors import InputError
from poetstudio.script.letters import Lang, has_word

if TYPE_CHECKING:
    from poetstudio.compose.composer import Composer

_NOTHING = {
    "lines": "No line was found that goes on from here in its meter and rhyme.",
    "words": "No word was found that goes on from here in its meter.",
    "rhymes": "Its next line need not rhyme, or no rhyme word fits.",
    "repairs": "No line is broken, or no small change mends one.",
}


@click.command("continue")
@file_argument
@lang_option
@click.option(
    "--offer",
    type=click.Choice(["lines", "words", "rhymes", "repairs"]),
    default="lines",
    help="Whole hemistichs, next words, rhyme words, or repairs of each broken line.",
)
@click.option("--count", type=click.IntRange(1, 1000), default=5, help="How many to offer.")
@click.option("--meter", metavar="ID", help="Keep to this meter: its id or its Ganjoor number.")
@click.option("--rhyme", metavar="WORDS", default="", help="A word to rhyme with, and any radif.")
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
@click.option("--format", "form", type=click.Choice(["text", "jsonl"]), default="text")
def continue_(
    file: str,
    lang: Lang | None,
    offer: str,
    count: int,
    meter: str | None,
    rhyme: str,
    start: str | None,
    temperature: float,
    seed: int | None,
    model: Path | None,
    form: str,
) -> None:
    """Suggest the next hemistich of each poem in FILE, or finish its last if that is only begun."""
    from poetstudio.compose.composer import Composer, NoMeterError

    if math.isnan(temperature):
        raise click.BadParameter("It must be a number.", param_hint="--temperature")
    if start is not None and (file != "-" or not has_word(start)):
        raise InputError("--start takes Persian or Urdu words, and no FILE.")
    composer, wishes = Composer(), Wishes(lang, meter, rhyme, temperature, seed)
    if model:
        composer.use(model)
    with ExitStack() as stack:
        poems = (
            [[start]] if start else poems_in(stack.enter_context(click.open_file(file, "rb")), file)
        )
        for number, poem in enumerate(poems):
            if number and form == "text":
                click.echo()
            row, trouble = None, _NOTHING[offer]
            try:
                for row in _offers(composer, poem, wishes, offer, count):
                    shown = (f"{row['line'] + 1}: " if "line" in row else "") + row["text"]
                    encoded = json.dumps({"poem": number} | row, ensure_ascii=False)
                    click.echo(encoded if form == "jsonl" else for_terminal(shown, visual=False))
            except NoMeterError as error:
                trouble = str(error)
            if row is None:
                click.echo(f"Poem {number + 1}: {trouble}", err=True)


def _offers(
    composer: "Composer", poem: list[str], wishes: Wishes, offer: str, count: int
) -> Iterator[dict[str, Any]]:
    if offer == "repairs":
        for at, line in composer.broken_lines(poem, wishes):
            yield from ({"line": at} | repair._asdict() for repair in line.repairs(count))
        return
    line = composer.next_line(poem, wishes)
    if offer == "rhymes":
        yield from ({"text": word} for word, _ in line.rhyme_words(count))
    else:
        texts = line.completions() if offer == "lines" else line.next_words()
        yield from ({"text": text} for text in islice(texts, count))
