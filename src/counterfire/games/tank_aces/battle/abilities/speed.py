"""Just Needs A Few Tweaks to Speed Demon."""

from dataclasses import dataclass

from counterfire.engine import Action
from counterfire.games.tank_aces.battle.rules import command, movement, routes
from counterfire.games.tank_aces.battle.rules.checks import Check, needing
from counterfire.games.tank_aces.battle.rules.driving import bog_down
from counterfire.games.tank_aces.battle.rules.menus import Mark, Option, Options
from counterfire.games.tank_aces.battle.rules.movement import Pace
from counterfire.games.tank_aces.battle.rules.trials import TeamTest
from counterfire.games.tank_aces.battle.state import BUSY, FIRED, MOVEMENT, ORDERED, SHOOTING, Battle, Team
from counterfire.games.tank_aces.battle.talent import Talent


def _parties(
    battle: Battle, ace: Team, verb: str, label: str, without: set[str]
) -> list[tuple[str, str, tuple[str, ...]]]:
    """The ace alone, and the ace with the tanks that he has joined: the choice, its label and the teams."""
    if not ace.operational or ace.marks & without:
        return []
    names = tuple(team.id for team in command.joined(battle, ace) if team.operational and not team.marks & without)
    together = [(f"{verb} all", f"{label}, with {len(names) - 1} more", names)] if names[1:] else []
    return [(verb, label, (ace.id,)), *together]


class JustNeedsAFewTweaks(Talent):
    rule = "TA-A5"

    def speed(self, battle: Battle) -> int:
        return battle.length("tweaks")


class Location(Talent):
    rule = "TA-A6"

    def options(self, battle: Battle, seat: str) -> Options:
        ace = battle.ace(seat) if battle.step == SHOOTING else None
        parties = _parties(battle, ace, "relocate", "Move instead of shooting", {FIRED, BUSY}) if ace else []
        return {
            choice: Option(label, (Mark(teams, (BUSY,)), Relocate(teams[0], teams)), stays=True)
            for choice, label, teams in parties
        }


@dataclass(frozen=True, slots=True)
class Relocate(TeamTest):
    teams: tuple[str, ...]

    def check(self, battle: Battle) -> Check:
        return command.skill_test(battle, battle.teams[self.who], "relocate", Location.rule)

    def passed(self, battle: Battle, team: Team) -> None:
        teams = [battle.teams[name] for name in self.teams]
        routes.grant_moves(battle, teams, movement.extra(Location.rule), "Location, Location, Location")


class PunchIt(Talent):
    rule = "TA-A7"

    def options(self, battle: Battle, seat: str) -> Options:
        ace = battle.ace(seat) if battle.step == MOVEMENT else None
        parties = _parties(battle, ace, "punch", "Punch It!", {"punched"}) if ace and ORDERED in ace.marks else []
        return {
            choice: Option(label, (Mark(teams, ("punched", ORDERED)), *map(RedLine, teams), Surge(teams)), stays=True)
            for choice, label, teams in parties
        }


@dataclass(frozen=True, slots=True)
class RedLine(TeamTest):
    def check(self, battle: Battle) -> Check:
        return Check("punch", PunchIt.rule, needing(4))

    def failed(self, battle: Battle, team: Team) -> None:
        bog_down(battle, team, PunchIt.rule)


@dataclass(frozen=True, slots=True)
class Surge(Action[Battle]):
    teams: tuple[str, ...]

    def run(self, battle: Battle) -> None:
        routes.grant_moves(
            battle, [battle.teams[name] for name in self.teams], movement.extra(PunchIt.rule), "Punch It!"
        )


class SpeedDemon(Talent):
    rule = "TA-A8"
    paces = (Pace("dash", rule, "Speed Demon", 2, (BUSY,)),)


TALENTS = (JustNeedsAFewTweaks(), Location(), PunchIt(), SpeedDemon())
