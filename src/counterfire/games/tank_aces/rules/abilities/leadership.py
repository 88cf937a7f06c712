"""Forged By Fire to Birth of the Legend."""

from counterfire.games.tank_aces.rules import darkness, sight
from counterfire.games.tank_aces.rules.ability import Ability
from counterfire.games.tank_aces.rules.arms import Arms
from counterfire.games.tank_aces.rules.checks import Check
from counterfire.games.tank_aces.state import SHOOTING, Battle, Team
from counterfire.space import plane

_STRAIGHT_WITHIN = 10


def _ace_nearby(battle: Battle, seat: str, team: Team) -> Team | None:
    ace = battle.ace(seat)
    return ace if ace and ace.within(battle.length("leadership"), team) else None


class ForgedByFire(Ability):
    rule = "TA-A1"

    def remount(self, battle: Battle, seat: str, team: Team, check: Check) -> Check:
        return check.rerolling(self.rule) if _ace_nearby(battle, seat, team) else check


def _charges(battle: Battle, ace: Team, path: tuple[plane.Point, ...], enemy: Team) -> bool:
    """Whether the ace drove straight at a tank that he can see, and ended in its plain view."""
    return (
        enemy.tank
        and plane.angle_between(plane.bearing(*path), plane.bearing(path[0], enemy.at)) <= _STRAIGHT_WITHIN
        and (not battle.dark or ace.within(darkness.farthest_sight(battle), enemy))
        and sight.sight(battle, ace, enemy) != sight.BLOCKED
        and not sight.concealed(battle, enemy, ace)
    )


class ShieldedByCourage(Ability):
    rule = "TA-A2"

    def after_move(self, battle: Battle, team: Team, path: tuple[plane.Point, ...]) -> None:
        one_leg = len(path) == 2 and path[0] != path[1]
        if one_leg and any(_charges(battle, team, path, enemy) for enemy in battle.enemies(team.unit.side)):
            battle.put(team.marked("shielded"))
            battle.tell("shielded", self.rule, team)

    def armour(self, team: Team, facing: str) -> int:
        return facing == "front" and "shielded" in team.marks


class InspiringCommander(Ability):
    rule = "TA-A3"

    def covers(self, team: Team) -> bool:
        return team.tank

    def after_kill(self, battle: Battle, team: Team) -> None:
        if team.ace and battle.step == SHOOTING:
            battle.put(team.marked("inspiring"))

    def arms(self, battle: Battle, team: Team, arms: Arms) -> Arms:
        ace = _ace_nearby(battle, team.unit.seat, team) if arms.main and battle.step == SHOOTING else None
        inspired = ace and "inspiring" in ace.marks
        return arms.rerolling(1, "Inspiring Commander: one miss is re-rolled", self.rule) if inspired else arms


class BirthOfTheLegend(Ability):
    rule = "TA-A4"

    def check(self, battle: Battle, team: Team, check: Check) -> Check:
        return check.rerolling(self.rule) if check.what == "save" else check
