"""Replacing links. A form replaces only the links that its page knew of, and sent again it gives the same new one."""

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from counterfire.engine import BadInput
from counterfire.hosts.sqlite.campaigns import Outdated
from counterfire.hosts.sqlite.link_secrets import derived, new_secret
from counterfire.hosts.sqlite.links import Grant
from counterfire.hosts.web.campaign.fields import Fields, Filled, digest
from counterfire.hosts.web.campaign.remembering import remember
from counterfire.hosts.web.campaign.sent import Sent
from counterfire.hosts.web.campaign.visit import Organising, find_visit, organising, visiting
from counterfire.hosts.web.services import Using

router = APIRouter()


@router.post("/links/organiser")
def replace_own_link(link: str, request: Request, using: Using, form: Filled) -> Response:
    """A double click loses the first answer, and the second comes by a link that no longer works."""
    secret = derived(link, f"organiser {_salt(form)}")
    if not (visit := find_visit(request, using, secret)):
        visit = organising(visiting(link, request, using))
        using.links.issue(visit.grant, [visit.grant], secret)
    response = RedirectResponse(f"/c/{secret}", 303)
    return remember(request, response, visit.grant, secret) if visit.is_host else response


@router.post("/links/public")
def replace_public_link(visit: Organising, form: Filled) -> Response:
    try:
        visit.using.links.replace_public(visit.id, form["links"])
    except Outdated as error:
        return visit.refuse(error)
    return RedirectResponse(visit.base, 303)


@router.post("/links/join")
def replace_join_link(visit: Organising, form: Filled) -> Response:
    try:
        visit.using.links.revoke(Grant(visit.id, "join"), form["links"])
    except Outdated as error:
        return visit.refuse(error)
    return RedirectResponse(visit.base, 303)


@router.post("/roster/{player}/link")
def replace_players_link(visit: Organising, player: int, form: Filled) -> Response:
    """The player's old links stop working, those from before a merger too."""
    doubles = [double for double, kept in visit.campaign.merged.items() if kept == player]
    old, salt = [Grant(visit.id, "player", number) for number in (player, *doubles)], _salt(form)
    try:
        sent = Sent(form, visit.log)
        sent.check_history()
        sent.relies_on_player(player)
        visit.campaign.player(player)
        visit.using.links.issue(old[0], old, derived(visit.link, f"{player} {salt}"), form["links"])
    except BadInput as error:
        return visit.refuse(error, then="/roster")
    return RedirectResponse(f"{visit.base}/roster/{player}/link?salt={salt}", 303)


@router.get("/roster/{player}/link")
def players_link(visit: Organising, player: int, salt: str = "") -> Response:
    """The link is not stored, but this page's address gives it again, so a reload changes nothing."""
    if not find_visit(visit.request, visit.using, secret := derived(visit.link, f"{player} {salt}")):
        raise HTTPException(404, "The link that this page showed has been replaced.")
    return visit.page("campaign/new_link.html", number=visit.campaign.now_called(player), secret=secret)


def _salt(form: Fields) -> str:
    return digest(form["key"] or new_secret())
