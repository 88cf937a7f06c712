"""The routes by which the table's page looks at a game and gives orders."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Request, Response, WebSocket, WebSocketDisconnect
from pydantic import Field
from pydantic_core import to_json
from starlette.concurrency import run_in_threadpool

from counterfire.engine import BadInput
from counterfire.files.schema import Label
from counterfire.hosts.sqlite.database import StorageError
from counterfire.hosts.sqlite.stored_game import StoredGame
from counterfire.hosts.web import caller
from counterfire.hosts.web.games import news, screens
from counterfire.hosts.web.games.live import GONE, Page
from counterfire.hosts.web.games.viewer import Turn, Viewer
from counterfire.hosts.web.services import Services

MAX_CHOICES = 500
API = "/api/games/{link}"

router = APIRouter(prefix=API)


class Order(Turn):
    choices: Annotated[list[Label], Field(min_length=1, max_length=MAX_CHOICES)]


@router.post("/orders")
async def give_order(link: str, order: Order, services: Services) -> Response:
    """The order is on disk before the answer is sent. The answer is what has changed since the order's revision."""
    # Orders in threads would spend half their time handing the interpreter to each other.
    games, find = services.games, partial(Viewer.playing, services.games, link, order)
    viewer = find() if games.at_hand(link, order.revision) else await run_in_threadpool(find)
    return told(
        viewer, await games.advance_unblocked(viewer.game, viewer.game.session.after(order.seat, order.choices))
    )


@router.post("/preview")
def preview(link: str, order: Order, services: Services) -> Response:
    session = Viewer.playing(services.games, link, order).game.session
    return _json(to_json(screens.draft(session, order.seat, order.choices)))


@router.get("")
def position(link: str, services: Services) -> Response:
    viewer = Viewer.of(services.games, link)
    services.bots.wake(viewer.game)
    return _json(news.whole(viewer))


@router.get("/table")
def table(link: str, request: Request, services: Services) -> Response:
    """What never changes."""
    viewer = Viewer.of(services.games, link)
    game, session = viewer.game, viewer.game.session
    fixed = {"board": session.title.board(session.match.state), "seats": session.briefing.seats}
    links = {"watch": game.company.watch, "origin": caller.origin(request, services.sharing)}
    return _json(to_json(fixed | links | {"pace": game.company.pace, "own": viewer.seats}))


@router.get("/frames/{order}")
def frame(link: str, order: int, services: Services) -> Response:
    return _json(to_json(screens.frame(Viewer.of(services.games, link), order)))


@router.post("/suggestion")
async def suggest(link: str, turn: Turn, request: Request, services: Services) -> Response:
    game = (await run_in_threadpool(Viewer.playing, services.games, link, turn)).game
    if not (asking := caller.caller_of(request.scope)).is_host:
        services.limits.suggestions.spend(asking.address)
    return _json(to_json(await services.bots.suggest(game, turn.seat)))


@router.post("/undo")
def undo(link: str, turn: Turn, services: Services) -> Response:
    viewer = Viewer.playing(services.games, link, turn)
    return told(viewer, services.games.advance(viewer.game, viewer.game.session.undone(turn.seat)))


@router.websocket("/live")
async def live(link: str, socket: WebSocket, services: Services) -> None:
    """The page only listens. Orders come as requests, so that each gets its own answer."""
    await socket.accept()
    try:
        viewer = await run_in_threadpool(Viewer.of, services.games, link)
    except (BadInput, StorageError) as error:
        return await _turn_away(socket, isinstance(error, BadInput))
    page = Page(link, viewer.seats, viewer.game.revision, asyncio.get_running_loop())
    sending = asyncio.create_task(_send(socket, page))
    try:
        await run_in_threadpool(services.live.join, viewer.game.id, page)
        await socket.receive()
    except (BadInput, StorageError):
        await _turn_away(socket, False)
    finally:
        sending.cancel()
        services.live.leave(viewer.game.id, page)


def told(viewer: Viewer, later: StoredGame) -> Response:
    return _json(news.since(viewer.game, viewer.at(later)))


async def _send(socket: WebSocket, page: Page) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):
        while (message := await page.outbox.get()) is not GONE:
            await socket.send_text(message.decode())
        await _turn_away(socket, True)


async def _turn_away(socket: WebSocket, for_good: bool) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):
        if for_good:
            await socket.send_text(GONE.decode())
        await socket.close()


def _json(data: bytes) -> Response:
    return Response(data, media_type="application/json")
