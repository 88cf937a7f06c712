"""Cloak Of Darkness to Night Owl."""

from counterfire.engine import Action, Step, immutable
from counterfire.games.tank_aces.rules import ability
from counterfire.games.tank_aces.rules.ability import Ability
from counterfire.games.tank_aces.rules.checks import Check
from counterfire.games.tank_aces.rules.darkness import change_light
from counterfire.games.tank_aces.rules.placing import SPRING, Placing, home_zone
from counterfire.games.tank_aces.rules.questions import END, Menu, Option, Options, Send
from counterfire.games.tank_aces.rules.roll_off import RollOff
from counterfire.games.tank_aces.setting import OPPOSITE
from counterfire.games.tank_aces.state import AMBUSH, WAITING, Battle, Team

_LIGHTS = ("day", "dawn", "fog")


class CloakOfDarkness(Ability):
    rule = "TA-A9"

    def prepare(self, battle: Battle, seat: str, moment: str) -> list[Step[Battle]]:
        if moment == ability.IMMEDIATE_AMBUSH:
            zone = home_zone(battle, seat, "F-59")
            return [Placing(seat, (team.id,), zone, SPRING) for team in battle.force(seat, AMBUSH)]
        return [HoldBack(seat)] if moment == ability.BEFORE_DEPLOYMENT else []


@immutable
class HoldBack(Menu):
    def prompt(self, battle: Battle, seat: str) -> str:
        return "Cloak Of Darkness: hold your ace, and one more tank, in ambush until all else is deployed?"

    def options(self, battle: Battle) -> Options:
        tanks = [team for team in battle.force(self.seat, WAITING) if team.tank and team.unit.role != "support"]
        aces, options = tuple(team.id for team in tanks if team.ace), {}
        for team in tanks:
            held, label = (aces, "The ace alone") if team.ace else ((*aces, team.id), f"With {team.name}")
            options[f"hold {team.id}"] = Option(label, (Send(held, AMBUSH, CloakOfDarkness.rule),), team.id)
        return options | {END: Option("No ambush")}


class BrightestBeforeTheDawn(Ability):
    rule = "TA-A10"

    def least_sight(self, battle: Battle) -> int:
        return battle.length("ace-sight")

    def prepare(self, battle: Battle, seat: str, moment: str) -> list[Step[Battle]]:
        return [ChooseLight(seat)] if moment == ability.CHOOSING_LIGHT else []


@immutable
class ChooseLight(Menu):
    def prompt(self, battle: Battle, seat: str) -> str:
        return "Brightest Before The Dawn: when will you fight?"

    def options(self, battle: Battle) -> Options:
        side = battle.setting.side_of(self.seat)
        wishes = {
            "dawn": Option("At dawn", (AskForLight(side, "dawn"),)),
            "fog": Option("In the fog", (AskForLight(side, "fog"),)),
        }
        return wishes | {END: Option("As it is")}


@immutable
class AskForLight(Action[Battle]):
    side: str
    light: str

    def run(self, battle: Battle) -> None:
        battle.counts[f"{self.side} light"] = wish = _LIGHTS.index(self.light)
        if battle.count(f"{OPPOSITE[self.side]} light") in (0, wish):
            change_light(battle, self.light, BrightestBeforeTheDawn.rule)
        else:
            battle.push(RollForLight("light", BrightestBeforeTheDawn.rule))


@immutable
class RollForLight(RollOff):
    def won(self, battle: Battle, side: str) -> None:
        change_light(battle, _LIGHTS[battle.count(f"{side} light")], self.rule)


class NightRider(Ability):
    rule = "TA-A11"
    grants = ("night-rider",)

    def covers(self, team: Team) -> bool:
        return team.tank and team.unit.role == "combat"


class NightOwl(Ability):
    rule = "TA-A12"

    def covers(self, team: Team) -> bool:
        return team.unit.role in ("hq", "combat", "weapons")

    def check(self, battle: Battle, team: Team, check: Check) -> Check:
        return check._replace(dice=2, rule=self.rule) if check.what == "sighting" else check
