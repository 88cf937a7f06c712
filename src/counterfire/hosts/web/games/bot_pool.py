"""Bots play in worker processes, so that their thinking never holds up a page."""

import asyncio
import logging
import os
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from functools import partial
from multiprocessing import get_context
from threading import Lock, RLock, Timer
from typing import TypeVar

from fastapi import HTTPException

from counterfire.api import worker
from counterfire.engine import BadInput, Json
from counterfire.hosts.sqlite.database import StorageError
from counterfire.hosts.sqlite.games import Games, NoSuchGame, Stale
from counterfire.hosts.sqlite.stored_game import StoredGame
from counterfire.hosts.web.suggestion import suggestion

log = logging.getLogger("counterfire")

MOST_TRIES = 3
QUICK_LEVELS = {"regular", "random"}
STALLED = "The computer could not make its move. Start Counterfire again; the game is saved."
NO_SUGGESTION = "The computer could not work out a suggestion. It may be short of memory. The game is unchanged."
_SECONDS_BETWEEN_WRITES = 5

T = TypeVar("T")


class Workers:
    """Processes that start when they are first needed, and again if one dies."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._lock = Lock()

    @property
    def started(self) -> bool:
        return self._pool is not None

    def submit(self, job: Callable[[], T]) -> Future[T]:
        with self._lock:
            if self._pool:
                with suppress(BrokenProcessPool):
                    return self._pool.submit(job)
            # "spawn" is the one way to start a process that every platform has.
            self._pool = ProcessPoolExecutor(min(4, os.cpu_count() or 1), get_context("spawn"), worker.start)
            return self._pool.submit(job)

    def stop(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)


class BotPool:
    """Bots that search have workers of their own, and each job is a short one, so that games take turns."""

    def __init__(self, games: Games, tell: Callable[[str, Json], None]) -> None:
        self._games, self._tell = games, tell
        self._quick, self._slow = Workers(), Workers()
        self._lock = RLock()
        self._thinking: set[str] = set()
        self._failures: dict[str, int] = {}
        self._stopped = False

    def resume_all(self) -> None:
        for game_id in self._games.waiting_for_bots():
            self._wake_latest(game_id)

    def changed(self, _: StoredGame | None, game: StoredGame) -> None:
        self.wake(game)

    def wake(self, game: StoredGame) -> None:
        """Set the game's bots to work, if one of them is asked and they are not at work already."""
        if not (bots := game.bots) or game.over or self._stopped:
            return
        workers = self._quick if QUICK_LEVELS.issuperset(bots.values()) else self._slow
        if not game.waits_for_bot:
            # A worker takes a second or two to start, which can pass while the person plays.
            if not workers.started:
                workers.submit(worker.warm_up)
            return
        if self._failures.get(game.id, 0) >= MOST_TRIES:
            self._tell(game.id, {"trouble": STALLED})
            return
        with self._lock:
            if game.id in self._thinking:
                return
            planned = workers.submit(partial(worker.plan, game.session.header, game.rows, bots))
            self._thinking.add(game.id)
        planned.add_done_callback(partial(self._submit, game))

    async def suggest(self, game: StoredGame, seat: str) -> Json:
        job = partial(worker.consider, suggestion, game.session.header, game.rows, seat)
        for _ in range(2):
            # Another game's job may have killed the worker, and the next try starts a new one.
            with suppress(BrokenProcessPool):
                return await asyncio.wrap_future(self._slow.submit(job))
        raise HTTPException(503, NO_SUGGESTION)

    def stop(self) -> None:
        self._stopped = True
        self._quick.stop()
        self._slow.stop()

    def _submit(self, game: StoredGame, planned: Future[list[tuple[str, list[str]]]]) -> None:
        """A bot's orders are checked and stored like anyone's."""
        if self._stopped:
            return
        pause = 0
        try:
            later = game.session
            for seat, choices in planned.result():
                later = later.after(seat, choices)
            self._games.advance(game, later)
            self._failures.pop(game.id, None)
        except (Stale, NoSuchGame):
            pass
        except StorageError as error:
            self._tell(game.id, {"trouble": str(error)})
            pause = _SECONDS_BETWEEN_WRITES
        except Exception as error:
            self._failures[game.id] = self._failures.get(game.id, 0) + 1
            log.error("A bot could not play: %r", error)
        with self._lock:
            self._thinking.discard(game.id)
        # Not in this thread: it is the pool's own, and a broken pool cannot be replaced from within.
        again = Timer(pause, self._wake_latest, [game.id])
        again.daemon = True
        again.start()

    def _wake_latest(self, game_id: str) -> None:
        # A game that cannot be opened says why when its player comes to it.
        with suppress(BadInput, StorageError):
            self.wake(self._games.get(game_id))
