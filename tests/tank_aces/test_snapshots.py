"""A saved position, which may come from a file that a user has edited."""

import pytest

from counterfire.engine import BadInput
from tests.tank_aces.table import table


@pytest.fixture
def saved():
    game = table("sherman-75 24,24 0 ace", step="starting", edges={"allies": ["ammo-dump"]})
    return game.match.rules, game.match.rules.dump(game.battle)


def test_a_restored_hand_is_known_to_its_holder_alone(saved):
    rules, data = saved
    battle = rules.restore(data)
    assert rules.dump(battle) == data
    assert [rules.mask(battle, seat).hands["allies"].edges.value for seat in rules.seats] == [("ammo-dump",), None]


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"played": 100}, "played"),
        ({"step": "lunch"}, "lunch"),
        ({"first": "martians"}, "martians"),
        ({"light": "dusk"}, "dusk"),
        ({"teams": {"z9": {"where": "table"}}}, "z9"),
        ({"teams": {"a1": {"where": "table"}}}, "missing"),
        ({"teams": {"a1": {"where": "orbit"}, "b1": {"where": "table"}}}, "orbit"),
        ({"teams": {"a1": {"where": "table", "facing": 360}, "b1": {"where": "table"}}}, "facing"),
        ({"hands": {}}, "missing"),
        ({"areas": {"allies": [], "axis": []}}, "areas"),
        ({"kills": [["z9", ""]]}, "z9"),
        ({"pile": ["joker"]}, "joker"),
        ({"works": [["moat", [1, 1], 0, 1, 1]]}, "moat"),
        ({"markers": [["beacon", [1, 1], ""]]}, "beacon"),
        ({"markers": [["post", [1, 1], "nobody"]]}, "nobody"),
        ({"markers": [["edge", [1, 1], ""]], "bag": []}, "bag"),
        ({"plots": {"allies": []}}, "plots"),
    ],
)
def test_a_position_that_could_not_be_played_on_is_refused_with_its_fault(saved, changes, named):
    rules, data = saved
    with pytest.raises(BadInput, match=named):
        rules.restore(data | changes)
