"""Terrain as a landscape: hexes of a kind merge into woods, lakes, towns and ranges."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from math import dist, sin

from counterfire.gamebase.scene import Point, Shape, toward
from counterfire.games.airstrike.hexmap import HexMap
from counterfire.games.airstrike.view import geometry, relief, wasteland
from counterfire.games.airstrike.view.geometry import centre
from counterfire.games.airstrike.view.outlines import AROUND, Node, loops, node, noise, point, polygon, ring, rounded
from counterfire.space.hexes import Grid, Hex

BLOCK = 12
"""From one street of a town to the next."""
DOTTED = ("swamp", "rubble", "crater")
"""The kinds that have a drawing in each hex."""

_kept = lru_cache(maxsize=2)
"""A stroke in the editor changes one or two kinds of terrain, and the rest need not be drawn again."""


def landscape(map_: HexMap) -> Iterator[Shape]:
    width, height = geometry.size(map_.grid)
    waste = wasteland.is_waste(map_)
    yield Shape("ground as-waste" if waste else "ground", f"M0 0H{width:g}V{height:g}H0Z")
    for rise in _rises(map_.grid):
        yield from (Shape("as-scarp", rise.path), Shape("as-shelf", rise.path)) if waste else (rise,)
    yield from wasteland.scars(map_) if waste else ()
    yield from _fields(_farmed(map_))
    water = _spread(map_, "water")
    for kind in ("sand", "swamp", "rubble"):
        yield Shape(f"ground {kind}", rounded(loops(_spread(map_, kind)), -2))
    yield from _water(water)
    yield from _woods(_spread(map_, "forest"))
    yield from _towns(_nodes(map_, "town"))
    yield from _ranges(_nodes(map_, "mountain"))
    for hex_, kind in map_.terrain.items():
        if kind in DOTTED or (kind == "water" and noise(centre(hex_)) < 0.4):
            yield Shape("", symbol=f"terrain-{kind}", at=centre(hex_))


def _nodes(map_: HexMap, kind: str) -> frozenset[Node]:
    return frozenset(node(hex_) for hex_, found in map_.terrain.items() if found == kind)


def _spread(map_: HexMap, kind: str) -> frozenset[Node]:
    """What reaches the map's edge runs on under the surround."""
    own, on_map = _nodes(map_, kind), set(map(node, map_.grid))
    return own | {near for middle in own for near in ring(middle, AROUND) if near not in on_map}


@_kept
def _rises(grid: Grid) -> list[Shape]:
    """Gentle rises in the plain. They are only scenery."""
    swell = {node(hex_): _swell(*centre(hex_)) for hex_ in grid}
    levels = ([at for at, height in swell.items() if height > level] for level in (-0.5, 0.3, 1))
    return [Shape("as-rise", rounded(loops(above), 12)) for above in levels]


def _swell(x: float, y: float) -> float:
    return sin(x / 130 + 2 * sin(y / 210)) + sin(y / 110 + 2 * sin(x / 240))


def _farmed(map_: HexMap) -> frozenset[Hex]:
    """Farmland lies along the roads."""
    beside = (near for hex_ in map_.road_hexes for near in map_.neighbours[hex_])
    return frozenset(near for near in beside if map_.terrain[near] == "clear")


@_kept
def _fields(farmed: frozenset[Hex]) -> list[Shape]:
    plots: tuple[list[str], list[str]] = ([], [])
    for middle in map(centre, sorted(farmed)):
        bearing = 20 + 25 * noise(middle)
        for strip in (-1, 0, 1) if noise(middle, 3) < 0.7 else ():
            at = toward(middle, bearing + 90, 17 * strip)
            ends = [toward(at, bearing, reach * (16 + 14 * noise(at, reach))) for reach in (1, -1)]
            corners = (toward(ends[end], bearing + turn, 8) for end, turn in ((0, -90), (0, 90), (1, 90), (1, -90)))
            plots[noise(at) < 0.35].append(polygon(corners))
    return [Shape("as-field", "".join(plots[0])), Shape("as-field fallow", "".join(plots[1]))]


@_kept
def _ranges(peaks: frozenset[Node]) -> list[Shape]:
    feet = loops(peaks)
    foothills = Shape("as-foothills", rounded(feet, -9) + rounded(feet, -20))
    return [foothills, Shape("ground mountain", rounded(feet, -2)), *relief.mountains(peaks)]


@_kept
def _water(water: frozenset[Node]) -> list[Shape]:
    coast = loops(water)
    offshore = loops(middle for middle in water if water.issuperset(ring(middle, AROUND)))
    depths = [Shape("as-depths", path) for path in (rounded(coast, 10), rounded(coast, 24), rounded(offshore, -12))]
    return [Shape("as-shallows", rounded(coast, -3)), Shape("ground water", rounded(coast, -3)), *depths]


@_kept
def _woods(woods: frozenset[Node]) -> list[Shape]:
    edge = loops(woods)
    canopy = rounded(edge, 3)
    return [Shape("as-shade", rounded(edge)), Shape("as-fringe", canopy), Shape("ground forest", canopy)]


@_kept
def _towns(towns: frozenset[Node]) -> list[Shape]:
    """Blocks stand on one grid of streets, so that a town's hexes join up."""
    low, tall, lights = "", "", ""
    for x, y in sorted({block for middle in towns for block in _blocks(middle, towns)}):
        wide, deep = (7 + round(2.4 * noise((x, y), salt)) for salt in (1, 2))
        roof = f"M{x - 4:g} {y - 4:g}h{wide}v{deep}h-{wide}z"
        low, tall = (low + roof, tall) if noise((x, y)) < 0.6 else (low, tall + roof)
        lights += f"M{x + 6:g} {y + 6:g}h.1" * (noise((x, y), 3) < 0.55) + f"M{x:g} {y:g}h.1" * (noise((x, y), 4) < 0.3)
    layers = (("as-shade low", low + tall), ("as-roofs", low), ("as-roofs tall", tall), ("as-lights", lights))
    return [Shape("ground town", rounded(loops(towns))), *(Shape(style, path) for style, path in layers)]


def _blocks(middle: Node, towns: frozenset[Node]) -> Iterator[Point]:
    x, y = point(middle)
    outside = [point(near) for near in ring(middle, AROUND) if near not in towns]
    for across, down in product(range(-3, 4), repeat=2):
        at = BLOCK * (round(x / BLOCK) + across), BLOCK * (round(y / BLOCK) + down)
        if dist(at, (x, y)) < 40 and all(dist(at, near) > dist(at, (x, y)) + 9 for near in outside):
            yield at
