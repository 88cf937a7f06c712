"""Where the bot drives and deploys."""

from collections.abc import Iterator
from math import inf
from random import Random

from counterfire.games.tank_aces.bots.judgement import Situation
from counterfire.games.tank_aces.bots.ways import has_a_river
from counterfire.games.tank_aces.rules import driving, movement, routes
from counterfire.games.tank_aces.rules.abilities.engineers import LayStrip
from counterfire.games.tank_aces.rules.going import going
from counterfire.games.tank_aces.rules.paces import extra_move
from counterfire.games.tank_aces.rules.placing import PLOT, Placing
from counterfire.games.tank_aces.rules.questions import GO, to_place
from counterfire.games.tank_aces.rules.routes import Route
from counterfire.games.tank_aces.state import BRIDGE, MOVEMENT, OBJECTIVE, POST, Battle, Team
from counterfire.space import plane
from counterfire.space.plane import INCH, Point

Legs = tuple[Point, ...]

_RISKS = {"difficult": 0.06, "unreliable": 0.06}
_OTHER_RISK = 0.15


def drive(battle: Battle, route: Route, luck: Random) -> str:
    team = battle.teams[route.teams[0]]
    if route.legs and not (battle.setting.own_mission or has_a_river(battle.setting.ground)):
        return _face_the_bank(battle, route, team)
    situation = Situation(battle, team, may_shoot=battle.step == MOVEMENT)
    if route.legs:
        return _next_bend(battle, route, situation) or _face_the_bank(battle, route, team)
    if route.pace.label:
        return _best(battle, route, situation, _ahead(battle, route, situation), -inf)[1]
    if BRIDGE in team.marks and (bank := _bank(battle, route, situation)):
        return bank
    best, choice = _best(
        battle, route, situation, _around(battle, route, situation, luck), situation.worth(team, False)
    )
    for pace in route.paces(battle) if team.tank and _far_to_go(battle, route, situation) else ():
        if not (hasty := route.but(pace=pace)).why_illegal(battle):
            best, order = _best(battle, hasty, situation, _ahead(battle, hasty, situation), best)
            choice = choice if order == GO else pace.name
    return choice


def gain_from_extra_move(battle: Battle, team: Team) -> float:
    situation, route = Situation(battle, team, False), Route(team.unit.seat, (team.id,), extra_move(""))
    far, heading = battle.length("extra-move") - 2, plane.bearing(team.at, situation.goal)
    places, now = [plane.step(team.at, heading + turn, far) for turn in range(0, 360, 60)], situation.worth(team, True)
    return _best(battle, route, situation, places, now)[0] - now


def _far_to_go(battle: Battle, route: Route, situation: Situation) -> bool:
    return situation.short(situation.team.at) > movement.allowance(battle, situation.team, route.pace)


def _around(battle: Battle, route: Route, situation: Situation, luck: Random) -> list[Point]:
    team = situation.team
    full, rough = (movement.allowance(battle, team, route.pace, rough) - 2 for rough in (False, True))
    heading, spin = plane.bearing(team.at, situation.goal), int(luck.random() * 30)
    places = [plane.step(team.at, heading, min(far, plane.distance(team.at, situation.goal))) for far in (full, rough)]
    for turn in range(spin, spin + 360, 36 if team.tank else 90):
        places += [plane.step(team.at, heading + turn, full), plane.step(team.at, heading + turn + 18, rough * 0.7)]
    if (by_road := movement.allowance(battle, team, route.pace, ways="road") - 2) > full:
        ahead = (plane.step(team.at, heading + turn, by_road) for turn in range(-60, 61, 4))
        places += [place for place in ahead if going(battle, (team.at, place)).ways == "road"]
    places += _at_the_post(battle, situation, full)
    return sorted(places, key=lambda place: plane.distance(place, situation.goal))


def _at_the_post(battle: Battle, situation: Situation, far: int) -> list[Point]:
    """Guards bar most ways to a post or an objective, so a tank tries its rim, and short moves to a charge."""
    team, goal = situation.team, situation.goal
    kinds = (POST, OBJECTIVE) if battle.setting.own_mission else (POST,)
    if not team.tank or not any(marker.kind in kinds and marker.at == goal for marker in battle.markers):
        return []
    rim = [plane.step(goal, angle, situation.close_enough - 2) for angle in range(0, 360, 30)]
    within_reach = [place for place in rim if plane.distance(team.at, place) <= far]
    short = [plane.step(team.at, plane.bearing(team.at, goal), far * share) for share in (0.15, 0.3, 0.45)]
    return within_reach + short if within_reach else []


def _ahead(battle: Battle, route: Route, situation: Situation) -> list[Point]:
    team = situation.team
    heading, most = plane.bearing(team.at, situation.goal), plane.distance(team.at, situation.goal)
    moves = dict.fromkeys(min(movement.allowance(battle, team, route.pace, rough) - 2, most) for rough in (False, True))
    return [plane.step(team.at, heading + turn, far) for far in moves for turn in (0, 25, -25, 50, -50)]


def _best(battle: Battle, route: Route, situation: Situation, places: list[Point], best: float) -> tuple[float, str]:
    """The worth of the best legal place, and the choice that leads there; `go` if none beats `best`."""
    straight = ((place,) for place in places)
    best, legs = _best_legs(battle, route, situation, [*_by_the_way(battle, route, situation), *straight], best)
    return best, to_place(legs[0]) if legs else GO


def _best_legs(battle: Battle, route: Route, situation: Situation, ways: list[Legs], best: float) -> tuple[float, Legs]:
    team, chosen, table = situation.team, Legs(), battle.setting.ground.box
    moving = team.marked(*route.pace.marks)
    for legs in ways:
        if not plane.box_holds(table, legs[-1] + legs[-1]):
            continue
        worth = situation.worth(facing_the_enemy(battle, moving, legs[-1]), True, best)
        if worth > best and all(route.but(legs=legs[:n]).allows(battle, to_place(leg)) for n, leg in enumerate(legs)):
            hazards = driving.hazards(battle, team, movement.Move(team.id, (team.at, *legs), 0), route.pace)
            worth -= sum(_RISKS.get(hazard.going, _OTHER_RISK) for hazard in hazards)
            if worth > best and not situation.wades_needlessly(hazards):
                best, chosen = worth, legs
    return best, chosen


def _by_the_way(battle: Battle, route: Route, situation: Situation) -> list[Legs]:
    """Longer and shorter moves along the easiest way to its goal."""
    if not situation.way:
        return []
    team = situation.team
    full, rough = (movement.allowance(battle, team, route.pace, rough) - 2 for rough in (False, True))
    path = situation.way.bends(battle, team.at, full)
    lengths = (rough, *(full * share for share in (1, 0.85, 0.7, 0.5, 0.3)))
    return [legs for legs in dict.fromkeys(plane.cut_short(path, far)[1:] for far in lengths) if legs]


def _next_bend(battle: Battle, route: Route, situation: Situation) -> str:
    """A route is ordered leg by leg, so it weighs again those that begin as this one has."""
    done = len(route.legs)
    longer = [legs for legs in _by_the_way(battle, route, situation) if legs[:done] == route.legs and legs[done:]]
    legs = _best_legs(battle, route, situation, [route.legs, *longer], -inf)[1] if longer else ()
    return to_place(legs[done]) if legs[done:] else ""


def facing_the_enemy(battle: Battle, team: Team, at: Point) -> Team:
    return team.standing(at, plane.bearing(at, routes.threat(battle, team.unit.side, at)))


def _bank(battle: Battle, route: Route, situation: Situation) -> str:
    """The order that brings a bridge up to the first thing in its way, if it can span that."""
    team, way = situation.team, (situation.team.at, situation.goal)
    spanned = {terrain.name for terrain in battle.setting.values.terrain.values() if terrain.bridgeable}
    for crossing in going(battle, way).crossings[:1]:
        if crossing.name in spanned and crossing.far > team.unit.long:
            order = to_place(plane.cut_short(way, crossing.far - team.unit.long / 2)[-1])
            return order if route.allows(battle, order) else ""
    return ""


def _face_the_bank(battle: Battle, route: Route, team: Team) -> str:
    if BRIDGE not in team.marks or route.facing is not None:
        return GO
    order = f"face {plane.bearing(team.at, route.legs[-1])}"
    return order if route.allows(battle, order) else GO


def deploy(battle: Battle, placing: Placing, luck: Random) -> str:
    team, centre = battle.teams[placing.teams[0]], battle.setting.ground.centre
    situation = Situation(battle, team.but(at=plane.middle(placing.zone.boxes[0])), may_shoot=True)
    best, choice = -inf, ""
    for at in placing.zone.scattered(int(luck.random() * 500), 24):
        pull = 0 if placing.way == PLOT else abs(plane.distance(at, centre) - 14 * INCH) / (150 * INCH)
        worth = situation.worth(facing_the_enemy(battle, team, at), False, best + pull) - pull
        if worth > best and placing.allows(battle, order := to_place(at)):
            worth -= sum(_in_mines(battle, own.at) for own in placing.but(at=at).formation(battle))
            best, choice = max((best, choice), (worth, order))
    return choice or placing.choices(battle, placing.seat)[0]


def _in_mines(battle: Battle, at: Point) -> bool:
    return any(crossing.going == "mines" for crossing in going(battle, (at, at)).crossings)


def fortify(battle: Battle, strip: LayStrip) -> str:
    """It lays strips in an arc round the middle of its area, across the enemy's way in."""
    for order in _arc(battle, strip):
        if strip.allows(battle, order):
            return order
    return strip.choices(battle, strip.seat)[0]


def _arc(battle: Battle, strip: LayStrip) -> Iterator[str]:
    side, home = battle.setting.side_of(strip.seat), battle.home(strip.seat)
    theirs = [battle.home(seat) for seat in battle.areas if battle.setting.side_of(seat) != side]
    laid = sum(plane.distance(work.at, home) < 9 * INCH for work in battle.works)
    heading = (plane.bearing(home, plane.nearest(home, theirs) or home) + (0, 60, -60)[laid % 3]) % 360
    if not strip.at:
        yield to_place(plane.step(home, heading, 7 * INCH))
    elif strip.facing != heading:
        yield f"face {heading}"
