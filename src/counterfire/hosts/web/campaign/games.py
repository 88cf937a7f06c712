"""Reporting, disputing and correcting games."""

from functools import partial

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from counterfire.campaign.changes import Corrected, Disputed, Reported, Struck, Upheld
from counterfire.campaign.dice import roll_off
from counterfire.campaign.results import ring_bonus
from counterfire.campaign.state import Campaign
from counterfire.engine import BadInput, Json
from counterfire.hosts.web.campaign import forms
from counterfire.hosts.web.campaign.fields import Fields, Filled, built
from counterfire.hosts.web.campaign.sent import Sent
from counterfire.hosts.web.campaign.showing import die, history
from counterfire.hosts.web.campaign.visit import Acting, Done, Organising, Visit, Visiting

FORM = "campaign/result_form.html"
GAME = "campaign/game.html"

router = APIRouter()


@router.get("/players/{player}/report")
def report_form(visit: Acting, player: int, against: str = "") -> Response:
    form = Fields(forms.blank_result_form(visit.campaign), player_b=against)
    return visit.page(FORM, form=form, number=visit.campaign.now_called(player))


@router.post("/players/{player}/report")
def report(visit: Acting, player: int, form: Filled) -> Response:
    """A player reports only their own games, by their facts, and the rules say who stood for which side."""
    own = Fields(form | {"player_a": str(player), "side_a": "", "resigned": "", "given": "facts"})
    number = visit.campaign.now_called(player)
    return _report(visit, own, f"/players/{number}", number)


@router.get("/games/new")
def entry_form(visit: Organising) -> Response:
    return visit.page(FORM, form=forms.blank_result_form(visit.campaign))


@router.post("/games/new")
def enter(visit: Organising, form: Filled) -> Response:
    return _report(visit, form, "/games")


@router.get("/games/{game}")
def show(visit: Visiting, game: int) -> Response:
    return visit.page(GAME, **_shown(visit, game))


@router.post("/players/{player}/disputes/{game}")
def dispute(visit: Acting, player: int, game: int, form: Filled) -> Response:
    def disputed(sent: Sent) -> Disputed:
        sent.relies_on(lambda campaign: campaign.results.get(game))
        return built(Disputed, game=game, player=number, reason=form["reason"])

    number = visit.campaign.now_called(player)
    if number not in (result.players if (result := visit.campaign.results.get(game)) else ()):
        return visit.submit(form, disputed, "/games", typed=form["reason"])
    return visit.submit(form, disputed, f"/games/{game}", GAME, disputer=number, **_shown(visit, game))


@router.get("/games/{game}/correct")
def correction_form(visit: Organising, game: int) -> Response:
    visit.campaign.result(game)
    return visit.page(FORM, form=forms.result_form(visit.campaign, game), game=game)


@router.post("/games/{game}/correct")
def correct(visit: Organising, game: int, form: Filled) -> Response:
    def corrected(sent: Sent) -> Corrected:
        sent.relies_on(lambda campaign: game in campaign.results)
        edited = sent.edits(lambda campaign: forms.result_form(campaign, game), whole=True)
        _has_seen_any_dispute(sent, game)
        return Corrected(game=game, result=forms.read_correction(edited, sent.now, game))

    return visit.submit(form, corrected, f"/games/{game}", FORM, game=game)


@router.post("/games/{game}/uphold")
def uphold(visit: Organising, game: int, form: Filled) -> Response:
    return _rule_on(visit, form, built(Upheld, game=game), "")


@router.post("/games/{game}/strike")
def strike(visit: Organising, game: int, form: Filled) -> Response:
    return _rule_on(visit, form, built(Struck, game=game), "/games")


def _rule_on(visit: Visit, form: Fields, ruling: Upheld | Struck, then: str) -> Response:
    def ruled(sent: Sent) -> Upheld | Struck:
        sent.relies_on(lambda campaign: campaign.results.get(ruling.game))
        _has_seen_any_dispute(sent, ruling.game)
        return ruling

    if ruling.game not in visit.campaign.results:
        return visit.submit(form, ruled, "/games")
    return visit.submit(form, ruled, then, GAME, **_shown(visit, ruling.game))


def _has_seen_any_dispute(sent: Sent, game: int) -> None:
    """Whatever the organiser does to a game settles its dispute."""
    if game in sent.now.disputes:
        sent.relies_on(lambda campaign: campaign.disputes.get(game))


def _shown(visit: Visit, game: int) -> Json:
    result = visit.campaign.result(game)
    outings = (outing for player in result.players for outing in history(visit.campaign, player))
    bonuses = {outing.mine.player: outing.ring_bonus for outing in outings if outing.game == game}
    return {"game": game, "result": result, "bonuses": bonuses}


def _report(visit: Visit, form: Fields, then: str, number: int | None = None) -> Response:
    """Nothing is recorded until its experience has been shown, and any likely duplicate asked about."""
    if form["action"] == "roll":
        rolled = roll_off(die)
        chosen = Fields(form | {"chooser": "a" if rolled.first_wins else "b"})
        return visit.page(FORM, form=chosen, number=number, rolled=rolled)
    if form["action"] == "edit":
        return visit.page(FORM, form=form, number=number)
    sent = Sent(form, visit.log)
    if entry := sent.repeats():
        return RedirectResponse(f"{visit.base}{then}?{Done(visit.log, entry, before=True).query}", 303)
    try:
        sent.check_history()
        result = forms.read_result(form, visit.campaign)
        Reported(result=result).check(visit.campaign, visit.author)
    except BadInput as error:
        return visit.refuse(error, FORM, form=form, number=number)
    alike = visit.campaign.likely_duplicates(result)

    def reported(sent: Sent) -> Reported:
        for player in result.players:
            sent.relies_on(partial(_side, player=player))
        if sent.now.likely_duplicates(result) != alike:
            raise sent.outdated(lambda campaign: campaign.likely_duplicates(result))
        return Reported(result=result)

    # The opponent may have reported it while this page was open, so the question is about the games that were shown.
    if form["action"] == "send" and form["rematch_of"] == ",".join(map(str, alike)):
        return visit.submit(form, reported, then, FORM, number=number)
    aces = visit.campaign.standings.aces
    bonuses = {
        one.player: ring_bonus(result.table, aces[one.player].kill_rings, one.rings) for one in (result.a, result.b)
    }
    return visit.page("campaign/review.html", form=form, result=result, alike=alike, bonuses=bonuses)


def _side(campaign: Campaign, player: int) -> str:
    return forms.player_form(campaign, player)["side"]
