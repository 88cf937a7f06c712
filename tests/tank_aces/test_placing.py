"""Putting markers and teams on the table: formations, facings, the places on offer, and the prompts."""

import pytest

from counterfire.games.tank_aces.rules.missions.mission import halves, quarters
from counterfire.games.tank_aces.rules.placing import ARRIVE, DEPLOY, PLOT, SPRING, Placing, Zone
from counterfire.games.tank_aces.rules.reserves import RollReserves
from counterfire.space.plane import read_point
from tests.tank_aces.table import Game, table
from tests.tank_aces.test_own_missions import BRIDGE, SOUTH, started

rule = pytest.mark.rule
TURN_3 = {"name": "free-for-all"}
WHOLE = Zone(((0, 0, 7200, 4800),), "F-88")
EDGES = "mark 10,10; mark 20,20; mark 30,30; mark 38,38"


def placing(count=1, way=DEPLOY, enemy="panzer-iv-h 30,4 180", zone=WHOLE):
    game = table("; ".join(["sherman-75 waiting 0"] * count + ["stuart 4,44 0 ace"]), enemy, "movement", **TURN_3)
    game.battle.push(Placing("allies", tuple(f"a{number + 1}" for number in range(count)), zone, way))
    return game


@rule("F-88", "F-19")
def test_a_platoon_forms_ranks_of_four_about_its_commander():
    game = placing(6).play("face 0; to 30,30; go")
    assert [game[f"a{number}"].at for number in range(1, 7)] == [
        (3000, 3000),
        (3260, 3000),
        (2740, 3000),
        (3520, 3000),
        (3000, 3290),
        (3260, 3290),
    ]


@rule("F-88", "F-58")
@pytest.mark.parametrize(
    ("count", "way", "at", "facing"),
    [
        (1, DEPLOY, "10,24", 45),
        (2, SPRING, "10,24", 45),
        (2, DEPLOY, "10,24", 90),
        (2, DEPLOY, "11,24", 0),
        (2, DEPLOY, "55,8", 270),
        (2, DEPLOY, "35,30", 0),
    ],
)
def test_a_team_faces_the_enemy_and_a_platoon_squares_up_to_the_table(count, way, at, facing):
    assert placing(count, way).play(f"to {at}; go")["a1"].facing == facing


@rule("F-60")
@pytest.mark.parametrize(("at", "facing"), [("50,3", 180), ("50,45", 0), ("3,24", 90), ("69,24", 270)])
def test_reserves_face_in_from_the_nearest_side_and_have_come_that_far(at, facing):
    arrived = placing(way=ARRIVE).play(f"to {at}; go")["a1"]
    assert (arrived.facing, arrived.travelled) == (facing, 300)


@rule("F-10", "F-19")
def test_teams_deploy_two_inches_from_the_enemy_and_one_by_one_in_command():
    game = placing(2).play("alone; face 0")
    assert [game.why_not(f"to 30,{y}") for y in (8.5, 8.49)] == [None, "F-10"]
    assert 'over 2" from' in game.look("to 30,8").refusal.reason
    game.play("to 30,30; go; face 0")
    assert [game.why_not(f"to 30,{y}") for y in (38.5, 38.6)] == [None, "F-19"]


@rule("F-88")
def test_the_prompts_of_a_placing():
    one, three = placing(), placing(3)
    assert one.prompt() == f"Deploy {one['a1'].name} in the marked area."
    assert three.prompt("to 30,30") == f"Deploy {three['a1'].name} and 2 more here?"


@rule("F-88", "F-59")
@pytest.mark.parametrize("way", [DEPLOY, SPRING])
def test_teams_with_no_room_are_left_out(way):
    game = placing(way=way, zone=Zone(((0, 0, 100, 100),), "F-88"))
    assert game.question.choices(game.battle, "allies") == ["go"]
    assert game.play("go").first(way == SPRING)["a1"].where == "away"


@rule("F-59")
def test_an_ambush_with_no_room_deploys_in_the_ordinary_way():
    game = placing(way=SPRING, zone=Zone(((2600, 900, 3400, 1500),), "F-59")).play("go")
    assert game.play("to 30,12; go")["a1"].where == "table"


@rule("TA-F3")
@pytest.mark.parametrize(
    ("way", "seat", "shown"), [(PLOT, "allies", True), (PLOT, "axis", False), (DEPLOY, "axis", True)]
)
def test_only_a_plot_is_kept_from_the_enemy_while_it_is_drafted(way, seat, shown):
    game = placing(way=way).play("to 30,30")
    assert bool(game.question.masked(game.battle, seat).at) == shown


@rule("F-88")
def test_the_places_that_are_tried_spread_evenly_over_a_zone():
    places = list(Zone(((1000, 2000, 3000, 4000),), "").scattered(0, 160))
    cells = [((x - 1000) // 500, (y - 2000) // 500) for x, y in places]
    assert sorted(set(cells)) == [(column, row) for column in range(4) for row in range(4)]
    assert max(map(cells.count, cells)) <= 13
    assert places[0] == (2000, 3000)
    assert all(type(figure) is int and figure % 10 == 0 for place in places for figure in place)


@rule("TA-B12")
def test_halves_and_quarters_fill_the_table():
    battle = table("sherman-75 24,30 0").battle
    assert halves(battle, 800) == {"north": ((0, 0, 4800, 1600),), "south": ((0, 3200, 4800, 4800),)}
    assert quarters(battle)["north-west"] == ((0, 0, 2400, 2400),)


@rule("TA-B8", "TA-B15")
def test_the_prompts_and_the_places_for_edges_and_tanks():
    game = Game.start("scrapyard-500")
    assert ("Tactical Edge" in game.prompt(), len(game.choices), game.why_not("mark 20,40")) == (True, 6, "TA-B8")
    assert "Deploy a tank" in game.play(EDGES, 3, 6, 1).play("area south").prompt()
    assert (game.why_not("place b1"), game.why_not("dance")) == ("TA-B15", "")


@rule("F-100")
@pytest.mark.parametrize(
    ("taker", "task"), [("attacker", "you to take"), ("defender", "you to defend"), ("either", "either side to take")]
)
def test_an_objectives_prompt_says_whose_it_is(taker, task):
    zone = {"box": [24, 24, 20, 20], "placed_by": "attacker", "taken_by": taker}
    assert task in started(objective_zones=[zone]).prompt()


@rule("F-91")
def test_nothing_deploys_nearer_to_the_centre_than_the_mission_allows():
    game = started(attacker={"zones": [{"box": [24, 36, 48, 24]}]}, clear_centre=12).play("place a2; alone; face 0")
    assert [game.why_not(f"to 24,{y}") for y in (36, 35.9)] == [None, "F-100"]


@rule("F-60", "F-100")
@pytest.mark.parametrize(("share", "words"), [("half", "At least half"), ("all", "All")])
def test_the_prompt_counts_the_platoons_that_must_be_held_back(share, words):
    game = started(attacker=SOUTH | {"reserves": share}, objectives=[BRIDGE])
    assert game.look("end").refusal.reason.startswith(words)
    first = game.choices[0]
    mates = [team for team in game.battle.teams.values() if team.platoon == game[first.split()[1]].platoon]
    assert game.option(first).label == f"{mates[0].name} and {len(mates) - 1} more"
    assert game.option(first).team == mates[0].id
    while "more of your platoons" in game.prompt() and "end" not in game.choices:
        game.first()
    assert game.prompt().startswith("Hold any more" if share == "half" else "Deploy")


@rule("F-60", "F-61")
@pytest.mark.parametrize(
    ("played", "delay", "dice", "cited"), [(1, 0, 1, "F-60"), (3, 2, 0, ""), (5, 2, 1, "F-61"), (7, 2, 2, "F-61")]
)
def test_the_dice_for_reserves(played, delay, dice, cited):
    game = table("sherman-75 24,30 0; stuart reserve 0 weapons", step="movement", played=played, **TURN_3)
    check = RollReserves("allies", (WHOLE,), delay).check(game.battle)
    assert ((check.dice, check.rule) if check else (0, "")) == (dice, cited)


@rule("F-60")
@pytest.mark.parametrize(("dice", "arrives"), [(2, False), (3, True)])
def test_with_three_dice_one_platoon_always_comes(dice, arrives):
    battle = table("sherman-75 24,30 0; stuart reserve 0 weapons", step="movement", **TURN_3).battle
    before = len(battle.steps)
    RollReserves("allies", (WHOLE,)).outcome(battle, ("fail",) * dice)
    assert len(battle.steps) - before == arrives


@rule("TA-A20", "F-70")
def test_a_strip_is_offered_a_few_places_outside_the_enemys_area_and_may_be_turned():
    game = (
        Game.start("scrapyard-500", abilities=["engineer-company"]).play(EDGES, 3, 6, 1).play("area south; minefield")
    )
    assert sorted(game.question.zone(game.battle).boxes) == [(0, 1600, 4800, 4800)]
    assert [read_point(choice[3:])[1] >= 1700 for choice in game.choices] == [True] * 4
    assert ("Choose its place" in game.prompt(), game.prompt("to 24,30")) == (True, "Lay it here?")
    assert game.play("face 90; to 24,30; go").battle.works[0].facing == 90


@rule("TA-F2")
def test_the_finale_offers_each_square_and_the_sides_alternate():
    game = Game.start("out-of-the-fog", [6, 1], tactical_edges=False, players=4, points=500)
    assert game.choices == [f"area {row}-{column}" for row in ("south", "north") for column in (1, 2, 3)]
    game.play("area north-3")
    squares = {seat: (area[0][0] // 2400, area[0][1] // 2400) for seat, area in game.battle.areas.items()}
    assert [squares[seat] for side in ("allies", "axis") for seat in game.battle.setting.seats(side)] == [
        (2, 0),
        (1, 1),
        (2, 1),
        (1, 0),
    ]


@rule("F-60", "F-19")
def test_a_platoon_is_held_back_in_its_commanders_name():
    game = started(attacker=SOUTH | {"reserves": "half"})
    assert all("leader" in game[choice.split()[1]].marks for choice in game.choices)


@rule("TA-F2")
@pytest.mark.parametrize("square", ["south-1", "north-2"])
def test_the_first_attacker_gets_the_square_that_he_chose(square):
    game = Game.start("out-of-the-fog", [6, 1], tactical_edges=False, players=4, points=500).play(f"area {square}")
    west, north, _, _ = game.battle.areas[game.battle.setting.seats("allies")[0]][0]
    assert f"{'south' if north else 'north'}-{west // 2400 + 1}" == square


@rule("F-100", "TA-B8")
@pytest.mark.parametrize(("side", "told"), [("allies", 1), ("roll", 0)])
def test_edges_wait_for_the_sides_only_if_the_mission_names_them(side, told):
    game = started(attacking_side=side, tactical_edges=True)
    assert ("Tactical Edge" in game.prompt(), len(game.events("attacks")), bool(game.battle.areas)) == (
        True,
        told,
        bool(told),
    )
