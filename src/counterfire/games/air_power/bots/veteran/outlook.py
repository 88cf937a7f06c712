"""What a place is worth to a unit: its shot, the fire that it draws now and later, and the ground that it gains."""

from functools import cached_property
from math import prod, sqrt
from typing import NamedTuple

from counterfire.games.air_power.attack import Target, air_attack, dice_at
from counterfire.games.air_power.bots.veteran import effects
from counterfire.games.air_power.bots.veteran.effects import Effect
from counterfire.games.air_power.bots.veteran.foes import Foe, foes_of
from counterfire.games.air_power.bots.veteran.stakes import Stakes
from counterfire.games.air_power.bots.veteran.weights import Weights
from counterfire.games.air_power.ground import apart
from counterfire.games.air_power.rules import fire
from counterfire.games.air_power.rules.turn import air_power_dice
from counterfire.games.air_power.state import Battle, Unit
from counterfire.space import plane
from counterfire.space.plane import INCH, Point

_NEAREST = 7
"""The enemies that each unit looks at."""
_FINDS_A_VIEW, _GUN_FINDS_A_VIEW = 0.45, 0.15
"""The chance that a move brings a target into sight."""
_DOUBLE_MOVE = 0.35
"""The chance that a unit which needs a second die to close the range gets it."""
_RECOVERS = 0.65
"""The chance that a suppressed unit is fit to fire next turn."""
_CONCEALED = 0.2
"""The share of its danger that a concealed unit runs."""
_COMPANY = 0.04
"""What it is worth to stand where one order can move it with a friend."""
_FLAK_DIE = 0.035
"""What each anti-aircraft die is worth, while enemy aircraft are due."""
_SILENCING = 0.45
"""The share of an enemy's threat that a shot which stops it is credited with."""
_SHORT_MOVE = 4 * INCH
_NOTHING = Effect()


class Verdict(NamedTuple):
    at: Point
    facing: int
    shot: float
    safety: float
    prospect: float
    ground: float
    arrives: float
    """The chance that opportunity fire does not stop it on the way."""
    target: str = ""
    fires_first: bool = False

    @property
    def worth(self) -> float:
        return self.shot + self.safety + self.prospect + self.ground


class _Duel(NamedTuple):
    """One unit and one enemy, where they stand. Each figure is what the fire would be worth."""

    foe: Foe
    sees: bool
    opportunity: float
    """The enemy's opportunity fire, and the chance that it `stops` the unit."""
    stops: float
    threat: float
    """The enemy's fire once it has had a move, and the unit's `answer` likewise."""
    answer: float


class Outlook:
    """One side's reading of one position. It remembers what it has worked out, so the position must not change."""

    def __init__(self, battle: Battle, side: str, weights: Weights, moving: tuple[str, ...] = ()) -> None:
        """`moving` are the units of the active group that have yet to move."""
        self.battle, self.side, self.weights, self.moving = battle, side, weights, moving
        self.stakes = Stakes(battle, side, weights)
        self.foes = foes_of(battle, side)
        self.friends = battle.force(side)
        self._near: dict[str, list[Foe]] = {}
        self._standing: dict[tuple[str, bool], list[_Duel]] = {}
        self._approaches: dict[tuple[str, str, Target, bool], list[float]] = {}
        self._first_shots: dict[tuple[str, int], list[tuple[float, float, str]]] = {}

    def near(self, unit: Unit) -> list[Foe]:
        if unit.id not in self._near:
            self._near[unit.id] = sorted(self.foes, key=lambda foe: plane.distance(foe.unit.at, unit.at))[:_NEAREST]
        return self._near[unit.id]

    def shot(self, firer: Unit, target: Unit, moves: int = 1) -> Effect:
        if fire.why_not_fire(self.battle, firer, target):
            return _NOTHING
        return effects.of_attack(fire.direct_fire(self.battle, firer, target, moves).attack, target)

    def harm(self, effect: Effect, target: Unit) -> float:
        """What an attack on a unit is worth where it stands. Silencing flak clears the way for aircraft."""
        harm = self.stakes.harm(effect, target, self.stakes.region.holds(target.at))
        return harm + effect.stops * self.flak_duty(target)

    def flak_duty(self, unit: Unit) -> float:
        """What it is worth that a unit can still fire at aircraft this turn."""
        if not unit.type.flak or fire.why_silent(unit):
            return 0
        battle, flier = self.battle, self.battle.setting.enemy(unit.side)
        due = battle.armies[flier].tray.air or (battle.side == flier and battle.hand.aircraft)
        return _FLAK_DIE * unit.type.flak if due else 0

    def closing(self, firer: Unit, target: Unit, sees: bool) -> float:
        """What a shot is likely to be worth if the firer first has a move in which to close the range."""
        stakes, battle = self.stakes, self.battle
        return self._closing(firer, target, battle.as_target(target), stakes.region.holds(target.at), sees)

    def _closing(self, firer: Unit, target: Unit, victim: Target, inside: bool, sees: bool) -> float:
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

    def _duels(self, unit: Unit) -> list[_Duel]:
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
            duels.append(_Duel(foe, sees, opportunity, stops, threat, answer))
        return duels

    @cached_property
    def _victims(self) -> dict[str, tuple[Target, bool]]:
        holds = self.stakes.region.holds
        return {foe.unit.id: (self.battle.as_target(foe.unit), holds(foe.unit.at)) for foe in self.foes}

    def _where_it_stands(self, unit: Unit) -> list[_Duel]:
        if (key := (unit.id, unit.suppressed)) not in self._standing:
            self._standing[key] = self._duels(unit)
        return self._standing[key]

    @cached_property
    def _targets(self) -> dict[str, list[tuple[float, str]]]:
        """Each enemy's two best targets. It has one shot a turn, so a third adds little to the danger."""
        targets: dict[str, list[tuple[float, str]]] = {foe.unit.id: [(0, ""), (0, "")] for foe in self.foes}
        for unit in self.friends:
            for duel in self._where_it_stands(unit):
                targets[duel.foe.unit.id].append((duel.threat, unit.id))
        return {name: sorted(threats, reverse=True)[:2] for name, threats in targets.items()}

    def menace(self, foe: Foe) -> float:
        """The harm that an enemy is still likely to do this turn, which suppressing it would save."""
        if fire.why_silent(foe.unit):
            return 0
        return self.weights.caution * max(foe.acts, 0.3) * self._targets[foe.unit.id][0][0]

    def worth_of_hitting(self, effect: Effect, foe: Foe) -> float:
        return self.harm(effect, foe.unit) + _SILENCING * effect.stops * self.menace(foe)

    def _shots(self, unit: Unit, moves: int, duels: list[_Duel]) -> list[tuple[float, float, str]]:
        """Each shot's worth, its chance of stopping the target, and the target."""
        foes = (duel.foe for duel in duels if duel.sees and not duel.foe.guessed)
        shots = ((self.shot(unit, foe.unit, moves), foe) for foe in foes)
        return [(self.worth_of_hitting(shot, foe), shot.stops, foe.unit.id) for shot, foe in shots if shot.stops]

    def kept_shot(self, unit: Unit, duels: list[_Duel] | None = None) -> float:
        """What a unit's shot is worth if it waits for an enemy to move or fire, or for aircraft."""
        if fire.why_silent(unit):
            return 0
        duels = self._where_it_stands(unit) if duels is None else duels
        chance = max(
            (duel.answer * (duel.foe.acts or 0.7 * (duel.foe.unit.id in self.moving)) for duel in duels), default=0
        )
        return max(self.weights.thrift * chance, self.flak_duty(unit))

    def ordered_shot(self, unit: Unit) -> float:
        """What its shot is likely to be worth if it has an order."""
        return max((duel.answer for duel in self._where_it_stands(unit) if not duel.foe.guessed), default=0)

    def danger(self, unit: Unit) -> float:
        return -self.judge(unit, unit.at).safety

    def _dangers(self, unit: Unit, duels: list[_Duel], exposed: bool) -> dict[str, float]:
        """What each enemy's fire costs. A unit is `exposed` to opportunity fire if it moves or fires."""
        weights, dangers = self.weights, {}
        wariness, shared = weights.wariness * bool(self.stakes.turns_left), 1 - weights.crowding
        for foe, _, opportunity, _, threat, _ in duels:
            enemy, (first, second) = foe.unit, self._targets[foe.unit.id]
            rival = (second if first[1] == unit.id else first)[0]
            later, acts = threat - shared * min(threat, rival), foe.acts * (not enemy.fired)
            drawn = opportunity * exposed
            now = max(acts * later, drawn - shared * min(drawn, max(acts, 0.5) * rival))
            dangers[enemy.id] = now + wariness * later * (_RECOVERS if enemy.suppressed else 1)
        return dangers

    def _safety(self, unit: Unit, danger: float, inside: bool) -> float:
        """However many guns bear on a unit, it can be lost only once."""
        most = self.stakes.worth(unit) + inside * self.stakes.post(unit)
        return -self.weights.caution * most * danger / sqrt(most * most + danger * danger)

    @cached_property
    def _sorties(self) -> float:
        """The enemy's aircraft that each unit in view may expect, for the rest of this turn and the next."""
        battle, enemy = self.battle, self.stakes.enemy
        lead = air_power_dice(battle, enemy) - air_power_dice(battle, self.side)
        usual = max(0, 0.4 * lead + 0.2) * bool(battle.setting.air_power and air_power_dice(battle, enemy))
        due = len(battle.armies[enemy].tray.air) + self.weights.wariness * usual * bool(self.stakes.turns_left)
        return 0.8 * due / (1 + len(self.friends))

    def _from_the_air(self, unit: Unit, inside: bool) -> float:
        if not self._sorties:
            return 0
        battle = self.battle
        dice = dice_at(battle.values.aircraft[battle.setting.sides[self.stakes.enemy].aircraft], unit.type)
        effect = effects.of_attack(air_attack(battle.values, dice, battle.as_target(unit)), unit)
        return self._sorties * self.stakes.harm(effect, unit, inside)

    def _company(self, unit: Unit) -> float:
        reach = (self.battle.values.command.radius - 1) * INCH
        return _COMPANY * any(name != unit.id and plane.distance(at, unit.at) < reach for name, at in self._settled)

    @cached_property
    def _settled(self) -> list[tuple[str, Point]]:
        """The friends that have made their move for this turn."""
        return [(u.id, u.at) for u in self.friends if u.activated and u.type.move and u.id not in self.moving]

    def concealed(self, unit: Unit, at: Point) -> float:
        """What a place is worth to a unit that stays hidden, or on its Blind."""
        verdict = self.judge(unit, at, draws_fire=False)
        return verdict.worth - (1 - _CONCEALED) * verdict.safety

    def facing(self, unit: Unit, at: Point) -> int:
        """Toward the guns that could hurt it, the near and strong ones most."""
        across = down = 0.0
        for foe in self.near(unit) if unit.type.target == "AT" else ():
            enemy, gap = foe.unit, plane.distance(at, foe.unit.at) or 1
            far = max(0, gap - min(fire.reach(enemy, unit), enemy.type.range[1] * INCH) / 2) / INCH
            pull = foe.likely * enemy.type.anti_tank**2 / (6 + far) ** 2 * (0.5 if fire.why_silent(enemy) else 1) / gap
            across, down = across + pull * (enemy.at[0] - at[0]), down + pull * (enemy.at[1] - at[1])
        if not (across or down):
            return self.battle.toward_enemy(unit.side, at)
        return plane.bearing((0, 0), (round(across * 1e6), round(down * 1e6)))

    def _on_the_way(self, unit: Unit, there: Unit, duels: list[_Duel]) -> list[_Duel]:
        """The duels at the end of a move, with the worst opportunity fire of its start, its middle and its end."""
        found, inside = [], self.stakes.region.holds(unit.at)
        passing = None
        for start, end in zip(self._where_it_stands(unit), duels, strict=True):
            worst, foe = max((start.opportunity, start.stops), (end.opportunity, end.stops)), end.foe
            if foe.watch > 0 and not foe.guessed and plane.distance(unit.at, there.at) > _SHORT_MOVE:
                passing = passing or there.but(at=plane.between(unit.at, there.at, 0.5))
                if apart(passing.at, foe.unit.at) <= foe.watch:
                    effect = self.shot(foe.unit, passing)
                    worst = max(worst, (self.stakes.harm(effect, unit, inside), effect.stops))
            found.append(_Duel(foe, end.sees, *worst, end.threat, end.answer))
        return found

    def _ground(self, unit: Unit, arrives: float) -> float:
        stakes = self.stakes
        ground = stakes.progress(unit, unit.at) + self._company(unit)
        if not stakes.region.holds(unit.at):
            return ground
        steady = 0.4 if unit.suppressed and unit.side == stakes.taker else 1
        return ground + stakes.post(unit) * steady * (1 if unit.id in stakes.inside else 0.5 + 0.5 * arrives)

    def judge(
        self, unit: Unit, at: Point, moves: int = 0, facing: int | None = None, draws_fire: bool = True
    ) -> Verdict:
        """The best that a unit can do if it ends its move here: fire before it goes, fire there, or keep its shot.

        `moves` is the length of its group's move, or 0 if it may not fire now.
        """
        stakes, moved = self.stakes, at != unit.at
        there, duels = unit, self._where_it_stands(unit)
        if moved or facing is not None:
            facing = self.facing(unit, at) if facing is None else facing
            there = unit.but(at=at, facing=facing, ambush=unit.ambush and not moved)
            duels = self._duels(there)
        inside, exposed, arrives = stakes.region.holds(at), moved and draws_fire, 1.0
        if exposed:
            duels = self._on_the_way(unit, there, duels)
            arrives = prod(1 - 0.8 * duel.stops for duel in duels)
        prospect = self.weights.foresight * bool(stakes.turns_left) * max((duel.answer for duel in duels), default=0)
        overhead, dangers = self._from_the_air(there, inside), self._dangers(unit, duels, exposed)
        safety, ground = self._safety(unit, overhead + sum(dangers.values()), inside), self._ground(there, arrives)
        best = Verdict(at, there.facing, arrives * self.kept_shot(there, duels), safety, prospect, ground, arrives)
        if not moves or fire.why_silent(unit):
            return best
        shots = [(1.0, True, shot) for shot in self._shots_from_the_start(unit, moves)]
        if there is not unit:
            shots += [(arrives, False, shot) for shot in self._shots(there, moves, duels)]
        if shots and not exposed:
            dangers = self._dangers(unit, duels, True)
        danger = overhead + sum(dangers.values())
        for chance, first, (worth, stops, target) in shots:
            safety = self._safety(unit, danger - 0.4 * chance * stops * dangers[target], inside)
            if chance * worth + safety > best.shot + best.safety:
                best = Verdict(at, there.facing, chance * worth, safety, prospect, ground, arrives, target, first)
        return best

    def _shots_from_the_start(self, unit: Unit, moves: int) -> list[tuple[float, float, str]]:
        if (key := (unit.id, moves)) not in self._first_shots:
            on_table = unit.id not in self.battle.reserves
            self._first_shots[key] = self._shots(unit, moves, self._where_it_stands(unit)) if on_table else []
        return self._first_shots[key]
