"""Drawing on a map file's data."""

import textwrap
from collections.abc import Callable, Iterable, Mapping
from itertools import groupby, pairwise

from counterfire.engine import Json
from counterfire.files.schema import Problems, validate
from counterfire.games.airstrike.hexmap import HexMap, Hexside
from counterfire.games.airstrike.scenario import MapFile
from counterfire.games.airstrike.values import Terrain
from counterfire.space.hexes import Grid, Hex, label

HEXSIDES = ("streams", "ridges", "beaches", "ramps")
_SHORES = ("beaches", "ramps")
_HEXES_A_LINE = 200
"""A road is written in lines that are well within the file's limit for one."""


class Sketch:
    def __init__(self, data: Json, kinds: Mapping[str, Terrain]) -> None:
        self._data, self._kinds = data, kinds
        self.map = HexMap(validate(MapFile, data), kinds, Problems())
        """As it was before any change."""
        self.grid, self.terrain = self.map.grid, dict(self.map.terrain)

    def paint(self, region: Iterable[Hex], kind: str) -> None:
        """Where sand comes to meet water there is a beach. A beach or ramp that is no longer on a shore goes."""
        changed = {hex_ for hex_ in region if self.terrain.get(hex_, kind) != kind}
        if not changed:
            return
        self.terrain |= dict.fromkeys(changed, kind)
        self._write_terrain()
        for key in _SHORES:
            self._keep_hexsides(key, self._is_shore)
        sides = ((hex_, near) for hex_ in sorted(changed) for near in self.grid.neighbours(hex_))
        self.add_hexsides("beaches", (side for side in sides if {*map(self.terrain.get, side)} == {"sand", "water"}))

    def region_of(self, start: Hex) -> set[Hex]:
        """The joined hexes of the same terrain."""
        region, pending = {start}, [start]
        while pending:
            alike = {near for near in self.grid.neighbours(pending.pop()) if self.terrain[near] == self.terrain[start]}
            pending += alike - region
            region |= alike
        return region

    def add_road(self, line: list[Hex]) -> None:
        if not self.map.roads.issuperset(pairwise(line)):
            parts = (line[start : start + _HEXES_A_LINE + 1] for start in range(0, len(line) - 1, _HEXES_A_LINE))
            self._put("roads", [*self._data.get("roads", ()), *(" ".join(map(label, part)) for part in parts)])

    def add_hexsides(self, key: str, sides: Iterable[Hexside]) -> None:
        lines = self._data.get(key, [])
        known = {frozenset(_hexside(word)) for line in lines for word in line.split()}
        fitting = (side for side in sides if key not in _SHORES or self._is_shore(side))
        new = {frozenset(side): side for side in fitting if frozenset(side) not in known}
        words = " ".join(f"{label(one)}/{label(other)}" for one, other in new.values())
        self._put(key, [*lines, *textwrap.wrap(words, 100)])

    def rub_out(self, roads: set[Hex], sides: Iterable[Hexside]) -> None:
        gone = set(map(frozenset, sides))
        self._keep_roads(lambda hex_: hex_ not in roads)
        for key in HEXSIDES:
            self._keep_hexsides(key, lambda side: frozenset(side) not in gone)

    def resize(self, grid: Grid) -> None:
        """It grows or shrinks on the east and the south. The sea goes on into new hexes."""
        old = self.grid

        def carried_on(hex_: Hex) -> str:
            nearest = self.terrain[100 * min(hex_ // 100, old.columns) + min(hex_ % 100, old.rows)]
            return nearest if hex_ in old or nearest == "water" else "clear"

        self.grid, self.terrain = grid, {hex_: carried_on(hex_) for hex_ in grid}
        self._write_terrain()
        self._keep_roads(grid.__contains__)
        for key in HEXSIDES:
            self._keep_hexsides(key, lambda side: all(hex_ in grid for hex_ in side))
        self._put("places", [place for place in self._data.get("places", ()) if int(place["at"]) in grid])

    def _is_shore(self, side: Hexside) -> bool:
        return [self.terrain.get(hex_) for hex_ in side].count("water") == 1

    def _write_terrain(self) -> None:
        self._data["terrain"] = terrain_text(self.grid, self.terrain, self._kinds)

    def _keep_roads(self, keeps: Callable[[Hex], bool]) -> None:
        lines = []
        for text in self._data.get("roads", ()):
            runs = [list(run) for kept, run in groupby(text.split(), lambda name: keeps(int(name))) if kept]
            lines += [text] if runs == [text.split()] else [" ".join(run) for run in runs if len(run) > 1]
        self._put("roads", lines)

    def _keep_hexsides(self, key: str, keeps: Callable[[Hexside], bool]) -> None:
        lines = (" ".join(word for word in line.split() if keeps(_hexside(word))) for line in self._data.get(key, ()))
        self._put(key, [line for line in lines if line])

    def _put(self, key: str, entries: list[object] | list[str]) -> None:
        if entries or key in self._data:
            self._data[key] = entries


def terrain_text(grid: Grid, terrain: Mapping[Hex, str], kinds: Mapping[str, Terrain]) -> str:
    columns, rows = range(1, grid.columns + 1), range(1, grid.rows + 1)
    return "".join(" ".join(kinds[terrain[100 * column + row]].letter for column in columns) + "\n" for row in rows)


def map_heading(kinds: Mapping[str, Terrain]) -> str:
    """The comment at the top of a map file."""
    key = "   ".join(f"{kind.letter} {id_}" for id_, kind in kinds.items())
    return f"# One letter is one hex, and one line is one row; the even columns sit half a hex lower.\n#   {key}\n"


def _hexside(word: str) -> Hexside:
    one, _, other = word.partition("/")
    return int(one), int(other)
