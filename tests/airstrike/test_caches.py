"""Each cache, and each narrowing of candidates, beside an oracle that uses none of them."""

from functools import cache
from heapq import heappop, heappush
from random import Random

import pytest

from counterfire.api import catalogue
from counterfire.api.session import GameSession
from counterfire.games.airstrike.bots.flying import CAUTION, Pilot
from counterfire.games.airstrike.bots.tables import Places, highest
from counterfire.games.airstrike.rules import actions, flight_paths, planes, targets, terrain
from counterfire.games.airstrike.rules.fire import FirePhase
from counterfire.games.airstrike.rules.flight_paths import TURNS, Course
from counterfire.games.airstrike.rules.movement import MovementPhase
from counterfire.games.airstrike.rules.moving import ChooseDestination
from counterfire.games.airstrike.rules.ogres import marks
from counterfire.games.airstrike.rules.overrun import starts_overrun
from counterfire.games.airstrike.rules.reach import blocked_reach, open_reach
from counterfire.games.airstrike.rules.routes import first_steps, points_left, routes, why_immobile
from counterfire.games.airstrike.state import Battle
from counterfire.space import hexes
from tests.airstrike.table import Table
from tests.conformance import positions, sampled

SCENARIOS = ["breakthrough", "vertical-envelopment", "mark-iii"]


@cache
def rules_of(name):
    return GameSession.start(catalogue.find_scenario(f"airstrike/{name}"), 0).match.rules


def rebuilt(battle):
    """The same position, in a battle that has never worked anything out."""
    twin = Battle(battle.setting, battle.player_turn, battle.serial, battle.lost)
    twin.phase, twin.map, twin.clouds, twin.blasts = battle.phase, battle.map, battle.clouds, battle.blasts
    twin.standing = battle.standing
    for unit in battle.units.values():
        twin.add(unit)
    return twin


def asked(name, kind):
    for match, seat, _ in sampled(rules_of(name), seed=2, about=200):
        if isinstance(question := match.state.steps[-1], kind):
            yield match.state, seat, question


@pytest.mark.parametrize("name", SCENARIOS)
def test_what_a_battle_remembers_never_changes_its_choices(name):
    for match, seat, _ in positions(rules_of(name), seed=2, every=2):
        question = match.state.steps[-1]
        assert match.choices() == question.choices(rebuilt(match.state), seat)
        assert len(match.choices()) > 1 or not question.offers_several(match.state)


def every_movement_order(battle, seat):
    """Far more than could be legal. Of the two ways to name a merge, one is listed."""
    yield "end"
    for unit in battle.force(seat):
        around = [hexes.label(near) for near in battle.map.neighbours.get(unit.hex, ())]
        company = [other.id for other in battle.units.values() if other.hex == unit.hex]
        whats = ["", f"{unit.hex:04d}", *around, *(f"{unit.hex:04d}/{near}" for near in around), *company]
        yield from (f"{verb} {unit.id} {what}".rstrip() for verb in actions.ACTIONS for what in whats)
        yield from (f"move {unit.id}", f"split {unit.id}", f"ungroup {unit.id}")
        yield from (f"{verb} {unit.id} {other}" for verb in ("merge", "group") for other in company if other > unit.id)


@pytest.mark.parametrize("name", SCENARIOS)
def test_no_legal_order_is_missing_from_the_candidates(name):
    phases, moves = [*asked(name, MovementPhase)][::6], [*asked(name, ChooseDestination)][::8]
    assert phases
    assert moves
    for battle, seat, question in phases:
        legal = {order for order in every_movement_order(battle, seat) if question.allows(battle, order)}
        assert set(question.choices(battle, seat)) == legal
    for battle, seat, question in moves:
        orders = [*(f"to {hex_:04d}" for hex_ in battle.map.grid), *(f"with {id_}" for id_ in battle.units)]
        legal = {order for order in (*orders, "land", "exit") if question.allows(battle, order)}
        assert set(question.choices(battle, seat)) == legal


@pytest.mark.parametrize("name", SCENARIOS)
def test_the_targets_and_their_guns_are_those_that_trying_every_weapon_finds(name):
    found = 0
    for battle, seat, question in asked(name, FirePhase):
        arms = [(unit, weapon) for unit in battle.force(seat) for weapon in unit.type.weapons]
        guns = [targets.unfired(*arm) for arm in arms if not targets.why_silent(battle, *arm, None)]
        wanted = []
        for foe in battle.enemies(seat):
            bearing = [gun for gun in guns if not targets.why_no_shot(battle, gun, foe, None)]
            assert targets.guns_on(battle, seat, foe.id, None) == bearing
            wanted += [f"target {mark}" for mark in marks(foe) if bearing]
        assert [choice for choice in question.choices(battle, seat) if choice.startswith("target ")] == wanted
        found += len(wanted)
    assert found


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
    map_, luck = rules_of("breakthrough").set_up().map, Random(1)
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


@pytest.mark.parametrize("name", ["breakthrough", "mark-iii"])
def test_a_units_routes_in_play_are_those_of_a_plain_search_round_the_enemy(name):
    stopped = 0
    for battle, seat, _ in asked(name, MovementPhase):
        map_, armed = battle.map, [foe for foe in battle.enemies(seat) if foe.type.weapons or foe.load]
        for unit in battle.force(seat) if battle.phase == "movement" else ():
            if unit.plane or unit.copter or unit.spent or why_immobile(battle, unit) or not unit.hex:
                continue
            assert set(first_steps(battle, unit)) <= set(routes(battle, unit))
            if unit.hex not in map_.road_hexes and map_.terrain[unit.hex] not in ("water", "sand"):
                blocked = {foe.hex for foe in armed if starts_overrun(unit, foe)} - {unit.hex}
                wanted = plain_routes(map_, unit.type.mode, unit.hex, points_left(battle, unit), blocked)
                assert [*routes(battle, unit).items()] == wanted
                stopped += not blocked.isdisjoint(dict(wanted))
    assert stopped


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
