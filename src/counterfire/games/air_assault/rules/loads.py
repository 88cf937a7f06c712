"""What an aircraft may carry, what it costs, and dropping it (T-12, T-13)."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from counterfire.engine import Refusal, immutable
from counterfire.games.air_assault import names
from counterfire.games.air_assault.rules.question import Question
from counterfire.games.air_assault.setting import Setting, type_of
from counterfire.games.air_assault.state import AirAssaultState, Aircraft, without
from counterfire.games.air_assault.values import Weapon

_ONE_ONLY = {
    "cannon": Refusal("One cannon counter to an aircraft.", "AA-8"),
    "ecm-pod": Refusal("One pod only.", "T-37"),
}


def weight(state: AirAssaultState, load: Iterable[str], kind: str = "") -> int:
    weapons = state.values.weapons
    return sum([weapons[id_].weight for id_ in load if not kind or weapons[id_].kind == kind])


def soldiers_weight(state: AirAssaultState, aircraft: Aircraft) -> int:
    """While arming, soldiers are part of the load; after take-off they are passengers."""
    return weight(state, aircraft.load, "soldier") + sum(each.type.weight for each in state.passengers(aircraft))


def limit(state: AirAssaultState, aircraft: Aircraft) -> int:
    """T-12. Transport is a separate figure, which nothing here reduces (AA-3)."""
    kind, mission = aircraft.type, state.mission
    penalty = 0 if mission.fueled or not kind.crew else state.values.bands[mission.band].penalty
    return max(0, capacity(state, aircraft) - penalty)


def capacity(state: AirAssaultState, aircraft: Aircraft) -> int:
    """T-45: what its pylons can take, before any fuel."""
    lost = state.figures.pylon_weight.value * aircraft.damaged("pylon") if aircraft.damage else 0
    return max(0, aircraft.type.weight - lost)


def ordnance(state: AirAssaultState) -> int:
    return sum([state.values.weapons[id_].ordnance for aircraft in state.sent for id_ in aircraft.load])


def price(state: AirAssaultState, points: int, fueled: bool) -> int:
    """The SO for a mission with so many ordnance points (T-13)."""
    return -(-points // state.figures.ordnance_per_so.value) + fueled * state.figures.fueling_cost.value


def listed(state: AirAssaultState, aircraft: Aircraft, id_: str) -> bool:
    return id_ in state.setting.carried[type_of(aircraft.id)]


class Room:
    """What more an aircraft may take. That depends only on its load's weights and on what it has one of."""

    def __init__(self, setting: Setting, aircraft: str, most: int, weight: int, soldiers: int, *kinds: str) -> None:
        self.weapons, self.kind = setting.values.weapons, setting.values.aircraft[type_of(aircraft)]
        self.aircraft, self.allowed = aircraft, setting.carried[type_of(aircraft)]
        self.limit, self.weight, self.soldiers, self.kinds = most, weight, soldiers, kinds
        self.choices = {id_: f"load {aircraft} {id_}" for id_ in self.allowed if not self.why_barred(id_)}
        self.dearest = max((self.weapons[id_].ordnance for id_ in self.choices), default=0)

    def why_barred(self, id_: str) -> Refusal | None:
        """Why it may not take one more of this counter, whatever the others carry (T-13, AA-2, AA-5, AA-8)."""
        kind, weapon = self.kind, self.weapons[id_]
        if weapon.kind == "cannon" and kind.cannon:
            return Refusal(f"The {kind.name} has a cannon built in.", "AA-8")
        if id_ not in self.allowed:
            if weapon.kind == "soldier":
                return Refusal(f"The {kind.name} has no Transport.", "AA-2")
            return Refusal(f"The {kind.name} cannot carry the {weapon.name}.", "T-13")
        if weapon.kind in _ONE_ONLY and weapon.kind in self.kinds:
            return _ONE_ONLY[weapon.kind]
        if weapon.kind == "soldier" and self.soldiers + weapon.weight > kind.transport:
            return Refusal(f"Over its Transport of {kind.transport}.", "AA-2")
        if self.weight + weapon.weight > self.limit:
            return Refusal(f"Over its limit of {self.limit} WP.", "AA-5" if self.soldiers else "T-12")
        return None if weapon.stock else _all_loaded(weapon)


_room = lru_cache(maxsize=2048)(Room)


class Loading:
    """What an aircraft is armed with, added up."""

    __slots__ = ("ordnance", "room", "unloads")

    def __init__(self, setting: Setting, aircraft: str, load: tuple[str, ...], most: int) -> None:
        weight = soldiers = self.ordnance = 0
        kinds = []
        for id_ in load:
            weight += (weapon := setting.values.weapons[id_]).weight
            self.ordnance += weapon.ordnance
            if weapon.kind == "soldier":
                soldiers += weapon.weight
            elif weapon.kind in _ONE_ONLY:
                kinds.append(weapon.kind)
        self.room = _room(setting, aircraft, most, weight, soldiers, *kinds)
        self.unloads = tuple([f"unload {aircraft} {id_}" for id_ in dict.fromkeys(load)])


_loading = lru_cache(maxsize=4096)(Loading)


def loading(state: AirAssaultState, aircraft: Aircraft) -> Loading:
    return _loading(state.setting, aircraft.id, aircraft.load, limit(state, aircraft))


def _all_loaded(weapon: Weapon) -> Refusal:
    return Refusal(f"All {weapon.stock} in the box are loaded.", "T-37")


def run_out(state: AirAssaultState, sent: list[Aircraft]) -> list[str]:
    """T-37: the counters of which these aircraft carry all that the box holds."""
    loaded: list[str] = []
    for aircraft in sent:
        loaded += aircraft.load
    weapons, gone = state.values.weapons, []
    for id_ in {*loaded}:
        if weapons[id_].stock <= len(loaded) and weapons[id_].stock <= loaded.count(id_):
            gone.append(id_)
    return gone


def most_ordnance(state: AirAssaultState) -> int:
    """The points that the squadron can pay for: the reverse of `price`."""
    return (state.so - state.mission.fueled * state.figures.fueling_cost.value) * state.figures.ordnance_per_so.value


def why_not_load(state: AirAssaultState, aircraft: Aircraft, id_: str) -> Refusal | None:
    if refusal := loading(state, aircraft).room.why_barred(id_):
        return refusal
    if id_ in run_out(state, state.sent):
        return _all_loaded(state.values.weapons[id_])
    cost = price(state, ordnance(state) + state.values.weapons[id_].ordnance, state.mission.fueled)
    return Refusal(f"The mission would cost {cost} SO, and you have {state.so}.", "T-13") if cost > state.so else None


def discardable(state: AirAssaultState, aircraft: Aircraft, for_event: bool) -> list[str]:
    """Soldiers are never among them (AA-14), nor a cannon counter if an event asks (AA-8)."""
    return [id_ for id_ in aircraft.load if not (for_event and state.values.weapons[id_].kind == "cannon")]


@immutable
class Discard(Question):
    """Drop counters from these aircraft until so many WP are gone, or nothing is left to drop."""

    aircraft: tuple[str, ...]
    owed: int
    for_event: bool
    rule = "AA-14"

    def ask(self, state: AirAssaultState) -> str:
        carriers = " or ".join(names.aircraft(state.values, id_) for id_ in self.aircraft)
        return f"Discard {self.owed} WP from {carriers}."

    def candidates(self, state: AirAssaultState) -> Iterator[str]:
        for aircraft in self.aircraft:
            yield from (f"discard {aircraft} {id_}" for id_ in state.aircraft[aircraft].load)

    def why_not(self, state: AirAssaultState, verb: str, words: list[str]) -> Refusal | None:
        if words[1] in discardable(state, state.aircraft[words[0]], self.for_event):
            return None
        return Refusal("A cannon counter cannot pay for an event.", "AA-8")

    def act(self, state: AirAssaultState, verb: str, words: list[str]) -> None:
        aircraft, weapon = state.aircraft[words[0]], words[1]
        state.put(aircraft.but(load=without(aircraft.load, weapon)))
        state.log("discard", "T-14" if self.for_event else "T-45", aircraft=aircraft.id, weapon=weapon)
        demand(state, self.aircraft, self.owed - state.values.weapons[weapon].weight, self.for_event)


def can_pay(state: AirAssaultState, aircraft: Iterable[str], owed: int) -> bool:
    return sum(weight(state, discardable(state, state.aircraft[id_], for_event=True)) for id_ in aircraft) >= owed


def demand(state: AirAssaultState, aircraft: tuple[str, ...], owed: int, for_event: bool) -> None:
    if owed > 0 and any(discardable(state, state.aircraft[id_], for_event) for id_ in aircraft):
        state.push(Discard(aircraft, owed, for_event))
