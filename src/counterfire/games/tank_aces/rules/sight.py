"""Line of sight and concealment (F-23 to F-26, F-98, F-99)."""

from collections.abc import Iterator

from counterfire.games.tank_aces.ground import Feature
from counterfire.games.tank_aces.rules.ability import abilities_of
from counterfire.games.tank_aces.state import DOUBLED, FIRED, MOVED, Battle, Smoke, Team
from counterfire.space import plane
from counterfire.space.plane import Point, Span

CLEAR, CONCEALED, BLOCKED = 0, 1, 2
_SCREENED = 3
"""Blocked by terrain, and so blocked both ways (F-23)."""
_MIDWAY = (0.5, 0.5)
"""Stands for any chord that is well clear of both teams."""
_ROUNDING = 1e-9
"""Keeps a team at the very limit of an edge within it, whichever way the line is traced."""


def sight(battle: Battle, looker: Team, target: Team) -> int:
    """Sight is traced between centres (F-23). A team that shows only a flank sees from it, and is seen Concealed."""
    places = looker.id, looker.at, looker.facing, target.id, target.at, target.facing
    if (seen := battle.sights.get(places)) is None:
        if (seen := _look(battle, looker, target)) == _SCREENED:
            seen = battle.sights[places[3:] + places[:3]] = BLOCKED
        battle.sights[places] = seen
    if battle.smoke and seen != BLOCKED and smoke_between(battle, looker, target):
        return BLOCKED if screened_off(battle, looker, target) else CONCEALED
    return seen


def smoke_between(battle: Battle, looker: Team, target: Team) -> list[Smoke]:
    return [cloud for cloud in battle.smoke if plane.off_line(cloud.at, looker.at, target.at) <= cloud.radius]


def screened_off(battle: Battle, looker: Team, target: Team) -> bool:
    screen = any(cloud.screen for cloud in smoke_between(battle, looker, target))
    return screen and not looker.within(battle.length("smoke-sight"), target)


def _look(battle: Battle, looker: Team, target: Team) -> int:
    edge = battle.length("wood-edge")
    # Both teams take the same heading, so that each looks along the very lines that the other does.
    one, other = (looker.at, target.at) if looker.at < target.at else (target.at, looker.at)
    heading, half = plane.bearing(one, other), max(looker.unit.wide, target.unit.wide) / 2
    screens, right_across = battle.setting.ground.screens.between(one, other, heading, half, edge)
    for feature in right_across:
        if _through(feature, _MIDWAY, 0, close=True) == BLOCKED:
            return _SCREENED
    close, best = bool(screens) and looker.within(battle.length("wood-sight"), target), _SCREENED
    for start, end, at_best in _lines(looker, target, heading):
        if (seen := _over_terrain(screens, start, end, edge, close) if screens else CLEAR) != BLOCKED:
            best = min(best, max(seen, at_best, _past_teams(battle, looker, start, end)))
            if best == CLEAR or (best == CONCEALED and start == looker.at):
                break
    return best


def _lines(looker: Team, target: Team, heading: int) -> Iterator[tuple[Point, Point, int]]:
    """The lines to try in turn, each with the best that it can show."""
    yield looker.at, target.at, CLEAR
    for flank in _flanks(target, heading):
        yield looker.at, flank, CONCEALED
    for flank in _flanks(looker, heading):
        yield flank, target.at, CLEAR


def _flanks(team: Team, heading: int) -> tuple[Point, Point]:
    half = min(team.unit.wide, team.unit.long) / 2
    return plane.step(team.at, heading, 0, -half), plane.step(team.at, heading, 0, half)


def _past_teams(battle: Battle, looker: Team, start: Point, end: Point) -> int:
    for friend in battle.friends(looker.unit.side):
        in_the_way = friend.unit is not looker.unit and plane.off_line(friend.at, start, end) < friend.unit.radius
        if in_the_way and (friend.tank or MOVED in friend.marks) and friend.hull.spans(start, end):
            return BLOCKED
    for wreck in battle.wrecks:
        unit = battle.setting.units[wreck.team]
        if plane.off_line(wreck.at, start, end) < unit.wide / 2 and plane.distance(wreck.at, start) > unit.long:
            return CONCEALED
    return CLEAR


def over_terrain(battle: Battle, start: Point, end: Point, close: bool) -> int:
    """What the terrain alone does to one line, for a bot that weighs places where no team stands yet."""
    edge = battle.length("wood-edge")
    screens, _ = battle.setting.ground.screens.between(start, end, plane.bearing(start, end), 1, edge)
    return _over_terrain(screens, start, end, edge, close) if screens else CLEAR


def _over_terrain(screens: list[Feature], start: Point, end: Point, touching: int, close: bool) -> int:
    """A line is always traced the same way round, and terrain blocks it both ways or neither (F-23)."""
    one, other = (start, end) if start < end else (end, start)
    edge, seen = touching / (plane.distance(one, other) or 1) + _ROUNDING, CLEAR
    for feature in screens:
        for enters, leaves in feature.region.chords(one, other):
            if leaves > 0 and enters < 1:
                there = _through(feature, (enters, leaves), edge, close)
                if there == BLOCKED or (back := _through(feature, (1 - leaves, 1 - enters), edge, close)) == BLOCKED:
                    return BLOCKED
                seen = max(seen, there if start < end else back)
    return seen


def _through(feature: Feature, chord: Span, edge: float, close: bool) -> int:
    """What a wood, tree line (F-24), crest or crop does to a line from the looker at 0 to the target at 1.

    `edge` is, in the same measure, how near counts as touching.
    """
    enters, leaves = chord
    looker_in, target_in = enters <= 0, leaves >= 1
    match feature.terrain.sight:
        case "conceals":
            return CONCEALED if target_in else CLEAR
        case "tall-line":
            return CONCEALED if leaves >= 1 - edge else CLEAR if enters <= edge else BLOCKED
        case "tall-area" if looker_in or target_in:
            depth = min(leaves, 1) - max(enters, 0)
            if depth <= edge:
                return CONCEALED if target_in else CLEAR
            return CONCEALED if close else BLOCKED
        case "crest" if looker_in or target_in:
            crest = (enters + leaves) / 2
            if not 0 < crest < 1:
                return CLEAR
            return CONCEALED if crest >= 1 - edge else CLEAR if crest <= edge or close else BLOCKED
    return BLOCKED


def concealed(battle: Battle, looker: Team, target: Team) -> bool:
    """Cover (F-25) and night (F-67) conceal a team, but fog does not (F-69, TA-B17)."""
    if battle.light in ("night", "dawn") or (target.unit.type.kind == "infantry" and MOVED not in target.marks):
        return True
    own_cover = any(ability.conceals(battle, target) for ability in abilities_of(battle, target))
    return own_cover or sight(battle, looker, target) != CLEAR


def gone_to_ground(battle: Battle, team: Team, looker: Team | None = None) -> bool:
    """It neither moved nor shot (F-26), is a cautious recce team (F-64), or is seen through smoke (F-98)."""
    if close_quarters(battle):
        return False
    if looker and battle.smoke and smoke_between(battle, looker, team):
        return True
    cautious = "recce" in team.unit.type.rules and DOUBLED not in team.marks
    return FIRED not in team.marks and (MOVED not in team.marks or cautious)


def close_quarters(battle: Battle) -> bool:
    """Nobody has Gone to Ground in Scrapyard (TA-B13)."""
    return battle.setting.scenario.mission == "scrapyard"


def lost_in_the_dark(battle: Battle, looker: Team, target: Team) -> bool:
    """At night a gun's flash shows at any distance (F-67), but not in fog (F-69)."""
    if not battle.dark or (battle.light != "fog" and FIRED in target.marks):
        return False
    return not looker.within(looker.sees, target)


def wholly_behind(team: Team, other: Team) -> bool:
    """Whether all of the other team is behind the line along this one's front (F-32, F-41)."""
    return all(plane.ahead_of(team.at, team.facing, corner) < team.unit.long / 2 for corner in other.hull.corners)
