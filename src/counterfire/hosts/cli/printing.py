"""The command that makes a scenario's print and play."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from counterfire.api import catalogue
from counterfire.api.session import GameSession
from counterfire.files.outputs import Output, beginning_with
from counterfire.gamebase.printing.pages import lay_out
from counterfire.gamebase.printing.sections import printout_of
from counterfire.hosts.cli.arguments import AsJson, Overrides, ScenarioName, pairs
from counterfire.hosts.cli.output import print_json, say

_MAKER = b"/Creator (Counterfire)"
_PRINTOUT = Output("a printout of ours", lambda path: beginning_with(b"%PDF-")(path) and _MAKER in path.read_bytes())


class PaperSize(StrEnum):
    a4 = "a4"
    letter = "letter"


def print_and_play(
    scenario: ScenarioName,
    out: Annotated[Path, typer.Option(help="The PDF to write.")],
    paper: Annotated[PaperSize, typer.Option(case_sensitive=False, help="The size of the paper.")] = PaperSize.a4,
    option: Annotated[
        list[str] | None, typer.Option(metavar="KEY=VALUE", help="Pick a table, force or ruling.")
    ] = None,
    overrides: Overrides = None,
    as_json: AsJson = False,
) -> None:
    """Write a scenario as a PDF, to play it on a table."""
    from counterfire.gamebase.printing.pdf import pdf

    found = catalogue.find_scenario(scenario, catalogue.overrides_in(overrides))
    session = GameSession.start(found, 0, pairs("--option", option))
    _PRINTOUT.check(out)
    pages = lay_out(printout_of(session.title, session.match.state), paper.value)
    _PRINTOUT.write(out, pdf(pages))
    if as_json:
        print_json({"pages": len(pages.pages)})
    else:
        say(f"Wrote {out}, with {len(pages.pages)} page{'s' * (len(pages.pages) > 1)}. Print it at full size.")
