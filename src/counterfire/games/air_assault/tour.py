"""A position: the squadron, the sector map and the mission in hand. Its parts are immutable, so a copy is cheap."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field

from counterfire.engine import State
from counterfire.games.air_assault import field
from counterfire.games.air_assault.scenario import ScenarioFile
from counterfire.games.air_assault.values import (
    AVERAGE,
    LEVELS,
    AircraftType,
    AssaultCard,
    BandId,
    CampaignCard,
    Damage,
    EnemyType,
    Figures,
    Situation,
    Skills,
    Values,
    Weapon,
)

SEAT = "squadron"
CARGO = "cargo"
OBJECTIVE = "objective"
BUILT_IN = ("cannon", "cannon-2", "cannon-3")

Stage = Literal["set-up", "morning", "arming", "loiter", "home-bound", "debriefing", "evening"]
Hex = Annotated[int, Field(ge=0, le=10)]
Count = Annotated[int, Field(ge=0, le=99_999)]
Signed = Annotated[int, Field(ge=-99_999, le=99_999)]


@lru_cache(maxsize=4096)
def type_of(counter: str) -> str:
    """A counter's id is its type and a number, as in `tank-3`."""
    return counter.rpartition("-")[0]


def without(items: tuple[str, ...], item: str) -> tuple[str, ...]:
    index = items.index(item)
    return items[:index] + items[index + 1 :]


class Aircraft(NamedTuple):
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

    @property
    def hovering(self) -> bool:
        return self.place == field.HOVER

    def damaged(self, part: Damage) -> int:
        return self.damage.count(part)


class Pilot(NamedTuple):
    id: str
    level: Annotated[int, Field(ge=0, le=5)] = AVERAGE
    stress: Count = 0
    xp: Count = 0
    wounded: bool = False
    killed: bool = False
    flew: bool = False


class Battalion(NamedTuple):
    id: str
    band: Annotated[int, Field(ge=0, le=5)]
    """An index of BANDS; one past the last is the air base."""
    half: bool = False


class Enemy(NamedTuple):
    id: str
    hex: Annotated[int, Field(ge=1, le=10)]
    origin: Literal["card", "same-hex", "extra"] = "card"
    cover: bool = False
    destroyed: bool = False

    @property
    def guard(self) -> bool:
        return self.origin == "same-hex"


class Soldier(NamedTuple):
    id: str
    aboard: str = ""
    hex: Hex = 0
    flipped: bool = False
    attacked: Count = 0
    """The last loiter turn in which it attacked."""


class Mission(NamedTuple):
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


class Sortie(NamedTuple):
    """A line of the squadron's diary."""

    day: Count
    target: str
    outcome: str
    vp: Signed


@dataclass(frozen=True)
class Setting:
    """What a tour is played with."""

    scenario: ScenarioFile
    values: Values
    campaign: CampaignCard
    situation: Situation | None
    target: str = ""
    """The one target, if this is a single mission."""

    @cached_property
    def drone(self) -> Skills:
        return Skills(evasive=self.values.figures.drone_evasive.value, okay=99, shaken=99)

    @cached_property
    def guns(self) -> dict[str, dict[str, Weapon]]:
        """Each type's built-in guns, as weapons."""
        return {id_: built_in_guns(kind) for id_, kind in self.values.aircraft.items()}

    @cached_property
    def carried(self) -> dict[str, dict[str, Weapon]]:
        """The counters that each type's card allows."""
        weapons = self.values.weapons.items()
        return {
            type_id: {id_: weapon for id_, weapon in weapons if _allows(kind, id_, weapon)}
            for type_id, kind in self.values.aircraft.items()
        }

    @cached_property
    def cups(self) -> dict[str, tuple[str, ...]]:
        """The cups and the deck whose draws go straight back (T-14, T-44, T-66)."""
        values = self.values
        copies = {
            "light": {id_: face.copies for id_, face in values.hits.items() if face.side == "light"},
            "heavy": {id_: face.copies for id_, face in values.hits.items() if face.side == "heavy"},
            "ground": {id_: counter.copies for id_, counter in values.ground_hits.items()},
            "events": {id_: card.copies for id_, card in values.events.items()},
        }
        return {cup: tuple(id_ for id_ in items for _ in range(items[id_])) for cup, items in copies.items()}


def _allows(kind: AircraftType, id_: str, weapon: Weapon) -> bool:
    """Any transport takes soldiers (AA-2), and what may carry a gun may carry the pair (AA-9)."""
    return kind.transport > 0 if weapon.kind == "soldier" else id_ in kind.weapons or weapon.carried_as in kind.weapons


def built_in_guns(kind: AircraftType) -> dict[str, Weapon]:
    return {id_: _gun(kind, hit) for id_, hit in zip(BUILT_IN, kind.cannon, strict=False)}


def _gun(kind: AircraftType, hit: int) -> Weapon:
    """T-36, and the gunship's reach (T-62)."""
    name = f"Gun ({hit}+)" if len(kind.cannon) > 1 else "Cannon"
    gun = Weapon(name=name, source=kind.source, kind="cannon", weight=1, ordnance=0, hit=hit, stock=0, targets="any")
    return gun.model_copy(update={"max_range": 1, "independent": True}) if kind.gunship else gun


class Tour(State):
    def __init__(self, setting: Setting) -> None:
        super().__init__()
        self.setting = setting
        self.values = setting.values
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

    def copy(self) -> Self:
        twin = super().copy()
        twin.__dict__ = self.__dict__.copy()
        twin.aircraft, twin.pilots, twin.battalions = self.aircraft.copy(), self.pilots.copy(), self.battalions.copy()
        twin.today, twin.enemies, twin.soldiers = self.today.copy(), self.enemies.copy(), self.soldiers.copy()
        return twin

    def put(self, part: Aircraft | Pilot | Battalion | Enemy | Soldier) -> None:
        if isinstance(part, Aircraft):
            self.aircraft[part.id] = part
        elif isinstance(part, Enemy):
            self.enemies[part.id] = part
        elif isinstance(part, Pilot):
            self.pilots[part.id] = part
        elif isinstance(part, Soldier):
            self.soldiers[part.id] = part
        else:
            self.battalions[part.id] = part

    @property
    def figures(self) -> Figures:
        return self.values.figures

    def kind(self, aircraft: Aircraft) -> AircraftType:
        return self.values.aircraft[type_of(aircraft.id)]

    def unit(self, enemy: Enemy) -> EnemyType:
        return self.values.enemies[type_of(enemy.id)]

    def squad(self, soldier: Soldier) -> Weapon:
        return self.values.weapons[type_of(soldier.id)]

    def weapon(self, aircraft: Aircraft, id_: str) -> Weapon:
        return self.values.weapons.get(id_) or self.setting.guns[type_of(aircraft.id)][id_]

    def skills(self, pilot_id: str) -> Skills:
        """A pilot's card at his level (T-69). A drone's are asked for with no id (T-62)."""
        if not pilot_id:
            return self.setting.drone
        profile = self.values.profiles[self.values.pilots[pilot_id].profile]
        return profile.levels[LEVELS[self.pilots[pilot_id].level]]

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
        tiles = self.values.tiles
        return field.ridges_of(tuple([tiles[tile].ridges for tile in self.mission.tiles]))
