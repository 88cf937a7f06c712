"""Commands for the person who runs the server."""

from pathlib import Path
from typing import Annotated

import typer

from counterfire.hosts.cli.output import say

PORT = 8428

Data = Annotated[Path | None, typer.Option(help="Where games are kept.", show_default="your data folder")]


def by_default(context: typer.Context) -> None:
    """Counterfire, a rules-enforcing digital tabletop. With no command, it serves and opens the browser."""
    if context.invoked_subcommand is None:
        serve()


def serve(
    host: Annotated[str, typer.Option(help="Share at this address; 0.0.0.0 is all of them.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="If it is taken, the next free one is used.")] = PORT,
    data: Data = None,
    public_url: Annotated[str | None, typer.Option(help="Its address behind a proxy or a tunnel.")] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open the browser.")] = False,
) -> None:
    """Serve the lobby and the games."""
    # The web libraries take a second to load, which the other commands can do without.
    from counterfire.hosts.web import serve as server

    server.serve(host, port, data, public_url, not no_browser, say)


def backup(file: Annotated[Path, typer.Argument(help="The zip file to write.")], data: Data = None) -> None:
    """Copy every game, campaign, study and file of your own into one file. The server may be running."""
    from counterfire.hosts.sqlite import backups, database

    backups.write(data or database.default_folder(), file)
    say(f"The backup is in {file}. It holds every game's secrets, so keep it to yourself.")


def restore(file: Annotated[Path, typer.Argument(help="A file that `backup` wrote.")], data: Data = None) -> None:
    """Put a backup in the place of all that is stored now. The server may be running."""
    from counterfire.hosts.sqlite import database, restoring

    replaced = restoring.restore(file, data or database.default_folder())
    say(f"Restored {file}." + (f" What was there before is in {replaced}." if replaced else ""))
