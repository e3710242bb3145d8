"""The command line. Commands import what they need when they run, so that each starts fast."""

import sys
from pathlib import Path
from typing import Any

import click

from poetstudio.cli.compose import continue_
from poetstudio.cli.corpus import corpus
from poetstudio.cli.normalize import normalize
from poetstudio.cli.output import send_event, wants_events
from poetstudio.cli.own_words import own_words
from poetstudio.cli.printing import print_
from poetstudio.cli.scan import meters, scan, transliterate
from poetstudio.cli.server import server
from poetstudio.cli.system import prepare_streams
from poetstudio.cli.train import benchmark, evaluate, runs, train
from poetstudio.cli.words import dictionaries, words
from poetstudio.errors import InputError


class _Commands(click.Group):
    def main(self, *arguments: Any, **options: Any) -> Any:
        prepare_streams()
        # On Windows click would take the search عاشق* for a pattern of file names.
        return super().main(*arguments, windows_expand_args=False, **options)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            result = super().invoke(ctx)
            print(end="", flush=True)  # a closed pipe must show here, and not as Python exits
            return result
        except (BrokenPipeError, click.exceptions.Exit, click.Abort):
            raise  # click ends quietly
        except Exception as error:
            expected = isinstance(error, InputError | OSError)
            if wants_events():
                told = expected or isinstance(error, click.ClickException)
                send_event("error", text=str(error) if told else repr(error))
            if expected:
                raise click.ClickException(str(error)) from error
            raise


@click.group(cls=_Commands, invoke_without_command=True)
@click.option(
    "--db",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The file of drafts and corpus. By default it is in your data folder.",
)
@click.option("--events", is_flag=True, hidden=True)  # the window runs commands with it
@click.version_option(package_name="poetstudio")
@click.pass_context
def main(ctx: click.Context, db: Path | None, events: bool) -> None:
    """Poet Studio scans Persian and Urdu verse. With no command, it opens the window."""
    ctx.obj = db
    if ctx.invoked_subcommand is None:
        from poetstudio.gui.app import run

        sys.exit(run(db))


for command in (scan, transliterate, meters, continue_, print_, normalize, own_words, corpus):
    main.add_command(command)
for command in (words, dictionaries, server):
    main.add_command(command)
for command in (train, runs, evaluate, benchmark):
    main.add_command(command)
