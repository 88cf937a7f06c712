"""What an aircraft may carry, what it costs, and dropping it (T-12, T-13)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from counterfire.engine import Refusal
from counterfire.games.air_assault import names
from counterfire.games.air_assault.rules.question import Question
from counterfire.games.air_assault.tour import Aircraft, Tour, without


def weight(tour: Tour, load: Iterable[str], kind: str = "") -> int:
    weapons = tour.values.weapons
    return sum(weapons[id_].weight for id_ in load if not kind or weapons[id_].kind == kind)


def soldiers_weight(tour: Tour, aircraft: Aircraft) -> int:
    """While arming, soldiers are part of the load; after take-off they are passengers."""
    return weight(tour, aircraft.load, "soldier") + sum(tour.squad(each).weight for each in tour.passengers(aircraft))


def limit(tour: Tour, aircraft: Aircraft) -> int:
    kind, mission = tour.kind(aircraft), tour.mission
    penalty = 0 if mission.fueled or not kind.crew else tour.values.bands[mission.band].penalty
    return max(0, kind.weight - penalty - tour.figures.pylon_weight.value * aircraft.damaged("pylon"))


def ordnance(tour: Tour) -> int:
    return sum(tour.values.weapons[id_].ordnance for aircraft in tour.sent for id_ in aircraft.load)


def price(tour: Tour, points: int, fueled: bool) -> int:
    """The SO for a mission with so many ordnance points."""
    return -(-points // tour.figures.ordnance_per_so.value) + fueled * tour.figures.fueling_cost.value


def listed(tour: Tour, aircraft: Aircraft, id_: str) -> bool:
    kind, weapon = tour.kind(aircraft), tour.values.weapons[id_]
    return kind.transport > 0 if weapon.kind == "soldier" else id_ in kind.weapons or weapon.carried_as in kind.weapons


def why_barred(tour: Tour, aircraft: Aircraft, id_: str) -> Refusal | None:
    """Why this aircraft may not take one more of this counter, whatever it costs."""
    kind, weapon = tour.kind(aircraft), tour.values.weapons[id_]
    if weapon.kind == "cannon" and kind.cannon:
        return Refusal(f"The {kind.name} has a cannon built in.", "AA-8")
    if not listed(tour, aircraft, id_):
        if weapon.kind == "soldier":
            return Refusal(f"The {kind.name} has no Transport.", "AA-2")
        return Refusal(f"The {kind.name} cannot carry the {weapon.name}.", "T-13")
    if weapon.kind in ("cannon", "ecm-pod") and weight(tour, aircraft.load, weapon.kind):
        one = ("One cannon counter to an aircraft.", "AA-8") if weapon.kind == "cannon" else ("One pod only.", "T-37")
        return Refusal(*one)
    if weapon.kind == "soldier" and soldiers_weight(tour, aircraft) + weapon.weight > kind.transport:
        return Refusal(f"Over its Transport of {kind.transport}.", "AA-2")
    if weight(tour, aircraft.load) + weapon.weight > (most := limit(tour, aircraft)):
        return Refusal(f"Over its limit of {most} WP.", "AA-5" if soldiers_weight(tour, aircraft) else "T-12")
    if sum(each.load.count(id_) for each in tour.sent) >= weapon.stock:
        return Refusal(f"All {weapon.stock} in the box are loaded.", "T-37")
    return None


def why_not_load(tour: Tour, aircraft: Aircraft, id_: str) -> Refusal | None:
    if refusal := why_barred(tour, aircraft, id_):
        return refusal
    cost = price(tour, ordnance(tour) + tour.values.weapons[id_].ordnance, tour.mission.fueled)
    return Refusal(f"The mission would cost {cost} SO, and you have {tour.so}.", "T-13") if cost > tour.so else None


def discardable(tour: Tour, aircraft: Aircraft, for_event: bool) -> list[str]:
    """Soldiers are never among them (AA-14), nor a cannon counter if an event asks (AA-8)."""
    return [id_ for id_ in aircraft.load if not (for_event and tour.values.weapons[id_].kind == "cannon")]


@dataclass(frozen=True, slots=True)
class Discard(Question):
    """Drop counters from these aircraft until so many WP are gone, or nothing is left to drop."""

    aircraft: tuple[str, ...]
    owed: int
    for_event: bool
    rule = "AA-14"

    def ask(self, tour: Tour) -> str:
        carriers = " or ".join(names.aircraft(tour.values, id_) for id_ in self.aircraft)
        return f"Discard {self.owed} WP from {carriers}."

    def candidates(self, tour: Tour) -> Iterator[str]:
        for aircraft in self.aircraft:
            yield from (f"discard {aircraft} {id_}" for id_ in tour.aircraft[aircraft].load)

    def why_not(self, tour: Tour, verb: str, words: list[str]) -> Refusal | None:
        if words[1] in discardable(tour, tour.aircraft[words[0]], self.for_event):
            return None
        return Refusal("A cannon counter cannot pay for an event.", "AA-8")

    def act(self, tour: Tour, verb: str, words: list[str]) -> None:
        aircraft, weapon = tour.aircraft[words[0]], words[1]
        tour.put(aircraft._replace(load=without(aircraft.load, weapon)))
        tour.log("discard", "T-14" if self.for_event else "T-45", aircraft=aircraft.id, weapon=weapon)
        demand(tour, self.aircraft, self.owed - tour.values.weapons[weapon].weight, self.for_event)


def can_pay(tour: Tour, aircraft: Iterable[str], owed: int) -> bool:
    return sum(weight(tour, discardable(tour, tour.aircraft[id_], for_event=True)) for id_ in aircraft) >= owed


def demand(tour: Tour, aircraft: tuple[str, ...], owed: int, for_event: bool) -> None:
    if owed > 0 and any(discardable(tour, tour.aircraft[id_], for_event) for id_ in aircraft):
        tour.push(Discard(aircraft, owed, for_event))
