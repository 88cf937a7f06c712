"""Close assaults: what a charge offers, its odds, and its log."""

from fractions import Fraction

import pytest

from counterfire.games.air_power.rules.charge import contact
from counterfire.space.plane import INCH, bearing, step
from tests.air_power.table import Table, area, pulse

rule = pytest.mark.rule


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


@rule("C-62")
def test_the_unit_that_was_ordered_first_leads_the_fight():
    table = pulse({"a": "infantry 10,30", "b": "infantry 14,26"}, "infantry 10,26")
    table.play("order a; assault foe; with b; charge 1", "6 6 44411111 11111 1 1")
    assert table.facts("wins-fight")[0]["unit"] == "a"
