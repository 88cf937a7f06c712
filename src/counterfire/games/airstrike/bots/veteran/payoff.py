"""What an attack is expected to earn, at the rules' own odds."""

from counterfire.games.airstrike.bots.veteran.appraisal import Appraisal
from counterfire.games.airstrike.bots.worth import kill_and_damage, spared
from counterfire.games.airstrike.rules.ground import GroundStrike
from counterfire.games.airstrike.rules.groups import GroupStrike
from counterfire.games.airstrike.rules.ogres import TreadStrike, WeaponStrike
from counterfire.games.airstrike.rules.strike import Strike
from counterfire.games.airstrike.rules.structures import StructureStrike
from counterfire.games.airstrike.state import Unit

_LAST_STAND = 0.5
_FINISHED_NOW, _FINISHED_LATER = 0.6, 0.4
"""The chance that a disabled vehicle is finished off, if more guns bear on it in this phase or only next turn."""


def payoff(appraisal: Appraisal, strike: Strike, followed: bool = False) -> float:
    """`followed` says that another attack on the same target can follow in this turn."""
    target = strike.victim(appraisal.battle)
    destroyed, damaged = kill_and_damage(strike.attack(appraisal.battle))
    whole, part = _stakes(appraisal, strike, target, followed) if destroyed or damaged else (0, 0)
    gain = (destroyed * whole + damaged * part) * (-1 if target.side == appraisal.side else 1)
    return gain + (payoff(appraisal, strike.riders) if strike.riders else 0)


def _stakes(appraisal: Appraisal, strike: Strike, target: Unit, followed: bool) -> tuple[float, float]:
    """What it is worth to destroy the target, and to damage it."""
    battle = appraisal.battle
    if isinstance(strike, TreadStrike):
        return 0, tread_worth(appraisal, target) * min(strike.treads, target.treads)
    if isinstance(strike, WeaponStrike):
        return _weapon_worth(appraisal, target, strike.target.of.partition("/")[2]), 0
    if isinstance(strike, GroundStrike):
        spoils = sum(site.points for site in appraisal.sites if site.mark == strike.target.of)
        points = spoils + _bridge_worth(appraisal, target)
        return points, points * _FINISHED_LATER
    if isinstance(strike, GroupStrike):
        members = strike.victims(battle)
        whole = sum(appraisal.worth(unit) + appraisal.menace(unit) for unit in members)
        return whole, whole / sum(unit.squads for unit in members)
    worth, menace = appraisal.worth(target), appraisal.menace(target)
    if isinstance(strike, StructureStrike):
        if target.side != appraisal.side and spared(target, appraisal.side) and not target.captured:
            return -1, -0.1
        return worth + menace, (0.7 * worth + menace) * strike.sp(battle) / target.sp
    if target.type.infantry:
        squad = (worth + menace) / target.squads
        return squad if strike.kind == "overrun" else worth + menace, squad
    finished = _FINISHED_NOW if followed else _FINISHED_LATER * bool(appraisal.turns_left)
    return worth + menace, worth * finished + menace


def tread_worth(appraisal: Appraisal, ogre: Unit) -> float:
    """A tread scores a point, slows the Ogre, and brings nearer the rest of its points (O-105)."""
    nearer = 0.3 + 0.3 * ogre.points / max(1, ogre.treads) + _LAST_STAND * appraisal.last_stand
    return 1 + nearer * bool(appraisal.turns_left or ogre.treads < 10)


def _weapon_worth(appraisal: Appraisal, ogre: Unit, name: str) -> float:
    points, arms = ogre.type.weapons[name].points, appraisal.kind(ogre).arms
    for number, arm in enumerate(arms):
        if arm.weapon == name:
            next_shot = appraisal.punch(ogre)[number] * 0.6 * appraisal.answered
            return points + (appraisal.arm_worth(ogre, number) + next_shot) / arm.barrels
    return points


def _bridge_worth(appraisal: Appraisal, place: Unit) -> float:
    """An objective on a river bridge is lost with the bridge."""
    battle = appraisal.battle
    if not battle.map.river_bridge(place.hex):
        return 0
    return sum(
        goal.points * (-1 if side.id == appraisal.side else 0.5)
        for side in battle.setting.scenario.sides
        for goal in side.objectives
        if int(goal.at) == place.hex
    )
