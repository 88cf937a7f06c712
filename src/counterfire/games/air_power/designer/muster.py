"""Putting a side's units and Blinds on the table, on Blinds and into its trays."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from math import ceil, dist

from counterfire.engine import BadInput, Json
from counterfire.gamebase.designing.work import Work
from counterfire.gamebase.open_table.designing.sketching import HALF, on_table
from counterfire.gamebase.open_table.features import Spot
from counterfire.games.air_power.designer.home import Home
from counterfire.games.air_power.scenario import Side

IN_VIEW = "units"
_APART = 1.5
"""The inches between the centres of two models that do not touch."""
_NUDGES = sorted(product([HALF * n for n in range(-16, 17)], repeat=2), key=lambda by: dist(by, (0, 0)))


@dataclass(frozen=True)
class Muster:
    work: Work
    path: str
    home: Home

    def list_at(self, at: Spot) -> str:
        """The key of the list that a unit joins when it is dropped there."""
        blinds = enumerate(self.work.get(f"{self.path}.blinds", ()))
        gap, number = min(((dist(at, blind["at"]), n) for n, blind in blinds), default=(_APART, 0))
        return f"blinds.{number}.units" if gap < 1 else self.home.tray_at(at) or IN_VIEW

    def add(self, key: str, entry: Json, at: Spot | None = None) -> str:
        """To that list. On the table with no place given, it goes near the middle of the zone's front."""
        holder, most = f"{self.path}.{key}", self.work.values.command.group
        if key.startswith("blinds.") and len(self.work.get(holder, ())) >= most:
            raise BadInput(f"A Blind holds at most {most} units.")
        added = self.work.append(holder, {name: value for name, value in entry.items() if name != "at"})
        if key in (IN_VIEW, "blinds"):
            self.set_down(added, at or self.home.spot(self.home.long / 2, self._depth - 2))
        return added

    def move(self, path: str, key: str, at: Spot | None = None) -> str:
        if path.rpartition(".")[0] == f"{self.path}.{key}":
            if at and key in (IN_VIEW, "blinds"):
                self.set_down(path, at)
            return path
        added = self.add(key, self.work.get(path), at)
        self.work.remove(path)
        return added

    @property
    def _depth(self) -> int:
        return int(self.work.get(f"{self.path}.deploy", Side.model_fields["deploy"].default))

    def set_down(self, path: str, at: Spot) -> None:
        """At the nearest free place. The deployment zone deepens to take it in."""
        self.work.remove(f"{path}.at")
        taken = [piece["at"] for side in self.work.scenario["sides"] for piece in _on_table(side) if "at" in piece]
        depth = max(self._depth, ceil(self.home.measure(_spot(on_table(at, self.home.table, margin=HALF)))[1]))
        near = (on_table((at[0] + east, at[1] + south), self.home.table, margin=HALF) for east, south in _NUDGES)
        inside = (spot for spot in near if self.home.measure(_spot(spot))[1] <= depth)
        if not (free := next((spot for spot in inside if all(dist(spot, other) >= _APART for other in taken)), None)):
            raise BadInput("There is no room there.")
        self.work.put(f"{path}.at", free)
        if depth > self._depth:
            self.work.put(f"{self.path}.deploy", depth)

    def lift(self, before: Home) -> dict[str, Spot]:
        """Takes the pieces off a table or an edge that has changed. Gives places that look the same from home."""
        places = {}
        for key in (IN_VIEW, "blinds"):
            for number, piece in enumerate(self.work.get(f"{self.path}.{key}", ())):
                along, out = before.measure(piece.pop("at"))
                places[f"{self.path}.{key}.{number}"] = self.home.spot(along * self.home.long / before.long, out)
        return places


def _on_table(side: Json) -> Iterator[Json]:
    return (piece for key in (IN_VIEW, "blinds") for piece in side.get(key, ()))


def _spot(at: list[float]) -> Spot:
    return at[0], at[1]
