"""The force builder and the card editor, in the site as it is built."""

import pytest
from playwright.sync_api import expect

from tests.web.site import Tab, hosted


@pytest.mark.long
def test_a_force_with_a_vehicle_of_your_own_is_built_printed_and_played(browser, site):
    with browser.new_context(reduced_motion="reduce") as context, hosted(site) as host:
        tab = Tab(context, f"{host.url}?/content/forces/tank-aces")
        tab.settle()

        def follow(name, role="button"):
            tab.follow(tab.get_by_role(role, name=name).first)

        follow("US Tank Company")
        follow("Add a vehicle of your own", "link")
        tab.locator('[name="value.name"]').fill("Jumbo")
        tab.locator('[name="value.front"]').fill("12")
        expect(tab.locator("#preview")).to_contain_text("front 12, side 4, top 1", timeout=60_000)
        follow("Add the card")
        tab.locator("#name").fill("Heavies")
        tab.get_by_role("button", name="Jumbo").click()
        expect(tab.locator("dialog[open] output")).to_have_text("140 points, which leaves 560.", timeout=60_000)
        follow("Add to the force")
        follow("Print")
        assert "Heavies" in tab.title()
        tab.go_back()
        tab.settle()
        follow("Play")
        follow("Play")
        assert (tab.url.startswith(f"{host.url}?/games/"), tab.faults) == (True, [])
