"""The pages of an invitation, and the host's remedy for a lost link."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import AfterValidator

from counterfire.files.names import tidy
from counterfire.hosts.sqlite import ended_links
from counterfire.hosts.web import caller, qr_codes
from counterfire.hosts.web.club.membership import IfMember, member_of
from counterfire.hosts.web.filled import Text
from counterfire.hosts.web.games import remembering
from counterfire.hosts.web.services import Services
from counterfire.hosts.web.templating import templates
from counterfire.service import invitations
from counterfire.service.errors import NoSuchGame
from counterfire.service.link_secrets import hashed, new_secret
from counterfire.service.stored_game import StoredGame

router = APIRouter(include_in_schema=False)

PlayerName = Annotated[str, Form(max_length=40), AfterValidator(tidy)]


def to_game(link: str) -> Response:
    return RedirectResponse(f"/games/{link}", 303)


def invitation(request: Request, services: Services, game: StoredGame, link: str) -> Response:
    """Opening an invitation changes nothing, since chat programs fetch every link that they are sent."""
    seat, member = invitations.invited_seat(game, link), member_of(request)
    if member and member.seats_in(game.seating):
        return to_game(member.link_to(game.id))
    for own in remembering.links(request):
        if seat in game.seating.seats_of(own):
            return to_game(own)
    context = {"game": game, "seat": seat, "link": link, "once": new_secret(), "briefing": game.session.briefing}
    context |= {"title": game.session.title, "member": member}
    return templates.TemplateResponse(request, "games/invitation.html", context)


@router.post("/games/{link}/join")
def join(
    link: str,
    once: Annotated[str, Form(min_length=16)],
    request: Request,
    member: IfMember,
    services: Services,
    name: PlayerName = "",
) -> Response:
    own = services.club.join(member, link, once, name, caller.is_host(request.scope))
    return to_game(own) if member else remembering.remember(request, to_game(own), own)


@router.get("/games/{link}/code")
def qr_code(link: str, request: Request, services: Services) -> Response:
    seating = services.games.find(link).seating
    if not (seating.admits(link) or seating.invites(link)):
        raise NoSuchGame
    return qr_codes.picture(f"{caller.origin(request, services.sharing)}/games/{link}")


@router.get("/hosting/games/{game_id}")
def seats(game_id: str, request: Request, services: Services) -> Response:
    context = {"game": services.store.get(game_id), "origin": caller.origin(request, services.sharing)}
    return templates.TemplateResponse(request, "games/seats.html", context)


@router.post("/hosting/games/{game_id}")
def invite_again(game_id: str, seat: Text, services: Services) -> Response:
    change = invitations.invite_again(services.store.get(game_id), seat)
    ended_links.add(services.folder, [hashed(change.before.seating.places[seat].invitation)])
    services.games.commit(change)
    return RedirectResponse(f"/hosting/games/{game_id}", 303)
