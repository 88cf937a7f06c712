"""A Tank Aces battle as the engine sees it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from counterfire.engine import Action, Event, Json, Line, Rules, Step
from counterfire.gamebase.title import OptionValue
from counterfire.games.tank_aces import set_up, snapshot
from counterfire.games.tank_aces.rules.darkness import Daybreak
from counterfire.games.tank_aces.rules.markers import TakeEdges
from counterfire.games.tank_aces.rules.missions.finale import OutOfTheFog
from counterfire.games.tank_aces.rules.missions.mission import Mission
from counterfire.games.tank_aces.rules.missions.scrapyard import Scrapyard
from counterfire.games.tank_aces.rules.missions.standard import DustUp, Encounter, FreeForAll
from counterfire.games.tank_aces.rules.placing import PLOT, Placing
from counterfire.games.tank_aces.rules.turn import rest_of_turn
from counterfire.games.tank_aces.state import STARTING, Battle
from counterfire.games.tank_aces.view import log_text

MISSIONS: dict[str, Mission] = {
    "scrapyard": Scrapyard(),
    "free-for-all": FreeForAll(),
    "encounter": Encounter(),
    "dust-up": DustUp(),
    "out-of-the-fog": OutOfTheFog(),
}


@dataclass(frozen=True, slots=True)
class Announce(Action[Battle]):
    def run(self, battle: Battle) -> None:
        battle.log("turn", "F-7", turn=battle.turn, side=battle.side)


class BattleRules(Rules[Battle]):
    def __init__(self, content: Json, options: Mapping[str, OptionValue]) -> None:
        self.setting = set_up.make_setting(content, options)
        self.seats = tuple(self.setting.players)
        self.mission = MISSIONS[self.setting.scenario.mission]

    def rivals(self, seat: str) -> tuple[str, ...]:
        return tuple(other for other in self.seats if self.setting.side_of(other) != self.setting.side_of(seat))

    def set_up(self) -> Battle:
        return set_up.opening(self.setting)

    def begin_turn(self, battle: Battle) -> None:
        if not battle.areas:
            battle.push(*self.mission.prepare(battle))
            return
        battle.played += 1
        battle.step = STARTING
        opening = [
            Announce(),
            *self.mission.open_turn(battle),
            Daybreak(self.setting.seats(battle.side)[0]),
            TakeEdges(),
        ]
        battle.push(*opening, *rest_of_turn(battle, self.mission.reserves(battle)))

    def mask(self, battle: Battle, seat: str | None) -> Battle:
        seen = battle.copy()
        seen.bag, seen.pile = battle.bag.masked(seat), battle.pile.masked(seat)
        seen.hands = {holder: hand._replace(edges=hand.edges.masked(seat)) for holder, hand in battle.hands.items()}
        seen.plots = {side: plots.masked(seat) for side, plots in battle.plots.items()}
        seen.steps = [self._masked(step, seat) for step in battle.steps]
        return seen

    def _masked(self, step: Step[Battle], seat: str | None) -> Step[Battle]:
        """A plot that is half drafted is as secret as one that is made."""
        if (
            isinstance(step, Placing)
            and step.way == PLOT
            and seat not in self.setting.seats(self.setting.side_of(step.seat))
        ):
            return replace(step, at=None, facing=None)
        return step

    def dump(self, battle: Battle) -> Json:
        return snapshot.dump(battle)

    def restore(self, data: Json) -> Battle:
        return snapshot.restore(self.setting, data)

    def describe(self, event: Event) -> Line:
        return log_text.describe(self.setting, event)
