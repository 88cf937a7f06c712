"""In each game, a button says what it ends, asks before a loss that cannot be undone, and keeps its place."""

import pytest

from counterfire.api import catalogue
from counterfire.api.session import GameSession
from counterfire.engine.view import preview
from counterfire.games.air_assault.title import TITLE as AIR_ASSAULT
from counterfire.games.air_power.title import TITLE as AIR_POWER
from counterfire.games.airstrike.title import TITLE as AIRSTRIKE
from counterfire.games.tank_aces.title import TITLE as TANK_ACES
from tests.air_assault.table import arming, battle
from tests.air_assault.test_assaults import assault
from tests.air_power.table import Table as Field
from tests.air_power.test_air import sky
from tests.airstrike.table import Table, fly
from tests.tank_aces.table import table as tanks


def scene(title, table, *draft):
    seen = preview(table.match, table.match.waiting[0], [getattr(table, "spelled", str)(each) for each in draft])
    assert not seen.refusal
    return title.scene(seen)


def button(title, table, choice, *draft):
    choice = getattr(table, "spelled", str)(choice)
    return next(each for each in scene(title, table, *draft).buttons if each.offer.choices == (choice,))


def end(title, table, *draft):
    found = button(title, table, "end", *draft)
    return found.label, found.offer.warning


def tank_and(red, blue=None, **more):
    return Table({"tank": "heavy-tank 0505"} | (blue or {}), {"foe": red}, trucks=False, **more)


def test_airstrike_ending_movement_is_called_ending_the_turn_if_nothing_follows():
    label, warning = end(AIRSTRIKE, tank_and("heavy-tank 2020"))
    assert label == "End turn"
    assert "Heavy Tank" in warning


@pytest.mark.parametrize(("red", "blue"), [("heavy-tank 0507", {}), ("heavy-tank 2020", {"gev": "gev 0101"})])
def test_airstrike_ending_movement_does_not_ask_while_it_can_be_undone(red, blue):
    assert end(AIRSTRIKE, tank_and(red, blue)) == ("End movement", "")


def test_airstrike_ending_fire_or_the_second_move_says_so_and_asks():
    assert end(AIRSTRIKE, tank_and("heavy-tank 0507").play("end"))[0] == "End turn"
    assert end(AIRSTRIKE, tank_and("heavy-tank 0507", {"gev": "gev 0101"}).play("end"))[0] == "End fire"
    label, warning = end(AIRSTRIKE, tank_and("heavy-tank 2020", {"gev": "gev 0101"}).play("end"))
    assert (label, "GEV" in warning, "Heavy Tank" in warning) == ("End turn", True, False)


def test_airstrike_a_hazard_roll_may_end_the_turn_and_cannot_be_undone():
    table = Table(
        {"light": "light-tank 0505", "tank": "heavy-tank 2001"},
        {"foe": "truck 0507"},
        trucks=False,
        terrain={"swamp": "0506"},
    )
    found = button(AIRSTRIKE, table.play("move light", "to 0506"), "end")
    assert (found.label, "may end" in found.note, "Heavy Tank" in found.offer.warning) == ("End movement", True, True)


@pytest.mark.parametrize(("blue", "red"), [("infantry 0509", ""), ("infantry 0509", "truck 0509"), ("", "truck 0509")])
def test_airstrike_bombs_over_friends_ask_first_and_are_not_the_main_button(blue, red):
    table = Table({"plane": "bomber 0510"} | ({"men": blue} if blue else {}), {"foe": red} if red else {})
    drop = button(AIRSTRIKE, table, "bomb", *fly("plane", "4/4", "ahead"))
    assert (drop.primary, "Infantry" in drop.offer.warning) == (not blue, bool(blue))


def test_airstrike_gas_spillover_and_a_cruise_missile_ask_before_they_hit_friends():
    table = Table({"plane": "bomber 0510 mauve=1", "men": "infantry 0409"})
    flown = fly("plane", "4/4", "ahead")
    assert "Infantry" in button(AIRSTRIKE, table, "gas 0409", *flown).offer.warning
    assert not button(AIRSTRIKE, table, "gas 0609", *flown).offer.warning

    table = Table({"gun": "heavy-tank 0505", "men": "infantry 0507"}, {"foe": "light-copter 0507"}).play("end")
    assert "Infantry" in button(AIRSTRIKE, table, "fire", "target foe", "with gun").offer.warning
    aimed = next(each for each in scene(AIRSTRIKE, table, "target foe", "with gun").buttons if each.label == "Fire")
    assert not aimed.primary

    table = Table({"crawler": "missile-crawler 0101", "men": "infantry 1212"}).play("end")
    for place, hit in (("1212", True), ("1213", True), ("1220", False)):
        assert ("Infantry" in button(AIRSTRIKE, table, "explode", "launch crawler", f"to {place}").offer.warning) == hit


def test_airstrike_a_ram_that_destroys_the_rammer_asks_first():
    table = Table({"gev": "gev 0505"}, {"hall": "admin-building 0506"}).play("move gev", "to 0506")
    assert "destroyed" in button(AIRSTRIKE, table, "ram gev hall").offer.warning


def unpaused(game):
    del game.battle.steps[0]
    return game


def test_tank_aces_ending_movement_is_called_ending_the_turn_if_nothing_follows():
    far = unpaused(tanks("sherman-75 4,46 0; sherman-75 8,46 0", "panzer-iv-h 44,2 180", step="movement"))
    label, warning = end(TANK_ACES, far)
    assert (label, "can still move" in warning) == ("End turn", True)
    label, warning = end(TANK_ACES, far, "move a1", "to 4,44")
    assert (label, "can still move" in warning) == ("Move and end turn", True)
    near = unpaused(tanks("sherman-75 24,30 0", step="movement"))
    assert end(TANK_ACES, near) == ("End movement", "")
    assert end(TANK_ACES, near.play("end"))[0] == "End turn"


def test_tank_aces_asks_before_a_stormtrooper_move_is_given_up():
    game = unpaused(tanks("panzer-iv-h 24,40 0", step="assault"))
    label, warning = end(TANK_ACES, game)
    assert (label, bool(warning)) == ("End turn", True)


def test_air_power_an_air_attack_near_friends_asks_first():
    for place, near in (("30,20", True), ("31,20", False)):
        table, draft = sky({"tank": f"m4-75 {place}"}), ("chain 5", "fly", "target foe")
        drawn = scene(AIR_POWER, table, *draft)
        offers = [offer for offer in drawn.offers() if offer.choices == ("attack",)]
        assert ["tank" in offer.warning for offer in offers] == [near, near]


def test_air_power_says_when_a_group_ends_the_pulse_and_a_pulse_the_turn():
    table = Field({"tank": "m4-75 10,40"}, {"foe": "panther 40,4"}).play("chain 4; order tank; move 2", "33")
    done = button(AIR_POWER, table, "done")
    assert ("ends your pulse" in done.note, "tank" in done.offer.warning) == (True, True)
    table = Field({"tank": "m4-75 10,40"}, {"foe": "panther 40,4"}).play("chain 5; order tank; move 1", "3")
    done = button(AIR_POWER, table, "done")
    assert (done.note, done.offer.warning) == ("", "")
    assert end(AIR_POWER, table.play("done"))[0] == "End pulse"
    assert end(AIR_POWER, table.play("end; chain 3; end; end"))[0] == "End turn"


def test_air_assault_asks_before_an_attack_or_a_battle_is_given_up():
    table = battle().flying("ah-64a-1", "rock", 5).enemy("tank", 5).begin()
    assert "can still attack" in table.warning("End its turn")
    table = battle().flying("ah-64a-1", "rock", 5).enemy("truck", 10).begin()
    assert not table.warning("End its turn")
    table = battle().flying("ah-64a-1", "rock", 1)
    for _ in range(12):
        table.enemy("truck", 10)
    assert "not done" in table.begin().play("end").warning("Everyone goes home")
    table = assault("courier", "riflemen-1", at=1).enemy("scud", 5).begin().play("end")
    assert "can still" in table.warning("Cease fire")


def rows(drawn):
    cards = [card for sheet in drawn.sheets for card in sheet.cards]
    return [[each.label for each in buttons] for buttons in (drawn.buttons, *(card.buttons for card in cards))]


@pytest.mark.parametrize(
    ("scenario", "choice", "more", "less"),
    [
        ("airstrike/mark-iii", "buy gev", "Buy", "Sell"),
        ("air-assault/campaign", "buy ah-64a", "Buy", "Sell one"),
        ("air-assault/campaign", "buy-scout", "Buy a scout", "Sell a scout"),
    ],
)
def test_sell_never_takes_the_place_of_buy(scenario, choice, more, less):
    game = GameSession.start(catalogue.built_in(scenario), 1)
    game.match.play(next(first for first in game.match.choices() if first in ("buy gev", "buy ah-64a")))
    for _ in range(40):
        if choice in game.match.choices():
            game.match.play(choice)
    (row,) = [row for row in rows(scene(game.title, game)) if less in row]
    assert row[row.index(less) - 1 :][:2] == [more, less]


def test_unload_never_takes_the_place_of_load():
    table = arming(("ah-64a-1", "rock")).begin()
    choice = next(each for each in table.match.choices() if each.startswith("load "))
    for _ in range(40):
        if choice in table.match.choices():
            table.play(choice)
    _, aircraft, weapon, *_ = rows(scene(AIR_ASSAULT, table))
    assert ([label.split()[0] for label in aircraft], weapon) == (["Unload", "Unload"], ["+ Rock"])
