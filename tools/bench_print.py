"""Times Airstrike's PDF beside release 814f2c0, and fails unless it is five times as fast.

Give it the Python of that release's environment: `python -m tools.bench_print ../other/.venv/bin/python`.
"""

import argparse
import subprocess
import sys
from statistics import median

from tools.bench_beside import keep_to_one_core

LEAST_GAIN = 5
RUNS = 5

_THEN = """
from counterfire import catalogue
from counterfire.api.sitting import Sitting as GameSession
def make(title, state):
    return title.print_and_play(state, "a4")
"""
_NOW = """
from counterfire.api import catalogue
from counterfire.api.session import GameSession
def make(title, state):
    from counterfire.gamebase.printing.pages import lay_out
    from counterfire.gamebase.printing.pdf import pdf
    from counterfire.gamebase.printing.sections import printout_of
    return pdf(lay_out(printout_of(title, state), "a4"))
"""
_TIMED = """
import dataclasses, re, sys, time
scenario, times = catalogue.find_scenario("airstrike/breakthrough"), int(sys.argv[1])
map_ = dict(scenario.content["map"])
rows = ["".join(line.split()) for line in map_["terrain"].strip().splitlines()]
map_["terrain"] = "\\n".join(row * times for row in rows * times)
shifts = [100 * len(rows[0]) * across + len(rows) * down for down in range(times) for across in range(times)]
for kind in ("roads", "streams", "ridges", "beaches", "ramps"):
    lines = map_.get(kind, ())
    map_[kind] = [re.sub("[0-9]{4}", lambda at: f"{int(at[0]) + by:04d}", line) for by in shifts for line in lines]
session = GameSession.start(dataclasses.replace(scenario, content=scenario.content | {"map": map_}), seed=0)
before = time.process_time()
assert make(session.title, session.match.state).startswith(b"%PDF")
print(len(rows) * len(rows[0]) * times**2, time.process_time() - before)
"""


def cpu_seconds(python: str, preamble: str, times: int) -> tuple[int, float]:
    """The hexes and the time, in a new process, on Breakthrough's map laid so many times across and down."""
    command = [python, "-P", "-c", preamble + _TIMED, str(times)]
    hexes, seconds = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.split()
    return int(hexes), float(seconds)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", help="the release's Python")
    given, missed = parser.parse_args(), False
    keep_to_one_core()
    for times in (1, 2):
        runs = [
            (cpu_seconds(given.python, _THEN, times), cpu_seconds(sys.executable, _NOW, times)) for _ in range(RUNS)
        ]
        theirs, ours = (median(run[side][1] for run in runs) for side in (0, 1))
        missed |= theirs < LEAST_GAIN * ours
        print(f"{runs[0][1][0]} hexes: {ours:.2f} s against {theirs:.2f} s, which is {theirs / ours:.1f} × as fast")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
