import pytest

from tests.airstrike.table import Table, duel

rule = pytest.mark.rule


def crawler(red, blue=None, **setting):
    return Table({"crawler": "missile-crawler 0501", **(blue or {})}, red, **setting).play("end")


def blast(red, face=1, at="0512", **setting):
    """An explosion that nobody tries to stop."""
    table = crawler(red, **setting).rolling(face, "launch crawler", f"to {at}", "explode")
    return table.rolling(face, "hold") if "hold" in table.match.choices() else table


@rule("O-74", "AS-2.12")
def test_a_crawler_launches_once_by_any_route():
    table = crawler({"foe": "truck 0520"}, {"gun": "howitzer 2405"}, terrain={"mountain": "0510 0511 0610"})
    assert not table.allows("launch crawler", "explode")
    assert table.refusal("launch gun") == "O-74"
    table.rolling(1, "launch crawler", "to 0515", "to 0915", "to 0520", "explode")
    assert {510, 915} < set(table.events("launch")[0].facts["path"])
    assert ("foe" in table, table["crawler"].points) == (False, 6)
    assert table.refusal("launch crawler") == "O-74"
    assert crawler({}, {"gun": "howitzer 2405", "off": "missile-crawler 0505 disabled"}).refusal("launch off") == "O-11"


@rule("O-75")
@pytest.mark.parametrize(
    ("foe", "plan", "needs"),
    [
        ("gev 0606", "intercept", [12]),
        ("heavy-tank 0606", "intercept", [11]),
        ("infantry 0606 x2", "intercept", [11, 11]),
        ("mark-ii 0606", "intercept", [10] * 3),
        ("mark-iii 0904", "intercept all", [9, 9]),
        ("infantry 0611", "intercept", [10]),
        ("infantry 0616", "intercept", [9]),
        ("infantry 0621", "intercept", [8]),
    ],
)
def test_what_interception_needs(foe, plan, needs):
    table = crawler({"foe": foe}).rolling(1, "launch crawler", "to 0524", "explode", plan)
    assert [event.facts["needed"] for event in table.events("intercept")] == needs
    assert table.events("explosion")
    assert plan != "intercept all" or table["foe"].expended == ("missile", "missile")


@rule("O-75", "O-76")
def test_a_hit_brings_it_down_or_sets_it_off():
    def hit(face):
        return crawler({"foe": "infantry 0608"}).play("launch crawler", "to 0520", "explode", "intercept", dice=face)

    assert not hit([5, 6, 5]).events("explosion")
    assert hit([5, 6, 6]).events("explosion")[0].facts["hex"] == 508
    assert hit([5, 5]).events("explosion")[0].facts["hex"] == 520
    assert crawler({"foe": "gev 0606 disabled"}).play("launch crawler", "to 0520", "explode").events("explosion")


@rule("O-77")
def test_nothing_is_left_in_the_hex():
    table = blast({"ogre": "mark-v 0512", "hall": "strongpoint 0512", "men": "infantry 0512 on:hall"})
    assert table.battle.score["blue"] == 150 + 60 + 2
    assert table.battle.map.terrain[512] == "crater"
    assert blast({}, terrain={"water": "0512"}).battle.map.terrain[512] == "water"


@pytest.mark.parametrize(
    ("unit", "columns"),
    [
        pytest.param("gev", "X X 4-1 2-1 1-1 -", marks=rule("O-78")),
        ("howitzer", "X X 2-1 1-1 1-2 -"),
        ("light-tank", "X 4-1 2-1 1-1 - -"),
        ("heavy-tank", "4-1 2-1 1-1 - - -"),
        ("infantry", "X 2-1 1-1 - - -"),
        pytest.param("heavy-copter", "X X 4-1 2-1 1-1 -", marks=rule("AS-4.025")),
        pytest.param("fighter", "X X 2-1 1-1 1-2 -", marks=rule("AS-4.035")),
    ],
)
def test_the_blast_table(unit, columns):
    hits = blast({name: f"{unit} 05{13 + n}" for n, name in enumerate("abcdef")}).columns("blast")
    assert " ".join(hits.get(name, ["-"])[0].replace("automatic", "X") for name in "abcdef") == columns


@rule("O-78", "O-79")
def test_cover_adds_to_the_distance_and_the_blast_wrecks_it():
    red = {"a": "light-tank 0513", "b": "light-tank 0511", "c": "infantry 0612 x2"}
    table = blast(red, terrain={"forest": "0513 0518", "town": "0511", "rubble": "0612"})
    assert table.columns("blast") == {"a": ["4-1"], "b": ["2-1"], "c": ["1-1", "1-1"]}
    assert [table.battle.map.terrain[hex_] for hex_ in (511, 513, 518)] == ["rubble", "rubble", "forest"]


@rule("O-80", "O-78")
def test_treads_and_buildings_are_attacked_by_fives():
    table = blast({"ogre": "mark-i 0513", "hall": "reactor 0511 sp=23"})
    assert table.columns("blast") == {
        "ogre/main": ["2-1"],
        "ogre/antipersonnel": ["2-1"] * 4,
        "ogre/treads": ["2-1"] * 4,
        "hall": ["1-1"] * 5,
    }
    table = crawler({"hall": "reactor 0511 sp=23"}).play("launch crawler", "to 0512", "explode", dice=[5, 6, 4, 1, 1])
    assert table["hall"].sp == 13


@rule("O-81")
def test_no_second_missile_near_a_blast_in_one_turn():
    table = crawler({}, {"other": "missile-crawler 1201"}).play("launch crawler", "to 1220", "explode")
    assert table.refusal("launch other", "to 1214") == "O-81"
    assert table.allows("launch other", "to 1213", "explode")
    assert table.skip_to("blue", "fire").allows("launch other", "to 1214", "explode")


@rule("O-82", "O-47")
def test_a_laser_needs_a_clear_line():
    for terrain in ("forest", "swamp", "town", "rubble", "crater"):
        assert duel("laser 0501", "gev 0520", terrain={terrain: "0510"}).refusal("target foe") == "O-82"
    assert duel("laser 0501", "gev 0520", ridges=["0510/0511"]).refusal("target foe") == "O-82"
    assert duel("laser 0501", "gev 0520", terrain={"forest": "0501 0520"}).allows("target foe")
    assert duel("laser 0505", "gev 0705", terrain={"forest": "0604"}).allows("target foe")
    assert duel("laser 0501", "bomber 0520", terrain={"forest": "0510"}).allows("target foe")
    assert duel("laser 0101", "gev 2424").refusal("target foe") == "O-16"
    assert duel("missile-tank 0505", "gev 0508", terrain={"crater": "0506"}, ridges=["0507/0508"]).allows("target foe")


@rule("O-83")
def test_a_tower_fires_over_cover_but_not_into_it():
    assert duel("laser-tower 0101", "gev 2424", terrain={"forest": "0201 0102"}).allows("target foe")
    assert duel("laser-tower 0501", "gev 0520", terrain={"forest": "0520"}).refusal("target foe") == "O-83"


@rule("O-84", "O-85")
def test_a_laser_stops_an_ogre_missile_and_then_cannot_attack():
    def fired(*dice):
        table = Table(
            {"gun": "missile-copter 0505"}, {"foe": "gev 0509", "laser": "laser 1020", "hwz": "howitzer 0512"}
        )
        return table.play("end", "target foe", "fire", "intercept", dice=dice)

    assert "foe" not in fired(4, 5, 6)
    table = fired(4, 6)
    assert not table.events("fire")
    assert table.skip_to("red", "fire").refusal("target gun", "with laser") == "O-85"
    assert table.skip_to("red", "fire").allows("target gun", "with laser")


@rule("O-84", "O-75", "OH-1")
def test_a_standing_order_intercepts_unasked():
    table = crawler({"laser": "laser 1505"}, options={"standing_orders": True})
    table.play("launch crawler", "to 0509", "explode", dice=[4, 5, 1])
    assert table.events("intercept")[0].facts["needed"] == 9
    assert not table.events("explosion")


@rule("O-85", "O-86", "O-87")
def test_lasers_as_weapons_and_as_buildings():
    table = Table({"gun": "laser 0501"}, {"foe": "gev 0520", "other": "gev 0520"}).play("end")
    assert table.odds("target foe") == ["1-1"]
    assert (table["gun"].sp, Table({"gun": "laser-tower 0501"})["gun"].sp) == (30, 20)
    assert duel("laser 0501 sp=11", "gev 0520").allows("target foe")
    assert not duel("laser 0501 sp=10", "gev 0520").allows("target foe")
    table = Table({"tank": "light-tank 0505"}, {"laser": "laser 0506"}).play("move tank", "to 0506", dice=[6])
    assert table.strengths("overrun") == [(4, 2)]


@rule("AS-3.14", "O-75")
@pytest.mark.parametrize(("plan", "needs"), [("intercept", [12]), ("intercept all", [9])])
def test_a_missile_copter_intercepts_with_its_gun_or_its_missile(plan, needs):
    table = crawler({"foe": "missile-copter 0606"}).rolling(1, "launch crawler", "to 0524", "explode", plan)
    assert [event.facts["needed"] for event in table.events("intercept")] == needs
