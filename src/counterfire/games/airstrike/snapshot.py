"""A battle as JSON and back. A field at its default is left out, so new fields leave old digests alone."""

from operator import attrgetter
from typing import Annotated, Literal

from pydantic import Field

from counterfire.engine import Json
from counterfire.engine.errors import unknown
from counterfire.files.schema import Id, Problems, Schema, validate
from counterfire.games.airstrike.hexmap import scarred
from counterfire.games.airstrike.scenario import MAX_TURNS, MAX_UNITS, Edge
from counterfire.games.airstrike.setting import Setting
from counterfire.games.airstrike.state import MOVEMENT, UNIT_DEFAULTS, Battle, Unit, type_of
from counterfire.games.airstrike.values import Small
from counterfire.space.hexes import parse

Count = Annotated[int, Field(ge=0, le=999_999)]
Name = Annotated[str, Field(pattern=r"^[a-z0-9-]{1,40}-[0-9]{1,6}$")]
Scar = Annotated[str, Field(pattern=r"^((crater|rubble|damaged|cut) [0-9]{4}|(fallen|built) [0-9]{4}(/[0-9]{4})?)$")]
_figures = attrgetter(*UNIT_DEFAULTS)


class StoredUnit(Schema):
    """A unit between turns, when all that is cleared each turn is at its default."""

    id: Name
    side: Id
    hex: str = "0000"
    squads: Annotated[int, Field(ge=1, le=3)] = 1
    points: Count = 0
    recovers: Count = 0
    mired: bool = False
    stuck: bool = False
    landed: bool = False
    expended: tuple[Id, ...] = ()
    facing: Annotated[int, Field(ge=0, le=5)] = 0
    straight: Count = 0
    speed: str = ""
    bombloads: Small = 0
    afterburners: Small = 0
    edge: Edge | Literal[""] = ""
    due: Count = 0
    mauve: Small = 0
    gassed: Count = 0
    lands: Count = 0
    treads: Small = 0
    wrecked: tuple[Id, ...] = ()
    sp: Count = 0
    full_sp: Count = 0
    owner: Id | Literal[""] = ""
    prize: Count = 0
    captured: bool = False
    busy: Count = 0
    aboard: Name | Literal[""] = ""
    berth: Literal["", "riding", "cargo", "inside"] = ""
    load: tuple[Name, ...] = ()


class StoredBattle(Schema):
    player_turn: Annotated[int, Field(ge=0, le=2 * MAX_TURNS)]
    serial: Count
    score: dict[Id, Count]
    lost: tuple[tuple[Id, Id], ...]
    units: tuple[StoredUnit, ...] = Field(max_length=6 * MAX_UNITS)
    unmustered: bool = False
    escaped: tuple[tuple[Id, Id], ...] = ()
    standing: tuple[tuple[Id, Id], ...] = ()
    clouds: tuple[tuple[Count, Count], ...] = Field((), max_length=12 * MAX_UNITS)
    scars: tuple[Scar, ...] = Field((), max_length=40_000)


def dump(battle: Battle) -> Json:
    data = {
        "player_turn": battle.player_turn,
        "serial": battle.serial,
        "score": dict(battle.score),
        "lost": [list(loss) for loss in battle.lost],
        "units": [_dump_unit(unit) for unit in battle.units.values()],
    }
    rare = {
        "unmustered": not battle.mustered,
        "escaped": [list(each) for each in battle.escaped],
        "standing": [list(each) for each in battle.standing],
        "clouds": [list(each) for each in battle.clouds],
        "scars": list(battle.map.scars),
    }
    data |= {key: value for key, value in rare.items() if value}
    return data | {"phase": battle.phase} if battle.steps else data


def _dump_unit(unit: Unit) -> Json:
    data: Json = {"id": unit.id, "side": unit.side}
    for (field, default), value in zip(UNIT_DEFAULTS.items(), _figures(unit), strict=True):
        if value != default:
            data[field] = list(value) if isinstance(value, tuple) else value
    if unit.hex:
        data["hex"] = f"{unit.hex:04d}"
    return data


def restore(setting: Setting, data: Json) -> Battle:
    stored = validate(StoredBattle, data)
    problems = Problems()
    battle = Battle(setting)
    battle.player_turn, battle.serial, battle.lost, battle.phase = (
        stored.player_turn,
        stored.serial,
        stored.lost,
        MOVEMENT,
    )
    battle.score = {side: stored.score.get(side, 0) for side in setting.sides}
    for side, type_id in stored.lost + stored.escaped:
        if side not in setting.sides or type_id not in setting.values.units:
            problems.add("lost", f"this scenario has no {type_id} of {side}")
    for unit in stored.units:
        if fault := _fault(battle, unit):
            problems.add(unit.id, fault)
        else:
            fields: Json = dict(unit) | {"type": setting.values.units[type_of(unit.id)], "hex": int(unit.hex)}
            battle.add(Unit(**fields))
    _restore_the_rest(battle, stored, problems)
    problems.refuse()
    return battle


def _restore_the_rest(battle: Battle, stored: StoredBattle, problems: Problems) -> None:
    battle.mustered, battle.escaped = not stored.unmustered, stored.escaped
    battle.standing, battle.clouds = stored.standing, stored.clouds
    if any(hex_ not in battle.map.grid for hex_, _ in stored.clouds):
        problems.add("clouds", "a cloud is not on the map")
    for scar in stored.scars:
        hex_, *beyond = map(int, scar.partition(" ")[2].split("/"))
        if hex_ in battle.map.grid and set(beyond) <= set(battle.map.neighbours[hex_]):
            battle.map = scarred(battle.map, scar)
        else:
            problems.add("scars", f"{scar} is not on the map")
    for unit in battle.units.values():
        carried = [other.id for other in battle.survivors(unit.load) if other.aboard == unit.id and not other.load]
        carrier = battle.units.get(unit.aboard)
        if len(set(carried)) != len(unit.load) or (unit.aboard and not (carrier and unit.id in carrier.load)):
            problems.add(unit.id, "what it carries, or what carries it, does not agree")


def _fault(battle: Battle, unit: StoredUnit) -> str:
    types = battle.setting.values.units
    if type_of(unit.id) not in types:
        return unknown("unit", type_of(unit.id), types)
    if unit.side not in battle.setting.sides:
        return unknown("side", unit.side, battle.setting.sides)
    if unit.id in battle.units or int(unit.id.rpartition("-")[2]) > battle.serial:
        return "its number is used twice, or has not been given out"
    if unit.speed and unit.speed not in battle.setting.values.turning.straight:
        return unknown("speed", unit.speed, battle.setting.values.turning.straight)
    if unit.owner not in ("", *battle.setting.sides):
        return unknown("side", unit.owner, battle.setting.sides)
    to_be_placed = battle.player_turn == 0 and battle.setting.side(unit.side).set_up
    waiting = unit.hex == "0000" and (unit.edge or unit.aboard or to_be_placed)
    return "" if waiting or (parse(unit.hex) or 0) in battle.map.grid else "it is not on the map"
