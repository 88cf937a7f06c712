"""A mission's zones and objectives, as things on the editor's table."""

from collections.abc import Iterator, Mapping

from counterfire.gamebase.designing.vocabulary import Thing
from counterfire.gamebase.open_table.designing.figure import Figure
from counterfire.gamebase.open_table.drawing import circle, path, xy
from counterfire.gamebase.open_table.features import point
from counterfire.gamebase.scene import Shape
from counterfire.games.tank_aces.layouts import Outline, layouts, table_of
from counterfire.games.tank_aces.plan import ROLES, Plan, Role
from counterfire.space import plane
from counterfire.space.plane import INCH

MISSION = "scenario.mission"
OBJECTIVES, OBJECTIVE_ZONES = f"{MISSION}.objectives", f"{MISSION}.objective_zones"
ZONES = (*(f"{MISSION}.{role}.{key}" for key in ("zones", "entries") for role in ROLES), OBJECTIVE_ZONES)
_FLAG = 1.5 * INCH
_OBJECTIVE_HINT = "Drag its flag to move it. A side takes it with a team in its ring, while no enemy is as near."


def zones(plan: Plan, colours: Mapping[Role, str], figures: Mapping[str, Figure]) -> Iterator[Thing]:
    """A zone with no figure is only drawn, as are all those of a standard mission."""
    layout, table = layouts(plan)[0], table_of(plan)

    def zone(place: str, name: str, style: str, outline: Outline, across: float = 0.5) -> Thing:
        west, north, east, south = plane.box_within(outline, table)
        at = xy((round(west + across * (east - west)), (north + south) // 2))
        shapes = Shape(f"marked-zone {style}", path(outline, True)), Shape("ta-label", text=name, at=at)
        return figures[place].thing(place, name, shapes) if place in figures else Thing(place, name, at, shapes=shapes)

    for role in ROLES:
        orders, whose = plan.orders(role), f"{role.capitalize()}'s"
        for n, outline in enumerate(layout.zones[role]):
            yield zone(f"{MISSION}.{role}.zones.{n}", f"{whose} deployment", colours[role], outline, 0.25)
        for n, outline in enumerate(layout.entries[role] if orders.entries or orders.has_reserves else ()):
            name = f"{whose} reserves" + (f": {('left', 'centre', 'right')[n]}" if orders.scattered and n < 3 else "")
            yield zone(f"{MISSION}.{role}.entries.{n}", name, f"dashed {colours[role]}", outline)
    for n, (aim, outline) in enumerate(zip(plan.objective_zones, layout.objective_zones, strict=True)):
        yield zone(f"{OBJECTIVE_ZONES}.{n}", aim.name or f"Objective zone {n + 1}", "dashed", outline, 0.75)
    if plan.clear_centre:
        ring = Shape("ta-danger", circle(plane.middle(table), plan.clear_centre * INCH))
        yield Thing(f"{MISSION}.clear_centre", "Clear centre", xy(plane.middle(table)), shapes=(ring,))


def objectives(plan: Plan, reach: float) -> Iterator[Thing]:
    for n, objective in enumerate(plan.objectives):
        (x, y), name = (at := point(objective.at)), objective.name or f"Objective {n + 1}"
        shapes = (
            Shape("ta-within", circle(at, reach * INCH)),
            Shape("ot-marker", symbol="ot-flag", at=xy(at)),
            Shape("ta-label", text=name, at=xy((x, round(y + 1.5 * _FLAG)))),
        )
        yield Thing(f"{OBJECTIVES}.{n}", name, xy(at), shapes=shapes, grip=circle(at, _FLAG), hint=_OBJECTIVE_HINT)
