"""The Stormtroopers move, which Germans may try for in the Assault Step (F-18)."""

from counterfire.engine import Refusal, immutable
from counterfire.games.tank_aces.rules import command, movement, routes
from counterfire.games.tank_aces.rules.checks import Check
from counterfire.games.tank_aces.rules.paces import extra_move
from counterfire.games.tank_aces.rules.questions import Option, Options
from counterfire.games.tank_aces.rules.rolls import TeamTest
from counterfire.games.tank_aces.state import (
    ACE,
    BOMBARDED,
    DOUBLED,
    LEADER,
    PINNED,
    STORMED,
    Battle,
    Team,
)


def why_no_storm(battle: Battle, team: Team) -> Refusal | None:
    if team.unit.nation != "german" or (battle.setting.platoons and not team.marks & {LEADER, ACE}):
        return Refusal("Only a German platoon's commander, or a warrior, can call on Stormtroopers.", "F-18")
    if team.marks & {DOUBLED, BOMBARDED, STORMED} or (PINNED in team.marks and not team.armoured):
        return Refusal(f"{team.name} cannot try for a Stormtroopers move now.", "F-18")
    return movement.why_stuck(team)


@immutable
class Stormtroopers(TeamTest):
    """One test for a platoon, or for warriors who have joined each other (TA-B1)."""

    teams: tuple[str, ...]

    def check(self, battle: Battle) -> Check:
        battle.mark(self.teams, STORMED)
        worst = max((battle.teams[name] for name in self.teams), key=lambda team: team.unit.skill)
        return command.skill_test(battle, worst, "storm", "F-18")

    def passed(self, battle: Battle, team: Team) -> None:
        able = [mate for name in self.teams if not (mate := battle.teams[name]).marks & {DOUBLED, BOMBARDED}]
        routes.grant_moves(battle, able, extra_move("F-18"), "Stormtroopers")


def storm_options(battle: Battle, team: Team) -> Options:
    if why_no_storm(battle, team):
        return {}
    own = Stormtroopers(team.id, tuple([mate.id for mate in command.platoon(battle, team)]))
    options = {f"storm {team.id}": Option(f"Stormtroopers: {team.name}", (own,), team.id, True)}
    near = () if battle.setting.platoons else command.joined(battle, team)
    if len(joined := tuple([mate.id for mate in near if not why_no_storm(battle, mate)])) > 1:
        label = f"Stormtroopers: {team.name} and {len(joined) - 1} more"
        options[f"storm {team.id} all"] = Option(label, (Stormtroopers(team.id, joined),), team.id, True)
    return options
