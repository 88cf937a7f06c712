"""Print and play in the site as it is built."""

import pytest

from tests.printed import printed
from tests.web.site import Tab, hosted


@pytest.mark.long
def test_each_game_has_the_pages_of_its_pdf(browser, site):
    with browser.new_context() as context, hosted(site) as host:
        tab = Tab(context, host.url)
        for key in ("airstrike/dogfight", "air-assault/strike", "air-power/village", "tank-aces/dust-up"):
            tab.goto(f"{host.url}?/print?scenario={key}&paper=letter")
            tab.settle()
            assert tab.locator(".p-leaf").count() == len(printed(key, "letter").pages)
        assert tab.get_by_role("link", name="Download the PDF").count() == 0
        assert tab.faults == host.strays == []
