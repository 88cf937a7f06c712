"""The day's missions: which battalions to strike, with which aircraft and pilots, and where the scouts go."""

from functools import cache, partial
from math import exp
from typing import NamedTuple

from counterfire.engine import flow
from counterfire.games.air_assault.bots.gunnery import firepower
from counterfire.games.air_assault.bots.veteran import danger, loading, punch, sector
from counterfire.games.air_assault.bots.veteran.parties import Party, share_out
from counterfire.games.air_assault.bots.veteran.punch import Marksman
from counterfire.games.air_assault.bots.veteran.weights import POINTS_PER_VP, Weights
from counterfire.games.air_assault.rules import (
    arming,
    evening,
    loads,
    loiter,
    morning,
    shots,
    special_notes,
    target_bound,
)
from counterfire.games.air_assault.setting import CARGO
from counterfire.games.air_assault.state import SEAT, AirAssaultState, Aircraft, Mission

_SURENESS = 5
"""How sharply the chance of a result rises with the punch that is sent."""
_ENOUGH_TRANSPORT = 8
_UNESCORTED = 0.055
"""The chance that an assault fails, for each gun that no escort is there to silence."""
_EXPOSURE = 0.12
"""The share of a battalion's firepower, weighted by range, that hits a mission which is just strong enough."""
_DISTRACTION = 0.35
"""The share of its punch that a mission loses by dodging and by damage, for each VP of harm that it faces."""
_FREE_COUNTERS = 0.55
"""The share of its punch that a squadron has with the counters that cost nothing."""
_SECOND_BEST = 0.12


class Sortie(NamedTuple):
    """What one aircraft brings to one target."""

    to_destroy: float
    to_halve: float
    """Its share of the punch that each result calls for."""
    cost: float
    """In VP, of ordnance, stress and what it would otherwise do."""
    harm: float
    """In VP, if it took all the mission's hits."""


def chance(punch_: float) -> float:
    """Of a result, when this share of the punch that it calls for is sent."""
    return float(punch_**_SURENESS / (1 + punch_**_SURENESS))


def _effort(prey: int, units: int) -> float:
    """The best targets are not always to be had, so some lesser ones must be destroyed in their place."""
    return max(1, prey + _SECOND_BEST * (units - prey))


class Roster:
    """Works from the squadron as it stood at dawn, so the plan is the same whatever has been ordered since."""

    def __init__(self, state: AirAssaultState, weights: Weights) -> None:
        self.state, self.weights = state.copy(), weights
        for each in state.aircraft.values():
            self.state.put(each.but(task="", pilot=""))
        self.so = sector.so_worth(state, weights)
        ready = self._seat_pilots()
        self.armed = _FREE_COUNTERS + (1 - _FREE_COUNTERS) * min(
            1, self._ordnance_so(ready) / sector.days_ordnance(state)
        )
        self.lifts = self._lifts(ready)
        self.free = [each for each in ready if each not in self.lifts and not shots.why_silent(self.state, each)]
        self.carriers = [each.id for each in ready if each.type.transport and each not in self.lifts]
        self.targets = [*state.battalions, *[state.assault] * bool(self.lifts)]
        self.stakes = {id_: sector.stakes(state, id_, weights) for id_ in state.battalions}
        self.sorties = {target: self._sorties(target) for target in self.targets}

    def _ordnance_so(self, ready: list[Aircraft]) -> int:
        trial = self.state.copy()
        for each in ready:
            trial.put(each.but(task=CARGO if each.type.transport and not self.state.assault else ""))
        return max(0, sector.spendable(trial) + 1 - bool(trial.assault))

    def _seat_pilots(self) -> list[Aircraft]:
        """The soundest aircraft get the best of the rested pilots."""
        state, ready = self.state, []
        for aircraft in sorted(state.aircraft.values(), key=lambda each: (-each.type.cost, len(each.damage))):
            fit = morning.fit_pilots(state, aircraft)
            if aircraft.status != "lost" and (fit or not aircraft.type.crew):
                state.put(aircraft := aircraft.but(pilot=max(fit, key=partial(self._form, aircraft), default="")))
                ready.append(aircraft)
        return ready

    def _form(self, aircraft: Aircraft, pilot_id: str) -> float:
        pilot, skills = self.state.pilots[pilot_id], self.state.skills(pilot_id)
        skill = skills.stand_off + 0.5 * skills.strike + skills.evasive + skills.fast
        if not sector.is_fighter(aircraft.type):
            skill = 2 * skills.evasive - 2 * skills.fast + 0.3 * (skills.shaken - pilot.stress)
        return skill - 9 * pilot.wounded - 1.2 * max(0, pilot.stress + 2 - skills.okay)

    def _lifts(self, ready: list[Aircraft]) -> list[Aircraft]:
        lifts: list[Aircraft] = []
        able = [each for each in ready if each.type.transport and not each.type.min_speed] if self.state.assault else []
        for each in sorted(able, key=lambda each: -each.type.transport / (1 + each.damaged("engine"))):
            if len(lifts) < 2 and sum(lift.type.transport for lift in lifts) < _ENOUGH_TRANSPORT:
                lifts.append(each)
        return lifts

    def _sorties(self, target: str) -> dict[str, Sortie]:
        state, values = self.state.copy(), self.state.values
        state.mission = Mission(target, arming.band_of(state, target))
        units, band = target_bound.scattered(state, target), values.bands[state.mission.band]
        turns: float = loiter.safe_turns(state) + special_notes.in_mission(state, "loiter")
        turns += loading.SCOUTED_TURNS * min(1, 2.5 * state.scouts / max(1, len(self.free)))
        goals = [loading.wanted(state, target)]
        if target in self.stakes and self.stakes[target].half:
            goals.append(punch.quarry(values, units, values.battalions[target].half))
        stress, found = band.stress + special_notes.in_mission(state, "stress"), {}
        for aircraft in self.free:
            # Fueling Priority makes good some of the band's penalty, at a price.
            weight = (loads.limit(state, aircraft) + loads.capacity(state, aircraft)) / 2
            marksman, crowd = Marksman(state, aircraft), punch.crowding(len(units))
            costs = danger.harm(state, aircraft, self.weights)
            hits = [values.enemies[unit] for unit in units]
            harm = _EXPOSURE * sum(costs.by(unit) * (1 + unit.range) for unit in hits) / POINTS_PER_VP
            punch_ = self.weights.punch * self.armed / (1 + _DISTRACTION * harm)
            shares = [
                punch_ * marksman.with_best_load(prey, turns, crowd, weight) / _effort(prey.total(), len(units))
                for prey in goals
            ]
            cost = self._cost(aircraft, stress, costs) + self.so * (0.06 * weight + 0.1 * band.penalty)
            found[aircraft.id] = Sortie(shares[0], shares[-1], cost, harm)
        return found

    def _cost(self, aircraft: Aircraft, stress: int, costs: danger.Harm) -> float:
        state = self.state
        cost = costs.crash * aircraft.damaged("engine") * state.figures.engine_crash.value / 10 / POINTS_PER_VP
        cost += self.so * evening.cargo_so(state, aircraft)
        if aircraft.pilot and danger.days_left(state):
            rest = min(state.pilots[aircraft.pilot].stress, state.figures.rest.value)
            cost += costs.stress * (stress + rest + aircraft.damaged("bullet-holes")) / POINTS_PER_VP
        return cost

    def _value(self, target: str, party: Party) -> float:
        if not party:
            return 0
        sorties = [self.sorties[target][id_] for id_ in sorted(party)]
        to_destroy, to_halve, cost, harm = map(sum, zip(*sorties, strict=True))
        if target not in self.stakes:
            return self._escort(target, to_destroy) - cost
        stakes, destroyed = self.stakes[target], chance(to_destroy)
        gain = destroyed * stakes.destroyed + max(0, chance(to_halve) - destroyed) * stakes.half
        return float(gain - cost - harm / len(party) / max(1, to_destroy) - 0.4 * self.so)

    def _escort(self, target: str, share: float) -> float:
        card, enemies = self.state.values.assaults[target], self.state.values.enemies
        guns = 0.0
        for unit, count in loading.wanted(self.state, target).items():
            # A helicopter follows the transport, and soldiers cannot attack it.
            guns += count * firepower(enemies[unit]) / 3 * (3 if enemies[unit].kind == "helicopter" else 1)
        return (2 * card.vp + 5) * _UNESCORTED * guns * (1 - exp(-share))

    def tasks(self) -> tuple[dict[str, str], list[str]]:
        """Each aircraft's task, and the targets that are scouted: those where two more turns should add most."""
        punches = {to: {id_: each.to_destroy for id_, each in found.items()} for to, found in self.sorties.items()}
        parties = share_out(punches, [each.id for each in self.free], cache(self._value))
        tasks = dict.fromkeys(self.carriers, CARGO) | {each.id: self.state.assault for each in self.lifts}
        tasks |= {id_: target for target, party in parties.items() for id_ in sorted(party)}
        needy = sorted(parties, key=lambda target: -self._doubt(target, parties[target]))
        return tasks, list(dict.fromkeys([*needy, *[self.state.assault] * bool(self.lifts)]))[: self.state.scouts]

    def _doubt(self, target: str, party: Party) -> float:
        if target not in self.stakes:
            return 0.3
        share = sum(self.sorties[target][id_].to_destroy for id_ in sorted(party))
        return self.stakes[target].destroyed * (chance(1.15 * share) - chance(0.9 * share))


def orders(state: AirAssaultState, weights: Weights) -> list[str]:
    """Whatever differs from the plan is put right, and then the day begins."""
    roster = Roster(state, weights)
    (tasks, scouted), trial, choices = roster.tasks(), state.copy(), list[str]()

    def order(*words: str) -> None:
        for choice in words:
            flow.answer(trial, SEAT, choice)
        choices.extend(words)

    for id_, each in state.aircraft.items():
        if each.task and each.task != tasks.get(id_):
            order(f"recall {id_}")
    for id_ in tasks:
        # Its pilot may have been given another seat.
        for other, each in list(trial.aircraft.items()):
            if other != id_ and each.pilot and each.pilot == roster.state.aircraft[id_].pilot:
                order(f"recall {other}")
        if not trial.aircraft[id_].task:
            order(f"send {id_}", f"on {tasks[id_]}")
        if trial.aircraft[id_].pilot != (pilot := roster.state.aircraft[id_].pilot):
            order(f"crew {id_} {pilot}")
    order(*(f"unscout {target}" for target in trial.scouted if target not in scouted))
    order(*(f"scout {target}" for target in scouted if target not in trial.scouted))
    return [*choices, "done"]
