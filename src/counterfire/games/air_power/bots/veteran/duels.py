"""Each unit against each enemy near it: what either could do to the other, now and after a move."""

from functools import cached_property
from heapq import nsmallest
from typing import NamedTuple

from counterfire.games.air_power.attack import Target
from counterfire.games.air_power.bots.veteran import effects
from counterfire.games.air_power.bots.veteran.effects import Effect
from counterfire.games.air_power.bots.veteran.foes import Foe
from counterfire.games.air_power.bots.veteran.stakes import Stakes
from counterfire.games.air_power.ground import apart
from counterfire.games.air_power.rules import fire
from counterfire.games.air_power.state import Unit
from counterfire.space import plane
from counterfire.space.plane import INCH

MOST_WEIGHED = 10
"""The units of its own that are weighed at once. A side has no orders for more."""
_NEAREST = 7
"""The enemies that each unit looks at."""
_FINDS_A_VIEW, _GUN_FINDS_A_VIEW = 0.45, 0.15
"""The chance that a move brings a target into sight."""
_DOUBLE_MOVE = 0.35
"""The chance that a unit which needs a second die to close the range gets it."""
_SHORT_MOVE = 4 * INCH
_NOTHING = Effect()


class Duel(NamedTuple):
    """One unit and one enemy, where they stand. Each figure is what the fire would be worth."""

    foe: Foe
    sees: bool
    opportunity: float
    """The enemy's opportunity fire, and the chance that it `stops` the unit."""
    stops: float
    threat: float
    """The enemy's fire once it has had a move, and the unit's `answer` likewise."""
    answer: float


class Duels:
    """It remembers what it has worked out, so the position must not change."""

    def __init__(self, stakes: Stakes, foes: list[Foe]) -> None:
        self.stakes, self.battle, self.foes = stakes, stakes.battle, foes
        self._friends = self.battle.force(stakes.side)
        self._targets: dict[str, list[tuple[float, str]]] = {}
        self._near: dict[str, list[Foe]] = {}
        self._standing: dict[tuple[str, bool], list[Duel]] = {}
        self._approaches: dict[tuple[str, str, Target, bool], list[float]] = {}

    def near(self, unit: Unit) -> list[Foe]:
        if unit.id not in self._near:
            self._near[unit.id] = sorted(self.foes, key=lambda foe: plane.distance(foe.unit.at, unit.at))[:_NEAREST]
        return self._near[unit.id]

    def shot(self, firer: Unit, target: Unit, moves: int = 1) -> Effect:
        if fire.why_not_fire(self.battle, firer, target):
            return _NOTHING
        return effects.of_attack(fire.direct_fire(self.battle, firer, target, moves).attack, target)

    def _closing(self, firer: Unit, target: Unit, victim: Target, inside: bool, sees: bool) -> float:
        """What a shot is likely to be worth if the firer first has a move in which to close the range."""
        key = firer.id, target.id, victim, inside
        if not (worths := self._approaches.get(key)):
            dice, cohesion = fire.dice_against(firer, target), target.type.cohesion
            shots = effects.of_approach(self.battle.setting, dice, victim, cohesion) if dice else (_NOTHING,) * 4
            worths = self._approaches[key] = [self.stakes.harm(effect, target, inside) for effect in shots]
        kind, gap, reach = firer.type, apart(firer.at, target.at) / INCH, fire.reach(firer, target) / INCH
        ways = [gap - reach, gap - min(reach, kind.range[1]), gap - min(reach, kind.range[0])]
        if target.type.target == "AT":
            to_flank = plane.ahead_of(target.at, target.facing, firer.at) / INCH - 0.5
            # A flank at effective range is as good as the front at close range.
            ways[2:] = min(ways[2], max(ways[1], to_flank)), max(ways[2], to_flank)
        longest, spread = kind.move + 6 * kind.move_factor, 6 * kind.move_factor
        total = last = 0.0
        for way, worth in zip(ways, worths, strict=False):
            if way >= 2 * longest:
                break
            single, double = min(1, (longest - way) / spread), _DOUBLE_MOVE * min(1, 2 - way / longest)
            total, last = total + (worth - last) * max(single, double), worth
        return total if sees else total * (_FINDS_A_VIEW if kind.move else _GUN_FINDS_A_VIEW)

    def of(self, unit: Unit) -> list[Duel]:
        """The unit may be at a place that is only being weighed."""
        battle, stakes, duels = self.battle, self.stakes, []
        victim, inside = battle.as_target(unit), stakes.region.holds(unit.at)
        for foe in self.near(unit):
            enemy = foe.unit
            sees, opportunity, stops = battle.sees(unit.at, enemy.at), 0.0, 0.0
            if sees and apart(unit.at, enemy.at) <= foe.watch:
                effect = self.shot(enemy, unit)
                opportunity, stops = foe.likely * stakes.harm(effect, unit, inside), foe.likely * effect.stops
            threat = foe.likely * self._closing(enemy, unit, victim, inside, sees)
            answer = foe.likely * self._closing(unit, enemy, *self._victims[enemy.id], sees)
            duels.append(Duel(foe, sees, opportunity, stops, threat, answer))
        return duels

    @cached_property
    def _victims(self) -> dict[str, tuple[Target, bool]]:
        holds = self.stakes.region.holds
        return {foe.unit.id: (self.battle.as_target(foe.unit), holds(foe.unit.at)) for foe in self.foes}

    def standing(self, unit: Unit) -> list[Duel]:
        if (key := (unit.id, unit.suppressed)) not in self._standing:
            self._standing[key] = self.of(unit)
        return self._standing[key]

    def targets(self, foe: Foe) -> list[tuple[float, str]]:
        """An enemy's two best targets. It has one shot a turn, so a third adds little to the danger."""
        battle, enemy = self.battle, foe.unit
        if enemy.id not in self._targets:
            threats = [(0.0, ""), (0.0, "")]
            for unit in nsmallest(MOST_WEIGHED, self._friends, key=lambda unit: plane.distance(unit.at, enemy.at)):
                if any(each is foe for each in self.near(unit)):
                    inside, sees = self.stakes.region.holds(unit.at), battle.sees(unit.at, enemy.at)
                    threat = self._closing(enemy, unit, battle.as_target(unit), inside, sees)
                    threats.append((foe.likely * threat, unit.id))
            self._targets[enemy.id] = sorted(threats, reverse=True)[:2]
        return self._targets[enemy.id]

    def on_the_way(self, unit: Unit, there: Unit, duels: list[Duel]) -> list[Duel]:
        """The duels at the end of a move, with the worst opportunity fire of its start, its middle and its end."""
        found, inside = [], self.stakes.region.holds(unit.at)
        passing = None
        for start, end in zip(self.standing(unit), duels, strict=True):
            worst, foe = max((start.opportunity, start.stops), (end.opportunity, end.stops)), end.foe
            if foe.watch > 0 and not foe.guessed and plane.distance(unit.at, there.at) > _SHORT_MOVE:
                passing = passing or there.but(at=plane.between(unit.at, there.at, 0.5))
                if apart(passing.at, foe.unit.at) <= foe.watch:
                    effect = self.shot(foe.unit, passing)
                    worst = max(worst, (self.stakes.harm(effect, unit, inside), effect.stops))
            found.append(Duel(foe, end.sees, *worst, end.threat, end.answer))
        return found
