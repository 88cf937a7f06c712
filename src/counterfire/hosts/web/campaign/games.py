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
from counterfire.hosts.web.campaign.access import Acting, CampaignAccess, Done, Organising, Visiting
from counterfire.hosts.web.campaign.fields import Fields, Filled, built
from counterfire.hosts.web.campaign.sent import Sent
from counterfire.hosts.web.campaign.showing import die, history

FORM = "campaign/result_form.html"
GAME = "campaign/game.html"

router = APIRouter()


@router.get("/players/{player}/report")
def report_form(access: Acting, player: int, against: str = "") -> Response:
    form = Fields(forms.blank_result_form(access.campaign), player_b=against)
    return access.page(FORM, form=form, number=access.campaign.now_called(player))


@router.post("/players/{player}/report")
def report(access: Acting, player: int, form: Filled) -> Response:
    """A player reports only their own games, by their facts, and the rules say who stood for which side."""
    own = Fields(form | {"player_a": str(player), "side_a": "", "resigned": "", "given": "facts"})
    number = access.campaign.now_called(player)
    return _report(access, own, f"/players/{number}", number)


@router.get("/games/new")
def entry_form(access: Organising) -> Response:
    return access.page(FORM, form=forms.blank_result_form(access.campaign))


@router.post("/games/new")
def enter(access: Organising, form: Filled) -> Response:
    return _report(access, form, "/games")


@router.get("/games/{game}")
def show(access: Visiting, game: int) -> Response:
    return access.page(GAME, **_shown(access, game))


@router.post("/players/{player}/disputes/{game}")
def dispute(access: Acting, player: int, game: int, form: Filled) -> Response:
    def disputed(sent: Sent) -> Disputed:
        sent.relies_on(lambda campaign: campaign.results.get(game))
        return built(Disputed, game=game, player=number, reason=form["reason"])

    number = access.campaign.now_called(player)
    if number not in (result.players if (result := access.campaign.results.get(game)) else ()):
        return access.submit(form, disputed, "/games", typed=form["reason"])
    return access.submit(form, disputed, f"/games/{game}", GAME, disputer=number, **_shown(access, game))


@router.get("/games/{game}/correct")
def correction_form(access: Organising, game: int) -> Response:
    access.campaign.result(game)
    return access.page(FORM, form=forms.result_form(access.campaign, game), game=game)


@router.post("/games/{game}/correct")
def correct(access: Organising, game: int, form: Filled) -> Response:
    def corrected(sent: Sent) -> Corrected:
        sent.relies_on(lambda campaign: game in campaign.results)
        edited = sent.edits(lambda campaign: forms.result_form(campaign, game), whole=True)
        _has_seen_any_dispute(sent, game)
        return Corrected(game=game, result=forms.read_correction(edited, sent.now, game))

    return access.submit(form, corrected, f"/games/{game}", FORM, game=game)


@router.post("/games/{game}/uphold")
def uphold(access: Organising, game: int, form: Filled) -> Response:
    return _rule_on(access, form, built(Upheld, game=game), "")


@router.post("/games/{game}/strike")
def strike(access: Organising, game: int, form: Filled) -> Response:
    return _rule_on(access, form, built(Struck, game=game), "/games")


def _rule_on(access: CampaignAccess, form: Fields, ruling: Upheld | Struck, then: str) -> Response:
    def ruled(sent: Sent) -> Upheld | Struck:
        sent.relies_on(lambda campaign: campaign.results.get(ruling.game))
        _has_seen_any_dispute(sent, ruling.game)
        return ruling

    if ruling.game not in access.campaign.results:
        return access.submit(form, ruled, "/games")
    return access.submit(form, ruled, then, GAME, **_shown(access, ruling.game))


def _has_seen_any_dispute(sent: Sent, game: int) -> None:
    """Whatever the organiser does to a game settles its dispute."""
    if game in sent.now.disputes:
        sent.relies_on(lambda campaign: campaign.disputes.get(game))


def _shown(access: CampaignAccess, game: int) -> Json:
    result = access.campaign.result(game)
    outings = (outing for player in result.players for outing in history(access.campaign, player))
    bonuses = {outing.mine.player: outing.ring_bonus for outing in outings if outing.game == game}
    return {"game": game, "result": result, "bonuses": bonuses}


def _report(access: CampaignAccess, form: Fields, then: str, number: int | None = None) -> Response:
    """Nothing is recorded until its experience has been shown, and any likely duplicate asked about."""
    if form["action"] == "roll":
        rolled = roll_off(die)
        chosen = Fields(form | {"chooser": "a" if rolled.first_wins else "b"})
        return access.page(FORM, form=chosen, number=number, rolled=rolled)
    if form["action"] == "edit":
        return access.page(FORM, form=form, number=number)
    sent = Sent(form, access.log)
    if entry := sent.repeats():
        return RedirectResponse(f"{access.base}{then}?{Done(access.log, entry, before=True).query}", 303)
    try:
        sent.check_history()
        result = forms.read_result(form, access.campaign)
        Reported(result=result).check(access.campaign, access.author)
    except BadInput as error:
        return access.refuse(error, FORM, form=form, number=number)
    alike = access.campaign.likely_duplicates(result)

    def reported(sent: Sent) -> Reported:
        for player in result.players:
            sent.relies_on(partial(_side, player=player))
        if sent.now.likely_duplicates(result) != alike:
            raise sent.outdated(lambda campaign: campaign.likely_duplicates(result))
        return Reported(result=result)

    # The opponent may have reported it while this page was open, so the question is about the games that were shown.
    if form["action"] == "send" and form["rematch_of"] == ",".join(map(str, alike)):
        return access.submit(form, reported, then, FORM, number=number)
    aces = access.campaign.standings.aces
    bonuses = {
        one.player: ring_bonus(result.table, aces[one.player].kill_rings, one.rings) for one in (result.a, result.b)
    }
    return access.page("campaign/review.html", form=form, result=result, alike=alike, bonuses=bonuses)


def _side(campaign: Campaign, player: int) -> str:
    return forms.player_form(campaign, player)["side"]
