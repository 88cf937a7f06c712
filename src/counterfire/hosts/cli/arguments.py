"""The arguments and options that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

from counterfire.api.autoplay import LEVELS
from counterfire.engine import BadInput
from counterfire.engine.errors import quoted

ScenarioName = Annotated[str, typer.Argument(help="A scenario's id, its file or a pack.")]
Rulings = Annotated[list[str] | None, typer.Option(metavar="KEY=VALUE", help="Switch a ruling.")]
Overrides = Annotated[Path | None, typer.Option(help="A file of corrected values.")]
Bots = Annotated[
    list[str] | None, typer.Option(metavar="SEAT=LEVEL", help=f"{', '.join(LEVELS)}, or FILE.py:FUNCTION.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for scripts.")]


def pairs(flag: str, given: list[str] | None) -> dict[str, str]:
    found: dict[str, str] = {}
    for text in given or ():
        key, equals, value = (part.strip() for part in text.partition("="))
        if not equals:
            raise typer.BadParameter(f"{quoted(text)} needs an = between its two parts", param_hint=flag)
        if found.setdefault(key, value) != value:
            raise BadInput(f"{flag} gives {quoted(key)} two different values")
    return found
