"""The limits of volleys and bombardments, and what their prompts, odds and log say."""

from fractions import Fraction

import pytest

from counterfire.games.tank_aces.rules import guns
from counterfire.games.tank_aces.rules.allocation import priorities
from counterfire.games.tank_aces.rules.bombardment import template
from counterfire.games.tank_aces.rules.checks import chance_to_pass
from counterfire.games.tank_aces.rules.odds import after_hits
from counterfire.games.tank_aces.state import Smoke
from tests.tank_aces.table import table, with_types

rule = pytest.mark.rule
TURN_3 = {"name": "free-for-all"}
NEAR, AIM, SHELL = "sherman-75 24,24.5 0", "fire a1; at b1", "bombard a1; at b1"
PAIR = f"{NEAR}; sherman-75 28,24.5 0"
MIXED = "panther 24,10 180; stuart 28,10 180"


def battery(count=1, more="", enemy="panzer-iv-h 24,10 180 moved", y=40, **settings):
    guns = "; ".join(f"priest {24 + 2 * number},{y} 0" for number in range(count))
    return table(guns + more, enemy, **TURN_3 | settings)


@rule("F-21")
def test_the_prompts_of_a_volley():
    game = table(PAIR)
    one, target = game["a1"].name, game["b1"].name
    assert game.prompt("fire a1") == f"Choose a target for {one}."
    assert game.prompt(AIM) == f"{one} aims at {target}."
    assert game.prompt(f"{AIM}; all; smoke") == f"{one} and 1 more aim smoke at {target}."
    assert ("tank of yours" in game.prompt(), "team of yours" in table(PAIR, **TURN_3).prompt()) == (True, True)


@rule("F-21", "F-31", "F-98")
@pytest.mark.parametrize("word", ["turn", "pick", "smoke"])
def test_a_manner_of_firing_needs_a_target_and_is_chosen_once(word):
    game = table(NEAR, MIXED)
    assert [
        bool(game.look(orders).refusal) for orders in (f"fire a1; {word}", f"{AIM}; {word}", f"{AIM}; {word}; {word}")
    ] == [True, False, True]


@rule("F-21", "F-22")
def test_only_an_enemy_on_the_table_and_in_view_is_aimed_at():
    game = table(PAIR, "panzer-iv-h 24,10 180; panzer-iv-h destroyed 0")
    assert game.look("fire a1").choices == ["at b1"]
    assert all(game.look(f"fire a1; {words}").refusal for words in ("at a2", "at b2", "at nobody", "stabiliser on"))
    assert (game.why_not("move a1"), game.why_not("move b1"), game.why_not("dance a1")) == ("F-6", "", "")


@rule("F-21", "F-98")
@pytest.mark.parametrize(
    ("mate", "shells", "smoke"),
    [("sherman-75", True, True), ("sherman-76", True, False), ("sherman-75 bailed", False, False)],
)
def test_who_may_join_in(mate, shells, smoke):
    kind, *marks = mate.split()
    game = table(" ".join([f"{NEAR}; {kind} 28,24.5 0", *marks]))
    assert ["all" in game.look(orders).choices for orders in (AIM, f"{AIM}; smoke")] == [shells, smoke]


@rule("F-31")
def test_picking_out_a_model_has_its_own_odds_and_needs_a_better_target_beside_it():
    game = table("firefly 24,24.5 0", MIXED)
    plain, picked = (game.look(orders).odds[1] for orders in (AIM, f"{AIM}; pick"))
    assert (plain.title, plain.notes[0].text, picked.notes[0].text) == (
        "Hits are shared. The Panther A/G itself:",
        "Other tanks are hit before it",
        "Each hit picks it out on 5+",
    )
    assert picked.chances["unharmed"] < plain.chances["unharmed"]
    assert game.why_not("fire a1; at b2; pick") == "F-31"
    assert game.look(f"{AIM}; pick; at b1").odds[1] == plain


@rule("F-31", "F-30")
@pytest.mark.parametrize(
    ("enemy", "struck"),
    [
        ("panther 24,10 180; stuart 28,10 180", "b2"),
        ("panther 24,10 180; stuart 28,10 180 bogged", "b1"),
        ("panther 24,10 180; panther 28,10 180", "b1"),
    ],
)
def test_who_takes_the_first_hit(enemy, struck):
    game = table("firefly 24,24.5 0", enemy).leniently(f"{AIM}; go", 6, 1)
    assert game.events("allocated") == [{"teams": [struck]}]


@rule("F-30")
def test_the_owner_may_ask_to_place_each_hit():
    game = table("firefly 24,24.5 0", "panther 24,10 180; panther 28,10 180")
    game.battle.standing_orders["axis hits"] = "ask"
    assert game.play(f"{AIM}; go", 6, 6).prompt() == "Who takes hit 1 of 2?"


@rule("F-28", "F-33", "F-34", "F-82")
def test_the_log_of_a_miss_a_save_and_a_kill():
    missed = table(NEAR, MIXED).leniently("fire a1; at b1; go")
    assert (missed.events("missed")[0]["team"], missed.events("fires")[0]["other"]) == ("b1", "b1")
    bailed = table("firefly 24,30 0").play(f"{AIM}; go", 6, 1, 1, 1, 1)
    assert (bailed.cited("bailed"), bailed.events("allocated"), bailed.events("ring")) == (["F-34"], [], [])
    (save,) = (facts for facts in bailed.events("roll") if facts["what"] == "save")
    assert save["notes"] == [["The die + front armour 6 + 1 for range must beat Anti-tank 13", "F-32"]]
    assert table("firefly 24,24.5 0").play(f"{AIM}; go", 6, 1, 6).cited("destroyed") == ["F-33"]
    troops = table("mg 24,20 0", "rifle 24,10 180 moved", **TURN_3).play(f"{AIM}; go", 6, 1, 1, 1)
    assert troops.cited("destroyed") == ["F-82"]


@rule("F-32", "F-33", "F-48", "F-82")
def test_the_odds_name_the_range_and_the_armour():
    near, far, troops = table(NEAR), table("sherman-75 24,30 0"), table(NEAR, "rifle 24,10 180", **TURN_3)
    assert near.look(AIM).odds[0].title.startswith('Range 12", front armour: ')
    assert "armour" not in troops.look(AIM).odds[0].title
    assert near.notes()["F-32"].endswith(": front armour 6 against Anti-tank 10, Firepower 3+")
    assert "front armour 6 +1 for range" in far.notes()["F-32"]
    assert troops.notes()["F-82"].endswith("saves on 3+")
    assert ("F-48" in near.notes(), "over 2 targets" in table(NEAR, MIXED).notes()["F-48"]) == (False, True)


@rule("F-33")
def test_the_odds_of_one_die_at_long_range():
    """A hit is 5+. Armour 6 + 1 against Anti-tank 10 fails on 1 or 2 and ties on 3, and Firepower is 3+."""
    hit, fails, ties, power = Fraction(2, 6), Fraction(2, 6), Fraction(1, 6), Fraction(4, 6)
    destroyed, bailed = hit * fails * power, hit * (fails * (1 - power) + ties * power)
    assert table("sherman-op 24,30 0").odds() == {
        "destroyed": destroyed,
        "bailed": bailed,
        "unharmed": 1 - destroyed - bailed,
    }


@rule("F-35")
def test_a_second_bail_out_is_survived_by_the_motivation_test():
    """Armour 6 has no save against 13, and Firepower 3+ fails a third of the time."""
    game = table("firefly 24,24.5 0").play(AIM)
    hit = game.question.guns(game.battle)[0].hit(game.battle, game["b1"])
    assert after_hits((hit, hit), True, Fraction(1, 2)) == (0, Fraction(1, 3) * Fraction(1, 3) * Fraction(1, 2))


@rule("F-39", "F-27", "F-57")
@pytest.mark.parametrize(
    ("enemy", "orders", "shot"),
    [
        ("panzer-iv-h 24,10 180", AIM, (2, 5)),
        ("panzer-iv-h 24,4 180", AIM, (1, 5)),
        ("panzer-iv-h 24,4 180", f"{AIM}; stabiliser on", (2, 6)),
        ("panzer-iv-h 24,10 180", f"{AIM}; stabiliser off", (1, 4)),
        ("panzer-iv-h 24,10 180", f"{AIM}; stabiliser off; turn", (1, 4)),
    ],
)
def test_the_stabiliser_is_used_only_when_it_gives_more_hits(enemy, orders, shot):
    assert table(f"{NEAR} moved", enemy).shot(orders) == shot


@rule("F-27", "F-57")
@pytest.mark.parametrize(("played", "marks", "cited"), [(1, "", "F-57"), (1, "moved", "F-27"), (3, "moved", "F-27")])
def test_half_rof_names_its_reason(played, marks, cited):
    assert {"F-27", "F-57"} & set(table(f"cromwell 24,24.5 0 {marks}", played=played).notes()) == {cited}


@rule("F-37")
@pytest.mark.parametrize(
    ("kind", "enemy", "rolls"),
    [
        ("cromwell", "m18", ["hit"]),
        ("cromwell", "m18 side", ["hit", "mg"]),
        ("cromwell", "rifle", ["hit", "mg"]),
        ("cromwell moved", "rifle", ["mg"]),
        ("cromwell moved", "pak40", ["hit", "mg"]),
        ("m10", "rifle", ["hit", "fifty-cal"]),
    ],
)
def test_which_weapons_fire(kind, enemy, rolls):
    (kind, *marks), (enemy, *side) = kind.split(), enemy.split()
    game = table(" ".join([kind, "24,24 0", *marks]), f"{enemy} 24,10 {90 if side else 180} moved", **TURN_3).play(AIM)
    assert [gun.arms.roll for gun in game.question.guns(game.battle)] == rolls


@rule("F-37", "F-41", "F-42")
def test_machine_guns_keep_their_dice_on_the_move_and_escape_the_main_guns_faults():
    game = table("t-34-76 24,24 180 moved", "rifle 24,10 180 moved", **TURN_3)
    assert game.shot() == (3 + 1, 3)


@rule("F-40")
@pytest.mark.parametrize(("ours", "again"), [("24,30 0", True), ("24,30 0 moved", False), ("24,24.5 0", False)])
def test_semi_indirect_fire_is_for_a_halted_tank_at_long_range(ours, again):
    assert ("F-40" in table(f"cromwell {ours}").notes()) == again


@rule("F-83", "F-27")
@pytest.mark.parametrize(
    ("ours", "full"), [("cromwell", True), ("cromwell moved", False), ("sherman-op", False), ("cromwell pinned", False)]
)
def test_only_a_halted_gun_of_rof_two_or_more_has_fired_at_full_rof(ours, full):
    kind, *marks = ours.split()
    game = table(" ".join([kind, "24,24.5 0", *marks]) + "; cromwell 40,20 0").leniently(f"{AIM}; go")
    assert ("full-rof" in game["a1"].marks) == full


@rule("F-22", "F-10")
@pytest.mark.parametrize(
    ("kind", "orders", "facing"), [("cromwell", AIM, 180), ("cromwell", f"{AIM}; turn", 0), ("su-85", AIM, 0)]
)
def test_a_hull_turns_to_shoot_only_if_it_must_or_is_told_to(kind, orders, facing):
    assert table(f"{kind} 24,24.5 180").leniently(f"{orders}; go")["a1"].facing == facing


@rule("F-98")
def test_smoke_may_need_a_six_and_is_not_fired_twice_at_one_team():
    game = table("sherman-75 24,30 0; sherman-75 36,28 0", "panzer-iv-h 24,10 180")
    assert game.notes(f"{AIM}; smoke")["F-98"].endswith("at +1")
    assert table(NEAR, **TURN_3).notes(f"{AIM}; smoke")["F-98"].endswith("at up to +2")
    assert table("sherman-75 24,30 0 moved").shot(f"{AIM}; stabiliser on; smoke") == (2, 6)
    game.play(f"{AIM}; smoke; go", 6, 1)
    assert (game.events("missed"), game.why_not("fire a2; at b1; smoke")) == ([], "F-98")


@rule("F-77")
@pytest.mark.parametrize(("weapons", "size"), [(8, (6, 6)), (9, (12, 6)), (13, (12, 6)), (14, (12, 12))])
def test_the_size_of_the_template(weapons, size):
    west, north, east, south = template(battery().battle, (2400, 1000), weapons).box
    assert ((east - west) / 100, (south - north) / 100) == size


@rule("F-77")
@pytest.mark.parametrize(("weapons", "chance"), [(1, (1, 9)), (2, (1, 4)), (3, (1, 2)), (5, (1, 2)), (6, (3, 4))])
def test_few_weapons_re_roll_hits_and_six_re_roll_misses(weapons, chance):
    game = battery(weapons).play(SHELL + "; all" * (weapons > 1))
    assert chance_to_pass(game.question.to_hit(game.battle, 0)) == Fraction(*chance)


@rule("F-75")
@pytest.mark.parametrize(("y", "cited"), [(28.4, "F-75"), (28.5, None), (42.5, None), (42.6, "F-75")])
def test_a_bombardments_least_and_longest_range(y, cited):
    values = with_types(mortar={"front": 1, "bombardment": {"range": 30, "anti_tank": 4, "firepower": 4}})
    assert table(f"mortar 24,{y} 0; cromwell 40,20 0 weapons", values=values, **TURN_3).why_not(SHELL) == cited


@rule("F-75", "F-57", "F-99")
def test_who_may_bombard_and_how_near_to_a_friend():
    assert [battery(more=f"; stuart {x},10 90 weapons").why_not(SHELL) for x in (32.25, 32.3)] == ["F-75", None]
    assert battery(more="; cromwell 40,20 0 weapons", played=1).why_not("bombard a1") == "F-57"
    assert "all" not in battery(more="; priest 28,40 0 moved").look(SHELL).choices
    assert "all" not in battery(more="; sherman-105 28,40 0").look(f"{SHELL}; smoke").choices


@rule("F-76", "F-67", "F-79")
@pytest.mark.parametrize(
    ("enemy", "light", "needed"),
    [
        ("panzer-iv-h moved", "day", 4),
        ("rifle", "day", 3 + 2),
        ("rifle fired", "day", 3 + 1),
        ("stuart fired", "night", 3 + 2),
    ],
)
def test_the_score_to_range_in(enemy, light, needed):
    kind, *marks = enemy.split()
    game = battery(enemy=" ".join([kind, "24,10 180", *marks]), light=light)
    assert game.notes(SHELL)["F-76"] == f"Three tries to range in, at {needed}+, as {game['a1'].name} spots"


@rule("F-76", "F-78", "F-79")
def test_the_odds_of_a_bombardment_and_of_its_repeat():
    """Ranging is 4+, and then hits are 4+, 5+ or 6. Top armour 1 against 4 fails on 1 or 2 and ties on 3."""
    game, order = battery(3), f"{SHELL}; all"
    struck = Fraction(1, 2) * Fraction(3, 6) + Fraction(1, 4) * Fraction(2, 6) + Fraction(1, 8) * Fraction(1, 6)
    assert game.odds(order) == {"destroyed": struck / 6, "bailed": struck / 4, "unharmed": 1 - struck * 5 / 12}
    assert game.prompt("bombard a1") == "Choose the enemy to aim at."
    assert game.prompt(f"{SHELL}; smoke").endswith(" with smoke?")
    game.play(f"{order}; go", 4, 1)
    assert game.events("bombards")[0]["team"] == "a1"
    game.dice.lenient = True
    game.next_turn().next_turn().play("end")
    assert game.odds(order)["destroyed"] == Fraction(1, 2) / 6


@rule("F-76", "F-75")
def test_the_ace_spots_at_one_more():
    hidden = {"terrain": [{"terrain": "building", "box": [24, 36, 8, 2]}]}
    assert "at 5+" in battery(more="; stuart 40,30 0 ace", **hidden).notes(SHELL)["F-76"]


@rule("F-44", "F-82")
@pytest.mark.parametrize(("kind", "saves"), [("stuh-42", 7), ("stug-iii-g", 3)])
def test_a_breakthrough_gun_allows_troops_no_save(kind, saves):
    assert table(f"{kind} 24,24 0", "pak40 24,10 180", **TURN_3).notes()["F-82"].endswith(f"saves on {saves}+")


@rule("F-31", "F-30")
@pytest.mark.parametrize(("face", "struck"), [(4, "b2"), (5, "b1")])
def test_only_a_hit_that_rolls_five_goes_to_the_model_that_was_picked(face, struck):
    game = table("firefly 24,24.5 0", MIXED).leniently(f"{AIM}; pick; go", 6, 1, face)
    assert game.events("allocated") == [{"teams": [struck]}]


@rule("F-98", "F-3")
def test_a_tank_that_could_not_hit_with_smoke_neither_fires_nor_joins():
    game = table(f"{NEAR}; sherman-75 28,30 0 moved", "panzer-iv-h 24,10 180 moved", **TURN_3)
    game.battle.smoke = (Smoke("axis", (2700, 2500), 100),)
    assert "all" not in game.look(f"{AIM}; smoke").choices
    assert (
        table("sherman-75 24,30 0 moved", "panzer-iv-h 24,10 180 ace", theirs=["resourceful"]).why_not(
            f"{AIM}; stabiliser on"
        )
        == "F-3"
    )


@rule("F-32")
@pytest.mark.parametrize(("face", "armour"), [(3, "side armour 8"), (4, "front armour 9")])
def test_the_log_names_the_armour_of_the_part_that_was_struck(face, armour):
    game = table("firefly 24,24.5 0", "tiger-i 24,10 90")
    game.battle.put(game["b1"].but(turret=180))
    game.leniently(f"{AIM}; go", 6, 1, face, 6)
    (save,) = (facts for facts in game.events("roll") if facts["what"] == "save")
    assert armour in save["notes"][0][0]


@rule("F-31", "F-48")
def test_the_kind_of_team_that_was_aimed_at_is_hit_first():
    game = table(NEAR, "panther 24,10 180; rifle 21,10 180 moved", **TURN_3)
    gun = guns.lay(game.battle, game["a1"], [game["b1"], game["b2"]])[0]
    ranks = priorities(game.battle, gun)
    assert ranks["b1"] < ranks["b2"]
