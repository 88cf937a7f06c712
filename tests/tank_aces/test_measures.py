"""Each distance of movement and sight, tried on both sides. A tank is 2.5" long and 1.25" wide."""

from fractions import Fraction

import pytest

from counterfire.games.tank_aces.rules import movement, routes, sight
from counterfire.games.tank_aces.rules.paces import DOUBLE, NORMAL, RECCE
from counterfire.games.tank_aces.rules.sight import BLOCKED, CLEAR, CONCEALED
from counterfire.games.tank_aces.state import Smoke, Stand, Work
from counterfire.space.plane import INCH, bearing, distance, read_point
from tests.tank_aces.table import box, line, table
from tests.tank_aces.test_own_missions import own

rule = pytest.mark.rule
TURN_3 = {"name": "free-for-all"}
FAR = "panzer-iv-h 4,4 180"
MINES = (Work("minefield", (2400, 2100), 0, 200, 800),)


def moving(ours="sherman-75 24,30 0", enemy=FAR, **more):
    return table(ours, enemy, "movement", **more)


def seen(looker, target, *others, **more):
    game = table("; ".join((f"sherman-75 {looker}", *others)), f"panzer-iv-h {target}", **more)
    return sight.sight(game.battle, game["a1"], game["b1"])


@rule("F-10")
@pytest.mark.parametrize(
    ("start", "on", "off"),
    [
        ("6,30", "0.63,30", "0.6,30"),
        ("42,30", "47.37,30", "47.4,30"),
        ("30,6", "30,1.25", "30,1.2"),
        ("30,42", "30,46.75", "30,46.8"),
    ],
)
def test_a_hull_stays_on_the_table_at_each_of_its_sides(start, on, off):
    game = moving(f"sherman-75 {start} 0")
    assert [game.why_not(f"move a1; face 0; to {place}") for place in (on, off)] == [None, "F-10"]


@rule("F-9")
@pytest.mark.parametrize(
    ("start", "clear", "touching"),
    [
        ("16,30", "21.3,30", "21.4,30"),
        ("32,30", "26.7,30", "26.6,30"),
        ("24,22", "24,26.7", "24,26.8"),
        ("24,38", "24,33.3", "24,33.2"),
    ],
)
def test_a_hull_stays_out_of_a_building_from_each_side(start, clear, touching):
    game = moving(f"sherman-75 {start} 0", terrain=[box("building", 24, 30, 4, 4)])
    assert [game.why_not(f"move a1; face 0; to {place}") for place in (clear, touching)] == [None, "F-9"]


@rule("F-10")
def test_a_team_that_passes_an_enemy_keeps_two_inches_from_it():
    game = moving("sherman-75 24,30 0", "panzer-iv-h 30,25 180")
    assert [game.why_not(f"move a1; face 0; to {x},29; to {x},21") for x in (26.75, 26.8)] == [None, "F-10"]


@rule("F-10", "F-17")
def test_a_team_that_begins_too_near_may_leave_but_not_at_the_double():
    game = moving("sherman-75 24,30 0", "panzer-iv-h 24,26.5 180")
    assert [game.why_not(f"move a1; {way}") for way in ("to 24,36", "double; to 24,44")] == [None, "F-17"]


@rule("F-5", "F-8")
def test_a_route_has_eight_legs_at_most_and_none_of_no_length():
    game, legs = moving(), "; ".join(["to 25,30; to 24,30"] * 4)
    assert [
        bool(game.look(f"move a1; {way}").refusal)
        for way in (legs, f"{legs}; to 25,30", "to 25,30; to 25,30", "to there")
    ] == [False, *[True] * 3]


@rule("F-8", "F-17")
@pytest.mark.parametrize(
    ("kind", "pace", "inches"),
    [("m8-greyhound", "", 18), ("m8-greyhound", "double; ", 36), ("sherman-75", "double; ", 24)],
)
def test_how_far_a_road_takes_each_kind(kind, pace, inches):
    game = moving(f"{kind} 24,46 0", terrain=[line("road", (24, 0), (24, 48))])
    assert [not game.why_not(f"move a1; {pace}to 24,{46 - far:.1f}") for far in (inches, inches + 0.1)] == [True, False]


@rule("F-8")
@pytest.mark.parametrize("way", ["to 24,32", "to 24,42; to 24,32"])
def test_the_road_rate_needs_the_whole_move_on_the_road(way):
    for road in (0, 40), (40, 48):
        game = moving("m8-greyhound 24,46 0", terrain=[line("road", (24, road[0]), (24, road[1]))])
        assert game.why_not(f"move a1; {way}") == "F-8"


@rule("TA-B17", "F-65")
@pytest.mark.parametrize(("track", "cited"), [((0, 48), None), ((0, 40), "F-65"), ((40, 48), "F-65")])
def test_fog_spares_only_a_move_that_is_all_on_a_track(track, cited):
    game = moving("sherman-75 24,46 0", terrain=[line("track", (24, track[0]), (24, track[1]))], light="fog")
    assert game.why_not("move a1; to 24,36") == cited
    assert not cited or "in the dark" in game.look("move a1; to 24,36").refusal.reason


@rule("TA-A5", "F-17")
def test_a_faster_tank_doubles_its_bonus_too():
    game = moving("sherman-75 24,46 0 ace", abilities=["just-needs-a-few-tweaks"])
    assert [game.why_not(f"move a1; double; to 24,{y}") for y in (14, 13.9)] == [None, "F-17"]


@rule("F-9")
def test_only_wheels_are_kept_out_of_a_river():
    river = [line("river", (0, 27), (48, 27))]
    assert [
        moving(f"{kind} 24,30 0", terrain=river).why_not("move a1; to 24,27") for kind in ("m8-greyhound", "stuart")
    ] == ["F-9", None]


@rule("F-19")
def test_a_straggler_may_end_no_farther_from_its_commander():
    game = moving("sherman-75 24,20 0; sherman-75 24,40 0", **TURN_3)
    assert [game.why_not(f"move a2; to {to}") for to in ("24,39.9", "24,40.1")] == [None, "F-19"]


@rule("F-10")
def test_a_move_ends_facing_the_enemy_or_along_its_last_leg_where_that_is_cramped():
    assert moving(enemy="panzer-iv-h 44,24 180").play("move a1; to 20,28; to 24,24; go")["a1"].facing == 90
    game = moving("sherman-75 24,30 0; sherman-75 25.5,24 0", "panzer-iv-h 44,24 180")
    assert game.play("move a1; to 22,28; to 24,28; to 24,24; go")["a1"].facing == 0
    assert moving().play("move a1; face 90; go")["a1"].facing == 90
    assert "moved" not in moving().play("move a1; go")["a1"].marks


@rule("F-10", "F-47")
@pytest.mark.parametrize("second", ["24,27", "27,30", "24,33"])
def test_a_group_may_move_into_its_own_places_as_the_foremost_goes_first(second):
    game = moving(f"sherman-75 24,30 0; sherman-75 {second} 0").play(f"move a1; all; to {second}; go")
    assert game["a1"].at == read_point(second)
    assert [facts["team"] for facts in game.events("moved")] == ["a2", "a1"]


@rule("F-8")
def test_the_sample_of_moves_fans_out_toward_the_enemy():
    game = moving(enemy="panzer-iv-h 24,4 180")
    places = [read_point(choice[3:]) for choice in game.look("move a1").choices if choice.startswith("to ")]
    assert [bearing(game["a1"].at, at) for at in places] == [0, 40, 320, 100, 230]
    assert [distance(game["a1"].at, at) / INCH for at in places] == pytest.approx([12, 7.2, 7.2, 6, 4.8], abs=0.05)
    assert game.look("move a1; to 24,28").choices == game.look("move a1; face 90").choices == ["go"]


@rule("F-11", "F-12", "F-15")
@pytest.mark.parametrize(("kind", "cited", "stops"), [("sherman-75", "F-11", 1), ("konigstiger", "F-15", 2)])
def test_the_odds_and_the_place_of_bogging_on_a_later_leg(kind, cited, stops):
    game, way = moving(f"{kind} 22,30 0", terrain=[box("wood", 24, 25, 2, 4)]), "move a1; to 23,30; to 24,30; to 24,26"
    assert game.odds(way) == {"bogs or is stopped": Fraction(stops, 6), "gets through": 1 - Fraction(stops, 6)}
    assert game.notes(way) == {cited: f'Wood, after 5": needs {stops + 1}+'}
    game.play(f"{way}; go", stops)
    assert (game["a1"].at, game["a1"].facing, game.fate("a1")) == ((2400, 2700), 0, "bogged")


@rule("F-15")
def test_an_unreliable_tank_rolls_only_at_the_double_and_bogs_where_it_stood():
    assert not moving("panther-d 24,30 0").look("move a1; to 24,26").odds
    game = moving("panther-d 24,30 0").play("move a1; double; to 24,26; go", 1)
    assert (game["a1"].at, game.fate("a1")) == ((2400, 3000), "bogged")


@rule("F-72")
def test_a_flail_clears_a_lane_across_the_mines_and_another_tank_does_not():
    def crossed(*abilities):
        return moving("sherman-75 24,26 0", works=MINES, abilities=abilities).play("move a1; to 24,18.5; go", 6, 6)

    assert crossed().battle.works == MINES
    assert crossed("engineer-training").battle.works[1:] == (Work("lane", (2400, 2100), 0, 400, 200),)


@rule("F-71")
@pytest.mark.parametrize(("kind", "marks"), [("sherman-75", {"bogged"}), ("rifle", {"pinned"})])
def test_mines_bog_a_tank_that_survives_and_pin_troops(kind, marks):
    game = moving(f"{kind} 24,24 0", works=MINES, **TURN_3).play("move a1; to 24,18.5; go", 6, 1, 6)
    assert game["a1"].marks & {"bogged", "pinned"} == marks


@rule("F-13")
def test_a_bailed_crew_does_not_try_to_get_free():
    assert table("sherman-75 24,40 0 bailed bogged", step="starting", dice=[1]).fate("a1") == "bailed bogged"


@rule("F-74", "TA-A18")
@pytest.mark.parametrize(("y", "touches"), [(24.75, True), (24.8, False)])
def test_a_bridge_is_laid_from_a_nose_that_touches_the_obstacle(y, touches):
    """The strip's near side is at 23", and touching is within half an inch."""
    works = (Work("obstacle", (2400, 2200), 0, 200, 800),)
    game = table(f"cromwell 24,{y} 0 bridge; cromwell 40,30 0", works=works, abilities=["weve-got-a-bridge-for-that"])
    assert ("lay a1" in game.choices) == touches
    if touches:
        assert game.play("lay a1", 4).battle.works[1:] == (Work("bridge", (2400, 2250), 0, 400, 200),)
        assert "fire a2" in game.choices


@rule("F-23")
@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize(("shift", "expected"), [(0, BLOCKED), (0.9, CONCEALED), (-0.9, CONCEALED), (1.1, CLEAR)])
def test_a_flank_that_shows_past_a_building_is_seen_concealed(shift, expected, turned):
    """The building is 2" wide, just before the target."""
    ends, building = ("24,30 0", "24,10 180"), box("building", 24 + shift, 13, 2, 1)
    if turned:
        ends, building = ("10,24 90", "30,24 270"), box("building", 27, 24 + shift, 1, 2)
    assert seen(*ends, terrain=[building]) == expected


@rule("F-23")
@pytest.mark.parametrize(
    ("friend", "expected"),
    [("sherman-75 24,20 90", BLOCKED), ("rifle 24,20 0", CLEAR), ("rifle 24,20 0 moved", BLOCKED)],
)
def test_which_friends_block_sight(friend, expected):
    assert seen("24,30 0", "24,10 180", friend) == expected


@rule("F-23")
@pytest.mark.parametrize(
    ("at", "expected"),
    [((2400, 2000), CONCEALED), ((2460, 2000), CONCEALED), ((2465, 2000), CLEAR), ((2400, 2750), CLEAR)],
)
def test_a_wreck_conceals_unless_it_is_just_in_front_of_the_looker(at, expected):
    game = moving("sherman-75 24,30 0; sherman-75 destroyed 0", "panzer-iv-h 24,10 180")
    game.battle.wrecks = (Stand("a2", at, 0),)
    assert sight.sight(game.battle, game["a1"], game["b1"]) == expected


@rule("F-23", "F-24")
@pytest.mark.parametrize(
    ("terrain", "out", "back"),
    [
        (box("wood", 24, 9, 20, 5), CONCEALED, CLEAR),
        (box("wood", 24, 9, 20, 5.1), BLOCKED, BLOCKED),
        (box("hill", 24, 11.5, 20, 8), CONCEALED, CLEAR),
        (box("hill", 24, 11.6, 20, 8), BLOCKED, BLOCKED),
        (box("hill", 24, 9, 20, 8), CLEAR, CLEAR),
        (box("tree-line", 24, 12, 20, 1), CONCEALED, CLEAR),
        (box("tree-line", 24, 12.1, 20, 1), BLOCKED, BLOCKED),
        (box("vineyard", 24, 10, 20, 4), CONCEALED, CLEAR),
        (box("wood", 24, 6, 20, 4), CLEAR, CLEAR),
    ],
)
def test_an_edge_or_a_crest_counts_within_an_inch_and_a_half(terrain, out, back):
    assert (seen("24,30 0", "24,10 180", terrain=[terrain]), seen("24,10 180", "24,30 0", terrain=[terrain])) == (
        out,
        back,
    )


@rule("F-32")
@pytest.mark.parametrize(("y", "armour"), [(10.6, "side"), (10.65, "front")])
def test_side_armour_needs_the_whole_shooter_behind_the_targets_front(y, armour):
    assert f"{armour} armour" in table(f"sherman-75 36,{y} 270").look("fire a1; at b1").odds[0].title


@rule("F-67", "F-69")
@pytest.mark.parametrize(
    ("light", "marks", "lost"), [("night", "", True), ("night", "fired", False), ("fog", "fired", True)]
)
def test_a_guns_flash_shows_at_night_but_not_in_fog(light, marks, lost):
    game = moving(enemy=f"panzer-iv-h 24,10 180 {marks}", light=light)
    assert sight.lost_in_the_dark(game.battle, game["a1"], game["b1"]) == lost


@rule("F-98", "F-99")
@pytest.mark.parametrize(("x", "smoked"), [(2500, True), (2501, False)])
def test_smoke_counts_up_to_its_very_edge(x, smoked):
    game = table("sherman-75 24,24.5 0", "panzer-iv-h 24,10 180 moved", **TURN_3)
    game.battle.smoke = (Smoke("axis", (x, 2000), 100),)
    assert ("F-98" in game.notes()) == smoked
    assert not {"F-25", "F-26"} & set(game.notes())


@rule("F-10")
def test_a_bend_stays_on_the_table_too():
    game = moving("sherman-75 24,46 0")
    assert game.why_not("move a1; to 24,49") == "F-10"
    assert (
        movement.why_not_route(game.battle, game["a1"], ((2400, 4600), (2500, 4900), (2600, 4600)), NORMAL).rule
        == "F-10"
    )


@rule("F-17", "F-63")
@pytest.mark.parametrize(("pace", "keep"), [(DOUBLE, 8), (RECCE, 16)])
def test_a_short_move_keeps_its_distance_from_a_far_enemy(pace, keep):
    game = moving(f"stuart 24,{13.5 + keep} 0", "panzer-iv-h 24,10 180")
    start = game["a1"].at
    moves = [movement.Move("a1", (start, (start[0], start[1] - far)), 0) for far in (100, 105)]
    assert [bool(movement.why_not_moves(game.battle, [move], pace)) for move in moves] == [False, True]


@rule("F-10")
def test_only_the_ends_of_a_group_are_judged_against_each_other():
    game = moving("sherman-75 24,30 0; sherman-75 24,27 0")
    assert [game.why_not(f"move a1; {who}face 0; to 24,27") for who in ("", "all; ")] == ["F-10", None]
    assert moving("sherman-75 24,30 0; sherman-75 25.5,30 0").why_not("move a1; face 90") == "F-10"


@rule("TA-F13")
@pytest.mark.parametrize(("y", "tests"), [(37.25, True), (37.3, False)])
def test_hidden_mines_reach_twenty_four_inches(y, tests):
    game = moving(f"sherman-75 24,{y} 0", markers=[("hidden-mines", "24,12", "")])
    assert bool(game.look("move a1; to 24,40").odds) == tests


@rule("F-72")
def test_a_flail_lays_no_lane_through_a_wood():
    game = moving(terrain=[box("wood", 24, 25, 2, 4)], abilities=["engineer-training"])
    assert game.play("move a1; to 24,26; go", 6).battle.works == ()


@rule("F-100")
def test_with_no_enemy_in_play_a_team_faces_where_he_will_come_from():
    def threat(**mission):
        return routes.threat(moving(enemy="panzer-iv-h reserve 0", **mission).battle, "allies", (0, 0))

    assert (threat(), threat(**own())) == ((2400, 2400), (2400, 1200))
