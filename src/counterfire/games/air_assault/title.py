"""Air Assault as the rest of the program sees it."""

from collections.abc import Callable, Mapping
from pathlib import Path
from types import MappingProxyType

from counterfire.engine import Json, Odds, Rules
from counterfire.engine.view import View
from counterfire.files.parts import Parts
from counterfire.files.schema import validate
from counterfire.gamebase.bots import Bot
from counterfire.gamebase.scene import Board, Scene
from counterfire.gamebase.title import Briefing, Option, OptionValue, Table, Title
from counterfire.games.air_assault import calculator, set_up
from counterfire.games.air_assault.analysis import AirAssaultAnalyst
from counterfire.games.air_assault.bots.adviser import AirAssaultAdviser
from counterfire.games.air_assault.bots.regular import RegularBot
from counterfire.games.air_assault.game import AirAssaultRules
from counterfire.games.air_assault.notation import VERBS
from counterfire.games.air_assault.scenario import ScenarioFile
from counterfire.games.air_assault.state import Tour
from counterfire.games.air_assault.upgrades import UPGRADES
from counterfire.games.air_assault.values import Values
from counterfire.games.air_assault.view import reference
from counterfire.games.air_assault.view.board import board
from counterfire.games.air_assault.view.screen import scene


class AirAssault(Title[Tour]):
    id = "air-assault"
    name = "Air Assault"
    credit = "Air Assault is the second expansion of Thunderbolt Apache Leader, by Dan Verssen Games."
    verbs = VERBS
    upgrades = UPGRADES
    bot_revision = 1
    folder = Path(__file__).parent
    opener = "allied-vip"
    schemas = MappingProxyType({"scenario": ScenarioFile})

    def values(self) -> Values:
        return set_up.standard_values()

    def options(self, content: Json) -> tuple[Option, ...]:
        return set_up.options(content)

    def content(self, scenario: Json, parts: Parts) -> Json:
        return {"scenario": validate(ScenarioFile, scenario).as_json()}

    def rules(self, content: Json, options: Mapping[str, OptionValue]) -> Rules[Tour]:
        return AirAssaultRules(content, options)

    def briefing(self, tour: Tour) -> Briefing:
        return reference.briefing(tour.setting)

    def board(self, tour: Tour) -> Board:
        return board()

    def scene(self, view: View[Tour]) -> Scene:
        return scene(view)

    def regular_bot(self) -> Bot[Tour]:
        return RegularBot()

    def adviser(self) -> AirAssaultAdviser:
        return AirAssaultAdviser(self.regular_bot())

    def analyst(self) -> AirAssaultAnalyst:
        return AirAssaultAnalyst(self.scene)

    def odds_command(self) -> Callable[..., Odds]:
        return calculator.odds

    def tables(self, values: Values) -> list[Table]:
        return reference.tables(values)


TITLE = AirAssault()
