"""Measures the bots, and fits their weights. With no command, it prints every table for every game."""

import argparse
import sys
from itertools import islice
from pathlib import Path
from statistics import fmean

from counterfire.lab.workers import cores
from tools.league import bouts, fitting
from tools.league.entry import entry, games, ground
from tools.league.tables import TABLES, Season
from tools.league.tally import Tally

PROVING_SEED = 1_000_000
"""Training plays the seeds below this, and the tables those from it upward."""
_VERDICTS = {None: "", True: "met", False: "MISSED"}


def tables(given: argparse.Namespace) -> bool:
    """Print the tables, from the proving seeds."""
    all_met = True
    with bouts.players(given.workers) as play:
        for game in [given.game] if given.game else games():
            for table in (TABLES[name] for name in given.only or TABLES):
                for number, line in enumerate(table(Season(game, play, PROVING_SEED + given.seed, given.games))):
                    if not number:
                        print(f"\n{game}: {table.__doc__}")
                    print(f"  {_VERDICTS[line.met]:6} {line.what:60} {line.how}", flush=True)
                    all_met &= line.met is not False
    return all_met


def spar(given: argparse.Namespace) -> bool:
    """Have two players meet on the training grounds, seats swapped."""
    grounds = [ground(given.game, name) for name in given.ground] if given.ground else entry(given.game).training
    for where in grounds:
        outcomes = []
        seats = [given.seat] if given.seat else where.seats
        for bout in islice(bouts.series(given.game, where, given.player, given.rival, given.seed, seats), given.games):
            session, thinking = bouts.play_through(bout)
            outcomes.append(outcome := bouts.outcome(bout, session, thinking))
            if given.keep and outcome.result < 1:
                given.keep.mkdir(parents=True, exist_ok=True)
                (given.keep / f"{where.name} {bout.seed} {bout.seat}.json").write_bytes(session.record())
        tally, margin = Tally(outcomes), fmean(each.margin for each in outcomes)
        print(f"{where.name:30} {tally.in_words}, margin {margin:+.2f}, {tally.thinking:.2f} s a turn", flush=True)
    return True


def fit(given: argparse.Namespace) -> bool:
    """Fit a game's weights, and store them if they prove better."""
    with bouts.players(given.workers) as play:
        return fitting.fit(given.game, play, given.generations, given.games, given.seed)


def _seed(text: str) -> int:
    if not 0 <= int(text) < PROVING_SEED // 2:
        raise argparse.ArgumentTypeError(f"a seed is from 0 to {PROVING_SEED // 2 - 1:,}")
    return int(text)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.league", description=__doc__)
    commands = parser.add_subparsers()
    each = {run: commands.add_parser(run.__name__, help=run.__doc__) for run in (tables, spar, fit)}
    for run, command in each.items():
        command.set_defaults(run=run)
        command.add_argument("game", choices=games(), nargs="?" if run is tables else None)
        command.add_argument("--seed", type=_seed, default=0)
        if run is not spar:
            command.add_argument("--workers", type=int, default=cores())
    each[tables].add_argument("--only", choices=list(TABLES), nargs="+")
    each[tables].add_argument("--games", type=int, default=0, help="for each line, in place of the table's own number")
    each[spar].add_argument("player", help="a level, veteran@COMMIT or plan:NAME")
    each[spar].add_argument("rival", nargs="?", default="regular")
    each[spar].add_argument("--ground", action="append", help="by the name that is printed")
    each[spar].add_argument("--seat", help="the player's only seat")
    each[spar].add_argument("--games", type=int, default=20, help="on each ground")
    each[spar].add_argument("--keep", type=Path, help="a folder for the records of the games that it did not win")
    each[fit].add_argument("--generations", type=int, default=8)
    each[fit].add_argument("--games", type=int, default=12, help="for each candidate in a generation")
    given = parser.parse_args(sys.argv[1:] or ["tables"])
    return int(not given.run(given))


if __name__ == "__main__":
    sys.exit(main())
