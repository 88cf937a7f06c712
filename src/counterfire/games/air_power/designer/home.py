"""Places as a side sees them from its own edge, and the trays that lie beyond that edge."""

from typing import NamedTuple

from counterfire.gamebase.open_table.drawing import path, xy
from counterfire.gamebase.open_table.features import Spot, point
from counterfire.gamebase.scene import Point
from counterfire.games.air_power.scenario import Edge

TRAYS = {"hidden": "Hidden", "reserves": "Reserves"}
"""By their keys in a file, in the order in which they lie."""
TRAY_NEAR, TRAY_FAR = -1.1, -3.3


class Home(NamedTuple):
    """A place is so many inches along the edge, from the west or the north, and so many out from it."""

    edge: Edge
    table: Spot

    @property
    def _runs_east(self) -> bool:
        return self.edge in ("north", "south")

    @property
    def long(self) -> float:
        return self.table[not self._runs_east]

    @property
    def deep(self) -> float:
        return self.table[self._runs_east]

    def spot(self, along: float, out: float) -> Spot:
        inward = out if self.edge in ("north", "west") else self.deep - out
        return (along, inward) if self._runs_east else (inward, along)

    def measure(self, at: Spot) -> Spot:
        along, inward = at if self._runs_east else at[::-1]
        return along, inward if self.edge in ("north", "west") else self.deep - inward

    def shown(self, along: float, out: float) -> Point:
        return xy(point(self.spot(along, out)))

    def band(self, near: float, far: float, first: float = 0, last: float | None = None) -> str:
        last = self.long if last is None else last
        return path((point(self.spot(*at)) for at in ((first, near), (last, near), (last, far), (first, far))), True)

    def tray(self, key: str) -> Spot:
        """Where along the edge it begins and ends."""
        first = list(TRAYS).index(key) * self.long / 2
        return first + 0.3, first + self.long / 2 - 0.3

    def tray_at(self, at: Spot) -> str:
        """Anywhere off the table is the reserves' tray, unless it is the other one. On the table there is none."""
        along, out = self.measure(at)
        if 0 <= along <= self.long and 0 <= out <= self.deep:
            return ""
        return "hidden" if out < 0 and along < self.long / 2 else "reserves"
