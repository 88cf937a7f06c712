"""Force files: checking one, and adding its units to a scenario's side."""

from collections.abc import Iterator
from math import dist

from counterfire.engine import BadInput, Json
from counterfire.engine.errors import unknown
from counterfire.files.schema import Problems, validate
from counterfire.games.air_power.buying import catalogue
from counterfire.games.air_power.scenario import ForceFile, Place, Side, TableFile
from counterfire.games.air_power.values import Values, standard_values

_APART = 3
"""Inches between the pieces of a force as they are first set down, which keeps neighbours in one Command Group."""


def check_force(force: ForceFile, values: Values, problems: Problems) -> None:
    if force.company not in catalogue().groups:
        problems.add("company", unknown("battle group", force.company, catalogue().groups))
    if force.aircraft and force.aircraft not in values.aircraft:
        problems.add("aircraft", unknown("aircraft", force.aircraft, values.aircraft))
    for number, unit in enumerate(force.units, 1):
        if unit.type not in values.units:
            problems.add(f"units[{number}].type", unknown("unit", unit.type, values.units))


def joined(side: Side, force: ForceFile, table: TableFile) -> Side:
    """The side with the force's units as its own. Its player can still move them before the first turn (C-35)."""

    def starting(where: str) -> list[Json]:
        return [{"type": own.type, "quality": own.quality} for own in force.units if own.starts == where]

    def place() -> Place:
        if not (at := next(places, None)):
            raise BadInput(f'has more units than can be set up within {side.deploy:g}" of the {side.edge} edge')
        return at

    places, data, group = _free_places(side, table), side.model_dump(), standard_values().command.group
    screened = starting("blind")
    blinds = [screened[first : first + group] for first in range(0, len(screened), group)]
    data["units"] += tuple(unit | {"at": place()} for unit in starting("table"))
    data["blinds"] += tuple({"at": place(), "units": units} for units in blinds)
    data["hidden"] += tuple(starting("hidden"))
    data["reserves"] += tuple(starting("reserve"))
    return validate(Side, data | {"force": None, "aircraft": force.aircraft or side.aircraft})


def _free_places(side: Side, table: TableFile) -> Iterator[Place]:
    """In rows across the deployment zone, the nearest to the middle of its front first."""
    long, deep = (table.width, table.depth) if side.edge in ("north", "south") else (table.depth, table.width)
    front = min(side.deploy, deep) - 1
    spots = [(along, out) for out in range(front, 0, -_APART) for along in range(_APART, long - 1, _APART)]
    taken = [*(unit.at for unit in side.units), *(blind.at for blind in side.blinds)]
    for along, out in sorted(spots, key=lambda spot: dist(spot, (long / 2, front))):
        inward = out if side.edge in ("north", "west") else deep - out
        at = (along, inward) if side.edge in ("north", "south") else (inward, along)
        if all(dist(at, other) >= _APART for other in taken):
            yield at
