"""The state of a battle. Units are immutable, so a copy shares them."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from counterfire.engine import State
from counterfire.games.airstrike.hexmap import HexMap
from counterfire.games.airstrike.scenario import ScenarioFile
from counterfire.games.airstrike.values import UnitType, Values
from counterfire.space.hexes import Hex

OFF_MAP = 0
MOVEMENT, FIRE, SECOND_MOVE = "movement", "fire", "second-move"


@dataclass(frozen=True, slots=True, eq=False)
class Setting:
    """What never changes during a battle."""

    scenario: ScenarioFile
    map: HexMap
    values: Values
    sides: tuple[str, str]
    afterburners: bool
    forward_arc: int
    mountains_block_air: bool


class Unit(NamedTuple):
    id: str
    type: UnitType
    side: str
    hex: Hex = OFF_MAP
    squads: int = 1
    points: int = 0
    """What the enemy scores for it; for infantry, per squad."""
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
    """The game turn on which a plane that is off the map enters by `edge`."""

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
    """The weapons that it has used this turn."""

    @property
    def plane(self) -> bool:
        return self.type.mode == "plane"

    @property
    def copter(self) -> bool:
        return self.type.mode == "copter"

    @property
    def flying(self) -> bool:
        mode = self.type.mode
        return mode == "plane" or (mode == "copter" and not self.landed)

    @property
    def disabled(self) -> bool:
        return self.recovers > 0 or self.mired

    @property
    def name(self) -> str:
        return f"{self.type.name} {self.id.rpartition('-')[2]}"


class Battle(State):
    __slots__ = ("lost", "phase", "player_turn", "score", "serial", "setting", "stacks", "units")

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
        return twin

    @property
    def map(self) -> HexMap:
        return self.setting.map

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
        """The other side's units that are on the map."""
        return [unit for unit in self.units.values() if unit.side != side and unit.hex]

    def at(self, hex_: Hex) -> list[Unit]:
        return [self.units[name] for name in self.stacks.get(hex_, ())]

    def survivors(self, names: tuple[str, ...]) -> list[Unit]:
        return [self.units[name] for name in names if name in self.units]

    def new_id(self, type_id: str) -> str:
        self.serial += 1
        return f"{type_id}-{self.serial}"

    def add(self, unit: Unit) -> None:
        self.units[unit.id] = unit
        if unit.hex:
            # Sorted, so that a restored battle lists a stack in the same order.
            self.stacks[unit.hex] = tuple(sorted((*self.stacks.get(unit.hex, ()), unit.id)))

    def update(self, unit: Unit, **changes: Any) -> Unit:
        changed = unit._replace(**changes)
        if changed.hex == unit.hex:
            self.units[unit.id] = changed
        else:
            self._lift(unit)
            self.add(changed)
        return changed

    def clear_turn(self) -> None:
        """Forget what each unit has done in this turn."""
        for unit in list(self.units.values()):
            if unit.moved or unit.spent or unit.halted or unit.merged or unit.used:
                self.update(unit, moved=False, spent=0, halted=False, hazard="", merged=False, fired=(), used=())

    def remove(self, unit: Unit) -> None:
        self._lift(unit)
        del self.units[unit.id]

    def _lift(self, unit: Unit) -> None:
        if rest := tuple(name for name in self.stacks.get(unit.hex, ()) if name != unit.id):
            self.stacks[unit.hex] = rest
        else:
            self.stacks.pop(unit.hex, None)


def type_of(unit_id: str) -> str:
    return unit_id.rpartition("-")[0]
