"""A position: the units, the score, and what the battle has done to the map."""

from collections.abc import Callable, Hashable
from dataclasses import field
from functools import lru_cache
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import Field

from counterfire.engine import BadInput, Json, immutable
from counterfire.engine.errors import unknown
from counterfire.files.schema import Id, Problems
from counterfire.gamebase import declaring
from counterfire.gamebase.declaring import ById, Derived, Fixed, IfAny, InTurn, SavedAs
from counterfire.gamebase.state import declared
from counterfire.games.airstrike.caches import Memo, StateWithCaches
from counterfire.games.airstrike.hexmap import HexMap, scarred
from counterfire.games.airstrike.scenario import MAX_TURNS, MAX_UNITS, Edge
from counterfire.games.airstrike.setting import Setting
from counterfire.games.airstrike.values import Small, UnitType
from counterfire.space.hexes import Hex, label

T = TypeVar("T")

OFF_MAP = 0
SET_UP, MOVEMENT, FIRE, SECOND_MOVE = "set-up", "movement", "fire", "second-move"
Berth = Literal["", "riding", "cargo", "inside"]
RIDING: Berth = "riding"
CARGO: Berth = "cargo"
INSIDE: Berth = "inside"

Count = Annotated[int, Field(ge=0, le=999_999)]
UnitId = Annotated[str, Field(pattern=r"^[a-z0-9-]{1,40}-[0-9]{1,6}$")]
HexLabel = Annotated[str, Field(pattern=r"^[0-9]{4}$")]
Scar = Annotated[str, Field(pattern=r"^((crater|rubble|damaged|cut) [0-9]{4}|(fallen|built) [0-9]{4}(/[0-9]{4})?)$")]


@immutable
class Unit(declaring.Unit):
    id: UnitId
    type: Fixed[UnitType]
    side: Id
    hex: Annotated[Hex, SavedAs(HexLabel, label, int)] = OFF_MAP
    squads: Annotated[int, Field(ge=1, le=3)] = 1
    points: Count = 0
    """What the enemy scores for it; for infantry, per squad; for an Ogre, what is left of it."""
    group: Count = 0
    """Infantry counters with the same number defend as one while they stand in one hex."""
    recovers: Count = 0
    """Disabled by fire until this player-turn."""
    mired: bool = False
    """Disabled by terrain."""
    stuck: bool = False
    landed: bool = False
    expended: tuple[Id, ...] = ()
    """A weapon's name for each of its limited shots that is gone."""

    facing: Annotated[int, Field(ge=0, le=5)] = 0
    straight: Count = 0
    """Hexes flown since the plane last turned."""
    speed: str = ""
    bombloads: Small = 0
    afterburners: Small = 0
    edge: Edge | Literal[""] = ""
    due: Count = 0
    """The game turn from which a unit that is off the map enters by `edge`."""
    mauve: Small = 0
    gassed: Count = 0
    """The last game turn on which Agent Mauve attacked it."""
    lands: Count = 0
    """The player-turn at whose end descending troops land."""

    treads: Small = 0
    wrecked: tuple[Id, ...] = ()
    """A weapon's name for each one that an Ogre has lost."""
    sp: Count = 0
    full_sp: Count = 0
    owner: Id | Literal[""] = ""
    """The side that a building began with. Its `side` is the last that was inside."""
    prize: Count = 0
    """What the enemy scores for capturing it."""
    captured: bool = False
    busy: Count = 0
    """The player-turn in which a laser cannot attack, having fired in the one before."""

    aboard: UnitId | Literal[""] = ""
    """The unit or building that it is on or in. It is then in no stack, and goes where that goes."""
    berth: Berth = ""
    load: tuple[UnitId, ...] = ()

    moved: InTurn[bool] = False
    spent: InTurn[int] = 0
    halted: InTurn[bool] = False
    hazard: InTurn[str] = ""
    """The terrain that it must roll for."""
    merged: InTurn[bool] = False
    fired: InTurn[tuple[str, ...]] = ()
    """A weapon's name for each barrel or squad that has fired in this phase or overrun round."""
    used: InTurn[tuple[str, ...]] = ()
    """The weapons that it has used this turn, once for each barrel."""
    did: InTurn[tuple[str, ...]] = ()
    """What it has done that is limited in a turn, such as "ram"."""
    task: InTurn[str] = ""
    """What it is spending the whole turn on."""
    arrived: InTurn[bool] = False
    """It has just entered the hex of an enemy building, and has not yet attacked it."""
    battered: InTurn[int] = 0
    """The SP that it has lost this turn."""

    lone: Fixed[bool] = False
    """It is the battle's only Ogre of its type."""

    plane: Derived[bool] = field(init=False, repr=False)
    copter: Derived[bool] = field(init=False, repr=False)
    ogre: Derived[bool] = field(init=False, repr=False)

    often_changed = ("hex", "facing", "straight", "edge", "due", "moved", "spent", "arrived", "fired")

    def __post_init__(self) -> None:
        mode = self.type.mode
        for name, fact in ("plane", mode == "plane"), ("copter", mode == "copter"), ("ogre", self.type.treads > 0):
            setattr(self, name, fact)

    @classmethod
    def fixed_fields(cls, opening: "Battle", saved: Json) -> Json:
        types = opening.setting.values.units
        if (type_id := type_of(saved["id"])) not in types:
            raise BadInput(unknown("unit", type_id, types))
        return {"type": types[type_id], "lone": type_id in opening.setting.lone_ogres}

    @property
    def flying(self) -> bool:
        return self.plane or (self.copter and not self.landed) or self.lands > 0

    @property
    def holds_ground(self) -> bool:
        """An empty building is in nobody's way (O-92)."""
        return not self.type.building or bool(self.load or self.type.weapons)

    @property
    def disabled(self) -> bool:
        return self.recovers > 0 or self.mired

    @property
    def name(self) -> str:
        return self.type.name if self.lone else f"{self.type.name} {self.id.rpartition('-')[2]}"


@declared
class Battle(StateWithCaches):
    setting: Fixed[Setting]
    player_turn: Annotated[int, Field(ge=0, le=2 * MAX_TURNS)]
    serial: Count
    """The number in the id of the newest unit."""
    lost: tuple[tuple[Id, Id], ...]
    """The side and the type of each squad or other unit that has been lost."""
    score: dict[Id, Count] = field(default_factory=dict)
    units: Annotated[ById[Unit], Field(max_length=6 * MAX_UNITS)] = field(default_factory=dict)
    unmustered: IfAny[bool] = False
    """The sides have yet to buy their forces and set them up."""
    escaped: IfAny[tuple[tuple[Id, Id], ...]] = ()
    """The side and the type of each unit that has left by an exit edge."""
    standing: IfAny[tuple[tuple[Id, Id], ...]] = ()
    """The side and the topic of each standing order that is switched on."""
    clouds: IfAny[Annotated[tuple[tuple[Count, Count], ...], Field(max_length=12 * MAX_UNITS)]] = ()
    """Each hex of Agent Mauve, and the player-turn on which it is gone."""
    scars: IfAny[Annotated[tuple[Scar, ...], Field(max_length=40_000)]] = ()
    """The changes to the map, oldest first, such as "rubble 0507"."""
    phase: InTurn[str] = MOVEMENT
    blasts: InTurn[tuple[Hex, ...]] = ()
    """Where cruise missiles have exploded this turn."""
    falling: InTurn[tuple[str, ...]] = ()
    """Troops whose bomber has just been shot down."""
    map: Derived[HexMap] = field(init=False)
    """The scenario's map with its scars."""
    stacks: Derived[dict[Hex, tuple[str, ...]]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        StateWithCaches.__post_init__(self)
        self.map = self.setting.map
        self.score = {side: self.score.get(side, 0) for side in self.seats}

    @property
    def seats(self) -> tuple[str, ...]:
        return self.setting.sides

    def restored(self, opening: Self) -> None:
        problems = Problems()
        for side, type_id in self.lost + self.escaped:
            if side not in self.seats or type_id not in self.setting.values.units:
                problems.add("lost", f"this scenario has no {type_id} of {side}")
        for unit in self.units.values():
            if fault := _unit_fault(self, unit) or _load_fault(self, unit):
                problems.add(unit.id, fault)
            self._put_down(unit)
        if any(hex_ not in self.map.grid for hex_, _ in self.clouds):
            problems.add("clouds", "a cloud is not on the map")
        for scar in self.scars:
            hex_, *beyond = map(int, scar.partition(" ")[2].split("/"))
            if hex_ in self.map.grid and set(beyond) <= set(self.map.neighbours[hex_]):
                self.map = scarred(self.map, scar)
            else:
                problems.add("scars", f"{scar} is not on the map")
        problems.refuse()

    @property
    def turn(self) -> int:
        """The game turn, in which each side has one player-turn."""
        return (self.player_turn + 1) // 2

    @property
    def last_player_turn(self) -> bool:
        return self.player_turn >= 2 * self.setting.scenario.turns

    @property
    def side(self) -> str:
        """Whose turn it is."""
        return self.setting.sides[(self.player_turn + 1) % 2]

    def opponent(self, side: str) -> str:
        first, second = self.setting.sides
        return second if side == first else first

    def force(self, side: str) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.side == side]

    def enemies(self, side: str) -> list[Unit]:
        """The other side's units that are on the map, without their passengers."""
        return [unit for unit in self.units.values() if unit.side != side and unit.hex and not unit.aboard]

    def once(self, measure: Callable[..., T], *given: Hashable) -> T:
        """The result of `measure(self, *given)`, kept until any unit changes. It is shared, so leave it as it is."""
        key = measure, given, self.player_turn, self.phase, self.map, self.clouds
        found: T | None = self.memo.get(key)
        if found is None:
            found = self.memo[key] = measure(self, *given)
        return found

    def enemy_memo(self, side: str) -> Memo:
        return self.side_memos[self.opponent(side)]

    def at(self, hex_: Hex) -> list[Unit]:
        return [*map(self.units.__getitem__, self.stacks[hex_])] if hex_ in self.stacks else []

    def survivors(self, names: tuple[str, ...]) -> list[Unit]:
        return [self.units[name] for name in names if name in self.units]

    def new_id(self, type_id: str) -> str:
        self.serial += 1
        return f"{type_id}-{self.serial}"

    def scar(self, kind: str, place: str) -> None:
        self.map = scarred(self.map, f"{kind} {place}")
        self.scars = self.map.scars

    def add(self, unit: Unit) -> None:
        self.units[unit.id] = unit
        self.forget(unit.side)
        self._put_down(unit)

    def update(self, unit: Unit, **changes: Any) -> Unit:
        return self.replace(unit, unit.but(**changes))

    def replace(self, unit: Unit, changed: Unit) -> Unit:
        self.units[unit.id] = changed
        self.forget(unit.side)
        if changed.side != unit.side:
            self.forget(changed.side)
        if changed.hex != unit.hex or changed.aboard != unit.aboard:
            self._lift(unit)
            self._put_down(changed)
            for name in changed.load:
                self.add(self.units[name].but(hex=changed.hex))
        return changed

    def embark(self, unit: Unit, carrier: Unit, berth: Berth) -> Unit:
        self.update(carrier, load=(*carrier.load, unit.id))
        return self.update(unit, aboard=carrier.id, berth=berth, hex=carrier.hex, edge="", due=0)

    def disembark(self, unit: Unit) -> Unit:
        self._strike_off(unit)
        return self.update(unit, aboard="", berth="")

    def clear_turn(self) -> None:
        """Forget what each unit has done in this turn."""
        self.blasts = ()
        self.units = {name: declaring.refreshed(unit) for name, unit in self.units.items()}
        for side in self.seats:
            self.forget(side)

    def remove(self, unit: Unit) -> None:
        """Whatever it still carries goes with it."""
        self._lift(unit)
        self._strike_off(unit)
        for name in (unit.id, *unit.load):
            self.forget(self.units.pop(name).side)

    def _strike_off(self, passenger: Unit) -> None:
        if carrier := self.units.get(passenger.aboard):
            self.update(carrier, load=tuple(name for name in carrier.load if name != passenger.id))

    def _put_down(self, unit: Unit) -> None:
        if unit.hex and not unit.aboard:
            # Sorted, so that a restored battle lists a stack in the same order.
            stack = self.stacks.get(unit.hex)
            self.stacks[unit.hex] = tuple(sorted((*stack, unit.id))) if stack else (unit.id,)

    def _lift(self, unit: Unit) -> None:
        stack = self.stacks.pop(unit.hex, ())
        if stack and stack != (unit.id,):
            self.stacks[unit.hex] = tuple([name for name in stack if name != unit.id])


@lru_cache(maxsize=4096)
def type_of(unit_id: str) -> str:
    return unit_id.rpartition("-")[0]


def number_of(unit_id: str) -> int:
    return int(unit_id.rpartition("-")[2])


def _unit_fault(battle: Battle, unit: Unit) -> str:
    speeds = battle.setting.values.turning.straight
    for side in (unit.side, unit.owner or unit.side):
        if side not in battle.seats:
            return unknown("side", side, battle.seats)
    if number_of(unit.id) > battle.serial:
        return "its number has not been given out"
    if unit.speed and unit.speed not in speeds:
        return unknown("speed", unit.speed, speeds)
    to_be_placed = battle.player_turn == 0 and battle.setting.side(unit.side).set_up
    waiting = unit.hex == OFF_MAP and (unit.edge or unit.aboard or to_be_placed)
    return "" if waiting or unit.hex in battle.map.grid else "it is not on the map"


def _load_fault(battle: Battle, unit: Unit) -> str:
    carried = {other.id for other in battle.survivors(unit.load) if other.aboard == unit.id and not other.load}
    carrier = battle.units.get(unit.aboard)
    agrees = len(carried) == len(unit.load) and (not unit.aboard or (carrier and unit.id in carrier.load))
    return "" if agrees else "what it carries, or what carries it, does not agree"
