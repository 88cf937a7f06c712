from fractions import Fraction

import pytest

from counterfire.games.airstrike.title import TITLE
from tests.airstrike.table import Table, duel, shot

rule = pytest.mark.rule

# The firer and target that give each column, and O-5's results for a roll of 1 to 6.
COLUMNS = {
    "1-2": ("light-tank", "heavy-tank", "----DX"),
    "1-1": ("heavy-tank", "heavy-tank", "--DDXX"),
    "2-1": ("heavy-tank", "light-tank", "-DDXXX"),
    "3-1": ("howitzer", "light-tank", "DDXXXX"),
    "4-1": ("heavy-tank", "howitzer", "DXXXXX"),
}


@rule("O-5", "O-9")
@pytest.mark.parametrize("column", COLUMNS)
@pytest.mark.parametrize("roll", range(1, 7))
def test_every_cell_of_the_combat_results_table(column, roll):
    firer, target, results = COLUMNS[column]
    table = duel(f"{firer} 0505", f"{target} 0506")
    assert table.odds("target foe") == [column]
    table.play("target foe", "fire", dice=[roll])
    assert ("X" if "foe" not in table else "D" if table["foe"].disabled else "-") == results[roll - 1]


@rule("O-6")
@pytest.mark.parametrize(
    ("firer", "target", "column"),
    [
        ("missile-tank", "light-tank", "1-1"),  # 3 v 2
        ("light-tank", "heavy-tank", "1-2"),  # 2 v 3
        ("howitzer", "light-gev", "automatic"),  # 6 v 1
        ("light-tank", "superheavy", "below 1-2"),  # 2 v 5
        ("light-gev", "light-tank", "1-2"),  # exactly a half
    ],
)
def test_the_ratio_is_rounded_for_the_defender(firer, target, column):
    assert shot(f"{firer} 0505", f"{target} 0506") == [column]


@rule("O-6")
def test_no_die_is_rolled_off_either_end_of_the_table():
    table = Table({"a": "missile-tank 0505", "b": "light-tank 0505"}, {"foe": "light-gev 0506"}).play("end")
    assert "foe" not in table.play("target foe", "all", "fire")  # exactly 5 v 1
    assert not duel("light-tank 0505", "superheavy 0506").play("target foe", "fire")["foe"].disabled


@rule("O-7")
def test_any_attack_destroys_a_defence_of_nothing():
    assert "foe" not in duel("infantry 0505", "truck 0506").play("target foe", "fire")


@rule("O-9", "O-20")
def test_infantry_defends_together_and_loses_a_squad_to_a_d():
    assert duel("missile-tank 0505", "infantry 0506 x3").play("target foe", "fire", dice=[3])["foe"].squads == 2
    assert "foe" not in duel("missile-tank 0505", "infantry 0506 x3").play("target foe", "fire", dice=[5])
    assert "foe" not in duel("missile-tank 0505", "infantry 0506").play("target foe", "fire", dice=[1])


@rule("O-16")
def test_range_is_counted_in_hexes():
    assert duel("heavy-tank 0505", "gev 0507").allows("target foe")
    assert duel("heavy-tank 0505", "gev 0508").refusal("target foe") == "O-16"


@rule("O-17", "O-18")
def test_units_combine_and_each_fires_once_at_a_target_that_may_be_attacked_again():
    blue = {"a": "heavy-tank 0505", "b": "light-tank 0504", "c": "gev 0507", "far": "gev 0510"}
    table = Table(blue, {"foe": "heavy-tank 0506"}).play("end")
    assert table.refusal("target foe", "fire") == "O-18"
    assert table.refusal("target foe", "with far") == "O-16"
    assert table.odds("target foe", "with a", "with b") == ["2-1"]
    table.play("target foe", "with a", "with b", "fire", dice=[1])
    assert table.refusal("target foe", "with a") == "O-17"
    assert table.odds("target foe") == ["1-2"]


@rule("O-19")
def test_infantry_and_superheavies_divide_their_fire_and_others_do_not():
    red = {"near": "light-gev 0506", "other": "light-gev 0504"}
    table = Table({"foot": "infantry 0505 x3"}, red).play("end")
    table.play("target near", "one foot", "fire", "target other", "with foot", "fire", dice=[1, 1])
    assert table.strengths("fire") == [(1, 1), (2, 1)]
    table = Table({"tank": "superheavy 0505"}, red).play("end")
    table.play("target near", "one tank", "fire", "target other", "fire", dice=[1, 1])
    assert table.strengths("fire") == [(3, 1), (3, 1)]
    assert not Table({"a": "heavy-tank 0505", "b": "gev 0505"}, red).play("end").allows("target near", "one a")


@rule("O-21", "O-30")
def test_antipersonnel_guns_attack_each_infantry_counter_once_and_nothing_armoured():
    table = Table({"tank": "superheavy 0505"}, {"foot": "infantry 0506 x2", "gev": "gev 0504"}).play("end")
    assert table.refusal("target gev", "with tank/antipersonnel") == "O-21"
    assert table.odds("target foot", "with tank", "with tank/antipersonnel") == ["4-1"]
    table.play("target foot", "one tank/antipersonnel", "fire", dice=[1])
    assert table.refusal("target foot", "with tank/antipersonnel") == "O-21"


@rule("O-22")
@pytest.mark.parametrize(
    ("target", "terrain", "defence"),
    [
        *[("infantry 0506 x2", terrain, 4) for terrain in ("forest", "swamp", "rubble")],
        ("infantry 0506 x2", "town", 6),
        ("infantry 0506 x2", "water", 2),
        ("infantry 0506 x2", "sand", 2),
        ("marines 0506 x2", "water", 4),
        ("heavy-tank 0506", "town", 6),
        ("heavy-tank 0506", "forest", 3),
        ("truck 0506", "town", 1),
    ],
)
def test_cover_counts_even_on_a_road(target, terrain, defence):
    table = duel("missile-tank 0505", target, terrain={terrain: "0506"}, roads=["0506 0507"])
    assert table.play("target foe", "fire", dice=[1]).strengths("fire") == [(3, defence)]


@rule("O-23")
def test_fighting_in_water():
    lake = {"terrain": {"water": "0505"}}
    assert shot("marines 0505", "light-gev 0506", **lake) == ["1-1"]
    assert shot("gev 0505", "light-gev 0506", **lake) == ["2-1"]
    assert not duel("infantry 0505", "light-gev 0506", **lake).allows("target foe")
    assert not duel("superheavy 0505", "light-gev 0506", **lake).allows("target foe")
    assert duel("heavy-tank 0506", "superheavy 0505", **lake).refusal("target foe") == "O-23"
    assert shot("howitzer 0506", "superheavy 0505", **lake) == ["1-2"]  # 3 v 5


@rule("AS-2.12")
def test_a_mountain_between_blocks_fire():
    ridge = {"terrain": {"mountain": "0406 0506 0606"}}
    assert duel("missile-tank 0505", "gev 0507", **ridge).refusal("target foe") == "AS-2.12"
    assert shot("missile-tank 0505", "infantry 0506", **ridge) == ["1-1"]  # the target's own hex: 3 v 1 doubled
    assert shot("infantry 0506 x2", "gev 0507", **ridge) == ["1-1"]


@rule("AS-2.12")
def test_a_line_along_a_hexside_is_blocked_only_by_two_mountains():
    # From 0505 to 0705 the line runs between 0604 and 0605.
    assert duel("missile-tank 0505", "gev 0705", terrain={"mountain": "0604 0603 0602"}).allows("target foe")
    assert not duel("missile-tank 0505", "gev 0705", terrain={"mountain": "0605 0604 0603"}).allows("target foe")


@rule("AS-2.12")
@pytest.mark.parametrize("blocked", [True, False])
def test_an_option_lets_fire_at_aircraft_pass_over_mountains(blocked):
    setting = {"terrain": {"mountain": "0406 0506 0606"}, "options": {"mountains_block_air": blocked}}
    assert duel("aa-gun 0505", "attack-copter 0507", **setting).allows("target foe") != blocked
    assert not duel("aa-gun 0505", "gev 0507", **setting).allows("target foe")


@rule("O-10", "O-24")
def test_spillover_on_a_stack():
    red = {"heavy": "heavy-tank 0508", "missile": "missile-tank 0508", "squad": "infantry 0508"}
    table = Table({"gun": "howitzer 0505"}, red).play("end")
    assert table.odds("target heavy") == ["2-1", "3-1", "1-1"]  # the heavy tank, the squad, the missile tank
    table.play("target heavy", "fire", dice=[1, 2, 6])
    assert table.strengths("spillover") == [(3, 1), (3, 2)]
    assert "squad" in table  # a D is no effect
    assert table["missile"].disabled  # an X is a D


@rule("O-24", "O-25")
def test_spillover_hits_friends_but_not_the_firer():
    blue = {"gun": "heavy-tank 0505", "friend": "light-tank 0505"}
    table = Table(blue, {"foe": "attack-copter 0505"}).play("end")
    table.play("target foe", "with gun", "fire", dice=[1, 5])
    assert table["friend"].disabled
    assert not table["gun"].disabled


@rule("O-25")
def test_antipersonnel_fire_does_not_spill():
    table = Table({"tank": "superheavy 0505"}, {"a": "infantry 0506", "b": "infantry 0506"}).play("end")
    assert table.odds("target a", "with tank/antipersonnel") == ["2-1"]


@rule("O-26")
@pytest.mark.parametrize("victim", ["truck", "hovertruck", "command-post"])
def test_the_defenceless_count_as_one_against_spillover(victim):
    table = Table({"gun": "heavy-tank 0505"}, {"foe": "gev 0506", "victim": f"{victim} 0506"}).play("end")
    assert table.odds("target foe") == ["2-1", "2-1"]


@rule("O-29")
def test_a_hardened_command_post_takes_two_ds():
    table = Table({"a": "heavy-tank 0505", "b": "heavy-tank 0505"}, {"post": "hardened-command-post 0506"}).play("end")
    assert table.play("target post", "with a", "fire", dice=[3])["post"].disabled
    assert "post" not in table.play("target post", "fire", dice=[3])


@rule("AS-5.02", "AS-4.022")
def test_an_aa_gun_is_halved_against_the_ground_and_a_landed_copter_is_ground():
    assert duel("aa-gun 0505", "attack-copter 0508").chances("target foe")["destroyed"] == Fraction(5, 6)
    assert duel("aa-gun 0505", "attack-copter 0508 landed").chances("target foe")["destroyed"] == Fraction(2, 3)
    assert shot("mobile-aa-gun 0505", "heavy-tank 0508") == ["1-1"]


@rule("O-5", "AS-5.02")
def test_the_log_explains_a_roll():
    table = duel("aa-gun 0505", "infantry 0508", terrain={"town": "0508"}).play("target foe", "fire", dice=[4])
    line = next(line for line in table.log() if line.dice)
    assert line.dice == (4,)
    assert "1-1: destroyed (2 points)" in line.text
    assert {"AS-3.16", "AS-5.02", "O-22", "O-5"} <= {note.rule for note in line.notes}


@rule("O-6")
def test_the_page_warns_of_an_attack_that_can_do_no_harm():
    def warning(target):
        buttons = TITLE.scene(duel("missile-tank 0505", target).preview("target foe")).buttons
        return next(button.offer.warning for button in buttons if button.label == "Fire")

    assert "too weak" in warning("fighter 0507")
    assert not warning("bomber 0507")
