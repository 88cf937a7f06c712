"""Joining a campaign, and finding the way back into one."""

import re
from datetime import UTC, datetime, timedelta

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from counterfire.campaign.changes import Joined
from counterfire.campaign.linking import soloist
from counterfire.engine import BadInput
from counterfire.hosts.sqlite.links import Grant
from counterfire.hosts.web.campaign import forms
from counterfire.hosts.web.campaign.access import Visiting
from counterfire.hosts.web.campaign.fields import Filled
from counterfire.hosts.web.campaign.remembering import remembered
from counterfire.hosts.web.campaign.showing import render
from counterfire.hosts.web.services import Services

_RETRY = timedelta(minutes=5)
"""How long the same join form gets a link again, as a double tap or bad Wi-Fi can lose the first answer."""

router = APIRouter(prefix="/c")


@router.get("/")
def welcome(request: Request, services: Services, back: str = "") -> Response:
    """What another device sees in place of the lobby. A battle that is over leads `back` to its campaign."""
    mine = remembered(request, services)
    for access in sorted((known for known in mine if known.id == back), key=lambda known: known.is_organiser):
        player = access.is_organiser and soloist(access.campaign)
        return RedirectResponse(access.base + (f"/players/{player}" if player else ""), 303)
    return render(request, "campaign/welcome.html", mine=mine)


@router.post("/")
def open_pasted_link(form: Filled) -> Response:
    """Only its secret is used, as the laptop's address may have changed."""
    if not (found := re.search(r"(?:/c/|^)([\w-]{12,40})(?:[/?#]|$)", form["link"], re.ASCII)):
        raise BadInput("That does not look like a campaign's link. It has /c/ in it, and then a jumble of letters.")
    return RedirectResponse(f"/c/{found[1]}", 303)


@router.post("/{link}/join")
def join(access: Visiting, form: Filled) -> Response:
    if access.grant.role != "join":
        raise HTTPException(403, "Joining needs the campaign's join link.")
    try:
        player = forms.read_player(form)
        log, done, _ = access.record(form, lambda _: Joined(player=player), "newcomer")
        number = log.campaign.named(player.name)
        if not number or datetime.now(UTC) - log.entries[done - 1].when > _RETRY:
            raise BadInput("This form has been sent before. The organiser can give you a new link.")
    except BadInput as error:
        return access.page("campaign/join.html", 422, form=form, error=error)
    secret = access.services.links.issue(Grant(access.id, "player", number))
    return RedirectResponse(f"/c/{secret}?done={done}", 303)
