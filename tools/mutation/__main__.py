"""Breaks the rules at random, one change at a time, and counts the changes that the tests catch."""

import argparse
import sys
from collections import Counter
from itertools import groupby

from tools.mutation.sample import sample
from tools.mutation.suite import PINNED, Suite


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.mutation", description=__doc__)
    parser.add_argument("--seed", type=int, required=True, help="a seed that has been studied is no longer a fair test")
    parser.add_argument("--size", type=int, default=200)
    parser.add_argument("--game", nargs="+", help="try only the sample's changes to these packages, such as air_power")
    given, counts = parser.parse_args(), Counter[str]()
    for game, mutants in groupby(sorted(sample(given.size, given.seed)), lambda mutant: mutant.game):
        if given.game and game not in given.game:
            continue
        for mutant, catcher in sorted(Suite.surveyed(game).catchers(list(mutants)).items()):
            counts[verdict := "pinned" if catcher.startswith(PINNED) else "caught" if catcher else "MISSED"] += 1
            print(f"{verdict} {mutant.file}:{mutant.line} {catcher}", flush=True)
            if verdict != "caught":
                print(*mutant.change, sep="\n", flush=True)
    print(
        f"Of {counts.total()} changes, tests of the rules caught {counts['caught']}, and the pinned games "
        f"{counts['pinned']} more. Read those and the {counts['MISSED']} that were missed, as some may alter nothing."
    )
    return 0


if __name__ == "__main__":
    sys.exit(main())
