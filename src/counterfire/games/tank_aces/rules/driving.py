"""Carrying out a move: bogging, mines and obstacles on the way, and getting free (F-11 to F-16, F-71 to F-73)."""

from counterfire.engine import Action, immutable
from counterfire.games.tank_aces.rules import command, movement
from counterfire.games.tank_aces.rules.ability import abilities_of, has_rule
from counterfire.games.tank_aces.rules.checks import PASS, Check, needing
from counterfire.games.tank_aces.rules.going import Crossing, going
from counterfire.games.tank_aces.rules.hits import blast
from counterfire.games.tank_aces.rules.movement import Move
from counterfire.games.tank_aces.rules.paces import DOUBLE, Pace
from counterfire.games.tank_aces.rules.questions import Mark
from counterfire.games.tank_aces.rules.rolls import TeamTest
from counterfire.games.tank_aces.state import (
    BAILED,
    BOGGED,
    DUG_IN,
    HIDDEN_MINES,
    MOVED,
    PINNED,
    TABLE,
    Battle,
    Team,
    Work,
)
from counterfire.space import plane
from counterfire.space.plane import INCH

_BACKING = INCH // 4


def hazards(battle: Battle, team: Team, move: Move, pace: Pace) -> tuple[Crossing, ...]:
    """What it must roll for, in order. Infantry and guns never bog."""
    found = []
    reach = battle.setting.values.weapons[HIDDEN_MINES].range * INCH
    if any(mark.kind == HIDDEN_MINES and team.hull.distance_to(mark.at) <= reach for mark in battle.markers):
        found.append(Crossing(0, HIDDEN_MINES, "Hidden Minefield"))
    if pace == DOUBLE and has_rule(battle, team, "unreliable"):
        found.append(Crossing(0, "unreliable", "Unreliable"))
    for crossing in going(battle, move.path).crossings:
        if crossing.going == "mines":
            found += [crossing._replace(going="nerve"), crossing]
        elif team.tank and crossing.going != "slow":
            found.append(crossing)
    return tuple(found)


def hazard_test(battle: Battle, team: Team, kind: str) -> Check:
    overloaded = has_rule(battle, team, "overloaded")
    match kind:
        case "difficult":
            return Check("bog", "F-15" if overloaded else "F-11", needing(battle.score("bog-test") + overloaded))
        case "unreliable":
            return Check("bog", "F-15", needing(2))
        case "nerve":
            return command.motivation_test(battle, team, "nerve", "F-71")
        case "mines":
            return command.skill_test(battle, team, "mines", "F-71")._replace(fateful=True)
        case "hidden-mines":
            return command.skill_test(battle, team, HIDDEN_MINES, "TA-F13")._replace(fateful=True)
        case "obstacle":
            return command.skill_test(battle, team, "bog", "F-73").rerolling("F-73", PASS)
    check = command.skill_test(battle, team, "bog", "F-11")
    return check.rerolling("F-15", PASS) if overloaded else check


def wide_tracks_test(battle: Battle) -> Check:
    return Check("wide-tracks", "F-14", needing(battle.score("wide-tracks")))


@immutable
class Drive(Action[Battle]):
    move: Move
    pace: Pace
    ahead: tuple[Crossing, ...]

    def run(self, battle: Battle) -> None:
        team = battle.teams[self.move.team]
        if team.operational and self.ahead:
            battle.push(CrossHazard(team.id, self))
        elif team.operational:
            self.stop(battle, plane.length(self.move.path) + 1)

    def onward(self) -> "Drive":
        return self.but(ahead=self.ahead[1:])

    def stop(self, battle: Battle, far: int) -> Team:
        """End the move this far along its path. If there is no room there, the team backs up until there is."""
        team, others, path, facing = battle.teams[self.move.team], battle.on_table(), self.move.path, self.move.facing
        while far > 0:
            path = plane.cut_short(self.move.path, far)
            facing = facing if path == self.move.path else plane.bearing(*path[-2:])
            if not movement.why_no_room(battle, team.standing(path[-1], facing), others):
                break
            far -= _BACKING
        else:
            path, facing = (team.at,), team.facing
        battle.put(team := arrived(team, Move(team.id, path, facing), self.pace))
        battle.tell("moved", self.pace.rule, team, path=[list(point) for point in path], pace=self.pace.label)
        for ability in abilities_of(battle, team):
            ability.after_move(battle, team, path)
        return battle.teams[team.id]


def arrived(team: Team, move: Move, pace: Pace) -> Team:
    team = team.standing(move.path[-1], move.facing).without(DUG_IN).marked(MOVED, *pace.marks)
    return team.but(travelled=team.travelled + plane.length(move.path))


def drive(battle: Battle, move: Move, pace: Pace) -> Drive:
    return Drive(move, pace, hazards(battle, battle.teams[move.team], move, pace))


def bog_down(battle: Battle, team: Team, rule: str) -> None:
    battle.put(team.marked(BOGGED))
    battle.tell("bogged", rule, team)


@immutable
class CrossHazard(TeamTest):
    drive: Drive

    def check(self, battle: Battle) -> Check:
        return hazard_test(battle, battle.teams[self.who], self.drive.ahead[0].going)

    def passed(self, battle: Battle, team: Team) -> None:
        hazard = self.drive.ahead[0]
        if hazard.going == "mines" and has_rule(battle, team, "mine-flail"):
            start, end = (plane.cut_short(self.drive.move.path, hazard.far + far)[-1] for far in (0, 2 * INCH))
            lane = Work("lane", plane.between(start, end, 0.5), plane.bearing(start, end), 4 * INCH, 2 * INCH)
            battle.works += (lane,)
            battle.tell("lane", "F-72", team)
        battle.push(self.drive.onward())

    def failed(self, battle: Battle, team: Team) -> None:
        hazard = self.drive.ahead[0]
        if hazard.going == HIDDEN_MINES:
            battle.push(blast(battle, team, HIDDEN_MINES, "TA-F13"), self.drive.onward())
        elif hazard.going == "nerve":
            self.drive.stop(battle, hazard.far - _BACKING)
        elif hazard.going == "mines":
            team = self.drive.stop(battle, hazard.far + _BACKING)
            pinned = () if team.tank else tuple(mate.id for mate in command.platoon(battle, team))
            battle.push(blast(battle, team, "mines", "F-71"), StopInMines(team.id), Mark(pinned, (PINNED,)))
        elif hazard.going != "unreliable" and has_rule(battle, team, "wide-tracks"):
            battle.push(WideTracks(team.id, self.drive))
        else:
            bog_down(battle, self.drive.stop(battle, hazard.far), "F-12")


@immutable
class StopInMines(Action[Battle]):
    team: str

    def run(self, battle: Battle) -> None:
        team = battle.teams[self.team]
        if team.tank and team.operational:
            bog_down(battle, team, "F-71")


@immutable
class WideTracks(TeamTest):
    drive: Drive

    def check(self, battle: Battle) -> Check:
        return wide_tracks_test(battle)

    def passed(self, battle: Battle, team: Team) -> None:
        battle.push(self.drive.onward())

    def failed(self, battle: Battle, team: Team) -> None:
        bog_down(battle, self.drive.stop(battle, self.drive.ahead[0].far), "F-12")


@immutable
class GetFree(TeamTest):
    """A recovery vehicle is called on only when the crew's own test has failed."""

    def check(self, battle: Battle) -> Check | None:
        team = battle.teams[self.who]
        manned = team.where == TABLE and BAILED not in team.marks
        return command.skill_test(battle, team, "free", "F-13") if manned else None

    def passed(self, battle: Battle, team: Team) -> None:
        battle.put(team.without(BOGGED))
        battle.tell("freed", "F-13", team)

    def failed(self, battle: Battle, team: Team) -> None:
        for friend in battle.friends(team.unit.side):
            able = friend.operational and MOVED not in friend.marks and has_rule(battle, friend, "recovery")
            if able and friend.within(battle.length("recovery"), team):
                battle.put(team.without(BOGGED), friend.marked(MOVED))
                battle.tell("recovered", "F-16", team, other=friend.id)
                return


@immutable
class DigIn(TeamTest):
    teams: tuple[str, ...]

    def check(self, battle: Battle) -> Check:
        return command.skill_test(battle, battle.teams[self.who], "dig", "F-82")

    def passed(self, battle: Battle, team: Team) -> None:
        battle.mark(self.teams, DUG_IN)
