import pytest

from counterfire.api import catalogue
from counterfire.api.session import GameSession
from counterfire.engine import IllegalChoice, Match, replay
from counterfire.engine.view import as_json, keeps_secrets, preview, view
from tests.dice import FixedDice
from tests.engine.toy import ToyRules


def dealt(plot, cards=(1, 1)):
    """Seat a is about to guess b's plot. A face of 1 draws the lowest card that is left."""
    dice = FixedDice()
    dice.faces = list(cards)
    match = Match.start(ToyRules(2), dice)
    match.play(f"plot {plot}", "b")
    match.play("plot 1", "a")
    return match


def test_plots_are_made_side_by_side():
    match = Match.start(ToyRules(3), FixedDice())
    assert match.waiting == ("a", "b", "c")
    match.play("plot 2", "b")
    assert match.waiting == ("a", "c")
    with pytest.raises(IllegalChoice):
        match.play("plot 1", "b")


def test_positions_that_differ_only_in_a_secret_look_alike():
    one, other = dealt(1, (1, 1)), dealt(2, (1, 20))
    assert as_json(one.rules, view(one, "b")) != as_json(other.rules, view(other, "b"))
    for choices in ([], ["guess 1"], ["guess 1", "bow"], ["boast"]):
        seen = [preview(match, "a", choices) for match in (one, other)]
        assert as_json(one.rules, seen[0]) == as_json(other.rules, seen[1])
        assert seen[0].refusal == seen[1].refusal


def test_a_question_with_one_answer_is_still_asked_if_a_secret_made_it_so():
    match = dealt(1)
    match.play("guess 1")
    assert (match.waiting, match.choices()) == (("b",), ["accept"])


def test_undo_stops_at_a_look_at_a_secret_even_if_it_found_nothing():
    harmless, prying = dealt(2), dealt(2)
    before = harmless.digest()
    harmless.play("boast")
    prying.play("guess 1")
    assert harmless.choices() == prying.choices()
    assert replay.undo(harmless, "a").digest() == before
    with pytest.raises(IllegalChoice):
        replay.undo(prying, "a")


def test_undo_stops_at_a_draw():
    assert not replay.undoable(dealt(1), "a")


def test_a_game_knows_whether_it_keeps_secrets():
    assert keeps_secrets(dealt(1))
    assert not keeps_secrets(GameSession.start(catalogue.built_in("airstrike/first-strike")).match)
