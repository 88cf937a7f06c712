"""Making an open-table scenario by pointer, and playing it."""

import pytest
from playwright.sync_api import expect

from tests.web import looks
from tests.web.editor_hand import Hand

pytestmark = pytest.mark.long


def started(open_page, game):
    hand = Hand(open_page(1366, 768))
    hand.page.get_by_role("link", name="Workshop").first.click()
    hand.start(game, "Blank table")
    return hand


def play(hand):
    expect(hand.page.locator("#faults")).to_have_text("Ready to play.")
    assert looks.faults(hand.page) == []
    hand.page.get_by_role("button", name="Play", exact=True).click()
    hand.page.get_by_role("button", name="Start the game").click()
    hand.page.wait_for_url("**/games/*")


def test_a_tank_aces_mission_is_drawn_and_played(open_page):
    hand = started(open_page, "Tank Aces")
    hand.press("River")
    hand.drag((0, 24), (30, 20), (72, 26))
    hand.press("Wood")
    hand.drag((10, 30), (20, 36))
    hand.pull(hand.handle("east"), (26, 33))
    hand.press("Put it down")
    hand.drag((24, 33))
    hand.unfold("Exact place")
    expect(hand.page.get_by_label("Width")).to_have_value("16")
    hand.press("Mission")
    hand.pull(hand.tool("Objective"), (50, 12))
    hand.fill("Name", "The mill")
    play(hand)
    expect(hand.page.locator("#board .ot-water")).to_have_count(1)


def test_an_air_power_battle_is_laid_out_and_played(open_page):
    hand = started(open_page, "Air Power")
    hand.press("Village")
    hand.drag((24, 12))
    hand.press("US", "Shermans and Thunderbolts", "German")
    for tool, at in (("Blind", (20, 3)), ("Panther", (20, 3)), ("Infantry", (10, -2))):
        hand.press("German")
        hand.pull(hand.tool(tool), at)
    expect(hand.page.get_by_label("Starts")).to_have_value("Hidden in cover")
    play(hand)
    expect(hand.page.locator("#board .ap-objective")).to_have_count(1)
