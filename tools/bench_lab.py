"""Whether two workers are 1.7 times as fast as one, and whether a study's memory grows with its games.

The first needs two idle cores.
"""

import resource
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from counterfire.api import catalogue
from counterfire.lab import study, workers
from counterfire.lab.journal import Journal
from counterfire.lab.plan import Plan, make_plan
from counterfire.lab.tally import Findings

LEAST_SPEED_UP = 1.7
MOST_GROWTH = 1.1


def seconds(plan: Plan, count: int) -> float:
    """As `simulate --workers` plays it, with the start of the workers and the journal."""
    with TemporaryDirectory() as folder:
        journal, began = Journal(Path(folder) / "study.jsonl"), time.perf_counter()
        journal.begin(plan)
        for _ in study.run(Findings(plan), journal, workers.pool(count) if count > 1 else workers.alone()):
            pass
        return time.perf_counter() - began


def megabytes(plan: Plan) -> list[float]:
    """This process's peak memory after each fifth of the games, all played here. Bounded caches fill at first."""
    findings, held = Findings(plan), []
    for _ in study.run(findings, None, workers.alone()):
        if findings.played % (plan.total // 5) == 0:
            held.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))
    return held


def bench(scenario: str = "airstrike/first-strike", games: int = 300, memory_games: int = 1000) -> None:
    found, missed = catalogue.find_scenario(scenario), []
    if games:
        two, one = (seconds(make_plan(found, games), count) for count in (2, 1))
        print(f"{games} games of {scenario}: {one:.1f} s on one worker, {two:.1f} s on two; {one / two:.2f} times")
        missed += ["two workers are too slow"] * (one / two < LEAST_SPEED_UP)
    if memory_games:
        held = megabytes(make_plan(found, memory_games))
        print(f"Peak MB after each {memory_games // 5} games: {', '.join(f'{each:.1f}' for each in held)}")
        missed += ["memory grows"] * (held[-1] > MOST_GROWTH * held[2])
    sys.exit("; ".join(missed) or None)


if __name__ == "__main__":
    typer.run(bench)
