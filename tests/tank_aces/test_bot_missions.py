"""How the bots go for objectives, above all in a scenario's own mission."""

from random import Random

import pytest

from counterfire.engine.view import view
from counterfire.games.tank_aces.bots.regular import RegularBot
from counterfire.games.tank_aces.rules.going import going
from counterfire.games.tank_aces.title import TITLE
from counterfire.space import plane
from tests.tank_aces.table import Game, box, line, table
from tests.tank_aces.test_own_missions import BRIDGE, MILL, own

RIVER = line("river", (-3, 26), (51, 26))
PRIZE = [("objective", "24,18", "axis")]
HIDDEN = "panzer-iv-h reserve 0"


def play(game, seat="allies"):
    game.dice.lenient = True
    for choice in RegularBot().choose(view(game.match, seat), Random(1)):
        game.match.play(choice)
    return game


def first_move(game):
    moves = play(game).events("moved")
    return tuple(map(tuple, moves[0]["path"])) if moves else ()


@pytest.mark.parametrize("mission", [own(), {"name": "free-for-all"}], ids=["own", "standard"])
@pytest.mark.parametrize(("way", "risks"), [("road", set()), ("track", {"difficult"})])
def test_a_tank_crosses_a_river_by_the_bridge_or_the_ford_although_that_is_the_longer_way(way, risks, mission):
    terrain, at, crossed = [RIVER, line(way, (36, -2), (36, 50))], "24,32", set()
    for _ in range(4):
        game = table(f"sherman-75 {at} 0 ace", HIDDEN, "movement", terrain=terrain, markers=PRIZE, **mission)
        game.dice.faces += [6] * 3
        if path := first_move(game):
            crossed |= {crossing.going for crossing in going(game.battle, path).crossings}
            at = plane.write_point(path[-1])
    assert crossed == risks
    assert plane.distance(plane.read_point(at), (2400, 1800)) <= 400


def test_a_tank_wades_a_river_that_has_no_crossing():
    game = table("sherman-75 24,29 0 ace", HIDDEN, "movement", terrain=[RIVER], markers=PRIZE, **own())
    game.dice.faces += [6]
    assert first_move(game)[-1][1] < 2400


@pytest.mark.parametrize(("played", "goes"), [(1, False), (23, True)])
def test_an_attacker_braves_the_guns_only_when_time_is_short(played, goes):
    guns, cover = "panther 19,11 180; panther 29,11 180; panther 24,11 180", [box("wood", 24, 27, 16, 2)]
    game = table("sherman-75 24,29.5 0 ace", guns, "movement", played=played, terrain=cover, markers=PRIZE,
                 **own(turn_limit=12))  # fmt: skip
    game.dice.faces += [6]
    first_move(game)
    assert (game["a1"].hull.distance_to((2400, 1800)) <= 400) == goes


def test_a_defender_deploys_on_every_objective_and_faces_the_attack():
    game = Game.start(**own(objectives=[BRIDGE, MILL], deploys_first="defender", deployment="whole-force"))
    while game.match.waiting == ("axis",):
        play(game, "axis")
    guards = game.battle.friends("axis")
    for marker in game.battle.markers:
        assert any(team.hull.distance_to(marker.at) <= 400 for team in guards)
    assert all(plane.angle_between(team.facing, 180) < 90 for team in guards)


def test_each_guard_stays_on_its_own_objective_when_the_other_is_threatened():
    markers = [("objective", "24,18", "allies"), ("objective", "40,10", "allies")]
    more = own(attacking_side="axis", objectives=[BRIDGE, MILL])
    ours = "rifle 40,10 180 dug-in; sherman-75 24,18 180 ace"
    game = play(table(ours, "panzer-iv-h 24,32 0", "movement", markers=markers, **more))
    assert game["a1"].at == (4000, 1000)
    assert game["a2"].hull.distance_to((2400, 1800)) <= 400


def test_the_veteran_crosses_by_a_bridge_rather_than_wade_beside_it():
    terrain = [RIVER, line("road", (30, -2), (30, 50))]
    game = table("sherman-75 24,29 0 ace", HIDDEN, "movement", terrain=terrain, markers=PRIZE, **own())
    (idea,) = TITLE.adviser().ideas(view(game.match, "allies"), Random(1))
    path = ((2400, 2900), *(plane.read_point(leg[3:]) for leg in idea.choices if leg.startswith("to ")))
    assert path[-1][1] < 2800
    assert not going(game.battle, path).crossings
