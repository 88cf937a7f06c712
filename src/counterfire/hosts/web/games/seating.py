"""Taking a seat by its invitation, and the host's remedy for a lost link."""

from typing import Annotated

import segno
from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import AfterValidator

from counterfire.engine import BadInput
from counterfire.files.names import tidy
from counterfire.hosts.sqlite import ended_links
from counterfire.hosts.sqlite.company import PERSON
from counterfire.hosts.sqlite.games import NoSuchGame, Stale
from counterfire.hosts.sqlite.link_secrets import derived, hashed, new_secret
from counterfire.hosts.sqlite.stored_game import StoredGame
from counterfire.hosts.web import caller
from counterfire.hosts.web.games import remembering
from counterfire.hosts.web.services import Services
from counterfire.hosts.web.templating import templates

router = APIRouter(include_in_schema=False)

PlayerName = Annotated[str, Form(max_length=40), AfterValidator(tidy)]


def invitation(request: Request, services: Services, game: StoredGame, link: str) -> Response:
    """Opening an invitation changes nothing, since chat programs fetch every link that they are sent."""
    if not (seat := game.company.invites(link)):
        raise NoSuchGame
    for own in remembering.links(request):
        if seat in game.company.seats_of(own):
            return RedirectResponse(f"/games/{own}", 303)
    context = {"game": game, "seat": seat, "link": link, "once": new_secret(), "briefing": game.session.briefing}
    return templates.TemplateResponse(request, "games/invitation.html", context | {"title": game.session.title})


@router.post("/games/{link}/join")
def join(
    link: str, once: Annotated[str, Form(min_length=16)], request: Request, services: Services, name: PlayerName = ""
) -> Response:
    """The seat's link comes from the form's own secret, so a form that is sent twice gets the same one."""
    game, own = services.games.find(link), derived(link, once)
    if not (seat := game.company.invites(link)):
        raise NoSuchGame
    if game.company.places[seat].open:
        seated = game.company.with_place(seat, link=hashed(own), name=name, player=PERSON)
        try:
            services.games.reseat(
                game, seated, f"{name or 'A player'} takes the seat of {game.session.seat_name(seat)}."
            )
        except Stale:
            return join(link, once, request, services, name)
    elif seat not in game.company.seats_of(own):
        raise BadInput(f"{game.name_of(seat)} has taken this seat. If that was you, the host can invite you again.")
    return remembering.remember(request, RedirectResponse(f"/games/{own}", 303), own)


@router.get("/games/{link}/code")
def qr_code(link: str, request: Request, services: Services) -> Response:
    company = services.games.find(link).company
    if not (company.admits(link) or company.invites(link)):
        raise NoSuchGame
    code = segno.make(f"{caller.origin(request, services.sharing)}/games/{link}", error="m")
    drawing = code.svg_inline(omitsize=True, light="#fff", border=3)
    return Response(drawing.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"'), media_type="image/svg+xml")


@router.get("/hosting/games/{game_id}")
def seats(game_id: str, request: Request, services: Services) -> Response:
    context = {"game": services.games.get(game_id), "origin": caller.origin(request, services.sharing)}
    return templates.TemplateResponse(request, "games/seats.html", context)


@router.post("/hosting/games/{game_id}")
def invite_again(game_id: str, seat: Annotated[str, Form()], services: Services) -> Response:
    game = services.games.get(game_id)
    game.session.check_seat(seat)
    if not game.company.places[seat].invitation:
        raise BadInput("That seat has no link of its own.")
    ended_links.add(services.folder, [hashed(game.company.places[seat].invitation)])
    note = f"The host has made a new invitation for {game.session.seat_name(seat)}. Its old link no longer works."
    services.games.reseat(game, game.company.with_place(seat, link="", invitation=new_secret(), lost=True), note)
    return RedirectResponse(f"/hosting/games/{game_id}", 303)
