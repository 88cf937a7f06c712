import json
import random

import pytest

import counterfire

SCENARIO = "airstrike/first-strike"


@pytest.fixture
def game():
    return counterfire.new_game(SCENARIO, seed=1)


def test_a_whole_game(game):
    luck = random.Random(1)
    while not game.over:
        view = json.loads(json.dumps(game.view(game.to_act)))
        assert (view["choices"], view["waiting"]) == (game.choices(), game.waiting)
        game.play(luck.choice(game.choices()))
    assert (game.to_act, game.choices()) == (None, [])
    assert game.log()[-1] == game.result
    with pytest.raises(counterfire.IllegalChoice, match="over"):
        game.play("end")


def test_an_illegal_choice_names_its_rule_and_changes_nothing(game):
    before = game.digest()
    with pytest.raises(counterfire.IllegalChoice) as refused:
        game.play("end")
    assert refused.value.rule == "AS-4.031"
    for choice in (None, 3, ["end"], b"end"):
        with pytest.raises(counterfire.IllegalChoice):
            game.play(choice)
    assert game.digest() == before


def test_preview_changes_nothing(game):
    before = game.digest()
    drafted = game.preview("blue", ["move heavy-tank-6"])
    assert "to 0910" in drafted["choices"]
    assert not drafted["complete"]
    assert game.preview("blue", ["move heavy-tank-6", "to 0910"])["complete"]
    assert game.preview("blue", ["move heavy-tank-6", "to 0101"])["refusal"]["rule"] == "O-38"
    assert game.digest() == before


def test_undo_takes_back_a_whole_order_and_leaves_a_copy_alone(game):
    before = game.digest()
    game.play("move heavy-tank-6")
    game.play("to 0910")
    branch = game.copy()
    game.undo()
    assert game.digest() == before != branch.digest()
    with pytest.raises(counterfire.IllegalChoice):
        game.undo()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"scenario": "airstrike/frist-strike"}, "did you mean 'airstrike/first-strike'"),
        ({"seed": -1}, "a seed is a whole number"),
        ({"seed": "x"}, "a seed is a whole number"),
        ({"options": {"afterburner": False}}, "did you mean 'afterburners'"),
        ({"options": {"forward_arc": 90}}, "120 or 60"),
    ],
)
def test_bad_arguments_are_explained(arguments, message):
    with pytest.raises(counterfire.BadInput, match=message):
        counterfire.new_game(**{"scenario": SCENARIO} | arguments)


def test_an_unknown_seat_is_refused(game):
    with pytest.raises(counterfire.BadInput, match="unknown seat 'green'"):
        game.view("green")


def test_a_seat_may_resign_out_of_turn():
    game = counterfire.new_game("airstrike/first-strike", seed=1)
    game.resign("red")
    assert (game.over, game.winners, game.choices()) == (True, ["blue"], [])
