"""A short study between `regular` bots that is played a few games at a time, and is not stored."""

from collections.abc import Sequence
from time import perf_counter

from counterfire.api.scenario import Scenario
from counterfire.engine import Json
from counterfire.lab.plan import GameSpec, make_plan
from counterfire.lab.playing import Played, play
from counterfire.lab.tally import Findings, Tally

GAMES = 200
"""Enough to give a share of wins to within about 7 points."""


class Tryout:
    def __init__(self, scenario: Scenario, seed: int, games: int = GAMES) -> None:
        self.findings = Findings(make_plan(scenario, games, seed))
        self.total = games

    @property
    def tally(self) -> Tally:
        return self.findings.tallies[0]

    @property
    def played(self) -> int:
        return self.findings.played

    @property
    def done(self) -> bool:
        return self.played >= self.total

    def wanted(self, most: int) -> list[GameSpec]:
        """The next games to play. They are added in this order."""
        return [self.findings.plan.spec(number) for number in range(self.played, min(self.total, self.played + most))]

    def add(self, game: Played) -> None:
        self.findings.add(game)


def play_batch(specs: Sequence[GameSpec]) -> Json:
    """A worker's job: the `games`, and the `seconds` that they took."""
    began = perf_counter()
    return {"games": [play(spec) for spec in specs], "seconds": perf_counter() - began}
