"""Tank Aces battles as the rest of the program sees them.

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
from counterfire.games.tank_aces import calculator, set_up
from counterfire.games.tank_aces.analysis import TankAcesAnalyst
from counterfire.games.tank_aces.bots.recruit import RecruitBot
from counterfire.games.tank_aces.bots.regular import RegularBot
from counterfire.games.tank_aces.log_text import describe
from counterfire.games.tank_aces.notation import VERBS
from counterfire.games.tank_aces.rules.turn import begin_turn
from counterfire.games.tank_aces.scenario import ForceFile, ScenarioFile, TableFile
from counterfire.games.tank_aces.state import Battle
from counterfire.games.tank_aces.upgrades import UPGRADES
from counterfire.games.tank_aces.values import standard_values
from counterfire.games.tank_aces.view import ending, reference
from counterfire.games.tank_aces.view.board import board
from counterfire.games.tank_aces.view.briefing import briefing
from counterfire.games.tank_aces.view.card_set import TankAcesCards
from counterfire.games.tank_aces.view.force_builder import TankAcesForces
from counterfire.games.tank_aces.view.odds_page import odds_page
from counterfire.games.tank_aces.view.screen import scene


class TankAces(Title[Battle]):
    id = "tank-aces"
    name = "Tank Aces"
    blurb = "A Flames of War campaign"
    credit = "Tank Aces is a campaign for Flames of War, by Battlefront Miniatures."
    terms = MappingProxyType({"Team": "one playing piece: a tank, another vehicle, a gun or a stand of infantry."})
    verbs = VERBS
    upgrades = UPGRADES
    needs_every_entry = True
    bot_revision = 2
    folder = Path(__file__).parent
    shared_art = OPEN_TABLE
    opener = "scrapyard-500"
    shown_first = ("odds",)
    card_set = TankAcesCards
    force_builder = TankAcesForces
    schemas = MappingProxyType({"scenario": ScenarioFile, "table": TableFile, "force": ForceFile})

    values = staticmethod(standard_values)
    options = staticmethod(set_up.options)
    link_options = staticmethod(set_up.link_options)
    content = staticmethod(set_up.content)
    parts_in_play = staticmethod(set_up.parts_in_play)
    check_part = staticmethod(set_up.check_part)
    briefing = staticmethod(briefing)
    tables = staticmethod(reference.tables)
    board = staticmethod(board)
    scene = staticmethod(scene)
    odds_page = staticmethod(odds_page)
    why_it_ended = staticmethod(ending.why_it_ended)
    final_facts = staticmethod(ending.final_facts)
    regular_bot = RegularBot
    recruit_bot = RecruitBot

    def rules(self, content: Json, options: Mapping[str, OptionValue]) -> Rules[Battle]:
        return DeclaredRules(set_up.opening(set_up.make_setting(content, options)), begin_turn, describe)

    def adviser(self) -> Adviser[Battle]:
        from counterfire.games.tank_aces.bots.veteran.adviser import TankAcesAdviser

        return TankAcesAdviser(self.regular_bot(), self.weights())

    def analyst(self) -> TankAcesAnalyst:
        return TankAcesAnalyst(self.scene)

    def designer(self) -> type[Designer]:
        from counterfire.games.tank_aces.designer.designer import TankAcesDesigner

        return TankAcesDesigner

    def odds_command(self) -> Callable[..., Odds]:
        return calculator.odds

    def printout(self, state: Battle) -> Printout:
        from counterfire.games.tank_aces.printing.printout import printout

        return printout(self, state)


TITLE = TankAces()
