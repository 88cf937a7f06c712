"""A loiter turn, and fuel (T-17, T-30, T-31)."""

from counterfire.engine import Action, Refusal, immutable
from counterfire.games.air_assault import names
from counterfire.games.air_assault.rules import enemy, flying, hits, soldiers
from counterfire.games.air_assault.rules.question import Die, Question
from counterfire.games.air_assault.state import Aircraft, Tour

BINGO_TURNS = 2


def safe_turns(tour: Tour, aircraft: Aircraft | None = None) -> int:
    """The loiter turns of the mission, or of one aircraft with its tanks (T-17)."""
    turns = tour.figures.loiter_turns.value + tour.mission.extra_turns + tour.today.get("loiter", 0)
    for id_ in aircraft.load if aircraft else ():
        turns += tour.values.weapons[id_].turns
    return max(1, min(turns, tour.figures.most_turns.value))


def turns_left(tour: Tour, aircraft: Aircraft) -> int:
    """Safe turns after this one. Below 0 it is on bingo fuel."""
    return safe_turns(tour, aircraft) - tour.mission.turn


def bingo_number(tour: Tour, over: int) -> int:
    return (tour.figures.first_bingo if over == 1 else tour.figures.second_bingo).value


def begin_turn(tour: Tour) -> None:
    tour.mission = tour.mission.but(turn=tour.mission.turn + 1)
    tour.log("turn", "T-17", turn=tour.mission.turn, of=safe_turns(tour))
    tour.push(*SEQUENCE)


@immutable
class BingoCheck(Action[Tour]):
    def run(self, tour: Tour) -> None:
        stayed = [each for each in tour.airborne if each.acted == tour.mission.turn and turns_left(tour, each) < 0]
        tour.push(*[BingoRoll(each.id, bingo_number(tour, -turns_left(tour, each))) for each in stayed])


@immutable
class BingoRoll(Die):
    """T-31."""

    aircraft: str
    needed: int

    def read(self, tour: Tour, face: int) -> None:
        tour.log("bingo", "T-31", (face,), aircraft=self.aircraft, needed=self.needed)
        if face < self.needed:
            hits.crash(tour, self.aircraft, "T-31")


@immutable
class Withdraw(Question):
    rule = "T-30"

    def ask(self, tour: Tour) -> str:
        return f"Turn {tour.mission.turn} is over. Stay for another, or go home?"

    def candidates(self, tour: Tour) -> list[str]:
        return ["stay", *[f"withdraw {aircraft.id}" for aircraft in tour.on_map]]

    def why_not(self, tour: Tour, verb: str, words: list[str]) -> Refusal | None:
        for aircraft in tour.on_map if verb == "stay" else ():
            if turns_left(tour, aircraft) <= -BINGO_TURNS:
                return Refusal(f"{names.aircraft(tour.values, aircraft.id)} has no fuel for another turn.", "T-31")
        return None

    def act(self, tour: Tour, verb: str, words: list[str]) -> None:
        if verb == "withdraw":
            tour.put(tour.aircraft[words[0]].but(hex=0))
            tour.log("leave", "T-30", aircraft=words[0])
            tour.push(self)


@immutable
class EndTurn(Action[Tour]):
    def run(self, tour: Tour) -> None:
        if not tour.on_map:
            tour.stage = "home-bound"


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
