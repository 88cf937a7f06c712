"""A cruise missile's path, the odds of stopping it, and the limits of each row of the blast table."""

from fractions import Fraction
from math import dist

import pytest

from counterfire.games.airstrike.rules import blast, cruise, interception
from counterfire.space.hexes import centre
from tests.airstrike.table import Table

rule = pytest.mark.rule


def launched(red=None, blue=None, **setting):
    return Table({"crawler": "missile-crawler 0501"} | (blue or {}), red, **setting).play("end", "launch crawler")


@rule("O-74")
@pytest.mark.parametrize("end", [1310, 1316, 1802, 203, 419])
def test_a_leg_keeps_within_half_a_hex_of_the_straight_line(end):
    (x1, y1), (x2, y2), width = centre(910), centre(end), dist(centre(910), centre(911))
    for x, y in map(centre, cruise.leg(Table({}).battle, 910, end)):
        assert abs((x2 - x1) * (y - y1) - (y2 - y1) * (x - x1)) / dist((x1, y1), (x2, y2)) <= width * 0.501


@rule("O-74")
def test_each_leg_starts_where_the_last_ended():
    table = launched().rolling(1, "to 0503", "to 0703", "explode")
    assert table.told("launch", "path") in ([[501, 502, 503, corner, 703]] for corner in (602, 603))


@rule("O-75")
@pytest.mark.parametrize(("flown", "needed"), [(10, 12), (11, 11), (15, 11), (16, 10), (20, 10), (21, 9)])
def test_a_long_flight_is_easier_to_stop(flown, needed):
    """The GEV's range just reaches the end of the flight."""
    battle = Table({}, {"foe": f"gev 05{flown + 3:02}"}).battle
    assert [shot.needed for shot in interception.shots(battle, "red", range(501, 502 + flown))] == [needed]


@rule("O-75")
def test_attack_three_is_heavy_and_nobody_fires_at_the_launch_hex():
    battle = Table({}, {"foe": "missile-tank 0506", "behind": "gev 0501"}).battle
    assert [shot.needed for shot in interception.shots(battle, "red", (503, 504))] == [11]


@rule("O-75", "O-76")
def test_the_odds_of_getting_through():
    """A Heavy Tank needs 11, which is 3 of 36, and a GEV 12."""
    table = launched({"tank": "heavy-tank 0508", "gev": "gev 0508"})
    through = Fraction(33, 36) * Fraction(35, 36)
    assert not table.seen().odds
    assert table.chances("to 0508") == {
        "shot down": (1 - through) * 5 / 6,
        "explodes early": (1 - through) / 6,
        "gets through": through,
    }
    assert table.play("to 0508", "explode").offered() == ["intercept", "hold"]
    table.play("intercept", dice=[6, 6, 5])
    assert (table.told("intercept", "needed"), table.told("missile-hit", "explodes")) == ([12], [False])


@rule("O-78", "O-80")
@pytest.mark.parametrize(
    ("sp", "column", "attacks"), [(20, "2-1", 4), (21, "1-1", 5), (50, "1-1", 10), (51, "1-2", 11)]
)
def test_a_buildings_row_goes_by_its_sp(sp, column, attacks):
    table = Table({}, {"hall": f"strongpoint 0513 sp={sp}"})
    assert [strike.column for strike in blast.strikes_on(table.battle, table["hall"], 512)] == [column] * attacks


@rule("O-79")
def test_infantry_in_water_is_under_it_unless_it_rides():
    red = {"men": "infantry 0513", "car": "gev-pc 0513", "riders": "infantry 0513 on:car"}
    table = Table({}, red, terrain={"water": "0513"})
    assert [blast.cover(table.battle, table[name]) for name in red] == [2, 0, 0]


@rule("O-78", "O-80")
def test_a_blast_takes_squads_one_by_one_and_treads_and_sp_by_fives():
    red = {"men": "infantry 0514 x3", "ogre": "mark-i 0513 treads=7", "hall": "reactor 0511 sp=6"}
    table = launched(red).play("to 0512", "explode").rolling(6, "hold")
    harms = [(event.rule, event.facts.get("harm"), event.facts["fate"]) for event in table.events("blast")]
    assert harms[:3] == [("O-78", None, "damaged"), ("O-78", None, "damaged"), ("O-78", None, "destroyed")]
    assert harms[-4:] == [
        ("O-80", "loses 5 treads", "damaged"),
        ("O-80", "loses 2 treads", "damaged"),
        ("O-80", "loses 5 of its 6 SP", "damaged"),
        ("O-80", "loses 5 of its 1 SP", "destroyed"),
    ]


@rule("O-77")
def test_riders_in_the_hex_are_destroyed_before_their_vehicle():
    table = launched(blue={"car": "gev-pc 0512", "men": "infantry 0512 on:car"}).play("to 0512", "explode")
    assert table.told("destroyed", "points") == [2, 6]


@rule("O-78", "O-93")
@pytest.mark.parametrize(
    ("face", "terrain", "damaged"), [(2, "town", False), (3, "town", True), (4, "town", True), (5, "rubble", False)]
)
def test_a_town_six_hexes_off_takes_one_to_one(face, terrain, damaged):
    table = launched(terrain={"town": "0513 0518 0519"}).play("to 0512", "explode", dice=[face])
    ground = table.battle.map
    assert [ground.terrain[hex_] for hex_ in (513, 518, 519)] == ["rubble", terrain, "town"]
    assert (518 in ground.damaged and terrain == "town") == damaged


@rule("O-78", "O-94")
@pytest.mark.parametrize(("face", "terrain"), [(3, "water"), (4, "swamp")])
def test_only_an_x_drops_a_bridge_in_a_blast(face, terrain):
    table = launched(terrain={"water": "0612"}, roads=["0713 0612 0613"]).rolling(face, "to 0512", "explode")
    assert table.battle.map.terrain[612] == terrain
