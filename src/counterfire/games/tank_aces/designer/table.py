"""The editor's Tank Aces table: its size, its villages and the names on it."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import islice

from counterfire.engine import BadInput, Json
from counterfire.files.overrides import without_values
from counterfire.files.schema import Problems, validate
from counterfire.gamebase.designing.vocabulary import Thing
from counterfire.gamebase.open_table import generator
from counterfire.gamebase.open_table.designing import sketching
from counterfire.gamebase.open_table.designing.table_designer import BLANK, COUNTRYSIDE, TableDesigner
from counterfire.gamebase.open_table.designing.terrain_tools import Kind
from counterfire.gamebase.open_table.drawing import xy
from counterfire.gamebase.open_table.features import Spot, point
from counterfire.gamebase.scene import Board
from counterfire.games.tank_aces import set_up
from counterfire.games.tank_aces.designer import tools
from counterfire.games.tank_aces.ground import survey
from counterfire.games.tank_aces.plan import TABLE_DEPTH
from counterfire.games.tank_aces.scenario import (
    GENERATED,
    MOST_FEATURES,
    MOST_PLACES,
    ScenarioFile,
    TableFile,
)
from counterfire.games.tank_aces.view import board

PLACES = "ground.places"
_CLICKED_VILLAGE = (13, 9)


class TankAcesTable(TableDesigner):
    ground_path = "scenario.tables.0"
    most_features = MOST_FEATURES

    @cached_property
    def _scenario(self) -> ScenarioFile:
        return self.work.read(ScenarioFile)

    @classmethod
    def made_table(cls, start: str, seed: int, size: Spot) -> Json:
        if start == BLANK:
            return {"name": "New table", "features": []}
        land = generator.generate(seed, round(size[0]), round(size[1]))
        features = [sketching.as_written(feature) for feature in land.features]
        places = [{"name": land.village, "at": list(land.name_at)}]
        return {"name": f"Near {land.village}", "places": places, "features": features}

    @classmethod
    def unfiled_ground(cls, name: str, scenario: Json) -> str:
        """Of the generated tables, the first is shown."""
        if name != GENERATED:
            return ""
        read = validate(ScenarioFile, without_values(scenario))
        return cls.table_text(cls.made_table(COUNTRYSIDE, 1, (set_up.inches_long(read, read.players), TABLE_DEPTH)))

    @property
    def size(self) -> Spot:
        return set_up.inches_long(self._scenario, self._scenario.players), TABLE_DEPTH

    @cached_property
    def kinds(self) -> Mapping[str, Kind]:
        return {id_: tools.kind_of(id_, terrain) for id_, terrain in self.work.values.terrain.items()}

    def board(self) -> Board:
        table = validate(TableFile, self.work.ground)
        return board.painted(survey(table, (0, 0, *point(self.size)), self.work.values, Problems()))

    def board_depends_on(self) -> object:
        return self.work.ground, self.size

    def place_things(self) -> Iterator[Thing]:
        for path in self.paths(PLACES):
            name, at = self.work.get(f"{path}.name"), self.work.get(f"{path}.at")
            if at[0] < self.size[0]:
                x, y = xy(point(at))
                yield Thing(path, name, (x, y), grip=f"M{x - 55:g} {y - 14:g}h110v28h-110z")

    def build_village(self, points: list[Spot]) -> str | None:
        """Gives the path of its name."""
        x, y, _, deep = box = sketching.boxed("oval", points, _CLICKED_VILLAGE, self.size)["oval"]
        built_on = ("hill", "field", "mud")
        others = [figure.region for figure in self.features().values() if figure.entry["terrain"] not in built_on]
        houses = (
            house
            for house in tools.houses(box, others)
            if house["box"][:2] == sketching.on_table(house["box"][:2], self.size, margin=1)
        )
        if not (built := [self.lay("building", house) for house in islice(houses, max(1, min(self.room, 30)))]):
            raise BadInput("There is no room for a house there.")
        if len(names := [place["name"] for place in self.work.get(PLACES, ())]) == MOST_PLACES:
            return built[0]
        at = sketching.on_table((x, y - deep / 2 - 1), self.size, margin=1)
        return self.work.append(PLACES, {"name": generator.unused_village(names), "at": at})
