"""Quick estimates of what a place is worth to a team. They need only be good enough to compare places."""

from functools import lru_cache
from math import inf
from operator import itemgetter
from typing import NamedTuple

from counterfire.games.tank_aces.bots.tasks import task
from counterfire.games.tank_aces.bots.ways import DEEP, Way, has_a_river, way_to
from counterfire.games.tank_aces.rules import sight
from counterfire.games.tank_aces.rules.going import Crossing, going
from counterfire.games.tank_aces.rules.guns import has_moved
from counterfire.games.tank_aces.rules.missions.scrapyard import experience_lead
from counterfire.games.tank_aces.setting import AMBUSH_PARTY, Setting, Unit
from counterfire.games.tank_aces.state import BUSY, DOUBLED, DUG_IN, EDGE, LEADER, OBJECTIVE, POST, Battle, Marker, Team
from counterfire.space import plane
from counterfire.space.plane import INCH, Point

_HULLS = 230
"""What two hulls take off the distance between their centres."""
_PER_GUARD = 4 * INCH
_POST_URGE, _RAID_URGE = 0.1, 0.08
"""In the finale each turn at a post wins a point or denies one, which is worth more than a good shot."""
_TRENCH = 0.4
"""What it is worth to stay dug in, in a scenario's own mission."""
_CAUGHT = 0.04
"""What each enemy nearby costs a tank at the double, as he may drive into sight of it."""


class _Exchange(NamedTuple):
    """What a shot is worth, whichever way the two teams face."""

    reach: int
    hits: float
    front: float
    side: float
    """The damage that one hit does to each armour."""


def _damage(armour: int, anti_tank: int, firepower: int) -> float:
    """A Bail Out counts as half a kill."""
    below, burns = min(6, max(0, anti_tank - armour - 1)) / 6, (7 - firepower) / 6
    return below * (1 + burns) / 2 + (1 <= anti_tank - armour <= 6) * burns / 12


def harm(battle: Battle, gunner: Team, target: Team, moved: bool) -> float:
    return _as_seen(battle, gunner, target, moved, _harm_if_seen(battle, gunner, target, moved, sight.CLEAR))


def _as_seen(battle: Battle, gunner: Team, target: Team, moved: bool, in_the_open: float) -> float:
    seen = sight.sight(battle, gunner, target) if in_the_open else sight.BLOCKED
    if seen == sight.CONCEALED:
        thick = battle.smoke and not sight.close_quarters(battle) and sight.smoke_between(battle, gunner, target)
        return _harm_if_seen(battle, gunner, target, moved, 2 if thick else 1)
    return in_the_open if seen == sight.CLEAR else 0


@lru_cache(maxsize=1024)
def _exchange(setting: Setting, gunner: Unit, target: Unit, moved: bool, long: bool, concealed: int) -> _Exchange:
    gun = setting.values.best_weapon(gunner.type)
    faces = max(0, 7 - target.hit_on - long - concealed)
    hits = gun.rof * faces / 6
    if moved and gunner.type.gun:
        steady = "stabiliser" in gunner.type.rules or gun.rof == 1
        hits = max(gun.rof // 2 * faces, steady * gun.rof * (faces - 1)) / 6
    front, side = (_damage(own + long, gun.anti_tank, gun.firepower) for own in (target.type.front, target.type.side))
    return _Exchange(gun.range * INCH, hits, front, side)


def _harm_if_seen(battle: Battle, gunner: Team, target: Team, moved: bool, concealed: int) -> float:
    far = plane.distance(gunner.at, target.at) - _HULLS
    long = far > battle.length("long-range")
    reach, hits, front, side = _exchange(battle.setting, gunner.unit, target.unit, moved, long, concealed)
    if far > reach:
        return 0
    if battle.dark:
        hits *= max(0, 1 - far / (7 * battle.length("sighting")))
    if not target.armoured:
        return min(1, hits * 0.6) if target.unit.tank else hits * 0.2
    damage = side if plane.ahead_of(target.at, target.facing, gunner.at) < 0 else front
    if target.turret is not None:
        damage = (damage + (side if plane.ahead_of(target.at, target.turret, gunner.at) < 0 else front)) / 2
    return min(1, hits * damage) * (1 if target.operational else 0.7)


class Situation:
    """One team's goal this turn, and the enemies that it has to reckon with."""

    def __init__(self, battle: Battle, team: Team, may_shoot: bool) -> None:
        self.battle, self.team, self.may_shoot = battle, team, may_shoot
        self.enemies = sorted(battle.enemies(team.unit.side), key=lambda enemy: plane.distance(enemy.at, team.at))[:7]
        lead = _lead(battle, team)
        own = task(battle, team) if battle.setting.own_mission else None
        self.goal, self.close_enough, self.urge = own or _goal(battle, team, self.enemies, lead)
        self.way = self._way()
        self.has_moved = may_shoot and has_moved(battle, team)
        self.caution = (1.2 if team.ace else 0.5) * (1.6 if lead > 0 else 0.4 if lead < 0 else 1)

    def _way(self) -> Way | None:
        """In a standard mission it drives straight at its goal, unless a river lies between."""
        battle, team = self.battle, self.team
        if battle.setting.own_mission:
            return way_to(battle, team, self.goal, self.close_enough)
        if not (team.tank and has_a_river(battle.setting.ground)):
            return None
        wades = any(own.going == DEEP for own in going(battle, (team.at, self.goal)).crossings)
        return way_to(battle, team, self.goal, self.close_enough) if wades else None

    def short(self, at: Point) -> float:
        """How far it would still have to go."""
        return self.way.short(at) if self.way else max(0, plane.distance(at, self.goal) - self.close_enough)

    def wades_needlessly(self, hazards: tuple[Crossing, ...]) -> bool:
        wades = any(hazard.going == DEEP for hazard in hazards)
        return wades and self.way is not None and self.way.is_dry(self.battle, self.team.at)

    def worth(self, there: Team, moved: bool, to_beat: float = -inf) -> float:
        """Lines of sight are slow to trace, so it stops once the place cannot be worth more than `to_beat`."""
        short, doubled = self.short(there.at), DOUBLED in there.marks
        worth = -self.urge * (short / INCH + 5 * (short > 0 or doubled))
        if self.way and DUG_IN in there.marks and there.at == self.team.at:
            worth += _TRENCH
        if doubled:
            worth -= _CAUGHT * sum(plane.distance(enemy.at, there.at) < 28 * INCH for enemy in self.enemies)
        if self.may_shoot and BUSY not in there.marks:
            worth += self._best_shot(there, moved or self.has_moved, to_beat - worth)
        threats: list[float] = []
        taken = 0.0
        for enemy in self.enemies:
            if worth - taken <= to_beat:
                break
            if enemy.operational and (threat := harm(self.battle, enemy, there, False)):
                # The enemy has other targets too, so each further gun that bears counts for less.
                threats = sorted((*threats, threat * (1 + doubled)), reverse=True)
                taken = self.caution * sum([threat / rank for rank, threat in enumerate(threats, 1)])
        return worth - taken

    def _best_shot(self, there: Team, moved: bool, least: float) -> float:
        battle, best = self.battle, 0.0
        hopes = [(_harm_if_seen(battle, there, enemy, moved, sight.CLEAR), enemy) for enemy in self.enemies]
        for hope, enemy in sorted(hopes, key=itemgetter(0), reverse=True):
            if hope <= best or hope <= least:
                break
            best = max(best, _as_seen(battle, there, enemy, moved, hope))
        return best


def _lead(battle: Battle, team: Team) -> int:
    """Its lead in experience. It counts only in Scrapyard, from turn 5 or the first kill."""
    if battle.setting.scenario.mission != "scrapyard" or (battle.turn < 5 and not battle.kills):
        return 0
    return experience_lead(battle, team.unit.seat)


def _guards(battle: Battle, side: str, prize: Marker) -> int:
    return sum(plane.distance(enemy.at, prize.at) < 8 * INCH for enemy in battle.enemies(side))


def _keeps(battle: Battle, team: Team, post: Marker, friends: list[Team]) -> bool:
    """Whether the post needs this team, as it scores only while it is held. Troops that are on it are enough."""
    others = [friend for friend in friends if friend.id != team.id and friend.unit.role != AMBUSH_PARTY]
    if any(not other.tank and other.hull.distance_to(post.at) <= battle.length("objective") for other in others):
        return False
    return all(plane.distance(other.at, post.at) >= plane.distance(team.at, post.at) for other in others)


def _goal(battle: Battle, team: Team, enemies: list[Team], lead: int) -> tuple[Point, int, float]:
    """Where it wants to be, how near is near enough, and what an inch toward that is worth."""
    side, hold = team.unit.side, battle.length("objective")
    friends = [friend for friend in battle.friends(side) if friend.operational]

    def far(marker: Marker, other: Team = team) -> float:
        return plane.distance(marker.at, other.at)

    prizes = sorted((marker for marker in battle.markers if marker.kind in (OBJECTIVE, POST)), key=far)
    ours = [prize for prize in prizes if prize.owner in (side, *battle.setting.seats(side))]
    for prize in ours:
        if prize.kind == POST and _keeps(battle, team, prize, friends):
            return prize.at, hold, _POST_URGE
        threatened = any(far(prize, enemy) < 14 * INCH for enemy in battle.enemies(side))
        if not team.tank or (threatened and sum(far(prize, friend) < far(prize) for friend in friends) < 2):
            return prize.at, hold, 0.04
    if theirs := [prize for prize in prizes if prize not in ours]:
        # The fewer its guards and the later the hour, the more it is worth going for.
        prize = min(theirs, key=lambda own: far(own) + _PER_GUARD * _guards(battle, side, own))
        if prize.kind == POST:
            return prize.at, hold, _RAID_URGE * (1 + battle.turn / 8)
        return prize.at, hold, (0.012 if LEADER in team.marks else 0.015) * (1 + battle.turn / 8)
    for edge in sorted((marker for marker in battle.markers if marker.kind == EDGE), key=far):
        if lead >= 0 and far(edge) < 16 * INCH and all(far(edge, friend) >= far(edge) for friend in friends):
            return edge.at, hold, 0.012
    urge = 0.002 if lead > 0 else 0.006 + 0.003 * battle.turn
    return (enemies[0].at, 12 * INCH, urge) if enemies else (battle.setting.ground.centre, hold, urge)
