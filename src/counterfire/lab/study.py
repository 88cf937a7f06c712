"""Running a study. Games are counted in the order of their numbers, so the workers have no say in the result."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager, suppress

from counterfire.engine import BadInput
from counterfire.lab.journal import Journal
from counterfire.lab.playing import Played
from counterfire.lab.tally import Findings
from counterfire.lab.workers import WorkerPool

_PATIENCE = 0.2
"""Seconds between looks at whether to stop."""


def run(
    findings: Findings,
    journal: Journal | None,
    hire: AbstractContextManager[WorkerPool],
    stopped: Callable[[], bool] = lambda: False,
) -> Iterator[Played]:
    """Play the games that the findings lack. Each is yielded once it is in them, and in the journal."""
    if findings.complete:
        return
    if changed := findings.plan.outdated:
        raise BadInput(f"{changed}, so it takes no more games.")
    keep = journal.appender() if journal else lambda game: None
    in_hand = deque[Future[Played]]()
    with hire as worker_pool:
        while not findings.complete and not stopped():
            ahead = min(findings.plan.total, findings.played + worker_pool.room())
            numbers = range(findings.played + len(in_hand), ahead)
            in_hand.extend(worker_pool.submit(findings.plan.spec(number)) for number in numbers)
            with suppress(TimeoutError):
                game = in_hand[0].result(_PATIENCE)
                in_hand.popleft()
                keep(game)
                findings.add(game)
                yield game
