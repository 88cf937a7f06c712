"""Finding Blinds and hidden units, and where units may hide."""

import pytest

from counterfire.games.air_power.rules.deployment import cover_places, hiding_places
from tests.air_power.table import Table, area, moving, pulse

rule = pytest.mark.rule


@rule("C-37")
def test_only_ones_own_blinds_are_revealed():
    table = pulse({"a": "m4-75 10,30", "mine": "blind 20,40 m10"}, "blind 46,2 stug")
    assert table.offered("reveal") == ["mine"]
    assert (table.why_not("reveal a"), table.why_not("reveal foe")) == ("C-37", "C-37")
    assert table.why_not("order mine; disengage") == "C-36"
    assert (len(table.play("reveal mine").facts("reveal")), table.facts("dummy")) == (1, [])


@rule("C-41")
@pytest.mark.parametrize(
    ("foe", "dice", "told"),
    [
        ("10,20", "441 411", "come-out"),
        ("10,20", "411 411", "nothing-seen"),
        ("40,4", "411 111", "nothing-there"),
    ],
)
def test_spotting_needs_a_net_success_and_what_it_finds_has_no_ambush(foe, dice, told):
    table = moving(german=f"infantry {foe} hidden", features=[area("woods", 10, 20, 3, 3)])
    assert (table.offered("spot", "unit a"), table.why_not("unit a; spot goal")) == (["woods"], "C-41")
    table.play("unit a; spot woods", dice)
    assert [event.kind for event in table.events() if event.rule == "C-41"] == ["spot", told]
    assert not table.battle.own("german", "foe").ambush


@rule("C-41")
@pytest.mark.parametrize(("dice", "revealed"), [("411 41", False), ("411 11", True)])
def test_a_blind_is_spotted_by_one_net_success(dice, revealed):
    table = moving(german="blind 10,10 stug").play("unit a; spot foe", dice)
    assert ("stug" in table.battle.units) == revealed


@rule("C-40")
def test_a_unit_that_is_stumbled_on_has_no_ambush():
    table = moving(german="infantry 10,22 hidden").play("unit a; to 10,24")
    assert (table.at("a"), table["foe"].ambush) == ("10,26", False)


@rule("C-40", "C-11")
def test_a_hidden_unit_that_joins_a_group_has_one_shot_from_ambush():
    table = pulse({"a": "m4-75 10,30", "b": "m4-75 12,30 hidden"}, "stug 10,15").play("order a; with b; move 1", "1")
    assert table["b"].ambush
    assert not table.play("unit b; target foe; fire", "1" * 8)["b"].ambush


@rule("C-35", "C-40")
def test_hiding_places_are_in_cover_within_the_zone_and_have_a_view_if_enough_do():
    def places(hidden):
        features = [area("woods", 10, 10, 8, 8), area("village", 30, 40, 6, 6)]
        table = Table(
            {},
            {"foe": "infantry 10,10 hidden"},
            features=features,
            sides={"hide": 20, "hidden": [{"type": "infantry"}] * hidden},
        )
        assert len(cover_places(table.battle.ground, False)) == 4 * 4 + 3 * 3
        return hiding_places(table.battle, table.battle.own("german", "foe"))

    assert places(4) == ((700, 1300), (900, 1300), (1100, 1300), (1300, 1300))
    assert len(places(5)) == 4 * 4


@rule("C-40")
@pytest.mark.parametrize(("x", "found"), [(14, True), (14.1, False)])
def test_a_hidden_unit_is_found_within_three_inches_to_the_side(x, found):
    table = moving(german=f"infantry {x},22 hidden").play("unit a; to 10,20")
    assert ("foe" in table.battle.units) == found
