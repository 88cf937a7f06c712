import pytest

from counterfire.lab.balance import Balance
from counterfire.lab.statistics import Mean, share
from counterfire.lab.wording import fairness


@pytest.mark.parametrize(
    ("part", "whole", "low", "high"),
    [(81, 263, 0.2553, 0.3662), (15, 148, 0.0624, 0.1605), (0, 20, 0, 0.1611), (1, 29, 0.0061, 0.1718)],
)
def test_a_share_has_wilsons_interval(part, whole, low, high):
    assert share(part, whole) == pytest.approx((part / whole, low, high), abs=1e-4)


@pytest.mark.parametrize(("count", "student"), [(2, 12.706), (6, 2.571), (10, 2.262), (100, 1.984)])
def test_a_mean_has_students_interval(count, student):
    mean = Mean()
    for number in range(count):
        mean.add(4 + 2 * (number % 2))
    margin = student / (count - 1) ** 0.5
    assert mean.estimate == pytest.approx((5, 5 - margin, 5 + margin), abs=margin / 100)


@pytest.mark.parametrize(
    ("wins", "games", "words"),
    [
        (510, 1000, "is fair"),
        (52, 100, "looks fair"),
        (7, 10, "too few"),
        (63, 100, "leans toward Red"),
        (80, 100, "clearly favours Red"),
    ],
)
def test_the_verdict_claims_no_more_than_the_games_show(wins, games, words):
    assert words in fairness("Red", share(wins, games), 0)


@pytest.mark.parametrize(
    ("wins", "drawn", "words"),
    [(510, 0.25, "is fair"), (510, 0.26, "26% of its games drawn"), (800, 0.5, "clearly favours Red")],
)
def test_a_scenario_with_over_a_quarter_of_its_games_drawn_is_not_called_fair(wins, drawn, words):
    assert words in fairness("Red", share(wins, 1000), drawn)


@pytest.mark.parametrize(("wins", "doubted"), [(75, False), (74, True)])
def test_a_stored_balance_says_when_too_many_games_were_drawn(wins, doubted):
    revisions = {"rules_revision": 1, "bot_revision": 1}
    found = Balance(games=200, seed=1, wins={"Blue": 75, "Red": wins}, content="", **revisions)
    assert ("too many draws" in found.explained) == doubted
