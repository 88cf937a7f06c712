"""Adjusting a campaign by hand, for a card that the values cannot express. It is logged, and no bot is offered it."""

from collections.abc import Iterator

from counterfire.engine import Refusal, immutable
from counterfire.games.air_assault.rules import pilots
from counterfire.games.air_assault.rules.question import Question
from counterfire.games.air_assault.state import Tour, without
from counterfire.games.air_assault.values import DAMAGE

AMOUNTS = ("-3", "-1", "+1", "+3")


class Adjustable(Question):
    """A question that also takes `adjust`, and is then asked again."""

    __slots__ = ()

    def refusal(self, tour: Tour, seat: str, choice: str) -> Refusal | None:
        if choice != "adjust":
            return super().refusal(tour, seat, choice)
        return None if tour.setting.situation else Refusal("Only a campaign is adjusted by hand.", "H-1")

    def apply(self, tour: Tour, seat: str, choice: str) -> None:
        if choice == "adjust":
            tour.push(Adjust(), self)
        else:
            Question.apply(self, tour, seat, choice)


@immutable
class Adjust(Question):
    """H-1."""

    drafting = True
    rule = "H-1"

    def ask(self, tour: Tour) -> str:
        return "Adjust one figure by hand. The log will show it."

    def candidates(self, tour: Tour) -> Iterator[str]:
        yield from (f"{figure} {amount}" for figure in ("so", "vp") for amount in AMOUNTS)
        yield from (f"stress {pilot.id} {amount}" for pilot in pilots.living(tour) for amount in AMOUNTS)
        for aircraft in tour.aircraft.values():
            if aircraft.status != "lost":
                yield from (f"damage {aircraft.id} {part}" for part in DAMAGE)
                yield from (f"mend {aircraft.id} {part}" for part in aircraft.damage)

    def why_not(self, tour: Tour, verb: str, words: list[str]) -> Refusal | None:
        if (
            verb in ("so", "stress")
            and int(words[-1]) + (tour.so if verb == "so" else tour.pilots[words[0]].stress) < 0
        ):
            return Refusal("That figure cannot go below 0.", "H-1")
        if verb == "damage" and words[1] == "structure":
            aircraft = tour.aircraft[words[0]]
            if aircraft.damaged("structure") >= tour.kind(aircraft).structure:
                return Refusal("An adjustment cannot crash an aircraft.", "H-1")
        return None

    def act(self, tour: Tour, verb: str, words: list[str]) -> None:
        if verb in ("damage", "mend"):
            aircraft, part = tour.aircraft[words[0]], words[1]
            damage = (*aircraft.damage, part) if verb == "damage" else without(aircraft.damage, part)
            tour.put(aircraft.but(damage=damage))
            tour.log(f"hand-{verb}", "H-1", aircraft=aircraft.id, part=part)
            return
        amount = int(words[-1])
        if verb == "stress":
            pilot = tour.pilots[words[0]]
            tour.put(pilot.but(stress=pilot.stress + amount))
            tour.log("hand-stress", "H-1", pilot=pilot.id, amount=amount)
            return
        tour.so += amount * (verb == "so")
        tour.vp += amount * (verb == "vp")
        tour.log("hand-points", "H-1", what=verb.upper(), amount=amount)
