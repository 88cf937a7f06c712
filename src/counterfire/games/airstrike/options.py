"""The switches of a game."""

from counterfire.engine import Json
from counterfire.gamebase.title import Option

_ALWAYS = (
    Option("afterburners", "Afterburners", (True, False), "AS-4.055"),
    Option("forward_arc", "Fighters' forward arc, in degrees", (120, 60), "AS-4.051"),
    Option("mountains_block_air", "Mountains block fire by and at aircraft", (True, False), "AS-2.12"),
    Option("agent_mauve", "Agent Mauve, if both players agree", (False, True), "AS-8.04"),
    Option("standing_orders", "Both sides start with all standing orders", (False, True), "OH-1"),
)


def map_key(name: str) -> str:
    return "-".join(name.lower().split())


def options(content: Json) -> tuple[Option, ...]:
    """The content may be a record's, and not yet checked: what is amiss is left for the rules to report."""
    try:
        return (*_of_scenario(content), *_ALWAYS, _terrain_damage(bool(content["scenario"].get("terrain_damage"))))
    except (LookupError, TypeError, AttributeError):
        return (*_ALWAYS, _terrain_damage(False))


def _terrain_damage(default: bool) -> Option:
    return Option("terrain_damage", "Towns, roads and bridges can be attacked", (default, not default), "O-93")


def _of_scenario(content: Json) -> list[Option]:
    scenario, found = content["scenario"], []
    if others := content.get("other_maps"):
        names = (map_key(map_["name"]) for map_ in (content["map"], *others.values()))
        found.append(Option("map", "Map", tuple(dict.fromkeys(names)), "O-102"))
    if budgets := scenario.get("budgets"):
        found.append(Option("budget", "Armour units for each side", tuple(budgets), "O-103"))
    if any((side.get("buy") or {}).get("aircraft") for side in scenario["sides"]):
        found.append(Option("buy_aircraft", "Aircraft may be bought", (False, True), "O-103"))
    return found
