"""Snapping a drawn line to a hex grid: through hexes, as a road, or along hexsides, as a stream."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil, dist, sqrt

from counterfire.space.hexes import Grid, Hex, Point, centre, step

Corner = frozenset[Hex]
"""The three hexes that meet there."""

_STRIDE = 0.2


def hex_at(grid: Grid, point: Point) -> Hex:
    """It may lie just off the map."""
    return _nearest(grid, point)[0]


def hexes_under(grid: Grid, line: Sequence[Point]) -> set[Hex]:
    """All on the map that the line touches. It may be a single point."""
    return {hex_ for point in (*line, *_samples(grid, line)) if (hex_ := hex_at(grid, point)) in grid}


def hexside_at(grid: Grid, point: Point) -> list[tuple[Hex, Hex]]:
    """The nearest one, if it is on the map."""
    one, other = sorted(_nearest(grid, point)[:2])
    return [(one, other)] if one in grid and other in grid else []


def hexes_along(grid: Grid, line: Sequence[Point]) -> list[list[Hex]]:
    """Each stretch of the line that is on the map. A hex that it only clips is left out."""
    aimed_at = {hex_at(grid, point) for point in line}
    stretches: list[list[Hex]] = [[]]
    for hex_ in (hex_at(grid, point) for point in _samples(grid, line)):
        path = stretches[-1]
        if hex_ not in grid:
            stretches += [[]] if path else []
        elif hex_ not in path[-1:]:
            if len(path) > 1 and path[-1] not in aimed_at and hex_ in (path[-2], *grid.neighbours(path[-2])):
                path.pop()
            path += [] if hex_ in path[-1:] else [hex_]
    return [path for path in stretches if len(path) > 1]


def hexsides_along(grid: Grid, line: Sequence[Point]) -> list[tuple[Hex, Hex]]:
    corners: list[Corner] = []
    for point in _samples(grid, line):
        corner = frozenset(_nearest(grid, point))
        for passed in _way_round(corners[-1], corner) if corners else [corner]:
            if corners[-2:-1] == [passed]:
                corners.pop()
            else:
                corners.append(passed)
    sides = (sorted(one & other) for one, other in pairwise(corners))
    return [(side[0], side[1]) for side in sides if len(side) == 2 and side[0] in grid and side[1] in grid]


def _way_round(start: Corner, end: Corner) -> list[Corner]:
    """The corners after the first, up to the last. A line across a hex's middle must go round its rim."""
    if len(start & end) != 1:
        return [] if start == end else [end]
    (hub,) = start & end
    rim = [frozenset((hub, step(hub, side), step(hub, (side + 1) % 6))) for side in range(6)]
    if start not in rim or end not in rim:
        return [end]
    first, ahead = rim.index(start), (rim.index(end) - rim.index(start)) % 6
    turn, count = (1, ahead) if ahead <= 3 else (-1, 6 - ahead)
    return [rim[(first + turn * n) % 6] for n in range(1, count + 1)]


def _samples(grid: Grid, line: Sequence[Point]) -> Iterator[Point]:
    for start, end in pairwise(_near_map(grid, point) for point in line):
        count = max(1, ceil(dist(start, end) / _STRIDE))
        for n in range(count + 1):
            yield start[0] + (end[0] - start[0]) * n / count, start[1] + (end[1] - start[1]) * n / count


def _near_map(grid: Grid, point: Point, margin: float = 30) -> Point:
    right, bottom = 1.5 * grid.columns + margin, sqrt(3) * grid.rows + margin
    return min(max(point[0], -margin), right), min(max(point[1], -margin), bottom)


def _nearest(grid: Grid, point: Point) -> list[Hex]:
    """The three nearest hexes, counting a ring just off the map. The nudge settles a point on a hexside."""
    x, y = point[0] + 1e-4, point[1] + 3e-5
    column = min(max(round((x + 0.5) / 1.5), 1), grid.columns)
    row = min(max(round(y / sqrt(3) + 0.25), 1), grid.rows)
    near = [100 * (column + across) + row + down for across in (-1, 0, 1) for down in (-1, 0, 1)]
    return sorted(near, key=lambda hex_: dist(centre(hex_), (x, y)))[:3]
