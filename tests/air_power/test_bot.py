from random import Random

from counterfire.api import catalogue
from counterfire.api.autoplay import play_out
from counterfire.api.session import GameSession
from counterfire.engine.view import view
from counterfire.games.air_power.title import TITLE
from tests.air_power.test_air import FAR, sky


def choices(table):
    return TITLE.regular_bot().choose(view(table.match, table.asked), Random(0))


def test_it_attacks_where_it_has_no_friend_near_and_no_flak_to_face():
    german = {"a": "panzer-iv 5,5", "b": "panzer-iv 40,5"}
    assert "target b" in choices(sky({"tank": "m10 5,12"}, german).play("chain 5"))
    assert "target a" in choices(sky({"tank": "m10 40,12"}, german).play("chain 5"))
    assert "target a" in choices(sky(FAR, {"a": "panzer-iv 5,5", "b": "wirbelwind 40,5"}).play("chain 5"))


def test_it_scouts_when_there_is_nothing_to_see():
    assert choices(sky(german={"b": "blind 20,10 stug"}, missions="6")) == ["scout", "over 20,10", "search"]


def test_it_keeps_its_flak_ready_while_aircraft_are_due():
    def fires(missions):
        table = sky({"foot": "infantry 20,26"}, {"gun": "flak-gun 20,20"}, missions, "33322 55544")
        return "target foot" in choices(table.play("chain 5; order gun; move 1", "1"))

    assert (fires(""), fires("3")) == (True, False)


def test_it_beats_random_play_on_each_side():
    for seat, other in (("us", "german"), ("german", "us")):
        session = GameSession.start(catalogue.built_in("air-power/village"), 1)
        play_out(session, {seat: "regular", other: "random"})
        assert session.match.state.result.winners == (seat,)
