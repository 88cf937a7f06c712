"""A game's pages: the table, its dice, and its download."""

from datetime import datetime

from fastapi import APIRouter, Request, Response

from counterfire.engine import view as views
from counterfire.hosts.web.caller import is_host
from counterfire.hosts.web.games import luck, news, seating
from counterfire.hosts.web.games.remembering import remember
from counterfire.hosts.web.games.viewer import Viewer
from counterfire.hosts.web.services import Services
from counterfire.hosts.web.templating import attachment, templates

router = APIRouter(prefix="/games/{link}", include_in_schema=False)


@router.get("")
def table(link: str, request: Request, services: Services) -> Response:
    if not (game := services.games.find(link)).company.admits(link):
        return seating.invitation(request, services, game, link)
    viewer = Viewer(game, game.company.seats_of(link))
    page = _page(request, "table.html", viewer, link, is_host=is_host(request.scope), shared=services.sharing.on)
    return remember(request, page, link) if viewer.seats else page


@router.get("/dice")
def dice(link: str, request: Request, services: Services) -> Response:
    viewer = Viewer.of(services.games, link)
    seed = viewer.game.session.header.seed if viewer.game.over else None
    return _page(request, "games/dice.html", viewer, link, seed=seed, luck=luck.of_each_seat(viewer))


@router.get("/record")
def download(link: str, request: Request, services: Services) -> Response:
    """The record holds the seed, so while a game runs, a seat gets its own log instead."""
    viewer = Viewer.of(services.games, link)
    game = viewer.game
    name = f"{game.session.title.id}-{datetime.now():%Y-%m-%d-%H%M}"
    if game.over or (is_host(request.scope) and _is_the_hosts_own(viewer)):
        return attachment(game.session.record(), f"{name}.json", "application/json")
    log = [line.text for row in game.rows if not row.withdrawn for line in news.lines(viewer, row)]
    note = "This is your own log. The whole record holds secrets, and can be downloaded when the game is over."
    return attachment("\n".join([note, "", *log, ""]).encode(), f"{name}.txt", "text/plain")


def _is_the_hosts_own(viewer: Viewer) -> bool:
    """The host may carry off a game that nobody plays from afar, unless that would spoil it."""
    match = viewer.game.session.match
    if viewer.game.company.pace != "screen" or not viewer.seats:
        return False
    return len(match.rules.seats) == 1 or not views.keeps_secrets(match)


def _page(request: Request, template: str, viewer: Viewer, link: str, **more: object) -> Response:
    session = viewer.game.session
    context = {"game": viewer.game, "own": viewer.seats, "title": session.title, "briefing": session.briefing}
    return templates.TemplateResponse(request, template, context | {"link": link} | more)
