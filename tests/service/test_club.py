"""The rules of a club: joining, challenges, limits and leaving."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from threading import Lock

import pytest

from counterfire.engine import BadInput
from counterfire.hosts.sqlite.database import Database
from counterfire.hosts.sqlite.games import GameStore
from counterfire.hosts.sqlite.members import Members
from counterfire.service import seat_actions
from counterfire.service.club import bot_time, limits
from counterfire.service.club.club import Club
from counterfire.service.errors import NoSuchGame
from counterfire.service.games import GameService
from counterfire.service.link_secrets import new_secret
from counterfire.service.live import Page
from tests.service.hosting import Visitor


@pytest.fixture
def club(tmp_path, runner):
    with closing(Database(tmp_path)) as database:
        store = GameStore(database)
        games = GameService(store, runner, Lock())
        club = Club(games, Members(database, store), tmp_path, Lock())
        club.games = games
        club.roster.replace_members_link()
        yield club


def join(club, name, once=None):
    return club.roster.owner_of(club.roster.join(club.store.members_link(), once or new_secret(), name))


@pytest.fixture
def anna(club):
    return join(club, "Anna")


@pytest.fixture
def boris(club):
    return join(club, "Boris")


def start(club, member, opponent="challenge", seat="blue"):
    return Visitor(club.games, club.start(member, "airstrike/first-strike", seat, opponent))


def take_up(club, member, hers):
    return Visitor(club.games, club.join(member, hers.invitation, new_secret(), ""))


def posted(club, member):
    own = start(club, member)
    own.invitation, own.id = own.game.seating.places["red"].invitation, own.game.id
    return own


def test_joining_twice_makes_one_member_and_names_are_their_own(club, monkeypatch):
    assert join(club, "Anna", "once") == join(club, "Anna", "once")
    for name, reason in (("ANNA", "already a member called"), ("", "Type the name")):
        with pytest.raises(BadInput, match=reason):
            join(club, name)
    monkeypatch.setattr(limits, "MOST_MEMBERS", 2)
    join(club, "Boris")
    with pytest.raises(BadInput, match="full, at 2 members"):
        join(club, "Clara")


def test_of_many_who_take_up_a_challenge_at_once_one_gets_it(club, anna):
    hers, rivals = posted(club, anna), [join(club, f"Rival {number}") for number in range(6)]

    def attempt(rival):
        with suppress(BadInput):
            return take_up(club, rival, hers).seat

    with ThreadPoolExecutor(6) as pool:
        assert [seat for seat in pool.map(attempt, rivals) if seat] == ["red"]
    assert (sum(len(club.games_of(rival)) for rival in rivals), club.challenges()) == (1, [])


def test_only_its_owner_withdraws_a_challenge_and_cannot_take_it_up(club, anna, boris):
    hers = posted(club, anna)
    with pytest.raises(BadInput, match="already have a seat"):
        take_up(club, anna, hers)
    with pytest.raises(NoSuchGame):
        club.withdraw(boris, hers.id)
    club.withdraw(anna, hers.id)
    with pytest.raises(NoSuchGame):
        take_up(club, boris, hers)
    assert club.challenges() == club.games_of(anna) == []


def test_a_challenge_that_is_taken_up_as_it_is_withdrawn_stays_a_game(club, anna, boris, monkeypatch):
    hers, save = posted(club, anna), club.games.store.save

    def overtaken(change):
        monkeypatch.undo()
        take_up(club, boris, hers)
        save(change)

    monkeypatch.setattr(club.games.store, "save", overtaken)
    with pytest.raises(BadInput, match="no longer open"):
        club.withdraw(anna, hers.id)
    assert [known.seats for member in (anna, boris) for known in club.games_of(member)] == [("blue",), ("red",)]


def test_the_time_that_a_challenge_waited_does_not_count_against_the_challenger(club, anna, boris, monkeypatch):
    hers, an_hour_on = posted(club, anna), time.time() + 3600
    monkeypatch.setattr(time, "time", lambda: an_hour_on)
    with pytest.raises(BadInput, match="10 minutes left"):
        take_up(club, boris, hers).stand_in("blue")


def test_a_challenge_closes_when_the_computer_takes_the_seat(club, anna):
    posted(club, anna).stand_in("red")
    assert club.challenges() == []


def test_games_and_challenges_are_limited_however_they_begin(club, anna, boris, monkeypatch):
    for name, most in (("MOST_CHALLENGES", 1), ("MOST_UNFINISHED", 2), ("MOST_GAMES", 3)):
        monkeypatch.setattr(limits, name, most)
    posted(club, anna)
    with pytest.raises(BadInput, match="1 open challenges"):
        posted(club, anna)
    alone, his = start(club, anna, "person"), posted(club, boris)
    for begin in (lambda: start(club, anna, "person"), lambda: take_up(club, anna, his)):
        with pytest.raises(BadInput, match="2 unfinished games"):
            begin()
    alone.do(seat_actions.resign)
    take_up(club, anna, his).do(seat_actions.resign)
    with pytest.raises(BadInput, match="keep 3 games"):
        club.rematch(alone.link)
    club.delete(anna, alone.game.id)
    start(club, anna, "person")


def test_the_computer_stops_at_a_members_limit_says_so_and_plays_on_next_day(club, anna, boris, runner, monkeypatch):
    club.bot_time.spend(anna.id, 60 * limits.MINUTES_A_DAY - 1e-6)
    first, second = start(club, anna, "random", "red"), start(club, anna, "person")
    runner.work()
    assert first.game.revision > 1
    second.stand_in("blue")
    runner.work()
    assert "has done so for Anna today" in second.last("trouble")
    club.games.open_page(stopped := second.game, Page(second.link, ("blue",), 1, (heard := []).append))
    assert b"plays on tomorrow" in heard[-1]
    with pytest.raises(BadInput, match="30 minutes a day"):
        start(club, anna, "regular")
    assert club.bot_time.why_not(boris.id) == ""
    monkeypatch.setattr(bot_time, "_today", lambda: "2999-01-01")
    club.games.look(second.link)
    runner.work()
    assert len(second.game.rows) > len(stopped.rows)


def test_a_shared_game_is_deleted_only_when_both_have_finished_with_it(club, anna, boris):
    his = take_up(club, boris, hers := posted(club, anna))
    with pytest.raises(BadInput, match="Someone else is playing"):
        club.delete(anna, hers.id)
    hers.do(seat_actions.resign)
    club.delete(anna, hers.id)
    assert (club.games_of(anna), his.position["company"]["places"]["blue"]["name"]) == ([], "Anna")
    club.delete(boris, hers.id)
    assert club.games.store.listings() == []


def test_a_rematch_is_in_both_lobbies_and_belongs_to_whoever_asked(club, anna, boris):
    his = take_up(club, boris, hers := posted(club, anna))
    hers.do(seat_actions.resign)
    again = Visitor(club.games, club.rematch(his.link))
    club.rematch(hers.link)
    assert [club.games_of(member)[0].seats for member in (anna, boris)] == [("red",), ("blue",)]
    assert (again.game.seating.owner, club.challenges()) == (boris.id, [])


def test_a_removed_member_loses_their_seats_and_files_and_their_opponent_plays_on(club, anna, boris):
    his = take_up(club, boris, hers := posted(club, anna))
    posted(club, anna)
    club.content(anna).correct("airstrike", {})
    club.roster.remove(anna.id)
    assert (hers.dismissed, his.chat[-1]) == (True, "Anna has left the club.")
    assert [game.id for game in club.games.store.listings()] == [hers.id]
    assert not club.store.folder_of(anna.id).exists()
    with pytest.raises(BadInput, match="no member's link"):
        start(club, anna, "person")
    his.stand_in("blue")
    assert his.game.seating.owner == boris.id
