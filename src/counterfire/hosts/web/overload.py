"""People's moves come first. While the server cannot keep up with them, all its other work waits in line."""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from threading import Lock

Overloaded = Callable[[], bool]

# These are house values.
MOST_OF_A_CORE = 0.7
MOST_SECONDS_LATE = 0.02
PEOPLE_STAY_SECONDS = 5
_TICK_SECONDS = 0.1
_WEIGHT_OF_A_TICK = 0.1
"""So the load is that of about the last second."""


class Load:
    """The server plays every move on one core. It is overloaded when that is nearly full, or others take it away."""

    def __init__(self) -> None:
        self._share = self._late = 0.0
        self._since_a_person = math.inf

    def overloaded(self) -> bool:
        strained = self._share > MOST_OF_A_CORE or self._late > MOST_SECONDS_LATE
        return strained and self._since_a_person < PEOPLE_STAY_SECONDS

    def note_a_person(self, *_: object) -> None:
        self._since_a_person = 0

    def note_a_tick(self, seconds: float, cpu_seconds: float) -> None:
        self._share += _WEIGHT_OF_A_TICK * (cpu_seconds / seconds - self._share)
        # One long pause, as when a laptop sleeps, counts only as one late tick.
        self._late += _WEIGHT_OF_A_TICK * (min(seconds - _TICK_SECONDS, _TICK_SECONDS) - self._late)
        self._since_a_person += seconds

    @asynccontextmanager
    async def measured(self) -> AsyncIterator[None]:
        measuring = asyncio.create_task(self._keep_measuring())
        yield
        measuring.cancel()

    async def _keep_measuring(self) -> None:
        """On the event loop, where a tick is as late as a move would be."""
        while True:
            began, cpu = time.monotonic(), time.process_time()
            await asyncio.sleep(_TICK_SECONDS)
            self.note_a_tick(time.monotonic() - began, time.process_time() - cpu)


class Line:
    """One kind of work. In an overloaded server its jobs start one at a time, so many seconds apart."""

    def __init__(self, overloaded: Overloaded, seconds: float) -> None:
        self._overloaded, self._ticks = overloaded, round(seconds / _TICK_SECONDS)
        self._front = Lock()

    def wait(self) -> None:
        with self._front:
            for _ in range(self._ticks):
                if not self._overloaded():
                    return
                pause()


def pause() -> None:
    time.sleep(_TICK_SECONDS)
