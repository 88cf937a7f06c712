"""Where things are, as a player would say it: by the table's named places and the compass, not by coordinates."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from counterfire.gamebase.wording import compass
from counterfire.space import plane
from counterfire.space.plane import INCH, Point, Region

_NEAR = 8 * INCH
"""A place that is farther off than this is no help in finding a point."""
_AT = 2 * INCH
"""A place with no outline, such as a village's name on the map, reaches this far."""


class Landmark(NamedTuple):
    name: str
    middle: Point
    region: Region | None = None


def stride(path: Sequence[Point]) -> str:
    """The length and direction of a move, as in `6" north-east`."""
    inches = f'{round(plane.length(path) / INCH, 1):g}"'
    return inches if tuple(path[0]) == tuple(path[-1]) else f"{inches} {compass(plane.bearing(path[0], path[-1]))}"


def where(at: Point, landmarks: Iterable[Landmark], table: Point) -> str:
    """As in `in West Wood`, `3" south of Lezey` or `in the north-east of the table`, whose size is `table`."""
    gap, nearest = min(((_gap(at, mark), mark) for mark in landmarks), key=lambda each: each[0], default=(0, None))
    if nearest is None or gap > _NEAR:
        return _part_of_table(at, table)
    if gap == 0:
        return f"{'in' if nearest.region else 'at'} {nearest.name}"
    return f'{max(1, round(gap / INCH))}" {compass(plane.bearing(_facing(at, nearest), at))} of {nearest.name}'


def _facing(at: Point, landmark: Landmark) -> Point:
    """The part of a place that faces a point, as a long hedge has its south side all along it."""
    west, north, east, south = landmark.region.box if landmark.region else (*at, *at)
    part = min(max(at[0], west), east), min(max(at[1], north), south)
    return landmark.middle if part == tuple(at) else part


def _gap(at: Point, landmark: Landmark) -> float:
    if landmark.region is None:
        return gap if (gap := plane.distance(at, landmark.middle)) > _AT else 0
    if landmark.region.holds(at):
        return 0
    corners = landmark.region.corners
    return min(plane.off_line(at, corners[number - 1], corner) for number, corner in enumerate(corners))


def _part_of_table(at: Point, table: Point) -> str:
    column, row = (min(2, max(0, 3 * at[axis] // table[axis])) for axis in (0, 1))
    part = "-".join(filter(None, (("north", "", "south")[row], ("west", "", "east")[column])))
    return f"in the {part or 'middle'} of the table"
