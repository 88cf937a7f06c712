"""Where a team may move (F-8 to F-10, F-17, F-19, F-65)."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from counterfire.engine import Refusal
from counterfire.games.tank_aces.rules import command
from counterfire.games.tank_aces.rules.ability import abilities_of, has_rule
from counterfire.games.tank_aces.rules.going import Crossing, Going, going
from counterfire.games.tank_aces.rules.paces import DOUBLE, RECCE, Pace
from counterfire.games.tank_aces.rules.sight import BLOCKED, sight
from counterfire.games.tank_aces.state import BAILED, BOGGED, LEADER, PINNED, Battle, Team
from counterfire.space import plane
from counterfire.space.plane import INCH, Point


class Move(NamedTuple):
    team: str
    path: tuple[Point, ...]
    facing: int


def why_stuck(team: Team) -> Refusal | None:
    if BAILED in team.marks:
        return Refusal(f"{team.name} is Bailed Out.", "F-34")
    if BOGGED in team.marks:
        return Refusal(f"{team.name} is Bogged Down.", "F-12")
    return None


def allowance(battle: Battle, team: Team, pace: Pace, rough: bool = False, ways: str = "") -> int:
    """What is left of its move (F-8). The dark cuts it short (F-65), but not on a road or track in fog (TA-B17)."""
    speeds = team.unit.mobility
    if pace.name == "extra":
        return min(battle.length("extra-move"), speeds.cross_country * INCH)
    bonus = 0
    for ability in abilities_of(battle, team):
        bonus += ability.speed(battle)
    far = (speeds.rough if rough else speeds.road if ways == "road" else speeds.cross_country) * INCH + bonus
    double = max(speeds.double, 2 * speeds.road) if ways == "road" and speeds.runs_on != "tracks" else speeds.double
    far = double * INCH + 2 * bonus if pace == DOUBLE else far * pace.factor
    if _slowed_by_dark(battle, team):
        open_road = battle.light == "fog" and ways
        far = min(far, speeds.cross_country * INCH + bonus if open_road else battle.length("night-move"))
    return max(0, far - (0 if pace == RECCE else team.travelled))


def _slowed_by_dark(battle: Battle, team: Team) -> bool:
    """The dark slows every team except the tanks of a Night Rider (TA-A11)."""
    return battle.dark and not has_rule(battle, team, "night-rider")


def why_not_pace(battle: Battle, team: Team, pace: Pace) -> Refusal | None:
    if pace == DOUBLE and _slowed_by_dark(battle, team):
        return Refusal("Nobody moves at the double at night or in fog.", "F-65")
    if pace == DOUBLE and PINNED in team.marks:
        return Refusal(f"{team.name} is Pinned Down, and cannot move at the double.", "F-17")
    if pace.label and pace != DOUBLE and not any(pace in ability.paces for ability in abilities_of(battle, team)):
        return Refusal(f"{team.name} has no such ability.", pace.rule)
    return None


def why_no_room(battle: Battle, team: Team, others: Iterable[Team]) -> Refusal | None:
    """Whether it can stand where it is. Its hull is drawn only if its centre is close to something."""
    ground, unit, (x, y), radius = battle.setting.ground, team.unit, team.at, team.unit.radius
    west, north, east, south = ground.box
    inland = west + radius <= x <= east - radius and north + radius <= y <= south - radius
    if not inland and not plane.box_holds(ground.box, team.hull.box):
        return Refusal(f"{team.name} must stay on the table.", "F-10")
    for wall in ground.walls.near(team.at, team.at, radius):
        close = plane.boxes_meet(wall.region.box, (x - radius, y - radius, x + radius, y + radius))
        if close and team.hull.overlaps(wall.region):
            return Refusal(f"{team.name} cannot stand in a {wall.terrain.name.lower()}.", "F-9")
    for other in others:
        reach = radius + other.unit.radius
        close = abs(other.at[0] - x) < reach and abs(other.at[1] - y) < reach and other.unit is not unit
        if close and plane.distance(team.at, other.at) < reach + 2 and team.hull.overlaps(other.hull):
            return Refusal(f"{team.name} would stand on {other.name}.", "F-10")
    return None


def why_not_moves(battle: Battle, moves: Sequence[Move], pace: Pace) -> Refusal | None:
    """Teams that move as one are judged by where they all end."""
    ends = {move.team: battle.teams[move.team].standing(move.path[-1], move.facing) for move in moves}
    after = [ends.get(team.id, team) for team in battle.on_table()] if moves[1:] else battle.on_table()
    for move in moves:
        team, end = battle.teams[move.team], ends[move.team]
        refusal = (
            why_no_room(battle, end, after)
            or why_not_route(battle, team, move.path, pace)
            or _why_too_near(battle, team, end, move.path, pace)
            or _why_out_of_command(battle, team, end, ends)
        )
        if refusal:
            return refusal
    return None


def why_not_route(battle: Battle, team: Team, path: tuple[Point, ...], pace: Pace) -> Refusal | None:
    if path[2:] and not plane.box_holds(battle.setting.ground.box, plane.box_round(path)):
        return Refusal(f"{team.name} must stay on the table.", "F-10")
    crossed = going(battle, path)
    if refusal := _why_cannot_cross(team, crossed, pace):
        return refusal
    far, most = plane.length(path), allowance(battle, team, pace, bool(crossed.crossings), crossed.ways)
    if far <= most:
        return None
    dark = _slowed_by_dark(battle, team) and most == battle.length("night-move")
    where = " in the dark" if dark else f" through the {crossed.crossings[0].name.lower()}" if crossed.crossings else ""
    reason = f"That is {plane.inches(far)}, and {team.name} may move {plane.inches(most)}{where}."
    return Refusal(reason, "F-65" if dark else pace.rule)


def why_barred(team: Team, crossing: Crossing) -> Refusal | None:
    """Why the team cannot enter this terrain at any pace."""
    runs_on = team.unit.mobility.runs_on
    if crossing.going == "impassable":
        return Refusal(f"A {crossing.name.lower()} is in the way. To go round it, pick each bend in turn.", "F-9")
    if crossing.going == "very-difficult" and runs_on == "wheels":
        return Refusal(f"{team.name} runs on wheels, and cannot enter the {crossing.name.lower()}.", "F-9")
    if crossing.going == "obstacle" and (team.unit.type.kind == "gun" or runs_on != "tracks"):
        return Refusal("Only infantry and fully tracked vehicles can cross an anti-tank obstacle.", "F-73")
    return None


def _why_cannot_cross(team: Team, crossed: Going, pace: Pace) -> Refusal | None:
    for crossing in crossed.crossings:
        if refusal := why_barred(team, crossing):
            return refusal
        if pace == DOUBLE:
            return Refusal(f"Nobody crosses a {crossing.name.lower()} at the double.", "F-17")
    return None


def _why_too_near(battle: Battle, team: Team, end: Team, path: tuple[Point, ...], pace: Pace) -> Refusal | None:
    figures = (
        ("recce-seen", "recce-unseen") if pace == RECCE else ("double-keep-off" if pace == DOUBLE else "keep-off",)
    )
    reach = plane.length(path) + max(map(battle.length, figures)) + 2 * team.unit.radius
    for enemy in battle.enemies(team.unit.side):
        if plane.distance(team.at, enemy.at) > reach + enemy.unit.radius:
            continue
        keep, rule = keep_off(battle, end, enemy, pace)
        if all(plane.off_line(enemy.at, *leg) > keep + 2 * enemy.unit.radius + INCH for leg in pairwise(path)):
            continue
        # One that begins too near, as after an assault, may come no nearer.
        least = keep if pace == DOUBLE else min(keep, team.range_to(enemy))
        passing = min(enemy.hull.clearance(*leg) for leg in pairwise(path)) - min(team.unit.wide, team.unit.long) // 2
        if min(end.range_to(enemy), passing + 2) < least:
            return Refusal(f"{team.name} must stay {plane.inches(keep)} from {enemy.name}.", rule)
    if PINNED in team.marks and not team.armoured and _advances(battle, team, end):
        return Refusal(f"{team.name} is Pinned Down, and cannot advance on an enemy that it sees.", "F-38")
    return None


def keep_off(battle: Battle, end: Team, enemy: Team, pace: Pace) -> tuple[int, str]:
    """How far from that enemy a team must stay to end there, and the rule that says so."""
    if command.independent(battle, enemy):
        return battle.length("keep-off"), "F-10"
    if pace == RECCE:
        return battle.length("recce-unseen" if sight(battle, enemy, end) == BLOCKED else "recce-seen"), "F-63"
    return (battle.length("double-keep-off"), "F-17") if pace == DOUBLE else (battle.length("keep-off"), "F-10")


def _advances(battle: Battle, team: Team, end: Team) -> bool:
    """Whether the move brings it nearer to any enemy that it sees."""
    enemies = battle.enemies(team.unit.side)
    nearer = (foe for foe in enemies if plane.distance(end.at, foe.at) < plane.distance(team.at, foe.at))
    return any(sight(battle, team, enemy) != BLOCKED for enemy in nearer)


def _why_out_of_command(battle: Battle, team: Team, end: Team, ends: dict[str, Team]) -> Refusal | None:
    if not battle.setting.platoons or team.ace or LEADER in team.marks:
        return None
    mates = [ends.get(mate.id, mate) for mate in command.platoon(battle, team)]
    leader = next((mate for mate in mates if LEADER in mate.marks), None)
    if leader is None:
        if _advances(battle, team, end):
            return Refusal(f"{team.name} has no commander, and cannot advance until the ace reaches it.", "F-20")
        return None
    closing = plane.distance(end.at, leader.at) <= plane.distance(team.at, battle.teams[leader.id].at) + 1
    if closing or end.id in command.linked(leader, mates):
        return None
    return Refusal(f"{team.name} must end In Command, or nearer to {leader.name}. Move the commander first.", "F-19")
