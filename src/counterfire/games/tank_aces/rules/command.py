"""Platoons, warriors and commanders, and the tests of Skill and Motivation."""

from collections.abc import Sequence

from counterfire.engine import Action, immutable
from counterfire.games.tank_aces.rules.ability import has_rule, with_abilities
from counterfire.games.tank_aces.rules.checks import COMMANDERS_REROLL, Check, needing
from counterfire.games.tank_aces.rules.questions import Option, Options
from counterfire.games.tank_aces.rules.rolls import JOINED
from counterfire.games.tank_aces.state import ACE, LEADER, TABLE, Battle, Team


def platoon(battle: Battle, team: Team) -> list[Team]:
    """This team, then the rest of its platoon that is in play with it. A warrior stands alone (F-46, TA-B1)."""
    if not battle.setting.platoons or team.ace or team.unit.spots_for:
        return [team]
    unit, force = team.unit, battle.force(team.unit.seat, team.where)
    mates = [own for own in force if own.unit.platoon == unit.platoon and own.unit is not unit]
    return [team, *[own for own in mates if not own.ace and not own.unit.spots_for]]


def platoons(battle: Battle, teams: Sequence[Team]) -> list[list[Team]]:
    found: dict[str, list[Team]] = {}
    for team in teams:
        found.setdefault(team.platoon if battle.setting.platoons else team.id, []).append(team)
    return list(found.values())


def independent(battle: Battle, team: Team) -> bool:
    """An observer is an Independent team (F-46), except while every tank is a warrior (TA-B1)."""
    return bool(team.unit.spots_for) and battle.setting.platoons and not team.ace


def near(team: Team, other: Team) -> bool:
    return team.within(team.unit.command, other)


def joined(battle: Battle, team: Team) -> list[Team]:
    """The team, first, with all that may act with it (F-47) and that share hits on it (F-48)."""
    tanks = [other for other in battle.force(team.unit.seat) if other.unit.tank and other.unit is not team.unit]
    if not battle.setting.platoons:
        return [team, *[other for other in tanks if near(team, other)]] if team.tank else [team]
    if team.ace:
        nearest = min((other for other in tanks if near(team, other)), key=team.range_to, default=None)
        return [team, *(platoon(battle, nearest) if nearest else ())]
    mates = platoon(battle, team)
    return mates + [ace for ace in tanks if ace.ace and team.tank and any(near(ace, mate) for mate in mates)]


def linked(start: Team, teams: Sequence[Team]) -> set[str]:
    """The teams that a chain of command distances joins to this one (F-19)."""
    chain, apart = [start], [team for team in teams if team.id != start.id]
    for link in chain:
        reached = [team for team in apart if near(link, team)]
        chain += reached
        apart = [team for team in apart if team not in reached]
    return {team.id for team in chain}


def led_by_ace(battle: Battle, team: Team) -> bool:
    ace = battle.ace(team.unit.seat)
    return bool(ace and any(near(ace, mate) for mate in platoon(battle, team)))


def ace_may_join(battle: Battle, team: Team) -> bool:
    """He joins one platoon in a step, between its roll and its re-roll (F-47), and always leads his own tank (F-49)."""
    joined = [other for other in battle.teams.values() if JOINED in other.marks and other.unit.seat == team.unit.seat]
    return led_by_ace(battle, team) and (team.ace or len(platoons(battle, [team, *joined])) == 1)


def skill_test(battle: Battle, team: Team, what: str, rule: str) -> Check:
    """A platoon of mixed ratings tests on the worst (F-2)."""
    score = max(mate.unit.skill for mate in platoon(battle, team))
    return with_abilities(battle, team, Check(what, rule, needing(score), "skill"))


def motivation_test(battle: Battle, team: Team, what: str, rule: str) -> Check:
    """Re-rolled for Protected Ammo (F-36), or if the ace, who commands the company, joins it (TA-B5, F-49)."""
    score = max(mate.unit.motivation for mate in platoon(battle, team))
    check = Check(what, rule, needing(score), "motivation", fateful=what in ("stay", "morale"))
    if what in ("remount", "stay") and has_rule(battle, team, "protected-ammo"):
        check = check.rerolling("F-36")
    elif ace_may_join(battle, team):
        check = check.rerolling(COMMANDERS_REROLL)
    return with_abilities(battle, team, check)


def spare_tanks(battle: Battle, team: Team, mark: str) -> list[Team]:
    """Where the ace (F-50) or a platoon's commander (F-20) could go from this team."""
    others = [other for other in battle.force(team.unit.seat) if other.id != team.id and near(team, other)]
    return [other for other in others if (other.tank if mark == ACE else other.platoon == team.platoon)]


@immutable
class ChangeTank(Action[Battle]):
    old: str
    new: str
    mark: str

    def run(self, battle: Battle) -> None:
        old, new = battle.teams[self.old], battle.teams[self.new]
        heirs = platoon(battle, new)[1:2] if self.mark == ACE and LEADER in new.marks else []
        battle.put(old.without(self.mark), new.without(LEADER).marked(self.mark), *(h.marked(LEADER) for h in heirs))
        battle.tell(f"new-{self.mark}", "F-50" if self.mark == ACE else "F-20", new)


def swap_options(battle: Battle, seat: str) -> Options:
    """A commander may leave a tank that is bailed out or bogged down."""
    options = {}
    for team in battle.force(seat):
        for mark in () if team.operational else team.marks & {ACE, LEADER}:
            for other in spare_tanks(battle, team, mark):
                if other.operational:
                    label = f"Put the {mark} in {other.name}"
                    step = ChangeTank(team.id, other.id, mark)
                    options[f"swap {team.id} {other.id}"] = Option(label, (step,), team.id, stays=True)
    return options


def leave_platoons(battle: Battle) -> None:
    """An ace's joining lasts for one step (F-47)."""
    battle.put(*(team.without(JOINED) for team in battle.teams.values() if JOINED in team.marks))


def appoint_leaders(battle: Battle, seat: str) -> None:
    """The ace finds a commander for each leaderless platoon that he has reached (F-20)."""
    for teams in platoons(battle, battle.force(seat)) if battle.setting.platoons else ():
        first = teams[0]
        leaderless = not first.ace and not any(LEADER in team.marks for team in teams)
        if leaderless and first.where == TABLE and led_by_ace(battle, first):
            battle.put(first.marked(LEADER))
            battle.tell("new-leader", "F-20", first)
