"""The places that are worth weighing for a move."""

from collections.abc import Iterator
from functools import lru_cache
from heapq import nsmallest

from counterfire.games.air_power.bots.veteran.outlook import Outlook
from counterfire.games.air_power.ground import DISC, Feature, Ground
from counterfire.games.air_power.rules import fire
from counterfire.games.air_power.rules.deployment import cover_places
from counterfire.games.air_power.state import Battle, Unit
from counterfire.space import plane
from counterfire.space.plane import INCH, Point

_MOST_ACROSS = 6
"""The rows and columns of places that are tried in the objective."""


@lru_cache(maxsize=16)
def posts(ground: Ground, objective: Feature) -> tuple[Point, ...]:
    """Places in the objective."""
    west, north, east, south = objective.region.box
    across, down = (
        range(low + min(60, (high - low) // 2), high, max(3 * DISC // 2, (high - low - 121) // (_MOST_ACROSS - 1)))
        for low, high in ((west, east), (north, south))
    )
    found = [(x, y) for x in across for y in down if objective.region.holds((x, y)) and ground.holds((x, y))]
    return tuple(found) or (ground.clamped(objective.middle),)


def _free_posts(battle: Battle, unit: Unit, count: int) -> list[Point]:
    nearest = sorted(posts(battle.ground, battle.setting.objective), key=lambda at: plane.distance(at, unit.at))
    return [at for at in nearest[: count + 8] if not battle.in_the_way(at, unit.id)][:count] or nearest[:1]


def _vantages(outlook: Outlook, unit: Unit, count: int) -> Iterator[Point]:
    """Just inside close range of the nearest enemies, before them and on their flanks, or right beside them."""
    battle = outlook.battle
    enemies = [foe.unit for foe in outlook.duels.near(unit) if not foe.guessed and fire.dice_against(unit, foe.unit)]
    for enemy in enemies[:count]:
        far = min(unit.type.range[0] * INCH, fire.reach(unit, enemy)) + DISC - 10
        bearing = plane.bearing(enemy.at, unit.at)
        front = plane.step(enemy.at, bearing, far)
        yield front if battle.ground.sees(front, enemy.at) else plane.step(enemy.at, bearing, DISC + 20)
        if enemy.type.target == "AT":
            side = min((enemy.facing + 90, enemy.facing - 90), key=lambda angle: plane.angle_between(angle, bearing))
            aside = min(far, max(DISC + 20, plane.ahead_of(enemy.at, side, unit.at)))
            yield plane.step(enemy.at, side, aside)


def _reached(battle: Battle, unit: Unit, aims: list[Point], allowance: int, wheels: bool) -> list[Point]:
    ends = (battle.ground.farthest(unit.at, at, wheels, allowance) for at in aims if at != unit.at)
    return list(dict.fromkeys(at for at in ends if at != unit.at))


def _cover(battle: Battle, unit: Unit, allowance: int, count: int) -> list[Point]:
    """The cover within reach that is nearest to the objective, and the nearest to the unit."""
    (x, y), goal = unit.at, battle.setting.objective.middle
    places = cover_places(battle.ground, unit.type.vehicle)
    near = [at for at in places if abs(at[0] - x) < allowance > abs(at[1] - y)]
    near = [at for at in near if plane.distance(at, unit.at) < 0.9 * allowance]
    forward = nsmallest(2 * count, near, key=lambda at: plane.distance(at, goal))[::2]
    return [*forward, *nsmallest(count - 1, near, key=lambda at: plane.distance(at, unit.at))]


def sketch(outlook: Outlook, unit: Unit, allowance: int, dash: bool) -> list[Point]:
    """A few places, by which to judge what an order would be worth. A `dash` only goes forward."""
    battle = outlook.battle
    aims = [*_free_posts(battle, unit, 1), *_vantages(outlook, unit, 2)]
    if not dash:
        onward = plane.bearing(unit.at, battle.setting.objective.middle)
        aims += [plane.step(unit.at, onward + turn, allowance) for turn in (55, -55, 180)]
        aims += _cover(battle, unit, allowance, 1)
    return _reached(battle, unit, aims, allowance, unit.type.vehicle)


def survey(outlook: Outlook, unit: Unit, allowance: int, wheels: bool) -> list[Point]:
    """The places from which a move is picked, once its dice are known."""
    battle = outlook.battle
    onward = plane.bearing(unit.at, battle.setting.objective.middle)
    aims = [*_free_posts(battle, unit, 12)[::2], battle.setting.objective.middle, *_vantages(outlook, unit, 3)]
    aims += [plane.step(unit.at, onward + turn, allowance) for turn in (20, -20, 45, -45, 85, -85, 135, -135, 180)]
    aims += [plane.step(unit.at, onward + turn, allowance / 2) for turn in (0, 70, -70, 180)]
    return _reached(battle, unit, aims + _cover(battle, unit, allowance, 3), allowance, wheels)


def round_about(at: Point) -> list[Point]:
    """Places a short step away, by which to better the best of a survey."""
    return [plane.step(at, angle, 1.3 * INCH) for angle in range(0, 360, 72)]


def entries(battle: Battle, unit: Unit, allowance: int, count: int) -> list[Point]:
    """Where a reserve can get to, from `count` places along its edge, the first of them opposite the objective."""
    ground, side = battle.ground, battle.setting.sides[unit.side]
    forward, ends = battle.setting.forward(side.id), []
    for number in range(count):
        aside = (number + 1) // 2 * (1 if number % 2 else -1) * (1.5 + number / 3) * INCH
        start = ground.on_edge(side.edge, plane.step(battle.setting.objective.middle, forward, 0, aside))
        ends += [
            ground.farthest(start, plane.step(start, forward, far), unit.type.vehicle, far)
            for far in (allowance, allowance // 2)
        ]
    return ends


def at_the_edge(battle: Battle, unit: Unit) -> Unit:
    """A reserve, as if it stood on its edge opposite the objective."""
    return unit.but(at=battle.ground.on_edge(battle.setting.sides[unit.side].edge, battle.setting.objective.middle))
