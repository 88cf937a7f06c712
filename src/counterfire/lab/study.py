"""Running a study. Games are counted in numbered order, so the result never depends on which worker is quicker."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager, suppress

from counterfire.engine import BadInput
from counterfire.lab.journal import Journal
from counterfire.lab.playing import Played
from counterfire.lab.tally import Findings
from counterfire.lab.workers import WorkerPool

_POLL_SECONDS = 0.2
"""How often to check whether the study has been stopped."""


def run(
    findings: Findings,
    journal: Journal | None,
    workers: AbstractContextManager[WorkerPool],
    stopped: Callable[[], bool] = lambda: False,
) -> Iterator[Played]:
    """Play the study's remaining games. Each is yielded once it has been added to the findings and the journal."""
    if findings.complete:
        return
    if changed := findings.plan.outdated:
        raise BadInput(f"{changed}, so it takes no more games.")
    keep = journal.appender() if journal else lambda game: None
    queued = deque[Future[Played]]()
    with workers as pool:
        while not findings.complete and not stopped():
            ahead = min(findings.plan.total, findings.played + pool.room())
            numbers = range(findings.played + len(queued), ahead)
            queued.extend(pool.submit(findings.plan.spec(number)) for number in numbers)
            with suppress(TimeoutError):
                game = queued[0].result(_POLL_SECONDS)
                queued.popleft()
                keep(game)
                findings.add(game)
                yield game
