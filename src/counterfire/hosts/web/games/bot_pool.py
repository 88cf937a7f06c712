"""Bots play in worker processes, so that their thinking never holds up a page."""

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from functools import partial
from multiprocessing import get_context
from threading import Lock, Timer
from typing import TypeVar

from fastapi import HTTPException

from counterfire.api import worker
from counterfire.engine import Json
from counterfire.hosts.web.overload import Line, Overloaded

NO_SUGGESTION = "The computer could not work out a suggestion. It may be short of memory. The game is unchanged."
SECONDS_APART = {"quick bot": 0.2, "suggestion": 0.5, "slow bot": 1, "long page": 2}
"""How often an overloaded server starts a job of each kind. House values."""
_PROCESSES = min(4, os.cpu_count() or 1)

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
            self._pool = ProcessPoolExecutor(_PROCESSES, get_context("spawn"), worker.start)
            return self._pool.submit(job)

    def stop(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)


class Backlog:
    """Jobs wait here and not in the workers' own queue, so that an overloaded server can hold them back."""

    def __init__(self, line: Line) -> None:
        self._line, self._threads = line, ThreadPoolExecutor(_PROCESSES)

    def add(self, work: Callable[[], T]) -> Future[T]:
        def in_turn() -> T:
            self._line.wait()
            return work()

        return self._threads.submit(in_turn)

    def stop(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)


class BotPool:
    """The service's bot runner. Slow jobs have workers of their own, and a suggestion passes the bots that wait."""

    at_once = _PROCESSES

    def __init__(self, overloaded: Overloaded) -> None:
        self._quick, self._slow = Workers(), Workers()
        self._backlogs = {kind: Backlog(Line(overloaded, seconds)) for kind, seconds in SECONDS_APART.items()}
        self._stopped = False

    def warm_up(self, slow: bool) -> None:
        # A worker takes a second or two to start, which can pass while the person plays.
        if not (workers := self._slow if slow else self._quick).started and not self._stopped:
            workers.submit(worker.warm_up)

    def run(self, job: Callable[[], T], slow: bool, done: Callable[[Callable[[], T]], None]) -> None:
        def finished(future: Future[T]) -> None:
            if not self._stopped:
                done(future.result)

        if not self._stopped:
            backlog = self._backlogs["slow bot" if slow else "quick bot"]
            backlog.add(partial(self._in_a_worker, job, slow)).add_done_callback(finished)

    def call_later(self, seconds: float, call: Callable[[], None]) -> None:
        timer = Timer(seconds, call)
        timer.daemon = True
        timer.start()

    async def work_out(self, job: Callable[[], Json]) -> Json:
        for _ in range(2):
            # Another game's job may have killed the worker, and the next try starts a new one.
            with suppress(BrokenProcessPool):
                return await asyncio.wrap_future(
                    self._backlogs["suggestion"].add(partial(self._in_a_worker, job, True))
                )
        raise HTTPException(503, NO_SUGGESTION)

    async def give_way(self) -> None:
        await asyncio.wrap_future(self._backlogs["long page"].add(lambda: None))

    def stop(self) -> None:
        self._stopped = True
        for backlog in self._backlogs.values():
            backlog.stop()
        self._quick.stop()
        self._slow.stop()

    def _in_a_worker(self, job: Callable[[], T], slow: bool) -> T:
        if self._stopped:
            raise CancelledError
        return (self._slow if slow else self._quick).submit(job).result()
