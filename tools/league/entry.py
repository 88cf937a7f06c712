"""What a game enters in the league. Each game has a module here, named like its package, with an `ENTRY`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from counterfire.api import catalogue
from counterfire.api.scenario import Scenario
from counterfire.api.session import GameSession
from counterfire.gamebase.bots import Bot


@dataclass(frozen=True)
class Ground:
    """Where games are played."""

    scenario: str
    """An id or a file."""
    options: Mapping[str, object] = field(default_factory=dict)
    change: Callable[[Scenario], Scenario] | None = None
    """Alters the scenario, as by giving a side another force. An earlier version cannot play on such a ground."""
    label: str = ""
    """Tells it from other grounds of its scenario, if its options do not."""

    @property
    def name(self) -> str:
        details = [self.label] if self.label else [f"{key}={value}" for key, value in self.options.items()]
        return " ".join([self.scenario.rpartition("/")[2], *details])

    @cached_property
    def played(self) -> Scenario:
        found = catalogue.find_scenario(self.scenario)
        return self.change(found) if self.change else found

    @property
    def seats(self) -> list[str]:
        return [seat.id for seat in self.played.briefing.seats]

    def start(self, seed: int) -> GameSession:
        return GameSession.start(self.played, seed, self.options)


@dataclass(frozen=True)
class Plan:
    """A simple-minded way to play, or a one-type force, which `veteran` must beat."""

    name: str
    ground: Ground
    bot: Callable[[GameSession], Bot[Any]]
    seats: tuple[str, ...] = ()
    """Those that it is tried in, if not all."""
    sits: bool = False
    """It never moves, so it must lose, and not merely fail to win."""

    @property
    def player(self) -> str:
        return f"plan:{self.name}"


@dataclass(frozen=True)
class Force:
    """A ready-made force, in the seat that it has on a ground where it meets the usual opponent."""

    name: str
    ground: Ground
    seat: str


def worth_left(session: GameSession, seat: str) -> float:
    """From 1 if only this seat has units left, to -1 if only the enemy has."""
    fighters = session.title.analyst().census(session.match.state).values()
    lead = sum(fighter.worth * (1 if fighter.seat == seat else -1) for fighter in fighters)
    return lead / (sum(fighter.worth for fighter in fighters) or 1)


@dataclass(frozen=True)
class Entry:
    proving: tuple[Ground, ...]
    """Where the published figures are measured. At least one is not among the training grounds."""
    training: tuple[Ground, ...]
    plans: tuple[Plan, ...] = ()
    forces: tuple[Force, ...] = ()
    margin: Callable[[GameSession, str], float] = worth_left
    """How well a seat did in a finished game, from about -1 to 1. It tells the optimiser more than a win does."""
    grade: Callable[[GameSession], int | None] | None = None
    """The rating of a finished solo campaign, counted from 0 for the worst. A single mission has none."""
    growth: tuple[Ground, Ground, float] | None = None
    """A ground, a larger one, and how many times as many units that has."""

    @cached_property
    def grounds(self) -> dict[str, Ground]:
        entered = [*self.proving, *self.training, *(self.growth[:2] if self.growth else ())]
        entered += [*(plan.ground for plan in self.plans), *(force.ground for force in self.forces)]
        return {ground.name: ground for ground in entered}

    def plan(self, player: str, ground: str) -> Plan:
        """A plan that was not entered for this ground can be tried there all the same."""
        named = [plan for plan in self.plans if plan.player == player]
        return max(named, key=lambda plan: plan.ground.name == ground)


def games() -> list[str]:
    return [game for game in catalogue.titles() if find_spec(_module(game))]


@cache
def entry(game: str) -> Entry:
    found: Entry = import_module(_module(game)).ENTRY
    return found


@cache
def shipped(game: str) -> list[Ground]:
    return [Ground(name) for name in catalogue.files() if name.startswith(f"{game}/")]


def ground(game: str, name: str) -> Ground:
    return ({each.name: each for each in shipped(game)} | entry(game).grounds)[name]


def _module(game: str) -> str:
    return f"tools.league.{game.replace('-', '_')}"
