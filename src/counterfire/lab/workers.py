"""Who plays a study's games: this process, a pool of processes, or a Dask cluster."""

import os
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from multiprocessing import get_context
from typing import NamedTuple, TypeVar

from counterfire.api import worker
from counterfire.engine import BadInput
from counterfire.engine.errors import quoted
from counterfire.lab.plan import GameSpec
from counterfire.lab.playing import Played, play

T = TypeVar("T")

MOST_WORKERS = 61
"""Windows allows no more."""
_QUEUED = 4
"""Games queued for each worker, so that none is idle while the study waits for one long game."""


class WorkerPool(NamedTuple):
    submit: Callable[[GameSpec], Future[Played]]
    room: Callable[[], int]
    """How many games may be queued or running at once."""


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MOST_WORKERS)


@contextmanager
def alone() -> Iterator[WorkerPool]:
    def submit(spec: GameSpec) -> Future[Played]:
        done = Future[Played]()
        done.set_result(play(spec))
        return done

    yield WorkerPool(submit, lambda: 1)


@contextmanager
def pool(workers: int) -> Iterator[WorkerPool]:
    # "spawn" is the one way to start a process that every platform has.
    executor = ProcessPoolExecutor(workers, get_context("spawn"), _start_at_low_priority)
    try:
        yield WorkerPool(lambda spec: executor.submit(play, spec), lambda: _QUEUED * workers)
    except BrokenProcessPool:
        raise BadInput("a worker process was lost; the games so far are kept") from None
    finally:
        # A game between slow bots may have minutes to go. Before Python 3.14 there is no public way to end it.
        processes = list(executor._processes.values())
        executor.shutdown(wait=False, cancel_futures=True)
        for process in processes:
            process.terminate()


@contextmanager
def cluster(address: str) -> Iterator[WorkerPool]:
    """The scheduler gives a lost worker's games to the others. A client only calls out: it listens on no port."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise BadInput("--scheduler needs Dask: install counterfire[cluster]") from None
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise BadInput(f"no Dask scheduler answers at {quoted(address)}: {error}") from None
    with client:
        # Dask's own futures abandon a result in transit if a wait for it times out. These do not.
        executor = client.get_executor(pure=False)
        try:
            yield WorkerPool(
                lambda spec: executor.submit(play, spec),
                lambda: _QUEUED * max(1, sum(client.nthreads().values())),
            )
        except (KilledWorker, CancelledError, OSError) as error:
            raise BadInput(f"the cluster failed, and the games so far are kept: {error}") from None


def in_a_worker(job: Callable[[], T]) -> T:
    """Run one job in a worker process and wait for it. It has a bot's priority, as a person is waiting."""
    with ProcessPoolExecutor(1, get_context("spawn"), worker.start) as executor:
        return executor.submit(job).result()


def _start_at_low_priority() -> None:
    """Start a worker at low priority, so that a study never holds up a game or a page."""
    worker.start()
    if sys.platform != "win32":
        os.nice(10)
