"""The table plan, with the mission's zones and objectives."""

from collections.abc import Iterator, Sequence
from itertools import product

from counterfire.gamebase.open_table.drawing import circle
from counterfire.gamebase.open_table.features import point
from counterfire.gamebase.open_table.table_plan import Feature, Spot, TablePlan, Zone, flag, sketch
from counterfire.gamebase.printing.blocks import Block, Figure, Paragraph
from counterfire.gamebase.printing.marks import GREY, SEAT_COLOURS, Drawing
from counterfire.gamebase.printing.pages import Section
from counterfire.games.tank_aces.plan import ROLES, Plan, Role
from counterfire.games.tank_aces.rules.missions import scrapyard
from counterfire.games.tank_aces.rules.missions.posts import SQUARE
from counterfire.games.tank_aces.setting import Setting, side_in
from counterfire.games.tank_aces.state import Battle
from counterfire.games.tank_aces.view.board import patch_of
from counterfire.space import plane
from counterfire.space.plane import INCH

_OBJECTIVE = SEAT_COLOURS[4]
_BY_ROLL = {"attacker": SEAT_COLOURS[3], "defender": SEAT_COLOURS[5]}
"""The roles' colours, while either side may come to have them."""
_PICKS = {
    "edge": "may turn all the zones half round",
    "corner": "may turn or mirror all the zones, to start in any corner",
}


def rules(setting: Setting) -> str:
    """The ids of the rules for setting up."""
    edges = "TA-B8 " * setting.tactical_edges
    if plan := setting.plan:
        stated = "" if setting.own_mission else f"F-88 {setting.mission_rule} "
        reserves = "F-60 " * any(plan.orders(role).has_reserves for role in ROLES)
        scattered = "F-62 " * any(plan.orders(role).scattered for role in ROLES)
        return edges + stated + reserves + scattered + "F-57 " * plan.meeting_engagement + "F-56"
    if setting.scenario.mission == "scrapyard":
        return edges + "TA-B12 TA-B15 TA-B13 F-57 TA-B14"
    return " ".join(f"TA-F{number}" for number in range(2, 16))


def sketches(battle: Battle) -> Iterator[Block]:
    """Scrapyard's zones are left to a die."""
    if battle.setting.scenario.mission == "scrapyard":
        yield Figure([_deployment(battle, name) for name in dict.fromkeys(scrapyard.DEPLOYMENTS)], 130)


def _deployment(battle: Battle, name: str) -> Drawing:
    areas = zip(ROLES, scrapyard.deployment_areas(battle, name).values(), strict=False)
    zones = [Zone(role.capitalize(), plane.corners(box), _BY_ROLL[role]) for role, boxes in areas for box in boxes]
    faces = " or ".join(str(face) for face, own in enumerate(scrapyard.DEPLOYMENTS, 1) if own == name)
    return sketch(battle.setting.ground.box, zones, f"{faces}: {name.capitalize()}")


def plan(battle: Battle) -> Section:
    setting, ground = battle.setting, battle.setting.ground
    features = [Feature(own.terrain.name, patch_of(own)) for own in ground.features]
    places = [Spot(own.name, point(own.at)) for own in ground.places]
    zones, objectives, notes, clear = [], [], [], 0
    if stated := setting.plan:
        zones, notes, clear = list(_zones(setting, stated)), list(_notes(setting, stated)), stated.clear_centre * INCH
        for number, own in enumerate(stated.objectives, 1):
            objectives.append(Spot(own.name or f"Objective {number}", point(own.at), flag(_OBJECTIVE)))
    elif setting.scenario.mission == "scrapyard":
        notes = ["A die gives the deployment zones, as the briefing shows."]
    else:
        zones, objectives = _squares(ground.box)
        notes = ['Each player takes a 24" square, and only those squares have a command post.']
    rings = [circle(own.at, battle.length("objective")) for own in objectives]
    rings += [circle(ground.centre, clear)] * bool(clear)
    drawn = TablePlan(ground.table.name, ground.box, features, zones, [*objectives, *places], rings)
    return drawn.section(Paragraph(" ".join(notes)))


def _squares(table: plane.Box) -> tuple[list[Zone], list[Spot]]:
    corners = product(range(0, table[2], SQUARE), range(0, table[3], SQUARE))
    squares = [(x, y, x + SQUARE, y + SQUARE) for x, y in corners]
    posts = [Spot("", plane.middle(square), flag(_OBJECTIVE)) for square in squares]
    return [Zone("", plane.corners(square), GREY, filled=False) for square in squares], posts


def _who(setting: Setting, stated: Plan, role: Role) -> tuple[str, str]:
    """A name and a colour."""
    if (side := stated.attacking_side) == "roll":
        return role.capitalize(), _BY_ROLL[role]
    (seat,) = setting.seats(side_in(role, side))
    return setting.players[seat].name, SEAT_COLOURS[list(setting.players).index(seat)]


def _zones(setting: Setting, stated: Plan) -> Iterator[Zone]:
    layout = setting.layouts[0]
    for role in ROLES:
        (name, colour), orders = _who(setting, stated, role), stated.orders(role)
        yield from (Zone(f"{name} deployment", outline, colour) for outline in layout.zones[role])
        # A standard mission's three overlapping entries are plainer in its rule than on the plan.
        shown = orders.has_reserves and (setting.own_mission or not orders.scattered)
        entries = layout.entries[role] if shown else ()
        ways: Sequence[str] = (", left", ", centre", ", right") if orders.scattered else [""] * len(entries)
        for way, outline in zip(ways, entries, strict=False):
            yield Zone(f"{name} reserves{way}", outline, colour, filled=False)
    for outline in dict.fromkeys(layout.objective_zones):
        numbers = [
            str(at) for at, own in enumerate(layout.objective_zones, len(stated.objectives) + 1) if own == outline
        ]
        yield Zone(f"Objective{'s' * bool(numbers[1:])} {', '.join(numbers)}", outline, _OBJECTIVE, filled=False)


def _notes(setting: Setting, stated: Plan) -> Iterator[str]:
    if picks := _PICKS.get(stated.attacker_picks):
        yield f"The attacker {picks}."
    for number, own in enumerate(stated.objective_zones * setting.own_mission, 1):
        taker = "either side" if own.taken_by == "either" else f"the {own.taken_by}"
        yield f"The {own.placed_by} places objective {len(stated.objectives) + number}, for {taker} to take."
    if stated.clear_centre:
        yield f'Teams and objectives stay {stated.clear_centre}" from the centre, outside the dotted ring.'
    yield from (f"The {role}'s infantry and guns start dug in." for role in ROLES if stated.orders(role).dug_in)
    if stated.deployment == "whole-force":
        yield "Each side deploys its whole force at once."
