"""How `veteran` and `recruit` play, in small set positions."""

from collections import Counter
from random import Random

import pytest

from counterfire.api import catalogue
from counterfire.api.autoplay import orders
from counterfire.api.session import GameSession
from counterfire.engine.view import view
from counterfire.gamebase.bots.veteran import Veteran
from counterfire.games.airstrike.rules import victory
from counterfire.games.airstrike.state import type_of
from counterfire.games.airstrike.title import TITLE
from counterfire.space.hexes import distance
from tests.airstrike.table import Table


def advice(table):
    return Veteran(table.rules, TITLE.adviser()).advise(view(table.match, table.match.waiting[0]), Random(0))


def play_turn(table, face, until=None):
    """Blue's turn by `veteran`, with every die falling alike."""
    turn = table.battle.player_turn
    while table.match.waiting and table.battle.player_turn == turn and table.battle.phase != until:
        table.dice.faces = [face] * 500
        for choice in advice(table).choices:
            table.match.play(choice)
    table.dice.faces = []
    return table


def against_a_sitter(table, turns):
    for _ in range(turns):
        play_turn(table, 6)
        while table.match.waiting == ("red",):
            table.play("end")


def open_battle(seed, red_buys=()):
    """The position once both sides have set up."""
    session = GameSession.start(catalogue.find_scenario("airstrike/open-battle"), seed)
    for choice in [*(f"buy {name}" for name in red_buys), "done"] if red_buys else ():
        session.match.play(choice)
    bots = orders(session, {"blue": "veteran", "red": "veteran"})
    while not session.match.state.player_turn:
        next(bots)
    return session.match.state


def test_against_bombers_it_buys_what_can_hit_planes():
    armour = [unit.type for unit in open_battle(0, ["bomber"] * 12).force("blue") if not unit.type.infantry]
    flak = [kind for kind in armour if any(weapon.at_planes for weapon in kind.weapons.values())]
    assert sum(kind.sixths for kind in flak) >= 6 * 8


def test_its_purchases_vary_with_the_seed():
    one, other = (Counter(type_of(unit.id) for unit in open_battle(seed).force("red")) for seed in (0, 1))
    assert one != other


def test_it_makes_two_attacks_at_even_odds_sooner_than_one_at_two_to_one():
    table = Table({"one": "gev 0505", "two": "gev 0605"}, {"foe": "light-tank 0506"}).skip_to("blue", "fire")
    assert play_turn(table, 1, until="second-move").columns("fire") == {"foe": ["1-1", "1-1"]}


def test_a_gev_fires_and_then_gets_out_of_reach():
    table = play_turn(Table({"gev": "gev 1016"}, {"foe": "infantry 1010 x2"}), 1)
    assert table.columns("fire") == {"foe": ["1-1"]}
    assert distance(table["gev"].hex, table["foe"].hex) > 3


def test_a_bomber_takes_the_flak_before_the_tank():
    red = {"flak": "mobile-aa-gun 0810", "tank": "missile-tank 1210"}
    table = play_turn(Table({"bomber": "bomber 1017 n"}, red), 6)
    assert next(iter(table.columns("bomb"))) == "flak"


def test_it_takes_an_objective_from_an_enemy_who_sits():
    objective = {"objectives": [{"name": "the hill", "at": "1010", "points": 20}]}
    blue = {"one": "heavy-tank 1019", "two": "heavy-tank 1119"}
    table = Table(blue, {"sitter": "infantry 1010 x2"}, turns=5, blue_keys=objective)
    against_a_sitter(table, turns=5)
    assert victory.holds(table.battle, "blue", table.battle.setting.side("blue").objectives[0])


@pytest.mark.parametrize("transport", ["gev-pc", "transport-copter"])
def test_a_transport_fetches_infantry_that_has_far_to_walk(transport):
    table = Table({"lift": f"{transport} 0822", "troops": "infantry 1022 x3"}, {"foe": "light-tank 1002"})
    against_a_sitter(table, turns=2)
    assert table["troops"].aboard == table["lift"].id


def test_a_tank_overruns_a_command_post_that_its_gun_could_barely_hurt():
    table = Table({"tank": "heavy-tank 1012"}, {"post": "hardened-command-post 1010"}, terrain={"town": "1010"})
    assert advice(table).choices == [table.spelled("move tank"), "to 1010"]


def test_a_bomber_with_no_bombs_goes_home():
    table = play_turn(Table({"bomber": "bomber 1020 s bombloads=0"}, {"flak": "aa-gun 1010"}), 1)
    assert not table["bomber"].hex


@pytest.mark.parametrize("begun", [("move tank",), ("move bomber",), ("move bomber", "speed 4/4", "ahead")])
def test_it_finishes_an_order_that_a_person_has_begun(begun):
    table = Table({"tank": "heavy-tank 1015", "bomber": "bomber 1020 n"}, {"foe": "gev 1010"}).play(*begun)
    choices, reason = advice(table)
    assert table.allows(*choices)
    assert reason != "It is the usual thing to do here."


def test_the_recruit_wastes_guns_on_one_target():
    table = Table({"one": "heavy-tank 0505", "two": "heavy-tank 0605"}, {"a": "gev 0506", "b": "gev 0606"})
    choices = TITLE.recruit_bot().choose(view(table.skip_to("blue", "fire").match, "blue"), Random(0))
    assert list(table.rolling(1, *choices).columns("fire").values()) == [["4-1"]]
