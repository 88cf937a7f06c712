"""A mission's zones as they lie on the table, in each of the ways that the attacker may turn them (F-88, F-100)."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from counterfire.gamebase.open_table.features import Area
from counterfire.games.tank_aces.plan import ROLES, TABLE_DEPTH, Plan, Role
from counterfire.space import plane
from counterfire.space.plane import INCH, Box, Point, Region

Outline = tuple[Point, ...]

DEPTH = 6 * INCH
"""Reserves are set down within this of their table edge, and the distance counts toward their move."""
_FLIPS = {
    "nothing": ((False, False),),
    "edge": ((False, False), (True, True)),
    "corner": ((False, False), (True, True), (True, False), (False, True)),
}
"""Whether west becomes east, and whether north becomes south."""


class Layout(NamedTuple):
    name: str
    """Where the attacker deploys, such as north-west."""
    zones: dict[Role, tuple[Outline, ...]]
    entries: dict[Role, tuple[Outline, ...]]
    objective_zones: tuple[Outline, ...]


def table_of(plan: Plan) -> Box:
    return 0, 0, plan.table_length * INCH, TABLE_DEPTH * INCH


def layouts(plan: Plan) -> tuple[Layout, ...]:
    """The first is the mission as it is drawn."""
    return tuple(_layout(plan, *flips) for flips in _FLIPS[plan.attacker_picks])


def _layout(plan: Plan, across: bool, down: bool) -> Layout:
    table = _, _, east, south = table_of(plan)

    def turned(areas: Iterable[Area]) -> tuple[Outline, ...]:
        drawn = (area.region().corners for area in areas)
        return tuple(tuple((east - x if across else x, south - y if down else y) for x, y in own) for own in drawn)

    zones = {role: turned(plan.orders(role).zones) for role in ROLES}
    entries = {role: turned(plan.orders(role).entries) or (_nearest_edge(zones[role][0], table),) for role in ROLES}
    return Layout(_quarter(zones["attacker"][0], table), zones, entries, turned(plan.objective_zones))


def _quarter(zone: Outline, table: Box) -> str:
    (x, y), (centre_x, centre_y) = plane.middle(plane.box_within(zone, table)), plane.middle(table)
    row = "north" if y < centre_y - INCH else "south" if y > centre_y + INCH else ""
    column = "west" if x < centre_x - INCH else "east" if x > centre_x + INCH else ""
    return "-".join(filter(None, (row, column)))


def _nearest_edge(zone: Outline, table: Box) -> Outline:
    (x, y), (_, _, east, south) = plane.middle(plane.box_within(zone, table)), table
    strips = (
        (y, (0, 0, east, DEPTH)),
        (south - y, (0, south - DEPTH, east, south)),
        (x, (0, 0, DEPTH, south)),
        (east - x, (east - DEPTH, 0, east, south)),
    )
    return plane.corners(min(strips, key=lambda strip: strip[0])[1])


def is_a_box(outline: Outline) -> bool:
    return set(outline) == set(plane.corners(plane.box_round(outline)))


@lru_cache(maxsize=256)
def region_of(outline: Outline) -> Region:
    return Region(outline)
