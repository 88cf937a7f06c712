"""How long one press takes to pair 200 players. Exits with 1 if it takes a second."""

import sys
import time
from datetime import UTC, date, datetime
from functools import partial
from random import Random

from counterfire.campaign.changes import ORGANISER, Amended, CheckedIn, NightOpened
from counterfire.campaign.players import Player
from counterfire.campaign.seating import next_round
from counterfire.campaign.state import Campaign
from tools.bench_standings import PLAYERS, generated

TARGET_SECONDS = 1
NIGHTS = ((100, 200, 1250), (100, 200, 20_000), (130, 199, 5000), (200, 200, 5000))
"""The Allied players, the players who came, and the games on record."""


def night(allies: int, came: int, games: int) -> Campaign:
    log, now = generated(games), datetime.now(UTC)
    for number in range(1, PLAYERS + 1):
        player = Player(name=log.campaign.player(number).name, side="allies" if number <= allies else "axis")
        log = log.then(Amended(number=number, player=player), ORGANISER, now)
    log = log.then(NightOpened(day=date.today()), ORGANISER, now)
    return log.then(CheckedIn(came=tuple(range(1, came + 1))), ORGANISER, now).campaign


def main() -> int:
    """Each is timed once, in processor time, with the standings. The first also loads the library."""
    print("Allies  Axis   games     ms")
    slowest = 0.0
    for allies, came, games in NIGHTS:
        campaign, start = night(allies, came, games), time.process_time()
        paired = next_round(campaign, partial(Random(0).randint, 1, 6))
        slowest = max(slowest, seconds := time.process_time() - start)
        assert len(paired.tables) == came // 2
        print(f"{allies:>6}  {came - allies:>4}  {games:>6}  {seconds * 1000:>5.0f}")
    return int(slowest >= TARGET_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
