"""What each step's menu offers and calls it, and when the menu comes back."""

import pytest

from counterfire.games.tank_aces.rules import darkness
from counterfire.games.tank_aces.rules.command import motivation_test
from counterfire.games.tank_aces.rules.missions.mission import FirstTurn, facts_of
from counterfire.games.tank_aces.rules.missions.scrapyard import FastAndBrutal, experience, experience_lead
from counterfire.games.tank_aces.rules.roll_off import SettleRollOff
from counterfire.games.tank_aces.state import EDGES
from tests.tank_aces.table import Game, box, table
from tests.tank_aces.test_missions import event, finale
from tests.tank_aces.test_own_missions import AT_THE_MILL, BRIDGE, MILL, ON_THE_BRIDGE, position

rule = pytest.mark.rule
TURN_3 = {"name": "free-for-all"}
SHERMANS, PANZERS = "sherman-75 24,40 0", "panzer-iv-h 24,40 0; panzer-iv-h 28,40 0"
FAR = "stuart 4,4 180"
HELD = {"allies": ["ammo-dump"], "axis": ["armour-plates"]}


def assaulting(ours, enemy="rifle 24,10 180", **more):
    return table(f"{ours}; panther 4,44 0 ace", enemy, "assault", **TURN_3 | more)


@rule("TA-A13", "TA-A21", "TA-A22")
@pytest.mark.parametrize(
    ("ability", "verb"),
    [("the-element-of-surprise", "ambush"), ("flexible-fighter", "trade"), ("force-their-hand", "exchange")],
)
def test_an_ability_of_the_starting_step_is_offered_only_then_and_the_menu_comes_back(ability, verb):
    def offers(step):
        game = table(f"{SHERMANS} ace", FAR, step, abilities=[ability], edges=HELD)
        return game, [choice for choice in game.choices if choice.startswith(verb)]

    game, (choice,) = offers("starting")
    assert (game.option(choice).stays, "use an ability" in game.prompt(), offers("movement")[1]) == (True, True, [])


@rule("TA-A22")
def test_nothing_is_exchanged_with_an_empty_hand():
    game = table(f"{SHERMANS} ace", FAR, "starting", abilities=["force-their-hand"], edges={"allies": ["ammo-dump"]})
    assert "move a1" in game.choices


@rule("TA-A21")
def test_the_edges_that_lie_on_the_table_are_no_discards():
    markers = [("edge", f"{x},20", "") for x in (10, 20, 30, 40)]
    game = table(f"{SHERMANS} ace", FAR, "starting", abilities=["flexible-fighter"], edges=HELD, markers=markers)
    trade = game.option("trade ammo-dump").steps[1]
    assert len(trade.roll(game.battle).classes) == len(EDGES) - 4
    assert not game.leniently("trade ammo-dump").events("edge-spent")


@rule("TA-A23")
def test_the_edge_may_be_drawn_by_whole_inches_or_left():
    game = Game.start("scrapyard-500", abilities=["taking-the-edge"]).play(
        "mark 24,30; mark 10,10; mark 20,10; mark 38,10", 3, 6, 1
    )
    game.play("area south")
    while "pull" not in game.choices:
        game.first()
    assert game.choices == ["pull", "pull 3", "pull 2", "pull 1", "end"]
    assert game.look("push").refusal
    assert game.leniently("end", 1, 6).events("edge-pulled") == []


@rule("TA-A6", "TA-A7")
def test_the_ace_alone_or_with_his_neighbours():
    game = table(f"{SHERMANS} ace; stuart 28,40 0; stuart 20,40 0", FAR, abilities=["location-location-location"])
    assert game.option("relocate all").label == "Move instead of shooting, with 2 more"
    assert game.play("relocate all", 1).events("roll")[0]["who"] == "a1"


@rule("TA-A2")
@pytest.mark.parametrize(
    ("way", "shielded"), [("to 24.7,36", True), ("to 24.8,36", False), ("to 24,38; to 24,36", False)]
)
def test_courage_needs_one_leg_within_ten_degrees(way, shielded):
    game = table(f"{SHERMANS} ace", step="movement", abilities=["shielded-by-courage"]).play(f"move a1; {way}; go")
    assert ("shielded" in game["a1"].marks) == shielded


@rule("F-18")
@pytest.mark.parametrize(
    ("ours", "offered"),
    [
        (PANZERS, ["storm a1"]),
        ("panzer-iv-h 24,40 0 pinned", ["storm a1"]),
        ("rifle-mg 24,40 0 pinned", []),
        ("rifle-mg 24,40 0", ["storm a1"]),
    ],
)
def test_stormtroopers_is_for_a_commander_who_is_not_pinned_in_the_open(ours, offered):
    game = assaulting(ours)
    assert [choice for choice in game.choices if choice != "end" and not game[choice.split()[1]].ace] == offered


@rule("F-18", "F-6")
def test_the_assault_step_goes_on_after_one_tank_has_tried():
    game = table(PANZERS, FAR, "assault")
    assert game.prompt() == "Nobody has a shot. Pick a tank to try for a Stormtroopers move, or end your turn."
    assert game.events("no-shot") == [{"side": "allies", "remark": True}]
    assert game.option("storm a1 all").label.endswith(" and 1 more")
    assert "storm a2" in game.play("storm a1", 1).choices
    assert assaulting("panzer-iv-h 24,20 0").prompt() == "Assault Step: pick a team, or end your turn."


@rule("F-83", "F-84")
@pytest.mark.parametrize(("hits", "repelled"), [(4, 0), (5, 1)])
def test_five_hits_repel_infantry(hits, repelled):
    game = assaulting("rifle 24,14 0", "mg 24,10 180; mg 27,10 180")
    game.leniently("assault a1", *[6] * hits, *[1] * (6 - hits), *[6] * hits)
    assert len(game.events("repelled")) == repelled


@rule("F-84")
@pytest.mark.parametrize(("hits", "repelled"), [(1, 0), (2, 1)])
def test_two_tanks_knocked_out_repel_tanks(hits, repelled):
    game = assaulting("sherman-75 24,15 0; sherman-75 19,10 90; sherman-75 29,10 270", "panzerschreck 24,10 180")
    game.leniently("assault a1", *[6] * hits, *[1] * (2 - hits))
    assert len(game.events("repelled")) == repelled


@rule("F-83", "F-9")
def test_a_charge_stops_just_short_of_its_enemy_or_at_terrain_that_is_barred():
    def charged(**more):
        game = assaulting("m8-greyhound 24,15.5 0", **more).leniently("assault a1")
        return game.events("moved")[0]["path"][-1][1]

    assert 0 < charged() - (1000 + 63 + 125) <= 15
    assert charged(terrain=[box("river", 24, 13, 8, 2)]) == 1400
    assert assaulting("sherman-75 24,15 0").option("assault a1").stays


@rule("F-82")
def test_troops_that_have_not_moved_may_dig_in_as_a_platoon():
    def digging(marks=""):
        return table(f"rifle 24,40 0 {marks}; rifle 27,40 0 {marks}; sherman-75 4,44 0 ace", FAR, "movement", **TURN_3)

    assert [[choice for choice in digging(marks).choices if "dig" in choice] for marks in ("", "moved", "dug-in")] == [
        ["dig a1"],
        [],
        [],
    ]
    game = digging()
    assert game.option("dig a1").team == "a1"
    assert ("dug-in" in game.play("dig a1", 4)["a2"].marks, "move a3" in game.choices) == (True, True)


@rule("F-20", "F-50")
def test_a_commander_changes_tanks_only_before_any_move():
    def stuck(marks):
        return table(f"sherman-75 28,40 0; sherman-75 32,40 0; sherman-75 24,40 0 {marks}", FAR, "movement", **TURN_3)

    game = stuck("ace bogged")
    assert "swap a3 a1" not in stuck("ace bogged").play("move a2; go").choices
    game.play("swap a3 a1")
    assert (game.cited("new-ace"), "leader" in game["a2"].marks, "move a1" in game.choices) == (["F-50"], True, True)
    game = table("sherman-75 24,40 0 bogged; sherman-75 28,40 0; sherman-75 32,40 0", FAR, "movement", **TURN_3)
    assert [choice for choice in game.choices if "swap" in choice] == ["swap a1 a2"]
    assert (game.play("swap a1 a2").cited("new-leader"), "leader" in game["a3"].marks) == (["F-20"], False)


@rule("F-20")
@pytest.mark.parametrize(("x", "led"), [(28, True), (40, False)])
def test_the_ace_appoints_a_commander_for_a_platoon_that_he_reaches(x, led):
    game = table(f"sherman-75 destroyed 0; sherman-75 24,40 0; stuart {x},40 0 ace", FAR, "starting", **TURN_3)
    assert [facts["team"] for facts in game.events("new-leader")] == ["a2"] * led
    assert not table(f"{SHERMANS}; stuart 28,40 0 ace", FAR, "starting", **TURN_3).events("new-leader")


@rule("F-20")
def test_a_german_commander_always_takes_over():
    game = table("firefly 24,24.5 0", "panzer-iv-h 24,10 180; panzer-iv-h 28,6 180 bogged", **TURN_3)
    assert "leader" in game.leniently("fire a1; at b1; go", 6, 1, 6)["b2"].marks


@rule("F-38", "TA-B4")
@pytest.mark.parametrize(
    ("name", "marks", "told"), [("free-for-all", "", 1), ("free-for-all", "pinned", 0), ("scrapyard-700", "", 0)]
)
def test_a_platoon_is_pinned_once_and_only_from_turn_3(name, marks, told):
    game = table("priest 24,40 0", f"panther 24,10 180 moved {marks}", name=name)
    assert len(game.leniently("bombard a1; at b1; go", 6, 6, 6, 6).events("pinned")) == told


@rule("F-8", "F-6")
def test_the_prompts_of_a_move():
    game = table("m8-greyhound 24,40 0; stuart 28,40 0", FAR, "movement")
    car, tank = game["a1"].name, game["a2"].name
    assert game.prompt("move a1") == f'Move {car} up to 12", or 18" along a road.'
    assert game.prompt("move a2; all") == f'Move {tank} and 1 more up to 16".'
    assert game.prompt("move a1; to 24,36").startswith(f"{car}: a move of 4")
    assert (game.why_not("move b1"), game.why_not("move nobody")) == ("", "")


@rule("F-7")
def test_only_the_side_whose_turn_begins_forgets_its_last_turn():
    game = table(f"{SHERMANS} moved fired", "stuart 4,4 180 moved", "starting")
    assert (game["a1"].marks & {"moved", "fired"}, "moved" in game["b1"].marks, game["a1"].travelled) == (
        set(),
        True,
        0,
    )


@rule("F-68", "F-69", "TA-B17")
@pytest.mark.parametrize(("light", "cited"), [("dawn", "F-68"), ("fog", "TA-B17")])
def test_daylight_cites_what_has_lifted(light, cited):
    game = table(SHERMANS, FAR, "starting", played=6, light=light, dice=[5])
    assert game.cited("light-day") == [cited]
    assert not table(SHERMANS, FAR, "movement", played=4, light=light).events("roll")


@rule("TA-F14", "F-69")
def test_fog_that_comes_later_counts_its_own_turns():
    battle = event(5).battle
    dice = []
    for _ in range(4):
        battle.played += 1 if not dice else 2
        check = darkness.Daybreak("axis").check(battle)
        dice.append(check.dice if check else 0)
    assert dice == [0, 0, 1, 2]


@rule("TA-F7")
def test_personal_business_is_logged_as_one_point():
    game = finale("panther 24,24.5 0 ace", "stuart 24,10 180 ace", step="shooting", played=3)
    assert [facts["points"] for facts in game.play("fire a1; at b1; go", 6, 1, 6).events("points")] == [1]


@rule("TA-F1", "TA-F8")
def test_the_finale_goes_on_for_two_turns_at_most_and_equal_points_are_a_draw():
    def at(played, extra):
        game = finale(SHERMANS, step="movement", played=played - 1, turn_limit=6, markers=())
        game.battle.counts["extra turns"] = extra
        game.dice.faces += [6, 1]
        game.dice.lenient = True
        while "next" not in game.choices:
            game.match.play("end")
        game.match.play("next")
        return game

    assert ["extend" in at(*case).choices for case in ((13, 0), (13, 1), (15, 1))] == [True, False, True]
    assert at(17, 2).battle.result == ((), "A draw: 0 to 0 in victory points.")


@rule("F-92")
@pytest.mark.parametrize(
    ("lost", "score"), [(0, "6 victory points to 1"), (1, "5 victory points to 2"), (3, "4 victory points to 3")]
)
def test_the_winners_points_fall_with_the_platoons_that_he_lost(lost, score):
    wrecks = ["; stuart destroyed 0 weapons", "; stuart destroyed 0 support", "; rifle destroyed 0"][:lost]
    assert position(ON_THE_BRIDGE + "".join(wrecks), company_morale=False).battle.result.text.endswith(f"{score}.")


@rule("TA-C10")
def test_the_lead_in_experience_is_the_difference():
    battle = table(f"{SHERMANS} ace; stuart 28,40 0", FAR).battle
    earned = experience(battle)
    assert experience_lead(battle, "allies") == earned["allies"] - earned["axis"] > 0


@rule("TA-B10")
@pytest.mark.parametrize(("dice", "first"), [((1, 3), "allies"), ((5, 6), "axis"), ((3, 4), "allies")])
def test_the_general_re_rolls_the_die_of_a_roll_off_that_would_change_most(dice, first):
    step, battle = SettleRollOff("allies", FirstTurn("first", "TA-B15")), table(SHERMANS).battle
    assert step.dice_against(battle, "allies", tuple(map(str, dice))) == ([0, 1] if first == "allies" else [1, 0])
    assert step.dice_against(battle, "axis", tuple(map(str, dice))) == []


@rule("TA-B10")
def test_a_standing_order_is_two_words_and_a_spent_edge_is_shown():
    game = table("firefly 24,24.5 0", edges={"allies": ["experimental-optics"]})
    assert [
        bool(game.look(words).refusal) for words in ("edges always", "edges", "edges always please", "hits never")
    ] == [False, True, True, True]
    game.play("fire a1; at b1; go", 1, 1).play("spend experimental-optics 1", 1)
    assert game.events("edge-spent") == [{"seat": "allies", "edge": "experimental-optics"}]


@rule("F-100", "F-92")
@pytest.mark.parametrize(
    ("played", "words"), [(11, "the bridge was taken"), (13, "2 objectives were taken when time was up")]
)
def test_a_victory_names_the_one_objective_that_was_needed_or_counts_them_at_the_end(played, words):
    assert (
        words
        in position(f"{ON_THE_BRIDGE}; {AT_THE_MILL}", played=played, objectives=[BRIDGE, MILL]).battle.result.text
    )


@rule("F-100")
@pytest.mark.parametrize(("limit", "words"), [(1, "held off for 1 turn,"), (2, "held off for 2 turns,")])
def test_a_defenders_victory_counts_the_turns(limit, words):
    assert words in position(SHERMANS, played=2 * limit + 1, turn_limit=limit).battle.result.text


@rule("F-100")
@pytest.mark.parametrize(("played", "told"), [(1, 0), (3, 1), (4, 0)])
def test_the_log_says_once_when_an_objective_begins_to_count(played, told):
    objectives = [BRIDGE | {"from_turn": 2}, MILL]
    assert len(position(SHERMANS, played=played, objectives=objectives).events("objective-counts")) == told


@rule("TA-B9", "F-56")
def test_an_edge_that_is_taken_leaves_the_bag_and_a_bogged_tank_takes_none():
    def taking(marks, *dice):
        return table(f"{SHERMANS} {marks}", FAR, "starting", markers=[("edge", "24,38", "")], dice=dice).battle

    battle = taking("", 1)
    assert sorted(battle.bag.value + battle.hands["allies"].edges.value) == sorted(EDGES)
    assert not taking("bogged", 1).hands["allies"].size


@rule("TA-C10")
def test_experience_counts_ones_own_ace_and_the_enemys_tanks():
    game = table("panther 24,24.5 0; stuart 40,40 0", "stuart 24,10 180; stuart 4,4 0 ace").play(
        "fire a1; at b1; go", 6, 1, 6
    )
    facts = [facts_of(game.battle, seat) for seat in ("allies", "axis")]
    assert [(each.kills, each.ace_survived) for each in facts] == [(1, False), (0, True)]


@rule("TA-B14")
@pytest.mark.parametrize(("turn", "needed"), [(6, None), (7, 4), (9, 6), (10, 7)])
def test_scrapyard_rolls_to_go_on_from_turn_seven(turn, needed):
    check = FastAndBrutal("allies").check(table(SHERMANS, FAR, "movement", played=2 * turn - 1).battle)
    assert (check and check.needed) == needed


@rule("F-36")
@pytest.mark.parametrize(("what", "again"), [("remount", True), ("stay", True), ("rally", False)])
def test_protected_ammo_helps_only_a_bailed_crew(what, again):
    game = table(PANZERS, FAR)
    assert bool(motivation_test(game.battle, game["a1"], what, "F-34").most) == again


@rule("F-85", "F-86")
def test_a_blow_destroys_troops_with_no_further_roll():
    game = assaulting("rifle 24,14 0", "rifle 24,10 180").play("assault a1", 1, 4)
    assert (game.fate("b1"), game.cited("destroyed")) == ("destroyed", ["F-85"])


@rule("F-84")
def test_defensive_fire_is_at_full_rof_even_after_a_move():
    game = assaulting("rifle 24,14 0", "mg 24,10 180 moved").leniently("assault a1")
    assert len(game.events("roll")[0]["results"]) == 3


@rule("F-38")
def test_hits_toward_pinning_are_forgotten_at_the_end_of_the_step():
    game = table("mg 24,20 0", "rifle 24,10 180 moved", **TURN_3).play("fire a1; at b1; go", 6, 1, 1, 6)
    assert game["b1"].hits == 0
