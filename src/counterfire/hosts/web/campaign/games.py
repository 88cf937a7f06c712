"""Reporting and correcting games."""

from contextlib import suppress
from datetime import date
from functools import partial

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from counterfire.campaign.changes import Corrected, Reported
from counterfire.campaign.dice import roll_off
from counterfire.campaign.results import ring_bonus
from counterfire.campaign.state import Campaign
from counterfire.engine import BadInput
from counterfire.hosts.web.campaign import forms
from counterfire.hosts.web.campaign.access import Acting, CampaignAccess, Done, Organising
from counterfire.hosts.web.campaign.disputes import has_seen_any_dispute
from counterfire.hosts.web.campaign.fields import Fields, Filled, built
from counterfire.hosts.web.campaign.sent import Sent
from counterfire.hosts.web.campaign.showing import die

FORM = "campaign/result_form.html"

router = APIRouter()


@router.get("/players/{player}/report")
def report_form(access: Acting, player: int, against: str = "") -> Response:
    """If the two have a table tonight, the form starts from that."""
    number = access.campaign.now_called(player)
    paired = forms.table_form(access.campaign, number, against)
    form = Fields(forms.blank_result_form(access.campaign) | {"player_b": against} | paired)
    return access.page(FORM, form=form, number=number)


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


@router.get("/games/{game}/correct")
def correction_form(access: Organising, game: int) -> Response:
    access.campaign.result(game)
    return access.page(FORM, form=forms.result_form(access.campaign, game), game=game)


@router.post("/games/{game}/correct")
def correct(access: Organising, game: int, form: Filled) -> Response:
    def corrected(sent: Sent) -> Corrected:
        sent.relies_on(lambda campaign: game in campaign.results)
        edited = sent.edits(lambda campaign: forms.result_form(campaign, game), whole=True)
        has_seen_any_dispute(sent, game)
        return built(Corrected, game=game, result=forms.read_correction(edited, sent.now, game), reason=form["ruling"])

    form = _with_date_meant(form)
    if form["action"] == "edit":
        return access.page(FORM, form=form, game=game)
    if form["date"] != forms.result_form(access.campaign, game)["date"] and _lies_ahead(form):
        return _question_date(access, form)
    return access.submit(form, corrected, f"/games/{game}", FORM, game=game)


def _with_date_meant(form: Fields) -> Fields:
    return Fields(form, date=form["date_meant"]) if form["date_meant"] and form["action"] != "edit" else form


def _lies_ahead(form: Fields) -> bool:
    """Whether the form has a date in the future, about which nobody has been asked."""
    with suppress(BadInput):
        return not form["date_meant"] and (form.day("date", "The date") or date.min) > date.today()
    return False


def _question_date(access: CampaignAccess, form: Fields) -> Response:
    return access.page("campaign/date_question.html", form=form, day=form.day("date", "The date"), today=date.today())


def _report(access: CampaignAccess, form: Fields, then: str, number: int | None = None) -> Response:
    """Nothing is recorded until its experience has been shown, and any likely duplicate asked about."""
    form = _with_date_meant(form)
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
    if _lies_ahead(form):
        return _question_date(access, form)
    alike = access.campaign.likely_duplicates(result)

    def reported(sent: Sent) -> Reported:
        for player in result.players:
            sent.relies_on(partial(_side, player=player))
        if sent.now.likely_duplicates(result) != alike:
            raise sent.outdated(lambda campaign: campaign.likely_duplicates(result))
        return Reported(result=result, reporter=access.me)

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
