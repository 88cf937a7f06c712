"""What is at stake for one side: units, morale, the objective and the clock. An ordinary tank is worth about 1."""

from math import sqrt

from counterfire.games.air_power.bots.veteran.effects import Effect
from counterfire.games.air_power.bots.veteran.weights import Weights
from counterfire.games.air_power.rules import victory
from counterfire.games.air_power.state import Battle, Unit
from counterfire.space.plane import INCH, Point

_LAST_TURN, _EARLY, _RACE_IS_ON = 3.0, 0.5, 2.0
"""What the objective counts for, beside the turn before the last."""
_NERVE = 2.3
"""What a Morale Point is worth, times one more than the number that a side has."""
_DASH = 24
"""The inches that a racer may cover in one turn."""
_ORDERS_COME = 0.75
"""The share of turns in which a unit can count on getting forward."""
_SPARE_HOLDER, _EACH_TO_CLEAR = 0.45, 0.7
"""What each further unit in the objective counts for: to its own side, and to the side that must clear it."""


def pace(unit: Unit) -> float:
    """The inches of an average move."""
    return unit.type.move + 3.5 * unit.type.move_factor


class Stakes:
    def __init__(self, battle: Battle, side: str, weights: Weights) -> None:
        self.battle, self.side, self.weights = battle, side, weights
        self.enemy, scenario = battle.setting.enemy(side), battle.setting.scenario
        self.turns_left = scenario.turns - battle.turn
        self.racer, self.needed = scenario.objective.side, scenario.objective.units
        self.taker = self.racer or scenario.attacker
        self.region = battle.setting.objective.region
        known = (*battle.units.values(), *battle.in_hiding(side))
        self.inside = {unit.id: unit.side for unit in known if self.region.holds(unit.at)}
        self.importance = weights.hold * self._importance()
        self.wound = min(1, weights.wound) * (1 if self.turns_left else 0.7)
        self._worths: dict[str, float] = {}
        self._posts: dict[str, float] = {}

    def _importance(self) -> float:
        if not self.turns_left:
            return _LAST_TURN
        if self.racer:
            ways = sorted(self.way(piece.at) for piece in self.battle.pieces() if piece.side == self.racer)
            if ways and ways[: self.needed][-1] < _DASH:
                return _RACE_IS_ON
        return 1 if self.turns_left == 1 else _EARLY

    def way(self, at: Point) -> float:
        """Inches to the box round the objective."""
        (x, y), (west, north, east, south) = at, self.region.box
        across, down = max(west - x, 0, x - east), max(north - y, 0, y - south)
        return sqrt(across * across + down * down) / INCH

    def morale_point(self, side: str) -> float:
        """The fewer a side has, the more each counts. With none, it has nothing left to lose but what it hands over."""
        morale = self.battle.armies[side].morale
        return _NERVE / (1 + max(morale, 1.5)) if morale else 0.2

    def worth(self, unit: Unit) -> float:
        """The Morale Points that its loss costs, the fighting that it has still to do, and its part in a race."""
        if unit.id not in self._worths:
            kind = unit.type
            guns = kind.firepower + kind.anti_tank / (2 if kind.anti_tank_range else 1) + kind.flak / 2
            fighting = guns * (kind.reaction[0] + unit.quality) / 140 * min(1, (self.turns_left + 0.7) / 3)
            self._worths[unit.id] = 2 * self.morale_point(unit.side) + fighting + self._as_runner(unit)
        return self._worths[unit.id]

    def _as_runner(self, unit: Unit) -> float:
        if unit.side != self.racer:
            return 0
        runners = sum(each.side == unit.side for each in self.battle.roster.values())
        spare = runners - sum(self.battle.roster[w.unit].side == unit.side for w in self.battle.wrecks) - self.needed
        return 0.8 / (1 + spare) if spare >= 0 else 0

    def post(self, unit: Unit) -> float:
        """What it is worth to the unit's side that this unit stands in the objective."""
        if unit.id not in self._posts:
            sides = [side for name, side in self.inside.items() if name != unit.id]
            friends, takes = sides.count(unit.side), self.taker in (None, unit.side)
            contested = len(sides) > friends
            fading = _SPARE_HOLDER if unit.side == self.side else _EACH_TO_CLEAR
            share = fading ** max(0, friends - (self.needed - 1) * takes)
            if unit.side == self.taker:
                share *= (0.5 if contested else 1) / sqrt(self.needed)
            self._posts[unit.id] = self.importance * share + (0 if friends else self._capture(unit.side, contested))
        return self._posts[unit.id]

    def _capture(self, side: str, contested: bool) -> float:
        """The Morale Points that a side's only unit in the objective would win, or would deny to the enemy."""
        battle = self.battle
        if not (taker := victory.next_captor(battle)):
            return 0
        point = self.morale_point(taker) + (self.morale_point(battle.captor) if battle.captor else 0)
        likely = (0.2 if contested else 0.8) if side == taker else (0.8 if contested else 0.3)
        return likely * point * battle.values.take_and_hold.morale

    def harm(self, effect: Effect, unit: Unit, inside: bool) -> float:
        """What an attack on a unit is worth, in the objective or out of it."""
        wears, disperses, suppresses, forces_back = effect
        harm = (disperses + self.wound * wears) * self.worth(unit)
        if not unit.suppressed:
            harm += suppresses * self.weights.pin
        if inside:
            unsteady = (suppresses - forces_back) * (unit.side == self.taker and not unit.suppressed)
            harm += self.post(unit) * (disperses + 0.8 * forces_back + 0.4 * unsteady)
        return harm

    def progress(self, unit: Unit, at: Point) -> float:
        """What the way to the objective costs a unit: a little for each inch, and more once it is behind time."""
        way, weights = self.way(at), self.weights
        if not unit.type.move:
            return -0.15 * weights.urge * way
        takes = self.taker in (None, unit.side)
        in_time = 0 if self.racer == unit.side else _ORDERS_COME * pace(unit) * max(0, self.turns_left - takes)
        if self.racer == self.enemy:
            in_time = min(in_time, pace(unit))
        return -weights.urge * way * (1 if takes else 0.7) - weights.haste * max(0, way - in_time)

    @property
    def staff_order(self) -> float:
        """What a Staff Order is worth if it is kept. The last few are kept for the last turn."""
        army = self.battle.armies[self.side]
        if not self.turns_left:
            return 0.02
        plenty = 0.45 if army.staff >= army.command_dice else 1.3 if army.staff <= 1 else 1
        return self.weights.staff * plenty * (1.4 if self.turns_left == 1 and army.staff <= 2 else 1)
