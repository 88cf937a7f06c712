"""What a place offers against the enemy: the shots that it gives, and the fire that it draws if he stays or moves."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from counterfire.games.tank_aces.bots.veteran.chart import HULLS, Chart, chart_of, is_abeam
from counterfire.games.tank_aces.bots.veteran.exchange import Stance
from counterfire.games.tank_aces.bots.veteran.gunnery import IN_SMOKE, Gunnery, Shot, recovers
from counterfire.games.tank_aces.bots.veteran.weights import Weights
from counterfire.games.tank_aces.rules import guns, movement
from counterfire.games.tank_aces.rules.darkness import farthest_sight
from counterfire.games.tank_aces.rules.going import going
from counterfire.games.tank_aces.rules.paces import NORMAL
from counterfire.games.tank_aces.rules.placing import Zone
from counterfire.games.tank_aces.rules.sight import BLOCKED, CLEAR, sight, smoke_between
from counterfire.games.tank_aces.state import AWAY, MOVED, PLOTTED, WAITING, Battle, Team
from counterfire.space import plane
from counterfire.space.plane import INCH, Point

_MOST_FOES, _MOST_RIFLES = 12, 3
_FACINGS = 15
_HORIZON = 48 * INCH
_GETS_OUT = 5 / 6
"""The chance that a tank drives out of Difficult Going without bogging down."""
_ASSAULT = 0.05
"""The harm that an infantry team does to a tank in a charge, for each point of its Tank Assault rating."""


class Foe(NamedTuple):
    team: Team
    range: int
    lookouts: int
    """Those to which he can move."""
    ready: float


class Line(NamedTuple):
    """Between a place and a foe."""

    far: float
    outward: int
    inward: int
    flanked: float
    """The share of hits on the foe that would strike side armour."""


class Drive(NamedTuple):
    legs: tuple[Point, ...]
    through: float
    """The chance of getting there."""
    peril: float
    """The share of its worth that it may lose to mines or deep water."""
    wades: bool = False


class Duels(NamedTuple):
    """What one sort of team can do to each foe, and he to it."""

    range: int
    speeds: tuple[int, int]
    """From open ground, and out of bad going."""
    gunneries: list[tuple[Gunnery, Gunnery]]


class Field:
    def __init__(self, battle: Battle, side: str, foes: Sequence[Team], weights: Weights) -> None:
        """The battle has none of our own teams on the table, so that what is worked out holds however they move."""
        self.battle, self.weights, self.chart = battle, weights, chart_of(battle)
        self.long_range = battle.length("long-range")
        self.foes = [_foe(battle, self.chart, team) for team in foes]
        self.on_the_move = weights.on_the_move * (weights.from_rest if sits_still(battle, foes) else 1)
        self._anyone = max(battle.teams.values(), key=lambda team: (team.unit.side == side, team.tank))
        self._lines: dict[Point, tuple[list[Line], int]] = {}
        self._boggy: dict[Point, bool] = {}
        self._openings: dict[object, list[Shot]] = {}
        self._duels: dict[object, Duels] = {}
        self._stances: dict[object, Stance] = {}
        self.routes: dict[object, Drive | None] = {}
        """The ways from one point to another that have been tried."""

    def facing(self, at: Point) -> int:
        return self._lines_from(at)[1]

    def is_boggy(self, at: Point) -> bool:
        """Whether a tank that drives off from there must test for bogging down."""
        if (found := self._boggy.get(at)) is None:
            found = self._boggy[at] = is_in_bad_going(self.battle, at)
        return found

    def stance(self, team: Team, at: Point, facing: int, moved: bool, shoots: bool) -> Stance:
        """The team has the marks that the enemy will find on it. Teams of one sort share the answer."""
        unit = team.unit
        sort = id(unit.type), unit.rating, unit.role, unit.seat, team.marks
        if (found := self._stances.get(key := (sort, at, facing, moved, shoots))) is None:
            if (duels := self._duels.get(sort)) is None:
                duels = self._duels[sort] = self._duels_of(team)
            found = self._stances[key] = self._stance(duels, at, facing, moved, shoots)
        return found

    def _duels_of(self, team: Team) -> Duels:
        battle, bail = self.battle, self.weights.bail
        both = [(Gunnery(battle, team, foe, bail), Gunnery(battle, foe, team, bail)) for foe, *_ in self.foes]
        inch, mobility = team.tank * INCH, team.unit.mobility
        return Duels(_range(battle, team), (mobility.cross_country * inch, mobility.rough * inch), both)

    def _stance(self, duels: Duels, at: Point, facing: int, moved: bool, shoots: bool) -> Stance:
        (reach, speeds, gunneries), shots, drawn, later = duels, {}, {}, {}
        boggy = self.is_boggy(at)
        speed, stalking = speeds[boggy], self.weights.stalking * (_GETS_OUT if boggy else 1)
        for foe, line, (ours, theirs) in zip(self.foes, self._lines_from(at)[0], gunneries, strict=True):
            name, (far, seen, _, flanked) = foe.team.id, line
            halted = 0.0
            if seen != BLOCKED and far <= reach:
                halted = self._shot(ours, False, far, seen, flanked)
                if shoots and (harm := self._shot(ours, True, far, seen, flanked) if moved else halted):
                    shots[name] = harm
            if speed and halted < stalking * ours[True, False, CLEAR, True]:
                openings = self._openings_for(at, speed, reach, foe.team)
                halted = max([halted, *(stalking * self._in_sight(far - speed) * ours[shot] for shot in openings)])
            if halted:
                later[name] = halted
            if harm := self._fire_of(foe, theirs, line, at, facing):
                drawn[name] = harm
        return Stance(shots, drawn, later)

    def _shot(self, gunnery: Gunnery, moved: bool, far: float, seen: int, flanked: float) -> float:
        long = far > self.long_range
        harm = gunnery[moved, long, seen, flanked == 1]
        if 0 < flanked < 1:
            harm += flanked * (gunnery[moved, long, seen, True] - harm)
        return harm * self._in_sight(far) if self.battle.dark else harm

    def _in_sight(self, far: float) -> float:
        """About the chance of seeing so far in the dark."""
        return min(1, max(0, 1.1 - far / farthest_sight(self.battle))) if self.battle.dark else 1

    def _fire_of(self, foe: Foe, gunnery: Gunnery, line: Line, at: Point, facing: int) -> float:
        team, harm = foe.team, 0.0
        if line.inward != BLOCKED and line.far <= foe.range:
            harm = self._shot(gunnery, False, line.far, line.inward, is_abeam(at, facing, team.at))
        if foe.lookouts and harm < self.on_the_move * gunnery[True, False, CLEAR, True]:
            best = max([gunnery[shot] for shot in self._openings_on(at, facing, foe)], default=0)
            harm = max(harm, self.on_the_move * best * self._in_sight(line.far - 6 * INCH))
        if team.unit.type.kind == "infantry" and line.far < team.unit.mobility.rough * INCH + 3 * INCH:
            harm += _ASSAULT * team.unit.type.tank_assault * (1 - harm)
        return harm * foe.ready

    def _openings_on(self, at: Point, facing: int, foe: Foe) -> list[Shot]:
        """The kinds of shot at a place that the foe can move to get."""
        if (found := self._openings.get(key := (at, facing, foe.team.id))) is None:
            found = self._openings[key] = self._shots_from(foe.lookouts, foe.range, at, facing)
        return found

    def _openings_for(self, at: Point, speed: int, reach: int, foe: Team) -> list[Shot]:
        """The kinds of shot at the foe that a team could move to get, from a place."""
        if (found := self._openings.get(key := (at, speed, reach, foe.id))) is None:
            lookouts = self.chart.within(self.chart.charted(at), speed * 5 // 6 - HULLS)
            found = self._openings[key] = self._shots_from(lookouts, reach, foe.at, foe.facing // 5 * 5)
        return found

    def _shots_from(self, lookouts: int, reach: int, at: Point, facing: int) -> list[Shot]:
        """Those that are plainly worse than another are left out."""
        chart, spot, found = self.chart, self.chart.charted(at), list[Shot]()
        if lookouts := lookouts & chart.within(spot, reach):
            close, abeam = chart.within(spot, self.long_range), chart.abeam(spot, facing)
            for side, arc in ((True, lookouts & abeam), (False, lookouts & ~abeam)):
                for long, among in ((False, arc & close), (True, arc & ~close)):
                    if among and (seen := chart.best_view(self.battle, spot, among)) != BLOCKED:
                        found.append((True, long, seen, side))
                        if seen == CLEAR:
                            break
        return found

    def _lines_from(self, at: Point) -> tuple[list[Line], int]:
        """With the facing that turns most of its front to the nearest guns."""
        if (found := self._lines.get(at)) is None:
            there = self._anyone.standing(at, 0)
            lines = [self._line(there, foe.team) for foe in self.foes]
            east = south = 0.0
            for (team, *_), line in zip(self.foes, lines, strict=True):
                menace = (1 if team.unit.type.kind != "infantry" else 0.1) * (1 if line.inward == BLOCKED else 3)
                pull = menace / (max(line.far, 8 * INCH) * (line.far + HULLS + 1))
                east, south = east + pull * (team.at[0] - at[0]), south + pull * (team.at[1] - at[1])
            ahead = round(east * 1e7), round(south * 1e7)
            facing = plane.bearing((0, 0), ahead) if lines else plane.bearing(at, self.battle.setting.ground.centre)
            found = self._lines[at] = lines, round(facing / _FACINGS) * _FACINGS % 360
        return found

    def _line(self, there: Team, foe: Team) -> Line:
        battle, at, far = self.battle, there.at, plane.distance(there.at, foe.at) - HULLS
        outward, inward = sight(battle, there, foe) if far < _HORIZON else BLOCKED, BLOCKED
        if outward != BLOCKED:
            inward = sight(battle, foe, there)
            if battle.smoke and smoke_between(battle, there, foe):
                outward = inward = IN_SMOKE
        hull = is_abeam(foe.at, foe.facing, at)
        turret = hull if foe.turret is None else is_abeam(foe.at, foe.turret, at)
        return Line(far, outward, inward, (hull + turret) / 2)


def _range(battle: Battle, team: Team) -> int:
    return max(arms.range for arms in guns.weapons(battle, team))


def _foe(battle: Battle, chart: Chart, team: Team) -> Foe:
    fresh, lookouts = team.but(travelled=0), 0
    full, rough = (movement.allowance(battle, fresh, NORMAL, rough) for rough in (False, True))
    if team.unit.type.kind != "gun":
        for number, at in enumerate(chart.lookouts):
            far = plane.distance(at, team.at)
            lookouts |= (far <= rough or (far <= full and not going(battle, (team.at, at)).crossings)) << number
    ready = 1 if team.operational else recovers(battle, team)
    return Foe(team, _range(battle, team), lookouts, ready)


def is_in_bad_going(battle: Battle, at: Point) -> bool:
    return any(own.going != "slow" for own in going(battle, (at, at)).crossings)


def sits_still(battle: Battle, enemies: Sequence[Team]) -> bool:
    """None of their tanks moved in their last turn."""
    return battle.played > 1 and not any(team.tank and MOVED in team.marks for team in enemies)


def has_a_gun(team: Team) -> bool:
    """One that is any danger to a tank."""
    return team.tank or (team.unit.type.gun is not None and team.unit.type.gun.anti_tank > 4)


def _expected(battle: Battle, side: str) -> list[Team]:
    """Enemies who have yet to deploy are imagined spread over their areas."""
    hidden = [team for team in battle.teams.values() if team.unit.side != side and team.where in (WAITING, PLOTTED)]
    return [
        team.standing(at, plane.bearing(at, battle.setting.ground.centre))
        for number, team in enumerate(hidden)
        for at in Zone(battle.areas[team.unit.seat], "").scattered(number, 1)
    ]


def field_of(battle: Battle, side: str, around: Sequence[Point], weights: Weights) -> Field:
    """With the foes that are nearest to these points."""
    enemies = battle.enemies(side) + _expected(battle, side)
    nearest = sorted(enemies, key=lambda team: min(plane.distance(team.at, at) for at in around))
    unarmed = [team.id for team in nearest if not has_a_gun(team)][_MOST_RIFLES:]
    chosen = {team.id for team in [team for team in nearest if team.id not in unarmed][:_MOST_FOES]}
    foes = tuple(team for team in enemies if team.id in chosen)
    conditions = (
        side,
        battle.wrecks,
        battle.light,
        battle.smoke,
        battle.works,
        battle.markers,
        battle.played,
        battle.step,
    )
    cached = _field_cache(battle.setting, tuple(enemies), foes, conditions, weights)
    if not cached:
        cleared = battle.copy()
        cleared.put(*(team.but(where=AWAY) for team in battle.friends(side)))
        cached.append(Field(cleared, side, foes, weights))
    return cached[0]


@lru_cache(maxsize=4)
def _field_cache(*position: object) -> list[Field]:
    """A roll for bogging breaks off a plan, and the next one starts from the same field."""
    return []
