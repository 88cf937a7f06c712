"""What only a browser shows: the page that Back brings up, and what a reload sends."""

import pytest
from playwright.sync_api import expect

from tests.campaign.test_in_a_browser import fits, press
from tests.web.chromium import agree_to_questions


@pytest.mark.long
def test_a_force_list_and_a_new_link_after_back_and_reload(open_page, server):
    page = open_page(360, 740)
    agree_to_questions(page)
    page.locator(".cover", has_text="Tank Aces").click()
    press(page, "Start as the Allies")
    page.get_by_role("link", name="Force", exact=True).click()
    # The builder's script draws the pictures, so it is ready once there is one.
    page.locator(".f-tile .emblem").first.wait_for()
    platoons = page.locator(".f-bought h3")
    page.get_by_role("button", name="Any other platoon").click()
    press(page, "Add the platoon")
    expect(platoons).to_have_count(1)
    page.go_back()
    page.get_by_role("button", name="Any other platoon").click()
    press(page, "Add the platoon")
    expect(platoons).to_have_count(2)
    press(page, "Remove")
    expect(platoons).to_have_count(1)
    page.go_back()
    page.get_by_role("button", name="Remove").last.click()
    expect(page.get_by_role("alert")).to_contain_text("has changed since")
    expect(platoons).to_have_count(1)
    fits(page)
    press(page, "Players")
    press(page, "New link", within="Player")
    link = page.get_by_label("The player's link").input_value()
    page.reload()
    expect(page.get_by_label("The player's link")).to_have_value(link)
