"""Mission Event cards (T-14), and the effects that all cards share."""

from collections.abc import Iterator

from counterfire.engine import Action, Chance, Refusal, Roll, Rolled, draw, immutable
from counterfire.games.air_assault import names
from counterfire.games.air_assault.rules import loads, pilots
from counterfire.games.air_assault.rules.enemy import Appear
from counterfire.games.air_assault.rules.hits import Evade
from counterfire.games.air_assault.rules.question import Question
from counterfire.games.air_assault.rules.shots import distinct
from counterfire.games.air_assault.state import Tour
from counterfire.games.air_assault.values import HomeBound, TargetBound

HITS = ("light-hits", "heavy-hits")


def mission_effect(tour: Tour, kind: str, amount: int) -> None:
    mission = tour.mission
    if kind == "so":
        tour.so = max(0, tour.so + amount)
    elif kind == "vp":
        tour.vp += amount
    elif kind == "stress":
        tour.mission = mission.but(stress=mission.stress + amount)
    elif kind == "xp":
        tour.mission = mission.but(xp=mission.xp + amount)
    elif kind == "loiter":
        tour.mission = mission.but(extra_turns=mission.extra_turns + amount)
    elif kind == "fast-start":
        tour.mission = mission.but(fast_start=True)
    elif kind in ("add-aaa", "remove-enemies"):
        # These wait until the enemy has been placed.
        tour.today[kind] = amount
    elif kind == "one-pilot-xp" and pilots.crews(tour, tour.airborne):
        tour.push(Commend(amount))


def half_of(tour: Tour, card: str) -> TargetBound | HomeBound:
    event = tour.values.events[card]
    return event.home_bound if tour.stage == "home-bound" else event.target_bound


@immutable
class DrawEvent(Chance[Tour]):
    def roll(self, tour: Tour) -> Roll:
        return tour.setting.cups["events"]

    def resolve(self, tour: Tour, rolled: Rolled) -> None:
        half = half_of(tour, rolled.only)
        tour.log("event", "T-14", event=rolled.only, home=tour.stage == "home-bound")
        if half.kind in HITS:
            tour.push(PickAircraft(rolled.only))
        elif half.discard:
            tour.push(Bargain(rolled.only, tuple(aircraft.id for aircraft in tour.airborne)))
        else:
            mission_effect(tour, half.kind, half.amount)


@immutable
class PickAircraft(Chance[Tour]):
    card: str

    def roll(self, tour: Tour) -> Roll:
        return draw(aircraft.id for aircraft in tour.airborne)

    def resolve(self, tour: Tour, rolled: Rolled) -> None:
        tour.log("singled-out", "T-14", aircraft=rolled.only)
        tour.push(Bargain(self.card, (rolled.only,)))


@immutable
class Bargain(Question):
    """Discard ordnance, to avoid an event's hits or to earn its benefit."""

    card: str
    aircraft: tuple[str, ...]
    rule = "T-14"

    def ask(self, tour: Tour) -> str:
        half, name = half_of(tour, self.card), tour.values.events[self.card].name
        whose = f" ({names.aircraft(tour.values, self.aircraft[0])})" if half.kind in HITS else ""
        return f"{name}{whose}: {names.effect(half)}."

    def candidates(self, tour: Tour) -> tuple[str, ...]:
        return ("discard", "decline") if half_of(tour, self.card).discard else ("decline",)

    def why_not(self, tour: Tour, verb: str, words: list[str]) -> Refusal | None:
        if verb == "discard" and not loads.can_pay(tour, self.aircraft, half_of(tour, self.card).discard):
            return Refusal("There is too little ordnance; soldiers and cannon counters do not count.", "AA-14")
        return None

    def act(self, tour: Tour, verb: str, words: list[str]) -> None:
        half = half_of(tour, self.card)
        if verb == "discard":
            mission_effect(tour, half.kind, half.amount)
            loads.demand(tour, self.aircraft, half.discard, for_event=True)
        elif half.kind in HITS:
            aircraft, count = tour.aircraft[self.aircraft[0]], max(0, half.amount)
            tour.put(aircraft.but(light=count) if half.kind == "light-hits" else aircraft.but(heavy=count))
            tour.push(Evade(aircraft.id))


@immutable
class Commend(Question):
    amount: int
    rule = "T-14"

    def ask(self, tour: Tour) -> str:
        return f"Which pilot gains {self.amount} XP?"

    def candidates(self, tour: Tour) -> Iterator[str]:
        return (f"commend {pilot}" for pilot in pilots.crews(tour, tour.airborne))

    def act(self, tour: Tour, verb: str, words: list[str]) -> None:
        pilots.add_xp(tour, words[0], self.amount, "T-14")


@immutable
class BattlefieldEvents(Action[Tour]):
    def run(self, tour: Tour) -> None:
        added, removed = tour.today.pop("add-aaa", 0), tour.today.pop("remove-enemies", 0)
        removable = sum(not enemy.guard for enemy in tour.active)
        tour.push(*[Appear("aaa", "T-14")] * added, *[RemoveEnemy()] * min(removed, removable))


@immutable
class RemoveEnemy(Question):
    rule = "T-14"

    def ask(self, tour: Tour) -> str:
        return "The event removes one enemy unit. Which?"

    def candidates(self, tour: Tour) -> Iterator[str]:
        return (f"remove {enemy.id}" for enemy in distinct(tour.active) if not enemy.guard)

    def act(self, tour: Tour, verb: str, words: list[str]) -> None:
        tour.put(tour.enemies[words[0]].but(destroyed=True))
        tour.log("removed", "T-14", enemy=words[0])
