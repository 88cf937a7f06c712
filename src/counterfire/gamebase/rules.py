"""The engine's `Rules` for a game whose state is declared."""

from collections.abc import Callable

from counterfire.engine import Event, Json, Line, Rules
from counterfire.gamebase import saving
from counterfire.gamebase.state import G


class DeclaredRules(Rules[G]):
    """A game supplies its opening position, its sequence of play and its log text. The rest follows from its state."""

    def __init__(
        self, opening: G, begin_turn: Callable[[G], None], describe: Callable[[G, Event], Line], die: int = 6
    ) -> None:
        self._opening, self._begin_turn, self._describe = opening, begin_turn, describe
        self.seats, self.die = opening.seats, die

    def rivals(self, seat: str) -> tuple[str, ...]:
        return self._opening.rivals(seat)

    def set_up(self) -> G:
        return self._opening.copy()

    def begin_turn(self, state: G) -> None:
        self._begin_turn(state)

    def mask(self, state: G, seat: str | None) -> G:
        return state.masked(seat)

    def dump(self, state: G) -> Json:
        return saving.dump(state)

    def restore(self, data: Json) -> G:
        return self._opening.restore(data)

    def describe(self, event: Event) -> Line:
        return self._describe(self._opening, event)
