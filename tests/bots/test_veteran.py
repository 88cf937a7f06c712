from dataclasses import dataclass
from itertools import islice
from random import Random

import pytest

from counterfire.api import catalogue
from counterfire.api.autoplay import orders, play_out
from counterfire.api.session import GameSession
from counterfire.engine import Chance, Result, Roll, Secret
from counterfire.engine.chance import SeededDice
from counterfire.engine.view import View, view
from counterfire.gamebase.bots import Bot
from counterfire.gamebase.bots.adviser import WINNING, Adviser
from counterfire.gamebase.bots.veteran import Veteran
from counterfire.games.tank_aces.state import EDGES, Hand
from counterfire.service.suggestion import suggestion
from tests.air_power.test_concealment import with_other_secrets
from tests.engine.toy import Listed, ToyRules

OPENERS = ["airstrike/first-strike", "tank-aces/scrapyard-500", "air-power/village", "air-assault/allied-vip"]


def veteran(session):
    return Veteran(session.match.rules, session.title.adviser())


def after(name, count, level="regular", seed=1):
    session = GameSession.start(catalogue.find_scenario(name), seed)
    assert len(list(islice(orders(session, dict.fromkeys(session.match.rules.seats, level)), count))) == count
    return session


@dataclass(frozen=True)
class Bet(Listed):
    """Each choice is the number of faces on which the seat wins."""

    faces: tuple[str, ...]

    def seats(self, state):
        return ("a",)

    def choices(self, state, seat):
        return list(self.faces)

    def apply(self, state, seat, choice):
        state.push(Throw(int(choice)))


@dataclass(frozen=True)
class Throw(Chance):
    winning: int

    def roll(self, state):
        return Roll(("a",) * self.winning + ("b",) * (6 - self.winning))

    def resolve(self, state, rolled):
        state.finish(Result((rolled.only,), ""))


class TakesTheFirst(Bot):
    def choose(self, view, luck):
        return view.choices[:1]


def advice_on(*faces):
    rules = ToyRules(2)
    state = rules.set_up()
    state.push(Bet(faces))
    return Veteran(rules, Adviser(TakesTheFirst())).advise(View(state, "a"), Random(0))


def test_roll_outs_find_the_better_bet():
    choices, reason = advice_on("2", "1", "5", "3")
    assert choices == ["5"]
    assert WINNING in reason


def test_it_keeps_to_regulars_order_without_evidence():
    choices, reason = advice_on("3", "03", "003")
    assert choices == ["3"]
    assert "found none clearly better" in reason


def test_hidden_units_and_the_seed_have_no_say_in_its_move():
    session, compared = after("air-power/village", 2), 0
    for _ in islice(orders(session, {"us": "veteran", "german": "regular"}), 10):
        match = session.match
        if "us" in match.waiting and match.state.armies["german"].hiding:
            twin = with_other_secrets(match, Random(compared))
            twin.dice = SeededDice(99)
            assert twin.digest() != match.digest()
            one, other = (veteran(session).advise(view(each, "us"), Random(0)) for each in (match, twin))
            assert one == other
            compared += any(choice.startswith(("order", "to ")) for choice in one.choices)
    assert compared >= 2


def test_the_enemys_edges_have_no_say_in_its_move():
    session, moves = after("tank-aces/scrapyard-500", 18), []
    (seat,) = session.match.waiting
    (enemy,) = session.match.rules.rivals(seat)
    for edge in EDGES[:2]:
        match = session.match.copy()
        match.state.hands[enemy] = Hand(1, Secret((enemy,), (edge,)))
        moves.append(veteran(session).advise(view(match, seat), Random(0)))
    assert moves[0] == moves[1]


def test_a_guess_fills_the_blanks_and_agrees_with_what_is_known():
    session = after(OPENERS[1], 3)
    rules, seat = session.match.rules, session.match.rules.seats[0]
    seen = rules.mask(session.match.state, seat)
    guess = session.title.adviser().guess(seen, seat, Random(0))
    assert rules.dump(rules.mask(guess, seat)) == rules.dump(seen) != rules.dump(guess)
    secrets = [guess.bag, guess.pile, *(hand.edges for hand in guess.hands.values())]
    assert all(secret.value is not None for secret in secrets)


@pytest.mark.parametrize("name", OPENERS)
def test_a_seed_repeats_even_if_the_bot_is_started_afresh_for_each_order(name):
    whole, pieced = after(name, 7, "veteran"), after(name, 0)
    for _ in range(7):
        next(orders(pieced, dict.fromkeys(pieced.match.rules.seats, "veteran")))
    assert whole.match.digest() == pieced.match.digest()


def test_it_plays_a_fifth_game_with_no_hook(fifth_game):
    session = after(fifth_game, 0)
    play_out(session, {"a": "veteran", "b": "regular"})
    assert session.match.state.result


@pytest.mark.parametrize("name", [pytest.param(name, marks=pytest.mark.long) for name in OPENERS[:3]] + OPENERS[3:])
def test_following_the_suggestions_finishes_a_game(name):
    session = after(name, 0)
    for _ in range(2000):
        if not session.match.waiting:
            return
        found = suggestion(session, seat := session.match.waiting[0])
        assert found["lines"][-1].startswith("Why: ")
        session = session.after(seat, found["choices"])
    raise AssertionError("the suggestions go round in a circle")


@pytest.mark.long
@pytest.mark.parametrize("name", catalogue.files())
def test_it_finishes_each_scenario(name):
    session = after(name, 0)
    play_out(session, dict.fromkeys(session.match.rules.seats, "veteran"))
    assert session.match.state.result
