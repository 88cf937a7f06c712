"""In a scenario's own mission: which objective each platoon takes or guards, and how pressing that is.

The standard missions have the simpler goals of `judgement`.
"""

from typing import NamedTuple

from counterfire.games.tank_aces.bots.ways import Way, way_to
from counterfire.games.tank_aces.rules import command, objectives, routes
from counterfire.games.tank_aces.rules.markers import can_hold, holders
from counterfire.games.tank_aces.setting import AMBUSH_PARTY, OPPOSITE
from counterfire.games.tank_aces.state import LEADER, TABLE, WAITING, Battle, Marker, Team
from counterfire.space import plane
from counterfire.space.plane import INCH, Point

_NEARBY, _THREATENING, _COVERING = 8 * INCH, 16 * INCH, 12 * INCH
_QUIET = 24 * INCH
_PER_GUARD = 3 * INCH
_KEEPERS = 2
"""So many teams stand on an objective. The other guards cover it from where they shoot best."""
_EASY_URGE, _GUARD_URGE, _UTMOST_URGE = 0.012, 0.04, 0.12
_LAST_CHANCE = 0.4
"""With no turn to spare, no danger outweighs the objective."""
_PACE = 0.7
"""The share of a full move that a team makes good in a turn."""
_TURNS_OF_FIGHTING = 2


class Task(NamedTuple):
    goal: Point
    close_enough: int
    urge: float
    """What an inch toward the goal is worth."""

    def way(self, battle: Battle, team: Team) -> Way:
        return way_to(battle, team, self.goal, self.close_enough)


def task(battle: Battle, team: Team) -> Task | None:
    """There is none if the mission has no objectives."""
    side = team.unit.side
    theirs = [marker for marker, _ in objectives.to_take(battle, side)]
    ours = [marker for marker, _ in objectives.on_table(battle) if marker.owner == side]
    if not (theirs or ours):
        return None
    stays = bool(ours) and not (theirs and team.tank)
    if team.where != TABLE:
        prize = _least_guarded(battle, team, ours) if stays else _targets(battle, side, theirs)[0]
    else:
        prize = _share(battle, team, ours, theirs, stays)
    return _guard(battle, team, prize) if prize in ours else _attack(battle, team, prize)


def objectives_wanted(battle: Battle, side: str, theirs: list[Marker]) -> int:
    """As many as win outright or, if the most objectives win at the turn limit, a majority too."""
    majority = len(theirs) // 2 + 1 if battle.setting.stated.at_turn_limit == "most-objectives" else 0
    return max(objectives.needed(battle, side), majority)


def _near(teams: list[Team], prize: Marker, far: int) -> list[Team]:
    return [team for team in teams if plane.distance(team.at, prize.at) <= far]


def _danger(battle: Battle, side: str, prize: Marker) -> float:
    """How far off the enemy is."""
    return plane.distance(prize.at, routes.threat(battle, side, prize.at))


def _can_guard(team: Team) -> bool:
    """Guns and the ace stand off from an objective, unless there is nobody else to hold it."""
    return team.unit.type.kind != "gun" and not team.ace


def _least_guarded(battle: Battle, team: Team, ours: list[Marker]) -> Marker:
    side = team.unit.side
    guards = [own for own in battle.friends(side) if _can_guard(own)]
    return min(ours, key=lambda prize: (len(_near(guards, prize, _NEARBY)), _danger(battle, side, prize)))


def _targets(battle: Battle, side: str, theirs: list[Marker]) -> list[Marker]:
    """As many as the side needs, of those that are nearest to its force and least guarded."""
    force, hold = [own for own in battle.friends(side) if own.operational], battle.length("objective")
    home = battle.home_of_side(side)

    def effort(prize: Marker) -> float:
        ways = sorted(way_to(battle, own, prize.at, hold).short(own.at) for own in force)
        far = sum(ways) / len(ways) if ways else plane.distance(home, prize.at)
        return far + _PER_GUARD * len(_near(battle.enemies(side), prize, _NEARBY))

    return sorted(theirs, key=effort)[: objectives_wanted(battle, side, theirs)]


def _share(battle: Battle, team: Team, ours: list[Marker], theirs: list[Marker], stays: bool) -> Marker:
    """Platoons and jobs are paired off, the nearest first, so that a guard stays put. Other platoons join in."""
    side = team.unit.side
    targets = _targets(battle, side, theirs) if theirs else []
    at_stake = [prize for prize, _ in objectives.to_take(battle, OPPOSITE[side]) if prize not in targets]
    at_stake.sort(key=lambda prize: _danger(battle, side, prize))
    guarded = [prize for prize in at_stake if not targets or _danger(battle, side, prize) < _THREATENING]
    mobile = [own for own in battle.friends(side) if own.unit.type.kind != "gun" and own.unit.role != AMBUSH_PARTY]
    free = [own for own in command.platoons(battle, mobile) if not command.independent(battle, own[0])]
    pairs = [(own, prize) for own in free for prize in guarded + targets if own[0].tank or not ours or prize in ours]
    while pairs:
        platoon, prize = min(pairs, key=lambda pair: _claim(battle, *pair))
        if platoon[0].platoon == team.platoon:
            return prize
        pairs = [pair for pair in pairs if pair[0] is not platoon and pair[1] != prize]
    if stays and team.tank:
        return guarded[0]
    head = _head(command.platoon(battle, team))
    return min(ours if stays else targets, key=lambda prize: plane.distance(head.at, prize.at))


def _claim(battle: Battle, platoon: list[Team], prize: Marker) -> float:
    """The less, the better. The ace is too precious to be sent, and tanks leave a quiet objective for another."""
    far = min(plane.distance(own.at, prize.at) for own in platoon)
    side = platoon[0].unit.side
    quiet = platoon[0].tank and prize.owner == side and _danger(battle, side, prize) > _THREATENING
    return far + _NEARBY * (platoon[0].ace and 2 * far > _NEARBY) + _QUIET * quiet


def _head(platoon: list[Team]) -> Team:
    return min(platoon, key=lambda own: (LEADER not in own.marks, own.id))


def _guard(battle: Battle, team: Team, prize: Marker) -> Task:
    side, hold = team.unit.side, battle.length("objective")
    others = [own for own in battle.friends(side) if own.operational and own.id != team.id]
    others = [own for own in others if can_hold(battle, own)]
    if holders(battle, prize, OPPOSITE[side]):
        return Task(prize.at, hold, _UTMOST_URGE)
    stands_off = not _can_guard(team)
    on_it = _near(others, prize, hold)
    if stands_off and any(_can_guard(own) for own in battle.force(team.unit.seat, WAITING)):
        return Task(prize.at, _COVERING, _GUARD_URGE)
    if team.unit.type.kind == "infantry" or len(on_it) < (1 if stands_off else _KEEPERS):
        alone = not on_it and _danger(battle, side, prize) < _THREATENING
        return Task(prize.at, hold, _UTMOST_URGE if alone else _GUARD_URGE)
    return Task(prize.at, _COVERING, _GUARD_URGE)


def _attack(battle: Battle, team: Team, prize: Marker) -> Task:
    """It stops to shoot while there is time in hand, and presses on as that runs out."""
    setting, hold = battle.setting, battle.length("objective")
    moves_left = setting.turn_limit - max(1, battle.turn) + (setting.stated.at_turn_limit != "draw")
    moves = way_to(battle, team, prize.at, hold).short(team.at) / (
        _PACE * INCH * max(1, team.unit.mobility.cross_country)
    )
    guarded = bool(_near(battle.enemies(team.unit.side), prize, _NEARBY))
    pressure = min(1, (moves + _TURNS_OF_FIGHTING * guarded) / max(1, moves_left))
    if moves + 1 > moves_left:
        return Task(prize.at, hold, _LAST_CHANCE)
    least = _EASY_URGE if guarded else _GUARD_URGE
    return Task(prize.at, hold, least + (_UTMOST_URGE - least) * pressure**3)
