"""Many whole games of each scenario, which must end and replay. They are too slow for `make test`."""

import sys
import time
from collections import Counter
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from typing import Annotated

import typer

from counterfire.api import catalogue
from counterfire.api.autoplay import orders
from counterfire.api.session import GameSession, read_record, verify

STRICT = ("airstrike/first-strike", "tank-aces/scrapyard-", "air-power/village")
"""Here `regular` must win 95% of decided games against `random`. Elsewhere it must win most of them."""


def play(scenario: str, levels: dict[str, str], seed: int) -> tuple[tuple[str, ...], float]:
    """The winners and the slowest answer. The record must replay, and load, to the same digest."""
    session = GameSession.start(catalogue.built_in(scenario), seed)
    slowest, asked = 0.0, time.perf_counter()
    for _ in orders(session, levels):
        slowest, asked = max(slowest, time.perf_counter() - asked), time.perf_counter()
    record, result = session.record(), session.match.state.result
    digests = {again.match.digest() for again in (session, verify(*read_record(record)), GameSession.open(record))}
    if result is None or len(digests) > 1:
        raise AssertionError(f"{scenario}, seed {seed}, {levels}: did not end, or did not replay")
    return result.winners, slowest


def series(pool: Executor, scenario: str, levels: dict[str, str], games: int) -> Counter[str]:
    played = list(pool.map(partial(play, scenario, levels), range(games), chunksize=5))
    wins = Counter(seat for winners, _ in played for seat in winners)
    tally = ", ".join(f"{seat} ({level}) {wins[seat]}" for seat, level in levels.items())
    print(
        f"{scenario}: {games} games; won by {tally}; slowest answer {max(slow for _, slow in played):.2f} s", flush=True
    )
    return wins


def soak(
    scenarios: Annotated[list[str] | None, typer.Argument()] = None, random_games: int = 1000, bot_games: int = 100
) -> None:
    weak = []
    with ProcessPoolExecutor() as pool:
        for name in scenarios or [scenario.id for scenario in catalogue.scenarios()]:
            seats = [seat.id for seat in catalogue.built_in(name).briefing.seats]
            at_random = dict.fromkeys(seats, "random")
            series(pool, name, at_random, random_games)
            for seat in seats if len(seats) == 2 else ():
                wins = series(pool, name, at_random | {seat: "regular"}, bot_games)
                if wins[seat] < (0.95 if name.startswith(STRICT) else 0.51) * wins.total():
                    weak.append(f"{name} as {seat}")
            series(pool, name, dict.fromkeys(seats, "regular"), bot_games)
    if weak:
        sys.exit(f"regular won too few games against random: {', '.join(weak)}")


if __name__ == "__main__":
    typer.run(soak)
