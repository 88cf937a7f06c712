from fractions import Fraction

import pytest

from tests.airstrike.table import Table, duel, fly, shot

rule = pytest.mark.rule

FULL = ("heavy-copter", "heavy-copter", "attack-copter")


def aheads(count):
    return " ".join(["ahead"] * count)


def speeds(plane, **setting):
    choices = Table({"plane": f"{plane} 1020"}, **setting).preview("move plane").choices
    return [choice.removeprefix("speed ") for choice in choices]


def strafe(target, plane="fighter", **setting):
    """The fighter ends its first move in 1010, facing north, and the fire phase begins."""
    table = Table({"plane": f"{plane} 1015", "spotter": "light-copter 2402"}, {"foe": target}, **setting)
    return table.play(*fly("plane", "5/4", aheads(5), "stop"), "end")


@rule("AS-4.031")
def test_a_plane_enters_by_its_own_edge_at_the_first_chance():
    table = Table({"plane": "bomber"})
    assert table.refusal("end") == "AS-4.031"
    assert table.refusal(*fly("plane", "4/4"), "enter 1001 s") == "AS-4.031"
    assert table.refusal(*fly("plane", "4/4"), "enter 1024 s") == "AS-4.031"
    table.play(*fly("plane", "4/4"), "enter 1024 n", "ahead", "ahead", "ahead", "stop")
    assert table["plane"].hex == 1021


@rule("AS-4.031")
def test_a_plane_that_flies_off_misses_a_turn_and_returns_by_that_edge():
    table = Table({"plane": "bomber 1002"}).play(*fly("plane", "4/4", aheads(2)))
    assert table.skip_to("blue").refusal("move plane") == "AS-4.031"
    table.skip_to("blue")
    assert table.allows(*fly("plane", "4/4"), "enter 0501 s")
    assert not table.allows(*fly("plane", "4/4"), "enter 0524 n")


@rule("AS-4.032", "AS-4.055", "AS-4.057")
def test_each_planes_speeds():
    assert speeds("fighter") == ["5/4", "5/5", "6/4", "6/5", "7/6"]
    assert speeds("fighter-bomber") == ["4/4", "4/5", "5/4", "5/5", "7/6"]
    assert speeds("bomber") == ["4/4", "5/4"]
    assert Table({"plane": "bomber 1020"}).refusal("move plane", "speed 7/6") == "AS-4.057"
    assert "7/6" not in speeds("fighter", options={"afterburners": "off"})


@rule("AS-4.032")
def test_a_plane_flies_its_whole_speed_twice():
    table = Table({"plane": "bomber 1020", "gev": "gev 0101"})
    assert table.refusal("end") == "AS-4.032"
    assert table.refusal(*fly("plane", "5/4", aheads(4), "stop")) == "AS-4.032"
    assert table.refusal(*fly("plane", "5/4", aheads(6))) == "AS-4.032"
    table.play(*fly("plane", "5/4", aheads(5), "stop"), "end")
    assert table.refusal("end") == "AS-4.032"
    assert table.play("move plane", *aheads(4).split(), "stop")["plane"].hex == 1011


@rule("AS-4.033")
def test_planes_ignore_terrain_and_never_land():
    table = Table({"plane": "bomber 1020"}, terrain={"mountain": "1019 1018 1017", "swamp": "1016"})
    assert table.refusal("move plane", "land") == "AS-4.033"
    assert table.play(*fly("plane", "4/4", aheads(4), "stop"), "end")["plane"].hex == 1016


@rule("AS-4.034")
def test_a_plane_may_not_end_in_a_full_hex_unless_it_has_no_other():
    full = {"a": "heavy-copter 1016", "b": "heavy-copter 1016", "c": "attack-copter 1016"}
    table = Table(full | {"plane": "bomber 1020"})
    assert table.refusal(*fly("plane", "4/4", aheads(4))) == "AS-4.034"
    assert table.allows(*fly("plane", "5/4", aheads(5)))
    # At 5/5 along the west edge, the only ends on the map are these three.
    ends = ("0115", "0215", "0316")
    crowd = {"abcdefghi"[3 * n + k]: f"{copter} {end}" for n, end in enumerate(ends) for k, copter in enumerate(FULL)}
    assert Table(crowd | {"plane": "fighter 0120"}).allows(*fly("plane", "5/5", aheads(5), "stop"))


@rule("AS-4.039")
@pytest.mark.parametrize(
    ("plane", "speed", "straight"),
    [
        ("bomber", "4/4", 1),
        ("fighter-bomber", "4/5", 2),
        ("bomber", "5/4", 2),
        ("fighter", "5/5", 3),
        ("fighter", "6/4", 3),
        ("fighter", "6/5", 3),
        ("fighter", "7/6", 4),
    ],
)
def test_hexes_straight_before_each_turn(plane, speed, straight):
    table = Table({"plane": f"{plane} 1020"})
    assert table.refusal(*fly("plane", speed, aheads(straight - 1), "left")) == "AS-4.039"
    assert table.refusal(*fly("plane", speed, aheads(straight), "right", "right")) == "AS-4.039"
    table.play(*fly("plane", speed, aheads(straight), "right", "ahead"))
    assert table["plane"].hex == 1120 - straight


@rule("AS-4.039")
def test_the_straight_count_carries_into_the_next_move():
    table = Table({"plane": "fighter 1020", "gev": "gev 0101"})
    table.play(*fly("plane", "5/5", aheads(3), "left", aheads(2)), "end")
    assert table.refusal("move plane", "left") == "AS-4.039"
    assert table.allows("move plane", "ahead", "left")


@rule("AS-4.039")
def test_a_turn_after_the_last_hex_starts_the_count_again():
    table = Table({"plane": "fighter 1020", "gev": "gev 0101"}).play(*fly("plane", "5/5", aheads(5), "left"), "end")
    assert table.refusal("move plane", "ahead", "ahead", "left") == "AS-4.039"
    assert table.allows("move plane", "ahead", "ahead", "ahead", "left")


@rule("AS-4.055")
@pytest.mark.parametrize(("plane", "turns"), [("fighter", 3), ("fighter-bomber", 1)])
def test_afterburner_turns_run_out(plane, turns):
    table = Table({"plane": f"{plane} 0616"})
    for _ in range(turns):
        table.play("move plane", "speed 7/6")
        while table.battle.side == "blue":
            choices = table.match.choices()
            table.play(next(choice for choice in ("right", "ahead", "stop", "end") if choice in choices))
        table.play("end")
    assert sum(len(event.facts["path"]) - 1 for event in table.events("fly")) == 13 * turns
    assert table.refusal("move plane", "speed 7/6") == "AS-4.055"


@rule("AS-4.036", "O-8", "AS-4.037")
def test_missile_tanks_fire_at_a_bomber_at_exactly_half():
    table = Table({"a": "missile-tank 0505", "b": "missile-tank 0505"}, {"foe": "bomber 0507"}).play("end")
    assert table.odds("target foe", "with a") == ["1-2"]
    assert table.chances("target foe", "with a")["destroyed"] == Fraction(1, 3)
    assert table.chances("target foe", "all")["destroyed"] == Fraction(2, 3)
    assert "foe" not in table.play("target foe", "all", "fire", dice=[3])


@rule("AS-4.036")
def test_what_can_fire_at_planes():
    for firer in ("heavy-tank", "light-tank", "gev", "infantry", "superheavy"):
        assert duel(f"{firer} 0505", "fighter 0506").refusal("target foe") == "AS-4.036"
    able = {"howitzer": "1-1", "mobile-howitzer": "1-1", "aa-gun": "2-1", "mobile-aa-gun": "2-1"}
    assert {firer: shot(f"{firer} 0505", "bomber 0506")[0] for firer in able} == able


@rule("AS-4.036")
def test_fire_at_a_plane_spills_onto_planes_alone_and_a_planes_fire_not_onto_the_ground():
    red = {"foe": "fighter 0508", "wing": "bomber 0508", "copter": "light-copter 0508", "gev": "gev 0508"}
    assert Table({"gun": "aa-gun 0505"}, red).play("end").odds("target foe") == ["2-1", "1-1"]
    table = Table({"plane": "fighter 1015", "gun": "heavy-tank 1007"}, {"foe": "gev 1008", "other": "light-gev 1008"})
    table.play(*fly("plane", "5/4", aheads(5), "stop"), "end")
    assert table.odds("target foe", "with plane") == ["1-1"]
    assert table.odds("target foe", "all") == ["3-1", "2-1"]


@rule("AS-4.036")
def test_a_planes_fire_at_a_copter_spills_onto_no_other():
    table = Table({"plane": "fighter 1015"}, dict.fromkeys("ab", "transport-copter 1008"))
    table.play(*fly("plane", "5/4", aheads(5), "stop"), "end")
    assert table.odds("target a") == ["4-1"]


@rule("AS-4.051")
@pytest.mark.parametrize(
    ("hex_", "wide", "narrow"),
    [
        ("1007", True, True),  # dead ahead
        ("1109", True, True),  # 30 degrees off
        ("1208", True, False),
        ("1309", True, False),  # along the hex row at 60 degrees
        ("0910", True, False),
        ("1210", False, False),  # abeam
        ("1011", False, False),
    ],
)
def test_the_forward_arc(hex_, wide, narrow):
    assert strafe(f"bomber {hex_}").allows("target foe") == wide
    assert strafe(f"bomber {hex_}", options={"forward_arc": 60}).allows("target foe") == narrow
    assert wide or strafe(f"bomber {hex_}").refusal("target foe") == "AS-4.051"


@rule("AS-4.052", "AS-4.053", "AS-4.054")
def test_a_fighter_shares_a_hex_with_a_tank_and_strafes_it_at_half():
    table = strafe("light-tank 1010")
    assert not table.events("overrun-begins")
    assert table.odds("target foe") == ["1-1"]
    assert strafe("light-copter 1008").odds("target foe") == ["2-1"]
    assert strafe("light-copter 1008 landed").odds("target foe") == ["1-1"]


@rule("AS-4.054")
def test_a_fighter_fights_aircraft_for_one_round_and_flies_on():
    table = Table({"plane": "fighter 1015"}, {"foe": "attack-copter 1013", "flak": "aa-gun 1013"})
    table.play(*fly("plane", "5/4", aheads(2)), dice=[1, 1])
    assert table.strengths("overrun") == [(2, 4), (4, 3)]
    assert table.refusal("stop") == "AS-4.032"
    assert table.play("ahead", "ahead", "ahead", "stop")["plane"].hex == 1010


@rule("AS-4.038")
def test_bombers_neither_start_nor_join_overruns():
    assert not strafe("bomber 1012").events("overrun-begins")
    table = Table({"plane": "bomber 1015"}, {"foe": "fighter 1013"}).play(*fly("plane", "4/4", aheads(4), "stop"))
    assert not table.events("overrun-begins")


@rule("AS-4.041", "AS-4.043", "AS-4.044")
def test_three_loads_on_one_hex_and_the_bomber_flies_on():
    table = Table({"plane": "bomber 1015"}, {"foe": "heavy-tank 1014"})
    table.play(*fly("plane", "4/4", "ahead bomb bomb bomb"), dice=[1, 1, 1])
    assert table.strengths("bomb") == [(6, 3)] * 3
    assert table.refusal("bomb") == "AS-4.041"
    assert table.refusal("stop") == "AS-4.032"
    assert table.play("ahead", "ahead", "ahead", "stop")["plane"].hex == 1011


@rule("AS-4.042", "AS-4.045")
def test_a_load_attacks_everything_on_the_ground_in_full():
    red = {"tank": "heavy-tank 1014", "parked": "light-copter 1014 landed", "aloft": "attack-copter 1014"}
    table = Table({"plane": "bomber 1015", "friend": "gev 1014"}, red)
    table.play(*fly("plane", "4/4", "ahead bomb"), dice=[6, 6, 6])
    assert [name for name in ("tank", "parked", "friend", "aloft") if name in table] == ["aloft"]
    assert table.refusal("bomb") == "AS-4.045"


@rule("AS-4.042")
def test_bombs_fall_while_moving_and_not_on_the_hex_that_is_left():
    table = Table({"plane": "bomber 1015", "gun": "gev 1013"}, {"foe": "heavy-tank 1011"})
    table.play(*fly("plane", "4/4", aheads(4), "stop"), "end")
    assert table.refusal("target foe", "with plane") == "AS-4.042"
    assert table.play("end").refusal("move plane", "bomb") == "AS-4.042"


@rule("AS-4.046")
def test_bombs_are_halved_against_infantry():
    table = Table({"plane": "bomber 1015"}, {"foe": "infantry 1014 x3"})
    third = Fraction(1, 3)
    assert table.chances(*fly("plane", "4/4", "ahead")) == {
        "destroyed": third,
        "loses a squad": third,
        "unharmed": third,
    }


@rule("AS-4.056")
def test_a_fighter_bomber_bombs_in_full_and_strafes_in_one_turn():
    table = Table({"plane": "fighter-bomber 1015"}, {"foe": "heavy-tank 1014", "next": "light-gev 1010"})
    table.play(*fly("plane", "4/4", "ahead bomb"), dice=[1])
    assert table.refusal("bomb") == "AS-4.041"
    table.play("ahead", "ahead", "ahead", "stop", "end", "target next", "fire", dice=[1])
    assert table.strengths("bomb") + table.strengths("fire") == [(6, 3), (1, 1)]
