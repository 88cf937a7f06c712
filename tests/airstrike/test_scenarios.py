import json

import pytest

import counterfire
from counterfire.api import catalogue
from counterfire.games.airstrike.rules import victory
from tests.airstrike.table import Table, fly

rule = pytest.mark.rule


EXIT = {"exit": {"edge": "north", "types": ["gev"], "rewards": [{"by": 1, "points": 8}, {"points": 3}]}}


def units(game, side):
    return [unit for unit in game.view(None)["state"]["units"] if unit["side"] == side]


def refusal(game, *choices):
    trial = game.copy()
    with pytest.raises(counterfire.IllegalChoice) as refused:
        play(trial, *choices)
    return refused.value.rule


def play(game, *choices):
    for choice in choices:
        game.play(choice)
    return game


@rule("O-44")
def test_leaving_costs_a_point_and_scores_by_the_turn():
    table = Table({"near": "gev 0504", "far": "gev 0705", "tank": "heavy-tank 0901"}, blue_keys=EXIT)
    assert table.refusal("move far", "exit") == table.refusal("move tank", "exit") == "O-44"
    assert table.play("move near", "exit", "move far", "to 0702").battle.score["blue"] == 8
    assert table.skip_to("blue").play("move far", "exit").battle.score["blue"] == 11
    assert "near" not in table


@rule("O-44")
def test_entering_pays_for_the_first_hex():
    reach = Table({"tank": "light-tank"}, terrain={"forest": "0424 0524 0624"}).reach("tank")
    assert {"1022", "1021", "0523", "0522"} & reach == {"1022", "0523"}


@rule("AS-4.031")
def test_a_plane_that_leaves_by_the_exit_edge_is_gone():
    assert "plane" not in Table({"plane": "bomber 0501"}, blue_keys={"exit": {"edge": "north"}}).play(
        *fly("plane", "4/4", "ahead")
    )
    assert "plane" in Table({"plane": "bomber 0501"}, blue_keys=EXIT).play(*fly("plane", "4/4", "ahead"))


@rule("O-42")
def test_beaches_and_ramps_open_a_shore():
    def reach(**shore):
        lake = " ".join(f"{column:02d}{row:02d}" for column in range(1, 11) for row in range(7, 13))
        return Table({"gev": "gev 0505"}, terrain={"water": lake}, roads=["0505 0506"], **shore).reach("gev")

    assert "0507" not in reach()
    assert {"0509", "0510"} & reach(beaches=["0506/0507"]) == {"0509"}
    assert "0510" in reach(ramps=["0506/0507"])


@rule("O-103")
def test_the_defence_buys_twelve_armour_units_and_twenty_squads():
    game = counterfire.new_game("airstrike/mark-iii")
    assert game.to_act == "defence"
    assert refusal(game, "buy bomber") == refusal(game, "done") == "O-103"
    play(game, *["buy howitzer"] * 6, *["buy infantry"] * 20)
    assert refusal(game, "buy gev") == refusal(game, "buy infantry") == "O-103"
    play(game, "sell howitzer", "buy gev", "buy gev", "done")
    assert sum(unit.get("squads", 1) for unit in units(game, "defence")) == 1 + 5 + 2 + 20
    assert "buy bomber" in counterfire.new_game("airstrike/mark-iii", options={"buy_aircraft": True}).choices()


@rule("AS-3.21", "AS-3.22", "O-103")
def test_airborne_and_engineers_cost_two_squads_and_the_budget_scales():
    game = counterfire.new_game("airstrike/open-battle", options={"budget": 6, "map": "aldermouth"})
    assert refusal(play(game, "buy airborne", "buy engineers"), "buy infantry") == "O-103"


@rule("O-102", "O-103", "O-46")
def test_the_defence_sets_up_in_its_areas_and_the_ogre_enters_from_the_south():
    game = play(counterfire.new_game("airstrike/mark-iii"), *["buy heavy-tank"] * 6, "done")
    *five, sixth = [f"place {unit['id']}" for unit in units(game, "defence")][1:]
    assert refusal(game, sixth, "to 0117") == "O-102"
    for place, hex_ in zip(five, ("0116", "0216", "0316", "0416", "0108"), strict=True):
        play(game, place, f"to {hex_}")
    assert refusal(game, sixth, "to 0208") == refusal(game, "done") == "O-103"
    assert refusal(play(game, sixth, "to 0107"), five[0], "to 0107") == "O-46"
    play(game, "suggest", "done")
    assert game.to_act == "ogre"
    assert {choice[-2:] for choice in play(game, "move mark-iii-1").choices()} == {"20", "21", "22"}


@rule("AS-4.024", "AS-4.047", "AS-8.04")
def test_aircraft_are_loaded_at_set_up_and_gas_needs_agreement():
    def bought(**options):
        game = counterfire.new_game("airstrike/open-battle", options=options)
        return play(game, "buy bomber", "buy fighter-bomber", "buy transport-copter", "buy airborne", "buy gev", "done")

    game = bought()
    assert refusal(game, "mauve bomber-3") == "AS-8.04"
    assert refusal(game, "stow gev-7 bomber-3") == refusal(game, "stow airborne-6 fighter-bomber-4") == "AS-4.047"
    play(game, "stow airborne-6 bomber-3", "stow gev-7 transport-copter-5")
    assert [unit.get("bombloads") for unit in units(game, "red")][1] == 2
    game = play(bought(agent_mauve=True), "mauve fighter-bomber-4", "mauve transport-copter-5")
    assert refusal(game, "mauve fighter-bomber-4") == "AS-8.02"
    for agreed in (False, True):
        bomber = units(counterfire.new_game("airstrike/last-resort", options={"agent_mauve": agreed}), "west")[6]
        assert (bomber["bombloads"], bomber.get("mauve", 0)) == ((2, 1) if agreed else (3, 0))


@rule("O-104", "O-105")
@pytest.mark.parametrize(
    ("ogre", "leaves", "defenders", "result"),
    [
        ("mark-iii 0524", False, [], "Complete Ogre"),
        ("mark-iii 0524", True, ["gev"], "Ogre victory"),
        ("mark-iii 0524 treads=0", False, ["gev"], "Marginal Ogre"),
        ("mark-iii 0524", True, ["command-post"], "Marginal defence"),
        ("mark-iii 0524 treads=0", False, ["command-post", *["howitzer"] * 4, "heavy-tank"], "Defence victory"),
        ("mark-iii 0524 treads=0", False, ["command-post", *["howitzer"] * 5], "Complete defence"),
    ],
)
def test_the_classic_levels_of_victory(ogre, leaves, defenders, result):
    text = json.dumps(catalogue.built_in("airstrike/mark-iii").content["scenario"]["victory"])
    levels = json.loads(text.replace('"ogre"', '"blue"').replace('"defence"', '"red"'))
    red = {f"d{n}": f"{unit} 0{n + 1}01" for n, unit in enumerate(defenders)}
    table = Table(
        {"ogre": ogre},
        red,
        trucks=False,
        turns=1,
        scenario_keys={"victory": levels},
        blue_keys={"exit": {"edge": "south"}},
    )
    table.play(*(("move ogre", "exit") if leaves else ()))
    while not table.battle.result:
        table.play("end")
    assert table.battle.result.text.startswith(result)


@rule("O-105", "O-100")
def test_a_stranded_ogre_and_a_held_objective_score_at_the_end():
    assert victory.points(Table({}, {"ogre": "mark-i 0505 treads=0"}).battle, "blue") == 25
    goal = {"objectives": [{"name": "the hill", "at": "0506", "points": 7}]}
    assert "Blue 0" in Table({"tank": "gev 0505"}, turns=1, blue_keys=goal).play(*["end"] * 3).battle.result.text
    table = Table({"tank": "light-tank 0505"}, turns=1, blue_keys=goal).play("move tank", "to 0506", "end", "end")
    assert "Blue 7" in table.battle.result.text


@rule("OH-1")
def test_a_standing_order_fights_an_overrun_unasked():
    def overrun(*orders):
        table = Table({"a": "light-tank 0505", "b": "gev 0505"}, {"foe": "infantry 0506 x3"}).skip_to("red")
        return table.play(*orders).skip_to("blue").play("move a", "with b")

    assert overrun().play("to 0506").match.waiting == ("red",)
    assert overrun("standing overruns on", "standing overruns off").play("to 0506").match.waiting == ("red",)
    table = overrun("standing overruns on").play("to 0506", dice=[1, 1, 1])
    assert (table.match.waiting, "b" in table, table.strengths("overrun")) == (
        ("blue",),
        False,
        [(6, 2), (2, 1), (6, 2)],
    )
    assert Table({}).refusal("standing lunch on") == "OH-1"
