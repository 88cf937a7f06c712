"""Objectives, command posts and Edges: the chance that a plan takes one, or lets the enemy take it (F-56)."""

from collections.abc import Iterable, Mapping, Sequence
from math import exp, prod
from typing import NamedTuple

from counterfire.games.tank_aces.bots.veteran.weights import Weights
from counterfire.games.tank_aces.bots.ways import way_to
from counterfire.games.tank_aces.rules import objectives
from counterfire.games.tank_aces.rules.markers import can_hold, is_on
from counterfire.games.tank_aces.rules.missions.finale import EXTRA_TURNS
from counterfire.games.tank_aces.setting import OPPOSITE
from counterfire.games.tank_aces.state import DOUBLED, EDGE, POST, RESERVE, Battle, Marker, Team
from counterfire.space import plane
from counterfire.space.plane import INCH, Point

_MENACE = (1, 0.5, 0.22, 0.08)
"""The chance that an enemy goes for an objective that nobody can save, by the moves that he needs to reach it."""
_CONTESTS = {EDGE: 0.25, POST: 0.45}
_CONTESTS_AN_OBJECTIVE = 0.85
"""The chance that an enemy who is within a move comes to contest it."""
_STEADY = 0.85
"""The chance that a guard gets back in time, or that one who is no part of the plan is still in action."""
_BAILING = 1.4
"""A bailed tank holds nothing, so fire tells more here than in losses."""
_BREAKS_IN = 0.45
"""The chance that one tank's assault brings it within reach of the marker."""
_CLEARING = 0.25
"""The share of a prize that it is worth to drive the troops off it."""
_DETOUR = 8 * INCH


class Claim(NamedTuple):
    """What one team, in one place, does for a prize."""

    takes: float
    saves: float
    charges: float = 0
    """The chance that it can assault the troops who stand on it."""


class Prize(NamedTuple):
    marker: Marker
    gain: float
    """What it is worth to hold it when our next turn starts."""
    loss: float
    """What it costs if the raiders get it."""
    moves: int
    """How many the nearest enemy needs to reach it."""
    raiders: tuple[str, ...]
    rivals: Mapping[str, float]
    """The enemies who could contest it, each with the chance that he does."""
    troops: tuple[Point, ...] = ()
    """Where the enemy's infantry and guns stand on it."""

    def in_a_charge(self, battle: Battle, team: Team, at: Point) -> bool:
        far = battle.length("charge") + team.unit.long / 2 + team.unit.core
        return team.armoured and any(plane.distance(at, own) <= far for own in self.troops)

    def claim(self, battle: Battle, team: Team, at: Point, facing: int, through: float = 1) -> Claim:
        if not can_hold(battle, team):
            return Claim(0, 0)
        marker, hold = self.marker, battle.length("objective")
        far = plane.distance(at, marker.at) - hold
        charges = through * (DOUBLED not in team.marks and self.in_a_charge(battle, team, at))
        if far <= team.unit.core or (far <= team.unit.radius and _hull_gap(team, at, facing, marker) <= hold):
            takes = DOUBLED not in team.marks and (marker.kind != EDGE or team.unit.role in ("hq", "combat"))
            return Claim(through * takes, through * (_STEADY if self.moves else 1), charges)
        if not self.loss or marker.kind == POST or not team.tank:
            return Claim(0, _BREAKS_IN * charges, charges)
        late = distance_left(battle, team, at, marker) - self.moves * speed(team)
        in_time = _STEADY if late <= 0 else (0.5 if self.moves else 0.03) * exp(-late / (8 * INCH))
        return Claim(0, max(through * in_time, _BREAKS_IN * charges), charges)

    def worth(self, claims: Iterable[tuple[str, Claim]], alive: Mapping[str, float]) -> float:
        """`alive` has each team's chance of coming through the exchange of fire."""
        untaken = unsaved = unbroken = 1.0
        for name, (takes, saves, charges) in claims:
            if takes or saves:
                lasts = alive.get(name, _STEADY) ** _BAILING
                untaken *= 1 - takes * lasts
                unsaved *= 1 - saves * (lasts if self.moves else 1)
                unbroken *= 1 - _BREAKS_IN * charges
        worth = self.gain * _CLEARING * (1 - unbroken)
        if self.gain and untaken < 1:
            free = prod([1 - chance * alive.get(name, 1) for name, chance in self.rivals.items()])
            # Even a claim that is contested draws his tanks back.
            worth += self.gain * (1 - untaken) * (0.03 + 0.97 * free)
        if self.loss:
            worth -= self.loss * unsaved * (1 - prod([1 - alive.get(name, 1) for name in self.raiders]))
        return worth


def _hull_gap(team: Team, at: Point, facing: int, marker: Marker) -> float:
    return team.standing(at, facing).hull.distance_to(marker.at)


def speed(team: Team) -> float:
    return max(1, team.unit.mobility.cross_country * INCH)


def distance_left(battle: Battle, team: Team, at: Point, marker: Marker) -> float:
    """To come within reach of a marker. A tank may always chance the river, so the way round counts only so far."""
    reach = battle.length("objective") + INCH
    straight = max(0, plane.distance(at, marker.at) - reach)
    if not team.tank or marker.kind == EDGE or not straight:
        return straight
    return min(way_to(battle, team, marker.at, battle.length("objective")).short(at) - INCH, straight + _DETOUR)


def moves_to(battle: Battle, team: Team, marker: Marker) -> int:
    """All but the last may be made at the double."""
    if is_on(battle, team, marker) and DOUBLED not in team.marks:
        return 0
    beyond = distance_left(battle, team, team.at, marker) - speed(team)
    return 1 + max(0, int(-(-beyond // (1.6 * speed(team)))))


def turns_left(battle: Battle) -> int:
    """After this one."""
    return battle.setting.turn_limit + battle.count(EXTRA_TURNS) - max(1, battle.turn)


def prizes(battle: Battle, side: str, near: Sequence[Team], weights: Weights) -> list[Prize]:
    """Those that these teams could do anything about."""
    enemies = [team for team in battle.enemies(side) if can_hold(battle, team)]
    aims = objectives.on_table(battle)
    found = [_objective(battle, side, enemies, marker, aim.from_turn, weights) for marker, aim in aims]
    for marker in battle.markers:
        in_reach = any(plane.distance(team.at, marker.at) < 2 * speed(team) + 5 * INCH for team in near)
        if marker.kind == POST and in_reach:
            found.append(_post(battle, side, enemies, marker, weights))
        elif marker.kind == EDGE and in_reach:
            found.append(Prize(marker, weights.edge, 0, 0, (), _rivals(battle, enemies, marker)))
    manned = (prize._replace(troops=_troops(battle, enemies, prize.marker)) for prize in found)
    return [prize for prize in manned if prize.gain or prize.loss]


def _rivals(battle: Battle, enemies: Sequence[Team], marker: Marker) -> dict[str, float]:
    comes, rivals = _CONTESTS.get(marker.kind, _CONTESTS_AN_OBJECTIVE), {}
    for team in enemies:
        if is_on(battle, team, marker):
            rivals[team.id] = 1 if team.operational else 0.6
        elif distance_left(battle, team, team.at, marker) <= speed(team):
            rivals[team.id] = comes if team.operational else 0.6 * comes
    return rivals


def a_point(battle: Battle, weights: Weights) -> float:
    """In the finale. A tank counts for less beside it, as the turns in which it could win points run out."""
    return weights.post * (0.6 + 2.4 / (max(0, turns_left(battle)) + 1))


def _troops(battle: Battle, enemies: Sequence[Team], marker: Marker) -> tuple[Point, ...]:
    return tuple(team.at for team in enemies if not team.tank and is_on(battle, team, marker))


def _post(battle: Battle, side: str, enemies: Sequence[Team], marker: Marker, weights: Weights) -> Prize:
    left, point = turns_left(battle), a_point(battle, weights)
    raiders = tuple(team.id for team in enemies if team.operational and not moves_to(battle, team, marker))
    he_scores = bool(raiders) and (left > 0 or side == battle.first)
    return Prize(marker, point * (left > 0), point * he_scores, 0, raiders, _rivals(battle, enemies, marker))


def _objective(
    battle: Battle, side: str, enemies: Sequence[Team], marker: Marker, from_turn: int, weights: Weights
) -> Prize:
    plan, foe = battle.setting.stated, OPPOSITE[side]
    counts_in = max(from_turn, 1 if plan.sudden_victory else battle.setting.turn_limit + 1) - battle.turn - 1
    gain = loss = 0.0
    if marker.owner != side:
        reinforced = any(team.where == RESERVE and team.unit.side == foe for team in battle.teams.values())
        gain = weights.victory / objectives.needed(battle, side) * (0.1 if counts_in > 0 else 0.8 if reinforced else 1)
    needs = {team.id: moves_to(battle, team, marker) + (not team.operational) for team in enemies}
    moves = max(min(needs.values(), default=len(_MENACE)), counts_in)
    if marker.owner != foe and moves < len(_MENACE):
        loss = weights.victory / objectives.needed(battle, foe) * _MENACE[moves]
        # His turn starts before ours, so an objective that he is on outweighs one that we could reach.
        loss *= 1 if moves else 2
    raiders = tuple(name for name, count in needs.items() if count <= moves)
    return Prize(marker, gain, loss, moves, raiders, _rivals(battle, enemies, marker) if gain else {})
