"""What the map shows before an attack, and what the log says in plain words."""

from counterfire.games.airstrike.title import TITLE
from counterfire.games.airstrike.view import outlines
from counterfire.games.airstrike.view.effects import effects
from tests.airstrike.table import Table


def scene(table, *draft):
    return TITLE.scene(table.preview(*draft))


def piece(table, name, *draft):
    unit, slash, part = name.partition("/")
    return next(each for each in scene(table, *draft).pieces if each.id == table.ids[unit] + slash + part)


def lines(table, kind):
    return [table.rules.describe(event) for event in table.events(kind)]


def test_a_target_shows_the_chance_of_every_gun_in_reach():
    table = Table({"a": "heavy-tank 0505", "b": "heavy-tank 0605"}, {"foe": "heavy-tank 0507"}).play("end")
    # 8 against 3 is 2-1, where only a 1 misses.
    assert piece(table, "foe").badge == "83%"


def test_an_enemy_that_no_gun_could_harm_is_not_marked():
    table = Table({"gun": "infantry 0505"}, {"foe": "heavy-tank 0506"})
    table.battle.update(table.battle.units[table.ids["gun"]], squads=1)
    # 1 against 3 is less than 1-2.
    foe = piece(table.play("end"), "foe")
    assert (foe.badge, "target" in foe.styles, bool(foe.offer)) == ("", False, True)


def test_a_destination_shows_whom_the_unit_could_shoot_from_there():
    table = Table({"tank": "heavy-tank 0505"}, {"foe": "heavy-tank 0510"})
    hexes = {shape.title: shape.offer for shape in scene(table, "move tank").under if shape.offer}
    # A ring is drawn with an arc. The tank's range is 2, and 4 against 3 is 1-1.
    assert ["a" in hexes[f"Move to {hex_}"].trail for hex_ in ("0507", "0508")] == [False, True]
    assert piece(table, "foe", "move tank").badge == "67%"


def test_an_ogres_parts_are_picked_on_the_map_and_a_volley_has_few_buttons():
    tanks = {name: f"heavy-tank 0{column}06" for name, column in zip("abcd", (4, 5, 6, 7), strict=True)}
    table = Table(tanks, {"foe": "mark-iii 0507"}).play("end")
    plate = piece(table, "foe/secondary")
    assert (plate.figures, plate.offer.choices) == ("4 secondary", (f"target {plate.id}",))
    draft = ("target foe/secondary", "with a")
    # Only an X destroys a weapon: 4 against 3 is 1-1, and 4 against 1 is 4-1.
    assert [piece(table, f"foe/{part}", *draft).badge for part in ("secondary", "antipersonnel")] == ["33%", "83%"]
    assert [button.label for button in scene(table, *draft).buttons if not button.folded] == ["Fire", "Add everyone"]


def test_an_ogre_is_drawn_without_the_gun_that_it_has_lost():
    table = Table({"tank": "heavy-tank 0505"}, {"foe": "mark-iii 0507"}).play("end")

    def drawn():
        return [shape.symbol for shape in piece(table, "foe").card.picture]

    assert (drawn().count("as-secondary"), drawn().count("as-stump")) == (4, 0)
    table.play("target foe/secondary", "fire", dice=[6])
    assert (drawn().count("as-secondary"), drawn().count("as-stump")) == (3, 1)


def test_the_dice_say_what_they_need_and_the_log_sums_up_the_attack():
    table = Table({"tank": "missile-tank 0505"}, {"foe": "heavy-tank 0507"}).play("end")
    table.play("target foe", "fire", dice=[6])
    shot, dice, _ = effects(table.battle, table.events("fire"))
    assert (shot.style, dice.text) == ("missile", "3+ to hit, 5+ to destroy")
    (line,) = lines(table, "fire")
    assert (line.deed, line.upshot, line.headline) == ("attack", "Heavy Tank 4 destroyed", True)


def test_the_log_names_places_and_says_why_nobody_fired():
    table = Table({"tank": "heavy-tank 0505"}, places=[{"name": "Ford", "at": "0502"}])
    table.play("move tank", "to 0502", "end")
    assert lines(table, "move")[0].text == "Heavy Tank 3 moves 3 hexes north to Ford."
    assert "no enemy is in reach" in lines(table, "no-fire")[0].text


def test_the_log_accounts_for_an_objective():
    goal = {"objectives": [{"name": "the ford", "at": "0505", "points": 7}]}
    table = Table({"tank": "heavy-tank 0505"}, turns=1, blue_keys=goal).play("end", "end")
    (line,) = lines(table, "end")
    assert ("Blue 7" in line.text, [note.text for note in line.notes]) == (True, ["Blue scored 7 for holding the ford"])


def test_a_zone_is_outlined_round_its_edge_and_its_holes():
    middle = outlines.node(505)
    assert sorted(map(len, outlines.loops(outlines.ring(middle, outlines.AROUND)))) == [6, 18]


def test_an_ogres_record_has_a_pip_for_each_gun_and_a_row_of_treads_for_each_hex_of_movement():
    table = Table({"tank": "heavy-tank 0505"}, {"foe": "mark-iii 0507"})
    sheet = {fact.label: fact for fact in piece(table, "foe").card.facts if fact.boxes}
    assert (sheet["Secondary"].gauge, sheet["Treads"].gauge, sheet["Treads"].boxes) == ((4, 4), (45, 45), 15)


def test_destinations_under_flak_are_marked_and_ending_the_turn_says_who_stands_there():
    table = Table({"copter": "attack-copter 0506"}, {"gun": "aa-gun 0505"})
    assert scene(table).under[-1].style == "flak"
    styles = {shape.style.strip() for shape in scene(table, "move copter").under if shape.offer}
    assert "lit as-under-flak" in styles
    ending = next(button for button in scene(table.play("end")).buttons if button.ends)
    assert ending.note == f"{table['copter'].name} is in range of flak"


def test_with_no_shot_the_summary_says_why_there_was_no_fire_phase():
    table = Table({"gev": "gev 0505"}, {"foe": "heavy-tank 0510"})
    (line,) = lines(table.play("end"), "no-fire")
    assert line.upshot.endswith("had no enemy in reach, so no Fire phase")


def test_a_shot_that_can_do_no_harm_is_not_urged():
    table = Table({"weak": "light-tank 0505"}, {"foe": "superheavy 0507"}).play("end")
    # 2 against 5 is below 1-2.
    for drawn in (scene(table), scene(table, "target foe")):
        assert (drawn.topic, "too weak" in drawn.hint) == ("", True)


def test_ending_movement_early_says_that_undo_takes_it_back():
    table = Table({"tank": "heavy-tank 0505"}, {"foe": "heavy-tank 0507"})
    assert next(button.note for button in scene(table).buttons if button.ends) == "Undo can take it back"


def test_picking_the_next_unit_finishes_a_flight_and_never_drops_it():
    table = Table({"plane": "bomber 1015", "tank": "heavy-tank 0505"})
    part = ("move plane", "speed 4/4", "ahead", "ahead", "ahead")
    early, flown = (piece(table, "tank", *draft).offer for draft in (part, (*part, "ahead")))
    assert (early.restart, early.settle, table.refusal(*part, "move tank")) == (False, (), "AS-4.032")
    assert table.play(*part, "ahead", *flown.settle).allows(*flown.choices)
    assert table["plane"].hex == 1011


def test_a_card_gives_defence_once_and_its_place_apart_from_its_state():
    card = piece(Table({"foot": "infantry 0505"}), "foot").card
    facts = {fact.label: fact.value for fact in card.facts}
    assert [label for label in facts if "Defence" in label or label in ("Cost", "State")] == ["Defence"]
    assert (facts["Defence"], "Place" in facts) == (facts["Squads"], True)
