"""Times `regular` games beside another release, and fails if they are over a tenth slower.

Give it the Python of that release's environment: `python -m tools.bench_beside ../other/.venv/bin/python`.
"""

import argparse
import os
import subprocess
import sys

SCENARIOS = {
    "airstrike/breakthrough": 20,
    "air-assault/allied-vip": 120,
    "air-power/village": 40,
    "tank-aces/scrapyard-500": 20,
}
"""With the games in a round, which take a few seconds."""
LEAST_SHARE = 0.9


def cpu_seconds(python: str, scenario: str, games: int, seed: int) -> float:
    """Of a whole study, through the command that every release has."""
    flags = ("--games", str(games), "--seed", str(seed), "--workers", "1", "--json")
    before = os.times()
    subprocess.run([python, "-P", "-m", "counterfire", "simulate", scenario, *flags], check=True, capture_output=True)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def games_a_second(pythons: list[str], scenario: str, rounds: int) -> list[float]:
    """They take turns at the same seeds. A study of one game is taken off each, which leaves out starting up."""
    games, seconds = SCENARIOS[scenario], dict.fromkeys(pythons, 0.0)
    for seed in range(1, rounds + 1):
        for python in pythons if seed % 2 else reversed(pythons):
            seconds[python] += cpu_seconds(python, scenario, games + 1, seed) - cpu_seconds(python, scenario, 1, seed)
    return [games * rounds / seconds[python] for python in pythons]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", help="the other release's Python")
    parser.add_argument("--rounds", type=int, default=4)
    given, missed = parser.parse_args(), False
    for scenario in SCENARIOS:
        theirs, ours = games_a_second([given.python, sys.executable], scenario, given.rounds)
        missed |= ours < LEAST_SHARE * theirs
        print(f"{scenario}: {ours:.1f} games a second against {theirs:.1f}, which is {ours / theirs:.2f} ×", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
