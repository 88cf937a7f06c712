"""From a scenario's content to the position before the first turn, with every fault named by its place."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial
from string import ascii_lowercase
from typing import Any

from counterfire.engine import Json, Secret
from counterfire.engine.errors import unknown
from counterfire.files.parts import Parts
from counterfire.files.schema import Problems, Schema, reading, validate
from counterfire.gamebase.open_table.features import point
from counterfire.gamebase.title import Option, OptionValue
from counterfire.games.air_power import forces
from counterfire.games.air_power.ground import Ground
from counterfire.games.air_power.rules import deployment
from counterfire.games.air_power.scenario import QUALITY, Content, ForceFile, ScenarioFile, Side, TableFile, UnitEntry
from counterfire.games.air_power.setting import Setting
from counterfire.games.air_power.state import Army, Battle, Blind, Unit
from counterfire.games.air_power.values import Values
from counterfire.space import plane
from counterfire.space.plane import Point


def options(content: Json) -> tuple[Option, ...]:
    """Those about aircraft are offered only if a side has Air Power Dice."""
    flown = any(side.air_power_dice for side in validate(ScenarioFile, content["scenario"]).sides)
    return tuple(option for option in accepted_options(content) if flown or option.key == "army_morale")


def accepted_options(content: Json) -> tuple[Option, ...]:
    """The scenario gives the defaults of the first two."""
    scenario = found if isinstance(found := content.get("scenario"), dict) else {}
    flying, poor = scenario.get("air_power") is not False, scenario.get("weather") == "poor"
    aloft = ("air_power", True)
    skies = {"clear": "Clear skies", "poor": "Poor, with fewer aircraft"}
    strays = {"afresh": "Rolled again", "as-rolled": "Kept as they fell"}
    return (
        Option("air_power", "Aircraft", (flying, not flying), "AP-1"),
        Option("weather", "Weather", ("poor", "clear") if poor else ("clear", "poor"), "C-43", aloft, names=skies),
        Option("friendly_fire_dice", "Friendly fire dice", ("afresh", "as-rolled"), "AP-14", aloft, names=strays),
        Option("army_morale", "Army morale checks", (False, True), "C-31"),
    )


def content(scenario: Json, parts: Parts) -> Json:
    read = validate(ScenarioFile, scenario)
    table = parts.read("table", read.table, TableFile)
    sides = tuple(_with_its_force(side, table, parts) for side in read.sides)
    return {"scenario": read.model_copy(update={"sides": sides}).as_json(), "table": table.as_json()}


def _with_its_force(side: Side, table: TableFile, parts: Parts) -> Side:
    if not side.force:
        return side
    force = parts.read("force", side.force, ForceFile)
    with reading(side.force):
        return forces.joined(side, force, table)


def parts_in_play(battle: Battle, data: Json, options: Mapping[str, OptionValue]) -> Json:
    return {"map": validate(TableFile, data["table"]).in_full()}


def check_part(part: Schema, values: Values) -> None:
    problems = Problems()
    if isinstance(part, TableFile):
        _check_table(part, values, problems)
    elif isinstance(part, ForceFile):
        forces.check_force(part, values, problems)
    problems.refuse()


def _check_table(table: TableFile, values: Values, problems: Problems, prefix: str = "") -> None:
    for number, entry in enumerate(table.features, 1):
        place, region = f"{prefix}features[{number}]", entry.region(entry.width)
        if entry.terrain not in values.terrain:
            problems.add(f"{place}.terrain", unknown("terrain", entry.terrain, values.terrain))
        if entry.id in (earlier.id for earlier in table.features[: number - 1]):
            problems.add(f"{place}.id", f"'{entry.id}' is used twice")
        if region.crosses_itself():
            problems.add(place, "bends so sharply that it crosses itself")
        if not plane.boxes_meet(region.box, (0, 0, *point((table.width, table.depth)))):
            problems.add(place, f'lies off the table, which is {table.width}" by {table.depth}"')


def opening(data: Json, chosen: Mapping[str, OptionValue]) -> Battle:
    content, problems = validate(Content, data), Problems()
    _check_names(content, problems)
    problems.refuse()
    setting = Setting(
        content.scenario,
        content.values,
        Ground(content.table, content.values),
        {side.id: side for side in content.scenario.sides},
        air_power=bool(chosen["air_power"]),
        poor_weather=chosen["weather"] == "poor",
        as_rolled=chosen["friendly_fire_dice"] == "as-rolled",
        army_morale=bool(chosen["army_morale"]),
    )
    battle, numbers = Battle(setting, side=content.scenario.sides[0].id), Counter[str]()
    for number, side in enumerate(content.scenario.sides, 1):
        _add_army(battle, side, numbers, f"sides[{number}]", problems)
    problems.refuse()
    return battle


def _check_names(content: Content, problems: Problems) -> None:
    scenario, values = content.scenario, content.values
    _check_table(content.table, values, problems, f"{scenario.table}: ")
    areas, sides = [entry.id for entry in content.table.features], [side.id for side in scenario.sides]
    names: list[tuple[str, str, str | None, list[str]]] = [
        ("objective.area", "feature", scenario.objective.area, areas),
        ("attacker", "side", scenario.attacker, sides),
        ("objective.side", "side", scenario.objective.side, sides),
        *((f"hints[{number}].side", "side", hint.side, sides) for number, hint in enumerate(scenario.hints, 1)),
    ]
    for number, side in enumerate(scenario.sides, 1):
        place = f"sides[{number}]"
        names.append((f"{place}.aircraft", "aircraft", side.aircraft, list(values.aircraft)))
        names += [(f"{place}.{at}.type", "unit", entry.type, list(values.units)) for at, entry in _entries(side)]
        if not any(_entries(side)):
            problems.add(place, "has no units")
        if side.staff_orders > side.command_dice:
            problems.add(f"{place}.staff_orders", "may not be more than its Command Dice (C-14)")
    for place, what, name, known in names:
        if name is not None and name not in known:
            problems.add(place, unknown(what, name, known))
    for key in ("id", "edge"):
        if len({getattr(side, key) for side in scenario.sides}) == 1:
            problems.add(f"sides[2].{key}", "is the same as the first side's")


def _entries(side: Side) -> Iterator[tuple[str, UnitEntry]]:
    lists = [("units", side.units), ("hidden", side.hidden), ("reserves", side.reserves)]
    lists += [(f"blinds[{number}].units", blind.units) for number, blind in enumerate(side.blinds, 1)]
    return ((f"{key}[{number}]", entry) for key, entries in lists for number, entry in enumerate(entries, 1))


def _enlist(battle: Battle, side: Side, numbers: Counter[str], entry: UnitEntry) -> Unit:
    """A unit with its type's figures and its quality (C-54), numbered through both sides."""
    numbers[entry.type] += 1
    kind, number = battle.values.units[entry.type], numbers[entry.type]
    unit = Unit(f"{entry.type}-{number}", side.id, f"{kind.name} #{number}", kind, QUALITY[entry.quality])
    battle.roster[unit.id] = unit
    return unit.but(facing=battle.setting.forward(side.id))


def _set_down(battle: Battle, piece: Unit | Blind, place: str, problems: Problems) -> None:
    if refusal := deployment.why_not_place(battle, piece, piece.at):
        problems.add(f"{place}.at", str(refusal))
    battle.put(piece)


def _add_blind(battle: Battle, side: Side, at: Point, units: tuple[Unit, ...], place: str, problems: Problems) -> None:
    if len(units) > (most := battle.values.command.group):
        problems.add(place, f"holds at most {most} units (C-36)")
    letter = ascii_lowercase[len(battle.blinds)]
    blind = Blind(f"blind-{letter}", side.id, f"Blind {letter.upper()}", at, Secret((side.id,), units))
    _set_down(battle, blind, place, problems)


def _add_army(battle: Battle, side: Side, numbers: Counter[str], place: str, problems: Problems) -> None:
    """A battle group, as its scenario gives it (C-4)."""
    enlist = partial(_enlist, battle, side, numbers)
    nothing: Secret[tuple[Any, ...]] = Secret((side.id,), ())
    battle.armies[side.id] = Army(
        side.command_dice, side.staff_orders, side.morale, side.air_power_dice, hidden=nothing, holds=nothing
    )
    for number, entry in enumerate(side.units, 1):
        _set_down(battle, enlist(entry).but(at=point(entry.at)), f"{place}.units[{number}]", problems)
    for number, blind in enumerate(side.blinds, 1):
        units = tuple(map(enlist, blind.units))
        _add_blind(battle, side, point(blind.at), units, f"{place}.blinds[{number}]", problems)
    battle.reserves |= {unit.id: unit for unit in map(enlist, side.reserves)}
    battle.hide(side.id, tuple(map(enlist, side.hidden)))
    for number, unit in enumerate(battle.in_hiding(side.id), 1):
        if len(deployment.hiding_places(battle, unit)) < len(side.hidden):
            problems.add(f"{place}.hidden[{number}]", f'has too little cover within {side.hide}" of its edge (C-40)')
