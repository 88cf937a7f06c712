"""Sizes and places as a player measures them with a tape: in inches, from the table's nearest edges."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from counterfire.gamebase.open_table.patches import Patch
from counterfire.space import plane
from counterfire.space.plane import INCH, Box, Point


def tape(length: float) -> str:
    """To the nearest half inch."""
    whole, half = divmod(round(2 * length / INCH), 2)
    return f'{"" if half and not whole else whole}{"½" * half}"'


def briefly(at: Point, table: Box) -> str:
    """As in `W 9" S 12"`, which is never split between lines."""
    return "\xa0".join(f"{edge[0].upper()}\xa0{tape(gap)}" for gap, edge in _gaps((*at, *at), table))


def placing(area: Box, table: Box) -> str:
    """As in `On the north edge, 8" from the west edge`. Edges that it runs between are not named."""
    gaps = [own for axis, own in enumerate(_gaps(area, table)) if area[axis + 2] - area[axis] < table[axis + 2]]
    if [gap for gap, _ in gaps] == [0, 0]:
        return f"In the {gaps[1][1]}-{gaps[0][1]} corner"
    parts = [f"{tape(gap)} from the {edge} edge" if gap else f"on the {edge} edge" for gap, edge in sorted(gaps)]
    return (", ".join(parts) or "the whole table").capitalize()


def _gaps(area: Box, table: Box) -> list[tuple[int, str]]:
    """To the nearer of the west and east edges, and to the nearer of the north and south."""
    west, north, east, south = (max(0, gap) for gap in (*area[:2], table[2] - area[2], table[3] - area[3]))
    return [
        (west, "west") if west <= east else (east, "east"),
        (north, "north") if north <= south else (south, "south"),
    ]


def course(patch: Patch, table: Box) -> list[Point]:
    """The middle line of a road or the like, from where it comes on to the table to where it leaves."""
    area, points = plane.Region(plane.corners(table)), []
    for start, end in pairwise(patch.lane(0.5)):
        points += [plane.between(start, end, share) for span in area.spans(start, end) for share in span]
    return [at for at, _ in groupby(points)]


def breadth(patch: Patch) -> float:
    return plane.distance(patch.lane(0)[0], patch.lane(1)[0])


def size(outline: Sequence[Point], table: Box) -> str:
    """West to east, then north to south. A rectangle that is turned gives its own sides, and where the longer runs."""
    west, north, east, south = plane.box_within(outline, table)
    if len(outline) == 4 and plane.box_holds(table, plane.box_round(outline)):
        sides = sorted(pairwise(outline[:3]), key=lambda side: -plane.distance(*side))
        diagonals = [plane.distance(outline[corner], outline[corner + 2]) for corner in (0, 1)]
        if (bearing := plane.bearing(*sides[0]) % 180) % 90 and abs(diagonals[0] - diagonals[1]) < 5:
            return f"{' × '.join(tape(plane.distance(*side)) for side in sides)}, lying at {bearing}°"
    return f"{tape(east - west)} × {tape(south - north)}"
