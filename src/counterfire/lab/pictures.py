"""Boards for the report, as SVG that needs nothing else: heat maps, and positions turn by turn."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil, cos, sin, sqrt, tau
from typing import NamedTuple

from counterfire.gamebase.analyst import UnitCensus
from counterfire.gamebase.scene import Board, Point, Shape

_SHADES = 5


class Patch(NamedTuple):
    at: tuple[int, int]
    opacity: float


class Dot(NamedTuple):
    x: float
    y: float
    seat: str
    kind: str


@dataclass(frozen=True, slots=True)
class Canvas:
    """A board that is defined once, and drawn wherever it is wanted."""

    id: str
    board: Board
    grain: int

    @property
    def view_box(self) -> str:
        return " ".join(f"{edge:g}" for edge in self.board.bounds)

    @property
    def dot_radius(self) -> float:
        return round(self.board.bounds[2] / 60, 1)

    def heat(self, counts: Counter[tuple[int, int]]) -> list[Patch]:
        """The square root keeps a cell that is seldom used from vanishing beside the busiest."""
        most = max(counts.values(), default=1)
        return [Patch(at, round(0.9 * sqrt(count / most), 2)) for at, count in sorted(counts.items())]

    def wash(self, counts: Counter[tuple[int, int]], style: str) -> list[Shape]:
        """A heat map for the page to lay over its board: one shape for each shade."""
        shades = defaultdict[int, str](str)
        for at, opacity in self.heat(counts):
            shades[max(1, ceil(opacity * _SHADES))] += self._cell_at(at)
        return [Shape(f"heat heat-{shade} {style}", path) for shade, path in sorted(shades.items())]

    def _cell_at(self, at: Point) -> str:
        def moved(step: re.Match[str]) -> str:
            return f"{step[1]}{float(step[2]) + at[0]:g} {float(step[3]) + at[1]:g}"

        return re.sub(r"([ML])(-?[\d.]+)[ ,](-?[\d.]+)", moved, f"M0 0{self.cell}")

    def dots(self, census: UnitCensus) -> Iterator[Dot]:
        """Units that share a place stand in a ring."""
        placed = [(fighter.at, fighter) for fighter in census.values() if fighter.at]
        crowds, seen = Counter(at for at, _ in placed), Counter[Point]()
        for at, fighter in placed:
            reach = self.dot_radius * sqrt(crowds[at] - 1) * 0.9
            angle = tau * seen[at] / crowds[at]
            seen[at] += 1
            yield Dot(round(at[0] + reach * cos(angle)), round(at[1] + reach * sin(angle)), fighter.seat, fighter.kind)

    @property
    def cell(self) -> str:
        """The outline of a heat map's cell, from its centre."""
        side = self.grain
        return f"m{-side / 2:g} {-side / 2:g}h{side}v{side}h-{side}z" if side else self.board.cell_outline
