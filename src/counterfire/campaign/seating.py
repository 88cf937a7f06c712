"""Seating tonight's players: a new round, tables for those who wait, and swaps."""

from collections import Counter
from collections.abc import Iterable

from counterfire.campaign.changes import Paired
from counterfire.campaign.dice import Die
from counterfire.campaign.night import Table, streaks
from counterfire.campaign.pairing import Entrant, allies_first, meetings, pair
from counterfire.campaign.state import Campaign
from counterfire.campaign.terms import ROUTES
from counterfire.engine import BadInput


def next_round(campaign: Campaign, die: Die) -> Paired:
    number = len(campaign.open_night().rounds) + 1
    if len(campaign.present) < 2:
        raise BadInput("A round needs at least two players. Tick those who came.")
    return _filled(campaign, number, [], die)


def seat_waiting(campaign: Campaign, die: Die) -> Paired:
    """Those who are playing stay where they are. A table that someone has left without a result is cleared."""
    number, kept = len(campaign.open_night().rounds), _still_in_use(campaign)
    paired = _filled(campaign, number, kept, die)
    if paired.tables == campaign.open_round().tables:
        raise BadInput("It takes two who are waiting to fill a table. You can swap one in.")
    return paired


def can_seat(campaign: Campaign) -> bool:
    return len(campaign.waiting) > 1 or len(_still_in_use(campaign)) < len(campaign.open_round().tables)


def swap(campaign: Campaign, one: int, other: int, die: Die) -> Paired:
    """Two players change places. Either may be waiting."""
    number, now = len(campaign.open_night().rounds), campaign.open_round()
    moved = {table.number: table for player in (one, other) if (table := now.table_of(player))}
    for player in {one, other} - now.seated - set(campaign.present):
        raise BadInput(f"{campaign.player(player).name} is not here. Tick them first.")
    if one == other or not moved:
        raise BadInput("Choose two different players, at least one of whom has a table.")
    for table in moved.values():
        if (number, table.number) in campaign.table_games:
            raise BadInput(f"Table {table.number} has reported its game, so its players stay.")
    first, second = _entrants(campaign, (one, other))
    if len(moved) == 1 and {one, other} <= now.seated and first.side != second.side:
        raise BadInput("Those two play each other, and each fights for their own side.")
    tables = [table.with_players({one: other, other: one}) for table in now.tables]
    # At one table, the swap is of sides, as when the two have rolled their own dice.
    if len(moved) == 2 or not {one, other} <= now.seated:
        tables = [_with_sides(campaign, table, die) if table.number in moved else table for table in tables]
    return _paired(campaign, number, tables)


def _with_sides(campaign: Campaign, table: Table, die: Die) -> Table:
    one, other = _entrants(campaign, table.players)
    return table.with_players(dict(zip(table.players, allies_first(one, other, die), strict=True)))


def _still_in_use(campaign: Campaign) -> list[Table]:
    number, here = len(campaign.open_night().rounds), set(campaign.present)
    tables = campaign.open_round().tables
    return [each for each in tables if (number, each.number) in campaign.table_games or here.issuperset(each.players)]


def _filled(campaign: Campaign, number: int, kept: list[Table], die: Die) -> Paired:
    """The kept tables, and new ones for the rest. Each takes the area that has seen the fewest games."""
    earlier = enumerate([*(each.tables for each in campaign.open_night().rounds[: number - 1]), kept], 1)
    unreported = [each for at, tables in earlier for each in tables if (at, each.number) not in campaign.table_games]
    results = campaign.results.values()
    met = meetings([*(each.players for each in results), *(each.players for each in unreported)])
    fought = Counter([*(each.route for each in results if each.turn == campaign.turn), *(t.route for t in unreported)])
    tables, seated = {each.number: each for each in kept}, {player for each in kept for player in each.players}
    for one, other in pair(_entrants(campaign, (each for each in campaign.present if each not in seated)), met):
        place = min(set(range(1, len(tables) + 2)) - tables.keys())
        route, (allies, axis) = min(ROUTES, key=fought.__getitem__), allies_first(one, other, die)
        tables[place] = Table(number=place, allies=allies, axis=axis, route=route)
        fought[route] += 1
    return _paired(campaign, number, [tables[place] for place in sorted(tables)])


def _paired(campaign: Campaign, number: int, tables: list[Table]) -> Paired:
    seated = {player for table in tables for player in table.players}
    return Paired(round=number, tables=tuple(tables), waiting=tuple(sorted(set(campaign.present) - seated)))


def _entrants(campaign: Campaign, players: Iterable[int]) -> list[Entrant]:
    aces, streak = campaign.standings.aces, streaks(campaign.nights)
    return [Entrant(n, campaign.player(n).side, aces[n].experience, aces[n].games, streak.get(n, 0)) for n in players]
