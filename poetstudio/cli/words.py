"""`poetstudio words` and `poetstudio dictionaries`."""

import re
from itertools import islice
from pathlib import Path
from typing import Any

import click

from poetstudio.cli.corpus_options import corpus_path, db_option, opened, own_words_if_any
from poetstudio.cli.output import for_terminal, print_rows, say
from poetstudio.errors import InputError
from poetstudio.script.languages import LANGS
from poetstudio.script.letters import Lang

_COLUMNS = ("word", "phonemes", "pattern", "gloss")
_BRACKETED = re.compile(r"\[([^\[\]]*)\]")


@click.command()
@click.argument("word", required=False)
@click.option("--like", default="", metavar="WORD", help="Like this in meaning. It may be English.")
@click.option("--rhyme", default="", metavar="WORD", help="Rhyming with this.")
@click.option("--pattern", default="", metavar="WEIGHTS", help="Of this weight, such as u- or 12.")
@click.option("--line", metavar="TEXT", help="For the _ in this line, or for its word in [ ].")
@click.option("--meter", help="The meter of --line: its id, Ganjoor number, feet or pattern.")
@click.option("--lang", type=click.Choice(LANGS), help="Persian or Urdu. Detected from the words.")
@click.option("--count", type=click.IntRange(1, 10_000), default=20, help="How many to list.")
@click.option("--examples", type=click.IntRange(0, 20), default=0, help="Couplets for each word.")
@click.option("--format", "form", type=click.Choice(["text", "jsonl", "csv"]), default="text")
@db_option
def words(
    word: str | None,
    like: str,
    rhyme: str,
    pattern: str,
    line: str | None,
    meter: str | None,
    lang: Lang | None,
    count: int,
    examples: int,
    form: str,
) -> None:
    """List words by meaning, rhyme and weight, best first. Given a WORD, look that up."""
    from poetstudio.compose.finder.finder import WordFinder
    from poetstudio.compose.finder.query import WordQuery
    from poetstudio.compose.options import SuggestionOptions
    from poetstudio.engine import Engine

    query = WordQuery(like, rhyme, pattern)
    if bool(word) == bool("".join(query).strip() or line):
        raise click.UsageError("Give --like, --rhyme, --pattern or --line; or else one WORD.")
    if meter and not line:
        raise click.UsageError("--meter is the meter of --line.")
    finder = WordFinder(Engine(own_words_if_any()).composer())
    lang = lang or finder.language_of(" ".join(filter(None, (word, like, rhyme, line))))
    if word:
        found = iter(finder.describe(word, lang))
    elif line:
        text, span = _with_gap(line)
        found = finder.find_for(query, [text], 0, span, SuggestionOptions(lang, meter))
    else:
        found = finder.find(query, lang)
    rows = [each._asdict() for each in islice(found, count)]
    _add_meanings(rows, lang, examples)
    if form != "text":
        print_rows(rows, form, _COLUMNS)
    for row in rows if form == "text" else ():
        print_rows([row], form, _COLUMNS)
        details = row["couplets"] + (row["definitions"] if word else [])
        for source, text in (detail.values() for detail in details):
            click.echo(for_terminal(f"    {source}: {' '.join(text.split())}", visual=False))
    if not rows:
        say("No word was found.", aside=True)


def _with_gap(line: str) -> tuple[str, tuple[int, int]]:
    from poetstudio.compose.finder.query import placeholder_in

    if match := _BRACKETED.search(line):
        return _BRACKETED.sub(r"\1", line, 1), (match.start(), match.end() - 2)
    if span := placeholder_in(line):
        return line, span
    raise InputError("Mark the place in --line with _, or put a word of it in [ ].")


def _add_meanings(rows: list[dict[str, Any]], lang: Lang, examples: int) -> None:
    from poetstudio.compose.finder.stardict import definitions

    for row in rows:
        row |= {
            "definitions": [each._asdict() for each in definitions(row["vowelled"])],
            "couplets": [],
        }
    if examples and corpus_path().exists():
        from poetstudio.corpus.word_entries import couplets_using

        with opened("read") as db:
            for row in rows:
                hits = couplets_using(db, row["vowelled"], lang, examples)
                row["couplets"] = [{"poet": hit.poet, "text": hit.couplet} for hit in hits]


@click.command()
@click.option(
    "--add",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The .ifo file of a StarDict dictionary.",
)
@click.option("--remove", metavar="NAME", help="One that you have added.")
def dictionaries(add: Path | None, remove: str | None) -> None:
    """List, add or remove your own dictionaries, whose entries the word finder shows."""
    from poetstudio.compose.finder import stardict

    if remove:
        stardict.remove(remove)
    if add:
        say("Added {}, with {:,} entries.".format(*stardict.add(add)), aside=True)
    for name in stardict.names():
        click.echo(name)
