"""`poetstudio scan`, `transliterate` and `meters`."""

from pathlib import Path

import click

from poetstudio.cli.corpus_options import db_option, own_words_if_any
from poetstudio.cli.options import file_argument, lang_option, poems_in
from poetstudio.cli.output import for_terminal, say
from poetstudio.script.languages import LANGS
from poetstudio.script.letters import Lang
from poetstudio.script.registers import REGISTERS, Register
from poetstudio.script.scripts import SCRIPTS, Script
from poetstudio.translation import tr

_VISUAL = click.option(
    "--visual", is_flag=True, help="Shape and reorder text, for terminals that cannot."
)


@click.command()
@file_argument
@lang_option
@click.option(
    "--register", type=click.Choice(REGISTERS), help="Of Persian. Detected for each poem."
)
@click.option("--meter", help="Judge by this meter: its id, Ganjoor number, feet or pattern.")
@click.option("--each-line", is_flag=True, help="Judge each hemistich alone, not within its poem.")
@click.option("--by-ear", is_flag=True, help="Let letters that sound alike rhyme.")
@click.option("--numbers", is_flag=True, help="Show weights as 1 and 2 in text output.")
@_VISUAL
@click.option("--format", "form", type=click.Choice(["text", "jsonl", "csv"]), default="text")
@db_option
def scan(
    file: str,
    lang: Lang | None,
    register: Register | None,
    meter: str | None,
    each_line: bool,
    by_ear: bool,
    numbers: bool,
    visual: bool,
    form: str,
) -> None:
    """Vowel and scan the verse in FILE, or in standard input.

    Two blank lines always part poems. One does unless meter, rhyme or form join them.
    """
    from tqdm import tqdm

    from poetstudio.cli.batch import Job, scan_poems
    from poetstudio.cli.reports import CSV_HEADER, ScanReport

    if visual and form != "text":
        raise click.UsageError("--visual is for --format text: other programs need the real text.")
    size = 0 if file == "-" else Path(file).stat().st_size
    report = ScanReport(form, numbers, visual)
    job = Job(register, meter, each_line, by_ear, report, tuple(own_words_if_any()))
    header = CSV_HEADER if form == "csv" else ""
    with tqdm(total=size or None, unit="B", unit_scale=True, delay=1, disable=None) as bar:

        def show(_name: str, done: int, total: int) -> None:
            bar.update(max(0, size * done // total - bar.n))

        for covered, output in scan_poems(poems_in(file, job.scanner, lang, show), job, size):
            with bar.external_write_mode():
                click.echo(header + output, nl=False)
            header = ""
            if not size:
                bar.update(covered)


@click.command()
@file_argument
@click.option("--to", "script", type=click.Choice(SCRIPTS), required=True, help="The script.")
@click.option("--casual", is_flag=True, help="Write Roman letters with no marks.")
@db_option
def transliterate(file: str, script: Script, casual: bool) -> None:
    """Write the Urdu verse in FILE, or in standard input, in another script."""
    from poetstudio.engine import Engine
    from poetstudio.prosody.transliteration import written_in

    scanner = Engine(own_words_if_any()).scanner()
    for number, poem in enumerate(poems_in(file, scanner, None)):
        scanned = scanner.scan_poem(poem.hemistichs, finished=True)
        if scanned.lang != "ur":
            say(tr("Poem {} is not in Urdu, and is left as it is.", number + 1), aside=True)
        verse = (written_in(line, script, casual) for line in scanned.lines)
        lines = (next(verse) if line.role == "verse" else line.text for line in poem.lines)
        click.echo("\n\n" * bool(number) + "\n".join(lines))


@click.command()
@click.option("--lang", type=click.Choice(LANGS), default="fa", help="Persian or Urdu.")
@_VISUAL
def meters(lang: Lang, visual: bool) -> None:
    """List the meters, commonest first: id, pattern, feet and name, and a line with its poet."""
    from poetstudio.prosody.meters import catalogue, examples

    for meter in catalogue(lang):
        poet, line = examples().get(meter, ("", ""))
        cells = (for_terminal(text, visual) for text in (meter.title, line, poet))
        click.echo("\t".join([meter.id, " ".join(meter.foot_patterns), *cells]).rstrip())
