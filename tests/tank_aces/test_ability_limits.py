"""Where each ability stops: whom it covers, how far it reaches, and when it does not apply."""

import pytest

from counterfire.games.tank_aces.battle.rules.hits import armour
from tests.tank_aces.table import box, table

rule = pytest.mark.rule
ACE = "cromwell 24,24.5 0 ace"
SPARE = "; stuart 34,14 270 weapons"
SHOT = "fire a1; at b1; go"


@rule("TA-A1")
def test_forged_by_fire_reaches_eight_inches():
    game = table(f"{ACE}; sherman-75 33.3,24.5 0 bailed", step="starting", abilities=["forged-by-fire"], dice=[1])
    assert game.fate("a2") == "bailed"


@rule("TA-A2")
@pytest.mark.parametrize("terrain", [box("vineyard", 24, 20, 3, 3), box("building", 24, 14, 8, 2)])
def test_courage_shields_no_ace_who_is_concealed_or_cannot_see_his_enemy(terrain):
    game = table(ACE + SPARE, step="movement", abilities=["shielded-by-courage"], terrain=[terrain])
    game.play("move a1; to 24,20; go", *[6] * (terrain["terrain"] == "vineyard"))
    assert armour(game.battle, game["a1"], "front") == 6


@rule("TA-A3")
@pytest.mark.parametrize(("x", "dice"), [(14.7, (6, 1, 1, 6)), (18, (1, 1))])
def test_only_a_kill_inspires_and_only_within_eight_inches(x, dice):
    enemy = "stuart 24,10 180; stuart 12,10 180"
    game = table(f"{ACE}; cromwell {x},24.5 0", enemy, abilities=["inspiring-commander"]).play(SHOT, *dice)
    assert not game.play("fire a2; at b2; go", 1, 1).events("re-roll")


@rule("TA-A6")
def test_an_ace_who_fails_to_relocate_neither_moves_nor_shoots():
    game = table(ACE + SPARE, abilities=["location-location-location"]).play("relocate", 3)
    assert game.choices == ["fire a2", "end"]


@rule("TA-A11")
def test_night_rider_is_for_combat_platoons():
    game = table("sherman-75 4,44 0 weapons" + SPARE, step="movement", light="night", abilities=["night-rider"])
    assert game.why_not("move a1; to 4,32") == "F-65"


@rule("TA-A17", "TA-A19")
def test_engineers_are_of_the_hq_and_combat_platoons():
    own = ["engineer-training", "aint-nothin-but-a-thing"]
    game = table("stuart 24,40 0 weapons; stuart 27,40 0 weapons bogged", step="starting", abilities=own, dice=[1])
    assert game.fate("a2") == "bogged"


@rule("TA-A31")
def test_there_is_no_time_to_think_on_the_move():
    game = table(f"{ACE} moved{SPARE}", abilities=["time-to-think"])
    assert not game.play(SHOT, 1).events("re-roll")


@rule("TA-A25", "TA-A28", "TA-A35")
def test_a_specialists_abilities_are_for_his_own_tank():
    own = ["prior-experience", "teamwork", "i-know-a-guy-who-knows-a-guy"]
    game = table("cromwell 24,24.5 0; stuart 34,14 270 ace", abilities=own)
    assert (game.play(SHOT, 1, 1).events("re-roll"), armour(game.battle, game["a1"], "front")) == ([], 6)
