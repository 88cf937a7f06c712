"""Getting a team to a place within its move, and the chance that the going stops it."""

from collections.abc import Iterator

from counterfire.games.tank_aces.bots.veteran.field import Drive, is_in_bad_going
from counterfire.games.tank_aces.bots.ways import DEEP
from counterfire.games.tank_aces.rules import driving, movement
from counterfire.games.tank_aces.rules.checks import chance_to_pass
from counterfire.games.tank_aces.rules.movement import Move
from counterfire.games.tank_aces.rules.paces import Pace
from counterfire.games.tank_aces.state import (
    HIDDEN_MINES,
    Battle,
    Team,
)
from counterfire.space import plane
from counterfire.space.plane import Point

_BENDS = (250, -250, 450, -450)


def safest_drive(cleared: Battle, team: Team, pace: Pace, usual: tuple[Point, ...], facing: int) -> Drive | None:
    """The safest legal route of a few: the usual legs, or one bend round what is in their way."""
    stage, best, at = cleared.copy(), None, usual[-1]
    stage.put(team)
    if movement.why_no_room(stage, team.standing(at, facing), ()):
        return None
    if at == team.at:
        return Drive((), 1, 0)
    for legs in _routes(stage, team, pace, usual):
        move = Move(team.id, (team.at, *legs), facing)
        if movement.why_not_route(stage, team, move.path, pace):
            continue
        drive = _chances(stage, team, move, pace)
        if (not best or drive.through > best.through) and not movement.why_not_moves(stage, [move], pace):
            best = drive
        if best and best.through == 1:
            break
    return best


def _routes(battle: Battle, team: Team, pace: Pace, usual: tuple[Point, ...]) -> Iterator[tuple[Point, ...]]:
    yield usual
    at = usual[-1]
    middle, heading = plane.between(team.at, at, 0.5), plane.bearing(team.at, at)
    most, rough_end = movement.allowance(battle, team, pace), None
    for aside in _BENDS:
        if 2 * plane.distance(team.at, bend := plane.step(middle, heading, 0, aside)) > most:
            return
        # No bend helps a move that starts or ends in bad going.
        if rough_end is None and (rough_end := is_in_bad_going(battle, team.at) or is_in_bad_going(battle, at)):
            return
        if min(bend) >= 0:
            yield bend, at


def _chances(battle: Battle, team: Team, move: Move, pace: Pace) -> Drive:
    through, peril, hazards = 1.0, 0.0, driving.hazards(battle, team, move, pace)
    for hazard in hazards:
        passes = float(chance_to_pass(driving.hazard_test(battle, team, hazard.going)))
        if hazard.going in ("mines", HIDDEN_MINES, DEEP):
            peril += through * (1 - passes) * (0.15 if hazard.going == HIDDEN_MINES else 0.4)
        through *= 1 if hazard.going == HIDDEN_MINES else passes
    return Drive(move.path[1:], through, peril, any(hazard.going == DEEP for hazard in hazards))
