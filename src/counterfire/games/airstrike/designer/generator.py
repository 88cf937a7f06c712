"""Maps that are made at random, to start from."""

from collections.abc import Callable, Mapping
from heapq import heappop, heappush
from math import cos, dist, pi, sin
from random import Random

from counterfire.engine import Json
from counterfire.games.airstrike import snapping
from counterfire.games.airstrike.designer.sketch import Sketch, terrain_text
from counterfire.games.airstrike.values import Terrain
from counterfire.space.hexes import Grid, Hex, centre, distance

BLANK = "blank"
LANDS = {BLANK: "Blank", "farmland": "Farmland", "islands": "Islands", "highlands": "Highlands"}
_ROAD_COSTS = {"clear": 1, "town": 1, "sand": 1, "forest": 2, "swamp": 4, "water": 9}


def generated(land: str, grid: Grid, seed: int, kinds: Mapping[str, Terrain]) -> Json:
    """A map file's data."""
    data: Json = {"name": "New map", "terrain": terrain_text(grid, dict.fromkeys(grid, "clear"), kinds)}
    if land == BLANK:
        return data
    sketch, random = Sketch(data, kinds), Random(seed)
    height, damp = _swells(random, 5.5), _swells(random, 3)
    if land == "islands":
        _islands(sketch, height)
    else:
        _range(sketch, _highest(sketch, height, 0.2 if land == "highlands" else 0.03))
        sketch.paint(_highest(sketch, lambda hex_: -height(hex_), 0.04), "water")
        sketch.paint(_highest(sketch, lambda hex_: -height(hex_), 0.03), "swamp")
        _stream(sketch, random)
    sketch.paint(_highest(sketch, damp, 0.2), "forest")
    _towns(sketch, random, bridged=land != "islands")
    return data | {"name": LANDS[land]}


def _swells(random: Random, size: float) -> Callable[[Hex], float]:
    """A smooth, uneven height for each hex: a few waves that cross."""
    waves = [(random.uniform(0, pi), random.uniform(0.3, 0.9) * size, random.uniform(0, 2 * pi)) for _ in range(6)]

    def height(hex_: Hex) -> float:
        x, y = centre(hex_)
        return sum(length * sin((x * cos(way) + y * sin(way)) / length + shift) for way, length, shift in waves) / size

    return height


def _highest(sketch: Sketch, height: Callable[[Hex], float], share: float) -> list[Hex]:
    """That share of the hexes that are still clear."""
    clear = sorted((hex_ for hex_, kind in sketch.terrain.items() if kind == "clear"), key=height, reverse=True)
    return clear[: round(share * len(clear))]


def _islands(sketch: Sketch, height: Callable[[Hex], float]) -> None:
    grid = sketch.grid

    def depth(hex_: Hex) -> float:
        from_edge = min(grid.steps_to(edge, hex_) for edge in ("north", "east", "south", "west"))
        return 2 * max(0, 2 - from_edge) - height(hex_)

    sketch.paint(_highest(sketch, depth, 0.66), "water")
    _range(sketch, _highest(sketch, height, 0.08))
    land = (hex_ for hex_, kind in sketch.terrain.items() if kind == "clear")
    shore = [hex_ for hex_ in land if [sketch.terrain[near] for near in grid.neighbours(hex_)].count("water") > 1]
    sketch.paint(shore, "sand")


def _range(sketch: Sketch, peaks: list[Hex]) -> None:
    sketch.paint(peaks, "mountain")
    # AS-2.12: a mountain has three hexes or more.
    sketch.paint([hex_ for hex_ in peaks if len(sketch.region_of(hex_)) < 3], "forest")


def _stream(sketch: Sketch, random: Random) -> None:
    width, depth = centre(100 * sketch.grid.columns + sketch.grid.rows)
    course = [(width * n / 6, depth * random.uniform(0.35, 0.65)) for n in range(7)]
    sides = snapping.hexsides_along(sketch.grid, course)
    dry = (side for side in sides if not {"water", "mountain"} & {*map(sketch.terrain.get, side)})
    sketch.add_hexsides("streams", dry)


def _towns(sketch: Sketch, random: Random, bridged: bool) -> None:
    sites = [hex_ for hex_, kind in sketch.terrain.items() if kind == "clear"]
    towns: list[Hex] = []
    for site in random.sample(sites, len(sites)):
        if len(towns) <= len(sites) // 45 and all(distance(site, town) > 4 for town in towns):
            towns.append(site)
    for town in towns:
        suburbs = [near for near in sketch.grid.neighbours(town) if sketch.terrain[near] == "clear"]
        sketch.paint([town, *random.sample(suburbs, min(len(suburbs), random.randint(0, 2)))], "town")
    for number, town in enumerate(towns[1:], 1):
        road = _way(sketch, town, min(towns[:number], key=lambda other: dist(centre(town), centre(other))))
        if road and (bridged or "water" not in map(sketch.terrain.get, road)):
            sketch.add_road(road)


def _way(sketch: Sketch, start: Hex, end: Hex) -> list[Hex]:
    """The cheapest course for a road, if there is one."""
    pending, reached = [(0, [start])], {start}
    while pending:
        cost, way = heappop(pending)
        if way[-1] == end:
            return way
        for near in sketch.grid.neighbours(way[-1]):
            if near not in reached and (step := _ROAD_COSTS.get(sketch.terrain[near])):
                reached.add(near)
                heappush(pending, (cost + step, [*way, near]))
    return []
