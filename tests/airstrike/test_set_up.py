"""Where a side may set up, what it may stow, and the set-up that is suggested."""

import pytest

from counterfire.games.airstrike.rules import zones
from tests.airstrike.table import Table

rule = pytest.mark.rule


def setting_up(*types, edge="south", red=None, terrain=None, **terms):
    """The map has 24 columns and 24 rows."""
    keys = {"edge": edge, "set_up": {"depth": 6} | terms, "units": [{"type": type_} for type_ in types]}
    table = Table({}, red, blue_keys=keys, terrain=terrain)
    table.ids |= dict(zip("abcdefg", (unit.id for unit in table.battle.force("blue")), strict=False))
    return table


def suggested(table):
    return [unit.hex for unit in table.play("suggest").battle.force("blue")]


@rule("O-102")
@pytest.mark.parametrize(
    ("edge", "inside", "outside"), [("south", "0519", "0518"), ("west", "0605", "0705"), ("east", "1905", "1805")]
)
def test_the_area_is_so_many_hexes_deep(edge, inside, outside):
    table = setting_up("gev", edge=edge)
    assert f"to {inside}" in table.offered("place a")
    assert table.refusal("place a", f"to {outside}") == "O-102"
    assert not table.allows("place a", "to 2525")


@rule("O-102")
def test_a_hex_is_taken_by_an_enemy_and_for_a_building_by_another():
    table = setting_up("reactor", "reactor", "gev", red={"foe": "gev 0520"}).play("place a", "to 0522")
    assert table.refusal("place c", "to 0520") == table.refusal("place b", "to 0522") == "O-102"
    assert table.allows("place c", "to 0522")


@rule("O-103")
def test_the_forward_limit_counts_the_others_that_are_ahead_of_the_rear():
    table = setting_up("heavy-tank", "heavy-tank", "heavy-tank", rear=2, forward_attack=4)
    table.play("place a", "to 0523", "place b", "to 0522")
    assert table.allows("place b", "to 0521")
    assert table.refusal("place c", "to 0622") == "O-103"


@rule("O-103")
def test_the_prompt_counts_what_is_left_and_there_is_a_last_look():
    table = setting_up("gev", "gev")
    assert "2 still to place" in table.seen().prompt
    assert (table.play("suggest").offered(), "is set up" in table.seen().prompt) == (["done", "place a"], True)


@rule("O-103", "AS-4.024", "AS-7.01")
def test_a_unit_is_stowed_once_in_a_hold_or_a_building():
    table = setting_up("infantry", "transport-copter", "strongpoint")
    assert [choice for choice in table.offered() if choice.startswith("stow")] == ["stow a b", "stow a c"]
    table.play("stow a b")
    assert table.refusal("stow a c") == table.refusal("place a") == table.refusal("stow b b") == "O-103"


@rule("O-103")
def test_a_unit_with_no_room_enters_by_the_edge_if_it_can_move():
    lake = " ".join(f"{column:02}24" for column in range(1, 25))
    table = setting_up("heavy-tank", "howitzer", terrain={"water": lake}, depth=1)
    assert [(unit.type.name, unit.edge, unit.due) for unit in table.battle.force("blue")] == [
        ("Heavy Tank", "south", 1)
    ]


@rule("O-102")
@pytest.mark.parametrize("edge", ["south", "west"])
@pytest.mark.parametrize(("terms", "depths"), [({}, [1, 4, 8]), ({"rear": 3, "forward_attack": 20}, [1, 3, 6])])
def test_the_suggestion_has_the_post_at_the_back_then_long_guns_then_the_rest(edge, terms, depths):
    table = setting_up("command-post", "howitzer", "heavy-tank", edge=edge, depth=8, **terms)
    hexes = suggested(table)
    assert [zones.depth_of(table.battle, "blue", hex_) for hex_ in hexes] == depths
    assert divmod(hexes[0], 100)[edge == "west"] in (12, 13)


@rule("O-102")
@pytest.mark.parametrize(("unit", "share"), [("heavy-tank", 1 / 2), ("howitzer", 1 / 4)])
def test_the_suggestion_spreads_units_evenly_about_the_middle(unit, share):
    columns = sorted(hex_ // 100 for hex_ in suggested(setting_up(*[unit] * 7)))
    assert (columns[0], columns[-1]) == pytest.approx((12.5 - 12 * share, 12.5 + 12 * share), abs=0.5)
    assert len(set(columns)) >= 6


@rule("O-102")
@pytest.mark.parametrize(
    ("unit", "terrain", "taken"),
    [
        ("infantry", "forest", True),
        ("light-copter", "town", False),
        ("heavy-tank", "town", True),
        ("gev", "town", False),
    ],
)
def test_the_suggestion_steps_aside_for_cover_that_serves_the_unit(unit, terrain, taken):
    assert suggested(setting_up(unit)) == [719]
    assert (suggested(setting_up(unit, terrain={terrain: "0819"})) == [819]) == taken


@rule("O-102")
@pytest.mark.parametrize(("unit", "avoids"), [("infantry", True), ("light-copter", False)])
def test_the_suggestion_keeps_out_of_water_unless_the_unit_flies(unit, avoids):
    assert (suggested(setting_up(unit, terrain={"water": "0719"})) != [719]) == avoids
