"""Hex maps from the Tiled editor, in any of its layouts, as flat-topped columns with the even ones lower."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from math import cos, isfinite, radians, sin, sqrt
from xml.etree.ElementTree import Element, ParseError

from defusedxml import ElementTree

from counterfire.engine import BadInput
from counterfire.engine.errors import quoted
from counterfire.files import disk
from counterfire.files.schema import reading
from counterfire.files.tiled_layers import Cell, cells_of, check_cell_count, number

MAX_BYTES = 8 * disk.MEGABYTE
MOST_POINTS = 20_000
MOST_TAGS = 400_000
MOST_TILESETS = 50
Point = tuple[float, float]
Line = list[Point]
_ODD_SIZES_SINCE = (1, 10, 1)
"""Earlier versions of Tiled rounded a tile's size down to even, and lines were drawn on that grid."""


@dataclass(frozen=True, slots=True)
class Tile:
    terrain: str = ""
    kind: str = ""
    """Its class."""
    hidden: bool = False
    """Its layer is, or a group that holds its layer."""


@dataclass(slots=True)
class TiledMap:
    columns: int = 0
    rows: int = 0
    tiles: dict[Cell, list[Tile]] = field(default_factory=dict)
    """By column and row from 1, bottom layer first. Only occupied cells are here."""
    origins: dict[Cell, Cell] = field(default_factory=dict)
    """Each one's x and y in Tiled."""
    lines: dict[str, list[Line]] = field(default_factory=dict)
    """By the object layer's name, in lower case. The unit is a hexside, and hex 0101 touches both axes."""
    hidden_lines: dict[str, list[Line]] = field(default_factory=dict)
    """The same for hidden layers. A line that is itself hidden is in neither, but its layer's name is here."""
    notes: list[str] = field(default_factory=list)


def read_tiled(data: bytes, beside: Callable[[str], bytes | None], most_hexes: int) -> TiledMap:
    """`beside` gives a file that the map names, or None if it is missing."""
    root = _xml(data, "map")
    if (orientation := root.get("orientation")) != "hexagonal":
        raise BadInput(f"this map is {quoted(orientation)}, not hexagonal; in Tiled, see Map > Map Properties")
    result = TiledMap()
    stacks = _stacks(root, _tilesets(root, beside, result.notes), most_hexes)
    layout = _Layout(root, list(stacks))
    result.columns, result.rows = layout.size
    _check_size(*layout.size, most_hexes)
    result.tiles = {layout.hex(cell): stack for cell, stack in stacks.items()}
    result.origins = {layout.hex(cell): cell for cell in stacks}
    if sum(shape.get("points", "").count(",") for shape in root.iter()) > MOST_POINTS:
        raise BadInput(f"its lines have more than the limit of {MOST_POINTS:,} points")
    for layer, offset, hidden in _layers(root, "objectgroup"):
        name = layer.get("name", "").strip().lower()
        for shape, line in _lines(layer, offset):
            lines = (result.hidden_lines if hidden or _hidden(shape) else result.lines).setdefault(name, [])
            lines += [] if _hidden(shape) else [[layout.point(point) for point in line]]
    result.notes += layout.notes
    return result


def _xml(data: bytes, tag: str) -> Element:
    disk.check_size(len(data), MAX_BYTES)
    if data.count(b"<") > MOST_TAGS:
        raise BadInput(f"has more than the limit of {MOST_TAGS:,} XML tags")
    try:
        root: Element = ElementTree.fromstring(data)
    except (ParseError, ValueError, LookupError) as error:
        raise BadInput(f"is not a Tiled {tag} in XML, or is damaged ({error}); in Tiled, save it as .tmx") from None
    if root.tag != tag:
        raise BadInput(f"is not a Tiled {tag}")
    return root


def _check_size(columns: int, rows: int, most: int) -> None:
    if not (2 <= columns <= most and 2 <= rows <= most):
        raise BadInput(f"a map has from 2 to {most} hexes each way, and this one would have {columns} × {rows}")


def _stacks(root: Element, tiles: dict[int, Tile], most_hexes: int) -> dict[Cell, list[Tile]]:
    if root.get("infinite") != "1":
        _check_size(int(number(root, "width")), int(number(root, "height")), most_hexes)
    stacks: dict[Cell, list[Tile]] = {}
    layers = {layer: hidden for layer, _, hidden in _layers(root, "layer")}
    check_cell_count(list(layers), root)
    for layer, hidden in layers.items():
        with reading(f"layer {quoted(layer.get('name', ''))}"):
            for cell, gid in cells_of(layer, root):
                tile = tiles.get(gid, Tile())
                stacks.setdefault(cell, []).append(replace(tile, hidden=True) if hidden else tile)
                if len(stacks) > most_hexes**2:
                    raise BadInput(f"a map has at most {most_hexes} hexes each way")
    if not stacks:
        raise BadInput("no tile layer has a tile")
    return stacks


def _layers(root: Element, tag: str) -> Iterator[tuple[Element, Point, bool]]:
    """Bottom first, out of any groups, each with its offset in pixels and whether it is hidden."""
    pending = [(root, (0.0, 0.0), False)]
    while pending:
        node, (x, y), hidden = pending.pop()
        hidden = hidden or _hidden(node)
        offset = x + number(node, "offsetx", 0), y + number(node, "offsety", 0)
        if node.tag == tag:
            yield node, offset, hidden
        elif node.tag in ("map", "group"):
            pending += [(child, offset, hidden) for child in reversed(node)]


def _hidden(node: Element) -> bool:
    return "0" in (node.get("visible"), node.get("opacity"))


def _tilesets(root: Element, beside: Callable[[str], bytes | None], notes: list[str]) -> dict[int, Tile]:
    tiles: dict[int, Tile] = {}
    if len(tilesets := root.findall("tileset")) > MOST_TILESETS:
        raise BadInput(f"has more than the limit of {MOST_TILESETS} tilesets")
    size = 0
    for tileset in tilesets:
        first, source = int(number(tileset, "firstgid")), tileset.get("source")
        data = beside(source) if source else None
        with reading("the sum of its tilesets"):
            disk.check_size(size := size + len(data or b""), MAX_BYTES)
        if source and data is None:
            notes.append(f"The tileset {quoted(source)} was not found, so its tiles name no terrain.")
            continue
        with reading(quoted(source or tileset.get("name", ""))):
            as_json = data and source and source.lower().endswith((".tsj", ".json"))
            listed = _json_tiles(data or b"") if as_json else _xml_tiles(_xml(data, "tileset") if data else tileset)
            tiles |= {first + id_: tile for id_, tile in listed}
    return tiles


def _xml_tiles(tileset: Element) -> Iterator[tuple[int, Tile]]:
    for tile in tileset.findall("tile"):
        named = {item.get("name", "").lower(): item.get("value", "") for item in tile.findall("properties/property")}
        yield int(number(tile, "id")), Tile(named.get("terrain", ""), tile.get("class") or tile.get("type", ""))


def _json_tiles(data: bytes) -> Iterator[tuple[int, Tile]]:
    try:
        for tile in json.loads(data).get("tiles", []):
            named = {item["name"].lower(): str(item["value"]) for item in tile.get("properties", [])}
            yield int(tile["id"]), Tile(named.get("terrain", ""), str(tile.get("class") or tile.get("type", "")))
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
        raise BadInput("is not a Tiled tileset, or is damaged") from None


def _lines(layer: Element, offset: Point) -> Iterator[tuple[Element, Line]]:
    for shape in layer.findall("object"):
        for outline in (*shape.findall("polyline"), *shape.findall("polygon")):
            x, y = offset[0] + number(shape, "x", 0), offset[1] + number(shape, "y", 0)
            turn = radians(number(shape, "rotation", 0))
            points = _points(outline.get("points", ""), shape.get("id", ""))
            line = [(x + dx * cos(turn) - dy * sin(turn), y + dx * sin(turn) + dy * cos(turn)) for dx, dy in points]
            yield shape, (line + line[:1] if outline.tag == "polygon" else line)


def _points(text: str, name: str) -> list[Point]:
    try:
        points = [(float(x), float(y)) for x, y in (pair.split(",") for pair in text.split())]
        if all(isfinite(x + y) for x, y in points):
            return points
    except ValueError:
        pass
    raise BadInput(f"object {quoted(name)} has damaged points")


class _Layout:
    """From Tiled's cells and pixels to ours. A map of pointy-topped hexes is turned a quarter clockwise."""

    def __init__(self, root: Element, occupied: list[Cell]) -> None:
        self.pointy = root.get("staggeraxis", "y") == "y"
        width, height = (int(number(root, name)) for name in ("tilewidth", "tileheight"))
        across, along = (height, width) if self.pointy else (width, height)
        version = tuple(map(int, re.findall(r"[0-9]{1,4}", root.get("tiledversion", ""))))
        if version and version < _ODD_SIZES_SINCE:
            across -= across % 2
        # Tiled lays hexes out in whole pixels: a side, the slope at each end of it, and half a hex for the stagger.
        side = number(root, "hexsidelength", 0)
        slope = (across - side) // 2
        self.across, self.along, self.pitch = side + 2 * slope, along - along % 2, side + slope
        if min(self.along, self.pitch) <= 0:
            raise BadInput("its tiles have no size")
        if root.get("infinite") != "1":
            occupied = [(0, 0), (int(number(root, "width")) - 1, int(number(root, "height")) - 1), *occupied]
        columns, rows = zip(*map(self._turned, occupied), strict=True)
        padded = min(columns) % 2 == (root.get("staggerindex", "odd") == "odd")
        self.shift = 1 + padded - min(columns), 1 - min(rows)
        self.size = max(columns) + self.shift[0], max(rows) + self.shift[1]
        self.notes = ["Its hexes are pointy-topped, so the map is turned a quarter clockwise."] if self.pointy else []
        self.notes += ["A column is added on the west, since column 1 must sit higher than column 2."] if padded else []

    def hex(self, cell: Cell) -> Cell:
        column, row = self._turned(cell)
        return column + self.shift[0], row + self.shift[1]

    def point(self, pixel: Point) -> Point:
        across, along = pixel[::-1] if self.pointy else pixel
        column = (across - self.across / 2) / self.pitch * (-1 if self.pointy else 1) + self.shift[0]
        return 1.5 * column - 0.5, sqrt(3) * (along / self.along + self.shift[1] - 1)

    def _turned(self, cell: Cell) -> Cell:
        return (-cell[1], cell[0]) if self.pointy else cell
