"""A tour as JSON and back. A field at its default is left out, so new fields leave old digests alone."""

from collections.abc import Container, Iterable
from dataclasses import fields, is_dataclass
from typing import Annotated, Any

from pydantic import Field

from counterfire.engine import Json
from counterfire.engine.errors import quoted
from counterfire.files.schema import Problems, Schema, validate
from counterfire.games.air_assault import names
from counterfire.games.air_assault.setting import Setting, type_of
from counterfire.games.air_assault.state import (
    CARGO,
    Aircraft,
    Battalion,
    Count,
    Enemy,
    Mission,
    Pilot,
    Signed,
    Soldier,
    Sortie,
    Stage,
    Tour,
)
from counterfire.games.air_assault.values import BANDS, DAMAGE, Modifier

_BY_ID = ("aircraft", "pilots", "battalions", "enemies", "soldiers")


class StoredTour(Schema):
    stage: Stage
    day: Annotated[int, Field(ge=0, le=20)] = 0
    so: Count = 0
    vp: Signed = 0
    scouts: Count = 0
    aircraft: tuple[Aircraft, ...] = Field((), max_length=100)
    pilots: tuple[Pilot, ...] = Field((), max_length=300)
    battalions: tuple[Battalion, ...] = ()
    drawn: tuple[str, ...] = ()
    discards: tuple[str, ...] = ()
    today: dict[str, Modifier] = Field({})
    assault: str = ""
    scouted: tuple[str, ...] = ()
    diary: tuple[Sortie, ...] = ()
    mission: Mission = Mission()
    enemies: tuple[Enemy, ...] = Field((), max_length=2000)
    soldiers: tuple[Soldier, ...] = Field((), max_length=400)


def dump(tour: Tour) -> Json:
    parts = ((name, getattr(tour, name)) for name in StoredTour.model_fields)
    data = {name: _plain(tuple(part.values()) if name in _BY_ID else part) for name, part in parts}
    return {name: part for name, part in data.items() if part}


def _plain(part: Any) -> Any:
    if isinstance(part, tuple):
        return [_plain(item) for item in part]
    if is_dataclass(part):
        figures = ((each, getattr(part, each.name)) for each in fields(part))
        return {each.name: _plain(value) for each, value in figures if value != each.default}
    return dict(part) if isinstance(part, dict) else part


def restore(setting: Setting, data: Json) -> Tour:
    tour, problems = Tour(setting), Problems()
    for name, part in validate(StoredTour, data):
        setattr(tour, name, {each.id: each for each in part} if name in _BY_ID else part)
    tour.today = dict(tour.today)
    for place, ids, known in _references(tour):
        for id_ in ids:
            if id_ not in known:
                problems.add(place, f"this game has no {quoted(id_)}")
    problems.refuse()
    if fault := _fault(tour):
        problems.add("stage", fault)
    problems.refuse()
    return tour


def _references(tour: Tour) -> list[tuple[str, Iterable[str], Container[str]]]:
    values, mission, fleet = tour.values, tour.mission, tour.aircraft.values()
    targets = {*values.battalions, *values.assaults}
    standing = {"", CARGO, *tour.battalions, *values.assaults}
    return [
        ("aircraft", map(type_of, tour.aircraft), values.aircraft),
        ("aircraft", (id_ for each in fleet for id_ in each.load + each.last_load), values.weapons),
        ("aircraft", (part for each in fleet for part in each.damage), DAMAGE),
        ("aircraft", (each.pilot for each in fleet if each.pilot), tour.pilots),
        ("aircraft", (each.task for each in fleet), {*standing, *targets}),
        ("aircraft", (each.task for each in fleet if each.status == "base"), standing),
        ("pilots", tour.pilots, values.pilots),
        ("battalions", tour.battalions, values.battalions),
        ("discards", tour.discards, {*values.conditions, *values.assaults}),
        ("assault", filter(None, [tour.assault]), values.assaults),
        ("diary", (sortie.target for sortie in tour.diary), targets),
        ("diary", (sortie.outcome for sortie in tour.diary), names.OUTCOMES),
        ("mission", filter(None, [mission.target]), targets if mission.outcome else standing - {CARGO}),
        ("mission", mission.tiles, values.tiles),
        ("mission", filter(None, [mission.failure]), names.FAILURES),
        ("mission", [*(pilot for pilot, _ in mission.downed), *(pilot.id for pilot in mission.before)], tour.pilots),
        ("enemies", map(type_of, tour.enemies), values.enemies),
        ("soldiers", map(type_of, tour.soldiers), values.weapons),
        ("soldiers", filter(None, [mission.carrier, *(each.aboard for each in tour.soldiers.values())]), tour.aircraft),
    ]


def _fault(tour: Tour) -> str:
    mission, flying = tour.mission, tour.stage in ("loiter", "home-bound", "debriefing")
    if flying != bool(mission.target) or len(mission.tiles) != 10 * flying:
        return "does not fit the mission that is stored"
    if (tour.stage == "debriefing") != bool(mission.outcome) or (mission.outcome == "failure" and not mission.failure):
        return "does not fit the mission's outcome"
    if (mission.objective_hex or mission.secured) and not tour.card:
        return "has an objective but no Air Assault card"
    if not flying and (tour.on_map or tour.enemies or tour.soldiers):
        return "has counters on the battlefield between missions"
    if tour.stage != "evening" and any(each.band == len(BANDS) for each in tour.battalions.values()):
        return "goes on after the air base has fallen"
    return "" if tour.setting.situation or flying or (tour.stage == "arming" and tour.aircraft) else "needs a campaign"
