"""`odds GAME`: each game's own function, with its parameters as options."""

from collections.abc import Callable
from inspect import Parameter, signature
from pathlib import Path
from typing import Annotated, Any, get_args

import typer

from counterfire.api import catalogue
from counterfire.api.scenario import values_of
from counterfire.engine import Odds
from counterfire.gamebase.title import Title
from counterfire.hosts.cli.arguments import AsJson, Overrides
from counterfire.hosts.cli.output import print_json, print_table, say


def commands() -> typer.Typer:
    app = typer.Typer(help="Work out exact odds.")
    for title in catalogue.titles().values():
        app.command(title.id)(_command(title))
    return app


def _command(title: Title[Any]) -> Callable[..., None]:
    work_out = title.odds_command()

    def command(overrides: Path | None = None, as_json: bool = False, **options: Any) -> None:
        _print(work_out(values_of(title, catalogue.overrides_in(overrides)), **options), as_json)

    parameters = [_option(parameter) for parameter in title.odds_options()]
    parameters.append(Parameter("overrides", Parameter.KEYWORD_ONLY, default=None, annotation=Overrides))
    parameters.append(Parameter("as_json", Parameter.KEYWORD_ONLY, default=False, annotation=AsJson))
    # Typer reads a command's options from its signature and annotations.
    command.__signature__ = signature(work_out).replace(parameters=parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    command.__doc__ = work_out.__doc__
    return command


def _option(parameter: Parameter) -> Parameter:
    kind, help_ = get_args(parameter.annotation)
    flag = f"--{parameter.name.rstrip('_').replace('_', '-')}"
    return parameter.replace(annotation=Annotated[kind, typer.Option(flag, help=help_)])


def _print(odds: Odds, as_json: bool) -> None:
    if as_json:
        print_json({"chances": {name: str(chance) for name, chance in odds.chances.items()}})
        return
    say(odds.title)
    for note in odds.notes:
        say(f"  {note.text} [{note.rule}]" if note.rule else f"  {note.text}")
    say("")
    rows = ((name, str(chance), f"{float(chance):.1%}") for name, chance in odds.chances.items())
    print_table(("Result", "Chance", "Or"), rows)
