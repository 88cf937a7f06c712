"""Airstrike's tools."""

import pytest

from counterfire.games.airstrike.designer.generator import LANDS, generated
from counterfire.games.airstrike.hexmap import HexMap
from counterfire.games.airstrike.scenario import MapFile
from counterfire.games.airstrike.values import standard_values
from counterfire.games.airstrike.view.geometry import centre, midway
from counterfire.space.hexes import Grid
from tests.workshop.editing import Editing

KINDS = standard_values().terrain


@pytest.fixture
def draft(tmp_path):
    return Editing.new(tmp_path, "airstrike")


def map_of(draft):
    return HexMap(MapFile(**draft.get("ground")), KINDS)


def hexes_of(draft, kind):
    return {hex_ for hex_, found in map_of(draft).terrain.items() if found == kind}


def test_a_brush_paints_what_it_passes_over_and_fill_stops_at_other_terrain(draft):
    draft.use("paint forest", centre(301), centre(312))
    assert hexes_of(draft, "forest") == set(range(301, 313))
    draft.use("paint water", centre(101), nib="fill")
    assert hexes_of(draft, "water") == {*range(101, 113), *range(201, 213)}
    draft.use("paint town", centre(905), nib="7")
    assert hexes_of(draft, "town") == {905, 904, 906, 804, 805, 1004, 1005}


def test_sand_by_water_is_a_beach_until_the_water_goes(draft):
    draft.use("paint water", centre(505))
    draft.use("paint sand", centre(506))
    assert map_of(draft).beaches == {(505, 506), (506, 505)}
    draft.use("paint clear", centre(505))
    assert map_of(draft).beaches == set()


def test_rubbing_out_cuts_a_road_and_takes_a_stream(draft):
    draft.use("draw roads", centre(501), centre(507))
    draft.use("draw streams", side := midway(centre(801), centre(802)))
    assert map_of(draft).streams == {(801, 802), (802, 801)}
    draft.use("rub", centre(504))
    draft.use("rub", side)
    assert (map_of(draft).road_lines, map_of(draft).streams) == ([[501, 502, 503], [505, 506, 507]], set())


def test_a_problem_lies_on_its_unit_or_its_hex_until_it_is_mended(draft):
    draft.use("paint water", centre(505))
    draft.use("paint mountain", centre(909))
    tank = draft.use("unit 0 heavy-tank", centre(505))
    draft.use("unit 1 bomber", centre(303))
    lone_peak, afloat = draft.view().faults
    assert (lone_peak.spots, afloat.path) == ([centre(909)], tank)
    draft.drag(tank, centre(505), centre(606))
    draft.use("paint mountain", centre(909), nib="7")
    sides = draft.own.scenario(draft.key).content["scenario"]["sides"]
    assert [side["units"] for side in sides] == [[{"type": "heavy-tank", "at": "0606"}], [{"type": "bomber"}]]


def test_a_smaller_map_keeps_its_units_and_cuts_its_roads(draft):
    draft.use("draw roads", centre(505), centre(512))
    objective = draft.use("objective 0", centre(512))
    draft.do("fill-in", "ground.rows", 6)
    assert (map_of(draft).road_lines, draft.get(f"{objective}.at")) == ([[505, 506]], "0506")


def test_a_zone_is_as_deep_as_it_is_dragged_from_its_sides_edge(draft):
    zone = draft.use("zone 0", centre(511))
    assert draft.get(zone) == {"depth": 2}
    draft.drag(zone, centre(511), centre(508))
    assert draft.get(zone) == {"depth": 5}


@pytest.mark.parametrize("land", [land for land in LANDS if land != "blank"])
def test_a_generated_map_is_sound_and_has_a_town(land):
    for seed in range(5):
        assert "town" in HexMap(MapFile(**generated(land, Grid(15, 12), seed, KINDS)), KINDS).terrain.values()


def test_the_levels_of_victory_follow_a_sides_name_and_stay_in_order_when_one_is_added(draft):
    for side in (0, 1):
        draft.use(f"unit {side} gev", centre(501 + side))
    draft.do("fill-in", "scenario.sides.1.name", "Garrison")
    draft.do("fill-in", "scenario.victory.0.name", "The station falls")
    draft.do("add", "scenario.victory")
    assert [(fact.label, fact.value) for fact in draft.own.scenario(draft.key).briefing.victory] == [
        ("The station falls", "Blue 1 point ahead, or better: a win for Blue"),
        ("Victory for Garrison", "Blue from 19 points behind to level"),
        ("New level", "Blue 20 points behind, or worse: a win for Garrison"),
    ]
