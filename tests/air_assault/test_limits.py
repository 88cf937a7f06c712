"""Each limit, tried on both sides, and choices that name what is not there."""

from fractions import Fraction

import pytest

from counterfire.engine.view import preview
from counterfire.games.air_assault.rules.evening import quota
from counterfire.games.air_assault.state import SEAT, Sortie
from tests.air_assault.table import Table, arming, battle, with_values

rule = pytest.mark.rule
DRAWS = ("infantry-force", "tank-force", "artillery-unit", "command-unit", "mixed-force", "dismounted")


def refit(so=0, day=2, **fields):
    """Supply adds 5 SO, and a pilot who did not fly sheds 2 stress."""
    return Table("evening", so, day).aircraft("a-10a-1", "thor", **fields)


def on_the_table(*load, aircraft="ah-64a-1", pilot="rock"):
    return arming((aircraft, pilot), load=load).begin().play("launch table")


@rule("T-13")
@pytest.mark.parametrize(
    "choice",
    [
        "load ah-64a-2 agm-114",
        "load ah-64a-1 pea",
        "unload ah-64a-1 lau-61",
        "arm ah-64a-2 agm-114*1",
        "arm ah-64a-1 agm-114",
    ],
)
def test_only_the_missions_aircraft_are_armed_and_with_real_counters(choice):
    arming(("ah-64a-1", "rock")).aircraft("ah-64a-2").begin().refuses("T-13", choice)


@rule("T-12")
def test_fueling_priority_costs_one_so_and_may_be_cancelled():
    arming(("ah-64a-1", "rock"), so=0).begin().refuses("T-7", "fuel")
    table = arming(("ah-64a-1", "rock"), so=1).begin()
    assert table.events("mission") == [{"target": "mechanized"}]
    assert {"fuel", "unfuel"} & set(table.match.choices()) == {"fuel"}
    assert {"fuel", "unfuel"} & set(table.play("fuel").match.choices()) == {"unfuel"}


@rule("T-12")
def test_the_last_weight_point_can_be_loaded_and_no_more_is_launched():
    table = arming(("ah-64a-1", "rock"), load=("agm-114",) * 6).begin()
    assert "load ah-64a-1 agm-114" in table.match.choices()
    assert table.allows("load ah-64a-1 agm-114", "launch")
    table.refuses("T-12", "fuel", "load ah-64a-1 lau-61", "unfuel", "launch")


@rule("H-1")
def test_an_adjustment_stops_at_zero_and_short_of_a_crash():
    table = refit(stress=3, damage=("structure",) * 2).begin().play("adjust", "so -3", "adjust", "so -1")
    assert all(table.allows("adjust", choice) for choice in ("so -1", "stress thor -1", "damage a-10a-1 structure"))
    table.refuses("H-1", "adjust", "so -3").refuses("H-1", *["adjust", "stress thor -1"] * 2)
    table.refuses("H-1", *["adjust", "damage a-10a-1 structure"] * 2)


@rule("T-4", "T-6")
def test_scouts_are_sold_back_and_the_bill_is_logged():
    table = Table("set-up", 25).begin(*DRAWS).play("buy a-10a", *["buy-scout"] * 3, "sell-scout")
    assert (table.state.so, table.state.scouts, set(table.cited("battalion"))) == (25 - 8 - 2, 2, {"T-3"})
    table.play("done", *["promote thor"] * 3).refuses("T-6", "promote thor").play("done")
    assert table.events("spent") == [{"cost": 10, "remark": True}, {"cost": 3, "remark": True}]


@rule("T-9")
def test_a_condition_that_cannot_be_paid_for_is_declined():
    table = Table(so=0).battalion().aircraft("a-10a-1", "thor").begin("enemy-reinforcements")
    assert (len(table.events("decline")), table.cited("battalion")) == (1, ["T-9"])
    table = Table(so=1).battalion().aircraft("a-10a-1", "thor").begin("enemy-reinforcements").play("pay")
    assert (table.state.so, len(table.state.battalions)) == (0, 1)


@rule("T-9")
def test_a_drawn_condition_stays_out_of_the_deck():
    table = Table().battalion().aircraft("a-10a-1", "thor")
    table.state.discards = ("supply-surplus",)
    assert table.begin("quiet-day").state.discards == ("supply-surplus", "quiet-day")


@rule("T-10")
def test_the_pilot_with_most_stress_to_spare_is_seated_and_a_scout_can_be_recalled():
    """Thor is Okay up to 6, and Halo up to 8."""
    table = Table().battalion().aircraft("a-10a-1", "thor", stress=1).aircraft("a-10a-2", "halo", stress=2)
    table.state.scouts = 1
    table.begin().play("send a-10a-1", "on mechanized", "scout mechanized", "unscout mechanized", "done")
    assert table.events("assigned") == [{"aircraft": "a-10a-1", "crew": "halo", "target": "mechanized"}]
    assert table.state.scouted == ()


@rule("T-57")
def test_only_a_wounded_pilot_is_treated():
    table = refit()
    assert not table.begin().allows("treat thor")
    table.state.put(table.state.pilots["thor"].but(wounded=True))
    assert table.allows("treat thor")


@rule("T-59", "T-9")
@pytest.mark.parametrize(
    ("face", "half", "today", "kind"),
    [(4, False, 0, "holds"), (5, False, 0, "advances"), (3, True, 0, "retreats"), (3, False, 2, "advances")],
)
def test_the_log_tells_which_way_a_battalion_went(face, half, today, kind):
    table = refit().battalion(half=half)
    table.state.today["advance"] = today
    assert len(table.begin().play("done", dice=[face]).events(kind)) == 1
    assert table.events("drained") == []


@rule("T-2")
@pytest.mark.parametrize(("day", "expected"), [(1, (3, 8)), (2, (5, 4)), (3, (0, 0))])
def test_a_quota_counts_only_that_days_victories(day, expected):
    state = Table(day=day, situation="surge").state
    outcomes = (1, "mechanized", "destroyed"), (1, "tank-force", "half"), (2, "tank-force", "destroyed")
    state.diary = tuple(Sortie(*each, 0) for each in outcomes)
    assert quota(state) == expected


@rule("T-60", "T-8")
def test_a_dismal_end_is_no_win():
    overrun = refit(so=9).battalion(band="friendly-rear").begin().play("done", dice=[10])
    broke = refit()
    for id_ in DRAWS[:3]:
        broke.battalion(id_, "friendly-rear")
    for table in overrun, broke.begin().play("done", dice=[4, 4, 4]):
        assert table.state.result.winners == ()


@rule("AA-11")
def test_the_diary_counts_an_unflown_assault_against_the_squadron():
    table = refit()
    table.state.assault = "allied-vip"
    assert table.begin().state.diary == (Sortie(2, "allied-vip", "unflown", -3),)


@rule("T-17", "T-9")
def test_the_days_condition_adds_a_loiter_turn():
    table = battle().flying("ah-64a-1", "tex", 5)
    table.state.today["loiter"] = 1
    assert table.begin().events("turn") == [{"turn": 1, "of": 6}]


@rule("T-21")
def test_the_gunship_starts_at_high_and_others_at_either_altitude():
    gunship, apache = (
        arming(crew).begin().play("launch", "start 1 e") for crew in [("ac-130-1", "neon"), ("ah-64a-1", "rock")]
    )
    assert (gunship.match.choices(), apache.match.choices()) == (["high"], ["low", "high"])


@rule("T-27")
@pytest.mark.parametrize(("first", "then"), [("climb", "descend"), ("deploy riflemen-1", "climb")])
def test_altitude_is_set_once_and_first(first, then):
    table = battle().flying("uh-60-1", "pepper", 5).soldiers("riflemen-1", aboard="uh-60-1").begin()
    table.refuses("T-27", first, then)


@rule("T-28")
def test_speed_zero_reaches_any_edge_and_a_hover_ends_the_move():
    table = battle().flying("av-8b-1", "hack", 5).enemy("scud", 5).enemy("scud", 6).begin()
    assert len([choice for choice in table.match.choices() if choice.startswith("to 5")]) == 6
    table.refuses("T-28", "to 5 e", "to 6 e").refuses("T-28", "to 6 hover", "to 7 e")
    assert table.allows("to 6 e", "to 7 e")


@rule("T-27", "T-30")
@pytest.mark.parametrize(("pilots", "words"), [(("viper", "tex"), "Fast pilots"), (("thor", "rock"), "Slow pilots")])
def test_the_prompts_name_the_step_and_the_altitude(pilots, words):
    table = battle().flying("a-10a-1", pilots[0], 5, "e").flying("ah-64a-2", pilots[1], 5, high=True).begin()
    assert table.prompt().startswith(words)
    assert "at Low" in table.prompt("act a-10a-1")
    assert "at High" in table.prompt("act ah-64a-2")


@rule("AA-21")
def test_only_an_eliminate_objective_is_shot_at():
    table = battle("allied-vip", objective_hex=10).flying("uh-60-1", "pepper", 1).enemy("scud", 10)
    table.soldiers("riflemen-1", hex=10).begin().play("end").refuses("AA-21", "shoot riflemen-1 objective")


@rule("AA-25", "AA-38", "AA-11", "AA-37")
@pytest.mark.parametrize(("target", "cited", "lost"), [("allied-vip", "AA-25", 1), ("mechanized", "AA-38", 0)])
def test_soldiers_who_are_left_behind_fail_only_an_assault(target, cited, lost):
    table = battle(target, vp_before=4).flying("uh-60-1", "pepper", 0).soldiers("riflemen-1", hex=10)
    table.state.stage, table.state.vp = "home-bound", 4
    assert (table.begin().cited("left-behind"), len(table.events("assault-lost"))) == ([cited], lost)
    assert table.state.diary[-1].vp == (-3 if lost else 3)
    assert table.cited("xp") == ["AA-37" if lost else "T-53"]
    assert table.play("continue").events("evening")


@rule("AA-11", "AA-37")
def test_a_cards_experience_is_added_to_the_missions():
    table = battle("field-commander", objective_hex=10, secured=True, carrier="uh-60-1").flying("uh-60-1", "pepper", 0)
    table.state.stage = "home-bound"
    assert [facts["amount"] for facts in table.begin().events("xp")] == [1 + 1 + 1]


@rule("H-2")
def test_the_report_and_the_set_up_are_two_pages():
    table = on_the_table()
    assert "lay it out" in table.prompt()
    for choice in "report", "stress rock +1", "fate ah-64a-1 crashed":
        assert "how did the battle end" in table.prompt(choice)
    assert "lay it out" in table.prompt("report", "set-up")


@rule("H-2", "T-45")
def test_a_reports_figures_go_down_to_zero_and_a_wounded_pilot_takes_no_other_wound():
    table = on_the_table()
    assert table.refuses("H-2", "stress rock -1").allows("stress rock +1", "stress rock -1")
    table.refuses("H-2", *["stress rock +1"] * 31).play(*["stress rock +1"] * 30)
    table.state.put(table.state.pilots["rock"].but(wounded=True))
    table.refuses("T-45", "wound rock +1")


@rule("H-2", "T-49")
def test_a_pilot_who_is_reported_killed_takes_no_stress():
    table = on_the_table().play("stress rock +1", "fate ah-64a-1 killed", "file")
    assert (table.state.pilots["rock"].killed, table.stress("rock")) == (True, 0)


@rule("T-4")
def test_an_aircraft_is_on_sale_in_its_first_year():
    game = with_values(
        aircraft={
            "new": {"year": 1991, "cost": 1, "weight": 0, "structure": 0, "min_speed": 1, "max_speed": 1, "copies": 1}
        }
    )
    assert Table("set-up", game=game).begin(*DRAWS).allows("buy new")


@rule("AA-6", "T-23")
def test_refusals_give_the_least_speed_and_the_weapons_range():
    def reason(aircraft, pilot, *choices, **fields):
        table = battle().flying(aircraft, pilot, 4, "e", **fields).enemy("scud", 4).enemy("scud", 7).begin()
        return preview(table.match, SEAT, choices).refusal.reason

    assert reason("a-10a-1", "viper", "end") == "It must fly at least 1 hex."
    assert reason("f-16-1", "dart", "end") == "It must fly at least 2 hexes."
    assert "has range 1 to 3," in reason("a-10a-1", "viper", "aim 4", "add agm-65", load=("agm-65",))
    assert "has range 0," in reason("a-10a-1", "viper", "aim 7")


@rule("T-35", "AA-35")
def test_the_odds_of_a_shot_add_up_and_list_only_what_counts():
    """The Mk.20 hits on 6, and Thor has Strike +2, which a friend's roll subtracts."""
    table = battle().flying("a-10a-1", "thor", 5, "e", load=("mk-20",)).enemy("scud", 5).soldiers("riflemen-1", hex=5)
    enemy, friend = preview(table.begin().match, SEAT, ["aim 5", "add mk-20"]).odds
    assert enemy.chances == {"destroyed": Fraction(7, 10), "unharmed": Fraction(3, 10)}
    assert [len(odds.notes) for odds in (enemy, friend)] == [2, 2]
    assert table.play("aim 5", "add mk-20", "fire").cited("attack") == ["T-35", "AA-35"]


@rule("T-10", "T-30")
def test_after_its_debriefing_an_aircraft_has_flown_and_carries_nothing():
    table = battle().battalion("tank-force").flying("ah-64a-1", "tex", 5, load=("agm-114",))
    table.aircraft("ah-64a-2", "rock", task="tank-force").begin().play("end", "withdraw ah-64a-1", "continue")
    assert (table.state.aircraft["ah-64a-1"].status, table.state.aircraft["ah-64a-1"].load) == ("flown", ())
    assert table.events("leave") == [{"aircraft": "ah-64a-1"}]


@rule("H-2", "AA-16", "T-39")
@pytest.mark.parametrize(
    ("unit", "origin", "clear"),
    [("helicopter", "card", True), ("helicopter", "same-hex", False), ("tank", "card", False)],
)
def test_only_a_stray_helicopter_may_have_left_the_objectives_hex(unit, origin, clear):
    table = battle("allied-vip", objective_hex=10, on_table=True).flying("uh-60-1", "pepper", 0).enemy(unit, 10, origin)
    table.soldiers("medic-1", aboard="uh-60-1").state.stage = "table"
    assert table.begin().allows("fate objective uh-60-1", "file") == clear


@rule("H-2", "AA-16", "AA-13")
def test_of_like_units_the_one_by_the_objective_is_taken_to_have_fallen():
    table = battle("allied-vip", objective_hex=10, on_table=True).flying("uh-60-1", "pepper", 0)
    table.enemy("truck", 1).enemy("truck", 10).soldiers("riflemen-1", aboard="uh-60-1").state.stage = "table"
    table.begin().refuses("AA-13", "fate objective left").play("destroyed truck +1", "fate riflemen-1 left", "file")
    assert ([enemy.hex for enemy in table.state.active], table.state.soldiers["riflemen-1"].hex) == ([1], 10)
