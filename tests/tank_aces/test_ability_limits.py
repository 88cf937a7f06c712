"""Where each ability stops: whom it covers, how far it reaches, and when it does not apply."""

import pytest

from counterfire.games.tank_aces.rules.abilities.night import HoldBack
from counterfire.games.tank_aces.rules.casualties import Remount
from counterfire.games.tank_aces.rules.hits import armour
from tests.tank_aces.table import Game, Pause, box, line, rules_for, table

rule = pytest.mark.rule
ACE = "cromwell 24,24.5 0 ace"
SPARE = "; stuart 34,14 270 weapons"
SHOT = "fire a1; at b1; go"


@rule("TA-A1")
def test_forged_by_fire_reaches_eight_inches():
    game = table(f"{ACE}; sherman-75 33.3,24.5 0 bailed", step="starting", abilities=["forged-by-fire"], dice=[1])
    assert game.fate("a2") == "bailed"


@rule("TA-A2")
@pytest.mark.parametrize("terrain", [box("vineyard", 24, 20, 3, 3), box("building", 24, 14, 8, 2)])
def test_courage_shields_no_ace_who_is_concealed_or_cannot_see_his_enemy(terrain):
    game = table(ACE + SPARE, step="movement", abilities=["shielded-by-courage"], terrain=[terrain])
    game.play("move a1; to 24,20; go", *[6] * (terrain["terrain"] == "vineyard"))
    assert armour(game.battle, game["a1"], "front") == 6


@rule("TA-A3")
@pytest.mark.parametrize(("x", "dice"), [(14.7, (6, 1, 1, 6)), (18, (1, 1))])
def test_only_a_kill_inspires_and_only_within_eight_inches(x, dice):
    enemy = "stuart 24,10 180; stuart 12,10 180"
    game = table(f"{ACE}; cromwell {x},24.5 0", enemy, abilities=["inspiring-commander"]).play(SHOT, *dice)
    assert not game.play("fire a2; at b2; go", 1, 1).events("re-roll")


@rule("TA-A6")
def test_an_ace_who_fails_to_relocate_neither_moves_nor_shoots():
    game = table(ACE + SPARE, abilities=["location-location-location"]).play("relocate", 3)
    assert game.choices == ["fire a2", "end"]


@rule("TA-A11")
@pytest.mark.parametrize("role", ["hq", "weapons", "support"])
def test_night_rider_is_for_combat_platoons(role):
    game = table(f"sherman-75 4,44 0 {role}" + SPARE, step="movement", light="night", abilities=["night-rider"])
    assert game.why_not("move a1; to 4,32") == "F-65"


@rule("TA-A17", "TA-A19")
def test_engineers_are_of_the_hq_and_combat_platoons():
    own = ["engineer-training", "aint-nothin-but-a-thing"]
    game = table("stuart 24,40 0 weapons; stuart 27,40 0 weapons bogged", step="starting", abilities=own, dice=[1])
    assert game.fate("a2") == "bogged"


@rule("TA-A31")
def test_there_is_no_time_to_think_on_the_move():
    game = table(f"{ACE} moved{SPARE}", abilities=["time-to-think"])
    assert not game.play(SHOT, 1).events("re-roll")


@rule("TA-A25", "TA-A28", "TA-A35")
def test_a_specialists_abilities_are_for_his_own_tank():
    own = ["prior-experience", "teamwork", "i-know-a-guy-who-knows-a-guy"]
    game = table("cromwell 24,24.5 0; stuart 34,14 270 ace", abilities=own)
    assert (game.play(SHOT, 1, 1).events("re-roll"), armour(game.battle, game["a1"], "front")) == ([], 6)


@rule("TA-A1")
@pytest.mark.parametrize(("x", "dice", "fate"), [(33.25, [1, 6], "fine"), (33.3, [1], "bailed")])
def test_forged_by_fire_serves_an_allys_tank_in_the_finale(x, dice, fate):
    rules = rules_for("out-of-the-fog", abilities=["forged-by-fire"], players=4)
    battle = rules.set_up()
    ace = next(team for team in battle.force("allies", "waiting") if team.ace)
    ally = next(
        team for team in battle.force("allies-2", "waiting") if not team.ace and "76" not in team.unit.type.name
    )
    battle.put(ace.standing((2400, 2450), 0), ally.standing((round(x * 100), 2450), 0).marked("bailed"))
    battle.push(Pause(), Remount(ally.id), Pause())
    assert Game(rules, battle).play("next", *dice).fate(ally.id) == fate


@rule("TA-A2")
@pytest.mark.parametrize(("y", "front"), [(36.5, 7), (36.6, 6)])
def test_courage_needs_an_enemy_near_enough_to_be_seen_in_fog(y, front):
    game = table("cromwell 24,42 0 ace" + SPARE, step="movement", abilities=["shielded-by-courage"], light="fog")
    assert armour(game.play(f"move a1; to 24,{y}; go").battle, game["a1"], "front") == front


@rule("TA-A5", "TA-B17")
@pytest.mark.parametrize(("light", "x", "far"), [("fog", 4, 16), ("fog", 10, 8), ("night", 4, 8)])
def test_tweaks_are_part_of_the_normal_speed_that_a_road_allows_in_fog(light, x, far):
    ground = {"terrain": [line("road", (4, 0), (4, 48))], "light": light}
    game = table(f"sherman-75 {x},44 0 ace", step="movement", abilities=["just-needs-a-few-tweaks"], **ground)
    assert [bool(game.why_not(f"move a1; to {x},{44 - far - more}")) for more in (0, 0.1)] == [False, True]


@rule("TA-A7")
def test_a_tank_that_has_yet_to_move_is_not_made_to_punch_it():
    game = table(f"{ACE}; cromwell 27,24.5 0; cromwell 21,24.5 0", step="movement", abilities=["punch-it"])
    assert "punch all" not in game.play("move a1; go").choices
    game.play("move a2; go; punch all", 4, 3).play("end")
    assert ([game.fate(team) for team in ("a1", "a2", "a3")], game.why_not("move a3; to 21,40.5")) == (
        ["fine", "bogged", "fine"],
        None,
    )


@rule("TA-A9")
@pytest.mark.parametrize(("role", "offered"), [("hq", True), ("combat", True), ("weapons", True), ("support", False)])
def test_any_hq_combat_or_weapons_tank_may_share_the_aces_ambush_even_a_commander(role, offered):
    battle = table(f"cromwell waiting 0 ace; cromwell waiting 0 {role}", name="free-for-all").battle
    assert "leader" in battle.teams["a2"].marks
    assert ("hold a2" in HoldBack("allies").options(battle)) == offered


@rule("TA-A9", "F-61")
def test_a_platoon_arrives_from_reserve_though_its_commander_lay_in_ambush_far_away():
    ours = "stuart 60,30 0 ace; sherman-75 60,26 0; sherman-75 reserve 0"
    assert table(ours, step="starting", name="encounter", played=5, dice=[5, 1]).why_not("to 8,44; go") is None


@rule("TA-A13", "TA-A14", "TA-A15")
@pytest.mark.parametrize("ability", ["the-element-of-surprise", "did-you-expect-this", "hit-and-run"])
def test_the_teams_of_an_ambush_go_anywhere_within_four_inches_of_each_other(ability):
    """Their bases are 1.25" deep."""
    game = table("cromwell 4,44 0 ace", step="starting", abilities=[ability])
    game.play("ambush x1; alone; to 24,34; face 0; go")
    assert [game.why_not(f"face 0; to 24,{y}") for y in (39.25, 39.3)] == [None, "TA-A13"]
    assert game.first(2)["x2"].where == "table"


@rule("TA-A18")
def test_a_bridge_is_dropped_only_as_a_step_starts():
    game = table(f"{ACE} bridge{SPARE}; stuart 4,44 0", step="movement", abilities=["weve-got-a-bridge-for-that"])
    assert "discard a1" in game.choices
    assert "discard a1" not in game.play("move a3; go").choices
    assert "discard a1" in game.play("end").choices
    game.dice.lenient = True
    assert "discard a1" not in game.play("fire a2; at b1; go").choices


@rule("TA-A18", "F-66")
def test_a_tank_that_drops_its_bridge_in_the_dark_can_see_to_shoot():
    game = table(f"{ACE} bridge", abilities=["weve-got-a-bridge-for-that"], light="fog", dice=[3])
    assert game.why_not("discard a1; fire a1; at b1") is None


@rule("TA-A12")
@pytest.mark.parametrize(("role", "dice"), [("hq", [1, 5]), ("weapons", [1, 5]), ("support", [5])])
def test_night_owl_is_for_all_but_support_platoons(role, dice):
    assert table(f"cromwell 24,24.5 0 {role}", abilities=["night-owl"], light="night", dice=dice)["a1"].sees == 2000


@rule("TA-A21")
def test_flexible_fighter_may_trade_again_in_the_next_turn():
    game = table(ACE + SPARE, step="starting", abilities=["flexible-fighter"], edges={"allies": ["ammo-dump"]})
    assert "trade armour-plates" in game.play("trade ammo-dump", 1, 2).next_turn().next_turn().choices
