"""Two people's game, from the invitation to the rematch, with no web server."""

import time

import pytest

from counterfire.api.user_content import UserContent
from counterfire.engine import BadInput
from counterfire.service import games as service
from counterfire.service import invitations, seat_actions, starting
from counterfire.service.errors import NoSuchGame, NotYourSeat, Stale
from counterfire.service.seating import LAPSED, PATIENCE
from tests.engine.test_own_dice import ADVANCE as TO_THE_FIRE_PHASE
from tests.engine.test_own_dice import SHOT
from tests.service.hosting import Visitor

MOVE = ("move heavy-tank-6", "to 0910")
REPLY = ("split infantry-19",)


@pytest.fixture
def outwait(monkeypatch):
    """Moves the clock on by a little more than the time that a seat has for an order."""
    now = time.time
    return lambda: monkeypatch.setattr(time, "time", lambda: now() + PATIENCE["live"] + 1)


def pass_the_turn(visitor):
    visitor.order(*TO_THE_FIRE_PHASE)
    while visitor.position["prompt"]:
        visitor.order("end")


def test_an_order_is_played_once_by_its_own_seat_and_every_page_hears_of_it(games, anna, boris):
    watcher, revision = Visitor(games, anna.game.seating.watch), anna.game.revision
    for other in (boris, watcher):
        with pytest.raises(NotYourSeat):
            other.order(*MOVE, seat="blue")
    log = anna.order(*MOVE)["log"]
    assert len(log) == 1
    assert [page.last("log") for page in (anna, boris, watcher)] == [log] * 3
    with pytest.raises(Stale):
        anna.order(*TO_THE_FIRE_PHASE, revision=revision)
    assert not anna.do(seat_actions.undo)["can_undo"]
    assert boris.last("revision") == revision + 2


def test_a_change_that_is_not_permitted_or_is_overtaken_is_neither_stored_nor_announced(games, anna, boris):
    def refuse():
        raise BadInput("Not now.")

    before, announced = anna.game, []
    games.on_change.append(announced.append)
    turn = seat_actions.Turn(seat="blue", revision=before.revision)
    with pytest.raises(BadInput, match="Not now"):
        games.act(anna.link, turn, seat_actions.resign, refuse)
    anna.order(*MOVE)
    with pytest.raises(Stale):
        games.commit(before.advanced(before.session.resigned("blue")))
    assert (len(announced), anna.game.over, boris.last("revision")) == (1, False, before.revision + 1)


def test_the_hosts_hooks_hear_of_the_end_before_any_page(games, anna, boris):
    heard_then = []
    games.on_change.append(lambda change: heard_then.append((change.after.over, boris.last("result"))))
    anna.do(seat_actions.resign)
    assert heard_then == [(True, None)]
    assert boris.last("result")["winners"] == ["red"]


def test_chat_is_for_the_players_and_a_full_one_still_takes_notes(games, anna, boris, monkeypatch):
    watcher = Visitor(games, anna.game.seating.watch)
    monkeypatch.setattr(service, "MOST_MESSAGES", 2)
    games.say(games.viewer(boris.link), "red", "Hello")
    with pytest.raises(BadInput, match="chat is full"):
        games.say(games.viewer(boris.link), "red", "Again")
    boris.stand_in("red")
    assert anna.chat == ["Boris takes the seat of Red.", "Hello", "Boris has the computer play Red."]
    assert watcher.last("chat") is None


def test_a_new_invitation_ends_the_old_link_and_a_deleted_game_its_pages(games, anna, boris):
    games.commit(invitations.invite_again(anna.game, "red"))
    assert (boris.dismissed, anna.dismissed) == (True, False)
    with pytest.raises(NoSuchGame):
        games.look(boris.link)
    assert [known.seats for known in invitations.opened_by(games, [anna.link, boris.link])] == [("blue",)]
    games.store.remove(anna.game.id)
    games.live.check(heartbeat=False)
    assert anna.dismissed


def test_a_roll_is_taken_back_once_the_opponent_agrees(anna, boris):
    anna.order(*SHOT)
    anna.ask_to_take_back()
    assert not any(entry["withdrawn"] for entry in anna.position["log"])
    assert not boris.answer(True)["company"]["taking_back"]
    assert any(entry["withdrawn"] for entry in anna.last("log"))


def test_a_request_to_take_back_stands_until_it_is_answered(anna, boris):
    pass_the_turn(anna)
    anna.ask_to_take_back()
    with pytest.raises(BadInput, match="Agree or refuse first"):
        boris.order(*REPLY)
    assert anna.position["company"]["taking_back"] == ["blue"]
    boris.answer(False)
    assert boris.order(*REPLY)["log"]


def test_a_request_that_lapses_says_so(anna, boris):
    anna.order(*MOVE)
    anna.ask_to_take_back()
    assert not anna.order(*TO_THE_FIRE_PHASE)["company"]["taking_back"]
    assert boris.chat[-1] == LAPSED
    anna.ask_to_take_back()
    boris.stand_in("red")
    assert anna.chat[-1] == f"Boris has the computer play Red. {LAPSED}"


def test_the_computer_stands_in_at_an_abandoned_seat_until_its_owner_is_back(anna, boris, runner, outwait):
    with pytest.raises(BadInput, match="not waiting for Boris"):
        anna.stand_in("red")
    with pytest.raises(BadInput, match="10 minutes left"):
        boris.stand_in("blue")
    outwait()
    assert boris.stand_in("blue")["thinking"]
    with pytest.raises(BadInput, match="computer plays your seat"):
        anna.order(*MOVE)
    with pytest.raises(NotYourSeat):
        boris.stand_in("blue", computer=False)
    anna.stand_in("blue", computer=False)
    revision = anna.order(*MOVE)["revision"]
    runner.work()
    assert anna.game.revision == revision, "what the bot had planned came too late"
    assert anna.chat[1:] == ["Boris has the computer play Blue.", "Anna plays Blue again."]


def test_only_an_order_restarts_the_clock_of_an_abandoned_seat(anna, boris, outwait):
    anna.order(*MOVE)
    outwait()
    anna.ask_to_take_back()
    boris.answer(False)
    for computer in (True, False):
        boris.stand_in("red", computer)
    assert boris.stand_in("blue")["thinking"]
    anna.stand_in("blue", computer=False)
    with pytest.raises(BadInput, match="10 minutes left"):
        boris.stand_in("blue")


def test_after_the_end_everything_is_refused_because_the_game_is_over(anna, boris):
    anna.order(*MOVE)
    boris.do(seat_actions.resign)
    for action in (seat_actions.ask_to_take_back, seat_actions.undo, seat_actions.suggestion_job, seat_actions.resign):
        with pytest.raises(BadInput, match="The game is over"):
            anna.do(action)
    with pytest.raises(BadInput, match="The game is over"):
        anna.answer(True)


def test_a_rematch_swaps_sides_and_is_made_once(games, anna, boris, tmp_path):
    boris.do(seat_actions.resign)
    again = Visitor(games, starting.rematch(games, boris.link, UserContent(tmp_path)))
    assert (again.seat, anna.last("company")["rematch"]) == ("blue", True)
    invitation = starting.rematch(games, anna.link, UserContent(tmp_path))
    joined = Visitor(games, invitations.join(games, invitation, "once", "Anna"))
    assert (joined.seat, [game.id for game in games.store.running()]) == ("red", [again.game.id])
