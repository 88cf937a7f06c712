"""Reporting, disputing and correcting games."""

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from counterfire.engine import BadInput
from counterfire.games.tank_aces.campaign.changes import Corrected, Disputed, Reported, Struck, Upheld
from counterfire.games.tank_aces.campaign.dice import roll_off
from counterfire.games.tank_aces.campaign.results import ring_bonus
from counterfire.games.tank_aces.campaign.state import Campaign
from counterfire.web.campaign import forms
from counterfire.web.campaign.fields import Fields, Filled, built
from counterfire.web.campaign.showing import die, history
from counterfire.web.campaign.visit import Acting, Organising, Visit, Visiting

FORM = "campaign/result_form.html"

router = APIRouter()


@router.get("/players/{player}/report")
def report_form(visit: Acting, player: int, against: str = "") -> Response:
    return visit.page(FORM, form=Fields(forms.blank_result_form(visit.campaign), player_b=against), number=player)


@router.post("/players/{player}/report")
def report(visit: Acting, player: int, form: Filled) -> Response:
    """A player reports only their own games, by their facts, and the rules say who stood for which side."""
    own = Fields(form | {"player_a": str(player), "side_a": "", "resigned": "", "given": "facts"})
    return _report(visit, own, f"/players/{player}", number=player)


@router.get("/games/new")
def entry_form(visit: Organising) -> Response:
    return visit.page(FORM, form=forms.blank_result_form(visit.campaign))


@router.post("/games/new")
def enter(visit: Organising, form: Filled) -> Response:
    return _report(visit, form, "/games")


@router.get("/games/{game}")
def show(visit: Visiting, game: int) -> Response:
    result = visit.campaign.result(game)
    outings = (outing for player in result.players for outing in history(visit.campaign, player))
    bonuses = {outing.mine.player: outing.ring_bonus for outing in outings if outing.game == game}
    return visit.page("campaign/game.html", game=game, result=result, bonuses=bonuses)


@router.post("/players/{player}/disputes/{game}")
def dispute(visit: Acting, player: int, game: int, form: Filled) -> Response:
    return visit.do(built(Disputed, game=game, player=player, reason=form["reason"]), f"/games/{game}")


@router.get("/games/{game}/correct")
def correction_form(visit: Organising, game: int) -> Response:
    return visit.page(FORM, form=forms.result_form(visit.campaign.result(game)), game=game)


@router.post("/games/{game}/correct")
def correct(visit: Organising, game: int, form: Filled) -> Response:
    def corrected(campaign: Campaign) -> Corrected:
        return Corrected(game=game, result=forms.read_result(form, campaign))

    visit.campaign.result(game)
    return visit.submit(corrected, f"/games/{game}", form, FORM, game=game)


@router.post("/games/{game}/uphold")
def uphold(visit: Organising, game: int) -> Response:
    return visit.do(built(Upheld, game=game))


@router.post("/games/{game}/strike")
def strike(visit: Organising, game: int) -> Response:
    return visit.do(built(Struck, game=game), "/games")


def _report(visit: Visit, form: Fields, then: str, number: int | None = None) -> Response:
    """Nothing is recorded until its experience has been shown, and any likely duplicate asked about."""
    if form["action"] == "roll":
        rolled = roll_off(die)
        chosen = Fields(form | {"chooser": "a" if rolled.first_wins else "b"})
        return visit.page(FORM, form=chosen, number=number, rolled=rolled)
    if form["action"] == "edit":
        return visit.page(FORM, form=form, number=number)
    if visit.log.has(form.key):
        return RedirectResponse(visit.base + then, 303)
    try:
        result = forms.read_result(form, visit.campaign)
        Reported(result=result).check(visit.campaign, visit.author)
    except BadInput as error:
        return visit.page(FORM, 422, form=form, number=number, error=error)
    alike = visit.campaign.likely_duplicates(result)
    # The opponent may have reported it while this page was open, so the question is about the games that were shown.
    if form["action"] == "send" and form["rematch_of"] == ",".join(map(str, alike)):
        return visit.submit(Reported(result=result), then, form, FORM, number=number)
    aces = visit.campaign.standings.aces
    bonuses = {one.player: ring_bonus(aces[one.player].kill_rings, one.rings) for one in (result.a, result.b)}
    return visit.page("campaign/review.html", form=form, result=result, alike=alike, bonuses=bonuses)
