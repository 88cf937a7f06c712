"""Starting a campaign's battles and its finale on screen, and the solo campaign."""

from collections.abc import Mapping
from secrets import token_urlsafe

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from counterfire import catalogue
from counterfire.api.sitting import Sitting
from counterfire.engine import BadInput
from counterfire.engine.errors import unknown
from counterfire.games.tank_aces import linking
from counterfire.games.tank_aces.battle.scenario import CampaignLink
from counterfire.games.tank_aces.campaign.changes import BATTLE, Picked
from counterfire.games.tank_aces.campaign.players import Player
from counterfire.games.tank_aces.campaign.results import sides_represented
from counterfire.games.tank_aces.campaign.settings import default_settings
from counterfire.games.tank_aces.campaign.terms import LAST_TURN, SIDES
from counterfire.store.company import PERSON
from counterfire.store.links import Grant
from counterfire.web.battles import stand_ins
from counterfire.web.campaign.fields import Fields, Filled, built
from counterfire.web.campaign.remembering import remember
from counterfire.web.campaign.visit import Acting, Organising, Visit
from counterfire.web.games.starting import count_new_game, sit_down
from counterfire.web.services import Using
from counterfire.web.templating import templates

router = APIRouter(include_in_schema=False)
templates.env.globals["battles"] = {"is_bot": linking.is_bot, "MISSIONS": linking.MISSIONS}

_MOST_A_SIDE = 4
_SOLO = {
    "allies": {"ace": "Hart", "company": "us-tank"},
    "axis": {"ace": "Brandt", "company": "german-panzer"},
}


@router.post("/campaigns/solo")
def solo(request: Request, using: Using, form: Filled) -> Response:
    side = form["side"] or "allies"
    if side not in _SOLO:
        raise BadInput(unknown("side", side, _SOLO))
    (other,) = _SOLO.keys() - {side}
    you = built(Player, name="Player", side=side, **_SOLO[side])
    rival = built(Player, name="Computer", side=other, crew=linking.COMPUTER, **_SOLO[other])
    grant = Grant(using.campaigns.create(default_settings("Solo campaign"), [you, rival]), "organiser")
    secret = using.links.issue(grant)
    return remember(request, RedirectResponse(f"/c/{secret}/players/1", 303), grant, secret)


@router.post("/c/{link}/players/{player}/battle")
def battle(visit: Acting, player: int, form: Filled) -> Response:
    """He chooses the route, so against one of his own side he fights for it (TA-C4)."""
    campaign, opponent = visit.campaign, form.number("opponent", "The opponent", 1)
    if campaign.over:
        raise BadInput("All three turns are closed. Only the finale is left.")
    if opponent == player or opponent not in campaign.active:
        raise BadInput("Choose another player of this campaign to fight.")
    mission = (form["mission"] or "free-for-all") if campaign.turn == LAST_TURN else "scrapyard"
    if campaign.turn == LAST_TURN and mission not in linking.MISSIONS:
        raise BadInput(unknown("mission", mission, linking.MISSIONS))
    sides = sides_represented(campaign.player(player).side, campaign.player(opponent).side, True)
    bots = {opponent} if form["computer"] or linking.is_bot(campaign, opponent) else set()
    return _start(visit, form, dict(zip((player, opponent), sides, strict=True)), mission, bots)


@router.post("/c/{link}/finale/battle")
def finale(visit: Organising, form: Filled) -> Response:
    """The four most experienced aces of each side take part."""
    campaign = visit.campaign
    if not campaign.over or campaign.finale:
        raise BadInput("The finale is fought once, after turn 3 is closed.")
    ranked = sorted(campaign.active, key=lambda player: -campaign.standings.aces[player].experience)
    teams = {side: [own for own in ranked if campaign.player(own).side == side][:_MOST_A_SIDE] for side in SIDES}
    if not all(teams.values()):
        raise BadInput("The finale needs a player on each side.")
    sides = {player: side for side, players in teams.items() for player in players}
    return _start(visit, form, sides, "out-of-the-fog", {own for own in sides if linking.is_bot(campaign, own)})


def _start(visit: Visit, form: Fields, sides: Mapping[int, str], mission: str, bots: set[int]) -> Response:
    known, missing = stand_ins.look_up(visit, sides)
    if missing and form["typed"] == missing[0].name:
        stand_ins.keep(visit, missing[0], form)
        known, missing = stand_ins.look_up(visit, sides)
    if missing:
        figures = stand_ins.ARMOUR | stand_ins.GUN
        return visit.page("battles/stand_in.html", platoon=missing[0], asked=form, figures=figures)
    seats = {f"player-{number}": number for number in sorted(sides, key=sides.__getitem__)}
    route = None if mission == "out-of-the-fog" else form["route"]
    link = built(CampaignLink, campaign=visit.id, key=f"battle-{token_urlsafe(12)}", route=route, players=seats)
    for player in sides:
        _let_grow(visit, player)
    content = linking.content(visit.using.campaigns.get(visit.id).campaign, sides, mission, link, known, visit.values)
    title = catalogue.find_title("tank-aces")
    opening = title.rules(content, catalogue.settle_options(title, content, {})).set_up()
    sitting = Sitting.start(catalogue.Scenario("tank-aces/campaign", title, content, title.briefing(opening)))
    players = {seat: "regular" if own in bots else PERSON for seat, own in seats.items()}
    first = next((seat for own in sides for seat in seats if seats[seat] == own and own not in bots), "")
    names = {seat: visit.campaign.player(own).name for seat, own in seats.items()}
    count_new_game(visit.request, visit.using)
    return sit_down(visit.using, sitting, players, first, "days" if form["afar"] else "screen", names)


def _let_grow(visit: Visit, player: int) -> None:
    """A bot spends his medals before each battle."""
    campaign = visit.campaign
    while linking.is_bot(campaign, player) and (ability := linking.bots_pick(campaign, player)):
        campaign = visit.using.campaigns.record(visit.id, Picked(number=player, ability=ability.id), BATTLE).campaign
