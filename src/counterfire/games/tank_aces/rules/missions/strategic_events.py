"""The finale's Strategic Events (TA-F9 to TA-F15)."""

from counterfire.engine import Action, immutable
from counterfire.games.tank_aces.rules import darkness, routes
from counterfire.games.tank_aces.rules.checks import PASS, Check, needing
from counterfire.games.tank_aces.rules.hits import blast
from counterfire.games.tank_aces.rules.missions.mission import Steps
from counterfire.games.tank_aces.rules.missions.posts import entry_zone
from counterfire.games.tank_aces.rules.morale import EndOfStep
from counterfire.games.tank_aces.rules.paces import extra_move
from counterfire.games.tank_aces.rules.questions import Menu, Option, Options
from counterfire.games.tank_aces.rules.reserves import CallReserve
from counterfire.games.tank_aces.rules.roll_off import RollOff
from counterfire.games.tank_aces.rules.rolls import RollStep
from counterfire.games.tank_aces.state import HIDDEN_MINES, Battle, Marker, Team
from counterfire.space import plane
from counterfire.space.plane import INCH, Point


def begin(battle: Battle) -> Steps:
    return [ClearMines(), RollOffForEvents("events", "TA-F9"), EndOfStep()]


@immutable
class ClearMines(Action[Battle]):
    def run(self, battle: Battle) -> None:
        battle.markers = tuple(marker for marker in battle.markers if marker.kind != HIDDEN_MINES)


@immutable
class RollOffForEvents(RollOff):
    def won(self, battle: Battle, side: str) -> None:
        battle.push(ChooseFirst(battle.setting.seats(side)[0]))


@immutable
class ChooseFirst(Menu):
    def prompt(self, battle: Battle, seat: str) -> str:
        return "Who rolls first for a Strategic Event? A 6 brings one to his post."

    def options(self, battle: Battle) -> Options:
        players, options = list(battle.setting.players), {}
        for seat in battle.setting.seats(battle.setting.side_of(self.seat)):
            index = players.index(seat)
            step = RollForEvent(seat, (*players[index + 1 :], *players[:index]))
            options[f"first {seat}"] = Option(battle.setting.players[seat].name, (step,))
        return options


@immutable
class RollForEvent(RollStep):
    others: tuple[str, ...]

    def check(self, battle: Battle) -> Check:
        return Check("fate", "TA-F9", needing(6))

    def outcome(self, battle: Battle, results: tuple[str, ...]) -> None:
        if PASS in results:
            battle.push(WhichEvent(self.who))
        elif self.others:
            battle.push(RollForEvent(self.others[0], self.others[1:]))


@immutable
class WhichEvent(RollStep):
    def check(self, battle: Battle) -> Check:
        return Check("event", "TA-F9", tuple(EVENTS))

    def outcome(self, battle: Battle, results: tuple[str, ...]) -> None:
        post, (rule, happen) = battle.home(self.who), EVENTS[results[0]]
        battle.log("event", rule, name=results[0], seat=self.who, at=list(post))
        happen(battle, post)


def _around(battle: Battle, post: Point, far: int) -> list[Team]:
    return [team for team in battle.on_table() if team.hull.distance_to(post) <= far]


def _carpet_bombing(battle: Battle, post: Point) -> None:
    side = battle.setting.values.weapons["carpet-bombing"].range * INCH
    under = (team for team in battle.on_table() if plane.rectangle(post, 0, side, side).overlaps(team.hull))
    battle.push(*(blast(battle, team, "carpet-bombing", "TA-F10") for team in under))


def _fuel_depot(battle: Battle, post: Point) -> None:
    tanks = [team for team in _around(battle, post, battle.length("fuel-depot")) if team.tank]
    routes.grant_moves(battle, tanks, extra_move("TA-F11"), "Forgotten Fuel Depot")


def _v2(battle: Battle, post: Point) -> None:
    far = battle.setting.values.weapons["v2"].range * INCH
    battle.push(*(blast(battle, team, "v2", "TA-F12") for team in _around(battle, post, far)))


def _hidden_minefield(battle: Battle, post: Point) -> None:
    battle.markers += (Marker(HIDDEN_MINES, post),)


def _fog(battle: Battle, post: Point) -> None:
    battle.counts[darkness.FOG_CAME] = battle.turn - 1
    darkness.change_light(battle, "day" if battle.light == "fog" else "fog", "TA-F14")


def _fierce_fight(battle: Battle, post: Point) -> None:
    battle.push(*(CallReserve(seat, (entry_zone(battle, seat),)) for seat in battle.setting.players))


EVENTS = {
    "Carpet Bombing": ("TA-F10", _carpet_bombing),
    "Forgotten Fuel Depot": ("TA-F11", _fuel_depot),
    "V2 Rocket Attack": ("TA-F12", _v2),
    "Hidden Minefield": ("TA-F13", _hidden_minefield),
    "Fog": ("TA-F14", _fog),
    "Fierce Fight": ("TA-F15", _fierce_fight),
}
