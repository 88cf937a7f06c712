"""Adjusting a campaign by hand, for a card that the values cannot express. It is logged, and no bot is offered it."""

from collections.abc import Iterator
from dataclasses import KW_ONLY
from typing import Any

from counterfire.engine import Refusal, immutable
from counterfire.gamebase.question import Question, Words
from counterfire.games.air_assault.rules import pilots
from counterfire.games.air_assault.rules.question import SquadronQuestion
from counterfire.games.air_assault.state import AirAssaultState, without
from counterfire.games.air_assault.values import DAMAGE

AMOUNTS = ("-3", "-1", "+1", "+3")


class ByHand:
    """The choice `adjust`. Like a standing order it is never listed, and the question is asked again after it."""

    def takes(self, words: Words) -> bool:
        return words == ["adjust"]

    def why_not(self, question: Question[Any], words: Words) -> Refusal | None:
        assert isinstance(question, Adjustable)
        return None if question.in_campaign else Refusal("Only a campaign is adjusted by hand.", "H-1")

    def give(self, state: AirAssaultState, seat: str, words: Words) -> None:
        state.push(Adjust())


@immutable
class Adjustable(SquadronQuestion):
    """A question that also takes `adjust`."""

    _: KW_ONLY
    in_campaign: bool = True
    standing_orders = ByHand()


@immutable
class Adjust(SquadronQuestion):
    """H-1."""

    drafting = True
    rule = "H-1"

    def prompt(self, state: AirAssaultState, seat: str) -> str:
        return "Adjust one figure by hand. The log will show it."

    def candidates(self, state: AirAssaultState) -> Iterator[str]:
        yield from (f"{figure} {amount}" for figure in ("so", "vp") for amount in AMOUNTS)
        yield from (f"stress {pilot.id} {amount}" for pilot in pilots.living(state) for amount in AMOUNTS)
        for aircraft in state.aircraft.values():
            if aircraft.status != "lost":
                yield from (f"damage {aircraft.id} {part}" for part in DAMAGE)
                yield from (f"mend {aircraft.id} {part}" for part in aircraft.damage)

    def why_not(self, state: AirAssaultState, words: Words) -> Refusal | None:
        below_zero = Refusal("That figure cannot go below 0.", "H-1")
        match words:
            case ["so", amount] if state.so + int(amount) < 0:
                return below_zero
            case ["stress", pilot, amount] if state.pilots[pilot].stress + int(amount) < 0:
                return below_zero
            case ["damage", id_, "structure"]:
                if state.aircraft[id_].damaged("structure") >= state.aircraft[id_].type.structure:
                    return Refusal("An adjustment cannot crash an aircraft.", "H-1")
        return None

    def carry_out(self, state: AirAssaultState, words: Words) -> None:
        verb = words[0]
        if verb in ("damage", "mend"):
            aircraft, part = state.aircraft[words[1]], words[2]
            damage = (*aircraft.damage, part) if verb == "damage" else without(aircraft.damage, part)
            state.put(aircraft.but(damage=damage))
            state.log(f"hand-{verb}", "H-1", aircraft=aircraft.id, part=part)
            return
        amount = int(words[-1])
        if verb == "stress":
            pilot = state.pilots[words[1]]
            state.put(pilot.but(stress=pilot.stress + amount))
            state.log("hand-stress", "H-1", pilot=pilot.id, amount=amount)
            return
        state.so += amount * (verb == "so")
        state.vp += amount * (verb == "vp")
        state.log("hand-points", "H-1", what=verb.upper(), amount=amount)
