"""From the table's hundredths of an inch to the scene's board."""

from collections.abc import Iterable

from counterfire.gamebase import scene
from counterfire.gamebase.scene import Drag, Offer, line_through
from counterfire.space import plane
from counterfire.space.plane import INCH, Box, Point

SCALE = 20
"""Board units to an inch."""
NOTHING_FIRST = Offer(())


def xy(at: Point) -> scene.Point:
    return at[0] * SCALE / INCH, at[1] * SCALE / INCH


def path(points: Iterable[Point], close: bool = False) -> str:
    return line_through(map(xy, points), close)


def box_path(box: Box) -> str:
    return path(plane.corners(box), True)


def circle(centre: Point, radius: float) -> str:
    (x, y), size = xy(centre), radius * SCALE / INCH
    return f"M{x - size:g} {y:g}a{size:g} {size:g} 0 1 0 {2 * size:g} 0a{size:g} {size:g} 0 1 0 {-2 * size:g} 0z"


def to_point(first: Offer = NOTHING_FIRST, verb: str = "to") -> Drag:
    return Drag(verb + " {x},{y}", SCALE, first)


def to_face(pivot: Point) -> Drag:
    return Drag("face {angle}", SCALE, pivot=xy(pivot))
