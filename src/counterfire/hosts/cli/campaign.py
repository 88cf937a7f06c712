"""`campaign standings` and `campaign pairings`: a Tank Aces campaign from a results sheet, with no server."""

from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Annotated, get_args

import typer

from counterfire.campaign.changes.roster import MOST_PLAYERS
from counterfire.campaign.kept_figures import todays_figures
from counterfire.campaign.pairing import Entrant, allies_first, meetings, pair
from counterfire.campaign.settings import figures
from counterfire.campaign.standings import Finale, Standings, work_out
from counterfire.campaign.terms import LAST_TURN, SIDES, name_key, tidy
from counterfire.engine import BadInput
from counterfire.engine.errors import quoted, unknown
from counterfire.files import disk
from counterfire.files.schema import Problems, reading
from counterfire.files.sheets.cells import DateOrder, whole_number
from counterfire.hosts.cli.arguments import AsJson
from counterfire.hosts.cli.output import print_json, print_table, printable, say

if TYPE_CHECKING:
    from counterfire.campaign.sheets.rows import SheetGames

commands = typer.Typer(help="Run a Tank Aces campaign from a spreadsheet.", no_args_is_help=True)

Sheet = Annotated[Path, typer.Argument(help="A results sheet: CSV, XLSX or ODS.")]
Tab = Annotated[str | None, typer.Option(help="The tab to read, if several hold results.")]
Encoding = Annotated[
    str | None, typer.Option(metavar="NAME", help="For a CSV that is not Unicode, as in cp1250 or mac-roman.")
]
SheetsTurn = Annotated[
    int | None, typer.Option(min=1, max=LAST_TURN, help="The games' turn, if the sheet does not give it.")
]


@commands.command()
def standings(
    file: Sheet,
    through_turn: Annotated[
        int | None,
        typer.Option(min=1, max=LAST_TURN, help="Turns 1 to this count as closed.", show_default="the sheet's last"),
    ] = None,
    finale: Annotated[str | None, typer.Option(metavar="allies=VP,axis=VP", help="The finale's score.")] = None,
    tab: Tab = None,
    encoding: Encoding = None,
    turn: SheetsTurn = None,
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


@commands.command(context_settings={"allow_extra_args": True})
def pairings(
    context: typer.Context,
    file: Sheet,
    present: Annotated[
        list[str], typer.Option(metavar="NAME…", help="Those who came. Write a newcomer as NAME=allies or NAME=axis.")
    ],
    seed: Annotated[int, typer.Option(help="For the roll between two players of one side.")] = 0,
    tab: Tab = None,
    encoding: Encoding = None,
    turn: SheetsTurn = None,
    as_json: AsJson = False,
) -> None:
    """Pair those who came: Allies against Axis, with few rematches and near experience."""
    with reading(file):
        games = _read(file, tab, encoding, turn, LAST_TURN)
    with reading("--present"):
        # An option takes one word, so the names after the first arrive as extra arguments.
        entrants, names = _entrants(games, [*present, *context.args])
    luck = Random(f"{seed} {len(games.results)}")
    pairs = pair(entrants, meetings(result.players for result in games.results.values()))
    tables = [allies_first(one, other, lambda: luck.randint(1, 6)) for one, other in pairs]
    waiting = [names[each.player] for each in entrants if not any(each.player in table for table in tables)]
    if as_json:
        print_json({"tables": [{"allies": names[a], "axis": names[b]} for a, b in tables], "waiting": waiting})
        return
    own = {each.player: each.side for each in entrants}
    rows = (
        [str(number), *(names[n] + " (standing in)" * (own[n] != side) for n, side in zip(table, SIDES, strict=True))]
        for number, table in enumerate(tables, 1)
    )
    print_table(("Table", "Allies", "Axis"), rows)
    if waiting:
        say(f"\nSitting out: {waiting[0]}")


def _entrants(games: "SheetGames", words: list[str]) -> tuple[list[Entrant], dict[int, str]]:
    """In the sheet's order, so that the order of the names changes nothing. A side that is given outranks the sheet."""
    sides, names = {number: player.side for number, player in games.players().items()}, dict(games.names)
    numbers, came = {name_key(name): number for number, name in names.items()}, set()
    for word in sorted(words, key=name_key):
        name, _, ending = word.rpartition("=")
        side = next((side for side in SIDES if side == ending.strip().lower() and tidy(name)), None)
        if not side and name_key(word) not in numbers:
            raise BadInput(f"{unknown('player', word, games.names.values())} (a newcomer is NAME=allies or NAME=axis)")
        number = numbers.setdefault(name_key(name if side else word), len(numbers) + 1)
        names.setdefault(number, tidy(name))
        sides[number] = side or sides[number]
        came.add(number)
    if len(came) > MOST_PLAYERS:
        raise BadInput(f"has more than {MOST_PLAYERS:,} players")
    aces = work_out(todays_figures(), figures().defaults, names, games.results.values(), promotions=0, closed=0).aces
    return [Entrant(n, sides[n], aces[n].experience, aces[n].games) for n in sorted(came)], names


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
