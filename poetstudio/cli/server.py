"""`poetstudio server`."""

import click

from poetstudio.cli.output import say


@click.command()
@click.argument("address", required=False)
@click.option("--model", default="", metavar="NAME", help="The model's name on that server.")
@click.option("--key", is_flag=True, help="Ask for its key, and keep that in the system's keyring.")
@click.option("--forget", is_flag=True, help="Forget the server and its key.")
def server(address: str | None, model: str, key: bool, forget: bool) -> None:
    """Name the server of your large model, for `continue --ask` and the window. Or show it."""
    from poetstudio.compose.large_model.server import (
        Server,
        forget_server,
        name_server,
        named_server,
    )

    if ((model or key) and not address) or (forget and address):
        raise click.UsageError("--model and --key go with an ADDRESS, and --forget with none.")
    if forget:
        forget_server()
    if address:
        named = Server.at(address, model)
        name_server(named, click.prompt("Key", hide_input=True, err=True) if key else "")
    if chosen := named_server():
        click.echo(f"{chosen.address}\t{chosen.model}")
        say(chosen.notice, aside=True)
    else:
        say("No server is named, and nothing is sent anywhere.", aside=True)
