"""The turning rule as a chart of every course from a start, since a pilot weighs thousands of them for each move.

A chart knows no map. It is drawn once, for a plane that faces north from `CENTRE`, and laid wherever one is.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from operator import itemgetter
from typing import NamedTuple

from counterfire.games.airstrike.rules.flight_paths import Course
from counterfire.space import hexes
from counterfire.space.hexes import Hex

LOOK_AHEAD = 4
CENTRE = 5050
_NOWHERE = 1_000_000
Values = Sequence[float]
"""One for each pose of a layer."""
Pose = tuple[Hex, int, int]
"""A hex, a facing, and the hexes flown straight as far as they count."""


class Leg(NamedTuple):
    """A moment of the turn: flying into a hex with `left` to fly, that one included, or ending a move if none is."""

    radius: int
    left: int
    second: int
    """The length of the move that is still to come after the one in hand."""

    def following(self) -> "Leg":
        radius, left, second = self
        if not left:
            return Leg(radius, second, 0)
        return Leg(radius, left - 1, second) if left > 1 or second else AT_REST

    def pose(self, hex_: Hex, facing: int, straight: int) -> Pose:
        return hex_, facing % 6, min(straight, self.radius)


AT_REST = Leg(0, 0, 0)


class Layer:
    """The poses that a plane can have on one leg, with the layers that follow."""

    def __init__(self, leg: Leg, poses: Iterable[Pose]) -> None:
        self.leg = leg
        ways = {pose: _ways_on(leg, *pose) for pose in dict.fromkeys(poses)}
        turning = [pose for pose in ways if len(ways[pose]) > 1]
        straight = [pose for pose in ways if len(ways[pose]) <= 1]
        self.numbers = {pose: number for number, pose in enumerate(turning + straight)}
        self.in_hex: dict[Hex, tuple[tuple[int, int], ...]] = {}
        """The number and the facing of each pose there."""
        for (hex_, facing, _), number in self.numbers.items():
            self.in_hex[hex_] = (*self.in_hex.get(hex_, ()), (number, facing))
        self.later = None if leg == AT_REST else Layer(leg.following(), (way for each in ways.values() for way in each))
        if later := self.later:
            self._turns = [_picker([later.numbers[ways[pose][way]] for pose in turning]) for way in range(3)]
            self._straight = _picker([later.numbers[ways[pose][0]] for pose in straight])
        else:
            self.noses = Hexes([hexes.ahead(hex_, facing, LOOK_AHEAD) for hex_, facing, _ in self.numbers])
            self.places = Hexes([hex_ for hex_, _, _ in self.numbers])

    def best_of(self, later: Values) -> list[float]:
        """For each pose, the best value that it leads to."""
        ahead, left, right = self._turns
        three_ways = zip(ahead(later), left(later), right(later), strict=True)
        # The bot spends much of its time here, and `max` would double it.
        values = [(a if a > c else c) if a > b else b if b > c else c for a, b, c in three_ways]
        values += self._straight(later)
        return values


class Hexes:
    """A hex for each pose. Many are alike, so each is valued once."""

    def __init__(self, each: list[Hex]) -> None:
        self.each, self.distinct = tuple(each), tuple(dict.fromkeys(each))
        numbers = {hex_: number for number, hex_ in enumerate(self.distinct)}
        self.spread = _picker([numbers[hex_] for hex_ in each])
        """From a value for each distinct hex to one for each pose."""


class Overlay:
    """A chart as it lies on a map."""

    def __init__(self, leg: Leg, starts: list[Course], rim: frozenset[Hex], entering: bool) -> None:
        """The ways onto a map lie far apart and never move, so their chart is drawn in place."""
        self.origin, self.turns = (CENTRE, 0) if entering else (starts[0].hex, starts[0].facing)
        drawn = [each.hex if entering else hexes.carried(each.hex, self.origin, CENTRE, -self.turns) for each in starts]
        pairs = zip(drawn, starts, strict=True)
        first = _chart(leg, tuple([leg.pose(at, each.facing - self.turns, each.straight) for at, each in pairs]))
        self.first, self.bearing = first, _bearing(first, self.origin // 100 % 2, self.turns)
        self.rim = {drawn for shift, drawn in self.bearing.drawn.items() if self.origin + shift in rim}
        """The chart's hexes in which a plane has just left the map. No course goes on from there."""

    def on_map(self, drawn: Hex) -> Hex:
        return self.origin + self.bearing.shifts[drawn]

    def on_chart(self, hex_: Hex) -> Hex:
        return self.bearing.drawn.get(hex_ - self.origin, _NOWHERE)

    def number(self, layer: Layer, course: Course) -> int | None:
        return layer.numbers.get(layer.leg.pose(self.on_chart(course.hex), course.facing - self.turns, course.straight))


class _Bearing:
    """A chart turned to one facing, from an even or an odd column. A shift is what to add to the starting hex."""

    def __init__(self, first: Layer, column: int, turns: int) -> None:
        layers, start = [first], CENTRE + 100 * column
        while later := layers[-1].later:
            layers.append(later)
        flown, places, noses = {hex_ for layer in layers for hex_ in layer.in_hex}, layers[-1].places, layers[-1].noses
        self.shifts = {hex_: _shift(hex_, start, turns) for hex_ in flown.union(noses.distinct)}
        self.drawn = {self.shifts[hex_]: hex_ for hex_ in flown}
        self.places, self.noses = ([self.shifts[hex_] for hex_ in each.distinct] for each in (places, noses))


_chart = lru_cache(maxsize=128)(Layer)
_bearing = lru_cache(maxsize=512)(_Bearing)


@lru_cache(maxsize=1 << 15)
def _shift(drawn: Hex, start: Hex, turns: int) -> int:
    return hexes.carried(drawn, CENTRE, start, turns) - start


def _ways_on(leg: Leg, hex_: Hex, facing: int, straight: int) -> list[Pose]:
    ways = _ways_from(leg, hex_ // 100 % 2, facing, straight)
    return [(hex_ + shift, facing, straight) for shift, facing, straight in ways]


@cache
def _ways_from(leg: Leg, column: int, facing: int, straight: int) -> list[Pose]:
    """One way, or three if it may turn. Each has what to add to the hex."""
    if leg == AT_REST:
        return []
    course = Course(CENTRE + 100 * column, facing, straight, leg.radius, leg.left != 1)
    ways = [way for _, way in course.next_hexes()] if course.left else [course, *map(course.after, course.options())]
    return [leg.following().pose(way.hex - course.hex, way.facing, way.straight) for way in ways]


def _picker(numbers: list[int]) -> Callable[[Values], Values]:
    if len(numbers) > 1:
        return itemgetter(*numbers)
    return lambda values: [values[number] for number in numbers]
