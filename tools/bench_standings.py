"""How long a campaign's standings take, by the number of games. Exits with 1 if a target is missed."""

import sys
import time
from collections.abc import Callable
from contextlib import closing
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from counterfire.campaign.changes import ORGANISER, AnyChange, Configured, Joined, Reported
from counterfire.campaign.kept_figures import todays_figures
from counterfire.campaign.log import Entry, Log
from counterfire.campaign.players import Player
from counterfire.campaign.results import Fighter, Result
from counterfire.campaign.settings import default_settings
from counterfire.campaign.sheets.columns import lay_out
from counterfire.campaign.sheets.exporting import result_rows
from counterfire.campaign.sheets.rows import read_games
from counterfire.campaign.standings import Standings, work_out
from counterfire.campaign.terms import ROUTES, SIDES, Side
from counterfire.files.sheets.reading import read_tabs
from counterfire.files.sheets.writing import as_csv
from counterfire.games.tank_aces.experience import Facts
from counterfire.hosts.sqlite.campaigns import Campaigns
from counterfire.hosts.sqlite.database import Database

PLAYERS = 200
SIZES = (1250, 5000, 20_000)
TARGET_GAMES, TARGET_SECONDS = 5000, 0.5
MOST_GROWTH = 2
"""How much dearer a game may be in the largest campaign than in the smallest. Quadratic time would give 16."""
RUNS = 5


def generated(games: int) -> Log:
    chance = Random(games)

    def fighter(player: int, side: Side) -> Fighter:
        left, kills, survived = chance.randint(0, 5), chance.randint(0, 5), chance.random() < 0.5
        facts = Facts(tanks_left=left, kills=kills, ace_survived=survived, ace_kills=chance.randint(0, kills))
        return Fighter(player=player, side=side, facts=facts)

    changes: list[AnyChange] = [Configured(settings=default_settings("Benchmark"))]
    changes += [Joined(player=Player(name=f"Player {n}", side=SIDES[n % 2])) for n in range(PLAYERS)]
    for game in range(games):
        a, b = map(fighter, chance.sample(range(1, PLAYERS + 1), 2), SIDES)
        day, turn = date(2026, 9, 1) + timedelta(90 * game // games), 1 + 3 * game // games
        changes.append(Reported(result=Result(date=day, turn=turn, route=chance.choice(ROUTES), a=a, b=b)))
    return Log.replay([Entry(when=datetime.now(UTC), by=ORGANISER, told="", change=change) for change in changes])


def from_sheet(data: bytes) -> Standings:
    settings = default_settings("Benchmark")
    games = read_games(lay_out(read_tabs(data), {}), settings)
    return work_out(todays_figures(), settings, games.names, games.results.values(), promotions=3, closed=3)


def timed(work: Callable[[], object]) -> float:
    """Processor time, so that other programs do not count."""
    seconds = []
    for _ in range(RUNS):
        start = time.process_time()
        work()
        seconds.append(time.process_time() - start)
    return median(seconds)


def measure(games: int, database: Database) -> tuple[float, float, float]:
    log = generated(games)
    campaign_id, sheet = Campaigns(database).add(log), as_csv(result_rows(log.campaign))
    return (
        timed(lambda: log.campaign.copy().standings),
        timed(lambda: Campaigns(database).get(campaign_id).campaign.standings),
        timed(lambda: from_sheet(sheet)),
    )


def main() -> int:
    print(f"{PLAYERS} players; median of {RUNS} runs, in ms\n games  after a change  from the database  from a CSV")
    times = {}
    with TemporaryDirectory() as folder, closing(Database(Path(folder))) as database:
        for games in SIZES:
            warm, cold, sheet = times[games] = measure(games, database)
            print(f"{games:>6}  {warm * 1000:>14.0f}  {cold * 1000:>17.0f}  {sheet * 1000:>10.0f}")
    least, most = SIZES[0], SIZES[-1]
    growth = max((large / most) / (small / least) for small, large in zip(times[least], times[most], strict=True))
    print(f"A game costs at most {growth:.2f} times as much among {most:,} as among {least:,}.")
    return int(max(times[TARGET_GAMES]) >= TARGET_SECONDS or growth > MOST_GROWTH)


if __name__ == "__main__":
    sys.exit(main())
