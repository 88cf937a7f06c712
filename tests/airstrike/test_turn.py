import pytest

from tests.airstrike.table import Table, duel

rule = pytest.mark.rule


@rule("O-1", "O-2")
def test_move_then_fire_then_gevs_move_again():
    table = Table({"gev": "gev 0510", "tank": "heavy-tank 0610"}, {"foe": "heavy-tank 0505"})
    assert table.refusal("target foe") == "O-1"
    assert table.refusal("move foe") == "O-1"
    table.play("move gev", "to 0507")
    assert table.refusal("move gev") == "O-1"
    table.play("end")
    assert table.refusal("move tank") == "O-1"
    table.play("end")
    assert table.refusal("move tank") == "O-1"
    assert table.refusal("target foe") == "O-1"
    table.play("move gev", "to 0510")
    assert table.match.waiting == ("red",)


@rule("O-4")
def test_unspent_movement_is_lost():
    table = Table({"gev": "gev 0510"}).skip_to("blue", "second-move")
    assert "0507" in table.reach("gev")
    assert "0506" not in table.reach("gev")


@rule("O-11", "O-13")
def test_a_unit_hit_in_the_enemys_turn_misses_one_of_its_own():
    table = Table({"gun": "light-tank 0505"}, {"foe": "light-tank 0506", "other": "gev 0507"}).play("end")
    table.play("target foe", "fire", dice=[3])
    assert table.refusal("move foe") == "O-11"
    table.play("end")
    assert table.refusal("target gun", "with foe") == "O-11"
    table.skip_to("blue", "fire")
    assert table.odds("target foe") == ["1-1"]
    assert table["foe"].disabled
    assert table.skip_to("red").allows("move foe")


@rule("O-13")
def test_a_unit_disabled_in_its_own_turn_is_ready_for_its_next():
    table = Table({"gun": "heavy-tank 0504", "friend": "light-tank 0505"}, {"foe": "attack-copter 0505"}).play("end")
    table.play("target foe", "with gun", "fire", dice=[1, 5])
    assert table.battle.side == "red"
    assert table["friend"].disabled
    assert table.skip_to("blue").allows("move friend")


@rule("O-12")
def test_a_d_destroys_a_disabled_unit():
    assert "foe" not in duel("light-tank 0505", "light-tank 0506 disabled").play("target foe", "fire", dice=[3])
    assert "foe" in duel("light-tank 0505", "light-tank 0506 disabled").play("target foe", "fire", dice=[2])


@rule("O-14", "O-15")
def test_terrain_disables_on_two_or_less_and_frees_on_three_or_more():
    def into_the_forest(roll):
        return Table({"gev": "gev 0505"}, terrain={"forest": "0506"}).play("move gev", "to 0506", "end", dice=[roll])

    assert not into_the_forest(3)["gev"].disabled
    table = into_the_forest(2)
    assert table.skip_to("blue", dice=[2]).refusal("move gev") == "O-11"
    assert table.skip_to("blue", dice=[3]).allows("move gev")


@rule("O-15")
def test_a_stuck_tank_fires_but_never_moves():
    table = Table({"tank": "heavy-tank 0505"}, {"foe": "gev 0508"}, terrain={"swamp": "0506"})
    assert table.play("move tank", "to 0506", "end", dice=[1]).allows("target foe")
    assert table.skip_to("blue").skip_to("blue").refusal("move tank") == "O-15"


@rule("O-100")
def test_losses_score_for_the_enemy():
    red = {"tank": "light-tank 0506", "foot": "infantry 0504 x3"}
    table = Table({"a": "howitzer 0505", "b": "missile-tank 0505"}, red).play("end")
    table.play("target tank", "with a", "fire", "target foot", "fire", dice=[6, 3])
    assert table.battle.score == {"blue": 3 + 2, "red": 0}


@rule("O-101")
def test_the_battle_ends_when_a_side_is_gone():
    table = Table({"gun": "heavy-tank 0505"}, {"foe": "gev 0506"}, trucks=False)
    table.play("move gun", "to 0504", "target foe", "fire", dice=[6])
    assert table.battle.result.winners == ("blue",)
    assert table.rules.restore(table.match.rows[-1].snapshot.data).score == {"blue": 6, "red": 0}


@rule("O-101", "AS-4.031")
def test_a_plane_that_is_due_keeps_its_side_in_the_battle():
    table = Table({"gun": "heavy-tank 0505"}, {"foe": "gev 0506", "plane": "bomber"}, trucks=False)
    table.play("end", "target foe", "fire", dice=[6])
    assert table.battle.result is None
    assert table.play("withdraw").battle.result.winners == ("blue",)


@rule("O-101")
def test_the_battle_ends_after_the_last_turn():
    table = Table({}, turns=2).play("end", "end", "end")
    assert table.battle.result is None
    assert table.play("end").battle.result.winners == ()
