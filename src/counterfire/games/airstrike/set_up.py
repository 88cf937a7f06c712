"""From a scenario's content to the opening position."""

from collections.abc import Mapping

from counterfire.engine import Json, Refusal
from counterfire.engine.errors import unknown
from counterfire.files.schema import Problems, validate
from counterfire.games.airstrike.battle import OFF_MAP, Battle, Setting, Unit
from counterfire.games.airstrike.hexmap import HexMap
from counterfire.games.airstrike.rules.moving import why_no_landing
from counterfire.games.airstrike.rules.stacking import why_no_room
from counterfire.games.airstrike.rules.terrain import why_barred
from counterfire.games.airstrike.scenario import Content, Placement, ScenarioFile, Side
from counterfire.space.hexes import INWARD
from counterfire.title import Option, OptionValue

OPTIONS = (
    Option("afterburners", "Afterburners", (True, False), "AS-4.055"),
    Option("forward_arc", "Fighters' forward arc, in degrees", (120, 60), "AS-4.051"),
    Option("mountains_block_air", "Mountains block fire by and at aircraft", (True, False), "AS-2.12"),
)


def make_setting(data: Json, options: Mapping[str, OptionValue]) -> Setting:
    content = validate(Content, data)
    scenario = content.scenario
    _check_sides(scenario)
    return Setting(
        scenario,
        HexMap(content.map, content.values.terrain),
        content.values,
        (scenario.sides[0].id, scenario.sides[1].id),
        afterburners=bool(options["afterburners"]),
        forward_arc=int(options["forward_arc"]),
        mountains_block_air=bool(options["mountains_block_air"]),
    )


def _check_sides(scenario: ScenarioFile) -> None:
    problems = Problems()
    sides = [side.id for side in scenario.sides]
    if sides[0] == sides[1]:
        problems.add("sides", "the two sides need different ids")
    named = {f"victory[{n}].winner": level.winner for n, level in enumerate(scenario.victory, 1)}
    named |= {f"hints[{n}].side": hint.side for n, hint in enumerate(scenario.hints, 1)}
    for place, side in named.items():
        if side is not None and side not in sides:
            problems.add(place, unknown("side", side, sides))
    *leads, last = (level.lead for level in scenario.victory)
    if last is not None or leads != sorted({lead for lead in leads if lead is not None}, reverse=True):
        problems.add("victory", "list the levels from the highest lead down, and give the last one no lead")
    problems.refuse()


def deploy(setting: Setting) -> Battle:
    battle = Battle(setting)
    problems = Problems()
    for side_number, side in enumerate(setting.scenario.sides, 1):
        for number, placement in enumerate(side.units, 1):
            _place(battle, side, placement, f"sides[{side_number}].units[{number}]", problems)
    problems.refuse()
    return battle


def new_unit(battle: Battle, type_id: str, side: str) -> Unit:
    type_ = battle.setting.values.units[type_id]
    unit = Unit(battle.new_id(type_id), type_, side, points=type_.points)
    return unit._replace(bombloads=type_.bombloads, afterburners=type_.afterburners)


def why_misplaced(battle: Battle, unit: Unit) -> Refusal | None:
    """Why a unit cannot start where it is, whatever else is there."""
    if unit.squads > 1 and not unit.type.infantry:
        return Refusal("Only infantry comes in squads.", "O-28")
    if unit.landed:
        return why_no_landing(battle, unit.side, unit.hex) if unit.copter else Refusal("Only copters land.", "AS-4.021")
    if unit.flying or unit.hex in battle.map.road_hexes:
        return None
    return why_barred(battle.map, "heavy" if unit.type.mode == "fixed" else unit.type.mode, unit.hex)


def _place(battle: Battle, side: Side, placement: Placement, place: str, problems: Problems) -> None:
    types = battle.setting.values.units
    if placement.type not in types:
        problems.add(place, unknown("unit", placement.type, types))
        return
    unit = new_unit(battle, placement.type, side.id)._replace(squads=placement.squads, landed=placement.landed)
    if placement.points is not None:
        unit = unit._replace(points=placement.points)
    if unit.plane != (placement.at is None) or (placement.arrives > 1 and not unit.plane):
        problems.add(place, "a plane starts off the map and may have `arrives`; any other unit needs `at` (AS-4.031)")
        return
    hex_ = battle.map.find(placement.at, place, problems) if placement.at else OFF_MAP
    if unit.plane:
        unit = unit._replace(edge=side.edge, due=placement.arrives, facing=INWARD[side.edge][1])
    elif not hex_:
        return
    unit = unit._replace(hex=hex_)
    if refusal := why_misplaced(battle, unit) or why_no_room(battle, [unit], hex_, unit.flying):
        problems.add(place, str(refusal))
    battle.add(unit)
