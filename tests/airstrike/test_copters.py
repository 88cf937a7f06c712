import pytest

from tests.airstrike.table import Table, duel, shot

rule = pytest.mark.rule


@rule("AS-4.021", "AS-2.12")
def test_a_copter_flies_over_anything_once_a_turn():
    terrain = {"mountain": "0506 0507 0508", "crater": "0509"}
    table = Table({"copter": "attack-copter 0505", "gev": "gev 1515"}, terrain=terrain)
    assert "0510" not in table.reach("copter")
    assert table.refusal("move copter", "land", "to 0506") == "AS-2.12"
    assert table.refusal("move copter", "land", "to 0509") == "AS-4.021"
    assert table.play("move copter", "to 0509", "end").refusal("move copter") == "AS-4.021"


@rule("AS-4.021")
def test_landing_risks_a_gevs_hazard_which_only_disables():
    table = Table({"copter": "attack-copter 0505"}, terrain={"forest": "0506"})
    table.play("move copter", "land", "to 0506", "end", dice=[1])
    assert table["copter"].disabled
    table.skip_to("blue", dice=[3]).play("move copter", "to 0510")
    assert table["copter"].flying


@rule("AS-4.021")
def test_a_copter_has_cover_only_when_landed_and_cannot_land_among_enemies():
    town = {"terrain": {"town": "0506"}}
    assert shot("heavy-tank 0505", "light-copter 0506", **town) == ["2-1"]
    assert shot("heavy-tank 0505", "light-copter 0506 landed", **town) == ["1-1"]
    table = Table({"copter": "attack-copter 0505"}, {"foe": "truck 0506"})
    assert table.refusal("move copter", "land", "to 0506") == "AS-4.021"


@rule("AS-4.022")
@pytest.mark.parametrize("copter", ["attack-copter 0506", "attack-copter 0506 landed"])
def test_a_d_destroys_a_copter(copter):
    assert "foe" not in duel("heavy-tank 0505", copter).play("target foe", "fire", dice=[3])


@rule("AS-4.022", "AS-5.02")
def test_a_copter_fires_at_full_strength_at_anything_but_not_at_planes_when_landed():
    assert shot("heavy-copter 0505", "heavy-tank 0507") == ["1-1"]
    assert shot("heavy-copter 0505", "bomber 0507") == ["1-1"]
    assert duel("heavy-copter 0505 landed", "bomber 0507").refusal("target foe") == "AS-5.02"


@rule("AS-3.14")
def test_one_missile_a_game_and_never_in_the_turn_of_the_gun():
    table = Table({"copter": "missile-copter 0505", "gev": "gev 0505"}, {"foe": "heavy-tank 0506"}).play("end")
    assert table.refusal("target foe", "with copter", "with copter/missile") == "AS-3.14"
    table.play("target foe", "with copter/missile", "fire", dice=[1])
    assert table.strengths("fire") == [(6, 3)]
    assert table.refusal("target foe", "with copter") == "AS-3.14"
    table.skip_to("blue", "fire")
    assert table.refusal("target foe", "with copter/missile") == "AS-3.14"
    assert table.allows("target foe", "with copter")
    assert duel("missile-copter 0505", "gev 0510").allows("target foe")
    assert not duel("missile-copter 0505", "gev 0511").allows("target foe")


@rule("AS-3.14")
def test_the_gun_rules_out_the_missile_for_that_turn_only():
    table = Table({"copter": "missile-copter 0505", "gev": "gev 0505"}, {"foe": "light-tank 0506"}).play("end")
    table.play("target foe", "with copter", "fire", dice=[1])
    assert table.refusal("target foe", "with copter/missile") == "AS-3.14"
    assert table.skip_to("blue", "fire").allows("target foe", "with copter/missile")


@rule("AS-4.023")
def test_a_copter_fights_one_round_and_then_flies_on_or_stays():
    def after_one_round():
        return Table({"copter": "attack-copter 0505"}, {"foe": "gev 0506"}).play("move copter", "to 0506", dice=[1, 1])

    assert after_one_round().refusal("end") == "AS-4.023"
    assert not after_one_round().allows("to 0510")
    assert after_one_round().play("to 0509")["copter"].hex == 509
    assert "foe" not in after_one_round().play("stay", dice=[1, 1, 1, 3])


@rule("AS-4.023")
def test_a_copter_with_no_move_left_fights_to_the_end():
    table = Table({"copter": "attack-copter 0505"}, {"foe": "gev 0509"})
    assert "copter" not in table.play("move copter", "to 0509", dice=[1, 1, 1, 1, 5])


@rule("AS-4.023")
def test_a_fighter_in_the_hex_joins_the_first_round_only():
    table = Table({"copter": "attack-copter 0505"}, {"foe": "fighter 0509"})
    table.play("move copter", "to 0509", dice=[1, 1])
    assert table.strengths("overrun") == [(4, 3), (2, 4)]


@rule("AS-4.023")
def test_a_ground_unit_passes_beneath_a_flying_enemy():
    table = Table({"tank": "heavy-tank 0505"}, {"foe": "attack-copter 0506"}).play("move tank", "to 0506")
    assert not table.events("overrun-begins")


@rule("AS-4.026")
def test_five_armour_points_fly_in_a_hex_above_a_full_ground_stack():
    stack = dict.fromkeys("abcde", "gev 0506") | dict.fromkeys("fg", "heavy-copter 0506") | {"h": "light-copter 0506"}
    table = Table(stack | {"light": "light-copter 0505", "attack": "attack-copter 0505"})
    assert table.allows("move light", "to 0506")
    assert table.refusal("move attack", "to 0506") == "AS-4.026"
    assert table.refusal("move light", "land", "to 0506") == "O-46"


@rule("AS-4.026")
def test_each_side_has_an_air_stack_of_its_own():
    table = Table({"copter": "heavy-copter 0505"}, dict.fromkeys("abcde", "bomber 0506"))
    assert table.play("move copter", "to 0506")["copter"].hex == 506


@rule("AS-4.027")
def test_fire_spills_down_from_a_copter_and_never_up():
    red = {"copter": "attack-copter 0506", "other": "light-copter 0506", "gev": "light-gev 0506", "jet": "bomber 0506"}
    table = Table({"gun": "heavy-tank 0505"}, red).play("end")
    assert table.odds("target copter") == ["1-1", "1-1", "2-1"]  # then 2 v the light copter's 2, and the GEV's 1
    assert table.odds("target gev") == ["4-1"]
