"""What the editor offers for an Airstrike scenario, and what each tool does."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, get_args

from counterfire.engine import BadInput
from counterfire.files.schema import Problem, validate
from counterfire.files.toml_editing import rewritten
from counterfire.gamebase.designing.designer import ABOUT, Designer
from counterfire.gamebase.designing.vocabulary import Field, Page, Stroke, Thing
from counterfire.gamebase.designing.work import GROUND, SCENARIO
from counterfire.gamebase.scene import Board, Point
from counterfire.games.airstrike import snapping
from counterfire.games.airstrike.designer import tools, victory
from counterfire.games.airstrike.designer.generator import LANDS, generated
from counterfire.games.airstrike.designer.sketch import Sketch, map_heading
from counterfire.games.airstrike.designer.things import things
from counterfire.games.airstrike.options import types_of
from counterfire.games.airstrike.rules import zones
from counterfire.games.airstrike.scenario import Edge, MapFile, ScenarioFile
from counterfire.games.airstrike.setting import Setting
from counterfire.games.airstrike.state import Battle
from counterfire.games.airstrike.values import Values
from counterfire.games.airstrike.view import board, geometry
from counterfire.space.hexes import MAX_SIDE, Grid, Hex, label, within

_NEW_MAP = Grid(15, 12)
_NEW_SCENARIO = Path(__file__).parent.parent / "data" / "new-scenario.toml"
_SIZES = {"ground.columns": "Hexes across", "ground.rows": "Hexes down"}
_OPTIONS = tuple(
    f"scenario.{key}" for key in ("terrain_damage", "ramming", "stacking", "budgets", "other_maps", "hints")
)
_OBJECTIVE_POINTS = 20
_BADGE = 18
"""Room for the badges of units that wait beside the map."""


class AirstrikeDesigner(Designer):
    ground = "map"
    ground_path = "scenario.map"
    starts = LANDS
    hidden = frozenset({"sides.*.id"})

    @classmethod
    def new(cls, start: str, seed: int, values: Values) -> dict[str, str]:
        map_ = generated(start, _NEW_MAP, seed, values.terrain)
        text = rewritten(map_heading(values.terrain), {}, map_)
        return {SCENARIO: _NEW_SCENARIO.read_text(encoding="utf-8"), GROUND: text}

    @cached_property
    def _scenario(self) -> ScenarioFile:
        return self.work.read(ScenarioFile)

    @cached_property
    def _sketch(self) -> Sketch:
        return Sketch(self.work.ground, self.work.values.terrain)

    @cached_property
    def _battle(self) -> Battle:
        first, second = self.seats()
        return Battle(
            Setting(self._scenario, self._sketch.map, self.work.values, (first, second)), 0, serial=0, lost=()
        )

    def seats(self) -> list[str]:
        return [side.id for side in self._scenario.sides]

    def board(self) -> Board:
        left, top, across, down = board.bounds(self._sketch.map)
        bounds = left - _BADGE, top - _BADGE, across + 2 * _BADGE, down + 2 * _BADGE
        return Board(bounds, board.drawn(self._sketch.map), [], "")

    def things(self) -> Iterable[Thing]:
        return things(self._battle, validate(MapFile, self.work.ground))

    def pages(self) -> list[Page]:
        grid = self._sketch.grid
        sizes = zip(_SIZES.items(), (grid.columns, grid.rows), strict=True)
        size = (Field(path, name, "number", hexes, least=2, most=MAX_SIDE) for (path, name), hexes in sizes)
        shelves = tools.map_shelves(self.work.values.terrain)
        return [
            Page(
                "Map",
                shelves,
                (*size, "ground.name", self.ground_path),
                ("ground.places",),
                fold="Size and name, or another map",
            ),
            *map(self._side_page, range(2)),
            victory.page(),
            Page("About", fields=(*ABOUT, *_OPTIONS)),
        ]

    def _side_page(self, number: int) -> Page:
        side, path = self._scenario.sides[number], f"scenario.sides.{number}"
        shelves, lists = tools.side_shelves(self.work.values, number), (f"{path}.units", f"{path}.objectives")
        return Page(side.name, shelves, (path,), lists, side.id, fold="Its name, aim, edge and reinforcements")

    def menus(self) -> Mapping[str, Mapping[Any, str]]:
        types = self.work.values.units
        units = {id_: type_.name for id_, type_ in sorted(types.items(), key=lambda entry: entry[1].name)}
        priced = {id_: name for id_, name in units.items() if types[id_].sixths}
        in_play = {type_ for side in self._scenario.sides for type_ in types_of(side, buy_aircraft=True)}
        sides = {side.id: side.name for side in self._scenario.sides}
        return {
            **dict.fromkeys(("type", "types.*"), units),
            **dict.fromkeys(
                ("destroyed.*", "escaped.*"), {id_: units[id_] for id_ in units if id_ in in_play} or units
            ),
            **dict.fromkeys(("buy.types.*", "aircraft.*", "most", "suggested.*"), priced),
            **dict.fromkeys(("winner", "wiped_out", "strength", "side"), sides),
            "other_maps.*": self.work.parts.titles("map"),
        }

    def reworded(self, field: Field) -> Field:
        if field.path.startswith(victory.LEVELS):
            return victory.reworded(field, self._scenario)
        holder, _, key = field.path.rpartition(".")
        if key in ("points", "sp") and (type_ := self.work.values.units.get(self.work.get(f"{holder}.type"))):
            return replace(field, help=f"{field.help} The usual is {getattr(type_, key)}.")
        return field

    def add(self, path: str, entry: Any) -> str:
        return victory.add_level(self.work, self._scenario) if path == victory.LEVELS else super().add(path, entry)

    def hides(self, path: str) -> bool:
        """A unit's form has only what its type can use, and whatever is filled in all the same."""
        holder, _, key = path.rpartition(".")
        if not (type_ := self.work.values.units.get(self.work.get(f"{holder}.type"))) or self.work.get(path):
            return super().hides(path)
        applies = {
            "at": type_.mode != "plane",
            "squads": type_.infantry,
            "landed": type_.mode == "copter",
            "arrives": type_.move or type_.speeds,
            "sp": type_.building,
            "prize": type_.shelters,
            "carries": type_.riders or type_.hold or type_.troop_bay or type_.shelters,
            "mauve": type_.bombloads or type_.hold,
        }
        return not applies.get(key, True)

    def fresh(self, path: str) -> Any:
        holder, _, key = path.rpartition(".")
        if key == "reinforcements":
            edge = self._sketch.grid.along(self.work.get(f"{holder}.edge"))
            return {"types": ["light-tank"] * 6, "at": [label(edge[len(edge) * n // 7]) for n in range(1, 7)]}
        if key == "exit":
            return {"edge": self.work.get(f"{holder}.edge")}
        return {
            "buy": {"armour": 8, "squads": 6, "types": ["infantry", "heavy-tank", "missile-tank", "gev"]},
            "set_up": {"depth": 3},
        }.get(key, {"type": "infantry"} if holder.endswith("carries") else None)

    def spots(self, problem: Problem) -> list[Point]:
        named = map(int, re.findall(r"\b\d{4}\b", problem.message)) if problem.place.startswith("map.") else ()
        return [geometry.centre(hex_) for hex_ in named if hex_ in self._sketch.grid]

    def fill_in(self, path: str, value: Any) -> None:
        before = self._scenario
        if path in _SIZES:
            if not isinstance(value, int) or not 2 <= value <= MAX_SIDE:
                raise BadInput(f"A map has 2 to {MAX_SIDE} hexes each way.")
            grid = self._sketch.grid
            self._resize(Grid(value, grid.rows) if path.endswith("columns") else Grid(grid.columns, value))
        elif re.fullmatch(r"ground\.places\.\d+\.at", path) and not (
            str(value).isdecimal() and int(value) in self._sketch.grid
        ):
            raise BadInput("That hex is not on the map.")
        else:
            super().fill_in(path, value)
        if (side := re.fullmatch(r"scenario\.sides\.([01])\.name", path)) and isinstance(value, str):
            victory.rename_side(self.work, before, int(side[1]), value)
        if path.endswith(".arrives") and value not in (None, 1):
            self.work.remove(path.replace(".arrives", ".at"))

    def _resize(self, grid: Grid) -> None:
        """Whatever would be left off the map moves to its new edge."""
        for thing in list(self.things()):
            for path in (thing.path, f"{thing.path}.at"):
                if isinstance(name := self.work.get(path), str) and name.isdecimal():
                    self.work.put(path, label(100 * min(int(name[:2]), grid.columns) + min(int(name[2:]), grid.rows)))
        self._sketch.resize(grid)

    def use(self, stroke: Stroke) -> str | None:
        verb, *words = stroke.tool.split()
        line = [(x / geometry.SIDE, y / geometry.SIDE) for x, y in stroke.points]
        if verb == "generate":
            self.work.files[GROUND] = generated(words[0], self._sketch.grid, stroke.seed, self.work.values.terrain)
        elif verb == "paint":
            self._paint(line, words[0], stroke.nib)
        elif verb in ("draw", "rub"):
            self._draw(line, "".join(words))
        elif verb == "place":
            return self.work.append("ground.places", {"name": "New place", "at": self._on_map(stroke.points[-1])})
        else:
            return self._stamp(verb, f"scenario.sides.{words[0]}", words[-1], stroke.points[-1])
        return None

    def _paint(self, line: list[Point], kind: str, nib: str) -> None:
        sketch = self._sketch
        under = snapping.hexes_under(sketch.grid, line[-1:] if nib == tools.FILL else line)
        spread = (sketch.region_of(hex_) if nib == tools.FILL else within(hex_, tools.RADII[nib]) for hex_ in under)
        sketch.paint(set().union(*spread), kind)

    def _draw(self, line: list[Point], key: str) -> None:
        """With no key, it rubs out."""
        sketch, grid = self._sketch, self._sketch.grid
        sides = snapping.hexsides_along(grid, line) or snapping.hexside_at(grid, line[-1])
        if key == "roads":
            # The ends are given apart, or the road would keep every hex that a wavering hand had clipped.
            for stretch in snapping.hexes_along(grid, [line[0], *line[4:-4:4], line[-1]]):
                sketch.add_road(stretch)
        elif key:
            sketch.add_hexsides(key, sides)
        else:
            near = (side for point in line for side in snapping.hexside_at(grid, point))
            sketch.rub_out(snapping.hexes_under(grid, line), (*sides, *near))

    def _stamp(self, verb: str, side: str, type_: str, at: Point) -> str:
        if verb == "unit":
            squads = {"squads": 3} if self.work.values.units[type_].infantry else {}
            path = self.work.append(f"{side}.units", {"type": type_, **squads})
        elif verb == "objective":
            entry = {"name": "Objective", "at": self._on_map(at), "points": _OBJECTIVE_POINTS}
            return self.work.append(f"{side}.objectives", entry)
        else:
            path = f"{side}.{'set_up' if verb == 'zone' else 'exit'}"
        self.drag(path, "", at, at)
        return path

    def drag(self, path: str, handle: str, start: Point, end: Point) -> None:
        holder, _, key = path.rpartition(".")
        grid, hex_ = self._sketch.grid, self._hex_at(end)
        if key == "set_up":
            depth = zones.depth_of(self._battle, self.work.get(f"{holder}.id"), hex_)
            self.work.put(f"{path}.depth", max(1, depth))
        elif key == "exit":
            self.work.put(f"{path}.edge", min(get_args(Edge), key=lambda edge: grid.steps_to(edge, hex_)))
        elif not holder.endswith(".units"):
            self.work.put(path if holder.endswith(".at") else f"{path}.at", self._on_map(end))
        elif hex_ in grid and not self._is_plane(path):
            self.work.put(f"{path}.at", label(hex_))
            self.work.remove(f"{path}.arrives")
        else:
            self.work.remove(f"{path}.at")
            self.work.remove(f"{path}.landed")

    def _is_plane(self, path: str) -> bool:
        type_ = self.work.values.units.get(self.work.get(f"{path}.type"))
        return bool(type_ and type_.mode == "plane")

    def _hex_at(self, point: Point) -> Hex:
        return snapping.hex_at(self._sketch.grid, (point[0] / geometry.SIDE, point[1] / geometry.SIDE))

    def _on_map(self, point: Point) -> str:
        if (hex_ := self._hex_at(point)) not in self._sketch.grid:
            raise BadInput("That belongs in a hex of the map.")
        return label(hex_)
