"""Direct fire, opportunity fire, artillery and smoke: their limits, odds and log."""

from fractions import Fraction

import pytest

from counterfire.games.air_power.attack import Attack
from counterfire.games.air_power.dice import Pool
from counterfire.games.air_power.rules.chances import results
from tests.air_power.table import moving, pulse

rule = pytest.mark.rule
GUNS = {"artillery_dice": 1, "staff_orders": 2}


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


@rule("C-54", "C-23")
@pytest.mark.parametrize(("y", "allowed"), [(30, True), (30.01, False)])
def test_a_stug_fires_right_up_to_its_beam(y, allowed):
    assert moving("stug 10,30", f"m4-75 20,{y}").allows("unit a; target foe") == allowed


@rule("C-15")
def test_a_reaction_check_may_be_rolled_without_a_wild_die():
    table = moving(german="stug 10,15", sides={"staff_orders": 1})
    table.battle.armies["german"] = table.german.but(asks=("reaction",), supplied=True)
    table.play("unit a; target foe; fire", "4111111")
    assert not table.allows("duck")
    assert (table.play("roll", "411111").german.staff, table["foe"].disruption) == (1, 0)


@rule("C-29")
def test_the_odds_of_a_shot_allow_for_the_targets_disruption():
    fresh, shaken = (moving(german=f"stug 10,15 {marks}").seen("unit a; target foe").odds[0].chances for marks in "02")
    assert shaken["dispersed"] == fresh["dispersed"] + fresh["forced back"] + fresh["disrupted"] > fresh["dispersed"]
