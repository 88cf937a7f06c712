"""Bailing out, destruction, and what becomes of commanders (F-20, F-34, F-35, F-50, TA-C12)."""

from counterfire.engine import immutable
from counterfire.games.tank_aces.rules import command
from counterfire.games.tank_aces.rules.ability import abilities_of, held_by
from counterfire.games.tank_aces.rules.checks import FAIL, PASS, Check, needing
from counterfire.games.tank_aces.rules.command import ChangeTank
from counterfire.games.tank_aces.rules.questions import Menu, Option, Options
from counterfire.games.tank_aces.rules.rolls import TeamTest
from counterfire.games.tank_aces.scenario import FINALE
from counterfire.games.tank_aces.state import ACE, BAILED, DESTROYED, LEADER, SHAKEN, TABLE, Battle, Kill, Stand, Team


def bail_out(battle: Battle, team: Team, by: str) -> None:
    battle.put(team.marked(BAILED, SHAKEN))
    if BAILED not in team.marks:
        battle.tell("bailed", "F-34", team)
    if not team.operational:
        battle.push(StayWithTheTank(team.id, by))


def stay_test(battle: Battle, team: Team) -> Check:
    return command.motivation_test(battle, team, "stay", "F-35")


@immutable
class StayWithTheTank(TeamTest):
    by: str

    def check(self, battle: Battle) -> Check:
        return stay_test(battle, battle.teams[self.who])

    def failed(self, battle: Battle, team: Team) -> None:
        destroy(battle, team, "F-35", self.by)


def destroy(battle: Battle, team: Team, rule: str, by: str = "", routed: bool = False) -> None:
    """`by` is the team that did it, if any did."""
    killer = battle.teams.get(by)
    ring = killer.unit.seat if killer and killer.ace and team.tank else ""
    battle.put(team.but(where=DESTROYED).marked(SHAKEN))
    battle.kills += (Kill(team.id, ring),)
    battle.wrecks += (Stand(team.id, team.at, team.facing),) if team.armoured and team.where == TABLE else ()
    battle.tell("destroyed", rule, team)
    if killer and ring:
        battle.tell("ring", "TA-C12", killer)
    for ability in abilities_of(battle, killer) if killer and team.tank else ():
        ability.after_kill(battle, battle.teams[by])
    if team.ace:
        _lose_ace(battle, team, ring)
    elif LEADER in team.marks and not routed:
        battle.push(ReplaceLeader(team.id))


def _lose_ace(battle: Battle, team: Team, ring: str) -> None:
    """In the finale New Mount takes the place of the warrior's roll (F-51)."""
    if battle.setting.scenario.mission != FINALE:
        battle.push(WarriorCasualty(team.id))
    elif ring:
        side = battle.setting.side_of(ring)
        battle.counts[f"{side} points"] = battle.count(f"{side} points") + 1
        battle.log("points", "TA-F7", side=side, points=1, reason="Personal Business")


@immutable
class WarriorCasualty(TeamTest):
    def check(self, battle: Battle) -> Check:
        can_escape = command.spare_tanks(battle, battle.teams[self.who], ACE)
        lost_on = needing(battle.score("warrior-lost") if can_escape else 1)
        return Check("warrior", "F-50", tuple(FAIL if face == PASS else PASS for face in lost_on), fateful=True)

    def passed(self, battle: Battle, team: Team) -> None:
        battle.push(TakeOver(team.unit.seat, team.id))

    def failed(self, battle: Battle, team: Team) -> None:
        battle.tell("ace-lost", "F-51", team)


@immutable
class TakeOver(Menu):
    wreck: str

    def prompt(self, battle: Battle, seat: str) -> str:
        return "Your ace has got out alive. Which tank does he take over?"

    def options(self, battle: Battle) -> Options:
        tanks = command.spare_tanks(battle, battle.teams[self.wreck], ACE)
        return {
            f"take {tank.id}": Option(tank.name, (ChangeTank(self.wreck, tank.id, ACE),), tank.id) for tank in tanks
        }


@immutable
class ReplaceLeader(TeamTest):
    def check(self, battle: Battle) -> Check | None:
        team = battle.teams[self.who]
        if not command.spare_tanks(battle, team, LEADER):
            return None
        return Check("leader", "F-20", needing(1 if team.unit.nation == "german" else battle.score("new-leader")))

    def passed(self, battle: Battle, team: Team) -> None:
        heir = max(command.spare_tanks(battle, team, LEADER), key=lambda other: other.operational)
        battle.push(ChangeTank(team.id, heir.id, LEADER))


@immutable
class Remount(TeamTest):
    def check(self, battle: Battle) -> Check | None:
        team = battle.teams[self.who]
        if team.where != TABLE:
            return None
        check = command.motivation_test(battle, team, "remount", "F-34")
        for seat in battle.setting.seats(team.unit.side):
            for ability in held_by(battle.setting.players[seat]):
                check = ability.remount(battle, seat, team, check)
        return check

    def passed(self, battle: Battle, team: Team) -> None:
        battle.put(team.without(BAILED))
        battle.tell("remounted", "F-34", team)
