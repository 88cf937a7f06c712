"""The editor's Air Power table: its size, its features' ids, and the objective among them."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import chain, count

from counterfire.engine import Json
from counterfire.gamebase.open_table import generator
from counterfire.gamebase.open_table.designing import sketching
from counterfire.gamebase.open_table.designing.figure import Figure
from counterfire.gamebase.open_table.designing.table_designer import BLANK, FEATURES, TableDesigner
from counterfire.gamebase.open_table.designing.terrain_tools import Kind
from counterfire.gamebase.open_table.features import Spot, point
from counterfire.gamebase.open_table.places import where
from counterfire.games.air_power.designer import tools
from counterfire.games.air_power.scenario import MAX_FEATURES

AREA = "scenario.objective.area"
_FROM_GENERATED = {"wood": "woods", "vineyard": "woods", "tree-line": "hedge", "track": "road"} | {
    kind: kind for kind in ("road", "hill", "field")
}
"""This game has no water, and a village is one feature."""
_CLICKED_GROUND = (8, 8)


class AirPowerTable(TableDesigner):
    ground_path = "scenario.table"
    most_features = MAX_FEATURES

    @classmethod
    def made_table(cls, start: str, seed: int, size: Spot) -> Json:
        table: Json = {"name": "New table", "width": size[0], "depth": size[1], "features": []}
        if start == BLANK:
            return table
        land = generator.generate(seed, round(size[0]), round(size[1]))
        features: list[Json] = [
            {"id": "village", "terrain": "village", "name": land.village, "box": [*land.crossroads, 10, 8]}
        ]
        kept = [each for each in map(sketching.as_written, land.features) if each["terrain"] in _FROM_GENERATED]
        roads = [each for each in kept if _FROM_GENERATED[each["terrain"]] == "road"]
        plots = [each for each in kept if _FROM_GENERATED[each["terrain"]] != "road"]
        # On a large table, the plots are thinned out to leave the designer room for more.
        for feature in (*roads, *plots[:: 1 + len(plots) // 30]):
            kind = _FROM_GENERATED[feature["terrain"]]
            width = {"width": 2 if feature["terrain"] == "road" else 1.5} if kind == "road" else {}
            features.append(
                {"id": _unused_id(kind, [each["id"] for each in features]), **feature, "terrain": kind, **width}
            )
        return table | {"name": f"Near {land.village}", "features": features}

    @property
    def size(self) -> Spot:
        return self.work.ground["width"], self.work.ground["depth"]

    @cached_property
    def kinds(self) -> Mapping[str, Kind]:
        return {id_: tools.kind_of(id_, terrain) for id_, terrain in self.work.values.terrain.items()}

    def figure(self, path: str) -> Figure:
        return replace(super().figure(path), width=self.work.get(f"{path}.width", 1))

    def new_feature(self, kind: str, shape: Json) -> Json:
        """With no objective yet, a village becomes it."""
        features, wanted = self.work.get(FEATURES, ()), self.work.get(AREA)
        ids = [feature["id"] for feature in features]
        entry = {
            "id": wanted if kind == "village" and wanted not in ids else _unused_id(kind, [*ids, wanted]),
            "terrain": kind,
        }
        if kind == "village":
            entry["name"] = generator.unused_village([feature.get("name") for feature in features])
        width = self.kinds[kind].width if "line" in shape and kind in self.kinds else 1
        return entry | ({"width": width} if width != 1 else {}) | shape

    def areas(self) -> dict[str, str]:
        """What could be the objective, by id."""
        names = {}
        for figure in self.features().values():
            place = "" if "name" in figure.entry else f" {where(point(figure.middle), (), point(self.size))}"
            names[figure.entry["id"]] = self.name_of(figure.entry) + place.removesuffix(" of the table")
        names = dict(sorted(names.items(), key=lambda entry: entry[1]))
        return names if self.work.get(AREA) in names else {self.work.get(AREA): "Not picked yet", **names}

    def pick_objective(self, at: Spot) -> None:
        """The smallest area under the point, or else a line. Where there is neither, open ground is marked out."""
        under = [figure for figure in self.features().values() if figure.region.holds(point(at))]
        under.sort(key=lambda figure: (figure.form == "line", figure.extent))
        entry = (
            under[0].entry
            if under
            else self.work.get(self.lay("field", sketching.boxed("box", [at], _CLICKED_GROUND, self.size)))
        )
        self.work.put(AREA, entry["id"])

    def gather_features(self) -> None:
        """Those that a smaller table has left behind move to its edge."""
        shown = self.features()
        for figure in (self.figure(path) for path in self.paths(FEATURES) if path not in shown):
            (x, y), (east, south) = figure.middle, sketching.on_table(figure.middle, self.size, margin=2)
            figure.shift(east - x, south - y)


def _unused_id(kind: str, taken: Collection[object]) -> str:
    return next(id_ for id_ in chain([kind], (f"{kind[:30]}-{n}" for n in count(2))) if id_ not in taken)
