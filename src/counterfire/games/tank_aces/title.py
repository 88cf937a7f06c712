"""Tank Aces battles as the rest of the program sees them."""

from collections.abc import Callable, Mapping
from pathlib import Path
from types import MappingProxyType
from typing import get_args

from counterfire.engine import Json, Odds, Rules
from counterfire.engine.view import View
from counterfire.files.parts import Parts
from counterfire.files.schema import Problems, Schema
from counterfire.gamebase.bots import Bot
from counterfire.gamebase.scene import Board, Scene
from counterfire.gamebase.title import Briefing, Option, OptionValue, Table, Title
from counterfire.games.tank_aces import calculator, forces, ground, set_up
from counterfire.games.tank_aces.abilities import abilities
from counterfire.games.tank_aces.analysis import TankAcesAnalyst
from counterfire.games.tank_aces.bots.adviser import TankAcesAdviser
from counterfire.games.tank_aces.bots.regular import RegularBot
from counterfire.games.tank_aces.game import BattleRules
from counterfire.games.tank_aces.notation import VERBS
from counterfire.games.tank_aces.scenario import ForceFile, ScenarioFile, TableFile
from counterfire.games.tank_aces.state import Battle
from counterfire.games.tank_aces.upgrades import UPGRADES
from counterfire.games.tank_aces.values import Values, standard_values
from counterfire.games.tank_aces.vehicles import Rating
from counterfire.games.tank_aces.view import reference
from counterfire.games.tank_aces.view.board import board
from counterfire.games.tank_aces.view.screen import scene


class TankAces(Title[Battle]):
    id = "tank-aces"
    name = "Tank Aces"
    credit = "Tank Aces is a campaign for Flames of War, by Battlefront Miniatures."
    verbs = VERBS
    upgrades = UPGRADES
    bot_revision = 1
    folder = Path(__file__).parent
    opener = "scrapyard-500"
    schemas = MappingProxyType({"scenario": ScenarioFile, "table": TableFile, "force": ForceFile})

    def values(self) -> Values:
        return standard_values()

    def options(self, content: Json) -> tuple[Option, ...]:
        return set_up.options(content)

    def content(self, scenario: Json, parts: Parts) -> Json:
        return set_up.gather(scenario, parts)

    def check_part(self, part: Schema, values: Values) -> None:
        problems = Problems()
        if isinstance(part, TableFile):
            ground.survey(part, (0, 0, 0, 0), values, problems)
        elif isinstance(part, ForceFile):
            forces.check_force(part, values, problems, "", by_the_book=True)
        problems.refuse()

    def rules(self, content: Json, options: Mapping[str, OptionValue]) -> Rules[Battle]:
        return BattleRules(content, options)

    def briefing(self, battle: Battle) -> Briefing:
        return reference.briefing(battle.setting)

    def board(self, battle: Battle) -> Board:
        return board(battle.setting.ground)

    def scene(self, view: View[Battle]) -> Scene:
        return scene(view)

    def regular_bot(self) -> Bot[Battle]:
        return RegularBot()

    def adviser(self) -> TankAcesAdviser:
        return TankAcesAdviser(self.regular_bot())

    def analyst(self) -> TankAcesAnalyst:
        return TankAcesAnalyst(self.scene)

    def odds_command(self) -> Callable[..., Odds]:
        return calculator.odds

    def odds_menus(self, values: Values) -> dict[str, dict[str, str]]:
        tanks = {key: tank.name for key, tank in values.vehicles.items()}
        ratings = {rating: rating.replace("-", " ").title() for rating in get_args(Rating)}
        gunnery = {key: ability.name for key, ability in abilities().items() if ability.category == "specialist"}
        return {"attacker": tanks, "target": tanks, "rating": ratings, "ability": gunnery}

    def tables(self, values: Values) -> list[Table]:
        return reference.tables(values)


TITLE = TankAces()
