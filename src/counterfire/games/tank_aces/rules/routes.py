"""Ordering a move: who goes, at what pace, by which bends, and facing which way."""

from fractions import Fraction
from functools import lru_cache
from typing import Self

from counterfire.engine import Action, Note, Odds, Refusal, immutable
from counterfire.gamebase.open_table.places import stride
from counterfire.gamebase.question import Words
from counterfire.gamebase.wording import and_more
from counterfire.games.tank_aces.rules import command, driving, movement
from counterfire.games.tank_aces.rules.ability import abilities_of, has_rule
from counterfire.games.tank_aces.rules.checks import chance_to_pass
from counterfire.games.tank_aces.rules.going import going
from counterfire.games.tank_aces.rules.movement import Move
from counterfire.games.tank_aces.rules.paces import DOUBLE, NORMAL, Pace
from counterfire.games.tank_aces.rules.questions import END, GO, Draft, Mark, Menu, Option, Options, to_place
from counterfire.games.tank_aces.setting import OPPOSITE
from counterfire.games.tank_aces.state import ORDERED, TABLE, Battle, Team
from counterfire.space import plane
from counterfire.space.plane import Point

MOST_LEGS = 8
_SAMPLE = ((0, 1), (40, 0.6), (-40, 0.6), (100, 0.5), (-130, 0.4))
"""Turns away from the nearest enemy, and shares of a full move."""


def threat(battle: Battle, side: str, at: Point) -> Point:
    """What a team faces unless it is told otherwise: the nearest enemy, or else where he will come from."""
    if enemy := plane.nearest(at, [enemy.at for enemy in battle.enemies(side)]):
        return enemy
    if battle.setting.own_mission and battle.areas:
        return battle.home_of_side(OPPOSITE[side])
    return battle.setting.ground.centre


@immutable
class Route(Draft):
    teams: tuple[str, ...]
    pace: Pace = NORMAL
    followers: tuple[str, ...] = ()
    """Those that may still go along, keeping their places in the formation."""
    legs: tuple[Point, ...] = ()
    facing: int | None = None

    def prompt(self, battle: Battle, seat: str) -> str:
        team = battle.teams[self.teams[0]]
        name = and_more(team.name, len(self.teams))
        if self.legs:
            return f"{name}: a move of {stride((team.at, *self.legs))}."
        far, by_road = (movement.allowance(battle, team, self.pace, ways=ways) for ways in ("", "road"))
        more = f", or {plane.inches(by_road)} along a road" if by_road > far else ""
        rough = movement.allowance(battle, team, self.pace, rough=True)
        if rough < far and (under := self.rough_start(battle)):
            return f"Move {name} up to {plane.inches(rough)}, as the {under.lower()} slows it."
        return f"Move {name} up to {plane.inches(far)}{more}."

    def rough_start(self, battle: Battle) -> str:
        """The name of the rough ground that the leading team stands in, if any."""
        team = battle.teams[self.teams[0]]
        under = going(battle, (team.at, plane.step(team.at, team.facing, 1))).crossings
        return under[0].name if under else ""

    def paces(self, battle: Battle) -> list[Pace]:
        own = [pace for ability in abilities_of(battle, battle.teams[self.teams[0]]) for pace in ability.paces]
        return [DOUBLE, *own] if self.pace == NORMAL else []

    def candidates(self, battle: Battle) -> list[str]:
        if self.legs or self.facing is not None:
            return [GO]
        team = battle.teams[self.teams[0]]
        heading = plane.bearing(team.at, threat(battle, team.unit.side, team.at))
        far = movement.allowance(battle, team, self.pace) - 2
        places = [plane.step(team.at, heading + turn, far * share) for turn, share in _SAMPLE]
        moves = [to_place(place) for place in places]
        return [*moves, "all", *(pace.name for pace in self.paces(battle)), GO]

    def revised(self, battle: Battle, words: Words) -> Self | None:
        match words:
            case ["to", place] if (point := plane.read_point(place)) and len(self.legs) < MOST_LEGS:
                last = self.legs[-1] if self.legs else battle.teams[self.teams[0]].at
                return self.but(legs=(*self.legs, point)) if point != last else None
            case ["face", degrees] if (angle := plane.read_angle(degrees)) is not None:
                return self.but(facing=angle)
            case ["all"] if self.followers:
                return self.but(teams=self.teams + self.followers, followers=())
        return next((self.but(pace=pace) for pace in self.paces(battle) if words == [pace.name]), None)

    def not_now(self, battle: Battle, words: Words) -> Refusal:
        match words:
            case ["to", place] if plane.read_point(place):
                full = len(self.legs) == MOST_LEGS
                return Refusal(f"A route has at most {MOST_LEGS} legs." if full else "It is there already.")
        return Draft.not_now(self, battle, words)

    def moves(self, battle: Battle) -> list[Move]:
        x, y = battle.teams[self.teams[0]].at
        moves = []
        for name in self.teams:
            team = battle.teams[name]
            path = (team.at, *[(team.at[0] + leg[0] - x, team.at[1] + leg[1] - y) for leg in self.legs or [(x, y)]])
            moves.append(Move(name, path, self._facing(battle, team, path) if self.facing is None else self.facing))
        return moves

    def _facing(self, battle: Battle, team: Team, path: tuple[Point, ...]) -> int:
        if not self.legs:
            return team.facing
        facing = plane.bearing(path[-1], threat(battle, team.unit.side, path[-1]))
        others = battle.on_table()
        if self.teams[1:]:
            others = [other for other in others if other.id not in self.teams]
        cramped = movement.why_no_room(battle, team.standing(path[-1], facing), others)
        return plane.bearing(*path[-2:]) if cramped else facing

    def why_illegal(self, battle: Battle) -> Refusal | None:
        for team in self.teams:
            if refusal := movement.why_not_pace(battle, battle.teams[team], self.pace):
                return refusal
        moving = self.legs or self.facing is not None
        return movement.why_not_moves(battle, self.moves(battle), self.pace) if moving else None

    def give(self, battle: Battle) -> None:
        battle.mark(self.teams, ORDERED)
        if self.legs or self.facing is not None:
            moves = self.moves(battle)
            heading = plane.bearing(moves[0].path[0], moves[0].path[-1])
            moves.sort(key=lambda move: -plane.ahead_of((0, 0), heading, move.path[0]))
            battle.push(*(driving.drive(battle, move, self.pace) for move in moves))

    def odds(self, battle: Battle) -> list[Odds]:
        found = (_risk(battle, move, self.pace) for move in self.moves(battle)) if self.legs else ()
        return [odds for odds in found if odds.notes]


def _risk(battle: Battle, move: Move, pace: Pace) -> Odds:
    team, through, notes = battle.teams[move.team], Fraction(1), []
    for hazard in driving.hazards(battle, team, move, pace):
        check = driving.hazard_test(battle, team, hazard.going)
        chance = chance_to_pass(check)
        notes.append(Note(f"{hazard.name}, after {plane.inches(hazard.far)}: needs {check.needed}+", check.rule))
        if check.what == "bog" and hazard.going != "unreliable" and has_rule(battle, team, "wide-tracks"):
            chance += (1 - chance) * chance_to_pass(driving.wide_tracks_test(battle))
            notes.append(Note("Wide Tracks may free it at once", "F-14"))
        through *= chance
    return Odds(f"{team.name} on the way", {"bogs or is stopped": 1 - through, "gets through": through}, tuple(notes))


def why_no_move(team: Team) -> Refusal | None:
    spent = team.where != TABLE or ORDERED in team.marks or not team.unit.mobility.cross_country
    return movement.why_stuck(team) or (Refusal(f"{team.name} has no move left.", "F-8") if spent else None)


def move_options(battle: Battle, seat: str, teams: list[Team], pace: Pace) -> Options:
    ready = tuple([team.id for team in teams if not why_no_move(team)])
    return _starts(seat, pace, ready).copy()


@lru_cache(maxsize=256)
def _starts(seat: str, pace: Pace, ready: tuple[str, ...]) -> Options:
    return {f"move {name}": Option("", (StartRoute(seat, name, pace, ready),), name, True) for name in ready}


@immutable
class StartRoute(Action[Battle]):
    seat: str
    team: str
    pace: Pace
    ready: tuple[str, ...]

    def run(self, battle: Battle) -> None:
        mates = command.joined(battle, battle.teams[self.team])[1:]
        battle.push(
            Route(self.seat, (self.team,), self.pace, tuple(mate.id for mate in mates if mate.id in self.ready))
        )


@immutable
class ExtraMoves(Menu):
    teams: tuple[str, ...]
    pace: Pace
    reason: str

    def prompt(self, battle: Battle, seat: str) -> str:
        return f"{self.reason}: move those that are marked, if you wish."

    def options(self, battle: Battle) -> Options:
        teams = [battle.teams[team] for team in self.teams]
        return move_options(battle, self.seat, teams, self.pace) | {
            END: Option("Done", (Mark(self.teams, (ORDERED,)),))
        }


def grant_moves(battle: Battle, teams: list[Team], pace: Pace, reason: str) -> None:
    battle.put(*(team.without(ORDERED) for team in teams))
    seats = dict.fromkeys(team.unit.seat for team in teams)
    own = {seat: tuple(team.id for team in teams if team.unit.seat == seat) for seat in seats}
    battle.push(*(ExtraMoves(seat, own[seat], pace, reason) for seat in seats))
