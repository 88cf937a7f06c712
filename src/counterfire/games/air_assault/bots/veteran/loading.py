"""Arming a mission for the enemy that is expected, within the SO that can be spared."""

from collections import Counter
from math import exp

from counterfire.games.air_assault.bots.armoury import rearming, soldiers_for, take
from counterfire.games.air_assault.bots.gunnery import firepower
from counterfire.games.air_assault.bots.veteran import punch, sector
from counterfire.games.air_assault.bots.veteran.punch import Marksman
from counterfire.games.air_assault.bots.veteran.weights import Weights
from counterfire.games.air_assault.rules import arming, loads, loiter, target_bound
from counterfire.games.air_assault.setting import type_of
from counterfire.games.air_assault.state import AirAssaultState, Aircraft
from counterfire.games.air_assault.values import AssaultCard

SCOUTED_TURNS = 2
_VP_PER_GAIN = 0.2
_FIRST_SOLDIER = 60.0
"""What soldiers gain, on the scale of the weapons. Each one more gains a third less."""
_VARIETY = 0.93
"""Each counter is worth this share of the last of its kind, since cover and range will bar some of them."""
_ROOM_FOR_A_POD, _ROOM_FOR_A_TANK = 8, 12


def orders(state: AirAssaultState, weights: Weights) -> list[str]:
    return [*rearming(state, _best_armed(state, weights)), "launch"]


def _best_armed(state: AirAssaultState, weights: Weights) -> AirAssaultState:
    """Tries all that can be spared and one SO less, with Fueling Priority and without."""
    others = len(arming.planned(state)) - 1
    spare = sector.spendable(state)
    most = min(state.so, max(spare - others, 1 + bool(state.card) if spare or state.card else 0))
    price = sector.so_worth(state, weights) * (1 + (others + 1 > spare - 2))
    tried: list[tuple[float, AirAssaultState]] = []
    fuel_cost = state.figures.fueling_cost.value
    for fueled in (False, True)[: 1 + bool(state.values.bands[state.mission.band].penalty and most >= fuel_cost)]:
        budget = most
        while budget >= fueled * fuel_cost:
            armoury = _Armoury(state, fueled, budget)
            cost = loads.price(state, loads.ordnance(armoury.state), fueled)
            tried.append((armoury.gain * _VP_PER_GAIN - price * cost, armoury.state))
            if budget < most or cost - fueled * fuel_cost <= 1:
                break
            budget = cost - 1
    return max(tried, key=lambda each: each[0])[1]


def wanted(state: AirAssaultState, target: str) -> Counter[str]:
    """The units that a mission sets out to destroy. An assault's escort goes for the guns that reach beyond a hex."""
    units = target_bound.scattered(state, target)
    if target in state.values.assaults:
        return Counter(unit for unit in units if state.values.enemies[unit].range)
    return punch.quarry(state.values, units, state.values.battalions[target].destroyed)


class _Armoury:
    def __init__(self, state: AirAssaultState, fueled: bool, budget: int) -> None:
        self.state = state = state.copy()
        state.so, state.mission = budget, state.mission.but(fueled=fueled)
        for each in state.sent:
            state.put(each.but(load=()))
        target, self.gain = state.mission.target, 0.0
        self.units = Counter(target_bound.scattered(state, target))
        self.prey, self.covered = wanted(state, target), dict.fromkeys(self.units, 0.0)
        self.turns = loiter.safe_turns(state) + SCOUTED_TURNS * (target in state.scouted)
        self.crowd = 1 if state.card else punch.crowding(self.units.total())
        if state.card:
            self._board(state.card)
        for each in state.sent:
            self._fit_out(each)
        self._hang_weapons()

    def _take(self, aircraft_id: str, counter: str) -> bool:
        return take(self.state, self.state.aircraft[aircraft_id], counter)

    def _board(self, card: AssaultCard) -> None:
        """The more soldiers, the shorter the fight. Those whom it cannot be won without come in pairs."""
        by_skill, needed, sappers = soldiers_for(self.state, card)
        best, rest = by_skill[:1], [id_ for id_ in by_skill for _ in range(self.state.values.weapons[id_].stock)]
        lifts = sorted(self.state.sent, key=lambda each: -each.type.transport)
        boarded = 0
        for id_ in [*needed, *best, *sappers, *best, *needed, *sappers, *rest]:
            if boarded < 2 * sum(card.same_hex.values()) + 2 and any(self._take(each.id, id_) for each in lifts):
                boarded += 1
                self.gain += _FIRST_SOLDIER * exp(-boarded / 2.5)

    def _fit_out(self, aircraft: Aircraft) -> None:
        """A pod and a tank for one that has more room than it has turns to use."""
        listed, room = self.state.setting.carried[type_of(aircraft.id)], loads.limit(self.state, aircraft)
        for kind, least in (("ecm-pod", _ROOM_FOR_A_POD), ("fuel-tank", _ROOM_FOR_A_TANK)):
            if room >= least and sector.is_fighter(aircraft.type) and not self.state.card:
                any(self._take(aircraft.id, id_) for id_, each in listed.items() if each.kind == kind)

    def _hang_weapons(self) -> None:
        state = self.state
        yields = {each.id: self._yields(each) for each in state.sent}
        while yields:
            for id_ in list(yields):
                load, weapons = state.aircraft[id_].load, state.values.weapons
                demand = {unit: self._demand(unit) for unit in self.units}
                offers = [
                    (kills * demand[unit] * _VARIETY ** load.count(counter), counter, unit, kills)
                    for counter, unit, kills in yields[id_]
                ]
                offers.sort(key=lambda offer: -offer[0] / weapons[offer[1]].weight)
                refused = set[str]()
                for gain, counter, unit, kills in offers:
                    if counter not in refused and self._take(id_, counter):
                        self.gain += gain
                        self._cover(counter, unit, kills)
                        break
                    refused.add(counter)
                else:
                    del yields[id_]

    def _cover(self, counter: str, unit: str, kills: float) -> None:
        """A weapon that attacks a whole hex falls on all types alike."""
        if not self.state.values.weapons[counter].hex_attack:
            self.covered[unit] += kills
            return
        for each, count in self.units.items():
            self.covered[each] += kills * count / self.units.total()

    def _yields(self, aircraft: Aircraft) -> list[tuple[str, str, float]]:
        marksman, weapons, found = Marksman(self.state, aircraft), self.state.values.weapons, []
        for id_ in loads.listed(self.state, aircraft):
            if weapons[id_].kind in ("weapon", "cannon") and not (self.state.card and weapons[id_].hex_attack):
                bursts = 0.35 * self.turns if weapons[id_].kind == "cannon" else 1
                kills = ((unit, bursts * marksman.yield_of(id_, unit, self.turns, self.crowd)) for unit in self.units)
                found += [(id_, unit, count) for unit, count in kills if count]
        return found

    def _demand(self, unit: str) -> float:
        """What one more kill of this type is worth, after those that are already provided for."""
        kind = self.state.values.enemies[unit]
        worth = (0 if self.state.card else kind.points) + 0.2 * firepower(kind) * (0.5 + kind.range)
        count = max(self.prey[unit], 0.5 * self.units[unit])
        return worth * exp(-1.1 * ((self.covered[unit] + 0.3) / count) ** 2)
