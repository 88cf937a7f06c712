"""A real mouse: a click does what the player saw under the pointer, and no more."""

import time

import pytest
from playwright.sync_api import expect

from tests.web.player import Player
from tests.web.server import record
from tests.web.test_browser import WITHDRAW_TWO
from tools.trials.access_hands import middle


def opened(open_page, tmp_path, *choices, width=1366, **game):
    page = open_page(width, reduced_motion="reduce", has_touch=width < 800)
    return Player(page).upload(record(tmp_path, *choices, **game), "person")


def test_a_lit_hex_takes_the_click_under_a_friend_and_under_a_plane(open_page, tmp_path):
    flight = ("move bomber-1", "speed 5/4", "enter 0914 n", "ahead", "ahead", "ahead", "ahead", "stop")
    player = opened(open_page, tmp_path, *flight, "move missile-tank-7", "to 0911")
    player.press("Missile Copter 5")
    player.page.mouse.click(*middle(player.piece("missile-tank-7")))
    expect(player.page.locator("#log")).to_contain_text("Missile Copter 5 moves")
    player.wait()
    player.press("Undo", "Attack Copter 4")
    player.page.mouse.click(*middle(player.piece("bomber-1")))
    expect(player.page.locator("#log")).to_contain_text("Attack Copter 4 moves")
    assert "Attack Copter 4 moves 4 hexes north-east" in player.text("log")


def test_a_place_on_an_open_table_takes_the_click_under_a_piece_that_offers_nothing(open_page, tmp_path):
    player = opened(
        open_page, tmp_path, "ready", "ready", "chain 2", "fly", "recon staff", scenario="air-power/village"
    )
    player.page.mouse.click(*middle(player.piece("m5-1")))
    expect(player.page.get_by_role("button", name="Search here")).to_be_visible()


def test_no_click_lands_on_a_button_that_has_only_just_appeared(open_page, tmp_path):
    page = (player := opened(open_page, tmp_path, scenario="airstrike/mark-iii")).page
    main = page.locator("#buttons .main button")
    page.clock.pause_at(time.time() + 60)
    page.mouse.click(*middle(main))
    player.wait()
    for count in (2, 1):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        player.wait()
        assert "Set up for me" in main.inner_text(), "the first click took the force, and no more have counted"
    page.clock.run_for(500)
    page.mouse.down()
    page.mouse.up()
    expect(main).to_contain_text("Begin")


@pytest.mark.parametrize(
    ("scenario", "card", "clicks", "bought", "width"),
    [("airstrike/mark-iii", "GEV", 15, "GEV ×12", 1366), ("air-assault/campaign", "AH-64A", 2, "× 2", 360)],
)
def test_quick_clicks_on_buy_all_count_and_none_sells(open_page, tmp_path, scenario, card, clicks, bought, width):
    player = opened(open_page, tmp_path, scenario=scenario, width=width)
    page = player.page
    buy = page.get_by_role("region", name=card).first.get_by_role("button", name="Buy")
    buy.scroll_into_view_if_needed()
    place = middle(buy)
    for _ in range(clicks):
        page.touchscreen.tap(*place) if width < 800 else page.mouse.click(*place, delay=20)
    player.wait()
    assert bought in player.text("sheets")


def test_resigning_during_a_replay_ends_the_game_at_once(open_page, tmp_path):
    page = (player := opened(open_page, tmp_path, *WITHDRAW_TWO)).page
    for name in ("Menu", "Replay", "Menu", "Resign", "Resign the game"):
        player.click(page.get_by_role("button", name=name, exact=True))
    expect(page.locator("#ending")).to_contain_text("by resignation")
    expect(page.locator("#replay")).to_be_hidden()


def test_a_button_that_stays_through_a_redraw_is_held_as_a_new_one_is(open_page, tmp_path):
    player = opened(open_page, tmp_path, "move heavy-tank-6", "to 0908", "move gev-8", "to 1510")
    page, undo = player.page, player.page.get_by_role("button", name="Undo")
    page.clock.pause_at(time.time() + 60)
    place, element = middle(undo), undo.element_handle()
    for _ in range(2):
        page.mouse.click(*place)
        player.wait()
    assert element.evaluate("button => button.matches(':hover:focus')"), "it is the same button, in the same place"
    assert ("0908" in player.text("log"), "1510" in player.text("log")) == (True, False)
    page.clock.run_for(500)
    page.mouse.click(*place)
    expect(page.locator("#log")).not_to_contain_text("0908")
