"""Giving up, which any seat of any game may do at any moment."""

from counterfire.engine.errors import IllegalChoice, Refusal
from counterfire.engine.history import RESIGN
from counterfire.engine.match import Match
from counterfire.engine.state import Result
from counterfire.engine.steps import Decision, S
from counterfire.engine.values import immutable

BY_RESIGNATION = "The game ended by resignation."


def resign(match: Match[S], seat: str) -> None:
    """The seat's whole side loses. No snapshot follows, since the middle of a turn cannot be stored."""
    if match.state.result or seat not in match.rules.seats:
        raise IllegalChoice(Refusal("The game is over." if match.state.result else "There is no such seat."))
    match.state.push(_Resign(seat, match.rules.rivals(seat)))
    match.add_choice(RESIGN, seat)


@immutable
class _Resign(Decision[S]):
    seat: str
    rivals: tuple[str, ...]

    def seats(self, state: S) -> tuple[str, ...]:
        return (self.seat,)

    def prompt(self, state: S, seat: str) -> str:
        return "Resign?"

    def choices(self, state: S, seat: str) -> list[str]:
        return [RESIGN]

    def refusal(self, state: S, seat: str, choice: str) -> Refusal | None:
        return None

    def apply(self, state: S, seat: str, choice: str) -> None:
        state.finish(Result(self.rivals, BY_RESIGNATION))
