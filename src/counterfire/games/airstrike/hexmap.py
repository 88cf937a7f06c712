"""A map, ready to play on."""

from collections.abc import Iterator, Mapping
from copy import copy
from functools import lru_cache
from itertools import pairwise

from counterfire.engine.errors import quoted
from counterfire.files.schema import Problems
from counterfire.games.airstrike.scenario import MapFile
from counterfire.games.airstrike.values import Terrain
from counterfire.space import hexes
from counterfire.space.hexes import Grid, Hex

Hexside = tuple[Hex, Hex]


class HexMap:
    """Roads, streams and ridges are sets of hex pairs, each pair in both orders."""

    def __init__(self, file: MapFile, kinds: Mapping[str, Terrain], faults: Problems | None = None) -> None:
        """Given `faults`, it notes there whatever leaves the map usable, and does not refuse it."""
        problems = Problems()
        self.name = file.name
        self.kinds = kinds
        self.grid, self.terrain = _read_terrain(file.terrain, kinds, problems)
        problems.refuse()
        self.neighbours = _neighbours(self.grid)
        self.rim = hexes.as_zone(self.grid.rim())
        self.road_lines = [self._road(line, f"map.roads[{n}]", problems) for n, line in enumerate(file.roads, 1)]
        self.roads = _both_ways([link for line in self.road_lines for link in pairwise(line)])
        self.road_hexes = {start for start, _ in self.roads}
        self.streams = _both_ways(list(self._hexsides(file.streams, "map.streams", problems)))
        self.ridges = _both_ways(list(self._hexsides(file.ridges, "map.ridges", problems)))
        self.ramps = self._shores(file.ramps, "map.ramps", problems)
        self.beaches = self.ramps | self._shores(file.beaches, "map.beaches", problems)
        self.places = [(place.name, self.find(place.at, "map.places", problems)) for place in file.places]
        self.mountains = {hex_ for hex_, name in self.terrain.items() if name == "mountain"}
        self._check_mountains(problems)
        if faults is None:
            problems.refuse()
        else:
            faults.found += problems.found
        self.intact = self
        self.scars: tuple[str, ...] = ()
        self.damaged: set[Hex] = set()
        self.pontoons: set[Hexside] = set()
        """Streams that engineers have bridged, away from any road."""

    def kind(self, hex_: Hex) -> Terrain:
        return self.kinds[self.terrain[hex_]]

    def open_water(self, hex_: Hex) -> bool:
        """A road over water is a bridge, and what stands there is dry."""
        return self.terrain.get(hex_) == "water" and hex_ not in self.road_hexes

    def river_bridge(self, hex_: Hex) -> bool:
        return self.terrain[hex_] == "water" and hex_ in self.road_hexes

    def stream_bridge(self, side: Hexside) -> bool:
        return side in self.pontoons or (side in self.roads and side in self.streams)

    def span(self, hex_: Hex) -> list[Hex]:
        """The hexes that a bridge over this water would join: those of its road, or two opposite banks."""
        if hex_ in self.intact.road_hexes:
            return [near for near in self.neighbours[hex_] if (hex_, near) in self.intact.roads]
        for way in range(3):
            banks = [hexes.step(hex_, way), hexes.step(hex_, way + 3)]
            if all(bank in self.grid and "heavy" in self.kind(bank).cost for bank in banks):
                return banks
        return []

    def mountain_between(self, start: Hex, end: Hex) -> Hex | None:
        return _mountain_between(self.intact, start, end) if self.mountains else None

    def find(self, name: str, place: str, problems: Problems) -> Hex:
        """The hex of that name. If there is none, notes the problem and returns 0."""
        hex_ = hexes.parse(name)
        if hex_ is not None and hex_ in self.grid:
            return hex_
        problems.add(place, f"{quoted(name)} is not a hex; they run from 0101 to {max(self.terrain):04d}")
        return 0

    def _joined(self, names: list[str], place: str, problems: Problems) -> list[Hex]:
        line = [self.find(name, place, problems) for name in names]
        for start, end in pairwise(line):
            if start and end and end not in self.neighbours[start]:
                problems.add(place, f"{start:04d} and {end:04d} are not neighbours")
        return line

    def _road(self, text: str, place: str, problems: Problems) -> list[Hex]:
        line = self._joined(text.split(), place, problems)
        for hex_ in line:
            if self.terrain.get(hex_) in ("mountain", "crater"):
                problems.add(place, f"a road cannot enter the {self.terrain[hex_]} at {hex_:04d}")
        return line

    def _hexsides(self, lines: tuple[str, ...], place: str, problems: Problems) -> Iterator[Hexside]:
        for text in " ".join(lines).split():
            if text.count("/") != 1:
                problems.add(place, f"{quoted(text)} is not a hexside; name its two hexes, as in 0304/0305")
                continue
            start, end = self._joined(text.split("/"), place, problems)
            yield start, end

    def _shores(self, lines: tuple[str, ...], place: str, problems: Problems) -> set[Hexside]:
        sides = list(self._hexsides(lines, place, problems))
        for start, end in sides:
            if start and end and (self.terrain[start] == "water") == (self.terrain[end] == "water"):
                problems.add(place, f"{start:04d}/{end:04d} is not a shore: one of its hexes must be water")
        return _both_ways(sides)

    def _check_mountains(self, problems: Problems) -> None:
        left = set(self.mountains)
        while left:
            group = [min(left)]
            for hex_ in group:
                group += [near for near in self.neighbours[hex_] if near in left and near not in group]
            left -= set(group)
            if len(group) < 3:
                names = " and ".join(map(hexes.label, sorted(group)))
                problems.add("map.terrain", f"the mountain at {names} needs 3 or more joined hexes (AS-2.12)")


@lru_cache(maxsize=4)
def _neighbours(grid: Grid) -> Mapping[Hex, list[Hex]]:
    return {hex_: grid.neighbours(hex_) for hex_ in grid}


@lru_cache(maxsize=1 << 15)
def _mountain_between(map_: HexMap, start: Hex, end: Hex) -> Hex | None:
    """AS-2.12: a line along a hexside is blocked only if both hexes are mountain."""
    for crossing in hexes.between(start, end):
        if map_.mountains.issuperset(crossing):
            return crossing[0]
    return None


@lru_cache(maxsize=256)
def scarred(before: HexMap, scar: str) -> HexMap:
    """A copy with one change: "crater", "rubble", "damaged", "cut", "fallen" or "built", then a hex or a hexside."""
    kind, _, place = scar.partition(" ")
    hex_, *other = map(int, place.split("/"))
    map_ = copy(before)
    map_.scars = (*before.scars, scar)
    if other:
        _change_hexside(map_, _both_ways([(hex_, other[0])]), built=kind == "built")
    elif kind == "built":
        banks = before.span(hex_)
        map_.terrain = before.terrain | {hex_: "water"}
        map_.roads = before.roads | _both_ways([(hex_, bank) for bank in banks if "heavy" in before.kind(bank).cost])
        map_.road_hexes = before.road_hexes | {hex_}
    else:
        ground = {"crater": "crater", "rubble": "rubble", "fallen": "swamp"}.get(kind, before.terrain[hex_])
        map_.terrain = before.terrain | {hex_: ground}
        map_.roads = {link for link in before.roads if hex_ not in link}
        map_.road_hexes = before.road_hexes - {hex_}
        map_.damaged = before.damaged | {hex_} if kind == "damaged" else before.damaged
    return map_


def _change_hexside(map_: HexMap, sides: set[Hexside], built: bool) -> None:
    if not built:
        map_.roads, map_.streams, map_.pontoons = map_.roads - sides, map_.streams | sides, map_.pontoons - sides
    elif sides <= map_.intact.roads and all(hex_ in map_.road_hexes for hex_, _ in sides):
        map_.roads = map_.roads | sides
    else:
        map_.streams, map_.pontoons = map_.streams - sides, map_.pontoons | sides


def _both_ways(sides: list[Hexside]) -> set[Hexside]:
    return {*sides, *((end, start) for start, end in sides)}


def _read_terrain(text: str, kinds: Mapping[str, Terrain], problems: Problems) -> tuple[Grid, dict[Hex, str]]:
    rows = [letters for line in text.lower().splitlines() if (letters := "".join(line.split()))]
    grid = Grid(len(rows[0]) if rows else 0, len(rows))
    if not (2 <= grid.columns <= hexes.MAX_SIDE and 2 <= grid.rows <= hexes.MAX_SIDE):
        problems.add("map.terrain", f"a map has 2 to {hexes.MAX_SIDE} hexes each way, not {grid.columns} × {grid.rows}")
        return grid, {}
    names = {kind.letter: name for name, kind in kinds.items()}
    terrain = {}
    for row, letters in enumerate(rows, 1):
        if len(letters) != grid.columns:
            problems.add("map.terrain", f"row {row} has {len(letters)} hexes, but row 1 has {grid.columns}")
            continue
        for column, letter in enumerate(letters, 1):
            if letter not in names:
                key = ", ".join(f"{known} {name}" for known, name in names.items())
                problems.add("map.terrain", f"unknown letter {quoted(letter)} at {column:02d}{row:02d}; use {key}")
            terrain[column * 100 + row] = names.get(letter, "")
    return grid, terrain
