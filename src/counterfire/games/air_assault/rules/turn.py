"""The sequence of play. The engine's "turn" is one stage of a day, or one loiter turn, so that a replay is short."""

from collections.abc import Callable

from counterfire.games.air_assault.rules import arming, evening, home_bound, loiter, morning, muster
from counterfire.games.air_assault.rules.on_the_table import OnTheTable
from counterfire.games.air_assault.state import AirAssaultState, Stage

_STAGES: dict[Stage, Callable[[AirAssaultState], None]] = {
    "set-up": muster.begin,
    "morning": morning.begin,
    "arming": lambda state: state.push(arming.NextMission()),
    "loiter": loiter.begin_turn,
    "table": lambda state: state.push(OnTheTable()),
    "home-bound": home_bound.begin,
    "debriefing": lambda state: state.push(home_bound.Debrief()),
    "evening": evening.begin,
}


def begin_turn(state: AirAssaultState) -> None:
    _STAGES[state.stage](state)
