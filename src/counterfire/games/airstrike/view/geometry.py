"""Where things are drawn."""

from collections.abc import Iterable
from functools import cache

from counterfire.gamebase.scene import Point, line_through, toward
from counterfire.space import hexes
from counterfire.space.hexes import Grid, Hex

SIDE = 40
HALF_HEIGHT = 34.64
MARGIN = 72
"""Room round the map for planes that wait to enter."""
OUTLINE = f"m-40 0l20 -{HALF_HEIGHT}h40l20 {HALF_HEIGHT}l-20 {HALF_HEIGHT}h-40z"
"""A hex, drawn from its centre."""


@cache
def centre(hex_: Hex) -> Point:
    x, y = hexes.centre(hex_)
    return round(SIDE * x, 1), round(SIDE * y, 1)


def midway(start: Point, end: Point) -> Point:
    return round((start[0] + end[0]) / 2, 1), round((start[1] + end[1]) / 2, 1)


def area(region: Iterable[Hex]) -> str:
    return "".join(map(_outline, region))


@cache
def _outline(hex_: Hex) -> str:
    x, y = centre(hex_)
    return f"M{x:g} {y:g}{OUTLINE}"


def trail(path: Iterable[Hex]) -> str:
    return "M" + "L".join(map(_written, path))


@cache
def _written(hex_: Hex) -> str:
    return line_through([centre(hex_)]).removeprefix("M")


def hexside(hex_: Hex, other: Hex) -> str:
    angle = 60 * hexes.direction(hex_, other)
    return line_through(toward(centre(hex_), angle + half, SIDE) for half in (-30, 30))


def size(grid: Grid) -> Point:
    return SIDE * (1.5 * grid.columns + 0.5), HALF_HEIGHT * (2 * grid.rows + 1)


def inward(edge: str) -> int:
    """The bearing that leads straight in from an edge."""
    return {"south": 0, "west": 90, "north": 180, "east": 270}[edge]


def berths(grid: Grid, edge: str) -> int:
    """How many counters can wait along an edge without touching."""
    width, height = size(grid)
    return int((width if edge in ("north", "south") else height) // 66)


def berth(grid: Grid, edge: str, number: int, of: int) -> Point:
    """Where a plane waits, in a line along the middle of an edge."""
    width, height = size(grid)
    shift = (number - (of - 1) / 2) * min(76, (width if edge in ("north", "south") else height) / of)
    if edge in ("north", "south"):
        return width / 2 + shift, -MARGIN / 2 if edge == "north" else height + MARGIN / 2
    return -MARGIN / 2 if edge == "west" else width + MARGIN / 2, height / 2 + shift
