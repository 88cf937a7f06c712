from fractions import Fraction

import pytest

from counterfire.games.tank_aces.generator import generate
from counterfire.games.tank_aces.state import Work
from tests.tank_aces.table import box, line, rules_for, table

rule = pytest.mark.rule
FAR = "panzer-iv-h 46,2 180"
WOOD, RIVER = box("wood", 24, 34, 10, 4), line("river", (0, 34), (48, 34))
MINES = (Work("minefield", (2400, 3400), 0, 200, 800),)


def moving(ours="sherman-75 24,40 0", enemy=FAR, **more):
    return table(f"{ours}; stuart 2,46 0 weapons", enemy, "movement", **more)


@rule("F-8", "F-9", "TA-B16")
@pytest.mark.parametrize(
    ("tank", "terrain", "far"),
    [
        ("sherman-75", [], 12),
        ("stuart", [], 16),
        ("tiger-i", [], 8),
        ("sherman-75-late", [], 14),
        *(("stuart", [box(kind, 24, 36, 4, 2)], 8) for kind in ("field", "mud", "hill", "vineyard", "wood")),
        ("stuart", [RIVER, line("road", (24, 0), (24, 48))], 16),
    ],
)
def test_a_team_moves_up_to_its_allowance(tank, terrain, far):
    game = moving(f"{tank} 24,40 0", terrain=terrain)
    assert game.why_not(f"move a1; to 24,{40 - far}") is None
    assert game.why_not(f"move a1; to 24,{39.99 - far:.2f}") == "F-8"


@rule("F-9", "F-8")
def test_a_route_bends_round_a_building_and_every_leg_counts():
    game = moving(terrain=[box("building", 24, 36, 3, 2)])
    assert game.why_not("move a1; to 24,32") == "F-9"
    assert game.why_not("move a1; to 27,36; to 24,32; to 24,29.9") == "F-8"
    game.play("move a1; to 27,36; to 24,32; face 90; go")
    assert (game["a1"].at, game["a1"].facing, game["a1"].travelled) == ((2400, 3200), 90, 1000)
    assert game.why_not("move a1") == "F-8"


@rule("F-10", "F-5")
def test_teams_keep_two_inches_from_the_enemy_and_off_each_other():
    game = moving("sherman-75 24,40 0; sherman-75 30,40 0", "panzer-iv-h 24,32 180")
    assert game.why_not("move a1; to 24,36.5") is None
    for route in ("24,36.49", "30,40", "24,47.5", "22,29"):
        assert game.why_not(f"move a1; to {route}") == "F-10"


@rule("F-11", "F-12", "F-13")
def test_a_tank_bogs_at_the_edge_of_a_wood_and_frees_itself_by_skill():
    assert moving(terrain=[WOOD]).play("move a1; to 24,33; go", 2)["a1"].at == (2400, 3300)
    game = moving(terrain=[WOOD]).play("move a1; to 24,33; go", 1)
    assert (game["a1"].at, game.fate("a1"), game.why_not("move a1")) == ((2400, 3600), "bogged", "F-12")
    for die, fate in ((3, "bogged"), (4, "fine")):
        assert table("sherman-75 24,34 0 bogged; stuart 2,46 0", FAR, "starting", dice=[die]).fate("a1") == fate


@rule("F-11", "F-14", "F-15", "TA-B16")
@pytest.mark.parametrize(
    ("tank", "terrain", "through"),
    [
        ("sherman-75", [WOOD], "5/6"),
        ("sherman-75", [RIVER], "1/2"),
        ("sherman-75", [RIVER, line("track", (24, 0), (24, 48))], "5/6"),
        ("sherman-75", [WOOD, line("stream", (0, 38), (48, 38))], "25/36"),
        ("panther", [WOOD], "11/12"),
        ("panzer-iv-70", [WOOD], "2/3"),
        ("panzer-iv-70", [RIVER], "4/9"),
    ],
)
def test_the_odds_of_getting_through(tank, terrain, through):
    assert moving(f"{tank} 24,40 0", terrain=terrain).odds("move a1; to 24,33")["gets through"] == Fraction(through)


@rule("F-14", "F-15")
def test_wide_tracks_drive_on_and_an_unreliable_tank_breaks_down_at_the_double():
    assert moving("panther 24,40 0", terrain=[WOOD]).play("move a1; to 24,33; go", 1, 4)["a1"].at == (2400, 3300)
    assert moving("panther 24,40 0", terrain=[WOOD]).play("move a1; to 24,33; go", 1, 3).fate("a1") == "bogged"
    assert moving("panther-d 24,40 0").play("move a1; double; to 24,20; go", 1).fate("a1") == "bogged"


@rule("F-17", "F-6")
def test_the_double_goes_twice_as_far_at_a_price():
    game = moving(enemy="panzer-iv-h 24,4 180", terrain=[box("field", 32, 40, 2, 2)])
    assert [game.why_not(f"move a1; double; to {at}") for at in ("24,16", "24,15.9", "34,40")] == [None, "F-17", "F-17"]
    assert moving(enemy="panzer-iv-h 24,10 180").why_not("move a1; double; to 24,20.4") == "F-17"
    assert game.why_not("fire a1") == "F-6"
    game.play("move a1; double; to 24,16; go; end")
    assert "fire a1" not in game.choices
    assert game.next_turn().play("end").shot("fire b1; at a1") == (4, 3)


@rule("F-19", "TA-B1", "F-46", "F-47")
def test_a_platoon_stays_in_command_only_in_campaign_turn_3_and_can_move_as_one():
    pair = "sherman-75 24,40 0; sherman-75 28,40 0"
    assert moving(pair).why_not("move a2; to 38,40") is None
    game = moving(pair, name="free-for-all")
    assert [game.why_not(f"move a2; to {at}; face 0") for at in ("30,40", "38,40")] == [None, "F-19"]
    game.play("move a1; all; to 24,30; go")
    assert (game["a1"].at, game["a2"].at) == ((2400, 3000), (2800, 3000))


@rule("F-18")
@pytest.mark.parametrize(("die", "moves"), [(2, False), (3, True)])
def test_stormtroopers_move_four_inches_on_a_skill_test(die, moves):
    game = table("panzer-iv-h 24,40 0; sherman-75 30,40 0", FAR, "assault")
    assert game.why_not("storm a2") == "F-18"
    game.play("storm a1", die)
    assert ("move a1" in game.choices) == moves
    if moves:
        assert [game.why_not(f"move a1; to 24,{y}") for y in (36, 35.9)] == [None, "F-18"]


@rule("F-18", "TA-B1")
def test_warriors_who_have_joined_share_one_test_for_stormtroopers():
    game = table("panzer-iv-h 24,40 0; panzer-iv-h 30,40 0; panzer-iv-h 4,40 0", FAR, "assault")
    assert game.play("storm a1 all", 3).choices == ["move a1", "move a2", "end"]
    assert game.play("end").choices == ["storm a3", "end"]


@rule("F-10")
def test_a_route_may_not_bend_off_the_table():
    game = moving("sherman-75 46,40 0")
    assert [game.why_not(f"move a1; to {x},37; to 46,34") for x in (44, 49)] == [None, "F-10"]


@rule("F-65", "F-69", "TA-B17")
@pytest.mark.parametrize(("light", "x", "far"), [("night", 24, 8), ("fog", 24, 12), ("fog", 30, 8)])
def test_the_dark_slows_all_but_those_on_a_road_in_fog(light, x, far):
    game = moving(
        f"stuart {x},40 0" if far == 8 else f"sherman-75 {x},40 0",
        light=light,
        terrain=[line("track", (24, 0), (24, 48))],
    )
    assert game.why_not(f"move a1; to {x},{40 - far}") is None
    assert game.why_not(f"move a1; to {x},{39.9 - far:.1f}")
    assert game.why_not("move a1; double") == "F-65"


@rule("F-70", "F-71")
@pytest.mark.parametrize(
    ("dice", "fate", "y"),
    [([3], "fine", 3525), ([4, 4], "fine", 3000), ([4, 3, 5], "bogged", 3475), ([4, 3, 3], "destroyed", 3475)],
)
def test_a_minefield_takes_nerve_and_then_skill(dice, fate, y):
    game = moving(works=MINES)
    assert game.why_not("move a1; to 24,30") == "F-8"
    game = moving("sherman-75 24,38 0", works=MINES).play("move a1; to 24,30; go", *dice)
    assert (game.fate("a1"), game["a1"].at[1]) == (fate, y)


@rule("F-73")
def test_an_anti_tank_obstacle_stops_guns_and_most_tanks_but_no_infantry():
    works = (MINES[0]._replace(terrain="obstacle"),)
    assert moving(works=works).odds("move a1; to 24,32")["gets through"] == Fraction(1, 4)
    assert moving("pak40 24,36 0", works=works).why_not("move a1; to 24,32") == "F-73"
    assert moving("rifle 24,36 0", works=works).play("move a1; to 24,32; go")["a1"].at == (2400, 3200)


@rule("TA-B7", "TA-B16")
def test_tables_have_their_size_and_a_seed_always_gives_the_same_one():
    assert [
        rules_for(name).set_up().setting.ground.box[2] for name in ("scrapyard-500", "scrapyard-700", "dust-up")
    ] == [
        4800,
        7200,
        7200,
    ]
    assert generate(7, 72, 48) == generate(7, 72, 48) != generate(8, 72, 48)
    tables = [generate(seed, 72, 48, mud=True) for seed in range(1, 12)]
    kinds = {
        feature.kind
        for own in tables
        for feature in rules_for("dust-up", own.features).set_up().setting.ground.features
    }
    assert kinds == {
        "road",
        "track",
        "stream",
        "river",
        "building",
        "hill",
        "wood",
        "field",
        "vineyard",
        "tree-line",
        "mud",
    }


@rule("F-8")
def test_a_team_that_starts_on_rough_ground_is_told_its_shorter_move():
    game = moving(terrain=[box("hill", 24, 40, 6, 6)])
    assert game.prompt("move a1") == f'Move {game["a1"].name} up to 8", as the rolling hill slows it.'
