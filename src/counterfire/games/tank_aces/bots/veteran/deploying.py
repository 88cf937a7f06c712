"""Putting teams on the table: at deployment, from reserve and from ambush."""

from collections.abc import Iterator
from itertools import islice

from counterfire.gamebase.bots.adviser import Idea
from counterfire.games.tank_aces.bots.veteran.field import Field, field_of
from counterfire.games.tank_aces.bots.veteran.prizes import distance_left, speed
from counterfire.games.tank_aces.bots.veteran.tasks import Tasks, worth
from counterfire.games.tank_aces.bots.veteran.weights import Weights
from counterfire.games.tank_aces.bots.ways import DEEP
from counterfire.games.tank_aces.rules.going import going
from counterfire.games.tank_aces.rules.placing import ARRIVE, PLOT, SPRING, Placing, plotted
from counterfire.games.tank_aces.rules.questions import GO, to_place
from counterfire.games.tank_aces.setting import AMBUSH_PARTY
from counterfire.games.tank_aces.state import ACE, EDGE, FIRED, POST, PREPARING, TABLE, Battle, Marker, Team
from counterfire.space import plane
from counterfire.space.plane import INCH, Point

_MOST_PLACES, _SHORTLIST, _MOST_TRIED = 110, 5, 60
_BAD_GOING = {"mines": 1, DEEP: 0.6, "obstacle": 0.3, "difficult": 0.13}
"""A force that deploys in a wood is well hidden, but comes out of it slowly and piecemeal."""
_ON_GUARD, _SETTING_OUT = 0.5, 0.012
_TOGETHER = 0.014
"""What each inch costs that a tank deploys beyond arm's length of its friends."""
_ARMS_LENGTH = 6 * INCH
_FIRST_TO_THE_POST = 0.12
"""The share of a point that a tank is worth for starting within a move of the enemy's post."""
_FETCHED, _FETCHING = 0.6, 22 * INCH
"""The chance of getting an Edge that is just out of reach, and the distance at which none is left."""
_HANGING_BACK = 2
_SPRUNG_FOR = 0.3
"""An ambush waits for a shot as good as this."""


def place(battle: Battle, placing: Placing, weights: Weights) -> Idea:
    if placing.at:
        return Idea([GO], reason="The place is legal.")
    if found := _best(battle, placing, weights):
        team = battle.teams[placing.teams[0]]
        on_guard = "From there it guards what the enemy must take."
        reason = "It has the best balance of shots, cover and ground there." if team.tank or _party(team) else on_guard
        return Idea([*found, GO], reason=reason)
    return Idea(placing.choices(battle, placing.seat)[:1], reason="There is little room anywhere else.")


def is_worth_springing(battle: Battle, placing: Placing, weights: Weights) -> bool:
    team = battle.teams[placing.teams[0]]
    field = _field(battle, placing, weights)
    places = sorted(_places(field, placing), key=lambda at: -_shot(battle, field, team, at, weights))
    good = (at for at in places[:12] if _shot(battle, field, team, at, weights) >= _SPRUNG_FOR)
    single = placing.but(teams=placing.teams[:1])
    return battle.played > 1 and any(single.allows(battle, to_place(at)) for at in good)


def _party(team: Team) -> bool:
    return team.unit.role == AMBUSH_PARTY


def _field(battle: Battle, placing: Placing, weights: Weights) -> Field:
    side = battle.setting.side_of(placing.seat)
    return field_of(battle, side, [plane.middle(box) for box in placing.zone.boxes], weights)


def _shot(battle: Battle, field: Field, team: Team, at: Point, weights: Weights) -> float:
    shots = field.stance(team.but(marks=team.marks | {FIRED}), at, field.facing(at), False, True).shots
    return max((harm * worth(battle, battle.teams[name], weights) for name, harm in shots.items()), default=0)


def _places(field: Field, placing: Placing) -> list[Point]:
    zone, chart = placing.zone, field.chart
    inside = [at for at in (*chart.cover, *chart.lookouts) if zone.holds(field.battle, plane.corners((*at, *at)))]
    inside = list(dict.fromkeys(inside))
    return inside[:: 1 + len(inside) // _MOST_PLACES] + list(zone.scattered(0, 12 if inside[_SHORTLIST * 3 :] else 30))


def _round(marker: Marker) -> Iterator[Point]:
    yield marker.at
    yield from (plane.step(marker.at, angle, far) for far in (150, 300, 440) for angle in range(0, 360, 45))


def _best(battle: Battle, placing: Placing, weights: Weights) -> list[str]:
    """The first team's place gets a glance, and for the best few that are legal, the whole formation's."""
    seen = battle.copy()
    if placing.way == PLOT:
        seen.put(*plotted(battle, battle.setting.side_of(placing.seat)))
    site = _Site(seen, placing, weights)
    points = [at for at in (*(_round(site.post) if site.post else ()), *_places(site.field, placing)) if min(at) >= 0]
    ranked = islice(sorted(points, key=lambda at: -site.worth(site.first, at)), _MOST_TRIED)
    drafts = (draft for at in ranked if (draft := _draft(battle, placing, at, site.field.facing(at))))
    shortlist = islice(drafts, _SHORTLIST * (3 if site.post else 1) if placing.teams[1:] else 1)
    found = [(sum(site.worth(own, own.at) for own in draft.formation(battle)), order) for draft, order in shortlist]
    return max(found, default=(0, []))[1]


def _draft(battle: Battle, placing: Placing, at: Point, facing: int) -> tuple[Placing, list[str]] | None:
    choices, turn = [to_place(at)], f"face {facing}"
    if not placing.allows(battle, choices[0]):
        return None
    draft = placing.but(at=at)
    turns = placing.way != ARRIVE and draft.allows(battle, turn)
    return (draft.but(facing=facing), [*choices, turn]) if turns else (draft, choices)


class _Site:
    """Judges the places for one platoon."""

    def __init__(self, battle: Battle, placing: Placing, weights: Weights) -> None:
        self.battle, self.field, tasks = battle, _field(battle, placing, weights), Tasks(battle, placing.seat, weights)
        self.first = first = battle.teams[placing.teams[0]]
        self.task, self.post, self.hold = tasks.of(first), tasks.post_of(first), battle.length("objective")
        heads_off = tasks.targets and not self.post and not _party(first)
        self.way = self.task.way(battle, first) if heads_off or (tasks.guarded and first.tank) else None
        self.friends = [own.at for own in battle.force(placing.seat) if own.tank]
        edges = (own.at for own in battle.markers if own.kind == EDGE)
        self.edges = [at for at in edges if all(plane.distance(at, own) > self.hold for own in self.friends)]
        # In the finale the defender is likelier to move first (TA-F4), and a lost ace may cost a point (TA-F7).
        hangs_back = placing.way == PLOT and (first.ace or tasks.side == battle.attacker)
        self.raid = next((own for own in tasks.targets if own.kind == POST and heads_off and not hangs_back), None)
        self.springs = placing.way == SPRING and battle.step != PREPARING
        # Before the battle, the enemy may well have the first shot. Reserves have yet to move.
        self.care: float = tasks.caution * (0 if _party(first) else 0.3 if placing.way == ARRIVE else 1)
        self.care *= _HANGING_BACK if hangs_back else 1

    def worth(self, team: Team, at: Point) -> float:
        crossed = (own.going for own in going(self.battle, (at, at)).crossings)
        worth = -sum(_BAD_GOING.get(own, 0) for own in crossed if team.tank or own == "mines")
        if self.post:
            far = plane.distance(at, self.post.at)
            worth += _ON_GUARD * (far <= self.hold + team.unit.core) - 0.02 * far / INCH
        elif self.way:
            worth -= max(self.task.urge, _SETTING_OUT) * self.way.short(at) / INCH
        if self.raid and team.tank and distance_left(self.battle, team, at, self.raid) < speed(team) - INCH:
            worth += _FIRST_TO_THE_POST * self.field.weights.post
        if team.unit.type.kind != "infantry" or _party(team):
            worth += self._firefight(team, at)
        if team.tank and self.friends and not self.post:
            worth -= _TOGETHER * max(0, min(plane.distance(at, own) for own in self.friends) - _ARMS_LENGTH) / INCH
        if team.tank and self.edges:
            far = min(plane.distance(at, own) for own in self.edges) - self.hold
            worth += self.field.weights.edge * (1 if far <= 0 else _FETCHED * max(0, 1 - far / _FETCHING))
        return worth

    def _is_masked(self, team: Team, at: Point, foe: Team) -> bool:
        placed = foe.where == TABLE and team.tank
        return placed and any(plane.off_line(own, at, foe.at) < team.unit.wide / 2 for own in self.friends)

    def _firefight(self, team: Team, at: Point) -> float:
        seen_as = team.but(marks=team.marks & {ACE} | {FIRED} if self.springs else team.marks & {ACE})
        shots, drawn, later, _ = self.field.stance(seen_as, at, self.field.facing(at), False, True)
        danger = 0.6 * max(drawn.values(), default=0) + 0.25 * sum(drawn.values())
        later = {name: harm for name, harm in later.items() if not self._is_masked(team, at, self.battle.teams[name])}
        now = max(shots.values(), default=0) * self.springs
        return now + self.field.weights.foresight * max(later.values(), default=0) - self.care * danger
