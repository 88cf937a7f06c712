"""Times `regular` games beside another release, and fails if they are over a tenth slower.

Give it the Python of that release's environment: `python -m tools.bench_beside ../other/.venv/bin/python`.
"""

import argparse
import os
import subprocess
import sys

SCENARIOS = {
    "airstrike/breakthrough": 80,
    "air-assault/allied-vip": 500,
    "air-power/village": 120,
    "tank-aces/scrapyard-500": 80,
}
"""With the games in a study, which takes about a quarter of a minute."""
LEAST_SHARE = 0.9


def cpu_seconds(pythons: list[str], scenario: str, games: int, seed: int) -> list[float]:
    """Of one study in each release. They run at the same time, so that a busy machine slows both alike."""
    flags = ("--games", str(games), "--seed", str(seed), "--workers", "1", "--json")
    commands = ([python, "-P", "-m", "counterfire", "simulate", scenario, *flags] for python in pythons)
    seconds = []
    for study in [subprocess.Popen(command, stdout=subprocess.DEVNULL) for command in commands]:
        before = os.times().children_user
        if study.wait():
            sys.exit(f"{study.args!r} failed")
        seconds.append(os.times().children_user - before)
    return seconds


def games_a_second(pythons: list[str], scenario: str, seed: int) -> list[float]:
    """A study of one game is taken off each, which leaves out starting up."""
    games = SCENARIOS[scenario]
    whole, start = (cpu_seconds(pythons, scenario, count, seed) for count in (games + 1, 1))
    return [games / (long - short) for long, short in zip(whole, start, strict=True)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", help="the other release's Python")
    parser.add_argument("--seed", type=int, default=1)
    given, missed = parser.parse_args(), False
    if sys.platform == "linux":
        # Two cores of a virtual machine can differ by half, so both releases take turns on one.
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    for scenario in SCENARIOS:
        theirs, ours = games_a_second([given.python, sys.executable], scenario, given.seed)
        missed |= ours < LEAST_SHARE * theirs
        print(f"{scenario}: {ours:.1f} games a second against {theirs:.1f}, which is {ours / theirs:.2f} ×", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
