from functools import cache
from math import atan2, cos, degrees, dist, radians, sin, sqrt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from shapely import LineString, Polygon

from counterfire.space import hexes
from counterfire.space.hexes import Grid

GRID = Grid(14, 14)
inner = st.sampled_from([hex_ for hex_ in GRID if len(GRID.neighbours(hex_)) == 6])
seeded = settings(derandomize=True, deadline=None, max_examples=150, database=None)


@cache
def outline(hex_):
    x, y = hexes.centre(hex_)
    return Polygon([(x + cos(radians(angle)), y + sin(radians(angle))) for angle in range(0, 360, 60)])


@seeded
@given(inner)
def test_steps_lead_to_touching_hexes_clockwise_from_north(hex_):
    x, y = hexes.centre(hex_)
    for direction in range(6):
        near = hexes.step(hex_, direction)
        bearing = radians(60 * direction)
        assert dist(hexes.centre(near), (x + sqrt(3) * sin(bearing), y - sqrt(3) * cos(bearing))) < 1e-9
        assert hexes.direction(hex_, near) == direction


@seeded
@given(inner, inner)
def test_distance_is_the_fewest_steps(start, end):
    reached, steps = {start}, 0
    while end not in reached:
        reached |= {near for hex_ in reached for near in GRID.neighbours(hex_)}
        steps += 1
    assert hexes.distance(start, end) == steps


@seeded
@given(inner, inner)
def test_a_line_crosses_the_hexes_that_shapely_finds(start, end):
    line = LineString([hexes.centre(start), hexes.centre(end)])
    near = [hex_ for hex_ in GRID if hex_ not in (start, end) and outline(hex_).distance(line) < 0.1]
    entered = {hex_ for hex_ in near if outline(hex_).buffer(-1e-6).intersects(line)}
    skirted = {hex_ for hex_ in near if outline(hex_).buffer(1e-6).intersection(line).length > 0.5} - entered
    crossings = list(hexes.between(start, end))
    assert {crossing[0] for crossing in crossings if len(crossing) == 1} == entered
    assert {hex_ for crossing in crossings if len(crossing) == 2 for hex_ in crossing} == skirted


@seeded
@given(inner, inner, st.integers(0, 5), st.sampled_from([60, 120]))
def test_arcs_agree_with_bearings(start, end, facing, width):
    (x1, y1), (x2, y2) = hexes.centre(start), hexes.centre(end)
    off_the_nose = abs((degrees(atan2(x2 - x1, y1 - y2)) - 60 * facing + 180) % 360 - 180)
    assert hexes.in_arc(start, facing, end, width) == (start == end or off_the_nose <= width / 2 + 1e-6)


@pytest.mark.parametrize("text", ["", "505", "05055", "05 5", "\u0660\u0665" * 2, "-505"])
def test_only_four_digits_name_a_hex(text):
    assert hexes.parse(text) is None


@pytest.mark.parametrize("start", [101, 202, 5049, 9801, 9898, 198])
def test_the_tables_of_distances_agree_with_the_distance(start):
    board = hexes.Grid(hexes.MAX_SIDE, hexes.MAX_SIDE)
    far = {hex_: hexes.distance(start, hex_) for hex_ in board}
    assert {hex_: hexes.distances(start)[hex_] for hex_ in board} == far
    assert hexes.within(start, 3) == {hex_ for hex_ in board if far[hex_] <= 3}


@pytest.mark.parametrize("start", [1010, 1110])
def test_so_many_hexes_ahead_is_so_many_steps(start):
    for direction in range(6):
        reached = start
        for count in range(8):
            assert hexes.ahead(start, direction, count) == reached
            reached = hexes.step(reached, direction)


@pytest.mark.parametrize("radius", [-1, 0, 3, 8, 60, 150])
@pytest.mark.parametrize("centre", [101, 304, 404, 708, 809, 9595, 9596, 9898])
def test_a_zone_holds_the_hexes_within_its_radius_and_others_only_by_running_over_the_top_or_foot(centre, radius):
    near = {hex_ for hex_ in Grid(98, 98) if hexes.distance(centre, hex_) <= radius}
    held = set(hexes.hexes_of(hexes.zone(centre, radius)))
    assert held >= near
    others = held.intersection(Grid(98, 98)) - near
    assert all(abs(hex_ % 100 - centre % 100) >= 100 - radius for hex_ in others)


@seeded
@given(inner, inner, st.integers(0, 5), st.integers(-6, 6))
def test_a_carried_sheet_turns_every_direction_alike(origin, to, direction, turns):
    ahead = hexes.step(hexes.step(origin + 2020, direction), (direction + 1) % 6)
    turned = hexes.step(hexes.step(to + 4040, (direction + turns) % 6), (direction + 1 + turns) % 6)
    assert hexes.carried(ahead, origin + 2020, to + 4040, turns) == turned


def test_the_rim_is_the_ring_just_off_the_map():
    assert Grid(2, 2).rim() == {0, 1, 2, 100, 103, 200, 203, 301, 302, 303}
