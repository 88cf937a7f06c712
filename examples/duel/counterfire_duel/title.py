"""Duel as Counterfire sees it."""

from collections.abc import Callable, Mapping
from pathlib import Path
from random import Random
from types import MappingProxyType
from typing import Annotated

from counterfire import kit
from counterfire_duel import screen
from counterfire_duel.files import ScenarioFile, Values
from counterfire_duel.rules import Duel, DuelRules, Shot


class RegularBot(kit.Bot[Duel]):
    def choose(self, view: kit.View[Duel], luck: Random) -> list[str]:
        """Close in until a shot is worth taking."""
        duel, seat = view.state, view.seat or ""
        return ["fire" if duel.range <= 4 else f"to {duel.at[seat] + (1 if seat == 'west' else -1)}"]


def odds(values: Values, /, *, range_: Annotated[int, "Spaces between the tanks."]) -> kit.Odds:
    """The chance that a shot hits."""
    return Shot(values.tank.dice, range_).odds()


class DuelTitle(kit.Title[Duel]):
    id, name, credit = "duel", "Duel", "Duel is an example that comes with Counterfire."
    folder = Path(__file__).parent
    schemas = MappingProxyType({"scenario": ScenarioFile})

    def values(self) -> Values:
        return Values()

    def options(self, content: kit.Json) -> tuple[kit.Option, ...]:
        return ()

    def content(self, scenario: kit.Json, parts: kit.Parts) -> kit.Json:
        return {"scenario": kit.validate(ScenarioFile, scenario).as_json()}

    def rules(self, content: kit.Json, options: Mapping[str, kit.OptionValue]) -> DuelRules:
        scenario = kit.validate(ScenarioFile, content.get("scenario"))
        return DuelRules(scenario, kit.validate(Values, content.get("values")).tank)

    def briefing(self, duel: Duel) -> kit.Briefing:
        seats = tuple(kit.Seat(seat, seat.title(), "Destroy the other tank.") for seat in duel.at)
        text = "The nearer you are, the likelier a hit, but whoever closes in is shot at first."
        return kit.Briefing(duel.scenario.title, "Two tanks meet on one road.", text, 2, seats, ())

    def board(self, duel: Duel) -> kit.Board:
        return screen.board(duel)

    def scene(self, view: kit.View[Duel]) -> kit.Scene:
        return screen.scene(view)

    def regular_bot(self) -> RegularBot:
        return RegularBot()

    def odds_command(self) -> Callable[..., kit.Odds]:
        return odds

    def tables(self, values: Values) -> list[kit.Table]:
        return []


TITLE = DuelTitle()
