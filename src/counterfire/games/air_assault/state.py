"""A position: the squadron, the sector map and the mission in hand. Decks and cups have no order, so none is secret."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import field
from typing import Annotated, Literal, Self

from pydantic import Field

from counterfire.engine import BadInput, Json, Value, immutable
from counterfire.engine.errors import quoted
from counterfire.files.schema import Problems
from counterfire.gamebase.declaring import ById, Derived, Fixed, IfAny, Unit
from counterfire.gamebase.state import GameState, declared
from counterfire.games.air_assault import names
from counterfire.games.air_assault.field import HOVER, Ridges
from counterfire.games.air_assault.setting import CARGO, Setting, ridges_of_tiles, type_of
from counterfire.games.air_assault.values import (
    AVERAGE,
    BANDS,
    DAMAGE,
    AircraftType,
    AssaultCard,
    BandId,
    Damage,
    EnemyType,
    Figures,
    Modifier,
    Skills,
    Values,
    Weapon,
)

SEAT = "squadron"
OBJECTIVE = "objective"

Stage = Literal["set-up", "morning", "arming", "loiter", "table", "home-bound", "debriefing", "evening"]
Hex = Annotated[int, Field(ge=0, le=10)]
Count = Annotated[int, Field(ge=0, le=99_999)]
Signed = Annotated[int, Field(ge=-99_999, le=99_999)]


def without(items: tuple[str, ...], item: str) -> tuple[str, ...]:
    index = items.index(item)
    return items[:index] + items[index + 1 :]


def _type_among(types: Mapping[str, object], id_: str) -> Json:
    if type_of(id_) not in types:
        raise BadInput(f"this game has no {quoted(type_of(id_))}")
    return {"type": types[type_of(id_)]}


@immutable
class Aircraft(Unit):
    """Its hex, place and altitude are its position (T-22)."""

    type: Fixed[AircraftType]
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

    @classmethod
    def fixed_fields(cls, opening: "AirAssaultState", saved: Json) -> Json:
        return _type_among(opening.values.aircraft, saved["id"])

    @property
    def hovering(self) -> bool:
        return self.place == HOVER

    def damaged(self, part: Damage) -> int:
        return self.damage.count(part)


@immutable
class Pilot(Unit):
    level: Annotated[int, Field(ge=0, le=5)] = AVERAGE
    stress: Count = 0
    xp: Count = 0
    wounded: bool = False
    killed: bool = False
    flew: bool = False


@immutable
class Battalion(Unit):
    band: Annotated[int, Field(ge=0, le=5)]
    """An index of BANDS; one past the last is the air base."""
    half: bool = False


@immutable
class Enemy(Unit):
    type: Fixed[EnemyType]
    hex: Annotated[int, Field(ge=1, le=10)]
    origin: Literal["card", "same-hex", "extra"] = "card"
    cover: bool = False
    destroyed: bool = False

    @classmethod
    def fixed_fields(cls, opening: "AirAssaultState", saved: Json) -> Json:
        return _type_among(opening.values.enemies, saved["id"])

    @property
    def guard(self) -> bool:
        return self.origin == "same-hex"


@immutable
class Soldier(Unit):
    type: Fixed[Weapon]
    aboard: str = ""
    hex: Hex = 0
    flipped: bool = False
    attacked: Count = 0
    """The last loiter turn in which it attacked."""

    @classmethod
    def fixed_fields(cls, opening: "AirAssaultState", saved: Json) -> Json:
        return _type_among(opening.values.weapons, saved["id"])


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
    on_table: IfAny[bool] = False
    """Its battle is fought with the box (H-2)."""
    event: IfAny[str] = ""
    """The event on the way out, which is kept only for the table's set-up."""

    often_changed = ("tiles", "turn", "fueled")


@immutable
class Sortie(Value):
    """A line of the squadron's diary."""

    day: Count
    target: str
    outcome: str
    vp: Signed


_KEPT_IN = {Aircraft: "aircraft", Pilot: "pilots", Battalion: "battalions", Enemy: "enemies", Soldier: "soldiers"}


@declared
class AirAssaultState(GameState):
    setting: Fixed[Setting]
    stage: Stage
    day: Annotated[int, Field(ge=0, le=20)] = 0
    so: Count = 0
    vp: Signed = 0
    scouts: Count = 0
    aircraft: Annotated[ById[Aircraft], Field(max_length=100)] = field(default_factory=dict)
    pilots: Annotated[ById[Pilot], Field(max_length=300)] = field(default_factory=dict)
    replaced: tuple[str, ...] = ()
    """Pilots who have left the squadron for good."""
    battalions: ById[Battalion] = field(default_factory=dict)
    drawn: tuple[str, ...] = ()
    """Battalions that have left their decks."""
    discards: tuple[str, ...] = ()
    """Special Conditions that have left their deck. The last is today's."""
    today: dict[str, Modifier] = field(default_factory=dict)
    """The day's modifiers, by the kind of effect."""
    assault: str = ""
    """Today's Air Assault card, until its mission has been flown."""
    scouted: tuple[str, ...] = ()
    diary: tuple[Sortie, ...] = ()
    mission: Mission = Mission()
    enemies: Annotated[ById[Enemy], Field(max_length=2000)] = field(default_factory=dict)
    soldiers: Annotated[ById[Soldier], Field(max_length=400)] = field(default_factory=dict)
    values: Derived[Values] = field(init=False)
    figures: Derived[Figures] = field(init=False)

    def __post_init__(self) -> None:
        GameState.__post_init__(self)
        self.values, self.figures = self.setting.values, self.setting.values.figures

    @property
    def seats(self) -> tuple[str, ...]:
        return (SEAT,)

    def restored(self, opening: Self) -> None:
        problems = Problems()
        for place, ids, known in _references(self):
            for id_ in ids:
                if id_ not in known:
                    problems.add(place, f"this game has no {quoted(id_)}")
        problems.refuse()
        if fault := _stage_fault(self):
            problems.add("stage", fault)
        problems.refuse()

    def put(self, unit: Aircraft | Pilot | Battalion | Enemy | Soldier) -> None:
        getattr(self, _KEPT_IN[type(unit)])[unit.id] = unit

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
    def ridges(self) -> Ridges:
        return ridges_of_tiles(self.setting, self.mission.tiles)


def _references(state: AirAssaultState) -> list[tuple[str, Iterable[str], Container[str]]]:
    """Each field that names things, the ids that it holds, and the ids that it may hold."""
    values, mission, fleet = state.values, state.mission, state.aircraft.values()
    targets = {*values.battalions, *values.assaults}
    standing = {"", CARGO, *state.battalions, *values.assaults}
    return [
        ("aircraft", (id_ for each in fleet for id_ in each.load + each.last_load), values.weapons),
        ("aircraft", (part for each in fleet for part in each.damage), DAMAGE),
        ("aircraft", (each.pilot for each in fleet if each.pilot), state.pilots),
        ("aircraft", (each.task for each in fleet), {*standing, *targets}),
        ("aircraft", (each.task for each in fleet if each.status == "base"), standing),
        ("pilots", state.pilots, values.pilots),
        ("replaced", state.replaced, values.pilots),
        ("battalions", state.battalions, values.battalions),
        ("discards", state.discards, {*values.conditions, *values.assaults}),
        ("assault", filter(None, [state.assault]), values.assaults),
        ("diary", (sortie.target for sortie in state.diary), targets),
        ("diary", (sortie.outcome for sortie in state.diary), names.OUTCOMES),
        ("mission", filter(None, [mission.target]), targets if mission.outcome else standing - {CARGO}),
        ("mission", filter(None, [mission.event]), values.events),
        ("mission", mission.tiles, values.tiles),
        ("mission", filter(None, [mission.failure]), names.FAILURES),
        ("mission", [*(pilot for pilot, _ in mission.downed), *(pilot.id for pilot in mission.before)], state.pilots),
        (
            "soldiers",
            filter(None, [mission.carrier, *(each.aboard for each in state.soldiers.values())]),
            state.aircraft,
        ),
    ]


def _stage_fault(state: AirAssaultState) -> str:
    mission, flying = state.mission, state.stage in ("loiter", "table", "home-bound", "debriefing")
    if flying != bool(mission.target) or len(mission.tiles) != 10 * flying:
        return "does not fit the mission that is stored"
    if (state.stage == "debriefing") != bool(mission.outcome) or (mission.outcome == "failure" and not mission.failure):
        return "does not fit the mission's outcome"
    if state.stage == "table" and not (mission.on_table and state.airborne and not state.on_map):
        return "does not fit a mission that is flown on the table"
    if (mission.objective_hex or mission.secured) and not state.card:
        return "has an objective but no Air Assault card"
    if not flying and (state.on_map or state.enemies or state.soldiers):
        return "has counters on the battlefield between missions"
    if state.stage != "evening" and any(each.band == len(BANDS) for each in state.battalions.values()):
        return "goes on after the air base has fallen"
    return (
        "" if state.setting.situation or flying or (state.stage == "arming" and state.aircraft) else "needs a campaign"
    )
