"""Line of sight and concealment (F-23 to F-26)."""

from counterfire.games.tank_aces.ground import Feature
from counterfire.games.tank_aces.rules.ability import abilities_of
from counterfire.games.tank_aces.state import DOUBLED, FIRED, MOVED, Battle, Team
from counterfire.space import plane
from counterfire.space.plane import Point, Span

CLEAR, CONCEALED, BLOCKED = 0, 1, 2
_MOST_REMEMBERED = 50_000


def sight(battle: Battle, looker: Team, target: Team) -> int:
    """Sight is traced from the looker's centre (F-23). If only a flank of the target shows, it is Concealed."""
    places = looker.id, looker.at, looker.facing, target.id, target.at, target.facing
    if (seen := battle.sights.get(places)) is None:
        seen = battle.sights[places] = _look(battle, looker, target)
    return seen


def _look(battle: Battle, looker: Team, target: Team) -> int:
    close = looker.within(battle.length("wood-sight"), target)
    if (centre := _line(battle, looker, target.at, close)) != BLOCKED:
        return centre
    heading, half = plane.bearing(looker.at, target.at), min(target.unit.wide, target.unit.long) / 2
    for side in (-half, half):
        if _line(battle, looker, plane.step(target.at, heading, 0, side), close) != BLOCKED:
            return CONCEALED
    return BLOCKED


def _line(battle: Battle, looker: Team, end: Point, close: bool) -> int:
    start = looker.at
    if (seen := over_terrain(battle, start, end, close)) == BLOCKED:
        return BLOCKED
    for friend in battle.friends(looker.unit.side):
        in_the_way = friend.unit is not looker.unit and plane.off_line(friend.at, start, end) < friend.unit.radius
        if in_the_way and (friend.tank or MOVED in friend.marks) and friend.hull.spans(start, end):
            return BLOCKED
    for wreck in battle.wrecks:
        unit = battle.setting.units[wreck.team]
        if plane.off_line(wreck.at, start, end) < unit.wide / 2 and plane.distance(wreck.at, start) > unit.long:
            return CONCEALED
    return seen


def over_terrain(battle: Battle, start: Point, end: Point, close: bool) -> int:
    ground = battle.setting.ground
    if (known := ground.sight_lines.get((start, end, close))) is not None:
        return known
    seen, edge = CLEAR, battle.length("wood-edge") / (plane.distance(start, end) or 1)
    for feature in ground.screens.near(start, end):
        if seen != BLOCKED and feature.region.near_line(start, end):
            for chord in feature.region.chords(start, end):
                if chord[1] > 0 and chord[0] < 1:
                    seen = max(seen, _through(feature, chord, edge, close))
    if len(ground.sight_lines) > _MOST_REMEMBERED:
        ground.sight_lines.clear()
    ground.sight_lines[start, end, close] = seen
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


def gone_to_ground(battle: Battle, team: Team) -> bool:
    """It neither moved nor shot (F-26), or is a cautious recce team (F-64). Never in Scrapyard (TA-B13)."""
    if battle.setting.scenario.mission == "scrapyard" or FIRED in team.marks:
        return False
    return MOVED not in team.marks or ("recce" in team.unit.type.rules and DOUBLED not in team.marks)


def lost_in_the_dark(battle: Battle, looker: Team, target: Team) -> bool:
    """At night a gun's flash shows at any distance (F-67), but not in fog (F-69)."""
    if not battle.dark or (battle.light != "fog" and FIRED in target.marks):
        return False
    return not looker.within(looker.sees, target)


def wholly_behind(team: Team, other: Team) -> bool:
    """Whether all of the other team is behind the line along this one's front (F-32, F-41)."""
    return all(plane.ahead_of(team.at, team.facing, corner) < team.unit.long / 2 for corner in other.hull.corners)
