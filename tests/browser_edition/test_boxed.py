"""A boxed campaign, in the site as it is built."""

import pytest
from playwright.sync_api import expect

from tests.air_assault import boxed_day
from tests.web.player import Player
from tests.web.site import FAST_MOVES, Tab, hosted


@pytest.mark.long
def test_a_boxed_campaign_is_started_and_a_day_is_played_with_the_host_gone(browser, site, tmp_path):
    with browser.new_context(reduced_motion="reduce", viewport={"width": 360, "height": 740}) as context:
        context.add_init_script(FAST_MOVES)
        with hosted(site) as host:
            tab = Tab(context, host.url)
            tab.settle()
            tab.shell.locator("html[data-offline=fetched]").wait_for()
        tab.get_by_role("link", name="Play with your box").click()
        tab.follow(tab.get_by_role("button", name="Start a boxed campaign"))
        Player(tab).close_dialog("To the table")
        expect(tab.locator("#prompt")).to_contain_text("Buy aircraft")
        tab.follow(tab.locator("a.brand"))
        form = tab.locator("form[action$='games/upload']")
        form.locator("input[type=file]").set_input_files(boxed_day.record(tmp_path / "game.json"))
        form.get_by_label("Play on against").select_option("person")
        tab.follow(form.get_by_role("button", name="Open", exact=True))
        Player(tab).wait()
        if tab.locator("#briefing").is_visible():
            Player(tab).close_dialog("To the table")
        boxed_day.fly_the_day(tab, lambda _: None)
        assert tab.faults == []
