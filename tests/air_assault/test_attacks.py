from fractions import Fraction

import pytest

from counterfire.engine import BadInput
from counterfire.games.air_assault.calculator import odds
from counterfire.games.air_assault.title import TITLE
from tests.air_assault.table import battle

rule = pytest.mark.rule


def thunderbolt(*load, pilot="viper", table=None, **fields):
    """Viper is Fast, with Strike +0 and Stand-Off -1."""
    return (table or battle()).flying("a-10a-1", pilot, 5, "e", load=load, **fields)


@rule("T-34", "T-35")
def test_named_counters_are_all_spent_and_one_hit_kills():
    table = thunderbolt("mk-83", "mk-83", "mk-83", "mk-82").enemy("tank", 5).begin()
    table.refuses("T-34", "aim 5", "fire").refuses("T-34", "aim 5", "add mk-82", "add cannon")
    table.refuses("T-34", "aim 5", "add mk-82", "add mk-82")
    table.play("aim 5", *["add mk-83"] * 3, "fire", dice=[5, 6])
    assert [shot["destroyed"] for shot in table.events("attack")] == [False, True]
    assert table.state.aircraft["a-10a-1"].load == ("mk-82",)


@rule("T-35", "T-36", "T-45", "T-46", "T-52")
@pytest.mark.parametrize(
    ("fields", "cannon", "strike", "stand_off"),
    [
        ({}, 4, 4, 5),
        ({"level": "ace"}, 2, 2, 2),
        ({"stress": 4}, 4, 4, 5),
        ({"stress": 5}, 6, 6, 7),
        ({"damage": ("hud", "hud")}, 4, 8, 5),
        ({"damage": ("display",)}, 4, 4, 7),
        ({"damage": ("cannon",)}, 6, 4, 5),
        ({"attack_penalty": 1}, 5, 5, 6),
    ],
)
def test_modifiers(fields, cannon, strike, stand_off):
    table = thunderbolt("lau-61", **fields).enemy("scud", 5).enemy("scud", 6).begin()
    assert table.needs("aim 5", "add cannon") == [cannon]
    assert table.needs("aim 5", "add lau-61") + table.needs("aim 6", "add lau-61") == [strike, stand_off]


@rule("T-45", "T-52", "T-36")
def test_what_bars_an_attack():
    def table(**fields):
        return thunderbolt("lau-61", **fields).enemy("scud", 5).enemy("scud", 6).begin()

    table(stress=6).refuses("T-52", "aim 5")
    hit = table(effects=("no-strike",)).refuses("T-45", "aim 5", "add lau-61")
    assert hit.allows("aim 5", "add cannon")
    assert hit.allows("aim 6")
    assert table(effects=("no-cannon",)).refuses("T-45", "aim 5", "add cannon").allows("aim 5", "add lau-61")
    assert table(effects=("no-stand-off",)).refuses("T-45", "aim 6").allows("aim 5")


@rule("T-32", "T-26", "T-23")
def test_ridges_cover_and_range_protect():
    hidden = thunderbolt("agm-65", table=battle(tiles={6: "tile-11"})).enemy("scud", 7).begin()
    assert hidden.refuses("T-32", "aim 7").allows("climb", "aim 7")
    assert thunderbolt("agm-65", table=battle(tiles={5: "tile-11"})).enemy("scud", 3).begin().allows("aim 3")
    table = thunderbolt("lau-61").enemy("scud", 6, cover=True).enemy("scud", 7).begin()
    assert table.refuses("T-26", "aim 6").refuses("T-23", "aim 7").allows("to 6 e", "aim 6")


@rule("T-37")
def test_weapon_notations():
    table = thunderbolt("agm-114", "aim-9", "gbu-12", "lau-61").enemy("infantry", 6).enemy("helicopter", 7)
    table.enemy("scud", 4).begin()
    table.refuses("T-37", "aim 6", "add agm-114").refuses("T-37", "aim 6", "add aim-9")
    table.refuses("T-37", "aim 6", "add gbu-12")
    assert table.allows("aim 7", "add aim-9")
    table.refuses("T-37", "aim 7", "add agm-114")
    assert "scud-3" not in table.play("climb", "aim 6", "add gbu-12", "fire").play("target scud-3", dice=[5]).standing


@rule("T-37")
@pytest.mark.parametrize(("face", "load"), [(7, ()), (8, ("lau-61",))])
def test_a_rocket_pod_is_kept_on_its_modified_roll(face, load):
    table = thunderbolt("lau-61").enemy("scud", 6).begin().play("aim 6", "add lau-61", "fire", dice=[face])
    assert table.state.aircraft["a-10a-1"].load == load


@rule("T-37")
def test_a_hex_attack_rolls_against_every_ground_unit():
    table = thunderbolt("mk-20").enemy("truck", 5).enemy("tank", 5).enemy("helicopter", 5).begin()
    assert table.play("aim 5", "add mk-20", "fire", dice=[4, 7]).standing == ["tank-2", "helicopter-3"]


@rule("T-64", "AA-8")
def test_a_pair_of_guns_rolls_two_dice_at_one_target_and_is_not_spent():
    table = battle().flying("uh-60-1", "sable", 5, load=("m134-x2",)).enemy("scud", 5).enemy("scud", 5).begin()
    table.play("aim 5", "add m134-x2", "fire", dice=[1, 8])
    assert (len(table.standing), table.state.aircraft["uh-60-1"].load) == (1, ("m134-x2",))


@rule("T-62")
def test_the_gunship_and_the_drones():
    table = battle().flying("ac-130-1", "neon", 5, "e", high=True, level="skilled").enemy("scud", 4, cover=True)
    table.flying("rq-1-2", "", 4, "e", high=True).flying("rq-1-3", "", 4, "e", high=True).begin()
    assert table.needs("aim 4", "add cannon", "add cannon-2", "add cannon-3") == [3, 1, -1]
    table.refuses("T-21", "descend")


def fired_at(table):
    return [shot["aircraft"] for shot in table.events("enemy-fire")]


@rule("T-38", "T-40", "T-41", "T-32")
def test_each_unit_fires_at_the_nearest_aircraft_in_range_and_sight():
    def table(place, hex_=6, tiles=None):
        return battle(tiles=tiles).flying("ah-64a-1", "rock", hex_, place).enemy("aaa", 4).enemy("scud", hex_)

    assert fired_at(table("e").begin()) == []
    assert len(table("hover").begin().events("hit")) == 2
    assert fired_at(table("e", 5, {4: "tile-11"}).begin()) == []
    assert fired_at(table("hover").flying("ah-64a-2", "montana", 5).begin()) == ["ah-64a-2"]
    assert fired_at(table("hover").flying("ah-64a-2", "montana", 6).begin("ah-64a-2")) == ["ah-64a-2"]


@rule("T-39")
def test_only_helicopters_move():
    table = battle().flying("ah-64a-1", "rock", 7, "w").enemy("helicopter", 4).enemy("tank", 4).begin()
    assert [each.hex for each in table.state.active] == [5, 4]


def under_fire(*dice, unit="aaa", id_="a-10a-1", pilot="thor", place="e", **fields):
    return battle().flying(id_, pilot, 5, place, **fields).enemy(unit, 5).enemy("scud", 1).begin(*dice)


@rule("T-42")
def test_evasive_cancels_light_hits_first():
    table = battle().flying("ah-64a-1", "eagle", 5, "e").enemy("aaa", 5).enemy("apc", 5).begin()
    assert (len(table.events("hit")), table.events("harmless")) == (2, [])


@rule("T-37")
def test_an_ecm_pod_cancels_a_hit_on_7():
    assert len(under_fire(1, 6, 7, load=("ecm-pod",)).events("hit")) == 1


@rule("T-43", "AA-1")
@pytest.mark.parametrize(
    ("id_", "pilot", "stress"), [("ah-1-1", "grandpa", 0), ("uh-60-1", "quill", 0), ("mh-6-1", "vesper", 1)]
)
def test_a_face_that_names_the_type_does_nothing(id_, pilot, stress):
    assert under_fire("light-1-stress-ah-1", unit="apc", id_=id_, pilot=pilot, level="green").stress(pilot) == stress


@rule("T-44", "T-66")
def test_the_cups():
    assert [len(battle().state.setting.cups[cup].classes) for cup in ("light", "heavy", "ground")] == [40, 40, 10]


@rule("T-45", "T-46")
def test_passing_hits_last_to_the_end_of_the_aircrafts_next_turn():
    table = under_fire("heavy-altitude", "heavy-no-hover-av-8b", id_="ah-64a-1", pilot="rock", place="hover")
    table.refuses("T-46", "edge e low").play("edge e high").refuses("T-46", "descend").refuses("T-46", "to 6 hover")
    table.play("to 6 e")
    assert (table.state.aircraft["ah-64a-1"].high, table.state.aircraft["ah-64a-1"].effects) == (True, ())


@rule("T-45", "T-49")
def test_a_wound_grounds_the_guns_and_a_second_kills():
    table = under_fire("heavy-wounded-ah-64").refuses("T-45", "aim 5")
    assert table.stress("thor") == 4
    dead = under_fire("heavy-wounded-ah-64", "heavy-wounded-ah-64")
    assert (dead.state.pilots["thor"].killed, dead.events("crash") != []) == (True, True)
    assert under_fire("heavy-killed").state.vp == -2


@rule("T-45", "AA-3", "AA-14")
def test_pylon_damage_drops_ordnance_but_never_soldiers():
    table = battle().flying("uh-60-1", "sable", 5, "e", level="green", load=("agm-114",)).enemy("apc", 5)
    table.soldiers(*(f"riflemen-{n}" for n in range(6)), aboard="uh-60-1").begin("light-pylon")
    assert (table.state.aircraft["uh-60-1"].load, len(table.state.soldiers)) == ((), 6)


@rule("T-47", "T-49")
def test_an_aircraft_crashes_when_structure_hits_exceed_its_rating():
    assert not under_fire("heavy-structure", damage=("structure",) * 2).events("crash")
    assert under_fire("heavy-structure", 9, damage=("structure",) * 3).state.vp == -1
    drone = battle().flying("rq-1-1", "", 5, "e", high=True).enemy("aaa", 5).enemy("aaa", 5).begin("heavy-structure")
    assert (len(drone.events("drone-lost")), drone.state.vp) == (1, 0)


@pytest.mark.parametrize(
    ("weapon", "target", "skill", "tenths"),
    [
        ("mk-20", "apc", 2, 7),
        ("mk-20", "riflemen", 2, 3),
        ("agm-114", "tank", 0, 5),
        ("mk-82", "building", 0, 0),
        ("agm-65", "truck", 0, 10),
        ("specialist", "building", 0, 6),
        ("m134-x2", "apc", 0, Fraction(51, 10)),
        ("a-10a", "helicopter", 1, 8),
    ],
)
def test_the_odds_command(weapon, target, skill, tenths):
    assert odds(TITLE.values(), weapon=weapon, target=target, skill=skill).chances == {
        "destroyed": Fraction(tenths) / 10
    }


@pytest.mark.parametrize(
    ("weapon", "target", "message"),
    [
        ("agm-114", "infantry", "T-37"),
        ("mk-82", "medic", "AA-35"),
        ("mk20", "tank", "mk-20"),
        ("ecm-pod", "tank", "T-37"),
    ],
)
def test_the_odds_command_refuses_what_the_rules_do(weapon, target, message):
    with pytest.raises(BadInput, match=message):
        odds(TITLE.values(), weapon=weapon, target=target)
