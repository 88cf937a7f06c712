"""Moving a unit or a Blind, in straight legs from corner to corner."""

from collections.abc import Iterator
from itertools import pairwise
from math import ceil

from counterfire.engine import Refusal
from counterfire.games.air_power.ground import DISC
from counterfire.games.air_power.rules.concealment import LookAbout, sees_blind, stumbled_on
from counterfire.games.air_power.rules.opportunity import Exposure
from counterfire.games.air_power.rules.questions import OFF_TABLE
from counterfire.games.air_power.state import Battle, Blind, Unit
from counterfire.space import plane
from counterfire.space.plane import INCH, Point

MOST_CORNERS = 4
Corners = tuple[Point, ...]


def rate(battle: Battle, group: list[Unit | Blind]) -> tuple[int, int]:
    """The slowest unit's fixed inches and die multiplier, judged on an average roll (C-16, C-17, C-36)."""
    blind = battle.values.concealment.blind_move, 1
    rates = [(piece.type.move, piece.type.move_factor) if isinstance(piece, Unit) else blind for piece in group]
    return min(rates, key=lambda each: 2 * each[0] + 7 * each[1])


def pinned(piece: Unit | Blind) -> bool:
    """Whether it is suppressed, and so moves only the variable distance (C-17, C-39)."""
    return piece.suppressed if isinstance(piece, Unit) else piece.suppressions > 0


def on_wheels(piece: Unit | Blind) -> bool:
    """Whether it pays a vehicle's costs for terrain. A Blind always does, whatever it holds."""
    return isinstance(piece, Blind) or piece.type.vehicle


def start_of(battle: Battle, piece: Unit | Blind, to: Point) -> Point:
    """A reserve comes on at the nearest point of its edge."""
    return battle.ground.on_edge(battle.setting.sides[piece.side].edge, to) if piece.id in battle.reserves else piece.at


def route(battle: Battle, piece: Unit | Blind, to: Point, corners: Corners = ()) -> tuple[Point, ...]:
    return (start_of(battle, piece, corners[0]), *corners, to) if corners else (start_of(battle, piece, to), to)


def cost_of(battle: Battle, piece: Unit | Blind, path: tuple[Point, ...]) -> int:
    cost, wheels = 0, on_wheels(piece)
    for start, end in pairwise(path):
        cost += battle.ground.cost(start, end, wheels)
    return cost


def why_not_move(
    battle: Battle, piece: Unit | Blind, to: Point, allowance: int, corners: Corners = ()
) -> Refusal | None:
    """Each corner has passed this test already, so only the last leg can be blocked."""
    if not battle.ground.holds(to):
        return OFF_TABLE
    path = route(battle, piece, to, corners)
    if (cost := cost_of(battle, piece, path)) > allowance:
        rule = "C-16" if plane.length(path) > allowance else "C-19"
        return Refusal(f"That takes {plane.inches(cost)}, and {piece.name} has {plane.inches(allowance)}.", rule)
    other = battle.in_the_way(to, piece.id) or _enemy_across(battle, piece.side, path[-2], to)
    return Refusal(f"{other.name} is in the way.", "C-1") if other else None


def _enemy_across(battle: Battle, side: str, start: Point, end: Point) -> Unit | Blind | None:
    north, south = (start[1] - DISC, end[1] + DISC) if start[1] < end[1] else (end[1] - DISC, start[1] + DISC)
    for other in battle.pieces():
        if other.side != side and north < other.at[1] < south and plane.off_line(other.at, start, end) < DISC - 1:
            return other
    return None


def farthest(battle: Battle, piece: Unit | Blind, allowance: int, count: int, corners: Corners = ()) -> Iterator[Point]:
    """The limit of a move in `count` directions or, for a reserve, from `count` places along its edge."""
    ground, wheels = battle.ground, on_wheels(piece)
    if corners:
        allowance -= cost_of(battle, piece, route(battle, piece, corners[-1], corners[:-1]))
    for number in range(count):
        start, angle = corners[-1] if corners else piece.at, 360 * number // count
        if piece.id in battle.reserves and not corners:
            along = plane.between((0, 0), (ground.width, ground.depth), number / (count - 1))
            start, angle = start_of(battle, piece, along), battle.setting.forward(piece.side)
        yield ground.farthest(start, plane.step(start, angle, allowance), wheels, allowance)


def as_far_as(battle: Battle, piece: Unit | Blind, toward: Point, allowance: int) -> Point | None:
    """The nearest to a place that a straight move can end, or None if it can make no headway."""
    if not why_not_move(battle, piece, toward, allowance):
        return toward
    if (start := start_of(battle, piece, toward)) == toward:
        return None
    end = battle.ground.farthest(start, toward, on_wheels(piece), allowance)
    long = round(plane.distance(start, end))
    places = (plane.between(start, end, far / long) for far in range(long, 0, -DISC // 2))
    return next((at for at in places if not why_not_move(battle, piece, at, allowance)), None)


def move(
    battle: Battle, piece: Unit | Blind, to: Point, facing: int | None, draws_fire: bool, corners: Corners = ()
) -> None:
    path = route(battle, piece, to, corners)
    start, points = path[0], _path(battle, piece, path)
    corners = tuple(at for at in points[:-1] if at in corners)
    if isinstance(piece, Blind):
        battle.put(piece.but(at=points[-1]))
        battle.log("move", "C-36", unit=piece.id, path=[list(at) for at in (start, *corners, points[-1])])
        battle.push(LookAbout())
        return
    battle.reserves.pop(piece.id, None)
    battle.put(piece.but(at=start, ambush=False))
    exposure = Exposure(
        piece.id,
        points,
        battle.toward_enemy(piece.side, to) if facing is None else facing,
        piece.suppressed,
        corners=corners,
    )
    if draws_fire:
        battle.push(exposure)
    else:
        exposure.finish(battle)


def _path(battle: Battle, piece: Unit | Blind, path: tuple[Point, ...]) -> tuple[Point, ...]:
    """Each whole inch at which it could stop. A unit halts on finding a hidden enemy, and a Blind on being seen."""
    points = []
    for at in _inches(path):
        if not battle.in_the_way(at, piece.id):
            points.append(at)
            seen = isinstance(piece, Blind) and any(sees_blind(battle, u.at, at) for u in battle.enemies(piece.side))
            if seen or (isinstance(piece, Unit) and stumbled_on(battle, piece.side, at)):
                break
    return tuple(points)


def _inches(path: tuple[Point, ...]) -> Iterator[Point]:
    for start, end in pairwise(path):
        long = plane.distance(start, end)
        yield from (plane.between(start, end, n * INCH / long) for n in range(1, ceil(long / INCH)))
        yield end
