"""The page and the table aid, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.web.player import Player
from tests.web.server import record

SEED = 1
"""The US has the first pulse, and an aircraft in a chain."""


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(player, start, end):
    mouse = player.page.mouse
    mouse.move(*start)
    mouse.down()
    mouse.move(*end, steps=3)
    mouse.up()
    expect(player.page.locator("[data-layer=in-hand] > *")).to_have_count(0)
    player.wait()


@pytest.mark.long
def test_dice_are_picked_up_units_dragged_and_an_air_attack_weighed_and_then_the_aid_is_used(open_page, tmp_path):
    page = open_page(reduced_motion="reduce")
    player = Player(page).upload(record(tmp_path, "ready", scenario="air-power/village", seed=SEED), "person")
    expect(page.locator(".piece.ap-hidden")).to_have_count(0)
    x, y = middle(player.piece("m5-1").locator(".token"))
    drag(player, (x, y), (x + 60, y + 20))
    assert "Stuart #1 sets up" in player.text("log")
    player.press("Ready")
    player.click(page.locator("#buttons button:has(.ap-air)").first)
    player.wait()
    expect(page.locator("#trays").get_by_role("img", name="In hand")).to_be_visible()
    player.press("Fly an aircraft", "Blind A")
    expect(page.locator(".ap-danger")).to_be_visible()
    assert "attack called off" in player.text("odds")

    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(page.url.split("/games/")[0] + "/aid/air-power")
    for button in ("It has already arrived", "Next", "It is a Blind", "No more flak"):
        page.get_by_role("button", name=button).click()
    for dice, said in (("6 5", "takes 7 dice, and you gave 2"), ("6555222", "rolls 4 dice at 5+ against 4 hits")):
        page.get_by_label("dice that you rolled").fill(dice)
        page.get_by_role("button", name="Use my dice").click()
        expect(page.locator("main")).to_contain_text(said)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.get_by_role("button", name="Roll for me").click()
    result = page.locator("main").inner_text()
    page.reload()
    assert "Take the aircraft off the table" in result
    assert page.locator("main").inner_text() == result


def test_the_lobby_hides_the_options_about_aircraft_when_there_are_none(open_page):
    page = open_page()
    page.goto(f"{page.url.partition('#')[0]}?#air-power/village")
    form = page.get_by_role("form", name="The Village", exact=True)
    form.get_by_text("Options", exact=True).click()
    options = form.locator("label.option:visible")
    expect(options.filter(has_text="Weather")).to_have_count(1)
    form.locator("[name='option.air_power']").select_option("off")
    expect(options).to_contain_text(["Aircraft", "Army morale checks"])
    for gone in ("Weather", "Friendly fire"):
        expect(options.filter(has_text=gone)).to_have_count(0)
