"""Air Power as the rest of the program sees it.

What only some users need, such as the editor, is imported when it is asked for, so that a game starts quickly.
"""

from collections.abc import Callable, Mapping
from pathlib import Path
from types import MappingProxyType

from counterfire.engine import Json, Odds, Rules
from counterfire.gamebase.bots.adviser import Adviser
from counterfire.gamebase.designing.designer import Designer
from counterfire.gamebase.open_table.painting import OPEN_TABLE
from counterfire.gamebase.printing.pages import Printout
from counterfire.gamebase.rules import DeclaredRules
from counterfire.gamebase.title import OptionValue, Title
from counterfire.games.air_power import calculator, set_up
from counterfire.games.air_power.aid import Walk
from counterfire.games.air_power.analysis import AirPowerAnalyst
from counterfire.games.air_power.bots.recruit import RecruitBot
from counterfire.games.air_power.bots.regular import RegularBot
from counterfire.games.air_power.log_text import describe
from counterfire.games.air_power.notation import VERBS
from counterfire.games.air_power.rules.turn import begin_turn
from counterfire.games.air_power.scenario import ForceFile, ScenarioFile, TableFile
from counterfire.games.air_power.state import Battle
from counterfire.games.air_power.upgrades import UPGRADES
from counterfire.games.air_power.values import standard_values
from counterfire.games.air_power.view import ending, reference
from counterfire.games.air_power.view.board import board
from counterfire.games.air_power.view.card_set import AirPowerCards
from counterfire.games.air_power.view.force_builder import AirPowerForces
from counterfire.games.air_power.view.forecast import forecast
from counterfire.games.air_power.view.odds_page import odds_page
from counterfire.games.air_power.view.screen import scene


class AirPower(Title[Battle]):
    id = "air-power"
    name = "Air Power"
    blurb = "Fighter-bombers for Combat HQ"
    credit = "Air Power is part of Combat HQ, by Jim Bambra of Wargames Design."
    terms = MappingProxyType(
        {
            "Pulse": "one side's go at spending a chain, which is its dice of one number.",
            "Staff Order": "a spare order, shown as a flag, which keeps from turn to turn.",
            "Wild": "said of a spare die, which adds an order to a chain or a die to a roll. 6s are Wild, and so are "
            "the purple stars that you get when the enemy's command fails.",
            "Restock": "to give up dice now, for Staff Orders later.",
        }
    )
    verbs = VERBS
    upgrades = UPGRADES
    bot_revision = 2
    folder = Path(__file__).parent
    shared_art = OPEN_TABLE
    opener = "village"
    table_aid = Walk
    card_set = AirPowerCards
    force_builder = AirPowerForces
    schemas = MappingProxyType({"scenario": ScenarioFile, "table": TableFile, "force": ForceFile})

    values = staticmethod(standard_values)
    options = staticmethod(set_up.options)
    accepted_options = staticmethod(set_up.accepted_options)
    content = staticmethod(set_up.content)
    parts_in_play = staticmethod(set_up.parts_in_play)
    check_part = staticmethod(set_up.check_part)
    briefing = staticmethod(reference.briefing)
    tables = staticmethod(reference.tables)
    board = staticmethod(board)
    scene = staticmethod(scene)
    odds_page = staticmethod(odds_page)
    why_it_ended = staticmethod(ending.why_it_ended)
    forecast = staticmethod(forecast)
    regular_bot = RegularBot
    recruit_bot = RecruitBot

    def rules(self, content: Json, options: Mapping[str, OptionValue]) -> Rules[Battle]:
        return DeclaredRules(set_up.opening(content, options), begin_turn, describe)

    def adviser(self) -> Adviser[Battle]:
        from counterfire.games.air_power.bots.veteran.adviser import AirPowerAdviser

        return AirPowerAdviser(self.regular_bot(), self.weights())

    def analyst(self) -> AirPowerAnalyst:
        return AirPowerAnalyst(self.scene)

    def designer(self) -> type[Designer]:
        from counterfire.games.air_power.designer.designer import AirPowerDesigner

        return AirPowerDesigner

    def odds_command(self) -> Callable[..., Odds]:
        return calculator.odds

    def printout(self, state: Battle) -> Printout:
        from counterfire.games.air_power.printing.printout import printout

        return printout(self, state)


TITLE = AirPower()
