"""The lobby with ten stored games, and with ten thousand."""

import sys
import time
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import typer

from counterfire.api.session import GameSession
from counterfire.hosts.sqlite.database import Database
from counterfire.hosts.sqlite.games import GameStore
from counterfire.service.stored_game import StoredGame
from tests.web.server import Server
from tools.trials.scripts import TWO_SIDED, script

NOISE = 1.1
"""Two medians within a tenth of each other count as the same."""


def fill(folder: Path, games: int) -> None:
    sessions = [GameSession.open(script(scenario, 0).record(10)) for scenario in TWO_SIDED]
    with closing(Database(folder)) as database:
        store = GameStore(database)
        for session in islice(cycle(sessions), games):
            store.add(StoredGame.at_one_screen(session, dict.fromkeys(session.match.rules.seats, "person")))


def main(many: int = 10_000, visits: int = 200) -> None:
    with TemporaryDirectory() as few_folder, TemporaryDirectory() as many_folder:
        fill(Path(few_folder), 10)
        fill(Path(many_folder), many)
        times: tuple[list[float], list[float]] = ([], [])
        with Server(few_folder) as few, Server(many_folder) as full, few.client() as one, full.client() as other:
            for _ in range(visits):
                for client, taken in zip((one, other), times, strict=True):
                    start = time.perf_counter()
                    assert client.get("/").text.count("/delete") == 10
                    taken.append(1000 * (time.perf_counter() - start))
    small, large = map(median, times)
    print(f"The median of {visits} visits: {small:.1f} ms with 10 games, and {large:.1f} ms with {many:,}.")
    sys.exit(large > NOISE * small)


if __name__ == "__main__":
    typer.run(main)
