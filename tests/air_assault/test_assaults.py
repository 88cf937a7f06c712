import pytest

from counterfire.engine.view import view
from counterfire.games.air_assault.rules import home_bound
from counterfire.games.air_assault.rules.enemy import victims
from counterfire.games.air_assault.state import SEAT
from counterfire.games.air_assault.title import TITLE
from counterfire.games.air_assault.view import ending
from tests.air_assault.table import Table, arming, battle, with_values

rule = pytest.mark.rule
HAWK = "uh-60-1"


def assault(card="allied-vip", *troops, at=5, **mission):
    """The objective is in hex 5. Pepper is Slow, with Stand-Off +1 and Evasive 1."""
    table = battle(card, band="enemy-transit", objective_hex=5, **mission).flying(HAWK, "pepper", at, stress=3)
    return table.soldiers(*troops, hex=5)


@rule("AA-10", "AA-11", "AA-20", "T-67")
def test_a_card_pays_when_drawn_and_costs_its_vp_if_it_is_not_flown():
    table = Table(so=0).aircraft(HAWK, "pepper").begin("allied-vip")
    assert (table.state.so, table.state.battalions) == (3, {})
    assert table.allows(f"send {HAWK}", "on allied-vip")
    assert "3 victory points" in table.warning("Fly the day")
    table.play("done", "done").refuses("T-10", f"send {HAWK}", "on allied-vip")
    assert table.state.vp == -3
    goals = sorted(card.goal for card in table.state.values.assaults.values())
    assert goals == sorted(["capture", "eliminate", "rescue", "retrieve"] * 2)


@rule("AA-12", "AA-15", "AA-19", "AA-26")
def test_allied_vip_is_set_up_by_its_card():
    table = arming((HAWK, "pepper"), target="allied-vip").begin()
    assert "No soldier aboard can" in table.warning("Take off")
    table.play(f"load {HAWK} medic").play("launch", dice=[7, 1, 2, 3, 4, 7])
    placed = sorted((each.hex, each.id.rpartition("-")[0], each.guard) for each in table.state.active)
    others = [(1, "aaa", False), (2, "aaa-site", False), (3, "sam", False), (4, "truck", False), (7, "truck", False)]
    assert placed == sorted([*others, *[(7, "infantry", True)] * 3, *[(7, "building", True)] * 2])
    assert (table.state.so, [each.aboard for each in table.state.soldiers.values()]) == (9, [HAWK])
    table.refuses("AA-19", "start 7 hover").play("start 8 hover", "low")
    assert table.events("turn") == [{"turn": 1, "of": 6}]


@rule("AA-27", "AA-28", "AA-29", "AA-14")
def test_soldiers_deploy_from_a_low_hover_and_attack_once_after_the_slow_pilots():
    table = battle().flying(HAWK, "pepper", 4, high=True, load=("m134",)).soldiers("riflemen-1", aboard=HAWK)
    table.enemy("scud", 5).enemy("scud", 5).enemy("scud", 6).begin()
    table.refuses("AA-27", "to 5 hover", "deploy riflemen-1").refuses("AA-27", "descend", "to 5 e", "deploy riflemen-1")
    table.play("descend", "to 5 hover", "deploy riflemen-1")
    assert table.allows("aim 5")
    table.play("end")
    table.refuses("AA-28", "shoot riflemen-1 scud-3").refuses("AA-28", "to 6 hover")
    table.play("shoot riflemen-1 scud-1", dice=[4])
    assert (table.standing, table.asking, table.state.soldiers["riflemen-1"].hex) == (
        ["scud-2", "scud-3"],
        "Withdraw",
        5,
    )


@rule("T-65", "AA-18")
def test_soldiers_fight_at_their_own_numbers_and_never_helicopters():
    table = assault("allied-vip", "riflemen-1", "specialist-2", at=1).enemy("building", 5)
    table.enemy("helicopter", 5, "same-hex").begin().play("end").refuses("T-65", "shoot riflemen-1 helicopter-2")
    assert "building-1" in table.play("shoot riflemen-1 building-1", dice=[7]).standing
    assert "building-1" not in table.play("shoot specialist-2 building-1", dice=[5]).standing


@rule("AA-14", "AA-28")
def test_soldiers_with_a_range_fire_at_what_they_see_beyond_their_hex():
    sniper = {"kind": "soldier", "weight": 1, "ordnance": 1, "hit": 5, "stock": 1, "max_range": 1}
    table = battle(tiles={5: "tile-11"}, game=with_values(weapons={"sniper": sniper})).flying(HAWK, "pepper", 1)
    table.soldiers("sniper-1", "riflemen-2", hex=5).enemy("scud", 4).enemy("scud", 6).enemy("scud", 2, cover=True)
    table.enemy("scud", 3).begin().play("end").refuses("AA-28", "shoot riflemen-2 scud-1")
    table.refuses("T-32", "shoot sniper-1 scud-2").refuses("T-26", "shoot sniper-1 scud-3")
    table.refuses("AA-28", "shoot sniper-1 scud-4")
    assert table.warning("sniper at SCUD in hex 4: 60%") == ""
    assert "scud-1" not in table.play("shoot sniper-1 scud-1", dice=[5]).standing


@rule("AA-16", "AA-22", "AA-23", "AA-13")
@pytest.mark.parametrize(
    ("card", "squad", "secured"),
    [
        ("allied-vip", "medic", True),
        ("allied-vip", "specialist", False),
        ("downed-drone", "specialist", True),
        ("downed-drone", "medic", False),
    ],
)
def test_the_right_soldier_completes_the_objective_once_the_hex_is_clear(card, squad, secured):
    table = assault(card, f"{squad}-1", at=1).enemy("scud", 5).begin().play("end")
    assert not table.state.mission.secured
    assert table.play(f"shoot {squad}-1 scud-1", dice=[10]).state.mission.secured == secured


@rule("AA-24")
def test_a_capture_needs_riflemen_who_have_not_attacked():
    table = assault("courier", "riflemen-1", at=1).enemy("scud", 5).begin().play("end")
    assert not table.play("shoot riflemen-1 scud-1", dice=[10]).state.mission.secured
    assert table.play("stay", "end").state.mission.secured


@rule("AA-21", "AA-16")
def test_an_objective_is_eliminated_by_an_attack_after_every_other_enemy():
    table = assault("bomb-maker", "riflemen-1", "riflemen-2", "riflemen-3", at=1).enemy("scud", 5).begin().play("end")
    table.refuses("AA-16", "shoot riflemen-1 objective").play("shoot riflemen-1 scud-1", dice=[4])
    assert not table.play("shoot riflemen-2 objective", dice=[3]).state.mission.secured
    assert table.play("shoot riflemen-3 objective", dice=[4]).state.mission.secured


@rule("AA-17", "AA-18")
@pytest.mark.parametrize(("origin", "failure"), [("same-hex", "AA-17"), ("card", "")])
def test_an_aircraft_that_destroys_a_guard_fails_the_mission(origin, failure):
    table = battle("allied-vip", objective_hex=5).flying("ah-64a-1", "rock", 5).enemy("scud", 5, origin).begin()
    if failure:
        assert "Only soldiers may" in table.play("aim 5", "add cannon", "fire").warning("Fire at SCUD")
        table.play("target scud-1", dice=[10])
    else:
        table.play("aim 5", "add cannon", "fire", dice=[10])
    assert (table.standing, table.state.mission.failure) == ([], failure)


@rule("AA-11", "AA-12", "AA-25", "AA-30", "AA-37")
def test_success_needs_the_objective_and_every_soldier_home():
    def home(*boarding):
        table = assault("allied-vip", "medic-1", secured=True).begin()
        table.play(*(f"board {HAWK} {id_}" for id_ in boarding), *["end"] * (len(boarding) < 2), "end")
        return table.play(f"withdraw {HAWK}").state

    won = home("objective", "medic-1")
    assert (won.vp, won.pilots["pepper"].stress, won.pilots["pepper"].xp) == (3, 3 + 2 - 3, 2)
    for lost, left in ((home("objective"), "1 soldier"), (home("medic-1"), "the VIP")):
        stored = home_bound.verdict(lost)
        assert ending.in_full(lost, stored) == f"Allied VIP: mission failed. You left {left} behind."
        assert stored.endswith("The objective or some of the soldiers were left behind.")
        assert (lost.vp, lost.mission.failure, lost.pilots["pepper"].xp) == (-3, "AA-25", 1)


@rule("AA-30", "AA-25", "AA-2")
def test_extraction_needs_a_low_hover_and_free_transport():
    table = assault("allied-vip", "medic-1", "medic-2", "medic-3").flying("ah-6-2", "acorn", 5)
    table.flying("ah-64a-3", "rock", 5).flying("uh-60-4", "rooster", 5, high=True).begin()
    table.refuses("AA-25", "board ah-64a-3 medic-1").refuses("AA-30", "board uh-60-4 medic-1")
    table.refuses("AA-2", "board ah-6-2 medic-1", "board ah-6-2 medic-2", "board ah-6-2 medic-3")
    table.refuses("AA-30", f"board {HAWK} objective")


def buttons(table):
    return [button.label for button in TITLE.scene(view(table.match, SEAT)).buttons]


def pick_up(load, waiting=2, lift=(HAWK, "pepper"), band="front-line", **fields):
    """At the Front Line, a UH-60's limit is 8 - 1 WP. Each soldier weighs 1, as does an AGM-114."""
    table = battle("allied-vip", band=band, objective_hex=5, secured=True).flying(*lift, 5, load=load, **fields)
    return table.soldiers(*(f"riflemen-{n}" for n in range(1, waiting + 1)), hex=5).begin()


@rule("AA-25", "AA-5")
def test_boarding_soldiers_count_against_the_weight_limit_and_ordnance_makes_room():
    table = pick_up(("agm-114",) * 6)
    assert {"Board all who fit", "Everyone aboard"} & set(buttons(table)) == {"Board all who fit"}
    table.refuses("AA-25", f"discard {HAWK} agm-114").play(f"board {HAWK} riflemen-1")
    assert "Jettison AGM-114" in buttons(table.refuses("AA-25", f"board {HAWK} riflemen-2"))
    table.play(f"discard {HAWK} agm-114", f"board {HAWK} riflemen-2", f"board {HAWK} objective")
    assert (len(table.state.aircraft[HAWK].load), table.state.deployed) == (5, [])
    assert "Everyone aboard" in buttons(pick_up(("agm-114",) * 5))


@rule("AA-25", "AA-3")
def test_pylon_damage_keeps_no_soldier_off_but_the_band_does():
    everyone = [f"board {HAWK} riflemen-{n}" for n in range(1, 7)]
    assert pick_up((), 6, damage=("pylon",) * 2).allows(*everyone)
    pick_up(("agm-114",), 6, damage=("pylon",) * 2).refuses("AA-25", *everyone[:3])
    pick_up((), 6, band="enemy-rear").refuses("AA-25", *everyone)


def test_the_bot_jettisons_only_what_it_must_and_keeps_its_fuel():
    table = pick_up(("fuel-tank", *["agm-114"] * 5))
    while table.asking == "Extract":
        table.play(*TITLE.regular_bot().choose(view(table.match, SEAT), None))
    assert (table.state.aircraft[HAWK].load, table.state.deployed) == (("fuel-tank", *["agm-114"] * 3), [])


def test_the_page_warns_before_fuel_strands_the_soldiers():
    assert "Fuel is running out" in assault("allied-vip", "medic-1", at=1, turn=3).begin().warning("End its turn")
    assert not assault("allied-vip", "medic-1", at=1, turn=2).begin().warning("End its turn")
    assert "last chance" in assault("allied-vip", "medic-1", turn=4).begin().warning("Not yet")
    assert "mission fails" in assault("allied-vip", "medic-1", at=1).begin().play("end").warning("Everyone goes home")


def test_the_page_warns_before_soldiers_land_on_the_last_safe_turn():
    def landing(turn):
        return assault(turn=turn).soldiers("medic-1", aboard=HAWK).begin().warning("Deploy everyone")

    assert "past your fuel" in landing(4)
    assert not landing(3)


def test_only_an_armed_aircraft_is_invited_to_attack():
    for load, left in (((), "Move"), (("m134",), "Move, attack")):
        table = battle().flying(HAWK, "pepper", 1, load=load).enemy("scud", 1).begin()
        assert view(table.match, SEAT).prompt.endswith(f". {left} or end its turn.")


@pytest.mark.parametrize(("unit", "main"), [("building", "Cease fire"), ("scud", "Medic at SCUD: 30%")])
def test_a_hopeless_shot_is_never_the_main_button(unit, main):
    table = assault("allied-vip", "medic-1", at=1).enemy(unit, 5).begin().play("end")
    assert [button.label for button in TITLE.scene(view(table.match, SEAT)).buttons if button.primary] == [main]


def test_placing_aircraft_is_part_of_the_battle():
    table = arming((HAWK, "pepper")).begin()
    assert TITLE.scene(view(table.match, SEAT)).phase == "Arm"
    assert TITLE.scene(view(table.play("launch").match, SEAT)).phase == "Battle"


@rule("AA-31", "AA-32")
def test_only_armed_enemies_in_their_hex_fire_at_soldiers_or_at_an_aircraft_there():
    table = assault("allied-vip", "medic-1", at=4).enemy("infantry", 5).enemy("scud", 5).enemy("sam", 6).begin()
    assert [shot["enemy"] for shot in table.events("ground-fire")] == ["infantry-1"]
    assert [shot["enemy"] for shot in table.events("enemy-fire")] == ["sam-3"]
    table = assault("allied-vip", "medic-1").enemy("infantry", 5).begin().play("end", dice=[HAWK])
    assert (table.events("ground-fire"), len(table.events("enemy-fire"))) == ([], 1)


@rule("AA-31", "T-40")
def test_soldiers_in_an_enemys_hex_are_nearer_than_an_aircraft_next_door():
    table = assault("allied-vip", "medic-1", at=4).enemy("infantry", 5)
    assert victims(table.state, table.state.enemies["infantry-1"]) == ["medic-1"]
    table.state.soldiers.clear()
    assert victims(table.state, table.state.enemies["infantry-1"]) == [HAWK]


@rule("AA-33")
@pytest.mark.parametrize(
    ("squad", "draws", "left"),
    [
        ("riflemen", [], [False]),
        ("riflemen", ["one-hit"], [True]),
        ("riflemen", ["one-hit", "one-hit"], []),
        ("riflemen", ["two-hits"], []),
        ("specialist", ["one-hit"], []),
    ],
)
def test_one_hit_flips_and_two_eliminate(squad, draws, left):
    table = assault("allied-vip", f"{squad}-1", at=7).enemy("apc", 5).enemy("apc", 5).begin(*draws)
    assert [each.flipped for each in table.state.soldiers.values()] == left


@rule("AA-34")
def test_passengers_are_lost_with_their_aircraft():
    table = assault(secured=True, carrier=HAWK).soldiers("medic-1", aboard=HAWK).enemy("aaa", 5).begin("heavy-killed")
    assert (table.state.soldiers, table.state.mission.failure, table.state.vp) == ({}, "AA-34", -5)


@rule("AA-34")
def test_the_objective_is_not_lost_with_an_escort():
    table = assault(at=1, secured=True, carrier=HAWK).flying("ah-64a-2", "rock", 10).enemy("aaa", 10)
    assert table.begin("heavy-killed").state.aircraft["ah-64a-2"].status == "lost"
    assert not table.state.mission.failure


@rule("AA-35")
def test_an_objective_that_is_aboard_is_safe_from_friendly_fire():
    table = battle("allied-vip", objective_hex=5, secured=True, carrier=HAWK).flying(HAWK, "pepper", 5)
    table.flying("a-10a-2", "thor", 5, "e", load=("mk-20",)).enemy("scud", 5).begin()
    assert table.needs("act a-10a-2", "aim 5", "add mk-20") == [4]


@rule("AA-35", "AA-36")
def test_friendly_fire_subtracts_the_pilots_skill():
    table = battle("allied-vip", objective_hex=5).flying("a-10a-1", "thor", 5, "e", load=("mk-20",))
    table.soldiers("riflemen-1", "riflemen-2", hex=5).enemy("scud", 5).begin()
    assert table.needs("aim 5", "add mk-20") == [4, 8]
    assert "against your soldiers" in table.warning("Fire", "aim 5", "add mk-20")
    table.play("aim 5", "add mk-20", "fire", dice=[4, 7, 8, 8])
    assert (table.standing, list(table.state.soldiers), table.state.vp) == ([], ["riflemen-1"], -1)
    assert table.state.mission.failure == "AA-35"


@rule("AA-38")
def test_soldiers_left_behind_on_an_ordinary_mission_do_not_fail_it():
    table = battle().flying(HAWK, "pepper", 1).soldiers("riflemen-1", hex=5).enemy("scud", 5).begin().play("end")
    table.play("shoot riflemen-1 scud-1", dice=[4]).play(f"withdraw {HAWK}")
    assert (table.state.vp, len(table.events("left-behind"))) == (3, 1)
