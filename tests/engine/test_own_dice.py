import pytest

from counterfire.api import catalogue
from counterfire.api.session import GameSession, read_record, verify
from counterfire.engine import IllegalChoice, flow, own_dice, replay
from counterfire.engine.own_dice import ROLL_FOR_ME, TypeDice
from tests import conformance
from tests.engine.toy import Deal, DodgeRoll, Parlour

WITHDRAWN = [choice for plane in ("bomber-1", "bomber-2", "fighter-3") for choice in (f"move {plane}", "withdraw")]
# The missile copter's 6 against the missile tank's 2 is 3-1: a 1 or 2 disables, and more destroys.
ADVANCE = (*WITHDRAWN, "move missile-copter-5", "to 1208", "end")
SHOT = (*ADVANCE, "target missile-tank-17", "fire")


def about_to_roll(typed_by=("blue",)):
    session = GameSession.start(catalogue.built_in("airstrike/first-strike"), 1, typed_by=typed_by)
    for choice in SHOT:
        session.match.play(choice)
    return session


@pytest.mark.parametrize(("face", "survives"), [(2, True), (3, False)])
def test_the_face_that_is_typed_decides_and_the_record_says_so(face, survives):
    session = about_to_roll().after("blue", [f"rolled {face}"])
    assert ("missile-tank-17" in session.match.state.units) == survives
    assert (session.match.dice_used, replay.undoable(session.match, "blue")) == (0, 0)
    assert b'"typed_by":["blue"]' in session.record()
    assert verify(*read_record(session.record())).match.digest() == session.match.digest()


@pytest.mark.parametrize("choice", ["rolled", "rolled 0", "rolled 7", "rolled 3 3", "rolled 03", "rolled ³", "end"])
def test_only_the_dice_that_were_asked_for_are_taken(choice):
    with pytest.raises(IllegalChoice, match="1 of the numbers 1 to 6"):
        about_to_roll().after("blue", [choice])


def test_a_roll_can_be_left_to_the_seed_and_a_seat_without_dice_is_not_asked():
    seeded = about_to_roll(typed_by=("red",)).match
    assert seeded.dice_used == 1
    assert about_to_roll().after("blue", [ROLL_FOR_ME]).match.digest() == seeded.digest()


@pytest.mark.parametrize("name", ["air-assault/allied-vip", "air-power/flak-trap", "tank-aces/scrapyard-500"])
def test_a_game_with_typed_dice_ends_and_replays(name):
    rules, asked = GameSession.start(catalogue.built_in(name), 0).match.rules, 0
    for match, _, _ in conformance.positions(rules, 1, typed_by=rules.seats):
        asked += isinstance(flow.decision(match.state), TypeDice)
    assert asked
    assert replay.verify(rules, match.dice, conformance.stored(match)).digest() == match.digest()


def test_a_draw_and_a_roll_that_hangs_on_a_secret_are_left_to_the_seed():
    class Peeking(DodgeRoll):
        def roll(self, state):
            state.hands["a"].open(state)
            return super().roll(state)

    def asked(step, consulted=()):
        state = Parlour(("a", "b"))
        state.consulted += consulted
        return own_dice.ask(state, step, "a", ("a", "b"))

    assert asked(DodgeRoll("a", 1))
    assert asked(DodgeRoll("a", 1), consulted=[("a",)])
    assert not asked(DodgeRoll("a", 1), consulted=[("b",)])
    assert not asked(Peeking("a", 1))
    assert not asked(Deal("a"))
