"""An order is sent once it is whole."""

from random import Random

import counterfire
from counterfire.api import catalogue
from counterfire.api.session import GameSession
from counterfire.games.airstrike.title import TITLE
from counterfire.service import screens
from counterfire.service.stored_game import StoredGame
from tests import clicking
from tests.airstrike.table import Table

OVERRUN = ("move heavy-tank-16", "to 0909")


def beside_the_engineers():
    """Blue's second turn of Vertical Envelopment, with Heavy Tank 16 two hexes from three squads of Engineers."""
    game = GameSession.start(catalogue.built_in("airstrike/vertical-envelopment"), 1)
    for plane in ("bomber-1", "bomber-3", "fighter-bomber-5"):
        game = game.after("blue", [f"move {plane}", "withdraw"])
    game = game.after("blue", ["move heavy-tank-16", "to 1011"])
    while game.match.state.turn == 1:
        game.match.play("end")
    return game


def test_an_overrun_is_a_whole_order_though_the_defender_must_then_draft_his_fire(tmp_path):
    game = beside_the_engineers()
    assert screens.draft(game, "blue", OVERRUN) == {"complete": True}
    (tmp_path / "game.json").write_bytes(game.record())
    seen = counterfire.load(tmp_path / "game.json").preview("blue", OVERRUN)
    assert (seen["complete"], seen["waiting"]) == (True, ["red"])


def test_the_defenders_page_is_told_of_the_overrun_before_he_fires():
    game = beside_the_engineers()
    before, after = (StoredGame.new(each, None) for each in (game, game.after("blue", OVERRUN)))
    assert after.complete_in(len(after.rows)) == before.complete_in(len(before.rows)) + 1


def test_every_order_that_is_offered_beside_an_enemy_can_be_finished_and_sent():
    game = beside_the_engineers()
    screen = screens.draft(game, "blue", OVERRUN[:1])["screen"]
    lit = clicking.marked(screen["scene"])
    assert clicking.send_offers(game, "blue", Random(1), clicking.EVERY, 1, OVERRUN[:1], screen) >= len(lit) > 20


def test_a_glowing_stack_can_be_picked_though_its_copters_have_begun_their_moves():
    copters = {"one": "transport-copter 0504", "two": "transport-copter 0506"}
    table = Table(copters | {"men": "airborne 0504 on:one", "more": "airborne 0506 on:two"})
    table.play("move one", "to 0505", "move two", "to 0505")
    offers = clicking.marked(TITLE.scene(table.preview()))
    assert [offer.choices for offer in offers if not table.allows(*offer.choices)] == []
    assert {offer.choices for offer in offers} >= {(table.spelled(f"move {name}"),) for name in copters}
