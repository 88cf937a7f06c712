"""What a route crosses (F-9, TA-B16). Terrain is judged along the path of a team's centre."""

from itertools import pairwise
from typing import NamedTuple

from counterfire.games.tank_aces.battle.ground import Feature
from counterfire.games.tank_aces.battle.state import Battle
from counterfire.space import plane
from counterfire.space.plane import Point, Span

_EASY = ("road", "cross-country")


class Crossing(NamedTuple):
    """A piece of Rough Terrain or an obstacle, so far along the route."""

    far: int
    going: str
    name: str


class Going(NamedTuple):
    crossings: tuple[Crossing, ...]
    """In order, and one for each feature (F-11)."""
    ways: str
    """"road" if it is all on roads, "track" if all on roads and tracks."""


def going(battle: Battle, path: tuple[Point, ...]) -> Going:
    box = plane.box_round(path)
    features = [feature for feature in battle.features if plane.boxes_meet(box, feature.region.box)]
    found: dict[tuple[Feature, str], Crossing] = {}
    on_road = on_way = True
    covered = 0.0
    for start, end in pairwise(path):
        leg = plane.distance(start, end)
        ways: dict[str, list[Span]] = {"": [], "road": [], "track": [], "lane": []}
        rough = []
        for feature in features:
            if spans := feature.region.spans(start, end):
                ways[feature.terrain.way] += spans
                rough += [(feature, span) for span in spans if feature.terrain.going not in _EASY]
        for feature, span in rough:
            if (kind := _eased(feature, span, ways)) not in _EASY:
                found.setdefault((feature, kind), Crossing(round(covered + span[0] * leg), kind, feature.terrain.name))
        on_road = on_road and plane.covered((0, 1), ways["road"])
        on_way = on_way and plane.covered((0, 1), ways["road"] + ways["track"])
        covered += leg
    return Going(tuple(sorted(found.values())), "road" if on_road else "track" if on_way else "")


def _eased(feature: Feature, span: Span, ways: dict[str, list[Span]]) -> str:
    """Roads bridge what they cross, and tracks ford it. Only a lane or an assault bridge opens an obstacle."""
    terrain = feature.terrain
    if plane.covered(span, ways["lane"]) or (terrain.ford != terrain.going and plane.covered(span, ways["road"])):
        return "cross-country"
    return terrain.ford if plane.covered(span, ways["track"] + ways["road"]) else terrain.going
