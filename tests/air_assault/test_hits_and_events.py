"""What the enemy, the hit counters and the event cards do, and what the log says of it."""

from collections import Counter
from fractions import Fraction

import pytest

from counterfire.engine.view import view
from counterfire.games.air_assault.rules.enemy import DrawPopUp
from counterfire.games.air_assault.state import SEAT
from tests.air_assault.table import Table, arming, battle

rule = pytest.mark.rule
RIDGED = dict.fromkeys(range(1, 11), "tile-6")


def shot_at(*script, by="tank", aircraft="ah-64a-1", pilot="rock", place="hover", **fields):
    """Rock is Slow and has no Evasive, so the enemy fires first. A Tank gives one Light hit, and AAA two Heavy."""
    return battle().flying(aircraft, pilot, 5, place, **fields).enemy(by, 5).begin(*script)


def launched(*script, load=(), **settings):
    return arming(("ah-64a-1", "rock"), load=load, **settings).begin().play("launch", dice=script)


def flying_home(*script, **fields):
    table = battle().flying("ah-64a-1", "rock", 0, **fields).enemy("command", 1).enemy("command", 1).enemy("sam", 1)
    table.state.stage = "home-bound"
    return table.begin(*script)


@rule("T-24")
@pytest.mark.parametrize(("campaign", "no_enemy"), [("iraq-1991", 22), ("libya-1984", 20)])
def test_the_cup_of_pop_ups_lacks_those_that_are_out(campaign, no_enemy):
    state = Table(campaign=campaign).enemy("pop-up-aaa", 1, "extra").enemy("pop-up-apc", 1).state
    cup = Counter(DrawPopUp().roll(state).classes)
    assert (cup["-"], cup["pop-up-aaa"], cup["pop-up-apc"]) == (no_enemy, 1, 2)


@rule("T-24", "T-40")
def test_the_log_says_when_nothing_pops_up_or_fires():
    low, high = (battle().flying("ah-64a-1", "rock", 5, high=high).begin() for high in (False, True))
    assert low.events("no-draws") == low.events("no-fire") == [{"remark": True}]
    assert high.events("no-draws") == shot_at().events("no-fire") == []


@rule("T-25")
@pytest.mark.parametrize(("face", "hexes"), [(1, []), (2, [5]), (3, [5]), (4, [9]), (5, [9])])
def test_each_face_of_the_cover_roll_up_to_five(face, hexes):
    table = battle(tiles=RIDGED).flying("ah-64a-1", "tex", 5).enemy("scud", 5).enemy("scud", 9)
    table.enemy("scud", 9, destroyed=True).begin(face)
    assert [enemy.hex for enemy in table.state.active if enemy.cover] == hexes
    assert (len(table.events("cover")), table.events("uncover")) == (len(hexes), [])


@rule("T-25")
@pytest.mark.parametrize(("face", "verb"), [(9, "take"), (10, "leave")])
def test_the_player_is_told_which_way_cover_goes(face, verb):
    table = battle(tiles=RIDGED).flying("ah-64a-1", "tex", 5)
    assert f"{verb} cover" in table.enemy("scud", 1, cover=True).enemy("scud", 9, cover=True).begin(face).prompt()


@rule("T-32", "T-40")
@pytest.mark.parametrize("high", [False, True])
def test_a_ridge_hides_only_an_aircraft_at_low(high):
    table = battle(tiles={5: "tile-11"}).flying("ah-64a-1", "rock", 5, high=high).enemy("infantry", 6).begin()
    assert len(table.events("enemy-fire")) == high


@rule("T-45", "T-46")
def test_attack_hits_add_up_and_end_with_the_aircrafts_turn():
    table = shot_at("heavy-attack-2", "heavy-attack-2", by="aaa")
    assert table.state.aircraft["ah-64a-1"].attack_penalty == 4
    assert table.play("end").state.aircraft["ah-64a-1"].attack_penalty == 0


@rule("T-46")
def test_a_second_altitude_hit_changes_nothing():
    table = shot_at("heavy-altitude", "heavy-altitude", by="aaa")
    assert table.state.aircraft["ah-64a-1"].high
    assert table.events("thrown") == [{"aircraft": "ah-64a-1", "high": True, "remark": True}]
    assert not shot_at("light-no-cannon").state.aircraft["ah-64a-1"].high


@rule("T-46")
def test_an_altitude_hit_does_nothing_to_the_gunship():
    """As a Newbie, Neon evades three of the four hits."""
    table = battle().flying("ac-130-1", "neon", 5, "e", high=True, level="newbie").enemy("aaa", 5).enemy("aaa", 5)
    table.begin("heavy-altitude")
    assert table.state.aircraft["ac-130-1"].high
    assert [facts["hit"] for facts in table.events("harmless")] == ["heavy-altitude"]


@rule("T-45", "T-49")
def test_a_killed_hit_costs_the_aircraft_and_the_pilot():
    table = battle().flying("ah-64a-1", "rock", 5).enemy("aaa", 5).enemy("scud", 1).begin("heavy-killed")
    assert (table.state.pilots["rock"].killed, table.state.vp, table.events("rescued")) == (True, -2, [])


@rule("T-42", "T-43")
def test_hits_are_drawn_once_and_not_again_in_the_next_turn():
    table = battle().flying("ah-64a-1", "rock", 5).enemy("tank", 5).enemy("aaa", 5).begin()
    aircraft = table.state.aircraft["ah-64a-1"]
    assert (aircraft.light, aircraft.heavy) == (0, 0)


@rule("T-43", "AA-1")
@pytest.mark.parametrize(("aircraft", "pilot", "cited"), [("ah-1-1", "grandpa", "T-43"), ("uh-60-1", "pepper", "AA-1")])
def test_a_negated_hit_cites_the_supplement_only_for_a_new_aircraft(aircraft, pilot, cited):
    faces = Table().state.values.hits.items()
    face = next(id_ for id_, face in faces if (face.side, face.ignored_by) == ("light", "ah-1"))
    assert shot_at(face, aircraft=aircraft, pilot=pilot, level="green").cited("negated") == [cited]


@rule("T-37")
@pytest.mark.parametrize(("face", "jammed"), [(6, 0), (7, 1), (10, 1)])
def test_an_ecm_pod_cancels_a_hit_on_seven(face, jammed):
    table = shot_at(1, face, aircraft="a-10a-1", pilot="thor", place="e", load=("ecm-pod",))
    assert [len(table.events(kind)) for kind in ("jammed", "not-jammed", "harmless")] == [jammed, *[1 - jammed] * 2]


@rule("T-45", "T-12", "AA-8")
@pytest.mark.parametrize(("carried", "dropped"), [(5, 0), (6, 1), (7, 2)])
def test_a_pylon_hit_drops_only_what_is_over_the_new_limit(carried, dropped):
    """8 WP, less 1 for the Front Line and 2 for the hit, leave 5."""
    table = shot_at("light-pylon", load=("agm-114",) * carried)
    assert table.cited("discard") == ["T-45"] * dropped


@rule("AA-8")
def test_a_cannon_counter_may_be_dropped_after_a_pylon_hit():
    table = shot_at("light-pylon", aircraft="mh-6-1", pilot="pepper", level="green", load=("m134-x2",))
    assert table.state.aircraft["mh-6-1"].load == ()


@rule("AA-32", "AA-33")
@pytest.mark.parametrize(
    ("counter", "fate", "cited"),
    [("no-effect", "unharmed", "AA-32"), ("one-hit", "flipped", "AA-33"), ("two-hits", "eliminated", "AA-33")],
)
def test_the_log_tells_what_ground_fire_did(counter, fate, cited):
    table = battle().flying("ah-64a-1", "rock", 1).soldiers("riflemen-1", hex=10).enemy("tank", 10).begin(counter)
    assert ([facts["fate"] for facts in table.events("ground-fire")], table.cited("ground-fire")) == ([fate], [cited])


@rule("T-14")
def test_an_events_hits_are_taken_or_bought_off():
    table = launched("small-arms", load=("agm-114", "agm-114"))
    assert "(AH-64A" in table.prompt()
    assert (len(table.play("decline").events("harmless")), table.events("cannot-discard")) == (2, [])
    table = launched("small-arms", load=("agm-114", "agm-114")).play("discard")
    assert (table.events("harmless"), table.cited("discard")) == ([], ["T-14"])
    table = launched("small-arms")
    assert (len(table.events("harmless")), table.events("cannot-discard")) == (2, [{"remark": True}])


@rule("T-14", "AA-8")
def test_a_cannon_counter_is_not_offered_to_pay_for_an_event():
    table = arming(("uh-60-1", "pepper"), load=("m134", "agm-114")).begin().play("launch", dice=["small-arms"])
    assert table.play("discard").state.aircraft["uh-60-1"].load == ("m134",)


@rule("T-14")
def test_each_leg_has_its_own_half_of_the_card():
    out, home = launched("supply-road"), flying_home("supply-road")
    assert [facts["home"] for facts in out.events("event") + home.events("event")] == [False, True]
    assert [len(table.events("appear")) for table in (out, launched())] == [1, 0]
    assert home.events("points") == [{"amount": 1, "what": "so", "total": 11, "remark": True}]
    assert not out.state.mission.event


@rule("T-14")
def test_ordnance_buys_an_events_benefit():
    table = flying_home("friendly-artillery", load=("lau-61",))
    assert "(" not in table.prompt()
    assert table.play("discard").events("points") == [{"amount": 1, "what": "vp", "total": 1, "remark": True}]
    assert flying_home("missile-launch").events("cannot-discard") == []


@rule("T-14", "T-53")
def test_experience_from_an_event_is_logged_and_that_from_flying_cites_its_rule():
    table = flying_home("nap-of-the-earth")
    assert (table.cited("xp"), table.state.pilots["rock"].xp) == (["T-14", "T-53"], 2)


@rule("T-48")
def test_the_odds_of_a_rescue_rise_with_the_weapons_spent():
    table = (
        battle(downed=(("tex", 1),))
        .flying("ah-64a-1", "rock", 0, load=("lau-61", "agm-114"))
        .aircraft("ah-64a-2", "tex")
    )
    table.state.stage = "home-bound"
    for spent, killed in ((), Fraction(4, 10)), (("spend ah-64a-1 lau-61",), Fraction(2, 10)):
        (table.play(*spent) if spent else table.begin())
        assert view(table.match, SEAT).odds[0].chances == {"killed": killed, "rescued": 1 - killed}
    assert table.events("covering") == [{"aircraft": "ah-64a-1", "weapon": "lau-61", "remark": True}]


@rule("T-51", "T-52")
@pytest.mark.parametrize(("before", "now"), [(6, []), (7, ["Shaken"]), (8, []), (12, ["Unfit"])])
def test_stress_is_logged_and_fitness_when_it_changes(before, now):
    """Rock is Okay up to 7 and Shaken up to 12, and the Front Line adds 1."""
    table = flying_home(stress=before)
    assert table.events("stress") == [{"pilot": "rock", "amount": 1, "stress": before + 1}]
    assert [facts["fitness"] for facts in table.events("fitness")] == now


@rule("T-45")
def test_stress_from_a_hit_is_not_logged_twice():
    table = shot_at("light-1-stress")
    assert (table.stress("rock"), table.events("stress")) == (1, [])


@rule("T-53")
@pytest.mark.parametrize(
    ("level", "xp", "after"), [("veteran", 9, (4, 10)), ("veteran", 10, (5, 0)), ("ace", 30, (5, 31))]
)
def test_a_veteran_becomes_an_ace_and_rises_no_further(level, xp, after):
    pilot = flying_home(level=level, xp=xp).state.pilots["rock"]
    assert (pilot.level, pilot.xp) == after


@rule("T-16")
@pytest.mark.parametrize(("face", "kind", "scouts"), [(1, "scout-lost", 0), (2, "scout", 1)])
def test_a_scout_is_lost_on_one(face, kind, scouts):
    table = arming(("ah-64a-1", "rock"))
    table.state.scouts, table.state.scouted = 1, ("mechanized",)
    table.begin().play("launch", "start 1 hover").play("low", dice=[face])
    assert (len(table.events(kind)), table.state.scouts) == (1, scouts)
