"""What a sortie offers, shows and logs at each of its steps."""

from fractions import Fraction

import pytest

from counterfire.games.air_power.rules.chances import on_target
from counterfire.games.air_power.sortie import Sortie
from counterfire.games.air_power.values import standard_values
from tests.air_power.table import area
from tests.air_power.test_air import ATTACK, sky

rule = pytest.mark.rule
FLAK = {"foe": "panther 20,20", "gun": "flak-gun 22,20"}
STAFF = {"staff_orders": 2}


@rule("C-46", "C-15")
def test_a_special_mission_adds_a_die_to_the_attack_or_the_reaction_and_one_wild_die_more():
    table = sky(missions="566", sides=STAFF).play("chain 5; fly; target foe")
    dice = [table.preview(f"boost {what}").state.flight.sortie[:2] for what in ("attack", "reaction")]
    assert dice == [(7 + 1, 5), (7, 5 + 1)]
    assert table.preview("boost attack; add staff").state.flight.sortie[:2] == (7 + 2, 5)
    assert table.why_not("add staff; boost attack; add staff") == "C-15"
    assert table.play("boost attack").facts("spend") == [{"side": "us", "what": "Special Air Mission", "left": 1}]


@rule("C-10", "C-45")
def test_an_air_die_is_logged_with_its_chain_and_lost_with_it():
    table = sky().play("chain 5")
    assert "or fly an aircraft" in table.seen().prompt
    assert next(event.dice for event in table.events() if event.kind == "chain") == (5, 5, 5, 5)
    assert [facts["successes"] for facts in table.facts("air-power")] == [1, 0]
    assert table.play("end").facts("unspent")[0]["cost"] == 4


@rule("C-47", "AP-5")
def test_the_pilot_is_told_whether_anything_is_in_view():
    assert sky().seen("chain 5; fly").prompt.startswith("Pick an enemy")
    assert sky(german={"foe": "infantry 20,20 hidden"}, sides=STAFF).seen("chain 5; fly").prompt.startswith("No enemy")


@rule("AP-6", "AP-14", "AP-15")
def test_the_odds_name_the_flak_and_the_friends_at_risk():
    def odds(us, german):
        return sky(us, german).seen("chain 5; fly; target foe").odds

    (alone,) = odds({"a": "m4-75 46,46"}, {"foe": "panther 20,20"})
    assert (alone.title[:11], alone.notes[-1].text[:7]) == ("The target:", "No flak")
    assert "attack called off" in alone.chances
    _, target, friend = odds({"a": "m4-75 20,25"}, FLAK)
    assert (target.title[:28], target.notes[-1].text[:8]) == ("The target, flak allowed for", "All flak")
    assert ("friendly fire" in target.chances, friend.title) == (True, "Your a, closest to the target")
    tied = odds({"a": "m4-75 20,25", "b": "m4-75 15,20"}, {"foe": "panther 20,20"})
    assert [each.title for each in tied[1:]] == ["Your a, if the enemy picks it", "Your b, if the enemy picks it"]


@rule("AP-7", "AP-10", "AP-11", "AP-12")
def test_each_step_of_an_attack_cites_the_supplement():
    table = sky().play(f"chain 5; {ATTACK}", "6222222 111111 1")
    assert [table.cited(kind) for kind in ("fire", "fall-back", "leave")] == [["AP-7"], ["AP-10"], ["AP-11"]]
    assert sky(german={"foe": "blind 20,20 stug"}).play(f"chain 5; {ATTACK}", "2" * 8).cited("fire") == ["AP-12"]


@rule("C-51", "C-52")
def test_flak_is_fired_by_a_gun_on_the_table_and_shows_the_aircrafts_fate():
    table = sky(german=FLAK | {"late": "wirbelwind reserve"}).play(f"chain 5; {ATTACK}")
    assert "Pick a unit to fire" in table.seen().prompt
    assert (table.why_not("fire late"), table.why_not("fire nobody")) == ("C-51", "C-51")
    aimed = table.seen("fire gun")
    assert (aimed.prompt, list(aimed.odds[0].chances)) == (
        "gun aims at the aircraft.",
        ["dispersed", "driven off", "gets through"],
    )
    assert table.play("fire gun; fire", "6111 11111").facts("leave") == []


@rule("C-52")
def test_a_hidden_gun_out_of_range_is_asked_but_has_no_shot():
    table = sky(german={"foe": "panther 20,20", "gun": "flak-gun 46,2 hidden"}).play(f"chain 5; {ATTACK}")
    assert "None of your flak" in table.seen().prompt


@rule("C-52")
@pytest.mark.parametrize(("before", "after"), [(1, 1), (2, 1)])
def test_a_downed_aircraft_never_costs_the_last_air_power_die(before, after):
    table = sky(german=FLAK).play(f"chain 5; {ATTACK}")
    table.battle.armies["us"] = table.us.but(air_power_dice=before)
    table.play("fire gun; fire", "4441 11111")
    assert (table.us.air_power_dice, table.facts("downed")[0]["weakened"]) == (after, before > after)


@rule("C-53")
def test_reconnaissance_needs_a_place_and_what_it_finds_has_no_ambush():
    table = sky(german={"foe": "infantry 20,20 hidden"}, sides=STAFF, features=[area("woods", 20, 20)])
    table.play("chain 5; fly; recon staff")
    assert ("Pick a place" in table.seen().prompt, "Fly here" in table.seen("over 20,20").prompt) == (True, True)
    assert (table.allows("search"), table.why_not("over 20,60")) == (False, "C-1")
    assert not table.play("over 20,20; search", "44111 411")["foe"].ambush


@rule("C-52", "C-53")
def test_an_aircraft_that_is_driven_off_does_not_search():
    table = sky(german=FLAK, sides=STAFF).play("chain 5; fly; recon staff; over 20,20; search")
    assert table.play("fire gun; fire", "6111 11111").facts("search") == []


@rule("AP-6")
def test_an_aircraft_that_flak_stops_has_no_effect_in_the_odds():
    stopped = {Sortie(7, 5, driven_off=True): Fraction(1)}
    assert on_target(standard_values(), stopped, None)["no effect"] == 1
