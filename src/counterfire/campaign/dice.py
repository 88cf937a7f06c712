"""The rolls that players make round a real table. Each function is handed its die."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from counterfire.campaign.settings import figures
from counterfire.games.tank_aces.rules.markers import EDGES_PLACED
from counterfire.games.tank_aces.rules.missions.scrapyard import DEPLOYMENTS, GOES_ON

Die = Callable[[], int]


class RollOff(NamedTuple):
    rolls: tuple[tuple[int, int], ...]
    """All but the last pair were ties."""
    first_wins: bool


def roll_off(die: Die, bonus: int = 0) -> RollOff:
    """The higher roll wins, and a tie is rolled again (TA-C3). The first player adds the bonus."""
    rolls = [(die(), die())]
    while rolls[-1][0] + bonus == rolls[-1][1]:
        rolls.append((die(), die()))
    return RollOff(tuple(rolls), rolls[-1][0] + bonus > rolls[-1][1])


class Scrapyard(NamedTuple):
    """Every roll of one game, made at once and shown as it is needed."""

    edges: tuple[str, ...]
    deployment_roll: int
    attacker: RollOff
    first_turn: RollOff
    """The first player here is the one who finished deploying first."""
    end_rolls: dict[int, int]

    @property
    def deployment(self) -> str:
        return DEPLOYMENTS[self.deployment_roll - 1].title()

    def goes_on(self, turn: int) -> bool:
        return self.end_rolls[turn] >= GOES_ON[turn]


def scrapyard(die: Die) -> Scrapyard:
    names = list(figures().edges)
    drawn: dict[str, None] = {}
    while len(drawn) < EDGES_PLACED:
        drawn[names[die() - 1]] = None
    return Scrapyard(tuple(drawn), die(), roll_off(die), roll_off(die, bonus=1), {turn: die() for turn in GOES_ON})


def strategic_event(die: Die, players: Sequence[str]) -> str:
    """Each player rolls in turn, until a 6 brings an event to his command post."""
    rolled = []
    for player in players:
        roll = die()
        rolled.append(f"{player} {roll}")
        if roll == 6:
            name, effect = list(figures().events.items())[die() - 1]
            return f"{name} at {player}'s command post. {effect} (Rolls: {', '.join(rolled)}.)"
    return f"No Strategic Event. (Rolls: {', '.join(rolled)}.)"
