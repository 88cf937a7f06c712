"""Air Assault as the engine sees it. Its "turn" is one stage of a day, or one loiter turn, so that replay is short."""

from collections.abc import Callable, Mapping

from counterfire.engine import Event, Json, Line, Rules
from counterfire.gamebase.title import OptionValue
from counterfire.games.air_assault import set_up, snapshot
from counterfire.games.air_assault.rules import arming, evening, home_bound, loiter, morning, muster
from counterfire.games.air_assault.state import SEAT, Stage, Tour
from counterfire.games.air_assault.view import log_text

_STAGES: dict[Stage, Callable[[Tour], None]] = {
    "set-up": muster.begin,
    "morning": morning.begin,
    "arming": lambda tour: tour.push(arming.NextMission()),
    "loiter": loiter.begin_turn,
    "home-bound": home_bound.begin,
    "debriefing": lambda tour: tour.push(home_bound.Debrief()),
    "evening": evening.begin,
}


class AirAssaultRules(Rules[Tour]):
    seats = (SEAT,)
    die = 10

    def __init__(self, content: Json, options: Mapping[str, OptionValue]) -> None:
        self.setting = set_up.make_setting(content, options)
        self._opening = set_up.opening(self.setting)

    def set_up(self) -> Tour:
        return self._opening.copy()

    def begin_turn(self, tour: Tour) -> None:
        _STAGES[tour.stage](tour)

    def mask(self, tour: Tour, seat: str | None) -> Tour:
        """Decks and cups have no order until they are drawn from, so there is nothing to hide."""
        return tour.copy()

    def dump(self, tour: Tour) -> Json:
        return snapshot.dump(tour)

    def restore(self, data: Json) -> Tour:
        return snapshot.restore(self.setting, data)

    def describe(self, event: Event) -> Line:
        return log_text.describe(self.setting.values, event)
