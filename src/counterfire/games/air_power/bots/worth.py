"""What shots, places and air attacks are worth, in rough shares of an enemy unit."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from math import inf

from counterfire.games.air_power.attack import Attack, Target, air_attack
from counterfire.games.air_power.ground import apart
from counterfire.games.air_power.rules import chances, fire
from counterfire.games.air_power.rules.air_attack import flight_against
from counterfire.games.air_power.rules.flak import known_flak
from counterfire.games.air_power.rules.shots import closest_friends
from counterfire.games.air_power.setting import Setting
from counterfire.games.air_power.sortie import Sortie
from counterfire.games.air_power.state import Battle, Blind, Unit
from counterfire.space import plane
from counterfire.space.plane import INCH, Point

_HARM = {"dispersed": 1, "forced back": 0.55, "disrupted": 0.35, "suppressed": 0.2}
_LOST_AIRCRAFT = 0.5
_FRIEND = 1.5
"""Harm to its own troops counts for more than harm to the enemy's."""


def _harm(shares: Mapping[str, Fraction]) -> float:
    return sum(weight * float(shares[name]) for name, weight in _HARM.items())


@lru_cache(maxsize=4096)
def harm(attack: Attack, left: int) -> float:
    return _harm(chances.results(attack, left))


def best_shot(battle: Battle, unit: Unit, enemies: list[Unit], moves: int = 1) -> tuple[float, str]:
    if fire.why_silent(unit):
        return 0, ""
    shots = [
        (harm(fire.direct_fire(battle, unit, enemy, moves).attack, enemy.cohesion_left), enemy.id)
        for enemy in enemies
        if not fire.why_not_fire(battle, unit, enemy)
    ]
    return max(shots) if shots else (0, "")


def nearest_enemies(battle: Battle, piece: Unit | Blind, count: int = 4) -> list[Unit]:
    return sorted(battle.enemies(piece.side), key=lambda enemy: plane.distance(enemy.at, piece.at))[:count]


def keeps_flak_ready(battle: Battle, unit: Unit) -> bool:
    return bool(unit.type.flak and battle.armies[battle.setting.enemy(unit.side)].tray.air)


def way_to_go(battle: Battle, at: Point) -> float:
    """Inches to the objective's middle, plus 3 to reward getting inside it. Inside, it is 0."""
    goal = battle.setting.objective
    return 0 if goal.region.holds(at) else 3 + plane.distance(at, goal.middle) / INCH


def urgency(battle: Battle, piece: Unit | Blind) -> float:
    """What each inch toward the objective is worth. Guns stay put, and so does a side that need only wait."""
    scenario = battle.setting.scenario
    if isinstance(piece, Unit) and piece.type.kind == "gun":
        return 0.002
    return 0.03 if scenario.objective.side == piece.side or scenario.turns - battle.turn < 3 else 0.014


def ground_worth(battle: Battle, piece: Unit | Blind, at: Point) -> float:
    """What a place is worth with no regard to fire, either given or taken."""
    worth = -urgency(battle, piece) * way_to_go(battle, at)
    if isinstance(piece, Blind):
        return worth
    return worth + 0.03 * battle.values.fire.cover_dice(battle.ground.cover(at, piece.type.vehicle))


def place_worth(
    battle: Battle, piece: Unit | Blind, at: Point, enemies: list[Unit], moves: int | None, to_beat: float = -inf
) -> float:
    """`moves` is None if the unit will not fire from there. Danger is not weighed once the place is beaten."""
    worth = ground_worth(battle, piece, at)
    if isinstance(piece, Blind) or not (in_sight := [enemy for enemy in enemies if battle.sees(at, enemy.at)]):
        return worth
    unit = piece.but(at=at, facing=battle.toward_enemy(piece.side, at), ambush=False)
    if moves:
        worth += best_shot(battle, unit, in_sight, moves)[0]
    return worth if worth < to_beat else worth - danger(battle, unit, in_sight)


def best_place(
    battle: Battle,
    piece: Unit | Blind,
    places: list[Point],
    enemies: list[Unit],
    moves: int | None,
    allowed: Callable[[Point], bool],
) -> Point | None:
    """The allowed place that is worth the most, or the first of equals. Only one that could win is weighed in full."""
    grounds = [(ground_worth(battle, piece, at), -number, at) for number, at in enumerate(places)]
    fires = moves and isinstance(piece, Unit) and not fire.why_silent(piece)
    best, chosen = (-inf, 0), None
    for ground, order, at in sorted(grounds, reverse=True):
        if not fires and (ground, order) < best:
            break
        worth = place_worth(battle, piece, at, enemies, moves, best[0])
        if (worth, order) > best and allowed(at):
            best, chosen = (worth, order), at
    return chosen


def danger(battle: Battle, unit: Unit, enemies: list[Unit]) -> float:
    """The fire that a unit would draw. Opportunity fire counts in full, and all of it more as morale runs out."""
    left, harms = unit.cohesion_left, []
    for enemy in enemies:
        if not enemy.suppressed and apart(unit.at, enemy.at) <= fire.reach(enemy, unit):
            soon = not enemy.fired and apart(unit.at, enemy.at) <= enemy.type.range[1] * INCH
            harms.append(harm(fire.direct_fire(battle, enemy, unit).attack, left) * (1 if soon else 0.4))
    return sum(harms) * (0.8 + 3 / (1 + battle.armies[unit.side].morale))


def strike_worth(battle: Battle, side: str, target: Unit | Blind) -> float:
    """What an air attack is worth, allowing for flak in view and the risk to the aircraft and the closest friend."""
    sortie = flight_against(battle, side, target).sortie
    victim = battle.as_target(target) if isinstance(target, Unit) else None
    guns = tuple(gun.type.flak for gun in known_flak(battle, side, target.at))
    friends = tuple(battle.as_target(friend) for friend in closest_friends(battle, side, target.at)[:1])
    return _strike_worth(battle.setting, sortie, victim, guns, friends)


@lru_cache(maxsize=2048)
def _strike_worth(
    setting: Setting, sortie: Sortie, victim: Target | None, guns: tuple[int, ...], friends: tuple[Target, ...]
) -> float:
    values, worth = setting.values, 0.0
    for end, chance in chances.through_flak(values, sortie, guns).items():
        if not end.flies_on:
            worth -= _LOST_AIRCRAFT * end.dispersed * float(chance)
            continue
        attack = air_attack(values, end.dice_left, victim)
        risk = sum(
            _strays(attack) * harm(air_attack(values, end.dice_left, f)._replace(stray_needs=0), f.left)
            for f in friends
        )
        worth += float(chance) * (harm(attack, victim.left if victim else 1) - _FRIEND * risk)
    return worth


@lru_cache(maxsize=1024)
def _strays(attack: Attack) -> float:
    return float(chances.results(attack, 1)["friendly fire"])
