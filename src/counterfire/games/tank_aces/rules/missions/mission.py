"""What all missions share: deployment, recce moves, the roll for the first turn, and a battle's tally."""

from abc import ABC, abstractmethod
from typing import Any, Literal

from counterfire.engine import Action, Refusal, Result, Step, immutable
from counterfire.games.tank_aces.experience import Facts
from counterfire.games.tank_aces.layouts import Outline
from counterfire.games.tank_aces.plan import Role
from counterfire.games.tank_aces.rules import ability, command, routes
from counterfire.games.tank_aces.rules.ability import held_by
from counterfire.games.tank_aces.rules.paces import RECCE
from counterfire.games.tank_aces.rules.placing import Placing, home_zone
from counterfire.games.tank_aces.rules.questions import Menu, Option, Options
from counterfire.games.tank_aces.rules.reserves import platoon_name
from counterfire.games.tank_aces.rules.roll_off import RollOff
from counterfire.games.tank_aces.setting import OPPOSITE
from counterfire.games.tank_aces.state import DESTROYED, WAITING, Battle
from counterfire.space.plane import Box, corners

Steps = list[Step[Battle]]
Areas = dict[str, tuple[Box, ...]]
DEPLOYED_FIRST = "deployed first"


class Mission(ABC):
    @abstractmethod
    def prepare(self, battle: Battle) -> Steps: ...

    @abstractmethod
    def open_turn(self, battle: Battle) -> Steps:
        """The Starting Step as far as the check for victory."""

    def reserves(self, battle: Battle) -> Steps:
        return []


def facts_of(battle: Battle, seat: str) -> Facts:
    """The facts skip their checks, since a scenario may field more tanks than a campaign's forms allow."""
    units, side = battle.setting.units, battle.setting.side_of(seat)
    kills = [kill for kill in battle.kills if units[kill.team].side != side and units[kill.team].type.kind == "tank"]
    alive = any(team.ace and team.unit.seat == seat and team.where != DESTROYED for team in battle.teams.values())
    left = sum(team.tank and team.operational for team in battle.force(seat))
    rings = sum(kill.ring == seat for kill in kills)
    return Facts.model_construct(tanks_left=left, kills=len(kills), ace_survived=alive, ace_kills=rings)


def finish(battle: Battle, side: str, text: str, rule: str, **facts: Any) -> None:
    """An empty `side` means a draw."""
    text = f"{battle.setting.side_name(side)} won: {text}" if side else f"A draw: {text}"
    battle.log("over", rule, text=text, **facts)
    battle.finish(Result(tuple(battle.setting.seats(side)), text))


def in_order(battle: Battle, first: str) -> list[str]:
    return battle.setting.seats(first) + battle.setting.seats(OPPOSITE[first])


@immutable
class UseAbilities(Action[Battle]):
    moment: str

    def run(self, battle: Battle) -> None:
        players = [battle.setting.players[seat] for seat in in_order(battle, battle.attacker)]
        owned = ((player.seat, own) for player in players for own in held_by(player))
        battle.push(*(step for seat, own in owned for step in own.prepare(battle, seat, self.moment)))


@immutable
class RollForAttacker(RollOff):
    areas: tuple[tuple[str, tuple[Box, ...]], ...] = ()

    def won(self, battle: Battle, side: str) -> None:
        battle.attacker = side
        if self.areas:
            battle.push(PickArea(battle.setting.seats(side)[0], self.areas))


@immutable
class PickArea(Menu):
    areas: tuple[tuple[str, tuple[Box, ...]], ...]
    """They are listed in opposite pairs, and the defender gets the one opposite the attacker's."""

    def prompt(self, battle: Battle, seat: str) -> str:
        return "You attack. Choose your deployment area."

    def outlines(self, battle: Battle) -> dict[str, tuple[Outline, ...]]:
        return {name: tuple(map(corners, boxes)) for name, boxes in self.areas}

    def options(self, battle: Battle) -> Options:
        return {
            f"area {name}": Option(name.replace("-", " ").capitalize(), (TakeArea(boxes, self.areas[index ^ 1][1]),))
            for index, (name, boxes) in enumerate(self.areas)
        }


@immutable
class TakeArea(Action[Battle]):
    attackers: tuple[Box, ...]
    defenders: tuple[Box, ...]

    def run(self, battle: Battle) -> None:
        battle.areas = dict(zip(in_order(battle, battle.attacker), (self.attackers, self.defenders), strict=True))


def halves(battle: Battle, back: int) -> Areas:
    _, _, east, south = battle.setting.ground.box
    return {"north": ((0, 0, east, south // 2 - back),), "south": ((0, south // 2 + back, east, south),)}


def quarters(battle: Battle) -> Areas:
    (_, _, east, south), (x, y) = battle.setting.ground.box, battle.setting.ground.centre
    return {
        "north-west": ((0, 0, x, y),),
        "south-east": ((x, y, east, south),),
        "north-east": ((x, 0, east, y),),
        "south-west": ((0, y, x, south),),
    }


@immutable
class DeployInTurn(Action[Battle]):
    """Warriors deploy after platoons (TA-B15, F-88)."""

    rule: str
    first: Role = "attacker"
    by_turns: bool = True
    last: str = ""

    def run(self, battle: Battle) -> None:
        waiting = [seat for seat in in_order(battle, battle.side_in(self.first)) if battle.force(seat, WAITING)]
        if len(waiting) == 1 and DEPLOYED_FIRST not in battle.counts:
            battle.counts[DEPLOYED_FIRST] = int(battle.setting.side_of(waiting[0]) == battle.attacker)
        if waiting:
            seat = next((seat for seat in waiting if seat != self.last or not self.by_turns), self.last)
            battle.push(Deploy(seat, self.rule), self.but(last=seat))


def placing_options(battle: Battle, seat: str, rule: str, way: str = "deploy") -> Options:
    teams, zone = battle.force(seat, WAITING), home_zone(battle, seat, rule)
    if battle.setting.platoons:
        teams = [team for team in teams if not team.ace and not command.independent(battle, team)] or teams
    return {
        f"place {own[0].id}": Option(
            platoon_name(own), (Placing(seat, tuple(t.id for t in own), zone, way),), own[0].id
        )
        for own in command.platoons(battle, teams)
    }


@immutable
class Deploy(Menu):
    rule: str

    def prompt(self, battle: Battle, seat: str) -> str:
        return f"Deploy a {'platoon' if battle.setting.platoons else 'tank'} in the marked area."

    def options(self, battle: Battle) -> Options:
        return placing_options(battle, self.seat, self.rule)

    def why_unlisted(self, battle: Battle, verb: str, rest: str) -> Refusal | None:
        return Refusal("That team cannot be deployed now.", self.rule) if verb == "place" else None


@immutable
class RecceMoves(Action[Battle]):
    attacker_first: bool

    def run(self, battle: Battle) -> None:
        seats = in_order(battle, battle.attacker if self.attacker_first else OPPOSITE[battle.attacker])
        scouts = [team for seat in seats for team in battle.force(seat) if "recce" in team.unit.type.rules]
        routes.grant_moves(battle, scouts, RECCE, "Recce move before the battle")


@immutable
class FirstTurn(RollOff):
    def won(self, battle: Battle, side: str) -> None:
        battle.first = side


@immutable
class MovesFirst(Action[Battle]):
    side: str

    def run(self, battle: Battle) -> None:
        battle.first = self.side


@immutable
class BeginBattle(Action[Battle]):
    """Recce moves, then the roll for the first turn (TA-B15, TA-F4, F-87)."""

    rule: str
    defenders_favoured: bool = False
    moves_first: Role | Literal["roll"] = "roll"

    def run(self, battle: Battle) -> None:
        defenders = self.defenders_favoured or battle.count(DEPLOYED_FIRST)
        roll_off = FirstTurn("first", self.rule, OPPOSITE[battle.attacker] if defenders else battle.attacker)
        battle.push(
            RecceMoves(not self.defenders_favoured),
            UseAbilities(ability.IMMEDIATE_AMBUSH),
            UseAbilities(ability.AFTER_DEPLOYMENT),
            UseAbilities(ability.BEFORE_FIRST_TURN),
            roll_off if self.moves_first == "roll" else MovesFirst(battle.side_in(self.moves_first)),
        )
