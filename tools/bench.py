"""Measures each game beside Catanatron and OpenSpiel, and fails on a missed target. See docs/programmers/speed.md.

Given the Python of release 814f2c0, it also measures random play, `regular` games and the server beside that release.
"""

import argparse
import gc
import subprocess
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
from tools import bench_beside
from tools.bench_beside import SCENARIOS
from tools.bench_subjects import Backgammon, Catanatron, Counterfire, Subject
from tools.tenfold import tenfold

AIRSTRIKE = "airstrike/breakthrough"
LEAST_SHARE_OF_CATANATRON = 1
REGULAR_GAMES_A_SECOND = 5
MOST_COST_OF_TENFOLD = 3
SLICE = 0.05
"""The CPU-seconds after which the next in line has its turn, so that a busy machine slows all alike."""

Work = Iterator[tuple[int, float]]
"""Yields how much it has done since it last yielded, and in how many CPU-seconds."""


@dataclass
class Meter:
    work: Work
    done: int = 0
    seconds: float = 0

    def run_until(self, seconds: float) -> None:
        while self.seconds < seconds:
            done, taken = next(self.work)
            self.done, self.seconds = self.done + done, self.seconds + taken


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
        game, luck, started = subject.start(seed), Random(seed), process_time()
        yield subject.play(game, luck), process_time() - started


def copying(subject: Subject) -> Work:
    games = [subject.start(seed) for seed in range(5)]
    for seed, game in enumerate(games):
        subject.play(game, Random(seed), subject.play(subject.copy(game), Random(seed)) // 2)
    while True:
        started = process_time()
        for game in games * 20:
            subject.copy(game)
        yield 100, process_time() - started


def regular_play(subject: Counterfire) -> Work:
    for seed in count():
        started = process_time()
        subject.play_regular(seed)
        yield 1, process_time() - started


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
    studies: dict[str, list[float]]
    """`regular` games a second in a study, in the release and in this checkout."""


def measure(names: list[str], seconds: float, release: str | None) -> Figures:
    ours = {name: Counterfire(catalogue.built_in(name)) for name in names}
    subjects: dict[str, Subject] = {**ours, "Catanatron": Catanatron(4), "Catanatron, 2 players": Catanatron(2)}
    subjects["OpenSpiel backgammon"] = Backgammon()
    playing = {name: random_play(each) for name, each in subjects.items()}
    if release:
        playing |= {f"released {name}": bench_beside.random_play(release, name) for name in names}
    return Figures(
        rates(playing, seconds, seconds / 2),
        rates({name: copying(each) for name, each in subjects.items()}, max(SLICE, seconds / 20), SLICE),
        rates({name: regular_play(each) for name, each in ours.items()}, seconds, seconds / 2),
        {name: memory(each) for name, each in subjects.items() if not isinstance(each, Backgammon)},
        tenfold_share(seconds) if AIRSTRIKE in ours else 0,
        {name: bench_beside.games_a_second([release, sys.executable], name) for name in names} if release else {},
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


def table_beside(figures: Figures) -> Table:
    shown = Table("Beside the release", "release", "now", "now ÷ release", "target", box=None)
    for name in figures.studies:
        old, new = (figures.decisions[key] / figures.decisions["Catanatron"] for key in (f"released {name}", name))
        shares = f"{old:.2f}", f"{new:.2f}", f"{new / old:.2f}"
        shown.add_row(f"random play, × Catanatron: {name}", *shares, f"{LEAST_SHARE_OF_CATANATRON} × Catanatron")
    for name, (old, new) in figures.studies.items():
        speeds = f"{old:.1f}", f"{new:.1f}", f"{new / old:.2f}"
        shown.add_row(f"regular games a second: {name}", *speeds, f"{bench_beside.LEAST_GAIN} × the release")
    return shown


def targets(figures: Figures) -> Iterator[tuple[bool, str]]:
    decisions, copies = figures.decisions, figures.copies
    for name in figures.regular:
        share, least = decisions[name] / decisions["Catanatron"], LEAST_SHARE_OF_CATANATRON
        yield share >= least, f"{name}: {share:.2f} × Catanatron's decisions a second, at least {least}"
    for name, (old, new) in figures.studies.items():
        gain = bench_beside.LEAST_GAIN
        yield new >= gain * old, f"{name}: {new / old:.2f} × the release's regular games a second, at least {gain}"
    if AIRSTRIKE in figures.regular:
        cost = copies["Catanatron"] / copies[AIRSTRIKE]
        yield cost <= 1, f"{AIRSTRIKE}: a copy costs {cost:.2f} × Catanatron's, at most 1"
        games, least = figures.regular[AIRSTRIKE], REGULAR_GAMES_A_SECOND
        yield games >= least, f"{AIRSTRIKE}: {games:.1f} regular games a second, at least {least}"
        cost, most = decisions[AIRSTRIKE] / decisions["Catanatron"] / figures.tenfold_share, MOST_COST_OF_TENFOLD
        yield cost <= most, f"{AIRSTRIKE}: ten times as large, a decision costs {cost:.2f} × as much, at most {most}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", nargs="?", help="the release's Python, of the same version and build as this one")
    parser.add_argument("--seconds", type=float, default=6, help="CPU-seconds for each rate (default 6)")
    parser.add_argument("--only", choices=list(SCENARIOS), help="one scenario")
    given = parser.parse_args()
    if not 2 * SLICE <= given.seconds <= 600:
        parser.error(f"--seconds is from {2 * SLICE} to 600")
    if given.python:
        bench_beside.prepare(given.python)
    figures = measure([given.only] if given.only else list(SCENARIOS), given.seconds, given.python)
    Console(width=120).print(table(figures), *(["", table_beside(figures)] if given.python else []))
    verdicts = list(targets(figures))
    if given.python and not given.only:
        print("\nThe server's CPU for a move, beside the release", flush=True)
        server = subprocess.run([sys.executable, "-m", "tools.bench_server", given.python], check=False)
        verdicts.append((not server.returncode, "the server's CPU for a move, at most half of the release's"))
    print("", *(f"{'met   ' if met else 'MISSED'} {text}" for met, text in verdicts), sep="\n")
    return int(not all(met for met, _ in verdicts))


if __name__ == "__main__":
    sys.exit(main())
