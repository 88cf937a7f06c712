"""Carrying the service's messages to open pages, over web sockets."""

import asyncio
import logging
from contextlib import suppress
from itertools import count
from threading import Event, get_ident

from fastapi import WebSocket, WebSocketDisconnect
from starlette.concurrency import run_in_threadpool

from counterfire.engine import BadInput
from counterfire.hosts.web.services import Services
from counterfire.service.errors import StorageError
from counterfire.service.live import CHECK_SECONDS, CHECKS_A_HEARTBEAT, GONE, Live, Page

_MOST_UNSENT = 100

log = logging.getLogger("counterfire")


async def listen(link: str, socket: WebSocket, services: Services) -> None:
    """The page only listens. Orders come as requests, so that each gets its own answer."""
    await socket.accept()
    try:
        viewer = await run_in_threadpool(services.games.viewer, link)
    except (BadInput, StorageError) as error:
        return await _turn_away(socket, isinstance(error, BadInput))
    loop, thread, outbox = asyncio.get_running_loop(), get_ident(), asyncio.Queue[bytes]()

    def tell(message: bytes) -> None:
        # Any thread may call this. A page that has missed something sees so at the next message, and fetches the whole.
        if outbox.qsize() < _MOST_UNSENT:
            with suppress(RuntimeError):
                # Waking the loop from its own thread would cost two calls to the system.
                (loop.call_soon if get_ident() == thread else loop.call_soon_threadsafe)(outbox.put_nowait, message)

    page, sending = Page(link, viewer.seats, viewer.game.revision, tell), asyncio.create_task(_send(socket, outbox))
    try:
        await run_in_threadpool(services.games.open_page, viewer.game, page)
        await socket.receive()
    except (BadInput, StorageError):
        await _turn_away(socket, False)
    finally:
        sending.cancel()
        services.games.live.leave(viewer.game.id, page)


def keep_checking(live: Live, stopped: Event) -> None:
    for number in count(1):
        if stopped.wait(CHECK_SECONDS):
            return
        try:
            live.check(heartbeat=number % CHECKS_A_HEARTBEAT == 0)
        except (StorageError, BadInput) as error:
            log.error("Open games could not be checked: %s", error)


async def _send(socket: WebSocket, outbox: asyncio.Queue[bytes]) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):
        while (message := await outbox.get()) is not GONE:
            await socket.send_text(message.decode())
        await _turn_away(socket, True)


async def _turn_away(socket: WebSocket, for_good: bool) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):
        if for_good:
            await socket.send_text(GONE.decode())
        await socket.close()
