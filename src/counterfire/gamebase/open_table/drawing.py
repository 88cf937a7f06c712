"""From the table's hundredths of an inch to the scene's board."""

from collections.abc import Iterable

from counterfire.gamebase import scene
from counterfire.gamebase.scene import Drag, Offer, Shape, line_through
from counterfire.space import plane
from counterfire.space.plane import INCH, Box, Point

SCALE = 20
"""Board units to an inch."""
NOTHING_FIRST = Offer(())
_NEAREST_HANDLE, _FARTHEST_HANDLE = 4 * INCH, 14 * INCH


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


def turning_handle(table: Box, at: Point, facing: int, reach: int = 0) -> list[Shape]:
    """If the table has room, it lies beyond the model's reach, where a tap that is meant as a move cannot hit it."""
    grip = plane.step(at, facing, max(_NEAREST_HANDLE, min(reach + 2 * INCH, _FARTHEST_HANDLE)))
    if plane.nearest_in(table, grip) != grip:
        grip = plane.step(at, facing, _NEAREST_HANDLE)
    turn = Drag("face {angle}", SCALE, pivot=xy(at))
    stalk = Shape("ot-stalk skirted", path((plane.step(at, facing, INCH), grip)))
    return [stalk, Shape("handle ot-turn", symbol="ot-turn", at=xy(grip), angle=facing, drag=turn)]
