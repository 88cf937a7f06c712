"""Seeded countryside like Lorraine's: a valley, a village on its road, hills, woods and fields."""

from collections.abc import Collection, Iterator
from functools import partial
from random import Random
from typing import NamedTuple

from counterfire.gamebase.open_table.features import Shaped, Spot

_PLOT = 12
_CROPS = ("hill", "wood", "field", "vineyard", "hill", "tree-line", "wood", "field", "tree-line")
_VILLAGES = ("Bezange", "Lezey", "Juvelize", "Moncourt", "Coincourt", "Xanrey", "Bures", "Athienville")


class Countryside(NamedTuple):
    features: tuple[Shaped, ...]
    """Their kinds are named as the scenery's are."""
    village: str
    crossroads: Spot
    """The middle of the village."""

    @property
    def name_at(self) -> Spot:
        return self.crossroads[0], self.crossroads[1] - 6


def unused_village(taken: Collection[object]) -> str:
    return next((name for name in _VILLAGES if name not in taken), "New village")


def generate(seed: int, long: int, deep: int, mud: bool = False) -> Countryside:
    """Only `random()` is used, as it is the one method whose sequence Python promises to keep."""
    luck = Random(seed)
    within = partial(_within, luck)
    # Roads and water run between the plots, so that nothing else lies across them.
    road_y = _PLOT * int(within(1, deep // _PLOT - 0.1))
    water_x = _PLOT * int(within(1, long // _PLOT - 0.1))
    track_x = water_x + _PLOT * (1 if water_x < long / 2 else -1) * max(1, long // 36)
    ford_y = road_y + _PLOT * (1 if road_y < deep / 2 else -1)
    water = "river" if luck.random() < 0.2 else "stream"
    features = [
        Shaped(terrain=water, line=tuple((water_x + within(-1.2, 1.2), y) for y in range(-3, deep + 7, 6))),
        Shaped(terrain="track", line=((track_x, -2), (track_x, road_y), (track_x + within(-1, 1), deep + 2))),
        Shaped(terrain="track", line=((track_x, ford_y), (-2 if water_x < track_x else long + 2, ford_y))),
        Shaped(terrain="road", line=((-2, road_y), (long + 2, road_y))),
    ]
    houses = [(track_x + across, road_y + down) for across in (-7, -3.4, 3.4, 7) for down in (-3, 3)]
    features += [Shaped(terrain="building", box=(*spot, 3.2, 2.4)) for spot in houses if luck.random() < 0.7]
    features += _plots(luck, long, deep, (track_x, road_y), mud)
    return Countryside(tuple(features), _VILLAGES[seed % len(_VILLAGES)], (track_x, road_y))


def _within(luck: Random, low: float, high: float) -> float:
    return round(low + (high - low) * luck.random(), 1)


def _plots(luck: Random, long: int, deep: int, village: Spot, mud: bool) -> Iterator[Shaped]:
    """One feature to a plot, but for those round the village."""
    within = partial(_within, luck)
    for x in range(_PLOT // 2, long, _PLOT):
        for y in range(_PLOT // 2, deep, _PLOT):
            crop = "mud" if mud and luck.random() < 0.3 else _CROPS[int(luck.random() * len(_CROPS))]
            if abs(x - village[0]) > _PLOT or abs(y - village[1]) > _PLOT:
                yield _plant(crop, (x, y), within(6.5, 8.5), within(5, 8), round(within(-14, 14)))


def _plant(crop: str, at: Spot, wide: float, deep: float, turned: int) -> Shaped:
    if crop == "tree-line":
        across, down = (4.5, turned / 6) if turned % 2 else (turned / 6, 4.5)
        return Shaped(terrain=crop, line=((at[0] - across, at[1] - down), (at[0] + across, at[1] + down)))
    if crop in ("field", "vineyard"):
        return Shaped(terrain=crop, box=(*at, wide, deep - 1), turned=turned)
    return Shaped(terrain=crop, oval=(*at, wide + 1.5, deep + 1), turned=turned * 6)
