"""A position: the units on the table, each side's dice, and what is hidden."""

from collections.abc import Iterator
from dataclasses import field
from typing import Annotated, Literal, Self

from pydantic import Field

from counterfire.engine import BadInput, Json, Secret, Value, immutable
from counterfire.engine.errors import quoted
from counterfire.gamebase import declaring
from counterfire.gamebase.declaring import ById, Derived, Fixed, IfAny, InTurn
from counterfire.gamebase.state import GameState, declared
from counterfire.games.air_power.attack import Target
from counterfire.games.air_power.chains import Hand, Tray
from counterfire.games.air_power.ground import DISC, Ground
from counterfire.games.air_power.scenario import MAX_TURNS
from counterfire.games.air_power.setting import Setting
from counterfire.games.air_power.sortie import Sortie
from counterfire.games.air_power.values import Dice, UnitType, Values
from counterfire.space import plane
from counterfire.space.plane import INCH, Point

AIRCRAFT = "aircraft"
"""The id of the one aircraft that can be over the table."""

Count = Annotated[int, Field(ge=0, le=9999)]
Matter = Literal["units", "hidden", "flak", "reaction"]
"""What a standing order is about: opportunity fire by units in view, and by hidden ones; fire at aircraft; and Wild
Dice on Reaction Checks."""


@immutable
class Unit(declaring.Unit):
    side: Fixed[str]
    name: Fixed[str]
    type: Fixed[UnitType]
    quality: Fixed[int] = 0
    """Reaction Dice gained or lost (C-54)."""
    at: Point = (0, 0)
    facing: Annotated[int, Field(ge=0, le=359)] = 0
    disruption: Count = 0
    suppressed: bool = False
    fired: InTurn[bool] = False
    activated: InTurn[bool] = False
    ambush: InTurn[bool] = False
    aim: InTurn[int | None] = None
    """The bearing of its last shot. It is only for show."""

    @classmethod
    def fixed_fields(cls, opening: "Battle", saved: Json) -> Json:
        if not (unit := opening.roster.get(saved["id"])):
            raise BadInput(f"{quoted(saved['id'])} is not a unit of the scenario")
        at = saved.get("at", (0, 0))
        if saved.get("disruption", 0) >= unit.type.cohesion or not (at == (0, 0) or opening.ground.holds(at)):
            raise BadInput(f"{quoted(unit.id)} is Dispersed or off the table")
        return {"side": unit.side, "name": unit.name, "type": unit.type, "quality": unit.quality}

    @property
    def cohesion_left(self) -> int:
        """The Disruption that would disperse it."""
        return self.type.cohesion - self.disruption


@immutable
class Blind(declaring.Unit):
    side: Fixed[str]
    name: Fixed[str]
    at: Point
    units: Secret[tuple[Unit, ...]]
    suppressions: Count = 0
    activated: InTurn[bool] = False

    @classmethod
    def fixed_fields(cls, opening: "Battle", saved: Json) -> Json:
        if not (blind := opening.blinds.get(saved["id"])) or not opening.ground.holds(saved["at"]):
            raise BadInput(f"{quoted(saved['id'])} is not one of the scenario's Blinds, on the table")
        return {"side": blind.side, "name": blind.name}


@immutable
class Army(Value):
    """A side's battle group (C-4)."""

    command_dice: Annotated[int, Field(ge=2, le=10)]
    staff: Dice
    morale: Count
    air_power_dice: Dice
    hidden: Secret[tuple[Unit, ...]]
    holds: Secret[tuple[Matter, ...]]
    """The standing orders under which it holds back."""
    asks: tuple[Matter, ...] = ("flak",)
    """The standing orders under which its player is asked each time."""
    lingers: bool = False
    """It is asked before a spent pulse ends, even if it has chains left."""
    hiding: Derived[tuple[str, ...]] = ()
    """Which units are still hidden. Where they are is the secret."""
    tray: InTurn[Tray] = Tray()
    stocked: InTurn[int] = 0
    """Staff Orders that cannot be used until next turn."""
    failed: InTurn[bool] = False
    supplied: InTurn[bool] = False
    """It has had its Logistics Phase."""
    finished: InTurn[bool] = False
    """It has had the one further pulse of C-14."""

    @property
    def staff_ready(self) -> int:
        return self.staff - self.stocked if self.supplied else 0


@immutable
class Flight(Value):
    side: str
    type: str
    at: Point
    sortie: Sortie


@immutable
class Screen(Value):
    """A smoke screen (C-63)."""

    side: str
    at: Point
    last_turn: Count


@immutable
class Wreck(Value):
    """Where a unit was Dispersed. It is only for show."""

    unit: str
    at: Point
    facing: Annotated[int, Field(ge=0, le=359)]


@declared
class Battle(GameState):
    setting: Fixed[Setting]
    roster: Fixed[dict[str, Unit]] = field(default_factory=dict)
    """Every unit of the scenario, wherever it is now."""
    turn: Annotated[int, Field(ge=0, le=MAX_TURNS)] = 0
    armies: dict[str, Army] = field(default_factory=dict)
    units: ById[Unit] = field(default_factory=dict)
    """The units in plain view."""
    blinds: ById[Blind] = field(default_factory=dict)
    reserves: ById[Unit] = field(default_factory=dict)
    smoke: IfAny[tuple[Screen, ...]] = ()
    wrecks: IfAny[tuple[Wreck, ...]] = ()
    captor: IfAny[str] = ""
    """The side that last captured the objective, if either has (C-57)."""
    phase: InTurn[str] = "deploy"
    side: InTurn[str] = ""
    """Whose pulse it is."""
    hand: InTurn[Hand] = Hand()
    flight: InTurn[Flight | None] = None

    @property
    def seats(self) -> tuple[str, ...]:
        return tuple(self.setting.sides)

    def restored(self, opening: Self) -> None:
        if set(self.armies) != set(self.seats):
            raise BadInput("armies: these are not the scenario's sides")
        if self.captor not in ("", *self.seats):
            raise BadInput("captor: this is not one of the scenario's sides")
        if any(screen.side not in self.seats or not self.ground.holds(screen.at) for screen in self.smoke):
            raise BadInput("smoke: a screen is off the table, or is not of one of the scenario's sides")
        if any(wreck.unit not in self.roster or not self.ground.holds(wreck.at) for wreck in self.wrecks):
            raise BadInput("wrecks: one is off the table, or is not of one of the scenario's units")
        self.phase, self.side = "pulses" if self.turn else "deploy", opening.side
        self.armies = {side: self.armies[side] for side in self.seats}
        for side, army in self.armies.items():
            self.armies[side] = army.but(holds=Secret((side,), army.holds.value))
            self.hide(side, _all_of(side, army.hidden))
        for blind in self.blinds.values():
            self.put(blind.but(units=Secret((blind.side,), _all_of(blind.side, blind.units))))

    @property
    def values(self) -> Values:
        return self.setting.values

    @property
    def ground(self) -> Ground:
        return self.setting.ground

    def sits_out(self, side: str) -> bool:
        """A defender rolls no Command Dice in the first turn (C-58)."""
        return self.turn == 1 and self.setting.scenario.attacker not in (None, side)

    def smoke_between(self, one: Point, other: Point) -> bool:
        """C-63."""
        radius = self.values.smoke.radius * INCH
        return any(plane.off_line(screen.at, one, other) < radius for screen in self.smoke)

    def sees(self, one: Point, other: Point) -> bool:
        return self.ground.sees(one, other) and not (self.smoke and self.smoke_between(one, other))

    def force(self, side: str) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.side == side]

    def enemies(self, side: str) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.side != side]

    def pieces(self) -> list[Unit | Blind]:
        return [*self.units.values(), *self.blinds.values()]

    def piece(self, name: str) -> Unit | Blind | None:
        return self.units.get(name) or self.blinds.get(name)

    def in_hiding(self, side: str) -> tuple[Unit, ...]:
        return self.armies[side].hidden.open(self) if self.armies[side].hiding else ()

    def own(self, side: str, name: str) -> Unit | Blind | None:
        """A side's unit or Blind, whether in view, hidden or in reserve. It reads no other side's secret."""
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
        self.armies[side] = self.armies[side].but(
            hidden=Secret((side,), units), hiding=tuple(unit.id for unit in units)
        )

    def as_target(self, unit: Unit) -> Target:
        """Its quality counts on every Reaction value (C-54), and cover is read at its centre (C-19)."""
        reaction = unit.type.reaction
        if unit.quality:
            reaction = tuple(max(0, dice + unit.quality) for dice in reaction)
        cover = self.ground.cover(unit.at, unit.type.vehicle)
        return Target(reaction, cover, unit.suppressed, unit.cohesion_left)

    def in_the_way(self, at: Point, but: str = "") -> Unit | Blind | None:
        """Discs never overlap (C-1). A hidden unit takes no room, or it would give itself away."""
        west, east = at[0] - DISC, at[0] + DISC
        for piece in self.pieces():
            if west < piece.at[0] < east and piece.id != but and plane.distance(piece.at, at) < DISC:
                return piece
        return None

    def free_place(self, near: Point, but: str = "") -> Point:
        return next(at for at in _rings(near) if self.ground.holds(at) and not self.in_the_way(at, but))

    def toward_enemy(self, side: str, at: Point) -> int:
        nearest = plane.nearest(at, [piece.at for piece in self.pieces() if piece.side != side])
        return plane.bearing(at, nearest) if nearest else self.setting.forward(side)


def _all_of(side: str, saved: Secret[tuple[Unit, ...]]) -> tuple[Unit, ...]:
    for unit in saved.value or ():
        if unit.side != side:
            raise BadInput(f"units: {quoted(unit.id)} is not one of that side's in the scenario")
    return saved.value or ()


def _rings(centre: Point) -> Iterator[Point]:
    yield centre
    for radius in range(2 * DISC, 200 * DISC, DISC):
        yield from (plane.step(centre, angle, radius) for angle in (90, 270, 0, 180, 45, 135, 225, 315))
