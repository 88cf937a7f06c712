"""Quick estimates of what a place is worth to a team. They need only be good enough to compare places."""

from functools import cache

from counterfire.games.tank_aces.battle.missions.scrapyard import experience
from counterfire.games.tank_aces.battle.rules import sight
from counterfire.games.tank_aces.battle.rules.guns import has_moved
from counterfire.games.tank_aces.battle.state import LEADER, Battle, Marker, Team
from counterfire.space import plane
from counterfire.space.plane import INCH, Point

_HULLS = 230
"""What two hulls take off the distance between their centres."""


@cache
def _damage(armour: int, anti_tank: int, firepower: int) -> float:
    """A Bail Out counts as half a kill."""
    below, burns = min(6, max(0, anti_tank - armour - 1)) / 6, (7 - firepower) / 6
    return below * (1 + burns) / 2 + (1 <= anti_tank - armour <= 6) * burns / 12


def harm(battle: Battle, gunner: Team, target: Team, moved: bool) -> float:
    gun, far = gunner.unit.type.gun, plane.distance(gunner.at, target.at) - _HULLS
    if far > gun.range * INCH or (seen := sight.sight(battle, gunner, target)) == sight.BLOCKED:
        return 0
    long = far > battle.length("long-range")
    faces = max(0, 7 - target.unit.hit_on - long - seen)
    hits = gun.rof * faces / 6
    if moved:
        steady = "stabiliser" in gunner.unit.type.rules or gun.rof == 1
        hits = max(gun.rof // 2 * faces, steady * gun.rof * (faces - 1)) / 6
    if battle.dark:
        hits *= max(0, 1 - far / (7 * battle.length("sighting")))
    if not target.tank:
        return hits * 0.2
    flanked = plane.ahead_of(target.at, target.facing, gunner.at) < 0
    armour = (target.unit.type.side if flanked else target.unit.type.front) + long
    return min(1, hits * _damage(armour, gun.anti_tank, gun.firepower)) * (1 if target.operational else 0.7)


class Outlook:
    """One team's prospects this turn."""

    def __init__(self, battle: Battle, team: Team, may_shoot: bool) -> None:
        self.battle, self.team, self.may_shoot = battle, team, may_shoot
        self.enemies = sorted(battle.enemies(team.unit.side), key=lambda enemy: plane.distance(enemy.at, team.at))[:7]
        lead = _lead(battle, team)
        self.goal, self.close_enough, self.urge = _goal(battle, team, self.enemies, lead)
        self.caution = (1.2 if team.ace else 0.5) * (1.6 if lead > 0 else 0.4 if lead < 0 else 1)

    def worth(self, there: Team, moved: bool) -> float:
        battle, moved = self.battle, moved or has_moved(self.battle, self.team)
        dealt = max((harm(battle, there, enemy, moved) for enemy in self.enemies), default=0) if self.may_shoot else 0
        threats = sorted(
            (harm(battle, enemy, there, False) for enemy in self.enemies if enemy.operational), reverse=True
        )
        # The enemy has other targets too, so each further gun that bears counts for less.
        taken = sum(threat / rank for rank, threat in enumerate(threats, 1))
        short = max(0, plane.distance(there.at, self.goal) - self.close_enough)
        return dealt - self.caution * taken - self.urge * (short / INCH + 5 * (short > 0))


def _lead(battle: Battle, team: Team) -> int:
    """In Scrapyard, once the end is in sight or the dice have spoken."""
    if battle.setting.scenario.mission != "scrapyard" or (battle.turn < 5 and not battle.kills):
        return 0
    earned = experience(battle)
    return earned.pop(team.unit.seat) - max(earned.values())


def _goal(battle: Battle, team: Team, enemies: list[Team], lead: int) -> tuple[Point, int, float]:
    """Where it wants to be, how near is near enough, and what an inch toward that is worth."""
    side, hold = team.unit.side, battle.length("objective")
    friends = [friend for friend in battle.friends(side) if friend.operational]

    def far(marker: Marker, other: Team = team) -> float:
        return plane.distance(marker.at, other.at)

    prizes = sorted((marker for marker in battle.markers if marker.kind in ("objective", "post")), key=far)
    ours = [prize for prize in prizes if prize.owner in (side, *battle.setting.seats(side))]
    for prize in ours:
        threatened = any(far(prize, enemy) < 14 * INCH for enemy in battle.enemies(side))
        if not team.tank or (threatened and sum(far(prize, friend) < far(prize) for friend in friends) < 2):
            return prize.at, hold, 0.04
    if theirs := [prize for prize in prizes if prize not in ours]:
        return theirs[0].at, hold, 0.012 if LEADER in team.marks else 0.015
    for edge in sorted((marker for marker in battle.markers if marker.kind == "edge"), key=far):
        if lead >= 0 and far(edge) < 16 * INCH and all(far(edge, friend) >= far(edge) for friend in friends):
            return edge.at, hold, 0.012
    urge = 0.002 if lead > 0 else 0.006 + 0.003 * battle.turn
    return (enemies[0].at, 12 * INCH, urge) if enemies else (battle.setting.ground.centre, hold, urge)
