"""What would keep a mission of one's own from being played, or from being won."""

from collections.abc import Iterable
from itertools import product

from counterfire.files.schema import Problems
from counterfire.gamebase.open_table.features import point
from counterfire.games.tank_aces.layouts import Outline, layouts, region_of, table_of
from counterfire.games.tank_aces.plan import ROLES, SHARES, TABLE_DEPTH, Plan, Role
from counterfire.games.tank_aces.scenario import Content
from counterfire.games.tank_aces.setting import AMBUSH_PARTY, SIDES, Setting, side_in
from counterfire.space import plane
from counterfire.space.plane import INCH, Point

_ROOM = 9
"""The square inches that a team needs."""


def check_plan(plan: Plan, content: Content, setting: Setting, problems: Problems) -> None:
    if content.scenario.attacker:
        problems.add("attacker", "is for the finale; a mission of your own has mission.attacking_side")
    _check_zones(plan, setting, problems)
    _check_objectives(plan, problems)
    _check_victory(plan, problems)
    for role in ROLES:
        _check_reserves(plan, role, content, problems)


def _sides(plan: Plan, role: Role) -> tuple[str, ...]:
    """The sides that may come to have the role."""
    side = plan.attacking_side
    return SIDES if side == "roll" else (side_in(role, side),)


def _inches(plan: Plan, outline: Outline, clear: int) -> set[Point]:
    """The middle of each square inch of it that can be used."""
    table, region = table_of(plan), region_of(outline)
    (west, north, east, south), centre = plane.box_within(outline, table), plane.middle(table)
    lines = (range(low // INCH * INCH + INCH // 2, high, INCH) for low, high in ((west, east), (north, south)))
    return {(x, y) for x, y in product(*lines) if plane.distance((x, y), centre) >= clear and region.holds((x, y))}


def _room(
    plan: Plan, place: str, outlines: Iterable[Outline], least: int, clear: int, problems: Problems
) -> list[set[Point]]:
    found = [_inches(plan, outline, clear) for outline in outlines]
    for number, inches in enumerate(found, 1):
        if len(inches) < least:
            outside = " outside the clear centre" * bool(clear)
            problems.add(
                f"{place}[{number}]",
                f'has too little room on the {plan.table_length}" by {TABLE_DEPTH}" table{outside}',
            )
    return found


def _check_zones(plan: Plan, setting: Setting, problems: Problems) -> None:
    (drawn, *others), clear = layouts(plan), plan.clear_centre * INCH
    if len({layout.name for layout in (drawn, *others)}) <= len(others):
        toward = "an edge" if plan.attacker_picks == "edge" else "a corner"
        problems.add("mission.attacker_picks", f"needs the attacker's first zone to lie toward {toward} of the table")
    _room(plan, "mission.objective_zones", drawn.objective_zones, 1, clear, problems)
    zones = {}
    for role in ROLES:
        _room(plan, f"mission.{role}.entries", drawn.entries[role], 2 * _ROOM, 0, problems)
        zones[role] = _room(plan, f"mission.{role}.zones", drawn.zones[role], _ROOM, clear, problems)
        room = sum(map(len, zones[role])) // _ROOM
        teams = max(_deploying(plan, role, setting, side) for side in _sides(plan, role))
        if room < teams and all(len(zone) >= _ROOM for zone in zones[role]):
            problems.add(f"mission.{role}.zones", f"have room for about {room} of the {teams} teams that must deploy")
    for number, zone in enumerate(zones["defender"], 1):
        if any(zone & other for other in zones["attacker"]):
            problems.add(f"mission.defender.zones[{number}]", "overlaps a deployment zone of the attacker")


def _deploying(plan: Plan, role: Role, setting: Setting, side: str) -> int:
    orders, (seat,) = plan.orders(role), setting.seats(side)
    held = {f"{seat} {number}" for number in orders.reserve_platoons}
    units = (unit for unit in setting.units.values() if unit.side == side and unit.role != AMBUSH_PARTY)
    return round(sum(unit.platoon not in held for unit in units) * (1 - SHARES[orders.reserves]))


def _check_objectives(plan: Plan, problems: Problems) -> None:
    for number, objective in enumerate(plan.objectives, 1):
        place, at = f"mission.objectives[{number}]", point(objective.at)
        if not plane.box_holds(table_of(plan), (*at, *at)):
            problems.add(f"{place}.at", f'is off the table, which is {plan.table_length}" by {TABLE_DEPTH}"')
        if plan.attacker_picks != "nothing" and objective.taken_by != "either":
            problems.add(f"{place}.taken_by", "must be either, as it stays in place when the attacker picks his side")
    for key, aims in (("objectives", plan.objectives), ("objective_zones", plan.objective_zones)):
        for number, aim in enumerate(aims, 1):
            if aim.from_turn > plan.turn_limit:
                problems.add(f"mission.{key}[{number}].from_turn", f"is after the last turn, {plan.turn_limit}")


def _check_victory(plan: Plan, problems: Problems) -> None:
    if not plan.aims and (not plan.company_morale or plan.at_turn_limit == "most-objectives"):
        problems.add("mission.objectives", "are needed, as there is no other way for both sides to win")
    if plan.aims and not plan.sudden_victory and plan.at_turn_limit == "draw":
        problems.add("mission.at_turn_limit", "cannot be a draw without sudden victory, or no objective would count")
    for role in ROLES:
        if plan.orders(role).objectives_needed > max(1, have := len(plan.aims_of(role))):
            problems.add(f"mission.{role}.objectives_needed", f"is more than the {have} that the {role} can take")


def _check_reserves(plan: Plan, role: Role, content: Content, problems: Problems) -> None:
    orders, place = plan.orders(role), f"mission.{role}"
    if orders.scattered and len(orders.entries) != 3:
        problems.add(f"{place}.scattered", "needs exactly three entry zones: left, centre and right")
    if orders.has_reserves and orders.reserves_from_turn > plan.turn_limit:
        problems.add(f"{place}.reserves_from_turn", f"is after the last turn, {plan.turn_limit}")
    players = (player for player in content.scenario.players if player.side in _sides(plan, role))
    smallest = min((content.forces[name] for own in players for name in own.forces), key=lambda own: len(own.platoons))
    for index, number in enumerate(orders.reserve_platoons, 1):
        if number > (count := len(smallest.platoons)):
            problems.add(f"{place}.reserve_platoons[{index}]", f"is {number}, but {smallest.name} has only {count}")
