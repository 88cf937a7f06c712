"""Moves with corners, a group that moves as one, and the page's short ways to give an order."""

from copy import deepcopy
from random import Random

import pytest

from counterfire.api import catalogue
from counterfire.api.scenario import settle_options
from counterfire.engine.view import preview, view
from counterfire.games.air_power.title import TITLE
from tests.air_power.table import Table, area
from tests.air_power.test_ground import FAR, TANK, active

rule = pytest.mark.rule
TROOP = {"a": "m4-75 10,40", "b": "m4-75 13,41", "gun": "flak-gun 8,40", "c": "m10 10,43 hidden"}


def scene(table, *draft):
    return TITLE.scene(preview(table.match, table.asked, draft))


def click(drawn, name):
    return next(piece.offer.choices for piece in drawn.pieces if piece.id == name)


@rule("C-1", "C-16")
def test_a_move_turns_a_corner_round_an_enemy_and_pays_for_both_legs():
    table = active(german={"foe": "truck 10,36"}, die="4").play("unit tank").refused("to 10,32", "C-1")
    table.play("corner; to 13,36").refused("to 10,31.9", "C-16").refused("target foe", "C-13").play("to 10,32")
    assert table.facts("move")[0]["path"] == [[1000, 4000], [1300, 3600], [1000, 3200]]


@rule("C-1")
def test_a_move_has_four_corners_at_most():
    table = active().play("unit tank; corner; to 11,40; corner; to 11,39; corner; to 12,39; corner; to 12,38")
    assert table.refused("corner", "C-1").play("stay").at("tank") == "12,38"


@rule("C-33")
def test_opportunity_fire_can_catch_a_unit_at_its_corner():
    table = active(german={"foe": "panzer-iv 10,20"}, watching="ask").play("unit tank; corner; to 13,40; to 13,37")
    assert table.play("fire foe 3; fire", "61111111 411111").at("tank") == "13,40"


@rule("C-17")
def test_a_group_moves_as_one_and_each_unit_goes_as_far_as_it_can():
    table = Table(TROOP, FAR, features=[area("woods", 13, 35, 2, 6)]).play("chain 5; order a; with b; move 1", "2")
    table.play("all; to 11.5,33.5; go")
    assert table.at("a") == "10,33"
    assert table["b"].at == pytest.approx((1300, 3550), abs=5)


def test_the_bot_goes_round_a_wood():
    table = active({"tank": "m4-75 44,16"}, {"foe": "truck 2,44"}, die="6", features=[area("woods", 44, 23, 2, 8)])
    assert "corner" in TITLE.regular_bot().choose(view(table.match, "us"), Random(0))


def test_the_bot_overruns_a_suppressed_gun():
    table = Table(TANK, {"foe": "anti-tank-gun 10,34 suppressed"}).play("chain 5")
    assert TITLE.regular_bot().choose(view(table.match, "us"), Random(0)) == ["order tank", "assault foe", "charge 1"]


@rule("C-10")
def test_a_spent_pulse_ends_by_itself_unless_it_is_the_last_or_the_player_would_be_asked():
    def spent(stance, dice):
        table = Table(TANK, FAR, dice, sides={"staff_orders": 1})
        return table.play(f"standing pulse {stance}").play("chain 4; restock 2" if "5" in dice else "restock 5")

    assert [spent(stance, "55544 33322").asked for stance in ("auto", "ask")] == ["german", "us"]
    assert spent("auto", "44444 33322").asked == "us"


def test_a_leader_brings_its_company_but_no_gun_and_no_hidden_unit():
    table = Table(TROOP, FAR).play("chain 5")
    assert click(scene(table), "a") == ("order a", "with b")
    assert click(scene(table, "order a", "with b", "with gun"), "b") == ("order a", "with gun")
    assert click(scene(table, "order a", "with b", "with gun"), "a") == ("order a",)


def test_a_button_fires_the_best_shot():
    table = active(german={"near": "infantry 10,34", "foe": "panther 14,20"})
    assert ("unit tank", "target near", "fire") in [button.offer.choices for button in scene(table).buttons]
    assert click(scene(table), "foe") == ("unit tank", "target foe")


def test_the_standing_order_for_flak_is_shown_only_if_it_can_act():
    def shown(us, **options):
        table = Table(us, FAR, f"55544 33322 {'' if options else '1 1'}", sides={"air_power_dice": 1}, **options)
        return "Flak" in [button.label for button in scene(table).panels[0].buttons]

    assert (shown(TROOP), shown(TANK), shown(TROOP, air_power="off")) == (True, False, False)


def test_options_about_aircraft_are_offered_only_where_a_side_can_have_them():
    content = deepcopy(catalogue.built_in("air-power/village").content)
    assert len(TITLE.options(content)) == 4
    for side in content["scenario"]["sides"]:
        side["air_power_dice"] = 0
    assert [option.key for option in TITLE.options(content)] == ["army_morale"]
    assert settle_options(TITLE, content, {"weather": "poor"})["weather"] == "poor"
