"""Saving a position, and the checks on one that is read."""

import pytest

from counterfire import BadInput
from counterfire.gamebase.declaring import Keeping, declaration
from counterfire.games.airstrike.state import Unit
from tests.airstrike.table import Table


@pytest.fixture(scope="module")
def saved():
    table = Table({"tank": "heavy-tank 0507", "rider": "infantry 0507 on:tank"}, terrain={"town": "0303"})
    battle = table.battle.copy()
    battle.steps.clear()
    battle.scar("rubble", "0303")
    return table.rules, table.rules.dump(battle)


def test_a_position_is_saved_with_its_hexes_as_the_map_prints_them_and_is_restored_whole(saved):
    rules, data = saved
    assert (data["units"][2]["hex"], data["scars"]) == ("0507", ["rubble 0303"])
    battle = rules.restore(data)
    assert [unit.id for unit in battle.at(507)] == ["heavy-tank-3"]
    assert battle.map.terrain[303] == "rubble"
    assert rules.dump(battle) == data


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"id": "hover-pig-3"}, "unknown unit 'hover-pig'"),
        ({"id": "truck-1"}, "used twice"),
        ({"id": "heavy-tank-9"}, "not been given out"),
        ({"side": "green"}, "unknown side 'green'"),
        ({"owner": "green"}, "unknown side 'green'"),
        ({"speed": "9/9"}, "unknown speed"),
        ({"hex": "9999"}, "not on the map"),
        ({"hex": "0000"}, "not on the map"),
        ({"hex": 507}, r"units\[3\].hex"),
        ({"squads": 4}, r"units\[3\].squads"),
        ({"moved": True}, r"units\[3\].moved"),
        ({"load": []}, "does not agree"),
    ],
)
def test_a_saved_unit_that_could_not_be_in_this_battle_is_refused(saved, change, cause):
    rules, data = saved
    units = [unit | change if unit["id"] == "heavy-tank-3" else unit for unit in data["units"]]
    with pytest.raises(BadInput, match=cause):
        rules.restore(data | {"units": units})


@pytest.mark.parametrize(
    "change",
    [{"lost": [["green", "gev"]]}, {"clouds": [[9999, 3]]}, {"scars": ["built 0303/0909"]}, {"player_turn": -1}],
)
def test_a_saved_position_that_could_not_be_this_battles_is_refused(saved, change):
    rules, data = saved
    with pytest.raises(BadInput, match=next(iter(change))):
        rules.restore(data | change)


def test_each_thing_that_a_unit_did_is_cleared_at_the_end_of_the_turn():
    table = Table({"tank": "heavy-tank 0505"})
    fresh = table["tank"]
    for field in (field for field in declaration(Unit) if field.keeping is Keeping.IN_TURN):
        table.battle.update(fresh, **{field.name: type(field.default)("1")})
        assert table["tank"] != fresh
        table.battle.clear_turn()
        assert table["tank"] == fresh, field.name
