"""What terrain does to movement, and where a unit can get to (O-38 to O-43, AS-2.11, AS-2.12)."""

from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from counterfire.engine import Refusal
from counterfire.games.airstrike.hexmap import HexMap
from counterfire.games.airstrike.values import Mode
from counterfire.space.hexes import Hex


class Route(NamedTuple):
    """Ordered so that the least route is the safest, and then the cheapest."""

    hazard: bool
    stops: bool
    cost: int
    path: tuple[Hex, ...]


class Allowance(NamedTuple):
    mode: Mode
    start: Hex
    points: int
    fresh: bool
    """It has not moved in this phase."""
    first_move: bool
    """It has not moved in this turn, so it may go one hex at any cost (O-43)."""
    edge: str = ""
    """The edge by which it enters, if it starts off the map (O-44)."""


def why_barred(map_: HexMap, mode: Mode, hex_: Hex) -> Refusal | None:
    """Why such a unit may never enter this hex, except by road."""
    terrain = map_.kind(hex_)
    if mode == "wheeled" and hex_ in map_.damaged:
        return Refusal("Trucks cannot enter a damaged town.", "O-93")
    if mode in terrain.cost:
        return None
    if map_.terrain[hex_] == "mountain":
        return Refusal("Only infantry can enter a mountain.", terrain.rule)
    return Refusal(f"This unit cannot enter {terrain.name.lower()}.", terrain.rule)


def why_no_crossing(map_: HexMap, mode: Mode, start: Hex, end: Hex, first_step: bool) -> Refusal | None:
    """Why the hexside between two hexes cannot be crossed, except by road."""
    if (start, end) in map_.ridges and mode not in ("infantry", "marine", "ogre"):
        return Refusal("Only infantry, Ogres and superheavies cross a ridge.", "O-38")
    if (start, end) in map_.streams and mode == "wheeled":
        return Refusal("Trucks cross a stream only by a bridge.", "O-38")
    if first_step:
        return None
    if (start, end) in map_.streams and mode in ("light", "gev"):
        return Refusal("Away from a bridge, this unit crosses a stream only as its first step of a move.", "O-41")
    shore = (map_.terrain[start] == "water") != (map_.terrain[end] == "water")
    if mode == "gev" and shore and (start, end) not in map_.beaches:
        return Refusal("Away from a beach or ramp, a GEV crosses a shoreline only as its first step of a move.", "O-42")
    return None


def _extend(map_: HexMap, mode: Mode, route: Route, end: Hex, first_step: bool) -> Route | None:
    start = route.path[-1]
    path = (*route.path, end)
    on_ramp = mode == "gev" and (start, end) in map_.ramps
    if mode == "copter" or on_ramp or (start, end) in map_.roads or (not start and end in map_.road_hexes):
        return Route(False, False, route.cost + 1, path)
    terrain = map_.kind(end)
    if mode not in terrain.cost or why_no_crossing(map_, mode, start, end, first_step):
        return None
    if mode == "wheeled" and end in map_.damaged:
        return None
    hazard = mode in terrain.disables or mode in terrain.sticks
    return Route(hazard, hazard or mode in terrain.stops, route.cost + terrain.cost[mode], path)


@lru_cache(maxsize=16384)
def first_steps(map_: HexMap, allowance: Allowance) -> tuple[Hex, ...]:
    start = Route(False, False, 0, (allowance.start,))
    ways = map_.neighbours[allowance.start] if allowance.start else map_.grid.along(allowance.edge)
    steps = (_extend(map_, allowance.mode, start, near, allowance.fresh) for near in ways)
    return tuple(step.path[-1] for step in steps if step and (allowance.first_move or step.cost <= allowance.points))


@lru_cache(maxsize=4096)
def reach(map_: HexMap, allowance: Allowance, blocked: frozenset[Hex] = frozenset()) -> dict[Hex, Route]:
    """The best route to each hex in reach. A route may end in a blocked hex, but not pass through it."""
    best: dict[Hex, Route] = {}
    queue = [Route(False, False, 0, (allowance.start,))]
    while queue:
        route = heappop(queue)
        here = route.path[-1]
        if here in best:
            continue
        best[here] = route
        at_start = here == allowance.start
        if not at_start and (route.stops or route.cost >= allowance.points or here in blocked):
            continue
        for near in map_.neighbours[here] if here else map_.grid.along(allowance.edge):
            longer = None if near in best else _extend(map_, allowance.mode, route, near, at_start and allowance.fresh)
            if longer and (longer.cost <= allowance.points or (at_start and allowance.first_move)):
                heappush(queue, longer)
    for hex_, route in _bonus_routes(map_, allowance, blocked).items():
        best[hex_] = min(route, best.get(hex_, route))
    del best[allowance.start]
    return best


def _bonus_routes(map_: HexMap, allowance: Allowance, blocked: frozenset[Hex]) -> dict[Hex, Route]:
    """One more hex for a whole phase on a road (O-40) or, for a GEV, on water (O-42) or sand (AS-2.11)."""
    if not allowance.fresh or not allowance.start or allowance.mode in ("copter", "wheeled"):
        return {}
    routes = _along(map_, allowance, blocked, "")
    surface = map_.terrain[allowance.start]
    if allowance.mode == "gev" and surface == "sand":
        routes |= _along(map_, allowance, blocked, surface)
    if allowance.mode == "gev" and (surface == "water" or (map_.ramps and allowance.start in map_.road_hexes)):
        routes |= _along(map_, allowance, blocked, "water")
    return routes


def _stays_on(map_: HexMap, surface: str, here: Hex, near: Hex) -> bool:
    """A ramp makes one surface of the water and the road (O-42)."""
    if not surface:
        return (here, near) in map_.roads
    if map_.terrain[here] == map_.terrain[near] == surface:
        return True
    ashore = surface == "water" and map_.terrain[here] != "water"
    return surface == "water" and ((here, near) in map_.ramps or (ashore and (here, near) in map_.roads))


def _along(map_: HexMap, allowance: Allowance, blocked: frozenset[Hex], surface: str) -> dict[Hex, Route]:
    """Routes that keep to one surface, or to the road if none is named, and overrun nothing."""
    found = {allowance.start: Route(False, False, 0, (allowance.start,))}
    routes = list(found.values())
    for route in routes:
        here = route.path[-1]
        for near in map_.neighbours[here]:
            if near not in found and near not in blocked and _stays_on(map_, surface, here, near):
                longer = _extend(map_, allowance.mode, route, near, here == allowance.start)
                if longer and not longer.stops and longer.cost <= allowance.points + 1:
                    found[near] = longer
                    routes.append(longer)
    return found
