"""Adjusting a campaign by hand, for a card that the values cannot express. It is logged, and no bot is offered it."""

from collections.abc import Iterator

from counterfire.engine import Refusal, immutable
from counterfire.games.air_assault.rules import pilots
from counterfire.games.air_assault.rules.question import Question
from counterfire.games.air_assault.state import AirAssaultState, without
from counterfire.games.air_assault.values import DAMAGE

AMOUNTS = ("-3", "-1", "+1", "+3")


class Adjustable(Question):
    """A question that also takes `adjust`, and is then asked again."""

    __slots__ = ()

    def refusal(self, state: AirAssaultState, seat: str, choice: str) -> Refusal | None:
        if choice != "adjust":
            return super().refusal(state, seat, choice)
        return None if state.setting.situation else Refusal("Only a campaign is adjusted by hand.", "H-1")

    def apply(self, state: AirAssaultState, seat: str, choice: str) -> None:
        if choice == "adjust":
            state.push(Adjust(), self)
        else:
            Question.apply(self, state, seat, choice)


@immutable
class Adjust(Question):
    """H-1."""

    drafting = True
    rule = "H-1"

    def ask(self, state: AirAssaultState) -> str:
        return "Adjust one figure by hand. The log will show it."

    def candidates(self, state: AirAssaultState) -> Iterator[str]:
        yield from (f"{figure} {amount}" for figure in ("so", "vp") for amount in AMOUNTS)
        yield from (f"stress {pilot.id} {amount}" for pilot in pilots.living(state) for amount in AMOUNTS)
        for aircraft in state.aircraft.values():
            if aircraft.status != "lost":
                yield from (f"damage {aircraft.id} {part}" for part in DAMAGE)
                yield from (f"mend {aircraft.id} {part}" for part in aircraft.damage)

    def why_not(self, state: AirAssaultState, verb: str, words: list[str]) -> Refusal | None:
        if (
            verb in ("so", "stress")
            and int(words[-1]) + (state.so if verb == "so" else state.pilots[words[0]].stress) < 0
        ):
            return Refusal("That figure cannot go below 0.", "H-1")
        if verb == "damage" and words[1] == "structure":
            aircraft = state.aircraft[words[0]]
            if aircraft.damaged("structure") >= aircraft.type.structure:
                return Refusal("An adjustment cannot crash an aircraft.", "H-1")
        return None

    def act(self, state: AirAssaultState, verb: str, words: list[str]) -> None:
        if verb in ("damage", "mend"):
            aircraft, part = state.aircraft[words[0]], words[1]
            damage = (*aircraft.damage, part) if verb == "damage" else without(aircraft.damage, part)
            state.put(aircraft.but(damage=damage))
            state.log(f"hand-{verb}", "H-1", aircraft=aircraft.id, part=part)
            return
        amount = int(words[-1])
        if verb == "stress":
            pilot = state.pilots[words[0]]
            state.put(pilot.but(stress=pilot.stress + amount))
            state.log("hand-stress", "H-1", pilot=pilot.id, amount=amount)
            return
        state.so += amount * (verb == "so")
        state.vp += amount * (verb == "vp")
        state.log("hand-points", "H-1", what=verb.upper(), amount=amount)
