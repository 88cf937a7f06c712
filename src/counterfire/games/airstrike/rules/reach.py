"""The best route to each hex that an allowance of movement points reaches (O-38 to O-44)."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from counterfire.engine import immutable
from counterfire.games.airstrike.hexmap import HexMap
from counterfire.games.airstrike.rules import terrain
from counterfire.games.airstrike.rules.terrain import Step
from counterfire.games.airstrike.values import Mode
from counterfire.space.hexes import Hex, Zone, as_zone


class Route(NamedTuple):
    """Ordered so that the least route is the safest, and then the cheapest."""

    hazard: bool
    stops: bool
    cost: int
    path: tuple[Hex, ...]


Way = tuple[bool, bool, int, tuple[Hex, ...]]
"""A route as a plain tuple. Thousands are kept, and the garbage collector passes over plain ones."""


@immutable
class Reach:
    routes: dict[Hex, Way]
    """The best route to each hex."""
    crossed: Zone
    """An enemy that is in none of these hexes changes no route."""


class Allowance(NamedTuple):
    mode: Mode
    start: Hex
    points: int
    fresh: bool
    """It has not moved in this phase."""
    first_move: bool
    """It has not moved in this turn, so it may go one hex at any cost (O-43)."""
    edge: str
    """The edge by which it enters, if it starts off the map (O-44)."""


Terms = tuple[Mode, Hex, int, bool, bool, str]
"""An allowance as a plain tuple, which is quicker to make."""
_Path = tuple[Hex, ...]
_Ranks = dict[tuple[bool, bool, int], list[_Path]]
_WaysOut = Callable[[Hex], tuple[tuple[Hex, ...], tuple[Step, ...]]]


@lru_cache(maxsize=128)
def _steps(map_: HexMap, mode: Mode, first_step: bool, edge: str) -> Callable[[Hex], tuple[Step, ...]]:
    """The steps that lead out of each hex or, from off the map, in by that edge."""

    @cache
    def out_of(here: Hex) -> tuple[Step, ...]:
        ways = map_.neighbours[here] if here else map_.grid.along(edge)
        return tuple([step for near in ways if (step := terrain.step(map_, mode, here, near, first_step))])

    return out_of


@lru_cache(maxsize=64)
def _later_steps(map_: HexMap, mode: Mode) -> _WaysOut:
    """For each hex, those that one point reaches without a stop, and the other steps out of it."""
    steps = _steps(map_, mode, False, "")

    @cache
    def out_of(here: Hex) -> tuple[tuple[Hex, ...], tuple[Step, ...]]:
        easy = tuple([near for near, _, stops, cost in steps(here) if cost == 1 and not stops])
        return easy, tuple([step for step in steps(here) if step[0] not in easy])

    return out_of


def _first_steps(map_: HexMap, allowance: Terms) -> tuple[Step, ...]:
    """O-43."""
    mode, start, points, fresh, first_move, edge = allowance
    steps = _steps(map_, mode, fresh, edge)(start)
    return steps if first_move else tuple([step for step in steps if step[-1] <= points])


@lru_cache(maxsize=4096)
def next_door(map_: HexMap, allowance: Terms) -> tuple[Hex, ...]:
    return tuple([step[0] for step in _first_steps(map_, allowance)])


@lru_cache(maxsize=8192)
def open_reach(map_: HexMap, allowance: Terms) -> Reach:
    """Where it could go if the map were empty."""
    return _reach(map_, Allowance(*allowance), frozenset())


@lru_cache(maxsize=512)
def blocked_reach(map_: HexMap, allowance: Terms, blocked: frozenset[Hex]) -> Reach:
    """A route may end in a blocked hex, but not pass through it."""
    return _reach(map_, Allowance(*allowance), blocked)


def _reach(map_: HexMap, allowance: Allowance, blocked: frozenset[Hex]) -> Reach:
    best, bonus = _best_routes(map_, allowance, blocked), _bonus_routes(map_, allowance, blocked)
    crossed = {way[3][-2] for way in best.values()}.union(bonus)
    for hex_, route in bonus.items():
        if hex_ != allowance.start and (hex_ not in best or route < best[hex_]):
            best[hex_] = route
    return Reach(best, as_zone(crossed))


def _best_routes(map_: HexMap, allowance: Allowance, blocked: frozenset[Hex]) -> dict[Hex, Way]:
    """Dijkstra's search, taking all the routes of one rank at a time. The hexes come out in order of their routes."""
    start, points, out_of = allowance.start, allowance.points, _later_steps(map_, allowance.mode)
    best: dict[Hex, Way] = {start: (False, False, 0, (start,))}
    ranks: _Ranks = defaultdict(list)
    for near, hazard, stops, cost in _first_steps(map_, allowance):
        ranks[hazard, stops, cost].append((start, near))
    while ranks:
        hazard, stops, cost = rank = min(ranks)
        found = []
        for path in sorted(ranks.pop(rank)):
            if path[-1] not in best:
                best[path[-1]] = hazard, stops, cost, path
                found.append(path)
        if found and not stops and cost < points:
            onward = [path for path in found if path[-1] not in blocked] if blocked else found
            _go_on(ranks, onward, cost, points, {*best}, out_of)
    del best[start]
    return best


def _go_on(ranks: _Ranks, paths: list[_Path], cost: int, points: int, settled: set[Hex], out_of: _WaysOut) -> None:
    """Rank the routes that are one step longer. No later step betters an easy one, so that settles its hex."""
    next_rank = ranks[False, False, cost + 1]
    for path in paths:
        easy, others = out_of(path[-1])
        for near in easy:
            if near not in settled:
                settled.add(near)
                next_rank.append(path + (near,))  # noqa: RUF005 (quicker)
        for near, hazard, stops, price in others:
            if near not in settled and cost + price <= points:
                ranks[hazard, stops, cost + price].append(path + (near,))  # noqa: RUF005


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
