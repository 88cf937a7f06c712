"""A table's terrain, as shapes."""

from dataclasses import dataclass, field
from itertools import pairwise

from counterfire.engine.errors import unknown
from counterfire.files.schema import Problems
from counterfire.games.tank_aces.battle.scenario import FeatureEntry, Spot, TableFile
from counterfire.games.tank_aces.battle.values import Terrain, Values
from counterfire.space import plane
from counterfire.space.plane import INCH, Box, Index, Point, Region

_OVAL = ((0, 1), (0.55, 0.84), (0.9, 0.42), (1, -0.1), (0.78, -0.66), (0.26, -0.97))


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
    screens: Index[Feature]
    """What affects sight."""
    walls: Index[Feature]
    """What nobody can stand in."""
    sight_lines: dict[tuple[Point, Point, bool], int] = field(default_factory=dict)
    """What the terrain does to lines that have been looked along."""

    @property
    def centre(self) -> Point:
        return plane.middle(self.box)


def point(spot: Spot) -> Point:
    return round(spot[0] * INCH), round(spot[1] * INCH)


def survey(table: TableFile, box: Box, values: Values, problems: Problems, place: str = "table") -> Ground:
    """What lies wholly beyond the table's size is left out."""
    features = []
    for number, entry in enumerate(table.features, 1):
        if fault := _fault(entry, values):
            problems.add(f"{place}: features[{number}]", fault)
            continue
        terrain, line = values.terrain[entry.terrain], tuple(map(point, entry.line))
        region = plane.ribbon(line, round(terrain.width * INCH)) if line else _area(entry)
        if plane.boxes_meet(box, region.box):
            features.append(Feature(entry.terrain, terrain, region, line, entry.turned))
    screens = [feature for feature in features if feature.terrain.sight != "clear"]
    walls = [feature for feature in features if feature.terrain.going == "impassable"]
    return Ground(table, box, tuple(features), _index(features), _index(screens), _index(walls))


def _index(features: list[Feature]) -> Index[Feature]:
    return Index((feature, feature.region) for feature in features)


def _fault(entry: FeatureEntry, values: Values) -> str:
    if entry.terrain not in values.terrain:
        return unknown("terrain", entry.terrain, values.terrain)
    if sum(map(bool, (entry.line, entry.outline, entry.box, entry.oval))) != 1:
        return "needs exactly one of line, outline, box and oval"
    if len(entry.line) == 1 or any(one == other for one, other in pairwise(entry.line)):
        return "a line needs two points or more, each apart from the last"
    if entry.outline and (len(entry.outline) < 3 or _area(entry).crosses_itself()):
        return "an outline needs three points or more, and must not cross itself"
    return ""


def _area(entry: FeatureEntry) -> Region:
    shape = entry.box or entry.oval
    if shape is None:
        return Region([point(spot) for spot in entry.outline])
    centre, (wide, deep) = point(shape[:2]), point(shape[2:])
    if entry.box:
        return plane.rectangle(centre, entry.turned, deep, wide)
    rim = [(sign * right, sign * ahead) for sign in (1, -1) for right, ahead in _OVAL]
    return Region([plane.step(centre, entry.turned, ahead * deep / 2, right * wide / 2) for right, ahead in rim])
