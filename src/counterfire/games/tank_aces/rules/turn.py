"""A side's turn (F-6, F-7). With several players on a side, each takes a step before any takes the next."""

from counterfire.engine import Action, Refusal, Step, immutable
from counterfire.games.tank_aces.rules import assault, bombardment, command, darkness, guns, movement, routes, volley
from counterfire.games.tank_aces.rules.casualties import Remount
from counterfire.games.tank_aces.rules.driving import DigIn, GetFree
from counterfire.games.tank_aces.rules.menus import END, Mark, Menu, Option, Options, Send, talent_options
from counterfire.games.tank_aces.rules.morale import EndOfStep, Rally
from counterfire.games.tank_aces.setting import AMBUSH_PARTY
from counterfire.games.tank_aces.state import (
    ASSAULT,
    AWAY,
    BAILED,
    BOGGED,
    DUG_IN,
    FIRED,
    LASTING,
    MOVED,
    MOVEMENT,
    ORDERED,
    PINNED,
    SHOOTING,
    TABLE,
    Battle,
    Team,
)


def rest_of_turn(battle: Battle, reserves: list[Step[Battle]]) -> list[Step[Battle]]:
    """All that follows the check for victory."""
    seats = battle.setting.seats(battle.side)
    return [
        Refresh(),
        *map(StartingStep, seats),
        *reserves,
        *map(Recover, seats),
        *(BeginStep(step) for step in (MOVEMENT, SHOOTING, ASSAULT)),
    ]


@immutable
class Refresh(Action[Battle]):
    def run(self, battle: Battle) -> None:
        own = [team for team in battle.teams.values() if team.unit.side == battle.side]
        battle.put(*(team._replace(marks=team.marks & LASTING, travelled=0, sees=0) for team in own))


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
        if self.step == MOVEMENT:
            battle.push(*map(MovementStep, seats), EndOfStep())
        elif self.step == SHOOTING:
            sightings = (sighting for seat in seats for sighting in darkness.sightings(battle, seat))
            battle.push(*sightings, *map(ShootingStep, seats), EndOfStep())
        else:
            party = tuple(team.id for team in battle.friends(battle.side) if team.unit.role == AMBUSH_PARTY)
            battle.push(*([Send(party, AWAY, "TA-A13")] if party else []), *map(AssaultStep, seats), EndOfStep())


def _own(battle: Battle, seat: str, name: str) -> Team | None:
    team = battle.teams.get(name)
    return team if team and team.unit.seat == seat and team.where == TABLE else None


@immutable
class StartingStep(Menu):
    def prompt(self, battle: Battle, seat: str) -> str:
        return "Starting Step: use an ability?"

    def options(self, battle: Battle) -> Options:
        return talent_options(battle, self.seat) | {END: Option("Not now")}


@immutable
class MovementStep(Menu):
    def prompt(self, battle: Battle, seat: str) -> str:
        return "Move any of your teams."

    def options(self, battle: Battle) -> Options:
        teams = battle.force(self.seat)
        options = routes.move_options(battle, self.seat, teams, movement.NORMAL)
        if not any(ORDERED in team.marks for team in teams):
            options |= command.swap_options(battle, self.seat)
        idle = [team for team in teams if not team.tank and not team.marks & {ORDERED, MOVED, DUG_IN}]
        for own in command.platoons(battle, [team for team in idle if team.unit.role != AMBUSH_PARTY]):
            names = tuple(team.id for team in own)
            steps = (Mark(names, (ORDERED, MOVED)), DigIn(names[0], names))
            options[f"dig {names[0]}"] = Option(f"Dig in: the platoon of {own[0].name}", steps, names[0], stays=True)
        return options | talent_options(battle, self.seat) | {END: Option("End movement")}

    def why_not(self, battle: Battle, verb: str, rest: str) -> Refusal | None:
        if verb == "move" and (team := _own(battle, self.seat, rest)):
            return movement.why_stuck(team) or Refusal(f"{team.name} has no move left.", "F-8")
        return Refusal("Shooting comes after movement.", "F-6") if verb == "fire" else None


@immutable
class ShootingStep(Menu):
    def prompt(self, battle: Battle, seat: str) -> str:
        return "Choose a team to shoot with."

    def _option(self, battle: Battle, verb: str, team: Team) -> Option | None:
        if verb == "fire" and volley.has_a_shot(battle, team):
            return Option("", (volley.Volley(self.seat, (team.id,)),), team.id, stays=True)
        if verb == "bombard" and bombardment.can_bombard(battle, team):
            return Option(f"Bombard with {team.name}", (bombardment.Bombardment(self.seat, (team.id,)),), team.id, True)
        return None

    def options(self, battle: Battle) -> Options:
        able = (team for team in battle.force(self.seat) if FIRED not in team.marks)
        orders = ((verb, team) for team in able for verb in ("fire", "bombard"))
        options = {f"{verb} {team.id}": found for verb, team in orders if (found := self._option(battle, verb, team))}
        return options | talent_options(battle, self.seat) | {END: Option("End shooting")}

    def option(self, battle: Battle, choice: str) -> Option | None:
        """Looking up one order costs far less than listing them all."""
        if battle.listed and battle.listed[0] is self:
            return battle.listed[1].get(choice)
        verb, _, rest = choice.partition(" ")
        if verb in ("fire", "bombard"):
            return self._option(battle, verb, team) if (team := _own(battle, self.seat, rest)) else None
        return (talent_options(battle, self.seat) | {END: Option("")}).get(choice)

    def why_not(self, battle: Battle, verb: str, rest: str) -> Refusal | None:
        if not (team := _own(battle, self.seat, rest)):
            return None
        if verb == "bombard":
            return bombardment.why_no_battery(battle, team) or Refusal("It has no target to bombard.", "F-75")
        if verb == "fire":
            return guns.why_silent(battle, team) or Refusal(f"{team.name} has no target that it could hit.", "F-22")
        return Refusal("The Movement Step is over.", "F-6") if verb == "move" else None


@immutable
class AssaultStep(Menu):
    def prompt(self, battle: Battle, seat: str) -> str:
        return "Assault Step: choose a team, or end your turn."

    def options(self, battle: Battle) -> Options:
        return assault.assault_options(battle, self.seat) | {END: Option("End turn")}

    def why_not(self, battle: Battle, verb: str, rest: str) -> Refusal | None:
        if not (team := _own(battle, self.seat, rest)):
            return None
        return assault.why_no_storm(battle, team) if verb == "storm" else assault.why_no_assault(battle, team)
