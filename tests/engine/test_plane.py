"""The open table's geometry, against shapely."""

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from shapely import LineString, Point, Polygon, box

from counterfire.space import plane

seeded = settings(derandomize=True, deadline=None, max_examples=120, database=None)
points = st.tuples(st.integers(0, 3000), st.integers(0, 3000))
angles = st.integers(0, 359)
hulls = st.builds(plane.rectangle, points, angles, st.integers(50, 1500), st.integers(50, 1500))


@st.composite
def stars(draw):
    """Polygons with dents, as woods have."""
    centre, radii = draw(points), draw(st.lists(st.integers(100, 1200), min_size=4, max_size=10))
    return plane.Region([plane.step(centre, 360 * at // len(radii), radius) for at, radius in enumerate(radii)])


regions = hulls | stars()


@seeded
@given(regions, points)
def test_a_point_is_inside_or_so_far_away(region, point):
    shape = Polygon(region.corners)
    assert region.distance_to(point) == pytest.approx(shape.distance(Point(point)), abs=1e-6)
    assume(shape.boundary.distance(Point(point)) > 0.01)
    assert region.holds(point) == shape.contains(Point(point))


@seeded
@given(regions, points, points)
def test_a_line_runs_so_far_inside_and_comes_so_near(region, start, end):
    assume(start != end)
    shape, line = Polygon(region.corners), LineString([start, end])
    assert region.clearance(start, end) == pytest.approx(shape.distance(line), abs=1e-6)
    assume(shape.boundary.intersection(line).length == 0)
    inside = sum(far - near for near, far in region.spans(start, end)) * plane.distance(start, end)
    assert inside == pytest.approx(shape.intersection(line).length, abs=1e-4)


@seeded
@given(regions, regions)
def test_two_regions_are_so_far_apart(one, other):
    a, b = Polygon(one.corners), Polygon(other.corners)
    assert plane.gap(one, other) == pytest.approx(a.distance(b), abs=0.501)
    assume(not a.touches(b))
    assert one.overlaps(other) == a.intersects(b)


@seeded
@given(st.lists(points, min_size=2, max_size=5, unique=True), st.integers(1, 6000))
def test_a_path_is_cut_where_shapely_cuts_it(path, far):
    assert Point(plane.cut_short(path, far)[-1]).distance(LineString(path).interpolate(far)) < 1
    assert plane.length(path) == pytest.approx(LineString(path).length, abs=0.501)


@seeded
@given(points, angles)
def test_bearings_and_notation_go_there_and_back(point, angle):
    assert plane.bearing(point, plane.step(point, angle, 1000)) == angle
    assert plane.read_point(plane.write_point(point)) == point


def test_north_is_up_and_angles_run_clockwise():
    assert [plane.step((0, 0), angle, 100) for angle in (0, 90)] == [(0, -100), (100, 0)]
    assert plane.rectangle((0, 0), 90, 250, 124).box == (-125, -62, 125, 62)
    assert plane.ribbon([(0, 0), (500, 0)], 200).box == (0, -100, 500, 100)
    assert plane.Region([(0, 0), (9, 9), (9, 0), (0, 9)]).crosses_itself()
    assert [plane.read_point(text) for text in ("1,-2", "1.234,2", "nan,1", "1")] == [None] * 4


@seeded
@given(st.lists(regions, max_size=6), points, points, st.integers(0, 300))
def test_an_index_finds_all_that_reach_into_a_box(filed, one, other, margin):
    found = plane.Index((region, region) for region in filed).near(one, other, margin)
    around = box(*plane.box_round((one, other), margin))
    assert {region for region in filed if around.intersects(Polygon(region.corners))} <= set(found)


def test_a_distance_just_over_a_limit_never_reads_as_within_it():
    assert [plane.inches(far) for far in (1600, 1601, 3151)] == ['16"', '16.1"', '31.6"']
    assert [plane.inches_left(far) for far in (400, 399, -5)] == ['4"', '3.9"', '0"']
