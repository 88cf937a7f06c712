"""Each limit of an order, tried on both sides, and what is on offer at each question."""

from fractions import Fraction

import pytest

from counterfire.games.air_power.attack import Attack
from counterfire.games.air_power.dice import Pool
from counterfire.games.air_power.rules.chances import results
from counterfire.games.air_power.rules.charge import contact
from counterfire.games.air_power.rules.deployment import cover_places, hiding_places
from counterfire.space.plane import INCH, bearing, distance, read_point, step
from tests.air_power.table import Table, area

rule = pytest.mark.rule
FAR = {"foe": "panther 46,2"}
GUNS = {"artillery_dice": 1, "staff_orders": 2}


def pulse(us="m4-75 10,30", german=FAR, **settings):
    """The US holds three 5s. A lone unit of either side may be given by its text, and is `a` or `foe`."""
    us, german = ({name: side} if isinstance(side, str) else side for name, side in (("a", us), ("foe", german)))
    return Table(us, german, **settings).play("chain 5")


def moving(us="m4-75 10,30", german=FAR, order="move 1", **settings):
    """An M4 has 6" + 4"."""
    return pulse(us, german, **settings).play(f"order a; {order}", "4")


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


@rule("C-11", "C-12", "C-18")
def test_the_group_is_offered_what_it_can_do():
    table = pulse({"a": "m4-75 10,30", "b": "m4-75 12,30"}, "infantry 10,25")
    assert "add marked units" in table.seen("order a").prompt
    assert "add marked units" not in table.seen("order a; with b").prompt
    assert (table.offered("assault", "order a"), table.offered("assault", "order a; with b")) == (["foe"], [])
    assert "You hold 3 Command Dice" in table.seen().prompt
    table.play("order b; move 2; done", "11")
    assert "You hold 1 Command Die. Pick a unit to lead a group." in table.seen().prompt
    assert (table.why_not("order b"), table.why_not("order a; move 2")) == ("C-12", "C-18")


@rule("C-13", "C-15")
@pytest.mark.parametrize(("dice", "left"), [("11111 444", (1, 2)), ("41111 411", (1, 2)), ("41111 111", (1, 1))])
def test_a_rally_with_a_wild_die_helps_the_unit_nearest_to_dispersal(dice, left):
    table = pulse({"a": "m4-75 10,30 1", "b": "m4-75 12,30 2"}, sides={"staff_orders": 1, "rally_dice": 4})
    table.play("order a; with b; add staff; rally", dice)
    assert (table["a"].disruption, table["b"].disruption) == left
    assert len(table.facts("no-rally")) == (left == (1, 2))
    assert [event.kind for event in table.events() if event.rule == "C-2"] == ["roll", "against"]


@rule("C-13", "C-14")
def test_restocking_is_offered_for_command_dice_and_not_for_staff_orders():
    table = pulse(sides={"staff_orders": 1})
    assert table.offered("restock") == table.offered("restock", "add staff") == ["2", "3"]
    assert table.why_not("add staff; restock 4") == "C-13"
    assert pulse(sides={"staff_orders": 4}).why_not("add staff; restock 3") == "C-14"
    sixes = Table({"a": "m4-75 10,30"}, FAR, "66544 33322")
    assert sixes.offered("restock", "chain 6") == ["1", "2"]
    assert sixes.offered("restock", "chain 4; add six") == ["2", "3", "six"]
    assert sixes.play("chain 6; restock 2").us.staff_ready == 1 + sixes.battle.setting.sides["us"].staff_orders


@rule("C-10")
def test_the_log_shows_the_chain_what_was_left_of_it_and_who_has_run_out():
    table = Table({"a": "m4-75 10,30"}, FAR, "55544 33333").play("chain 5; end")
    assert next(event.dice for event in table.events() if event.kind == "chain") == (5, 5, 5)
    assert table.facts("unspent") == [{"side": "us", "cost": 3, "remark": True}]
    table = Table({"a": "m4-75 10,30"}, FAR, "55432 33333").play("chain 5; end; end; chain 4; end")
    assert table.facts("passed-over") == [{"side": "german", "remark": True}]


@rule("C-37")
def test_only_ones_own_blinds_are_revealed():
    table = pulse({"a": "m4-75 10,30", "mine": "blind 20,40 m10"}, "blind 46,2 stug")
    assert table.offered("reveal") == ["mine"]
    assert (table.why_not("reveal a"), table.why_not("reveal foe")) == ("C-37", "C-37")
    assert table.why_not("order mine; disengage") == "C-36"
    assert (len(table.play("reveal mine").facts("reveal")), table.facts("dummy")) == (1, [])


@rule("C-41")
@pytest.mark.parametrize(
    ("foe", "dice", "told"),
    [
        ("10,20", "441 411", "come-out"),
        ("10,20", "411 411", "nothing-seen"),
        ("40,4", "411 111", "nothing-there"),
    ],
)
def test_spotting_needs_a_net_success_and_what_it_finds_has_no_ambush(foe, dice, told):
    table = moving(german=f"infantry {foe} hidden", features=[area("woods", 10, 20, 3, 3)])
    assert (table.offered("spot", "unit a"), table.why_not("unit a; spot goal")) == (["woods"], "C-41")
    table.play("unit a; spot woods", dice)
    assert [event.kind for event in table.events() if event.rule == "C-41"] == ["spot", told]
    assert not table.battle.own("german", "foe").ambush


@rule("C-41")
@pytest.mark.parametrize(("dice", "revealed"), [("411 41", False), ("411 11", True)])
def test_a_blind_is_spotted_by_one_net_success(dice, revealed):
    table = moving(german="blind 10,10 stug").play("unit a; spot foe", dice)
    assert ("stug" in table.battle.units) == revealed


@rule("C-40")
def test_a_unit_that_is_stumbled_on_has_no_ambush():
    table = moving(german="infantry 10,22 hidden").play("unit a; to 10,24")
    assert (table.at("a"), table["foe"].ambush) == ("10,26", False)


@rule("C-34", "C-63")
def test_the_odds_of_a_call_allow_for_the_battery():
    """One die beats three only as a success against none: 1/2 × 1/8."""
    table, answers = pulse(german="stug 10,15", sides=GUNS), Fraction(1, 16)
    assert table.seen("smoke").odds[0].chances == {"the battery answers": answers, "no answer": 1 - answers}
    assert not table.seen("artillery").odds
    shelling = table.seen("artillery; target foe").odds[0].chances
    assert sum(shelling.values()) == 1
    assert 1 - answers < shelling["no effect"] < 1


@rule("C-34", "C-63")
@pytest.mark.parametrize(("call", "aim"), [("artillery", "target foe"), ("smoke", "over 10,20")])
def test_a_call_needs_an_aim_and_a_net_success(call, aim):
    table = pulse(german="stug 10,15", sides=GUNS)
    assert table.seen(call).prompt.startswith("Pick")
    assert table.seen(f"{call}; {aim}").prompt.startswith("Call")
    assert not table.allows(f"{call}; fire")
    assert (table.why_not("smoke; over 10,60"), table.why_not("smoke; over there")) == ("C-1", "C-1")
    assert len(table.play(f"{call}; {aim}; fire", "4 411").facts("no-answer")) == 1


@rule("C-63")
def test_one_net_success_lays_smoke_until_the_next_turns_end():
    table = pulse(sides=GUNS).play("smoke; over 10,20; fire", "4 111")
    assert table.facts("smoke") == [{"side": "us", "at": [1000, 2000], "turn": table.battle.turn + 1}]


@rule("C-59")
def test_the_odds_of_a_charge_stop_at_the_first_length_that_is_sure():
    """Infantry has 4" and a die for each move, and 9" to go."""
    odds = pulse("infantry 10,30", "infantry 10,20").seen("order a; assault foe").odds
    assert [(each.title, each.chances) for each in odds[::2]] == [
        ("A charge", {"reaches contact": Fraction(1, 3), "falls short": Fraction(2, 3)}),
        ("A double move", {"reaches contact": 1, "falls short": 0}),
    ]


@rule("C-59", "C-60")
def test_the_odds_of_a_fight_blame_the_right_unit_and_allow_for_disruption():
    def fight(own="", foe="", **settings):
        return pulse(f"infantry 10,30 {own}", f"infantry 10,26 {foe}", **settings).seen("order a; assault foe").odds[1]

    notes = [note.text for note in fight(features=[area("village", 10, 26, 2, 2)]).notes]
    assert [text for text in notes if "cover" in text] == ["a attacks into cover: target number +1"]
    assert fight(own="2").chances["yours forced back"] == fight(foe="2").chances["enemy forced back"] == 0
    assert fight(own="2").chances["enemy forced back"] == fight().chances["enemy forced back"] > 0
    assert fight().chances["enemy dispersed"] > fight().chances["yours dispersed"]


@rule("C-59", "C-61")
def test_the_log_of_an_assault():
    table = pulse("infantry 10,30", "infantry 10,26").play("order a; assault foe; charge 1", "2 63111 41111 1 1")
    assert (table.facts("charge"), table["a"].activated) == ([{"unit": "a", "inches": 4 + 2}], True)
    assert [(facts["unit"], facts["successes"]) for facts in table.facts("fight")] == [("a", 2), ("foe", 1)]
    assert [(facts["unit"], facts["target"]) for facts in table.facts("wins-fight")] == [("a", "foe")]
    assert (table["foe"].disruption, table["a"].disruption) == (1, 0)


@rule("C-62")
def test_support_comes_from_another_unit_of_ones_own():
    table, assault = pulse({"a": "infantry 10,30", "b": "infantry 10,32"}, "infantry 10,26"), "order a; assault foe"
    assert [table.why_not(f"{assault}; with {name}") for name in ("a", "foe", "nobody", "b")] == [*["C-62"] * 3, None]
    assert "can support" in table.seen(assault).prompt
    assert "can support" not in table.seen(f"{assault}; with b").prompt
    assert "takes 4 dice" in table.preview(f"{assault}; with b; charge 2").refusal.reason
    table.play(f"{assault}; with b; charge 1", "6 6 44411111 11111 1 1")
    assert table.battle.in_the_way(table["b"].at, "b") is None


@rule("C-59")
def test_a_unit_that_fell_short_fires_but_moves_no_further():
    table = pulse("infantry 10,30", "infantry 10,22").play("order a; assault foe; charge 1", "1")
    assert table.seen().prompt.startswith("Fire or search")
    assert table.why_not("unit a; to 10,24") == "C-13"


@rule("C-32")
@pytest.mark.parametrize(("firer", "fires"), [("flak-gun", False), ("stug", True)])
def test_at_will_a_unit_needs_more_than_half_the_targets_dice(firer, fires):
    """An M4 has 6 Reaction Dice, and the flak gun 3 dice against armour."""
    table = moving(german=f"{firer} 10,20", watching="auto").play("unit a; to 10,29", "1" * 8 * fires)
    assert table["foe"].fired == fires


@rule("C-32", "C-33")
def test_opportunity_fire_is_by_a_unit_on_the_table_at_one_inch_of_the_path():
    german = {"foe": "stug 10,10", "late": "stug reserve", "marker": "blind 40,4 panther"}
    table = moving(german=german, watching="ask").play("unit a; to 10,28")
    assert "is on the move" in table.seen().prompt
    assert [table.why_not(f"fire {name}") for name in ("late", "marker", "foe 3", "foe 2")] == [
        "C-32",
        "C-32",
        "C-33",
        None,
    ]
    assert not table.allows("fire foe 1 2")
    assert "aims at a" in table.seen("fire foe").prompt
    assert table.play("fire foe 1; fire", "1" * 8).facts("fire")[0]["at"] == [1000, 2900]
    table = moving(german=german, watching="ask").play("unit a; target foe; fire")
    assert "is exposed" in table.seen().prompt


@rule("C-26", "C-27", "C-28")
def test_the_log_of_a_hit_that_forces_back():
    table = moving(german="stug 10,15").play("unit a; target foe; fire", "6111111 111111 2")
    assert [(event.kind, event.rule) for event in table.events()[-3:]] == [
        ("disrupted", "C-26"),
        ("suppressed", "C-27"),
        ("fall-back", "C-28"),
    ]


@rule("C-26", "C-27", "C-28")
def test_the_odds_of_a_shot_name_its_worst_result():
    """One die against one, of 36 throws."""
    found = results(Attack(Pool(1, 4), Pool(1, 4)), 3)
    assert {name: chance * 36 for name, chance in found.items() if chance} == {
        "forced back": 3,
        "disrupted": 2 * 3,
        "suppressed": 2,
        "no effect": 25,
    }


@rule("C-30", "C-31")
@pytest.mark.parametrize(("check", "told"), [("441 411", "steady"), ("411 411", "shaken")])
def test_the_log_of_a_loss_of_morale(check, told):
    table = moving(german="stug 10,15 2", sides={"morale": 2, "army_morale_dice": 3}, army_morale="on")
    table.play("unit a; target foe; fire", f"4111111 111111 6 {check}")
    assert table.facts("heartened") == [{"side": "us", "gained": 1, "left": 3}]
    assert [event.kind for event in table.events() if event.rule == "C-31"] == ["morale-check", told]


@rule("C-59", "C-62")
@pytest.mark.parametrize("side", [1, -1])
def test_a_charge_whose_place_is_taken_steps_round_its_target_away_from_that(side):
    table = pulse("infantry 10,30", "infantry 10,26")
    turns = []
    for taken in None, step((1000, 2600), 180 + 45 * side, INCH), step((1000, 2600), 180 + side, INCH):
        at, _ = contact(table.battle, table["a"], table["foe"], taken)
        turns.append(abs(bearing((1000, 2600), at) - 180))
    assert turns == [0, 30, 62]


@rule("C-59", "C-15")
@pytest.mark.parametrize(("foe", "lengths"), [("10,19", ["1", "2", "3"]), ("10,18.9", ["2", "3"])])
def test_a_wild_die_pays_for_a_move_of_the_charge_and_makes_it_sure(foe, lengths):
    table = Table({"a": "infantry 10,30"}, {"foe": f"infantry {foe}"}, sides={"staff_orders": 1}).play("chain 4")
    order = "order a; add staff; assault foe"
    assert table.offered("charge", order) == lengths
    assert table.seen(order).odds[0].chances["reaches contact"] == 1


@rule("C-60", "C-61")
def test_a_defender_has_no_handicap_for_cover_and_a_win_by_one_is_a_win():
    table = pulse("infantry 10,30", "infantry 10,26", features=[area("village", 10, 30, 2, 2)])
    assert table.seen("order a; assault foe").odds[1].title.endswith("against 5 dice at 4+")
    table.play("order a; assault foe; charge 1", "6 44111 41111 1 1")
    assert (table["foe"].suppressed, table["a"].suppressed) == (True, False)


@rule("C-59")
@pytest.mark.parametrize(("marks", "words"), [({"suppressed": True}, "is suppressed"), ({"fired": True}, "has fired")])
def test_the_refusal_of_an_assault_says_which_is_the_matter(marks, words):
    table = pulse("infantry 10,30", "infantry 10,26")
    table.battle.put(table["a"].but(**marks))
    assert words in table.preview("order a; assault foe").refusal.reason


@rule("C-17")
@pytest.mark.parametrize(("kinds", "inches"), [(("m5", "m4-75"), 6 + 4), (("m5", "infantry"), 4 + 4)])
def test_a_fast_leader_does_not_speed_its_group(kinds, inches):
    table = pulse({"a": f"{kinds[0]} 10,30", "b": f"{kinds[1]} 12,30"}).play("order a; with b; move 1", "4")
    assert table.facts("move-roll")[0]["inches"] == inches


@rule("C-40", "C-11")
def test_a_hidden_unit_that_joins_a_group_has_one_shot_from_ambush():
    table = pulse({"a": "m4-75 10,30", "b": "m4-75 12,30 hidden"}, "stug 10,15").play("order a; with b; move 1", "1")
    assert table["b"].ambush
    assert not table.play("unit b; target foe; fire", "1" * 8)["b"].ambush


@rule("C-54", "C-23")
@pytest.mark.parametrize(("y", "allowed"), [(30, True), (30.01, False)])
def test_a_stug_fires_right_up_to_its_beam(y, allowed):
    assert moving("stug 10,30", f"m4-75 20,{y}").allows("unit a; target foe") == allowed


@rule("C-36")
def test_a_blinds_move_is_logged_to_its_end():
    table = moving("blind 10,40 m10").play("unit a; corner; to 10,37; to 14,37")
    assert table.facts("move")[0]["path"] == [[1000, 4000], [1000, 3700], [1400, 3700]]


@rule("C-35", "C-40")
def test_hiding_places_are_in_cover_within_the_zone_and_have_a_view_if_enough_do():
    def places(hidden):
        features = [area("woods", 10, 10, 8, 8), area("village", 30, 40, 6, 6)]
        table = Table(
            {},
            {"foe": "infantry 10,10 hidden"},
            features=features,
            sides={"hide": 20, "hidden": [{"type": "infantry"}] * hidden},
        )
        assert len(cover_places(table.battle.ground, False)) == 4 * 4 + 3 * 3
        return hiding_places(table.battle, table.battle.own("german", "foe"))

    assert places(4) == ((700, 1300), (900, 1300), (1100, 1300), (1300, 1300))
    assert len(places(5)) == 4 * 4


@rule("C-15")
def test_a_reaction_check_may_be_rolled_without_a_wild_die():
    table = moving(german="stug 10,15", sides={"staff_orders": 1})
    table.battle.armies["german"] = table.german.but(asks=("reaction",), supplied=True)
    table.play("unit a; target foe; fire", "4111111")
    assert not table.allows("duck")
    assert (table.play("roll", "411111").german.staff, table["foe"].disruption) == (1, 0)


@rule("C-14", "C-15")
def test_a_die_that_is_not_there_is_no_matter_of_the_logistics_phase():
    table = pulse(sides={"staff_orders": 1})
    assert [table.why_not(f"add {source}") for source in ("wild", "six", "pebble")] == ["C-15"] * 3


@rule("C-7")
def test_the_log_shows_each_sides_command_dice():
    assert [event.dice for event in pulse().events() if event.kind == "command"] == [(4, 4, 5, 5, 5), (2, 2, 3, 3, 3)]


@rule("C-40")
@pytest.mark.parametrize(("x", "found"), [(14, True), (14.1, False)])
def test_a_hidden_unit_is_found_within_three_inches_to_the_side(x, found):
    table = moving(german=f"infantry {x},22 hidden").play("unit a; to 10,20")
    assert ("foe" in table.battle.units) == found


@rule("C-62")
def test_the_unit_that_was_ordered_first_leads_the_fight():
    table = pulse({"a": "infantry 10,30", "b": "infantry 14,26"}, "infantry 10,26")
    table.play("order a; assault foe; with b; charge 1", "6 6 44411111 11111 1 1")
    assert table.facts("wins-fight")[0]["unit"] == "a"


@rule("C-29")
def test_the_odds_of_a_shot_allow_for_the_targets_disruption():
    fresh, shaken = (moving(german=f"stug 10,15 {marks}").seen("unit a; target foe").odds[0].chances for marks in "02")
    assert shaken["dispersed"] == fresh["dispersed"] + fresh["forced back"] + fresh["disrupted"] > fresh["dispersed"]
