import pytest

from counterfire.games.air_assault.rules.home_bound import strength
from tests.air_assault.table import arming, battle

rule = pytest.mark.rule
HOG, HAWK = ("a-10a-1", "thor"), ("uh-60-1", "pepper")


@rule("T-12", "T-8")
def test_the_band_and_pylon_damage_cut_the_load_and_fueling_priority_restores_the_band():
    table = arming(HOG, band="enemy-rear", damage=("pylon",)).begin()
    table.play("arm a-10a-1 mk-83*4 mk-82*1").refuses("T-12", "load a-10a-1 mk-82")
    table.play("fuel", "arm a-10a-1 mk-83*6").refuses("T-12", "load a-10a-1 mk-82").refuses("T-12", "unfuel", "launch")
    assert table.play("launch").state.so == 9


@rule("T-13", "T-7")
@pytest.mark.parametrize(("points", "cost"), [(0, 0), (10, 1), (11, 2)])
def test_ten_ordnance_points_cost_one_so(points, cost):
    assert arming(HOG, so=2).begin().play(f"arm a-10a-1 mk-20*{points}", "launch").state.so == 2 - cost


@rule("T-13", "T-7", "T-37", "T-61")
def test_what_is_barred():
    table = arming(HOG, so=1).begin().refuses("T-13", "load a-10a-1 bgm-71").refuses("T-13", "arm a-10a-1 mk-20*11")
    assert table.allows("arm a-10a-1 mk-82*8")
    table.refuses("T-37", "arm a-10a-1 mk-82*9").refuses("AA-2", "load a-10a-1 medic")


@rule("AA-2", "AA-5", "AA-26", "T-63")
def test_soldiers_count_against_transport_and_weight():
    table = arming(HAWK, band="friendly-transit").begin()
    assert table.allows("arm uh-60-1 riflemen*3 agm-114*5")
    assert table.refuses("AA-5", "arm uh-60-1 riflemen*3 agm-114*6").allows("arm uh-60-1 riflemen*6")
    table.refuses("AA-2", "arm uh-60-1 riflemen*6 medic*1")


@rule("AA-8", "AA-9")
def test_one_cannon_counter_and_none_beside_a_built_in_cannon():
    table = arming(HAWK, ("ah-64a-2", "rock"), ("mh-6-3", "umber")).begin().refuses("AA-8", "load ah-64a-2 m134")
    table.refuses("AA-8", "load uh-60-1 m134", "load uh-60-1 gau-19")
    assert table.allows("load mh-6-3 m134-x2")
    table.refuses("T-13", "load mh-6-3 gau-19-x2")


@rule("T-11")
def test_an_aborted_mission_is_a_day_of_rest():
    assert arming(HOG, stress=3).begin().play("abort").stress("thor") == 1


@rule("T-14", "AA-8", "AA-14")
def test_an_event_hits_unless_ordnance_is_discarded():
    table = arming(HOG).begin().play("arm a-10a-1 mk-83*1", "launch", dice=["missile-launch"]).play("discard")
    assert (table.state.aircraft["a-10a-1"].load, table.events("hit")) == ((), [])
    table = arming(HAWK).begin().play("arm uh-60-1 m134*1 medic*1")
    assert table.play("launch", dice=["small-arms", "light-2-stress"]).stress("pepper") == 2


@rule("T-14", "T-17")
def test_target_bound_events():
    def flown(event):
        return arming(HOG).begin().play("launch", dice=[event])

    assert flown("tailwind").play("start 7 w", "low").events("turn") == [{"turn": 1, "of": 6}]
    assert not flown("nap-of-the-earth").play("start 1 e", "low").events("enemy-fire")
    assert (len(flown("supply-road").standing), strength(flown("supply-road").state)) == (13, 16)
    assert strength(flown("friendly-artillery").play("remove aaa-2").state) == 14


@rule("T-14")
def test_home_bound_events():
    def home(event):
        table = battle().flying("a-10a-1", "thor", 7, "e", load=("mk-83",)).enemy("command", 4).begin()
        return table.play("leave", dice=[event])

    assert (home("headwind").stress("thor"), home("supply-road").state.so) == (2, 11)
    assert (home("friendly-artillery").play("discard").state.vp, home("nap-of-the-earth").state.pilots["thor"].xp) == (
        1,
        2,
    )


@rule("T-15", "T-48")
def test_old_damage_tells_at_take_off():
    assert arming(HOG, damage=("bullet-holes",) * 2 + ("engine",)).begin().play("launch", dice=[3]).stress("thor") == 2
    table = arming(HOG, damage=("engine",)).begin().play("launch", dice=[2, *[1] * 12, 4])
    assert table.events("rescued") == [{"pilot": "thor", "modifier": 2}]


@rule("T-16")
@pytest.mark.parametrize(
    ("face", "turns", "scouts", "stress"), [(1, 5, 0, 2), (3, 6, 1, 2), (6, 7, 1, 2), (9, 9, 1, 1)]
)
def test_the_scout_roll(face, turns, scouts, stress):
    table = arming(HOG, stress=2)
    table.state.scouts, table.state.scouted = 1, ("mechanized",)
    table.begin().play("launch").play("start 7 w", "low", dice=[face])
    assert (table.events("turn")[0]["of"], table.state.scouts, table.stress("thor")) == (turns, scouts, stress)


@rule("T-19", "T-20", "T-21")
def test_the_battlefield_is_laid_out():
    table = arming(HOG).battalion(half=True).begin().play("launch", dice=["tile-11", 1, 2, 3, 4, 5, 6])
    assert sorted(table.state.mission.tiles) == sorted(table.state.setting.campaign.tiles)
    assert [(each.id, each.hex) for each in table.state.active][::5] == [("aaa-1", 1), ("tank-6", 6)]
    table.refuses("T-21", "start 5 e").refuses("T-21", "start 1 hover").refuses("T-21", "start 1 e", "low")
    assert table.allows("start 1 e", "high")
    assert table.allows("start 1 se", "low")


@rule("T-48")
@pytest.mark.parametrize(("face", "stress"), [(3, None), (4, 6), (6, 4), (7, 2)])
def test_weapons_spent_help_a_rescue(face, stress):
    table = battle(downed=(("rock", 0),)).flying("a-10a-1", "thor", 7, "e", load=("mk-83",))
    table.aircraft("ah-64a-2", "rock", task="mechanized", status="lost").begin().play("leave")
    table.play("spend a-10a-1 mk-83", dice=[face])
    assert table.state.pilots["rock"].killed if stress is None else table.stress("rock") == stress + 1


@rule("T-50", "T-53", "T-68")
@pytest.mark.parametrize(
    ("points", "outcome", "vp", "xp"), [(11, "unchanged", 0, 1), (10, "half", 0, 1), (2, "destroyed", 3, 2)]
)
def test_the_fate_of_battalion_3a(points, outcome, vp, xp):
    table = battle().flying("a-10a-1", "thor", 7, "e").enemy("aaa", 4, "extra")
    for _ in range(points):
        table.enemy("apc", 4)
    state = table.begin().play("leave").state
    assert (state.mission.outcome, state.vp, state.pilots["thor"].xp) == (outcome, vp, xp)
    assert [each.half for each in state.battalions.values()] == {"unchanged": [False], "half": [True], "destroyed": []}[
        outcome
    ]


@rule("T-51", "T-53", "T-69")
def test_stress_and_promotion_after_a_mission():
    table = battle(band="enemy-rear").flying("a-10a-1", "halo", 7, "e", stress=1, xp=5).begin().play("leave")
    halo = table.state.pilots["halo"]
    assert (halo.level, halo.stress, halo.xp) == (3, 1 + 3 - 1, 5 + 2 - 6)
