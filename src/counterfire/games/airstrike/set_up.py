"""From a scenario's file to the opening position."""

from collections.abc import Iterator, Mapping

from counterfire.engine import Json
from counterfire.engine.errors import unknown
from counterfire.files.parts import Parts
from counterfire.files.schema import Problems, Schema, validate
from counterfire.gamebase.title import OptionValue
from counterfire.games.airstrike.hexmap import HexMap
from counterfire.games.airstrike.options import map_key
from counterfire.games.airstrike.rules import carrying, mauve, standing
from counterfire.games.airstrike.rules.placing import new_unit, waiting, why_misplaced
from counterfire.games.airstrike.rules.stacking import why_no_room
from counterfire.games.airstrike.scenario import Content, MapFile, Placement, ScenarioFile, Side
from counterfire.games.airstrike.setting import Setting
from counterfire.games.airstrike.state import OFF_MAP, Battle, Unit
from counterfire.games.airstrike.values import Values

_SWITCHES = ("afterburners", "mountains_block_air", "agent_mauve", "terrain_damage", "standing_orders", "buy_aircraft")


def content(scenario: Json, parts: Parts) -> Json:
    """The scenario with its maps."""
    file = validate(ScenarioFile, scenario)
    gathered = {"scenario": file.as_json(), "map": parts.read("map", file.map, MapFile).as_json()}
    others = {name: parts.read("map", name, MapFile).as_json() for name in file.other_maps}
    return gathered | {"other_maps": others} if others else gathered


def check_part(part: Schema, values: Values) -> None:
    if isinstance(part, MapFile):
        HexMap(part, values.terrain)


def parts_in_play(battle: Battle, data: Json, options: Mapping[str, OptionValue]) -> Json:
    return {"map": _chosen_map(validate(Content, data), options).in_full()}


def _chosen_map(content: Content, options: Mapping[str, OptionValue]) -> MapFile:
    maps = (content.map, *content.other_maps.values())
    return next((map_ for map_ in maps if map_key(map_.name) == options.get("map")), content.map)


def _setting(data: Json, options: Mapping[str, OptionValue], problems: Problems) -> Setting:
    content = validate(Content, data)
    scenario = content.scenario
    return Setting(
        scenario,
        HexMap(_chosen_map(content, options), content.values.terrain, problems),
        content.values,
        (scenario.sides[0].id, scenario.sides[1].id),
        forward_arc=int(options["forward_arc"]),
        budget=int(options.get("budget", 0)),
        **{switch: bool(options.get(switch)) for switch in _SWITCHES},
    )


def opening(data: Json, options: Mapping[str, OptionValue]) -> Battle:
    problems = Problems()
    setting = _setting(data, options, problems)
    battle = Battle(setting, player_turn=0, serial=0, lost=())
    _check_sides(setting.scenario, problems)
    _check_types(setting, problems)
    for side_number, side in enumerate(setting.scenario.sides, 1):
        _check_terms(battle, side, f"sides[{side_number}]", problems)
        for number, placement in enumerate(side.units, 1):
            _place(battle, side, placement, f"sides[{side_number}].units[{number}]", problems)
    problems.refuse()
    battle.unmustered = any(side.set_up for side in setting.scenario.sides)
    if setting.standing_orders:
        battle.standing = tuple(sorted((side, topic) for side in setting.sides for topic in standing.TOPICS))
    return battle


def _check_sides(scenario: ScenarioFile, problems: Problems) -> None:
    sides = [side.id for side in scenario.sides]
    if sides[0] == sides[1]:
        problems.add("sides", "the two sides need different ids")
    named = [(f"hints[{n}].side", hint.side) for n, hint in enumerate(scenario.hints, 1)]
    for n, level in enumerate(scenario.victory, 1):
        named += [(f"victory[{n}].winner", level.winner), (f"victory[{n}].wiped_out", level.wiped_out)]
        named += [(f"victory[{n}].strength", side) for side in level.strength]
    for place, side in named:
        if side is not None and side not in sides:
            problems.add(place, unknown("side", side, sides))
    *leads, last = [level.lead for level in scenario.victory if not level.conditional] or [0]
    ordered = leads == sorted({lead for lead in leads if lead is not None}, reverse=True)
    if last is not None or not ordered or scenario.victory[-1].conditional:
        problems.add(
            "victory", "list the levels from the highest lead down, and give the last one no lead or condition"
        )


def _named_types(scenario: ScenarioFile) -> Iterator[tuple[str, tuple[str, ...]]]:
    for n, level in enumerate(scenario.victory, 1):
        yield f"victory[{n}]", level.destroyed + level.escaped
    for n, side in enumerate(scenario.sides, 1):
        if side.exit:
            yield f"sides[{n}].exit.types", side.exit.types
        if side.reinforcements:
            yield f"sides[{n}].reinforcements", side.reinforcements.types
        if side.buy:
            yield f"sides[{n}].buy", (*side.buy.types, *side.buy.aircraft, *side.buy.most, *side.buy.suggested)


def _check_types(setting: Setting, problems: Problems) -> None:
    types = setting.values.units
    for place, names in _named_types(setting.scenario):
        for name in dict.fromkeys(names):
            if name not in types:
                problems.add(place, unknown("unit", name, types))
            elif place.endswith("buy") and not types[name].sixths:
                problems.add(place, f"{name} has no cost, so it cannot be bought; list it under `units`")
            elif place.endswith("reinforcements") and not (types[name].move or types[name].speeds):
                problems.add(place, f"{name} never moves, so it cannot come as a reinforcement")


def _check_terms(battle: Battle, side: Side, place: str, problems: Problems) -> None:
    if not side.units and not side.buy:
        problems.add(place, "has no units: give it some, or let it `buy` them")
    if side.buy and not side.set_up:
        problems.add(place, "a side that buys needs `set_up`")
    for name in side.buy.suggested if side.buy else ():
        if side.buy and name not in side.buy.types:
            problems.add(f"{place}.buy.suggested", f"{name} is not among `types`")
    for n, objective in enumerate(side.objectives, 1):
        battle.map.find(objective.at, f"{place}.objectives[{n}]", problems)
    for name in dict.fromkeys(side.reinforcements.at) if side.reinforcements else ():
        battle.map.find(name, f"{place}.reinforcements.at", problems)


def _place(battle: Battle, side: Side, placement: Placement, place: str, problems: Problems) -> None:
    types = battle.setting.values.units
    named = [placement.type, *(passenger.type for passenger in placement.carries)]
    if missing := [name for name in named if name not in types]:
        problems.add(place, unknown("unit", missing[0], types))
        return
    unit = as_listed(new_unit(battle, placement.type, side.id), placement)
    hex_ = battle.map.find(placement.at, place, problems) if placement.at else OFF_MAP
    if fault := _fault(side, unit, placement):
        problems.add(place, fault)
    if fault or (placement.at and not hex_):
        return
    enters = not hex_ and (unit.plane or placement.arrives > 1 or not side.set_up)
    unit = waiting(battle, unit, placement.arrives) if enters else unit.but(hex=hex_)
    if refusal := why_misplaced(battle, unit) or why_no_room(battle, [unit], hex_, unit.flying):
        problems.add(place, str(refusal))
    battle.add(unit)
    _fill(battle, unit.id, placement, place, problems)


def as_listed(unit: Unit, placement: Placement) -> Unit:
    unit = unit.but(squads=placement.squads, landed=placement.landed)
    if placement.sp:
        # O-91: a building is worth its SP, unless it has a price.
        unit = unit.but(sp=placement.sp, full_sp=placement.sp, points=unit.points if unit.type.sixths else placement.sp)
    unit = unit if placement.points is None else unit.but(points=placement.points)
    return unit.but(prize=placement.prize or unit.points) if unit.type.shelters else unit


def _fault(side: Side, unit: Unit, placement: Placement) -> str:
    if placement.at and (unit.plane or placement.arrives > 1):
        return "a plane, or a unit with `arrives`, starts off the map and has no `at` (AS-4.031)"
    if not (placement.at or unit.plane or unit.type.move) and (placement.arrives > 1 or not side.set_up):
        return "a unit that never moves needs `at`, or a side with `set_up`"
    if placement.sp and not unit.type.building:
        return "only a building has `sp` (O-88)"
    if placement.prize and not unit.type.shelters:
        return "only a building that infantry can enter has a `prize` (AS-7.06)"
    if placement.mauve > (unit.bombloads or bool(unit.type.hold)):
        return "it has too few loads to swap for so much Agent Mauve (AS-8.02)"
    return ""


def _fill(battle: Battle, name: str, placement: Placement, place: str, problems: Problems) -> None:
    for passenger in placement.carries:
        carrier = battle.units[name]
        unit = new_unit(battle, passenger.type, carrier.side).but(squads=passenger.squads)
        if refusal := why_misplaced(battle, unit) or carrying.why_no_berth(battle, carrier, unit):
            problems.add(f"{place}.carries", str(refusal))
        else:
            battle.add(unit)
            carrying.put_aboard(battle, unit, carrier)
    for _ in range(placement.mauve):
        if not mauve.why_not_arm(battle, battle.units[name]):
            mauve.arm(battle, battle.units[name])
