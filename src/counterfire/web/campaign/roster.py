"""The organiser's list of players."""

from fastapi import APIRouter, Response

from counterfire.games.tank_aces.campaign.changes import Joined, Merged, Retired
from counterfire.games.tank_aces.campaign.state import Campaign
from counterfire.store.links import Grant
from counterfire.web.campaign import forms
from counterfire.web.campaign.fields import Filled, built
from counterfire.web.campaign.visit import Organising

PAGE = "campaign/roster.html"

router = APIRouter(prefix="/roster")


@router.get("")
def roster(visit: Organising) -> Response:
    return visit.page(PAGE)


@router.post("")
def add(visit: Organising, form: Filled) -> Response:
    return visit.submit(lambda _: Joined(player=forms.read_player(form)), "/roster", form, PAGE)


@router.post("/merge")
def merge(visit: Organising, form: Filled) -> Response:
    def merged(_: Campaign) -> Merged:
        return Merged(number=form.number("number", "The double", 1), into=form.number("into", "The one to keep", 1))

    return visit.submit(merged, "/roster", form, PAGE)


@router.post("/{player}/retire")
def retire(visit: Organising, player: int, form: Filled) -> Response:
    return visit.do(built(Retired, number=player, retired=not form["back"]), "/roster")


@router.post("/{player}/link")
def new_link(visit: Organising, player: int) -> Response:
    """It is shown this once. The player's old links stop working, those from before a merger too."""
    visit.campaign.player(player)
    doubles = [double for double, kept in visit.campaign.merged.items() if kept == player]
    old = [Grant(visit.id, "player", number) for number in (player, *doubles)]
    return visit.page("campaign/new_link.html", number=player, secret=visit.using.links.issue(old[0], replacing=old))
