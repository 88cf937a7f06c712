"""About how many movement points lie between each hex and the nearest goal."""

from bisect import bisect_left
from collections import defaultdict
from functools import lru_cache

from counterfire.games.airstrike.hexmap import HexMap
from counterfire.games.airstrike.values import Mode
from counterfire.space.hexes import Hex, Zone, as_zone

FAR = 60
"""The way from a hex that reaches no goal."""


class Travel(dict[Hex, int]):
    """Each hex's way is looked up when it is first asked for, as a unit asks about only those near it."""

    def __init__(self, within: list[Zone]) -> None:
        self.within = within
        """The hexes within each number of points."""

    def reaches(self, hex_: Hex) -> bool:
        return bool(self.within[-1] >> hex_ & 1)

    def __missing__(self, hex_: Hex) -> int:
        bit = 1 << hex_
        way = bisect_left(self.within, bit, key=bit.__and__)
        return self.setdefault(hex_, way if way < len(self.within) else FAR)


@lru_cache(maxsize=256)
def travel(map_: HexMap, mode: Mode, goals: tuple[Hex, ...]) -> Travel:
    """Dijkstra's search outward from the goals, taking all the hexes of one cost as a single zone."""
    found, within, waiting = 0, list[Zone](), defaultdict(int, {0: as_zone(goals)})
    while waiting:
        cost = len(within)
        if ring := waiting.pop(cost, 0) & ~found:
            found |= ring
            for (price, shift), ends in _steps_into(map_, mode).items():
                if entered := ring & ends:
                    waiting[cost + price] |= entered << shift if shift > 0 else entered >> -shift
        within.append(found)
    return Travel(within)


@lru_cache(maxsize=64)
def _steps_into(map_: HexMap, mode: Mode) -> dict[tuple[int, int], Zone]:
    """For each price, and each difference between two hexes' numbers, the hexes that such a step enters."""
    found = defaultdict[tuple[int, int], Zone](int)
    for end, starts in map_.neighbours.items():
        for start in starts:
            if price := _step(map_, mode, start, end):
                found[price, start - end] |= 1 << end
    return found


def _step(map_: HexMap, mode: Mode, start: Hex, end: Hex) -> int:
    if mode in ("copter", "plane") or (start, end) in map_.roads:
        return 1
    kind, on_foot = map_.kind(end), mode in ("infantry", "marine", "ogre")
    if mode not in kind.cost or ((start, end) in map_.ridges and not on_foot):
        return 0
    delay = 3 * (mode in kind.stops) + ((start, end) in map_.streams and mode in ("gev", "light"))
    return kind.cost[mode] + delay
