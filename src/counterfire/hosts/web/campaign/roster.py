"""The organiser's list of players."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import RedirectResponse

from counterfire.campaign.changes import Joined, Merged, Retired
from counterfire.hosts.web.campaign import forms, tables
from counterfire.hosts.web.campaign.access import CampaignAccess, Making, Organising, Refused
from counterfire.hosts.web.campaign.fields import Fields, Filled, built
from counterfire.hosts.web.campaign.sent import Sent

PAGE = "campaign/roster.html"

router = APIRouter(prefix="/roster")


@router.get("")
def roster(access: Organising, asked: Annotated[tables.PlayersAsked, Query()]) -> Response:
    return access.page(PAGE, table=tables.aces(access.campaign, asked))


@router.post("")
def add(access: Organising, form: Filled) -> Response:
    return _submit(access, form, lambda _: Joined(player=forms.read_player(form)))


@router.post("/merge")
def merge(access: Organising, form: Filled) -> Response:
    def merged(sent: Sent) -> Merged:
        double, kept = form.number("number", "The double", 1), form.number("into", "The one to keep", 1)
        for player in (double, kept):
            sent.relies_on_player(player)
        return Merged(number=double, into=kept, fills_blanks=True)

    return _submit(access, form, merged)


@router.post("/{player}/retire")
def retire(access: Organising, player: int, form: Filled) -> Response:
    def retired(sent: Sent) -> Retired:
        sent.relies_on(lambda campaign: (player in campaign.players, player in campaign.retired))
        return built(Retired, number=player, retired=not form["back"])

    return _submit(access, form, retired)


def _submit(access: CampaignAccess, form: Fields, making: Making) -> Response:
    try:
        return RedirectResponse(f"{access.base}/roster?{access.record(form, making).query}", 303)
    except Refused as refused:
        return access.again(refused, PAGE, then="/roster", table=tables.aces(refused.sent.now, tables.PlayersAsked()))
