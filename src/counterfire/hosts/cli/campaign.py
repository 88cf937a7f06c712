"""`campaign standings`: the sums of a Tank Aces campaign, from a results sheet and with no server."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, get_args

import typer

from counterfire.campaign.kept_figures import todays_figures
from counterfire.campaign.settings import figures
from counterfire.campaign.standings import Finale, Standings, work_out
from counterfire.campaign.terms import LAST_TURN, SIDES
from counterfire.engine import BadInput
from counterfire.engine.errors import quoted
from counterfire.files import disk
from counterfire.files.schema import Problems, reading
from counterfire.files.sheets.cells import DateOrder, whole_number
from counterfire.hosts.cli.output import AsJson, print_json, print_table, printable, say

if TYPE_CHECKING:
    from counterfire.campaign.sheets.rows import SheetGames

commands = typer.Typer(help="Run a Tank Aces campaign from a spreadsheet.", no_args_is_help=True)


@commands.command()
def standings(
    file: Annotated[Path, typer.Argument(help="A results sheet: CSV, XLSX or ODS.")],
    through_turn: Annotated[
        int | None,
        typer.Option(min=1, max=LAST_TURN, help="Turns 1 to this count as closed.", show_default="the sheet's last"),
    ] = None,
    finale: Annotated[str | None, typer.Option(metavar="allies=VP,axis=VP", help="The finale's score.")] = None,
    tab: Annotated[str | None, typer.Option(help="The tab to read, if several hold results.")] = None,
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="For a CSV that is not Unicode, as in cp1250 or mac-roman.")
    ] = None,
    turn: Annotated[
        int | None, typer.Option(min=1, max=LAST_TURN, help="The games' turn, if the sheet does not give it.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Work out areas, campaign points, victory and each ace's experience."""
    score = None if finale is None else _finale(finale)
    with reading(file):
        games = _read(file, tab, encoding, turn, through_turn or LAST_TURN)
        closed = through_turn or max((result.turn for result in games.results.values()), default=0)
        if not closed:
            raise BadInput("has a header but no games")
    if score and closed < LAST_TURN:
        raise BadInput(f"--finale: the finale comes after turn 3, but only {closed} of the turns count (TA-C8)")
    results = games.results.values()
    sums = work_out(
        todays_figures(), figures().defaults, games.names, results, promotions=closed, closed=closed, finale=score
    )
    if as_json:
        print_json(sums.as_json(games.names))
    else:
        _print(sums, games.names)


def _read(file: Path, tab: str | None, encoding: str | None, turn: int | None, through_turn: int) -> "SheetGames":
    # The spreadsheet libraries are slow to load, which the other commands can do without.
    from counterfire.campaign.sheets.columns import lay_out
    from counterfire.campaign.sheets.rows import Hints, read_games
    from counterfire.files.sheets.decoding import codec_named
    from counterfire.files.sheets.reading import MAX_BYTES, read_tabs

    with reading("--encoding"):
        codec = codec_named(encoding) if encoding else ""
    layout = lay_out(read_tabs(disk.read_bytes(file, MAX_BYTES), codec), {}, tab)
    if layout.tab.encoding and not encoding:
        _note(f"{file} is not Unicode, and was read as {layout.tab.encoding}. If names look wrong, give --encoding.")
    # No sum depends on a date, so any order that the dates allow will do.
    hints = Hints(
        usual_orders=get_args(DateOrder), turn_on=(lambda _: turn) if turn else None, through_turn=through_turn
    )
    games = read_games(layout, figures().defaults, hints)
    problems = Problems()
    for fault in games.faults:
        problems.add(*fault)
    problems.refuse()
    _drop_second_answers(games)
    return games


def _drop_second_answers(games: "SheetGames") -> None:
    from counterfire.campaign.sheets.answers import second_answers
    from counterfire.campaign.sheets.likeness import content

    for second, first in sorted(second_answers(games.results, games.is_form).items()):
        agree = content(games.results.pop(second)) == content(games.results[first])
        verdict = "It counts once." if agree else "They disagree, and the first counts."
        _note(f"One game is in rows {first} and {second}. {verdict}")


def _note(text: str) -> None:
    typer.echo(printable(text), err=True)


def _finale(text: str) -> Finale:
    parts = [part.partition("=") for part in text.lower().replace(" ", "").split(",")]
    if sorted(side for side, _, _ in parts) != list(SIDES):
        raise BadInput(f"--finale: {quoted(text)} should be as in allies=7,axis=4")
    with reading("--finale"):
        return Finale(**{side: whole_number(points, 0, 999) for side, _, points in parts})


def _print(sums: Standings, names: dict[int, str]) -> None:
    say(f"Campaign points: Allies {sums.points['allies']}, Axis {sums.points['axis']}")
    say(f"{sums.victory}\n" if sums.victory else "")
    areas = (
        (area.turn, area.route, area.name, *area.wins.values(), area.holder.title())
        for area in sums.areas.values()
        if area.closed
    )
    print_table(("Turn", "Route", "Area", "Allies", "Axis", "Won by"), ([*map(str, area)] for area in areas))
    say("")
    aces = ((names[a.player], a.games, a.experience, a.kill_rings, a.medals) for a in sums.top_aces())
    print_table(("Player", "Games", "Experience", "Kill rings", "Medals"), ([*map(str, ace)] for ace in aces))
