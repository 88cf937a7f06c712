"""Moves: their corners, their length and what is in their way."""

import pytest

from counterfire.space.plane import INCH, bearing, distance, read_point
from tests.air_power.table import area, moving, pulse

rule = pytest.mark.rule


@rule("C-1")
def test_a_move_has_four_corners_at_most_and_none_in_its_last_inch():
    corners = "; ".join(f"corner; to {place}" for place in ("10,29", "11,29", "11,28", "12,28"))
    table = moving()
    assert table.allows(f"unit a; {corners}; to 12,22")
    assert table.why_not(f"unit a; {corners}; to 12,21.9") == "C-16"
    for choices in f"{corners}; corner", "corner; corner", "corner; to 10,21; corner":
        assert table.why_not(f"unit a; {choices}") == "C-1"
    assert table.allows("unit a; corner; to 10,21.1; corner")


@rule("C-1", "C-16")
def test_what_is_left_after_its_corners_is_told_and_offered():
    table, turned = moving(), "unit a; corner; to 10,27; corner; to 12,27; corner; to 14,27"
    assert 'pick where it goes next, up to 3"' in table.seen(turned).prompt
    assert 'pick the corner, up to 10"' in table.seen("unit a; corner").prompt
    for draft, start, inches in (
        (turned, (1400, 2700), 3),
        ("unit a; corner", (1000, 3000), 5),
    ):
        places = [read_point(place) for place in table.offered("to", draft)]
        assert [distance(start, at) / INCH for at in places] == pytest.approx([inches] * 8, abs=0.1)
        assert [bearing(start, at) for at in places] == list(range(0, 360, 45))
    table.play(f"{turned}; stay")
    assert table.facts("move")[0]["path"] == [[1000, 3000], [1000, 2700], [1200, 2700], [1400, 2700]]


@rule("C-13")
@pytest.mark.parametrize("before", ["corner", "corner; to 10,28"])
def test_nobody_fires_in_mid_move(before):
    assert moving(german="stug 10,15").why_not(f"unit a; {before}; target foe") == "C-13"


@rule("C-13", "C-20")
def test_a_unit_moves_once_and_fires_once_and_only_at_an_enemy():
    table = pulse({"a": "m4-75 10,30", "b": "m4-75 12,30"}, "stug 10,15").play("order a; with b; move 1", "4")
    assert (table.why_not("unit a; target b"), table.why_not("unit a; target nobody")) == ("C-20", "C-20")
    assert table.why_not("unit a; face north-east") is not None
    assert "whole group" in table.seen().prompt
    table.play("unit a; to 10,29")
    assert (table.why_not("unit a; to 10,28"), table.why_not("all")) == ("C-13", "C-17")
    assert "place" not in table.seen("unit a").prompt
    table.play("unit a; target foe; fire", "1111111")
    assert (table.why_not("unit a"), table.allows("unit b; target foe")) == ("C-11", True)


@rule("C-1")
def test_a_unit_may_turn_on_the_spot():
    assert moving().play("unit a; face 90; stay")["a"].facing == 90


@rule("C-13")
def test_a_unit_that_disengages_ends_nearer_its_edge_and_does_not_fire():
    table = moving(german="stug 10,15", order="disengage")
    assert [table.why_not(f"unit a; {choice}") for choice in ("to 12,30", "to 12,30.1", "target foe")] == [
        "C-13",
        None,
        "C-13",
    ]


@rule("C-16", "C-19")
def test_a_move_that_is_too_dear_blames_the_terrain_only_if_it_is_short_enough():
    table = moving(features=[area("woods", 10, 24, 4, 2)])
    assert (table.why_not("unit a; to 10,20"), table.why_not("unit a; to 10,19.9")) == ("C-19", "C-16")


@rule("C-1")
@pytest.mark.parametrize(
    ("foe", "to", "allowed"),
    [
        ("11,26", "10,22", True),
        ("10.9,26", "10,22", False),
        ("10.9,34", "10,38", False),
        ("14,30.9", "18,30", False),
        ("14,29.1", "18,30", False),
        ("14,29.2", "18,30.1", False),
        ("14,30.9", "18,30.1", False),
        ("14,31", "18,30", True),
    ],
)
def test_a_disc_may_brush_an_enemy_but_not_cross_it(foe, to, allowed):
    assert moving(german=f"stug {foe}").allows(f"unit a; to {to}") == allowed


@rule("C-17")
@pytest.mark.parametrize(("other", "inches"), [("m5", 6 + 4), ("infantry", 4 + 4), ("anti-tank-gun", 4)])
def test_a_group_rolls_for_its_slowest_unit(other, inches):
    table = pulse({"a": "m4-75 10,30", "b": f"{other} 12,30"}).play("order a; with b; move 1", "4")
    assert (table.facts("move-roll")[0]["inches"], table.cited("move-roll")) == (inches, ["C-16"])


@rule("C-17", "C-18")
def test_the_log_gives_a_double_move_and_a_suppressed_units_move():
    double, pinned = pulse().play("order a; move 2", "34"), moving("m4-75 10,30 suppressed")
    assert (double.facts("move-roll")[0]["inches"], double.cited("move-roll")) == (12 + 7, ["C-18"])
    assert pinned.facts("move-roll")[0]["inches"] == 4
    assert (pinned.allows("unit a; to 10,26"), pinned.allows("unit a; to 10,25.9")) == (True, False)


@rule("C-13", "C-17")
def test_reserves_come_on_along_their_edge_and_in_line_abreast():
    table = pulse({"a": "m4-75 reserve", "b": "m4-75 reserve"}, turn=2).play("order a; with b; commit", "4")
    places = [place.split(",") for place in table.offered("to", "unit a")]
    assert (len(places), len({y for _, y in places})) == (8, 1)
    assert "Pick a place" in table.seen("all").prompt
    assert "Move them" in table.seen("all; to 20,40").prompt
    assert not table.allows("all; go")
    assert table.why_not("all; to 20,60") == "C-1"
    table.play("all; to 20,40; go")
    assert (table.at("a"), table.at("b"), table["a"].activated) == ("19,40", "21,40", True)


@rule("C-17")
@pytest.mark.parametrize(("kinds", "inches"), [(("m5", "m4-75"), 6 + 4), (("m5", "infantry"), 4 + 4)])
def test_a_fast_leader_does_not_speed_its_group(kinds, inches):
    table = pulse({"a": f"{kinds[0]} 10,30", "b": f"{kinds[1]} 12,30"}).play("order a; with b; move 1", "4")
    assert table.facts("move-roll")[0]["inches"] == inches


@rule("C-36")
def test_a_blinds_move_is_logged_to_its_end():
    table = moving("blind 10,40 m10").play("unit a; corner; to 10,37; to 14,37")
    assert table.facts("move")[0]["path"] == [[1000, 4000], [1000, 3700], [1400, 3700]]
