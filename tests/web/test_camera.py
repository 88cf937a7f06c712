"""The camera's rule, as docs/playing.md gives it, and what keeps the board easy to read."""

import pytest
from playwright.sync_api import expect

from tests.web.player import Player
from tests.web.server import record
from tools.trials.access_hands import middle
from tools.trials.access_play import record_after

pytestmark = pytest.mark.long

LAPTOP, TABLET, PHONE = (1366, 768), (1024, 768), (360, 740)
VIEW = """() => { const { a, e, f } = document.getElementById("board").getScreenCTM();
    return [1000 * a, e, f]; }"""
OUT_OF_SIGHT = """(things) => things.filter((thing) => { const { x, y, width, height } = thing.getBoundingClientRect();
    return !document.elementFromPoint(x + width / 2, y + height / 2)?.closest("#board"); }).length"""


def view(page):
    """The scale, and where the board's origin is on the page."""
    return pytest.approx(page.evaluate(VIEW), abs=1)


def all_in_sight(page, selector):
    things = page.locator(selector)
    return things.count() > 0 and things.evaluate_all(OUT_OF_SIGHT) == 0


def test_a_battlefield_that_fits_a_laptop_is_shown_whole_and_holds_still(open_page, tmp_path):
    page = open_page(*LAPTOP, reduced_motion="reduce")
    player = Player(page).upload(record_after("air-assault/strike", 12, tmp_path), "person")
    first = view(page)
    for _ in range(8):
        assert all_in_sight(page, ".piece .token, .aa-number")
        player.press("Suggest", "Play it")
        assert page.evaluate(VIEW) == first


def test_a_tank_battle_opens_with_every_tank_in_sight_and_picking_one_moves_nothing(open_page, tmp_path):
    page = open_page(*LAPTOP, reduced_motion="reduce")
    player = Player(page).upload(record_after("tank-aces/scrapyard-500", 35, tmp_path), "person")
    assert all_in_sight(page, ".piece .token")
    while not page.locator(".piece.ready").count():
        player.press("Suggest", "Play it")
    first = view(page)
    page.mouse.click(*middle(page.locator(".piece.ready").first))
    player.wait()
    expect(page.locator(".piece.selected")).to_have_count(1)
    assert page.evaluate(VIEW) == first


def test_on_a_laptop_the_board_has_the_whole_height_and_the_card_in_hand_lies_beside_it(open_page, tmp_path):
    page = open_page(*LAPTOP, reduced_motion="reduce")
    player = Player(page).upload(record(tmp_path), "person")
    page.mouse.click(*middle(player.piece("heavy-tank-6")))
    expect(page.locator(".piece.selected")).to_have_count(1)
    page.locator("#prompt").hover()
    expect(page.locator("#peek h3")).to_contain_text("Heavy Tank 6")
    board, card, bar = (page.locator(part).bounding_box() for part in ("#board", "#peek", "#order"))
    assert board["y"] + board["height"] == LAPTOP[1]
    assert board["x"] + board["width"] <= card["x"]
    assert card["y"] + card["height"] <= bar["y"]


def test_on_a_phone_nothing_hides_a_move(open_page, tmp_path):
    page = open_page(*PHONE, has_touch=True, reduced_motion="reduce")
    player = Player(page).upload(record(tmp_path), "person")
    page.touchscreen.tap(*middle(player.piece("heavy-tank-6")))
    expect(page.locator("#prompt")).to_contain_text("Heavy Tank 6")
    player.wait()
    assert all_in_sight(page, ".lit")
    assert page.locator("#peek").is_hidden()


def test_the_camera_follows_the_enemy_and_comes_back(open_page, tmp_path):
    # A laptop shows the whole of this map.
    page = open_page(*TABLET, reduced_motion="reduce")
    withdrawn = [choice for plane in ("bomber-1", "bomber-2", "fighter-3") for choice in (f"move {plane}", "withdraw")]
    player = Player(page).upload(record(tmp_path, *withdrawn, "end"), "regular")
    page.mouse.move(700, 200)
    page.mouse.down()
    page.mouse.move(700, 160, steps=2)
    page.mouse.up()
    first = view(page)
    player.click(page.locator("#buttons .ending button"))
    player.click(page.locator("#question .primary"))
    page.wait_for_function(f"(before) => ({VIEW})()[2] > before + 100", arg=first.expected[2])
    expect(page.locator("#turn")).to_contain_text("Turn 2", timeout=60_000)
    player.wait()
    assert page.evaluate(VIEW) == first


def test_a_dragged_board_is_painted_again_only_when_it_is_let_go(open_page, tmp_path):
    page = open_page(*LAPTOP, reduced_motion="reduce")
    tank = Player(page).upload(record(tmp_path), "person").piece("heavy-tank-6")
    board, (x, y) = page.locator("#board"), middle(tank)
    painted = board.get_attribute("viewBox")
    # From bare ground, as a drag from the tank would pick it.
    page.mouse.move(x - 100, y - 100)
    page.mouse.down()
    page.mouse.move(x - 100, y, steps=4)
    assert (board.get_attribute("viewBox"), middle(tank)) == (painted, pytest.approx((x, y + 100), abs=1))
    page.mouse.up()
    assert board.get_attribute("viewBox") != painted
    assert middle(tank) == pytest.approx((x, y + 100), abs=1)


def test_unlike_units_in_one_hex_can_both_be_seen(open_page, tmp_path):
    page = open_page(*LAPTOP, reduced_motion="reduce")
    player = Player(page).upload(record(tmp_path, "move missile-tank-7", "to 0911"), "person")
    for name in ("heavy-tank-6", "missile-tank-7"):
        on_top = "(at) => document.elementFromPoint(...at).closest('.piece').dataset.piece"
        assert page.evaluate(on_top, list(middle(player.piece(name)))) == name


def test_a_finger_brings_close_set_arrows_near_and_is_told_to_tap_again(open_page, tmp_path):
    page = open_page(*PHONE, has_touch=True, reduced_motion="reduce")
    player = Player(page).upload(record(tmp_path), "person")
    player.press("Bomber 1", "Speed")
    arrows, notice = page.locator(".close-set"), page.get_by_text("Now tap the one that you want.")
    arrow = arrows.nth(arrows.count() // 2)
    page.touchscreen.tap(*middle(arrow))
    expect(notice).to_be_visible()
    page.touchscreen.tap(*middle(arrow))
    expect(arrows).to_have_count(0)
    expect(notice).to_have_count(0)


def test_reserves_are_shown_whole_or_not_at_all(open_page, tmp_path):
    page = open_page(*LAPTOP, reduced_motion="reduce")
    Player(page).upload(record(tmp_path, scenario="air-power/village"), "person")
    reserve, window = page.locator(".piece.aside").first, page.locator("#board").bounding_box()
    expect(reserve).to_have_css("opacity", "1")
    page.mouse.move(*middle(reserve.locator(".token")))
    page.mouse.wheel(0, -400)
    expect(page.locator("#board")).to_have_attribute("data-detail", "near")
    to_the_edge = window["y"] + window["height"] - middle(reserve.locator(".token"))[1]
    page.mouse.move(300, 300)
    page.mouse.down()
    page.mouse.move(300, 300 + to_the_edge, steps=2)
    page.mouse.up()
    expect(reserve).to_have_css("opacity", "0")
