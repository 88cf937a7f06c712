"""Airstrike as the rest of the program sees it.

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
from counterfire.gamebase.title import ImportedMap, OptionValue, Title
from counterfire.games.airstrike import calculator, set_up
from counterfire.games.airstrike.analysis import AirstrikeAnalyst
from counterfire.games.airstrike.bots.recruit import RecruitBot
from counterfire.games.airstrike.bots.regular import RegularBot
from counterfire.games.airstrike.log_text import describe
from counterfire.games.airstrike.notation import VERBS
from counterfire.games.airstrike.options import accepted_options, offered_options
from counterfire.games.airstrike.rules.turn import begin_turn
from counterfire.games.airstrike.scenario import MapFile, ScenarioFile
from counterfire.games.airstrike.state import Battle
from counterfire.games.airstrike.upgrades import UPGRADES
from counterfire.games.airstrike.values import standard_values
from counterfire.games.airstrike.view import reference
from counterfire.games.airstrike.view.board import board
from counterfire.games.airstrike.view.card_set import AirstrikeCards
from counterfire.games.airstrike.view.ending import why_it_ended
from counterfire.games.airstrike.view.odds_page import odds_page
from counterfire.games.airstrike.view.screen import scene


class Airstrike(Title[Battle]):
    id = "airstrike"
    name = "Airstrike"
    blurb = "Aircraft for Ogre and G.E.V."
    credit = "Airstrike is by David Searle, for Ogre and G.E.V. by Steve Jackson Games."
    terms = MappingProxyType(
        {
            "D": "as a result, damage: a vehicle is disabled, or infantry loses a squad. On a counter, its defence.",
            "X": "the result that destroys the target.",
        }
    )
    opener = "first-strike"
    shown_first = ("lobby",)
    imports_maps = True
    verbs = VERBS
    upgrades = UPGRADES
    bot_revision = 2
    folder = Path(__file__).parent
    card_set = AirstrikeCards
    schemas = MappingProxyType({"scenario": ScenarioFile, "map": MapFile})

    values = staticmethod(standard_values)
    options = staticmethod(offered_options)
    accepted_options = staticmethod(accepted_options)
    content = staticmethod(set_up.content)
    parts_in_play = staticmethod(set_up.parts_in_play)
    check_part = staticmethod(set_up.check_part)
    briefing = staticmethod(reference.briefing)
    tables = staticmethod(reference.tables)
    board = staticmethod(board)
    scene = staticmethod(scene)
    why_it_ended = staticmethod(why_it_ended)
    odds_page = staticmethod(odds_page)
    regular_bot = RegularBot
    recruit_bot = RecruitBot

    def rules(self, content: Json, options: Mapping[str, OptionValue]) -> Rules[Battle]:
        return DeclaredRules(set_up.opening(content, options), begin_turn, describe)

    def link_options(self, content: Json) -> dict[str, OptionValue] | None:
        return {"standing_orders": True}

    def adviser(self) -> Adviser[Battle]:
        from counterfire.games.airstrike.bots.veteran.adviser import AirstrikeAdviser

        return AirstrikeAdviser(self.regular_bot(), self.weights())

    def analyst(self) -> AirstrikeAnalyst:
        return AirstrikeAnalyst(self.scene)

    def designer(self) -> type[Designer]:
        from counterfire.games.airstrike.designer.designer import AirstrikeDesigner

        return AirstrikeDesigner

    def odds_command(self) -> Callable[..., Odds]:
        return calculator.odds

    def printout(self, state: Battle) -> Printout:
        from counterfire.games.airstrike.printing.printout import printout

        return printout(self, state)

    def import_map(self, name: str, data: bytes, beside: Callable[[str], bytes | None], terrain: str) -> ImportedMap:
        from counterfire.games.airstrike.tiled import import_map

        return import_map(name, data, beside, terrain)


TITLE = Airstrike()
