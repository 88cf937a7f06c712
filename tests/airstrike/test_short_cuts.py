"""Whatever only saves time, beside the plain way of working it out."""

from heapq import heappop, heappush
from itertools import dropwhile
from random import Random

import pytest

from counterfire.api import catalogue
from counterfire.api.session import GameSession
from counterfire.games.airstrike.bots.flying import CAUTION, Pilot
from counterfire.games.airstrike.bots.tables import Places, highest
from counterfire.games.airstrike.rules import errands, flight_paths, planes, squads, targets, terrain
from counterfire.games.airstrike.rules.fire import FirePhase
from counterfire.games.airstrike.rules.flight_paths import TURNS, Course
from counterfire.games.airstrike.rules.movement import MovementPhase
from counterfire.games.airstrike.rules.moving import ChooseDestination
from counterfire.games.airstrike.rules.reach import blocked_reach, open_reach
from counterfire.games.airstrike.rules.routes import why_immobile
from counterfire.games.airstrike.state import UNIT_DEFAULTS
from counterfire.space import hexes
from tests.airstrike.table import Table
from tests.conformance import positions


def rules_of(name):
    return GameSession.start(catalogue.find_scenario(f"airstrike/{name}"), 0).match.rules


def can_move(battle, unit):
    if unit.plane:
        return not planes.why_not_fly(battle, unit)
    return not why_immobile(battle, unit) and ChooseDestination((unit.id,)).choices(battle, unit.side)


def plain_movement_choices(battle, side):
    force = battle.force(side)
    moves = [f"move {unit.id}" for unit in force if can_move(battle, unit)]
    regroupings = [choice for unit in force if unit.type.infantry for choice in squads.regroupings(battle, unit)]
    chores = [choice for unit in force for choice in errands.choices(battle, unit)]
    return moves + regroupings + chores + ["end"] * (not any(unit.plane and can_move(battle, unit) for unit in force))


@pytest.mark.parametrize("name", ["breakthrough", "vertical-envelopment", "mark-iii"])
def test_what_is_kept_between_orders_offers_what_the_plain_rules_would(name):
    for match, seat, _ in positions(rules_of(name), seed=2):
        afresh, question = match.state.copy(), match.state.steps[-1]
        afresh.forget(*afresh.setting.sides)
        assert match.choices() == question.choices(afresh, seat)
        if isinstance(question, MovementPhase):
            assert match.choices() == plain_movement_choices(afresh, seat)
        if isinstance(question, FirePhase):
            guns = targets.ready_guns(afresh, seat, None)
            marks = [
                foe for foe in afresh.enemies(seat) if not all(targets.why_no_shot(afresh, g, foe, None) for g in guns)
            ]
            assert targets.exposed(afresh, seat) == marks


def test_a_unit_cannot_move_once_a_crowd_has_filled_its_only_way_out():
    tanks = {"slow": "mobile-howitzer 0101", "a": "heavy-tank 0102", "b": "heavy-tank 0103"}
    table = Table(tanks, terrain={"crater": "0201"}, scenario_keys={"stacking": 2})
    assert table.spelled("move slow") in table.match.choices()
    table.play("move b", "to 0102")
    assert table.spelled("move slow") not in table.match.choices()


def test_a_copter_is_not_offered_a_hex_where_the_air_stack_has_no_room_for_it():
    stack = dict.fromkeys("ab", "heavy-copter 0506") | {"c": "light-copter 0506"}
    table = Table(stack | {"light": "light-copter 0505", "attack": "attack-copter 0505"})
    assert table.reach("light") - table.reach("attack") >= {"0506"}


def test_a_unit_cannot_move_if_the_terrain_on_every_side_is_barred_to_it():
    table = Table({"tank": "heavy-tank 0101", "squad": "infantry 0101"}, terrain={"water": "0102 0201 0202"})
    assert table.spelled("move tank") not in table.match.choices()
    assert table.spelled("move squad") in table.match.choices()


def test_each_thing_that_a_unit_did_is_cleared_at_the_end_of_the_turn():
    table = Table({"tank": "heavy-tank 0505"})
    fresh = table["tank"]
    for name in dropwhile("moved".__ne__, UNIT_DEFAULTS):
        table.battle.update(fresh, **{name: type(UNIT_DEFAULTS[name])("1")})
        assert table["tank"] != fresh
        table.battle.clear_turn()
        assert table["tank"] == fresh, name


def plain_routes(map_, mode, start, points, blocked):
    best, queue = {}, [(False, False, 0, (start,))]
    while queue:
        _, stops, cost, path = route = heappop(queue)
        here = path[-1]
        if best.setdefault(here, route) is route and not stops and here not in blocked:
            for step in filter(
                None, (terrain.step(map_, mode, here, near, not cost) for near in map_.neighbours[here])
            ):
                near, hazard, halts, price = step
                if not cost or cost + price <= points:
                    heappush(queue, (hazard, halts, cost + price, (*path, near)))
    return [(hex_, route) for hex_, route in best.items() if hex_ != start]


@pytest.mark.parametrize("mode", ["gev", "heavy", "infantry", "light", "copter"])
def test_reach_is_what_a_plain_search_finds_and_only_a_crossed_hex_changes_it(mode):
    map_, luck = rules_of("breakthrough").setting.map, Random(1)
    no_bonus = [
        hex_ for hex_, kind in map_.terrain.items() if hex_ not in map_.road_hexes and kind not in ("water", "sand")
    ]
    for start in luck.sample(no_bonus, 40):
        allowance = mode, start, 4, True, True, ""
        open_country = open_reach(map_, allowance)
        blocked = frozenset(hex_ for hex_ in open_country.routes if luck.random() < 0.2)
        assert [*blocked_reach(map_, allowance, blocked).routes.items()] == plain_routes(map_, mode, start, 4, blocked)
        elsewhere = set(open_country.routes).difference(hexes.hexes_of(open_country.crossed))
        assert [*open_country.routes.items()] == plain_routes(map_, mode, start, 4, elsewhere)


def plain_endings(battle, course):
    if not course.left or course.hex not in battle.map.terrain:
        return [course.hex]
    return [hex_ for _, further in course.next_hexes() for hex_ in plain_endings(battle, further)]


@pytest.mark.parametrize("course", [Course(1212, 0, 0, 1, 4), Course(303, 5, 7, 2, 5), Course(2302, 1, 1, 3, 7)])
def test_a_move_ends_where_the_turning_rule_leads(course):
    battle = Table({}).battle
    assert list(flight_paths.endings(battle, course)) == plain_endings(battle, course)


def test_the_highest_of_some_sheets_is_their_maximum_in_each_hex():
    grid, luck = hexes.Grid(9, 7), Random(3)
    sheets = [(hexes.distances(at), [luck.uniform(-9, 9) for _ in range(6)]) for at in (101, 504, 907)]
    codes, values = highest(grid, sheets, -99)
    for hex_ in grid:
        assert values[codes[hex_]] == max(table[min(far[hex_], 5)] for far, table in sheets)
    assert {values[codes[hex_]] for hex_ in grid.rim()} == {-99}


def plain_prospect(pilot, course, second):
    """The best of every path, for a fighter with the sky to itself."""
    terrain = pilot.battle.map.terrain
    if course.hex not in terrain:
        return pilot.leaving
    if course.left:
        return max(plain_prospect(pilot, further, second) for _, further in course.next_hexes())
    ends = [course, *(course.after(turn) for turn in TURNS if turn in course.options())]
    if second:
        again = (Course(end.hex, end.facing, end.straight, end.radius, second) for end in ends)
        return max(pilot.outlook.shot(each.hex, each.facing) + plain_prospect(pilot, each, 0) for each in again)
    (danger,), aims = pilot.outlook.dangers(Places.of([course.hex]), CAUTION), []
    for nose in (hexes.ahead(end.hex, end.facing, 4) for end in ends):
        pulls = (0.3 * min(gain, 8) - 0.4 * hexes.distance(nose, at) for at, gain in pilot.goals.items())
        aims.append(max(-3.5, *pulls) if nose in terrain else -4)
    return pilot.press * max(aims) - danger


@pytest.mark.parametrize("place", ["1212 n", "0308 nw", "0905 se", "1514 sw", "2003 ne"])
def test_a_chart_values_a_course_as_trying_every_path_would(place):
    table = Table({"jet": f"fighter {place}"}, {"a": "missile-tank 1107", "b": "gev 0512", "c": "howitzer 1509"})
    pilot = Pilot(table.battle, table["jet"])
    starts = [course for _, course in planes.course_at(table.battle, table["jet"], "5/4").next_hexes()]
    wanted = [plain_prospect(pilot, course, 4) for course in starts]
    assert [without for _, without in pilot._entering(starts, 4, False)] == pytest.approx(wanted)
