"""The plan of battle, in every mission: where each team is wanted, how soon, and how much risk the side should run.

Troops guard what the side could lose, and tanks go together for what it must take. With nothing to take they cover the
guards, and with nothing to guard either, they hunt.
"""

from statistics import fmean

from counterfire.games.tank_aces.bots.tasks import Task, objectives_wanted
from counterfire.games.tank_aces.bots.veteran.chart import on_grid
from counterfire.games.tank_aces.bots.veteran.field import sits_still
from counterfire.games.tank_aces.bots.veteran.prizes import distance_left, speed, turns_left
from counterfire.games.tank_aces.bots.veteran.weights import Weights
from counterfire.games.tank_aces.rules import command
from counterfire.games.tank_aces.rules.markers import can_hold, is_on
from counterfire.games.tank_aces.rules.missions.scrapyard import GOES_ON, experience_lead
from counterfire.games.tank_aces.scenario import FINALE
from counterfire.games.tank_aces.setting import AMBUSH_PARTY, OPPOSITE
from counterfire.games.tank_aces.state import AWAY, DESTROYED, LEADER, OBJECTIVE, POST, TABLE, Battle, Marker, Team
from counterfire.space import plane
from counterfire.space.plane import INCH, Point

_COVERING, _HUNTING, _GUARDING = 11 * INCH, 8 * INCH, 14 * INCH
_PER_GUARD, _PER_HELPER, _HELPING = 5 * INCH, 6 * INCH, 20 * INCH
_GUARD_URGE = 0.03
_PACE = 0.75
"""The share of a full move that a team makes good in a turn."""
_TURNS_OF_FIGHTING = 3
_USUAL_PRICE = 85
_BY_PRICE, _BY_PRICE_IN_SCRAPYARD = 0.75, 0.35
"""The share of a tank's worth that goes by its price. Scrapyard is won by counting tanks (TA-C10)."""
_A_PLATOON = 0.5
"""What the loss of a platoon does to its company's morale, on top of the loss of its teams."""
_NEW_MOUNT = 0.7
"""In the finale, an ace who is knocked out comes back in a new tank (TA-F6)."""
_AN_OPENING, _A_RACE = 0.55, 0.85
"""The pressure to make for an objective with no guard: if the enemy's tanks can get back to it, and if they cannot."""
_RAIDING = 0.95
"""In the finale every turn scores, so there is never time in hand."""


def strength(team: Team) -> float:
    """In ordinary tanks."""
    kind = team.unit.type
    if team.tank:
        return (kind.points or _USUAL_PRICE) / _USUAL_PRICE
    return 0.7 if kind.kind == "gun" else 0.3 if kind.gun and kind.gun.anti_tank > 4 else 0.2


def worth(battle: Battle, team: Team, weights: Weights) -> float:
    """Any tank counts toward the score and the morale of its side, and a dear one fights better too."""
    if team.unit.role == AMBUSH_PARTY:
        return 0.01
    by_price = _BY_PRICE_IN_SCRAPYARD if battle.setting.scenario.mission == "scrapyard" else _BY_PRICE
    plain = 1 + by_price * (strength(team) - 1) if team.tank else strength(team)
    if team.ace:
        return plain * (_NEW_MOUNT if is_finale(battle) else weights.ace)
    breaks = battle.setting.plan and battle.setting.stated.company_morale and team.where == TABLE
    return plain + _A_PLATOON / len(command.platoon(battle, team)) if breaks else plain


def is_finale(battle: Battle) -> bool:
    return battle.setting.scenario.mission == FINALE


def to_guard(battle: Battle, side: str) -> list[Marker]:
    seats = battle.setting.seats(side)
    homes = [battle.home(seat) for seat in seats]
    posts = [marker for marker in battle.markers if marker.kind == POST and marker.at in homes]
    return posts + [marker for marker in battle.markers if marker.kind == OBJECTIVE and marker.owner == side]


def to_take(battle: Battle, side: str) -> list[Marker]:
    ours = to_guard(battle, side)
    return [marker for marker in battle.markers if marker.kind in (POST, OBJECTIVE) and marker not in ours]


def centre(teams: list[Team]) -> Point:
    return round(fmean(team.at[0] for team in teams)), round(fmean(team.at[1] for team in teams))


class Tasks:
    def __init__(self, battle: Battle, seat: str, weights: Weights) -> None:
        self.battle, self.seat, self.weights = battle, seat, weights
        self.side = side = battle.setting.side_of(seat)
        self.enemies = battle.enemies(side)
        self.tanks = [team for team in battle.force(seat) if team.tank]
        self.guarded = to_guard(battle, side)
        self.guards_are_free = self._are_guards_free()
        freed = [team for team in battle.force(seat) if team.unit.type.kind == "infantry" and self.guards_are_free]
        self.attackers = self.tanks or freed
        self.centre = centre(self.attackers) if self.attackers else battle.home(seat)
        self.targets = self._targets()
        self.pressure, lead = self._standing()
        self.caution = weights.caution * (1 + weights.leading) ** lead
        if sits_still(battle, self.enemies) and not is_finale(battle):
            # It can wait for a safe shot, unless he scores a point for each turn that it waits.
            self.caution *= (1 + weights.patience) ** (2 if lead > 0 else 1)

    def _are_guards_free(self) -> bool:
        """Infantry joins the attack on an objective once the enemy has no tank left to come for its own."""
        battle = self.battle
        theirs = (team for team in battle.teams.values() if team.unit.side != self.side and team.tank)
        beaten = all(team.where in (DESTROYED, AWAY) for team in theirs)
        safe = all(self._danger(marker) > _GUARDING for marker in self.guarded)
        return beaten and safe and not is_finale(battle) and bool(to_take(battle, self.side))

    def _standing(self) -> tuple[float, float]:
        """How hard it must press, from 0 to 1, and how much it has to lose by a fair fight, from -1 to 1."""
        battle = self.battle
        if battle.setting.scenario.mission == "scrapyard":
            lead, hour = experience_lead(battle, self.seat), min(1, max(1, battle.turn) / (min(GOES_ON) - 1))
            return (0, hour**2) if lead > 0 else (hour * (1 if lead else 0.8), -(hour**2) * (1 if lead else 0.5))
        if is_finale(battle):
            return _RAIDING, 0
        if not self.targets or not self.attackers:
            return 0, 0
        target = self.targets[0]
        moves = min(distance_left(battle, own, own.at, target) / speed(own) for own in self.attackers) / _PACE
        guarded = self._guards(target) > 0
        pressure = (moves + _TURNS_OF_FIGHTING * guarded + 1) / max(1, turns_left(battle))
        theirs = [distance_left(battle, own, own.at, target) / speed(own) for own in self.enemies if own.tank]
        race = 0 if guarded else _A_RACE if min(theirs, default=moves) > _PACE * moves - 1 else _AN_OPENING
        pressure = min(1, max(pressure, self._odds() - 1, race))
        return pressure, -(pressure**3)

    def _odds(self) -> float:
        """Its strength on the table, over the enemy's."""
        ours, theirs = (sum(map(strength, self.battle.friends(side))) for side in (self.side, OPPOSITE[self.side]))
        return ours / max(theirs, 0.5)

    def _guards(self, marker: Marker) -> float:
        """The strength of the enemy near it. Troops on it are harder to shift than their price says."""
        near = (team for team in self.enemies if plane.distance(team.at, marker.at) <= _GUARDING)
        return sum(strength(team) + 1.2 * (not team.tank and is_on(self.battle, team, marker)) for team in near)

    def _targets(self) -> list[Marker]:
        """As many as it needs, of those that are nearest to its tanks and least guarded."""
        battle, targets = self.battle, to_take(self.battle, self.side)
        count = objectives_wanted(battle, self.side, targets) if battle.setting.plan and targets else 1

        def effort(marker: Marker) -> float:
            ways = [distance_left(battle, own, own.at, marker) for own in self.attackers]
            return fmean(ways or [plane.distance(self.centre, marker.at)]) + _PER_GUARD * self._guards(marker)

        return sorted(targets, key=effort)[:count]

    def of(self, team: Team) -> Task:
        battle, hold = self.battle, self.battle.length("objective")
        if post := self.post_of(team):
            return Task(post.at, hold, _GUARD_URGE)
        if team.ace and (stranded := self._leaderless()):
            return Task(on_grid(stranded.at, 4 * INCH), team.unit.command - INCH, _GUARD_URGE)
        urge = self.weights.urge + self.weights.haste * self.pressure**3
        if self.targets and team.unit.type.kind != "gun":
            platoons = [own[0].platoon for own in command.platoons(battle, self.tanks) if not own[0].ace]
            number = platoons.index(team.platoon) if team.platoon in platoons else 0
            return Task(self.targets[number % len(self.targets)].at, hold, urge)
        if self.guarded:
            return Task(min(self.guarded, key=self._danger).at, _COVERING, self.weights.urge)
        prey = min((own.at for own in self.enemies), key=self._trouble, default=battle.setting.ground.centre)
        # A coarse goal stays the same from turn to turn, and so does the way to it.
        return Task(on_grid(prey, _HUNTING), _HUNTING, urge if self.pressure else 0)

    def _trouble(self, prey: Point) -> float:
        """It hunts an enemy who is near, and has few friends at hand."""
        helpers = sum(max(0, 1 - plane.distance(prey, own.at) / _HELPING) for own in self.enemies)
        return plane.distance(self.centre, prey) + _PER_HELPER * helpers

    def _leaderless(self) -> Team | None:
        """A tank of a platoon that cannot advance until the ace reaches it (F-20)."""
        platoons = command.platoons(self.battle, self.tanks) if self.battle.setting.platoons else []
        return next((own[0] for own in platoons if own[1:] and not any(LEADER in team.marks for team in own)), None)

    def _danger(self, marker: Marker) -> float:
        """How far off the enemy is."""
        points = [own.at for own in self.enemies] or [self.battle.home_of_side(OPPOSITE[self.side])]
        return min(plane.distance(marker.at, at) for at in points)

    def post_of(self, team: Team) -> Marker | None:
        """What a team is to stand on. A tank stands guard only on its command post, if nobody else is nearer."""
        battle = self.battle
        if not self.guarded or not can_hold(battle, team) or self.guards_are_free:
            return None
        if not team.tank:
            return min(self.guarded, key=lambda marker: self._unsuited(team, marker))
        if not (post := next((own for own in self.guarded if self._is_own_post(own)), None)):
            return None
        far = plane.distance(team.at, post.at) if team.where == TABLE else battle.length("objective") + 2 * INCH
        others = (own for own in battle.force(self.seat) if own.operational and can_hold(battle, own))
        return None if any(own.id != team.id and plane.distance(own.at, post.at) < far for own in others) else post

    def _is_own_post(self, marker: Marker) -> bool:
        return marker.kind == POST and marker.at == self.battle.home(self.seat)

    def _unsuited(self, team: Team, marker: Marker) -> tuple[bool, float]:
        """Troops go to what has no guard, the most threatened first. Once on the table, they keep to what is near."""
        battle = self.battle
        troops = (own for own in battle.friends(self.side) if not own.tank and own.platoon != team.platoon)
        manned = any(can_hold(battle, own) and is_on(battle, own, marker) for own in troops)
        if team.where == TABLE:
            far = plane.distance(centre(command.platoon(battle, team)), marker.at)
            return manned and far > _HUNTING, far
        return manned or (marker.kind == POST and not self._is_own_post(marker)), self._danger(marker)
