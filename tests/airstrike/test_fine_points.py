"""Where two rules meet: cover in overruns, water, pauses in a move, clouds and objectives."""

import pytest

from counterfire.games.airstrike.rules import victory
from counterfire.games.airstrike.rules.mauve import why_not_arm
from counterfire.games.airstrike.rules.ogres import TreadStrike, WeaponStrike
from counterfire.games.airstrike.rules.placing import why_misplaced
from counterfire.games.airstrike.rules.ramming import victim_in
from tests.airstrike.table import Table, duel, fly

rule = pytest.mark.rule
ROAD = {"roads": ["0503 0504 0505 0506 0507 0508 0509 0510"]}


@rule("O-71", "AS-7.03")
@pytest.mark.parametrize(
    ("unit", "other", "pauses"),
    [
        ("gev-pc", "infantry 0506", True),
        ("gev-pc", "infantry 0506 spent=1", False),
        ("gev-pc", "gev 0506", False),
        ("gev", "infantry 0506", False),
        ("infantry", "strongpoint 0506", True),
        ("infantry", "reactor 0506", False),
    ],
)
def test_a_unit_keeps_its_move_only_where_it_has_business(unit, other, pauses):
    table = Table({"unit": f"{unit} 0505", "other": other}).play("move unit", "to 0506")
    assert (table["unit"].moved, table["unit"].arrived) == (not pauses, False)


@rule("O-71", "O-1")
@pytest.mark.parametrize(
    ("phase", "to", "pauses"), [("movement", "0507", True), ("movement", "0508", False), ("second-move", "0506", False)]
)
def test_a_carrier_pauses_in_its_first_move_while_it_has_a_point_left(phase, to, pauses):
    table = Table({"car": "gev-pc 0505", "men": "infantry 0505 on:car", "other": "gev 2020"})
    table.battle.phase = phase
    assert table.play("move car", f"to {to}")["car"].moved != pauses


@rule("O-68", "O-1")
@pytest.mark.parametrize(("start", "left"), [("0504", 1), ("0503", 0)])
def test_what_is_left_of_a_second_move_after_an_overrun(start, left):
    table = Table({"gev": f"gev {start}", "other": "gev 2020"}, {"foe": "truck 0506"}).skip_to("blue", "second-move")
    table.play("move gev", "to 0506")
    assert (table["gev"].moved, "0508" in (table.reach("gev") if left else ())) == (not left, False)


@rule("O-43")
@pytest.mark.parametrize(("spent", "allowed"), [(0, True), (2, False)])
def test_only_a_units_first_hex_of_the_turn_may_cost_more_than_it_has(spent, allowed):
    unit = "light-tank 0505 spent=2" if spent else "mobile-howitzer 0505"
    assert Table({"unit": unit}, terrain={"town": "0506"}).allows("move unit", "to 0506") == allowed


@rule("O-40", "O-42", "AS-2.11")
@pytest.mark.parametrize("terrain", ["sand", "water"])
def test_only_a_gev_earns_a_hex_on_sand_or_water(terrain):
    table = Table({"men": "marines 0505"}, terrain={terrain: "0505 0506 0507 0508"})
    assert {"0507", "0508"} & table.reach("men") == {"0507"}


@rule("O-40", "O-45")
def test_no_road_bonus_leads_through_an_enemy():
    assert "0509" not in Table({"tank": "light-tank 0505"}, {"foe": "gev 0507"}, **ROAD).reach("tank")


@rule("O-44", "O-39")
def test_a_unit_enters_along_a_road_at_the_roads_price():
    table = Table({"truck": "truck"}, terrain={"swamp": "0524 0724"}, roads=["0524 0523"])
    assert {"0524", "0724"} & table.reach("truck") == {"0524"}


@rule("O-38", "O-41", "O-42")
def test_streams_and_shores_hinder_only_those_that_the_rules_name():
    assert Table({"truck": "truck 0505"}, streams=["0505/0506"]).refusal("move truck", "to 0506") == "O-38"
    assert "0507" in Table({"men": "marines 0505"}, terrain={"water": "0507"}).reach("men")
    assert "0506" in Table({"men": "infantry 0505"}, streams=["0505/0506"]).reach("men")


@rule("O-38", "O-45")
def test_a_refusal_names_the_obstacle_only_if_a_point_was_left():
    table = Table({"tank": "light-tank 0505"}, {"near": "gev 0507", "far": "gev 0502"})
    assert (table.refusal("move tank", "to 0508"), table.refusal("move tank", "to 0501")) == ("O-45", "O-38")


@rule("O-45", "AS-4.023")
@pytest.mark.parametrize(("unit", "passes"), [("light-tank 0505", True), ("attack-copter 0505 landed", False)])
def test_a_flying_enemy_bars_a_copter_that_takes_off_but_no_ground_unit(unit, passes):
    end = "0508" if passes else "0509"
    assert (end in Table({"unit": unit}, {"foe": "light-copter 0506"}).reach("unit")) == passes


@rule("O-63", "O-64", "O-35")
def test_in_an_overrun_only_the_defender_has_cover():
    table = Table({"unit": "gev 0505"}, {"foe": "heavy-tank 0506"}, terrain={"town": "0506"})
    assert table.rolling(6, "move unit", "to 0506").strengths("overrun") == [(4, 2)]
    table = Table({"ogre": "mark-i 0505"}, {"foe": "gev 0506"}, terrain={"town": "0506"}).play("move ogre", "to 0506")
    assert table.play("target ogre/treads", "fire", dice=[5])["ogre"].treads == 18 - 2


@rule("O-63", "O-85")
def test_a_laser_is_doubled_in_an_overrun_and_then_misses_its_attack():
    table = Table({"unit": "heavy-tank 0505"}, {"laser": "laser 0506"}).rolling(6, "move unit", "to 0506")
    assert (table.strengths("overrun"), table["laser"].busy) == ([(4, 3)], 2)
    assert duel("laser 0505", "gev 0509").play("target foe", "fire", dice=[1])["gun"].busy == 0


@rule("O-23")
@pytest.mark.parametrize(("unit", "hurts"), [("marines", True), ("gev", False)])
def test_only_marines_hurt_a_submerged_unit_in_an_overrun(unit, hurts):
    table = Table({"unit": f"{unit} 0505"}, {"foe": "mark-i 0506"}, terrain={"water": "0505 0506"})
    assert not table.allows("end", "target foe/treads")
    table.play("move unit", "to 0506")
    assert any(choice.startswith("target") for choice in table.offered()) == hurts


@rule("AS-4.042", "O-23")
def test_a_bomb_does_not_hurt_what_is_under_water():
    table = Table({"plane": "bomber 0505 s"}, {"foe": "superheavy 0506"}, terrain={"water": "0506"})
    assert table.play(*fly("plane", "4/4", "ahead bomb")).strengths("bomb") == [(0, 5)]


@rule("AS-4.048", "AS-4.049")
def test_a_load_is_shared_out_ogre_by_ogre():
    table = Table({"plane": "bomber 0505 s"}, {"a": "mark-i 0506", "b": "mark-iii 0506"}).play(
        *fly("plane", "4/4", "ahead bomb")
    )
    assert ("Mark I " in table.seen().prompt, "drop" in table.offered(), "aim secondary 1" in table.offered()) == (
        True,
        False,
        False,
    )
    assert table.refusal("aim treads 1", "aim treads 1") == "AS-4.049"
    table.play("aim treads 1", "drop")
    assert ("Mark III" in table.seen().prompt, "aim secondary 1" in table.offered()) == (True, True)


@rule("AS-7.07")
@pytest.mark.parametrize(("before", "attacks"), [(16, 0), (17, 1), (25, 0)])
def test_the_garrison_suffers_each_full_25_sp_of_the_turn_once(before, attacks):
    table = Table(
        {"gun": "heavy-tank 0505"}, {"hall": f"strongpoint 0506 battered={before}", "men": "infantry 0506 on:hall"}
    )
    assert len(table.rolling(1, "end", "target hall", "fire").events("collateral")) == attacks


@rule("O-61")
def test_riders_who_get_off_to_fight_have_had_their_move():
    table = Table({"car": "gev-pc 0505", "men": "infantry 0505 on:car"}, {"foe": "truck 0506"}).play(
        "move car", "to 0506"
    )
    assert (table["men"].aboard, table["men"].moved) == ("", True)


@rule("OH-1")
@pytest.mark.parametrize(
    ("attackers", "target"),
    [(("light-tank", "gev"), "b"), (("heavy-tank", "light-gev"), "a"), (("superheavy", "gev"), "b")],
)
def test_a_standing_order_fires_at_the_most_points_that_it_can_expect(attackers, target):
    """Attack 4 takes 3 points for sure from a light unit, and 5/6 of a GEV's 6, or 4/6 of a Heavy Tank's 6.

    It takes 2/6 of a Superheavy's 12.
    """
    blue = {name: f"{unit} 0505" for name, unit in zip("ab", attackers, strict=True)}
    table = Table(blue, {"foe": "heavy-tank 0506"}, options={"standing_orders": True}).rolling(
        6, "move a", "with b", "to 0506"
    )
    assert next(iter(table.columns("overrun"))) == target


@rule("AS-8.03")
@pytest.mark.parametrize(
    ("unit", "orders", "gassed"),
    [
        ("mobile-howitzer", ("to 0506",), 1),
        ("light-copter", ("to 0506",), 0),
        ("light-copter", ("land", "to 0506"), 1),
        ("light-copter", ("land", "to 0507"), 0),
        ("light-tank", ("to 0507",), 0),
        ("infantry", ("to 0507",), 1),
    ],
)
def test_who_meets_a_cloud(unit, orders, gassed):
    table = Table({"unit": f"{unit} 0505"})
    table.battle.clouds = ((506, 9),)
    assert len(table.rolling(1, "move unit", *orders).events("gas")) == gassed


@rule("AS-8.03")
def test_a_cloud_attacks_each_side_at_the_start_of_its_own_turn():
    table = Table({"own": "gev 0506"}, {"foe": "gev 0507"})
    table.battle.clouds = ((506, 9), (507, 9))
    assert list(table.skip_to("red", dice=[1]).columns("gas")) == ["foe"]


@rule("O-101")
@pytest.mark.parametrize(
    ("unit", "fallen", "points"),
    [("gev 0506", False, 5), ("light-copter 0506", False, 0), ("reactor 0506", False, 0), ("gev 0506", True, 0)],
)
def test_an_objective_is_held_on_the_ground_and_a_bridge_only_while_it_stands(unit, fallen, points):
    keys = {"objectives": [{"name": "the bridge", "at": "0506", "points": 5}]}
    battle = Table({"unit": unit}, blue_keys=keys, terrain={"water": "0506"}, **ROAD).battle
    if fallen:
        battle.scar("fallen", "0506")
    assert victory.points(battle, "blue") == points


@rule("O-101", "O-103")
def test_the_lead_is_the_difference_and_an_ogres_strength_that_of_all_its_weapons():
    table = Table({"ogre": "mark-iii 0505"}, turns=1)
    assert victory.attack_strength(table["ogre"]) == 4 + 4 * 3 + 8 * 1 + 2 * 6
    table.battle.score |= {"blue": 2, "red": 3}
    assert victory.victory_level(table.battle).name == "Red wins"


@rule("AS-7.06", "O-3")
def test_infantry_that_enters_a_held_building_storms_it_to_the_end():
    red = {"hall": "strongpoint 0505", "guard": "infantry 0505 on:hall"}
    table = Table({"men": "infantry 0505"}, red, scenario_keys={"ramming": True}).play(
        "enter men hall", dice=[1, 1, 1, 6]
    )
    assert ("guard" in table, table["men"].aboard, table.told("overrun-begins", "to_the_end")) == (
        False,
        table["hall"].id,
        [True],
    )


@rule("AS-7.06", "O-100")
def test_the_points_for_a_capture_are_lost_when_the_building_falls():
    """Blue loses the 60 for holding it, and scores 60 as Red has lost it."""
    table = Table({"men": "airborne 0505"}, {"hall": "strongpoint 0505 sp=21", "gun": "howitzer 0501"}).play(
        "enter men hall"
    )
    assert table.battle.score["blue"] == 60
    table.changed("hall", sp=1).skip_to("red", "fire").play("target hall", "fire")
    assert (table.battle.score["blue"], table.told("fire", "points")) == (60, [60])


@rule("O-21", "O-93")
def test_antipersonnel_guns_do_not_hurt_the_ground():
    table = Table({"tank": "superheavy 0505"}, terrain={"town": "0506"}, options={"terrain_damage": True})
    assert table.refusal("end", "raze", "target 0506", "with tank/antipersonnel") == "O-21"


@rule("O-20")
def test_a_counter_that_its_group_has_left_is_attacked_as_itself():
    table = duel("gev 0505", "infantry 0506 group=1").play("target foe", "fire", dice=[2])
    assert ("foe" in table, table.events("squad-lost")) == (False, [])


@rule("O-80", "O-34")
def test_an_attack_on_what_is_already_gone_is_not_rolled():
    table = Table({}, {"ogre": "mark-i 0506 wrecked=main treads=0"})
    for kind, part in (WeaponStrike, "main"), (TreadStrike, "treads"):
        assert not kind.at_odds(table.battle, "blast", table["ogre"], "1-1", part).roll(table.battle).dice


@rule("OH-1", "O-34")
def test_a_standing_order_prefers_an_ogres_gun_to_its_treads():
    table = Table({"ogre": "mark-i 0505"}, {"foe": "heavy-tank 0506"}, options={"standing_orders": True})
    assert next(iter(table.rolling(1, "move ogre", "to 0506").columns("overrun"))) == "ogre/main"


@rule("AS-4.021", "O-28")
@pytest.mark.parametrize(
    ("unit", "cited"),
    [
        ("gev 0505 landed", "AS-4.021"),
        ("gev 0505 x2", "O-28"),
        ("light-copter 0505 landed", None),
        ("infantry 0505 x2", None),
    ],
)
def test_only_a_copter_starts_landed_and_only_infantry_in_squads(unit, cited):
    table = Table({"unit": unit})
    refusal = why_misplaced(table.battle, table["unit"])
    assert (refusal and refusal.rule) == cited


@rule("AS-4.042", "AS-4.056")
def test_a_fighter_bomber_joins_a_volley_and_a_bomber_or_truck_does_not():
    blue = {"both": "fighter-bomber 0507", "bomber": "bomber 0507", "truck": "truck 0507", "gev": "gev 0507"}
    table = Table(blue, {"foe": "gev 0506"}).changed("both", moved=True).changed("bomber", moved=True).play("end")
    assert table.allows("target foe", "with both")
    assert [table.refusal("target foe", f"with {name}") for name in ("bomber", "truck")] == ["AS-4.042", "O-27"]


@rule("O-82")
@pytest.mark.parametrize(("forest", "allowed"), [("0506", False), ("0508", False), ("0509", True)])
def test_each_hex_between_blocks_a_laser_but_not_the_last(forest, allowed):
    assert duel("laser 0505", "gev 0509", terrain={"forest": forest}).allows("target foe") == allowed


@rule("AS-8.02")
@pytest.mark.parametrize(
    ("unit", "armed"), [("transport-copter", True), ("transport-copter mauve=1", False), ("gev", False)]
)
def test_only_an_empty_hold_takes_agent_mauve(unit, armed):
    kind, *notes = unit.split()
    table = Table({"unit": " ".join([kind, "0505", *notes])}, options={"agent_mauve": True})
    assert (why_not_arm(table.battle, table["unit"]) is None) == armed


@rule("AS-8.02")
def test_the_flanks_of_a_plane_that_flies_north_east():
    table = Table({"plane": "bomber 0505 ne mauve=1"})
    offered = table.offered(*fly("plane", "4/4", "ahead"))
    assert sorted(choice for choice in offered if "gas" in choice) == ["gas 0504", "gas 0603", "gas 0605", "gas 0705"]


@rule("O-48", "O-49")
def test_a_rammer_meets_an_ogre_before_a_vehicle_and_that_before_infantry():
    red = {"men": "infantry 0506", "gev": "gev 0506", "ogre": "mark-i 0506", "copter": "light-copter 0506"}
    table, met = Table({"unit": "mark-iii 0505"}, red), []
    while victim := victim_in(table.battle, table["unit"], 506):
        met.append(victim.id)
        table.battle.remove(victim)
    assert met == [table.ids[name] for name in ("ogre", "gev", "men")]


@rule("O-55", "O-48")
def test_an_ogre_that_rams_another_halts_one_hex_short_and_has_had_both_its_rams():
    table = Table({"unit": "mark-iii 0505"}, {"foe": "mark-i 0508"}, scenario_keys={"ramming": True})
    table.play("move unit", "to 0508", dice=[1, 1])
    assert (table["unit"].hex, table["unit"].did) == (507, ("ram", "ram"))


@rule("O-108")
@pytest.mark.parametrize(("there", "enters"), [("gev", False), ("bomber", True), ("reactor", True)])
def test_only_an_enemy_that_holds_the_ground_closes_a_reinforcements_road(there, enters):
    keys = {"reinforcements": {"types": ["gev"] * 6, "at": ["0505"] * 6}}
    table = Table({}, {"foe": f"{there} 0505"}, blue_keys=keys, opening_dice=[1, 1])
    assert len(table.events("enter")) == enters


@rule("AS-4.034")
def test_a_plane_enters_only_where_its_move_can_end_with_room():
    full = dict.fromkeys("abcde", "attack-copter 0520")
    table = Table({"plane": "fighter"} | full)
    assert table.allows(*fly("plane", "5/4"), "enter 0524 n", "ahead", "ahead", "left")
    assert table.refusal(*fly("plane", "5/4"), "enter 0524 n", *["ahead"] * 4) == "AS-4.034"


@rule("O-38")
def test_a_route_goes_on_into_dear_terrain_after_its_first_step():
    table = Table({"tank": "light-tank 0505"}, terrain={"town": "0507"})
    assert table.play("move tank", "to 0507")["tank"].spent == 1 + 2


@rule("O-89", "O-4")
def test_a_building_is_shelled_only_in_the_phase_in_which_its_hex_was_entered():
    table = Table({"gev": "gev 0505"}, {"hall": "reactor 0506"}).play("move gev", "to 0506")
    assert table.skip_to("blue", "second-move").refusal("shell gev hall") == "O-89"
    assert {"0509", "0510"} & table.reach("gev") == {"0509"}
