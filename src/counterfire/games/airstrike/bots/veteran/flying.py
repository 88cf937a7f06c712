"""What `veteran`'s planes fly for: each shot, bomb and risk is weighed by what it adds to the front."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import count

from counterfire.games.airstrike.bots import missions, ordnance
from counterfire.games.airstrike.bots.navigating import Navigator
from counterfire.games.airstrike.bots.tables import Places
from counterfire.games.airstrike.bots.veteran.appraisal import Appraisal
from counterfire.games.airstrike.bots.veteran.assault import assault
from counterfire.games.airstrike.bots.veteran.coverage import covered
from counterfire.games.airstrike.bots.veteran.front import Front
from counterfire.games.airstrike.bots.veteran.kinds import BOMBS, kind_of, reach_of
from counterfire.games.airstrike.bots.veteran.payoff import payoff
from counterfire.games.airstrike.rules import bombs, exits, jumps, ogres, victory
from counterfire.games.airstrike.rules.overrun import contested
from counterfire.games.airstrike.rules.planes import ChooseSpeed, Flight
from counterfire.games.airstrike.state import MOVEMENT, Unit
from counterfire.space import hexes
from counterfire.space.hexes import Grid, Hex

_NEIGHBOURHOOD = 16
"""Nothing farther from a plane has a bearing on its turn."""
_SPARE_LOAD = 0.25
"""The chance, for each load but the first, that one is left for another target on the way."""
_STILL_IN_REACH = 0.8
"""The chance that a plane ends its turn in reach of the flak that it has bombed."""
_MOST_UNITS, _MOST_GOALS, _MOST_ENTRIES = 24, 6, 30
"""It weighs only so many of each, the nearest or the best."""
_HOME_FREE = 1.0
_DROP = 20


class _Sky:
    def __init__(self, front: Front, plane: Unit) -> None:
        self.front, self.plane = front, plane
        self.sights = front.sights(plane, reach_of(plane))
        self.in_range = 0
        for sight in self.sights:
            self.in_range |= sight.zone
        gains = [(front.best_shots([sight])[0], sight) for sight in self.sights]
        self.gains = sorted(gains, key=lambda each: -each[0])
        self.masks, self.risks = front.threats_at(plane), {0: 0.0}

    def shot(self, hex_: Hex, facing: int = 0) -> float:
        for gain, sight in self.gains:
            if sight.zone >> hex_ & 1 and self.front.sees(self.plane, hex_, facing, sight):
                return gain
        return 0

    def flak_from(self, hex_: Hex) -> float:
        """What the guns in a hex add to the danger above them."""
        front, worth = self.front, self.front.appraisal.worth(self.plane)
        every = front.exposure(self.plane, hex_, self.masks.get(hex_, 0))
        others = [gun for gun in every if gun[0].owner.unit.hex != hex_ or gun[0].owner.unit.flying]
        return front.risk(worth, every) - front.risk(worth, others) if len(others) < len(every) else 0

    def dangers(self, places: Places, weight: float) -> Sequence[float]:
        masks = [self.masks.get(places.origin + shift, 0) for shift in places.shifts]
        front, plane = self.front, self.plane
        for mask in sorted(set(masks) - self.risks.keys()):
            exposure = front.exposure(plane, front.appraisal.open_ground, mask)
            self.risks[mask] = front.risk(front.appraisal.worth(plane), exposure)
        return [weight * self.risks[mask] for mask in masks]


class Pilot(Navigator):
    def __init__(self, appraisal: Appraisal, plane: Unit) -> None:
        super().__init__(battle := appraisal.battle, plane)
        self.far = hexes.distances(plane.hex) if plane.hex else _from_edge(battle.map.grid, plane.edge)
        self.prey = self._nearest(appraisal.prey)
        self.appraisal, front = appraisal, Front(appraisal, self.prey)
        self.entry_stride = 1 if plane.hex else _entry_stride(battle.map.grid, plane.edge)
        others = [unit for unit in battle.force(plane.side) if unit.hex and not unit.aboard and unit.id != plane.id]
        for friend in self._nearest(others):
            if self.far[friend.hex] <= _NEIGHBOURHOOD:
                front.post(friend)
        self.outlook = self.sky = _Sky(front, plane)
        self.caution = appraisal.caution / (1 + appraisal.weights.wave * self._wave())
        arms = appraisal.kind(plane).arms
        self.keep = next((appraisal.arm_worth(plane, n) for n, arm in enumerate(arms) if arm.weapon == BOMBS), 0)
        """What a load in hand is worth."""
        self.runs = self._runs()
        self.drop_zones = self._drop_zones(front) if plane.load else {}
        self.eventful = self._eventful()
        self.press = (0.5 + 0.25 * appraisal.press) * bool(appraisal.turns_left)
        goals = self._goals(front)
        self.spent = not goals and not (arms and any(unit.edge for unit in battle.units.values() if unit is not plane))
        self.leaving = self._leaving(bool(goals))
        self.aim_at(goals)

    def _nearest(self, units: list[Unit]) -> list[Unit]:
        return sorted(units, key=lambda unit: self.far[unit.hex])[:_MOST_UNITS]

    def _runs(self) -> dict[Hex, float]:
        """What a load would earn in each hex."""
        appraisal, plane = self.appraisal, self.plane
        places = [enemy.hex for enemy in self.prey if not enemy.flying]
        places += [site.hex for site in appraisal.sites]
        near = sorted(dict.fromkeys(places), key=self.far.__getitem__)
        near = [hex_ for number, hex_ in enumerate(near) if number < 3 or self.far[hex_] <= _NEIGHBOURHOOD]
        if plane.bombloads:
            return {hex_: gain for hex_ in near if (gain := self._load_worth(hex_)) > 0}
        gassed = ((hex_, ordnance.gas_worth(self.battle, plane.side, hex_)) for hex_ in near if plane.mauve)
        return {hex_: gain for hex_, gain in gassed if gain > 0}

    def _load_worth(self, hex_: Hex) -> float:
        appraisal, battle, plane = self.appraisal, self.battle, self.plane
        strikes = bombs.bomb_strikes(battle, plane, hex_)
        gain = sum(payoff(appraisal, strike, plane.bombloads > 1) for strike in strikes)
        for ogre in (unit for unit in battle.at(hex_) if unit.ogre):
            whole = battle.setting.values.figures.bombload.value
            rates = [rate(appraisal, plane, ogre, part, n) for part in ogres.parts(ogre) for n in (2, 3, 4)]
            gain += whole * max(rates, default=0)
        return gain

    def _drop_zones(self, front: Front) -> dict[Hex, float]:
        """Near the troops' goal or, with none, the enemy: clear ground is best, and out of reach as they hang."""
        battle, troops = self.battle, self.battle.units[self.plane.load[0]]
        goals = missions.goals(battle, self.plane) or [unit.hex for unit in self.appraisal.prey if not unit.flying][:1]
        hanging, stake, found = troops.but(lands=1, aboard="", berth=""), self.appraisal.worth(troops), {}
        masks, kind = front.threats_at(hanging), kind_of(battle, hanging)
        for goal in goals:
            for hex_ in sorted(hexes.within(goal, 3) & battle.map.terrain.keys()):
                if not jumps.why_not_jump(battle, troops, hex_):
                    risk = front.risk(stake, front.exposure(hanging, hex_, masks.get(hex_, 0), kind))
                    rough = 0.25 * stake * (battle.map.terrain[hex_] != "clear")
                    found[hex_] = _DROP - 1.5 * max(1, hexes.distance(goal, hex_)) - rough - 0.6 * risk
        best = max(found.values(), default=0)
        return {hex_: max(worth, _DROP / 2) for hex_, worth in found.items() if worth > best - 2.5}

    def _eventful(self) -> dict[Hex, tuple[float, float]]:
        plane = self.plane
        found = {hex_: self._run(hex_, gain - self.keep / 2) for hex_, gain in self.runs.items() if gain > self.keep}
        found |= {hex_: (worth, 0.0) for hex_, worth in self.drop_zones.items()}
        for enemy in self.prey if plane.type.weapons else ():
            if enemy.flying and self.far[enemy.hex] <= _NEIGHBOURHOOD and contested(self.battle, plane, enemy.hex):
                run, price = found.get(enemy.hex, (0, 0))
                found[enemy.hex] = run, price + self._dogfight(enemy.hex)
        return found

    def _run(self, hex_: Hex, gain: float) -> tuple[float, float]:
        """The worth of bombing the hex until it is clear, and as a negative price that of a spare load in passing."""
        loads, stake = self.plane.bombloads + self.plane.mauve, sum(map(self._stake, self.battle.at(hex_)))
        missed = 1 - min(0.9, self.runs[hex_] / stake) if stake else 0.5
        in_passing = gain * _SPARE_LOAD * min(2, loads - 1)
        relief = _STILL_IN_REACH * self.caution * self.sky.flak_from(hex_) * (1 - missed**loads)
        return gain * sum(missed**number for number in range(loads)) + relief - in_passing, -in_passing

    def _stake(self, unit: Unit) -> float:
        return 0 if unit.flying else self.appraisal.worth(unit) + self.appraisal.menace(unit)

    def _dogfight(self, hex_: Hex) -> float:
        appraisal = self.appraisal
        if not (fight := assault(appraisal, self.plane, hex_)):
            return 0.5 * appraisal.worth(self.plane)
        gain = sum(appraisal.worth(self.battle.units[name]) * harm for name, harm in fight.victims.items())
        return 1.3 * fight.loss - 0.7 * gain

    def _wave(self) -> int:
        """If it can strike now, how many other planes nearby can too, and have yet to fly."""
        battle, plane = self.battle, self.plane
        others = [unit for unit in battle.force(plane.side) if unit.plane and not unit.moved and unit.id != plane.id]
        near = [unit for unit in others if (self.far[unit.hex] <= 8 if unit.hex else unit.due <= battle.turn)]
        return sum(map(self._can_strike, near[:8])) if near and self._can_strike(plane) else 0

    def _can_strike(self, plane: Unit) -> bool:
        battle, arms = self.battle, self.appraisal.kind(plane).arms
        if plane.load:
            return True
        if not arms or (battle.phase != MOVEMENT and not plane.bombloads):
            return False
        prey = {enemy.hex for enemy in self.prey if not (enemy.flying and arms[-1].weapon == BOMBS)}
        return not prey.isdisjoint(covered(battle, plane, arms[-1], False))

    def _goals(self, front: Front) -> dict[Hex, float]:
        """The work for later turns."""
        goals = dict(self.runs)
        if self.plane.type.weapons:
            for mark in map(front.mark, self.prey):
                if gain := front.effects(self.plane, mark)[0].harm * mark.worth:
                    goals[mark.unit.hex] = max(gain, goals.get(mark.unit.hex, 0))
        best = sorted(goals, key=lambda hex_: 0.4 * self.far[hex_] - goals[hex_])[:_MOST_GOALS]
        return {hex_: round(goals[hex_]) for hex_ in best} | dict.fromkeys(list(self.drop_zones)[:3], _DROP)

    def _leaving(self, has_work: bool) -> float:
        """Off the map it is safe, but misses a turn."""
        appraisal = self.appraisal
        if not has_work or not appraisal.turns_left:
            return _HOME_FREE if self.spent or not appraisal.turns_left else -appraisal.weights.absence
        for_good = appraisal.turns_left < 2 or exits.exit_edge(self.battle, self.plane) or self.plane.load
        return -(3 + 4 * self.press) if for_good else -appraisal.weights.absence * (1 + 2 * self.press)

    def choose_speed(self, question: ChooseSpeed) -> str:
        """A plane with no more work goes home, unless it is all that keeps its side in the battle."""
        others = [unit for unit in self.battle.force(self.plane.side) if unit.id != self.plane.id]
        may_go = any(map(victory.in_the_fight, others))
        return "withdraw" if self.spent and may_go and not self.plane.hex else super().choose_speed(question)

    def steer(self, flight: Flight, speed: str, choices: list[str]) -> str:
        hex_ = flight.course.hex
        if "bomb" in choices and self._worth_a_load(flight, speed, choices):
            return "bomb"
        if hex_ in self.drop_zones and (jump := next((each for each in choices if each.startswith("jump ")), "")):
            return jump
        if self.plane.mauve and (cloud := ordnance.best_cloud(self.battle, self.battle.units[self.plane.id], choices)):
            return cloud
        return self.best_way(flight.course, choices, speed)

    def _worth_a_load(self, flight: Flight, speed: str, choices: list[str]) -> bool:
        """The last load is kept for a better target that lies ahead."""
        gain, begun = self.runs.get(flight.course.hex, 0), self.plane.bombloads < self.plane.type.bombloads
        if gain <= self.keep * (0.7 if begun else 1):
            return False
        if self.plane.bombloads > 1:
            return True
        with_run, without = self.best_prospect(flight.course, choices, speed)
        return gain - self.keep / 2 >= 0.9 * (with_run - without) or with_run <= without


def rate(appraisal: Appraisal, plane: Unit, ogre: Unit, part: str, share: int) -> float:
    """What each point of a share of a load earns on that part."""
    return payoff(appraisal, bombs.part_strike(appraisal.battle, plane, ogre, part, share)) / share


@lru_cache(maxsize=16)
def _from_edge(grid: Grid, edge: str) -> bytes:
    return bytes(grid.steps_to(edge, hex_) + 1 if hex_ in grid else 255 for hex_ in range(10_000))


def _entry_stride(grid: Grid, edge: str) -> int:
    """It still tries each facing."""
    facings = len(hexes.INWARD[edge])
    least = max(2, facings * len(grid.along(edge)) // _MOST_ENTRIES)
    return next(stride for stride in count(least) if stride % facings)
