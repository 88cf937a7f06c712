"""Starting a campaign's battles and its finale on screen, and the solo campaign."""

from collections.abc import Mapping
from dataclasses import replace
from secrets import token_urlsafe
from threading import Lock

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from counterfire.api import catalogue
from counterfire.api.scenario import Scenario
from counterfire.api.session import GameSession
from counterfire.campaign import linking
from counterfire.campaign.changes import BATTLE, Picked
from counterfire.campaign.players import COMPUTER, Player
from counterfire.campaign.results import sides_represented
from counterfire.campaign.settings import default_settings
from counterfire.campaign.terms import LAST_TURN, SIDES
from counterfire.engine import BadInput
from counterfire.engine.errors import unknown
from counterfire.games.tank_aces.scenario import CampaignLink
from counterfire.hosts.sqlite.campaigns import Outdated
from counterfire.hosts.web.battles import stand_ins, unfinished
from counterfire.hosts.web.battles.solo import fronts, solo_name, solos
from counterfire.hosts.web.campaign.access import Acting, CampaignAccess, Organising, Refused
from counterfire.hosts.web.campaign.fields import Fields, Filled, built, digest
from counterfire.hosts.web.campaign.host import open_as_organiser
from counterfire.hosts.web.campaign.sent import Sent
from counterfire.hosts.web.games.invitations import to_game
from counterfire.hosts.web.games.starting import count_new_game
from counterfire.hosts.web.services import Services
from counterfire.hosts.web.templating import templates
from counterfire.service.seating import PERSON, Pace
from counterfire.service.starting import sit_down

router = APIRouter(include_in_schema=False)

_ASKED = ("opponent", "route", "mission", "computer", "afar")
_STAND_IN = "battles/stand_in.html"
_FIGURES = stand_ins.ARMOUR | stand_ins.GUN
_STARTING = Lock()
"""The second click of a double click must find the battle that the first has started."""
_MOST_A_SIDE = 4
_SOLO = {
    "allies": {"ace": "Hart", "company": "us-tank"},
    "axis": {"ace": "Brandt", "company": "german-panzer"},
}

templates.env.globals["battles"] = {
    "MISSIONS": linking.MISSIONS,
    "ASKED": _ASKED,
    "GAME": linking.GAME,
    "solos": solos,
    "fronts": fronts,
    **{
        tool.__name__: tool
        for tool in (linking.is_bot, unfinished.of_open_turn, unfinished.seats_of, unfinished.told, unfinished.way_back)
    },
}


@router.post("/campaigns/solo")
def solo(request: Request, services: Services, form: Filled) -> Response:
    side = form["side"] or "allies"
    if side not in _SOLO:
        raise BadInput(unknown("side", side, _SOLO))
    (other,) = _SOLO.keys() - {side}
    you = built(Player, name="Player", side=side, **_SOLO[side])
    rival = built(Player, name="Computer", side=other, crew=COMPUTER, **_SOLO[other])
    name = solo_name(side, services.campaigns.listings())
    campaign_id = services.campaigns.create(default_settings(name), [you, rival], form.key)
    return open_as_organiser(request, services, campaign_id, "/players/1")


@router.post("/c/{link}/players/{player}/battle")
def battle(access: Acting, player: int, form: Filled) -> Response:
    """The player who starts it chooses the route, and so fights for their own side if both are of one (TA-C4)."""
    campaign = access.campaign
    player, opponent = map(campaign.now_called, (player, form.number("opponent", "The opponent", 1)))
    if refusal := _outdated(access, form, f"/players/{player}"):
        return refusal
    if campaign.over:
        raise BadInput("All three turns are closed. Only the finale is left.")
    if opponent == player or opponent not in campaign.active:
        raise BadInput("Choose another player of this campaign to fight.")
    mission = (form["mission"] or "free-for-all") if campaign.turn == LAST_TURN else "scrapyard"
    if campaign.turn == LAST_TURN and mission not in linking.MISSIONS:
        raise BadInput(unknown("mission", mission, linking.MISSIONS))
    sides = sides_represented(campaign.player(player).side, campaign.player(opponent).side, True)
    bots = {opponent} if form["computer"] or linking.is_bot(campaign, opponent) else set()
    return _start(access, form, dict(zip((player, opponent), sides, strict=True)), mission, bots)


@router.post("/c/{link}/finale/battle")
def finale(access: Organising, form: Filled) -> Response:
    """The four most experienced aces of each side take part."""
    campaign = access.campaign
    if refusal := _outdated(access, form, ""):
        return refusal
    if not campaign.over or campaign.finale:
        raise BadInput("The finale is fought once, after turn 3 is closed.")
    ranked = sorted(campaign.active, key=lambda player: -campaign.standings.aces[player].experience)
    teams = {side: [own for own in ranked if campaign.player(own).side == side][:_MOST_A_SIDE] for side in SIDES}
    if not all(teams.values()):
        raise BadInput("The finale needs a player on each side.")
    sides = {player: side for side, players in teams.items() for player in players}
    return _start(access, form, sides, "out-of-the-fog", {own for own in sides if linking.is_bot(campaign, own)})


def _outdated(access: CampaignAccess, form: Fields, then: str) -> Response | None:
    sent = Sent(form, access.log)
    try:
        sent.check_history()
        sent.relies_on(lambda campaign: (campaign.closed, campaign.finale))
    except Outdated as error:
        return access.refuse(error, then=then)
    return None


def _start(access: CampaignAccess, form: Fields, sides: Mapping[int, str], mission: str, bots: set[int]) -> Response:
    """A form that is sent again leads back to its battle while that lasts. There is one finale, whoever asks."""
    if form["typed"]:
        try:
            access = replace(access, log=access.record(form, lambda sent: stand_ins.answered(sent, access.values)).log)
        except Refused as refused:
            return access.again(refused, _STAND_IN, platoon=stand_ins.asked_about(form), figures=_FIGURES)
    asked = Fields({name: form[name] for name in _ASKED})
    if missing := stand_ins.missing(access.campaign, sides):
        return access.page(_STAND_IN, platoon=missing[0], form=asked, figures=_FIGURES)
    mark = f"battle-{digest(form['key'] or token_urlsafe(12), asked)}"
    route = None if mission == "out-of-the-fog" else form["route"]
    with _STARTING:
        for begun in access.services.campaigns.unfinished_battles(access.id):
            if begun.link.key.startswith(mark) or route is begun.link.route is None:
                return RedirectResponse(unfinished.way_back(access, begun), 303)
        seats = {f"player-{number}": number for number in sorted(sides, key=sides.__getitem__)}
        key = f"{mark}-{token_urlsafe(12)}"
        link = built(CampaignLink, campaign=access.id, key=key, route=route, players=seats, counts_late=True)
        return _set_up(access, link, sides, mission, bots, "days" if form["afar"] else "screen")


def _set_up(
    access: CampaignAccess, link: CampaignLink, sides: Mapping[int, str], mission: str, bots: set[int], pace: Pace
) -> Response:
    seats = link.players
    for player in sides:
        _let_grow(access, player)
    content = linking.content(access.services.campaigns.get(access.id).campaign, sides, mission, link, access.values)
    session = GameSession.start(Scenario.of(catalogue.find_title(linking.GAME), "campaign", content))
    players = {seat: "regular" if own in bots else PERSON for seat, own in seats.items()}
    first = next((seat for own in sides for seat in seats if seats[seat] == own and own not in bots), "")
    names = {seat: access.campaign.player(own).name for seat, own in seats.items()}
    count_new_game(access.request, access.services)
    own_link = unfinished.starters_link(access, link.key)
    return to_game(sit_down(access.services.games, session, players, first, pace, names, link=own_link))


def _let_grow(access: CampaignAccess, player: int) -> None:
    """A bot spends his medals before each battle."""
    campaign = access.campaign
    while linking.is_bot(campaign, player) and (ability := linking.bots_pick(campaign, player)):
        campaign = access.services.campaigns.record(
            access.id, Picked(number=player, ability=ability.id), BATTLE
        ).campaign
