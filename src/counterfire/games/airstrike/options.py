"""The switches of a game, and which of them a scenario offers."""

import json
from dataclasses import replace
from functools import lru_cache

from counterfire.engine import Json
from counterfire.files.schema import validate
from counterfire.gamebase.title import Option
from counterfire.games.airstrike.hexmap import HexMap
from counterfire.games.airstrike.rules import ground
from counterfire.games.airstrike.scenario import Content, Side
from counterfire.games.airstrike.values import UnitType

_ARCS = {"120": "Wide, 120 degrees", "60": "Narrow, 60 degrees"}
_ALWAYS = (
    Option("afterburners", "Afterburners", (True, False), "AS-4.055"),
    Option("forward_arc", "Fighters' forward arc", (120, 60), "AS-4.051", names=_ARCS),
    Option("mountains_block_air", "Mountains block fire by and at aircraft", (True, False), "AS-2.12"),
    Option("agent_mauve", "Agent Mauve, if both players agree", (False, True), "AS-8.04"),
    Option("standing_orders", "Both sides start with all standing orders", (False, True), "OH-1"),
)


def map_key(name: str) -> str:
    return "-".join(name.lower().split())


def accepted_options(content: Json) -> tuple[Option, ...]:
    """The content may be a record's, and not yet checked: what is amiss is left for the rules to report."""
    try:
        return (*_of_scenario(content), *_ALWAYS, _terrain_damage(bool(content["scenario"].get("terrain_damage"))))
    except (LookupError, TypeError, AttributeError):
        return (*_ALWAYS, _terrain_damage(False))


def offered_options(content: Json) -> tuple[Option, ...]:
    """Only those that can change a game of this scenario."""
    return _offered(json.dumps(content))


@lru_cache(maxsize=64)
def _offered(text: str) -> tuple[Option, ...]:
    """The lobby asks for every scenario each time that it is drawn."""
    data = json.loads(text)
    content, offered = validate(Content, data), []
    maps = [HexMap(file, content.values.terrain) for file in (content.map, *content.other_maps.values())]
    as_it_is, with_aircraft = (_acting(content, maps, buy_aircraft) for buy_aircraft in (False, True))
    on_each = {map_key(map_.name): _acting(content, [map_], False) for map_ in maps} if maps[1:] else {}
    for option in accepted_options(data):
        if as_it_is.get(option.key, True):
            useful = [name for name, acting in on_each.items() if acting.get(option.key, True)]
            offered.append(option if len(useful) == len(on_each) else replace(option, needs=("map", *useful)))
        elif with_aircraft[option.key]:
            offered.append(replace(option, label=f"{option.label} (with aircraft)", needs=("buy_aircraft", True)))
    return tuple(offered)


def _acting(content: Content, maps: list[HexMap], buy_aircraft: bool) -> dict[str, bool]:
    """Whether the scenario has what each option acts on."""
    sides = content.scenario.sides
    first, second = ([content.values.units[name] for name in types_of(side, buy_aircraft)] for side in sides)
    types = first + second
    aircraft = [type_ for type_ in types if type_.mode in ("plane", "copter")]
    missiles = any(type_.cruise_missile or (type_.building and type_.weapons) for type_ in types)
    return {
        "afterburners": any(type_.afterburners for type_ in aircraft),
        "forward_arc": any(type_.mode == "plane" and type_.weapons for type_ in aircraft),
        "mountains_block_air": bool(aircraft) and any(map_.mountains for map_ in maps),
        "agent_mauve": _can_gas(sides[0], first, second) or _can_gas(sides[1], second, first),
        "standing_orders": not content.scenario.ramming or bool(aircraft) or missiles,
        "terrain_damage": any(any(ground.marks(map_, hex_)) for map_ in maps for hex_ in map_.grid),
    }


def types_of(side: Side, buy_aircraft: bool) -> list[str]:
    """Every kind of unit that the side can come to have."""
    given = [unit.type for unit in side.units] + [each.type for unit in side.units for each in unit.carries]
    bought = side.buy.types + side.buy.aircraft * buy_aircraft if side.buy else ()
    return [*given, *bought, *(side.reinforcements.types if side.reinforcements else ())]


def _can_gas(side: Side, own: list[UnitType], enemy: list[UnitType]) -> bool:
    """AS-8.02: the scenario loads it, or the side does as it sets up. Ogres and planes are out of its reach."""
    loaded = any(unit.mauve for unit in side.units) or (
        side.set_up and any(kind.bombloads or kind.hold for kind in own)
    )
    return bool(loaded) and any(not (kind.treads or kind.building or kind.mode == "plane") for kind in enemy)


def _terrain_damage(default: bool) -> Option:
    return Option("terrain_damage", "Towns, roads and bridges can be attacked", (default, not default), "O-93")


def _of_scenario(content: Json) -> list[Option]:
    scenario, found = content["scenario"], []
    if others := content.get("other_maps"):
        names = {map_key(map_["name"]): map_["name"] for map_ in (content["map"], *others.values())}
        found.append(Option("map", "Map", tuple(names), "O-102", names=names))
    if budgets := scenario.get("budgets"):
        found.append(Option("budget", "Armour units for each side", tuple(budgets), "O-103"))
    if any((side.get("buy") or {}).get("aircraft") for side in scenario["sides"]):
        found.append(Option("buy_aircraft", "Aircraft may be bought", (False, True), "O-103"))
    return found
