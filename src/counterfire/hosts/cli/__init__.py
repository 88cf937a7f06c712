"""The command line. It exits with 0 when done, 1 when input is refused and 2 on wrong usage."""

import io
import sys

import typer

from counterfire.engine import BadInput
from counterfire.hosts.cli import campaign, content, games, hosting, lab, odds, printing
from counterfire.hosts.cli.output import printable


def build() -> typer.Typer:
    app = typer.Typer(pretty_exceptions_enable=False, context_settings={"help_option_names": ["-h", "--help"]})
    app.callback(invoke_without_command=True)(hosting.by_default)
    for command in (hosting.serve, hosting.backup, hosting.restore):
        app.command()(command)
    app.add_typer(games.commands)
    app.command("print")(printing.print_and_play)
    app.add_typer(content.map_commands(), name="map")
    app.add_typer(lab.commands)
    app.add_typer(odds.commands(), name="odds")
    app.add_typer(campaign.commands, name="campaign")
    return app


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # A Windows pipe may have no way to write ½.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        build()(prog_name="counterfire")
    except BadInput as error:
        typer.echo(printable(f"counterfire: {error}"), err=True)
        sys.exit(1)
