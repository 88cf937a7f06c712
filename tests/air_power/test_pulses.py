"""What a pulse and a Command Group are offered, and what the log tells of them."""

import pytest

from tests.air_power.table import FAR, Table, pulse

rule = pytest.mark.rule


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


@rule("C-14", "C-15")
def test_a_die_that_is_not_there_is_no_matter_of_the_logistics_phase():
    table = pulse(sides={"staff_orders": 1})
    assert [table.why_not(f"add {source}") for source in ("wild", "six", "pebble")] == ["C-15"] * 3


@rule("C-7")
def test_the_log_shows_each_sides_command_dice():
    assert [event.dice for event in pulse().events() if event.kind == "command"] == [(4, 4, 5, 5, 5), (2, 2, 3, 3, 3)]
