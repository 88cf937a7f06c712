"""The facts and the rule that the log gives for each event, and the words of the prompts."""

import pytest

from tests.airstrike.table import Table, duel, fly

rule = pytest.mark.rule
ROAD = {"roads": ["0503 0504 0505 0506 0507 0508 0509 0510"]}
WRECKING = {"options": {"terrain_damage": True}}
STRIP = "0505 0506 0507 0508 0509 0510"


def ram(blue, red, *dice):
    table = Table({"unit": f"{blue} 0505"}, {"foe": red.replace("@", "0506")}, scenario_keys={"ramming": True})
    return table.play("move unit", "to 0506", dice=dice)


@rule("O-38", "O-40", "O-42", "O-43", "O-44", "AS-2.11", "AS-4.021")
@pytest.mark.parametrize(
    ("unit", "to", "setting", "cited", "bonus"),
    [
        ("light-tank 0505", "0508", ROAD, "O-38", False),
        ("light-tank 0505", "0509", ROAD, "O-40", True),
        ("mobile-howitzer 0505", "0507", ROAD, "O-40", True),
        ("mobile-howitzer 0505", "0506", {"terrain": {"town": "0506"}}, "O-38", False),
        ("gev 0505", "0510", {"terrain": {"sand": STRIP}}, "AS-2.11", True),
        ("gev 0505", "0510", {"terrain": {"water": STRIP}}, "O-42", True),
        ("light-tank", "0524", {}, "O-44", False),
        ("light-copter 0505", "0506", {}, "AS-4.021", False),
    ],
)
def test_a_move(unit, to, setting, cited, bonus):
    table = Table({"unit": unit}, **setting).play("move unit", f"to {to}")
    assert (table.cited("move"), table.told("move", "bonus")) == ([cited], [bonus])
    assert (table["unit"].edge, table["unit"].due) == ("", 0)


@rule("AS-4.031", "AS-4.032", "AS-4.055")
def test_a_flight_is_told_in_parts_that_join_up():
    table = Table({"plane": "bomber 0505 s"}, {"foe": "heavy-tank 0507"})
    table.rolling(1, *fly("plane", "4/4", "ahead ahead bomb bomb ahead ahead stop"))
    assert (table.told("fly", "path"), table.events("afterburner")) == ([[505, 506, 507], [507, 508, 509]], [])
    assert Table({"plane": "fighter 0505 s"}).play(*fly("plane", "7/6")).told("afterburner", "left") == [2]
    entered = Table({"plane": "bomber"}).play(*fly("plane", "4/4"), "enter 0524 n")["plane"]
    assert (entered.straight, entered.due) == (1, 0)


@rule("O-1", "O-17")
@pytest.mark.parametrize(("at", "exposed"), [("0506", True), ("0520", False)])
def test_a_fire_phase_without_fire(at, exposed):
    table = Table({"gev": "gev 0505"}, {"foe": f"gev {at}"})
    assert table.seen().prompt == "Pick a unit to move."
    assert table.skip_to("blue", "second-move").told("no-fire", "targets") == [exposed]
    assert "move again" in table.seen().prompt


@rule("O-18")
def test_the_prompt_names_three_firers_and_counts_more():
    table = Table(dict.fromkeys("abcd", "gev 0505"), {"foe": "heavy-tank 0506"}).play("end")
    assert table.seen("target foe").prompt.startswith("Pick the units")
    assert (
        table.seen("target foe", "with a", "with b", "with c").prompt
        == "GEV 3, GEV 4 and GEV 5 will fire at Heavy Tank 7. You may add more."
    )
    assert table.seen("target foe", "all").prompt == "GEV 3, GEV 4 and 2 more will fire at Heavy Tank 7."


@rule("O-9", "O-24", "O-100")
def test_an_attack_and_its_spillover_on_a_friend():
    table = Table({"gun": "howitzer 0501", "own": "infantry 0506 x2"}, {"foe": "heavy-tank 0506"})
    table.play("end", "target foe", "with gun", "fire", dice=[2, 5])
    facts = [event.facts for kind in ("fire", "spillover") for event in table.events(kind)]
    assert [(each["fate"], each["points"], each["friendly"], each["squads"], each["frail"]) for each in facts] == [
        ("damaged", 0, False, 0, ""),
        ("damaged", 2, True, 2, ""),
    ]
    assert duel("gev 0505", "infantry 0506").play("target foe", "fire", dice=[2]).told("fire", "frail") == ["O-9"]


@rule("O-34", "O-35")
@pytest.mark.parametrize(
    ("firer", "terrain", "face", "harm", "points", "how"),
    [
        ("light-gev", "clear", 5, "loses 1 tread", 1, "Treads are hit by an X at 1-1"),
        ("gev", "clear", 4, "loses 2 treads", 0, "Treads are hit by an X at 1-1"),
        ("gev", "town", 6, "loses 2 treads", 2, "Treads in a town are hit only on a 6"),
    ],
)
def test_an_attack_on_treads(firer, terrain, face, harm, points, how):
    table = duel(f"{firer} 0505", "mark-i 0506", terrain={terrain: "0506"}).play(
        "target foe/treads", "fire", dice=[face]
    )
    assert [table.told("fire", fact) for fact in ("harm", "points", "how")] == [[harm], [points], [[how, "O-35"]]]


@rule("O-34")
def test_a_miss_on_a_weapon_scores_nothing():
    assert duel("heavy-tank 0505", "mark-i 0506").play("target foe/main", "fire", dice=[4]).told("fire", "points") == [
        0
    ]


@rule("O-88", "O-89")
@pytest.mark.parametrize(("sp", "fate", "points"), [(3, "damaged", 0), (2, "destroyed", 40)])
def test_an_attack_on_a_building(sp, fate, points):
    table = duel("light-gev 0505", f"reactor 0506 sp={sp}").play("target foe", "fire")
    assert (table.cited("fire"), table.told("fire", "fate"), table.told("fire", "points")) == (
        ["O-88"],
        [fate],
        [points],
    )
    assert table.told("fire", "how")[0][0].startswith("A hit takes twice")


@rule("O-89")
def test_shelling_a_building_uses_guns_that_can_hurt_it_and_no_missile():
    """A Mark III's batteries have 4 + 4 × 3, which is doubled in an overrun, and takes twice that in SP."""
    table = Table({"ogre": "mark-iii 0505"}, {"hall": "strongpoint 0506 sp=99"}).play(
        "move ogre", "to 0506", "shell ogre hall"
    )
    assert (table["hall"].sp, table.cited("overrun")) == (99 - 64, ["O-89"])


@rule("O-93", "O-94")
@pytest.mark.parametrize(
    ("mark", "face", "what", "cited", "fate"),
    [
        ("0504", 3, "the town at 0504", "O-93", "damaged"),
        ("0505", 3, "the road at 0505", "O-93", "destroyed"),
        ("0505", 1, "the road at 0505", "O-93", "unharmed"),
        ("0506/0507", 5, "the bridge at 0506/0507", "O-94", "destroyed"),
    ],
)
def test_an_attack_on_the_ground(mark, face, what, cited, fate):
    table = Table({"gun": "howitzer 0501"}, terrain={"town": "0504"}, streams=["0506/0507"], **ROAD, **WRECKING)
    assert not table.allows("end", "raze", "target 0504/0505")
    table.play("end", "raze", f"target {mark}", "fire", dice=[face])
    assert [table.told("fire", fact) for fact in ("what", "fate", "points")] == [[what], [fate], [0]]
    assert table.cited("fire") == [cited]


@rule("O-60", "AS-4.023", "AS-4.054")
@pytest.mark.parametrize(
    ("unit", "moves", "cited", "to_the_end"),
    [
        ("gev", ("move unit", "to 0506"), "O-60", True),
        ("attack-copter", ("move unit", "to 0506"), "AS-4.023", False),
        ("fighter", fly("unit", "5/4", "ahead"), "AS-4.054", False),
    ],
)
def test_the_start_of_an_overrun(unit, moves, cited, to_the_end):
    table = Table({"unit": f"{unit} 0505 s"}, {"foe": f"{'gev' if unit == 'gev' else 'attack-copter'} 0506"}).rolling(
        6, *moves
    )
    assert (table.cited("overrun-begins"), table.told("overrun-begins", "to_the_end")) == ([cited], [to_the_end])


@rule("O-49", "O-50", "O-52", "O-55", "O-56", "O-90")
@pytest.mark.parametrize(
    ("blue", "red", "dice", "wear", "destroyed"),
    [
        ("mark-i", "howitzer @", [], [("O-50", 1, "treads")], ["O-49"]),
        ("mark-i", "hardened-command-post @", [], [("O-52", 4, "treads")], ["O-52"]),
        ("mark-i", "mark-i @", [2], [("O-59", 2, "treads"), ("O-55", 3, "treads")], []),
        ("heavy-tank", "mark-i @", [], [("O-59", 2, "treads")], ["O-56"]),
        ("mark-i", "laser @", [2, 2], [("O-59", 4, "SP"), ("O-90", 5, "treads")], []),
    ],
)
def test_what_a_ram_costs_each_side(blue, red, dice, wear, destroyed):
    table = ram(blue, red, *dice)
    assert [(event.rule, event.facts["amount"], event.facts["of"]) for event in table.events("wear")] == wear
    assert table.cited("destroyed") == destroyed


@rule("O-49", "O-100")
@pytest.mark.parametrize(("face", "points"), [(3, 0), (4, 6)])
def test_running_over_scores_only_a_wreck(face, points):
    assert ram("mark-i", "gev @", face).told("run-over", "points") == [points]


@rule("O-13", "O-14", "O-15")
@pytest.mark.parametrize(("face", "recovered"), [(2, False), (3, True), (6, True)])
def test_recovery(face, recovered):
    table = Table({"mired": "gev 0505", "hit": "gev 0909 recovers=3"}).changed("mired", mired=True)
    assert table.skip_to("red").skip_to("blue", dice=[face]).told("recovery", "recovered") == [True, recovered]


@rule("OH-1")
def test_a_standing_order():
    assert Table({}).play("standing overruns on", "standing overruns off").told("standing", "on") == [True, False]


@rule("O-20")
def test_a_group_loses_its_squad_by_one_die_and_scores_it_once():
    table = Table({"tank": "gev 0505"}, {"men": "infantry 0506 group=1", "marine": "marines 0506 group=1"})
    table.play("end", "target men", "fire", dice=[3, 4])
    assert (table.told("fire", "points"), table.told("squad-lost", "points")) == ([0], [4])
