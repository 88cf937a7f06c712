"""A side's turn (F-6, F-7). With several players on a side, each takes a step before any takes the next."""

from collections.abc import Iterable
from functools import lru_cache

from counterfire.engine import Action, Refusal, immutable
from counterfire.gamebase.question import Words
from counterfire.games.tank_aces.rules import assault, bombardment, command, darkness, destroyers, routes, smoke, volley
from counterfire.games.tank_aces.rules.ability import BEFORE_ASSAULTS, ability_options
from counterfire.games.tank_aces.rules.casualties import Remount
from counterfire.games.tank_aces.rules.driving import DigIn, GetFree
from counterfire.games.tank_aces.rules.markers import TakeEdges
from counterfire.games.tank_aces.rules.missions.finale import OutOfTheFog
from counterfire.games.tank_aces.rules.missions.mission import Mission, UseAbilities
from counterfire.games.tank_aces.rules.missions.scrapyard import Scrapyard
from counterfire.games.tank_aces.rules.missions.stated import StatedMission
from counterfire.games.tank_aces.rules.morale import EndOfStep, Rally
from counterfire.games.tank_aces.rules.paces import NORMAL
from counterfire.games.tank_aces.rules.questions import END, Mark, Menu, Option, Options, Send
from counterfire.games.tank_aces.rules.stormtroopers import why_no_storm
from counterfire.games.tank_aces.setting import AMBUSH_PARTY
from counterfire.games.tank_aces.state import (
    ASSAULT,
    AWAY,
    BAILED,
    BOGGED,
    BOMBARDED,
    DUG_IN,
    FIRED,
    LASTING,
    MOVED,
    MOVEMENT,
    ORDERED,
    PINNED,
    SHOOTING,
    STARTING,
    TABLE,
    Battle,
    Team,
)


def _mission(battle: Battle) -> Mission:
    if battle.setting.plan:
        return StatedMission()
    return Scrapyard() if battle.setting.scenario.mission == "scrapyard" else OutOfTheFog()


def begin_turn(battle: Battle) -> None:
    mission = _mission(battle)
    if not battle.areas:
        battle.push(*mission.prepare(battle))
        return
    battle.played += 1
    command.leave_platoons(battle)
    battle.step, seats = STARTING, battle.setting.seats(battle.side)
    battle.log("turn", "F-7", turn=battle.turn, side=battle.side)
    battle.push(
        *mission.open_turn(battle),
        darkness.Daybreak(seats[0]),
        TakeEdges(),
        Refresh(),
        *map(destroyers.BreakCover, seats),
        *map(StartingStep, seats),
        *mission.reserves(battle),
        *map(Recover, seats),
        smoke.ClearSmoke(),
        *map(BeginStep, (MOVEMENT, SHOOTING, ASSAULT)),
    )


@immutable
class Refresh(Action[Battle]):
    def run(self, battle: Battle) -> None:
        own = [team for team in battle.teams.values() if team.unit.side == battle.side]
        battle.put(*(team.but(marks=team.marks & LASTING, travelled=0, sees=0) for team in own))


@immutable
class Recover(Action[Battle]):
    seat: str

    def run(self, battle: Battle) -> None:
        command.appoint_leaders(battle, self.seat)
        teams = battle.force(self.seat)
        battle.push(
            *(Rally(own[0].id) for own in command.platoons(battle, [team for team in teams if PINNED in team.marks])),
            *(Remount(team.id) for team in teams if BAILED in team.marks),
            *(GetFree(team.id) for team in teams if BOGGED in team.marks),
        )


@immutable
class BeginStep(Action[Battle]):
    step: str

    def run(self, battle: Battle) -> None:
        battle.step, seats = self.step, battle.setting.seats(battle.side)
        command.leave_platoons(battle)
        if self.step == MOVEMENT:
            battle.push(*map(MovementStep, seats), EndOfStep())
        elif self.step == SHOOTING:
            sightings = (sighting for seat in seats for sighting in darkness.sightings(battle, seat))
            battle.push(*sightings, *map(ShootingStep, seats), EndOfStep())
        else:
            if (teams := battle.friends(battle.side)) and _had_no_shot(battle, teams):
                battle.log("no-shot", "F-6", side=battle.side, remark=True)
            party = tuple(team.id for team in battle.friends(battle.side) if team.unit.role == AMBUSH_PARTY)
            leaving = [Send(party, AWAY, "TA-A13")] if party else []
            battle.push(*leaving, UseAbilities(BEFORE_ASSAULTS), *map(AssaultStep, seats), EndOfStep())


def _had_no_shot(battle: Battle, teams: Iterable[Team]) -> bool:
    return all(not team.marks & {FIRED, BOMBARDED} and volley.why_no_volley(battle, team) for team in teams)


def _team_word(battle: Battle) -> str:
    return "team" if battle.setting.platoons else "tank"


def _own(battle: Battle, seat: str, name: str) -> Team | None:
    team = battle.teams.get(name)
    return team if team and team.unit.seat == seat and team.where == TABLE else None


@immutable
class StartingStep(Menu):
    def prompt(self, battle: Battle, seat: str) -> str:
        deed = "bring out your tank destroyers" if destroyers.options(battle, seat) else "use an ability"
        return f"Starting Step: {deed}?"

    def options(self, battle: Battle) -> Options:
        return destroyers.options(battle, self.seat) | ability_options(battle, self.seat) | {END: Option("Not now")}


@immutable
class MovementStep(Menu):
    def prompt(self, battle: Battle, seat: str) -> str:
        return f"Drag a {_team_word(battle)} to move it, or pick it to plan its route."

    def options(self, battle: Battle) -> Options:
        teams = battle.force(self.seat)
        options = routes.move_options(battle, self.seat, teams, NORMAL)
        if not any(ORDERED in team.marks for team in teams):
            options |= command.swap_options(battle, self.seat)
        idle = [team for team in teams if not team.tank and not team.marks & {ORDERED, MOVED, DUG_IN}]
        for own in command.platoons(battle, [team for team in idle if team.unit.role != AMBUSH_PARTY]):
            names = tuple(team.id for team in own)
            steps = (Mark(names, (ORDERED, MOVED)), DigIn(names[0], names))
            options[f"dig {names[0]}"] = Option(f"Dig in: the platoon of {own[0].name}", steps, names[0], stays=True)
        return options | ability_options(battle, self.seat) | {END: Option("End movement")}

    def why_unlisted(self, battle: Battle, verb: str, rest: str) -> Refusal | None:
        if verb == "move" and (team := _own(battle, self.seat, rest)):
            return routes.why_no_move(team)
        return Refusal("Shooting comes after movement.", "F-6") if verb == "fire" else None


@lru_cache(maxsize=512)
def _ways_to_shoot(seat: str, team: str, name: str) -> Options:
    fire, bombard = volley.Volley(seat, (team,)), bombardment.Bombardment(seat, (team,))
    return {
        f"fire {team}": Option("", (fire,), team, stays=True),
        f"bombard {team}": Option(f"Bombard with {name}", (bombard,), team, stays=True),
    }


@immutable
class ShootingStep(Menu):
    def prompt(self, battle: Battle, seat: str) -> str:
        return f"Pick a target to fire at once, or pick a {_team_word(battle)} of yours to aim."

    def options(self, battle: Battle) -> Options:
        options: Options = {}
        for team in battle.force(self.seat):
            options |= _ways_to_shoot(self.seat, team.id, team.name)
        return options | ability_options(battle, self.seat) | {END: Option("End shooting")}

    def offers_several(self, battle: Battle) -> bool:
        return not all(volley.why_no_volley(battle, team) for team in battle.force(self.seat))

    def why_not(self, battle: Battle, words: Words) -> Refusal | None:
        match words:
            case ["fire", name]:
                return volley.why_no_volley(battle, battle.teams[name])
            case ["bombard", name]:
                return bombardment.why_no_bombardment(battle, battle.teams[name])
        return None

    def why_unlisted(self, battle: Battle, verb: str, rest: str) -> Refusal | None:
        too_late = verb == "move" and _own(battle, self.seat, rest)
        return Refusal("The Movement Step is over.", "F-6") if too_late else None


@immutable
class AssaultStep(Menu):
    def prompt(self, battle: Battle, seat: str) -> str:
        skipped = _had_no_shot(battle, battle.force(seat))
        deed = "Assault Step: pick a team" if battle.setting.platoons else "Pick a tank to try for a Stormtroopers move"
        return f"{'Nobody has a shot. ' * skipped}{deed}, or end your turn."

    def options(self, battle: Battle) -> Options:
        return assault.assault_options(battle, self.seat) | {END: Option("End turn")}

    def why_unlisted(self, battle: Battle, verb: str, rest: str) -> Refusal | None:
        if not (team := _own(battle, self.seat, rest)):
            return None
        return why_no_storm(battle, team) if verb == "storm" else assault.why_no_assault(battle, team)
