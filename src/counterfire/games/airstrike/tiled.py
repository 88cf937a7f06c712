"""A Tiled map as one of our map files."""

import re
import textwrap
from collections.abc import Callable, Iterable

import tomlkit

from counterfire.engine import BadInput
from counterfire.engine.errors import nearest, quoted, unknown
from counterfire.files import disk
from counterfire.files.schema import Problems, validate
from counterfire.files.tiled import Line, Tile, TiledMap, read_tiled
from counterfire.gamebase.title import ImportedMap
from counterfire.games.airstrike import snapping
from counterfire.games.airstrike.designer.sketch import map_heading, terrain_text
from counterfire.games.airstrike.hexmap import HexMap
from counterfire.games.airstrike.scenario import MapFile
from counterfire.games.airstrike.values import standard_values
from counterfire.space.hexes import MAX_SIDE, Grid, Hex, label

LINE_LAYERS = ("roads", "streams", "ridges")


def import_map(name: str, data: bytes, beside: Callable[[str], bytes | None], default_terrain: str) -> ImportedMap:
    if default_terrain not in standard_values().terrain:
        raise BadInput(unknown("default terrain", default_terrain, standard_values().terrain))
    tiled = read_tiled(data, beside, MAX_SIDE)
    grid, terrain = Grid(tiled.columns, tiled.rows), _terrain(tiled)
    text = _written(name, grid, {hex_: terrain.get(hex_, default_terrain) for hex_ in grid}, tiled)
    _check(text, tiled)
    notes = [*tiled.notes, *_ignored(tiled), *_about_hidden(tiled)]
    if unnamed := grid.columns * grid.rows - len(terrain):
        notes.append(f"{unnamed} of {grid.columns} × {grid.rows} hexes name no terrain, and are {default_terrain}.")
    return ImportedMap(text, len(tiled.tiles), notes)


def _terrain(tiled: TiledMap) -> dict[Hex, str]:
    """In each hex, the top tile that counts gives the terrain."""
    kinds, found, faults = standard_values().terrain, {}, dict[str, tuple[int, int]]()
    for (column, row), stack in tiled.tiles.items():
        for name in map(_named, _counted(stack)):
            if name in kinds:
                found[100 * column + row] = name
            else:
                faults.setdefault(name, tiled.origins[column, row])
    problems = Problems()
    for name, (x, y) in faults.items():
        problems.add(f"the tile at {x}, {y}", unknown("terrain", name, kinds))
    problems.refuse()
    return found


def _counted(stack: list[Tile]) -> list[Tile]:
    """The visible tiles that name a terrain or, if there are none, the hidden ones that do."""
    named = [tile for tile in stack if _named(tile)]
    return [tile for tile in named if not tile.hidden] or named


def _named(tile: Tile) -> str:
    """A class may be there for some other purpose, so it counts only if it is a terrain or nearly one."""
    kind = tile.kind.strip().lower()
    return tile.terrain.strip().lower() or (kind if nearest(kind, standard_values().terrain, 0.8) else "")


def _ignored(tiled: TiledMap) -> list[str]:
    classes = {tile.kind for stack in tiled.tiles.values() for tile in stack if tile.kind and not _named(tile)}
    layers = [name for name, lines in tiled.lines.items() if lines and f"{name.removesuffix('s')}s" not in LINE_LAYERS]
    return [f"The class {quoted(kind)} is not a terrain." for kind in sorted(classes)] + [
        f"The lines of layer {quoted(name)} are left out: it is not named roads, streams or ridges." for name in layers
    ]


def _about_hidden(tiled: TiledMap) -> list[str]:
    hexes = sum(any(tile.hidden for tile in _counted(stack)) for stack in tiled.tiles.values())
    notes = [f"Hidden layers give the terrain of {hexes} hexes, where no visible tile names one."] if hexes else []
    for layer in LINE_LAYERS:
        if _lines_of(tiled.hidden_lines, layer) and not _lines_of(tiled.lines, layer):
            notes.append(f"The {layer} come from a hidden layer, as no visible one has any.")
        elif {layer, layer[:-1]} & tiled.hidden_lines.keys():
            notes.append(f"Hidden {layer} are left out.")
    return notes


def _lines_of(layers: dict[str, list[Line]], name: str) -> list[Line]:
    """A layer may be named in the singular."""
    return [*layers.get(name, []), *layers.get(name[:-1], [])]


def _written(name: str, grid: Grid, terrain: dict[Hex, str], tiled: TiledMap) -> str:
    kinds = standard_values().terrain
    drawn = {layer: _lines_of(tiled.lines, layer) or _lines_of(tiled.hidden_lines, layer) for layer in LINE_LAYERS}
    roads = [" ".join(map(label, path)) for line in drawn["roads"] for path in snapping.hexes_along(grid, line)]
    text = map_heading(kinds) + tomlkit.dumps({"name": name[:200] or "Map"})
    text += f'\nterrain = """\n{terrain_text(grid, terrain, kinds)}"""\n'
    text += _listed("Each road is a line of neighbouring hexes, named by column and then row.", "roads", roads)
    for layer in ("streams", "ridges"):
        sides = dict.fromkeys(side for line in drawn[layer] for side in snapping.hexsides_along(grid, line))
        lines = textwrap.wrap(" ".join(f"{one:04d}/{other:04d}" for one, other in sides), 100)
        text += _listed(f"{layer.capitalize()} run along hexsides, each named by its two hexes.", layer, lines)
    return text


def _listed(comment: str, key: str, lines: Iterable[str]) -> str:
    return f"\n# {comment}\n{key} = [\n" + "".join(f'    "{line}",\n' for line in lines) + "]\n"


def _check(text: str, tiled: TiledMap) -> None:
    """The map must be playable. Its faults are given by Tiled's x and y, which is where they can be mended."""

    def in_tiled(name: re.Match[str]) -> str:
        origin = tiled.origins.get(divmod(int(name[0]), 100))
        return "({}, {})".format(*origin) if origin else name[0]

    try:
        HexMap(validate(MapFile, disk.parse_toml(text.encode())), standard_values().terrain)
    except BadInput as error:
        raise BadInput(re.sub(r"\b\d{4}\b", in_tiled, str(error))) from None
