"""A position: the units on the table, each side's dice, and what is hidden."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

from counterfire.engine import Secret, State
from counterfire.games.air_power.ground import DISC, OUTWARD, Feature, Ground
from counterfire.games.air_power.rules.attack import Target
from counterfire.games.air_power.rules.chains import Hand, Tray
from counterfire.games.air_power.rules.sortie import Sortie
from counterfire.games.air_power.scenario import ScenarioFile, Side
from counterfire.games.air_power.values import UnitType, Values
from counterfire.space import plane
from counterfire.space.plane import Point

AIRCRAFT = "aircraft"
"""The id of the one aircraft that can be over the table."""


class Unit(NamedTuple):
    id: str
    side: str
    name: str
    type: UnitType
    quality: int = 0
    """Reaction Dice gained or lost (C-54)."""
    at: Point = (0, 0)
    facing: int = 0
    disruption: int = 0
    suppressed: bool = False
    fired: bool = False
    activated: bool = False
    ambush: bool = False


class Blind(NamedTuple):
    id: str
    side: str
    name: str
    at: Point
    units: Secret[tuple[Unit, ...]]
    suppressions: int = 0
    activated: bool = False


class Army(NamedTuple):
    """What is public of a side (C-4)."""

    command_dice: int
    staff: int
    morale: int
    air_power_dice: int
    hiding: tuple[str, ...] = ()
    """Which units are still hidden. Where they are is the secret."""
    asks: tuple[str, ...] = ("flak",)
    """The standing orders under which its player is asked each time."""
    tray: Tray = Tray()
    stocked: int = 0
    """Staff Orders that cannot be used until next turn."""
    failed: bool = False
    supplied: bool = False
    """It has had its Logistics Phase."""
    finished: bool = False
    """It has had the one further pulse of C-14."""

    @property
    def staff_ready(self) -> int:
        return self.staff - self.stocked if self.supplied else 0


class Flight(NamedTuple):
    side: str
    type: str
    at: Point
    sortie: Sortie


@dataclass(frozen=True, slots=True, eq=False)
class Setting:
    """What never changes during a battle."""

    scenario: ScenarioFile
    values: Values
    ground: Ground
    sides: dict[str, Side]
    roster: dict[str, Unit]
    air_power: bool
    poor_weather: bool
    as_rolled: bool
    army_morale: bool

    @property
    def objective(self) -> Feature:
        return self.ground.features[self.scenario.objective.area]

    def enemy(self, side: str) -> str:
        first, second = self.sides
        return second if side == first else first

    def homeward(self, side: str) -> int:
        return OUTWARD[self.sides[side].edge]

    def forward(self, side: str) -> int:
        return (self.homeward(side) + 180) % 360


class Battle(State):
    __slots__ = (
        *("setting", "turn", "phase", "side", "hand", "flight"),
        *("armies", "units", "blinds", "reserves", "hidden", "holds"),
    )

    def __init__(self, setting: Setting) -> None:
        super().__init__()
        self.setting = setting
        self.turn = 0
        self.phase = "deploy"
        self.side = next(iter(setting.sides))
        """Whose pulse it is."""
        self.hand = Hand()
        self.flight: Flight | None = None
        self.armies: dict[str, Army] = {}
        self.units: dict[str, Unit] = {}
        """Those in plain view."""
        self.blinds: dict[str, Blind] = {}
        self.reserves: dict[str, Unit] = {}
        self.hidden: dict[str, Secret[tuple[Unit, ...]]] = {}
        self.holds: dict[str, Secret[tuple[str, ...]]] = {}
        """The standing orders under which each side holds back."""

    def copy(self) -> Self:
        twin = super().copy()
        twin.setting, twin.turn, twin.phase, twin.side = self.setting, self.turn, self.phase, self.side
        twin.hand, twin.flight, twin.armies = self.hand, self.flight, self.armies.copy()
        twin.units, twin.blinds, twin.reserves = self.units.copy(), self.blinds.copy(), self.reserves.copy()
        twin.hidden, twin.holds = self.hidden.copy(), self.holds.copy()
        return twin

    @property
    def values(self) -> Values:
        return self.setting.values

    @property
    def ground(self) -> Ground:
        return self.setting.ground

    def force(self, side: str) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.side == side]

    def enemies(self, side: str) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.side != side]

    def pieces(self) -> list[Unit | Blind]:
        return [*self.units.values(), *self.blinds.values()]

    def piece(self, name: str) -> Unit | Blind | None:
        return self.units.get(name) or self.blinds.get(name)

    def in_hiding(self, side: str) -> tuple[Unit, ...]:
        return self.hidden[side].open(self) if self.armies[side].hiding else ()

    def own(self, side: str, name: str) -> Unit | Blind | None:
        """One of a side's own, wherever it is. No other side's secret is read."""
        if name in self.armies[side].hiding:
            return next(unit for unit in self.in_hiding(side) if unit.id == name)
        found = self.units.get(name) or self.blinds.get(name) or self.reserves.get(name)
        return found if found and found.side == side else None

    def put(self, piece: Unit | Blind) -> None:
        if isinstance(piece, Blind):
            self.blinds[piece.id] = piece
        else:
            self.units[piece.id] = piece

    def hide(self, side: str, units: tuple[Unit, ...]) -> None:
        self.hidden[side] = Secret((side,), units)
        self.armies[side] = self.armies[side]._replace(hiding=tuple(unit.id for unit in units))

    def as_target(self, unit: Unit) -> Target:
        """Its quality counts on every Reaction value (C-54), and cover is read at its centre (C-19)."""
        reaction = tuple(max(0, dice + unit.quality) for dice in unit.type.reaction)
        cover = self.ground.cover(unit.at, unit.type.vehicle)
        return Target(reaction, cover, unit.suppressed, unit.type.cohesion - unit.disruption)

    def in_the_way(self, at: Point, but: str = "") -> Unit | Blind | None:
        """Discs never overlap (C-1). A hidden unit takes no room, or it would give itself away."""
        x, y = at
        for piece in self.pieces():
            if -DISC < piece.at[0] - x < DISC and piece.id != but and plane.distance(piece.at, (x, y)) < DISC:
                return piece
        return None

    def free_place(self, near: Point, but: str = "") -> Point:
        return next(at for at in _rings(near) if self.ground.holds(at) and not self.in_the_way(at, but))

    def toward_enemy(self, side: str, at: Point) -> int:
        places = [piece.at for piece in self.pieces() if piece.side != side]
        nearest = min(places, key=lambda place: plane.distance(at, place), default=None)
        return plane.bearing(at, nearest) if nearest else self.setting.forward(side)


def _rings(centre: Point) -> Iterator[Point]:
    yield centre
    for radius in range(2 * DISC, 200 * DISC, DISC):
        yield from (plane.step(centre, angle, radius) for angle in (90, 270, 0, 180, 45, 135, 225, 315))
