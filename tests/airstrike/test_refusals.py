"""Each clause of a rule that forbids something, tried alone. The same choice is first shown to be allowed."""

import pytest

from tests.airstrike.table import Table, duel, fly

rule = pytest.mark.rule
RAMMING = {"scenario_keys": {"ramming": True}}
ROAD = {"roads": ["0503 0504 0505 0506 0507 0508 0509 0510"]}
WRECKING = {"options": {"terrain_damage": True}}
MEN = {"men": "infantry 0505 x2", "more": "infantry 0505", "marine": "marines 0505"}
LIFT = {"lift": "transport-copter 0505 landed", "tank": "light-tank 0505"}
HALL = {"hall": "strongpoint 0505", "men": "infantry 0505"}
GAS = {"lift": "transport-copter 0505 mauve=1 spent=1"}


def forbids(table, choice, name, change):
    """The rule that refuses the choice, once the unit or the phase has been changed."""
    assert choice in table.offered() or table.allows(*choice.split("; "))
    if "phase" in change:
        table.battle.phase = change["phase"]
    else:
        table.changed(name, **change)
    assert choice not in table.offered()
    return table.refusal(*choice.split("; "))


SECOND = {"phase": "second-move"}
MOVED, SPENT, BUSY, FALLING = {"moved": True}, {"spent": 1}, {"task": "wreck"}, {"lands": 3}


@rule("O-28", "O-20")
@pytest.mark.parametrize(
    ("choice", "cited", "change"),
    [
        *(("split men", "O-28", change) for change in (SECOND, MOVED, BUSY, FALLING, {"merged": True}, {"squads": 1})),
        *(("merge men more", "O-28", change) for change in (SECOND, BUSY, FALLING, {"points": 9}, {"hex": 506})),
        ("merge more men", "O-28", BUSY),
        *(("group men marine", "O-20", change) for change in (SECOND, FALLING, {"hex": 506})),
    ],
)
def test_regrouping(choice, cited, change):
    assert forbids(Table(MEN), choice, "men", change) == cited


@rule("O-28", "O-20")
def test_each_way_to_regroup_is_offered_once():
    table = Table(MEN | {"tank": "gev 0505"})
    offered = [choice for choice in table.offered() if choice.split()[0] in ("split", "merge", "group", "ungroup")]
    assert sorted(offered) == ["group men marine", "group more marine", "merge men more", "split men"]
    assert (table.refusal("merge more more"), table.refusal("merge more nobody")) == ("O-28", "")
    assert "ungroup men" in table.play("group men marine").skip_to("blue").offered()
    assert not table.play("ungroup men")["men"].group


@rule("O-28", "O-20")
def test_a_squad_that_splits_or_merges_leaves_its_group_and_does_not_split_again():
    table = Table(MEN).play("group men marine").skip_to("blue")
    assert table.play("split men").battle.units[table.told("split", "other")[0]].group == 0
    assert table.play("merge men more")["men"].group == 0
    assert table.refusal("split men") == "O-28"


@rule("AS-4.024")
@pytest.mark.parametrize("name", ["tank", "lift"])
@pytest.mark.parametrize("change", [SECOND, MOVED, SPENT])
def test_loading_takes_the_whole_turn_of_both(name, change):
    assert forbids(Table(LIFT), "load tank lift", name, change) == "AS-4.024"


@rule("AS-4.024")
def test_only_a_friendly_transport_is_loaded_and_only_its_cargo_unloaded():
    blue = LIFT | {
        "other": "gev-pc 0505",
        "men": "infantry 0505 on:other",
        "late": "transport-copter",
        "box": "gev 0 on:late",
    }
    table = Table(blue, {"foe": "transport-copter 0505"})
    assert [choice for choice in table.offered() if "load" in choice] == ["load tank lift"]
    assert {table.refusal(choice) for choice in ("load tank foe", "load tank other", "unload men", "unload box")} == {
        "AS-4.024"
    }
    assert (table.refusal("dismount box"), table.refusal("jump men")) == ("O-71", "AS-6.01")
    assert forbids(Table(LIFT), "load tank lift", "tank", BUSY) == "AS-4.024"


@rule("AS-4.024", "AS-3.22")
def test_a_whole_turns_task_silences_all_but_the_copter():
    table = Table(LIFT, {"foe": "gev 0506"}).play("load tank lift", "end")
    assert table.refusal("target foe", "with tank") == "AS-4.024"
    assert table.allows("target foe", "fire")


@rule("O-71")
@pytest.mark.parametrize("change", [SECOND, MOVED, SPENT])
def test_mounting_takes_the_whole_move(change):
    assert forbids(Table({"car": "gev-pc 0505", "men": "infantry 0505"}), "mount men car", "men", change) == "O-71"


@rule("O-71", "O-39")
@pytest.mark.parametrize(("roads", "allowed"), [({}, False), (ROAD, True)])
def test_cargo_is_set_down_on_water_only_at_a_bridge(roads, allowed):
    blue = {"lift": "transport-copter 0505 landed", "tank": "light-tank 0505 on:lift"}
    assert Table(blue, terrain={"water": "0505"}, **roads).allows("unload tank") == allowed


@rule("AS-7.03")
@pytest.mark.parametrize("change", [MOVED, {"spent": 2}, {"recovers": 9}])
def test_entering_a_building_takes_a_movement_point(change):
    assert forbids(Table(HALL), "enter men hall", "men", change) == "AS-7.03"


@rule("AS-7.03")
@pytest.mark.parametrize(("spent", "moved"), [(0, False), (1, True)])
def test_the_point_for_a_building_may_be_the_last(spent, moved):
    assert Table(HALL).changed("men", spent=spent).play("enter men hall")["men"].moved == moved


@rule("AS-7.03")
@pytest.mark.parametrize("change", [SECOND, MOVED])
def test_leaving_a_building(change):
    table = Table(HALL | {"men": "infantry 0505 on:hall"})
    assert table.allows("move men", "to 0506")
    assert forbids(table, "leave men", "men", change) == "AS-7.03"


@rule("AS-7.03", "AS-7.05")
def test_only_a_building_is_entered_and_leaving_one_is_free_without_an_enemy():
    table = Table(HALL | {"men": "infantry 0505 on:hall", "more": "infantry 0505", "tank": "gev 0505"})
    assert table.refusal("enter more tank") == "AS-7.03"
    assert (table.play("leave men")["men"].spent, table.events("sally")) == (0, [])
    assert not table.play("enter more hall").events("overrun-begins")
    assert not table.events("capture")


@rule("AS-6.03")
@pytest.mark.parametrize("change", [SECOND, {"landed": True}])
def test_troops_jump_from_a_copter_in_flight(change):
    table = Table({"lift": "transport-copter 0505", "men": "airborne 0505 on:lift"})
    assert forbids(table, "jump men", "lift", change) == "AS-6.03"


@rule("AS-6.02", "O-46")
def test_jumpers_need_room_on_the_ground():
    blue = {"lift": "transport-copter 0505", "men": "airborne 0505 on:lift"} | dict.fromkeys("abcde", "gev 0505")
    assert Table(blue).refusal("jump men") == "O-46"


@rule("AS-8.02")
@pytest.mark.parametrize("change", [SECOND, {"landed": True}, {"spent": 0}])
def test_a_copter_drops_agent_mauve_in_mid_flight(change):
    assert forbids(Table(GAS), "gas lift 0604", "lift", change) == "AS-8.02"


@rule("AS-8.02")
@pytest.mark.parametrize(
    ("to", "flanks"), [("0504", ["0403", "0404", "0603", "0604"]), ("0605", ["0506", "0604", "0606", "0705"])]
)
def test_a_cloud_lies_off_the_line_of_the_copters_last_step(to, flanks):
    table = Table({"lift": "transport-copter 0505 s mauve=1"}).play("move lift", f"to {to}")
    assert sorted(choice[-4:] for choice in table.offered() if choice.startswith("gas")) == flanks


@rule("O-60")
@pytest.mark.parametrize("other", ["gev 0506", "light-copter 0505", "infantry 0505 on:lead", "bomber 0505"])
def test_who_cannot_come_along(other):
    table = Table({"lead": "gev-pc 0505", "friend": "gev 0505", "other": other})
    assert [choice for choice in table.offered("move lead") if choice.startswith("with")] == ["with friend"]
    assert table.refusal("move lead", "with other") == "O-60"


@rule("O-60", "O-38", "AS-4.023")
def test_a_stack_goes_only_where_all_can_and_enters_the_map_singly():
    table = Table({"lead": "gev 0505", "slow": "mobile-howitzer 0505", "a": "gev", "b": "gev"})
    assert len(table.reach("lead", "with slow")) == 6
    assert table.refusal("move a", "with b") == "O-60"
    copters = Table(dict.fromkeys("ab", "light-copter 0505"))
    assert forbids(copters, "move a; with b", "a", SPENT) == "AS-4.023"
    assert Table(dict.fromkeys("ab", "gev 0505 spent=1")).allows("move a", "with b")


@rule("O-11", "O-44")
@pytest.mark.parametrize(
    ("unit", "change", "cited"),
    [
        ("gev 0505", {"mired": True}, "O-11"),
        ("gev 0505", {"recovers": 9}, "O-11"),
        ("gev", {"due": 2}, "O-44"),
        ("gev", SECOND, "O-44"),
    ],
)
def test_what_keeps_a_unit_still(unit, change, cited):
    assert forbids(Table({"unit": unit}), "move unit", "unit", change) == cited


@rule("AS-4.021")
def test_only_a_copter_lands_and_it_may_do_so_or_take_off_in_its_own_hex():
    table = Table({"up": "light-copter 0505", "down": "light-copter 0909 landed", "gev": "gev 1212"})
    assert ["0505" in table.reach("up", *then) for then in ((), ("land",))] == [False, True]
    assert ["0909" in table.reach("down", *then) for then in ((), ("land",))] == [True, False]
    assert not table.allows("move gev", "land")
    assert not table.allows("move up", "land", "land")
    assert ["land in" in table.seen("move up", *then).prompt for then in ((), ("land",))] == [False, True]


@rule("AS-4.021", "O-46", "AS-4.023")
def test_a_copter_lands_only_where_the_ground_has_room_and_no_fighter_is():
    table = Table({"up": "light-copter 0505"} | dict.fromkeys("abcde", "gev 0506"), {"foe": "fighter 0504"})
    assert table.allows("move up", "to 0506")
    assert (table.refusal("move up", "land", "to 0506"), table.refusal("move up", "land", "to 0504")) == (
        "O-46",
        "AS-4.023",
    )


@rule("O-48", "O-51")
@pytest.mark.parametrize("change", [{"recovers": 9}, {"stuck": True}, {"treads": 0}])
def test_what_cannot_move_cannot_ram(change):
    table = Table({"ogre": "mark-iii 0505"}, {"foe": "gev 0505"}, **RAMMING)
    assert forbids(table, "ram ogre foe", "ogre", change) == "O-48"


@rule("O-48", "O-54")
def test_only_an_ogre_or_superheavy_crushes_and_only_what_is_on_the_ground():
    red = {"foe": "infantry 0505", "jumper": "airborne 0505 lands=4"}
    table = Table({"ogre": "mark-i 0505", "gev": "gev 0505"}, red, **RAMMING)
    assert [choice for choice in table.offered() if choice.startswith("ram")] == ["ram ogre foe"]


@rule("O-48")
def test_units_ram_one_at_a_time_and_an_ogre_rams_another_only_as_its_first_ram():
    table = Table(dict.fromkeys("ab", "mark-i 0505"), {"foe": "mark-i 0506"}, **RAMMING)
    assert table.refusal("move a", "with b", "to 0506") == "O-48"
    assert forbids(table, "move a; to 0506", "a", {"did": ("ram",)}) == "O-48"


@rule("O-96")
@pytest.mark.parametrize(("unit", "change"), [("gev", {"fired": ("gun",)}), ("light-copter", {"landed": False})])
def test_cutting_a_road_takes_a_whole_attack_on_the_ground(unit, change):
    blue = {"unit": f"{unit} 0505 landed", "gun": "howitzer 0501", "truck": "truck 0506", "bridge": "gev 0508"}
    table = Table(blue, terrain={"water": "0508"}, **ROAD, **WRECKING).play("end")
    assert [choice for choice in table.offered("raze") if choice.startswith("cut")] == ["cut unit"]
    assert forbids(table, "raze; cut unit", "unit", change) == "O-96"


@rule("AS-3.22")
@pytest.mark.parametrize(
    ("setting", "tasks"),
    [
        ({}, []),
        ({"streams": ["0505/0506"]}, ["build men 0505/0506"]),
        ({"streams": ["0505/0506"]} | ROAD, ["demolish men 0505/0506"]),
        ({"terrain": {"water": "0505"}}, ["build men 0505"]),
        ({"terrain": {"water": "0505"}} | ROAD, ["demolish men 0505"]),
        ({"terrain": {"swamp": "0505"}}, []),
    ],
)
def test_engineers_are_offered_only_the_work_that_there_is(setting, tasks):
    assert [each for each in Table({"men": "engineers 0505"}, **setting).offered() if each.split()[1:2] == ["men"]] == [
        "move men",
        *tasks,
    ]


@rule("AS-3.22")
def test_engineers_repair_two_sp_a_squad_and_only_what_is_damaged():
    table = Table({"men": "engineers 0505 x3", "hall": "strongpoint 0505"})
    assert table.refusal("repair men hall") == "AS-3.22"
    table.changed("hall", sp=50).play("repair men hall").skip_to("red")
    assert (table["hall"].sp, table.told("work", "sp"), table.told("work", "points")) == (56, [6], [0])


@rule("O-44")
@pytest.mark.parametrize(
    ("unit", "terrain", "allowed"),
    [
        ("light-tank 0503", {}, True),
        ("light-tank 0504", {}, False),
        ("light-tank 0503", {"forest": "0301 0401 0501 0601 0701"}, False),
        ("gev 0502", {"town": "0201 0301 0401 0501 0601 0701 0801"}, False),
        ("light-tank 0501 spent=2", {}, True),
        ("light-tank 0501 spent=3", {}, False),
    ],
)
def test_leaving_needs_a_point_to_spare_and_no_stop_on_the_edge(unit, terrain, allowed):
    table = Table({"unit": unit}, terrain=terrain, blue_keys={"exit": {"edge": "north"}})
    assert table.allows("move unit", "exit") == allowed
    if allowed:
        (left,) = table.play("move unit", "exit").events("exit")
        assert (left.facts["points"], left.facts["path"][-1] % 100) == (0, 1)


@rule("O-74")
def test_a_missile_flies_six_legs_at_most():
    table, legs = Table({"crawler": "missile-crawler 0501"}).play("end"), ["to 0503", "to 0505"] * 3
    assert table.seen("launch crawler").prompt.startswith("Pick any hex")
    assert table.seen("launch crawler", *legs[:5]).prompt.endswith(
        "flown 10 hexes. Explode it here or pick a hex to fly on to."
    )
    assert table.seen("launch crawler", *legs).prompt.endswith("flown 12 hexes. Explode it here.")
    assert table.refusal("launch crawler", *legs, "to 0509") == "O-74"
    assert not table.allows("launch crawler", "to 2525")


@rule("O-19", "O-17", "AS-3.14")
def test_one_is_for_a_weapon_that_divides_and_all_for_several_units():
    blue = {"men": "infantry 0505 x3", "tank": "gev 0505", "copter": "missile-copter 0507"}
    table = Table(blue, {"foe": "heavy-tank 0506"}).play("end")
    assert [choice for choice in table.offered("target foe") if choice.startswith("one")] == ["one men"]
    assert table.odds("target foe", "one men", "with men") == ["1-1"]
    assert table.refusal("target foe", "with men", "with men") == "O-17"
    assert table.refusal("target foe", "with copter", "with copter/missile") == "AS-3.14"
    assert table.allows("target foe", "with tank", "with copter/missile")
    assert "all" not in table.offered("target foe", "with men", "with tank")
    assert "all" not in table.offered("target foe", "with men", "with copter")


@rule("O-62", "O-60")
def test_an_overrun_attack_must_reach_one_to_two_at_an_enemy_that_is_in_it():
    table = Table({"a": "superheavy 0505", "b": "gev 0505", "far": "gev 0909"}, dict.fromkeys("xy", "light-tank 0506"))
    table.play("move a", "with b", "to 0506")
    assert table.refusal("target far") == table.refusal("target x") == "O-60"
    assert table.refusal("target a", "with x", "fire") == "O-62"
    assert table.allows("target b", "with x", "fire")
    assert table.seen("target b").prompt.startswith("Overrun. Pick the units")
    table.play("target b", "with x", "fire", dice=[1, 1])
    assert table.columns("overrun") == {"b": ["1-1", "1-1"]}


@rule("O-21")
@pytest.mark.parametrize(("target", "allowed"), [("truck", True), ("light-gev", False)])
def test_antipersonnel_guns_need_a_defence_of_nothing(target, allowed):
    assert duel("superheavy 0505", f"{target} 0506").allows("target foe", "with gun/antipersonnel") == allowed


@rule("AS-2.12")
@pytest.mark.parametrize(("firer", "target"), [("heavy-copter", "gev"), ("howitzer", "light-copter")])
def test_without_the_option_a_mountain_does_not_block_fire_by_or_at_aircraft(firer, target):
    setting = {"terrain": {"mountain": "0506 0605 0606"}, "options": {"mountains_block_air": "off"}}
    assert duel(f"{firer} 0505", f"{target} 0507", **setting).allows("target foe")


@rule("AS-4.032", "AS-4.039")
def test_a_plane_is_told_how_far_it_has_left_and_why_it_cannot_go_somewhere():
    table = Table({"plane": "bomber 0505 s"}, {"foe": "gev 0709"})
    prompts = [table.seen(*fly("plane", "4/4", *["ahead"] * flown)).prompt for flown in (2, 3, 4)]
    assert [
        words in prompt for words, prompt in zip(("2 more hexes", "1 more hex.", "has flown"), prompts, strict=True)
    ] == [True] * 3
    assert [table.refusal(*fly("plane", "4/4"), f"to {hex_}") for hex_ in ("0501", "0510")] == ["AS-4.039", "AS-4.032"]


@rule("AS-4.042")
def test_a_bombs_odds_are_shown_only_where_it_could_fall_on_an_enemy():
    table = Table({"plane": "bomber 0505 s", "own": "gev 0506"}, {"start": "gev 0505", "foe": "gev 0507"})
    assert [len(table.seen(*fly("plane", "4/4", *["ahead"] * flown)).odds) for flown in range(4)] == [0, 0, 1, 0]
    assert "bomb" in table.offered(*fly("plane", "4/4", "ahead"))
