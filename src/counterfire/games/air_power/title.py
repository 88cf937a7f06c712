"""Air Power as the rest of the program sees it."""

from collections.abc import Callable, Mapping
from pathlib import Path
from types import MappingProxyType

from counterfire.bots import Bot
from counterfire.engine import Json, Odds, Rules
from counterfire.engine.view import View
from counterfire.files.parts import Parts
from counterfire.files.schema import Problems, Schema, validate
from counterfire.games.air_power import calculator, reference, set_up
from counterfire.games.air_power.battle import Battle
from counterfire.games.air_power.bot.regular import RegularBot
from counterfire.games.air_power.game import AirPowerRules
from counterfire.games.air_power.research.adviser import AirPowerAdviser
from counterfire.games.air_power.research.analyst import AirPowerAnalyst
from counterfire.games.air_power.research.notation import VERBS
from counterfire.games.air_power.scenario import ScenarioFile, TableFile
from counterfire.games.air_power.upgrades import UPGRADES
from counterfire.games.air_power.values import Values, standard_values
from counterfire.games.air_power.view.board import board
from counterfire.games.air_power.view.screen import scene
from counterfire.scene import Board, Scene
from counterfire.title import Briefing, Option, OptionValue, Table, Title


class AirPower(Title[Battle]):
    id = "air-power"
    name = "Air Power"
    credit = "Air Power is part of Combat HQ, by Jim Bambra of Wargames Design."
    verbs = VERBS
    upgrades = UPGRADES
    bot_revision = 1
    folder = Path(__file__).parent
    opener = "village"
    schemas = MappingProxyType({"scenario": ScenarioFile, "table": TableFile})

    def values(self) -> Values:
        return standard_values()

    def options(self, content: Json) -> tuple[Option, ...]:
        return set_up.options(content)

    def content(self, scenario: Json, parts: Parts) -> Json:
        read = validate(ScenarioFile, scenario)
        return {"scenario": read.as_json(), "table": parts.read("table", read.table, TableFile).as_json()}

    def check_part(self, part: Schema, values: Values) -> None:
        if isinstance(part, TableFile):
            problems = Problems()
            set_up.check_table(part, values, problems)
            problems.refuse()

    def rules(self, content: Json, options: Mapping[str, OptionValue]) -> Rules[Battle]:
        return AirPowerRules(content, options)

    def briefing(self, battle: Battle) -> Briefing:
        return reference.briefing(battle.setting)

    def board(self, battle: Battle) -> Board:
        return board(battle.setting)

    def scene(self, view: View[Battle]) -> Scene:
        return scene(view)

    def regular_bot(self) -> Bot[Battle]:
        return RegularBot()

    def adviser(self) -> AirPowerAdviser:
        return AirPowerAdviser(self.regular_bot())

    def analyst(self) -> AirPowerAnalyst:
        return AirPowerAnalyst(self.scene)

    def odds_command(self) -> Callable[..., Odds]:
        return calculator.odds

    def tables(self, values: Values) -> list[Table]:
        return reference.tables(values)


TITLE = AirPower()
