"""Help at a real table: setting up a Scrapyard game, and the finale's score and Strategic Events."""

from random import Random
from secrets import token_hex
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Query, Response
from fastapi.responses import RedirectResponse

from counterfire.engine import BadInput
from counterfire.games.tank_aces.campaign import dice
from counterfire.games.tank_aces.campaign.changes import FinaleNoted
from counterfire.games.tank_aces.campaign.state import Campaign
from counterfire.games.tank_aces.campaign.terms import SIDES, Side, opposite
from counterfire.web.campaign.fields import Fields, Filled
from counterfire.web.campaign.showing import counted, die
from counterfire.web.campaign.visit import TakingPart, Visiting

router = APIRouter()


@router.get("/table")
def scrapyard(visit: Visiting, a: int = 0, b: int = 0, seed: Annotated[str, Query(max_length=40)] = "") -> Response:
    """The address holds the seed of all the game's dice, so a phone that reloads the page rolls nothing again."""
    if not (a and b):
        return visit.page("campaign/table.html")
    if a == b:
        raise BadInput("A game needs two different players.")
    players = {number: visit.campaign.player(number) for number in (a, b)}
    if not seed:
        return RedirectResponse(f"{visit.base}/table?{urlencode({'a': a, 'b': b, 'seed': token_hex(8)})}", 303)
    seeded = Random(seed)

    def roll() -> int:
        return seeded.randint(1, 6)

    game, route = dice.scrapyard(roll), dice.roll_off(roll)
    return visit.page("campaign/scrapyard.html", players=players, game=game, route=route, goes_on=dice.GOES_ON)


@router.get("/finale")
def finale(visit: Visiting) -> Response:
    return visit.page("campaign/finale.html")


@router.post("/finale")
def note(visit: TakingPart, form: Filled) -> Response:
    visit.record(lambda campaign: _noted(campaign, form), form.key)
    at_table = urlencode({name: "1" for name in form if name.startswith("at.")})
    return RedirectResponse(f"{visit.base}/finale?{at_table}", 303)


def _noted(campaign: Campaign, form: Fields) -> FinaleNoted:
    what, _, whose = form["action"].partition(" ")
    side: Side = "axis" if whose == "axis" else "allies"
    match what:
        case "posts":
            posts = form.number(f"posts_{side}", "The number of command posts", 0, 99)
            return FinaleNoted(text=f"The {side.title()} hold {counted(posts, 'post')}.", side=side, points=posts)
        case "ace":
            return FinaleNoted(text=f"An ace of the {side.title()} destroyed an enemy ace.", side=side, points=1)
        case "less":
            return FinaleNoted(text=f"A point was taken off the {side.title()}.", side=side, points=-1)
        case "event":
            return FinaleNoted(text=_event(campaign, form)[:5000])
    raise BadInput("Press one of the finale's buttons.")


def _event(campaign: Campaign, form: Fields) -> str:
    """The side that wins the roll-off starts, and then the sides alternate, as their squares do."""
    present = [player for number, player in campaign.active.items() if form[f"at.{number}"]]
    if len(present) < 2:
        raise BadInput("Tick the players who are at the table: at least two.")
    first = SIDES[0] if dice.roll_off(die).first_wins else SIDES[1]
    teams = [[player.name for player in present if player.side == side] for side in (first, opposite(first))]
    order = [team[place] for place in range(len(present)) for team in teams if place < len(team)]
    return dice.strategic_event(die, order)
