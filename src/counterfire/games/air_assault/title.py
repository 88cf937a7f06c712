"""Air Assault as the rest of the program sees it.

What only some users need, such as the editor, is imported when it is asked for, so that a game starts quickly.
"""

from collections.abc import Callable, Mapping
from pathlib import Path
from types import MappingProxyType

from counterfire.engine import Json, Odds, Rules
from counterfire.gamebase.bots.adviser import Adviser
from counterfire.gamebase.designing.designer import Designer
from counterfire.gamebase.printing.pages import Printout
from counterfire.gamebase.rules import DeclaredRules
from counterfire.gamebase.title import OptionValue, Title, WayIn
from counterfire.games.air_assault import calculator, set_up
from counterfire.games.air_assault.analysis import AirAssaultAnalyst
from counterfire.games.air_assault.bots.recruit import RecruitBot
from counterfire.games.air_assault.bots.regular import RegularBot
from counterfire.games.air_assault.log_text import describe
from counterfire.games.air_assault.notation import VERBS
from counterfire.games.air_assault.rules.turn import begin_turn
from counterfire.games.air_assault.scenario import ScenarioFile
from counterfire.games.air_assault.state import AirAssaultState
from counterfire.games.air_assault.upgrades import UPGRADES
from counterfire.games.air_assault.view import ending, missions, reference
from counterfire.games.air_assault.view.board import board
from counterfire.games.air_assault.view.card_set import AirAssaultCards
from counterfire.games.air_assault.view.odds_page import odds_page
from counterfire.games.air_assault.view.screen import scene


class AirAssault(Title[AirAssaultState]):
    id = "air-assault"
    name = "Air Assault"
    blurb = "Thunderbolt Apache Leader, solo"
    credit = "Air Assault is the second expansion of Thunderbolt Apache Leader, by Dan Verssen Games."
    verbs = VERBS
    upgrades = UPGRADES
    bot_revision = 2
    folder = Path(__file__).parent
    opener = "allied-vip"
    card_set = AirAssaultCards
    way_in = WayIn(
        "Play with your box",
        "Fly each mission on your own table. Counterfire deals the set-up and keeps the campaign's records.",
        "Start a boxed campaign",
        "campaign",
        {"missions": "table"},
    )
    schemas = MappingProxyType({"scenario": ScenarioFile})

    values = staticmethod(set_up.standard_values)
    options = staticmethod(set_up.options)
    variant = staticmethod(set_up.variant)
    content = staticmethod(set_up.content)
    briefing = staticmethod(reference.briefing)
    tables = staticmethod(reference.tables)
    board = staticmethod(board)
    scene = staticmethod(scene)
    forecast = staticmethod(missions.forecast)
    why_it_ended = staticmethod(ending.why_it_ended)
    final_facts = staticmethod(ending.final_facts)
    odds_page = staticmethod(odds_page)
    regular_bot = RegularBot
    recruit_bot = RecruitBot

    def rules(self, content: Json, options: Mapping[str, OptionValue]) -> Rules[AirAssaultState]:
        return DeclaredRules(set_up.opening(content, options), begin_turn, describe, die=10)

    def adviser(self) -> Adviser[AirAssaultState]:
        from counterfire.games.air_assault.bots.veteran.adviser import AirAssaultAdviser

        return AirAssaultAdviser(self.regular_bot(), self.weights())

    def analyst(self) -> AirAssaultAnalyst:
        return AirAssaultAnalyst(self.scene)

    def designer(self) -> type[Designer]:
        from counterfire.games.air_assault.designer.designer import AirAssaultDesigner

        return AirAssaultDesigner

    def odds_command(self) -> Callable[..., Odds]:
        return calculator.odds

    def printout(self, state: AirAssaultState) -> Printout:
        from counterfire.games.air_assault.printing.printout import printout

        return printout(self, state)


TITLE = AirAssault()
