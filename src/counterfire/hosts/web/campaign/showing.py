"""What the campaign's templates work with."""

from collections.abc import Iterator
from datetime import UTC, date, datetime
from secrets import randbelow, token_urlsafe
from typing import NamedTuple

from fastapi import Request, Response

from counterfire.campaign import forces, results
from counterfire.campaign.linking import soloist
from counterfire.campaign.players import side_of
from counterfire.campaign.seating import can_seat
from counterfire.campaign.settings import figures
from counterfire.campaign.state import Campaign
from counterfire.campaign.terms import ROUTES, SIDES, TURNS
from counterfire.gamebase.wording import counted
from counterfire.games.tank_aces.abilities import chains
from counterfire.games.tank_aces.companies import arsenal
from counterfire.hosts.web import qr_codes
from counterfire.hosts.web.campaign import news
from counterfire.hosts.web.campaign.chart import chart
from counterfire.hosts.web.campaign.fields import Fields
from counterfire.hosts.web.campaign.forms import COUNTS, finale_form
from counterfire.hosts.web.campaign.mounts import mount
from counterfire.hosts.web.templating import templates

_ACES_IN_CHAT = 5


def die() -> int:
    return randbelow(6) + 1


def day(when: date) -> str:
    return f"{when.day} {when:%b %Y}"


def stage(campaign: Campaign) -> str:
    if campaign.over:
        return "The campaign is over" if campaign.finale else "All three turns are closed"
    ends = campaign.settings.turns_end[campaign.closed]
    return f"Turn {campaign.turn} of 3" + (f", until {day(ends)}" if ends else "")


def chat_text(campaign: Campaign) -> str:
    """The standings as plain lines, which any chat shows as they are."""
    sums = campaign.standings
    lines = [f"{campaign.settings.name}. {stage(campaign)}."]
    lines.append(f"Campaign points: Allies {sums.points['allies']}, Axis {sums.points['axis']}")
    lines += [f"{sums.victory}."] if sums.victory else []
    for area in (sums.areas[campaign.turn, route] for route in ROUTES):
        lines.append(f"{area.name} ({area.route}): Allies {area.wins['allies']}, Axis {area.wins['axis']}")
    lines.append("\nTop aces")
    for place, ace in enumerate(sums.top_aces()[:_ACES_IN_CHAT], 1):
        player = campaign.player(ace.player)
        record = f"{ace.experience} experience, {counted(ace.kill_rings, 'kill ring')}"
        lines.append(f"{place}. {player.name} ({player.side.title()}): {record}")
    return "\n".join(lines)


class Outing(NamedTuple):
    game: int
    result: results.Result
    mine: results.Fighter
    theirs: results.Fighter
    ring_bonus: int


def history(campaign: Campaign, player: int) -> Iterator[Outing]:
    rings = 0
    for game in campaign.games_of[player]:
        result = campaign.results[game]
        mine, theirs = result.pairs[result.players.index(player)]
        yield Outing(game, result, mine, theirs, results.ring_bonus(result.table, rings, mine.rings))
        rings += mine.rings


def render(request: Request, template: str, status: int = 200, **context: object) -> Response:
    return templates.TemplateResponse(request, template, {"form": Fields(), **context}, status)


templates.env.filters |= {"day": day, "counted": counted, "qr_code": qr_codes.inline}
templates.env.globals["aces"] = {
    "SIDES": SIDES,
    "ROUTES": ROUTES,
    "TURNS": TURNS,
    "COUNTS": COUNTS,
    "described": forces.described,
    "finale_form": finale_form,
    "now": lambda: datetime.now(UTC),
    "today": date.today,
    **{tool.__name__: tool for tool in (can_seat, mount, news.compared, news.rulings, news.to_settle)},
    "new_key": lambda: token_urlsafe(12),
    **{tool.__name__: tool for tool in (arsenal, chains, chart, chat_text, figures, history, side_of, soloist, stage)},
}
