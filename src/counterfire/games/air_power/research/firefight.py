"""The exchange of fire as one unit's action would change it. Worth is counted in units."""

from functools import cache

from counterfire.bots.adviser import Prospects
from counterfire.bots.exchange import Exchange, Shots, Stance
from counterfire.games.air_power.battle import Battle, Unit
from counterfire.games.air_power.bot import worth
from counterfire.games.air_power.ground import apart
from counterfire.games.air_power.rules import fire
from counterfire.games.air_power.rules.activation import Activation
from counterfire.space import plane
from counterfire.space.plane import INCH, Point

CAUTION = 1.0
FORESIGHT = 0.35
WARINESS = 0.3
URGE = 0.6
"""The share of `regular`'s haste that it keeps, until time runs short."""
LATER = 0.6
"""The chance that a gun which cannot fire at once gets its shot."""
CLOSING = 0.7
"""The chance that an enemy closes the range before it fires."""
COVER = 0.02
_NEAREST = 6


class Firefight:
    def __init__(self, battle: Battle, unit: Unit, group: Activation, lurking: list[Unit], likely: float) -> None:
        """Each of the `lurking` enemies is a guess, and is there with the chance `likely`."""
        self.battle, self.unit, self.group, self.likely = battle, unit, group, likely
        self.enemies = worth.nearest_enemies(battle, unit, _NEAREST)
        self.lurking = {f"guess {number}": enemy for number, enemy in enumerate(lurking)}
        friends = sorted(battle.force(unit.side), key=lambda other: plane.distance(other.at, unit.at))[:_NEAREST]
        worths = {each.id: _worth(battle, each) for each in (unit, *friends, *self.enemies)}
        self.exchange = Exchange(worths | dict.fromkeys(self.lurking, 0.0), CAUTION, FORESIGHT, WARINESS)
        self.exchange.stances = {each.id: self._friend(each) for each in friends} | {unit.id: Stance({}, {}, {})}
        self.may_fire = unit.id in group.may_fire and not worth.keeps_flak_ready(battle, unit)
        late = battle.setting.scenario.turns - battle.turn < 3 or battle.setting.scenario.objective.side == unit.side
        self.urge = worth.urgency(battle, unit) * (1 if late else URGE)
        self.stance = cache(self._stance)

    def shots_from(self, at: Point) -> Shots:
        return self._shots(self._there(at), self.group.moves) if self.may_fire else {}

    def prospects(self, at: Point, target: str = "") -> Prospects:
        """If it ends there, having first fired at the target from where it is. With none, it fires from there."""
        stance = self.stance(at)
        if target:
            stance = stance._replace(shots={target: self.stance(self.unit.at).shots[target]})
        return self.exchange.with_stance(self.unit.id, stance)

    def _there(self, at: Point) -> Unit:
        if at == self.unit.at:
            return self.unit
        return self.unit._replace(at=at, facing=self.battle.toward_enemy(self.unit.side, at), ambush=False)

    def _stance(self, at: Point) -> Stance:
        battle, there = self.battle, self._there(at)
        cover = battle.values.fire.cover_dice(battle.ground.cover(at, there.type.vehicle))
        ground = COVER * cover - self.urge * worth.way_to_go(battle, at)
        fresh = self._shots(there._replace(fired=False, suppressed=False))
        shots = fresh if self.may_fire and self.group.moves == 1 and not fire.why_silent(there) else self.shots_from(at)
        return Stance(shots, self._drawn(there), fresh, ground)

    def _friend(self, unit: Unit) -> Stance:
        fresh = self._shots(unit._replace(fired=False, suppressed=False))
        soon = 0 if fire.why_silent(unit) else 1 if unit.id in self.group.may_fire else LATER * (not unit.activated)
        return Stance({name: soon * share for name, share in fresh.items() if soon}, self._drawn(unit), fresh)

    def _shots(self, unit: Unit, moves: int = 1) -> Shots:
        targets = (enemy for enemy in self.enemies if not fire.why_not_fire(self.battle, unit, enemy))
        return {enemy.id: _harm(self.battle, unit, enemy, moves) for enemy in targets}

    def _drawn(self, unit: Unit) -> Shots:
        seen = {enemy.id: share for enemy in self.enemies if (share := self._fire_of(enemy, unit))}
        return seen | {
            name: self.likely * share for name, enemy in self.lurking.items() if (share := self._fire_of(enemy, unit))
        }

    def _fire_of(self, enemy: Unit, unit: Unit) -> float:
        """Opportunity fire comes at once. An enemy that must be activated first may close the range."""
        battle, gap, stride = (
            self.battle,
            apart(enemy.at, unit.at),
            (enemy.type.move + 3) * INCH * bool(enemy.type.move),
        )
        if not fire.dice_against(enemy, unit) or gap > fire.reach(enemy, unit) + stride:
            return 0
        in_sight = battle.ground.sees(enemy.at, unit.at)
        share = _harm(battle, enemy, unit) if in_sight and gap <= fire.reach(enemy, unit) else 0
        at_once = not fire.why_silent(enemy) and gap <= enemy.type.range[1] * INCH
        best = share * (1 if at_once else LATER)
        if stride and gap > enemy.type.range[0] * INCH:
            nearer = enemy._replace(at=plane.step(enemy.at, plane.bearing(enemy.at, unit.at), min(stride, gap - INCH)))
            if in_sight or battle.ground.sees(nearer.at, unit.at):
                best = max(best, LATER * CLOSING * _harm(battle, nearer._replace(ambush=False), unit))
        return best * (0.5 if enemy.suppressed else 1)


def _harm(battle: Battle, firer: Unit, target: Unit, moves: int = 1) -> float:
    return worth.harm(fire.direct_fire(battle, firer, target, moves).attack, target.type.cohesion - target.disruption)


def _worth(battle: Battle, unit: Unit) -> float:
    """Each loss costs the same morale, which is dearer the less is left. A strong gun is missed more."""
    return 0.5 + 0.04 * max(unit.type.anti_tank, unit.type.flak) + 1.5 / (1 + battle.armies[unit.side].morale)
