"""The organiser's list of players."""

from fastapi import APIRouter, Response

from counterfire.campaign.changes import Joined, Merged, Retired
from counterfire.hosts.web.campaign import forms
from counterfire.hosts.web.campaign.access import Organising
from counterfire.hosts.web.campaign.fields import Filled, built
from counterfire.hosts.web.campaign.sent import Sent

PAGE = "campaign/roster.html"

router = APIRouter(prefix="/roster")


@router.get("")
def roster(access: Organising) -> Response:
    return access.page(PAGE)


@router.post("")
def add(access: Organising, form: Filled) -> Response:
    return access.submit(form, lambda _: Joined(player=forms.read_player(form)), "/roster", PAGE)


@router.post("/merge")
def merge(access: Organising, form: Filled) -> Response:
    def merged(sent: Sent) -> Merged:
        double, kept = form.number("number", "The double", 1), form.number("into", "The one to keep", 1)
        for player in (double, kept):
            sent.relies_on_player(player)
        return Merged(number=double, into=kept, fills_blanks=True)

    return access.submit(form, merged, "/roster", PAGE)


@router.post("/{player}/retire")
def retire(access: Organising, player: int, form: Filled) -> Response:
    def retired(sent: Sent) -> Retired:
        sent.relies_on(lambda campaign: (player in campaign.players, player in campaign.retired))
        return built(Retired, number=player, retired=not form["back"])

    return access.submit(form, retired, "/roster", PAGE)
