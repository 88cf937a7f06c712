"""A card shows the figure that the dice use, in each game."""

import pytest

from counterfire.engine.view import view
from counterfire.games.air_assault.title import TITLE as AIR_ASSAULT
from counterfire.games.air_power.title import TITLE as AIR_POWER
from counterfire.games.airstrike.title import TITLE as AIRSTRIKE
from counterfire.games.tank_aces.title import TITLE as TANK_ACES
from tests.air_assault import table as air_assault
from tests.air_assault.test_attacks import thunderbolt
from tests.air_assault.test_missions import HOG
from tests.air_power import table as air_power
from tests.airstrike import table as airstrike
from tests.tank_aces.table import table as tank_table
from tests.tank_aces.test_abilities import both


def scene(title, table):
    return title.scene(view(table.match, table.match.waiting[0]))


def piece(title, table, id_):
    return next(piece for piece in scene(title, table).pieces if piece.id == id_)


def facts(card):
    return {fact.label: fact.value for fact in card.facts}


@pytest.mark.parametrize(
    ("ability", "label", "without", "with_it"),
    [
        ("i-know-a-guy-who-knows-a-guy", "Armour", "front 6, side 4, top 1", "front 7, side 5, top 1"),
        ("teamwork", "Gun", "2 shots", "3 shots"),
        ("lend-a-hand", "Gun", "2 shots", "3 shots"),
        ("custom-ammo", "Gun", "Anti-tank 10", "Anti-tank 12"),
        ("number-cruncher", "Gun", '32"', '36"'),
        ("just-needs-a-few-tweaks", "Move", '16", rough 8"', '20", rough 12"'),
        ("make-it-work", "Rules", "protected ammo", "wide tracks"),
    ],
)
def test_an_aces_card_counts_his_abilities(ability, label, without, with_it):
    plain, able = (facts(piece(TANK_ACES, game, "a1").card) for game in both(ability))
    assert without in plain[label]
    assert (with_it in plain[label], with_it in able[label]) == (False, True)


def test_an_aces_card_names_the_abilities_that_change_no_figure():
    plain, able = (facts(piece(TANK_ACES, game, "a1").card) for game in both("easy-math"))
    assert (plain.get("Abilities"), able.get("Abilities")) == (None, "Easy Math")


def test_a_tanks_card_has_its_move_in_the_dark():
    game = tank_table("sherman-75 24,30 0")
    game.battle.light = "night"
    assert facts(piece(TANK_ACES, game, "a1").card)["Move"] == '8", rough 8"'


def test_a_target_shows_the_chance_of_the_shot_that_a_click_takes():
    game = tank_table("stuart 24,18 0; m10 30,24 0 ace")
    near, far = (game.odds(f"fire {team}; at b1")["destroyed"] for team in ("a1", "a2"))
    target = piece(TANK_ACES, game, "b1")
    assert far != near
    assert (target.figures, target.offer.choices) == (f"{float(far):.0%}", ("fire a2", "at b1", "go"))


@pytest.mark.parametrize(("state", "shown"), [("sp=40 full_sp=40", "40 SP"), ("sp=25 full_sp=40", "25 SP of 40")])
def test_a_buildings_defence_is_what_it_has_left(state, shown):
    table = airstrike.Table({"tank": "heavy-tank 0505"}, {"fort": f"strongpoint 0506 {state}"})
    assert facts(piece(AIRSTRIKE, table, table.ids["fort"]).card)["Defence"] == shown


def test_an_ogres_record_sheet_counts_the_town():
    table = airstrike.Table({"tank": "heavy-tank 0505"}, {"ogre": "mark-iii 0506"}, terrain={"town": "0506"})
    sheet = next(card for card in scene(AIRSTRIKE, table).panels if card.title.startswith("Ogre"))
    assert (
        facts(sheet)["Main battery"]
        == facts(piece(AIRSTRIKE, table, table.ids["ogre"]).card)["Main battery"]
        == "1 left: attack 4, range 3, defence 8"
    )


def test_a_units_reaction_counts_its_quality_and_its_move_its_suppression():
    tanks = {"plain": "m4-75 10,30", "veteran": "m4-75 14,30 veteran", "pinned": "m4-75 18,30 suppressed"}
    table = air_power.Table(tanks, {"foe": "panther 10,4"})
    plain, veteran, pinned = (facts(piece(AIR_POWER, table, name).card) for name in tanks)
    [dice] = table.battle.values.units["m4-75"].reaction
    assert (plain["Reaction"], veteran["Reaction"]) == tuple(f"{dice + n} dice to resist Anti-Tank" for n in (0, 1))
    assert ("+" in plain["Move"], pinned["Move"]) == (True, plain["Move"].partition("+ ")[2])


def test_a_start_on_a_ridge_shows_the_fire_that_reaches_high():
    table = air_assault.arming(HOG).battalion(half=True).begin().play("launch", dice=["tile-11", 1, 2, 3, 4, 5, 6])
    starts = {shape.offer.choices[0]: shape.title for shape in scene(AIR_ASSAULT, table).over if shape.offer}
    ridges = [choice for choice in starts if air_assault.preview(table.match, "squadron", (choice, "low")).refusal]
    assert "start 1 e" in ridges
    for choice in starts:
        altitudes = AIR_ASSAULT.scene(air_assault.preview(table.match, "squadron", (choice,))).buttons
        lowest = next(button for button in altitudes if button.label == ("High" if choice in ridges else "Low"))
        fire = starts[choice].partition(": ")[2].partition(" from ")[0]
        assert fire.replace("up to", "risks") == lowest.note, choice
        assert ("at High" in starts[choice]) == (choice in ridges)


def test_a_flight_card_counts_damage_and_stress_in_its_attacks():
    """Viper has Strike +0 and Stand-Off -1. Shaken, a HUD hit and a Cannon hit are -2 each."""
    table = thunderbolt("mk-83", "agm-65", stress=5, damage=("hud", "cannon", "cannon")).enemy("tank", 5).begin()
    card = facts(piece(AIR_ASSAULT, table, "a-10a-1").card)
    assert "Shaken" in card["Stress"]
    assert (card["Weapon rolls"], card["Cannon rolls"]) == ("Strike -4, Stand-Off -3", "Strike -6, Stand-Off -7")


def test_the_hangar_shows_the_load_that_a_damaged_pylon_leaves():
    table = air_assault.Table().battalion().aircraft("a-10a-1", "thor", damage=("pylon",)).begin()
    hangar = next(sheet for sheet in scene(AIR_ASSAULT, table).sheets if sheet.title == "Hangar")
    left = table.state.values.aircraft["a-10a"].weight - 2
    assert facts(hangar.cards[0])["Load"] == f"{left} weight points before fuel"
