"""The map as shapes."""

from collections.abc import Container, Iterator
from functools import lru_cache
from itertools import pairwise

from counterfire.gamebase.scene import Board, Card, Cell, Fact, Point, Shape, line_through, toward
from counterfire.games.airstrike.hexmap import HexMap
from counterfire.games.airstrike.state import Battle
from counterfire.games.airstrike.view import geometry, outlines, scenery
from counterfire.games.airstrike.view.geometry import MARGIN, centre, hexside, midway
from counterfire.games.airstrike.view.reference import MODES, going, modes_in_play, terrain_cover
from counterfire.space.hexes import Hex, direction, label, step

FAR = 4000
"""The surround runs so far past the map, which is out of sight at any zoom."""


def board(battle: Battle) -> Board:
    map_ = battle.setting.map
    lanes = [shape for side in battle.setting.scenario.sides for shape in lane(map_, side.edge)]
    shapes, modes = [*drawn(map_), *lanes], modes_in_play(battle.setting)
    return Board(bounds(map_), shapes, [_cell(map_, hex_, modes) for hex_ in map_.grid], f"M0 0{geometry.OUTLINE}")


def bounds(map_: HexMap) -> tuple[float, float, float, float]:
    width, height = geometry.size(map_.grid)
    return -MARGIN, -MARGIN, width + 2 * MARGIN, height + 2 * MARGIN


@lru_cache(maxsize=16)
def drawn(map_: HexMap) -> list[Shape]:
    shapes = [
        *scenery.landscape(map_),
        *_hexsides(map_),
        *_ridges(map_),
        *_roads(map_),
        _grid(map_),
        *_surround(map_),
        *_labels(map_),
    ]
    return [shape for shape in shapes if shape.path or shape.symbol or shape.text]


def _grid(map_: HexMap) -> Shape:
    """Each hex draws its upper three sides, so that no line is drawn twice."""
    upper = f"m-40 0l20 -{geometry.HALF_HEIGHT}h40l20 {geometry.HALF_HEIGHT}"
    edge = outlines.zone(frozenset(map_.grid))
    return Shape("grid", "".join("M{:g} {:g}".format(*centre(hex_)) + upper for hex_ in map_.grid) + edge)


def _surround(map_: HexMap) -> list[Shape]:
    width, height = geometry.size(map_.grid)
    edge = outlines.zone(frozenset(map_.grid))
    beyond = f"M-{FAR} -{FAR}H{width + FAR:g}V{height + FAR:g}H-{FAR}Z{edge}"
    return [Shape("as-beyond", beyond), Shape("as-edge halo", edge), Shape("as-edge", edge)]


def lane(map_: HexMap, edge: str) -> Iterator[Shape]:
    """The strip along a side's edge where its units wait to enter."""
    width, height = geometry.size(map_.grid)
    bearing, half = geometry.inward(edge), (width if edge in ("north", "south") else height) / 2
    middle = geometry.berth(map_.grid, edge, 0, 1)
    corners = ((-half, -28), (half, -28), (half, 28), (-half, 28))
    along = (toward(toward(middle, bearing + 90, x), bearing, y) for x, y in corners)
    yield Shape("as-lane", line_through(along, close=True))
    for shift in range(30 - int(half), int(half), 120):
        yield Shape("as-way-in", symbol="as-chevron", at=toward(middle, bearing + 90, shift), angle=bearing)


def _hexsides(map_: HexMap) -> list[Shape]:
    layers = (
        ("stream-bank", map_.streams),
        ("stream", map_.streams),
        ("as-beach", map_.beaches),
        ("as-ramp", map_.ramps),
    )
    return [
        Shape(style, "".join(hexside(start, end) for start, end in sorted(sides) if start < end))
        for style, sides in layers
        if sides
    ]


def _ridges(map_: HexMap) -> list[Shape]:
    """A broken crest along the hexside, with a slope on each hand. The one that faces the upper left is lit."""
    slopes, crests = ["", ""], ""
    for start, end in (side for side in sorted(map_.ridges) if side[0] < side[1]):
        middle, across = midway(centre(start), centre(end)), 60 * direction(start, end)
        spine = [toward(middle, across + 90, along) for along in (-20, -10, 0, 10, 20)]
        crest = [outlines.shaken(at, 2.5) for at in spine]
        crests += outlines.polygon(crest).removesuffix("Z")
        for hand in (across, across + 180):
            foot = [toward(at, hand, 4 + 7 * outlines.noise(at, hand)) for at in reversed(spine)]
            slopes[hand % 360 in (0, 240, 300)] += outlines.polygon([*crest, *foot])
    return [Shape("ridge", slopes[0]), Shape("ridge sunny", slopes[1]), Shape("as-crest", crests)]


def _roads(map_: HexMap) -> list[Shape]:
    crossings = [(start, end) for start, end in sorted(map_.roads & map_.streams) if start < end]
    spans = "".join(span(start, end) for start, end in crossings)
    decks = [(start, end) for start, end in sorted(map_.roads) if map_.river_bridge(start)]
    spans += "".join(line_through((centre(start), midway(centre(start), centre(end)))) for start, end in decks)
    path = "".join(_curve(map_, line) for line in map_.road_lines if len(line) > 1)
    return [Shape("bridge", spans), Shape("road-edge", path), Shape("road", path), Shape("as-road-line", path)]


def span(start: Hex, end: Hex) -> str:
    middle = midway(centre(start), centre(end))
    (x1, y1), (x2, y2) = midway(centre(start), middle), midway(middle, centre(end))
    return f"M{x1:g} {y1:g}L{x2:g} {y2:g}"


def _curve(map_: HexMap, line: list[Hex]) -> str:
    """Through the middle of each hexside, bending toward each centre."""
    points = [*_run_off(map_, line[1], line[0]), *map(centre, line), *_run_off(map_, line[-2], line[-1])]
    bends = "".join("Q{:g} {:g} {:g} {:g}".format(*here, *midway(here, then)) for here, then in pairwise(points))
    return "M{:g} {:g}".format(*points[0]) + bends + "L{:g} {:g}".format(*points[-1])


def _run_off(map_: HexMap, before: Hex, end: Hex) -> list[Point]:
    """A road that ends heading off the map is drawn to the edge."""
    beyond = step(end, direction(before, end))
    return [] if beyond in map_.grid else [toward(centre(end), 60 * direction(before, end), 30)]


def _labels(map_: HexMap) -> list[Shape]:
    numbers = [Shape("hex-number fine", text=label(hex_), at=toward(centre(hex_), 0, 26)) for hex_ in map_.grid]
    return numbers + [Shape("place", text=name, at=toward(centre(at), 180, 22)) for name, at in map_.places]


def changed_cells(map_: HexMap, modes: Container[str] = MODES) -> list[Cell]:
    """The hexes that the battle has scarred. A hexside's scar is named with a slash, and changes no hex."""
    places = dict.fromkeys(scar.partition(" ")[2] for scar in map_.scars)
    return [_cell(map_, int(place), modes) for place in places if "/" not in place]


def _cell(map_: HexMap, hex_: Hex, modes: Container[str]) -> Cell:
    kind = map_.kind(hex_)
    road = " with a road" if hex_ in map_.road_hexes else ""
    damaged = ", damaged" if hex_ in map_.damaged and map_.terrain[hex_] == map_.intact.terrain[hex_] else ""
    moving = going(kind, modes)
    facts = (terrain_cover(kind), *[Fact("Movement", moving, kind.source)] * bool(moving))
    return Cell(label(hex_), centre(hex_), Card(f"{kind.name}{road}{damaged} (hex {label(hex_)})", facts, kind.rule))
