"""The routes of play by link: giving a player their link, and opening a friend's."""

from threading import Lock
from typing import Annotated

from fastapi import APIRouter, Form, Query, Request, Response, UploadFile

from counterfire.engine import BadInput
from counterfire.hosts.web.filled import Text
from counterfire.hosts.web.games import remembering
from counterfire.hosts.web.games.invitations import PlayerName, to_game
from counterfire.hosts.web.services import Services
from counterfire.hosts.web.templating import attachment, json_answer, templates
from counterfire.service.by_link import inviting, link_text, receiving, sending
from counterfire.service.by_link.exchange import Address
from counterfire.service.starting import BY_LINK

router = APIRouter(include_in_schema=False)
templates.env.globals |= {"BY_LINK": BY_LINK, "can_be_played_by_link": inviting.can_be_played}

_ONE_AT_A_TIME = Lock()
"""A double click on Join must find the game that the first click made."""

Lobby = Annotated[Address, Query()]
"""Only the page knows the address by which its player comes here."""


@router.get("/api/games/{link}/turn-link")
def turn_link(link: str, lobby: Lobby, services: Services) -> Response:
    return json_answer(sending.outgoing(services.games.viewer(link), lobby))


@router.get("/games/{link}/turn-file")
def turn_file(link: str, lobby: Lobby, services: Services) -> Response:
    name, text = sending.as_file(services.games.viewer(link), lobby)
    return attachment(text.encode(), name, "text/plain")


@router.post("/links/upload")
def open_link(
    request: Request,
    services: Services,
    text: Text = "",
    file: UploadFile | None = None,
    table: Text = "",
    agreed: Annotated[bool, Form()] = False,
    name: PlayerName = "",
) -> Response:
    """`table` is the link of the game at whose table it was pasted."""
    expected = services.games.viewer(table).game if table else None
    try:
        if file and file.filename:
            text = link_text.decoded(file.file.read(link_text.MAX_BYTES + 1))
        with _ONE_AT_A_TIME:
            arrival = receiving.check(services.games, text, expected)
            own = receiving.accept(services.games, arrival, name) if agreed or not arrival.question else ""
    except BadInput as error:
        game = error.game if isinstance(error, receiving.NotOpened) else expected
        return templates.TemplateResponse(request, "links/not_opened.html", {"reason": str(error), "game": game}, 422)
    if not own:
        context = {"arrival": arrival, "text": link_text.write(arrival.link), "briefing": arrival.session.briefing}
        return templates.TemplateResponse(request, "links/arrival.html", context)
    return remembering.remember(request, to_game(own), own)
