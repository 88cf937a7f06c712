"""What the screen and the log tell: dice, morale, forecasts, effects and accounts."""

from counterfire.engine import Result, flow
from counterfire.engine.view import View, lines, preview, view
from counterfire.games.air_power.title import TITLE
from counterfire.games.air_power.view.scores import scores
from tests.air_power.table import COMMAND, Table, area
from tests.air_power.test_air import sky
from tests.air_power.test_ground import FAR, TANK, active
from tests.air_power.test_orders import TROOP, scene


def log(table):
    return [line.text for line in lines(table.rules, table.events(), None)]


def button(drawn, *choices):
    return next(each for each in drawn.buttons if each.offer.choices == choices)


def faces(dice):
    return [die.face for die in dice]


def test_chains_are_dice_on_buttons_and_both_trays_show_what_is_left():
    table = Table(TANK, FAR, "55544 33322")
    assert faces(button(scene(table), "chain 5").dice) == [5, 5, 5]
    drawn = scene(table.play("chain 5; order tank; move 1", "1"))
    assert [[(heap.in_hand, faces(heap.dice)) for heap in tray.heaps] for tray in drawn.trays] == [
        [(True, [5, 5]), (False, [4, 4])],
        [(False, [2, 2]), (False, [3, 3, 3])],
    ]
    assert "spent" in next(piece for piece in drawn.pieces if piece.id == "tank").styles


def test_the_score_says_what_each_side_needs():
    def needs(tank):
        table = Table({"tank": tank}, FAR, scenario={"attacker": "us"})
        return [(score.value, score.needs) for score in scene(table).scores]

    assert needs("m4-75 10,40") == [("9", "must take the open ground"), ("9", "must last to turn 8")]
    assert needs("m4-75 44,44") == [("9", "+3 if held as pulse ends"), ("9", "is losing the open ground")]
    held = scene(Table({"tank": "m4-75 44,44"}, FAR, scenario={"attacker": "us"}).play("chain 5; end"))
    assert [(score.value, score.needs) for score in held.scores] == [
        ("12", "must hold on to turn 8"),
        ("9", "must retake the open ground"),
    ]


def test_one_button_moves_a_group_and_no_unit_is_in_two():
    drawn = scene(Table(TROOP, FAR).play("chain 5"))
    moves = [each.offer.choices for each in drawn.buttons if each.offer.choices[-1] == "move 1"]
    assert moves == [("order b", "with a", "move 1")]


def test_ending_a_pulse_asks_first_only_if_a_unit_could_use_the_die():
    def asks(unit):
        table = Table({"unit": unit}, FAR, "55554 33322").play("chain 4")
        return bool(button(scene(table), "end").offer.warning)

    assert [asks(unit) for unit in ("m4-75 10,40", "m4-75 44,44", "m4-75 44,44 1")] == [True, False, True]


def test_a_drag_shows_whom_it_could_shoot_and_who_sees_it_but_nothing_hidden():
    german = {"foe": "panzer-iv 10,28", "lurker": "anti-tank-gun 16,30 hidden", "behind": "panther 30,38"}
    table = active(german=german, features=[area("woods", 22, 38)])
    ahead = TITLE.forecast(preview(table.match, "us", ["unit tank"]), "to 10,37")
    aimed = table.play("unit tank; to 10,37").preview("unit tank; target foe").odds[0]
    assert [shape.text for shape in ahead.over if shape.text] == [
        f"{float(1 - aimed.chances['no effect']):.0%} to harm",
        "can fire at you",
        "Seen by 1 enemy",
    ]
    assert ahead.text == 'tank moves 3" north, with 4" left, and stops in the south-west of the table.'


def test_an_aircraft_flies_in_bombs_and_flies_on_before_the_dice_land():
    table = sky(german={"foe": "blind 20,20"}).play("chain 5; fly; target foe; attack", "65222222 1111")
    events = table.events()
    run = events[next(number for number, event in enumerate(events) if event.kind == "sortie") :]
    shown = TITLE.scene(View(view(table.match, "us").state, None, tuple(run))).effects
    assert [effect.kind for effect in shown] == ["move", "shot", "shot", "move", "dice", "dice", "burst"]
    assert (shown[0].actor.id, shown[2].style, shown[4].text) == ("aircraft", "bomb", "5+ to hit: 2 hits")
    assert shown[0].points[-1][1] > shown[2].points[-1][1] > shown[3].points[-1][1]


def test_the_log_accounts_for_dice_and_morale_and_feeds_the_summary():
    table = Table(TANK, {"foe": "infantry 10,30 2"}, "55554 33322", sides={"staff_orders": 1})
    table.play("chain 5; add staff; restock 2; order tank; move 2", "11")
    assert log(table)[-5:-1] == [
        "US pulse: 4 orders.",
        "The US side spends a Staff Order, and has none left.",
        "The US side saves up 1 Staff Order, for 2 dice. 3 dice left in hand.",
        "Double move, for 2 dice: tank. 1 die left in hand.",
    ]
    table.play("unit tank; target foe; fire", "555555 1111 3")
    told = lines(table.rules, table.events(), None)
    assert told[-1].text == "German morale falls by 2, to 7, for the lost unit."
    assert [line.deed for line in told if line.deed] == ["attack"]
    assert "The US side saved dice for later orders" in [line.upshot for line in told]
    assert told[-1].upshot == "German morale down to 7"


def test_an_air_attack_with_more_ones_than_sixes_drops_nothing_and_reads_as_called_off():
    table = sky(german={"foe": "blind 20,20"}).play("chain 5; fly; target foe; attack", "55122222")
    shown = TITLE.scene(View(view(table.match, "us").state, None, tuple(table.events()))).effects
    assert "shot" not in [effect.kind for effect in shown]
    assert [effect.text for effect in shown if effect.text][-2:] == ["More 1s than 6s: no hits", "Attack called off"]
    assert "called off" in log(table)[-2]
    assert not any("2 hits" in line for line in log(table))


def test_the_log_tells_of_dice_given_up_and_of_a_side_passed_over():
    table = Table(TANK, FAR, "55544 33322").play("chain 5; end")
    assert log(table)[-1] == "The US side ends its pulse, and gives up 3 dice that it did not spend."
    table = Table(TANK, FAR, "55555 33322").play("end; chain 3; end")
    assert log(table)[-2] == "The US side has no dice left for a pulse, so it is passed over."


def test_a_kill_turns_the_turret_and_leaves_a_wreck_that_is_saved():
    table = active(german={"foe": "panzer-iv 20,40 2"})
    dice = table.preview("unit tank; target foe").state.steps[-1].shot.attack
    table.play("unit tank; target foe; fire", "5" * dice.dice.dice + "1" * dice.reaction.dice + "1")
    assert next(piece for piece in scene(table).pieces if piece.id == "tank").turret == 90
    assert {shape.at for shape in scene(table).ground if shape.style == "ot-wreck"} == {(400, 800)}
    assert table.rules.dump(table.battle)["wrecks"][0]["unit"] == "foe"


def test_a_search_says_whose_shot_it_takes():
    table = active(german={"lurker": "anti-tank-gun 12,32 hidden"}, features=[area("woods", 10, 30)])
    [glass] = [shape for shape in scene(table).over if shape.offer and shape.offer.choices[-1] == "spot woods"]
    assert glass.offer.warning.startswith("tank will search the woods instead of firing")


def test_with_no_chain_left_the_prompt_says_so_and_one_button_ends_the_turn():
    table = sky(missions="6", command="55555 22222", sides={"staff_orders": 2}).play("chain 5; end; end turn")
    assert "no chains left" in flow.decision(table.battle).prompt(table.battle, "us")
    (end,) = (each for each in scene(table).buttons if each.ends)
    assert (end.label, table.allows("; ".join(end.offer.choices))) == ("End your turn", True)
    assert (
        table.play("; ".join(end.offer.choices), f"{COMMAND} 1111 1111").battle.turn
        == table.facts("turn")[0]["turn"] + 1
    )


def test_the_summary_tells_of_disruption_that_does_not_disperse():
    table = active(german={"foe": "panzer-iv 20,40"})
    dice = table.preview("unit tank; target foe").state.steps[-1].shot.attack
    table.play("unit tank; target foe; fire", "5".ljust(dice.dice.dice, "1") + "1" * dice.reaction.dice)
    assert "foe took 1 Disruption" in [line.upshot for line in lines(table.rules, table.events(), None)]


def test_a_die_that_cannot_be_saved_says_why():
    drawn = scene(Table(TANK, FAR, "55543 33322").play("chain 4"))
    assert [(each.barred, each.note) for each in drawn.buttons if each.label.startswith("Save")] == [
        (True, "it takes two dice, or a 6")
    ]


def test_the_last_score_says_who_has_the_objective():
    def ending(tank):
        table = Table({"tank": tank}, FAR, scenario={"attacker": "us"})
        table.battle.result = Result(("us",), "The end.")
        return [score.needs for score in scores(table.battle)]

    assert ending("m4-75 10,40") == ["does not hold the open ground", ""]
    assert ending("m4-75 44,44") == ["holds the open ground", ""]


def test_wild_dice_are_spoken_of_only_while_a_hit_would_spend_one():
    def told(table):
        topic = scene(table).topic
        return topic, button(scene(table.play("chain 5; fly; target foe")), "attack").note

    foe, failure = {"foe": "infantry 10,30 2"}, "55544 11322"
    assert told(sky(german=foe, command=failure)) == ("wild-dice", "spends a Wild Die if you are hit")
    assert told(sky(german=foe, command=failure).play("standing reaction hold")) == ("wild-dice", "")
    assert told(sky(german=foe)) == ("air-chain", "")


def test_sixes_are_saved_one_at_a_time_and_saving_leads_once_no_unit_can_take_an_order():
    """C-13: one 6 buys a Staff Order, and so do two that are saved together."""
    table = Table(TANK, FAR, "66644 33322").play("chain 6")
    saves = [(each.label, each.primary) for each in scene(table).buttons if each.label.startswith("Save")]
    assert saves == [("Save a 6", False)]
    drawn = scene(table.play("order tank; move 1; done", "1"))
    assert [each.label for each in drawn.buttons if each.primary] == ["Save a 6"]
