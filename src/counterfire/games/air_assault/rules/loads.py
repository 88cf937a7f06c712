"""What an aircraft may carry, what it costs, and dropping it (T-12, T-13)."""

from collections.abc import Iterable, Iterator, Mapping

from counterfire.engine import Refusal, Tightened, immutable
from counterfire.gamebase.question import Words
from counterfire.games.air_assault import names
from counterfire.games.air_assault.rules.question import SquadronQuestion
from counterfire.games.air_assault.setting import type_of
from counterfire.games.air_assault.state import AirAssaultState, Aircraft, without
from counterfire.games.air_assault.values import Weapon

_ONE_ONLY = {
    "cannon": Refusal("One cannon counter to an aircraft.", "AA-8"),
    "ecm-pod": Refusal("One pod only.", "T-37"),
}


def weight(state: AirAssaultState, load: Iterable[str], kind: str = "") -> int:
    weapons, total = state.values.weapons, 0
    for id_ in load:
        if not kind or weapons[id_].kind == kind:
            total += weapons[id_].weight
    return total


def soldiers_weight(state: AirAssaultState, aircraft: Aircraft) -> int:
    """While arming, soldiers are part of the load; after take-off they are passengers."""
    aboard = sum([each.type.weight for each in state.passengers(aircraft)]) if state.soldiers else 0
    return weight(state, aircraft.load, "soldier") + aboard


def limit(state: AirAssaultState, aircraft: Aircraft) -> int:
    """T-12. Transport is a separate figure, which nothing here reduces (AA-3)."""
    return max(0, capacity(state, aircraft) - _band_penalty(state, aircraft))


def room(state: AirAssaultState, aircraft: Aircraft) -> int:
    """The WP that it could still take."""
    return limit(state, aircraft) - weight(state, aircraft.load)


def _band_penalty(state: AirAssaultState, aircraft: Aircraft) -> int:
    return 0 if state.mission.fueled or not aircraft.type.crew else state.values.bands[state.mission.band].penalty


def why_not_board(state: AirAssaultState, aircraft: Aircraft, squad: Weapon) -> Refusal | None:
    """AA-2, AA-25. Pylon damage takes room from ordnance, but never from soldiers (AA-3)."""
    kind, troops = aircraft.type, soldiers_weight(state, aircraft) + squad.weight
    if troops > kind.transport:
        return Refusal(f"Its Transport of {kind.transport} is full.", "AA-2")
    most = limit(state, aircraft) if aircraft.load else max(0, kind.weight - _band_penalty(state, aircraft))
    if troops + weight(state, aircraft.load) > most:
        return Tightened(f"They would put it over its limit of {names.weight(most)}.", "AA-25")
    return None


def capacity(state: AirAssaultState, aircraft: Aircraft) -> int:
    """T-45: what its pylons can take, before any fuel."""
    lost = state.figures.pylon_weight.value * aircraft.damaged("pylon") if aircraft.damage else 0
    return max(0, aircraft.type.weight - lost)


def ordnance(state: AirAssaultState) -> int:
    return _ordnance(state, _loaded(state))


def _loaded(state: AirAssaultState) -> tuple[str, ...]:
    """All the counters of the mission in hand."""
    counters: tuple[str, ...] = ()
    for aircraft in state.sent:
        counters += aircraft.load
    return counters


def _ordnance(state: AirAssaultState, counters: tuple[str, ...]) -> int:
    weapons, total = state.values.weapons, 0
    for id_ in counters:
        total += weapons[id_].ordnance
    return total


def price(state: AirAssaultState, points: int, fueled: bool) -> int:
    """The SO for a mission with so many ordnance points (T-13)."""
    return -(-points // state.figures.ordnance_per_so.value) + fueled * state.figures.fueling_cost.value


def listed(state: AirAssaultState, aircraft: Aircraft) -> Mapping[str, Weapon]:
    """The counters that its card allows."""
    return state.setting.carried[type_of(aircraft.id)]


def light_enough(state: AirAssaultState, aircraft: Aircraft) -> list[str]:
    """Those of its `listed` counters that are worth testing."""
    spare = room(state, aircraft)
    return [id_ for id_, weapon in listed(state, aircraft).items() if weapon.weight <= spare]


def why_not_load(state: AirAssaultState, aircraft: Aircraft, id_: str) -> Refusal | None:
    """Why it may not take one more of this counter (T-13, T-37, AA-2, AA-5, AA-8)."""
    kind, weapons = aircraft.type, state.values.weapons
    weapon = weapons[id_]
    if weapon.kind == "cannon" and kind.cannon:
        return Refusal(f"The {kind.name} has a cannon built in.", "AA-8")
    if id_ not in listed(state, aircraft):
        if weapon.kind == "soldier":
            return Refusal(f"The {kind.name} has no Transport.", "AA-2")
        return Refusal(f"The {kind.name} cannot carry the {weapon.name}.", "T-13")
    if weapon.kind in _ONE_ONLY and any(weapons[other].kind == weapon.kind for other in aircraft.load):
        return _ONE_ONLY[weapon.kind]
    if weapon.kind == "soldier" and soldiers_weight(state, aircraft) + weapon.weight > kind.transport:
        return Refusal(f"Over its Transport of {kind.transport}.", "AA-2")
    if weapon.weight > room(state, aircraft):
        rule = "AA-5" if soldiers_weight(state, aircraft) else "T-12"
        return Refusal(f"Over its limit of {names.weight(limit(state, aircraft))}.", rule)
    if (loaded := _loaded(state)).count(id_) >= weapon.stock:
        return Refusal(f"All {weapon.stock} in the box are loaded.", "T-37")
    cost = price(state, _ordnance(state, loaded) + weapon.ordnance, state.mission.fueled)
    if cost > state.so:
        return Refusal(f"The mission would cost {names.so(cost)}, and you have {state.so}.", "T-13")
    return None


def discardable(state: AirAssaultState, aircraft: Aircraft, for_event: bool) -> list[str]:
    """The counters that may be dropped: never soldiers (AA-14), and no cannon counter for an event (AA-8)."""
    return [id_ for id_ in aircraft.load if not (for_event and state.values.weapons[id_].kind == "cannon")]


def drop(state: AirAssaultState, aircraft: Aircraft, weapon: str, rule: str) -> None:
    state.put(aircraft.but(load=without(aircraft.load, weapon)))
    state.log("discard", rule, aircraft=aircraft.id, weapon=weapon)


@immutable
class Discard(SquadronQuestion):
    """Drop counters from these aircraft until so many WP are gone, or nothing is left to drop."""

    aircraft: tuple[str, ...]
    owed: int
    for_event: bool
    rule = "AA-14"

    def prompt(self, state: AirAssaultState, seat: str) -> str:
        carriers = " or ".join(names.aircraft(state.values, id_) for id_ in self.aircraft)
        return f"Discard {names.weight(self.owed)} from {carriers}."

    def candidates(self, state: AirAssaultState) -> Iterator[str]:
        for aircraft in self.aircraft:
            yield from (f"discard {aircraft} {id_}" for id_ in state.aircraft[aircraft].load)

    def why_not(self, state: AirAssaultState, words: Words) -> Refusal | None:
        if words[2] in discardable(state, state.aircraft[words[1]], self.for_event):
            return None
        return Refusal("A cannon counter cannot pay for an event.", "AA-8")

    def carry_out(self, state: AirAssaultState, words: Words) -> None:
        _, aircraft, weapon = words
        drop(state, state.aircraft[aircraft], weapon, "T-14" if self.for_event else "T-45")
        demand(state, self.aircraft, self.owed - state.values.weapons[weapon].weight, self.for_event)


def can_pay(state: AirAssaultState, aircraft: Iterable[str], owed: int) -> bool:
    return sum(weight(state, discardable(state, state.aircraft[id_], for_event=True)) for id_ in aircraft) >= owed


def demand(state: AirAssaultState, aircraft: tuple[str, ...], owed: int, for_event: bool) -> None:
    if owed > 0 and any(discardable(state, state.aircraft[id_], for_event) for id_ in aircraft):
        state.push(Discard(aircraft, owed, for_event))
