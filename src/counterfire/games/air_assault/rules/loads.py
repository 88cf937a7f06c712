"""What an aircraft may carry, what it costs, and dropping it (T-12, T-13)."""

from collections.abc import Iterable, Iterator

from counterfire.engine import Refusal, immutable
from counterfire.games.air_assault import names
from counterfire.games.air_assault.rules.question import Question
from counterfire.games.air_assault.tour import Aircraft, Tour, type_of, without

_ONE_ONLY = {
    "cannon": Refusal("One cannon counter to an aircraft.", "AA-8"),
    "ecm-pod": Refusal("One pod only.", "T-37"),
}


def weight(tour: Tour, load: Iterable[str], kind: str = "") -> int:
    weapons = tour.values.weapons
    return sum([weapons[id_].weight for id_ in load if not kind or weapons[id_].kind == kind])


def soldiers_weight(tour: Tour, aircraft: Aircraft) -> int:
    """While arming, soldiers are part of the load; after take-off they are passengers."""
    return weight(tour, aircraft.load, "soldier") + sum(tour.squad(each).weight for each in tour.passengers(aircraft))


def limit(tour: Tour, aircraft: Aircraft) -> int:
    """T-12. Transport is a separate figure, which nothing here reduces (AA-3)."""
    kind, mission = tour.kind(aircraft), tour.mission
    penalty = 0 if mission.fueled or not kind.crew else tour.values.bands[mission.band].penalty
    return max(0, kind.weight - penalty - tour.figures.pylon_weight.value * aircraft.damaged("pylon"))


def ordnance(tour: Tour) -> int:
    return sum([tour.values.weapons[id_].ordnance for aircraft in tour.sent for id_ in aircraft.load])


def price(tour: Tour, points: int, fueled: bool) -> int:
    """The SO for a mission with so many ordnance points (T-13)."""
    return -(-points // tour.figures.ordnance_per_so.value) + fueled * tour.figures.fueling_cost.value


def listed(tour: Tour, aircraft: Aircraft, id_: str) -> bool:
    return id_ in tour.setting.carried[type_of(aircraft.id)]


class Loading:
    """An aircraft that is being armed. What it carries is added up once, however many counters are asked about."""

    def __init__(self, tour: Tour, aircraft: Aircraft) -> None:
        self.tour, self.aircraft, self.kind = tour, aircraft, tour.kind(aircraft)
        self.allowed = tour.setting.carried[type_of(aircraft.id)]
        self.limit, self.weight = limit(tour, aircraft), weight(tour, aircraft.load)
        self.soldiers = soldiers_weight(tour, aircraft)
        self.loaded = [id_ for each in tour.sent for id_ in each.load]

    def why_barred(self, id_: str) -> Refusal | None:
        """Why it may not take one more of this counter, whatever it costs (T-13, AA-2, AA-5, AA-8)."""
        kind, weapon = self.kind, self.tour.values.weapons[id_]
        if weapon.kind == "cannon" and kind.cannon:
            return Refusal(f"The {kind.name} has a cannon built in.", "AA-8")
        if id_ not in self.allowed:
            if weapon.kind == "soldier":
                return Refusal(f"The {kind.name} has no Transport.", "AA-2")
            return Refusal(f"The {kind.name} cannot carry the {weapon.name}.", "T-13")
        if weapon.kind in _ONE_ONLY and weight(self.tour, self.aircraft.load, weapon.kind):
            return _ONE_ONLY[weapon.kind]
        if weapon.kind == "soldier" and self.soldiers + weapon.weight > kind.transport:
            return Refusal(f"Over its Transport of {kind.transport}.", "AA-2")
        if self.weight + weapon.weight > self.limit:
            return Refusal(f"Over its limit of {self.limit} WP.", "AA-5" if self.soldiers else "T-12")
        if self.loaded.count(id_) >= weapon.stock:
            return Refusal(f"All {weapon.stock} in the box are loaded.", "T-37")
        return None

    def within_limits(self) -> list[str]:
        """The counters that are not barred."""
        room = self.limit - self.weight
        return [id_ for id_, weapon in self.allowed.items() if weapon.weight <= room and not self.why_barred(id_)]


def why_barred(tour: Tour, aircraft: Aircraft, id_: str) -> Refusal | None:
    return Loading(tour, aircraft).why_barred(id_)


def loadable(tour: Tour, aircraft: Aircraft, points: int) -> list[str]:
    """The counters that `why_not_load` allows, in a mission that has so many ordnance points."""
    weapons, counters = tour.values.weapons, Loading(tour, aircraft).within_limits()
    dearest = max([weapons[id_].ordnance for id_ in counters], default=0)
    if price(tour, points + dearest, tour.mission.fueled) <= tour.so:
        return counters
    return [id_ for id_ in counters if price(tour, points + weapons[id_].ordnance, tour.mission.fueled) <= tour.so]


def why_not_load(tour: Tour, aircraft: Aircraft, id_: str) -> Refusal | None:
    if refusal := why_barred(tour, aircraft, id_):
        return refusal
    cost = price(tour, ordnance(tour) + tour.values.weapons[id_].ordnance, tour.mission.fueled)
    return Refusal(f"The mission would cost {cost} SO, and you have {tour.so}.", "T-13") if cost > tour.so else None


def discardable(tour: Tour, aircraft: Aircraft, for_event: bool) -> list[str]:
    """Soldiers are never among them (AA-14), nor a cannon counter if an event asks (AA-8)."""
    return [id_ for id_ in aircraft.load if not (for_event and tour.values.weapons[id_].kind == "cannon")]


@immutable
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
        tour.put(aircraft.but(load=without(aircraft.load, weapon)))
        tour.log("discard", "T-14" if self.for_event else "T-45", aircraft=aircraft.id, weapon=weapon)
        demand(tour, self.aircraft, self.owed - tour.values.weapons[weapon].weight, self.for_event)


def can_pay(tour: Tour, aircraft: Iterable[str], owed: int) -> bool:
    return sum(weight(tour, discardable(tour, tour.aircraft[id_], for_event=True)) for id_ in aircraft) >= owed


def demand(tour: Tour, aircraft: tuple[str, ...], owed: int, for_event: bool) -> None:
    if owed > 0 and any(discardable(tour, tour.aircraft[id_], for_event) for id_ in aircraft):
        tour.push(Discard(aircraft, owed, for_event))
