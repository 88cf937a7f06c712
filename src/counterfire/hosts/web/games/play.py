"""The routes by which the table's page looks at a game and acts in it."""

from functools import partial

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool

from counterfire.hosts.web import caller
from counterfire.hosts.web.games import sockets
from counterfire.hosts.web.games.order_route import OrderRoute
from counterfire.hosts.web.services import Services
from counterfire.hosts.web.templating import json_answer
from counterfire.service import screens, seat_actions, updates
from counterfire.service.club.bot_time import payer_for, timed
from counterfire.service.debrief import debrief
from counterfire.service.seat_actions import Answer, Order, Remark, StandIn
from counterfire.service.viewer import Turn, Viewer

router = APIRouter(prefix="/api/games/{link}")
busiest = APIRouter(prefix=router.prefix, route_class=OrderRoute)
"""These work on the event loop. In threads they would spend half their time handing over the interpreter."""


@busiest.post("/orders")
async def give_order(link: str, order: Order, services: Services) -> Response:
    """The order is on disk before the answer is sent. The answer is what has changed since the order's revision."""
    viewer = await _viewer(link, order, services)
    await services.store.save_unblocked(change := seat_actions.give_order(viewer, order))
    return json_answer(updates.since(viewer.game, viewer.at(services.games.announce(change))))


@busiest.post("/preview")
async def preview(link: str, order: Order, services: Services) -> Response:
    viewer = await _viewer(link, order, services)
    return json_answer(updates.drafted(viewer, seat_actions.preview(viewer, order)))


@router.get("")
def position(link: str, services: Services) -> Response:
    return json_answer(services.games.look(link))


@router.get("/table")
def table(link: str, request: Request, services: Services) -> Response:
    """What never changes."""
    return json_answer(updates.table(services.games.viewer(link), caller.origin(request, services.sharing)))


@router.get("/frames/{order}")
def frame(link: str, order: int, services: Services) -> Response:
    return json_answer(screens.frame(services.games.viewer(link), order))


@router.get("/debrief")
def ending(link: str, services: Services) -> Response:
    return json_answer(debrief(services.games.viewer(link)))


@router.post("/suggestion")
async def suggest(link: str, turn: Turn, request: Request, services: Services) -> Response:
    viewer = await run_in_threadpool(services.games.viewer, link, turn.revision)
    job, payer, bot_time = seat_actions.suggestion_job(viewer, turn), "", services.club.bot_time
    if not (asking := caller.caller_of(request.scope)).is_host:
        services.limits.suggestions.spend(asking.address)
        await run_in_threadpool(bot_time.check, payer := payer_for(viewer.game.seating, turn.seat))
    done = await services.bot_pool.work_out(partial(timed, job))
    await run_in_threadpool(bot_time.spend, payer, done["seconds"])
    return json_answer(done["result"])


@router.post("/undo")
def undo(link: str, turn: Turn, services: Services) -> Response:
    return json_answer(services.games.act(link, turn, seat_actions.undo))


@router.post("/chat", status_code=204)
def say(link: str, remark: Remark, services: Services) -> None:
    viewer = services.games.viewer(link)
    services.limits.messages.spend(link)
    services.games.say(viewer, remark.seat, remark.text)


@router.post("/resignation")
def resign(link: str, turn: Turn, services: Services) -> Response:
    return json_answer(services.games.act(link, turn, seat_actions.resign))


@router.post("/take-back")
def ask_to_take_back(link: str, turn: Turn, services: Services) -> Response:
    count_message = partial(services.limits.messages.spend, link)
    return json_answer(services.games.act(link, turn, seat_actions.ask_to_take_back, count_message))


@router.post("/take-back/answer")
def answer(link: str, given: Answer, services: Services) -> Response:
    return json_answer(services.games.act(link, given, seat_actions.answer))


@router.post("/stand-in")
def stand_in(link: str, change: StandIn, services: Services) -> Response:
    return json_answer(
        services.games.act(link, change, seat_actions.stand_in, partial(services.limits.messages.spend, link))
    )


router.add_api_websocket_route("/live", sockets.listen)


async def _viewer(link: str, turn: Turn, services: Services) -> Viewer:
    find = partial(services.games.viewer, link, turn.revision)
    return find() if services.store.in_memory(link, turn.revision) else await run_in_threadpool(find)
