"""The part of an open-table game's designer that lays out the table."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from types import MappingProxyType
from typing import Any, ClassVar

from counterfire.engine import BadInput, Json
from counterfire.files.folders import is_toml
from counterfire.files.toml_editing import rewritten
from counterfire.gamebase.designing.designer import Designer
from counterfire.gamebase.designing.vocabulary import Field, Page, Shelf, Stroke, Thing, Tool
from counterfire.gamebase.designing.work import GONE, GROUND
from counterfire.gamebase.open_table.designing import measures, sketching
from counterfire.gamebase.open_table.designing.figure import Figure
from counterfire.gamebase.open_table.designing.terrain_tools import Kind, terrain_shelves
from counterfire.gamebase.open_table.features import Spot, point
from counterfire.gamebase.scene import Point
from counterfire.space import plane

BLANK, COUNTRYSIDE = "blank", "countryside"
FEATURES = "ground.features"
_BESIDE = 3
"""A copy lies so many inches east and south of the first."""
_HEADING = "# Places are [east, south], in inches from the north-west corner. Boxes and ovals add width and depth.\n"


class TableDesigner(Designer, ABC):
    ground = "table"
    starts = MappingProxyType({BLANK: "Blank table", COUNTRYSIDE: "Countryside"})
    most_features: ClassVar[int]

    @property
    @abstractmethod
    def size(self) -> Spot:
        """The table's inches from west to east, and from north to south."""

    @property
    @abstractmethod
    def kinds(self) -> Mapping[str, Kind]: ...

    @classmethod
    @abstractmethod
    def made_table(cls, start: str, seed: int, size: Spot) -> Json:
        """The data of a blank table's file, or of a generated one's."""

    @staticmethod
    def table_text(table: Json) -> str:
        return rewritten(_HEADING, {}, table)

    def new_feature(self, kind: str, shape: Json) -> Json:
        return {"terrain": kind, **shape}

    def figure(self, path: str) -> Figure:
        if not isinstance(entry := self.work.get(path), dict):
            raise BadInput(GONE)
        kind = self.kinds.get(entry.get("terrain", ""))
        return Figure(entry, self.size, kind.width if kind else 1)

    def features(self) -> dict[str, Figure]:
        """Those that are on the table by their paths, the largest first."""
        every = {path: self.figure(path) for path in self.paths(FEATURES)}
        table = (0, 0, *point(self.size))
        shown = (path for path, figure in every.items() if plane.boxes_meet(figure.region.box, table))
        return {path: every[path] for path in sorted(shown, key=lambda path: -every[path].extent)}

    def paths(self, holder: str) -> list[str]:
        return [f"{holder}.{number}" for number in range(len(self.work.get(holder, ())))]

    def feature_things(self) -> Iterator[Thing]:
        return (figure.thing(path, self.name_of(figure.entry)) for path, figure in self.features().items())

    def name_of(self, feature: Json) -> str:
        kind = self.kinds.get(feature["terrain"])
        return str(feature.get("name") or (kind.name if kind else feature["terrain"]))

    def table_page(self, fields: tuple[str, ...], more: tuple[Tool, ...] = (), lists: tuple[str, ...] = ()) -> Page:
        afresh = (
            Tool(f"make {COUNTRYSIDE}", "Random countryside", "press"),
            Tool(f"make {BLANK}", "Clear the table", "press"),
        )
        shelves = (*terrain_shelves(self.kinds, more), Shelf("Start again", afresh))
        return Page("Table", shelves, fields, (FEATURES, *lists), fold="Size and name, or another table")

    def part_names(self, kind: str) -> dict[str, str]:
        """The tables or forces that this game can use. The other game's files have some of the same keys."""
        parts, names = self.work.parts, {}
        for name, title in parts.titles(kind).items():
            with suppress(BadInput):
                if is_toml(name):
                    parts.read(kind, name, parts.schemas[kind])
                names[name] = title
        return names

    def menus(self) -> Mapping[str, Mapping[Any, str]]:
        kinds = {id_: kind.name for id_, kind in self.kinds.items()}
        return {self.ground_path: self.part_names("table"), "terrain": kinds}

    def reworded(self, field: Field) -> Field:
        if field.path == self.ground_path:
            help_ = "Picking another one replaces what is on the table."
            return replace(field, label="Table", help=help_, listed=False, removable=False)
        entry = self.work.get(field.path)
        return measures.with_measures(field, entry) if isinstance(entry, dict) else field

    def fill_in(self, path: str, value: Any) -> str | None:
        holder, _, key = path.rpartition(".")
        if key == measures.FORM and value in tuple(measures.FORMS):
            self.figure(holder).reform(value)
        elif value is None and re.search(r"\.(box|oval|at|(line|outline)\.\d+)\.\d$", path):
            raise BadInput("That needs a number of inches.")
        else:
            super().fill_in(path, value)
        return None

    def use(self, stroke: Stroke) -> str | None:
        verb, word = stroke.tool.split()
        if verb == "make":
            self.work.files[GROUND] = self.made_table(word, stroke.seed, self.size)
            return None
        kind, points = self.kinds[word], [*map(sketching.in_inches, stroke.points)]
        if not kind.is_a_line:
            form, usual = kind.usual
            return self.lay(word, sketching.boxed(form, points, usual, self.size))
        for line in sketching.lines(points, kind.width, self.size, self.room):
            self.lay(word, {"line": line})
        return None

    @property
    def room(self) -> int:
        return self.most_features - len(self.paths(FEATURES))

    def lay(self, kind: str, shape: Json) -> str:
        if not self.room:
            raise BadInput(f"A table holds {self.most_features} pieces of terrain. Remove one to make room.")
        return self.work.append(FEATURES, self.new_feature(kind, shape))

    def drag(self, path: str, handle: str, start: Point, end: Point) -> str | None:
        first, last = sketching.in_inches(start), sketching.in_inches(end)
        if at := self.work.get(f"{path}.at"):
            moved = [far + to - since for far, to, since in zip(at, last, first, strict=True)]
            self.work.put(f"{path}.at", sketching.on_table(moved, self.size))
        else:
            self.figure(path).drag(handle, first, last)
        return None

    def duplicate(self, path: str) -> str:
        entry = deepcopy(self.work.get(path))
        if path.startswith(FEATURES):
            copy = self.lay(entry["terrain"], {key: value for key, value in entry.items() if key not in ("id", "name")})
        else:
            copy = super().duplicate(path)
        if isinstance(entry, dict) and "at" in entry:
            self.work.put(f"{copy}.at", sketching.on_table([far + _BESIDE for far in entry["at"]], self.size))
        elif isinstance(entry, dict) and entry.keys() & {"line", *measures.FORMS}:
            figure = self.figure(copy)
            figure.shift(
                *(_BESIDE if far < side / 2 else -_BESIDE for far, side in zip(figure.middle, self.size, strict=True))
            )
        return copy
