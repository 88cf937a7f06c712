"""The scenario editor, in the site as it is built."""

import pytest
from playwright.sync_api import expect

from counterfire.api import catalogue
from tests.web.designs import DESIGNS
from tests.web.editor_hand import Hand
from tests.web.site import PATIENCE, Tab, hosted

pytestmark = pytest.mark.long


@pytest.fixture
def tab(browser, site):
    """On the Workshop's page."""
    window = {"width": 1366, "height": 768}
    with browser.new_context(reduced_motion="reduce", viewport=window) as context, hosted(site) as host:
        tab = Tab(context, f"{host.url}?/content")
        tab.settle()
        yield tab
        assert tab.faults == host.strays == []


def start(tab, design):
    tab.follow(tab.get_by_role("group", name=f"A new {design.game} scenario").get_by_role("button", name=design.start))


def test_a_scenario_is_drawn_reloaded_tested_saved_packed_and_played(tab, tmp_path):
    start(tab, design := DESIGNS["airstrike"])
    hand = design.make(tab)
    tab.reload()
    tab.settle()
    hand.settle()
    expect(tab.locator("#name")).to_have_text(design.title)
    hand.press("Undo")
    expect(tab.locator("#name")).to_have_text("New battle")
    hand.press("Redo", "Test")
    hand.test(games=3)
    hand.press("Save, share or print", "Save to my lobby")
    tab.downloaded(tab.get_by_role("link", name="Download the pack")).save_as(tmp_path / "raid.zip")
    content = catalogue.find_scenario(str(tmp_path / "raid.zip")).content
    assert (content["scenario"]["title"], content["map"]["places"][0]["name"]) == (design.title, design.mark)
    hand.press("Go on editing", "Play")
    tab.follow(tab.get_by_role("button", name="Start the game"))
    expect(tab.locator("[data-piece]")).to_have_count(4, timeout=PATIENCE)
    tab.go_back()
    tab.settle()
    hand.settle()
    hand.press("Save, share or print")
    tab.follow(tab.get_by_role("link", name="See it there"))
    expect(tab.get_by_role("form", name=design.title)).to_be_visible()


def test_a_reload_keeps_the_tab_and_an_unsent_edit_is_asked_about(tab):
    start(tab, DESIGNS["airstrike"])
    Hand(tab).press("Test")
    tab.reload()
    tab.settle()
    expect(tab.locator("#tabs [aria-current=true]")).to_have_text("Test", timeout=PATIENCE)

    tab.evaluate("() => { window.fetch = () => new Promise(() => {}) }")
    tab.locator("#tabs button").first.click()
    tab.locator(".tool").first.click()
    tab.locator("#board").click()
    for leave in (tab.locator("a.brand").click, lambda: tab.shell.evaluate("history.back()")):
        tab.once("dialog", lambda asked: asked.dismiss())
        with tab.expect_event("dialog"):
            leave()
        tab.wait_for_url("**/drafts/**")
        expect(tab.locator("#kept")).to_have_text("Keeping…")
    tab.once("dialog", lambda asked: asked.accept())
    tab.follow(tab.locator("a.brand"))
    expect(tab.locator("#saved")).to_have_text("Your games")


def test_the_other_games_are_edited_and_tested_too(tab):
    for game in ("air-assault", "air-power", "tank-aces"):
        start(tab, DESIGNS[game])
        DESIGNS[game].make(tab).press("Test")
        Hand(tab).test(games=1)
        Hand(tab).press("Save, share or print")
        tab.follow(tab.get_by_role("link", name="Back to the Workshop"))
        expect(tab.get_by_role("link", name=f"Edit {DESIGNS[game].title}")).to_be_visible()
