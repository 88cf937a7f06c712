"""Tank Aces and Air Power in the editor."""

import tomllib

import pytest

from counterfire.engine import BadInput
from counterfire.gamebase.open_table.drawing import SCALE
from counterfire.games.tank_aces.plan import standard_data
from tests.workshop.editing import Editing, fields_in

US, GERMAN = "scenario.sides.0", "scenario.sides.1"


def at(east, south):
    return east * SCALE, south * SCALE


def faults(draft):
    return {fault.path: fault.text for fault in draft.view().faults}


@pytest.mark.long
def test_a_new_mission_can_be_played_and_its_zones_follow_the_tables_length(tmp_path):
    draft = Editing.new(tmp_path, "tank-aces", "countryside")
    draft.do("fill-in", "scenario.mission.table_length", 144)
    assert draft.get("scenario.mission.defender.zones") == [{"outline": [[0, 0], [144, 0], [144, 10], [0, 10]]}]
    zone = draft.use("zones defender", at(0, 30), at(20.2, 44))
    assert draft.get(zone) == {"box": [10, 37, 20, 14]}
    assert faults(draft) == {zone: "Overlaps a deployment zone of the attacker."}
    draft.drag(zone, at(10, 37), at(10, 20))
    assert faults(draft) == {}


def test_a_village_keeps_off_the_road_and_has_a_name(tmp_path):
    draft = Editing.new(tmp_path, "tank-aces")
    draft.use("lay road", at(0, 24), at(72, 24))
    name = draft.use("village new", at(30, 24))
    road, *houses = (
        draft.bench.designer.figure(f"ground.features.{n}") for n in range(len(draft.get("ground.features")))
    )
    assert len(houses) >= 4
    assert not any(house.region.overlaps(road.region) for house in houses)
    assert draft.get(name)["name"]


@pytest.mark.long
def test_a_standard_mission_is_shown_and_made_ones_own_and_put_back(tmp_path):
    draft = Editing.of(tmp_path, "tank-aces/encounter")
    zone = next(thing for thing in draft.view().things if thing.name == "Attacker's deployment")
    assert not zone.grip
    draft.use("mission own")
    assert tomllib.loads(draft.texts["scenario"])["mission"] == standard_data("encounter")
    assert "[mission.attacker]" in draft.texts["scenario"]
    draft.use("objective new", at(36, 24))
    assert faults(draft) == {}
    draft.do("fill-in", "scenario.which_mission", "scrapyard")
    assert (draft.get("scenario.mission"), draft.get("scenario.campaign_turn")) == ("scrapyard", 2)


def test_a_dear_force_is_marked_at_its_menu(tmp_path):
    draft = Editing.of(tmp_path, "tank-aces/scrapyard-500")
    draft.do("fill-in", "scenario.players.1.forces.0", "german-700")
    assert "the limit is 500" in faults(draft)["scenario.players.1.forces.0"]


@pytest.mark.long
def test_a_scenario_on_a_generated_table_opens_and_drawing_makes_the_table_its_own(tmp_path):
    first = Editing.new(tmp_path, "tank-aces")
    first.do("fill-in", "scenario.tables.0", "generated")
    draft = Editing.of(tmp_path, first.save(), as_copy=True)
    count = len(draft.get("ground.features"))
    draft.use("lay wood", at(5, 5))
    (table,) = draft.own.scenario(draft.save()).content["tables"].values()
    assert len(table["features"]) == count + 1 > 10


def test_the_to_do_list_leads_to_an_air_power_battle_and_shows_no_id(tmp_path):
    draft = Editing.new(tmp_path, "air-power")
    assert set(faults(draft)) == {f"{US}.units", f"{GERMAN}.units", "scenario.objective.area"}
    village = draft.use("lay village", at(24, 14))
    draft.use("force 0 us-500")
    draft.use("unit 1 panther", at(20, 4))
    view = draft.view(village)
    assert view.faults == []
    assert not [
        each
        for each in fields_in([view.selected, *(f for tab in view.tabs for f in tab.fields)])
        if each.path.endswith(".id")
    ]
    draft.do("remove", village)
    draft.use("lay hill", at(30, 20))
    assert set(faults(draft)) == {"scenario.objective.area"}
    draft.use("objective pick", at(31, 20))
    assert draft.get("scenario.objective.area") == draft.get("ground.features.0.id")


def test_a_unit_is_dragged_to_a_blind_to_each_tray_and_back(tmp_path):
    draft = Editing.new(tmp_path, "air-power")
    draft.use("blind 1", at(10, 3))
    unit = draft.use("unit 1 stug", at(20, 4))
    for to, key in (((10, 3), "blinds.0.units"), ((10, -2), "hidden"), ((40, -2), "reserves"), ((30, 9), "units")):
        unit = draft.drag(unit, at(0, 0), at(*to))
        assert unit == f"{GERMAN}.{key}.0"
    side = draft.get(GERMAN)
    assert (side["units"], side["hidden"], side["reserves"]) == ([{"type": "stug", "at": [30, 9]}], [], [])
    assert side["deploy"] == 9
    draft.drag(f"{GERMAN}.deploy", at(24, 9), at(24, 12.2), "depth")
    assert draft.get(f"{GERMAN}.deploy") == 12
    assert draft.do("fill-in", f"{unit}.starts", "blinds.0.units") == f"{GERMAN}.blinds.0.units.0"


def test_a_full_blind_takes_no_more(tmp_path):
    draft = Editing.of(tmp_path, "air-power/village")
    draft.use("unit 1 stug", at(17, 4))
    with pytest.raises(BadInput, match="at most 4"):
        draft.use("unit 1 stug", at(17, 4))


@pytest.mark.long
def test_units_follow_their_edge_and_a_new_table(tmp_path):
    draft = Editing.of(tmp_path, "air-power/column")
    draft.do("fill-in", f"{US}.edge", "east")
    assert (draft.get(f"{US}.units.0.at"), draft.get(f"{GERMAN}.edge")) == ([46.5, 16], "west")
    draft.do("fill-in", "ground.width", 40)
    assert faults(draft) == {}
    draft.do("fill-in", "scenario.table", "village")
    assert draft.get(f"{US}.units.0.at") == [34.5, 16]
