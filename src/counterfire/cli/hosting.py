"""Commands for the person who runs the server."""

from pathlib import Path
from typing import Annotated

import typer

from counterfire.cli.output import say

PORT = 8428


def by_default(context: typer.Context) -> None:
    """Counterfire, a rules-enforcing digital tabletop. With no command, it serves and opens the browser."""
    if context.invoked_subcommand is None:
        serve()


def serve(
    host: Annotated[str, typer.Option(help="Share campaigns at this address; 0.0.0.0 is all of them.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="If it is taken, the next free one is used.")] = PORT,
    data: Annotated[Path | None, typer.Option(help="Where games are kept.", show_default="your data folder")] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open the browser.")] = False,
) -> None:
    """Serve the lobby and the games."""
    # The web libraries take a second to load, which the other commands can do without.
    from counterfire.web import serve as server

    server.serve(host, port, data, not no_browser, say)
