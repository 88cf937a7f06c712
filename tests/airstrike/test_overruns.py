import pytest

from tests.airstrike.table import Table

rule = pytest.mark.rule


def charge(attacker, defender, **setting):
    return Table({"unit": attacker}, {"foe": defender}, **setting)


@rule("O-60", "O-62", "O-64", "O-10")
def test_the_defender_fires_first_and_a_d_destroys():
    table = charge("heavy-tank 0505", "heavy-tank 0506").play("move unit", "to 0506", dice=[3])
    assert "unit" not in table
    assert "foe" in table


@rule("O-62")
def test_rounds_go_on_until_one_side_is_gone():
    table = charge("heavy-tank 0505", "heavy-tank 0506").play("move unit", "to 0506", dice=[1, 2, 2, 3])
    assert [event.facts["side"] for event in table.events("overrun")] == ["red", "blue", "red", "blue"]
    assert "foe" not in table


@rule("O-60", "O-62", "O-25")
def test_a_stack_goes_in_together_and_the_defender_picks_its_target():
    table = Table({"a": "light-tank 0505", "b": "gev 0505", "c": "gev 0504"}, {"foe": "heavy-tank 0506"})
    assert table.refusal("move a", "with c") == "O-60"
    table.play("move a", "with b", "to 0506")
    assert table.match.waiting == ("red",)
    assert table.refusal("end") == "O-60"
    table.play("target b", "fire", dice=[1])
    assert table.match.waiting == ("blue",)
    assert table.odds("all") == ["1-1"]
    assert "foe" not in table.play("all", "fire", dice=[3])
    assert not table.events("spillover")


@rule("O-61", "O-63")
def test_infantry_is_doubled_and_falls_squad_by_squad():
    table = charge("heavy-tank 0505", "infantry 0506 x2").play("move unit", "to 0506")
    table.play("with foe", "fire", dice=[1, 1, 1, 1])
    assert table.strengths("overrun") == [(4, 3), (4, 1), (2, 3), (4, 1)]
    assert table.battle.score["blue"] == 4


@rule("O-61", "O-63")
def test_the_hazard_roll_comes_first_and_a_disabled_unit_fights_at_half():
    table = charge("gev 0505", "light-gev 0506", terrain={"forest": "0506"})
    table.play("move unit", "to 0506", "hold", dice=[1, 1, 6])
    assert table.strengths("overrun") == [(1, 2), (1, 1)]
    assert table["unit"].disabled


@rule("O-63")
def test_a_command_post_fights_at_one():
    table = charge("light-tank 0505", "command-post 0506").play("move unit", "to 0506", dice=[1])
    assert table.strengths("overrun") == [(1, 2), (2, 0)]


@rule("O-64")
def test_only_the_defender_has_cover():
    table = charge("heavy-tank 0505", "heavy-tank 0506", terrain={"town": "0506"})
    assert table.play("move unit", "to 0506", dice=[1, 5]).strengths("overrun") == [(4, 3), (4, 6)]


@rule("O-68")
def test_a_survivor_moves_on_and_still_fires():
    table = Table({"unit": "heavy-tank 0505"}, {"foe": "light-tank 0506", "next": "gev 0510"})
    table.play("move unit", "to 0506", dice=[1, 6])
    assert "0508" in table.reach("unit")
    assert "0509" not in table.reach("unit")
    assert table.play("move unit", "to 0508", "end").odds("target next") == ["2-1"]


@rule("O-69")
def test_a_fight_in_which_nobody_can_do_harm_ends():
    table = charge("infantry 0505", "superheavy 0506", terrain={"water": "0505 0506"}).play("move unit", "to 0506")
    assert table["unit"].hex == table["foe"].hex
    assert table.events("stand-off")
    assert table.match.waiting == ("blue",)


@rule("O-23")
def test_marines_overrun_a_submerged_superheavy():
    table = charge("marines 0505 x3", "superheavy 0506", terrain={"water": "0506"})
    assert "foe" not in table.play("move unit", "to 0506", "with unit", "fire", dice=[3])
