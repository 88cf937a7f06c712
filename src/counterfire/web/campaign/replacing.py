"""Replacing links."""

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from counterfire.store.links import Grant
from counterfire.web.campaign.remembering import remember
from counterfire.web.campaign.visit import Organising

router = APIRouter()


@router.post("/links/organiser")
def replace_own_link(visit: Organising) -> Response:
    secret = visit.using.links.issue(visit.grant, replacing=[visit.grant])
    response = RedirectResponse(f"/c/{secret}", 303)
    return remember(visit.request, response, visit.grant, secret) if visit.is_host else response


@router.post("/links/public")
def replace_public_link(visit: Organising) -> Response:
    visit.using.links.replace_public(visit.id)
    return RedirectResponse(visit.base, 303)


@router.post("/links/join")
def replace_join_link(visit: Organising) -> Response:
    visit.using.links.revoke(Grant(visit.id, "join"))
    return RedirectResponse(visit.base, 303)


@router.post("/roster/{player}/link")
def new_link(visit: Organising, player: int) -> Response:
    """It is shown this once. The player's old links stop working, those from before a merger too."""
    visit.campaign.player(player)
    doubles = [double for double, kept in visit.campaign.merged.items() if kept == player]
    old = [Grant(visit.id, "player", number) for number in (player, *doubles)]
    return visit.page("campaign/new_link.html", number=player, secret=visit.using.links.issue(old[0], replacing=old))
