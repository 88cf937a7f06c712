"""Pinning and morale (F-38, F-52 to F-55). There is none before campaign turn 3 (TA-B4)."""

from counterfire.engine import Action, immutable
from counterfire.games.tank_aces.rules import casualties, command
from counterfire.games.tank_aces.rules.checks import Check
from counterfire.games.tank_aces.rules.rolls import TeamTest
from counterfire.games.tank_aces.setting import AMBUSH_PARTY
from counterfire.games.tank_aces.state import BAILED, DESTROYED, PINNED, SCREENED, SHAKEN, TABLE, Battle, Team


@immutable
class Pin(Action[Battle]):
    team: str
    rule: str

    def run(self, battle: Battle) -> None:
        team = battle.teams[self.team]
        if battle.setting.platoons and team.where == TABLE and PINNED not in team.marks:
            battle.mark((mate.id for mate in command.platoon(battle, team)), PINNED)
            battle.tell("pinned", self.rule, team)


@immutable
class Rally(TeamTest):
    def check(self, battle: Battle) -> Check:
        return command.motivation_test(battle, battle.teams[self.who], "rally", "F-38")

    def passed(self, battle: Battle, team: Team) -> None:
        battle.put(*(mate.without(PINNED) for mate in command.platoon(battle, team)))


def fighting_platoons(battle: Battle, seat: str) -> list[list[Team]]:
    """The platoons that count for morale, with their destroyed teams. There are none before turn 3 (TA-B4)."""
    teams = [
        team for team in battle.teams.values() if team.unit.seat == seat and not team.ace and not team.unit.spots_for
    ]
    listed = [team for team in teams if team.unit.role not in ("hq", AMBUSH_PARTY) and not team.unit.starts_as_ace]
    return [_counted(own) for own in command.platoons(battle, listed)] if battle.setting.platoons else []


def _counted(teams: list[Team]) -> list[Team]:
    """A security section no longer counts once its tank destroyers have appeared (F-45)."""
    if any(team.where == SCREENED for team in teams):
        return teams
    return [team for team in teams if not team.security] or teams


def below_half(teams: list[Team]) -> bool:
    """Bailed vehicles count as neither destroyed nor fighting (F-52)."""
    fighting = sum(team.where == TABLE and BAILED not in team.marks for team in teams)
    return sum(team.where == DESTROYED for team in teams) > fighting


def platoons_lost(battle: Battle, seat: str) -> int:
    return sum(all(team.where == DESTROYED for team in teams) for teams in fighting_platoons(battle, seat))


def company_below_half(battle: Battle, seat: str) -> bool:
    """More platoons are lost than are on the table (F-55)."""
    present = sum(any(team.where == TABLE for team in teams) for teams in fighting_platoons(battle, seat))
    return platoons_lost(battle, seat) > present


def pins(battle: Battle, hits: int) -> bool:
    """Whether so many hits on a platoon in one Shooting Step pin it down (F-38)."""
    return hits >= battle.score("pinning-hits")


@immutable
class EndOfStep(Action[Battle]):
    """Pinning, then platoon morale (F-21)."""

    def run(self, battle: Battle) -> None:
        touched = [team for team in battle.teams.values() if team.hits or SHAKEN in team.marks]
        for teams in command.platoons(battle, touched):
            if pins(battle, sum(team.hits for team in teams)):
                for team in battle.force(teams[0].unit.seat):
                    if team.platoon == teams[0].platoon:
                        Pin(team.id, "F-38").run(battle)
        for seat in dict.fromkeys(team.unit.seat for team in touched):
            for teams in fighting_platoons(battle, seat):
                left = [team for team in teams if team.where == TABLE]
                if left and any(SHAKEN in team.marks for team in teams) and below_half(teams):
                    battle.push(PlatoonMorale(left[0].id, "F-53"))
        battle.put(*(battle.teams[team.id].without(SHAKEN).but(hits=0) for team in touched))


@immutable
class PlatoonMorale(TeamTest):
    rule: str

    def check(self, battle: Battle) -> Check:
        return command.motivation_test(battle, battle.teams[self.who], "morale", self.rule)

    def failed(self, battle: Battle, team: Team) -> None:
        for mate in command.platoon(battle, team):
            casualties.destroy(battle, mate, self.rule, routed=True)


def sole_survivors(battle: Battle, seat: str) -> list[PlatoonMorale]:
    left = ([team for team in teams if team.where == TABLE] for teams in fighting_platoons(battle, seat))
    return [
        PlatoonMorale(teams[0].id, "F-54") for teams in left if [team.unit.type.kind for team in teams] == ["infantry"]
    ]
