"""A campaign's results and standings as rows. The results import again."""

from collections.abc import Iterator
from datetime import date

from counterfire.campaign.results import Fighter, Result
from counterfire.campaign.sheets.columns import FIELDS
from counterfire.campaign.state import Campaign

Cells = list[str | int | date | None]


def result_rows(campaign: Campaign) -> Iterator[Cells]:
    yield list(FIELDS)
    for result in campaign.results.values():
        fighters = [cell for mine in (result.a, result.b) for cell in _fighter(campaign, result, mine)]
        winner = result.outcome.title() + " by resignation" * result.resigned
        yield [result.date, result.turn, result.route, *fighters, winner]


def _fighter(campaign: Campaign, result: Result, mine: Fighter) -> Cells:
    player, facts = campaign.player(mine.player), mine.facts
    counts: Cells = [None] * 4
    if facts:
        counts = [facts.tanks_left, facts.kills, "yes" if facts.ace_survived else "no", facts.ace_kills]
    return [player.name, player.ace, mine.side.title(), *counts, result.experience(mine)]


def ace_rows(campaign: Campaign) -> Iterator[Cells]:
    yield ["Player", "Ace", "Side", "Games", "Wins", "Experience", "Kill rings", "Medals", "Abilities"]
    for ace in campaign.standings.top_aces():
        player = campaign.player(ace.player)
        chosen = "; ".join(ability.name for ability in campaign.abilities_of(ace.player))
        record = [ace.games, ace.wins, ace.experience, ace.kill_rings, ace.medals]
        yield [player.name, player.ace, player.side.title(), *record, chosen]


def area_rows(campaign: Campaign) -> Iterator[Cells]:
    yield ["Turn", "Route", "Area", "Allied wins", "Axis wins", "Draws", "Won by", "Campaign points"]
    for area in campaign.standings.areas.values():
        won: Cells = [area.holder.title(), area.worth] if area.closed else []
        yield [area.turn, area.route, area.name, area.wins["allies"], area.wins["axis"], area.draws, *won]
