"""What a click can make a game say, and how its ending reads from the loser's seat."""

import pytest

from counterfire.api import catalogue
from counterfire.api.autoplay import orders
from counterfire.api.session import GameSession
from counterfire.engine import Event, Result
from counterfire.engine.view import preview
from counterfire.games.tank_aces.state import ACE, DESTROYED
from counterfire.service.suggestion import told
from tests.air_power.table import Table
from tests.tank_aces.table import table


def start(name, seed=1):
    return GameSession.start(catalogue.built_in(name), seed)


def pulse():
    return Table({"a": "m4-75 10,30"}, {"foe": "panther 46,2"}).play("chain 5")


def test_air_power_refuses_a_click_off_the_table_or_on_an_enemy_in_plain_words():
    game = Table({"a": "m4-75 10,30", "b": "m4-75 12,30"}, {"foe": "panther 46,2"}).play("chain 5")
    foe = preview(game.match, game.match.waiting[0], ["order foe"]).refusal.reason
    game.play("order a; with b; move 1", "1")
    off = preview(game.match, game.match.waiting[0], ["all", "to 19.89,137.26"]).refusal.reason
    assert (off, "foe" in foe) == ("That is off the table.", False)


def test_air_power_asks_for_a_leader_only_if_there_is_one():
    game = pulse()
    assert "Pick a unit" in game.seen().prompt
    assert "No unit can take an order" in game.play("order a; move 1; done", "1").seen().prompt


def test_tank_aces_refuses_a_second_click_on_a_routes_end_in_plain_words():
    match = table("m10 24,30 0; m10 4,46 0", "panzer-iv-h 24,10 180", step="movement").match
    assert preview(match, "allies", ["move a1", "to 24,28", "to 24,28"]).refusal.reason == "It is there already."


@pytest.mark.parametrize(
    ("scenario", "stored", "shown"),
    [
        ("air-power/village", "German victory: the enemy does not hold X.", "the US side does not hold X."),
        ("air-power/village", "German victory: the enemy's morale has collapsed.", "the US side's morale"),
        ("air-power/village", "German victory: they hold X.", "the German side holds X."),
        ("tank-aces/encounter", "Axis won: the enemy company broke, for 6", "the losing company's morale broke"),
        ("tank-aces/encounter", "Axis won: the enemy was held off for 6 turns", "the attack was held off"),
    ],
)
def test_an_ending_does_not_call_the_loser_the_enemy(scenario, stored, shown):
    session = start(scenario)
    end = session.match.state.copy()
    end.finish(Result(("german" if "German" in stored else "axis",), stored))
    assert shown in session.title.why_it_ended(end, stored)


def test_the_ending_tells_of_an_ace_who_outlived_his_tank():
    session = start("tank-aces/scrapyard-500")
    while not session.match.state.played:
        session.match.play(session.match.choices(session.match.waiting[0])[0])
    battle = session.match.state.copy()
    first, second = battle.ace("allies"), next(team for team in battle.force("allies") if not team.ace)
    battle.put(first.without(ACE).but(where=DESTROYED), second.marked(ACE))
    *_, fate = session.title.final_facts(battle, "allies")
    assert fate.value.startswith("Lost his tank, took over another and survived")


def test_air_assault_counts_an_enemy_that_an_event_removed_as_lost():
    session = start("air-assault/allied-vip")
    removed = Event("removed", "T-14", {"enemy": "sam-1"})
    (loss,) = session.title.analyst().losses(session.match.state, [removed], [])
    assert loss.victim.kind == "SAM"


def test_a_suggested_shot_of_a_soldier_is_drawn():
    session = start("air-assault/allied-vip")
    for _ in orders(session, dict.fromkeys(session.match.rules.seats, "regular")):
        seat = session.match.waiting[0]
        if shots := [choice for choice in session.match.choices(seat) if choice.startswith("shoot ")]:
            break
    ((soldier, enemy),) = told(session, seat, shots[:1], "")["ways"]
    assert soldier != enemy


def test_a_hex_gives_the_costs_of_only_those_who_are_in_the_battle():
    session = start("airstrike/first-strike")
    costs = session.title.board(session.match.state).cells[0].card.facts[-1].value
    assert ("GEV" in costs, "Ogre" in costs, ";" in costs) == (True, False, False)
