"""Take and Hold, the attacker's first turn, and smoke."""

import pytest

from counterfire.engine.view import view
from counterfire.games.air_power.title import TITLE
from tests.air_power.table import COMMAND, Table

rule = pytest.mark.rule
ATTACK = {"attacker": "us"}
TANK, FAR = {"tank": "m4-75 10,40"}, {"foe": "truck 46,2"}
BATTERY = {"artillery_dice": 4, "staff_orders": 2}


def morale(table):
    return table.us.morale, table.german.morale


@rule("C-57", "C-56")
@pytest.mark.parametrize(
    ("us", "german", "points"),
    [
        ("44,44", "2,2", (12, 9)),
        ("40.9,44", "2,2", (9, 9)),
        ("44,44 suppressed", "2,2", (9, 9)),
        ("42,42", "46,46 suppressed", (9, 9)),
        ("42,42", "46,46 hidden", (9, 9)),
    ],
)
def test_the_first_capture_gains_three_morale_points_once(us, german, points):
    table = Table({"a": f"m10 {us}"}, {"b": f"infantry {german}"}, scenario=ATTACK)
    assert morale(table.play("chain 5; end; chain 3; end")) == points


@rule("C-57")
@pytest.mark.parametrize(("before", "after"), [((9, 9), (6, 12)), ((2, 9), (0, 12)), ((9, 0), (8, 1))])
def test_a_recapture_takes_the_points_from_the_other_side(before, after):
    table = Table(TANK, {"b": "infantry 44,44"}, scenario=ATTACK)
    table.battle.captor = "us"
    table.battle.armies = {"us": table.us.but(morale=before[0]), "german": table.german.but(morale=before[1])}
    assert morale(table.play("chain 5; end")) == after


@rule("C-56")
@pytest.mark.parametrize(("place", "winner"), [("44,44", "us"), ("2,44", "german")])
def test_the_attacker_must_hold_the_objective_at_the_end_and_no_sooner(place, winner):
    table = Table({"a": f"m10 {place}"}, FAR, "12345 12345 12345 12345", turn=6, scenario=ATTACK)
    assert (table.battle.turn, table.battle.result.winners) == (8, (winner,))


def first_turn(dice, **sides):
    table = Table(TANK, FAR, "", turn=0, scenario=ATTACK, sides=sides)
    return table.play("ready", dice)


@rule("C-58")
def test_the_first_turn_is_the_attackers_and_the_second_is_as_usual():
    table = first_turn("55544").play("chain 5; end")
    assert table.asked == "us"
    assert table.play("end", "33322 55544").asked == "german"


@rule("C-58")
def test_after_a_failure_the_defender_has_one_pulse_when_he_likes():
    table = first_turn("11543").play("chain 5; end")
    assert (table.asked, table.match.choices(), table.german.tray.wild) == ("german", ["staff", "wait"], 2)
    table.play("wait; chain 4; end; staff; restock wild; end")
    assert (table.german.staff, table.german.tray.wild) == (1, 0)
    assert table.play("end", COMMAND).battle.turn == 2


@rule("C-58")
def test_a_defender_who_has_spent_his_wild_dice_has_no_pulse():
    table = Table(
        {"tank": "m4-75 10,44"}, {"foe": "panther 10,4"}, "", turn=0, scenario=ATTACK, sides={"staff_orders": 2}
    )
    table.play("ready; ready", "15543").battle.put(table["foe"].but(at=(1000, 4000)))
    table.play("chain 5; order tank; move 1", "1").play("unit tank; target foe; fire", "4111111 444444444")
    assert (table.german.tray.wild, table.german.staff) == (0, 2)
    assert table.play("done; end").asked == "us"


@rule("C-58")
def test_an_attacker_who_rolls_only_ones_hands_them_all_over():
    table = first_turn("11111")
    assert (table.asked, table.german.tray.wild, table.allows("wait")) == ("german", 5, False)


@rule("C-58")
def test_a_defender_gets_no_aircraft_in_the_first_turn():
    assert first_turn("55544 11 44", air_power_dice=2).german.tray.air == ()


def screened(place, dice="4411 111"):
    table = Table(TANK, {"foe": "panther 10,20"}, "55555 33333", sides=BATTERY)
    return table.play(f"smoke; over {place}; fire", dice)


@rule("C-63")
@pytest.mark.parametrize(
    ("place", "seen"), [("12.99,30", False), ("13,30", True), ("10,17.01", False), ("10,17", True)]
)
def test_smoke_blocks_sight_through_it_and_into_it(place, seen):
    table = screened(place)
    assert "smoke" in [shape.style for shape in TITLE.scene(view(table.match, "german")).ground]
    assert table.play("order tank; move 1", "1").allows("unit tank; target foe") == seen


@rule("C-63")
def test_smoke_needs_an_answer_and_a_place_in_sight():
    assert not screened("10,30", "4111 411").battle.smoke
    table = screened("10,30").play("smoke").refused("over 10,22", "C-63")
    assert table.us.staff == 1


@rule("C-63", "C-6")
def test_smoke_lasts_through_the_next_turn_unless_its_side_fails():
    table = screened("10,30").play("end turn; end turn", "55555 33333")
    assert [(screen.at, screen.last_turn) for screen in table.battle.smoke] == [((1000, 3000), 3)]
    assert not table.play("end turn; end turn", COMMAND).battle.smoke
    assert not screened("10,30").play("end turn; end turn", "15555 33333").battle.smoke
    assert screened("10,30").play("end turn; end turn", "55555 13333").battle.smoke


@rule("C-63", "C-49")
@pytest.mark.parametrize(("place", "visible"), [("12.99,20", False), ("13,20", True)])
def test_aircraft_cannot_attack_into_smoke(place, visible):
    table = Table(TANK, {"foe": "panther 10,20"}, "55555 33333 4 1 5", sides=BATTERY | {"air_power_dice": 1})
    assert table.play(f"smoke; over {place}; fire", "4411 111").allows("fly; target foe") == visible
