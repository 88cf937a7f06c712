"""Just Needs A Few Tweaks to Speed Demon."""

from collections.abc import Callable

from counterfire.engine import Action, immutable
from counterfire.games.tank_aces.rules import command, routes
from counterfire.games.tank_aces.rules.ability import Ability
from counterfire.games.tank_aces.rules.checks import Check, needing
from counterfire.games.tank_aces.rules.driving import bog_down
from counterfire.games.tank_aces.rules.paces import Pace, extra_move
from counterfire.games.tank_aces.rules.questions import Mark, Option, Options
from counterfire.games.tank_aces.rules.rolls import TeamTest
from counterfire.games.tank_aces.state import BUSY, FIRED, MOVEMENT, ORDERED, SHOOTING, Battle, Team

_PUNCHED = "punched"


def _parties(
    battle: Battle, ace: Team, verb: str, label: str, able: Callable[[Team], bool]
) -> list[tuple[str, str, tuple[str, ...]]]:
    """The ace alone, and the ace with the tanks that he has joined: the choice, its label and the teams."""
    if not (ace.operational and able(ace)):
        return []
    names = tuple(team.id for team in command.joined(battle, ace) if team.operational and able(team))
    together = [(f"{verb} all", f"{label}, with {len(names) - 1} more", names)] if names[1:] else []
    return [(verb, label, (ace.id,)), *together]


class JustNeedsAFewTweaks(Ability):
    rule = "TA-A5"

    def speed(self, battle: Battle) -> int:
        return battle.length("tweaks")


def _has_its_shot(team: Team) -> bool:
    return not team.marks & {FIRED, BUSY}


class Location(Ability):
    rule = "TA-A6"

    def options(self, battle: Battle, seat: str) -> Options:
        ace = battle.ace(seat) if battle.step == SHOOTING else None
        parties = _parties(battle, ace, "relocate", "Move instead of shooting", _has_its_shot) if ace else []
        return {
            choice: Option(label, (Mark(teams, (BUSY,)), Relocate(teams[0], teams)), stays=True)
            for choice, label, teams in parties
        }


@immutable
class Relocate(TeamTest):
    teams: tuple[str, ...]

    def check(self, battle: Battle) -> Check:
        return command.skill_test(battle, battle.teams[self.who], "relocate", Location.rule)

    def passed(self, battle: Battle, team: Team) -> None:
        teams = [battle.teams[name] for name in self.teams]
        routes.grant_moves(battle, teams, extra_move(Location.rule), "Location, Location, Location")


def _may_punch(team: Team) -> bool:
    """The push comes on top of a move, so a tank that has yet to make its own is left out, and keeps it."""
    return ORDERED in team.marks and _PUNCHED not in team.marks


class PunchIt(Ability):
    rule = "TA-A7"

    def options(self, battle: Battle, seat: str) -> Options:
        ace = battle.ace(seat) if battle.step == MOVEMENT else None
        parties = _parties(battle, ace, "punch", "Punch It!", _may_punch) if ace else []
        return {
            choice: Option(label, (Mark(teams, (_PUNCHED,)), *map(PushEngine, teams), PunchedMoves(teams)), stays=True)
            for choice, label, teams in parties
        }


@immutable
class PushEngine(TeamTest):
    def check(self, battle: Battle) -> Check:
        return Check("punch", PunchIt.rule, needing(4))

    def failed(self, battle: Battle, team: Team) -> None:
        bog_down(battle, team, PunchIt.rule)


@immutable
class PunchedMoves(Action[Battle]):
    teams: tuple[str, ...]

    def run(self, battle: Battle) -> None:
        routes.grant_moves(battle, [battle.teams[name] for name in self.teams], extra_move(PunchIt.rule), "Punch It!")


class SpeedDemon(Ability):
    rule = "TA-A8"
    paces = (Pace("dash", rule, "Speed Demon", 2, (BUSY,)),)
