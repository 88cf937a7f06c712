"""What a place is worth to a unit: its shot, the fire that it draws now and later, and the ground that it gains."""

from functools import cached_property
from math import prod, sqrt
from typing import NamedTuple

from counterfire.games.air_power.bots.veteran.duels import Duel, Duels
from counterfire.games.air_power.bots.veteran.effects import Effect
from counterfire.games.air_power.bots.veteran.foes import Foe, foes_of
from counterfire.games.air_power.bots.veteran.sky import Sky
from counterfire.games.air_power.bots.veteran.stakes import Stakes
from counterfire.games.air_power.bots.veteran.weights import Weights
from counterfire.games.air_power.rules import fire
from counterfire.games.air_power.state import Battle, Unit
from counterfire.space import plane
from counterfire.space.plane import INCH, Point

_RECOVERS = 0.65
"""The chance that a suppressed unit is fit to fire next turn."""
_CONCEALED = 0.2
"""The share of its danger that a concealed unit runs."""
_COMPANY = 0.04
"""What it is worth to stand where one order can move it with a friend."""
_SILENCING = 0.45
"""The share of an enemy's threat that a shot which stops it is credited with."""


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


class Outlook:
    """One side's reading of one position. It remembers what it has worked out, so the position must not change."""

    def __init__(self, battle: Battle, side: str, weights: Weights, moving: tuple[str, ...] = ()) -> None:
        """`moving` are the units of the active group that have yet to move."""
        self.battle, self.side, self.weights, self.moving = battle, side, weights, moving
        self.stakes = Stakes(battle, side, weights)
        self.sky = Sky(self.stakes)
        self.foes = foes_of(battle, side)
        self.duels = Duels(self.stakes, self.foes)
        self.friends = battle.force(side)
        self._first_shots: dict[tuple[str, int], list[tuple[float, float, str]]] = {}

    def harm(self, effect: Effect, target: Unit) -> float:
        """What an attack on a unit is worth where it stands. Silencing flak clears the way for aircraft."""
        harm = self.stakes.harm(effect, target, self.stakes.region.holds(target.at))
        return harm + effect.stops * self.sky.flak_duty(target)

    def menace(self, foe: Foe) -> float:
        """The harm that an enemy is still likely to do this turn, which suppressing it would save."""
        if fire.why_silent(foe.unit):
            return 0
        return self.weights.caution * max(foe.acts, 0.3) * self.duels.targets(foe)[0][0]

    def worth_of_hitting(self, effect: Effect, foe: Foe) -> float:
        return self.harm(effect, foe.unit) + _SILENCING * effect.stops * self.menace(foe)

    def _shots(self, unit: Unit, moves: int, duels: list[Duel]) -> list[tuple[float, float, str]]:
        """Each shot's worth, its chance of stopping the target, and the target."""
        foes = (duel.foe for duel in duels if duel.sees and not duel.foe.guessed)
        shots = ((self.duels.shot(unit, foe.unit, moves), foe) for foe in foes)
        return [(self.worth_of_hitting(shot, foe), shot.stops, foe.unit.id) for shot, foe in shots if shot.stops]

    def kept_shot(self, unit: Unit, duels: list[Duel] | None = None) -> float:
        """What a unit's shot is worth if it waits for an enemy to move or fire, or for aircraft."""
        if fire.why_silent(unit):
            return 0
        duels = self.duels.standing(unit) if duels is None else duels
        chance = max(
            (duel.answer * (duel.foe.acts or 0.7 * (duel.foe.unit.id in self.moving)) for duel in duels), default=0
        )
        return max(self.weights.thrift * chance, self.sky.flak_duty(unit))

    def ordered_shot(self, unit: Unit) -> float:
        """What its shot is likely to be worth if it has an order."""
        return max((duel.answer for duel in self.duels.standing(unit) if not duel.foe.guessed), default=0)

    def danger(self, unit: Unit) -> float:
        return -self.judge(unit, unit.at).safety

    def _dangers(self, unit: Unit, duels: list[Duel], exposed: bool) -> dict[str, float]:
        """What each enemy's fire costs. A unit is `exposed` to opportunity fire if it moves or fires."""
        weights, dangers = self.weights, {}
        wariness, shared = weights.wariness * bool(self.stakes.turns_left), 1 - weights.crowding
        for foe, _, opportunity, _, threat, _ in duels:
            enemy, (first, second) = foe.unit, self.duels.targets(foe)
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
        for foe in self.duels.near(unit) if unit.type.target == "AT" else ():
            enemy, gap = foe.unit, plane.distance(at, foe.unit.at) or 1
            far = max(0, gap - min(fire.reach(enemy, unit), enemy.type.range[1] * INCH) / 2) / INCH
            pull = foe.likely * enemy.type.anti_tank**2 / (6 + far) ** 2 * (0.5 if fire.why_silent(enemy) else 1) / gap
            across, down = across + pull * (enemy.at[0] - at[0]), down + pull * (enemy.at[1] - at[1])
        if not (across or down):
            return self.battle.toward_enemy(unit.side, at)
        return plane.bearing((0, 0), (round(across * 1e6), round(down * 1e6)))

    def _ground(self, unit: Unit, arrives: float) -> float:
        stakes = self.stakes
        ground = stakes.progress(unit, unit.at) + self._company(unit) + self.sky.escort(unit)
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
        there, duels = unit, self.duels.standing(unit)
        if moved or facing is not None:
            facing = self.facing(unit, at) if facing is None else facing
            there = unit.but(at=at, facing=facing, ambush=unit.ambush and not moved)
            duels = self.duels.of(there)
        inside, exposed, arrives = stakes.region.holds(at), moved and draws_fire, 1.0
        if exposed:
            duels = self.duels.on_the_way(unit, there, duels)
            arrives = prod(1 - 0.8 * duel.stops for duel in duels)
        prospect = self.weights.foresight * bool(stakes.turns_left) * max((duel.answer for duel in duels), default=0)
        overhead, dangers = self.sky.danger(there), self._dangers(unit, duels, exposed)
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
            self._first_shots[key] = self._shots(unit, moves, self.duels.standing(unit)) if on_table else []
        return self._first_shots[key]
