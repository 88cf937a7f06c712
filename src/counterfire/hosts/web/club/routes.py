"""A member's pages: joining, signing in on another device, and their challenges and games."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import RedirectResponse

from counterfire.engine import BadInput
from counterfire.hosts.web import caller, qr_codes
from counterfire.hosts.web.club import membership
from counterfire.hosts.web.club.membership import IfMember, TheMember
from counterfire.hosts.web.filled import Text
from counterfire.hosts.web.games.invitations import PlayerName
from counterfire.hosts.web.services import Services
from counterfire.hosts.web.templating import templates
from counterfire.service.club import limits
from counterfire.service.link_secrets import new_secret

router = APIRouter(prefix="/club", include_in_schema=False)
templates.env.globals["member_limits"] = limits


@router.get("/join/{link}")
def welcome(link: str, request: Request, member: IfMember, services: Services) -> Response:
    """Opening a link changes nothing, since chat programs fetch every link that they are sent."""
    if member:
        return RedirectResponse("/", 303)
    services.club.roster.check_members_link(link)
    return _welcome(request, link)


@router.post("/join/{link}")
def join(
    link: str, once: Annotated[str, Form(min_length=16)], request: Request, services: Services, name: PlayerName = ""
) -> Response:
    try:
        own = services.club.roster.join(link, once, name)
    except BadInput as error:
        return _welcome(request, link, 422, refusal=str(error), name=name)
    return membership.sign_in(request, RedirectResponse("/club/me?new", 303), own)


@router.get("/in/{link}")
def offer_to_sign_in(link: str, request: Request, member: IfMember, services: Services) -> Response:
    if (owner := services.club.roster.owner_of(link)) == member:
        return RedirectResponse("/", 303)
    return templates.TemplateResponse(request, "club/sign_in.html", {"owner": owner, "link": link})


@router.post("/in")
def sign_in(link: Text, request: Request, services: Services) -> Response:
    """Only the end of a pasted link counts, as its front may be an address that the club no longer has."""
    secret = link.strip().rstrip("/").rpartition("/")[2]
    services.club.roster.owner_of(secret)
    return membership.sign_in(request, RedirectResponse("/", 303), secret)


@router.get("/me")
def own_page(request: Request, member: TheMember, services: Services) -> Response:
    club = services.club
    context = {"member": member, "link": _own_address(request, services), "games": club.store.games_of(member.id)}
    context |= {"files": len(club.content(member).names()), "minutes": club.bot_time.minutes_used(member.id)}
    return templates.TemplateResponse(request, "club/me.html", context)


@router.get("/me/code")
def own_code(request: Request, _: TheMember, services: Services) -> Response:
    return qr_codes.picture(_own_address(request, services))


@router.post("/me/link")
def renew(request: Request, member: TheMember, services: Services) -> Response:
    return membership.sign_in(request, RedirectResponse("/club/me?renewed", 303), services.club.roster.renew(member.id))


@router.post("/me/out")
def sign_out(request: Request) -> Response:
    return membership.sign_out(request, RedirectResponse("/", 303))


@router.post("/games/{game_id}/withdraw")
def withdraw(game_id: str, member: IfMember, services: Services) -> Response:
    services.club.withdraw(member, game_id)
    return RedirectResponse("/#challenges", 303)


@router.post("/games/{game_id}/delete")
def delete(game_id: str, member: TheMember, services: Services) -> Response:
    services.club.delete(member, game_id)
    return RedirectResponse("/#saved", 303)


def _welcome(request: Request, link: str, status: int = 200, **more: str) -> Response:
    context = {"link": link, "once": new_secret(), "is_host": caller.is_host(request.scope)}
    return templates.TemplateResponse(request, "club/join.html", context | more, status)


def _own_address(request: Request, services: Services) -> str:
    return f"{caller.origin(request, services.sharing)}/club/in/{membership.own_link(request)}"
