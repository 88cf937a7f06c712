"""The start of a day: the Special Condition, and assigning missions (T-9, T-10, AA-4, AA-10)."""

from collections import Counter
from collections.abc import Iterator

from counterfire.engine import Chance, Refusal, Roll, Rolled, draw, immutable
from counterfire.games.air_assault import names
from counterfire.games.air_assault.rules import muster, pilots
from counterfire.games.air_assault.rules.arming import planned
from counterfire.games.air_assault.rules.by_hand import Adjustable
from counterfire.games.air_assault.rules.events import mission_effect
from counterfire.games.air_assault.rules.question import Question, why_too_dear
from counterfire.games.air_assault.state import CARGO, Aircraft, Tour, without
from counterfire.games.air_assault.values import DayEffect


def begin(tour: Tour) -> None:
    tour.day += 1
    tour.log("day", "T-2", day=tour.day)
    if not condition_deck(tour):
        tour.discards = ()
    tour.push(*[DrawCondition()] * bool(condition_deck(tour)), Assign())


def condition_deck(tour: Tour) -> list[str]:
    """Air Assault cards are shuffled in (AA-10, T-67)."""
    deck = Counter({id_: card.copies for id_, card in tour.values.conditions.items()})
    deck.update(list(tour.values.assaults))
    deck.subtract(tour.discards)
    return list(deck.elements())


def day_effect(tour: Tour, effect: DayEffect) -> None:
    if effect.kind == "stress":
        for pilot in pilots.living(tour):
            pilots.add_stress(tour, pilot.id, effect.amount, "T-9")
    elif effect.kind == "battalion":
        tour.push(*[muster.DrawBattalion()] * min(effect.amount, len(muster.battalion_deck(tour))))
    elif effect.kind in ("so", "vp"):
        mission_effect(tour, effect.kind, effect.amount)
    elif effect.kind != "nothing":
        tour.today[effect.kind] = effect.amount


@immutable
class DrawCondition(Chance[Tour]):
    """T-9, AA-10."""

    def roll(self, tour: Tour) -> Roll:
        return draw(condition_deck(tour))

    def resolve(self, tour: Tour, rolled: Rolled) -> None:
        id_ = rolled.only
        tour.discards += (id_,)
        if assault := tour.values.assaults.get(id_):
            tour.assault = id_
            tour.log("assault-card", "AA-10", target=id_)
            day_effect(tour, assault.on_draw)
            return
        tour.log("condition", "T-9", condition=id_)
        if (card := tour.values.conditions[id_]).terms == "always":
            day_effect(tour, card.effect)
        else:
            tour.push(Pay(id_))


@immutable
class Pay(Question):
    condition: str
    rule = "T-9"

    def ask(self, tour: Tour) -> str:
        card = tour.values.conditions[self.condition]
        return f"{card.name}: {names.condition(card)}."

    def candidates(self, tour: Tour) -> tuple[str, ...]:
        return ("pay", "decline")

    def why_not(self, tour: Tour, verb: str, words: list[str]) -> Refusal | None:
        return why_too_dear(tour, tour.values.conditions[self.condition].cost) if verb == "pay" else None

    def act(self, tour: Tour, verb: str, words: list[str]) -> None:
        card = tour.values.conditions[self.condition]
        tour.so -= card.cost * (verb == "pay")
        tour.log(verb, "T-9", cost=card.cost)
        if (verb == "pay") == (card.terms == "may-pay"):
            day_effect(tour, card.effect)


def fit_pilots(tour: Tour, aircraft: Aircraft) -> list[str]:
    """Those who could fly it and have no seat yet, the one with most stress to spare first."""
    seated, crew = {each.pilot for each in tour.aircraft.values()}, tour.kind(aircraft).crew
    free = [each for each in pilots.living(tour) if tour.values.pilots[each.id].crew == crew and each.id not in seated]
    free.sort(key=lambda pilot: (pilot.wounded, pilot.stress - tour.skills(pilot.id).okay))
    return [pilot.id for pilot in free if pilots.fitness(tour, pilot.id) != "unfit"]


@immutable
class Assign(Adjustable):
    """T-10."""

    rule = "T-10"

    def ask(self, tour: Tour) -> str:
        return f"Day {tour.day}: assign today's missions."

    def candidates(self, tour: Tour) -> Iterator[str]:
        for aircraft in tour.aircraft.values():
            if aircraft.task:
                yield f"recall {aircraft.id}"
                yield from (f"crew {aircraft.id} {pilot.id}" for pilot in pilots.living(tour))
            elif aircraft.status != "lost":
                yield f"send {aircraft.id}"
        yield from (f"{'unscout' if target in tour.scouted else 'scout'} {target}" for target in planned(tour))
        yield "done"

    def why_not(self, tour: Tour, verb: str, words: list[str]) -> Refusal | None:
        if verb == "send":
            aircraft = tour.aircraft[words[0]]
            if tour.kind(aircraft).crew and not fit_pilots(tour, aircraft):
                return Refusal("No fit pilot of its type is free.", "T-10")
            if not (tour.battalions or tour.assault or tour.kind(aircraft).transport):
                return Refusal("Nothing is left to attack.", "T-10")
        elif verb == "crew":
            aircraft = tour.aircraft[words[0]]
            if tour.values.pilots[words[1]].crew != tour.kind(aircraft).crew:
                return Refusal("A pilot flies only his own type.", "T-5")
            if words[1] not in fit_pilots(tour, aircraft):
                return Refusal("That pilot is Unfit, or already has a seat.", "T-10")
        elif verb == "scout" and len(tour.scouted) >= tour.scouts:
            return Refusal("No scout is free.", "T-10")
        return None

    def act(self, tour: Tour, verb: str, words: list[str]) -> None:
        if verb == "done":
            tour.stage = "arming"
            for each in tour.aircraft.values():
                if each.task:
                    tour.log("assigned", "T-10", aircraft=each.id, crew=each.pilot, target=each.task)
            return
        tour.push(self)
        if verb == "send":
            tour.push(ChooseTask(words[0]))
        elif verb == "crew":
            tour.put(tour.aircraft[words[0]].but(pilot=words[1]))
        elif verb == "recall":
            tour.put(tour.aircraft[words[0]].but(task="", pilot=""))
            tour.scouted = tuple(target for target in tour.scouted if target in planned(tour))
        else:
            tour.scouted = (*tour.scouted, words[0]) if verb == "scout" else without(tour.scouted, words[0])


@immutable
class ChooseTask(Question):
    aircraft: str
    drafting = True
    rule = "T-10"

    def ask(self, tour: Tour) -> str:
        return f"Where does {names.aircraft(tour.values, self.aircraft)} fly today?"

    def candidates(self, tour: Tour) -> Iterator[str]:
        return (f"on {task}" for task in (tour.assault, *tour.battalions, CARGO) if task)

    def why_not(self, tour: Tour, verb: str, words: list[str]) -> Refusal | None:
        if words[0] == CARGO and not tour.kind(tour.aircraft[self.aircraft]).transport:
            return Refusal("A cargo flight needs Transport.", "AA-4")
        return None

    def act(self, tour: Tour, verb: str, words: list[str]) -> None:
        aircraft = tour.aircraft[self.aircraft]
        tour.put(aircraft.but(task=words[0], pilot=next(iter(fit_pilots(tour, aircraft)), "")))
