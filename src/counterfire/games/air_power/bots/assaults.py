"""When a close assault is worth an order."""

from counterfire.games.air_power.bots import worth
from counterfire.games.air_power.ground import apart
from counterfire.games.air_power.rules import assault, charge
from counterfire.games.air_power.rules.charge import PlanAssault
from counterfire.games.air_power.state import Battle, Blind, Unit
from counterfire.space import plane
from counterfire.space.plane import INCH

_GAINS = dict(zip(assault.OUTCOMES, (1, 0.55, -0.55, -1), strict=True))
_CLEARS_OBJECTIVE = 1.3
_LEAST_GAIN = 0.25


def best(battle: Battle, unit: Unit | Blind, least: float = 0) -> tuple[float, str]:
    """The worth of a single move into contact, and its target.

    Only enemies within a fair roll are weighed, and only if the fight itself is worth at least `least`.
    """
    if isinstance(unit, Blind) or not battle.hand.dice or unit.id not in battle.units:
        return 0, ""
    reach, least = (unit.type.move + 3 * unit.type.move_factor) * INCH, max(least, _LEAST_GAIN)
    near = (enemy for enemy in battle.enemies(unit.side) if apart(unit.at, enemy.at) <= reach)
    gains = ((_gain(battle, unit, enemy, least), enemy.id) for enemy in near)
    return max((each for each in gains if each[0] > _LEAST_GAIN), default=(0, ""))


def _gain(battle: Battle, unit: Unit, target: Unit, least: float) -> float:
    """The fight, less the fire that the unit would draw where it ends. It is 0 if the fight is worth under `least`."""
    prize = _CLEARS_OBJECTIVE if battle.setting.objective.region.holds(target.at) else 1
    plan = PlanAssault(unit.side, (unit.id,), target.id, False)
    if prize < least or charge.why_no_assault(battle, plan):
        return 0
    chances = assault.results(assault.first_round(battle, [unit], target, 1), unit, target)
    fight = sum(gain * float(chances[name]) for name, gain in _GAINS.items()) * prize
    if fight < least or plan.why_not_go(battle, 1):
        return 0
    there = unit.but(at=plane.step(target.at, plane.bearing(target.at, unit.at), INCH))
    watchers = [enemy for enemy in battle.enemies(unit.side) if not enemy.fired and battle.sees(there.at, enemy.at)]
    return fight * float(plan.reaches(battle, 1)) - worth.danger(battle, there, watchers)


def answer(battle: Battle, plan: PlanAssault) -> str:
    """The shortest charge that can arrive, with no support, as a second order is worth more by itself."""
    return f"charge {plan.lengths(battle)[0]}"
