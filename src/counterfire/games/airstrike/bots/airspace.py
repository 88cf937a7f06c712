"""The turning rule as a chart of every course from a start, since a pilot weighs thousands of them for each move.

A chart knows no map. It is drawn once, for a plane that faces north from `CENTRE`, and laid wherever one is.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from counterfire.games.airstrike.bots.tables import Places, picker
from counterfire.games.airstrike.rules.flight_paths import Course
from counterfire.space import hexes
from counterfire.space.hexes import Hex, Zone

LOOK_AHEAD = 4
CENTRE = 5050
_NOWHERE = 1_000_000
Values = Sequence[float]
"""A value for each pose of a layer."""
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
    """The poses that a plane can have on one leg. Those that may turn come first."""

    def __init__(self, leg: Leg, ways: dict[Pose, list[Pose]]) -> None:
        self.leg = leg
        self.numbers = {pose: n for n, pose in enumerate(sorted(ways, key=lambda pose: len(ways[pose]) <= 1))}
        self.facings = tuple([facing for _, facing, _ in self.numbers])

    def lead_to(self, later: "Layer", ways: dict[Pose, list[Pose]]) -> None:
        onward = [[later.numbers[way] for way in ways[pose]] for pose in self.numbers]
        self._turning = tuple([tuple(each) for each in onward if len(each) > 1])
        self._straight = picker([each[0] for each in onward[len(self._turning) :]])

    def best_of(self, later: Values) -> list[float]:
        """For each pose, the best value that it leads to."""
        values = []
        # The bot spends much of its time here, and `max` would double it.
        for ahead, left, right in self._turning:
            best = later[ahead]
            if later[left] > best:
                best = later[left]
            values.append(later[right] if later[right] > best else best)
        values += self._straight(later)
        return values


class Chart:
    """A layer for each leg from some poses to the end of the turn. No course goes on from a hex of the `rim`."""

    def __init__(self, leg: Leg, starts: tuple[Pose, ...], rim: Zone) -> None:
        self.layers: list[Layer] = []
        self.poses: dict[Hex, dict[int, tuple[int, ...]]] = {}
        """By hex and then by layer, the number of each pose."""
        ways: dict[Pose, list[Pose]] = {}
        poses: Iterable[Pose] = starts
        while not self.layers or self.layers[-1].leg != AT_REST:
            earlier, ways = ways, {pose: _ways_on(leg, *pose, rim) for pose in dict.fromkeys(poses)}
            self._add(layer := Layer(leg, ways))
            if earlier:
                self.layers[-2].lead_to(layer, earlier)
            leg, poses = leg.following(), [way for each in ways.values() for way in each]
        noses: dict[Hex, int] = {}
        places: dict[Hex, int] = {}
        ends = ((hexes.ahead(hex_, facing, LOOK_AHEAD), hex_) for hex_, facing, _ in layer.numbers)
        self.endings = tuple((noses.setdefault(a, len(noses)), places.setdefault(b, len(places))) for a, b in ends)
        """For each pose at rest, which of the `noses` it points at, and which of the `places` it is in."""
        self.noses, self.places = tuple(noses), tuple(places)

    def _add(self, layer: Layer) -> None:
        for (hex_, _, _), number in layer.numbers.items():
            there = self.poses.setdefault(hex_, {})
            there[len(self.layers)] = (*there.get(len(self.layers), ()), number)
        self.layers.append(layer)


class Overlay:
    """A chart as it lies on a map."""

    def __init__(self, leg: Leg, starts: list[Course], rim: Zone, entering: bool) -> None:
        """The ways onto a map lie far apart and never move, so their chart is drawn in place."""
        self.origin, self.turns = (CENTRE, 0) if entering else (starts[0].hex, starts[0].facing)
        drawn = [each.hex if entering else hexes.carried(each.hex, self.origin, CENTRE, -self.turns) for each in starts]
        pairs = zip(drawn, starts, strict=True)
        poses = tuple([leg.pose(at, each.facing - self.turns, each.straight) for at, each in pairs])
        self.chart = _chart(leg, poses, rim if entering else 0)
        self.bearing = _bearing(self.chart, self.origin // 100 % 2, self.turns)

    def on_map(self, drawn: Hex) -> Hex:
        return self.origin + self.bearing.shifts[drawn]

    def poses_in(self, hex_: Hex) -> dict[int, tuple[int, ...]]:
        """By layer, the number of each pose in a hex of the map."""
        return self.bearing.poses.get(hex_ - self.origin, {})

    def poses_among(self, zone: Zone) -> dict[int, tuple[int, ...]]:
        """By layer, the number of each pose in a zone of the map."""
        return _poses_among(self.bearing, (zone << CENTRE >> self.origin) & self.bearing.flown)

    def fired_from(self, zone: Zone) -> Iterator[Hex]:
        """The hexes of a zone in which the first move may end."""
        return hexes.hexes_of(zone & self.bearing.fired_from << self.origin >> CENTRE)

    def number(self, layer: Layer, course: Course) -> int | None:
        drawn = self.bearing.drawn.get(course.hex - self.origin, _NOWHERE)
        return layer.numbers.get(layer.leg.pose(drawn, course.facing - self.turns, course.straight))


class _Bearing:
    """A chart turned to one facing, from an even or an odd column. A shift is what to add to the starting hex."""

    def __init__(self, chart: Chart, column: int, turns: int) -> None:
        start = CENTRE + 100 * column
        self.shifts = {hex_: _shift(hex_, start, turns) for hex_ in (*chart.poses, *chart.noses)}
        self.drawn = {self.shifts[hex_]: hex_ for hex_ in chart.poses}
        self.poses = {shift: chart.poses[hex_] for shift, hex_ in self.drawn.items()}
        self.places, self.noses = (
            Places.of(picker(each)(self.shifts), 2 * CENTRE) for each in (chart.places, chart.noses)
        )
        firing = (pose for layer in chart.layers[:-1] if not layer.leg.left for pose in layer.numbers)
        self.flown = hexes.as_zone(CENTRE + shift for shift in self.drawn)
        self.fired_from = hexes.as_zone({CENTRE + self.shifts[hex_] for hex_, _, _ in firing})


_chart = lru_cache(maxsize=128)(Chart)
_bearing = lru_cache(maxsize=1024)(_Bearing)


@lru_cache(maxsize=2048)
def _poses_among(bearing: _Bearing, zone: Zone) -> dict[int, tuple[int, ...]]:
    found: dict[int, tuple[int, ...]] = {}
    for hex_ in hexes.hexes_of(zone):
        for depth, numbers in bearing.poses[hex_ - CENTRE].items():
            found[depth] = found[depth] + numbers if depth in found else numbers
    return found


@lru_cache(maxsize=1 << 15)
def _shift(drawn: Hex, start: Hex, turns: int) -> int:
    return hexes.carried(drawn, CENTRE, start, turns) - start


def _ways_on(leg: Leg, hex_: Hex, facing: int, straight: int, rim: Zone) -> list[Pose]:
    if rim >> hex_ & 1:
        return [(hex_, 0, 0)]
    ways = _ways_from(leg, hex_ // 100 % 2, facing, straight)
    return [(hex_ + shift, facing, straight) for shift, facing, straight in ways]


@cache
def _ways_from(leg: Leg, column: int, facing: int, straight: int) -> list[Pose]:
    """The next pose, or three if the plane may turn. Each gives its hex as an offset."""
    if leg == AT_REST:
        return []
    course = Course(CENTRE + 100 * column, facing, straight, leg.radius, leg.left != 1)
    ways = [way for _, way in course.next_hexes()] if course.left else [course, *map(course.after, course.options())]
    return [leg.following().pose(way.hex - course.hex, way.facing, way.straight) for way in ways]
