"""Bots play in worker processes, so that their thinking never holds up a page."""

import logging
import os
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from functools import partial
from multiprocessing import get_context
from threading import RLock

from counterfire.api import worker
from counterfire.engine import BadInput
from counterfire.store.games import Games, NoSuchGame, Stale, StoredGame

log = logging.getLogger("counterfire")

MOST_TRIES = 3


class BotPool:
    def __init__(self, games: Games) -> None:
        self._games = games
        self._lock = RLock()
        self._pool = _new_pool()
        self._warm = False
        self._thinking: set[str] = set()
        self._failures: dict[str, int] = {}

    def resume_all(self) -> None:
        for listing in self._games.listings():
            if not listing.over:
                # A game that cannot be opened says why when its player comes to it.
                with suppress(BadInput):
                    self.wake(self._games.get(listing.id))

    def wake(self, game: StoredGame) -> None:
        """Set the game's bots to work, if one of them is asked and they are not at work already."""
        if game.bots and not self._warm:
            # A worker takes a second or two to start, which can pass while the person plays.
            self._warm = True
            self._pool.submit(worker.warm_up)
        if not game.waits_for_bot or self.gave_up(game):
            return
        with self._lock:
            if game.id in self._thinking:
                return
            job = partial(worker.plan, game.sitting.record(), game.bots)
            try:
                planned = self._pool.submit(job)
            except BrokenProcessPool:
                self._pool = _new_pool()
                planned = self._pool.submit(job)
            self._thinking.add(game.id)
        planned.add_done_callback(lambda done: self._submit(game, done))

    def gave_up(self, game: StoredGame) -> bool:
        return self._failures.get(game.id, 0) >= MOST_TRIES

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    def _submit(self, game: StoredGame, planned: Future[list[tuple[str, list[str]]]]) -> None:
        """A bot's orders are checked and stored like anyone's."""
        try:
            later = game.sitting
            for seat, choices in [] if planned.cancelled() else planned.result():
                later = later.after(seat, choices)
            if later is not game.sitting:
                self._games.advance(game, later)
            self._failures.pop(game.id, None)
        except (Stale, NoSuchGame):
            pass
        except Exception as error:
            self._failures[game.id] = self._failures.get(game.id, 0) + 1
            log.error("A bot could not play: %r", error)
        finally:
            with self._lock:
                self._thinking.discard(game.id)


def _new_pool() -> ProcessPoolExecutor:
    # "spawn" is the one way to start a process that every platform has.
    return ProcessPoolExecutor(min(4, os.cpu_count() or 1), get_context("spawn"), worker.start)
