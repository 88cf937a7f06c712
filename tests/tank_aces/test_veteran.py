"""How `veteran` and `recruit` act in small set positions."""

from random import Random

import pytest

from counterfire.engine.view import view
from counterfire.gamebase.bots.adviser import SHOTS
from counterfire.gamebase.bots.veteran import Veteran
from counterfire.games.tank_aces.bots.veteran.exchange import Exchange, Stance
from counterfire.games.tank_aces.bots.veteran.gunnery import Gunnery
from counterfire.games.tank_aces.bots.veteran.plan import Plan
from counterfire.games.tank_aces.rules.assault import why_no_assault
from counterfire.games.tank_aces.rules.guns import why_unseen
from counterfire.games.tank_aces.rules.sight import CLEAR, CONCEALED, wholly_behind
from counterfire.games.tank_aces.title import TITLE
from counterfire.space import plane
from tests.tank_aces.table import Game, box, table
from tests.tank_aces.test_own_missions import own

FAR_OFF = "panzer-iv-h 70,2 180"


def advice(game, seat="allies"):
    return Veteran(game.match.rules, TITLE.adviser()).advise(view(game.match, seat), Random(1))


def move(game):
    """Its whole Movement Step, in which every test is passed."""
    while game.battle.step == "movement":
        game.dice.faces[:] = [6] * 20
        for choice in advice(game).choices:
            if game.battle.step == "movement":
                game.match.play(choice)
    game.dice.faces.clear()
    return game


def is_on(game, team, at):
    return game[team].hull.distance_to(plane.read_point(at)) <= 400


def test_its_odds_are_those_of_the_rules():
    game = table("sherman-76 24,20 0", "panther 24,10 180")
    gunnery = Gunnery(game.battle, game["a1"], game["b1"], bail=0)
    # Of two dice, each hits on 4+, beats front armour 10 on a 1, and burns it on 3+. Two Bail Outs may finish it too.
    kills, bails = 1 / 2 * 1 / 6 * 2 / 3, 1 / 2 * (1 / 6 * 1 / 3 + 1 / 6 * 2 / 3)
    assert gunnery[False, False, CLEAR, False] == pytest.approx(1 - (1 - kills) ** 2 + bails**2 / 2)
    assert (
        gunnery[False, False, CLEAR, True]
        > gunnery[False, False, CONCEALED, True]
        > gunnery[False, True, CONCEALED, True]
    )


def test_the_exchange_sees_overkill_and_a_silenced_gun():
    stances = dict.fromkeys(("mine", "other"), Stance({"enemy": 0.5}, {"enemy": 0.4}, {}))
    exchange = Exchange({"mine": 10, "other": 10, "enemy": 8}, stances)
    assert exchange.dealt == pytest.approx(8 * 0.75)
    assert exchange.taken == pytest.approx(0.25 * 0.4 * 10)


def plan_for(game):
    return Plan(game.battle, game.battle.friends("allies"), TITLE.adviser().weights)


@pytest.mark.parametrize(("second", "masked"), [("24,26", True), ("28,26", False)])
def test_it_counts_no_shot_through_a_friend(second, masked):
    game = table(f"sherman-76 24,22 90; sherman-76 {second} 0", "panzer-iv-h 24,12 180", "movement")
    assert bool(why_unseen(game.battle, game["a2"], game["b1"])) == masked
    plan = plan_for(game)
    alone = plan.staying["a1"].stance.shots["b1"] * plan.worths["b1"]
    broadside = plan.staying | {"a1": plan.staying["a1"]._replace(facing=90)}
    assert (plan.judged(broadside)[SHOTS] == pytest.approx(alone)) == masked


def test_it_is_more_careful_against_an_enemy_who_sits_still():
    games = (table("sherman-76 24,40 0", f"{FAR_OFF} {marks}", "movement", played=3) for marks in ("", "moved"))
    sitting, moving = map(plan_for, games)
    assert sitting.caution > moving.caution


def test_shermans_work_round_a_panther_that_they_cannot_harm_from_the_front():
    ours = "sherman-75 20,22 0; sherman-75 24,22 0; sherman-75 28,22 0"
    game = move(table(ours, "panther 24,14 180", "movement"))
    assert sum(wholly_behind(game["b1"], game[team]) for team in ("a1", "a2", "a3")) >= 2


def test_a_lone_tank_keeps_out_of_the_sight_of_three():
    theirs = "panther 20,4 180; panther 24,4 180; panther 28,4 180"
    game = move(table("sherman-75 35,37 0", theirs, "movement", terrain=[box("wood", 24, 30, 16, 8)]))
    assert all(why_unseen(game.battle, enemy, game["a1"]) for enemy in game.battle.enemies("allies"))


@pytest.mark.parametrize("name", ["free-for-all", "encounter", "dust-up"])
def test_it_takes_the_objective_that_a_sitter_has_left_open(name):
    markers = [("objective", "10,6", "axis"), ("objective", "66,6", "axis")]
    game = move(table("sherman-75 14,20 0 ace", FAR_OFF, "movement", name, markers=markers))
    assert is_on(game, "a1", "10,6")


def test_it_turns_back_to_contest_an_objective_that_the_enemy_is_on():
    markers = [("objective", "10,6", "axis"), ("objective", "20,42", "allies")]
    game = move(table("stuart 14,26 0 ace", "panther 22,43 0", "movement", "free-for-all", markers=markers))
    assert is_on(game, "a1", "20,42")


def test_in_the_finale_one_tank_holds_its_post_while_another_denies_the_enemys():
    markers = [("post", "36,36", "allies"), ("post", "36,12", "axis")]
    game = table("sherman-76 36,25 0 ace; sherman-76 36,30 0 leader", "rifle-mg 36,9 180", "movement",
                 "out-of-the-fog", markers=markers)  # fmt: skip
    move(game)
    assert is_on(game, "a1", "36,12")
    assert is_on(game, "a2", "36,36")


def test_it_drives_up_to_assault_the_troops_that_bar_the_way_to_a_post():
    markers = [("post", "36,12", "axis")]
    guards = "; ".join(f"rifle-mg {at} 180" for at in ("33,15", "36,15.5", "39,15", "32.5,11", "39.5,11"))
    game = move(table("sherman-76 36,28 0 leader", guards, "movement", "out-of-the-fog", markers=markers))
    assert not why_no_assault(game.battle, game["a1"])


@pytest.mark.parametrize(("start", "punches"), [("10,13", True), ("10,30", False)])
def test_it_punches_it_only_to_reach_an_objective(start, punches):
    ace, markers = f"sherman-75 {start} 0 ace ordered moved", [("objective", "10,6", "axis")]
    game = table(ace, FAR_OFF, "movement", markers=markers, abilities=["punch-it"], **own())
    assert any(event["what"] == "punch" for event in move(game).events("roll")) == punches


def test_it_fires_first_at_the_tank_that_would_take_its_objective():
    theirs = "panzer-iv-h 24,30 180 hq; panzer-iv-h 36,40 270"
    game = table("sherman-76 24,40 0 ace", theirs, name="free-for-all", markers=[("objective", "38,42", "allies")])
    assert advice(game).choices[:2] == ["fire a1", "at b2"]


def test_it_lays_an_objective_to_take_far_from_the_other():
    game = Game.start("free-for-all", dice=(6, 1), tactical_edges=False).play("area north; mark 20,44; mark 20,4")
    first, _, second = game.play(advice(game).choices[0]).battle.markers
    assert plane.distance(first.at, second.at) > 3000


def test_it_holds_back_its_weakest_platoons_and_no_more_than_it_must():
    game = Game.start("encounter", dice=(6, 1), tactical_edges=False)
    while not any(choice.startswith("place") for choice in game.choices):
        game.match.play(advice(game, game.match.waiting[0]).choices[0])
    held = {team.unit.type.code or team.unit.type.kind for team in game.battle.force("allies", "reserve")}
    assert "Sherman 76" not in held
    assert len({team.platoon for team in game.battle.force("allies", "reserve")}) == 2


@pytest.mark.parametrize(
    "begun", ["move a1", "move a1; double", "move a1; to 24,36", "end; fire a1", "end; fire a1; at b1"]
)
def test_it_finishes_an_order_that_a_person_has_begun(begun):
    game = table("sherman-76 24,38 0 ace", "panzer-iv-h 24,20 180", "movement")
    seen = game.look(begun)
    choices, reason = Veteran(game.match.rules, TITLE.adviser()).advise(seen, Random(1))
    finished = game.look("; ".join([begun, *choices[: choices.index("go") + 1]]))
    assert reason
    assert not (finished.refusal)
    assert not (finished.drafting)


def test_the_recruit_fires_at_the_nearest_tank_where_regular_picks_the_one_it_can_harm():
    game = table("sherman-75 24,30 0", "panther 24,22 180; panzer-iv-h 12,20 180")
    aims = [bot.choose(view(game.match, "allies"), Random(1)) for bot in (TITLE.recruit_bot(), TITLE.regular_bot())]
    assert ["at b1" in choices for choices in aims] == [True, False]
