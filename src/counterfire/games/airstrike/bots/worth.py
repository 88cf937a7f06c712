"""What shots and positions are worth, in victory points. The weights are the bot's own rules of thumb."""

from collections.abc import Collection
from functools import lru_cache

from counterfire.games.airstrike.rules import combat_results, spoils
from counterfire.games.airstrike.rules.combat_results import DAMAGED, DESTROYED, Attack
from counterfire.games.airstrike.rules.ground import GroundStrike
from counterfire.games.airstrike.rules.groups import GroupStrike
from counterfire.games.airstrike.rules.ogres import TreadStrike, WeaponStrike
from counterfire.games.airstrike.rules.strike import Strike
from counterfire.games.airstrike.rules.structures import StructureStrike
from counterfire.games.airstrike.state import Battle, Unit
from counterfire.space.hexes import Hex, distances

Goal = tuple[float, Hex, int]
"""Its pull, its hex, and how near is near enough."""

DISABLING = 0.45
"""The share of a unit's worth that disabling it earns."""
TREAD = 1.2
"""A tread scores 1, and brings the Ogre nearer to a halt."""


def worth(unit: Unit) -> float:
    """Its points, and a little more for what it could still do."""
    return unit.points * unit.squads * (1.3 if unit.type.weapons else 1) + 1.5 * unit.bombloads + 6 * len(unit.load)


def spared(unit: Unit, side: str) -> bool:
    """A building that is worth more taken than destroyed, or is the side's own."""
    return unit.type.building and (unit.owner == side or unit.prize > unit.points)


@lru_cache(maxsize=256)
def kill_and_damage(attack: Attack) -> tuple[float, float]:
    """The chance of each."""
    chances = combat_results.chances(attack)
    return float(chances[DESTROYED]), float(chances[DAMAGED])


def strike_worth(battle: Battle, strike: Strike) -> float:
    target = strike.victim(battle)
    destroyed, damaged = kill_and_damage(strike.attack(battle))
    if isinstance(strike, TreadStrike):
        gain = TREAD * damaged * min(strike.treads, target.treads)
    elif isinstance(strike, WeaponStrike):
        weapon = target.type.weapons[strike.target.of.partition("/")[2]]
        gain = destroyed * (weapon.points + (0.2 if weapon.antipersonnel else 0.7) * weapon.attack)
    elif isinstance(strike, StructureStrike):
        if spared(target, strike.side):
            return -0.1
        gain = worth(target) * (destroyed + 0.7 * damaged * strike.sp(battle) / target.sp)
    elif isinstance(strike, GroundStrike):
        at_stake = sum(site.points for site in spoils.standing(battle, strike.side) if site.mark == strike.target.of)
        gain = at_stake * (destroyed + damaged * DISABLING)
    elif isinstance(strike, GroupStrike):
        members = strike.victims(battle)
        gain = sum(map(worth, members)) * (destroyed + damaged / sum(unit.squads for unit in members))
    else:
        gain = worth(target) * (destroyed + damaged * (1 / target.squads if target.type.infantry else DISABLING))
    return (-gain if target.side == strike.side else gain) + (
        strike_worth(battle, strike.riders) if strike.riders else 0
    )


def harm(strength: float, against: float, frail: bool) -> float:
    """The share of a target's worth that fire destroys: a straight line through the table, since guns combine."""
    share = (0.55 if frail else 0.4) * strength / against if against else float(strength > 0)
    return share if share < 1.0 else 1.0


def shot_worth(enemy: Unit, strength: float, against: float, frail: bool) -> float:
    if enemy.ogre:
        return 0.9 * strength
    return worth(enemy) * (min(1.0, strength / enemy.sp) if enemy.type.building else harm(strength, against, frail))


def boldness(battle: Battle, side: str) -> float:
    """How hard to press: an attacker more so as time runs out, a defender hardly at all."""
    scenario = battle.setting.scenario
    if battle.setting.side(side).stance == "attack":
        return 0.6 + battle.turn / scenario.turns
    # An Ogre has to be met: it will not stop for being waited for.
    return 0.8 if any(unit.ogre for unit in battle.enemies(side)) else 0.15


def contenders(goals: list[Goal], places: Collection[Hex], slope: float) -> list[Goal]:
    """Those goals that could be the best from some place, if each hex beyond a goal's reach costs it `slope`."""
    if len(goals) < 3 or not places:
        return goals
    far = distances(next(iter(places)))
    spread = max(map(far.__getitem__, places))
    floor = max([pull - slope * max(0, far[at] + spread - reach) for pull, at, reach in goals])
    return [goal for goal in goals if goal[0] - slope * max(0, far[goal[1]] - spread - goal[2]) >= floor]
