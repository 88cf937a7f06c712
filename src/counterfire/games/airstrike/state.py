"""The state of a battle. Units are immutable, so a copy shares them."""

from collections.abc import Callable, Hashable
from dataclasses import MISSING, field, fields
from functools import lru_cache
from itertools import dropwhile
from typing import TYPE_CHECKING, Any, Self, TypeVar

from counterfire.engine import State, Value, immutable
from counterfire.games.airstrike.setting import Setting
from counterfire.games.airstrike.values import UnitType
from counterfire.space.hexes import Hex, Zone, as_zone

if TYPE_CHECKING:
    from counterfire.games.airstrike.rules.roster import Roster

T = TypeVar("T")

OFF_MAP = 0
SET_UP, MOVEMENT, FIRE, SECOND_MOVE = "set-up", "movement", "fire", "second-move"
RIDING, CARGO, INSIDE = "riding", "cargo", "inside"


@immutable
class Unit(Value):
    id: str
    type: UnitType
    side: str
    hex: Hex = OFF_MAP
    squads: int = 1
    points: int = 0
    """What the enemy scores for it; for infantry, per squad; for an Ogre, what is left of it."""
    recovers: int = 0
    """Disabled by fire until this player-turn."""
    mired: bool = False
    """Disabled by terrain."""
    stuck: bool = False
    landed: bool = False
    expended: tuple[str, ...] = ()
    """A weapon's name for each of its limited shots that is gone."""

    facing: int = 0
    straight: int = 0
    """Hexes flown since the plane last turned."""
    speed: str = ""
    bombloads: int = 0
    afterburners: int = 0
    edge: str = ""
    due: int = 0
    """The game turn from which a unit that is off the map enters by `edge`."""
    mauve: int = 0
    gassed: int = 0
    """The last game turn on which Agent Mauve attacked it."""
    lands: int = 0
    """The player-turn at whose end descending troops land."""

    treads: int = 0
    wrecked: tuple[str, ...] = ()
    """A weapon's name for each one that an Ogre has lost."""
    sp: int = 0
    full_sp: int = 0
    owner: str = ""
    """The side that a building began with. Its `side` is the last that was inside."""
    prize: int = 0
    """What the enemy scores for capturing it."""
    captured: bool = False
    busy: int = 0
    """The player-turn in which a laser cannot attack, having fired in the one before."""

    aboard: str = ""
    """The unit or building that it is on or in. It is then in no stack, and goes where that goes."""
    berth: str = ""
    load: tuple[str, ...] = ()

    # The rest is cleared at the end of each turn.
    moved: bool = False
    spent: int = 0
    halted: bool = False
    hazard: str = ""
    """The terrain that it must roll for."""
    merged: bool = False
    fired: tuple[str, ...] = ()
    """A weapon's name for each barrel or squad that has fired in this phase or overrun round."""
    used: tuple[str, ...] = ()
    """The weapons that it has used this turn, once for each barrel."""
    did: tuple[str, ...] = ()
    """What it has done that is limited in a turn, such as "ram"."""
    task: str = ""
    """What it is spending the whole turn on."""
    arrived: bool = False
    """It has just entered the hex of an enemy building, and has not yet attacked it."""
    battered: int = 0
    """The SP that it has lost this turn."""

    # Asked so often that they are kept.
    plane: bool = field(init=False, repr=False)
    copter: bool = field(init=False, repr=False)
    ogre: bool = field(init=False, repr=False)

    often_changed = ("hex", "facing", "straight", "edge", "due", "moved", "spent", "arrived", "fired")

    def __post_init__(self) -> None:
        mode = self.type.mode
        for name, fact in ("plane", mode == "plane"), ("copter", mode == "copter"), ("ogre", self.type.treads > 0):
            setattr(self, name, fact)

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
        return f"{self.type.name} {self.id.rpartition('-')[2]}"


UNIT_DEFAULTS = {each.name: each.default for each in fields(Unit) if each.default is not MISSING}
_FRESH = dict(dropwhile(lambda default: default[0] != "moved", UNIT_DEFAULTS.items()))


class Battle(State):
    __slots__ = (
        "blasts", "changed", "clouds", "crowds", "escaped", "falling", "known", "lost", "map", "mustered", "phase",
        "player_turn", "roster", "score", "serial", "setting", "settled", "stacks", "standing", "thinned", "units",
    )  # fmt: skip

    def __init__(self, setting: Setting) -> None:
        super().__init__()
        self.setting = setting
        self.units: dict[str, Unit] = {}
        self.stacks: dict[Hex, tuple[str, ...]] = {}
        self.player_turn = 0
        self.phase = MOVEMENT
        self.score = dict.fromkeys(setting.sides, 0)
        self.lost: tuple[tuple[str, str], ...] = ()
        self.serial = 0
        self.map = setting.map
        self.mustered = True
        self.escaped: tuple[tuple[str, str], ...] = ()
        self.standing: tuple[tuple[str, str], ...] = ()
        self.clouds: tuple[tuple[Hex, int], ...] = ()
        """Each hex of Agent Mauve, and the player-turn on which it is gone."""
        self.blasts: tuple[Hex, ...] = ()
        """Where cruise missiles have exploded this turn."""
        self.falling: tuple[str, ...] = ()
        """Troops whose bomber has just been shot down."""
        self.thinned = True
        """A side may have lost its last unit since the rules last looked."""

        # The rest is no part of the position, and only saves time.
        self.roster: Roster | None = None
        """What each unit could do when the movement phase last asked."""
        self.changed: dict[str, Hex] = {}
        """The units that have changed since then, and where they were."""
        self.crowds: frozenset[Hex] = frozenset()
        """The hexes that have held as many counters as the ground has room for. No other is full."""
        self.known: dict[str, dict[object, Any]] = {side: {} for side in setting.sides}
        """For each side, what has been worked out about its units since one of them last changed."""
        self.settled: dict[object, Any] = {}
        """What has been worked out since any unit did."""

    def copy(self) -> Self:
        twin = super().copy()
        twin.setting = self.setting
        twin.units = self.units.copy()
        twin.stacks = self.stacks.copy()
        twin.player_turn = self.player_turn
        twin.phase = self.phase
        twin.score = self.score.copy()
        twin.lost = self.lost
        twin.serial = self.serial
        twin.map = self.map
        twin.mustered = self.mustered
        twin.escaped = self.escaped
        twin.standing = self.standing
        twin.clouds = self.clouds
        twin.blasts = self.blasts
        twin.falling = self.falling
        twin.thinned = self.thinned
        twin.roster = self.roster and self.roster.copy()
        twin.changed = self.changed.copy()
        twin.crowds = self.crowds
        twin.known = self.known.copy()
        twin.settled = self.settled
        return twin

    @property
    def turn(self) -> int:
        """The game turn, in which each side has one player-turn."""
        return (self.player_turn + 1) // 2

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

    def known_of_enemy(self, side: str) -> dict[object, Any]:
        """A place for what follows from the other side's units alone. Copies share it until one of those changes."""
        return self.known[self.setting.opponents[side]]

    def once(self, work: Callable[..., T], *given: Hashable) -> T:
        """The result of `work(self, *given)`, kept until a unit changes. Copies share it, so leave it as it is."""
        key = work, given, self.player_turn, self.phase, self.map
        if key not in self.settled:
            self.settled[key] = work(self, *given)
        return self.settled[key]  # type: ignore[no-any-return]

    def held_against(self, side: str) -> Zone:
        """The hexes that the other side's units are in."""
        known = self.known[self.setting.opponents[side]]
        held: Zone | None = known.get("held")
        if held is None:
            held = known["held"] = as_zone([enemy.hex for enemy in self.enemies(side)])
        return held

    def at(self, hex_: Hex) -> list[Unit]:
        return [*map(self.units.__getitem__, self.stacks[hex_])] if hex_ in self.stacks else []

    def survivors(self, names: tuple[str, ...]) -> list[Unit]:
        return [self.units[name] for name in names if name in self.units]

    def new_id(self, type_id: str) -> str:
        self.serial += 1
        return f"{type_id}-{self.serial}"

    def add(self, unit: Unit) -> None:
        self.units[unit.id] = unit
        self._note(unit)
        self._put_down(unit)

    def update(self, unit: Unit, **changes: Any) -> Unit:
        if "side" in changes:
            self.known[changes["side"]] = {}
        return self.replace(unit, unit.but(**changes))

    def replace(self, unit: Unit, changed: Unit) -> Unit:
        """As `update`, for a unit that keeps its side, and quicker."""
        self.units[unit.id] = changed
        self._note(unit)
        if changed.hex != unit.hex or changed.aboard != unit.aboard:
            self._lift(unit)
            self._put_down(changed)
            for name in changed.load:
                self.add(self.units[name].but(hex=changed.hex))
        return changed

    def embark(self, unit: Unit, carrier: Unit, berth: str) -> Unit:
        self.update(carrier, load=(*carrier.load, unit.id))
        return self.update(unit, aboard=carrier.id, berth=berth, hex=carrier.hex, edge="", due=0)

    def disembark(self, unit: Unit) -> Unit:
        self._strike_off(unit)
        return self.update(unit, aboard="", berth="")

    def clear_turn(self) -> None:
        """Forget what each unit has done in this turn."""
        self.blasts = ()
        self.forget(*self.known)
        for name, unit in self.units.items():
            # Mostly there is only a move to forget, which is much quicker.
            fought = unit.fired or unit.used or unit.did or unit.arrived or unit.battered
            if fought or unit.halted or unit.hazard or unit.merged or unit.task:
                self.units[name] = unit.but(**_FRESH)
            elif unit.moved or unit.spent:
                self.units[name] = unit.but(moved=False, spent=0)

    def forget(self, *sides: str) -> None:
        """Let go of all that was worked out about these sides' units."""
        self.roster, self.changed, self.settled = None, {}, {}
        for side in sides:
            self.known[side] = {}

    def remove(self, unit: Unit) -> None:
        """Whatever it still carries goes with it."""
        self.thinned = True
        self._lift(unit)
        self._strike_off(unit)
        for name in (unit.id, *unit.load):
            self._note(self.units.pop(name))

    def _strike_off(self, passenger: Unit) -> None:
        if carrier := self.units.get(passenger.aboard):
            self.update(carrier, load=tuple(name for name in carrier.load if name != passenger.id))

    def _note(self, unit: Unit) -> None:
        self.changed.setdefault(unit.id, unit.hex)
        self.known[unit.side], self.settled = {}, {}

    def _put_down(self, unit: Unit) -> None:
        if not unit.hex or unit.aboard:
            return
        if unit.hex in self.stacks:
            # Sorted, so that a restored battle lists a stack in the same order.
            stack = self.stacks[unit.hex] = tuple(sorted((*self.stacks[unit.hex], unit.id)))
            if len(stack) >= self.setting.ground_stack:
                self.crowds |= {unit.hex}
        else:
            self.stacks[unit.hex] = (unit.id,)

    def _lift(self, unit: Unit) -> None:
        stack = self.stacks.pop(unit.hex, ())
        if stack and stack != (unit.id,):
            self.stacks[unit.hex] = tuple(filter(unit.id.__ne__, stack))


@lru_cache(maxsize=4096)
def type_of(unit_id: str) -> str:
    return unit_id.rpartition("-")[0]
