from random import Random

import pytest

from counterfire.engine.view import View, view
from counterfire.games.air_assault.rules import muster
from counterfire.games.air_assault.rules.target_bound import Enter
from counterfire.games.air_assault.state import SEAT
from counterfire.games.air_assault.title import TITLE
from tests.air_assault.table import Table, arming, battle


def advice(table):
    (idea,) = TITLE.adviser().ideas(view(table.match, SEAT), Random(0))
    return idea.choices


def follow(table, question):
    """One choice at a time, as Suggest is followed."""
    played = []
    while table.asking == question or (played and played[-1].startswith("send")):
        table.play(choice := advice(table)[0])
        played.append(choice)
        assert len(played) < 80, "the advice goes round in a circle"
    return played


def test_it_silences_the_sam_before_richer_targets():
    table = battle("command-unit").flying("ah-64a-1", "rock", 5, load=("agm-114",))
    table.enemy("sam", 7).enemy("scud", 4).enemy("scud", 4).begin()
    assert "aim 7" in advice(table)


def test_it_goes_home_when_it_cannot_change_the_result():
    table = battle("tank-force").flying("ah-1-1", "freak", 1)
    for _ in range(10):
        table.enemy("tank", 7).enemy("scud", 10)
    assert advice(table.begin().play("end")) == ["withdraw ah-1-1"]


def test_riflemen_shoot_infantry_and_leave_buildings_to_the_specialist():
    table = battle("allied-vip", objective_hex=5).flying("uh-60-1", "pepper", 5)
    table.enemy("building", 5, "same-hex").enemy("infantry", 5, "same-hex")
    table.soldiers("riflemen-1", "specialist-2", "medic-3", hex=5).begin()
    table.play("end", "end")
    shots = follow(table, "SoldiersAttack")
    assert {"shoot specialist-2 building-1", "shoot riflemen-1 infantry-2"} <= set(shots)


def test_a_transport_whose_pilot_dare_not_cross_a_ridge_still_starts_beside_the_objective():
    table = battle("allied-vip", dict.fromkeys(range(1, 11), "tile-18"), objective_hex=10, extra_turns=1)
    table.aircraft("uh-60-1", "quill", stress=6, task="allied-vip", status="airborne")
    table.soldiers("riflemen-1", "riflemen-2", "riflemen-3", "specialist-4", "medic-5", aboard="uh-60-1")
    for unit in ("infantry",) * 3 + ("building",) * 2:
        table.enemy(unit, 10, "same-hex")
    table.state.push(Enter("uh-60-1"))
    (idea,) = TITLE.adviser().ideas(View(table.state, SEAT), Random(0))
    assert idea.choices[0].split()[1] in ("7", "9")


@pytest.mark.parametrize(("target", "helicopters"), [("scout-force", True), ("fast-assault", False)])
def test_it_takes_air_to_air_missiles_only_against_helicopters(target, helicopters):
    table = arming(("ah-64a-1", "rock"), ("ah-64a-2", "montana"), target=target).begin()
    assert any("aim-9" in choice for choice in advice(table)) == helicopters


def test_it_keeps_back_the_so_that_the_enemys_advance_will_cost():
    table = Table("evening", so=0, day=2).aircraft("ah-64a-1", "rock", damage=("engine", "structure"))
    for id_ in ("mechanized", "convoy"):
        table.battalion(id_, "friendly-rear")
    table.battalion("scout-force").begin()
    assert (table.state.so, advice(table)) == (5, ["done"])


def test_it_strikes_the_battalion_at_the_gates_and_flies_the_assault_with_the_transport():
    table = Table(day=2).aircraft("ah-64a-1", "rock").aircraft("ah-64a-2", "montana").aircraft("ch-47-3", "mule")
    table.battalion("artillery-unit").battalion("infantry-formation", "friendly-rear").begin("downed-drone")
    table.play("send ah-64a-1", "on artillery-unit")
    follow(table, "Assign")
    tasks = [each.task for each in table.state.aircraft.values()]
    assert tasks == ["infantry-formation", "infantry-formation", "downed-drone"]


def test_it_buys_a_transport_and_scouts_and_trains_the_pilots_who_fly():
    table = Table("set-up", so=25).begin().play("buy a-10a", "buy-scout")
    fresh = table.state.copy()
    fresh.so, fresh.scouts, fresh.aircraft = 25, 0, {}
    (unprompted,) = TITLE.adviser().ideas(View(fresh, SEAT), Random(0))
    follow(table, "Buy")
    state = table.state
    bought = sorted(f"buy {each.id.rpartition('-')[0]}" for each in state.aircraft.values())
    assert bought == sorted(choice for choice in unprompted.choices if choice.startswith("buy "))
    assert state.scouts
    assert max(each.type.transport for each in state.aircraft.values()) >= 6
    table.play(*advice(table)[:-1])
    levels = [pilot.level for pilot in table.state.pilots.values()]
    assert min(levels) == 0 < max(levels) - 2
    assert muster.training_cost(table.state) < table.state.so
    assert advice(table) == ["done"]


def test_the_recruit_leaves_its_scouts_at_home():
    table = Table(day=1).aircraft("ah-64a-1", "rock").battalion()
    table.state.scouts = 1
    seen = view(table.begin().play("send ah-64a-1", "on mechanized").match, SEAT)
    assert TITLE.regular_bot().choose(seen, Random(0)) == ["scout mechanized"]
    assert TITLE.recruit_bot().choose(seen, Random(0)) == ["done"]


@pytest.mark.parametrize(("guards", "landed"), [(1, 4), (0, 6)])
def test_the_recruit_keeps_a_reserve_aboard_while_guards_are_left(guards, landed):
    table = battle("allied-vip", objective_hex=5).flying("uh-60-1", "pepper", 5)
    table.soldiers(*(f"riflemen-{number}" for number in range(1, 6)), "medic-6", aboard="uh-60-1")
    for _ in range(guards):
        table.enemy("building", 5, "same-hex")
    table.begin()
    while table.asking == "Fly":
        table.play(*TITLE.recruit_bot().choose(view(table.match, SEAT), Random(0)))
    assert len(table.events("deploy")) == landed
