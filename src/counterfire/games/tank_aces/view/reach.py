"""The region that a move can reach, and the part of it where the team may bog. The rules still judge each drop."""

from math import sqrt
from typing import NamedTuple

from counterfire.gamebase.open_table.drawing import path
from counterfire.gamebase.scene import Shape
from counterfire.games.tank_aces.rules import movement
from counterfire.games.tank_aces.rules.going import going
from counterfire.games.tank_aces.rules.paces import DOUBLE, Pace
from counterfire.games.tank_aces.state import Battle, Team
from counterfire.space import plane
from counterfire.space.plane import INCH, Point

_EVERY = 6
"""Degrees between the rays that are followed."""


class _Limits(NamedTuple):
    """What holds on every bearing: the move that is left, and how far to keep from each enemy within it."""

    most: int
    rough: int
    road: int
    keep_off: list[tuple[Point, int]]


def _limits(battle: Battle, team: Team, so_far: tuple[Point, ...], pace: Pace) -> _Limits:
    used, goings = plane.length(so_far), ((False, ""), (True, ""), (False, "road"))
    most, rough, road = (movement.allowance(battle, team, pace, *own) - used for own in goings)
    keep_off = []
    for enemy in battle.enemies(team.unit.side):
        keep = movement.keep_off(battle, team, enemy, pace)[0] + team.unit.long
        if plane.distance(so_far[-1], enemy.at) <= max(most, road) + keep:
            keep_off.append((enemy.at, keep))
    return _Limits(most, rough, road, keep_off)


def reach(battle: Battle, team: Team, so_far: tuple[Point, ...], pace: Pace) -> list[Shape]:
    start, rim, risky = so_far[-1], [], []
    limits = _limits(battle, team, so_far, pace)
    for angle in range(0, 360, _EVERY):
        safe, far = _along(battle, team, so_far, pace, limits, angle)
        sides = (angle - _EVERY // 2, angle + _EVERY // 2)
        rim.append(plane.step(start, angle, far))
        if safe < far:
            wedge = [plane.step(start, side, safe) for side in sides] + [
                plane.step(start, side, far) for side in sides[::-1]
            ]
            risky.append(path(wedge, True))
    return [Shape("range", path(rim, True)), Shape("range risky", "".join(risky))]


def reach_ahead(battle: Battle, team: Team, pace: Pace) -> int:
    """How far it gets straight on from where it stands."""
    start = (team.at,)
    return round(_along(battle, team, start, pace, _limits(battle, team, start, pace), team.facing)[1])


def _by_road(battle: Battle, so_far: tuple[Point, ...], angle: int, least: int, most: int) -> int:
    """How far it gets on this bearing: beyond `least` only while the whole route keeps to a road."""
    for far in range(max(least, 0) + INCH, most + INCH, INCH):
        if going(battle, (*so_far, plane.step(so_far[-1], angle, min(far, most)))).ways != "road":
            break
        least = min(far, most)
    return least


def _along(
    battle: Battle, team: Team, so_far: tuple[Point, ...], pace: Pace, limits: _Limits, angle: int
) -> tuple[float, float]:
    """How far it gets on this bearing with no roll, and at all."""
    start, used = so_far[-1], plane.length(so_far)
    most = _by_road(battle, so_far, angle, limits.most, limits.road)
    end = plane.step(start, angle, most)
    far = safe = float(most)
    for crossing in going(battle, (*so_far, end)).crossings:
        enters = crossing.far - used
        barred = movement.why_barred(team, crossing) or pace == DOUBLE
        far = min(far, enters if barred else max(enters, limits.rough))
        safe = min(safe, enters) if crossing.going == "mines" or (team.tank and crossing.going != "slow") else safe
    for enemy, keep in limits.keep_off:
        ahead, aside = plane.ahead_of(start, angle, enemy), plane.ahead_of(start, angle + 90, enemy)
        far = min(far, ahead - sqrt(keep**2 - aside**2)) if ahead > 0 and abs(aside) < keep else far
    _, _, east, south = battle.setting.ground.box
    for here, there, limit in zip(start, end, (east, south), strict=True):
        edge = min(max(there, team.unit.radius), limit - team.unit.radius)
        far = min(far, most * (edge - here) / (there - here)) if there != edge and there != here else far
    return max(safe, 0), max(far, 0)
