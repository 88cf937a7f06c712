"""Printing for people and for scripts."""

import json
from collections.abc import Iterable, Sequence

import typer
from rich.console import Console
from rich.table import Table

from counterfire.files.names import is_text


def printable(text: str) -> str:
    """A record's text could hold codes that drive the terminal."""
    return "".join(char if is_text(char) or char == "\n" else " " for char in text)


def say(text: str) -> None:
    typer.echo(printable(text))


def print_json(data: object) -> None:
    typer.echo(json.dumps(data))


def print_table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    table = Table(*columns, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*map(printable, row))
    Console(markup=False, emoji=False, highlight=False).print(table)
