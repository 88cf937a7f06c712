"""The easiest way across the table to a goal: for a tank, by bridges and fords, and round what would stop it."""

from collections.abc import Iterator
from functools import lru_cache
from heapq import heappop, heappush
from itertools import product, takewhile
from math import inf

from counterfire.games.tank_aces.ground import Ground
from counterfire.games.tank_aces.rules.going import going
from counterfire.games.tank_aces.state import Battle, Team, Work
from counterfire.space import plane
from counterfire.space.plane import Point

DEEP = "very-difficult"
_CRAMPED = "cramped"
"""Too near a building for a hull to stop there."""
_GRID = 150
"""The table is sampled at points this far apart, which is close enough to find a ford."""
_ON_FOOT: dict[str, float] = {
    "slow": 1,
    "difficult": 1,
    DEEP: 1,
    "obstacle": 1,
    _CRAMPED: 2,
    "mines": 12,
    "impassable": 40,
}
_DRIVEN = _ON_FOOT | {"slow": 1.3, "difficult": 2.5, DEEP: 20, "obstacle": 20}
"""How many inches of open ground are as good as an inch of each going."""
_STEPS = [(x * _GRID, y * _GRID) for x, y in product((-1, 0, 1), repeat=2) if x or y]
_MOST_BENDS = 3
_MOST_WAYS = 64


class _Chart:
    def __init__(self) -> None:
        self.goings: dict[Point, str] = {}
        self.wet_steps: set[tuple[Point, Point]] = set()
        """Steps between dry spots that cut a corner of deep water, as at the foot of a bridge."""
        self.ways: dict[tuple[bool, Point, int], Way] = {}

    def survey(self, battle: Battle) -> None:
        spots = product(*(range(_GRID // 2, size, _GRID) for size in battle.setting.ground.box[2:]))
        goings = {(x, y): _worst_going(battle, (x, y), (x, y)) for x, y in spots}
        wet = {spot for spot, own in goings.items() if own == DEEP}
        banks = {other for spot in wet for other in _around(spot)} - wet
        steps = ((spot, other) for spot in banks for other in _around(spot) if other in banks)
        self.wet_steps = {step for step in steps if _worst_going(battle, *step) == DEEP}
        self.goings = goings


def _around(spot: Point) -> list[Point]:
    return [(spot[0] + x, spot[1] + y) for x, y in _STEPS]


def _worst_going(battle: Battle, start: Point, end: Point) -> str:
    walls = battle.setting.ground.walls.near(start, start, _GRID)
    found = [_CRAMPED for wall in walls if wall.region.distance_to(start) < _GRID]
    found += [own.going for own in going(battle, (start, end)).crossings]
    return max(found, key=_DRIVEN.__getitem__, default="")


class Way:
    """From anywhere on the table to within `reach` of the goal."""

    def __init__(self, chart: _Chart, costs: dict[str, float], goal: Point, reach: int) -> None:
        self.goings, self.costs, self.goal, self.reach = chart.goings, costs, goal, reach
        goings = chart.goings
        self.left: dict[Point, float] = {}
        self.onward: dict[Point, Point] = {}
        ends = [spot for spot in goings if plane.distance(spot, goal) <= max(reach, _GRID)]
        sound = [spot for spot in ends if costs.get(goings[spot], 1) < _ON_FOOT["mines"]]
        queue = [(0.0, spot, spot) for spot in sorted(sound or ends)]
        while queue:
            left, spot, onward = heappop(queue)
            if spot in self.left:
                continue
            self.left[spot], self.onward[spot] = left, onward
            for other in _around(spot):
                if other in goings and other not in self.left:
                    cost = (costs.get(goings[spot], 1) + costs.get(goings[other], 1)) / 2
                    cost = costs[DEEP] if (spot, other) in chart.wet_steps else cost
                    heappush(queue, (left + cost * plane.distance(spot, other), other, spot))

    def _joined_at(self, at: Point) -> tuple[float, Point]:
        west, north = ((own - _GRID // 2) // _GRID * _GRID + _GRID // 2 for own in at)
        around = product((west, west + _GRID), (north, north + _GRID))
        return min((self.left.get((x, y), inf) + plane.distance(at, (x, y)), (x, y)) for x, y in around)

    def short(self, at: Point) -> float:
        """What is left of the way, as a distance over open ground."""
        return 0 if plane.distance(at, self.goal) <= self.reach else self._joined_at(at)[0]

    def _spots(self, at: Point) -> Iterator[Point]:
        yield (spot := self._joined_at(at)[1])
        while self.onward[spot] != spot:
            yield (spot := self.onward[spot])

    def is_dry(self, battle: Battle, at: Point) -> bool:
        """Whether the way from here keeps out of deep water, and has reason to."""
        met = (_worst_going(battle, at, at), *(self.goings[spot] for spot in self._spots(at)))
        return self.costs[DEEP] > 1 and DEEP not in met

    def bends(self, battle: Battle, at: Point, far: int) -> tuple[Point, ...]:
        """About `far` of the way, in as few straight legs as cross nothing worse than the way does."""
        spots = [*takewhile(lambda spot: plane.distance(at, spot) <= far + 2 * _GRID, self._spots(at))]
        spots += [self.goal] * (self.onward[spots[-1]] == spots[-1])
        path = [at]
        while spots and len(path) <= _MOST_BENDS:
            count = next((n for n in range(len(spots), 1, -1) if self._is_direct(battle, path[-1], spots[:n])), 1)
            path, spots = path + [spots[count - 1]] * (spots[count - 1] != path[-1]), spots[count:]
        return tuple(path)

    def _is_direct(self, battle: Battle, start: Point, spots: list[Point]) -> bool:
        met = (_worst_going(battle, start, start), *(self.goings.get(spot, "") for spot in spots))
        worst = max(_DRIVEN["slow"], *(self.costs.get(own, 1) for own in met))
        crossed = going(battle, (start, spots[-1])).crossings
        return all(self.costs[own.going] <= worst for own in crossed)


@lru_cache(maxsize=4)
def _chart(ground: Ground, works: tuple[Work, ...]) -> _Chart:
    """It is filled when it is first needed, and a battle's copies share it."""
    return _Chart()


@lru_cache(maxsize=4)
def has_a_river(ground: Ground) -> bool:
    return any(feature.terrain.going == DEEP for feature in ground.features)


def way_to(battle: Battle, team: Team, goal: Point, reach: int) -> Way:
    chart, key = _chart(battle.setting.ground, battle.works), (team.tank, goal, reach)
    if not chart.goings:
        chart.survey(battle)
    if key not in chart.ways:
        if len(chart.ways) >= _MOST_WAYS:
            chart.ways = {}
        chart.ways[key] = Way(chart, _DRIVEN if team.tank else _ON_FOOT, goal, reach)
    return chart.ways[key]
