"""What several commands share."""

import io
import sys

import click

lang_option = click.option(
    "--lang", type=click.Choice(["fa", "ur"]), help="Persian or Urdu. Detected for each poem."
)


def utf8_output() -> None:
    """Redirected output would otherwise take the system's code page, which may lack the script."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
