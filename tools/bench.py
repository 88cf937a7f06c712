"""Measures each game beside Catanatron and OpenSpiel, and fails on a missed target. See docs/programmers/speed.md."""

import argparse
import gc
import sys
import tracemalloc
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from random import Random
from time import process_time

from rich.console import Console
from rich.table import Table

from counterfire.api import catalogue
from tools.bench_subjects import Backgammon, Catanatron, Counterfire, Subject
from tools.tenfold import tenfold

AIRSTRIKE = "airstrike/breakthrough"
SHARE_OF_CATANATRON = {
    AIRSTRIKE: 0.3,
    "air-assault/allied-vip": 0.25,
    "air-power/village": 0.25,
    "tank-aces/scrapyard-500": 0.17,
}
"""Nobody waits for random play, so these only catch a large slip. `bench_beside` guards the bots' pace."""
REGULAR_GAMES_A_SECOND = 5
MOST_COST_OF_TENFOLD = 3
SLICE = 0.05
"""The CPU-seconds after which the next in line has its turn, so that a busy machine slows all alike."""

Work = Iterator[int]
"""Yields how much it did since it last yielded. Work that yields 0 was preparation, and is not timed."""


@dataclass
class Meter:
    work: Work
    done: int = 0
    seconds: float = 0

    def run_until(self, seconds: float) -> None:
        while self.seconds < seconds:
            started = process_time()
            if done := next(self.work):
                self.done, self.seconds = self.done + done, self.seconds + process_time() - started


def rates(works: dict[str, Work], seconds: float, warm_up: float) -> dict[str, float]:
    """How much each does in a CPU-second."""
    for length in (warm_up, seconds):
        meters = {name: Meter(work) for name, work in works.items()}
        for turn in range(1, round(length / SLICE) + 1):
            for meter in meters.values():
                meter.run_until(turn * SLICE)
    return {name: meter.done / meter.seconds for name, meter in meters.items()}


def random_play(subject: Subject) -> Work:
    for seed in count():
        game, luck = subject.start(seed), Random(seed)
        yield 0
        yield subject.play(game, luck)


def copying(subject: Subject) -> Work:
    games = [subject.start(seed) for seed in range(5)]
    for seed, game in enumerate(games):
        subject.play(game, Random(seed), subject.play(subject.copy(game), Random(seed)) // 2)
    yield 0
    while True:
        for game in games * 20:
            subject.copy(game)
        yield 100


def regular_play(subject: Counterfire) -> Work:
    for seed in count():
        subject.play_regular(seed)
        yield 1


def kilobytes(make: Callable[[], object]) -> float:
    """What the thing keeps allocated. It is made once beforehand, so that caches are left out."""
    make()
    tracemalloc.start()
    kept = make()
    gc.collect()
    size = tracemalloc.get_traced_memory()[0]
    del kept
    gc.collect()
    size -= tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return size / 1000


def memory(subject: Subject) -> tuple[float, float]:
    """A finished game with its history, and one more copy of it."""

    def finished() -> object:
        subject.play(game := subject.start(0), Random(0))
        return game

    game = finished()
    return kilobytes(finished), kilobytes(lambda: subject.copy(game))


@dataclass
class Figures:
    decisions: dict[str, float]
    copies: dict[str, float]
    regular: dict[str, float]
    memory: dict[str, tuple[float, float]]
    tenfold_share: float


def measure(names: list[str], seconds: float) -> Figures:
    ours = {name: Counterfire(catalogue.built_in(name)) for name in names}
    subjects: dict[str, Subject] = {**ours, "Catanatron": Catanatron(4), "Catanatron, 2 players": Catanatron(2)}
    subjects["OpenSpiel backgammon"] = Backgammon()
    return Figures(
        rates({name: random_play(each) for name, each in subjects.items()}, seconds, seconds / 2),
        rates({name: copying(each) for name, each in subjects.items()}, max(SLICE, seconds / 20), SLICE),
        rates({name: regular_play(each) for name, each in ours.items()}, seconds, seconds / 2),
        {name: memory(each) for name, each in subjects.items() if not isinstance(each, Backgammon)},
        tenfold_share(seconds) if AIRSTRIKE in ours else 0,
    )


def tenfold_share(seconds: float) -> float:
    """Its share of Catanatron's rate. It runs last, as it would push the ordinary map out of the caches."""
    large = Counterfire(tenfold(catalogue.built_in(AIRSTRIKE)))
    # One of its games takes a second, so a short sample would be mostly luck.
    found = rates({"large": random_play(large), "rival": random_play(Catanatron(4))}, 4 * seconds, seconds / 2)
    return found["large"] / found["rival"]


def table(figures: Figures) -> Table:
    shown = Table("", "decisions/s", "× Catanatron", "copy, μs", "regular games/s", "game, kB", "copy, kB", box=None)
    for name, copies in figures.copies.items():
        decisions, regular = figures.decisions[name], figures.regular.get(name)
        speed = f"{decisions:,.0f}", f"{decisions / figures.decisions['Catanatron']:.2f}", f"{1e6 / copies:.1f}"
        sizes = (f"{size:,.1f}" for size in figures.memory.get(name, ()))
        shown.add_row(name, *speed, f"{regular:.1f}" if regular else "", *sizes)
    return shown


def targets(figures: Figures) -> Iterator[tuple[bool, str]]:
    decisions, copies = figures.decisions, figures.copies
    for name in figures.regular:
        share, least = decisions[name] / decisions["Catanatron"], SHARE_OF_CATANATRON[name]
        yield share >= least, f"{name}: {share:.2f} × Catanatron's decisions a second, at least {least}"
    if AIRSTRIKE in figures.regular:
        cost = copies["Catanatron"] / copies[AIRSTRIKE]
        yield cost <= 1, f"{AIRSTRIKE}: a copy costs {cost:.2f} × Catanatron's, at most 1"
        games, least = figures.regular[AIRSTRIKE], REGULAR_GAMES_A_SECOND
        yield games >= least, f"{AIRSTRIKE}: {games:.1f} regular games a second, at least {least}"
        cost, most = decisions[AIRSTRIKE] / decisions["Catanatron"] / figures.tenfold_share, MOST_COST_OF_TENFOLD
        yield cost <= most, f"{AIRSTRIKE}: ten times as large, a decision costs {cost:.2f} × as much, at most {most}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=6, help="CPU-seconds for each rate (default 6)")
    parser.add_argument("--only", choices=list(SHARE_OF_CATANATRON), help="one scenario")
    given = parser.parse_args()
    if not 2 * SLICE <= given.seconds <= 600:
        parser.error(f"--seconds is from {2 * SLICE} to 600")
    figures = measure([given.only] if given.only else list(SHARE_OF_CATANATRON), given.seconds)
    Console(width=120).print(table(figures))
    verdicts = list(targets(figures))
    print("", *(f"{'met   ' if met else 'MISSED'} {text}" for met, text in verdicts), sep="\n")
    return int(not all(met for met, _ in verdicts))


if __name__ == "__main__":
    sys.exit(main())
