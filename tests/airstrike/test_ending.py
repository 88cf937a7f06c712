"""What the ending says of why a side won."""

import pytest

from counterfire.engine.resigning import BY_RESIGNATION
from counterfire.games.airstrike.title import TITLE
from tests.airstrike.table import Table


def told(levels, blue=0, red=0):
    table = Table({"tank": "heavy-tank 0505"}, turns=1, scenario_keys={"victory": levels})
    table.battle.score = {"blue": blue, "red": red}
    while not table.battle.result:
        table.play("end")
    return TITLE.why_it_ended(table.battle, table.battle.result.text)


@pytest.mark.parametrize(
    ("needed", "blue", "red", "text"),
    [
        (10, 39, 36, "Red victory: Blue needed a lead of 10 points to win, but finished only 3 points ahead."),
        (10, 0, 4, "Red victory: Blue needed a lead of 10 points to win, and finished 4 points behind."),
        (10, 10, 0, "Blue victory: Blue needed a lead of 10 points to win, and finished 10 points ahead."),
        (0, 5, 5, "Blue victory: Blue needed at least equal points to win, and finished level."),
        (-9, 0, 1, "Blue victory: Blue needed to be no more than 9 points behind to win, and finished 1 point behind."),
    ],
)
def test_the_ending_gives_the_lead_that_was_needed(needed, blue, red, text):
    levels = [
        {"lead": 35, "winner": "blue", "name": "Decisive Blue victory"},
        {"lead": needed, "winner": "blue", "name": "Blue victory"},
        {"winner": "red", "name": "Red victory"},
    ]
    assert told(levels, blue, red) == text


@pytest.mark.parametrize(
    ("prey", "text"),
    [("gev", "Won: the GEV was destroyed."), ("truck", "Lost: the battle ended before the Truck was destroyed.")],
)
def test_where_points_decide_nothing_the_ending_gives_the_condition(prey, text):
    assert told([{"destroyed": [prey], "winner": "blue", "name": "Won"}, {"winner": "red", "name": "Lost"}]) == text


def test_a_resignation_is_not_put_down_to_points():
    assert TITLE.why_it_ended(Table({"tank": "heavy-tank 0505"}).battle, BY_RESIGNATION) == BY_RESIGNATION
