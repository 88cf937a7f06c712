"""Mission Event cards (T-14), and the effects that all cards share."""

from collections.abc import Iterator

from counterfire.engine import Action, Chance, Refusal, Roll, Rolled, draw, immutable
from counterfire.gamebase.question import Words
from counterfire.games.air_assault import names
from counterfire.games.air_assault.rules import loads, pilots
from counterfire.games.air_assault.rules.enemy import Appear
from counterfire.games.air_assault.rules.hits import Evade
from counterfire.games.air_assault.rules.question import SquadronQuestion
from counterfire.games.air_assault.rules.shots import distinct
from counterfire.games.air_assault.state import AirAssaultState
from counterfire.games.air_assault.values import HomeBound, TargetBound

HITS = ("light-hits", "heavy-hits")


def mission_effect(state: AirAssaultState, kind: str, amount: int, rule: str = "T-14") -> None:
    mission = state.mission
    if kind == "so":
        amount = max(amount, -state.so)
        state.so += amount
        state.log("points", rule, amount=amount, what=kind, total=state.so, remark=True)
    elif kind == "vp":
        state.vp += amount
        state.log("points", rule, amount=amount, what=kind, total=state.vp, remark=True)
    elif kind == "stress":
        state.mission = mission.but(stress=mission.stress + amount)
    elif kind == "xp":
        state.mission = mission.but(xp=mission.xp + amount)
    elif kind == "loiter":
        state.mission = mission.but(extra_turns=mission.extra_turns + amount)
    elif kind == "fast-start":
        state.mission = mission.but(fast_start=True)
    elif kind in ("add-aaa", "remove-enemies"):
        # These wait until the enemy has been placed.
        state.today[kind] = amount
    elif kind == "one-pilot-xp" and pilots.crews(state, state.airborne):
        state.push(Commend(amount))


def half_of(state: AirAssaultState, card: str) -> TargetBound | HomeBound:
    event = state.values.events[card]
    return event.home_bound if state.stage == "home-bound" else event.target_bound


@immutable
class DrawEvent(Chance[AirAssaultState]):
    def roll(self, state: AirAssaultState) -> Roll:
        return state.setting.cups["events"]

    def resolve(self, state: AirAssaultState, rolled: Rolled) -> None:
        half = half_of(state, rolled.only)
        state.log("event", "T-14", event=rolled.only, home=state.stage == "home-bound")
        if state.mission.on_table and state.stage == "arming":
            state.mission = state.mission.but(event=rolled.only)
        if half.kind in HITS:
            state.push(PickAircraft(rolled.only))
        elif half.discard:
            state.push(Bargain(rolled.only, tuple(aircraft.id for aircraft in state.airborne)))
        else:
            mission_effect(state, half.kind, half.amount)


@immutable
class PickAircraft(Chance[AirAssaultState]):
    card: str

    def roll(self, state: AirAssaultState) -> Roll:
        return draw(aircraft.id for aircraft in state.airborne)

    def resolve(self, state: AirAssaultState, rolled: Rolled) -> None:
        state.log("singled-out", "T-14", aircraft=rolled.only)
        state.push(Bargain(self.card, (rolled.only,)))


@immutable
class Bargain(SquadronQuestion):
    """Discard ordnance, to avoid an event's hits or to earn its benefit."""

    card: str
    aircraft: tuple[str, ...]
    rule = "T-14"

    def prompt(self, state: AirAssaultState, seat: str) -> str:
        half, name = half_of(state, self.card), state.values.events[self.card].name
        whose = f" ({names.aircraft(state.values, self.aircraft[0])})" if half.kind in HITS else ""
        return f"{name}{whose}: {names.effect(half)}."

    def candidates(self, state: AirAssaultState) -> tuple[str, ...]:
        return ("discard", "decline") if half_of(state, self.card).discard else ("decline",)

    def why_not(self, state: AirAssaultState, words: Words) -> Refusal | None:
        if words[0] == "discard" and not loads.can_pay(state, self.aircraft, half_of(state, self.card).discard):
            return Refusal("There is too little ordnance; soldiers and cannon counters do not count.", "AA-14")
        return None

    def carry_out(self, state: AirAssaultState, words: Words) -> None:
        half = half_of(state, self.card)
        if half.discard and self.why_not(state, ["discard"]):
            state.log("cannot-discard", "T-14", remark=True)
        if words[0] == "discard":
            mission_effect(state, half.kind, half.amount)
            loads.demand(state, self.aircraft, half.discard, for_event=True)
        elif half.kind in HITS:
            aircraft, count = state.aircraft[self.aircraft[0]], max(0, half.amount)
            state.put(aircraft.but(light=count) if half.kind == "light-hits" else aircraft.but(heavy=count))
            state.push(Evade(aircraft.id))


@immutable
class Commend(SquadronQuestion):
    amount: int
    rule = "T-14"

    def prompt(self, state: AirAssaultState, seat: str) -> str:
        return f"Which pilot gains {self.amount} experience?"

    def candidates(self, state: AirAssaultState) -> Iterator[str]:
        return (f"commend {pilot}" for pilot in pilots.crews(state, state.airborne))

    def carry_out(self, state: AirAssaultState, words: Words) -> None:
        pilots.add_xp(state, words[1], self.amount, "T-14")


@immutable
class BattlefieldEvents(Action[AirAssaultState]):
    def run(self, state: AirAssaultState) -> None:
        added, removed = state.today.pop("add-aaa", 0), state.today.pop("remove-enemies", 0)
        removable = sum(not enemy.guard for enemy in state.active)
        state.push(*[Appear("aaa", "T-14")] * added, *[RemoveEnemy()] * min(removed, removable))


@immutable
class RemoveEnemy(SquadronQuestion):
    rule = "T-14"

    def prompt(self, state: AirAssaultState, seat: str) -> str:
        return "The event card drawn on the way here lets you remove one enemy unit. Which?"

    def candidates(self, state: AirAssaultState) -> Iterator[str]:
        return (f"remove {enemy.id}" for enemy in distinct(state.active) if not enemy.guard)

    def carry_out(self, state: AirAssaultState, words: Words) -> None:
        state.put(state.enemies[words[1]].but(destroyed=True))
        state.log("removed", "T-14", enemy=words[1])
