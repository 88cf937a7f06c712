"""A loiter turn, and fuel (T-17, T-30, T-31)."""

from counterfire.engine import Action, Refusal, immutable
from counterfire.gamebase.question import Words
from counterfire.games.air_assault import names
from counterfire.games.air_assault.rules import enemy, flying, hits, soldiers
from counterfire.games.air_assault.rules.question import Die, SquadronQuestion
from counterfire.games.air_assault.state import AirAssaultState, Aircraft

BINGO_TURNS = 2


def safe_turns(state: AirAssaultState, aircraft: Aircraft | None = None) -> int:
    """The loiter turns of the mission, or of one aircraft with its tanks (T-17)."""
    turns = state.figures.loiter_turns.value + state.mission.extra_turns + state.today.get("loiter", 0)
    for id_ in aircraft.load if aircraft else ():
        turns += state.values.weapons[id_].turns
    return max(1, min(turns, state.figures.most_turns.value))


def turns_left(state: AirAssaultState, aircraft: Aircraft) -> int:
    """Safe turns after this one. Below 0 it is on bingo fuel."""
    return safe_turns(state, aircraft) - state.mission.turn


def last_safe_extraction(state: AirAssaultState) -> bool:
    """Whether no transport has the fuel for another safe turn."""
    return all(turns_left(state, each) <= 0 for each in state.on_map if each.type.transport)


def bingo_number(state: AirAssaultState, over: int) -> int:
    return (state.figures.first_bingo if over == 1 else state.figures.second_bingo).value


def begin_turn(state: AirAssaultState) -> None:
    state.mission = state.mission.but(turn=state.mission.turn + 1)
    state.log("turn", "T-17", turn=state.mission.turn, of=safe_turns(state))
    state.push(*SEQUENCE)


@immutable
class BingoCheck(Action[AirAssaultState]):
    def run(self, state: AirAssaultState) -> None:
        stayed = [each for each in state.airborne if each.acted == state.mission.turn and turns_left(state, each) < 0]
        state.push(*[BingoRoll(each.id, bingo_number(state, -turns_left(state, each))) for each in stayed])


@immutable
class BingoRoll(Die):
    """T-31."""

    aircraft: str
    needed: int

    def read(self, state: AirAssaultState, face: int) -> None:
        state.log("bingo", "T-31", (face,), aircraft=self.aircraft, needed=self.needed)
        if face < self.needed:
            hits.crash(state, self.aircraft, "T-31")


@immutable
class Withdraw(SquadronQuestion):
    rule = "T-30"

    def prompt(self, state: AirAssaultState, seat: str) -> str:
        return f"Turn {state.mission.turn} is over. Stay for another, or go home?"

    def candidates(self, state: AirAssaultState) -> list[str]:
        return ["stay", *[f"withdraw {aircraft.id}" for aircraft in state.on_map]]

    def why_not(self, state: AirAssaultState, words: Words) -> Refusal | None:
        if words[0] == "withdraw":
            return flying.why_not_leave(state, state.aircraft[words[1]], flying=False)
        for aircraft in state.on_map:
            # Only an aircraft that can withdraw is made to, so that this question always has an answer.
            if turns_left(state, aircraft) <= -BINGO_TURNS and self.allows(state, f"withdraw {aircraft.id}"):
                return Refusal(f"{names.aircraft(state.values, aircraft.id)} has no fuel for another turn.", "T-31")
        return None

    def carry_out(self, state: AirAssaultState, words: Words) -> None:
        if words[0] == "withdraw":
            state.put(state.aircraft[words[1]].but(hex=0))
            state.log("leave", "T-30", aircraft=words[1])
            state.push(self)


@immutable
class EndTurn(Action[AirAssaultState]):
    def run(self, state: AirAssaultState) -> None:
        if not state.on_map:
            state.stage = "home-bound"


SEQUENCE = (
    enemy.PopUps(),
    enemy.CoverRoll(),
    soldiers.Extract(),
    flying.PilotsStep(fast=True),
    enemy.EnemyStep(),
    flying.PilotsStep(fast=False),
    soldiers.SoldiersStep(),
    BingoCheck(),
    Withdraw(),
    EndTurn(),
)
