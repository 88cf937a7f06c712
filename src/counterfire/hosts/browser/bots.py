"""The service's bot runner. Bots think in a second web worker, so that they never hold up the board."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from fastapi import HTTPException

from counterfire.engine import Json
from counterfire.hosts.browser import jobs
from counterfire.hosts.browser.ports import Browser
from counterfire.hosts.browser.storage import Storage
from counterfire.service.errors import StorageError

_SECONDS_FOR_THE_BOARD = 1
"""Starting the worker keeps a core busy, so the board is drawn first."""

T = TypeVar("T")


class BotWorker:
    at_once = 1

    def __init__(self, browser: Browser, storage: Storage) -> None:
        self._browser, self._storage = browser, storage
        self._tasks: set[asyncio.Future[None]] = set()
        self._warm = self._stopped = False

    def warm_up(self, slow: bool) -> None:
        if not self._warm:
            self._warm = True
            self.call_later(_SECONDS_FOR_THE_BOARD, lambda: self.run(jobs.warm_up, slow, lambda _: None))

    def run(self, job: Callable[[], T], slow: bool, done: Callable[[Callable[[], T]], None]) -> None:
        thought = asyncio.ensure_future(self._browser.think(jobs.packed(job)))
        thought.add_done_callback(lambda _: self.call_later(0, lambda: done(lambda: jobs.result(thought.result()))))

    def call_later(self, seconds: float, call: Callable[[], None]) -> None:
        # The event loop holds a task only weakly.
        self._tasks.add(task := asyncio.ensure_future(self._call(seconds, call)))
        task.add_done_callback(self._tasks.discard)

    async def work_out(self, job: Callable[[], Json]) -> Json:
        async with self._storage.released():
            try:
                answer = await self._browser.think(jobs.packed(job))
            except OSError as error:
                raise HTTPException(503, f"{error} The game is unchanged.") from None
        result: Json = jobs.result(answer)
        return result

    async def give_way(self) -> None:
        """A browser serves one person, who has asked for the page."""

    def stop(self) -> None:
        self._stopped = True

    async def _call(self, seconds: float, call: Callable[[], None]) -> None:
        await asyncio.sleep(seconds)
        # The storage has told the player itself.
        with suppress(StorageError):
            async with self._storage.held():
                if not self._stopped:
                    call()
