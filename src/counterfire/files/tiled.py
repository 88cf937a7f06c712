"""Hex maps from the Tiled editor, in any of its layouts, as flat-topped columns with the even ones lower."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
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


@dataclass(frozen=True, slots=True)
class Tile:
    terrain: str = ""
    kind: str = ""
    """Its class."""


@dataclass(slots=True)
class TiledMap:
    columns: int = 0
    rows: int = 0
    tiles: dict[Cell, list[Tile]] = field(default_factory=dict)
    """By column and row from 1, bottom layer first. Only occupied cells are here."""
    origins: dict[Cell, Cell] = field(default_factory=dict)
    """Each one's x and y in Tiled."""
    lines: dict[str, list[list[Point]]] = field(default_factory=dict)
    """By the object layer's name, in lower case. The unit is a hexside, and hex 0101 touches both axes."""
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
    for layer, offset in _layers(root, "objectgroup"):
        lines = result.lines.setdefault(layer.get("name", "").strip().lower(), [])
        lines += [[layout.point(point) for point in line] for line in _lines(layer, offset)]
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
    layers = [layer for layer, _ in _layers(root, "layer")]
    check_cell_count(layers, root)
    for layer in layers:
        with reading(f"layer {quoted(layer.get('name', ''))}"):
            for cell, gid in cells_of(layer, root):
                stacks.setdefault(cell, []).append(tiles.get(gid, Tile()))
                if len(stacks) > most_hexes**2:
                    raise BadInput(f"a map has at most {most_hexes} hexes each way")
    if not stacks:
        raise BadInput("no tile layer has a tile")
    return stacks


def _layers(root: Element, tag: str) -> Iterator[tuple[Element, Point]]:
    """Bottom first, out of any groups, each with its offset in pixels."""
    pending = [(root, (0.0, 0.0))]
    while pending:
        node, (x, y) = pending.pop()
        offset = x + number(node, "offsetx", 0), y + number(node, "offsety", 0)
        if node.tag == tag:
            yield node, offset
        elif node.tag in ("map", "group"):
            pending += [(child, offset) for child in reversed(node)]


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


def _lines(layer: Element, offset: Point) -> Iterator[list[Point]]:
    for shape in layer.findall("object"):
        for outline in (*shape.findall("polyline"), *shape.findall("polygon")):
            x, y = offset[0] + number(shape, "x", 0), offset[1] + number(shape, "y", 0)
            turn = radians(number(shape, "rotation", 0))
            points = _points(outline.get("points", ""), shape.get("id", ""))
            line = [(x + dx * cos(turn) - dy * sin(turn), y + dx * sin(turn) + dy * cos(turn)) for dx, dy in points]
            yield line + line[:1] if outline.tag == "polygon" else line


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
        # Tiled rounds a tile's size down to even.
        width, height = (int(number(root, name)) & ~1 for name in ("tilewidth", "tileheight"))
        self.across, self.along = (height, width) if self.pointy else (width, height)
        self.pitch = (self.across + number(root, "hexsidelength", 0)) // 2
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
