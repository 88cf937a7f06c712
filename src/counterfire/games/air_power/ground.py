"""The table and its terrain: cover, sight and the cost of moving (C-19)."""

from functools import lru_cache
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from counterfire.gamebase.open_table.places import Landmark, where
from counterfire.games.air_power.scenario import Edge, TableFile
from counterfire.games.air_power.values import Cover, Terrain, Values
from counterfire.space import plane
from counterfire.space.plane import INCH, Index, Point, Region

DISC = INCH
"""The width of a unit (C-1)."""
_HALF = DISC // 2
OUTWARD: dict[Edge, int] = {"north": 0, "east": 90, "south": 180, "west": 270}
_COVERS: tuple[Cover, ...] = ("none", "light", "medium", "heavy")


class Feature(NamedTuple):
    id: str
    name: str
    kind: str
    terrain: Terrain
    region: Region
    linear: bool
    """It was laid along a line."""

    @property
    def middle(self) -> Point:
        return plane.middle(self.region.box)

    @property
    def called(self) -> str:
        """Its name within a sentence."""
        return f"the {self.name.lower()}" if self.name == self.terrain.name else self.name


def apart(one: Point, other: Point) -> int:
    """Between the nearest points of two discs (C-1)."""
    across, down = one[0] - other[0], one[1] - other[1]
    gap = round(sqrt(across * across + down * down)) - DISC
    return gap if gap > 0 else 0


class Ground:
    """The table never changes, so cover, sight and movement costs are cached."""

    def __init__(self, table: TableFile, values: Values) -> None:
        self.name = table.name
        self.width, self.depth = table.width * INCH, table.depth * INCH
        self.features = {
            entry.id: Feature(
                entry.id,
                entry.name or terrain.name,
                entry.terrain,
                terrain,
                entry.region(entry.width),
                bool(entry.line),
            )
            for entry in table.features
            for terrain in (values.terrain[entry.terrain],)
        }
        self.box = 0, 0, self.width, self.depth
        self._sight_depth = values.fire.sight_depth * INCH
        self._all = Index((feature, feature.region) for feature in self.features.values())
        self._screens = Index((each.region, each.region) for each in self.features.values() if each.terrain.screens)
        self._hills = [feature.region for feature in self.features.values() if feature.terrain.high]
        places = (each for each in self.features.values() if each.kind != "road")
        self._landmarks = [Landmark(place.called, place.middle, place.region) for place in places]

    @lru_cache(maxsize=1024)  # noqa: B019
    def where(self, at: Point) -> str:
        return where(at, self._landmarks, (self.width, self.depth))

    def holds(self, at: Point) -> bool:
        return _HALF <= at[0] <= self.width - _HALF and _HALF <= at[1] <= self.depth - _HALF

    def clamped(self, at: Point) -> Point:
        if self.holds(at):
            return at
        return min(max(at[0], _HALF), self.width - _HALF), min(max(at[1], _HALF), self.depth - _HALF)

    def up_to_edge(self, start: Point, end: Point) -> Point:
        """A straight line, stopped where it would leave the table."""
        if self.holds(end):
            return end
        ends = zip(start, end, self.clamped(end), strict=True)
        shares = [(limit - near) / (far - near) for near, far, limit in ends if limit != far != near]
        return self.clamped(plane.between(start, end, min(shares, default=1)))

    def from_edge(self, edge: Edge, at: Point) -> int:
        return {"north": at[1], "east": self.width - at[0], "south": self.depth - at[1], "west": at[0]}[edge]

    def on_edge(self, edge: Edge, at: Point) -> Point:
        return self.clamped(plane.step(at, OUTWARD[edge], self.width + self.depth))

    @lru_cache(maxsize=4096)  # noqa: B019
    def cover(self, at: Point, vehicle: bool) -> Cover:
        here = (feature.terrain for feature in self._all.near(at, at) if feature.region.holds(at))
        covers = (terrain.cover for terrain in here if terrain.covers_vehicles or not vehicle)
        return max(covers, key=_COVERS.index, default=_COVERS[0])

    @lru_cache(maxsize=4096)  # noqa: B019
    def high(self, at: Point) -> bool:
        return any(hill.holds(at) for hill in self._hills)

    @lru_cache(maxsize=8192)  # noqa: B019
    def sees(self, one: Point, other: Point) -> bool:
        if other < one:
            # The same way round for both, so that sight is mutual even along an edge.
            return self.sees(other, one)
        for screen in self._screens.near(one, other):
            for near, far in screen.spans(one, other):
                if (near > 0 and far < 1) or round((far - near) * plane.distance(one, other)) > self._sight_depth:
                    return False
        for hill in self._hills:
            if hill.spans(one, other):
                return self.high(one) or self.high(other)
        return True

    @lru_cache(maxsize=256)  # noqa: B019
    def cost(self, start: Point, end: Point, vehicle: bool) -> int:
        return round(sum([toll + long * rate for toll, long, rate in self._stretches(start, end, vehicle)]))

    def farthest(self, start: Point, toward: Point, vehicle: bool, allowance: int) -> Point:
        """The farthest place that a straight move toward a point can reach with this allowance."""
        end, gone, left = self.up_to_edge(start, toward), 0.0, allowance - 4.0  # rounding must not overspend
        for toll, long, rate in self._stretches(start, end, vehicle):
            if (left := left - toll) < long * rate:
                gone += left / rate if left > 0 else -4
                return plane.between(start, end, max(0, gone) / plane.distance(start, end))
            gone, left = gone + long, left - long * rate
        return end

    @lru_cache(maxsize=64)  # noqa: B019
    def _stretches(self, start: Point, end: Point, vehicle: bool) -> list[tuple[int, float, int]]:
        """Each part of a line with one kind of going: the cost of entering it, its length and each inch's cost."""
        long, stretches = plane.distance(start, end), []
        spans = [
            (*span, feature) for feature in self._all.near(start, end) for span in feature.region.spans(start, end)
        ]
        if not spans:
            return [(0, long, 1)]
        slowed = ("all", "vehicles") if vehicle else ("all",)
        for near, far in pairwise(sorted({0, 1, *[span[0] for span in spans], *[span[1] for span in spans]})):
            toll, rate = 0, 1
            for begins, ends, feature in spans:
                if begins <= near and far <= ends:
                    if feature.kind == "road":
                        toll, rate = 0, 1
                        break
                    toll += feature.terrain.crossing * INCH if begins == near > 0 else 0
                    rate = 2 if feature.terrain.slows in slowed else rate
            stretches.append((toll, (far - near) * long, rate))
        return stretches
