"""Composing an Air Assault mission. The figures are those on the cards."""

import pytest

from counterfire.api.session import GameSession
from counterfire.engine import BadInput
from counterfire.games.air_assault.designer import layout, starts
from counterfire.games.air_assault.designer.drawing import MISSION, SQUADRON
from counterfire.games.air_assault.designer.plan import Plan
from counterfire.games.air_assault.set_up import standard_values
from tests.workshop.editing import Editing

FIRST, SECOND, OFF = layout.bay(0).middle, layout.bay(1).middle, (-10, -10)


def faults(draft):
    return {fault.path: fault.text for fault in draft.view().faults}


def test_a_blank_mission_is_filled_from_the_shelves_and_plays_as_it_was_laid_out(tmp_path):
    draft = Editing.new(tmp_path, "air-assault")
    assert faults(draft) == {SQUADRON: "Needs at least one aircraft."}
    draft.use("target convoy")
    draft.use("aircraft ah-64a")
    draft.use("pilot tex", FIRST)
    draft.use("level ace", FIRST)
    draft.do("fill-in", f"{MISSION}.so", 0)
    draft.use("load agm-114", FIRST)
    draft.drag(f"{MISSION}.band", OFF, layout.band("friendly-rear").middle)
    state = GameSession.start(draft.own.scenario(draft.key), seed=0).match.state
    assert [(each.id, each.pilot, each.load) for each in state.sent] == [("ah-64a-1", "tex", ("agm-114",))]
    assert (state.pilots["tex"].level, state.mission.band, state.so) == (5, "friendly-rear", 1)


def test_counters_and_pilots_move_between_aircraft_and_a_drop_that_does_not_fit_changes_nothing(tmp_path):
    draft, third = Editing.of(tmp_path, "air-assault/strike"), layout.bay(2).middle
    before = draft.texts
    with pytest.raises(BadInput, match="cannot carry the Mk"):
        draft.drag(f"{SQUADRON}.0.load.mk-20", FIRST, SECOND)
    with pytest.raises(BadInput, match="Thor flies the A-10"):
        draft.drag(f"{SQUADRON}.0.pilot", FIRST, SECOND)
    assert draft.texts == before
    draft.drag(f"{SQUADRON}.1.load.lau-61", SECOND, OFF)
    draft.drag(f"{SQUADRON}.2.load.agm-114", third, SECOND)
    draft.drag(f"{SQUADRON}.1.pilot", SECOND, third)
    draft.drag(f"{SQUADRON}.0", FIRST, OFF)
    assert [(each["pilot"], each["load"]) for each in draft.get(SQUADRON)] == [
        ("montana", {"aim-9": 1, "agm-114": 5}),
        ("rock", {"aim-9": 1, "agm-114": 3, "lau-61": 1}),
    ]


def test_a_load_that_would_be_left_off_is_marked_and_the_scenario_still_opens(tmp_path):
    draft = Editing.of(tmp_path, "air-assault/strike")
    draft.do("fill-in", f"{SQUADRON}.1.load", {"agm-114": 9})
    # An AH-64A carries 8 weight points, less 1 for the Front Line.
    assert faults(draft) == {f"{SQUADRON}.1.load.agm-114": "2 will be left off. Over its limit of 7 weight points."}
    assert draft.view().seats


def test_an_aircrafts_menus_hold_only_what_fits_it(tmp_path):
    draft = Editing.of(tmp_path, "air-assault/strike")
    _, pilot, _, load = draft.view(f"{SQUADRON}.1").selected.fields
    pilots = dict(pilot.choices)
    assert "tex" in pilots
    assert not {"thor", "montana"} & pilots.keys()
    assert "lau-68" in dict(load.choices)
    assert "mk-20" not in dict(load.choices)


def test_an_assault_with_no_soldier_who_can_win_it_is_marked(tmp_path):
    draft = Editing.of(tmp_path, "air-assault/allied-vip")
    draft.do("remove", f"{SQUADRON}.0.load.medic")
    assert "No soldier aboard can rescue" in faults(draft)[f"{MISSION}.target"]


@pytest.mark.parametrize("seed", range(6))
def test_a_random_mission_is_armed_and_sound(seed):
    plan = Plan(starts.scenario("random", standard_values()), standard_values())
    plan.make_at_random(seed)
    line = plan.line()
    assert (line.problems.found, line.left_off) == ([], {})
    assert any(each.load for each in line.state.sent)


def test_a_campaign_is_made_from_its_two_cards(tmp_path):
    draft = Editing.new(tmp_path, "air-assault", "campaign")
    draft.use("campaign libya-1984")
    draft.use("situation surge")
    assert draft.own.scenario(draft.key).briefing.victory[0].value == "Libya 1984, Surge"
