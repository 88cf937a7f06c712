"""A table's terrain, as shapes."""

from dataclasses import dataclass

from counterfire.engine.errors import unknown
from counterfire.files.schema import Problems
from counterfire.gamebase.open_table.features import point
from counterfire.games.tank_aces.scenario import Place, TableFile
from counterfire.games.tank_aces.values import Terrain, Values
from counterfire.space import plane
from counterfire.space.plane import Box, Index, Point, Region
from counterfire.space.strips import Strips


@dataclass(frozen=True, slots=True, eq=False)
class Feature:
    kind: str
    terrain: Terrain
    region: Region
    line: tuple[Point, ...] = ()
    turned: int = 0


@dataclass(frozen=True, slots=True, eq=False)
class Ground:
    table: TableFile
    box: Box
    features: tuple[Feature, ...]
    everything: Index[Feature]
    screens: Strips[Feature]
    """What affects sight."""
    walls: Index[Feature]
    """What nobody can stand in."""

    @property
    def centre(self) -> Point:
        return plane.middle(self.box)

    @property
    def places(self) -> list[Place]:
        """The names on the table. A short table leaves out those beyond its end."""
        return [place for place in self.table.places if point(place.at)[0] < self.box[2]]


def survey(table: TableFile, box: Box, values: Values, problems: Problems, place: str = "table") -> Ground:
    """What lies wholly beyond the table's size is left out."""
    features = []
    for number, entry in enumerate(table.features, 1):
        if entry.terrain not in values.terrain:
            problems.add(f"{place}: features[{number}]", unknown("terrain", entry.terrain, values.terrain))
            continue
        terrain, line = values.terrain[entry.terrain], tuple(map(point, entry.line))
        region = entry.region(terrain.width)
        if plane.boxes_meet(box, region.box):
            features.append(Feature(entry.terrain, terrain, region, line, entry.turned))
    screens = Strips((feature, feature.region) for feature in features if feature.terrain.sight != "clear")
    walls = [feature for feature in features if feature.terrain.going == "impassable"]
    return Ground(table, box, tuple(features), _index(features), screens, _index(walls))


def _index(features: list[Feature]) -> Index[Feature]:
    return Index((feature, feature.region) for feature in features)
