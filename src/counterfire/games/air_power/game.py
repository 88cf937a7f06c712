"""Air Power as the engine sees it."""

from collections.abc import Mapping

from counterfire.engine import Event, Json, Line, Rules
from counterfire.games.air_power import set_up, snapshot, words
from counterfire.games.air_power.battle import Battle
from counterfire.games.air_power.rules import opportunity
from counterfire.games.air_power.rules.turn import begin_turn
from counterfire.title import OptionValue


class AirPowerRules(Rules[Battle]):
    def __init__(self, content: Json, options: Mapping[str, OptionValue]) -> None:
        self._opening = set_up.opening(content, options)
        self.seats = tuple(self._opening.armies)

    def set_up(self) -> Battle:
        return self._opening.copy()

    def begin_turn(self, battle: Battle) -> None:
        begin_turn(battle)

    def mask(self, battle: Battle, seat: str | None) -> Battle:
        twin = battle.copy()
        twin.steps = [opportunity.masked(battle, step, seat) for step in battle.steps]
        twin.hidden = {side: units.masked(seat) for side, units in battle.hidden.items()}
        twin.holds = {side: orders.masked(seat) for side, orders in battle.holds.items()}
        twin.blinds = {name: blind._replace(units=blind.units.masked(seat)) for name, blind in battle.blinds.items()}
        return twin

    def dump(self, battle: Battle) -> Json:
        return snapshot.dump(battle)

    def restore(self, data: Json) -> Battle:
        return snapshot.restore(self._opening, data)

    def describe(self, event: Event) -> Line:
        return words.describe(self._opening.setting, event)
