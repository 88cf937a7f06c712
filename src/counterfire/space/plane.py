"""An open table. Points are whole hundredths of an inch, y growing southward; angles are whole degrees from north."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations, pairwise
from math import atan2, cos, degrees, inf, radians, sin, sqrt
from typing import Generic, TypeVar

T = TypeVar("T")

INCH = 100
_TENTH = INCH // 10

Point = tuple[int, int]
Box = tuple[int, int, int, int]
"""West, north, east, south."""
Span = tuple[float, float]
"""A stretch of a line, in which 0 is its start and 1 its end."""

# Rounded, so that no platform's last digit can change a game.
_AHEAD = tuple((round(sin(radians(angle)), 9), -round(cos(radians(angle)), 9)) for angle in range(360))
_INCHES = re.compile(r"[0-9]{1,3}(\.[0-9]{1,2})?")
_LONGEST_LENGTH = len("999.99")


def read_point(text: str) -> Point | None:
    """Read a point as records write it, in inches: "12.5,30" is (1250, 3000)."""
    east, _, south = text.partition(",")
    x, y = read_length(east), read_length(south)
    return None if x is None or y is None else (x, y)


def read_length(text: str) -> int | None:
    return _read_length(text) if len(text) <= _LONGEST_LENGTH else None


@lru_cache(maxsize=8192)
def _read_length(text: str) -> int | None:
    return round(float(text) * INCH) if _INCHES.fullmatch(text) else None


@lru_cache(maxsize=8192)
def _write_length(hundredths: int) -> str:
    return f"{hundredths / INCH:g}"


def write_point(point: Point) -> str:
    return f"{_write_length(point[0])},{_write_length(point[1])}"


def read_angle(text: str) -> int | None:
    return int(text) if re.fullmatch("[0-9]{1,3}", text) and int(text) < 360 else None


def inches(hundredths: float) -> str:
    """To a tenth, rounded up, so that what is just over a limit never reads as within it."""
    return f'{_write_length(-(-round(hundredths) // _TENTH) * _TENTH)}"'


def inches_left(hundredths: int) -> str:
    """To a tenth, rounded down, so that all of it can be used."""
    return inches(max(0, hundredths) // _TENTH * _TENTH)


def distance(one: Point, other: Point) -> float:
    across, down = one[0] - other[0], one[1] - other[1]
    return sqrt(across * across + down * down)


def nearest(point: Point, others: Iterable[Point]) -> Point | None:
    """The nearest of the other points. The first wins a tie."""
    (x, y), least, found = point, inf, None
    for other in others:
        across, down = other[0] - x, other[1] - y
        if (squared := across * across + down * down) < least:
            least, found = squared, other
    return found


def bearing(start: Point, end: Point) -> int:
    whole = round(exact := degrees(atan2(end[0] - start[0], start[1] - end[1])))
    # Rounding to six places is slow, and matters only where a platform's last digit could tip half a degree.
    return (whole if -0.499 < exact - whole < 0.499 else round(round(exact, 6))) % 360


def direction(angle: int) -> tuple[float, float]:
    """How far east and south a step of 1 on this bearing goes."""
    return _AHEAD[angle % 360]


def angle_between(one: int, other: int) -> int:
    return abs((one - other + 180) % 360 - 180)


def step(start: Point, angle: int, ahead: float, right: float = 0) -> Point:
    """The point that lies `ahead` along a bearing, and `right` to the right of it."""
    x, y = _AHEAD[angle % 360]
    return round(start[0] + x * ahead - y * right), round(start[1] + y * ahead + x * right)


def ahead_of(start: Point, angle: int, point: Point) -> float:
    """How far a point lies in front of the line across `start`; behind it is negative."""
    x, y = _AHEAD[angle % 360]
    return (point[0] - start[0]) * x + (point[1] - start[1]) * y


def between(start: Point, end: Point, share: float) -> Point:
    return round(start[0] + (end[0] - start[0]) * share), round(start[1] + (end[1] - start[1]) * share)


def length(path: Sequence[Point]) -> int:
    return round(distance(*path) if len(path) == 2 else sum(map(distance, path, path[1:])))


def cut_short(path: Sequence[Point], far: float) -> tuple[Point, ...]:
    """The start of a path, up to the length `far`."""
    for count, (start, end) in enumerate(pairwise(path), 1):
        if far < (leg := distance(start, end)):
            return (*path[:count], between(start, end, far / leg)) if far > 0 else tuple(path[:count])
        far -= leg
    return tuple(path)


def off_line(point: Point, start: Point, end: Point) -> float:
    """The distance from a point to a segment."""
    across, down = end[0] - start[0], end[1] - start[1]
    x, y = point[0] - start[0], point[1] - start[1]
    along, squared = x * across + y * down, across * across + down * down
    if along <= 0:
        return sqrt(x * x + y * y)
    return distance(point, end) if along >= squared else abs(x * down - y * across) / sqrt(squared)


def _least_apart(points: Sequence[Point], edges: Iterable[tuple[Point, Point]]) -> float:
    """The shortest distance from any point to any edge. `off_line` is inlined, as every range is measured here."""
    from_ends = from_sides = inf
    for (start_x, start_y), (end_x, end_y) in edges:
        across, down = end_x - start_x, end_y - start_y
        squared = across * across + down * down
        for point_x, point_y in points:
            x, y = point_x - start_x, point_y - start_y
            if (along := x * across + y * down) >= squared:
                x, y = x - across, y - down
            elif along > 0:
                from_sides = min(from_sides, abs(x * down - y * across) / sqrt(squared))
                continue
            if (apart := x * x + y * y) < from_ends:
                from_ends = apart
    return min(sqrt(from_ends), from_sides)


def box_round(points: Iterable[Point], margin: int = 0) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin


def box_within(outline: Iterable[Point], table: Box) -> Box:
    """The box round the part of an outline that is on the table."""
    return box_round(nearest_in(table, point) for point in outline)


def boxes_meet(one: Box, other: Box) -> bool:
    return one[0] <= other[2] and other[0] <= one[2] and one[1] <= other[3] and other[1] <= one[3]


def box_holds(outer: Box, inner: Box) -> bool:
    return outer[0] <= inner[0] and outer[1] <= inner[1] and inner[2] <= outer[2] and inner[3] <= outer[3]


def nearest_in(box: Box, point: Point) -> Point:
    (x, y), (west, north, east, south) = point, box
    return (west if x < west else east if x > east else x), (north if y < north else south if y > south else y)


def corners(box: Box) -> tuple[Point, ...]:
    west, north, east, south = box
    return (west, north), (east, north), (east, south), (west, south)


def middle(box: Box) -> Point:
    return (box[0] + box[2]) // 2, (box[1] + box[3]) // 2


class Region:
    """A polygon that does not cross itself: a piece of terrain, a hull or a template. It never changes."""

    __slots__ = ("_sides", "box", "corners")

    def __init__(self, corners: Sequence[Point]) -> None:
        self.corners = tuple(corners)
        self.box = box_round(corners)
        self._sides: list[tuple[float, float, float, float]] = []

    @property
    def edges(self) -> tuple[tuple[Point, Point], ...]:
        return tuple(pairwise((*self.corners, self.corners[0])))

    def _measure_sides(self) -> list[tuple[float, float, float, float]]:
        """Each edge's end, and its run east and south. Floats are quicker than integers, and as exact at this size."""
        self._sides = [
            (float(x), float(y), float(x - from_x), float(y - from_y)) for (from_x, from_y), (x, y) in self.edges
        ]
        return self._sides

    def chords(self, start: Point, end: Point) -> list[Span]:
        """The spans, in order, in which the infinite line through two points is inside the region."""
        sides, x, y = self._sides or self._measure_sides(), start[0] + 0.0, start[1] + 0.0
        across, down = end[0] - x, end[1] - y
        line, shares = x * down - y * across, []
        on_left = sides[-1][0] * down - sides[-1][1] * across > line
        for corner_x, corner_y, east, south in sides:
            if (corner_x * down - corner_y * across > line) is not on_left:
                on_left = not on_left
                shares.append(((corner_x - x) * south - (corner_y - y) * east) / (across * south - down * east))
        if len(shares) == 2:
            one, other = shares
            return [(one, other) if one < other else (other, one)]
        shares.sort()
        return list(zip(shares[::2], shares[1::2], strict=True)) if shares else []

    def near_line(self, start: Point, end: Point) -> bool:
        """A quick test: False if a segment misses the region's bounding box, and so the region too."""
        (x, y), (end_x, end_y), (west, north, east, south) = start, end, self.box
        if (x < west > end_x) or (x > east < end_x) or (y < north > end_y) or (y > south < end_y):
            return False
        across, down = end_x - x, end_y - y
        off_centre = abs((west + east - 2 * x) * down - (north + south - 2 * y) * across)
        return off_centre <= (east - west) * abs(down) + (south - north) * abs(across)

    def spans(self, start: Point, end: Point) -> list[Span]:
        """The spans, in order, in which a segment is inside the region."""
        if not self.near_line(start, end):
            return []
        if start == end:
            return [(0, 1)] if self.holds(start) else []
        spans = []
        for near, far in self.chords(start, end):
            if far > 0 and near < 1 and near < far:
                spans.append((near if near > 0 else 0, far if far < 1 else 1))
        return spans

    def holds(self, point: Point) -> bool:
        x, y = point
        west, north, east, south = self.box
        if west <= x <= east and north <= y <= south:
            for near, far in self.chords(point, (x + 1, y)):
                if near <= 0 <= far:
                    return True
        return False

    def distance_to(self, point: Point) -> float:
        return 0 if self.holds(point) else _least_apart((point,), self.edges)

    def clearance(self, start: Point, end: Point) -> float:
        """The distance from a segment to the region, or 0 if it enters it."""
        if self.spans(start, end):
            return 0
        return min(_least_apart(self.corners, ((start, end),)), self.distance_to(start), self.distance_to(end))

    def overlaps(self, other: Region) -> bool:
        if not boxes_meet(self.box, other.box):
            return False
        pairs = ((self, other), (other, self))
        return self.corners == other.corners or any(a.spans(*edge) for a, b in pairs for edge in b.edges)

    def crosses_itself(self) -> bool:
        return any(_cross(*one, *other) for one, other in combinations(self.edges, 2))


class Index(Generic[T]):
    """A spatial index of things that never move. It remembers which of them touch each block of 6" squares."""

    __slots__ = ("_found", "_things")
    SQUARE = 6 * INCH

    def __init__(self, things: Iterable[tuple[T, Region]]) -> None:
        self._things = tuple(things)
        self._found: dict[Box, tuple[T, ...]] = {}

    def near(self, one: Point, other: Point, margin: int = 0) -> tuple[T, ...]:
        """The things that reach into the box round two points, and perhaps a few more, in their original order."""
        (west, north), (east, south), size = one, other, self.SQUARE
        if west > east:
            west, east = east, west
        if north > south:
            north, south = south, north
        squares = (west - margin) // size, (north - margin) // size, (east + margin) // size, (south + margin) // size
        if (found := self._found.get(squares)) is None:
            box = squares[0] * size, squares[1] * size, (squares[2] + 1) * size, (squares[3] + 1) * size
            found = self._found[squares] = tuple([thing for thing, at in self._things if boxes_meet(box, at.box)])
        return found


def _cross(a: Point, b: Point, c: Point, d: Point) -> bool:
    def side(start: Point, end: Point, point: Point) -> int:
        return (point[0] - start[0]) * (end[1] - start[1]) - (point[1] - start[1]) * (end[0] - start[0])

    return side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0


@lru_cache(maxsize=8192)
def gap(one: Region, other: Region) -> int:
    """The distance between the nearest points of two regions."""
    if one.overlaps(other):
        return 0
    return round(min(_least_apart(one.corners, other.edges), _least_apart(other.corners, one.edges)))


@lru_cache(maxsize=4096)
def rectangle(centre: Point, facing: int, long: int, wide: int) -> Region:
    """A hull, base or template. Its first two corners are the front ones."""
    (x, y), (east, south), front, left = centre, _AHEAD[facing % 360], long // 2, -(wide // 2)
    offsets = ((front, left), (front, wide + left), (front - long, wide + left), (front - long, left))
    return Region([(round(x + east * on - south * by), round(y + south * on + east * by)) for on, by in offsets])


def ribbon(path: Sequence[Point], wide: int) -> Region:
    """A road, stream or hedge along a path with gentle bends."""
    headings = [bearing(path[max(at - 1, 0)], path[min(at + 1, len(path) - 1)]) for at in range(len(path))]
    left, right = (
        [step(point, heading, 0, side) for point, heading in zip(path, headings, strict=True)]
        for side in (-wide / 2, wide / 2)
    )
    return Region(left + right[::-1])


def covered(span: Span, by: Iterable[Span]) -> bool:
    """Whether the other spans together cover the whole of this one."""
    reached = span[0]
    for near, far in sorted(by):
        if near <= reached:
            reached = max(reached, far)
    return reached >= span[1]
