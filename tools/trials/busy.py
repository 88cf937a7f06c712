"""Other people's games while searching bots and a study want every core."""

import sys
import time
from statistics import quantiles
from typing import Any

import typer

from tests.web.server import Seated
from tools.trials.scripts import own_server, script

MOST_MILLISECONDS = 100
"""For the 95th percentile of people's moves."""
MOST_BOT_SECONDS = 10


def set_to_work(client: Any, games: int) -> list[Seated]:
    """The `veteran` moves first in each."""
    study = {"scenario": "airstrike/breakthrough", "games": 10_000}
    assert client.post("/lab", data=study, follow_redirects=False).status_code == 303
    return [Seated.new(client, "red", "veteran", scenario="airstrike/breakthrough") for _ in range(games)]


def time_moves(client: Any, moves: int) -> float:
    played, taken = script("airstrike/first-strike", 0), []
    game = Seated.upload(client, played.record(0))
    for revision, order in enumerate(played.orders[:moves], 1):
        start, body = time.perf_counter(), {"seat": order.seat, "revision": revision, "choices": order.choices}
        client.post(f"/api{game.page}/orders", json=body).raise_for_status()
        taken.append(1000 * (time.perf_counter() - start))
        time.sleep(0.1)
    return quantiles(taken, n=20)[-1]


def main(veterans: int = 800, moves: int = 60) -> None:
    script("airstrike/first-strike", 0)
    with own_server() as server, server.client() as client:
        Seated.new(client, "red", "regular").after_the_bot()
        slow = set_to_work(client, veterans)
        delay, start = time_moves(client, moves), time.perf_counter()
        Seated.new(client, "red", "regular").after_the_bot()
        seconds = time.perf_counter() - start
        thinking = sum(game.position()["thinking"] for game in slow)
    assert thinking, "the veterans had finished, so this shows nothing; ask for more"
    print(f"With a study and {thinking} veterans still at work: people's moves took {delay:.0f} ms (95th percentile),")
    print(f"and a whole turn of the regular bot's {seconds:.1f} s.")
    sys.exit(delay >= MOST_MILLISECONDS or seconds >= MOST_BOT_SECONDS)


if __name__ == "__main__":
    typer.run(main)
