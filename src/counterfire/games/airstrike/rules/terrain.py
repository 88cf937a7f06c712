"""What terrain does to movement, and where a unit can get to (O-38 to O-43, AS-2.11, AS-2.12)."""

from collections.abc import Callable
from functools import cache, lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from counterfire.engine import Refusal
from counterfire.games.airstrike.hexmap import HexMap
from counterfire.games.airstrike.values import Mode
from counterfire.space.hexes import Hex

Step = tuple[Hex, bool, bool, int]
"""Into a hex: whether that is a hazard, whether it ends the move, and its cost."""


class Route(NamedTuple):
    """Ordered so that the least route is the safest, and then the cheapest."""

    hazard: bool
    stops: bool
    cost: int
    path: tuple[Hex, ...]


Way = tuple[bool, bool, int, tuple[Hex, ...]]
"""A route as a plain tuple. Thousands are kept, and the garbage collector passes over plain ones."""


class Reach(NamedTuple):
    routes: dict[Hex, Way]
    """The best route to each hex."""
    crossed: frozenset[Hex]
    """An enemy that is in none of these hexes changes no route."""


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


def _step(map_: HexMap, mode: Mode, start: Hex, end: Hex, first_step: bool) -> Step | None:
    """O-38, O-39, AS-2.11, AS-5.03: by the unit's mode; a step along a road, or in flight (AS-4.021), costs 1."""
    on_ramp = mode == "gev" and (start, end) in map_.ramps
    if mode == "copter" or on_ramp or (start, end) in map_.roads or (not start and end in map_.road_hexes):
        return end, False, False, 1
    terrain = map_.kind(end)
    if mode not in terrain.cost or why_no_crossing(map_, mode, start, end, first_step):
        return None
    if mode == "wheeled" and end in map_.damaged:
        return None
    hazard = mode in terrain.disables or mode in terrain.sticks
    return end, hazard, hazard or mode in terrain.stops, terrain.cost[mode]


@lru_cache(maxsize=128)
def _steps(map_: HexMap, mode: Mode, first_step: bool, edge: str) -> Callable[[Hex], tuple[Step, ...]]:
    """The steps that lead out of each hex or, from off the map, in by that edge."""

    @cache
    def out_of(here: Hex) -> tuple[Step, ...]:
        ways = map_.neighbours[here] if here else map_.grid.along(edge)
        return tuple([step for near in ways if (step := _step(map_, mode, here, near, first_step))])

    return out_of


def _first_steps(map_: HexMap, allowance: Allowance) -> tuple[Step, ...]:
    """O-43."""
    mode, start, points, fresh, first_move, edge = allowance
    steps = _steps(map_, mode, fresh, edge)(start)
    return steps if first_move else tuple([step for step in steps if step[-1] <= points])


@lru_cache(maxsize=8192)
def next_door(map_: HexMap, allowance: Allowance) -> tuple[Hex, ...]:
    return tuple([step[0] for step in _first_steps(map_, allowance)])


@lru_cache(maxsize=4096)
def open_reach(map_: HexMap, allowance: Allowance) -> Reach:
    """Where it could go if the map were empty."""
    return _reach(map_, allowance, frozenset())


@lru_cache(maxsize=512)
def blocked_reach(map_: HexMap, allowance: Allowance, blocked: frozenset[Hex]) -> Reach:
    """A route may end in a blocked hex, but not pass through it."""
    return _reach(map_, allowance, blocked)


def _reach(map_: HexMap, allowance: Allowance, blocked: frozenset[Hex]) -> Reach:
    best, bonus = _best_routes(map_, allowance, blocked), _bonus_routes(map_, allowance, blocked)
    crossed = frozenset([path[-2] for _, _, _, path in best.values()]).union(bonus)
    for hex_, route in bonus.items():
        if hex_ != allowance.start and (hex_ not in best or route < best[hex_]):
            best[hex_] = route
    return Reach(best, crossed)


def _best_routes(map_: HexMap, allowance: Allowance, blocked: frozenset[Hex]) -> dict[Hex, Way]:
    start, points, out_of = allowance.start, allowance.points, _steps(map_, allowance.mode, False, "")
    queued: dict[Hex, Way] = {
        near: (hazard, stops, cost, (start, near)) for near, hazard, stops, cost in _first_steps(map_, allowance)
    }
    queue, best = sorted(queued.values()), dict[Hex, Way]()
    while queue:
        _, stops, cost, path = route = heappop(queue)
        if (here := path[-1]) in best:
            continue
        best[here] = route
        if stops or cost >= points or here in blocked:
            continue
        for near, hazard, stops, price in out_of(here):
            if near not in best and near != start and cost + price <= points:
                way = hazard, stops, cost + price, path + (near,)  # noqa: RUF005 (twice as fast)
                if near not in queued or way < queued[near]:
                    queued[near] = way
                    heappush(queue, way)
    return best


def _bonus_routes(map_: HexMap, allowance: Allowance, blocked: frozenset[Hex]) -> dict[Hex, Way]:
    """One more hex for a whole phase on a road (O-40) or, for a GEV, on water (O-42) or sand (AS-2.11)."""
    if not allowance.fresh or not allowance.start or allowance.mode in ("copter", "wheeled"):
        return {}
    routes = _along(map_, allowance, blocked, "") if allowance.start in map_.road_hexes else {}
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


def _along(map_: HexMap, allowance: Allowance, blocked: frozenset[Hex], surface: str) -> dict[Hex, Way]:
    """Routes that keep to one surface, or to the road if none is named, and overrun nothing."""
    found: dict[Hex, Way] = {allowance.start: (False, False, 0, (allowance.start,))}
    routes = list(found.values())
    for _, _, cost, path in routes:
        here = path[-1]
        for near, _, stops, price in _steps(map_, allowance.mode, here == allowance.start, "")(here):
            barred = stops or near in found or near in blocked or cost + price > allowance.points + 1
            if not barred and _stays_on(map_, surface, here, near):
                found[near] = False, False, cost + price, (*path, near)
                routes.append(found[near])
    return found
