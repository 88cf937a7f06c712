"""Replacing links. A form replaces only the links that its page knew of, and sent again it gives the same new one."""

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from counterfire.engine import BadInput
from counterfire.hosts.sqlite.campaigns import Outdated
from counterfire.hosts.sqlite.links import Grant
from counterfire.hosts.web.campaign.access import Organising, find_access, organising, visiting
from counterfire.hosts.web.campaign.fields import Fields, Filled, digest
from counterfire.hosts.web.campaign.remembering import remember
from counterfire.hosts.web.campaign.sent import Sent
from counterfire.hosts.web.services import Services
from counterfire.service.link_secrets import derived, new_secret

router = APIRouter()


@router.post("/links/organiser")
def replace_own_link(link: str, request: Request, services: Services, form: Filled) -> Response:
    """A double click loses the first answer, and the second comes by a link that no longer works."""
    secret = derived(link, f"organiser {_salt(form)}")
    if not (access := find_access(request, services, secret)):
        access = organising(visiting(link, request, services))
        services.links.issue(access.grant, [access.grant], secret)
    response = RedirectResponse(f"/c/{secret}", 303)
    return remember(request, response, access.grant, secret) if access.is_host else response


@router.post("/links/public")
def replace_public_link(access: Organising, form: Filled) -> Response:
    try:
        access.services.links.replace_public(access.id, form["links"])
    except Outdated as error:
        return access.refuse(error, then="")
    return RedirectResponse(access.base, 303)


@router.post("/links/join")
def replace_join_link(access: Organising, form: Filled) -> Response:
    try:
        access.services.links.revoke(Grant(access.id, "join"), form["links"])
    except Outdated as error:
        return access.refuse(error, then="")
    return RedirectResponse(access.base, 303)


@router.post("/roster/{player}/link")
def replace_players_link(access: Organising, player: int, form: Filled) -> Response:
    """The player's old links stop working, those from before a merger too."""
    doubles = [double for double, kept in access.campaign.merged.items() if kept == player]
    old, salt = [Grant(access.id, "player", number) for number in (player, *doubles)], _salt(form)
    try:
        sent = Sent(form, access.log)
        sent.check_history()
        sent.relies_on_player(player)
        access.campaign.player(player)
        access.services.links.issue(old[0], old, derived(access.link, f"{player} {salt}"), form["links"])
    except BadInput as error:
        return access.refuse(error, then="/roster")
    return RedirectResponse(f"{access.base}/roster/{player}/link?salt={salt}", 303)


@router.get("/roster/{player}/link")
def players_link(access: Organising, player: int, salt: str = "") -> Response:
    """The link is not stored, but this page's address gives it again, so a reload changes nothing."""
    if not find_access(access.request, access.services, secret := derived(access.link, f"{player} {salt}")):
        raise HTTPException(404, "The link that this page showed has been replaced.")
    return access.page("campaign/new_link.html", number=access.campaign.now_called(player), secret=secret)


def _salt(form: Fields) -> str:
    return digest(form["key"] or new_secret())
