"""Airstrike as the engine sees it."""

from collections.abc import Mapping

from counterfire.engine import Event, Json, Line, Rules
from counterfire.files.schema import Problems
from counterfire.gamebase.title import OptionValue
from counterfire.games.airstrike import snapshot
from counterfire.games.airstrike.rules.turn import begin_turn
from counterfire.games.airstrike.set_up import deploy, make_setting
from counterfire.games.airstrike.state import Battle
from counterfire.games.airstrike.view import log_text


class AirstrikeRules(Rules[Battle]):
    def __init__(self, content: Json, options: Mapping[str, OptionValue]) -> None:
        problems = Problems()
        self.setting = make_setting(content, options, problems)
        self.seats = self.setting.sides
        self._opening = deploy(self.setting, problems)

    def set_up(self) -> Battle:
        return self._opening.copy()

    def begin_turn(self, battle: Battle) -> None:
        begin_turn(battle)

    def mask(self, battle: Battle, seat: str | None) -> Battle:
        """Every counter lies face up."""
        return battle.copy()

    def dump(self, battle: Battle) -> Json:
        return snapshot.dump(battle)

    def restore(self, data: Json) -> Battle:
        return snapshot.restore(self.setting, data)

    def describe(self, event: Event) -> Line:
        return log_text.describe(self.setting, event)
