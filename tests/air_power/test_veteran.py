from random import Random

from counterfire.api import catalogue
from counterfire.api.autoplay import next_order
from counterfire.api.session import GameSession
from counterfire.engine.view import view
from counterfire.games.air_power.title import TITLE
from counterfire.space.plane import read_point
from tests.air_power.table import Table
from tests.air_power.test_air import sky


def advice(table):
    (idea,) = TITLE.adviser().ideas(view(table.match, table.asked), Random(0))
    return idea.choices


def test_it_sets_up_one_order_at_a_time_and_comes_to_an_end():
    session, given = GameSession.start(catalogue.built_in("air-power/village"), 3), []
    while session.match.waiting == ("german",) and len(given) < 20:
        given += (choices := next_order(session, "german", "veteran"))
        session = session.after("german", choices)
    battle = session.match.state
    assert given[-1] == "ready"
    assert {"units", "hidden", "reaction"} <= set(battle.armies["german"].asks)
    assert any(battle.setting.objective.region.holds(unit.at) for unit in battle.in_hiding("german"))


def test_it_goes_for_the_flank_of_a_tank_that_has_fired():
    table = Table({"tank": "m4-75 26,26"}, {"foe": "panther 20,20"}).play("chain 5; order tank; move 1", "6")
    table.battle.put(table["foe"].but(fired=True, activated=True))
    table.play("; ".join(advice(table)))
    assert table.pools("unit tank; target foe") == "7 dice at 2+ against 8 dice at 4+"


def test_it_finishes_off_a_unit_rather_than_spread_its_fire():
    german = {"whole": "panther 18,20", "shaken": "panther 22,20 2"}
    table = Table({"tank": "m4-75 20,27"}, german).play("chain 5; order tank; move 1", "1").play("unit tank; stay")
    assert "target shaken" in advice(table)


def test_it_shoots_at_the_flak_before_its_aircraft_come_in():
    us = {"a": "m4-75 19,33", "b": "m4-75 21,33"}
    assert advice(sky(us, {"gun": "flak-gun 20,20"}).play("chain 5"))[0].startswith("order")
    assert advice(sky(us, {"gun": "anti-tank-gun 20,20"}).play("chain 5"))[0] == "fly"


def test_it_spends_a_double_move_to_take_the_objective_in_the_last_turn():
    table = Table({"tank": "m4-75 44,26"}, {"foe": "infantry 4,4"}, turn=7).play("chain 5")
    assert advice(table) == ["order tank", "move 2"]
    table.play("order tank; move 2", "33")
    assert table.battle.setting.objective.region.holds(read_point(advice(table)[-1].removeprefix("to ")))


def test_a_hidden_gun_waits_for_a_good_shot():
    def answer(place):
        table = Table({"tank": f"m4-75 {place}"}, {"gun": "anti-tank-gun 20,10 hidden"}, watching="ask")
        return advice(table.play("chain 5; order tank; move 1", "1").play(f"unit tank; to {place}.5"))

    assert (answer("20,40"), answer("20,18")) == (["hold"], ["fire gun"])


def test_recruit_fires_at_the_nearest_enemy_and_not_the_weakest():
    german = {"whole": "panzer-iv 20,21", "shaken": "panzer-iv 22,20 2"}
    table = Table({"tank": "m4-75 20,27"}, german).play("chain 5; order tank; move 1", "1")
    assert "target whole" in TITLE.recruit_bot().choose(view(table.match, "us"), Random(0))
