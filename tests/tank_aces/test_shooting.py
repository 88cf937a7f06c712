from fractions import Fraction

import pytest

from counterfire.games.tank_aces.rules.hits import hit_on
from counterfire.games.tank_aces.rules.odds import verdicts
from counterfire.games.tank_aces.values import standard_values
from tests.tank_aces.table import box, line, table

rule = pytest.mark.rule
NEAR, LONG = "sherman-75 24,24.5 0", "sherman-75 24,32.5 0"
"""12" and 20" from a tank at 24,10."""
SPARE = "; stuart 30,20 0 weapons"
"""It always has a shot, so the Shooting Step stays open."""
PANZER = "panzer-iv-h 24,10 180"


def shooting(ours=NEAR, enemy=PANZER, **more):
    return table(f"{ours}; m18 34,14 270 weapons; m18 14,14 90 weapons", f"{enemy}; stuart 44,24 0 weapons", **more)


@rule("F-1", "F-28", "F-5", "F-25", "TA-B13")
def test_the_score_to_hit_is_the_targets_with_range_and_concealment():
    for training, score in (("conscript", 2), ("trained", 3), ("veteran", 4)):
        assert shooting(enemy=f"{PANZER} confident-{training}").shot() == (2, score)
    assert [shooting(f"sherman-75 24,{y} 0").shot() for y in (28.5, 28.51)] == [(2, 4), (2, 5)]
    assert shooting(LONG, "panzer-iv-h 24,13 180", terrain=[box("vineyard", 24, 13, 4, 4)]).shot() == (2, 6)


@rule("F-26", "F-3", "F-64")
def test_gone_to_ground_helps_a_concealed_team_that_lay_still():
    def game(enemy, ours=NEAR):
        return shooting(ours, enemy, name="free-for-all", terrain=[box("vineyard", 24, 10, 4, 4)])

    assert [game(f"{PANZER} {mark}").shot()[1] for mark in ("", "moved", "fired")] == [6, 5, 5]
    assert game("stuart-v 24,10 180 moved").shot()[1] == 5
    assert game(PANZER, LONG + " ace").why_not("fire a1; at b1") in ("F-3", "F-22")


@rule("F-27", "F-39", "F-57", "F-87")
def test_moving_halves_the_rate_of_fire_unless_a_stabiliser_is_used():
    assert shooting("cromwell 24,24.5 0 moved").shot() == (1, 4)
    assert shooting("cromwell 24,24.5 0", played=1).shot() == (1, 4)
    assert shooting("sherman-105 24,24.5 0 moved").shot() == (1, 5)
    assert shooting(f"{NEAR} moved").shot() == (2, 5)
    assert shooting(f"{NEAR} moved").shot("fire a1; at b1; stabiliser off") == (1, 4)


@rule("F-22", "F-21", "F-10")
def test_a_target_must_be_in_range_and_a_hull_gun_turns_to_it_without_moving():
    assert shooting("stuart 24,36.5 0").why_not("fire a1; at b1") is None
    assert shooting("stuart 24,36.51 0").why_not("fire a1; at b1") == "F-22"
    game = shooting("stug-iii-g 24,24.5 180").play("fire a1; at b1; go", 1, 1)
    assert (game["a1"].facing, "moved" in game["a1"].marks, game.why_not("fire a1")) == (0, False, "F-21")


@rule("F-23", "F-24", "F-25")
@pytest.mark.parametrize(
    ("terrain", "needed"),
    [
        (box("building", 24, 17, 4, 2), None),
        (box("building", 25.9, 13, 4, 2), 5),
        (box("wood", 24, 17, 6, 2), None),
        (box("wood", 24, 8, 6, 6), 5),
        (box("wood", 24, 10, 6, 6), None),
        (box("wood", 24, 26.5, 6, 6), 4),
        (box("hill", 24, 17, 8, 6), None),
        (box("hill", 24, 9, 8, 8), 4),
        (box("hill", 24, 11, 8, 8), 5),
        (box("hill", 24, 13, 8, 8), None),
        (line("tree-line", (18, 17), (30, 17)), None),
        (line("tree-line", (18, 11.5), (30, 11.5)), 5),
        (line("tree-line", (18, 23), (30, 23)), 4),
        (box("vineyard", 24, 17, 6, 4), 4),
    ],
)
def test_terrain_blocks_or_conceals(terrain, needed):
    game = shooting(terrain=[terrain])
    assert game.shot()[1] == needed if needed else game.why_not("fire a1; at b1") in ("F-22", "F-23")


@rule("F-23", "F-24")
def test_friends_block_sight_wrecks_conceal_and_a_wood_hides_nothing_within_six_inches():
    assert shooting(f"{NEAR}; m10 24,20 90").why_not("fire a1; at b1") in ("F-22", "F-23")
    game = shooting(enemy=f"{PANZER}; stuart 24,20 90")
    assert game.shot() == (2, 4)
    assert game.play("fire a2; at b2; go", 6, 1, 6).shot() == (2, 5)
    assert shooting("sherman-75 24,18.5 0", terrain=[box("wood", 24, 10, 6, 6)]).shot() == (2, 5)


@rule("F-33", "F-34")
@pytest.mark.parametrize(
    ("dice", "fate"), [([5], "fine"), ([4, 2], "fine"), ([4, 3], "bailed"), ([3, 2], "bailed"), ([3, 3], "destroyed")]
)
def test_the_save_and_the_firepower_test(dice, fate):
    assert shooting().play("fire a1; at b1; go", 4, 3, *dice).fate("b1") == fate


@rule("F-32")
@pytest.mark.parametrize(("ours", "added"), [(NEAR, "front armour 6"), (LONG, "front armour 6 + 1 for range")])
def test_the_log_gives_the_sum_of_an_armour_save(ours, added):
    game = shooting(ours).play("fire a1; at b1; go", 6, 1, 6)
    (save,) = (event for row in game.match.rows for event in row.events if event.facts.get("what") == "save")
    assert [note.text for note in game.match.rules.describe(save).notes] == [
        f"The die + {added} must beat Anti-tank 10"
    ]


@rule("F-33", "F-32", "F-81", "F-93")
def test_the_worked_cases():
    def one_hit(game):
        seen = game.look("fire a1; at b1")
        fates = verdicts(seen.state.steps[-1].guns(seen.state)[0].hit(seen.state, game["b1"]))
        return str(fates["destroyed"]), str(fates["bailed"])

    assert one_hit(shooting()) == ("1/3", "5/18")
    assert one_hit(shooting(LONG)) == ("2/9", "2/9")
    assert one_hit(shooting(enemy="panzer-iv-h 24,10 0")) == ("2/3", "1/3")
    assert one_hit(shooting(enemy="panzer-iv-h 24,10 100")) == ("1/3", "5/18")
    game = shooting("panther 24,24.5 0", "sherman-75 24,10 180")
    assert game.odds() == {"unharmed": Fraction(1, 9), "bailed": Fraction(14, 81), "destroyed": Fraction(58, 81)}
    bombed = verdicts(hit_on(game.battle, game["b1"], 5, 1, "top"))
    assert (bombed["destroyed"], bombed["bailed"]) == (Fraction(1, 2), Fraction(1, 6))


@rule("F-34", "F-35", "F-36", "F-4", "F-7")
def test_bailing_out_twice_and_remounting():
    def again(tank, *dice):
        return shooting(enemy=f"{tank} 24,10 180 bailed").play("fire a1; at b1; go", 6, 1, 1, 1, *dice).fate("b1")

    assert [again("sherman-75", 3), again("sherman-75", 4)] == ["destroyed", "bailed"]
    assert [again("panzer-iv-h", 3, 3), again("panzer-iv-h", 3, 4)] == ["destroyed", "bailed"]
    assert shooting(f"{NEAR} bailed").why_not("fire a1") == "F-34"
    for tank, dice, fate in (("sherman-75", [3], "bailed"), ("sherman-76", [3, 4], "fine")):
        game = table(
            f"{tank} 24,40 0 bailed; stuart 2,46 0", step="starting", dice=dice, markers=[("edge", "24,40", "")]
        )
        assert (game.fate("a1"), game.battle.hands["allies"].size) == (fate, 0)


@rule("F-29", "F-30", "F-31", "F-48")
def test_nearby_tanks_share_hits_evenly_and_the_easiest_sets_the_score():
    pair = "panther 24,10 180; panzer-iv-h 20,10 180"
    game = shooting(enemy=pair, terrain=[box("vineyard", 24, 10, 2, 2)])
    assert game.shot() == (2, 4)
    assert game.play("fire a1; at b1; go", 4, 4, 6).events("allocated") == [{"teams": ["b2", "b1"]}]
    apart = table(NEAR, "panther 24,10 180; panzer-iv-h 14,10 180", terrain=[box("vineyard", 24, 10, 2, 2)])
    assert apart.shot() == (2, 5)


@rule("F-30", "F-31")
def test_the_owner_may_allocate_among_equals():
    game = table(NEAR + SPARE, f"{PANZER}; panzer-iv-h 20,10 180; panther 28,10 180")
    game.battle.standing_orders["axis hits"] = "ask"
    game.play("fire a1; at b1; go", 4, 1)
    assert (game.match.waiting, game.choices, game.why_not("hit b3")) == (("axis",), ["hit b1", "hit b2"], "F-31")
    assert game.play("hit b2", 1, 6).fate("b2") == "destroyed"


@rule("F-40", "F-41", "F-42", "F-45")
def test_national_and_vehicle_rules():
    assert shooting("sherman-v 24,32.5 0").play("fire a1; at b1; go", 1, 1, 1, 1).events("re-roll")
    assert not shooting("sherman-v 24,24.5 0").play("fire a1; at b1; go", 1, 1).events("re-roll")
    assert [shooting(f"m10 24,24.5 {facing}").shot() for facing in (0, 180)] == [(2, 4), (2, 5)]
    chicks = "t-34-85 24,24.5 0; t-34-85 20,24.5 0 moved"
    assert [shooting(chicks, name=name).shot() for name in ("scrapyard-500", "free-for-all")] == [(2, 4), (1, 5)]


@rule("F-43")
@pytest.mark.parametrize(("dice", "fate"), [([4], "fine"), ([3, 5], "destroyed")])
def test_schurzen_may_stop_a_bazooka_from_the_side(dice, fate):
    assert shooting("bazooka 24,16 0", "panzer-iv-h 24,10 0").play("fire a1; at b1; go", 4, *dice).fate("b1") == fate


@rule("F-37", "F-44", "F-82")
def test_shooting_at_infantry_and_guns():
    rifles = "rifle 24,10 180 moved"
    assert shooting("firefly 24,24.5 0", rifles).shot() == (3, 3)
    assert shooting(enemy=rifles).play("fire a1; at b1; go", 1, 1, 1, 3, 3, 3, 2).fate("b1") == "destroyed"
    assert shooting(enemy=f"{rifles} dug-in").play("fire a1; at b1; go", 3, 1, 1, 1, 1, 2, 2).fate("b1") == "fine"
    assert shooting("sherman-105 24,24.5 0", rifles).play("fire a1; at b1; go", 3, 1, 1, 1).fate("b1") == "destroyed"
    assert (
        shooting(LONG, "pak40 24,10 180 confident-trained").play("fire a1; at b1; go", 4, 1, 4, 3).fate("b1")
        == "destroyed"
    )
    dug = table("rifle 24,40 0; stuart 2,46 0", step="movement").play("dig a1", 4)
    assert "dug-in" in dug["a1"].marks


@rule("F-66", "F-67", "F-69")
def test_a_gun_flash_shows_at_night_but_not_in_fog():
    def game(light, mark):
        return table("sherman-75 24,26.5 0", f"{PANZER} {mark}; stuart 34,26 0", light=light, dice=[3])

    assert game("night", "fired").shot() == (2, 5)
    assert game("night", "").why_not("fire a1; at b1") == "F-66"
    assert game("fog", "fired").why_not("fire a1; at b1") == "F-69"
    assert game("fog", "").shot("fire a1; at b2") == (2, 3)


@rule("F-68")
@pytest.mark.parametrize(
    ("played", "dice", "light"), [(4, [], "dawn"), (6, [4], "dawn"), (6, [5], "day"), (8, [1, 6], "day")]
)
def test_dawn_breaks_from_the_defenders_third_turn(played, dice, light):
    assert table(NEAR, step="starting", light="dawn", played=played, dice=dice).battle.light == light


BATTERY = "priest 24,44 0; priest 20,44 0; sherman-105 28,44 0"


@rule("F-75", "F-76", "F-77", "F-78", "F-79")
def test_a_bombardment_ranges_in_and_strikes_top_armour():
    enemy = f"{PANZER}; panzer-iv-h 26,10 180; panzer-iv-h 30,10 180"
    assert table(BATTERY, enemy).play("bombard a1; at b1; all; go", 3, 3, 3).events("roll")[-1]["what"] == "ranging"
    game = table(BATTERY, enemy).play("bombard a1; at b1; all; go", 3, 4, 5, 2, 4, 4)
    assert [game.fate(team) for team in ("b1", "b2", "b3")] == ["destroyed", "fine", "fine"]
    assert table(BATTERY).play("bombard a1; at b1; go", 4, 5, 4).events("re-roll")
    assert table(f"{BATTERY}; stuart 24,17 0").why_not("bombard a1") == "F-75"
    assert table(f"priest 24,44 0 moved{SPARE}").why_not("bombard a1") == "F-75"


@rule("F-80", "TA-B3")
def test_a_mixed_bombardment_uses_what_half_of_its_weapons_can_do():
    values = standard_values()
    kind = values.vehicles["sherman-105"]
    heavy = kind.model_copy(update={"bombardment": kind.bombardment.model_copy(update={"anti_tank": 6})})
    values = values.model_copy(update={"vehicles": values.vehicles | {"sherman-105": heavy}})

    def save(battery):
        seen = table(battery, values=values).look("bombard a1; at b1; all")
        return seen.state.steps[-1].hit(seen.state, seen.state.teams["b1"]).save.needed

    assert (save(BATTERY), save("priest 24,44 0; sherman-105 28,44 0")) == (4, 6)
