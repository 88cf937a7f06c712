"""Airstrike as the rest of the program sees it."""

from collections.abc import Callable, Mapping
from pathlib import Path
from types import MappingProxyType

from counterfire.engine import Json, Odds, Rules
from counterfire.engine.view import View
from counterfire.files.parts import Parts
from counterfire.files.schema import Schema
from counterfire.gamebase.bots import Bot
from counterfire.gamebase.scene import Board, Scene
from counterfire.gamebase.title import Briefing, Option, OptionValue, Table, Title
from counterfire.games.airstrike import calculator, content
from counterfire.games.airstrike.analysis import AirstrikeAnalyst
from counterfire.games.airstrike.bots.adviser import AirstrikeAdviser
from counterfire.games.airstrike.bots.regular import RegularBot
from counterfire.games.airstrike.game import AirstrikeRules
from counterfire.games.airstrike.hexmap import HexMap
from counterfire.games.airstrike.notation import VERBS
from counterfire.games.airstrike.options import options
from counterfire.games.airstrike.scenario import MapFile, ScenarioFile
from counterfire.games.airstrike.state import Battle
from counterfire.games.airstrike.upgrades import UPGRADES
from counterfire.games.airstrike.values import Values
from counterfire.games.airstrike.view import reference
from counterfire.games.airstrike.view.board import board
from counterfire.games.airstrike.view.screen import scene


class Airstrike(Title[Battle]):
    id = "airstrike"
    name = "Airstrike"
    credit = "Airstrike is by David Searle, for Ogre and G.E.V. by Steve Jackson Games."
    opener = "first-strike"
    printable = True
    verbs = VERBS
    upgrades = UPGRADES
    bot_revision = 1
    folder = Path(__file__).parent
    schemas = MappingProxyType({"scenario": ScenarioFile, "map": MapFile})

    def values(self) -> Values:
        return content.standard_values()

    def options(self, content: Json) -> tuple[Option, ...]:
        return options(content)

    def content(self, scenario: Json, parts: Parts) -> Json:
        return content.gather(scenario, parts)

    def check_part(self, part: Schema, values: Values) -> None:
        if isinstance(part, MapFile):
            HexMap(part, values.terrain)

    def rules(self, content: Json, options: Mapping[str, OptionValue]) -> Rules[Battle]:
        return AirstrikeRules(content, options)

    def briefing(self, battle: Battle) -> Briefing:
        return reference.briefing(battle.setting.scenario)

    def board(self, battle: Battle) -> Board:
        return board(battle.setting.map)

    def scene(self, view: View[Battle]) -> Scene:
        return scene(view)

    def regular_bot(self) -> Bot[Battle]:
        return RegularBot()

    def adviser(self) -> AirstrikeAdviser:
        return AirstrikeAdviser(self.regular_bot())

    def analyst(self) -> AirstrikeAnalyst:
        return AirstrikeAnalyst(self.scene)

    def odds_command(self) -> Callable[..., Odds]:
        return calculator.odds

    def print_and_play(self, battle: Battle, paper: str) -> bytes:
        # The PDF libraries are slow to load, and play needs none of them.
        from counterfire.games.airstrike.printing.book import book

        return book(self, battle, paper)

    def tables(self, values: Values) -> list[Table]:
        return reference.tables(values)


TITLE = Airstrike()
