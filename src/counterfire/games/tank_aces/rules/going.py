"""What a route crosses (F-9, TA-B16). Terrain is judged along the path of a team's centre."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from counterfire.games.tank_aces.ground import Feature, Ground
from counterfire.games.tank_aces.state import Battle
from counterfire.space import plane
from counterfire.space.plane import Point, Span

_EASY = ("road", "cross-country")


class Crossing(NamedTuple):
    """A piece of Rough Terrain or an obstacle, and how far along the route it begins."""

    far: int
    going: str
    name: str


class Going(NamedTuple):
    crossings: tuple[Crossing, ...]
    """In order, and one for each feature (F-11)."""
    ways: str
    """"road" if it is all on roads, "track" if all on roads and tracks."""


def going(battle: Battle, path: tuple[Point, ...]) -> Going:
    return _going(battle.setting.ground, tuple(battle.built) if battle.works else (), path)


@lru_cache(maxsize=64)
def _going(ground: Ground, built: tuple[Feature, ...], path: tuple[Point, ...]) -> Going:
    """The last few are kept, as a route is asked about when it is tested, weighed and driven."""
    found: dict[tuple[Feature, str], Crossing] = {}
    on_road = on_way = True
    covered = 0.0
    for start, end in pairwise(path):
        leg, features = plane.distance(start, end), ground.everything.near(start, end) + built
        met = [(feature, span) for feature in features for span in feature.region.spans(start, end)]
        before, covered = covered, covered + leg
        if not met:
            on_road = on_way = False
            continue
        ways: dict[str, list[Span]] = {"": [], "road": [], "track": [], "lane": []}
        for feature, span in met:
            ways[feature.terrain.way].append(span)
        for feature, span in met:
            if feature.terrain.going not in _EASY and (kind := _eased(feature, span, ways)) not in _EASY:
                found.setdefault((feature, kind), Crossing(round(before + span[0] * leg), kind, feature.terrain.name))
        on_road = on_road and plane.covered((0, 1), ways["road"])
        on_way = on_way and plane.covered((0, 1), ways["road"] + ways["track"])
    return Going(tuple(sorted(found.values())), "road" if on_road else "track" if on_way else "")


def _eased(feature: Feature, span: Span, ways: dict[str, list[Span]]) -> str:
    """Roads bridge what they cross, and tracks ford it (TA-B16). Only a lane or a bridge opens an obstacle."""
    terrain = feature.terrain
    if not (ways["lane"] or ways["road"] or ways["track"]):
        return terrain.going
    if plane.covered(span, ways["lane"]) or (terrain.ford != terrain.going and plane.covered(span, ways["road"])):
        return "cross-country"
    return terrain.ford if plane.covered(span, ways["track"] + ways["road"]) else terrain.going
