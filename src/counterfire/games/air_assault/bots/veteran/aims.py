"""What the mission in hand can still achieve, and so what each enemy and each counter is worth."""

from collections import Counter

from counterfire.games.air_assault.bots.flying import is_hopeless, is_lift
from counterfire.games.air_assault.bots.veteran import danger, punch, sector
from counterfire.games.air_assault.bots.veteran.lookups import STANCES, lines, stance_of
from counterfire.games.air_assault.bots.veteran.punch import Marksman
from counterfire.games.air_assault.bots.veteran.weights import POINTS_PER_VP, Weights
from counterfire.games.air_assault.rules import home_bound, loiter, shots
from counterfire.games.air_assault.setting import type_of
from counterfire.games.air_assault.state import AirAssaultState, Aircraft, Enemy

_FAINT_HOPE = 0.55
"""A campaign's mission gives up a result for which it has less than this share of the punch."""
_USUAL_HARM = danger.Harm(light=0.55, heavy=1.1, crash=0, stress=0)
_IN_THE_WAY = 3.0
"""An enemy in the objective's hex must be destroyed before the soldiers can finish."""
_DECOY = 1.0
"""What an escort is worth even with nothing to fire, as it can draw fire off the transport."""


class Aims:
    def __init__(self, state: AirAssaultState, weights: Weights) -> None:
        self.state, self.weights, self.enemies = state, weights, state.active
        self.marksmen = {
            each.id: Marksman(state, each) for each in state.airborne if each.hex or not state.mission.turn
        }
        self.crowd = len(self.enemies) / max(1, len({each.hex for each in self.enemies})) or 1
        self.prey: Counter[str] = Counter()
        """What is still to be destroyed."""
        self.kills: dict[str, float] = {}
        """How many of those each aircraft should account for."""
        self.turns_left = max([0, *(loiter.turns_left(state, each.aircraft) for each in self.marksmen.values())])
        self.given_up = False
        self.worths = self._for_the_landing() if state.card else self._against_the_battalion()
        self.over = self._assault_is_over() if state.card else not self.prey
        targets = [self.worths[each.id] for each in self.enemies if type_of(each.id) in self.prey and not each.guard]
        self.per_kill = sum(targets) / max(1, len(targets))

    def attacks_left(self, aircraft: Aircraft) -> int:
        return loiter.turns_left(self.state, aircraft) + (aircraft.acted < self.state.mission.turn)

    def _aim_at(self, prey: Counter[str]) -> None:
        self.prey, self.kills = prey, dict.fromkeys(self.marksmen, 0.0)
        for id_, marksman in self.marksmen.items():
            if not shots.why_silent(self.state, marksman.aircraft):
                self.kills[id_] = marksman.with_its_load(prey, self.attacks_left(marksman.aircraft), self.crowd)

    @property
    def hope(self) -> float:
        """The punch that is left, for each unit that is to be destroyed."""
        return sum(self.kills.values()) / max(1, self.prey.total())

    def _against_the_battalion(self) -> dict[str, float]:
        state, target = self.state, self.state.mission.target
        card, stakes = state.values.battalions[target], sector.stakes(state, target, self.weights)
        units = [type_of(each.id) for each in self.enemies if each.origin == "card"]
        strength = home_bound.strength(state)
        to_halve = stakes.half > 0 and strength > card.half
        allowed, stake = card.destroyed, stakes.destroyed - (0 if to_halve else stakes.half)
        self._aim_at(punch.quarry(state.values, units, allowed))
        if self.hope < _FAINT_HOPE and to_halve:
            allowed, stake = card.half, stakes.half
            self._aim_at(punch.quarry(state.values, units, allowed))
        if self.hope < _FAINT_HOPE * min(1, 2 / max(1, stake), self.prey.total() / 3) and state.setting.situation:
            self.given_up = True
        needed = max(1, strength - allowed)
        zeal = min(2, max(0.8, POINTS_PER_VP * stake / needed))
        return {
            each.id: zeal * min(needed, each.type.points) * (each.origin == "card") + self._silencing(each)
            for each in self.enemies
        }

    def _silencing(self, gun: Enemy) -> float:
        """The fire that is saved by destroying it."""
        if not gun.type.armed:
            return 0
        cover = len(lines(self.state).covered(self.state, gun)) / len(STANCES)
        return self.weights.silencing * _USUAL_HARM.by(gun.type) * cover * min(1, (self.turns_left + 0.3) / 2)

    def _for_the_landing(self) -> dict[str, float]:
        """The guns that matter are those that cover a transport, where it is and where it must land."""
        state, goal = self.state, self.state.mission.objective_hex
        lifts = [each.aircraft for each in self.marksmen.values() if is_lift(state, each.aircraft)]
        exposed = [(each, danger.harm(state, each, self.weights)) for each in lifts[:1]]
        worths = {}
        for gun in self.enemies:
            covered = lines(state).covered(state, gun) if gun.type.armed else frozenset()
            fire = sum(
                costs.by(gun.type) * (1.5 * ((goal, True, False) in covered) + 0.7 * (stance_of(lift) in covered))
                for lift, costs in exposed
            )
            worths[gun.id] = 0 if gun.guard else fire + _IN_THE_WAY * (gun.hex == goal) + self._silencing(gun)
        self._aim_at(Counter(type_of(id_) for id_, worth in worths.items() if worth > 1))
        return worths

    def _assault_is_over(self) -> bool:
        return is_hopeless(self.state) or bool(self.state.mission.carrier and not self.state.deployed)

    def price(self, aircraft: Aircraft, weapon_id: str) -> float:
        """What a counter must earn to be spent now. It is little if there are more than can be used."""
        if self.state.weapon(aircraft, weapon_id).kind == "cannon":
            return 0.01
        turns = max(0, loiter.turns_left(self.state, aircraft))
        usual, targets = self.marksmen[aircraft.id].usual_yield(weapon_id, self.prey, turns, self.crowd)
        uses = min(turns * self.crowd / max(1, len(aircraft.load)), targets / max(1, aircraft.load.count(weapon_id)))
        return 0.08 + self.weights.thrift * usual * self.per_kill * min(1, uses) / max(1, self.hope)

    def staying(self, aircraft: Aircraft) -> float:
        """What is lost if the aircraft goes home at the end of this turn."""
        if self.over or self.given_up or loiter.turns_left(self.state, aircraft) <= 0:
            return 0
        attacks = self.weights.staying * self.kills[aircraft.id] * self.per_kill / max(1, self.hope) ** 2
        return attacks + _DECOY * bool(self.state.card)
