"""Before the battle: markers, the deployment area, reserves, the order of deployment, and minefields."""

from counterfire.gamebase.bots.adviser import Idea
from counterfire.games.tank_aces.bots.veteran.chart import chart_of
from counterfire.games.tank_aces.bots.veteran.tasks import strength, to_guard
from counterfire.games.tank_aces.rules import command
from counterfire.games.tank_aces.rules.abilities.engineers import LayStrip
from counterfire.games.tank_aces.rules.markers import PlaceMarker
from counterfire.games.tank_aces.rules.missions.mission import PickArea
from counterfire.games.tank_aces.rules.placing import Zone
from counterfire.games.tank_aces.rules.questions import END, GO, Menu, to_place
from counterfire.games.tank_aces.setting import OPPOSITE
from counterfire.games.tank_aces.state import EDGE, OBJECTIVE, Battle, Team
from counterfire.space import plane
from counterfire.space.plane import INCH, Point

_SAMPLES = 60
_COVER_PER_EDGE = 25
"""So many places in cover make an area as good as an Edge in it does."""


def place_marker(battle: Battle, question: PlaceMarker, start: int) -> Idea:
    """`start` varies the places that it tries."""
    side = battle.setting.side_of(question.seat)
    others = [own.at for own in battle.markers if (own.kind, own.owner) == (question.kind, question.owner)]
    points = list(question.zone.scattered(start, _SAMPLES))

    def apart(at: Point) -> float:
        return min((plane.distance(at, own) for own in others), default=0)

    def from_home(at: Point, whose: str) -> float:
        return plane.distance(at, battle.home_of_side(whose)) if battle.areas else 0

    if question.kind == EDGE:
        points = chart_of(battle).cover[start % 3 :: 3] + points
        points.sort(key=lambda at: from_home(at, side) or apart(at))
        reason = "Edges that lie close together, or near your area, can be gathered without a fight."
    elif question.owner == side:
        points = [plane.step(own, angle, INCH) for own in others for angle in range(0, 360, 90)] + points
        points.sort(key=lambda at: apart(at) - 0.3 * from_home(at, OPPOSITE[side]) + 0.5 * from_home(at, side))
        reason = "One guard can cover objectives that lie close together."
    else:
        points.sort(key=lambda at: 0.3 * from_home(at, side) - (apart(at) or from_home(at, OPPOSITE[side])))
        reason = "The enemy cannot easily guard objectives that lie far apart."
    marks = (f"mark {plane.write_point(at)}" for at in points)
    choice = next((mark for mark in marks if question.allows(battle, mark)), "")
    return Idea([choice or question.choices(battle, question.seat)[0]], reason=reason)


def pick_area(battle: Battle, question: PickArea) -> Idea:
    cover, edges = chart_of(battle).cover, [own.at for own in battle.markers if own.kind == EDGE]

    def worth(name: str) -> float:
        zone = Zone.drawn(battle, question.outlines(battle)[name], "")
        near = (plane.box_round(plane.corners(box), battle.length("objective")) for box in zone.boxes)
        gathered = sum(plane.box_holds(box, (*at, *at)) for box in near for at in edges)
        return gathered + sum(zone.holds(battle, (at,)) for at in cover) / _COVER_PER_EDGE

    best = max(question.outlines(battle), key=worth)
    return Idea([f"area {best}"], reason="It has the most cover, and Edges within reach.")


def _platoons(battle: Battle, menu: Menu) -> dict[str, list[Team]]:
    options = menu.options(battle).items()
    return {choice: command.platoon(battle, battle.teams[own.team]) for choice, own in options if own.team}


def _need(battle: Battle, platoon: list[Team]) -> float:
    """How much it is wanted on the table. Infantry is slow to come up, and the best guard that there is."""
    side, kind = platoon[0].unit.side, platoon[0].unit.type.kind
    guards = kind == "infantry" and any(own.kind != OBJECTIVE for own in to_guard(battle, side))
    return sum(map(strength, platoon)) * (2 if guards else 1)


def name_reserves(battle: Battle, menu: Menu) -> Idea:
    if END in menu.options(battle):
        return Idea([END], reason="Every other platoon is wanted from the start.")
    platoons = _platoons(battle, menu)
    choice = min(platoons, key=lambda choice: _need(battle, platoons[choice]))
    return Idea([choice], reason="It is the platoon that will be missed least.")


def call_reserve(battle: Battle, menu: Menu) -> Idea:
    platoons = _platoons(battle, menu)
    choice = max(platoons, key=lambda own: sum(strength(team) * (1 + team.tank) for team in platoons[own]), default=END)
    return Idea([choice], reason="It is the platoon that can do most, soonest.")


def next_to_deploy(battle: Battle, menu: Menu) -> Idea:
    platoons = _platoons(battle, menu)

    def turn(choice: str) -> tuple[bool, bool, bool, float]:
        first = platoons[choice][0]
        return first.tank, first.unit.type.kind == "gun", first.ace, sum(map(strength, platoons[choice]))

    choice = min(platoons, key=turn)
    tank = platoons[choice][0].tank
    return Idea([choice], reason="The ace and the best tanks are placed last." if tank else "Guards are placed first.")


def lay_strip(battle: Battle, strip: LayStrip) -> Idea:
    """Across the enemy's way to what it guards."""
    side, reason = battle.setting.side_of(strip.seat), "It lies across the enemy's way in."
    if not strip.at:
        guarded = [own.at for own in to_guard(battle, side)] or [battle.home_of_side(side)]
        for turn, at in ((turn, at) for turn in (0, 55, -55, 110, -110) for at in guarded):
            heading = (plane.bearing(at, battle.home_of_side(OPPOSITE[side])) + turn) % 360
            centre = plane.step(at, heading, 7 * INCH)
            choices = [to_place(centre), f"face {heading}", GO]
            free = all(plane.distance(work.at, centre) > 5 * INCH for work in battle.works)
            if free and strip.allows(battle, choices[0]) and strip.but(at=centre).allows(battle, choices[1]):
                return Idea(choices, reason=reason)
    return Idea(strip.choices(battle, strip.seat)[:1], reason="It fits there.")
