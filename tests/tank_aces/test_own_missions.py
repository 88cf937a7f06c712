"""A mission that the scenario's file states."""

from random import Random

import pytest

from counterfire.api import catalogue
from counterfire.engine import BadInput
from counterfire.engine.view import view
from counterfire.files.schema import problems_in
from counterfire.games.tank_aces.plan import STANDARD, standard_data
from counterfire.games.tank_aces.title import TITLE
from tests.tank_aces.table import Game, rules_for, table

rule = pytest.mark.rule
pytestmark = rule("F-100")

BRIDGE = {"name": "The bridge", "at": [24, 18]}
MILL = {"name": "The mill", "at": [40, 10]}
SOUTH, NORTH = {"zones": [{"box": [24, 44, 48, 8]}]}, {"zones": [{"box": [24, 10, 48, 20]}]}
ATTACK = {
    "table_length": 48,
    "attacking_side": "allies",
    "moves_first": "attacker",
    "tactical_edges": False,
    "turn_limit": 6,
    "at_turn_limit": "defender-wins",
    "attacker": SOUTH,
    "defender": NORTH,
    "objectives": [BRIDGE],
}
ON_THE_BRIDGE, AT_THE_MILL, FAR_OFF = "sherman-75 24,20 0", "sherman-75 40,12 0", "sherman-75 24,40 0"


def own(**changes):
    return {"name": "free-for-all", "mission": ATTACK | changes, "turn_limit": changes.get("turn_limit", 6)}


def started(dice=(), **changes):
    return Game.start(dice=dice, **own(**changes))


def deployed(game):
    """The seats in the order in which they placed their platoons."""
    while not game.battle.played:
        game.play("end" if "end" in game.choices else game.choices[0])
    return [game.battle.setting.side_of(facts["teams"][0]) for facts in game.events("placed-deploy")]


def position(ours, enemy="panzer-iv-h 5,5 180", step="starting", played=3, **changes):
    aims = (ATTACK | changes)["objectives"]
    owners = {"attacker": "axis", "defender": "allies", "either": ""}
    markers = [("objective", "{},{}".format(*aim["at"]), owners[aim.get("taken_by", "attacker")]) for aim in aims]
    return table(ours, enemy, step, played=played, markers=markers, **own(**changes))


def scene(game):
    return TITLE.scene(view(game.match, "allies"))


def log(game):
    return [game.match.rules.describe(event).text for row in game.match.rows for event in row.events]


@pytest.mark.parametrize("name", STANDARD)
def test_a_standard_mission_is_set_up_alike_when_a_scenario_spells_it_out(name):
    games = Game.start(name, [6, 1]), Game.start(name, [6, 1], mission=standard_data(name))
    luck = Random(name)
    while len(games[0].battle.markers) < 8:
        assert games[0].choices == games[1].choices
        choice = luck.choice(games[0].choices)
        for game in games:
            game.match.play(choice)
    assert (games[0].battle.areas, games[0].battle.markers) == (games[1].battle.areas, games[1].battle.markers)


def test_the_mission_says_who_attacks_deploys_and_moves_first_and_no_die_is_rolled():
    game = started(attacking_side="axis", deploys_first="defender", deployment="whole-force", moves_first="defender")
    assert game.battle.markers == (("objective", (2400, 1800), "allies"),)
    assert log(game) == ["The attack falls to Axis.", "The bridge is for Axis to take."]
    order = deployed(game)
    assert (order, game.battle.first) == (sorted(order), "allies")
    assert all(team.at[1] < 2000 for team in game.battle.friends("allies"))
    assert deployed(started())[:4] == ["allies", "axis"] * 2


def test_a_team_deploys_wholly_within_the_shape_of_a_zone():
    game = started(attacker={"zones": [{"outline": [[0, 24], [48, 48], [0, 48]]}]})
    assert [game.why_not(f"place a2; to {at}") for at in ("10,40", "36,30", "24,36")] == [None, "F-100", "F-100"]
    assert [shape.text for shape in scene(game).ground if shape.text] == [
        "Allies: deployment",
        "Axis: deployment",
        "The bridge",
    ]


def test_an_attacker_who_picks_his_edge_turns_uneven_zones_round():
    game = started(attacker_picks="edge", objectives=[BRIDGE | {"taken_by": "either"}])
    assert game.choices == ["area south", "area north"]
    assert game.play("area north").battle.areas == {"allies": ((0, 0, 4800, 800),), "axis": ((0, 2800, 4800, 4800),)}


def test_a_player_places_an_objective_in_its_zone():
    game = started(objective_zones=[{"oval": [24, 10, 20, 10], "placed_by": "defender"}])
    assert (game.match.waiting, game.why_not("mark 14.5,5.5")) == (("axis",), "F-100")
    assert game.play("mark 24,8").battle.markers[1] == ("objective", (2400, 800), "axis")


def test_named_platoons_start_in_reserve_without_the_ace_and_count_toward_the_share():
    game = started(attacker=SOUTH | {"reserve_platoons": [1], "reserves": "two-thirds"})
    assert [team.id for team in game.battle.force("allies", "reserve")] == ["a2", "a3", "a4"]
    assert game.first().why_not("end") == "F-100"
    assert game.first().why_not("end") is None


@pytest.mark.parametrize(
    ("entries", "box"), [([], (0, 4200, 4800, 4800)), ([{"box": [3, 30, 6, 20]}], (0, 2000, 600, 4000))]
)
def test_reserves_come_from_their_turn_by_their_entry_or_else_by_their_own_edge(entries, box):
    more = own(attacker=SOUTH | {"reserves": "half", "reserves_from_turn": 2, "entries": entries})
    ours = f"{FAR_OFF} ace; sherman-75 reserve 0"
    assert table(ours, step="starting", played=1, **more).choices == ["move a1", "end"]
    assert table(ours, step="starting", played=3, dice=[5], **more).question.zone.boxes == (box,)


def test_troops_of_a_side_that_is_dug_in_begin_so():
    game = started(defender=NORTH | {"dug_in": True})
    deployed(game)
    dug_in = [team.id for team in game.battle.on_table() if "dug-in" in team.marks]
    assert dug_in == [team.id for team in game.battle.friends("axis") if not team.tank] != []


@pytest.mark.parametrize(("meeting", "dice"), [(False, 2), (True, 1)])
def test_only_a_meeting_engagement_halves_the_first_turns_fire(meeting, dice):
    game = position("cromwell 24,20 0", "panzer-iv-h 24,10 180", "shooting", 1, meeting_engagement=meeting)
    assert game.shot()[0] == dice


BOTH = {"objectives": [BRIDGE, MILL], "attacker": SOUTH | {"objectives_needed": 2}}
LATE = {"objectives": [BRIDGE | {"from_turn": 3}]}
MOST = {"sudden_victory": False, "at_turn_limit": "most-objectives", "objectives": [BRIDGE | {"taken_by": "either"}]}


@pytest.mark.parametrize(
    ("ours", "played", "changes", "result"),
    [
        (ON_THE_BRIDGE, 3, {}, "Allies won: the bridge was taken"),
        (ON_THE_BRIDGE, 3, LATE, None),
        (ON_THE_BRIDGE, 5, LATE, "Allies won: the bridge was taken"),
        (ON_THE_BRIDGE, 3, BOTH, None),
        (f"{ON_THE_BRIDGE}; {AT_THE_MILL}", 3, BOTH, "Allies won: 2 objectives were taken"),
        (FAR_OFF, 11, {}, None),
        (FAR_OFF, 13, {}, "Axis won: the enemy was held off for 6 turns"),
        (ON_THE_BRIDGE, 13, {}, "Allies won: the bridge was taken when time was up"),
        (ON_THE_BRIDGE, 11, {"sudden_victory": False}, None),
        (FAR_OFF, 13, {"at_turn_limit": "attacker-wins"}, "Allies won: the enemy was held off for 6 turns"),
        (ON_THE_BRIDGE, 13, MOST, "Allies won: the bridge was taken when time was up"),
        (FAR_OFF, 13, MOST, "A draw: undecided after 6 turns."),
    ],
)
def test_victory_is_as_the_mission_states(ours, played, changes, result):
    ended = position(ours, played=played, **changes).battle.result
    assert (ended and ended.text.partition(", for")[0]) == result


@pytest.mark.parametrize("morale", [True, False])
def test_a_company_breaks_only_if_the_mission_has_company_morale(morale):
    game = position("sherman-75 destroyed 0; stuart 4,40 0 hq", company_morale=morale)
    assert bool(game.battle.result) == morale


def test_the_score_bar_the_board_and_the_log_say_what_is_wanted_and_when():
    early, due = position(FAR_OFF, **LATE), position(FAR_OFF, played=5, **LATE)
    assert [(score.value, score.needs) for score in scene(early).scores] == [
        ("0", "needs 1 objective from turn 3"),
        ("1", "must hold to turn 6"),
    ]
    assert [[shape.text for shape in scene(game).ground if shape.text] for game in (early, due)] == [
        ["The bridge, from turn 3"],
        ["The bridge"],
    ]
    assert "The bridge counts from this turn on." in log(due)
    lost = scene(position(ON_THE_BRIDGE, step="movement")).scores
    assert [(score.value, score.needs) for score in lost] == [("1", "ahead"), ("0", "must retake it")]


def test_the_briefing_is_worded_from_the_mission():
    reserves = NORTH | {"reserve_platoons": [2], "reserves_from_turn": 2}
    briefing = TITLE.briefing(
        rules_for(**own(objectives=[BRIDGE, MILL | {"from_turn": 4}], defender=reserves)).set_up()
    )
    assert [seat.aim for seat in briefing.seats] == [
        "Take the bridge or the mill, or break the enemy's company.",
        "Keep the enemy from taking the bridge or the mill for 6 turns, or break the enemy's company.",
    ]
    facts = {fact.label: fact.value for fact in briefing.victory}
    assert facts["The mill"] == "For Allies to take, from turn 4"
    assert facts["Reserves of Axis"] == "The StuG III G platoon, rolled for from turn 2"


def test_an_objective_with_no_name_is_listed_beside_one_that_has():
    briefing = TITLE.briefing(rules_for(**own(objectives=[{"at": BRIDGE["at"]}, MILL])).set_up())
    assert {"Objective 1", "The mill"} <= {fact.label for fact in briefing.victory}


def test_the_options_begin_with_the_missions_own_and_offer_no_limit_before_an_objective_counts():
    content = catalogue.built_in("tank-aces/free-for-all").content
    mission = ATTACK | {"turn_limit": 11, "objectives": [BRIDGE | {"from_turn": 9}]}
    options = TITLE.options(content | {"scenario": content["scenario"] | {"mission": mission}})
    values = {option.key: option.values for option in options}
    assert (values["turn_limit"], values["tactical_edges"]) == ((11, 10, 12, 16, 20), (False, True))


@pytest.mark.parametrize(
    ("changes", "place"),
    [
        ({"turn_limit": 0}, "turn_limit"),
        ({"moves_frist": "roll"}, "moves_frist"),
        ({"attacker": {"zones": [{}]}}, "attacker.zones[1]"),
        ({"attacker": {"zones": []}}, "attacker.zones"),
        ({"attacker": {"zones": [{"box": [60, 44, 10, 8]}]}}, "attacker.zones[1]"),
        ({"attacker": {"zones": [{"box": [24, 44, 6, 6]}]}}, "attacker.zones"),
        ({"attacker": {"zones": [{"box": [24, 30, 48, 24]}]}}, "defender.zones[1]"),
        ({"attacker": SOUTH | {"objectives_needed": 2}}, "attacker.objectives_needed"),
        ({"attacker": SOUTH | {"reserve_platoons": [1, 9]}}, "attacker.reserve_platoons[2]"),
        ({"attacker": SOUTH | {"reserves": "half", "reserves_from_turn": 7}}, "attacker.reserves_from_turn"),
        ({"attacker": SOUTH | {"scattered": True}}, "attacker.scattered"),
        ({"attacker": SOUTH | {"entries": [{"box": [24, -6, 9, 6]}]}}, "attacker.entries[1]"),
        ({"objectives": [BRIDGE, {"at": [50, 5]}]}, "objectives[2].at"),
        ({"objectives": [BRIDGE | {"from_turn": 7}]}, "objectives[1].from_turn"),
        ({"objectives": [], "company_morale": False}, "objectives"),
        ({"objective_zones": [{"box": [24, 24, 4, 4]}], "clear_centre": 6}, "objective_zones[1]"),
        ({"attacker_picks": "edge"}, "objectives[1].taken_by"),
        ({"attacker_picks": "corner", "objectives": []}, "attacker_picks"),
        ({"sudden_victory": False, "at_turn_limit": "draw"}, "at_turn_limit"),
    ],
)
def test_a_problem_names_its_key(changes, place):
    with pytest.raises(BadInput) as refusal:
        rules_for(**own(**changes))
    assert [problem.place.removeprefix("scenario.") for problem in problems_in(refusal.value)] == [f"mission.{place}"]
