"""Times `regular` games beside another release, and fails unless they are one and a half times as fast.

Give it the Python of that release's environment: `python -m tools.bench_beside ../other/.venv/bin/python`.
"""

import argparse
import os
import subprocess
import sys
from collections.abc import Iterator

SCENARIOS = {
    "airstrike/breakthrough": 80,
    "air-assault/allied-vip": 500,
    "air-power/village": 120,
    "tank-aces/scrapyard-500": 80,
}
"""With the games in a study, which takes about a quarter of a minute."""
LEAST_GAIN = 1.5

_RANDOM_PLAY = """
import random, sys, time, counterfire
for seed, _ in enumerate(sys.stdin):
    game, pick, made = counterfire.new_game(sys.argv[1], seed), random.Random(seed).choice, 0
    started = time.process_time()
    while not game.over:
        game.play(pick(game.choices()))
        made += 1
    print(made, time.process_time() - started, flush=True)
"""


def prepare(python: str) -> None:
    """Refuse a Python without Counterfire, warn of one that is unlike this, and keep both releases on one core."""
    try:
        asked = [python, "-P", "-c", "import sys, counterfire; print(sys.version)"]
        version = subprocess.check_output(asked, text=True, stderr=subprocess.DEVNULL).strip()
    except (OSError, subprocess.CalledProcessError):
        sys.exit(f"{python} is not a Python that has Counterfire")
    if version != sys.version.strip():
        print(f"The figures also compare two interpreters: {version} and {sys.version}", file=sys.stderr)
    keep_to_one_core()


def keep_to_one_core() -> None:
    """Two cores of a virtual machine can differ by half, so both releases take turns on one."""
    if sys.platform == "linux":
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})


def random_play(python: str, scenario: str) -> Iterator[tuple[int, float]]:
    """The decisions and the CPU-seconds of one random game after another. Each is played when it is asked for."""
    command = [python, "-P", "-c", _RANDOM_PLAY, scenario]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as player:
        assert player.stdin
        assert player.stdout
        while True:
            print(file=player.stdin, flush=True)
            if not (line := player.stdout.readline()):
                sys.exit(f"{python} could not play {scenario}")
            made, seconds = line.split()
            yield int(made), float(seconds)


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


def games_a_second(pythons: list[str], scenario: str, seed: int = 1) -> list[float]:
    """A study of one game is taken off each, which leaves out starting up."""
    games = SCENARIOS[scenario]
    whole, start = (cpu_seconds(pythons, scenario, count, seed) for count in (games + 1, 1))
    return [games / (long - short) for long, short in zip(whole, start, strict=True)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", help="the other release's Python")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", choices=list(SCENARIOS), help="one scenario")
    given, missed = parser.parse_args(), False
    prepare(given.python)
    for scenario in [given.only] if given.only else SCENARIOS:
        theirs, ours = games_a_second([given.python, sys.executable], scenario, given.seed)
        missed |= ours < LEAST_GAIN * theirs
        print(f"{scenario}: {ours:.1f} games a second against {theirs:.1f}, which is {ours / theirs:.2f} ×", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
