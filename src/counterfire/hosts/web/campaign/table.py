"""Help at a real table: setting up a Scrapyard game, and the finale's score and Strategic Events."""

from random import Random
from secrets import token_hex
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Query, Response
from fastapi.responses import RedirectResponse

from counterfire.campaign import dice
from counterfire.campaign.changes import FinaleNoted
from counterfire.campaign.state import Campaign
from counterfire.campaign.terms import SIDES, Side, opposite
from counterfire.engine import BadInput
from counterfire.gamebase.wording import counted
from counterfire.games.tank_aces.rules.missions.scrapyard import GOES_ON
from counterfire.hosts.web.campaign.access import Refused, TakingPart, Visiting
from counterfire.hosts.web.campaign.fields import Fields, Filled
from counterfire.hosts.web.campaign.sent import Sent
from counterfire.hosts.web.campaign.showing import die

router = APIRouter()


@router.get("/table")
def scrapyard(access: Visiting, a: int = 0, b: int = 0, seed: Annotated[str, Query(max_length=40)] = "") -> Response:
    """The address holds the seed of all the game's dice, so a phone that reloads the page rolls nothing again."""
    if not (a and b):
        return access.page("campaign/table.html")
    if a == b:
        raise BadInput("A game needs two different players.")
    players = {number: access.campaign.player(number) for number in (a, b)}
    if not seed:
        return RedirectResponse(f"{access.base}/table?{urlencode({'a': a, 'b': b, 'seed': token_hex(8)})}", 303)
    seeded = Random(seed)

    def roll() -> int:
        return seeded.randint(1, 6)

    game, route = dice.scrapyard(roll), dice.roll_off(roll)
    return access.page("campaign/scrapyard.html", players=players, game=game, route=route, goes_on=GOES_ON)


@router.get("/finale")
def finale(access: Visiting) -> Response:
    return access.page("campaign/finale.html")


@router.post("/finale")
def note(access: TakingPart, form: Filled) -> Response:
    try:
        done = access.record(form, _noted)
    except Refused as refused:
        return access.again(refused, "campaign/finale.html", then="/finale")
    at_table = urlencode({name: "1" for name in form if name.startswith("at.")})
    return RedirectResponse(f"{access.base}/finale?{at_table}" + f"&{done.query}" * done.before, 303)


def _noted(sent: Sent) -> FinaleNoted:
    """Anyone at the table may keep score, so a note is refused if one like it was added since the page was drawn."""
    what, _, whose = sent.form["action"].partition(" ")
    side: Side = "axis" if whose == "axis" else "allies"
    match what:
        case "posts":
            posts = sent.form.number(f"posts_{side}", "The number of command posts", 0, 99)
            _has_seen(sent, side, opening := f"The {side.title()} hold")
            return FinaleNoted(text=f"{opening} {counted(posts, 'post')}.", side=side, points=posts)
        case "ace":
            _has_seen(sent, side, text := f"An ace of the {side.title()} destroyed an enemy ace.")
            return FinaleNoted(text=text, side=side, points=1)
        case "less":
            _has_seen(sent, side)
            return FinaleNoted(text=f"A point was taken off the {side.title()}.", side=side, points=-1)
        case "event":
            _has_seen(sent, None)
            return FinaleNoted(text=_event(sent.now, sent.form)[:5000])
    raise BadInput("Press one of the finale's buttons.")


def _has_seen(sent: Sent, side: Side | None, opening: str = "") -> None:
    sent.relies_on(lambda campaign: [n for n in campaign.finale_notes if n.side == side and n.text.startswith(opening)])


def _event(campaign: Campaign, form: Fields) -> str:
    """The side that wins the roll-off starts, and then the sides alternate, as their squares do."""
    present = [player for number, player in campaign.active.items() if form[f"at.{number}"]]
    if len(present) < 2:
        raise BadInput("Tick the players who are at the table: at least two.")
    first = SIDES[0] if dice.roll_off(die).first_wins else SIDES[1]
    teams = [[player.name for player in present if player.side == side] for side in (first, opposite(first))]
    order = [team[place] for place in range(len(present)) for team in teams if place < len(team)]
    return dice.strategic_event(die, order)
