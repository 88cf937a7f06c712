"""Mountains as shaded slopes with contour lines. Neighbouring peaks are joined by ridges."""

from collections.abc import Iterator
from itertools import pairwise
from math import hypot

from counterfire.gamebase.scene import Shape
from counterfire.games.airstrike.view.outlines import AROUND, CORNERS, Node, noise, point, polygon, ring, shaken

Spot = tuple[float, float, float]
"""A point and its height."""
Facet = tuple[Spot, Spot, Spot]

SHADES = 7
CONTOURS = (6, 14, 22, 30, 38)
MOST_IN_DETAIL = 200
"""A map with more mountain hexes than this is drawn with fewer facets."""


def mountains(peaks: frozenset[Node]) -> list[Shape]:
    facets = [facet for peak in sorted(peaks) for facet in _facets(peak, peaks)]
    if len(peaks) <= MOST_IN_DETAIL:
        facets = [part for facet in facets for part in _quartered(facet)]
    slopes: list[list[str]] = [[] for _ in range(SHADES)]
    for facet in facets:
        slopes[_shade(facet)].append(polygon(spot[:2] for spot in facet))
    contours = "".join(line for facet in facets for line in _contours(facet))
    shaded = [Shape(f"as-slope light-{shade}", "".join(paths)) for shade, paths in enumerate(slopes)]
    return [*shaded, Shape("as-contours", contours)]


def _facets(peak: Node, peaks: frozenset[Node]) -> Iterator[Facet]:
    (x, y), beside = point(peak), ring(peak, AROUND)
    top = (*shaken((x, y), 7), 32 + 14 * noise((x, y)))
    rim: list[Spot] = []
    for side, corner in enumerate(map(point, ring(peak, CORNERS))):
        joined = (beside[side - 1] in peaks) + (beside[side] in peaks)
        u, v = corner if joined else (0.85 * corner[0] + 0.15 * x, 0.85 * corner[1] + 0.15 * y)
        rim.append((*shaken((u, v), 3), (0, 2, 20)[joined]))
        saddle = point((peak[0] + beside[side][0], peak[1] + beside[side][1]))
        rim.append((*shaken((saddle[0] / 2, saddle[1] / 2), 3), 26 if beside[side] in peaks else 0))
    return ((top, one, other) for one, other in pairwise([*rim, rim[0]]))


def _quartered(facet: Facet) -> list[Facet]:
    a, b, c = facet
    ab, bc, ca = _between(a, b), _between(b, c), _between(c, a)
    return [(a, ab, ca), (ab, b, bc), (ca, bc, c), (ab, bc, ca)]


def _between(one: Spot, other: Spot) -> Spot:
    at, height = ((one[0] + other[0]) / 2, (one[1] + other[1]) / 2), (one[2] + other[2]) / 2
    return (*shaken(at, 2), height * (0.72 + 0.36 * noise(at)))


def _shade(facet: Facet) -> int:
    """Light falls from the upper left."""
    (ax, ay, az), (bx, by, bz) = ([to - at for at, to in zip(facet[0], spot, strict=True)] for spot in facet[1:])
    x, y, z = ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx
    lit = (0.55 * z - 0.62 * x - 0.56 * y) / (hypot(x, y, z) or 1)
    return max(0, min(SHADES - 1, int((lit + 0.35) / 1.35 * SHADES)))


def _contours(facet: Facet) -> Iterator[str]:
    for level in CONTOURS:
        ends = []
        for (x, y, z), (u, v, w) in pairwise([*facet, facet[0]]):
            if (z < level) != (w < level):
                share = (level - z) / (w - z)
                ends.append(f"{x + share * (u - x):.0f} {y + share * (v - y):.0f}")
        if ends:
            yield "M" + " ".join(ends)
