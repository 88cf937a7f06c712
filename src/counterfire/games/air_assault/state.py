"""A position: the squadron, the sector map and the mission in hand. Its parts are immutable, so a copy is cheap."""

from typing import Annotated, Literal, Self

from pydantic import Field

from counterfire.engine import State, Value, immutable
from counterfire.games.air_assault import field
from counterfire.games.air_assault.setting import Setting, type_of
from counterfire.games.air_assault.values import (
    AVERAGE,
    AircraftType,
    AssaultCard,
    BandId,
    Damage,
    EnemyType,
    Skills,
    Weapon,
)

SEAT = "squadron"
CARGO = "cargo"
OBJECTIVE = "objective"

Stage = Literal["set-up", "morning", "arming", "loiter", "home-bound", "debriefing", "evening"]
Hex = Annotated[int, Field(ge=0, le=10)]
Count = Annotated[int, Field(ge=0, le=99_999)]
Signed = Annotated[int, Field(ge=-99_999, le=99_999)]


def without(items: tuple[str, ...], item: str) -> tuple[str, ...]:
    index = items.index(item)
    return items[:index] + items[index + 1 :]


@immutable
class Aircraft(Value):
    """Its hex, place and altitude are its position (T-22)."""

    id: str
    damage: tuple[str, ...] = ()
    last_load: tuple[str, ...] = ()
    task: str = ""
    """Today's target, or CARGO."""
    pilot: str = ""
    load: tuple[str, ...] = ()
    status: Literal["base", "airborne", "flown", "lost"] = "base"
    hex: Hex = 0
    """0 while it is not over the battlefield."""
    place: Annotated[int, Field(ge=0, le=6)] = 0
    high: bool = False
    effects: tuple[str, ...] = ()
    """Hits that last until the end of its next turn."""
    attack_penalty: Count = 0
    acted: Count = 0
    """The last loiter turn in which it acted."""
    light: Count = 0
    heavy: Count = 0
    """Hits that are on their way."""

    often_changed = ("load", "hex", "place", "light", "heavy", "acted")

    @property
    def hovering(self) -> bool:
        return self.place == field.HOVER

    def damaged(self, part: Damage) -> int:
        return self.damage.count(part)


@immutable
class Pilot(Value):
    id: str
    level: Annotated[int, Field(ge=0, le=5)] = AVERAGE
    stress: Count = 0
    xp: Count = 0
    wounded: bool = False
    killed: bool = False
    flew: bool = False


@immutable
class Battalion(Value):
    id: str
    band: Annotated[int, Field(ge=0, le=5)]
    """An index of BANDS; one past the last is the air base."""
    half: bool = False


@immutable
class Enemy(Value):
    id: str
    hex: Annotated[int, Field(ge=1, le=10)]
    origin: Literal["card", "same-hex", "extra"] = "card"
    cover: bool = False
    destroyed: bool = False

    @property
    def guard(self) -> bool:
        return self.origin == "same-hex"


@immutable
class Soldier(Value):
    id: str
    aboard: str = ""
    hex: Hex = 0
    flipped: bool = False
    attacked: Count = 0
    """The last loiter turn in which it attacked."""


@immutable
class Mission(Value):
    target: str = ""
    band: BandId = "front-line"
    fueled: bool = False
    tiles: tuple[str, ...] = ()
    turn: Count = 0
    extra_turns: Signed = 0
    fast_start: bool = False
    stress: Signed = 0
    xp: Signed = 0
    """What cards add for each pilot, when he is home."""
    objective_hex: Hex = 0
    secured: bool = False
    carrier: str = ""
    failure: str = ""
    """The rule by which an air assault has already failed."""
    downed: tuple[tuple[str, Signed], ...] = ()
    """Each crashed pilot, with the modifier to his rescue."""
    vp_before: Signed = 0
    before: tuple[Pilot, ...] = ()
    outcome: Literal["", "destroyed", "half", "unchanged", "success", "failure"] = ""

    often_changed = ("tiles", "turn", "fueled")


@immutable
class Sortie(Value):
    """A line of the squadron's diary."""

    day: Count
    target: str
    outcome: str
    vp: Signed


_KEPT_IN = {Pilot: "pilots", Battalion: "battalions", Enemy: "enemies", Soldier: "soldiers"}


class Tour(State):
    __slots__ = (
        "_kinds", "_ridges", "_units", "aircraft", "assault", "battalions", "day", "diary", "discards", "drawn",
        "enemies", "figures", "mission", "pilots", "scouted", "scouts", "setting", "so", "soldiers", "stage", "today",
        "values", "vp",
    )  # fmt: skip

    def __init__(self, setting: Setting) -> None:
        super().__init__()
        self.setting = setting
        self.values, self.figures = setting.values, setting.values.figures
        self._kinds, self._units = setting.kinds, setting.units
        self.stage: Stage = "set-up"
        self.day = self.so = self.vp = self.scouts = 0
        self.aircraft: dict[str, Aircraft] = {}
        self.pilots: dict[str, Pilot] = {}
        self.battalions: dict[str, Battalion] = {}
        self.drawn: tuple[str, ...] = ()
        """Battalions that have left their decks."""
        self.discards: tuple[str, ...] = ()
        """Special Conditions that have left theirs. The last is today's."""
        self.today: dict[str, int] = {}
        """The day's modifiers, by the kind of effect."""
        self.assault = ""
        """Today's Air Assault card, until its mission has been flown."""
        self.scouted: tuple[str, ...] = ()
        self.diary: tuple[Sortie, ...] = ()
        self.mission = Mission()
        self.enemies: dict[str, Enemy] = {}
        self.soldiers: dict[str, Soldier] = {}
        self._ridges: tuple[tuple[str, ...], field.Ridges] = (), frozenset()
        """The tiles whose ridges were last asked for, and those."""

    def copy(self) -> Self:
        twin = super().copy()
        twin.setting, twin.values, twin.figures = self.setting, self.values, self.figures
        twin._kinds, twin._units = self._kinds, self._units
        twin.stage, twin.day, twin.so, twin.vp, twin.scouts = self.stage, self.day, self.so, self.vp, self.scouts
        twin.drawn, twin.discards, twin.assault = self.drawn, self.discards, self.assault
        twin.scouted, twin.diary, twin.mission, twin._ridges = self.scouted, self.diary, self.mission, self._ridges
        twin.aircraft, twin.pilots, twin.battalions = self.aircraft.copy(), self.pilots.copy(), self.battalions.copy()
        twin.today, twin.enemies, twin.soldiers = self.today.copy(), self.enemies.copy(), self.soldiers.copy()
        return twin

    def put(self, part: Aircraft | Pilot | Battalion | Enemy | Soldier) -> None:
        if isinstance(part, Aircraft):
            self.aircraft[part.id] = part
        else:
            getattr(self, _KEPT_IN[type(part)])[part.id] = part

    def kind(self, aircraft: Aircraft) -> AircraftType:
        return self._kinds[aircraft.id]

    def unit(self, enemy: Enemy) -> EnemyType:
        return self._units[enemy.id]

    def squad(self, soldier: Soldier) -> Weapon:
        return self.values.weapons[type_of(soldier.id)]

    def weapon(self, aircraft: Aircraft, id_: str) -> Weapon:
        return self.values.weapons.get(id_) or self.setting.guns[type_of(aircraft.id)][id_]

    def skills(self, pilot_id: str) -> Skills:
        """A pilot's card at his level (T-69). A drone's are asked for with no id (T-62)."""
        if not pilot_id:
            return self.setting.drone
        return self.setting.skills[pilot_id][self.pilots[pilot_id].level]

    @property
    def card(self) -> AssaultCard | None:
        """The Air Assault card of the mission in hand."""
        return self.values.assaults.get(self.mission.target)

    @property
    def sent(self) -> list[Aircraft]:
        """The aircraft of the mission in hand, lost ones too."""
        target = self.mission.target
        return [aircraft for aircraft in self.aircraft.values() if aircraft.task == target] if target else []

    @property
    def airborne(self) -> list[Aircraft]:
        return [aircraft for aircraft in self.aircraft.values() if aircraft.status == "airborne"]

    @property
    def on_map(self) -> list[Aircraft]:
        return [aircraft for aircraft in self.aircraft.values() if aircraft.hex]

    @property
    def active(self) -> list[Enemy]:
        return [enemy for enemy in self.enemies.values() if not enemy.destroyed]

    @property
    def deployed(self) -> list[Soldier]:
        return [soldier for soldier in self.soldiers.values() if soldier.hex]

    def passengers(self, aircraft: Aircraft) -> list[Soldier]:
        return [soldier for soldier in self.soldiers.values() if soldier.aboard == aircraft.id]

    @property
    def ridges(self) -> field.Ridges:
        if (tiles := self.mission.tiles) is not self._ridges[0]:
            self._ridges = tiles, field.ridges_of([self.values.tiles[tile].ridges for tile in tiles])
        return self._ridges[1]
