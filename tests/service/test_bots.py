"""When bots are woken, and what becomes of their orders."""

import json

import pytest

from counterfire.api import catalogue
from counterfire.api.session import GameSession
from counterfire.service import bots, seat_actions, starting
from counterfire.service.errors import StorageError
from counterfire.service.games import GameService
from counterfire.service.seating import PERSON
from counterfire.service.viewer import Turn
from tests.service.hosting import InlineRunner, Visitor


def test_a_bot_is_woken_once_and_plays_until_a_person_is_asked(games, runner):
    anna = Visitor.starting(games, "regular", "red")
    assert anna.position["thinking"]
    assert len(runner.due) == 1
    runner.work()
    assert (anna.last("waiting"), anna.last("thinking")) == (["red"], False)


def test_a_bot_that_was_waiting_plays_after_a_restart(games, store):
    anna = Visitor.starting(games, "random", "red")
    GameService(store, runner := InlineRunner()).bots.resume_all()
    runner.work()
    assert anna.position["waiting"] == ["red"]


def test_a_bot_whose_orders_are_refused_gives_up_and_the_page_is_told(games, runner):
    tries = []
    runner.run = lambda job, slow, done: (tries.append(job), done(lambda: [("blue", ["nonsense"])]))
    anna = Visitor.starting(games, "regular", "red")
    runner.work()
    assert (len(tries), anna.last("trouble"), anna.game.revision) == (bots.MOST_TRIES, bots.STALLED, 1)


def test_a_bot_outlasts_a_store_that_fails(games, store, runner):
    anna, save, faults = Visitor.starting(games, "random", "red"), store.save, ["Full."] * (bots.MOST_TRIES + 1)

    def failing(change):
        if faults:
            raise StorageError(faults.pop())
        save(change)

    store.save = failing
    runner.work()
    assert (anna.last("trouble"), anna.last("waiting")) == ("Full.", ["red"])


def test_a_suggestion_can_be_played(games):
    anna = Visitor.starting(games, "person")
    suggested = seat_actions.suggestion_job(games.viewer(anna.link), Turn(seat="blue", revision=1))()
    assert anna.order(*suggested["choices"])["revision"] == 2


@pytest.mark.parametrize(("seed", "answered"), [(1, True), (5, False)], ids=["out of range", "in range"])
def test_a_lone_player_is_not_asked_a_question_that_has_one_answer(games, runner, seed, answered):
    """A side with hidden flak is asked at every air attack, so that another person would learn nothing from it."""
    session = GameSession.start(catalogue.built_in("air-power/village"), seed).after("german", ["ready"])
    anna = Visitor(
        games, starting.sit_down(games, session, {"us": "regular", "german": PERSON}, "german", "screen", {})
    )
    runner.work()
    assert ("hold" in [row.choice for row in anna.game.rows]) == answered
    assert len(anna.game.session.match.choices()) > 1
    # The summary of the enemy's turn starts from her own last order, and not from one that was given for her.
    ready = next(order for row, order in zip(anna.game.rows, anna.game.orders, strict=True) if row.seat == "german")
    assert json.loads(games.look(anna.link))["last_played"] == ready
