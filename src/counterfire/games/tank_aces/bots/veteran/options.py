"""The orders that are worth weighing for one team: to stay, or to go to one of a few good places by a legal route."""

from collections.abc import Callable, Iterator, Sequence
from heapq import nlargest
from typing import NamedTuple

from counterfire.games.tank_aces.bots import support
from counterfire.games.tank_aces.bots.tasks import Task
from counterfire.games.tank_aces.bots.veteran.drives import safest_drive
from counterfire.games.tank_aces.bots.veteran.exchange import Shots, Stance
from counterfire.games.tank_aces.bots.veteran.field import Field
from counterfire.games.tank_aces.bots.veteran.prizes import Claim, Prize, a_point, turns_left
from counterfire.games.tank_aces.bots.veteran.tasks import is_finale
from counterfire.games.tank_aces.rules import command, guns, movement
from counterfire.games.tank_aces.rules.going import going
from counterfire.games.tank_aces.rules.paces import NORMAL, Pace
from counterfire.games.tank_aces.rules.routes import Route
from counterfire.games.tank_aces.rules.stormtroopers import why_no_storm
from counterfire.games.tank_aces.state import (
    BUSY,
    EDGE,
    FIRED,
    LEADER,
    MOVED,
    MOVEMENT,
    ORDERED,
    STORMED,
    Battle,
    Team,
)
from counterfire.space import plane
from counterfire.space.plane import INCH, Point

_RANKINGS = ((1, 1, 1, 4), (1, 0.3, 1, 4), (0, 2, 1, 2), (0.3, 0.15, 4, 2))
"""Ways to rank places, by the weight of shots, danger and ground; and how many of the best are kept for each."""
_FOR_EACH_TARGET, _FOR_EACH_PRIZE, _TARGETS = 1, 2, 3
_LOOKED_ROUND = 4
"""So many of the best places to fire from have their neighbours weighed too."""
_MOST_TRIED = 5
"""For each place that is wanted, so many are tried for a route."""
_BOMBARDING = 0.15
"""What it is worth for a gun or its observer to keep still, so that their battery can fire."""
_SCREENED = 0.35
"""The share of a duel's worth that is left if the enemy ace has a platoon round him."""
_SCOOTS = 0.55
"""The chance that a Stormtroopers move is allowed, and gets there."""
_SHORT_OF_IT = 3
"""Inches that are added to any way that does not arrive."""


class Option(NamedTuple):
    at: Point
    facing: int
    legs: tuple[Point, ...] | None
    """None if it stays as it is, and empty if it only turns."""
    pace: Pace
    stance: Stance
    claims: tuple[Claim, ...]
    risk: float = 0
    """What the going is expected to cost it."""


class Place(NamedTuple):
    at: Point
    pace: Pace
    stance: Stance
    shot: float
    danger: float
    ground: float
    legs: tuple[Point, ...] = ()


def crowds(team: Team, at: Point, other: Team, other_at: Point) -> bool:
    return plane.distance(at, other_at) < _elbow_room(team, other)


def _elbow_room(team: Team, other: Team) -> float:
    return 0.92 * (team.unit.radius + other.unit.radius)


class Scout:
    """Looks over the ground for one team."""

    def __init__(
        self, battle: Battle, field: Field, team: Team, task: Task, prizes: Sequence[Prize], worths: dict[str, float]
    ) -> None:
        self.battle, self.field, self.team, self.prizes, self.worths = battle, field, team, prizes, worths
        self.task, self.way = task, task.way(battle, team) if task.urge else None
        aces = [foe.team for foe in field.foes if foe.team.ace] if team.ace and is_finale(battle) else []
        # An ace who has joined a platoon is the last of it to be hit (F-30).
        self.aces = {ace.id: _SCREENED if command.joined(battle, ace)[1:] else 0.8 for ace in aces}
        self.shoots = battle.step == MOVEMENT and not guns.why_silent(battle, team)

    def _ground(self, at: Point) -> float:
        short = self.way.short(at) if self.way else 0
        bogs = self.field.weights.thickets * (self.team.tank and self.field.is_boggy(at))
        return -self.task.urge * (short / INCH + _SHORT_OF_IT) * bool(short) - bogs

    def _personal_business(self, stance: Stance) -> float:
        """In the finale, an ace who destroys an ace scores a point (TA-F7)."""
        if not self.aces:
            return 0
        duels = (odds * stance.shots.get(name, 0) - 0.6 * stance.drawn.get(name, 0) for name, odds in self.aces.items())
        return a_point(self.battle, self.field.weights) * sum(duels)

    def _marked(self, *marks: str) -> Team:
        return self.team.without(LEADER, ORDERED, STORMED).marked(*marks)

    def _claims(self, team: Team, at: Point, facing: int, through: float) -> tuple[Claim, ...]:
        return tuple(prize.claim(self.battle, team, at, facing, through) for prize in self.prizes)

    def staying(self) -> Option:
        battle, team, moved = self.battle, self._marked(), guns.has_moved(self.battle, self.team)
        facing = team.facing // 5 * 5
        stance = self.field.stance(team, team.at, facing, moved, self.shoots)
        if stance.shots and MOVED not in team.marks:
            # It will fire, and may turn to do so (F-10).
            facing = self.field.facing(team.at) if team.tank else facing
            stance = self.field.stance(team.marked(FIRED), team.at, facing, moved, True)
        ground = self._ground(team.at) + self._personal_business(stance)
        ground += _BOMBARDING * (self.shoots and support.is_ranging(battle, self.team))
        claims = self._claims(team, team.at, team.facing, team.operational)
        return Option(team.at, team.facing, None, NORMAL, stance._replace(ground=ground), claims)

    def options(self, pace: Pace) -> list[Option]:
        """The first is to stay."""
        places = list(self._places(pace))
        if self.team.tank:
            places += self._nearby(places, pace)
        found: dict[tuple[Point, Pace], Option | None] = {}
        for rank, among, count in self._rankings(places):
            wanted = float(count)
            for place in sorted(among, key=rank, reverse=True)[: count * _MOST_TRIED]:
                if (key := (place.at, place.pace)) not in found:
                    found[key] = self._option(place)
                # A place that it may fail to reach counts as less than one.
                if (option := found[key]) and (wanted := wanted - (0.6 if option.risk else 1)) <= 0:
                    break
        options = [self.staying(), *filter(None, found.values())]
        storms = self.battle.step == MOVEMENT and not why_no_storm(self.battle, self.team.marked(LEADER))
        return [self._scooting(option, places) for option in options] if storms and self.team.tank else options

    def _nearby(self, places: list[Place], pace: Pace) -> list[Place]:
        """The grid is coarse, and two inches can hide a tank from a gun. So it looks more closely round the best."""
        team, tried = self.team, {place.at for place in places}
        far = movement.allowance(self.battle, team, pace) - 2
        firing = (place for place in places if place.stance.shots)
        best = nlargest(_LOOKED_ROUND, firing, key=lambda place: place.shot - place.danger + place.ground)
        near = (at for place in best for at in self.field.chart.around(place.at))
        fresh = [at for at in near if at not in tried and plane.distance(team.at, at) <= far]
        return list(self._weighed(dict.fromkeys(fresh, ()), pace))

    def _scooting(self, option: Option, places: list[Place]) -> Option:
        """After it has fired, a Stormtroopers move may take it to a safer place nearby (F-18)."""
        (x, y), far = option.at, self.battle.length("extra-move")
        near = [own for own in places if (own.at[0] - x) ** 2 + (own.at[1] - y) ** 2 < far * far and own.pace == NORMAL]
        if not near or option.pace.marks or any(claim.takes for claim in option.claims):
            return option
        here, there = option.stance, min(near, key=lambda place: place.danger).stance
        if sum(there.drawn.values()) >= sum(here.drawn.values()):
            return option
        drawn, later = _mixed(here.drawn, there.drawn), _mixed(here.next_shots, there.next_shots)
        return option._replace(stance=here._replace(drawn=drawn, next_shots=later))

    def _rankings(self, places: list[Place]) -> Iterator[tuple[Callable[[Place], float], list[Place], int]]:
        def by(shots: float, danger: float, ground: float) -> Callable[[Place], float]:
            return lambda place: shots * place.shot - danger * place.danger + ground * place.ground

        for shots, danger, ground, count in _RANKINGS:
            yield by(shots, danger, ground), places, count
        for prize in self.prizes:
            reach = self.battle.length("objective") + self.team.unit.core
            on_it = [place for place in places if plane.distance(place.at, prize.marker.at) <= reach]
            calm = (place for place in places if prize.troops and place.pace == NORMAL)
            charges = [place for place in calm if prize.in_a_charge(self.battle, self.team, place.at)]
            yield by(1, 1, 1), on_it, _FOR_EACH_PRIZE
            yield by(1, 1, 1), charges, _FOR_EACH_PRIZE
            if prize.loss and not on_it:
                yield _toward(prize.marker.at), places, 1
        best: dict[str, float] = {}
        for place in places:
            for name, harm in place.stance.shots.items():
                best[name] = max(best.get(name, 0), harm * self.worths[name])
        for name in sorted(best, key=best.__getitem__, reverse=True)[:_TARGETS]:
            yield _against(name), places, _FOR_EACH_TARGET

    def _places(self, pace: Pace) -> Iterator[Place]:
        battle, team = self.battle, self.team
        far = movement.allowance(battle, team, pace) - 2
        ahead = self._along_the_way(far)
        points = [team.at, *self.field.chart.places(team.at, far), *self._rims(far)]
        yield from self._weighed({**dict.fromkeys(points, ()), **ahead}, pace)
        hurry = self.way and self.way.short(team.at) > 1.2 * far and self.task.urge >= 2 * self.field.weights.urge
        called_to = self._called_back()
        need = (lambda at: plane.distance(at, called_to)) if called_to else (lambda at: -self._ground(at))
        for quick in Route(team.unit.seat, (team.id,), pace).paces(battle) if hurry or called_to else ():
            if not movement.why_not_pace(battle, team, quick):
                most = movement.allowance(battle, team, quick) - 2
                beyond = [at for at in self.field.chart.places(team.at, most) if plane.distance(team.at, at) > far]
                clear = (at for at in sorted(beyond, key=need)[:16] if not self._is_rough(at))
                yield from self._weighed({**dict.fromkeys(clear, ()), **self._along_the_way(most)}, quick)

    def _called_back(self) -> Point | None:
        """The objective that it is too far off to save."""
        team = self.team
        for prize, claim in zip(self.prizes, self._claims(team, team.at, team.facing, 1), strict=True):
            if team.tank and prize.loss and prize.moves == 1 and claim.saves < 0.1:
                return prize.marker.at
        return None

    def _is_rough(self, at: Point) -> bool:
        return bool(going(self.battle, (self.team.at, at)).crossings)

    def _along_the_way(self, far: int) -> dict[Point, tuple[Point, ...]]:
        if not self.way or not self.way.short(self.team.at) or far <= 0:
            return {}
        path = self.way.bends(self.battle, self.team.at, far)
        rough = movement.allowance(self.battle, self.team, NORMAL, rough=True) - 2
        cuts = (plane.cut_short(path, length)[1:] for length in (far, 0.75 * far, min(far, rough), 0.4 * far))
        return {legs[-1]: legs for legs in cuts if legs}

    def _rims(self, far: int) -> Iterator[Point]:
        """Guards bar most ways to a prize, so it tries all round the rim, and just short of them for a charge."""
        team, points = self.team, list[Point]()
        for prize in (prize for prize in self.prizes if prize.marker.kind != EDGE):
            rim = self.battle.length("objective") + team.unit.core - 2
            points += [plane.step(prize.marker.at, angle, rim / 2) for angle in range(0, 360, 72)]
            points += [plane.step(prize.marker.at, angle, rim) for angle in range(0, 360, 24 if prize.rivals else 60)]
            if guard := plane.nearest(team.at, prize.troops):
                short, heading = self.battle.length("charge") + team.unit.long / 2, plane.bearing(guard, team.at)
                points += [plane.step(guard, heading + turn, short) for turn in range(-60, 61, 30)]
        return (at for at in points if plane.distance(team.at, at) <= far and min(at) >= 0)

    def _weighed(self, points: dict[Point, tuple[Point, ...]], pace: Pace) -> Iterator[Place]:
        field, team, worths = self.field, self._marked(MOVED, *pace.marks), self.worths
        shoots = self.shoots and BUSY not in pace.marks and "awkward-layout" not in team.unit.type.rules
        near = 2 * team.unit.radius + max(plane.distance(team.at, at) for at in (team.at, *points))
        others = [own for own in self.battle.on_table() if plane.distance(own.at, team.at) < near + 2 * INCH]
        keep = [(own.at, self._least_distance(own)) for own in others if own.id != team.id]
        for at, legs in points.items():
            if any((at[0] - x) ** 2 + (at[1] - y) ** 2 < least * least for (x, y), least in keep):
                continue
            stance = field.stance(team, at, field.facing(at), True, shoots)
            shot = max([harm * worths[name] for name, harm in stance.shots.items()], default=0)
            shot += field.weights.foresight * max(stance.next_shots.values(), default=0)
            harms = stance.drawn.values()
            danger = (max(harms, default=0) + 0.4 * sum(harms)) * 0.6 * worths[team.id]
            yield Place(at, pace, stance, shot, danger, self._ground(at) + self._personal_business(stance), legs)

    def _least_distance(self, other: Team) -> float:
        if other.unit.side == self.team.unit.side:
            return _elbow_room(self.team, other)
        return self.battle.length("keep-off") + self.team.unit.core + other.unit.core

    def _can_stay_dry(self) -> bool:
        """Whether there is a bridge or a ford, and time to use it."""
        if any(prize.loss and not prize.moves for prize in self.prizes) or 0 <= turns_left(self.battle) <= 2:
            return False
        return self.way is not None and self.way.is_dry(self.battle, self.team.at)

    def _option(self, place: Place) -> Option | None:
        at, facing = place.at, self.field.facing(place.at)
        if at == self.team.at and plane.angle_between(facing, self.team.facing) < 20:
            return None
        led = any(LEADER in mate.marks for mate in command.platoon(self.battle, self.team))
        # Whether it ends In Command depends on the rest of the plan, so here it leads itself.
        team = self.team.marked(LEADER) if led else self.team
        if (key := (team, at, place.legs, place.pace)) not in self.field.routes:
            self.field.routes[key] = safest_drive(self.field.battle, team, place.pace, place.legs or (at,), facing)
        if not (drive := self.field.routes[key]):
            return None
        legs, through, peril, wades = drive
        if wades and self._can_stay_dry():
            return None
        shots, drawn, later, _ = place.stance
        if through < 1:
            shots, later = ({name: harm * through for name, harm in own.items()} for own in (shots, later))
        ground = through * place.ground + (1 - through) * self._ground(team.at)
        risk = ((1 - through) * self.field.weights.bogging + peril) * self.worths[team.id]
        claims = self._claims(self._marked(*place.pace.marks), at, facing, through)
        return Option(at, facing, legs, place.pace, Stance(shots, drawn, later, ground), claims, risk)


def _mixed(here: Shots, there: Shots) -> Shots:
    return {name: here.get(name, 0) * (1 - _SCOOTS) + there.get(name, 0) * _SCOOTS for name in {**here, **there}}


def _toward(goal: Point) -> Callable[[Place], float]:
    return lambda place: -plane.distance(place.at, goal) / (20 * INCH) - place.danger


def _against(target: str) -> Callable[[Place], float]:
    """The best shot at one enemy, out of sight of the rest."""

    def rank(place: Place) -> float:
        others = sum(place.stance.drawn.values()) - 0.7 * place.stance.drawn.get(target, 0)
        return place.stance.shots.get(target, -1) - 0.25 * others + place.ground

    return rank
