import pytest

from tests.airstrike.table import Table

rule = pytest.mark.rule

SOUTHWARD = [f"05{row:02d}" for row in range(6, 16)]
ROAD = [" ".join(["0505", *SOUTHWARD])]
# A wall of craters leaves the one file of hexes south of 0505.
WALLS = " ".join(f"{column:02d}{row:02d}" for column in (4, 6) for row in range(1, 17))


def lane(unit, terrain=None, **parts):
    return Table({"unit": f"{unit} 0505"}, terrain={"crater": WALLS} | (terrain or {}), **parts)


def how_far(table):
    return len(table.reach("unit") & set(SOUTHWARD))


@rule("O-38", "AS-2.11", "AS-2.12", "AS-5.03")
@pytest.mark.parametrize(
    ("terrain", "hexes"),
    {
        # Hexes gone when the first is of this terrain and the rest are clear; 0 is no entry.
        # Infantry has 2 points, a GEV 4, the three tanks 3, a truck 4, and the two mobile guns 1.
        "clear": (2, 4, 3, 3, 3, 1, 1),
        "town": (2, 1, 2, 2, 2, 1, 1),
        "forest": (2, 1, 2, 3, 3, 0, 1),
        "swamp": (2, 1, 1, 1, 1, 0, 1),
        "rubble": (2, 1, 1, 1, 3, 0, 1),
        "water": (1, 1, 0, 0, 2, 0, 0),
        "sand": (2, 4, 2, 2, 3, 1, 1),
        "mountain": (1, 0, 0, 0, 0, 0, 0),
    }.items(),
)
def test_what_each_terrain_costs_each_kind_of_unit(terrain, hexes):
    ground = {terrain: "0506 0405 0605"} if terrain == "mountain" else {terrain: "0506"}
    units = ("infantry", "gev", "light-tank", "heavy-tank", "superheavy", "truck", "mobile-aa-gun")
    assert tuple(how_far(lane(unit, ground)) for unit in units) == hexes
    assert how_far(lane("mobile-howitzer", ground)) == hexes[-1]


@rule("O-38", "AS-2.12")
def test_a_refused_move_names_the_terrain_rule():
    table = Table({"tank": "heavy-tank 0505"}, terrain={"crater": "0504", "mountain": "0506 0507 0508"})
    assert table.refusal("move tank", "to 0504") == "O-38"
    assert table.refusal("move tank", "to 0506") == "AS-2.12"
    assert table.refusal("move tank", "to 0905") == "O-38"


@rule("O-38", "O-15")
@pytest.mark.parametrize(
    ("unit", "terrain", "mishap"),
    [
        ("gev", "swamp", "mired"),
        ("gev", "rubble", "mired"),
        ("light-tank", "swamp", "mired"),
        ("light-tank", "rubble", "mired"),
        ("heavy-tank", "rubble", "stuck"),
        ("superheavy", "swamp", "stuck"),
    ],
)
def test_hazards(unit, terrain, mishap):
    table = lane(unit, {terrain: "0506"}).play("move unit", "to 0506", "end", dice=[1])
    assert getattr(table["unit"], mishap)


@rule("O-38", "O-1")
def test_a_gev_that_terrain_stopped_has_no_second_move():
    table = Table({"unit": "gev 0505", "other": "gev 1010"}, terrain={"town": "0506"})
    assert table.play("move unit", "to 0506", "end").refusal("move unit") == "O-38"


@rule("O-38")
def test_ridges_stop_all_but_infantry_and_superheavies():
    ridge = {"ridges": ["0505/0506"]}
    assert [how_far(lane(unit, **ridge)) for unit in ("infantry", "superheavy", "heavy-tank", "gev")] == [2, 3, 0, 0]


@rule("O-39")
def test_a_road_cancels_terrain_but_not_for_a_unit_that_comes_from_the_side():
    swamp = {"swamp": "0506 0507"}
    table = lane("heavy-tank", swamp, roads=["0505 0506 0507 0508"])
    assert not table.play("move unit", "to 0507", "end")["unit"].stuck
    assert how_far(lane("heavy-tank", swamp, roads=["0506 0507 0508"])) == 1
    assert how_far(lane("heavy-tank", {"water": "0506"}, roads=["0505 0506 0507"])) == 3


@rule("O-40")
def test_a_gev_on_a_road_all_turn_goes_five_and_four():
    table = lane("gev", roads=ROAD)
    assert how_far(table) == 5
    table.play("move unit", "to 0510", "end")
    assert max(table.reach("unit")) == "0514"


@rule("O-40")
def test_the_bonus_needs_road_from_first_to_last():
    assert how_far(lane("heavy-tank", roads=ROAD)) == 4
    assert how_far(lane("heavy-tank", roads=[" ".join(SOUTHWARD)])) == 3
    assert how_far(lane("heavy-tank", roads=["0505 0506 0507 0508"])) == 3
    assert how_far(lane("truck", roads=ROAD)) == 4


@rule("O-41", "O-39")
@pytest.mark.parametrize(("unit", "move"), [("light-tank", 3), ("gev", 4)])
def test_light_units_cross_a_stream_first_or_by_a_bridge(unit, move):
    assert how_far(lane(unit, streams=["0505/0506"])) == move
    assert lane(unit, streams=["0506/0507"]).refusal("move unit", "to 0507") == "O-41"
    assert how_far(lane(unit, streams=["0506/0507"], roads=["0506 0507"])) == move
    assert how_far(lane("heavy-tank", streams=["0506/0507"])) == 3


@rule("O-42")
def test_gevs_and_shorelines():
    assert lane("gev", {"water": " ".join(SOUTHWARD[1:])}).refusal("move unit", "to 0507") == "O-42"
    assert how_far(lane("gev", {"water": " ".join(SOUTHWARD)})) == 4
    assert how_far(lane("gev", {"water": " ".join(["0505", *SOUTHWARD])})) == 5


@rule("AS-2.11")
def test_a_gev_gains_a_hex_in_a_phase_spent_wholly_on_sand():
    assert how_far(lane("gev", {"sand": " ".join(["0505", *SOUTHWARD])})) == 5
    assert how_far(lane("gev", {"sand": " ".join(SOUTHWARD)})) == 4
    assert how_far(lane("heavy-tank", {"sand": " ".join(["0505", *SOUTHWARD])}, roads=ROAD)) == 4


@rule("O-43")
def test_one_hex_at_any_cost_but_not_into_forbidden_terrain():
    assert how_far(lane("mobile-howitzer", {"town": "0506"})) == 1
    assert how_far(lane("mobile-howitzer", {"water": "0506"})) == 0


@rule("O-45")
def test_units_pass_friends_and_unarmed_enemies_only():
    walls = {"terrain": {"crater": WALLS}}
    assert how_far(Table({"unit": "heavy-tank 0505", "friend": "gev 0506"}, **walls)) == 3
    assert how_far(Table({"unit": "heavy-tank 0505"}, {"foe": "truck 0506"}, **walls)) == 3
    for foe in ("gev", "command-post"):
        table = Table({"unit": "heavy-tank 0505"}, {"foe": f"{foe} 0506"}, **walls)
        assert table.refusal("move unit", "to 0507") == "O-45"


@rule("O-46")
def test_five_vehicles_stack_and_three_squads_count_as_one():
    four = dict.fromkeys("abcd", "light-tank 0506")
    assert Table(four | {"unit": "gev 0505"}).allows("move unit", "to 0506")
    two_squads = four | {"foot": "infantry 0506 x2"}
    assert Table(two_squads | {"unit": "infantry 0505"}).allows("move unit", "to 0506")
    assert Table(two_squads | {"unit": "infantry 0505 x2"}).refusal("move unit", "to 0506") == "O-46"
    full = Table(four | {"e": "gev 0506", "unit": "gev 0505"}, terrain={"crater": WALLS})
    assert full.refusal("move unit", "to 0506") == "O-46"
    assert full.allows("move unit", "to 0507")


@rule("O-28")
def test_infantry_splits_and_merges_up_to_three_squads():
    table = Table({"foot": "infantry 0505 x3", "more": "infantry 0506 x2", "other": "marines 0506"}).play("split foot")
    assert [unit.squads for unit in table.battle.at(505)] == [2, 1]
    table.ids["squad"] = table.battle.at(505)[1].id
    table.play("move squad", "to 0506", "move foot", "to 0506")
    assert table.refusal("merge foot more") == "O-28"
    assert table.refusal("merge other squad") == "O-28"
    assert table.refusal("split foot") == "O-28"
    assert table.play("merge more squad")["more"].squads == 3
    assert not table.allows("move more")


@rule("AS-2.11")
def test_only_a_gev_gains_a_hex_on_sand():
    sand = {"sand": " ".join(f"05{row:02d}" for row in range(5, 12))}
    for unit, furthest in (("infantry", "0507"), ("superheavy", "0508"), ("gev", "0510")):
        reach = Table({"unit": f"{unit} 0505"}, terrain=sand).reach("unit")
        assert max(hex_ for hex_ in reach if hex_.startswith("05")) == furthest


def test_a_unit_cannot_move_once_a_crowd_has_filled_its_only_way_out():
    tanks = {"slow": "mobile-howitzer 0101", "a": "heavy-tank 0102", "b": "heavy-tank 0103"}
    table = Table(tanks, terrain={"crater": "0201"}, scenario_keys={"stacking": 2})
    assert table.spelled("move slow") in table.match.choices()
    table.play("move b", "to 0102")
    assert table.spelled("move slow") not in table.match.choices()


def test_a_copter_is_not_offered_a_hex_where_the_air_stack_has_no_room_for_it():
    stack = dict.fromkeys("ab", "heavy-copter 0506") | {"c": "light-copter 0506"}
    table = Table(stack | {"light": "light-copter 0505", "attack": "attack-copter 0505"})
    assert table.reach("light") - table.reach("attack") >= {"0506"}


def test_a_unit_cannot_move_if_the_terrain_on_every_side_is_barred_to_it():
    table = Table({"tank": "heavy-tank 0101", "squad": "infantry 0101"}, terrain={"water": "0102 0201 0202"})
    assert table.spelled("move tank") not in table.match.choices()
    assert table.spelled("move squad") in table.match.choices()
